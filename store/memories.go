package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const memoryColumns = `id, kind, text, facts, subject, claim, confidence, coalesce(set_aside, status),
	held_from, held_to, learned_at, coalesce(run_id::text, ''), coalesce(replaced_by, 0)`

func scanMemory(row pgx.CollectableRow) (m casefile.Memory, err error) {
	err = row.Scan(&m.ID, &m.Kind, &m.Text, &m.Facts, &m.Subject, &m.Claim, &m.Confidence, &m.Status,
		&m.Held.From, &m.Held.To, &m.LearnedAt, &m.RunID, &m.ReplacedBy)
	return m, err
}

// Remember stores a memory in place of those on its subject that overlap it in
// time: superseded if they made the same claim, and contradicted if not. A claim
// that the person set aside stays set aside when it is learned again.
func (s *Scope) Remember(ctx context.Context, m casefile.Memory) error {
	const earlier = `person_id = $1 AND kind = $2 AND subject = $3 AND held_from <= $6 AND held_to >= $5`
	return s.Atomically(ctx, func(tx *Scope) error {
		_, err := tx.db.Exec(ctx, `
			WITH learned AS (
				INSERT INTO memories (person_id, kind, subject, claim, held_from, held_to, text, facts,
				                      confidence, learned_at, run_id, status, set_aside)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, 'active',
				        (SELECT set_aside FROM memories WHERE `+earlier+` AND claim = $4 ORDER BY id DESC LIMIT 1))
				RETURNING id
			)
			UPDATE memories SET replaced_by = (SELECT id FROM learned),
			       status = CASE WHEN claim = $4 THEN 'superseded' ELSE 'contradicted' END
			WHERE `+earlier+` AND replaced_by IS NULL`,
			s.person.ID, m.Kind, m.Subject, m.Claim, m.Held.From, m.Held.To, m.Text,
			append(casefile.Facts{}, m.Facts...), m.Confidence, m.LearnedAt, asUUID(m.RunID))
		return err
	})
}

// Memories finds up to limit active memories and as many others, best match
// first. With no words, every memory matches and the newest come first.
func (s *Scope) Memories(ctx context.Context, words string, limit int) ([]casefile.Memory, error) {
	return queryAll(ctx, s.db, scanMemory, `
		WITH query AS (
			-- Any word may match; the rank rewards matching more of them.
			SELECT replace(plainto_tsquery('english', $2)::text, ' & ', ' | ')::tsquery AS terms
		), ranked AS (
			SELECT m.*, row_number() OVER (
				PARTITION BY coalesce(set_aside, status) = 'active' ORDER BY ts_rank(words, terms) DESC, id DESC) AS place
			FROM memories m, query WHERE person_id = $1 AND ($2 = '' OR words @@ terms)
		)
		SELECT `+memoryColumns+` FROM ranked WHERE place <= $3 ORDER BY place`, s.person.ID, plainText(words), limit)
}

// ActiveMemories lists the newest active memories of a kind.
func (s *Scope) ActiveMemories(ctx context.Context, kind casefile.MemoryKind, limit int) ([]casefile.Memory, error) {
	return queryAll(ctx, s.db, scanMemory, `
		SELECT `+memoryColumns+` FROM memories
		WHERE person_id = $1 AND kind = $2 AND status = 'active' AND set_aside IS NULL ORDER BY id DESC LIMIT $3`, s.person.ID, kind, limit)
}

// Remembers reports whether there is a memory on a subject, in any status.
func (s *Scope) Remembers(ctx context.Context, kind casefile.MemoryKind, subject string) (bool, error) {
	return queryOne(ctx, s.db, pgx.RowTo[bool],
		`SELECT EXISTS (SELECT FROM memories WHERE person_id = $1 AND kind = $2 AND subject = $3)`, s.person.ID, kind, subject)
}

// SetMemoryAside records that the person dismissed or rejected a memory. Given
// casefile.Active, it takes that back.
func (s *Scope) SetMemoryAside(ctx context.Context, id int64, as casefile.MemoryStatus) error {
	return execOne(ctx, s.db, `UPDATE memories SET set_aside = nullif($3, 'active') WHERE person_id = $1 AND id = $2`, s.person.ID, id, as)
}

// markStale retires the conclusions that a change to the record could alter.
// Food and insulin act for hours, so that includes the hours after the change.
func (s *Scope) markStale(ctx context.Context, changed record.Window) error {
	_, err := s.db.Exec(ctx, `
		UPDATE memories SET status = 'stale'
		WHERE person_id = $1 AND kind = 'conclusion' AND status = 'active'
		  AND held_to >= $2 AND held_from <= $3::timestamptz + interval '6 hours'`, s.person.ID, changed.From, changed.To)
	return err
}
