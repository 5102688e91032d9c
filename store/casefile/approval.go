package casefile

import (
	"encoding/json"
	"time"
)

// Choice is what can be decided about a call. The names are stored, so they never change.
type Choice string

// The choices.
const (
	Approve Choice = "approve"
	// Edit approves the call with other arguments.
	Edit   Choice = "edit"
	Reject Choice = "reject"
)

// Approval is a call that waits for the person.
type Approval struct {
	Step int    `json:"step"`
	Tool string `json:"tool"`
	// Server is the outside server that would be sent the arguments, if any.
	Server string `json:"server,omitempty"`
	// Arguments are whole, so that what is approved is what runs.
	Arguments json.RawMessage `json:"arguments"`
	Choices   []Choice        `json:"decisions"`
	// ExpiresAt is when it counts as rejected.
	ExpiresAt time.Time `json:"expires_at"`
}

// Decider is who or what decided. The names are stored, so they never change.
type Decider string

// The deciders.
const (
	ByPerson  Decider = "person"
	ByTimeout Decider = "timeout"
	// ByNobody is a run that nobody was there to answer for.
	ByNobody Decider = "nobody"
)

// Decision is what became of a call that needed approval.
type Decision struct {
	Step   int     `json:"step"`
	Choice Choice  `json:"decision"`
	By     Decider `json:"by"`
	// Arguments go with an Edit.
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// Awaited finds the approval that a run's log ends on.
func Awaited(events []Event) *Approval {
	if len(events) == 0 {
		return nil
	}
	return events[len(events)-1].Approval
}
