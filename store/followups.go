package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/islet/islet/store/record"
)

// AnalysisJob asks for the whole-record analysis of one person.
type AnalysisJob struct{ PersonJob }

// Kind implements river.JobArgs.
func (AnalysisJob) Kind() string { return "analysis" }

// InsertOpts implements river.JobArgsWithInsertOpts.
func (AnalysisJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: analysisQueue} }

// ContextJob asks for the questions to one person to be brought in step with their record.
type ContextJob struct{ PersonJob }

// Kind implements river.JobArgs.
func (ContextJob) Kind() string { return "context_requests" }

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

func (s *Scope) queueFollowUps(ctx context.Context, changed record.Window) error {
	// A question can wait a while, in which the meal that answers it may be uploaded.
	pace := paceFor(changed)
	for _, job := range []Personal{AnalysisJob{s.within(pace)}, ContextJob{s.within(min(pace, 15*time.Minute))}, MonitorJob{s.within(promptly)}} {
		if err := s.enqueue(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scope) queueAnalysis(ctx context.Context, slot time.Duration) error {
	return s.enqueue(ctx, AnalysisJob{s.within(slot)})
}

// AnalysisPending reports whether an analysis is under way or about to be.
func (s *Scope) AnalysisPending(ctx context.Context) (bool, error) {
	return queryOne(ctx, s.db, pgx.RowTo[bool], `
		SELECT EXISTS (SELECT FROM river_job WHERE kind = $1 AND args @> jsonb_build_object('person_id', $2::bigint)
		               AND state IN ('scheduled', 'available', 'running') AND scheduled_at <= now() + $3::interval)`,
		AnalysisJob{}.Kind(), s.person.ID, promptly)
}
