package insulin_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/record"
)

// A window skips the rates that no longer hold, which one that starts before them all cannot.
func TestAWindowsBasalIsItsPartOfTheWhole(t *testing.T) {
	whole := record.Around(time.Unix(1_700_000_000, 0), 0, 6*time.Hour)
	moment := rapid.Custom(func(t *rapid.T) time.Time {
		return whole.From.Add(time.Duration(rapid.IntRange(1, 12).Draw(t, "step")) * 20 * time.Minute)
	})
	event := rapid.Custom(func(t *rapid.T) record.Event {
		return record.Event{
			At: moment.Draw(t, "at"), Kind: rapid.SampledFrom([]record.Kind{record.Basal, record.Basal, record.BasalPercent, record.Bolus}).Draw(t, "kind"),
			Amount:   rapid.SampledFrom([]record.Amount{{}, record.AmountOf(0), record.AmountOf(1), record.AmountOf(2)}).Draw(t, "rate"),
			Duration: rapid.SampledFrom([]time.Duration{0, 30 * time.Minute, 3 * time.Hour}).Draw(t, "duration"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		h := record.History{Window: whole, Events: record.Reconcile(rapid.SliceOf(event).Draw(t, "events"))}
		part := record.Window{From: moment.Draw(t, "from"), To: whole.To}
		units := func(w record.Window) (total float64) {
			for _, d := range insulin.BasalIn(h, w) {
				total += d.Rate * d.Intersect(part).Duration().Hours()
			}
			return total
		}
		if got, want := units(part), units(whole); math.Abs(got-want) > 1e-9 {
			t.Fatalf("got %v U, want %v", got, want)
		}
	})
}
