package agents

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/builtin"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// stepLimit is the only hard stop besides the person's Cancel.
const stepLimit = 12

// investigation is the state of one run.
type investigation struct {
	record  casefile.Run
	env     *belt.Env
	journal *journal
	// view is what the driver sees.
	view driver.Run
	// model is nil while the built-in investigator drives.
	model *llm.Model

	memory memory.Memory
	// rest is the question without what it told Islet to keep.
	rest string
	// experienced says that a similar question has been answered well before.
	experienced bool
	proposals   []casefile.Proposal
	// acknowledgements say what was done with what the message told.
	acknowledgements []string

	seeds    []memory.Seed
	ledger   ledger
	belief   *belief
	pace     pace
	requests []casefile.ContextRequest
	// troubled says that a draft was blocked or a model failed.
	troubled bool
}

func (o *Orchestrator) investigate(ctx context.Context, data *store.Scope, run casefile.Run) error {
	in := &investigation{
		record:  run,
		env:     &belt.Env{Data: data, Now: run.AskedAt},
		journal: &journal{data: data, runID: run.ID, now: o.config.Now},
	}
	concern := rails.Triage(run.Question)
	if concern.Urgent() {
		in.journal.answer(ctx, casefile.Answer{Outcome: casefile.Urgent}, concern.Reply())
		return in.journal.err
	}
	settings, _, err := o.Model(ctx)
	var takeover string
	switch {
	case concern == rails.AsksForTreatment:
		settings = store.ModelSettings{}
	case store.IsInvalid(err):
		settings, takeover = store.ModelSettings{}, "The model's saved key could not be read."
	case err != nil:
		return err
	}
	in.memory = o.memoryOf(data, settings, run.AskedAt)
	if err := in.prepare(ctx); err != nil {
		return err
	}
	in.view.Declined = concern == rails.AsksForTreatment

	if settings.Name != "" {
		err := in.driveWithModel(ctx, llm.New(settings, o.config.Prompts), settings)
		failure, failed := errors.AsType[*driver.Failure](err)
		if !failed || ctx.Err() != nil {
			return err
		}
		takeover = failure.Reason
	}
	return in.driveBuiltIn(ctx, takeover)
}

// prepare gathers what either driver starts from.
func (in *investigation) prepare(ctx context.Context) (err error) {
	data := in.env.Data
	if in.env.Holdings, err = data.Holdings(ctx); err != nil {
		return err
	}
	earlier, err := data.Runs(ctx, in.record.ConversationID)
	if err != nil {
		return err
	}
	in.view = driver.Run{
		Person: data.Person(), Holdings: in.env.Holdings, Now: in.env.Now, Question: in.record.Question,
		Earlier: slices.DeleteFunc(earlier, func(r casefile.Run) bool { return r.Answer == nil }),
	}
	// What the message tells comes first, so that what it replaces is not recalled.
	if err := in.hear(ctx); err != nil {
		return err
	}
	recall, err := in.memory.Recall(ctx, memory.Query{Words: in.record.Question, WithPinned: true})
	if err != nil {
		return err
	}
	in.journal.recall(ctx, recall)
	in.view.Memories, in.experienced = recall.Used, slices.ContainsFunc(recall.Past, casefile.Run.Succeeded)
	if in.seeds, err = memory.Seeds(ctx, data); err != nil {
		return err
	}
	return in.journal.err
}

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

// drive is the one loop: probe, update, decide.
func (in *investigation) drive(ctx context.Context, d driver.Driver) (driver.Conclusion, error) {
	for in.journal.err == nil {
		move, err := d.Next(ctx, &in.view)
		if move.Reading != "" {
			in.journal.reading(ctx, move.Reading)
		}
		if move.Usage != nil {
			in.journal.usage(ctx, *move.Usage)
		}
		switch {
		case err != nil:
			return driver.Conclusion{}, err
		case move.Conclusion != nil:
			return *move.Conclusion, nil
		case in.view.MustConclude:
			return driver.Conclusion{}, &driver.Failure{Reason: "The model reached the step limit without an answer."}
		}
		round, err := in.play(ctx, move)
		if err != nil {
			return driver.Conclusion{}, err
		}
		in.view.Rounds, in.view.Belief = append(in.view.Rounds, round), in.belief.snapshot()
	}
	return driver.Conclusion{}, in.journal.err
}

// play runs a move's calls in order, and then advises on the next move.
func (in *investigation) play(ctx context.Context, move driver.Move) (driver.Round, error) {
	round := driver.Round{Move: move}
	before := in.progress()
	for i, call := range move.Calls {
		step, err := in.step(ctx, call, i)
		if err != nil {
			return round, err
		}
		round.Steps = append(round.Steps, step)
	}
	var advice casefile.Advice
	if in.view.MustConclude = len(in.view.Rounds)+1 >= stepLimit; in.view.MustConclude {
		advice = casefile.Advice{Text: "That was the last step allowed. Answer now from what is known.", Stop: !in.pace.nudged}
	} else {
		advice = in.pace.advise(in.belief, in.progress() > before, in.unexamined())
	}
	if advice.Text != "" {
		in.journal.advice(ctx, advice)
	}
	round.Advice = advice.Text
	return round, nil
}

// progress grows with each new finding and each real change of belief.
func (in *investigation) progress() int { return in.ledger.findings() + in.belief.revisions }

// finish asks about what is unexplained, remembers, and gives the answer.
func (in *investigation) finish(ctx context.Context, draft driver.Conclusion, paragraphs ...rails.Checked) error {
	answer := casefile.Answer{Outcome: cmp.Or(draft.Outcome, in.ledger.outcome()), Suggestions: draft.Suggestions, Probes: in.ledger.probes}
	if answer.Outcome == casefile.Answered {
		answer.Attribution = in.ledger.attribution()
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
