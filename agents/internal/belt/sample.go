package belt

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// thinBelow is the sensor coverage, in per cent, that the consensus asks for.
const thinBelow = 70

// A sample is the part of the record that a period picks out.
type sample struct {
	*source
	question.Period
	spans    []record.Window
	readings record.Series
	coverage float64
	summary  func() metrics.Summary
}

// A source is what samples are drawn from. It has a day to spare at each end,
// so that an episode is never mistaken for one that starts or ends at the edge.
type source struct {
	env     *Env
	history record.History
	limits  question.Limits
	// level1 and level2 are the consensus episodes, and crossings those beyond limits.
	level1, level2, crossings func() []episodes.Episode
}

func (e *Env) sample(ctx context.Context, p question.Period, load loader, limits question.Limits) (*sample, error) {
	h, err := load(ctx, e, p.Widen(day, day))
	src := &source{
		env: e, history: h, limits: limits,
		level1:    sync.OnceValue(func() []episodes.Episode { return episodes.Find(h.Glucose, h.Person.Target) }),
		level2:    sync.OnceValue(func() []episodes.Episode { return episodes.FindLevel2(h.Glucose) }),
		crossings: sync.OnceValue(func() []episodes.Episode { return beyond(h.Glucose, limits) }),
	}
	return src.draw(p), err
}

// beyond finds the episodes past one threshold, by moving the readings until it
// lies on an edge of the standard range. Only their times mean anything.
func beyond(readings record.Series, limits question.Limits) []episodes.Episode {
	threshold, edge := limits.Above, record.Standard.High
	if threshold == 0 {
		threshold, edge = limits.Below, record.Standard.Low
	}
	moved := slices.Clone(readings)
	for i := range moved {
		moved[i].Value = moved[i].Value - threshold + edge
	}
	return episodes.Find(moved, record.Standard)
}

func (e *Env) readSample(ctx context.Context, args Period, load loader) (*sample, error) {
	p, err := e.readPeriod(args)
	if err != nil {
		return nil, err
	}
	return e.sample(ctx, p, load, question.Limits{})
}

func (src *source) draw(p question.Period) *sample {
	s := &sample{source: src, Period: p, spans: p.Spans(src.env.calendar())}
	var length time.Duration
	for _, span := range s.spans {
		if length += span.Duration(); len(s.spans) == 1 {
			s.readings = src.history.Glucose.In(span)
		} else {
			s.readings = append(s.readings, src.history.Glucose.In(span)...)
		}
	}
	s.coverage = metrics.Coverage(s.readings, length)
	s.summary = sync.OnceValue(func() metrics.Summary {
		summary, _ := metrics.Summarize(s.readings, src.history.Person.Target)
		return summary
	})
	return s
}

func (s *sample) phrase() string { return s.env.phrase(s.Period) }

func (s *sample) counts(t time.Time) bool { return s.Holds(s.env.calendar(), t) }

func (s *sample) touches(w record.Window) bool {
	i, _ := slices.BinarySearchFunc(s.spans, w.From, func(span record.Window, t time.Time) int { return span.To.Compare(t.Add(1)) })
	return i < len(s.spans) && s.spans[i].Overlaps(w)
}

// logged is a figure from the log, and sensed one from the sensor.
func (s *sample) logged(metric casefile.Metric, value float64) casefile.Fact {
	f := casefile.NewFact(metric, value, s.Window)
	f.Filter = s.Filter()
	return f
}

func (s *sample) sensed(metric casefile.Metric, value float64) casefile.Fact {
	f := s.logged(metric, value)
	f.Coverage = &s.coverage
	return f
}

// starting keeps the episodes of a kind, or of either, that start in the period.
func (s *sample) starting(all []episodes.Episode, kind episodes.Kind) []episodes.Episode {
	return only(all, kind, func(e episodes.Episode) bool { return s.counts(e.From) })
}

func only(all []episodes.Episode, kind episodes.Kind, keep func(episodes.Episode) bool) (kept []episodes.Episode) {
	for _, e := range all {
		if (kind == "" || e.Kind == kind) && keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// entries are the events that start in the period and pass a test.
func (s *sample) entries(keep func(record.Event) bool) record.Events {
	return s.history.Events.In(s.Window).Where(func(e record.Event) bool { return keep(e) && s.counts(e.At) })
}

func (s *sample) noReadings() Output {
	return noData(s.Window, "There are no sensor readings %s.", s.phrase())
}

// disclose adds what the sensor did not see.
func (s *sample) disclose(o *Output) {
	if s.coverage < thinBelow {
		o.warn(fmt.Sprintf("Sensor coverage %s was only {0}, so this may not stand for the whole time.", s.phrase()), s.sensed("active_percent", s.coverage))
	}
	if n := s.unobservedDays(); n > 0 {
		o.warn(capital(s.phrase())+", "+counted(n, "day", "days")+" had no sensor data, and nothing is known of that time.", s.logged("unobserved_days", n))
	}
	if slices.ContainsFunc(s.history.Overlaps, s.touches) {
		o.warn("Another source also reported for part of this time. Its overlapping readings were set aside.")
	}
}

func (s *sample) unobservedDays() (n float64) {
	cal := s.env.calendar()
	for days, date := cal.Days(s.Window), cal.Date(s.From); date <= days.Last; date++ {
		// A day that has only just begun is not yet unobserved.
		if w := cal.Day(date).Intersect(s.Window); w.Duration() > day/2 && s.touches(w) && len(s.history.Glucose.In(w)) == 0 {
			n++
		}
	}
	return n
}

// mentionEarlier keeps a count by start from hiding a low that ran all night.
func (s *sample) mentionEarlier(o *Output, kind episodes.Kind) {
	if len(only(s.level1(), kind, func(e episodes.Episode) bool { return s.touches(e.Window) && !s.counts(e.From) })) > 0 {
		o.warn("Glucose was also out of range in an episode that began earlier, which is not counted here.")
	}
}

// mentionDips adds the times below range that were too short to be episodes.
func (s *sample) mentionDips(o *Output) {
	lows := only(s.level1(), episodes.Low, func(episodes.Episode) bool { return true })
	var dips float64
	var lowest, last record.Reading
	for _, r := range s.readings {
		for len(lows) > 0 && lows[0].To.Before(r.At) {
			lows = lows[1:]
		}
		if r.Value >= s.history.Person.Target.Low || len(lows) > 0 && lows[0].Widen(r.Span, r.Span).Contains(r.At) {
			continue
		}
		if r.At.Sub(last.At) > 15*time.Minute {
			dips++
		}
		if last = r; lowest.At.IsZero() || r.Value < lowest.Value {
			lowest = r
		}
	}
	switch {
	case dips == 1:
		o.warn(fmt.Sprintf("A brief dip, too short to count as an episode, reached {0} %s.", s.env.moment(lowest.At)), reading(lowest))
	case dips > 1:
		o.warn(fmt.Sprintf("There were also {0} short dips, too brief to count as episodes. The deepest reached {1} %s.", s.env.moment(lowest.At)),
			s.sensed("dip_count", dips), reading(lowest))
	}
}

func reading(r record.Reading) casefile.Fact {
	return casefile.FactAt("glucose", float64(r.Value), r.At)
}

func noteLimit(o *Output, r record.Reading) {
	if r.Limit != record.NoLimit || r.Value == record.SensorCeiling || r.Value == record.SensorFloor {
		o.warn("That is at the end of what the sensor can read, so the true value may lie beyond it.")
	}
}
