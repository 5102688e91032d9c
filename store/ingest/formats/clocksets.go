package formats

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/record"
)

// followClockSets works out the pump's own calendar, and gives the sets that the person's does not explain.
func (d *draft) followClockSets(order clock.Order) (steps []clock.Step) {
	person := d.opts.Calendar
	d.pump = PumpClock{Calendar: person}
	if d.found[&careLink] == 0 {
		return nil
	}
	logged, shown := d.loggedSets(order), d.shownByPump(order)
	var trusted []record.ClockSet
	for i, set := range logged {
		change, _ := changeFor(person, set.From)
		timely := set.From.Sub(change.at) <= clockSetWithin
		if (timely || change.missedBy(shown)) && !anyNear(slices.Concat(logged[:i], logged[i+1:]), set) {
			trusted = append(trusted, set)
		}
	}
	for _, set := range d.opts.ClockSets {
		if slices.Contains(logged, set) || !anyNear(logged, set) {
			trusted = append(trusted, set)
		}
	}
	d.pump = NewPumpClock(person, trusted)
	d.warnOfMissedChanges(shown)
	for _, set := range logged {
		before, _ := person.Instants(set.From)
		first, second := person.Instants(set.To)
		by := first.Sub(before)
		if !slices.Contains(d.pump.Sets, set) && by.Abs() > clockDrift && second.Sub(before).Abs() > clockDrift {
			steps = append(steps, clock.Step{At: before, By: by.Round(time.Minute)})
		}
	}
	return steps
}

func anyNear(sets []record.ClockSet, set record.ClockSet) bool {
	return slices.ContainsFunc(sets, func(other record.ClockSet) bool { return other.From.Sub(set.From).Abs() <= 2*clockSetWithin })
}

// loggedSets gives the file's own in order, but for those that only put the clock right.
func (d *draft) loggedSets(order clock.Order) (sets []record.ClockSet) {
	for _, stamps := range d.clockSets {
		from, _ := stamps[0].In(order)
		to, _ := stamps[1].In(order)
		if to.Time().Sub(from.Time()).Abs() > clockDrift {
			sets = append(sets, record.ClockSet{From: from.Time(), To: to.Time()})
		}
	}
	slices.SortStableFunc(sets, func(a, b record.ClockSet) int { return a.From.Compare(b.From) })
	return slices.Compact(sets)
}

// shownByPump gives the wall times of its readings, in order.
func (d *draft) shownByPump(order clock.Order) (shown []time.Time) {
	for _, s := range d.sensors {
		for i := 0; s.format == &careLink && i < len(s.points); i++ {
			at, dated := s.points[i].In(order)
			if dated && !at.Zoned {
				shown = append(shown, at.Time())
			}
		}
	}
	slices.SortFunc(shown, time.Time.Compare)
	return shown
}

const missedChange = "The pump's clock did not change with the clocks on "

// IsOfMissedChange picks the warnings that a set of the pump's clock settles.
func IsOfMissedChange(warning string) bool { return strings.HasPrefix(warning, missedChange) }

// warnOfMissedChanges tells of each change that the readings ran through, and that no set is known for.
// The file cannot show on which side of it the clock was right.
func (d *draft) warnOfMissedChanges(shown []time.Time) {
	const day = 24 * time.Hour
	if len(shown) == 0 {
		return
	}
	for at := shown[0].Add(-day); at.Before(shown[len(shown)-1].Add(day)); at = at.Add(day) {
		change, found := changeIn(d.pump.Calendar, record.Around(at, 0, day))
		if found && change.missedBy(shown) {
			d.warn(fmt.Sprintf(missedChange+"%s, and this file does not show when it was set. "+
				"Its times on one side of that are out by %s, until an export that holds the day of the setting is imported too.",
				d.pump.Local(change.at).Format("2 January 2006"), record.FormatDuration(change.by().Abs())))
		}
	}
}

// placeReadings resolves a sensor's points. An import that did not follow the pump's clock put some elsewhere, and those are disowned.
func (d *draft) placeReadings(s *sensor, points []clock.Point) {
	if s.format != &careLink || len(d.pump.Sets) == 0 {
		d.resolve(d.opts.Calendar, points, true)
		return
	}
	asWritten := slices.Clone(points)
	d.resolve(d.opts.Calendar, asWritten, true)
	d.resolve(d.pump.Calendar, points, true)
	for i, p := range asWritten {
		if p.Seconds != points[i].Seconds {
			d.disowned = s.appendReadings(d.disowned, asWritten[i:i+1])
		}
	}
}

// misplaced gives, as retractions, the events that an export without the set has at other times, so that no dose counts twice.
func misplaced(asWritten, placed record.Events) (retractions record.Events) {
	for _, e := range asWritten {
		near := placed.In(record.Around(e.At, time.Hour, time.Hour))
		if e.Source != careLink.Name || slices.Contains(near, e) {
			continue
		}
		e.Removed = true
		if !e.CancelsAny(near) {
			retractions = append(retractions, e)
		}
	}
	return retractions
}

// distinctSteps tells of a step once, though several devices or signs show it.
func distinctSteps(steps []clock.Step) (distinct []ClockStep) {
	slices.SortStableFunc(steps, func(a, b clock.Step) int { return a.At.Compare(b.At) })
	for _, step := range steps {
		last := len(distinct) - 1
		if last < 0 || step.At.Sub(distinct[last].At) > time.Hour || (step.By-distinct[last].By).Abs() > 30*time.Minute {
			distinct = append(distinct, ClockStep(step))
		}
	}
	return distinct
}
