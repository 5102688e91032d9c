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
	in.journal.call(ctx, casefile.Call{Step: number, Tool: tool.Name, Arguments: withoutProse(tool.Schema, call.Arguments)})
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
	if drafted := output.Proposal; drafted != nil && !slices.ContainsFunc(in.proposals, func(p casefile.Proposal) bool { return reflect.DeepEqual(p, *drafted) }) {
		in.proposals = append(in.proposals, *drafted)
		in.journal.proposal(ctx, *drafted)
	}
	if recall := output.Recall; len(recall.Used)+len(recall.Withheld) > 0 {
		in.journal.recall(ctx, recall)
	}
	return step, nil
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
