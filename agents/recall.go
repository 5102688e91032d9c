package agents

import (
	"context"

	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// Recall gives what a run would use and withhold for a question. With no
// question it gives the newest memories of all.
func (o *Orchestrator) Recall(ctx context.Context, data *store.Scope, question string) (casefile.Recall, error) {
	return memory.Recall(ctx, data, question, o.Now())
}
