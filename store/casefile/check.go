package casefile

import "time"

// Condition is how a check came out. The names appear in JSON, so they never change.
type Condition string

// The conditions.
const (
	Sound    Condition = "ok"
	Doubtful Condition = "warning"
	Broken   Condition = "problem"
)

// Check is one look at whether Islet is set up and working.
type Check struct {
	Name      string    `json:"name"`
	Condition Condition `json:"condition"`
	// Finding and Remedy are whole sentences. A Sound check has no remedy.
	Finding string `json:"finding"`
	Remedy  string `json:"remedy,omitempty"`
	// At is the moment that the finding names, if any.
	At time.Time `json:"at,omitzero"`
}

// Passes gives a named check its outcome.
func (c Check) Passes(finding string) Check { return c.with(Sound, finding, "") }

// Warns is for what works, and may not be what is wanted.
func (c Check) Warns(finding, remedy string) Check { return c.with(Doubtful, finding, remedy) }

// Fails is for what does not work.
func (c Check) Fails(finding, remedy string) Check { return c.with(Broken, finding, remedy) }

func (c Check) with(condition Condition, finding, remedy string) Check {
	c.Condition, c.Finding, c.Remedy = condition, finding, remedy
	return c
}
