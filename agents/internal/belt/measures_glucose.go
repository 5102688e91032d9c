package belt

import (
	"fmt"
	"strings"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// A measure is a figure that any sample can give, and the words for it.
type measure struct {
	// name follows "your". LIMITS stands for the question's thresholds.
	name string
	// says is the sentence, with %s for the period, if "Your name was" will not
	// do. A noun in it such as <low|lows> agrees with the figure.
	says string
	// needs are the kinds of entry that the figure comes from. None is the sensor.
	needs []record.Kind
	// scheduled marks a figure that a pump's profile gives with no entries at all.
	scheduled bool
	// grows marks a figure that grows with the length of the period.
	grows bool
	of    func(*sample) (casefile.Fact, bool)
}

var glucoseMeasures = map[question.Measure]measure{
	question.Mean:     {name: "mean glucose", of: summarised("mean", func(s metrics.Summary) float64 { return float64(s.Mean) })},
	question.Median:   {name: "median glucose", of: summarised("median", func(s metrics.Summary) float64 { return float64(s.Median) })},
	question.SD:       {name: "standard deviation", of: spread("sd", func(s metrics.Summary) float64 { return float64(s.SD) })},
	question.CV:       {name: "variability (CV)", of: spread("cv", func(s metrics.Summary) float64 { return s.CV })},
	question.GMI:      {name: "GMI", of: summarised("gmi", func(s metrics.Summary) float64 { return s.GMI })},
	question.GRI:      {name: "glycemia risk index", of: summarised("gri", func(s metrics.Summary) float64 { return s.GRI })},
	question.Peak:     {name: "highest reading", of: furthest("peak", func(s metrics.Summary) record.Reading { return s.Highest })},
	question.Nadir:    {name: "lowest reading", of: furthest("nadir", func(s metrics.Summary) record.Reading { return s.Lowest })},
	question.Readings: {name: "number of readings", says: "The sensor gave {0} <reading|readings> %s.", grows: true, of: summarised("n", func(s metrics.Summary) float64 { return float64(s.N) })},
	question.Coverage: {name: "sensor coverage", of: func(s *sample) (casefile.Fact, bool) { return s.sensed("active_percent", s.coverage), true }},

	question.InRange:      {name: "time in range", of: share(func(t record.Target) question.Limits { return question.Limits{Above: t.Low, Below: t.High} })},
	question.InTightRange: {name: "time in tight range", of: share(func(record.Target) question.Limits { return question.Limits{Above: 70, Below: 140} })},
	question.TimeLow:      {name: "time below range", of: share(func(t record.Target) question.Limits { return question.Limits{Below: t.Low} })},
	question.TimeHigh:     {name: "time above range", of: share(func(t record.Target) question.Limits { return question.Limits{Above: t.High} })},
	question.TimeVeryLow:  {name: "time LIMITS", of: share(func(record.Target) question.Limits { return question.Limits{Below: record.VeryLowBelow} })},
	question.TimeVeryHigh: {name: "time LIMITS", of: share(func(record.Target) question.Limits { return question.Limits{Above: record.VeryHighAbove} })},
	question.TimeAt:       {name: "time LIMITS", of: func(s *sample) (casefile.Fact, bool) { return s.share(s.limits), true }},
	question.OutOfRange:   {name: "time out of range", of: summarised("out_of_range", func(s metrics.Summary) float64 { return 100 - s.Bands[record.InRange] })},

	question.Lows:       {name: "number of lows", says: "You had {0} <low|lows> %s.", grows: true, of: episodeCount("hypo_lv1_count", episodes.Low, 1)},
	question.VeryLows:   {name: "number of level 2 lows", says: "You had {0} level 2 <low|lows> %s.", grows: true, of: episodeCount("hypo_lv2_count", episodes.Low, 2)},
	question.Highs:      {name: "number of highs", says: "You had {0} <high|highs> %s.", grows: true, of: episodeCount("hyper_lv1_count", episodes.High, 1)},
	question.VeryHighs:  {name: "number of level 2 highs", says: "You had {0} level 2 <high|highs> %s.", grows: true, of: episodeCount("hyper_lv2_count", episodes.High, 2)},
	question.Crossings:  {name: "number of episodes", says: "You had {0} <episode|episodes> beyond that threshold %s.", grows: true, of: crossings},
	question.LowLength:  {name: "average length of a low", of: meanLength("mean_low_length", episodes.Low)},
	question.HighLength: {name: "average length of a high", of: meanLength("mean_high_length", episodes.High)},
}

type figure = func(*sample) (casefile.Fact, bool)

func summarised(metric casefile.Metric, value func(metrics.Summary) float64) figure {
	return func(s *sample) (casefile.Fact, bool) { return s.sensed(metric, value(s.summary())), true }
}

func spread(metric casefile.Metric, value func(metrics.Summary) float64) figure {
	return func(s *sample) (casefile.Fact, bool) {
		return s.sensed(metric, value(s.summary())), len(s.readings) > 1
	}
}

func furthest(metric casefile.Metric, which func(metrics.Summary) record.Reading) figure {
	return func(s *sample) (casefile.Fact, bool) {
		r := which(s.summary())
		f := s.sensed(metric, float64(r.Value))
		f.At = r.At
		return f, true
	}
}

func share(limits func(record.Target) question.Limits) figure {
	return func(s *sample) (casefile.Fact, bool) { return s.share(limits(s.history.Person.Target)), true }
}

// share counts both edges of a range as inside it.
func (s *sample) share(l question.Limits) casefile.Fact {
	metric, counts := casefile.TimeBetween(l.Above, l.Below), func(g record.Glucose) bool { return g >= l.Above && g <= l.Below }
	switch {
	case l.Below == 0:
		metric, counts = casefile.TimeAbove(l.Above), func(g record.Glucose) bool { return g > l.Above }
	case l.Above == 0:
		metric, counts = casefile.TimeBelow(l.Below), func(g record.Glucose) bool { return g < l.Below }
	}
	return s.sensed(metric, metrics.Share(s.readings, counts))
}

func (s *source) atLevel(level int) []episodes.Episode {
	if level == 2 {
		return s.level2()
	}
	return s.level1()
}

func episodeCount(metric casefile.Metric, kind episodes.Kind, level int) figure {
	return func(s *sample) (casefile.Fact, bool) {
		return s.sensed(metric, float64(len(s.starting(s.atLevel(level), kind)))), true
	}
}

func crossings(s *sample) (casefile.Fact, bool) {
	kind := episodes.High
	if s.limits.Above == 0 {
		kind = episodes.Low
	}
	return s.sensed("episode_count", float64(len(s.starting(s.crossings(), kind)))), true
}

func meanLength(metric casefile.Metric, kind episodes.Kind) figure {
	return func(s *sample) (casefile.Fact, bool) {
		found, minutes := s.starting(s.level1(), kind), 0.0
		for _, e := range found {
			minutes += e.Duration().Minutes() / float64(len(found))
		}
		return s.sensed(metric, minutes), len(found) > 0
	}
}

// measureOf gives the figure, unless the record cannot.
func (s *sample) measureOf(m measure) (casefile.Fact, bool) {
	bySchedule := m.scheduled && len(s.history.Profiles) > 0 && s.Overlaps(s.env.Holdings.Record)
	if m.needs == nil && len(s.readings) == 0 || m.needs != nil && !s.keepsLog(m.needs) && !bySchedule {
		return casefile.Fact{}, false
	}
	return m.of(s)
}

// nameOf is the measure's name, with the thresholds of a fact in the person's unit.
func (e *Env) nameOf(m measure, f casefile.Fact) string {
	low, high, _ := f.Metric.Bounds()
	unit := e.person().Unit
	where := "between " + low.Number(unit) + " and " + high.Format(unit)
	switch {
	case high == 0:
		where = "above the threshold of " + low.Format(unit)
	case low == 0:
		where = "below the threshold of " + high.Format(unit)
	}
	return strings.Replace(m.name, "LIMITS", where, 1)
}

// sentence words a figure, naming the period that the fact measured.
func (s *sample) sentence(m measure, f casefile.Fact) string {
	p := s.Period
	p.Window = f.Window
	text := fmt.Sprintf("Your %s %s was {0}.", s.env.nameOf(m, f), s.env.phrase(p))
	if m.says != "" {
		text = fmt.Sprintf(m.says, s.env.phrase(p))
	}
	if before, rest, ok := strings.Cut(text, "<"); ok {
		nouns, after, _ := strings.Cut(rest, ">")
		one, many, _ := strings.Cut(nouns, "|")
		text = before + strings.TrimPrefix(counted(f.Value, one, many), "{0} ") + after
	}
	if f.At.IsZero() {
		return text
	}
	when := s.env.moment(f.At)
	if cal := s.env.calendar(); cal.Days(f.Window).Count() == 1 {
		when = cal.Local(f.At).Format("at 15:04")
	}
	return strings.TrimSuffix(text, ".") + ", " + when + "."
}
