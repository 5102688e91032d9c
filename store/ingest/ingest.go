// Package ingest is the one write path. Files, the demo and the tests all bring
// data in through it.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

// mostFiles is the limit on the files of one import.
const mostFiles = 100

// Upload is files that have been read, and not yet stored.
type Upload struct {
	record.Batch
	Report record.ImportReport
	// Names are those of the Report's files, for messages only.
	Names []string
	// Columns are the answers about plain tables, which storing the upload keeps.
	Columns []string
	// Insulins are answers about unknown insulin that came with the files, and are kept too.
	Insulins record.InsulinAnswers
	zoneless bool
	// spooled is what the Batch leaves out, if the files were read with a Spool.
	spooled formats.Spooled
}

// Zone is that of the latest profile to name one. There is none if any file had
// to be read in a given zone, since its days would no longer be the person's.
func (u Upload) Zone() (zone *time.Location, found bool) {
	var latest time.Time
	for _, profile := range u.Profiles {
		if named, err := record.LoadZone(profile.Zone); err == nil && !profile.From.Before(latest) {
			zone, latest = named, profile.From
		}
	}
	return zone, zone != nil && !u.zoneless
}

// FileError is a file that could not be read. Its text is fit to show.
type FileError struct {
	Name string
	Err  error
}

func (e *FileError) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

// Read reads all of the files, or fails on the first that it cannot. Files that
// name different patients raise a question. The report keeps no file's name,
// which often holds the person's own.
func Read(ctx context.Context, files []formats.File, options formats.Options) (Upload, error) {
	if len(files) == 0 || len(files) > mostFiles {
		return Upload{}, store.Invalid(fmt.Sprintf("Choose 1 to %d files.", mostFiles))
	}
	upload, err := readEach(ctx, files, options)
	if err != nil || len(files) == 1 {
		return upload, err
	}
	// A set of the pump's clock that one file logs also bears on the others.
	known := withSets(slices.Clone(options.ClockSets), upload.Report.Clock.Sets)
	if len(known) == len(options.ClockSets) {
		return upload, nil
	}
	options.ClockSets = known
	return readEach(ctx, files, options)
}

func readEach(ctx context.Context, files []formats.File, options formats.Options) (upload Upload, err error) {
	upload.Report.Clock = record.NewImportClock(options.Calendar, nil)
	var before, total int64
	for _, file := range files {
		total += file.Size
	}
	progress, roll := options.Progress, rollCall{wanted: options.Subject}
	if options.Subject == SamePerson {
		options.Subject = ""
	}
	var results []formats.Result
	for _, file := range files {
		if progress != nil {
			options.Progress = func(done, of int64) {
				progress(before+int64(float64(done)/float64(max(of, 1))*float64(file.Size)), total)
			}
		}
		result, err := formats.Read(ctx, file, options)
		if before += file.Size; roll.passesOver(file.Name, err) {
			continue
		} else if _, noRoom := errors.AsType[*formats.SpoolError](err); noRoom {
			return Upload{}, err
		} else if err != nil {
			return Upload{}, &FileError{file.Name, err}
		}
		report, err := reportOn(result)
		if err != nil {
			return Upload{}, err
		}
		roll.hear(file.Name, result.Subject)
		upload.spooled = append(upload.spooled, result.Spooled...)
		results, upload.Columns = append(results, result), append(upload.Columns, result.Columns...)
		upload.zoneless = upload.zoneless || result.Zoneless
		upload.Report.Files, upload.Names = append(upload.Report.Files, report), append(upload.Names, file.Name)
		upload.Report.Clock.Sources = zonelessSources(upload.Report.Clock.Sources, result)
		upload.Report.Clock.Sets = withSets(upload.Report.Clock.Sets, formats.SetsNear(result.ClockSets, report.Contents.Period))
	}
	if err := roll.question(); err != nil {
		return Upload{}, err
	}
	upload.Batch, upload.Report.Warnings = formats.Join(results...)
	upload.Report.Warnings = append(upload.Report.Warnings, roll.warnings()...)
	return upload, nil
}

// ReadFor is Read with OptionsFor.
func ReadFor(ctx context.Context, data *store.Scope, files []formats.File, options formats.Options) (Upload, error) {
	options, err := OptionsFor(ctx, data, options)
	if err != nil {
		return Upload{}, err
	}
	return Read(ctx, files, options)
}

// OptionsFor adds what a person's record knows: when their pump's clock was set and, unless they want
// to be asked again, what they said about plain tables.
func OptionsFor(ctx context.Context, data *store.Scope, options formats.Options) (formats.Options, error) {
	remembered, err := data.ColumnAnswers(ctx)
	if err != nil {
		return options, err
	}
	if !options.AskColumns {
		options.Columns = slices.Concat(options.Columns, remembered)
	}
	options.ClockSets, err = knownClockSets(ctx, data)
	return options, err
}

func reportOn(result formats.Result) (record.FileReport, error) {
	report := record.FileReport{
		Format: result.Format, Unit: result.Unit, Patient: fingerprint(result.Subject),
		Rejected: result.RejectedCount, Warnings: result.Warnings,
	}
	for part, err := range result.Spooled.Outline(result.Batch) {
		if err != nil {
			return report, err
		}
		addContents(&report.Contents, part.Contents())
	}
	for _, rejection := range result.Rejected {
		report.Rejections = append(report.Rejections, record.Rejection(rejection))
	}
	for _, step := range result.ClockSteps {
		report.ClockSteps = append(report.ClockSteps, record.ClockStep(step))
	}
	return report, nil
}

// addContents takes in the next part of a file. Only the first has profiles, and readings come in time order.
func addContents(sum *record.Contents, part record.Contents) {
	if sum.Events == nil {
		*sum = part
		return
	}
	if part.Readings > 0 {
		count := sum.Readings + part.Readings
		sum.Mean += (part.Mean - sum.Mean) * (record.Glucose(part.Readings) / record.Glucose(count))
		sum.Readings, sum.First, sum.Last = count, cmp.Or(sum.First, part.First), part.Last
	}
	plus := func(a, b float64) float64 { return record.AmountOf(a + b).Value }
	sum.BolusUnits, sum.UnknownUnits, sum.CarbGrams = plus(sum.BolusUnits, part.BolusUnits), plus(sum.UnknownUnits, part.UnknownUnits), plus(sum.CarbGrams, part.CarbGrams)
	sum.Period, sum.Forecasts = sum.Period.Union(part.Period), sum.Forecasts+part.Forecasts
	for kind, count := range part.Events {
		sum.Events[kind] += count
	}
}

// Store adds an upload to a person's record as one import: all of it, or none.
func Store(ctx context.Context, data *store.Scope, upload Upload, now time.Time) (store.Import, error) {
	stored := store.Import{At: now, Report: upload.Report}
	stored.Report.Edition = record.Edition
	stored.Report.Warnings = slices.Concat(upload.Report.Warnings, futureWarnings(upload.Report, data.Person().Calendar, now))
	err := data.Atomically(ctx, func(tx *store.Scope) (err error) {
		err = followClockSets(ctx, tx, upload.Report.Clock)
		if err != nil {
			return err
		}
		parts := upload.spooled.With(upload.Batch)
		mended, err := tx.Mend(ctx, parts)
		if err != nil {
			return err
		}
		if mended > 0 {
			stored.Report.Warnings = append(stored.Report.Warnings, fmt.Sprintf("Records that an earlier Islet had misread were put right: %d.", mended))
		}
		if stored.ID, err = tx.NewImport(ctx, now); err != nil {
			return err
		}
		var dropped int
		stored.Report.Written, dropped, err = tx.AddFiles(ctx, stored, parts)
		if err != nil {
			return err
		}
		if dropped > 0 {
			stored.Report.Warnings = append(stored.Report.Warnings,
				fmt.Sprintf("Entries that a later export shows to have been edited or deleted no longer count as they were: %d.", dropped))
		}
		return cmp.Or(upload.keepAnswers(ctx, tx, stored.ID), tx.SetImportReport(ctx, stored.ID, stored.Report))
	})
	return stored, err
}

func (u Upload) keepAnswers(ctx context.Context, data *store.Scope, importID int64) error {
	for _, answer := range u.Insulins {
		err := data.AnswerAboutInsulin(ctx, answer)
		if err != nil {
			return err
		}
	}
	return data.KeepColumnAnswers(ctx, importID, u.Columns)
}

const futureWarning = "This import runs to "

// futureWarnings explain data that no page will show until its time comes.
func futureWarnings(report record.ImportReport, calendar record.Calendar, now time.Time) []string {
	// Clocks drift, and closed loops spread a meal's carbs over the hours to come.
	const drift, planned = 20 * time.Minute, 24 * time.Hour
	if report.Readings().To.Before(now.Add(drift)) && report.Period().To.Before(now.Add(planned)) {
		return nil
	}
	return []string{fmt.Sprintf(futureWarning+"%s, which is in the future, and Islet shows nothing later than now. "+
		"The likely cause is the device's clock, the time zone, or the order of day and month. Change its zone under Sources, or else undo it before trying again.",
		calendar.Local(report.Period().To.Add(-time.Second)).Format("2 January 2006 at 15:04"))}
}

// Revise brings an import in step with a source that keeps delivering: all of the
// revision, or none. It returns store.ErrNotFound if the import has been undone.
func Revise(ctx context.Context, data *store.Scope, importID int64, revision record.Revision) (written record.Written, err error) {
	err = data.Atomically(ctx, func(tx *store.Scope) error {
		stored, err := tx.Import(ctx, importID)
		if err != nil {
			return err
		}
		_, err = tx.Mend(ctx, store.OnePart(revision.Batch))
		if err != nil {
			return err
		}
		if written, err = tx.Revise(ctx, importID, revision); err != nil {
			return err
		}
		stored.Report.Written = stored.Report.Written.Plus(written.New())
		if stored.Report.Feed != nil {
			stored.Report.Feed.Note(revision)
		}
		return tx.SetImportReport(ctx, importID, stored.Report)
	})
	return written, err
}
