package views

import (
	"fmt"
	"time"

	"github.com/a-h/templ"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// ProposalCard is something drafted from a message, which only a tap commits.
type ProposalCard struct {
	Title string
	Form  templ.Component
	// Kept leads to where it is, once Saved.
	Kept  Link
	Saved bool
}

// Origin is the proposal that a form commits. It is zero for a form on its own page.
type Origin struct {
	RunID string
	Seq   int
}

func newProposalCard(proposal casefile.Proposal, from Origin, p record.Person) ProposalCard {
	goals := Link{Label: "Goals", To: "/goals"}
	switch {
	case proposal.Goal != nil:
		form := newGoalForm(*proposal.Goal, p)
		form.Origin = from
		return ProposalCard{Title: "Proposed goal: " + proposal.Goal.Title(p.Unit), Form: goalForm(form), Kept: goals}
	case proposal.Experiment != nil:
		return ProposalCard{Title: "Proposed experiment", Form: experimentForm(ExperimentForm{Design: *proposal.Experiment, Origin: from}), Kept: goals}
	case proposal.Appointment != nil:
		form := NewAppointmentForm(*proposal.Appointment, p)
		form.Origin = from
		card := ProposalCard{Title: "Proposed appointment", Form: appointmentForm(form), Kept: Link{Label: "Appointments", To: "/appointments"}}
		if proposal.Appointment.Cancel {
			card.Title, card.Form = "Proposed cancellation", cancelForm(form)
		}
		return card
	}
	form := NewProposalForm(from.RunID, from.Seq, ProposalValues(proposal, p), "", p)
	return ProposalCard{Title: "Proposed log entry", Form: entryForm(form), Kept: Link{Label: "your log", To: "/log"}}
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
