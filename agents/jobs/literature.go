package jobs

import (
	"context"
	"time"

	"github.com/islet/islet/agents/internal/pubmed"
	"github.com/islet/islet/store"
)

func (c *crew) literature() {
	every(c, time.Hour, store.LiteratureJob{}, func(ctx context.Context) error { return pubmed.Refresh(ctx, c.store, pubmed.Pace) })
}
