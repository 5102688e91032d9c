package belt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// SeriesArgs is the arguments of DailySeries.
type SeriesArgs struct {
	Period
	Metric question.Measure  `json:"metric,omitempty" jsonschema:"a metric of glucose_stats or treatment_stats; default is mean"`
	By     question.Grouping `json:"by,omitempty" jsonschema:"default is day"`
	Pick   question.Pick     `json:"pick,omitempty" jsonschema:"rank, and keep the top few"`
	Thresholds
}

var groupings = []question.Grouping{question.ByDay, question.ByWeek, question.ByMonth, question.ByWeekday, question.ByPartOfDay, question.ByHour}

// mostRanked is how many of a ranking are worth reading.
const mostRanked = 4

type point struct {
	*sample
	fact casefile.Fact
}

func dailySeries(ctx context.Context, env *Env, args SeriesArgs) (Output, error) {
	limits, err := readLimits(args.Thresholds, &args.Metric)
	p, periodErr := env.readPeriod(args.Period)
	if err := cmp.Or(oneOf("metric", args.Metric, namesOf(glucoseMeasures, logMeasures)...), oneOf("by", args.By, groupings...),
		oneOf("pick", args.Pick, question.Highest, question.Lowest), err, periodErr); err != nil {
		return Output{}, err
	}
	m, by := measureNamed(cmp.Or(args.Metric, question.Mean)), cmp.Or(args.By, question.ByDay)
	whole, err := env.sample(ctx, p, loaderFor(m), limits)
	if err != nil {
		return Output{}, err
	}
	o := Output{Scope: p.Window}
	points := whole.points(&o, m, by, args)
	if len(points) == 0 {
		return whole.lacking(m), nil
	}
	name, unit := env.nameOf(m, points[0].fact), map[question.Grouping]string{question.ByPartOfDay: "part of the day", question.ByWeekday: "day of the week"}[by]
	if unit = cmp.Or(unit, string(by)); args.Pick == "" {
		if f, ok := whole.measureOf(m); ok {
			o.say(whole.sentence(m, f), f)
		}
		if len(points) > mostClaims {
			slices.Reverse(points) // What is cut should be the oldest.
		}
	} else {
		sign := map[question.Pick]float64{question.Highest: -1, question.Lowest: 1}[args.Pick]
		slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(sign*a.fact.Value, sign*b.fact.Value) })
		o.say(points[0].sentence(m, points[0].fact), points[0].fact)
		o.say(fmt.Sprintf("No other %s %s was %s.", unit, env.phrase(question.Period{Window: p.Window}), map[question.Pick]string{question.Highest: "higher", question.Lowest: "lower"}[args.Pick]))
		points = points[1:min(len(points), mostRanked)]
	}
	for _, pt := range points {
		o.list(fmt.Sprintf("%s, your %s was {0}.", capital(pt.label(by)), name), pt.fact)
	}
	if m.needs == nil && args.Metric != question.Coverage {
		whole.disclose(&o)
	}
	return o, nil
}

// points measures each group. A ranking leaves out those that are too thin or
// too unfinished to stand beside the rest, unless one reading decides it.
func (s *sample) points(o *Output, m measure, by question.Grouping, args SeriesArgs) []point {
	var all, sound []point
	cal := s.env.calendar()
	for _, p := range s.groups(by) {
		group := s.draw(p.Narrow(cal))
		f, ok := group.measureOf(m)
		if !ok || len(group.spans) == 0 {
			continue
		}
		all = append(all, point{group, f})
		unfinished := by == question.ByDay && group.To.Equal(s.env.Now)
		if !unfinished && (m.needs != nil || group.coverage >= thinBelow || args.Metric == question.Coverage) {
			sound = append(sound, point{group, f})
		}
	}
	if len(sound) == len(all) {
		return all
	}
	if args.Pick == "" || len(sound) == 0 || !all[0].fact.At.IsZero() || m.grows && args.Pick == question.Highest {
		o.warn("Some of these are unfinished, or thinly covered by the sensor.")
		return all
	}
	o.warn("I left out any that were unfinished, or thinly covered by the sensor.")
	return sound
}

func (s *sample) groups(by question.Grouping) (groups []question.Period) {
	with := func(change func(*question.Period)) {
		p := s.Period
		change(&p)
		groups = append(groups, p)
	}
	switch by {
	case question.ByWeekday:
		for i := range time.Weekday(7) {
			if weekday := (i + 1) % 7; s.Weekdays.Has(weekday) {
				with(func(p *question.Period) { p.Weekdays = question.Only(weekday) })
			}
		}
	case question.ByPartOfDay, question.ByHour:
		step := map[question.Grouping]time.Duration{question.ByPartOfDay: 6 * time.Hour, question.ByHour: time.Hour}[by]
		for from := time.Duration(0); from < day; from += step {
			if s.Hours.Has(from) && s.Hours.Has(from+step-time.Minute) {
				with(func(p *question.Period) { p.Hours = question.Hours{From: from, To: from + step} })
			}
		}
	default:
		cal := s.env.calendar()
		for days, date := cal.Days(s.Window), cal.Date(s.From); date <= days.Last; date = nextStart(date, by) {
			with(func(p *question.Period) {
				p.Window = cal.Window(record.Days{First: date, Last: nextStart(date, by) - 1}).Intersect(s.Window)
			})
		}
	}
	return groups
}

func nextStart(date record.Date, by question.Grouping) record.Date {
	switch year, month, _ := date.Time().Date(); by {
	case question.ByWeek:
		return date.Monday() + 7
	case question.ByMonth:
		return record.NewDate(year, month+1, 1)
	default:
		return date + 1
	}
}

// label tells a point from its neighbours.
func (pt point) label(by question.Grouping) string {
	if pt.Filter() != "" && (by == question.ByWeekday || by == question.ByPartOfDay || by == question.ByHour) {
		return pt.FilterPhrase()
	}
	return pt.phrase()
}
