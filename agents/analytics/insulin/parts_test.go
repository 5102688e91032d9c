package insulin_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/record"
)

// A window skips the rates that no longer hold, which one that starts before them all cannot.
func TestAWindowsBasalIsItsPartOfTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := record.Around(time.Unix(1_700_000_000, 0), 0, 6*time.Hour)
	moment := func() time.Time {
		return whole.From.Add(time.Duration(random.IntN(12)+1) * 20 * time.Minute)
	}
	event := func() record.Event {
		return record.Event{
			At: moment(), Kind: []record.Kind{record.Basal, record.Basal, record.BasalPercent, record.Bolus}[random.IntN(4)],
			Amount:   []record.Amount{{}, record.AmountOf(0), record.AmountOf(1), record.AmountOf(2)}[random.IntN(4)],
			Duration: []time.Duration{0, 30 * time.Minute, 3 * time.Hour}[random.IntN(3)],
		}
	}
	for range 2000 {
		events := make(record.Events, random.IntN(20))
		for i := range events {
			events[i] = event()
		}
		h := record.History{Window: whole, Events: record.Reconcile(events)}
		part := record.Window{From: moment(), To: whole.To}
		units := func(w record.Window) (total float64) {
			for _, d := range insulin.BasalIn(h, w) {
				total += d.Rate * d.Intersect(part).Duration().Hours()
			}
			return total
		}
		if got, want := units(part), units(whole); math.Abs(got-want) > 1e-9 {
			t.Fatalf("got %v U, want %v", got, want)
		}
	}
}
