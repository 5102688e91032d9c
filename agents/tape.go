package agents

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/rails"
)

// errDiverged ends a resumed run that did not come back to the call that it paused at,
// as when the model was turned off meanwhile.
var errDiverged = errors.New("the run could not be resumed")

// tape is all that a run has heard from models and tools, in order. A paused run
// is resumed by running the same loop over its tape, so that nothing is asked or
// done twice, and no state of the loop or of a subagent has to be stored.
type tape struct {
	Entries []entry
	played  int
	// resuming is set until the loop is back at the call that it paused at.
	resuming bool
}

// entry has one of its fields set.
type entry struct {
	Move    *tapedMove `json:",omitempty"`
	Outcome *outcome   `json:",omitempty"`
	Ruling  *ruling    `json:",omitempty"`
}

type tapedMove struct {
	Calls      []tapedCall
	Conclusion *driver.Conclusion
	Failure    string
}

// tapedCall holds its arguments as text, since a model's need not be JSON.
type tapedCall struct {
	ID, Tool, Arguments string
	Opaque              driver.Opaque
}

// ruling is the judge model's.
type ruling struct{ Violation *rails.Violation }

// next gives the entry to replay, or an empty one.
func (t *tape) next() (e entry) {
	if t.played < len(t.Entries) {
		e = t.Entries[t.played]
		t.played++
	}
	return e
}

func (t *tape) record(e entry) {
	t.Entries = append(t.Entries, e)
	t.played++
}

func (t *tape) outcome(tool string, perform func() (outcome, error)) (outcome, error) {
	if t.played < len(t.Entries) {
		if past := t.next().Outcome; past != nil && past.Tool == tool {
			past.Output.Recall.Past = past.Past
			return *past, nil
		}
		return outcome{}, errDiverged
	}
	done, err := perform()
	if err == nil {
		t.record(entry{Outcome: &done})
	}
	return done, err
}

// ruling blocks where the tape has gone astray, which the next move will find.
func (t *tape) ruling(judge func() *rails.Violation) *rails.Violation {
	if !t.resuming {
		violation := judge()
		t.record(entry{Ruling: &ruling{violation}})
		return violation
	}
	if past := t.next().Ruling; past != nil {
		return past.Violation
	}
	return judgeUnavailable
}

// taped is a model whose moves go on the tape. The built-in investigator needs
// none, since the same results lead it to the same moves.
type taped struct {
	model driver.Driver
	tape  *tape
}

func (d taped) Next(ctx context.Context, run *driver.Run) (move driver.Move, err error) {
	if d.tape.resuming {
		return d.tape.next().Move.replay()
	}
	move, err = d.model.Next(ctx, run)
	kept := tapedMove{Conclusion: move.Conclusion}
	if failure, failed := errors.AsType[*driver.Failure](err); failed {
		kept.Failure = failure.Reason
	}
	for _, call := range move.Calls {
		kept.Calls = append(kept.Calls, tapedCall{call.ID, call.Tool, string(call.Arguments), call.Opaque})
	}
	d.tape.record(entry{Move: &kept})
	return move, err
}

func (m *tapedMove) replay() (move driver.Move, err error) {
	switch {
	case m == nil:
		return move, errDiverged
	case m.Failure != "":
		return move, &driver.Failure{Reason: m.Failure}
	}
	for _, call := range m.Calls {
		move.Calls = append(move.Calls, driver.Call{ID: call.ID, Tool: call.Tool, Arguments: json.RawMessage(call.Arguments), Opaque: call.Opaque})
	}
	move.Conclusion = m.Conclusion
	return move, nil
}
