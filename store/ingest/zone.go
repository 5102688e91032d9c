package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

// zonelessSources adds those of a file to a sorted list, if the file had times with no zone.
func zonelessSources(known []string, result formats.Result) []string {
	if !result.Zoneless {
		return known
	}
	sources := map[string]bool{}
	for _, source := range known {
		sources[source] = true
	}
	for _, trace := range result.Traces {
		sources[trace.Source] = true
	}
	for _, e := range result.Events {
		sources[e.Source] = true
	}
	for _, p := range result.Profiles {
		sources[p.Source] = true
	}
	return slices.Sorted(maps.Keys(sources))
}

// ChangeZone reads an import's times by another calendar, with no need of its files, and corrections move
// with them. An import of the first release does not know how it was read, and is taken to have been read as assumed.
func ChangeZone(ctx context.Context, data *store.Scope, id int64, assumed, to record.Calendar, now time.Time) error {
	return data.Atomically(ctx, func(tx *store.Scope) error {
		stored, err := tx.Import(ctx, id)
		if err != nil {
			return err
		}
		report, from := stored.Report, assumed
		if !report.Movable() {
			return store.Invalid("This import's times carry their own zone, so there is nothing to change.")
		}
		if report.Clock != nil {
			from, err = report.Clock.Calendar()
			if err != nil {
				return err
			}
		}
		if from.Agrees(to, report.Period().Widen(24*time.Hour, 24*time.Hour)) {
			return store.Invalid("Nothing was moved: its times are read in that way already.")
		}
		var sources []string
		err = tx.MoveImport(ctx, id, func(batch record.Batch) record.Batch {
			sources = zonelessSources(nil, formats.Result{Batch: batch, Zoneless: true})
			if report.Clock != nil {
				sources = report.Clock.Sources
			}
			return formats.Move(batch, from, to, func(source string) bool { return slices.Contains(sources, source) })
		})
		if err != nil {
			return err
		}
		clock := record.NewImportClock(to, sources)
		if report.Clock != nil {
			clock.Sets = report.Clock.Sets
		}
		report.Clock = clock
		for i := range report.Files {
			moveFileReport(&report.Files[i], from, to)
		}
		report.Warnings = slices.DeleteFunc(report.Warnings, func(warning string) bool { return strings.HasPrefix(warning, futureWarning) })
		report.Warnings = append(report.Warnings, futureWarnings(report, to, now)...)
		return tx.SetImportReport(ctx, id, report)
	})
}

// moveFileReport also drops the steps of the file's clock that the new calendar explains.
func moveFileReport(file *record.FileReport, from, to record.Calendar) {
	contents := &file.Contents
	for _, t := range []*time.Time{&contents.First, &contents.Last, &contents.Period.From, &contents.Period.To} {
		if !t.IsZero() {
			*t = formats.MoveMoment(*t, from, to)
		}
	}
	gained := func(c record.Calendar, at time.Time) time.Duration {
		return c.Offset(at.Add(24*time.Hour)) - c.Offset(at.Add(-24*time.Hour))
	}
	var steps []record.ClockStep
	for _, step := range file.ClockSteps {
		at, last := formats.MoveMoment(step.At, from, to), len(steps)-1
		if last >= 0 && at.Sub(steps[last].At).Abs() < 24*time.Hour {
			steps[last].By += step.By
		} else {
			steps = append(steps, record.ClockStep{At: at, By: step.By + gained(from, step.At) - gained(to, at)})
		}
	}
	file.ClockSteps = slices.DeleteFunc(steps, func(step record.ClockStep) bool { return step.By == 0 })
}
