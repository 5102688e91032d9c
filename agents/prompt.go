package agents

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store/casefile"
)

// assemblePrompt is the agent's own part of the system prompt.
func (in *investigation) assemblePrompt(ctx context.Context) (string, error) {
	var parts []string
	for _, piece := range in.agent.Prompt {
		text, err := in.contribute(ctx, piece.Dynamic)
		if err != nil {
			return "", err
		}
		parts = append(parts, cmp.Or(text, piece.Text))
	}
	skills, err := in.skills(ctx)
	return strings.TrimSpace(strings.Join(append(parts, skills), "\n\n")), err
}

func (in *investigation) contribute(ctx context.Context, dynamic spec.Dynamic) (string, error) {
	p := in.view.Person
	switch dynamic {
	case spec.Date:
		return "Today is " + p.Calendar.Local(in.env.Now).Format("Monday 2 January 2006") + ".", nil
	case spec.Profile:
		heading := fmt.Sprintf("## About the person\n\nTheir target range is %s to %s.", p.Target.Low.Number(p.Unit), p.Target.High.Format(p.Unit))
		return in.recite(ctx, heading, casefile.PersonalFact, casefile.Preference)
	case spec.Findings:
		return in.recite(ctx, "## Findings\n\nTheir figures are not facts of this run: the `findings` tool gives those.", casefile.Found)
	case spec.Appointments:
		text := "## Appointments\n"
		past, coming := in.env.Appointments.Split(in.env.Now)
		if len(past) > 0 {
			text += "\n- The last was on " + p.Calendar.Date(past[len(past)-1].At).String() + "."
		}
		if len(coming) > 0 {
			text += "\n- The next is on " + p.Calendar.Date(coming[0].At).String() + "."
		}
		if len(past)+len(coming) == 0 {
			text += "\nNone is stored."
		}
		return text, nil
	}
	return "", nil
}

// recite goes through recall, so that what is withheld stays so and the trace shows what was used.
func (in *investigation) recite(ctx context.Context, heading string, kinds ...casefile.MemoryKind) (string, error) {
	const most = 20
	recall, err := in.memory.Recall(ctx, memory.Query{Kinds: kinds, Limit: most})
	if len(recall.Used)+len(recall.Withheld) > 0 {
		in.journal.recall(ctx, casefile.Recall{Used: recall.Used, Withheld: recall.Withheld})
	}
	lines := []string{heading}
	for _, m := range recall.Used {
		lines, in.ledger.quotes = append(lines, "- "+memory.Describe(m, in.view.Person.Unit)), append(in.ledger.quotes, m.Print(in.view.Person.Unit))
	}
	return strings.Join(lines, "\n"), err
}
