package belt

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	// A checkpoint is measured again for revisedFor days, in case readings come late or are corrected.
	revisedFor = 26 * 7
	// A verdict waits for readings that reach its last day, but for awaitedFor days at most.
	awaitedFor = 14
	// An entry of exercise shows that a log of it was kept for restDays on each side.
	restDays = 3
)

// gauged measures stretches of days just as the tools would.
type gauged struct {
	*source
	measure measure
	filter  question.Period
}

func (e *Env) gauge(ctx context.Context, g casefile.Gauge, reach record.Days, load loader) (out gauged, err error) {
	out.measure = glucoseMeasures[question.Measure(g.Metric)]
	if out.filter.Weekdays, err = readWeekdays(g.Days); err != nil {
		return out, err
	}
	if out.filter.Hours, err = readHours(g.Hours); err != nil {
		return out, err
	}
	whole, err := e.sample(ctx, question.Period{Window: e.calendar().Window(reach)}, load, question.Limits{})
	out.source = whole.source
	return out, err
}

func (g gauged) over(days record.Days) *sample {
	p := g.filter
	p.Window = g.env.calendar().Window(days)
	return g.draw(p)
}

func (g gauged) checkpoint(days record.Days) casefile.Checkpoint {
	s := g.over(days)
	f, measured := s.measureOf(g.measure)
	if !measured {
		return casefile.Checkpoint{Days: days}
	}
	return casefile.Checkpoint{Days: days, Value: f.Value, Coverage: s.coverage, TimeLow: s.summary().Bands[record.Low] + s.summary().Bands[record.VeryLow]}
}

// Progress measures a goal's weeks as of now.
func (e *Env) Progress(ctx context.Context, goal casefile.Goal) (casefile.Goal, error) {
	today := e.calendar().Date(e.Now)
	known := goal.Checkpoints
	find := func(week record.Days) int {
		return slices.IndexFunc(known, func(c casefile.Checkpoint) bool { return c.Days == week })
	}
	due := func(week record.Days) bool { return week.Last > today-revisedFor || find(week) < 0 }
	weeks, reach := goal.WeeksOver(today), record.DaysEnding(today-1, 7)
	latest := reach
	if i := slices.IndexFunc(weeks, due); i >= 0 {
		reach.First = min(reach.First, weeks[i].First)
	}
	g, err := e.gauge(ctx, goal.Gauge, reach, sensorOnly)
	if err != nil {
		return goal, err
	}
	goal.CheckedAt, goal.Latest, goal.Checkpoints = e.Now, g.checkpoint(latest), nil
	for _, week := range weeks {
		var c casefile.Checkpoint
		if i := find(week); i >= 0 {
			c = known[i]
		}
		if run := c.RunID; due(week) {
			c = g.checkpoint(week)
			c.RunID = run
		}
		goal.Checkpoints = append(goal.Checkpoints, c)
	}
	return goal, nil
}

func sensorOnly(ctx context.Context, e *Env, w record.Window) (h record.History, err error) {
	h = record.History{Person: e.person(), Window: w.Until(e.Now)}
	h.Glucose, err = e.Data.Glucose(ctx, h.Window)
	return h, err
}

// Tally counts an experiment's usable days as of now and, once it is over, gives its result.
func (e *Env) Tally(ctx context.Context, x casefile.Experiment) (casefile.Experiment, error) {
	var lag record.Date
	if x.Outcome.Hours == "night" {
		lag = 1
	}
	cal, today := e.calendar(), e.calendar().Date(e.Now)
	g, err := e.gauge(ctx, x.Outcome, record.Days{First: x.Days.First, Last: x.Days.Last + lag}, sensorOnly)
	if err != nil {
		return x, err
	}
	classes, err := e.classes(ctx, x)
	if err != nil {
		return x, err
	}
	sides := map[bool][]casefile.DayValue{}
	for date := x.Days.First; date <= x.Days.Last && date+lag < today; date++ {
		had, classed := classes[date]
		if c := g.checkpoint(record.DaysEnding(date+lag, 1)); classed && c.Coverage >= casefile.EnoughCoverage {
			sides[had] = append(sides[had], casefile.DayValue{Date: date, Value: c.Value})
		}
	}
	x.With, x.Without = len(sides[true]), len(sides[false])
	readingsIn := len(g.history.Glucose.In(record.Around(cal.Day(x.Days.Last+lag).To, time.Hour, day))) > 0
	// Entries and ticks can come a few days late, and the verdict is given only once.
	if today > x.Days.Last+casefile.TickingDays && (readingsIn || today > x.Days.Last+awaitedFor) {
		x.Result = new(patterns.Registered(sides[true], sides[false]))
	}
	return x, nil
}

// classes says which days had the condition. It leaves out a day that was not ticked, or on
// which no log was being kept. Meals come daily, but exercise can rest for a few days.
func (e *Env) classes(ctx context.Context, x casefile.Experiment) (map[record.Date]bool, error) {
	if x.Logged == "" {
		return x.Ticks, nil
	}
	hours, err := readHours(x.LoggedHours)
	if err != nil {
		return nil, err
	}
	cal, classes := e.calendar(), map[record.Date]bool{}
	entries, err := e.Data.EventsOf(ctx, cal.Window(x.Days), record.Meal, record.Exercise)
	for _, entry := range entries.In(cal.Window(x.Days)) {
		marks := entry.Kind == x.Logged && hours.Has(cal.TimeOfDay(entry.At)) && strings.Contains(strings.ToLower(entry.Text), strings.ToLower(x.Named))
		date, reach := cal.Date(entry.At), record.Date(0)
		if entry.Kind == record.Exercise {
			reach = restDays
		}
		for near := date - reach; near <= date+reach && (x.Logged == record.Exercise || entry.Kind == record.Meal); near++ {
			classes[near] = classes[near] || marks && near == date
		}
	}
	return classes, err
}

// TurnQuestion asks what lay behind a week that stood otherwise than the one before, in words that Islet always understands.
func TurnQuestion(goal casefile.Goal, week, before casefile.Checkpoint) string {
	when := goal.When() + " from " + week.String()
	m := goal.Measure()
	lowsGrew := m.Upward && week.TimeLow-before.TimeLow > (before.Value-week.Value)/2
	switch {
	case goal.Judge(week) == casefile.Met || m.Name == "cv":
		return "What changed" + when + " compared with " + before.String() + "?"
	case m.OfLows || lowsGrew:
		return "What caused my lows" + when + "?"
	}
	return "What caused my highs" + when + "?"
}
