package casefile

import "time"

// Workload counts the background jobs of one kind.
type Workload struct {
	Queue, Kind                    string
	Waiting, Running, Done, Failed int
	// Overdue is how long the oldest has waited since it fell due.
	Overdue time.Duration
}

// FailedJob is a background job whose last try failed.
type FailedJob struct {
	ID       int64
	Kind     string
	Attempts int
	At       time.Time
	Error    string
	// Next is zero once it has been given up.
	Next time.Time
}

// ModelUse is how a question to a model went.
type ModelUse struct {
	At time.Time
	// Failure is why the built-in investigator took over, if it did.
	Failure string
}

// ServerState is what one process knows of an MCP server.
type ServerState struct {
	Name, Transport string
	// Off says that the administrator has disconnected it.
	Off, Connected bool
	Failure        string
	// Tools are all that it has, and Unasked those that may run with no approval.
	Tools, Unasked []string
}
