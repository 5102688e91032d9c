package agents

import (
	"context"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/internal/statement"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

func (o *Orchestrator) memoryOf(data *store.Scope, settings store.ModelSettings, now time.Time) memory.Memory {
	m := memory.Memory{Data: data, Now: now}
	if settings.Name != "" && settings.Embedding != "" {
		m.Meaning = llm.New(settings, o.config.Prompts)
	}
	return m
}

// Recall gives what a run would use and withhold for a question.
func (o *Orchestrator) Recall(ctx context.Context, data *store.Scope, question string) (casefile.Recall, error) {
	settings, _, err := o.Model(ctx)
	if store.IsInvalid(err) || rails.Triage(question) != rails.NoConcern {
		settings = store.ModelSettings{}
	} else if err != nil {
		return casefile.Recall{}, err
	}
	recall, _, err := o.memoryOf(data, settings, o.Now()).ForQuestion(ctx, question)
	return recall, err
}

// Browse is the same recall, a page at a time. Words and kind may be empty.
func (o *Orchestrator) Browse(ctx context.Context, data *store.Scope, words string, kind casefile.MemoryKind, offset, limit int) (casefile.Recall, error) {
	query := memory.Query{Words: words, Limit: limit, Offset: offset}
	if kind != "" {
		query.Kinds = []casefile.MemoryKind{kind}
	}
	return memory.Memory{Data: data, Now: o.Now()}.Recall(ctx, query)
}

// Screen gives a stored memory as recall would: with no words if they read as dosing advice.
func Screen(data *store.Scope, m casefile.Memory) casefile.Memory {
	return memory.Screen(m, data.Person().Unit)
}

// CorrectMemory puts the person's words in a memory's place, and returns the new memory's ID.
func (o *Orchestrator) CorrectMemory(ctx context.Context, data *store.Scope, id int64, words string) (int64, error) {
	words = strings.TrimRight(strings.Join(strings.Fields(words), " "), ".")
	if !statement.Quotable(words) {
		return 0, store.Invalid("Put it in one short sentence: at least two words, and at most 200 characters.")
	}
	said := statement.Of(words)
	return data.CorrectMemory(ctx, id, casefile.Memory{
		Kind: said.Kind, Text: said.Quote, Subject: said.Subject, Confidence: 1, Confirmed: true, LearnedAt: o.Now(),
	})
}
