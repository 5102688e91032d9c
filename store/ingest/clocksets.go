package ingest

import (
	"context"
	"slices"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

func withSets(known, more []record.ClockSet) []record.ClockSet {
	for _, set := range more {
		if !slices.Contains(known, set) {
			known = append(known, set)
		}
	}
	return known
}

// knownClockSets gives those of a pump's clock that any import follows.
func knownClockSets(ctx context.Context, data *store.Scope) (sets []record.ClockSet, err error) {
	imports, err := data.Imports(ctx)
	for _, stored := range imports {
		if stored.Report.Clock != nil {
			sets = withSets(sets, stored.Report.Clock.Sets)
		}
	}
	return sets, err
}

// followClockSets moves the rows of earlier imports that could not know what a new one does: that the pump's
// clock was still wrong. Those of the first release may hold the set itself, and are left to Mend.
func followClockSets(ctx context.Context, data *store.Scope, learned *record.ImportClock) error {
	if learned == nil || len(learned.Sets) == 0 {
		return nil
	}
	imports, err := data.Imports(ctx)
	if err != nil {
		return err
	}
	for _, stored := range imports {
		if stored.Report.Clock == nil || !slices.ContainsFunc(stored.Report.Clock.Sources, formats.OnPumpClock) {
			continue
		}
		err := moveToPumpClock(ctx, data, stored, formats.SetsNear(learned.Sets, stored.Report.Period()))
		if err != nil {
			return err
		}
	}
	return nil
}

func moveToPumpClock(ctx context.Context, data *store.Scope, stored store.Import, sets []record.ClockSet) error {
	report := stored.Report
	calendar, err := report.Clock.Calendar()
	if err != nil {
		return err
	}
	from := formats.NewPumpClock(calendar, report.Clock.Sets)
	to := formats.NewPumpClock(calendar, slices.Concat(from.Sets, sets))
	if slices.Equal(to.Sets, from.Sets) {
		return nil
	}
	err = data.MoveImport(ctx, stored.ID, func(batch record.Batch) record.Batch { return from.MoveTo(to, batch) })
	if err != nil {
		return err
	}
	report.Clock.Sets = to.Sets
	for i, file := range report.Files {
		if formats.OnPumpClock(file.Format) {
			moveFileReport(&report.Files[i], from.Calendar, to.Calendar)
			report.Files[i].Warnings = slices.DeleteFunc(file.Warnings, formats.IsOfMissedChange)
		}
	}
	return data.SetImportReport(ctx, stored.ID, report)
}
