package belt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/record"
)

const (
	day          = 24 * time.Hour
	momentLayout = "2006-01-02T15:04"
	// longestPeriod keeps a slip in a year from walking through centuries of days.
	longestPeriod = 40 * 366 * day
)

// Span is the arguments that name a stretch of time.
type Span struct {
	From string `json:"from,omitempty" jsonschema:"first local date, like 2026-03-01, or 2026-03-01T18:00; default is the last 14 days"`
	To   string `json:"to,omitempty" jsonschema:"last local date, inclusive, or a date and time; default is today"`
}

// Period is a Span, and the part of it that counts.
type Period struct {
	Span
	Days  string `json:"days,omitempty" jsonschema:"only these days: weekdays, weekends, or a list like mon,tue"`
	Hours string `json:"hours,omitempty" jsonschema:"only these hours: night, morning, afternoon, evening, or like 14:00-17:00"`
}

// MomentOf writes an instant as tools take it.
func MomentOf(cal record.Calendar, t time.Time) string { return cal.Local(t).Format(momentLayout) }

// SpanOf writes a window as tools take it.
func SpanOf(cal record.Calendar, w record.Window) Span {
	if days := cal.Days(w); cal.Window(days).Duration() == w.Duration() {
		return Span{days.First.String(), days.Last.String()}
	}
	return Span{MomentOf(cal, w.From), MomentOf(cal, w.To)}
}

// PeriodOf writes a period as tools take it.
func PeriodOf(cal record.Calendar, p question.Period) Period {
	args := Period{Span: SpanOf(cal, p.Window)}
	if p.Weekdays != 0 {
		var names []string
		for weekday := range time.Weekday(7) {
			if p.Weekdays.Has(weekday) {
				names = append(names, strings.ToLower(weekday.String()[:3]))
			}
		}
		args.Days = strings.Join(names, ",")
	}
	if !p.Hours.IsZero() {
		args.Hours = question.FormatClock(p.Hours.From) + "-" + question.FormatClock(p.Hours.To)
	}
	return args
}

func (e *Env) person() record.Person     { return e.Data.Person() }
func (e *Env) calendar() record.Calendar { return e.person().Calendar }

func (e *Env) phrase(p question.Period) string { return p.Phrase(e.calendar(), e.Now) }
func (e *Env) moment(t time.Time) string       { return question.Moment(e.calendar(), t) }

// readMoment reads a local date and time.
func (e *Env) readMoment(name, text string) (time.Time, error) {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range []string{momentLayout, momentLayout + ":05"} {
		if wall, err := time.Parse(layout, text); err == nil {
			t, _ := e.calendar().Instants(wall)
			e.asked = append(e.asked, instant(t))
			return t, nil
		}
	}
	return time.Time{}, BadArguments(fmt.Sprintf("Give `%s` as a local date and time with no zone, like 2026-03-14T19:30.", name))
}

// readEdge reads one end of a span. A date's end is the midnight after it.
func (e *Env) readEdge(name, text string, isEnd bool) (time.Time, error) {
	if date, err := record.ParseDate(strings.TrimSpace(text)); err == nil && isEnd {
		return e.calendar().Day(date).To, nil
	} else if err == nil {
		return e.calendar().Day(date).From, nil
	}
	if t, err := e.readMoment(name, text); err == nil {
		return t, nil
	}
	return time.Time{}, BadArguments(fmt.Sprintf("Give `%s` as a local date like 2026-03-14. %s turns words into dates.", name, ResolveTime))
}

// readPeriod ends the period at now. One that is wholly in the future is kept
// as it is, to be named, and has nothing in it.
func (e *Env) readPeriod(args Period) (p question.Period, err error) {
	cal := e.calendar()
	if p.To, err = e.readEdge("to", cmp.Or(args.To, cal.Date(e.Now).String()), true); err != nil {
		return p, err
	}
	first := record.DaysEnding(cal.Date(p.To.Add(-time.Second)), question.DefaultDays).First
	if p.From, err = e.readEdge("from", cmp.Or(args.From, first.String()), false); err != nil {
		return p, err
	}
	switch {
	case p.Empty():
		return p, BadArguments("`from` must not be after `to`.")
	case p.Duration() > longestPeriod:
		return p, BadArguments("A period can be 40 years at most. Check the years in `from` and `to`.")
	case p.From.Before(e.Now):
		p.Window = p.Until(e.Now)
	}
	if p.Weekdays, err = readWeekdays(args.Days); err != nil {
		return p, err
	}
	p.Hours, err = readHours(args.Hours)
	p = p.Narrow(cal)
	e.allowNaming(p)
	return p, err
}

// allowNaming vouches for a period's dates, and for the clock times of its filter.
func (e *Env) allowNaming(p question.Period) {
	e.asked = append(e.asked, p.Window)
	if cal := e.calendar(); !p.Hours.IsZero() {
		for _, date := range []record.Date{cal.Date(p.From), cal.Days(p.Window).Last} {
			e.asked = append(e.asked, instant(cal.At(date, p.Hours.From)), instant(cal.At(date, p.Hours.To)))
		}
	}
}

func readWeekdays(text string) (set question.Weekdays, err error) {
	named := map[string]question.Weekdays{"weekday": question.Workdays, "weekend": question.Weekends, "all": 0}
	for weekday := range time.Weekday(7) {
		name := strings.ToLower(weekday.String())
		named[name], named[name[:3]] = question.Only(weekday), question.Only(weekday)
	}
	for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, ",", " "))) {
		days, ok := named[strings.TrimSuffix(name, "s")]
		if !ok {
			return 0, BadArguments("Give `days` as weekdays, weekends or a list like mon,tue, or leave it out.")
		}
		set |= days
	}
	return set, nil
}

func readHours(text string) (question.Hours, error) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	named := map[string]question.Hours{
		"": {}, "all": {}, "night": question.Night, "morning": question.Morning, "afternoon": question.Afternoon, "evening": question.Evening,
	}
	if hours, ok := named[strings.TrimSuffix(text, "s")]; ok {
		return hours, nil
	}
	var clocks []time.Duration
	for edge := range strings.SplitSeq(strings.ReplaceAll(text, "24:00", "00:00"), "-") {
		if t, err := time.Parse("15:04", edge); err == nil {
			clocks = append(clocks, time.Duration(t.Hour()*60+t.Minute())*time.Minute)
		}
	}
	switch {
	case len(clocks) != 2 || strings.Count(text, "-") != 1:
		return question.Hours{}, BadArguments("Give `hours` as night, morning, afternoon, evening or like 14:00-17:00, or leave it out.")
	case clocks[0] == clocks[1]:
		return question.Hours{}, nil
	}
	return question.Hours{From: clocks[0], To: cmp.Or(clocks[1], day)}, nil
}

// oneOf checks an argument that is a choice. It may be empty.
func oneOf[T ~string](name string, value T, choices ...T) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return BadArguments(fmt.Sprintf("`%s` must be one of: %s.", name, strings.Join(names, ", ")))
}
