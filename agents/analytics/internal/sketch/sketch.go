// Package sketch draws small records for tests.
package sketch

import (
	"time"

	"github.com/islet/islet/store/record"
)

// Midnight starts the day on which a sketch is set, in UTC.
var Midnight = time.Date(2026, time.March, 14, 0, 0, 0, 0, time.UTC)

// At is a time of that day, such as "7h30m". It may be negative, or past 24 hours.
func At(sinceMidnight string) time.Time {
	d, err := time.ParseDuration(sinceMidnight)
	if err != nil {
		panic(err)
	}
	return Midnight.Add(d)
}

// Between is the window from one such time to another.
func Between(from, to string) record.Window { return record.Window{From: At(from), To: At(to)} }

// Steps gives one reading for each value.
func Steps(from time.Time, every time.Duration, values ...record.Glucose) []record.Reading {
	readings := make([]record.Reading, len(values))
	for i, value := range values {
		readings[i] = record.Reading{At: from.Add(time.Duration(i) * every), Value: value}
	}
	return readings
}

// Point is a corner of a line.
type Point struct {
	At    time.Time
	Value record.Glucose
}

// Line gives readings along straight lines through the points, stopping short of the last.
func Line(every time.Duration, points ...Point) []record.Reading {
	var readings []record.Reading
	for t, i := points[0].At, 0; t.Before(points[len(points)-1].At); t = t.Add(every) {
		for !t.Before(points[i+1].At) {
			i++
		}
		from, to := points[i], points[i+1]
		along := record.Glucose(t.Sub(from.At)) / record.Glucose(to.At.Sub(from.At))
		readings = append(readings, record.Reading{At: t, Value: record.Mgdl.Measured(float64(from.Value + along*(to.Value-from.Value)))})
	}
	return readings
}

// Series joins readings from one sensor, as the store would.
func Series(parts ...[]record.Reading) record.Series {
	traces := make([]record.Trace, len(parts))
	for i, part := range parts {
		traces[i].Readings = part
	}
	s, _ := record.Choose(traces)
	return s
}

// Event is an entry with an amount. A negative amount is an absent one.
func Event(kind record.Kind, at string, amount float64, minutes int) record.Event {
	e := record.Event{Kind: kind, At: At(at), Duration: time.Duration(minutes) * time.Minute, Source: "sketch"}
	if amount >= 0 {
		e.Amount = record.AmountOf(amount)
	}
	return e
}

// Automatic marks an event as a loop's own.
func Automatic(e record.Event) record.Event {
	e.Automatic = true
	return e
}

// Flat is a schedule with one value all day.
func Flat(value float64) record.Schedule { return record.Schedule{{Value: value}} }
