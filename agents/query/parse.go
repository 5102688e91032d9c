package query

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// DefaultDays is the length of the period when a query names none.
const DefaultDays = 14

// MomentLayout is how a parameter gives a local date and time.
const MomentLayout = "2006-01-02T15:04"

// longestPeriod keeps a slip in a year from walking through centuries of days.
const longestPeriod = 40 * 366 * day

// Invalid says what is wrong with a parameter, to a person or a model.
type Invalid string

func (e Invalid) Error() string { return string(e) }

func invalid(format string, args ...any) error { return Invalid(fmt.Sprintf(format, args...)) }

// draft is a query while its parameters are being read. What depends on several is kept as text.
type draft struct {
	Context
	casefile.Query
	edges, otherEdges edges
	// otherFilters name those of the other side that were given.
	otherFilters   []string
	value, against string
	mayLackPeriod  bool
}

// edges is the ends of a period, or else its length in days.
type edges struct{ from, to, last string }

// Parse reads a query from a URL or a form.
func Parse(values url.Values, c Context) (casefile.Query, error) {
	return All.Parse(values, c)
}

// Values writes a query as Parse reads it.
func Values(q casefile.Query, c Context) url.Values { return All.Values(q, c) }

// Parameters are those that one tool, or a URL, takes.
type Parameters []Parameter

// Parse passes over values that are empty, or are no parameter. Its error is an Invalid.
func (ps Parameters) Parse(values url.Values, c Context) (casefile.Query, error) {
	d := &draft{Context: c}
	for _, p := range ps {
		text := cmp.Or(strings.Trim(strings.Join(values[p.Name], ","), ", \t\r\n"), p.Default)
		if text == "" {
			continue
		}
		if p.Choices != nil && !slices.Contains(p.Choices, text) {
			return d.Query, invalid("`%s` must be one of: %s.", p.Name, strings.Join(p.Choices, ", "))
		}
		err := p.read(d, text)
		if err != nil {
			return d.Query, err
		}
	}
	for _, finish := range []func() error{d.finishPeriods, d.finishLimits, d.finishCondition, d.finishForm} {
		err := finish()
		if err != nil {
			return d.Query, err
		}
	}
	return d.Query, nil
}

// Values leaves out what the parameters cannot hold, and what is zero.
func (ps Parameters) Values(q casefile.Query, c Context) url.Values {
	values := url.Values{}
	for _, p := range ps {
		text := p.write(q, c)
		if text != "" {
			values.Set(p.Name, text)
		}
	}
	return values
}

func (d *draft) finishPeriods() (err error) {
	asked, other := d.Period, d.Other
	if (d.mayLackPeriod || d.Topic == casefile.TopicPriorities) && d.edges == (edges{}) {
		return nil
	}
	if !d.At.IsZero() && d.edges == (edges{}) {
		d.Period.Window = record.Around(d.At, time.Hour, time.Hour)
		return nil
	}
	d.Period, err = d.period(asked, d.edges, "")
	switch {
	case err != nil, d.otherEdges == edges{} && len(d.otherFilters) == 0:
		return err
	case d.otherEdges == edges{}:
		d.otherEdges = d.edges
	case d.otherEdges.from == "" || d.otherEdges.to == "":
		return Invalid("Give both `other_from` and `other_to`, or neither.")
	}
	if !slices.Contains(d.otherFilters, "other_days") {
		other.Weekdays = asked.Weekdays
	}
	if !slices.Contains(d.otherFilters, "other_hours") {
		other.Hours = asked.Hours
	}
	d.Other, err = d.period(other, d.otherEdges, "other_")
	return err
}

// period ends at now. One that is wholly in the future is kept as it is, to be named, and has nothing in it.
func (d *draft) period(p record.Period, e edges, prefix string) (_ record.Period, err error) {
	cal := d.Person.Calendar
	until := cal.Date(d.Now)
	if e.last == "all" && !d.Record.Empty() {
		until = min(until, cal.Days(d.Record).Last) // The whole record ends where it does.
	}
	p.To, err = d.edge(prefix+"to", cmp.Or(e.to, until.String()), true)
	if err != nil {
		return p, err
	}
	last := cal.Date(p.To.Add(-time.Second))
	count, err := strconv.Atoi(cmp.Or(e.last, strconv.Itoa(DefaultDays)))
	switch {
	case e.last == "all":
		count = max(int(last-cal.Date(cmp.Or(d.Record.From, d.Now)))+1, 1)
	case err != nil || count < 1 || count > int(longestPeriod/day):
		return p, Invalid("Give `last` as a number of days, or all.")
	}
	p.From, err = d.edge(prefix+"from", cmp.Or(e.from, record.DaysEnding(last, count).First.String()), false)
	switch {
	case err != nil:
		return p, err
	case p.Empty():
		return p, invalid("`%sfrom` must not be after `%[1]sto`.", prefix)
	case p.Duration() > longestPeriod:
		return p, Invalid("A period can be 40 years at most. Check its years.")
	case p.From.Before(d.Now):
		p.Window = p.Until(d.Now)
	}
	return p.Narrow(cal), nil
}

// edge reads one end of a period. A date's end is the midnight after it.
func (d *draft) edge(name, text string, isEnd bool) (time.Time, error) {
	date, err := record.ParseDate(text)
	switch {
	case err == nil && isEnd:
		return d.Person.Calendar.Day(date).To, nil
	case err == nil:
		return d.Person.Calendar.Day(date).From, nil
	}
	t, read := ParseMoment(d.Person.Calendar, text)
	if !read {
		return t, invalid("Give `%s` as a local date like 2026-03-14, not in words.", name)
	}
	return t, nil
}

// ParseMoment reads a local date and time.
func ParseMoment(cal record.Calendar, text string) (time.Time, bool) {
	for _, layout := range []string{MomentLayout, MomentLayout + ":05"} {
		wall, err := time.Parse(layout, strings.Replace(strings.TrimSpace(text), " ", "T", 1))
		if err == nil {
			t, _ := cal.Instants(wall)
			return t, true
		}
	}
	return time.Time{}, false
}

// writeEdges gives whole days as dates. A period that runs until now holds the whole of today.
func writeEdges(w record.Window, c Context) (from, to string) {
	if w.From.IsZero() {
		return "", ""
	}
	cal := c.Person.Calendar
	days := cal.Days(w)
	whole := cal.Window(days)
	from, to = days.First.String(), days.Last.String()
	if !w.From.Equal(whole.From) {
		from = cal.Local(w.From).Format(MomentLayout)
	}
	if !w.To.Equal(whole.To) && !w.To.Equal(c.Now) {
		to = cal.Local(w.To).Format(MomentLayout)
	}
	return from, to
}

// The clinical thresholds as they are rounded in mmol/L.
var mmolEdges = map[float64]record.Glucose{3: 54, 3.5: 63, 3.9: 70, 7.8: 140, 10: 180, 13.9: 250}

// Threshold reads a level of glucose. With no unit, the size of the number tells which.
func Threshold(value float64, unit record.Unit) (record.Glucose, bool) {
	g := record.Glucose(math.Round(value*10) / 10)
	if unit == record.Mmol || unit == "" && value < 30 {
		g = cmp.Or(mmolEdges[value], record.Mmol.Measured(value))
	}
	return g, g >= 30 && g <= 600
}

func parseLevel(name, text string) (record.Glucose, error) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	level, plausible := Threshold(value, "")
	if err != nil || !plausible {
		return 0, invalid("Give `%s` as a glucose level: from 30 to 600 mg/dL, or under 30 in mmol/L.", name)
	}
	return level, nil
}

// finishLimits also settles the measure: limits alone ask for the time beyond them.
func (d *draft) finishLimits() error {
	given, both := d.Limits != casefile.Limits{}, d.Limits.Above != 0 && d.Limits.Below != 0
	aboutEpisodes := d.Subject == casefile.SubjectEpisodes || d.Subject == casefile.SubjectOneEpisode || d.Topic == casefile.TopicWhy || d.Topic == casefile.TopicRecurring
	if aboutEpisodes {
		return nil
	}
	if given && len(d.Measures) == 0 {
		d.Measures = []casefile.Measure{TimeAt}
	}
	switch needed := slices.ContainsFunc(d.Measures, func(id casefile.Measure) bool { return MeasureOf(id).Limited }); {
	case needed != given:
		return Invalid("`above` and `below` go with the metrics time_at and crossings, which need at least one of them.")
	case both && (d.Limits.Above >= d.Limits.Below || slices.Contains(d.Measures, Crossings)):
		return Invalid("For time between two levels, use time_at with `above` less than `below`.")
	}
	return nil
}

func (d *draft) finishForm() error {
	for _, id := range d.Measures {
		m := MeasureOf(id)
		switch {
		case d.As == casefile.AsHoursADay && !m.OfTime:
			return Invalid("Hours a day go with a share of time, such as time in range.")
		case d.As == casefile.AsShare && !m.OfTime && !m.Grows:
			return Invalid("A share counts the days, nights or meals that had any of something, such as lows. For this figure, leave it out.")
		}
	}
	return nil
}
