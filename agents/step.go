package agents

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

const mostCallsInARound = 8

// outcome is what came of a call, before the ledger has seen it.
type outcome struct {
	Tool string
	// Step is zero for a call that was never started.
	Step     int
	Examines []belt.Evidence
	Output   belt.Output
	// Past is Output.Recall.Past, which its own JSON leaves out.
	Past []casefile.Run
	// Error goes back to the driver. It can echo a model's words, so the log gets Logged.
	Error, Logged string
	// Denied says that the call was not allowed, so that mending its arguments is no use.
	Denied bool
	// Edited is the arguments that ran, if the person changed them.
	Edited string
	Took   time.Duration
}

// step runs the call at a position in its move. Timing, logging and errors are
// handled here for every tool. Only a failure of the store or a pause is returned
// as an error; a bad call goes back to the driver for correction.
func (in *investigation) step(ctx context.Context, call driver.Call, position int) (driver.Step, error) {
	tool, offered := in.offered(call.Tool)
	switch {
	case position >= mostCallsInARound:
		return driver.Step{Call: call, Result: casefile.Result{Error: fmt.Sprintf("Not run: one turn takes at most %d calls.", mostCallsInARound)}}, nil
	case offered && tool.Name == driver.UpdateBelief:
		return in.updateBelief(ctx, tool, call), nil
	case offered && tool.Name == driver.Delegate:
		return in.delegate(ctx, tool, call)
	}
	done, err := in.tape.outcome(call.Tool, func() (outcome, error) { return in.perform(ctx, call) })
	if err != nil {
		return driver.Step{}, err
	}
	return in.enter(ctx, call, done), nil
}

func (in *investigation) offered(name string) (belt.Tool, bool) {
	if i := slices.IndexFunc(in.view.Tools, func(t belt.Tool) bool { return t.Name == name }); i >= 0 {
		return in.view.Tools[i], true
	}
	return belt.Tool{}, false
}

func (in *investigation) perform(ctx context.Context, call driver.Call) (done outcome, err error) {
	tool, offered := in.offered(call.Tool)
	done = outcome{Tool: call.Tool, Examines: tool.Examines}
	decision, err := in.takeDecision(&call)
	switch {
	case err != nil:
		return done, err
	case decision != nil:
		done.Step = in.ledger.nextStep()
	case offered && in.mayUse(tool):
		done.Step = in.ledger.nextStep()
		in.journal.call(ctx, casefile.Call{Step: done.Step, Tool: tool.Name, Arguments: withoutProse(tool.Schema, call.Arguments)})
		if tool.Screen != nil {
			call.Arguments, err = tool.Screen(ctx, call.Arguments)
		}
		if err == nil {
			decision, err = in.seekApproval(ctx, tool, call, done.Step)
		}
	}
	if !offered || !in.mayUse(tool) {
		done.Error, done.Logged, done.Denied = "There is no such tool. Use one of those on offer.", "This agent does not have the tool for it.", true
		return done, nil
	}
	if decision != nil && decision.Choice == casefile.Reject {
		done.Error, done.Logged, done.Denied = "The call was not approved, and did not run. Do not try it again.", "A step was not approved.", true
		return done, nil
	}
	if decision != nil && decision.Choice == casefile.Edit {
		call.Arguments, done.Edited = decision.Arguments, string(decision.Arguments)
	}
	if started := time.Now(); err == nil {
		done.Output, err = tool.Call(ctx, in.env, call.Arguments)
		done.Past, done.Took = done.Output.Recall.Past, time.Since(started)
	}
	if bad, isBad := errors.AsType[belt.BadArguments](err); isBad {
		done.Output, done.Error, done.Logged, err = belt.Output{}, string(bad), "The arguments were not valid, and went back for correction.", nil
	}
	if err != nil {
		return done, fmt.Errorf("tool %s: %w", tool.Name, err)
	}
	return done, nil
}

// enter puts an outcome in the ledger and the log.
func (in *investigation) enter(ctx context.Context, call driver.Call, done outcome) driver.Step {
	step, logged := driver.Step{Call: call, Output: done.Output, Result: casefile.Result{Error: done.Error}}, casefile.Result{Error: done.Logged}
	if done.Denied && in.model == nil && driver.IsProbe(call.Tool) {
		in.obstacle = done.Logged
	}
	if done.Step == 0 {
		return step
	}
	if done.Edited != "" {
		step.Call.Arguments = json.RawMessage(done.Edited)
		step.Output.Quotes = append(slices.Clone(step.Output.Quotes), "The person changed the arguments before this ran.")
	}
	if in.ledger.steps = done.Step; done.Error == "" {
		step.Result = in.ledger.enter(belt.Tool{Name: done.Tool, Examines: done.Examines}, done.Output, done.Step)
		logged = step.Result
	}
	logged.Step, logged.Tool, logged.Took = done.Step, done.Tool, done.Took
	in.journal.result(ctx, logged)
	if drafted := done.Output.Proposal; drafted != nil && !slices.ContainsFunc(in.proposals, func(p casefile.Proposal) bool { return reflect.DeepEqual(p, *drafted) }) {
		in.proposals = append(in.proposals, *drafted)
		in.journal.proposal(ctx, *drafted)
	}
	if recall := done.Output.Recall; len(recall.Used)+len(recall.Withheld) > 0 {
		in.journal.recall(ctx, recall)
	}
	return step
}

// timeWords matches dates, clock times, and the names of days and hours.
var timeWords = regexp.MustCompile(`^([\d:T -]{1,25}|week(day|end)s|night|morning|afternoon|evening|((mon|tue|wed|thu|fri|sat|sun),?){1,7})$`)

// withoutProse keeps for the log only the arguments that cannot be a model's own
// words, which must not get past the rails this way.
func withoutProse(schema *jsonschema.Schema, arguments json.RawMessage) json.RawMessage {
	var decoded map[string]any
	if json.Unmarshal(arguments, &decoded) != nil {
		return nil
	}
	maps.DeleteFunc(decoded, func(name string, value any) bool {
		property, known := schema.Properties[name]
		switch value := value.(type) {
		case string:
			return !known || !timeWords.MatchString(value) && !slices.Contains(property.Enum, any(value))
		case float64, bool:
			return !known
		default:
			return true
		}
	})
	kept, _ := json.Marshal(decoded) // It came from JSON.
	return kept
}
