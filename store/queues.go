package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river/rivertype"

	"github.com/islet/islet/store/casefile"
)

// Everyone stands in place of a person's ID to take in all jobs, which is for the administrator.
const Everyone int64 = 0

const jobOfPerson = `($1::bigint = 0 OR args @> jsonb_build_object('person_id', $1::bigint))`

// Workloads counts each kind of job. River keeps those that are done for a day, and those that failed for a week.
func (s *Store) Workloads(ctx context.Context, personID int64) ([]casefile.Workload, error) {
	return queryAll(ctx, s.pool, pgx.RowToStructByPos[casefile.Workload], `
		SELECT queue, kind, count(*) FILTER (WHERE state IN ('scheduled', 'available', 'pending')), count(*) FILTER (WHERE state = 'running'),
		       count(*) FILTER (WHERE state = 'completed'), count(*) FILTER (WHERE state IN ('retryable', 'discarded')),
		       coalesce(now() - min(scheduled_at) FILTER (WHERE state IN ('scheduled', 'available') AND scheduled_at < now()), '0')
		FROM river_job WHERE `+jobOfPerson+` GROUP BY queue, kind ORDER BY queue, kind`, personID)
}

// FailedJobs lists the latest whose last try failed.
func (s *Store) FailedJobs(ctx context.Context, personID int64, limit int) ([]casefile.FailedJob, error) {
	return queryAll(ctx, s.pool, func(row pgx.CollectableRow) (job casefile.FailedJob, err error) {
		var last rivertype.AttemptError
		var next *time.Time
		err = row.Scan(&job.ID, &job.Kind, &job.Attempts, &last, &next)
		if job.At, job.Error = last.At, last.Error; next != nil {
			job.Next = *next
		}
		return job, err
	}, `SELECT id, kind, attempt, errors[cardinality(errors)], CASE WHEN state <> 'discarded' THEN scheduled_at END FROM river_job
		WHERE `+jobOfPerson+` AND state IN ('retryable', 'discarded') AND cardinality(errors) > 0 ORDER BY attempted_at DESC LIMIT $2`, personID, limit)
}

// RetryJob has a failed job tried again at once.
func (s *Store) RetryJob(ctx context.Context, personID, jobID int64) error {
	client, err := jobQueue()
	if err != nil {
		return err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := execOne(ctx, tx, `SELECT FROM river_job WHERE `+jobOfPerson+` AND id = $2 AND state IN ('retryable', 'discarded') FOR UPDATE`, personID, jobID); err != nil {
			return err
		}
		_, err := client.JobRetryTx(ctx, tx, jobID)
		return err
	})
	if isUniqueViolation(err) {
		return Invalid("The same job is in the queue already.")
	}
	return err
}

// ModelUse tells how the person's latest question to a model went. It returns ErrNotFound if none of their last hundred had one.
func (s *Scope) ModelUse(ctx context.Context) (casefile.ModelUse, error) {
	return queryOne(ctx, s.db, pgx.RowToStructByPos[casefile.ModelUse], `
		SELECT asked_at, coalesce((SELECT max(event #>> '{driver,reason}') FROM run_events WHERE run_id = r.id), '')
		FROM (SELECT id, asked_at, position, status FROM runs WHERE person_id = $1 ORDER BY position DESC LIMIT 100) r
		WHERE status = 'finished' AND EXISTS (SELECT FROM run_events WHERE run_id = r.id AND event #> '{driver,model}' IS NOT NULL)
		ORDER BY position DESC LIMIT 1`, s.person.ID)
}
