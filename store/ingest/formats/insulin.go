package formats

import (
	"time"

	"github.com/islet/islet/store/record"
)

// How the two kinds of insulin are called, in the languages and brands of exports.
var (
	longActingWords = []string{
		"long", "lang", "lång", "lent", "prolong", "basal", "depot", "intermediate", "pitkä", "dług", "dlouh",
		"lantus", "levemir", "tresiba", "toujeo", "basaglar", "glargin", "degludec", "detemir", "nph",
	}
	fastActingWords = []string{
		"fast", "rapid", "rápid", "short", "bolus", "schnell", "kurz", "snel", "snabb", "hurtig", "nopea", "szybk", "rychl",
		"novolog", "humalog", "fiasp", "lyumjev", "apidra", "lispro", "aspart",
	}
)

const unknownInsulinWarning = "The file does not always say which insulin a dose was. Such doses count as boluses: correct any that were long-acting."

// isLongActing is for a list of insulins, which may hold both kinds.
func isLongActing(list string) bool {
	return mentions(list, longActingWords...) && !mentions(list, fastActingWords...)
}

// insulinKind reads what a file says about an injection.
func (d *draft) insulinKind(description string) record.Kind {
	if mentions(description, longActingWords...) {
		return record.LongActing
	}
	if !mentions(description, fastActingWords...) {
		d.warn(unknownInsulinWarning)
	}
	return record.Bolus
}

// Closed-loop pumps log their basal as a small dose about this often.
const doseInterval = 5 * time.Minute

// basalDose is one such dose as a rate.
func basalDose(units record.Amount) record.Event {
	units.Value /= doseInterval.Hours()
	return record.Event{Kind: record.Basal, Amount: units, Duration: doseInterval, Automatic: true}
}

// fitBasalDoses spreads each dose over the time until the next, where that is
// about one interval, so that no insulin is lost in an overlap and no gap opens.
func fitBasalDoses(_ *draft, events record.Events) record.Events {
	var previous *record.Event
	for i, e := range events {
		if e.Kind != record.Basal || !e.Automatic || e.Duration != doseInterval {
			continue
		}
		if previous != nil {
			if spacing := e.At.Sub(previous.At); spacing >= time.Minute && spacing < doseInterval*3/2 {
				previous.Amount = record.AmountOf(previous.Amount.Value * doseInterval.Hours() / spacing.Hours())
				previous.Duration = spacing
			}
		}
		previous = &events[i]
	}
	return events
}
