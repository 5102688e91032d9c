package agents

import (
	"context"
	"net/url"

	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/store"
)

// Model gives the settings that the next run will use, and whether they were
// fixed at start-up and so cannot be changed in the app.
func (o *Orchestrator) Model(ctx context.Context) (settings store.ModelSettings, fixed bool, err error) {
	switch {
	case o.config.BuiltInOnly:
		return settings, true, nil
	case o.config.Model.Name != "":
		return o.config.Model, true, nil
	}
	settings, err = o.store.ModelSettings(ctx)
	return settings, false, err
}

// CheckModel finds what is wrong with settings, without connecting.
func CheckModel(settings store.ModelSettings) error {
	if settings.Name == "" {
		return nil
	}
	address, err := url.Parse(settings.URL)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" || address.User != nil {
		return store.Invalid("A model needs its server's address, such as http://localhost:11434/v1.")
	}
	return nil
}

// TestModel asks a model to call a tool, sending no health data. The error's
// text is fit to show.
func (o *Orchestrator) TestModel(ctx context.Context, settings store.ModelSettings) error {
	if err := CheckModel(settings); err != nil {
		return err
	}
	return llm.New(settings, o.config.Prompts).Test(ctx)
}
