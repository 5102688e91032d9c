package agents

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/builtin"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// begin hands the run to a driver, which starts with a clean slate but for the facts.
func (in *investigation) begin(ctx context.Context, change casefile.DriverChange, withBelief bool) {
	in.journal.driver(ctx, change)
	in.belief, in.pace = &belief{}, pace{}
	in.view.Tools = slices.Concat(belt.For(in.env.Holdings), []belt.Tool{in.contextTool()}, in.tellingTools(), in.recallTools())
	if withBelief {
		in.belief, in.view.Tools = newBelief(in.seeds), append(in.view.Tools, in.beliefTool())
	}
	in.view.Rounds, in.view.MustConclude, in.view.Belief = nil, false, in.belief.snapshot()
	if in.view.Seeds = in.view.Belief.Hypotheses; len(in.view.Seeds) > 0 {
		in.journal.belief(ctx, in.belief)
	}
}

// driveWithModel returns a driver.Failure if the built-in investigator should take over.
func (in *investigation) driveWithModel(ctx context.Context, model *llm.Model, settings store.ModelSettings) error {
	in.model = model
	in.begin(ctx, casefile.DriverChange{Model: settings.Name}, !settings.WithoutBelief)
	for repaired := false; ; repaired = true {
		draft, err := in.drive(ctx, model)
		if err != nil {
			return err
		}
		text, violation := in.check(ctx, draft.Text, in.evidence())
		in.journal.verdict(ctx, "answer", violation)
		if violation == nil {
			return in.finish(ctx, draft, text)
		}
		if in.troubled = true; repaired {
			return &driver.Failure{Reason: "The model's answer did not pass Islet's checks, even after a repair."}
		}
		in.view.Rounds = append(in.view.Rounds, driver.Round{
			Move:   driver.Move{Conclusion: &draft},
			Advice: "Islet did not show that answer. " + in.culprit(draft.Text) + violation.Hint + " Write the whole answer again, without mentioning this.",
		})
	}
}

// driveBuiltIn answers with no model. Taking over from one, it falls back on
// the tools' own words for the model's facts if it cannot read the question.
func (in *investigation) driveBuiltIn(ctx context.Context, takeover string) error {
	inherited := in.ledger
	in.model, in.troubled, in.ledger = nil, takeover != "", inherited.handOver()
	in.begin(ctx, casefile.DriverChange{Reason: takeover}, true)
	in.view.Question = in.rest
	draft, err := in.drive(ctx, builtin.New())
	if err != nil {
		return err
	}
	if draft.Outcome == casefile.NotUnderstood && len(inherited.facts) > 0 {
		in.ledger, draft = inherited, driver.Conclusion{Text: inherited.wording()}
	}
	if len(in.acknowledgements) > 0 {
		draft.Text = strings.Join(in.acknowledgements, " ") + "\n\n" + draft.Text
	}
	paragraphs := []rails.Checked{in.salvage(ctx, draft.Text)}
	switch {
	case in.view.Declined:
		draft.Outcome = casefile.Declined
		paragraphs = slices.Insert(paragraphs, 0, rails.AsksForTreatment.Reply())
	case paragraphs[0].Text() == "":
		return errors.New("no part of the built-in answer passed the rails")
	case takeover != "":
		notice, _ := rails.Check("*The model gave no usable answer, so this one is from Islet's built-in investigator.*", rails.Evidence{})
		paragraphs = append(paragraphs, notice)
	}
	return in.finish(ctx, draft, paragraphs...)
}
