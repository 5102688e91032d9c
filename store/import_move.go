package store

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/internal/packed"
	"github.com/islet/islet/store/record"
)

// MoveImport gives what an import holds other times, and has corrections move with
// what they corrected. What was derived from the old times goes. Move must return the
// same rows in the same order, and leave its argument as it is.
func (s *Scope) MoveImport(ctx context.Context, id int64, move func(record.Batch) record.Batch) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		stored, err := tx.Import(ctx, id)
		if err != nil {
			return err
		}
		old, err := tx.batchOf(ctx, id)
		if err != nil {
			return err
		}
		moved := move(old)
		var edits pgx.Batch
		for t, trace := range old.Traces {
			err := tx.copyEdits(ctx, &edits, trace.Readings, func(i int) (record.Reading, bool) { return moved.Traces[t].Readings[i], true })
			if err != nil {
				return err
			}
		}
		removed, err := tx.removedAmong(ctx, old.Events)
		if err != nil {
			return err
		}
		err = tx.withdrawImport(ctx, stored, leftBehind(old, moved))
		if err != nil {
			return err
		}
		_, err = tx.AddBatch(ctx, id, moved)
		if err != nil {
			return err
		}
		for i, corrections := range removed {
			err := tx.removeMoved(ctx, moved.Events[i], corrections, moved.Events[i].At.Sub(old.Events[i].At))
			if err != nil {
				return err
			}
		}
		return tx.db.SendBatch(ctx, &edits).Close()
	})
}

// leftBehind spans the old times of the rows that moved.
func leftBehind(old, moved record.Batch) record.Window {
	var left span
	compare := func(was, is time.Time) {
		if !was.Equal(is) {
			left.add(was)
		}
	}
	for t, trace := range old.Traces {
		for i, r := range trace.Readings {
			compare(r.At, moved.Traces[t].Readings[i].At)
		}
	}
	for i, e := range old.Events {
		compare(e.At, moved.Events[i].At)
	}
	for i, p := range old.Profiles {
		compare(p.From, moved.Profiles[i].From)
	}
	for i, f := range old.Forecasts {
		compare(f.At, moved.Forecasts[i].At)
	}
	return left.Widen(0, time.Second)
}

// batchOf gives what an import holds, in time order. An event that is Removed is its source's retraction.
func (s *Scope) batchOf(ctx context.Context, id int64) (batch record.Batch, err error) {
	const own = ` WHERE person_id = $1 AND $2 = ANY (import_ids) ORDER BY at`
	days, err := daysFrom(ctx, s, packed.Glucose, id)
	if err != nil {
		return batch, err
	}
	named := packed.BySource(days)
	for _, source := range slices.Sorted(maps.Keys(named)) {
		batch.Traces = append(batch.Traces, record.Trace{Source: source, Readings: named[source]})
	}
	rows, err := s.queryEvents(ctx, `SELECT `+eventColumns+` FROM entries`+own, s.person.ID, id)
	if err != nil {
		return batch, err
	}
	deliveries, err := daysFrom(ctx, s, packed.Deliveries, id)
	if err != nil {
		return batch, err
	}
	batch.Events = packed.MergeEvents(deliveries, packed.Ever, rows)
	slices.SortFunc(batch.Events, byTimeAndID)
	retractions, err := queryAll(ctx, s.db, pgx.RowTo[int64], `SELECT id FROM (SELECT * FROM entries WHERE retracted) e`+own, s.person.ID, id)
	if err != nil {
		return batch, err
	}
	answered, err := queryAll(ctx, s.db, pgx.RowTo[int64], `SELECT id FROM entries WHERE person_id = $1 AND kind_answered ORDER BY id`, s.person.ID)
	if err != nil {
		return batch, err
	}
	for i, e := range batch.Events {
		batch.Events[i].Removed = e.Removed && slices.Contains(retractions, e.ID)
		_, wasUnknown := slices.BinarySearch(answered, e.ID)
		if wasUnknown { // As its source gave it.
			batch.Events[i].Kind = record.UnknownInsulin
		}
	}
	batch.Profiles, err = queryAll(ctx, s.db, pgx.RowTo[record.Profile], `SELECT settings FROM profiles`+own, s.person.ID, id)
	if err != nil {
		return batch, err
	}
	forecasts, err := daysFrom(ctx, s, packed.Forecasts, id)
	for _, day := range forecasts {
		for _, f := range day.Items {
			batch.Forecasts = append(batch.Forecasts, f.Unpack(day.Key, math.MaxInt))
		}
	}
	return batch, err
}

// removedAmong gives, by their places, the events that the person removed, in this row or in a twin, with any correction.
func (s *Scope) removedAmong(ctx context.Context, events record.Events) (map[int]record.Events, error) {
	removals, err := s.removals(ctx)
	if err != nil {
		return nil, err
	}
	removed := map[int]record.Events{}
	for _, r := range removals {
		near, err := s.importedNear(ctx, r.At, twinReach)
		if err != nil {
			return nil, err
		}
		rows := append(r.Twins(near), r.Event)
		i := slices.IndexFunc(events, func(e record.Event) bool {
			return slices.ContainsFunc(rows, func(row record.Event) bool { return row.ID == e.ID })
		})
		if i < 0 || r.lapsed {
			continue
		}
		corrections, err := s.correctionsOf(ctx, r.ID)
		if err != nil {
			return nil, err
		}
		removed[i] = append(removed[i], corrections...)
	}
	return removed, nil
}

// removeMoved marks an event's new row, and stores its corrections that much later. If
// the happening was there already from another import, and has a mark of its own, that stands.
func (s *Scope) removeMoved(ctx context.Context, e record.Event, corrections record.Events, later time.Duration) error {
	key, err := keyOf(e.At, eventValues(e))
	if err != nil {
		return err
	}
	err = s.unpackDeliveries(ctx, e)
	if err != nil {
		return err
	}
	row, err := queryOne(ctx, s.db, scanEvent, `SELECT `+eventColumns+` FROM entries WHERE (person_id, at, identity) = ($1, $2, $3)`,
		s.person.ID, e.At, key.identity[:])
	if err != nil {
		return err
	}
	near, err := s.importedNear(ctx, e.At, twinReach)
	if err != nil || slices.ContainsFunc(append(row.Twins(near), row), func(twin record.Event) bool { return twin.Removed }) {
		return err
	}
	if len(corrections) == 0 {
		return s.RemoveEvent(ctx, row.ID)
	}
	correction := corrections[0]
	correction.ID, correction.At = row.ID, correction.At.Add(later)
	return s.By(correction.Author).CorrectEvent(ctx, correction)
}
