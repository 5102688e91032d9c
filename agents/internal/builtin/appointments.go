package builtin

import (
	"regexp"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/question"
)

// calendarWords are all that a question about the appointments themselves can hold.
const calendarWords = "when what where who which is are was were s do did have has got i we my our the a an any me show list tell remind see seeing saw " +
	"next last latest previous past upcoming coming up future booked scheduled all time date day with at to of in on please can you there am m going go went due again " +
	"most recent how long until till many days whens whats appointment appointments appt appts visit visits check checkup clinic consultation diabetes hospital " +
	"doctor doctors endo endocrinologist consultant nurse educator dietitian gp eye foot dentist screening exam test review calendar soon " +
	"this week month today tomorrow"

var (
	namesAppointment = regexp.MustCompile(`\b(?:appointments?|appts?|visits?|check.?up|consultation|screening|exam|review|clinic|(?:see|seeing|saw) (?:my|the) \w+)\b`)
	asksCalendar     = regexp.MustCompile(`\b(?:when|whens|next|upcoming|appointments|appts|visits|appointment|visit)\b`)
	looksBack        = regexp.MustCompile(`\b(?:last|latest|previous|past|recent|was|were|did)\b`)
	asksSeveral      = regexp.MustCompile(`\b(?:appointments|appts|visits|all|any|week|month|today|tomorrow)\b`)
	// ofTheDay asks how a visit went, or for a count that no tool gives.
	ofTheDay = regexp.MustCompile(`^how (?:was|were|did|many (?:app|vis)|long (?:is|was))`)
)

func (in *investigator) fromAppointments() (move driver.Move, next stage, found bool) {
	text := in.message()
	args := belt.AppointmentsArgs{Past: looksBack.MatchString(text), All: asksSeveral.MatchString(text)}
	for _, slip := range []string{"apointment", "appointmnet", "appoinment", "appointement", "appt"} {
		text = strings.ReplaceAll(text, slip, "appointment")
	}
	if !namesAppointment.MatchString(text) || !asksCalendar.MatchString(text) || ofTheDay.MatchString(text) || !madeOf(text, calendarWords) {
		return move, nil, false
	}
	if len(question.OfSort(in.run.Appointments, text)) < len(in.run.Appointments) {
		args.About = text
	}
	return in.lookUp("Your appointments.", belt.Appointments, args)
}
