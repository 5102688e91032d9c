package record

import (
	"slices"
	"time"
)

// What an appointment is called and how long it lasts, where nobody said.
const (
	ClinicVisit      = "Clinic visit"
	UsualAppointment = 30 * time.Minute
)

// Appointment is a visit to a clinician, past or to come.
type Appointment struct {
	ID       int64         `json:"id,omitempty"` // zero until stored
	At       time.Time     `json:"at"`
	Duration time.Duration `json:"duration_ns"`
	// Title, With and Place are the person's own words. Only Title is never empty.
	Title     string `json:"title"`
	With      string `json:"with,omitempty"`
	Place     string `json:"place,omitempty"`
	Cancelled bool   `json:"cancelled,omitempty"`

	// UID stays the same for life, while Revision counts the changes, so that a
	// calendar replaces its copy.
	UID       string    `json:"-"`
	Revision  int       `json:"revision,omitempty"`
	ChangedAt time.Time `json:"-"`
}

// Window is the time that the appointment takes.
func (a Appointment) Window() Window { return Window{a.At, a.At.Add(a.Duration)} }

// Describe says what it is, with whom and where, in the person's own words.
func (a Appointment) Describe() string {
	text := a.Title
	if a.With != "" {
		text += " with " + a.With
	}
	if a.Place != "" {
		text += " at " + a.Place
	}
	return text
}

// Appointments is a list in time order.
type Appointments []Appointment

// Split parts those that have begun by a time from those still to come.
func (as Appointments) Split(now time.Time) (past, coming Appointments) {
	first := slices.IndexFunc(as, func(a Appointment) bool { return a.At.After(now) })
	if first < 0 {
		return as, nil
	}
	return as[:first:first], as[first:]
}

// Clashing lists the others that overlap an appointment.
func (as Appointments) Clashing(with Appointment) Appointments {
	return slices.DeleteFunc(slices.Clone(as), func(a Appointment) bool {
		return a.ID == with.ID || !a.Window().Overlaps(with.Window())
	})
}
