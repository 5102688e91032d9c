package agents

import (
	"context"
	"fmt"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/agents/internal/statement"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// recallTools look into memory. What they find is quoted, and never becomes a fact.
func (in *investigation) recallTools() []belt.Tool {
	tools := []belt.Tool{
		belt.New(driver.GetUserProfile, "Lists what the person has told Islet about themselves, and their preferences.", in.profile),
		belt.New(driver.SearchMemory, "Searches memories, files, and the questions of earlier conversations, by topic or by when they were asked.", in.searchMemory),
	}
	if in.experienced {
		tools = append(tools, belt.New(driver.RecallPastReasoning,
			"Shows which tools answered similar questions well before, and what they found. It helps to choose tools for an open-ended question.", in.pastReasoning))
	}
	return tools
}

func (in *investigation) profile(ctx context.Context, _ *belt.Env, _ struct{}) (belt.Output, error) {
	const most = 20
	recall, err := in.memory.Recall(ctx, memory.Query{Kinds: []casefile.MemoryKind{casefile.PersonalFact, casefile.Preference}, Limit: most})
	if err != nil {
		return belt.Output{}, err
	}
	output := in.recalled(recall)
	output.Cut = len(recall.Used) == most
	return output, nil
}

func (in *investigation) searchMemory(ctx context.Context, env *belt.Env, query driver.MemoryQuery) (belt.Output, error) {
	var asked record.Window
	if query.When != "" {
		period, _, err := question.ReadPeriod(query.When, env.Context())
		if err != nil {
			return belt.Output{}, belt.BadArguments("`when` takes words for a period, such as yesterday, last week or March.")
		}
		asked = period.Window
	}
	recall, err := in.memory.Recall(ctx, memory.Query{Words: query.Query, Asked: asked})
	if err != nil {
		return belt.Output{}, err
	}
	if strings.TrimSpace(query.Query) == "" {
		recall.Used, recall.Withheld = nil, nil // It asked only about conversations.
	}
	for i, past := range recall.Past {
		// What a message told is a memory with a status of its own, and must not come back this way.
		recall.Past[i].Question = statement.Read(past.Question, in.view.Person.Calendar, past.AskedAt).Rest
	}
	output := in.recalled(recall)
	output.Scope = asked
	if asks, _ := in.agent.Asks(belt.SearchFiles, false); asks || !in.agent.Has(belt.SearchFiles) || query.When != "" {
		return output, nil
	}
	files, err := in.shelf().Search(ctx, env, belt.FileSearch{Words: query.Query})
	if !files.NoData {
		output.NoData, output.Claims, output.Parts, output.Quotes = false, files.Claims, files.Parts, append(output.Quotes, files.Quotes...)
	}
	return output, err
}

// recalled quotes what may be used.
func (in *investigation) recalled(recall casefile.Recall) belt.Output {
	output := belt.Output{Recall: recall, NoData: len(recall.Used)+len(recall.Past) == 0}
	for _, m := range recall.Used {
		output.Quotes = append(output.Quotes, m.Print(in.view.Person.Unit))
	}
	calendar := in.view.Person.Calendar
	for _, past := range recall.Past {
		output.Quotes = append(output.Quotes, fmt.Sprintf("Asked on %s: %s %s", calendar.Date(past.AskedAt), past.Question, causeOf(past)))
		output.Periods = append(output.Periods, calendar.Day(calendar.Date(past.AskedAt)))
	}
	if output.NoData {
		output.Claims = []casefile.Claim{casefile.Say("I remember nothing on that.")}
	}
	return output
}

func causeOf(run casefile.Run) string {
	if found := run.Answer.Attribution; found != nil {
		return "(" + found.Cause.Label() + ")"
	}
	return ""
}

func (in *investigation) pastReasoning(ctx context.Context, _ *belt.Env, query driver.ReasoningQuery) (belt.Output, error) {
	const most = 5
	past, err := in.memory.Reasoning(ctx, query.About, most)
	output := belt.Output{Recall: casefile.Recall{Past: past}, NoData: true} // It says nothing of the record.
	for _, run := range past {
		line := "An earlier run used " + strings.Join(run.Answer.Probes, ", ") + "."
		if found := run.Answer.Attribution; found != nil {
			line += " It concluded: " + strings.ToLower(found.Cause.Label()) + "."
		}
		if run.Rating == casefile.ThumbsUp {
			line += " You found it helpful."
		}
		output.Claims = append(output.Claims, casefile.Say(line))
	}
	if len(past) == 0 {
		output.Claims = []casefile.Claim{casefile.Say("No similar question has been answered before.")}
	}
	return output, err
}
