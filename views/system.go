package views

import (
	"fmt"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// System is the state of the installation.
type System struct {
	Parts []Part
	// Whose says whose jobs are shown.
	Whose     string
	Workloads []casefile.Workload
	Failures  []FailureRow
	// Servers are shown to the administrator alone.
	Admin   bool
	Servers []ServerRow
	Evals   []EvalCard
}

// Part is the health of one thing that Islet leans on.
type Part struct {
	Name, State, Detail string
	// Style is that of its tag, and Address leads to where it is set up.
	Style, Address string
}

// The styles of a Part.
const (
	healthy = "active"
	ailing  = "stale"
	idle    = ""
)

// FailureRow is a job that failed.
type FailureRow struct{ Title, Error, Fate, Retry string }

// EvalCard is one suite's latest result with one driver.
type EvalCard struct {
	Title, Origin string
	Measures      []Pair
}

// NewSystem starts with the database, which has answered if it could be described.
func NewSystem(database string, evals []casefile.Eval, p record.Person) System {
	system := System{Parts: []Part{{Name: "Database", State: "Working", Detail: database, Style: healthy}}}
	for _, eval := range evals {
		card := EvalCard{Title: sentenceCase(eval.Suite), Origin: "Driver: " + eval.Driver + " · " + moment(eval.RanAt, p)}
		for _, m := range eval.Measures {
			card.Measures = append(card.Measures, Pair{m.Label, fmt.Sprintf("%d of %d", m.Met, m.Of)})
		}
		system.Evals = append(system.Evals, card)
	}
	return system
}

// AddModel takes an empty name for none. It goes by the latest question, since a probe would cost money.
func (s *System) AddModel(name, problem string, use casefile.ModelUse, now time.Time) {
	part := Part{Name: "Language model", State: "Working", Detail: name + " answered " + age(now.Sub(use.At)) + ".", Style: healthy, Address: "/settings#model"}
	switch {
	case problem != "":
		part.State, part.Detail, part.Style = "Failing", problem, ailing
	case name == "":
		part.State, part.Detail, part.Style = "None", "The built-in investigator answers.", idle
	case use.At.IsZero():
		part.State, part.Detail, part.Style = "Unused", name+" has not been asked anything lately.", idle
	case use.Failure != "":
		part.State, part.Detail, part.Style = "Failing", name+" was last asked "+age(now.Sub(use.At))+". "+use.Failure, ailing
	}
	s.Parts = append(s.Parts, part)
}

// AddSources takes a zero time if no phone has uploaded.
func (s *System) AddSources(connections []record.Connection, uploadedAt, now time.Time) {
	for _, c := range connections {
		status := c.Status(now)
		part := Part{Name: c.Label, State: string(status), Detail: joinNonEmpty(" ", c.Problem, c.Silence), Style: ailing, Address: "/sources"}
		if !c.Succeeded.IsZero() {
			part.Detail = joinNonEmpty(" ", "Last read "+age(now.Sub(c.Succeeded))+".", part.Detail)
		}
		switch status {
		case record.ConnectionWorking:
			part.Style = healthy
		case record.ConnectionPaused, record.ConnectionStarting:
			part.Style = idle
		}
		s.Parts = append(s.Parts, part)
	}
	phone := Part{Name: "Uploads from a phone", State: "Working", Detail: "The last came " + age(now.Sub(uploadedAt)) + ".", Style: healthy, Address: "/sources/phone"}
	switch {
	case uploadedAt.IsZero() && len(connections) > 0:
		return
	case uploadedAt.IsZero():
		phone = Part{Name: "Live sources", State: "None", Detail: "Data comes only from the files that you import.", Address: "/sources"}
	case now.Sub(uploadedAt) > time.Hour:
		phone.State, phone.Style = "Silent", ailing
	}
	s.Parts = append(s.Parts, phone)
}

// AddJobs takes those of everyone, or of the person alone.
func (s *System) AddJobs(workloads []casefile.Workload, failed []casefile.FailedJob, everyone bool, p record.Person) {
	s.Workloads, s.Whose = workloads, "For "+p.Name
	if everyone {
		s.Whose = "For everyone on this server"
	}
	part := Part{Name: "Background jobs", State: "Working", Detail: "None is overdue.", Style: healthy}
	if len(failed) > 0 {
		part.State, part.Detail, part.Style = "Failures", "Some have failed, and are listed below.", ailing
	}
	for _, w := range workloads {
		if w.Overdue > 10*time.Minute {
			part.State, part.Detail, part.Style = "Behind", sentenceCase(w.Kind)+" has been due for "+record.FormatDuration(w.Overdue)+".", ailing
		}
	}
	s.Parts = append(s.Parts, part)
	for _, job := range failed {
		row := FailureRow{
			Title: sentenceCase(job.Kind) + ", " + moment(job.At, p), Error: job.Error, Retry: fmt.Sprintf("/system/jobs/%d/retry", job.ID),
			Fate: "Given up after " + counted(job.Attempts, "try", "tries") + ".",
		}
		if !job.Next.IsZero() {
			row.Fate = "It is tried again at " + clock(job.Next, p) + "."
		}
		s.Failures = append(s.Failures, row)
	}
}
