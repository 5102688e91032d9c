package agents

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// AskAside has the built-in investigator answer, and stores nothing: no conversation,
// memory, draft or request for context. The run has no ID, so its log comes with it.
func (o *Orchestrator) AskAside(ctx context.Context, data *store.Scope, question string) (casefile.Run, []casefile.Event, error) {
	text, err := tidyQuestion(strings.ReplaceAll(question, "\x00", ""))
	if err != nil {
		return casefile.Run{}, nil, err
	}
	run := casefile.Run{Question: text, AskedAt: o.Now(), Status: casefile.Finished}
	in := o.newInvestigation(data, run)
	in.journal.aside = true
	if err := in.investigate(ctx); err != nil {
		return run, nil, err
	}
	events := in.journal.unstored
	run.Answer = events[len(events)-1].Answer
	return run, events, nil
}

// onlyReads reports whether a tool neither writes, drafts nor files a request.
func onlyReads(tool belt.Tool) bool {
	keeps := []string{driver.Remember, driver.TrackPreference, driver.RequestContext}
	return tool.Risk == belt.Harmless && !strings.HasPrefix(tool.Name, "propose_") && !slices.Contains(keeps, tool.Name)
}

// Lookup is a tool that only reads, as other programs are offered it.
type Lookup struct {
	Name, Description string
	Schema            *jsonschema.Schema
}

// Lookups lists the tools that LookUp runs.
func Lookups() (lookups []Lookup) {
	for _, tool := range belt.All() {
		if onlyReads(tool) {
			lookups = append(lookups, Lookup{tool.Name, tool.Description, tool.Schema})
		}
	}
	return lookups
}

// LookUp runs one of the Lookups. Quotes are the person's own words. Whatever the
// dosing gate would stop is left out, with a line that says so. Bad arguments are a store.Invalid.
func (o *Orchestrator) LookUp(ctx context.Context, data *store.Scope, name string, arguments json.RawMessage) (result casefile.Result, quotes []string, err error) {
	tools := belt.All()
	i := slices.IndexFunc(tools, func(t belt.Tool) bool { return t.Name == name && onlyReads(t) })
	if i < 0 {
		return result, nil, store.ErrNotFound
	}
	tool, in := tools[i], o.newInvestigation(data, casefile.Run{AskedAt: o.Now()})
	if err := in.survey(ctx); err != nil {
		return result, nil, err
	}
	if tool.Offered != nil && !tool.Offered(in.env.Holdings) {
		return casefile.Result{Lines: []string{"The record holds none of the data that this tool reads."}}, nil, nil
	}
	output, err := tool.Call(ctx, in.env, arguments)
	if bad, isBad := errors.AsType[belt.BadArguments](err); isBad {
		return result, nil, store.Invalid(bad)
	} else if err != nil {
		return result, nil, err
	}
	result = in.ledger.enter(tool, output, 0)
	advises := func(text string) bool { return rails.Dosing(result.Facts.Print(text, data.Person().Unit)) != nil }
	found := len(result.Lines) + len(output.Quotes)
	result.Lines, quotes = slices.DeleteFunc(result.Lines, advises), slices.DeleteFunc(output.Quotes, advises)
	if len(result.Lines)+len(quotes) < found {
		result.Lines = append(result.Lines, "Some text was left out, because it could be read as treatment advice.")
	}
	return result, quotes, nil
}
