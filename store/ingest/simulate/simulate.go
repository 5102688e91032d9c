// Package simulate makes up a person with type 1 diabetes, whose glucose follows
// from their own meals, insulin, exercise and sleep, and records the causes that
// it planted. It does no I/O and never reads the clock.
package simulate

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Therapy is how the person takes insulin.
type Therapy string

// The therapies.
const (
	// Pump follows a basal schedule. It is the default.
	Pump Therapy = "pump"
	// Loop sets temporary basal rates and gives micro-boluses all day.
	Loop Therapy = "loop"
	// Injections is a nightly long-acting dose, and a pen for meals.
	Injections Therapy = "injections"
)

// Config chooses the person and the stretch of their life.
type Config struct {
	// Seed chooses the body, the habits and all that happens.
	Seed uint64
	// Zone is where they live. Nil is UTC.
	Zone *time.Location
	// First is the date on whose midnight the record starts.
	First record.Date
	// Until is the last instant of the record. A later one only adds to it.
	Until   time.Time
	Therapy Therapy
	// Changing makes patterns come and go. The body needs more insulin than is set
	// at weekends for 60 days, then on every day for 60 more, and then no longer.
	Changing bool
	// ForecastsFrom, if set, is the date from which an app logs a forecast at each
	// reading, as Loop does even when it is not left to act. It changes nothing else.
	ForecastsFrom record.Date
}

// Patient is what the devices and the person logged, and the truth behind it.
// An event with a duration is there once it has ended.
type Patient struct {
	record.Batch
	// Planted is in time order.
	Planted []Planted
}

// Planted is a high or low that did not happen when the same stretch was
// simulated without its cause.
type Planted struct {
	Cause casefile.Cause
	// At is the time of the highest or lowest reading.
	At  time.Time
	Low bool
	// Extreme is that reading, and Without the most extreme within an hour of
	// it in the run without the cause.
	Extreme, Without record.Glucose
}

const (
	source = "simulator"
	// step is both the model's time step and the sensor's cadence.
	step = 5 * time.Minute
	day  = 24 * time.Hour
)

// Run lives through the configured time. The same Config gives the same Patient.
func Run(config Config) Patient {
	calendar := record.NewCalendar(config.Zone)
	start := calendar.Day(config.First).From.UTC()
	if config.Until.Before(start) {
		return Patient{}
	}
	// Living on past Until means that nothing near the end is judged on part of its story.
	steps := int((config.Until.Sub(start) + day) / step)
	w := &world{
		Config: config, calendar: calendar, start: start,
		traits: newTraits(config.Seed), luck: newLuck(config.Seed, steps),
	}
	w.plan(calendar.Date(config.Until) + 2)
	return w.live().until(config.Until)
}

// world is all that is settled before the person lives through it.
type world struct {
	Config
	traits
	calendar  record.Calendar
	start     time.Time
	luck      []luck // by step
	acts      []act
	incidents []*incident
}

// moment is the time since the record's start.
type moment = time.Duration

func (w *world) clock(date record.Date, timeOfDay time.Duration) moment {
	return w.calendar.At(date, timeOfDay).Sub(w.start).Truncate(time.Second)
}

func (w *world) live() Patient {
	log := &record.Batch{}
	p := newPerson(w, log)
	readings := make([]record.Reading, len(w.luck))
	spared := make([][]record.Reading, 0, len(w.incidents))
	for i := range readings {
		for len(spared) < len(w.incidents) && w.incidents[len(spared)].first() <= i {
			spared = append(spared, p.without(w.incidents[len(spared)]))
		}
		readings[i] = p.advance()
	}
	var planted []Planted
	for i, without := range spared {
		if found, ok := w.incidents[i].judge(readings, without); ok {
			planted = append(planted, found)
		}
	}
	log.Traces = []record.Trace{{Source: source, Readings: slices.DeleteFunc(readings, missing)}}
	return Patient{*log, planted}
}

func (p Patient) until(end time.Time) Patient {
	trace := &p.Traces[0]
	trace.Readings = trace.Readings[:record.Series(trace.Readings).Index(end.Add(time.Nanosecond))]
	p.Events = slices.DeleteFunc(p.Events, func(e record.Event) bool { return e.Window().To.After(end) })
	p.Profiles = slices.DeleteFunc(p.Profiles, func(s record.Profile) bool { return s.From.After(end) })
	p.Forecasts = slices.DeleteFunc(p.Forecasts, func(f record.Forecast) bool { return f.At.After(end) })
	p.Planted = slices.DeleteFunc(p.Planted, func(c Planted) bool { return c.At.After(end) })
	return p
}

// nearest rounds to a multiple of unit, with no floating-point noise left.
func nearest(value, unit float64) float64 {
	return record.AmountOf(math.Round(value/unit) * unit).Value
}
