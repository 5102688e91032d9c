package agents

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
)

// finish asks about what is unexplained, remembers, and gives the answer.
func (in *investigation) finish(ctx context.Context, draft driver.Conclusion, paragraphs ...rails.Checked) error {
	if in.tape.resuming {
		return errDiverged
	}
	answer := casefile.Answer{Structured: in.structured, Outcome: cmp.Or(draft.Outcome, in.ledger.outcome()), Suggestions: draft.Suggestions, Probes: in.ledger.probes}
	if in.attached.Preface != "" {
		preface, _ := rails.Check(in.attached.Preface, rails.Evidence{})
		paragraphs = slices.Insert(paragraphs, 0, preface)
		if draft.Outcome == "" && len(in.attached.Data) > 0 {
			answer.Outcome = casefile.Answered
		}
	}
	if answer.Outcome == casefile.NotUnderstood {
		// Triage can miss, and an emergency that it misses ends up here.
		line, _ := rails.Check(rails.EmergencyLine, rails.Evidence{})
		paragraphs = append(paragraphs, line)
	}
	if slices.Contains(in.ledger.probes, belt.RecommendForUser) && !slices.ContainsFunc(paragraphs, warnsOfAllergens) {
		// A model may leave the caveat out, and nobody should rely on its list without it.
		line, _ := rails.Check(belt.AllergenCaveat, rails.Evidence{})
		paragraphs = append(paragraphs, line)
	}
	if answer.Outcome == casefile.Answered {
		answer.Attribution = in.ledger.attribution()
	}
	if answer.Outcome == casefile.Answered && !in.journal.aside {
		for _, episode := range in.ledger.unexplained() {
			in.ask(ctx, episode, "")
		}
		if !in.troubled {
			in.synthesise(ctx, answer.Attribution)
		}
		if in.journal.err != nil {
			return in.journal.err // A cancelled run teaches nothing.
		}
		if err := in.learn(ctx, answer.Attribution); err != nil {
			return err
		}
	}
	in.journal.answer(ctx, answer, paragraphs...)
	return in.journal.err
}

func warnsOfAllergens(text rails.Checked) bool {
	return strings.Contains(text.Text(), belt.AllergenCaveat)
}

func (in *investigation) learn(ctx context.Context, found *casefile.Attribution) error {
	if found != nil && found.Episode != nil {
		return memory.Conclude(ctx, in.env.Data, in.record, *found)
	}
	for _, statement := range in.belief.unsettled() {
		if err := memory.KeepOpen(ctx, in.env.Data, in.record, statement, in.ledger.reach()); err != nil {
			return err
		}
	}
	return nil
}
