package statement

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func alternatives(list string) string { return strings.Join(strings.Fields(list), "|") }

func pattern(expression string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + expression) }

const told = `^(?:(?:yesterday|today|last night|this \w+),? )?(?:(?:i|we) )?(?:just |also |then )?`

// happenings are tried in order. Each is in the past tense, unlike a habit.
var happenings = []struct {
	kind    record.Kind
	pattern *regexp.Regexp
}{
	{record.SiteChange, pattern(told + `(?:changed|replaced|swapped) (?:my |the )?(?:\w+ )?(?:site|pod|cannula|set)\b`)},
	{record.SensorChange, pattern(told + `(?:changed|replaced|swapped|started) (?:my |the |a )?(?:\w+ )?(?:sensor|cgm)\b`)},
	{record.LongActing, pattern(told + `(?:took|injected|gave|had) .*\b(?:lantus|levemir|tresiba|toujeo|basaglar|glargine|long.acting)\b`)},
	// Alcohol is counted in units too.
	{record.Meal, pattern(told + `(?:had|drank) .*\b(?:` + alternatives(drinks) + `)\b`)},
	{record.Bolus, pattern(told + `(?:bolused|(?:took|injected|gave|had) .*\d ?(?:u|units?)\b)`)},
	{record.Illness, pattern(told + `(?:was|were|felt|got|had) (?:a |the )?(?:\w+ )?(?:ill|sick|unwell|flu|fever|cold(?:$|,| (?:on|at|last|this|yesterday|today|all)))\b`)},
	{record.Stress, pattern(told + `(?:was|were|felt|got|had) (?:a )?(?:\w+ )?(?:stressed|stressful|anxious)\b`)},
	{record.Exercise, pattern(told + `(?:ran|swam|walked|cycled|jogged|hiked|exercised|worked out|` +
		`(?:went|did|had|played) .*\b(?:workout|running|swimming|cycling|walking|` + alternatives(sports) + `)\b)`)},
	{record.Meal, pattern(told + `(?:ate|drank|snacked|had .*(?:\d ?(?:g|grams?)\b|\b(?:` + alternatives(foods+" "+meals) + `)\b))`)},
}

var (
	clockSaid = pattern(`\b(?:at|around|about) ([01]?\d|2[0-3])(?:[:.]([0-5]\d))? ?(?:([ap])\.?m\b|o'clock|$|\b(?:on|yesterday|today|this|last|for|in|with|and)\b|, )`)
	agoSaid   = pattern(`\b(\d+|an?|half an) (hours?|h|minutes?|mins?) ago\b`)
	spanSaid  = pattern(`\b(\d+|an?|half an)[ -](hours?|h|minutes?|mins?)\b`)
	gramsSaid = pattern(`\b(\d+(?:[.,]\d+)?) ?(?:g|grams?)(?: of)? carb|\b(\d+(?:[.,]\d+)?) carbs\b`)
	unitsSaid = pattern(`\b(\d+(?:[.,]\d+)?) ?(?:u|units?)\b`)
	laterSaid = pattern(`\b(?:last night|tonight|evening|afternoon|dinner|supper)\b`)
	dateSaid  = pattern(`\b(?:days? ago|last (?:week|month)|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july|` +
		`august|september|october|november|december|\d+(?:st|nd|rd|th)|\d+[-/]\d+)\b`)
)

var notAnEntry = pattern(`\b(?:not|no|never|nothing)\b|n['’]t\b|\b(?:ran|walked) (?:out|into|late|over|short|away)\b`)

func readHappening(text string, calendar record.Calendar, now time.Time) (casefile.Proposal, bool) {
	for _, h := range happenings {
		if h.pattern.MatchString(text) && !notAnEntry.MatchString(text) && !hasAny(words(text), glucoseTalk, questioning) {
			return Propose(h.kind, text, calendar, now), true
		}
	}
	return casefile.Proposal{}, false
}

// Propose drafts a log entry from words. It takes only what they say: the grams
// of a food are not its carbs, and a time that they leave open stays empty.
func Propose(kind record.Kind, quote string, calendar record.Calendar, now time.Time) casefile.Proposal {
	p := casefile.Proposal{Kind: kind, At: momentSaid(quote, calendar, now), Text: quote}
	amount := map[string]*regexp.Regexp{"g": gramsSaid, "U": unitsSaid}[kind.Unit()]
	if amount != nil {
		if match := amount.FindStringSubmatch(quote); match != nil {
			value, _ := strconv.ParseFloat(strings.Replace(strings.Join(match[1:], ""), ",", ".", 1), 64)
			p.Amount = &value
		}
	}
	if match := spanSaid.FindStringSubmatch(agoSaid.ReplaceAllString(quote, "")); match != nil && kind == record.Exercise {
		p.Minutes = int(spanOf(match).Minutes())
	}
	return p
}

func spanOf(match []string) time.Duration {
	count, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		count = 1
		if strings.HasPrefix(strings.ToLower(match[1]), "half") {
			count = 0.5
		}
	}
	if strings.HasPrefix(strings.ToLower(match[2]), "h") {
		count *= 60
	}
	return time.Duration(min(count, 24*60) * float64(time.Minute))
}

// momentSaid reads "at 8" as the latest 8 o'clock that fits the other words.
func momentSaid(text string, calendar record.Calendar, now time.Time) time.Time {
	said := words(text)
	match := clockSaid.FindStringSubmatch(text)
	switch ago := agoSaid.FindStringSubmatch(text); {
	case ago != nil:
		return now.Add(-spanOf(ago)).Truncate(time.Minute)
	case match == nil && hasAny(said, setOf("just")):
		return now.Truncate(time.Minute)
	case match == nil || dateSaid.MatchString(text):
		return time.Time{}
	}
	hour, _ := strconv.Atoi(match[1])
	minute, _ := strconv.Atoi(match[2])
	hours := []int{hour%12 + 12, hour % 12}
	switch half := strings.ToLower(match[3]); {
	case hour > 12 || strings.HasPrefix(match[1], "0"):
		hours = []int{hour}
	case half == "a" || half == "" && hasAny(said, setOf("morning breakfast")):
		hours = hours[1:]
	case half == "" && hasAny(said, setOf("lunch")):
		hours = []int{(hour+6)%12 + 6}
	case half == "" && hasAny(said, setOf("night")) && hour%12 < 5:
		hours = hours[1:]
	case half == "p" || laterSaid.MatchString(text):
		hours = hours[:1]
	}
	latest := latestDaySaid(text, calendar.Date(now))
	if len(hours) == 1 && hours[0] < 6 && hasAny(said, setOf("night")) {
		latest++ // A night's small hours fall on the next date.
	}
	for day := latest; day >= calendar.Date(now)-8; day-- {
		for _, h := range hours {
			if at := calendar.At(day, time.Duration(h*60+minute)*time.Minute); !at.After(now) {
				return at
			}
		}
	}
	return time.Time{}
}

func latestDaySaid(text string, today record.Date) record.Date {
	text = strings.ToLower(text)
	if strings.Contains(text, "yesterday") || strings.Contains(text, "last night") {
		return today - 1
	}
	for day := today; day > today-7; day-- {
		if strings.Contains(text, strings.ToLower(day.Weekday().String())) {
			return day
		}
	}
	return today
}
