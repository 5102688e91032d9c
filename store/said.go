package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/casefile"
)

// RememberSaid stores what the person said, and closes the interval of whatever
// they said before on its subject, or on others that it also ends. Saying the same
// again stores nothing.
func (s *Scope) RememberSaid(ctx context.Context, m casefile.Memory, alsoEnds ...string) (id int64, replaced bool, err error) {
	const onSubject = `person_id = $1 AND kind IN ('fact', 'preference') AND subject = ANY ($2) AND status = 'active'`
	subjects := append([]string{m.Subject}, alsoEnds...)
	m.Text = plainText(m.Text)
	err = s.Atomically(ctx, func(tx *Scope) error {
		id, err = queryOne(ctx, tx.db, pgx.RowTo[int64],
			`SELECT id FROM memories WHERE `+onSubject+` AND set_aside IS NULL AND lower(text) = lower($3)`, s.person.ID, subjects, m.Text)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		return tx.db.QueryRow(ctx, `
			WITH learned AS (
				INSERT INTO memories (person_id, subject, kind, text, confidence, confirmed, run_id, learned_at, held_from, held_to,
				                      claim, facts, status, pinned)
				VALUES ($1, ($2::text[])[1], $3, $4, $5, $6, $7, $8, $8, $9, '', '[]', 'active', EXISTS (SELECT FROM memories WHERE `+onSubject+` AND pinned))
				RETURNING id
			), closed AS (
				UPDATE memories SET status = 'superseded', reason = 'You told Islet something newer.', pinned = false,
				       held_to = greatest(held_from, $8), replaced_by = (SELECT id FROM learned)
				WHERE `+onSubject+` RETURNING id
			)
			SELECT id, EXISTS (SELECT FROM closed) FROM learned`,
			s.person.ID, subjects, m.Kind, m.Text, m.Confidence, m.Confirmed, asUUID(m.RunID), m.LearnedAt, casefile.StillHolds).Scan(&id, &replaced)
	})
	return id, replaced, err
}

// CorrectMemory puts the person's own words in a memory's place. What they had
// said is superseded, and what Islet had worked out is rejected.
func (s *Scope) CorrectMemory(ctx context.Context, id int64, correction casefile.Memory) (newID int64, err error) {
	err = s.Atomically(ctx, func(tx *Scope) error {
		old, err := tx.Memory(ctx, id)
		if err != nil {
			return err
		}
		if newID, _, err = tx.RememberSaid(ctx, correction); err != nil || newID == id {
			return err
		}
		if !old.Kind.Said() {
			return tx.SetMemoryAside(ctx, id, casefile.Rejected)
		}
		return execOne(ctx, tx.db, `
			UPDATE memories SET status = 'superseded', reason = 'You corrected it.', replaced_by = $2, held_to = least(held_to, $3)
			WHERE id = $1`, id, newID, correction.LearnedAt)
	})
	return newID, err
}

// ReviveSaid brings back something that the person said and that still holds,
// beside what had replaced it. From then on, nothing replaces it by itself.
func (s *Scope) ReviveSaid(ctx context.Context, id int64) error {
	return execOne(ctx, s.db, `
		UPDATE memories SET status = 'active', reason = '', replaced_by = NULL, held_to = $3, subject = id::text
		WHERE person_id = $1 AND id = $2 AND kind IN ('fact', 'preference')`, s.person.ID, id, casefile.StillHolds)
}

// MemoriesFrom lists what the person said in a run's message, and what that replaced.
func (s *Scope) MemoriesFrom(ctx context.Context, runID string) ([]casefile.Memory, error) {
	return queryAll(ctx, s.db, scanMemory, `
		WITH told AS (SELECT id FROM memories WHERE person_id = $1 AND run_id = $2 AND kind IN ('fact', 'preference'))
		SELECT `+memoryColumns+` FROM memories
		WHERE id = ANY (ARRAY(TABLE told)) OR replaced_by = ANY (ARRAY(TABLE told)) ORDER BY id DESC`, s.person.ID, asUUID(runID))
}
