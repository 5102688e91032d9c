package formats

import (
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

// A pump's clock is set by hand, hours or days after the clocks have changed, or the evening before.
// CareLink logs when. Until then its rows are in the old time.
const (
	clockSetWithin = 72 * time.Hour
	// lateSetWithin is for a clock whose readings show that it missed the change.
	lateSetWithin = 30 * 24 * time.Hour
	// clockDrift is the most that a set may do merely to put a clock right.
	clockDrift = 20 * time.Minute
)

// clockChange is one in a calendar, with the offsets on each side.
type clockChange struct {
	at            time.Time
	before, after time.Duration
}

func changeIn(cal record.Calendar, w record.Window) (c clockChange, found bool) {
	c.before, c.after = cal.Offset(w.From), cal.Offset(w.To)
	second := func(n int) time.Time { return w.From.Add(time.Duration(n) * time.Second) }
	c.at = second(sort.Search(int(w.Duration()/time.Second), func(n int) bool { return cal.Offset(second(n)) == c.after }))
	return c, c.before != c.after
}

// changeFor finds the one that a clock may have been set for at a wall time.
func changeFor(cal record.Calendar, shown time.Time) (c clockChange, found bool) {
	c, found = changeIn(cal, record.Around(shown, clockSetWithin, clockSetWithin))
	if found {
		return c, true
	}
	return changeIn(cal, record.Around(shown, lateSetWithin, 0))
}

func (c clockChange) by() time.Duration { return c.after - c.before }

// missedBy reports whether wall times, in order, pass once through the stretch that the change skips or repeats.
func (c clockChange) missedBy(shown []time.Time) bool {
	start, length := c.at.Add(min(c.before, c.after)), c.by().Abs()
	count := func(offset time.Duration) int {
		from, _ := slices.BinarySearchFunc(shown, start.Add(offset), time.Time.Compare)
		to, _ := slices.BinarySearchFunc(shown, start.Add(offset+length), time.Time.Compare)
		return to - from
	}
	before, within, after := count(-length), count(0), count(length)
	usual := max(before, after)
	return before > 0 && after > 0 && 4*within > 3*usual && 4*within < 5*usual
}

// delayed has a calendar's clocks change at the moment of a set, which may also be before they were due to.
func (c clockChange) delayed(cal record.Calendar, set record.ClockSet) record.Calendar {
	differs, offset := record.Window{From: c.at, To: set.From.Add(-c.before)}, c.before
	if differs.To.Before(c.at) {
		differs, offset = record.Window{From: differs.To, To: c.at}, c.after
	}
	changes := slices.DeleteFunc(slices.Clone(cal.Changes()), func(change record.ZoneChange) bool { return differs.Contains(change.At) })
	return record.NewCalendar(cal.Home(), append(changes,
		record.ZoneChange{At: differs.From, Zone: time.FixedZone("", int(offset.Seconds()))},
		record.ZoneChange{At: differs.To, Zone: cal.Local(differs.To).Location()})...)
}

// PumpClock is the calendar that a pump kept to.
type PumpClock struct {
	record.Calendar
	// Sets are those by which it differs from the person's.
	Sets []record.ClockSet
}

// NewPumpClock follows each set that goes as far as a change in the person's calendar. Of two for one change, the first counts.
func NewPumpClock(person record.Calendar, sets []record.ClockSet) PumpClock {
	pump := PumpClock{Calendar: person}
	var followed []clockChange
	for _, set := range sets {
		change, found := changeFor(person, set.From)
		if found && (set.To.Sub(set.From)-change.by()).Abs() <= clockDrift && !slices.Contains(followed, change) {
			followed = append(followed, change)
			pump = PumpClock{change.delayed(pump.Calendar, set), append(pump.Sets, set)}
		}
	}
	return pump
}

// MoveTo is Move for the rows that a pump's clock timed. An event that may have been at either of
// two times stays, for a file that logs the set to retract.
func (c PumpClock) MoveTo(to PumpClock, batch record.Batch) record.Batch {
	moved := Move(batch, c.Calendar, to.Calendar, OnPumpClock)
	for i, e := range batch.Events {
		first, second := to.Instants(wallClock(e.At, c.Calendar).Time())
		gained := c.Offset(e.At) - c.Offset(e.At.Add(-24*time.Hour))
		justSkipped := gained > 0 && c.Offset(e.At.Add(-gained)) != c.Offset(e.At)
		if !timedByPump(e.Source, e.Kind) || justSkipped || !first.Equal(second) {
			moved.Events[i] = e
		}
	}
	return moved
}

// SetsNear keeps those that can bear on the times of a period.
func SetsNear(sets []record.ClockSet, period record.Window) []record.ClockSet {
	reach := period.Widen(2*clockSetWithin, lateSetWithin)
	return slices.DeleteFunc(slices.Clone(sets), func(set record.ClockSet) bool { return !reach.Contains(set.From) })
}

// OnPumpClock reports whether a format or a source goes by a clock whose sets are logged.
func OnPumpClock(source string) bool { return strings.HasPrefix(source, careLink.Name) }

// timedByPump leaves out a day's total, which belongs to its date.
func timedByPump(source string, kind record.Kind) bool {
	return OnPumpClock(source) && kind != record.AutoInsulinDay
}
