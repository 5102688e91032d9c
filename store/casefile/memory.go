package casefile

import (
	"time"

	"github.com/islet/islet/store/record"
)

// MemoryKind says what a memory is.
type MemoryKind string

// The kinds of memory.
const (
	// Conclusion is the cause that an investigation found for a high or low.
	Conclusion MemoryKind = "conclusion"
	// OpenHypothesis is an explanation that earlier work could not settle.
	OpenHypothesis MemoryKind = "hypothesis"
)

// MemoryStatus is Active, or else the reason why a memory is withheld.
type MemoryStatus string

// The statuses of a memory.
const (
	Active MemoryStatus = "active"
	// Rejected is one that the person marked as wrong.
	Rejected MemoryStatus = "rejected"
	// Superseded is one that a newer memory restates.
	Superseded MemoryStatus = "superseded"
	// Contradicted is one that a newer memory disagrees with.
	Contradicted MemoryStatus = "contradicted"
	// Stale is one whose part of the record has changed since.
	Stale MemoryStatus = "stale"
	// Dismissed is one that the person set aside.
	Dismissed MemoryStatus = "dismissed"
	// SafetyBlocked is one that reads as dosing advice. Recall decides this
	// afresh each time, so it is never stored.
	SafetyBlocked MemoryStatus = "safety-blocked"
)

// Memory is something that Islet learned, with its validity and provenance.
type Memory struct {
	ID   int64      `json:"id"`
	Kind MemoryKind `json:"kind"`
	// Text cites Facts as [f1], so that it can be printed in either unit.
	Text  string `json:"text"`
	Facts Facts  `json:"facts,omitempty"`
	// Subject is shared by memories that can replace each other, if they also
	// overlap in time. Claim is what this one says of it.
	Subject    string        `json:"subject"`
	Claim      string        `json:"claim"`
	Confidence float64       `json:"confidence"`
	Status     MemoryStatus  `json:"status"`
	Held       record.Window `json:"held"`
	LearnedAt  time.Time     `json:"learned_at"`
	RunID      string        `json:"run,omitempty"`
	ReplacedBy int64         `json:"replaced_by,omitempty"`
	// Reason says in a sentence why it was retired.
	Reason string `json:"reason,omitempty"`
}

// Recall is what memory gave for a question. Only Used reaches the agent.
type Recall struct {
	Used     []Memory `json:"used,omitempty"`
	Withheld []Memory `json:"withheld,omitempty"`
}
