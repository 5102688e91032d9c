package question

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	longestQuestion = 400 // bytes
	longestThread   = 12  // earlier questions
)

// Earlier is a question that came before in the conversation.
type Earlier struct {
	Text    string
	AskedAt time.Time
}

// Read understands a question, which may follow on from earlier ones, oldest
// first. Its error is always an Unplaced.
func Read(text string, c Context, earlier ...Earlier) (Query, error) {
	var last *sentence
	for _, e := range earlier[max(0, len(earlier)-longestThread):] {
		then := c
		then.Now = e.AskedAt
		s, _, err := read(e.Text, then, last)
		// Nothing can follow on from a question that was refused.
		if last = &s; err != nil {
			last = nil
		}
	}
	_, q, err := read(text, c, last)
	return q, err
}

// timeless is how a question about the world goes: "What is GMI?", "How high is too high?".
var timeless = regexp.MustCompile(`\b(is|are|does|do|causes|explain)\b`)

// isGeneral reports whether a question has nothing that ties it to this person's record.
func isGeneral(s sentence, words []string) bool {
	if s.has.any("self present now latest whole follow") || !s.when.empty() || slices.Contains(words, "my") || slices.Contains(words, "i") {
		return false
	}
	return timeless.MatchString(strings.Join(words, " ")) && (!slices.Contains(words, "the") || words[len(words)-1] == "mean")
}

func read(text string, c Context, last *sentence) (sentence, Query, error) {
	if len(text) > longestQuestion {
		return sentence{}, Query{}, ErrTooLong
	}
	words := split(text, c.Person.Name)
	s, err := gather(combine(scan(words, c), c), c)
	if err != nil {
		if q, ok := readFrame(words, c); ok {
			return sentence{}, q, nil
		}
		return s, Query{}, err
	}
	if last != nil && len(last.has) > 0 {
		s = s.following(*last, len(words) > 0 && words[0] == "and", c)
	}
	if isGeneral(s, words) {
		return s, Query{}, ErrGeneral
	}
	q, err := compose(s, c)
	return s, q, err
}

const (
	comparing = "compare change than level quality versus baseline rest"
	sideOnly  = "high low plural event very bound"
)

// following fills in what a fragment leaves to the question before it.
func (s sentence) following(last sentence, startsWithAnd bool, c Context) sentence {
	marked := startsWithAnd || s.has["follow"]
	noLimits := s.limits == Limits{} && s.near == 0
	switch {
	case s.has.any("why happened similar") && s.has.within("why happened similar "+sideOnly) && s.when.empty() && noLimits && (s.has["that"] || !s.has["self"]):
		return s.about(last)
	case s.has.any(comparing) && s.has.within(comparing) && noLimits && (s.has["that"] || marked || len(s.when.dates) < 2 && !s.has.any("self present change")):
		s.when.dates = append([]dates{nth(last.when.dates, 0, c.usual())}, s.when.dates...)
		s.inherit(last)
	case s.has.within("today-unless-dated needs-part mealtime after-meal") && noLimits && !s.when.empty() && (marked || !s.has.any("self how")):
		s.inherit(last)
	case !marked && (!s.has["that"] || !s.when.empty()):
		return s
	case s.has.within(sideOnly) && (last.has.any("high low") || last.limits != Limits{}):
		topic := maps.Clone(last.has)
		topic.take("high low very bound")
		s.has.take("plural event")
		maps.Copy(s.has, topic)
		if last.limits != (Limits{}) {
			s.has.add("bound")
		}
	case s.has.within("max min longest shortest latest first event") && last.has.any("high low bolus meal") && noLimits:
		topic := maps.Clone(last.has)
		topic.take("max min longest shortest latest first worst count plural often total")
		maps.Copy(s.has, topic)
	}
	s.when = s.when.following(last.when, s.has)
	s.has.add("follow")
	if last.has["whole"] {
		s.has.add("whole")
	}
	if s.when.twoSided() {
		s.has.add("and")
	}
	return s
}

// inherit takes the earlier question's topic, less its comparing.
func (s *sentence) inherit(last sentence) {
	topic := maps.Clone(last.has)
	topic.take(comparing + " between needs-part today-unless-dated")
	if len(s.when.hours) > 0 {
		topic.take("mealtime")
	}
	maps.Copy(s.has, topic)
	s.clauses, s.limits, s.near = last.clauses, last.limits, last.near
}

// about reads "why?" as asking after whatever the last question picked out.
func (s sentence) about(last sentence) sentence {
	kept := "latest first longest shortest worst max min very whole needs-part today-unless-dated mealtime after-meal after-exercise " + comparing
	if !s.has.any("high low") {
		kept += " high low plural event"
		s.limits = last.limits
	}
	if !last.has.within(whyAllows + " length clock count time share range tight outside median sd cv gmi gri when overview similar " + kept) {
		return s
	}
	for c := range strings.FieldsSeq(kept) {
		if last.has[c] {
			s.has.add(c)
		}
	}
	if s.has.add("follow"); last.has.any("count time share range average habit present") {
		s.has.add("plural")
	}
	if s.when = last.when; s.when.twoSided() {
		s.has.add("and")
	}
	return s
}

func (w when) twoSided() bool { return max(len(w.dates), len(w.weekdays), len(w.hours)) > 1 }

// following keeps each sort of mention from the earlier question, unless this one has its own.
func (w when) following(last when, has concepts) when {
	shifted := w.previous != nil && len(w.dates) == 0 && len(last.dates) > 0 && !has.any(comparing)
	if shifted {
		w.dates, w.previous = []dates{last.dates[0].before(int(w.previous.number))}, nil
	}
	newDates := len(w.dates) > 0 || has["whole"]
	if !newDates {
		w.dates = last.dates
	}
	if len(w.weekdays) == 0 && (!newDates || len(w.dates) == 0 || w.dates[0].Count() > 2) {
		w.weekdays = last.weekdays
	}
	if len(w.hours)+len(w.clocks) == 0 {
		// The hours of one day belong to that day, but a filter carries on.
		if oneDay := len(last.dates) == 1 && last.dates[0].Count() == 1; !oneDay || !newDates || shifted {
			w.hours, w.clocks = last.hours, last.clocks
		}
	}
	return w
}

// frames are the questions with a slot for the person's own words.
var frames = []struct {
	pattern *regexp.Regexp
	intent  Intent
}{
	{regexp.MustCompile(`^(?:(?:show|find|list|search|are there|do i have|did i write|which|what) )?(?:me )?(?:any |my |the |all )?notes? (?:about|mentioning|mention|containing|that mention|with the word|for) (.+)$`), Search},
	{regexp.MustCompile(`^(?:search (?:my |the )?(?:log )?for|(?:when )?did i (?:ever |last )?(?:mention|write about)) (.+)$`), Search},
	{regexp.MustCompile(`^(?:when did i (?:last )?(?:eat|have)|when was the last time i (?:ate|had)|how (?:often|many times) (?:did|do|have) i (?:eat|eaten)) (?:a |an |some )?(.+)$`), Search},
	{regexp.MustCompile(`^(?:how|what) (?:does|do|did) (?:eating )?(.+) (?:affect|impact|do to) (?:me|my (?:blood )?(?:glucose|sugars?|bg|levels))( .+)?$`), Meals},
	{regexp.MustCompile(`^(?:what (?:usually )?happens (?:to my (?:blood )?(?:glucose|sugars?|bg) )?(?:after(?: i eat| eating)?|when i eat)|how (?:do i|does my (?:blood )?(?:glucose|sugar)) (?:respond|react) to) (.+)$`), Meals},
}

const longestSlot = 3

func readFrame(words []string, c Context) (Query, bool) {
	for _, frame := range frames {
		match := frame.pattern.FindStringSubmatch(strings.Join(words, " "))
		if match == nil {
			continue
		}
		rest := strings.Fields(strings.Join(match[1:], " "))
		for n := 1; n <= min(longestSlot, len(rest)) && fitsSlot(rest[n-1], n); n++ {
			s, err := gather(combine(scan(rest[n:], c), c), c)
			if err != nil || !s.has.within("total") || s.limits != (Limits{}) || s.near != 0 {
				continue
			}
			q := Query{Intent: frame.intent, Words: strings.Join(rest[:n], " ")}
			s.has.add("whole")
			compared, err := s.when.settle(&q, s.has, c)
			return q, err == nil && !compared && q.At.IsZero()
		}
	}
	return Query{}, false
}

// fitsSlot keeps the words that Islet reads for itself out of a search.
func fitsSlot(word string, position int) bool {
	meaning, known := phrases[word]
	return word[0] >= 'a' && (!known || position == 1 && len(meaning) > 0 && (meaning[0] == "!condition" || meaning[0] == "!word"))
}

// ReadPeriod understands words for time alone, such as "last Tuesday evening".
// The moment is zero unless they give one.
func ReadPeriod(text string, c Context) (Period, time.Time, error) {
	if len(text) > longestQuestion {
		return Period{}, time.Time{}, ErrTooLong
	}
	s, err := gather(combine(scan(split(text, ""), c), c), c)
	if err != nil {
		return Period{}, time.Time{}, err
	}
	var q Query
	compared, err := s.when.settle(&q, s.has, c)
	if err != nil || compared || !s.has.within("moment mealtime total") || s.when.empty() && !s.has["whole"] || s.limits != (Limits{}) || s.near != 0 {
		return Period{}, time.Time{}, ErrTime
	}
	return q.Period, q.At, nil
}

// Gist finds the history that bears on a question that will not be answered as
// asked. It passes over what it cannot place, so it never stands for an answer.
func Gist(text string, c Context) Query {
	has, q := concepts{}, Query{Intent: Overview}
	q.Period.Window = c.Person.Calendar.Window(c.usual().Days)
	for _, t := range scan(split(strings.ToValidUTF8(text[:min(len(text), longestQuestion)], ""), ""), c) {
		if has[t.concept] = true; t.concept == "hours" {
			q.Period.Hours = t.hours
		}
	}
	switch {
	case has["exercise"], has["low"]:
		q.Intent, q.Side, q.Measures = Figure, "low", []Measure{Lows, TimeLow}
	case has.any("correction factor"):
		q.Intent = Corrections
	case has.any("carbs grams meal mealtime eat ratio"):
		q.Intent = Meals
	}
	return q
}

// Hint is a measure that a refused question seems to name, for suggesting another.
func Hint(text string, c Context) Measure {
	b := composer{Context: c}
	for _, t := range scan(split(strings.ToValidUTF8(text[:min(len(text), longestQuestion)], ""), ""), c) {
		if b.apply(concepts{t.concept: true}) && b.q.Intent == Figure {
			return b.q.Measures[len(b.q.Measures)-1]
		}
	}
	return ""
}
