package insulin

import (
	"time"

	"github.com/islet/islet/store/record"
)

// Total is the insulin, in units, and the carbs, in grams, of a stretch of
// time. An amount is unknown where the record has none, which is not zero.
type Total struct {
	// Basal is from a pump, over BasalKnown of the time.
	Basal      record.Amount
	BasalKnown time.Duration
	LongActing record.Amount
	// Bolus includes AutomaticBolus. An extended bolus counts where it started.
	Bolus, AutomaticBolus record.Amount
	// Carbs leaves out the equivalents that a loop enters for fat and protein.
	Carbs record.Amount
}

// Insulin is all the insulin that is known.
func (t Total) Insulin() record.Amount {
	if !t.Basal.Known && !t.LongActing.Known && !t.Bolus.Known {
		return record.Amount{}
	}
	return record.AmountOf(t.Basal.Value + t.LongActing.Value + t.Bolus.Value)
}

// IsFood reports whether an event is something that the person ate.
func IsFood(e record.Event) bool { return e.Kind == record.Meal && !e.Automatic }

// Totals adds up a window. Basal is unknown if the window cuts through a day
// for which the pump gave only a sum.
func Totals(h record.History, w record.Window) Total {
	w = w.Intersect(h.Window)
	events := h.Events.In(w)
	total := Total{
		LongActing:     sum(events, func(e record.Event) bool { return e.Kind == record.LongActing }),
		Bolus:          sum(events, func(e record.Event) bool { return e.Kind == record.Bolus }),
		AutomaticBolus: sum(events, isAutomaticBolus),
		Carbs:          sum(events, IsFood),
	}
	total.Basal, total.BasalKnown = basalTotal(h, w)
	return total
}

func isAutomaticBolus(e record.Event) bool { return e.Kind == record.Bolus && e.Automatic }

func sum(events record.Events, counts func(record.Event) bool) record.Amount {
	total, known := 0.0, false
	for _, e := range events {
		if e.Amount.Known && counts(e) {
			total, known = total+e.Amount.Value, true
		}
	}
	if !known {
		return record.Amount{}
	}
	return record.AmountOf(total)
}

func basalTotal(h record.History, w record.Window) (units record.Amount, known time.Duration) {
	total, running := 0.0, false
	for _, d := range BasalIn(h, w) {
		total, known = total+d.Units(), known+d.Duration()
		running = running || !d.Suspended || d.Scheduled.Known
	}
	for _, day := range summedDays(h.Person.Calendar, h.Events.In(w.Widen(26*time.Hour, 0))) {
		if !day.Window().Overlaps(w) {
			continue
		}
		if day.Window().Intersect(w).Duration() < day.Duration {
			return record.Amount{}, 0
		}
		unlisted := day.Amount.Value - sum(h.Events.In(day.Window()), isAutomaticBolus).Value
		known += day.Duration
		for _, d := range BasalIn(h, day.Window()) {
			known -= d.Duration()
			if d.Automatic {
				unlisted -= d.Units()
			}
		}
		total, running = total+max(unlisted, 0), true
	}
	// A stop alone does not make a day of no basal.
	if known == 0 || (!running && known < w.Duration()) {
		return record.Amount{}, 0
	}
	return record.AmountOf(total), known
}

// Day is one local day's total.
type Day struct {
	Date record.Date
	Total
}

// Daily gives every one of the days, by the person's calendar.
func Daily(h record.History, days record.Days) []Day {
	var totals []Day
	for date := days.First; date <= days.Last; date++ {
		totals = append(totals, Day{date, Totals(h, h.Person.Calendar.Day(date))})
	}
	return totals
}
