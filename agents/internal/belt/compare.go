package belt

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// CompareArgs is the arguments of ComparePeriods.
type CompareArgs struct {
	Period
	OtherFrom  string           `json:"other_from,omitempty" jsonschema:"the other side's first date; default is the same dates if its days or hours differ, else the period before"`
	OtherTo    string           `json:"other_to,omitempty" jsonschema:"the other side's last date"`
	OtherDays  string           `json:"other_days,omitempty" jsonschema:"like days, for the other side"`
	OtherHours string           `json:"other_hours,omitempty" jsonschema:"like hours, for the other side"`
	Metric     question.Measure `json:"metric,omitempty" jsonschema:"a metric of glucose_stats or treatment_stats; leave out for the usual set"`
	Thresholds
}

func (e *Env) readSides(args CompareArgs) (sides [2]question.Period, err error) {
	if sides[0], err = e.readPeriod(args.Period); err != nil {
		return sides, err
	}
	other := Period{Span{args.OtherFrom, args.OtherTo}, args.OtherDays, args.OtherHours}
	switch cal := e.calendar(); {
	case other == Period{}:
		other = Period{SpanOf(cal, cal.Window(cal.Days(sides[0].Window).Previous())), args.Days, args.Hours}
	case other.Span == Span{}:
		other.Span = args.Span
	case other.From == "" || other.To == "":
		return sides, BadArguments("Give both `other_from` and `other_to`, or neither.")
	}
	sides[1], err = e.readPeriod(other)
	return sides, err
}

var usualComparison = []question.Measure{
	question.InRange, question.Mean, question.TimeLow, question.TimeHigh, question.CV,
	question.CarbsPerDay, question.BolusPerDay, question.BasalPerDay,
}

func comparePeriods(ctx context.Context, env *Env, args CompareArgs) (Output, error) {
	limits, err := readLimits(args.Thresholds, &args.Metric)
	periods, periodErr := env.readSides(args)
	if err := cmp.Or(oneOf("metric", args.Metric, namesOf(glucoseMeasures, logMeasures)...), err, periodErr); err != nil {
		return Output{}, err
	}
	lead := measureNamed(cmp.Or(args.Metric, usualComparison[0]))
	o := Output{Scope: periods[0].Window, Periods: []record.Window{periods[1].Window}}
	load := loaderFor(lead)
	if args.Metric == "" {
		load = everything
	}
	var sides [2]*sample
	var facts [2]casefile.Fact
	for i, p := range periods {
		if sides[i], err = env.sample(ctx, p, load, limits); err != nil {
			return Output{}, err
		}
		var ok bool
		if facts[i], ok = sides[i].measureOf(lead); !ok {
			lacking := sides[i].lacking(lead)
			lacking.say("That leaves nothing to compare.")
			return lacking, nil
		}
		o.say(sides[i].sentence(lead, facts[i]), facts[i])
	}
	switch d, unit := difference(facts[0], facts[1]), env.person().Unit; {
	case facts[0].Format(unit) == facts[1].Format(unit):
		o.say("They were the same.")
	case d.Value > 0:
		o.say("The first was higher, and the difference was {0}.", d)
	default:
		o.say("The first was lower, and the difference was {0}.", d)
	}
	if args.Metric == "" {
		compareRest(&o, sides)
	}
	if lead.grows && length(sides[0]) != length(sides[1]) {
		o.warn("The periods differ in length, which by itself moves this figure.")
	}
	if args.Metric == question.Crossings {
		sides[0].annotate(&o, args.Metric, facts[0])
	}
	for _, s := range sides {
		if lead.needs == nil && args.Metric != question.Coverage {
			s.disclose(&o)
		}
	}
	return o, nil
}

// length is in whole quarter days, so that a change of clock makes no difference.
func length(s *sample) (quarters int) {
	var hours float64
	for _, span := range s.spans {
		hours += span.Duration().Hours()
	}
	return int(hours/6 + 0.5)
}

func compareRest(o *Output, sides [2]*sample) {
	for _, name := range usualComparison[1:] {
		m := measureNamed(name)
		first, ok := sides[0].measureOf(m)
		second, otherOK := sides[1].measureOf(m)
		if ok && otherOK {
			o.list(fmt.Sprintf("%s: {0} against {1}.", capital(sides[0].env.nameOf(m, first))), first, second, difference(first, second))
		}
	}
	before, hadProfile := sides[1].history.Profiles.At(sides[1].From)
	after, hasProfile := sides[0].history.Profiles.At(sides[0].To)
	same := slices.Equal(before.Basal, after.Basal) && slices.Equal(before.CarbRatio, after.CarbRatio) && slices.Equal(before.Sensitivity, after.Sensitivity)
	if hadProfile && hasProfile && !same {
		o.list("The logged settings were not the same throughout.")
	}
	o.warn("This shows what differed, and cannot say why.")
}

func difference(first, second casefile.Fact) casefile.Fact {
	f := casefile.NewFact(first.Metric.Change(), first.Value-second.Value, first.Window)
	f.Filter, f.Coverage, f.Baseline = first.Filter, first.Coverage, &casefile.Baseline{Window: second.Window, Filter: second.Filter}
	return f
}
