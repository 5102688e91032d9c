package record

import (
	"cmp"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// Each test here holds a shortcut to the plain computation that it stands for.

func plainCadence(s Series) Series {
	for i := range s {
		var near []time.Duration
		for k := max(i-cadenceReach, 0); k <= min(i+cadenceReach, len(s)-2); k++ {
			if spacing := s[k+1].At.Sub(s[k].At).Round(time.Minute); spacing >= time.Minute && spacing <= slowestCadence+time.Minute {
				near = append(near, spacing)
			}
		}
		slices.Sort(near)
		if s[i].Span = usualCadence; len(near) > 0 {
			s[i].Span = sensorCadence(near[len(near)/2], len(near) >= cadenceReach && near[0] == near[len(near)-1])
		}
	}
	return s
}

func TestShortcutsGiveEachReadingItsPlainCadence(t *testing.T) {
	spacings := rapid.SampledFrom([]int{300, 300, 300, 299, 301, 150, 120, 180, 60, 600, 900, 990, 0, 20, 21, -300, 15360, 15660, 400_000})
	rapid.Check(t, func(t *rapid.T) {
		var readings []Reading
		at := time.Unix(1_700_000_000, 0)
		for range rapid.IntRange(1, 8).Draw(t, "stretches") {
			spacing := time.Duration(spacings.Draw(t, "spacing")) * time.Second
			for range rapid.IntRange(1, 10).Draw(t, "length") {
				at = at.Add(spacing)
				readings = append(readings, Reading{At: at, Value: Glucose(rapid.IntRange(100, 101).Draw(t, "value"))})
			}
		}
		first, second := unweave(dropTwins(Distinct(slices.Clone(readings))))
		want := []Series{plainCadence(first), plainCadence(second)}[:1+min(len(second), 1)]
		if got := bySource(map[string][]Reading{"": readings}); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestEventsReconcileAlikeInAnyOrderAndInPlace(t *testing.T) {
	event := rapid.Custom(func(t *rapid.T) Event {
		return Event{
			At: time.Unix(60*rapid.Int64Range(0, 12).Draw(t, "minute"), 0), Kind: rapid.SampledFrom([]Kind{Meal, Bolus}).Draw(t, "kind"),
			Amount: AmountOf(float64(rapid.IntRange(1, 3).Draw(t, "amount"))), Source: rapid.SampledFrom([]string{"a", "b", Reported}).Draw(t, "source"),
			Text: rapid.SampledFrom([]string{"", "toast"}).Draw(t, "text"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		events := rapid.SliceOf(event).Draw(t, "events")
		want := Reconcile(slices.SortedFunc(slices.Values(events), compareEvents))
		shuffled := Reconcile(slices.Clone(events))
		slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.At.Unix(), b.At.Unix()) })
		if byTime := ReconcileInPlace(events); !slices.Equal(byTime, want) || !slices.Equal(shuffled, want) {
			t.Fatalf("got %v and %v, want %v", byTime, shuffled, want)
		}
		reported := func(e Event) bool { return e.Source == Reported }
		if len(want.Where(reported)) > 0 && !slices.IsSortedFunc(want, compareEvents) {
			t.Fatalf("the person's entries are out of order in %v", want)
		}
	})
}

func TestTenthsPrintAsAnyOtherNumber(t *testing.T) {
	for hundredths := -300; hundredths < 200_000; hundredths++ {
		value := float64(hundredths) / 100
		if got, want := Trimmed(value, 1), strconv.FormatFloat(rounded(value, 1), 'f', -1, 64); got != want {
			t.Fatalf("%v prints as %s, want %s", value, got, want)
		}
	}
}

func TestADateIsWhatTheClockShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarters"))
		at := time.Unix(900*rapid.Int64Range(-7e7, 1e7).Draw(t, "step")-rapid.Int64Range(0, 1).Draw(t, "early"), 0).In(zone)
		if got, want := DateOf(at), NewDate(at.Date()); got != want {
			t.Fatalf("%v is on %v, want %v", at, got, want)
		}
	})
}
