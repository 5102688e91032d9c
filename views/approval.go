package views

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// ApprovalCard is a call that waits for the person.
type ApprovalCard struct {
	Action, Tool string
	Step         int
	// Consequence says where the arguments go, and Until when it counts as rejected.
	Consequence, Until string
	Arguments          []Pair
	// Editable is the arguments as JSON, and Problem what was wrong with an edit of them.
	Editable, Problem     string
	Approve, Edit, Reject bool
}

// consequences warn of what cannot be undone.
var consequences = map[string]string{
	"write_file":  "It would save this text. Any file already at that path would be replaced.",
	"delete_file": "It would delete this file for good.",
}

// NewApprovalCard shows every argument whole.
func NewApprovalCard(runID string, a casefile.Approval, p record.Person) *ApprovalCard {
	card := &ApprovalCard{
		Action: "/runs/" + runID + "/approval", Tool: a.Tool, Step: a.Step, Until: moment(a.ExpiresAt, p), Arguments: argumentsOf(a.Arguments),
		Consequence: cmp.Or(consequences[a.Tool], "It is one of Islet's own tools, and works on this server."),
		Approve:     slices.Contains(a.Choices, casefile.Approve), Edit: slices.Contains(a.Choices, casefile.Edit), Reject: slices.Contains(a.Choices, casefile.Reject),
	}
	if a.Server != "" {
		card.Consequence = "All that you see below would be sent out of Islet, to the server " + a.Server + "."
	}
	var decoded any
	var indented bytes.Buffer
	encoder := json.NewEncoder(&indented)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if json.Unmarshal(a.Arguments, &decoded) == nil && encoder.Encode(decoded) == nil {
		card.Editable = indented.String()
	}
	return card
}

func argumentsOf(arguments json.RawMessage) (pairs []Pair) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(arguments, &fields) // Only an object is ever put up for approval.
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		pair := Pair{name, string(fields[name])}
		_ = json.Unmarshal(fields[name], &pair.Value) // Text loses its quotation marks.
		pairs = append(pairs, pair)
	}
	// A long text would push the rest, such as its path, out of sight.
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(len(a.Value), len(b.Value)) })
	return pairs
}

// deferCall moves a call below what was asked or decided about it, since it has not run yet.
func (t *tracer) deferCall(step int, state string) {
	if i := slices.IndexFunc(t.steps, func(s TraceStep) bool { return s.ID == stepID(t.runID, step) }); i >= 0 {
		call := t.steps[i]
		call.Detail = state
		t.steps = append(slices.Delete(t.steps, i, i+1), call)
	}
}

func decisionStep(d casefile.Decision) TraceStep {
	step := TraceStep{Icon: "rails", Style: "blocked", Title: "You rejected it"}
	switch {
	case d.By == casefile.ByTimeout:
		step.Title = "Nobody decided in time, so it was rejected"
	case d.By == casefile.ByNobody:
		step.Title = "It needed approval, and nobody was there to give it"
	case d.Choice == casefile.Approve:
		step = TraceStep{Icon: "done", Title: "You approved it"}
	case d.Choice == casefile.Edit:
		step = TraceStep{Icon: "done", Title: "You approved it, with changes", Arguments: argumentsOf(d.Arguments)}
	}
	return step
}
