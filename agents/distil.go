package agents

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/internal/statement"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// distilTime is how long an ending waits for a model.
const distilTime = 20 * time.Second

// distil keeps what the person stated in a conversation and Islet has not kept yet: in
// messages that were cut short, and where a model points at words that it passed over.
// An agent that may not remember, or must ask first, keeps nothing this way.
func (o *Orchestrator) distil(ctx context.Context, data *store.Scope, id string) error {
	runs, err := data.Runs(ctx, id)
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(r casefile.Run) bool { return r.Withdrawn || rails.Triage(r.Question) != rails.NoConcern })
	in := o.newInvestigation(data, casefile.Run{ConversationID: id})
	if err := in.takeAgent(ctx); err != nil {
		return err
	}
	for _, tool := range []string{driver.Remember, driver.TrackPreference} {
		if asks, _ := in.agent.Asks(tool, false); asks || !in.agent.Has(tool) {
			return nil
		}
	}
	// The latest go first, since what is kept is never replaced here.
	slices.Reverse(runs)
	for _, run := range runs {
		if run.Answer != nil {
			continue
		}
		for _, said := range statement.Read(run.Question, data.Person().Calendar, run.AskedAt).Statements {
			if err := keepIfNew(ctx, data, run, said.Quote); err != nil {
				return err
			}
		}
	}
	if in.settings, _, err = o.Model(ctx); store.IsInvalid(err) {
		return nil // Its key cannot be read, so there is no model to ask.
	}
	if err != nil || in.modelSettings().Name == "" {
		return err
	}
	return in.distilWithModel(ctx, runs)
}

// distilWithModel sends only messages that a model has been sent before. A model that fails keeps nothing from ending.
func (in *investigation) distilWithModel(ctx context.Context, runs []casefile.Run) error {
	const mostMessages, mostKept = 20, 8
	data := in.env.Data
	var sent []casefile.Run
	var messages []string
	for _, run := range runs[:min(len(runs), mostMessages)] {
		events, err := data.RunEvents(ctx, run.ID)
		if err != nil {
			return err
		}
		run.Question = statement.Read(run.Question, data.Person().Calendar, run.AskedAt).Rest
		if run.Question != "" && slices.ContainsFunc(events, func(e casefile.Event) bool { return e.Driver != nil && e.Driver.Model != "" }) {
			sent, messages = append(sent, run), append(messages, run.Question)
		}
	}
	if len(sent) == 0 {
		return nil
	}
	patience, stop := context.WithTimeout(ctx, distilTime)
	defer stop()
	tellings, err := llm.New(in.modelSettings(), in.host.config.Prompts).Distil(patience, messages)
	if err != nil {
		slog.Warn("The model could not distil a conversation.", "error", err)
		return nil
	}
	for _, telling := range tellings[:min(len(tellings), mostKept)] {
		for _, in.record = range sent {
			if quote, err := in.ownWords(telling.Quote); err != nil {
				continue
			} else if err := keepIfNew(ctx, data, in.record, quote); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepIfNew leaves alone a subject that memory has in any status, so that old words never undo a later choice.
func keepIfNew(ctx context.Context, data *store.Scope, run casefile.Run, quote string) error {
	said := statement.Of(quote)
	if strings.Contains(quote, "?") || strings.Contains(quote, "(forgotten)") || rails.Dosing(quote) != nil {
		return nil
	}
	told, err := data.MemoriesFrom(ctx, run.ID)
	if err != nil || slices.ContainsFunc(told, func(m casefile.Memory) bool {
		return strings.Contains(m.Text, quote) || strings.Contains(quote, m.Text)
	}) {
		return err
	}
	for _, kind := range []casefile.MemoryKind{casefile.PersonalFact, casefile.Preference} {
		if known, err := data.Remembers(ctx, kind, said.Subject); err != nil || known {
			return err
		}
	}
	_, _, err = data.RememberSaid(ctx, casefile.Memory{
		Kind: said.Kind, Text: quote, Subject: said.Subject, Confidence: said.Confidence, LearnedAt: run.AskedAt, RunID: run.ID,
	})
	return err
}
