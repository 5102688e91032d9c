package jobs

import (
	"context"
	"errors"

	"github.com/islet/islet/store"
)

func (c *crew) followUps() {
	forPerson(c, func(ctx context.Context, data *store.Scope, _ store.AnalysisJob) error {
		return errors.Join(c.agents.Analyze(ctx, data), c.agents.CheckGoals(ctx, data))
	})
}
