package casefile

import (
	"time"

	"github.com/islet/islet/store/record"
)

// Proposal is something drafted from what was told in chat: a log entry, or else
// what one of its pointers holds. Nothing is stored until the person commits it.
type Proposal struct {
	Kind record.Kind `json:"kind,omitempty"`
	// At and Amount are absent unless the person's words gave them.
	At      time.Time `json:"at,omitzero"`
	Amount  *float64  `json:"amount,omitempty"`
	Minutes int       `json:"minutes,omitempty"`
	Text    string    `json:"text,omitempty"`

	Appointment *AppointmentDraft `json:"appointment,omitempty"`
	Goal        *Aim              `json:"goal,omitempty"`
	Experiment  *Design           `json:"experiment,omitempty"`
}

// AppointmentDraft is an appointment as a form shows it, which may lack a date or a time.
type AppointmentDraft struct {
	// Was is the stored appointment that this moves or cancels.
	Was    *record.Appointment `json:"was,omitempty"`
	Cancel bool                `json:"cancel,omitempty"`

	Date record.Date `json:"date,omitzero"`
	// Clock is a local time like 14:05.
	Clock   string `json:"time,omitempty"`
	Minutes int    `json:"minutes"`
	Title   string `json:"title"`
	With    string `json:"with,omitempty"`
	Place   string `json:"place,omitempty"`
}

// DraftOf starts from a stored appointment.
func DraftOf(a record.Appointment, cal record.Calendar) AppointmentDraft {
	return AppointmentDraft{
		Was: &a, Date: cal.Date(a.At), Clock: cal.Local(a.At).Format("15:04"), Minutes: int(a.Duration / time.Minute),
		Title: a.Title, With: a.With, Place: a.Place,
	}
}

// Appointment is what the draft would store, if it has both a date and a time.
func (d AppointmentDraft) Appointment(cal record.Calendar) (a record.Appointment, whole bool) {
	if d.Was != nil {
		a = *d.Was
	}
	clock, err := time.Parse("15:04", d.Clock)
	a.At = cal.At(d.Date, time.Duration(clock.Hour()*60+clock.Minute())*time.Minute)
	a.Duration, a.Title, a.With, a.Place, a.Cancelled = time.Duration(d.Minutes)*time.Minute, d.Title, d.With, d.Place, d.Cancel
	return a, err == nil && d.Date != 0
}
