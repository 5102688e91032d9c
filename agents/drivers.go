package agents

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/builtin"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// ownTools are the loop's, which work on the run as well as the record.
func (in *investigation) ownTools() []belt.Tool {
	return slices.Concat([]belt.Tool{in.contextTool(), in.diagnosticsTool()}, in.tellingTools(), in.recallTools(), in.shelf().Tools())
}

// mayUse holds the built-in investigator, which plans with every tool, to the agent's.
func (in *investigation) mayUse(tool belt.Tool) bool {
	if in.journal.aside {
		return onlyReads(tool)
	}
	return tool.Risk >= belt.Outside || in.agent.Has(tool.Name)
}

// begin hands the run to a driver, which starts with a clean slate but for the facts.
func (in *investigation) begin(ctx context.Context, change casefile.DriverChange, withBelief bool) error {
	if !strings.EqualFold(in.agent.Name, spec.Default) {
		change.Agent = in.agent.Name
	}
	in.journal.driver(ctx, change)
	in.belief, in.pace, in.obstacle = &belief{}, pace{}, ""
	in.view.Tools = slices.Concat(belt.For(in.env.Holdings), in.ownTools())
	if in.model != nil {
		if err := in.brief(ctx); err != nil {
			return err
		}
	}
	if withBelief {
		in.belief, in.view.Tools = newBelief(in.seeds), append(in.view.Tools, in.beliefTool())
	}
	in.view.Rounds, in.view.MustConclude, in.view.Belief = nil, false, in.belief.snapshot()
	if in.view.Seeds = in.view.Belief.Hypotheses; len(in.view.Seeds) > 0 {
		in.journal.belief(ctx, in.belief)
	}
	return nil
}

// brief gives a model the agent's prompt and tools.
func (in *investigation) brief(ctx context.Context) error {
	outside, err := in.outsideTools(ctx)
	if err != nil {
		return err
	}
	in.view.Tools = append(slices.DeleteFunc(in.view.Tools, func(t belt.Tool) bool { return !in.mayUse(t) }), outside...)
	if len(in.agent.Subagents) > 0 {
		in.view.Tools = append(in.view.Tools, delegateTool(in.agent.Subagents))
	}
	in.view.Format = string(in.agent.Format)
	in.view.Prompt, err = in.assemblePrompt(ctx)
	return err
}

// modelSettings has no Name where the built-in investigator answers.
func (in *investigation) modelSettings() store.ModelSettings {
	if in.settings.Name == "" || in.agent.Model == spec.BuiltIn {
		return store.ModelSettings{}
	}
	settings := in.settings
	settings.Name = cmp.Or(in.agent.Model, settings.Name)
	return settings
}

// reply is a model's answer that has passed.
type reply struct {
	text       rails.Checked
	structured json.RawMessage
}

// consult has the agent's model answer, with one repair. It returns a driver.Failure if the model gives nothing that can be shown.
func (in *investigation) consult(ctx context.Context, withBelief bool) (driver.Conclusion, reply, error) {
	settings := in.modelSettings()
	in.model = llm.New(settings, in.host.config.Prompts)
	if err := in.begin(ctx, casefile.DriverChange{Model: settings.Name}, withBelief); err != nil {
		return driver.Conclusion{}, reply{}, err
	}
	for repaired := false; ; repaired = true {
		draft, err := in.drive(ctx, taped{in.model, &in.tape})
		if err != nil {
			return draft, reply{}, err
		}
		answer, fault := in.review(ctx, draft.Text)
		if fault == "" {
			return draft, answer, nil
		}
		if in.troubled = true; repaired {
			return draft, reply{}, &driver.Failure{Reason: "The model's answer did not pass Islet's checks, even after a repair."}
		}
		in.view.Rounds = append(in.view.Rounds, driver.Round{
			Move:   driver.Move{Conclusion: &draft},
			Advice: "Islet did not show that answer. " + fault + " Write the whole answer again, without mentioning this.",
		})
	}
}

// review gives the answer or else, for the model alone, what is wrong with it.
func (in *investigation) review(ctx context.Context, draft string) (answer reply, fault string) {
	if format := in.agent.Format; format != "" {
		var err error
		if draft, answer.structured, err = structure(draft, format, in.ledger.facts, in.view.Person.Unit); err != nil {
			in.journal.verdict(ctx, "answer", &rails.Violation{Rail: "format", Rule: "response_format"})
			return reply{}, "It does not fit the format: " + err.Error() + "."
		}
	}
	var violation *rails.Violation
	answer.text, violation = in.check(ctx, draft, in.evidence())
	if in.journal.verdict(ctx, "answer", violation); violation != nil {
		return reply{}, in.culprit(draft) + violation.Hint
	}
	return answer, ""
}

// driveWithModel returns a driver.Failure if the built-in investigator should take over.
func (in *investigation) driveWithModel(ctx context.Context) error {
	draft, answer, err := in.consult(ctx, !in.settings.WithoutBelief)
	if err != nil {
		return err
	}
	in.structured = answer.structured
	return in.finish(ctx, draft, answer.text)
}

// driveBuiltIn answers with no model. Taking over from one, it falls back on
// the tools' own words for the model's facts if it cannot read the question.
func (in *investigation) driveBuiltIn(ctx context.Context, takeover string) error {
	if takeover != "" {
		slog.Warn("The built-in investigator took over from the model.", "run", in.record.ID, "reason", takeover)
	}
	inherited := in.ledger
	in.model, in.troubled, in.ledger = nil, takeover != "", inherited.handOver()
	if err := in.begin(ctx, casefile.DriverChange{Reason: takeover}, true); err != nil {
		return err
	}
	in.view.Question = in.rest
	draft, err := in.drive(ctx, builtin.New())
	if err != nil {
		return err
	}
	if draft.Outcome == casefile.NotUnderstood && len(inherited.facts) > 0 {
		in.ledger, draft = inherited, driver.Conclusion{Text: inherited.wording()}
	}
	if len(in.acknowledgements) > 0 {
		draft.Text = strings.Join(appendNew(nil, in.acknowledgements...), " ") + "\n\n" + draft.Text
	}
	paragraphs := []rails.Checked{in.salvage(ctx, draft.Text)}
	switch {
	case in.view.Declined:
		draft.Outcome = casefile.Declined
		paragraphs = slices.Insert(paragraphs, 0, rails.AsksForTreatment.Reply())
	case paragraphs[0].Text() == "":
		return errors.New("no part of the built-in answer passed the rails")
	case in.lead.Name == "":
		notice, _ := rails.Check("*This conversation's agent is not available, so this answer is from Islet's built-in investigator.*", rails.Evidence{})
		paragraphs = append(paragraphs, notice)
	case takeover != "":
		notice, _ := rails.Check("*The model gave no usable answer, so this one is from Islet's built-in investigator.*", rails.Evidence{})
		paragraphs = append(paragraphs, notice)
	}
	return in.finish(ctx, draft, paragraphs...)
}
