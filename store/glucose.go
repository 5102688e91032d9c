package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/record"
)

// Glucose gives the readings in a window, from one sensor at a time and with
// the person's edits.
func (s *Scope) Glucose(ctx context.Context, w record.Window) (record.Series, error) {
	series, _, err := s.GlucoseAndOverlaps(ctx, w)
	return series, err
}

// GlucoseAndOverlaps is Glucose, with the times when another source's readings were set aside.
func (s *Scope) GlucoseAndOverlaps(ctx context.Context, w record.Window) (record.Series, []record.Window, error) {
	// A reading's cadence depends on its neighbours, which may lie outside.
	wide := w.Widen(time.Hour, time.Hour)
	days, err := queryAll(ctx, s.db, scanPacked, `SELECT `+packedColumns+` FROM glucose_days WHERE person_id = $1 AND day BETWEEN $2 AND $3 ORDER BY day`,
		s.person.ID, wide.From.UTC(), wide.To.UTC())
	if err != nil {
		return nil, nil, err
	}
	edits, err := s.ReadingEdits(ctx, wide)
	if err != nil {
		return nil, nil, err
	}
	series, overlaps := record.ChooseInPlace(unpack(days))
	overlaps = slices.DeleteFunc(overlaps, func(o record.Window) bool { return !o.Overlaps(w) })
	return applyEdits(series, edits).In(w), overlaps, nil
}

// Latest finds the newest reading up to now.
func (s *Scope) Latest(ctx context.Context, now time.Time) (latest record.Reading, found bool, err error) {
	// Today's row may start after now, or hold only removed readings.
	days, err := queryAll(ctx, s.db, pgx.RowTo[time.Time],
		`SELECT DISTINCT day FROM glucose_days WHERE person_id = $1 AND day <= $2 ORDER BY day DESC LIMIT 3`,
		s.person.ID, now.UTC())
	for _, day := range days {
		series, err := s.Glucose(ctx, record.Around(day, 0, 24*time.Hour).Until(now.Add(time.Second)))
		if err != nil {
			return latest, false, err
		}
		if len(series) > 0 {
			return series[len(series)-1], true, nil
		}
	}
	return latest, false, err
}

// An edit also catches another uploader's copy of the reading.
const editReach = 20 * time.Second

func applyEdits(series record.Series, edits []record.ReadingEdit) record.Series {
	for _, edit := range edits {
		from, to := series.Index(edit.At.Add(-editReach)), series.Index(edit.At.Add(editReach))
		if edit.Value == nil {
			series = slices.Delete(series, from, to)
			continue
		}
		for i := from; i < to; i++ {
			series[i].Value, series[i].Limit = *edit.Value, record.NoLimit
		}
	}
	return series
}

// ReadingEdits lists the edits within a window, earliest first.
func (s *Scope) ReadingEdits(ctx context.Context, w record.Window) ([]record.ReadingEdit, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[record.ReadingEdit],
		`SELECT at, mgdl FROM reading_edits WHERE person_id = $1 AND at >= $2 AND at < $3 ORDER BY at`,
		s.person.ID, w.From, w.To)
}

// EditReading corrects or removes a reading. The edit outlasts any later import.
func (s *Scope) EditReading(ctx context.Context, edit record.ReadingEdit) error {
	return s.changing(ctx, edit.At, `
		INSERT INTO reading_edits VALUES ($1, $2, $3) ON CONFLICT (person_id, at) DO UPDATE SET mgdl = $3`, edit.Value)
}

// RestoreReading takes an edit back.
func (s *Scope) RestoreReading(ctx context.Context, at time.Time) error {
	return s.changing(ctx, at, `DELETE FROM reading_edits WHERE person_id = $1 AND at = $2`)
}

// changing runs a statement on the person ($1) and a moment ($2), and marks
// what was learned from that moment as stale.
func (s *Scope) changing(ctx context.Context, at time.Time, sql string, args ...any) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		if err := execOne(ctx, tx.db, sql, append([]any{s.person.ID, at}, args...)...); err != nil {
			return err
		}
		return tx.recordCorrected(ctx, record.Window{From: at, To: at})
	})
}
