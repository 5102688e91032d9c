package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/internal/packed"
	"github.com/islet/islet/store/record"
)

// UndoImport leaves exactly what the other imports gave, and the person's own entries.
// Corrections go with what they corrected, and so does all that Islet derived from it.
func (s *Scope) UndoImport(ctx context.Context, id int64) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		undone, err := tx.Import(ctx, id)
		if err != nil {
			return err
		}
		var batch pgx.Batch
		batch.Queue(connectionGrant.revoking(`import_id = $2`), s.person.ID, id) // It would only bring the data back.
		batch.Queue(`DELETE FROM imports WHERE id = $1`, id)
		err = tx.db.SendBatch(ctx, &batch).Close()
		if err != nil {
			return err
		}
		return tx.withdrawImport(ctx, undone, packed.Ever)
	})
}

// withdrawImport takes away all that an import gave in a window, and all that rested on that alone.
func (s *Scope) withdrawImport(ctx context.Context, undone Import, w record.Window) error {
	// Food and insulin bear on the hours after them.
	const aftereffect = 6 * time.Hour
	var lost []record.Window
	var changed span
	loseReadings := func(gone []time.Time) {
		changed.addEnds(gone)
		lost = append(lost, record.Window{From: gone[0], To: gone[len(gone)-1]})
	}
	lose := func(gone []time.Time) {
		lost = append(lost, stretchesAfter(gone, aftereffect)...)
		changed.addEnds(gone)
	}
	err := s.keepingCorrections(ctx, func() error {
		for _, table := range []string{"entries", "profiles"} {
			gone, err := s.withdrawRows(ctx, table, `person_id = $1 AND $2 = ANY (import_ids) AND at >= $3 AND at < $4`, []any{s.person.ID, undone.ID, w.From, w.To})
			if err != nil {
				return err
			}
			slices.SortFunc(gone, time.Time.Compare)
			lose(gone)
		}
		return cmp.Or(withdrawDays(ctx, s, packed.Glucose, undone.ID, w, loseReadings),
			withdrawDays(ctx, s, packed.Deliveries, undone.ID, w, lose), withdrawDays(ctx, s, packed.Forecasts, undone.ID, w, lose))
	})
	if err != nil {
		return err
	}
	// A live source may have taken back earlier what the person had corrected.
	reach := changed.Union(undone.Report.Period())
	for _, drop := range []func(context.Context, record.Window) error{s.dropLapsedRemovals, s.dropLapsedEdits} {
		err := drop(ctx, reach)
		if err != nil {
			return err
		}
	}
	err = s.dropDerived(ctx, lost, undone.At)
	if err != nil {
		return err
	}
	return s.recordCorrected(ctx, changed.Window)
}

// UndoLoss is what only one import gave, and so what undoing it would take.
type UndoLoss struct{ Readings, Entries int }

// LossFromUndo counts it.
func (s *Scope) LossFromUndo(ctx context.Context, id int64) (UndoLoss, error) {
	readings, err := countOwn(ctx, s, packed.Glucose, id)
	if err != nil {
		return UndoLoss{}, err
	}
	deliveries, err := countOwn(ctx, s, packed.Deliveries, id)
	if err != nil {
		return UndoLoss{}, err
	}
	rows, err := queryOne(ctx, s.db, pgx.RowTo[int],
		`SELECT count(*) FROM entries WHERE person_id = $1 AND import_ids = ARRAY[$2::bigint] AND NOT retracted`, s.person.ID, id)
	return UndoLoss{readings, deliveries + rows}, err
}
