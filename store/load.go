package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Load is the work in hand in all processes, and says nothing of whose it is.
type Load struct {
	Running, Waiting  int
	JobsDue, JobsBusy int
	JobsFailed        int
}

// Load counts runs and jobs.
func (s *Store) Load(ctx context.Context) (Load, error) {
	return queryOne(ctx, s.pool, pgx.RowToStructByPos[Load], `
		SELECT (SELECT count(*) FROM runs WHERE `+stillRunning+`), (SELECT count(*) FROM pauses),
		       count(*) FILTER (WHERE state = 'available'), count(*) FILTER (WHERE state = 'running'),
		       count(*) FILTER (WHERE state IN ('retryable', 'discarded'))
		FROM river_job`)
}
