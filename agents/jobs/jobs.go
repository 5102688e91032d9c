// Package jobs does the work that follows a change in a record, from the store's queue.
package jobs

import (
	"context"
	"errors"

	"github.com/riverqueue/river"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
)

// Start works until stop is called, which must be before the store is closed.
func Start(ctx context.Context, s *store.Store, o *agents.Orchestrator) (stop func(context.Context), err error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, &analyst{store: s, agents: o})
	return s.Work(ctx, workers)
}

// analyst runs the whole-record analysis, which is safe to repeat.
type analyst struct {
	river.WorkerDefaults[store.AnalysisJob]
	store  *store.Store
	agents *agents.Orchestrator
}

func (a *analyst) Work(ctx context.Context, job *river.Job[store.AnalysisJob]) error {
	data, err := a.store.ScopeOf(ctx, job.Args)
	if errors.Is(err, store.ErrNotFound) {
		return nil // The person has been deleted since.
	}
	if err != nil {
		return err
	}
	return a.agents.Analyze(ctx, data)
}
