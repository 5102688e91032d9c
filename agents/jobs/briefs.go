package jobs

import (
	"context"

	"github.com/islet/islet/agents/brief"
	"github.com/islet/islet/store"
)

func (c *crew) briefs() {
	forPerson(c, func(ctx context.Context, data *store.Scope, job store.BriefJob) error {
		return brief.Prepare(ctx, data, job, c.agents.Now())
	})
}
