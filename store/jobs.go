package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/islet/islet/store/record"
)

// AnalysisJob asks for the whole-record analysis of one person.
type AnalysisJob struct {
	PersonID int64 `json:"person_id"`
	// Due ends a slot of time, and all the changes within a slot share one job. As
	// that starts only once its slot is over, a change while it runs gets another.
	Due time.Time `json:"due"`
}

// Kind is stored with each job, so it never changes.
func (AnalysisJob) Kind() string { return "analysis" }

// The lengths of a slot. The analysis reads only days that are over, so a live
// feed of readings has no need to hurry it.
const (
	promptly = 3 * time.Second
	hourly   = time.Hour
)

func paceFor(added record.Window) time.Duration {
	if time.Since(added.From) < 24*time.Hour {
		return hourly
	}
	return promptly
}

// queueAnalysis must be called inside Atomically.
func (s *Scope) queueAnalysis(ctx context.Context, slot time.Duration) error {
	tx, inTransaction := s.db.(pgx.Tx)
	if !inTransaction {
		return errors.New("a job must be queued in the transaction that calls for it")
	}
	client, err := jobQueue()
	if err != nil {
		return err
	}
	job := AnalysisJob{PersonID: s.person.ID, Due: time.Now().UTC().Truncate(slot).Add(slot)}
	_, err = client.InsertTx(ctx, tx, job, &river.InsertOpts{ScheduledAt: job.Due, MaxAttempts: 5, UniqueOpts: river.UniqueOpts{ByArgs: true}})
	return err
}

// jobQueue only inserts, in its caller's transaction, so one serves every store.
var jobQueue = sync.OnceValues(func() (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(nil), &river.Config{})
})

// AnalysisPending reports whether an analysis is under way or about to be.
func (s *Scope) AnalysisPending(ctx context.Context) (bool, error) {
	return queryOne(ctx, s.db, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM river_job WHERE kind = $1 AND args @> jsonb_build_object('person_id', $2::bigint)
		               AND state IN ('scheduled', 'available', 'running') AND scheduled_at <= now() + $3::interval)`,
		AnalysisJob{}.Kind(), s.person.ID, promptly)
}

// ScopeOf is the scope of the person whom a job names.
func (s *Store) ScopeOf(ctx context.Context, job AnalysisJob) (*Scope, error) {
	person, err := queryOne(ctx, s.pool, scanPerson, selectPeople+` WHERE id = $1`, job.PersonID)
	return s.Scope(person), err
}

// Work starts doing the queued jobs, beside any other process that does. Stop
// waits for those under way until its context ends, and then cancels them, to be tried again.
func (s *Store) Work(ctx context.Context, workers *river.Workers) (stop func(context.Context), err error) {
	client, err := river.NewClient(riverpgxv5.New(s.pool), &river.Config{
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}},
		Workers: workers,
		Logger:  slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
		// A job whose process was killed is taken up again after this long.
		RescueStuckJobsAfter: 5 * time.Minute,
	})
	if err != nil {
		return nil, err
	}
	working, cancel := context.WithCancel(context.WithoutCancel(ctx))
	if err := client.Start(working); err != nil {
		cancel()
		return nil, fmt.Errorf("start the background jobs: %w", err)
	}
	return func(ctx context.Context) {
		_ = client.Stop(ctx) // It fails only when ctx ends.
		cancel()
		<-client.Stopped()
	}, nil
}
