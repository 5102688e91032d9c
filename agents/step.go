package agents

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
)

const mostCallsInARound = 8

// step runs the call at a position in its move. Timing, logging and errors are
// handled here for every tool. Only a failure of the store is returned as an
// error; a bad call goes back to the driver for correction.
func (in *investigation) step(ctx context.Context, call driver.Call, position int) (driver.Step, error) {
	step := driver.Step{Call: call}
	i := slices.IndexFunc(in.view.Tools, func(t belt.Tool) bool { return t.Name == call.Tool })
	switch {
	case i < 0:
		step.Result.Error = "There is no such tool. Use one of those on offer."
		return step, nil
	case position >= mostCallsInARound:
		step.Result.Error = fmt.Sprintf("Not run: one turn takes at most %d calls.", mostCallsInARound)
		return step, nil
	}
	tool := in.view.Tools[i]
	if tool.Name == driver.UpdateBelief {
		return in.updateBelief(ctx, tool, call), nil
	}

	number := in.ledger.nextStep()
	in.journal.call(ctx, casefile.Call{Step: number, Tool: tool.Name, Arguments: withoutProse(call.Arguments)})
	started := time.Now()
	output, err := tool.Call(ctx, in.env, call.Arguments)
	bad, isBad := errors.AsType[belt.BadArguments](err)
	if err != nil && !isBad {
		return step, fmt.Errorf("tool %s: %w", tool.Name, err)
	}

	logged := casefile.Result{Error: "The arguments were not valid, and went back for correction."}
	if isBad {
		step.Result.Error = string(bad) // This can echo the model's words, so it is not logged.
	} else {
		step.Output, step.Result = output, in.ledger.enter(tool, output, number)
		logged = step.Result
	}
	logged.Step, logged.Tool, logged.Took = number, tool.Name, time.Since(started)
	in.journal.result(ctx, logged)
	return step, nil
}

// withoutProse keeps arguments for the log only if no name or value in them has
// a space. Dates and options have none, and a model's own words must not get
// past the rails this way.
func withoutProse(arguments json.RawMessage) json.RawMessage {
	var decoded any
	if json.Unmarshal(arguments, &decoded) != nil {
		return nil
	}
	compact, _ := json.Marshal(decoded)
	if len(compact) > 400 || slices.ContainsFunc(compact, func(b byte) bool { return b == ' ' || b == '\\' || b > '~' }) {
		return nil
	}
	return compact
}
