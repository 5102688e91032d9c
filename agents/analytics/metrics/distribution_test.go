package metrics

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/islet/islet/store/record"
)

func TestCountingOnTheScaleChangesNoFigure(t *testing.T) {
	reading := rapid.Custom(func(t *rapid.T) record.Reading {
		return record.Reading{
			Value: record.Glucose(rapid.IntRange(0, 6000).Draw(t, "tenths")) / 10,
			Span:  time.Duration(rapid.IntRange(1, 900).Draw(t, "seconds")) * time.Second,
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		s, evenly := rapid.SliceOf(reading).Draw(t, "readings"), rapid.Bool().Draw(t, "evenly")
		if got, onScale := levelsOnScale(s, evenly); !onScale || !slices.Equal(got, anyLevels(s, evenly)) {
			t.Fatalf("got %v, want %v", got, anyLevels(s, evenly))
		}
		low := func(g record.Glucose) bool { return g < 70 }
		if got, want := Share(s, low), distribute(s, false).share(low); got != want {
			t.Fatalf("the share is %v, want %v", got, want)
		}
	})
	for _, value := range []record.Glucose{100.05, 600.1, -1} {
		if d := distribute(record.Series{{Value: value}}, true); d.levels[0].value != value {
			t.Errorf("%v, which is off the scale, was counted as %v", value, d.levels[0].value)
		}
	}
}
