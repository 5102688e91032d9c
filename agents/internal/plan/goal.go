package plan

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Goal is a goal as a tool takes it.
type Goal struct {
	Metric string   `json:"metric" jsonschema:"a count is for each week"`
	Side   string   `json:"side,omitempty" jsonschema:"the side of the limit that the person wants to be on"`
	Limit  *float64 `json:"limit,omitempty" jsonschema:"in per cent, a count, or mg/dL; leave out if the person gave none"`
	Days   string   `json:"days,omitempty"`
	Hours  string   `json:"hours,omitempty"`
}

// The sides of a limit.
const (
	Under = "under"
	Over  = "over"
)

// The reasons why a goal or an experiment is refused.
const (
	ErrTreatment   Refusal = "Islet keeps no goal or comparison that involves treatment."
	ErrWrongSide   Refusal = "I drafted no goal. That one points away from the safe range."
	ErrUnsafe      Refusal = "I drafted no goal. That figure carries a risk of lows."
	ErrOutOfBounds Refusal = "That figure is outside what Islet can check. The form on the Goals page shows the bounds."
	ErrGoalUnread  Refusal = "I could not read that as a goal. The Goals page has a form, with every measure that I can check."
)

// Aim gives the goal as it would be stored. With no limit, it takes the usual one for the person.
func (g Goal) Aim(target record.Target) (casefile.Aim, error) {
	aim := casefile.Aim{Gauge: casefile.Gauge{Metric: g.Metric, Days: g.Days, Hours: g.Hours}}
	m := aim.Measure()
	consensus := map[string]float64{"time_in_range": target.InRangeOver, "time_low": target.BelowUnder, "time_high": target.AboveUnder}
	if aim.Limit = cmp.Or(consensus[m.Name], m.Usual); g.Limit != nil {
		aim.Limit = *g.Limit
	}
	switch {
	case m.Name != "" && g.Side != "" && (g.Side == Over) != m.Upward:
		return aim, ErrWrongSide
	case m.OfLows && aim.Limit > m.Most, (m.Name == "mean" || m.Name == "gmi") && aim.Limit < m.Least:
		return aim, ErrUnsafe
	}
	return aim, nil
}

// CheckAim says why an aim cannot be a goal, if it cannot.
func CheckAim(aim casefile.Aim, p record.Person) error {
	m := aim.Measure()
	if err := checkGauge(aim.Gauge); err != nil {
		return err
	}
	if aim.Limit >= m.Least && aim.Limit <= m.Most && (m.Unit != casefile.Count || aim.Limit == math.Trunc(aim.Limit)) {
		return nil
	}
	least, most := aim, aim
	least.Limit, most.Limit = m.Least, m.Most
	bounds := fmt.Sprintf("For %s, the limit is a number from %s to %s.", m.Label, least.FormatLimit(p.Unit), most.FormatLimit(p.Unit))
	if m.Unit == casefile.Count {
		bounds = strings.Replace(bounds, "a number", "a whole number", 1) + " Fewer than 1 means none."
	}
	if _, err := (Goal{Metric: m.Name, Limit: &aim.Limit}).Aim(p.Target); err != nil {
		bounds = "That figure carries a risk of lows. " + bounds
	}
	return Refusal(bounds)
}

func checkGauge(g casefile.Gauge) error {
	_, knownDays := casefile.FindPart(casefile.WeekParts(), g.Days)
	_, knownHours := casefile.FindPart(casefile.DayParts(), g.Hours)
	if g.Measure().Name == "" || !knownDays || !knownHours {
		return Refusal("Choose the measure, the days and the hours from those on offer.")
	}
	return nil
}

const amount = `(\d+(?:\.\d+)?|one|once|twice|an?)`

var (
	goalWords = setOf("goal goals aim aiming want wanna like set setting add create make keep stay get have track try trying help hit reach new most least " +
		"fewer none zero once twice max cut reduce avoid stop bring spend be")
	namesGoal = phrase(`goals?|aim|aiming|objective`)
	// wishes are plans only if all their words can be read.
	wishes    = pattern(`^(?:i|we) (?:really )?(?:want|wanna|would like|like to|need to|hope|am trying|trying|plan) |^(?:help me|lets|let|my target is) `)
	onlyLooks = phrase(`know|see|look|understand|check|compare|find|tell|show|explain|ask|count|work out|review|was|were|did|had|how|what|why|whether|if`)
	asksGoal  = pattern(`^(?:and |so )?(?:what|when|why|how|which|is|are|was|were|do|does|did|have i|am|show|list|tell|any|check)\b|` +
		`\b(?:pause|resume|end|delete|remove|cancel|progress|status|update on)\b|\bin goal range\b|^(?:my )?goals?$`)
	goalLead = phrase(`my target is|please|can you|could you|for me|for myself|myself|help me|let me|lets|let|would like|really|i|we|am|want|wanna|like|need|hope|plan|trying|try|` +
		`set up|set|setting|add|create|make|start|track|new|another|goals?|aim|aiming|objective|is|it|for|to be|be|to have|have|having|get|getting|keep|keeping|stay|staying|hit|reach|achieve|bring|go|a|my|of|to`)
	deadline = phrase(`(?:by|before|until) (?:the )?(?:end of (?:the )?)?(?:my )?(?:next )?(?:` + months + `|summer|christmas|year|month|visit|appointment)|` +
		`(?:for |over |in |within )(?:the )?next (?:\d+ )?(?:week|month)s?|(?:this|next) (?:week|month|year)|from now on`)
	perWeek  = phrase(`(?:a|per|each|every|in a) week|weekly`)
	perOther = phrase(`(?:a|per|each|every) (?:day|night|month|year|fortnight)|daily`)
	slashed  = pattern(`/ ?(week|day|month)`)

	// A comparison has four groups: the words for under, for at most, for over, and the number.
	comparison = `(?:(?:(fewer than|less than|lower than|under|below|<)|(not? more than|at most|up to|max|maximum(?: of)?|≤|< =)|` +
		`(more than|higher than|greater than|better than|over|above|at least|minimum(?: of)?|>|≥|> =)) )`
	limits = []struct {
		pattern *regexp.Regexp
		scale   float64
	}{
		{pattern(comparison + `?(\d+(?:\.\d+)?) (?:%|percent|per cent)(?: of the (?:time|day))?`), 1},
		{pattern(comparison + amount + ` (?:hours?|hrs?|h) (?:a|per|each) day`), 100.0 / 24},
		{pattern(comparison + amount + ` (?:minutes?|mins?) (?:a|per|each) day`), 100.0 / 24 / 60},
		{pattern(comparison + amount + `(?: (?:mg dl|mgdl|mg|mmol l|mmol|times))?\b`), 0},
		{pattern(`()()()\b(?:to|of|at|around) (\d+(?:\.\d+)?)(?: (?:mg dl|mgdl|mg|mmol l|mmol))?\b`), 0},
	}
	orLess = phrase(`or (?:less|fewer|lower|below|under)`)
	orMore = phrase(`or (?:more|higher|better|above|over)`)
	none   = phrase(`no more|no|zero|0|avoid|stop|eliminate`)
	fewer  = phrase(`fewer|less|lower|reduce|cut|down`)
	more   = phrase(`more|higher|increase|raise|up`)
	// means says how a goal is to be reached, which is no part of one.
	means    = phrase(`by|via|through|with|using|use|taking|take|so|earlier|later`)
	improves = phrase(`improve|better`)
)

func readGoal(text string, c question.Context) Reading {
	rest := normalised(slashed.ReplaceAllString(text, " per $1"), goalWords)
	named := rest.has(namesGoal)
	if !named && (!rest.has(wishes) || rest.has(onlyLooks)) || rest.has(asksGoal) {
		return Reading{}
	}
	if named && NamesTreatment(text) {
		return Reading{Problem: ErrTreatment}
	}
	var r Reading
	if rest.take(deadline) != nil {
		r.Note = "A goal has no end date. It is checked each week."
	}
	goal, ok := rest.goal(c)
	switch {
	case ok && (named || goal.Side != "" || goal.Limit != nil):
		r.Goal = &goal
	case named:
		r = Reading{Problem: ErrGoalUnread, Partial: true}
	}
	return r
}

// goal takes out the limit, and has the question reader make a measure of what is left.
func (r remainder) goal(c question.Context) (g Goal, ok bool) {
	atMost := r.take(orLess) != nil
	if atMost {
		g.Side = Under
	} else if r.take(orMore) != nil {
		g.Side = Over
	}
	scale := r.takeLimit(&g, &atMost)
	r.take(perWeek)
	otherSpan := r.take(perOther) != nil
	r.take(improves)
	if r.trimLead(); r.has(means) {
		return g, false
	}
	lead := map[bool]string{true: "percent time ", false: "how many "}[scale != 0]
	for _, asked := range []string{lead + string(r), string(r)} {
		if gauge, found := readGauge(asked, c); found {
			g.Metric, g.Days, g.Hours = gauge.Metric, gauge.Days, gauge.Hours
			return g, g.settle(gauge.Measure(), scale, atMost, otherSpan)
		}
	}
	return g, false
}

// trimLead drops the words that only say that this is a goal.
func (r *remainder) trimLead() {
	*r = remainder(strings.Join(strings.Fields(goalLead.ReplaceAllString(strings.ReplaceAll(string(*r), "out of", "out_of"), "")), " "))
	*r = remainder(strings.ReplaceAll(string(*r), "out_of", "out of"))
}

// takeLimit gives the factor that made the limit a percentage, or zero if it is none.
func (r *remainder) takeLimit(g *Goal, atMost *bool) (scale float64) {
	for _, limit := range limits {
		m := r.take(limit.pattern)
		if m == nil {
			continue
		}
		value, err := strconv.ParseFloat(m[4], 64)
		if err != nil {
			value = map[bool]float64{true: 2, false: 1}[m[4] == "twice"]
		}
		g.Limit, *atMost = new(math.Round(value*cmp.Or(limit.scale, 1)*100)/100), *atMost || m[2] != ""
		if m[1]+m[2] != "" {
			g.Side = Under
		} else if m[3] != "" {
			g.Side = Over
		}
		scale = limit.scale
		break
	}
	switch {
	case g.Limit == nil && r.take(none) != nil:
		g.Side, g.Limit, *atMost = Under, new(0.0), true
	case r.take(fewer) != nil:
		g.Side = cmp.Or(g.Side, Under)
	case r.take(more) != nil:
		g.Side = cmp.Or(g.Side, Over)
	}
	return scale
}

// settle puts the limit in the measure's own terms, and reports whether it fits them.
func (g *Goal) settle(m casefile.GoalMeasure, scale float64, atMost, otherSpan bool) bool {
	switch {
	case g.Limit == nil:
		return true
	case m.Unit == casefile.Count:
		if atMost || g.Side == "" {
			*g.Limit++
		}
		return scale == 0 && (!otherSpan || *g.Limit == 1)
	case m.Unit == casefile.Mgdl:
		if *g.Limit < 30 {
			*g.Limit = float64(record.Mmol.Glucose(*g.Limit))
		}
		return scale == 0
	}
	// With no per cent sign, "time below 70" names a level and no limit.
	isLevel := scale == 0 && *g.Limit > 0 && m.Name != "gmi" && m.Name != "cv" && !m.Upward
	return !isLevel && (scale == 0 || scale == 1 || g.Hours == "") && (m.Name != "gmi" || *g.Limit < 20)
}

// readGauge reads a measure and its filter, with no dates.
func readGauge(text string, c question.Context) (g casefile.Gauge, ok bool) {
	q, err := question.Read("my "+text, c)
	if err != nil || len(q.Measures) != 1 || q.Intent != question.Figure || q.Limits != (question.Limits{}) ||
		c.Person.Calendar.Days(q.Period.Window).Count() != question.DefaultDays {
		return g, false
	}
	g.Metric = string(q.Measures[0])
	days := slices.IndexFunc(casefile.WeekParts(), func(p casefile.Part) bool { return strings.TrimPrefix(p.Phrase, "on ") == q.Period.Weekdays.String() })
	hours, known := map[string]string{
		"": "", "nights": "night", "mornings": "morning", "afternoons": "afternoon", "evenings": "evening", "06:00 to 00:00": "06:00-24:00",
	}[q.Period.Hours.String()]
	if days < 0 || !known {
		return g, false
	}
	g.Days, g.Hours = casefile.WeekParts()[days].Name, hours
	return g, g.Measure().Name != ""
}
