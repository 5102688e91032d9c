package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/record"
)

// Sensors and meters give nothing outside this range, save as a status code.
const lowestGlucose, highestGlucose record.Glucose = 18, 700

// finish settles what only the whole file can, and builds the result.
func (d *draft) finish() (result Result, err error) {
	if result.Subject, err = d.settleSubject(); err != nil {
		return Result{}, err
	}
	if d.dateOnly > 1 && d.dateOnly > d.timed/2 {
		return Result{}, errors.New("the file's dates have no time of day, which a spreadsheet may have dropped: use the file as it was exported")
	}
	order, err := d.settleDateOrder()
	if err != nil {
		return Result{}, err
	}
	if result.Unit, err = d.settleUnits(); err != nil {
		return Result{}, err
	}
	steps := d.followClockSets(order)
	if result.Traces, err = d.finishTraces(order, &steps); err != nil {
		return Result{}, err
	}
	result.Events = d.finishEvents(order)
	settings := d.history.settle()
	result.Profiles, result.Forecasts = slices.Concat(d.profiles, settings.inForce), d.forecasts
	if len(d.shelf.stretches) > 0 {
		result.Spooled = Spooled{new(d.shelf)}
	}
	result.history, result.Columns, result.ClockSets = d.history, d.columns, d.pump.Sets
	result.Disowned = record.Disowned{Readings: d.disowned, Profiles: settings.onlySaved}
	slices.SortStableFunc(result.Profiles, func(a, b record.Profile) int { return a.From.Compare(b.From) })

	main := slices.MaxFunc(registry, func(a, b *format) int { return cmp.Compare(d.found[a], d.found[b]) })
	if len(result.Traces)+len(result.Events)+len(result.Profiles)+len(result.Forecasts)+len(result.Spooled)+len(settings.onlySaved) == 0 && !d.statusOnly {
		return Result{}, d.whyEmpty(main)
	}
	if d.skipped > 0 && main != &appleHealth { // Its archive also holds routes, ECGs and a copy for clinics.
		d.warn(fmt.Sprintf("Files in the archive that hold no export Islet knows were passed over: %d.", d.skipped))
	}
	if len(result.Traces) > 0 && result.Unit == "" {
		result.Unit = cmp.Or(d.latest.unit, record.Mgdl)
	}
	result.Format, result.Zoneless, result.ClockSteps = main.Name, d.zoneless, distinctSteps(steps)
	result.Rejected, result.RejectedCount, result.Warnings = d.rejected, d.rejectedCount, d.warnings
	return result, nil
}

func (d *draft) whyEmpty(f *format) error {
	if f == &research {
		return fmt.Errorf("nothing in the table could be used%s", d.firstRejection())
	}
	if d.rejectedCount == 0 {
		return fmt.Errorf("the file is in the %s format, but holds no glucose, insulin, meals or other entries", f.Label)
	}
	return fmt.Errorf("the file is in the %s format, but nothing in it could be used%s", f.Label, d.firstRejection())
}

// ordered reads a date in the file's order, or rejects its row.
func (d *draft) ordered(at clock.Stamp, order clock.Order) (clock.Stamp, bool) {
	at, fits := at.In(order)
	if !fits {
		d.reject("its day and month are the other way round from the rest")
	}
	return at, fits
}

// measured converts a glucose value, or rejects its row.
func (d *draft) measured(value float64, unit record.Unit) (float64, bool) {
	if math.IsInf(value, 0) {
		return value, true
	}
	g := unit.Measured(value)
	if g < lowestGlucose || g > highestGlucose {
		d.reject("%.6g %s is not a possible glucose", value, unit)
		return 0, false
	}
	return float64(g), true
}

// resolve places the points that have no zone, and notes if there were any.
func (d *draft) resolve(calendar record.Calendar, points []clock.Point, steady bool) {
	d.zoneless = d.zoneless || slices.ContainsFunc(points, func(p clock.Point) bool { return !p.Zoned })
	clock.Resolve(calendar, points, steady)
}

// eventList names events whose order in the file tells the two passes through a repeated hour apart.
type eventList struct {
	source string
	kind   record.Kind
}

func (d *draft) finishEvents(order clock.Order) []record.Event {
	lists := map[eventList][]clock.Point{}
	for i := range d.events {
		e := &d.events[i]
		d.place = e.place
		at, ok := d.ordered(e.at, order)
		if ok && e.Kind == record.Fingerstick {
			e.Amount.Value, ok = d.measured(e.Amount.Value, d.units[e.unit].unit)
		}
		key := eventList{e.Source, e.Kind}
		if e.Kind == record.Resume {
			key.kind = record.Suspend // Each must stay after its suspend.
		}
		if ok {
			lists[key] = append(lists[key], clock.Point{Stamp: at, Value: e.Amount.Value, Ref: int32(i)})
		}
	}
	all := d.placeEvents(lists, d.pump.Calendar)
	if len(d.pump.Sets) > 0 {
		all = append(all, misplaced(d.placeEvents(lists, d.opts.Calendar), slices.SortedFunc(slices.Values(all), byTime))...)
	}
	return all
}

func (d *draft) placeEvents(lists map[eventList][]clock.Point, pump record.Calendar) (all []record.Event) {
	for key, written := range lists {
		points, calendar := slices.Clone(written), d.opts.Calendar
		if timedByPump(key.source, key.kind) {
			calendar = pump
		}
		d.resolve(calendar, points, key.kind == record.Basal)
		for _, p := range points {
			d.events[p.Ref].At = p.Time()
		}
	}
	for _, f := range registry {
		all = append(all, d.eventsOf(f)...)
	}
	for _, e := range d.events {
		if e.Removed && !e.At.IsZero() {
			all = append(all, e.Event)
		}
	}
	return all
}

// eventsOf leaves out retractions, which must not shorten or stand in for their neighbours.
func (d *draft) eventsOf(f *format) (events record.Events) {
	for _, e := range d.events {
		if e.Source == f.Name && !e.At.IsZero() && !e.Removed {
			events = append(events, e.Event)
		}
	}
	slices.SortStableFunc(events, byTime)
	events = thin(events, record.SiteChange, 30*time.Minute)
	events = thin(events, record.SensorChange, 3*time.Hour)
	if f.tidy != nil {
		return f.tidy(d, events)
	}
	return events
}

func byTime(a, b record.Event) int { return a.At.Compare(b.At) }

// thin keeps the first of a run of like events, where a device logs one
// happening several times.
func thin(events record.Events, kind record.Kind, within time.Duration) record.Events {
	var last record.Event
	return slices.DeleteFunc(events, func(e record.Event) bool {
		if e.Kind != kind {
			return false
		}
		repeated := e.Amount == last.Amount && e.At.Sub(last.At) <= within
		last = e
		return repeated
	})
}
