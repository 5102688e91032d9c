package agents

import (
	"context"

	"github.com/islet/islet/store"
)

// askUnprompted runs an investigation that Islet starts itself. Nobody asked, so nothing
// is sent to a model, and everyone who may ask can read it, whoever's request led here.
func (o *Orchestrator) askUnprompted(ctx context.Context, data *store.Scope, question string) (runID string, err error) {
	builtIn := New(o.store, Config{BuiltInOnly: true, Now: o.config.Now})
	defer builtIn.close()
	run, err := builtIn.Ask(ctx, data.AsIslet(), Question{Text: question})
	if err != nil {
		return "", err
	}
	return run.ID, nil
}
