package agents

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/builtin"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store/casefile"
)

// mostDelegations bounds a run, since each has a step limit of its own.
const mostDelegations = 6

// delegateTool only describes the call. The loop runs it, since it can pause.
func delegateTool(subagents []spec.Agent) belt.Tool {
	tool := belt.New[driver.Delegation](driver.Delegate, "Hands a task to a subagent, and returns its answer, whose facts you may cite. The subagents:", nil)
	for _, sub := range subagents {
		tool.Description += fmt.Sprintf("\n- %s: %s", sub.Name, sub.Description)
		tool.Schema.Properties["agent"].Enum = append(tool.Schema.Properties["agent"].Enum, sub.Name)
	}
	return tool
}

// delegate runs the one loop again for a subagent. It shares the ledger, so that a
// fact has one ID in the run, and its answer passes the rails like any other.
func (in *investigation) delegate(ctx context.Context, tool belt.Tool, call driver.Call) (driver.Step, error) {
	step := driver.Step{Call: call}
	var task driver.Delegation
	err := json.Unmarshal(call.Arguments, &task)
	i := slices.IndexFunc(in.agent.Subagents, func(sub spec.Agent) bool { return strings.EqualFold(sub.Name, task.Agent) })
	switch in.delegations++; {
	case err != nil || i < 0 || strings.TrimSpace(task.Task) == "" || len(task.Task) > 4*LongestQuestion:
		step.Result.Error = "Give `agent`, one of the subagents, and `task`, a short question for it."
	case rails.Triage(task.Task) != rails.NoConcern:
		step.Result.Error = "That task asks about treatment or an emergency, which no subagent takes. Ask what the record shows."
	case in.delegations > mostDelegations:
		step.Result.Error = "No more tasks can be handed on. Answer from what is known."
	}
	if step.Result.Error != "" {
		return step, nil
	}
	result, started := casefile.Result{Step: in.ledger.nextStep(), Tool: tool.Name}, time.Now()
	in.journal.call(ctx, casefile.Call{Step: result.Step, Tool: tool.Name, Arguments: withoutProse(tool.Schema, call.Arguments)})
	answer, err := in.as(ctx, in.agent.Subagents[i], task.Task)
	failure, failed := errors.AsType[*driver.Failure](err)
	switch result.Took = time.Since(started); {
	case failed && ctx.Err() == nil:
		result.Error, step.Result.Error = failure.Reason, "The subagent gave no answer. "+failure.Reason
		in.journal.result(ctx, result)
	case err != nil:
		return step, err
	default:
		step.Result = in.journal.report(ctx, result, answer)
	}
	return step, nil
}

// as lends the run to a subagent, and then takes it back.
func (in *investigation) as(ctx context.Context, sub spec.Agent, task string) (rails.Checked, error) {
	parent := in.seat
	defer func() {
		parent.view.Heard = in.view.Heard
		in.seat, in.journal.subagent = parent, ""
	}()
	in.agent, in.journal.subagent = sub, sub.Name
	in.view.Question, in.view.Earlier, in.view.Attached, in.view.Plan = task, nil, nil, plan.Reading{}
	if sub.Model != spec.BuiltIn {
		_, answer, err := in.consult(ctx, false)
		return answer.text, err
	}
	in.model = nil
	if err := in.begin(ctx, casefile.DriverChange{}, false); err != nil {
		return rails.Checked{}, err
	}
	draft, err := in.drive(ctx, builtin.New())
	if err != nil {
		return rails.Checked{}, err
	}
	return in.salvage(ctx, draft.Text), nil
}
