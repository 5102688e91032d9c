package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// AddMentions links names to the message that they were found in.
func (s *Scope) AddMentions(ctx context.Context, runID string, mentions []casefile.Mention) error {
	var batch pgx.Batch
	for _, m := range mentions {
		batch.Queue(`INSERT INTO mentions SELECT id, $1, $3, $4 FROM runs WHERE person_id = $1 AND id = $2 ON CONFLICT DO NOTHING`,
			s.person.ID, runID, m.Kind, plainText(m.Name))
	}
	return s.db.SendBatch(ctx, &batch).Close()
}

// Mentions lists the latest, by kind and name.
func (s *Scope) Mentions(ctx context.Context) ([]casefile.Mention, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[casefile.Mention], `
		SELECT kind, name, run_id FROM (
			SELECT m.*, position FROM mentions m JOIN runs r ON r.id = run_id WHERE m.person_id = $1 AND `+s.visibleRun()+`
			ORDER BY position DESC LIMIT 500
		) AS latest ORDER BY kind, lower(name), position DESC`, s.person.ID)
}

// AcceptProposal commits the entry proposed in a run's event, as the person left
// it. A second tap stores nothing.
func (s *Scope) AcceptProposal(ctx context.Context, runID string, seq int, entry record.Event) error {
	return s.CommitProposal(ctx, runID, seq, func(tx *Scope) error {
		_, err := tx.Report(ctx, entry)
		return err
	})
}

// CommitProposal saves what a run's event proposed, unless that has been done.
func (s *Scope) CommitProposal(ctx context.Context, runID string, seq int, save func(*Scope) error) error {
	return s.Atomically(ctx, func(tx *Scope) error {
		tag, err := tx.db.Exec(ctx, `
			INSERT INTO accepted_proposals SELECT run_id, seq, person_id FROM run_events
			WHERE person_id = $1 AND run_id = $2 AND seq = $3 AND event ? 'proposal' ON CONFLICT DO NOTHING`, s.person.ID, asUUID(runID), seq)
		if err == nil && tag.RowsAffected() > 0 {
			err = save(tx)
		}
		return err
	})
}

// AcceptedProposals lists the events of a run whose entries were committed.
func (s *Scope) AcceptedProposals(ctx context.Context, runID string) ([]int, error) {
	return queryAll(ctx, s.db, pgx.RowTo[int], `SELECT seq FROM accepted_proposals WHERE person_id = $1 AND run_id = $2`, s.person.ID, asUUID(runID))
}
