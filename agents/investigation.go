package agents

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/llm"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// investigation is the state of one run.
type investigation struct {
	host    *Orchestrator
	record  casefile.Run
	env     *belt.Env
	journal *journal
	// lead is the conversation's agent. It has no name if that could not be had.
	lead     spec.Agent
	settings store.ModelSettings
	seat

	asked    Question
	attached attached
	tape     tape
	// from is where a resumed run had paused.
	from *checkpoint

	memory memory.Memory
	// rest is the question without what it told Islet to keep.
	rest string
	// experienced says that a similar question has been answered well before.
	experienced bool
	proposals   []casefile.Proposal
	// acknowledgements say what was done with what the message told.
	acknowledgements []string

	seeds          []memory.Seed
	ledger         ledger
	requests       []casefile.ContextRequest
	delegations    int
	serverFailures []string
	// troubled says that a draft was blocked or a model failed.
	troubled bool
	// structured is the answer in the agent's format.
	structured json.RawMessage
}

// seat is what belongs to whoever drives, and what a subagent takes over for a while.
type seat struct {
	agent spec.Agent
	// view is what the driver sees.
	view driver.Run
	// model is nil while the built-in investigator drives.
	model  *llm.Model
	belief *belief
	pace   pace
	// obstacle is why the built-in investigator, which cannot go round a denied call, must stop.
	obstacle string
}

func (o *Orchestrator) newInvestigation(data *store.Scope, run casefile.Run) *investigation {
	return &investigation{
		host: o, record: run,
		env:     &belt.Env{Data: data, Now: run.AskedAt},
		journal: &journal{data: data, runID: run.ID, now: o.config.Now},
	}
}

func (in *investigation) investigate(ctx context.Context) error {
	o, data, run := in.host, in.env.Data, in.record
	concern := rails.Triage(run.Question)
	if concern.Urgent() {
		in.journal.answer(ctx, casefile.Answer{Outcome: casefile.Urgent}, concern.Reply())
		return in.journal.err
	}
	settings, _, err := o.Model(ctx)
	var takeover string
	switch {
	case concern == rails.AsksForTreatment || in.journal.aside:
		settings = store.ModelSettings{}
	case store.IsInvalid(err):
		settings, takeover = store.ModelSettings{}, "The model's saved key could not be read."
	case err != nil:
		return err
	}
	in.settings, in.memory = settings, o.memoryOf(data, settings, run.AskedAt)
	if err := in.takeAgent(ctx); err != nil {
		return err
	}
	if err := in.prepare(ctx); err != nil {
		return err
	}
	// "Set a target of 80% in range" only sounds like a setting, and every word of it was read.
	isGoal := in.view.Plan.Goal != nil && in.view.Plan.Goal.Limit != nil && !in.view.Plan.Partial
	in.view.Declined = concern == rails.AsksForTreatment && !isGoal || in.view.Plan.Problem == plan.ErrTreatment
	if err := in.takeAttachment(ctx); err != nil {
		return err
	}

	// A plan that Islet read in full needs no model, and is then never overlooked by one.
	if in.modelSettings().Name != "" && !in.view.Declined && (!in.view.Plan.Found() || in.view.Plan.Partial) {
		err := in.driveWithModel(ctx)
		failure, failed := errors.AsType[*driver.Failure](err)
		if !failed || ctx.Err() != nil {
			return err
		}
		takeover = failure.Reason
	}
	return in.driveBuiltIn(ctx, takeover)
}

// takeAgent falls back on the built-in investigator, which writes nothing, if the
// conversation's agent has been deleted or broken.
func (in *investigation) takeAgent(ctx context.Context) error {
	if in.journal.aside {
		in.lead = spec.Agent{Name: spec.Default, Model: spec.BuiltIn, Approvals: []spec.Approvals{{}}}
	} else if in.from == nil {
		name, err := in.env.Data.ConversationAgent(ctx, in.record.ConversationID)
		if err == nil {
			in.lead, err = in.host.agentCalled(ctx, in.env.Data, name)
		}
		if store.IsInvalid(err) {
			in.lead = spec.Agent{Model: spec.BuiltIn, Approvals: []spec.Approvals{{}}}
		} else if err != nil {
			return err
		}
	} else if err := in.dropWithdrawnServers(ctx); err != nil {
		return err
	}
	in.agent = in.lead
	return nil
}

// survey takes stock of the record and the conversation.
func (in *investigation) survey(ctx context.Context) (err error) {
	data := in.env.Data
	if in.env.Holdings, err = data.Holdings(ctx); err != nil {
		return err
	}
	earlier, err := data.Runs(ctx, in.record.ConversationID)
	if err != nil {
		return err
	}
	// A resumed run may have been overtaken by later questions.
	if i := slices.IndexFunc(earlier, func(r casefile.Run) bool { return r.ID == in.record.ID }); i >= 0 {
		earlier = earlier[:i]
	}
	in.view = driver.Run{
		Person: data.Person(), Holdings: in.env.Holdings, Now: in.env.Now, Question: in.record.Question, Heard: in.view.Heard,
		Earlier: slices.DeleteFunc(earlier, func(r casefile.Run) bool { return r.Answer == nil }),
	}
	return in.readPlan(ctx)
}

// prepare gathers what either driver starts from.
func (in *investigation) prepare(ctx context.Context) (err error) {
	if err := in.survey(ctx); err != nil {
		return err
	}
	// What the message tells comes first, so that what it replaces is not recalled.
	if err := in.hear(ctx); err != nil {
		return err
	}
	var recall casefile.Recall
	if recall, in.seeds, err = in.memory.ForQuestion(ctx, in.record.Question); err != nil {
		return err
	}
	in.journal.recall(ctx, recall)
	in.experienced = slices.ContainsFunc(recall.Past, casefile.Run.Succeeded)
	// Hypotheses reach a driver through its belief, and not at all without one.
	in.view.Memories = slices.DeleteFunc(recall.Used, func(m casefile.Memory) bool { return m.Kind == casefile.OpenHypothesis })
	return in.journal.err
}
