package views

import (
	"fmt"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Memory is the inspector: what recall would use, beside what it withholds.
type Memory struct {
	Query          string
	Used, Withheld []MemoryCard
}

// MemoryCard is one memory with its provenance.
type MemoryCard struct {
	ID, Kind, Text string
	Status, Reason string
	Details        string
	Links          []Link
	// Actions are the forms that change its status.
	Actions []Link
}

var withheldReasons = map[casefile.MemoryStatus]string{
	casefile.Rejected:      "You marked this as wrong.",
	casefile.Superseded:    "A later investigation reached the same conclusion, and took its place.",
	casefile.Contradicted:  "A later investigation reached a different conclusion.",
	casefile.Stale:         "The record around that time has changed since this was learned.",
	casefile.Dismissed:     "You dismissed this.",
	casefile.SafetyBlocked: "It reads as treatment advice, so it is never used.",
}

// NewMemory shows the recall for a question, or for none.
func NewMemory(query string, recall casefile.Recall, p record.Person) Memory {
	m := Memory{Query: query}
	for _, memory := range recall.Used {
		m.Used = append(m.Used, newMemoryCard(memory, p))
	}
	for _, memory := range recall.Withheld {
		m.Withheld = append(m.Withheld, newMemoryCard(memory, p))
	}
	return m
}

func newMemoryCard(m casefile.Memory, p record.Person) MemoryCard {
	card := MemoryCard{
		ID: fmt.Sprintf("memory-%d", m.ID), Kind: sentenceCase(string(m.Kind)), Text: memoryText(m, p),
		Status: string(m.Status), Reason: withheldReasons[m.Status], Details: "Learned " + moment(m.LearnedAt, p),
	}
	if m.Kind == casefile.Conclusion && m.Claim != string(casefile.Unexplained) {
		card.Details = confidenceWords(m.Confidence) + " · " + card.Details
	}
	if m.RunID != "" {
		card.Links = append(card.Links, Link{Label: "Its investigation", To: "/runs/" + m.RunID})
	}
	if m.ReplacedBy != 0 {
		card.Links = append(card.Links, Link{Label: "What replaced it", To: fmt.Sprintf("/memory#memory-%d", m.ReplacedBy)})
	}
	action := func(label, verb string) Link { return Link{Label: label, To: fmt.Sprintf("/memory/%d/%s", m.ID, verb)} }
	switch m.Status {
	case casefile.Active:
		card.Actions = []Link{action("Dismiss", "dismiss"), action("This is wrong", "reject")}
	case casefile.Dismissed, casefile.Rejected:
		card.Actions = []Link{action("Restore", "restore")}
	}
	return card
}
