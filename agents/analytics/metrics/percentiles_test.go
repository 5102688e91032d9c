package metrics_test

import (
	"math"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/record"
)

func TestTypicalDayFollowsTheLocalClock(t *testing.T) {
	zone, err := record.LoadZone("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	// Over 101 days and a change of clocks, day n reads 100 + n, and 100 more from 06:00 to 12:00.
	cal, first := record.NewCalendar(zone), record.NewDate(2026, 2, 1)
	var series record.Series
	for w := cal.Window(record.Days{First: first, Last: first + 100}); !w.Empty(); w.From = w.From.Add(5 * time.Minute) {
		value := record.Glucose(100 + cal.Date(w.From) - first)
		if cal.Local(w.From).Hour()/6 == 1 {
			value += 100
		}
		series = append(series, record.Reading{At: w.From, Value: value, Span: 5 * time.Minute})
	}
	slots := metrics.TypicalDay(series, cal)
	for hour, base := range map[int]float64{5: 100, 7: 200, 11: 200, 13: 100} {
		for k, level := range slots[4*hour].Levels {
			if want := base + metrics.Percentiles[k]; math.Abs(float64(level)-want) > 0.5 {
				t.Errorf("at %d:00, percentile %v is %v, want %v", hour, metrics.Percentiles[k], level, want)
			}
		}
	}
}

func TestTypicalDayLeavesOutATimeSeenOnTooFewDays(t *testing.T) {
	var series record.Series
	for at := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC); at.Day() < 8; at = at.Add(5 * time.Minute) {
		if at.Hour() < 12 || at.Day() < 3 {
			series = append(series, record.Reading{At: at, Value: 100, Span: 5 * time.Minute})
		}
	}
	if slots := metrics.TypicalDay(series, record.Calendar{}); !slots[4*6].Known || slots[4*18].Known {
		t.Errorf("06:00 is %+v and 18:00 is %+v", slots[4*6], slots[4*18])
	}
}

func TestASingleDayIsItsOwnTypicalDay(t *testing.T) {
	var series record.Series
	for at := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC); at.Day() == 1; at = at.Add(5 * time.Minute) {
		series = append(series, record.Reading{At: at, Value: 100, Span: 5 * time.Minute})
	}
	for i, slot := range metrics.TypicalDay(series, record.Calendar{}) {
		if !slot.Known || slot.Levels[2] != 100 {
			t.Fatalf("slot %d is %+v", i, slot)
		}
	}
}
