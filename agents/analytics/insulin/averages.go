package insulin

import (
	"github.com/islet/islet/store/record"
)

// WholeBasal is the pump's basal, if that is known for nearly all of the day. A
// part of it would pass for all.
func (d Day) WholeBasal(cal record.Calendar) record.Amount {
	if d.BasalKnown < cal.Day(d.Date).Duration()*95/100 {
		return record.Amount{}
	}
	return d.Basal
}

// Background is the day's WholeBasal and its long-acting insulin.
func (d Day) Background(cal record.Calendar) record.Amount {
	basal := d.WholeBasal(cal)
	return record.Amount{Value: basal.Value + d.LongActing.Value, Known: basal.Known || d.LongActing.Known}
}

// WholeInsulin is known only for a day that shows both background and bolus insulin.
func (d Day) WholeInsulin(cal record.Calendar) record.Amount {
	if background := d.Background(cal); background.Known && d.Bolus.Known {
		return record.AmountOf(background.Value + d.Bolus.Value)
	}
	return record.Amount{}
}

// FinishedDays is Daily, without a last day that the history cuts short.
func FinishedDays(h record.History, days record.Days) []Day {
	days.Last = min(days.Last, h.Person.Calendar.Date(h.Window.To)-1)
	return Daily(h, days)
}

// Average is the mean of an amount over the days that have it, and how many those are.
func Average(days []Day, of func(Day) record.Amount) (mean record.Amount, count int) {
	total := 0.0
	for _, day := range days {
		if amount := of(day); amount.Known {
			total, count = total+amount.Value, count+1
		}
	}
	if count == 0 {
		return record.Amount{}, 0
	}
	return record.AmountOf(total / float64(count)), count
}
