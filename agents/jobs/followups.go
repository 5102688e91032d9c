package jobs

import (
	"context"

	"github.com/islet/islet/store"
)

func (c *crew) followUps() {
	forPerson(c, func(ctx context.Context, data *store.Scope, _ store.AnalysisJob) error {
		return c.agents.Analyze(ctx, data)
	})
}
