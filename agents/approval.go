package agents

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store/casefile"
)

// errPaused ends this process's work on a run that waits for the person.
var errPaused = errors.New("the run waits for an approval")

// checkpointVersion rises when the loop would go over an older tape differently.
// A run paused under another ends as interrupted, and can be asked again.
const checkpointVersion = 1

// checkpoint is a paused run.
type checkpoint struct {
	Version int
	Agent   spec.Agent
	Tape    tape
	// Seq and Subagent are those of the approval's event.
	Seq      int
	Subagent string
	Approval casefile.Approval
	Schema   *jsonschema.Schema
	// The rest is what the loop's own tools did to the run, which going over the tape does not do again.
	Heard, Acknowledgements []string
	Proposals               []casefile.Proposal
	Requests                []casefile.ContextRequest
	Attached                attached

	decision casefile.Decision
}

// asks lets no rule of an agent's run an outside tool that the administrator has not allowed.
func (in *investigation) asks(tool belt.Tool) (bool, []casefile.Choice) {
	asks, choices := in.agent.Asks(tool.Name, tool.Risk == belt.Writes)
	return (asks || tool.Risk == belt.Outside) && tool.Name != driver.UpdateBelief && tool.Name != driver.Delegate, choices
}

// seekApproval gives no decision for a call that needs none. Where the person must be asked, its error ends the work.
func (in *investigation) seekApproval(ctx context.Context, tool belt.Tool, call driver.Call, step int) (*casefile.Decision, error) {
	asks, choices := in.asks(tool)
	if !asks {
		return nil, nil
	}
	if !in.asked.Attended {
		decision := casefile.Decision{Step: step, Choice: casefile.Reject, By: casefile.ByNobody}
		in.journal.decision(ctx, decision)
		return &decision, nil
	}
	arguments := call.Arguments
	if in.model != nil {
		var err error
		if arguments, err = vet(tool.Schema, arguments); err != nil {
			return nil, err
		}
		if tool.Risk >= belt.Outside && in.askJudge(ctx, string(arguments)) != nil {
			return nil, errAdvises
		}
	}
	approval := casefile.Approval{Step: step, Tool: tool.Name, Arguments: arguments, Choices: choices, ExpiresAt: in.journal.now().Add(in.agent.Wait())}
	if tool.Risk >= belt.Outside {
		approval.Server, _, _ = strings.Cut(tool.Name, spec.ToolSeparator)
	}
	paused, err := json.Marshal(checkpoint{
		Version: checkpointVersion, Agent: in.lead, Tape: in.tape, Seq: in.journal.seq + 1, Subagent: in.journal.subagent, Approval: approval, Schema: tool.Schema,
		Heard: in.view.Heard, Acknowledgements: in.acknowledgements, Proposals: in.proposals, Requests: in.requests, Attached: in.attached,
	})
	if err != nil {
		return nil, fmt.Errorf("store the paused run: %w", err)
	}
	in.journal.pause(ctx, approval, paused)
	return nil, in.journal.err
}

// resume readies a run to go over its tape.
func (in *investigation) resume(from *checkpoint) {
	in.from, in.lead, in.asked.Attended, in.attached = from, from.Agent, true, from.Attached
	in.tape, in.journal.seq, in.journal.muted = tape{Entries: from.Tape.Entries, resuming: true}, from.Seq+1, true
	in.view.Heard, in.acknowledgements, in.proposals, in.requests = from.Heard, from.Acknowledgements, from.Proposals, from.Requests
}

// takeDecision ends the going over, and gives what was decided. What runs is what was shown.
func (in *investigation) takeDecision(call *driver.Call) (*casefile.Decision, error) {
	if !in.tape.resuming {
		return nil, nil
	}
	if in.from.Approval.Tool != call.Tool || in.from.Approval.Step != in.ledger.steps+1 {
		return nil, errDiverged
	}
	in.tape.resuming, in.journal.muted, call.Arguments = false, false, in.from.Approval.Arguments
	return &in.from.decision, nil
}
