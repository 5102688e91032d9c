package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/islet/islet/store/casefile"
)

const (
	// A topic is fetched again after libraryRefresh. Unchecked for libraryLife, it is
	// no longer shown, since a paper may have been retracted meanwhile.
	libraryRefresh = 7 * 24 * time.Hour
	libraryLife    = 30 * 24 * time.Hour
)

// LiteratureJob asks for the topics that are due to be fetched.
type LiteratureJob struct{}

// Kind implements river.JobArgs.
func (LiteratureJob) Kind() string { return "literature" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (LiteratureJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: networkQueue} }

// SetLiterature turns citations on or off for the person.
func (s *Scope) SetLiterature(ctx context.Context, on bool) error {
	if !on {
		_, err := s.db.Exec(ctx, `DELETE FROM literature_readers WHERE person_id = $1`, s.person.ID)
		return err
	}
	client, err := jobQueue()
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `INSERT INTO literature_readers VALUES ($1) ON CONFLICT DO NOTHING`, s.person.ID); err != nil {
			return err
		}
		_, err := client.InsertTx(ctx, tx, LiteratureJob{}, nil)
		return err
	})
}

// Library gives the citations at hand, and never waits for PubMed.
func (s *Scope) Library(ctx context.Context) (casefile.Library, error) {
	return queryOne(ctx, s.db, pgx.RowTo[casefile.Library], `
		SELECT coalesce(jsonb_object_agg(topic, papers), '{}') FROM literature
		WHERE fetched_at > now() - $2::interval AND EXISTS (SELECT FROM literature_readers WHERE person_id = $1)`, s.person.ID, libraryLife)
}

// LiteratureState says whether the person has literature on, and what went wrong in the last fetch, if anything.
func (s *Scope) LiteratureState(ctx context.Context) (on bool, problem string, err error) {
	err = s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM literature_readers WHERE person_id = $1),
		coalesce((SELECT problem FROM literature_turn), '')`, s.person.ID).Scan(&on, &problem)
	return on, problem, err
}

// TakeLiteratureTurn gives the topics to fetch, and keeps every other process off PubMed until
// EndLiteratureTurn. It gives none if nobody has literature on, or it is not yet time.
func (s *Store) TakeLiteratureTurn(ctx context.Context) ([]casefile.ResearchTopic, error) {
	due, err := queryAll(ctx, s.pool, pgx.RowTo[casefile.ResearchTopic], `
		SELECT topic FROM unnest($1::text[]) AS wanted (topic) LEFT JOIN literature USING (topic)
		WHERE EXISTS (SELECT FROM literature_readers) AND (fetched_at IS NULL OR fetched_at < now() - $2::interval)
		ORDER BY fetched_at NULLS FIRST, topic`, casefile.ResearchTopics(), libraryRefresh)
	if err != nil || len(due) == 0 {
		return nil, err
	}
	err = execOne(ctx, s.pool, `INSERT INTO literature_turn AS turn VALUES (true, now() + $1::interval, '')
		ON CONFLICT (only_row) DO UPDATE SET not_before = excluded.not_before WHERE turn.not_before <= now()`, leaseLength)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return due, err
}

// EndLiteratureTurn notes any problem, in words that are safe to show, and how long to leave PubMed alone.
func (s *Store) EndLiteratureTurn(ctx context.Context, problem string, rest time.Duration) error {
	return execOne(context.WithoutCancel(ctx), s.pool, `UPDATE literature_turn SET problem = $1, not_before = now() + $2::interval`, problem, rest)
}

// SetCitations replaces a topic's.
func (s *Store) SetCitations(ctx context.Context, topic casefile.ResearchTopic, citations []casefile.Citation) error {
	_, err := s.pool.Exec(ctx, `INSERT INTO literature VALUES ($1, $2, now()) ON CONFLICT (topic) DO UPDATE SET papers = $2, fetched_at = now()`,
		topic, append([]casefile.Citation{}, citations...))
	return err
}
