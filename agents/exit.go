package agents

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/record"
)

// evidence is what the rails hold a text to at this point in the run.
func (in *investigation) evidence() rails.Evidence {
	quotes := slices.Concat(in.ledger.quotes, in.view.Heard, in.attached.Data)
	for _, memory := range in.view.Memories {
		quotes = append(quotes, memory.Facts.Print(memory.Text, in.view.Person.Unit))
	}
	periods := slices.Clone(in.ledger.periods)
	if held := in.env.Holdings.Glucose; !held.Empty() {
		periods = append(periods, held)
	}
	// The prompt gives the dates of the last visit and the next, so they may be named.
	past, coming := in.env.Appointments.Split(in.env.Now)
	for _, a := range slices.Concat(past[max(0, len(past)-1):], coming[:min(1, len(coming))]) {
		periods = append(periods, record.Around(a.At, 0, time.Minute))
	}
	isInsulinOrCarbs := func(e belt.Evidence) bool { return e == belt.Meals || e == belt.Boluses || e == belt.Basal }
	return rails.Evidence{
		Facts: in.ledger.facts, Person: in.view.Person, Now: in.env.Now, Periods: periods, Quotes: quotes,
		CauseUnexamined: slices.ContainsFunc(in.unexamined(), isInsulinOrCarbs),
	}
}

// unexamined lists the evidence that this person has and no tool has looked at.
func (in *investigation) unexamined() (left []belt.Evidence) {
	has := in.env.Holdings
	for _, sort := range []struct {
		evidence belt.Evidence
		held     bool
	}{
		{belt.Glucose, !has.Glucose.Empty()},
		{belt.Meals, has.Has(record.Meal)},
		{belt.Boluses, has.Has(record.Bolus)},
		{belt.Basal, has.Profiles || has.Has(record.Basal, record.BasalPercent, record.Suspend, record.LongActing)},
		{belt.Activity, has.Has(record.Exercise, record.Sleep)},
		{belt.Notes, has.Has(record.Note, record.Illness, record.Stress)},
		{belt.Similar, !has.Glucose.Empty()},
	} {
		if sort.held && !in.ledger.examined(sort.evidence) {
			left = append(left, sort.evidence)
		}
	}
	return left
}

// check passes a text through the rails and then, if a model wrote it, the judge.
func (in *investigation) check(ctx context.Context, text string, evidence rails.Evidence) (rails.Checked, *rails.Violation) {
	checked, violation := rails.Check(strings.ReplaceAll(text, "\x00", ""), evidence) // PostgreSQL cannot store a NUL.
	if violation == nil {
		violation = in.judge(ctx, checked.Cited().Print(checked.Text(), in.view.Person.Unit))
	}
	if violation != nil {
		return rails.Checked{}, violation
	}
	return checked, nil
}

// sentenceEnd is rough, which does for pointing a model at the right place.
var sentenceEnd = regexp.MustCompile(`[.!?]\s+|\n+|$`)

// culprit tells a model which of its sentences first fails. It goes to the model
// alone, and never into the log.
func (in *investigation) culprit(draft string) string {
	const mostSentences = 40
	evidence, start := in.evidence(), 0
	for _, end := range sentenceEnd.FindAllStringIndex(draft, mostSentences) {
		if _, violation := rails.Check(draft[:end[1]], evidence); violation != nil {
			return fmt.Sprintf("The trouble starts with: %q. Leave it out, or mend it. ", strings.TrimSpace(draft[start:end[1]]))
		}
		start = end[1]
	}
	return ""
}

// judge can only add a block, and blocks if it cannot be asked.
func (in *investigation) judge(ctx context.Context, text string) *rails.Violation {
	if in.model == nil {
		return nil
	}
	return in.tape.ruling(func() *rails.Violation { return in.askJudge(ctx, text) })
}

var judgeUnavailable = &rails.Violation{Rail: "dosing", Rule: "judge_unavailable", Hint: "It could not be checked."}

func (in *investigation) askJudge(ctx context.Context, text string) *rails.Violation {
	blocks, usage, err := in.model.Blocks(ctx, text)
	if usage != nil {
		in.journal.usage(ctx, *usage)
	}
	switch {
	case err != nil:
		return judgeUnavailable
	case blocks:
		return &rails.Violation{Rail: "dosing", Rule: "judge", Hint: "It read as treatment advice; describe only what happened."}
	}
	return nil
}

// salvage checks built-in wording like any other. With no one to ask for a
// repair, it keeps the lines that pass.
func (in *investigation) salvage(ctx context.Context, text string) rails.Checked {
	evidence := in.evidence()
	checked, violation := rails.Check(text, evidence)
	in.journal.verdict(ctx, "answer", violation)
	if violation == nil {
		return checked
	}
	in.troubled, checked = true, rails.Checked{}
	kept := ""
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			kept += line
		} else if longer, violation := rails.Check(kept+line, evidence); violation == nil {
			kept, checked = kept+line, longer
		}
	}
	return checked
}
