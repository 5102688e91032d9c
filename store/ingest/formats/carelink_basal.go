package formats

import (
	"time"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

func (t *careLinkTable) readBasal(at clock.Stamp, row table.Row) {
	if rate := t.amount(row.Cell(t.rate)); rate.Known {
		t.event(at, record.Event{Kind: record.Basal, Amount: rate})
	}
	// Later pumps repeat a temporary basal among their rates, where only a zero is in doubt.
	if temp := t.amount(row.Cell(t.tempAmount)); temp.Known && (t.paradigm || temp.Value == 0) {
		e := record.Event{Kind: record.Basal, Amount: temp}
		if e.Duration, _ = cell.Span(row.Cell(t.tempDuration)); e.Duration == 0 {
			e.Amount = record.Amount{}
		} else if temp.Value != 0 && mentions(row.Cell(t.tempType), "percent") {
			e.Kind = record.BasalPercent
		}
		t.event(at, e)
	}
	switch state := row.Cell(t.suspend); {
	case mentions(state, "normal", "resume"):
		t.event(at, record.Event{Kind: record.Resume})
	case mentions(state, "suspend", "plgm", "low"):
		t.event(at, record.Event{Kind: record.Suspend, Automatic: mentions(state, "plgm", "low")})
	}
}

// tidyCareLink leaves only the basal rates that were delivered. The pump logs
// its programmed rates while it doses by itself, and some pumps log a rate of
// zero as they start to. Real stops have Suspend events.
func tidyCareLink(d *draft, events record.Events) record.Events {
	const longestPause = 150 * time.Minute // after which the pump leaves auto mode
	events = fitBasalDoses(d, thin(events, record.Fingerstick, 15*time.Minute))
	doses := events.Of(record.Basal).Where(func(e record.Event) bool { return e.Automatic })
	autoDays := map[record.Date]bool{}
	for _, e := range events.Of(record.AutoInsulinDay) {
		autoDays[d.opts.Calendar.Date(e.At)] = true
	}
	var kept record.Events
	zero := record.AmountOf(0)
	stops := events.Of(record.Basal).Where(func(e record.Event) bool { return e.Amount == zero && e.Duration > 0 })
	for _, e := range events {
		programmed := e.Kind == record.Basal && !e.Automatic && e.Duration == 0
		switch {
		case e.Kind == record.AutoInsulinDay:
			d.warn("On days in auto mode this export gives only the day's total of automatic insulin, so no basal rates are shown for them.")
			kept = append(kept, record.Event{Kind: record.Basal, At: e.At, Source: e.Source}, e)
		case !programmed:
			kept = append(kept, e)
		case autoDays[d.opts.Calendar.Date(e.At)], e.Amount == zero && len(stops.During(record.Around(e.At, 0, time.Minute))) > 0:
		case len(doses.In(record.Around(e.At, longestPause, 0))) > 0 && len(doses.In(record.Around(e.At, 0, longestPause))) > 0:
		default:
			e.Amount.Known = e.Amount.Value > 0
			kept = append(kept, e)
		}
	}
	return kept
}
