package belt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Thresholds is the arguments that the metrics time_at and crossings go by.
type Thresholds struct {
	Above float64 `json:"above,omitempty" jsonschema:"mg/dL, for time_at or crossings"`
	Below float64 `json:"below,omitempty" jsonschema:"mg/dL, for time_at or crossings"`
}

// StatsArgs is the arguments of GlucoseStats.
type StatsArgs struct {
	Period
	Metric question.Measure `json:"metric,omitempty" jsonschema:"one figure; leave out for the usual set"`
	Thresholds
	Minutes bool `json:"minutes,omitempty" jsonschema:"give a share of time in minutes too"`
}

// TreatmentStatsArgs is the arguments of TreatmentStats.
type TreatmentStatsArgs struct {
	Period
	Metric question.Measure `json:"metric,omitempty" jsonschema:"one figure; leave out for the usual set"`
}

func namesOf(tables ...map[question.Measure]measure) (names []question.Measure) {
	for _, table := range tables {
		names = append(names, slices.Sorted(maps.Keys(table))...)
	}
	return names
}

// IsLogged reports whether a measure is TreatmentStats's, and not GlucoseStats's.
func IsLogged(name question.Measure) bool { return logMeasures[name].of != nil }

func measureNamed(name question.Measure) measure {
	if IsLogged(name) {
		return logMeasures[name]
	}
	return glucoseMeasures[name]
}

func statisticTools() []Tool {
	treatments := choosing(New(TreatmentStats, "Totals, averages and extremes of logged carbs, insulin, exercise and sleep for a period.", treatmentStats),
		"metric", namesOf(logMeasures)...)
	treatments.Offered = func(h store.Holdings) bool {
		return h.Profiles || h.Has(slices.Concat(meals, anyInsulin, workouts, []record.Kind{record.Sleep, record.SiteChange})...)
	}
	return []Tool{
		choosing(New(GlucoseStats, "Glucose statistics for a period: mean, time in range, variability, extremes, counts of highs and lows.", glucoseStats),
			"metric", namesOf(glucoseMeasures)...).examining(Glucose),
		treatments,
		New(ComparePeriods, "Sets a period against another, and gives the difference.", comparePeriods).examining(Glucose),
		choosing(choosing(New(DailySeries, "One metric for each day, week, month, weekday, part of the day or hour. Can rank them.", dailySeries),
			"by", groupings...), "pick", question.Highest, question.Lowest).examining(Glucose),
	}
}

// readLimits also settles the metric: thresholds alone ask for the time beyond them.
func readLimits(t Thresholds, metric *question.Measure) (limits question.Limits, err error) {
	for slot, value := range map[*record.Glucose]float64{&limits.Above: t.Above, &limits.Below: t.Below} {
		if g, ok := question.Threshold(value, ""); ok {
			*slot = g
		} else if value != 0 {
			return limits, BadArguments("Give `above` and `below` in mg/dL, from 30 to 600.")
		}
	}
	given, both := limits != question.Limits{}, limits.Above != 0 && limits.Below != 0
	if given {
		*metric = cmp.Or(*metric, question.TimeAt)
	}
	switch needed := *metric == question.TimeAt || *metric == question.Crossings; {
	case needed != given:
		return limits, BadArguments("`above` and `below` go with the metrics time_at and crossings, which need at least one of them.")
	case both && (limits.Above >= limits.Below || *metric == question.Crossings):
		return limits, BadArguments("For time between two levels, use time_at with `above` less than `below`.")
	}
	return limits, nil
}

var (
	usualGlucose = []question.Measure{
		question.Mean, question.InRange, question.TimeLow, question.TimeHigh, question.CV,
		question.Peak, question.Nadir, question.Lows, question.Highs,
	}
	usualLog = []question.Measure{question.CarbsPerDay, question.BolusPerDay, question.BasalPerDay, question.Workouts}
)

func glucoseStats(ctx context.Context, env *Env, args StatsArgs) (Output, error) {
	limits, err := readLimits(args.Thresholds, &args.Metric)
	p, periodErr := env.readPeriod(args.Period)
	if err := cmp.Or(oneOf("metric", args.Metric, namesOf(glucoseMeasures)...), err, periodErr); err != nil {
		return Output{}, err
	}
	s, err := env.sample(ctx, p, onlyGlucose, limits)
	if err != nil || len(s.readings) == 0 {
		return s.noReadings(), err
	}
	o := Output{Scope: p.Window}
	if args.Metric == "" {
		names := usualGlucose
		if metrics.Sufficient(s.readings, p.Window) {
			names = append(slices.Clip(names), question.GMI)
		}
		s.overview(&o, names)
		s.mentionEarlier(&o, "")
	} else {
		s.single(&o, args.Metric, args.Minutes)
	}
	if args.Metric != question.Coverage {
		s.disclose(&o)
	}
	return o, nil
}

func treatmentStats(ctx context.Context, env *Env, args TreatmentStatsArgs) (Output, error) {
	if err := oneOf("metric", args.Metric, namesOf(logMeasures)...); err != nil {
		return Output{}, err
	}
	load := loader(everything)
	if args.Metric != "" {
		load = loaderFor(logMeasures[args.Metric])
	}
	s, err := env.readSample(ctx, args.Period, load)
	if err != nil {
		return Output{}, err
	}
	o := Output{Scope: s.Window}
	if args.Metric != "" {
		s.single(&o, args.Metric, false)
		return o, nil
	}
	for _, name := range usualLog {
		if f, ok := s.measureOf(logMeasures[name]); ok {
			o.list(s.sentence(logMeasures[name], f), f)
		}
	}
	if len(o.Claims) == 0 {
		return noData(s.Window, "Nothing is logged %s.", s.phrase()), nil
	}
	return o, nil
}

func (s *sample) overview(o *Output, names []question.Measure) {
	for i, name := range names {
		m := measureNamed(name)
		switch f, ok := s.measureOf(m); {
		case ok && i == 0:
			o.say(s.sentence(m, f), f)
		case ok:
			o.list(capital(s.env.nameOf(m, f))+": {0}.", f)
		}
	}
}

func (s *sample) single(o *Output, name question.Measure, inMinutes bool) {
	m := measureNamed(name)
	f, ok := s.measureOf(m)
	if !ok {
		*o = s.lacking(m)
		return
	}
	if _, _, isShare := f.Metric.Bounds(); inMinutes && (isShare || name == question.OutOfRange || name == question.Coverage) {
		spent, where := s.readings.Covered().Minutes(), "with the sensor reporting"
		if name != question.Coverage {
			spent, where = spent*f.Value/100, strings.TrimPrefix(s.env.nameOf(m, f), "time ")
		}
		o.say(fmt.Sprintf("%s, you spent {0} %s.", capital(s.phrase()), where), s.sensed("time_spent", spent))
	}
	o.say(s.sentence(m, f), f)
	s.annotate(o, name, f)
}

// lacking says why a measure has no figure.
func (s *sample) lacking(m measure) Output {
	switch {
	case m.needs == nil && len(s.readings) == 0:
		return s.noReadings()
	case m.needs == nil:
		return noData(s.Window, "The readings %s hold nothing from which to work out your %s.", s.phrase(), m.name)
	}
	return noData(s.Window, "The record holds no entries that show your %s %s.", m.name, s.phrase())
}

// annotate adds what a reader needs beside one figure.
func (s *sample) annotate(o *Output, name question.Measure, f casefile.Fact) {
	switch name {
	case question.Peak:
		noteLimit(o, s.summary().Highest)
	case question.Nadir:
		noteLimit(o, s.summary().Lowest)
	case question.Lows:
		s.mentionEarlier(o, episodes.Low)
		s.mentionDips(o)
	case question.Highs:
		s.mentionEarlier(o, episodes.High)
	case question.Crossings:
		o.say("The threshold was {0}.", s.logged("threshold", float64(max(s.limits.Above, s.limits.Below))))
	case question.GMI:
		o.warn("GMI is an estimate from sensor glucose, and a lab result can differ.")
		if !metrics.Sufficient(s.readings, s.Window) {
			o.warn("It is less reliable on so few days of readings.")
		}
	}
	if IsLogged(name) {
		s.annotateLog(o, name, f)
	}
}

// NameOf is what a measure is called, to follow "your".
func NameOf(name question.Measure) string {
	names := map[question.Measure]string{question.TimeVeryLow: "time very low", question.TimeVeryHigh: "time very high", question.TimeAt: "share of time"}
	return cmp.Or(names[name], measureNamed(name).name)
}
