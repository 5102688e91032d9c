package ingest

import (
	"bytes"
	"context"
	"time"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

const (
	demoSeed = 5
	// Forecasts are bulky, so the demo starts with just enough of them for a finding.
	demoForecastDays = 30
	// A demo left longer than this starts afresh, rather than growing without end.
	demoKeeps = 7 * 24 * time.Hour
)

// Simulated reads what a simulated person's devices would export for the time
// from since on, just as though it had been uploaded.
func Simulated(ctx context.Context, patient simulate.Patient, since time.Time) (Upload, error) {
	var files []formats.File
	for _, export := range patient.Exports(since) {
		files = append(files, formats.File{Name: export.Name, Content: bytes.NewReader(export.Content), Size: int64(len(export.Content))})
	}
	if len(files) == 0 {
		return Upload{}, nil
	}
	return Read(ctx, files, formats.Options{})
}

// Demo is a simulated person whose record can be kept up to the present.
type Demo struct {
	Data *store.Scope
	// Fresh says that the person was made just now.
	Fresh bool

	first    record.Date
	importID int64
}

// OpenDemo finds or makes a simulated person with so many days of data, ending
// now. It deletes anyone else in the store, which must be the demo's own.
func OpenDemo(ctx context.Context, s *store.Store, zone *time.Location, days int, now time.Time) (*Demo, error) {
	people, err := s.People(ctx, store.FirstAccount)
	if err != nil {
		return nil, err
	}
	for _, person := range people {
		demo, fits, err := resumeDemo(ctx, s.Scope(person), days, now)
		switch {
		case err != nil:
			return nil, err
		case fits:
			return demo, demo.CatchUp(ctx, now)
		}
		if err := s.Scope(person).DeletePerson(ctx); err != nil {
			return nil, err
		}
	}

	person, err := s.AddPerson(ctx, store.FirstAccount, record.Person{
		Name: "Simulated person", Unit: record.Mgdl, Target: record.Standard, Calendar: record.NewCalendar(zone),
	})
	if err != nil {
		return nil, err
	}
	demo := &Demo{Data: s.Scope(person), Fresh: true, first: record.DaysEnding(person.Calendar.Date(now), days).First}
	upload, err := demo.live(ctx, time.Time{}, now)
	if err != nil {
		return nil, err
	}
	stored, err := Store(ctx, demo.Data, upload, now)
	demo.importID = stored.ID
	return demo, err
}

// resumeDemo reports whether a stored person is recent and has the days asked for.
func resumeDemo(ctx context.Context, data *store.Scope, days int, now time.Time) (demo *Demo, fits bool, err error) {
	imports, err := data.Imports(ctx)
	if err != nil || len(imports) != 1 {
		return nil, false, err
	}
	made, calendar := imports[0], data.Person().Calendar
	demo = &Demo{Data: data, importID: made.ID, first: record.DaysEnding(calendar.Date(made.At), days).First}
	return demo, record.Around(made.At, 0, demoKeeps).Contains(now) && calendar.Date(made.Report.Readings().From) == demo.first, nil
}

// CatchUp adds what has happened since the latest reading.
func (d *Demo) CatchUp(ctx context.Context, now time.Time) error {
	holdings, err := d.Data.Holdings(ctx)
	if err != nil {
		return err
	}
	upload, err := d.live(ctx, holdings.Glucose.To, now)
	if err != nil {
		return err
	}
	_, err = Revise(ctx, d.Data, d.importID, record.Revision{Batch: upload.Batch})
	return err
}

func (d *Demo) live(ctx context.Context, since, now time.Time) (Upload, error) {
	zone := d.Data.Person().Calendar.Home()
	config := simulate.Config{Seed: demoSeed, Zone: zone, First: d.first, Until: now, Changing: true}
	config.ForecastsFrom = record.DaysEnding(d.Data.Person().Calendar.Date(now), demoForecastDays).First
	return Simulated(ctx, simulate.Run(config), since)
}
