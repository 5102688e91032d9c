package views

import (
	"fmt"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// ProposalCard is a log entry drafted from a message, which only a tap commits.
type ProposalCard struct {
	Form  EntryForm
	Saved bool
}

// ProposalValues fills in only what the person's words gave.
func ProposalValues(proposal casefile.Proposal, p record.Person) EntryValues {
	entry := record.Event{Kind: proposal.Kind, At: proposal.At, Duration: time.Duration(proposal.Minutes) * time.Minute, Text: proposal.Text}
	if proposal.Amount != nil {
		entry.Amount = record.AmountOf(*proposal.Amount)
	}
	values := NewEntryValues(entry, p)
	if proposal.At.IsZero() {
		values.At = ""
	}
	return values
}

// NewProposalForm commits the proposal in a run's event.
func NewProposalForm(runID string, seq int, values EntryValues, problem string, p record.Person) EntryForm {
	form := newEntryForm(LogKinds, values, p)
	form.Action, form.Submit, form.Problem = fmt.Sprintf("/runs/%s/proposals/%d", runID, seq), "Save to the log", problem
	return form
}
