package eval

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// The arithmetic here is plain on purpose, and reads the simulator's own output
// rather than the store, so that a fault in import or analytics shows.

// figure is something that a person asks for, and how to work it out.
type figure struct {
	question string
	metric   casefile.Metric
	unit     casefile.Unit
	of       func(*subject, record.Window) float64
}

var figures = []figure{
	{"What was my average glucose %s?", "mean", casefile.Mgdl, fromReadings(average)},
	{"What was my highest reading %s?", "peak", casefile.Mgdl, fromReadings(slices.Max)},
	{"What was my lowest reading %s?", "nadir", casefile.Mgdl, fromReadings(slices.Min)},
	{"What was my time in range %s?", "pct_70_180", casefile.Percent, share(func(v float64) bool { return v >= 70 && v <= 180 })},
	{"What was my time below range %s?", "pct_below_70", casefile.Percent, share(func(v float64) bool { return v < 70 })},
	{"What was my time above range %s?", "pct_above_180", casefile.Percent, share(func(v float64) bool { return v > 180 })},
	{"What was my glucose variability %s?", "cv", casefile.Percent, fromReadings(variability)},
	{"How many carbs did I log in total %s?", "carbs", casefile.Grams, total(record.Meal)},
	{"What was my total bolus insulin %s?", "bolus", casefile.Units, total(record.Bolus)},
}

func (s *subject) window(days record.Days) record.Window {
	midnight := func(date record.Date) time.Time {
		year, month, day := date.Time().Date()
		return time.Date(year, month, day, 0, 0, 0, 0, s.zone)
	}
	return record.Window{From: midnight(days.First), To: midnight(days.Last + 1)}
}

// readings gives "Low" and "High" as the exported file does, one past each limit.
func (s *subject) readings(w record.Window) (values []float64) {
	for _, trace := range s.patient.Traces {
		for _, reading := range trace.Readings {
			if w.Contains(reading.At) {
				values = append(values, float64(reading.Value)+float64(reading.Limit))
			}
		}
	}
	return values
}

func fromReadings(compute func([]float64) float64) func(*subject, record.Window) float64 {
	return func(s *subject, w record.Window) float64 {
		if values := s.readings(w); len(values) > 0 {
			return compute(values)
		}
		return math.NaN()
	}
}

func average(values []float64) (mean float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

func variability(values []float64) float64 {
	mean, squares := average(values), 0.0
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	return 100 * math.Sqrt(squares/float64(len(values)-1)) / mean
}

func share(counts func(float64) bool) func(*subject, record.Window) float64 {
	return fromReadings(func(values []float64) (percent float64) {
		for _, v := range values {
			if counts(v) {
				percent += 100 / float64(len(values))
			}
		}
		return percent
	})
}

func total(kind record.Kind) func(*subject, record.Window) float64 {
	return func(s *subject, w record.Window) (sum float64) {
		for _, event := range s.patient.Events {
			if event.Kind == kind && w.Contains(event.At) {
				sum += event.Amount.Value
			}
		}
		return sum
	}
}
