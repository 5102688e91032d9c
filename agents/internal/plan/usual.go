package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	ofAppointments = phrase(`appointments?|appts?|visits?|check.?ups?`)
	againstIt      = phrase(`not|never|no|hate|dislike|avoid|used to|\w+n['’]t|dont|cant`)
	myClinician    = pattern(`^my (?:new )?(?:diabetes )?(?:doctor|endo|endocrinologist|diabetologist|consultant) is (?:called |now )?((?:dr\.? )?[\p{L}'-]+(?: [\p{L}'-]+)?)$`)
	myClinic       = pattern(`^my (?:new )?(?:diabetes )?(?:clinic|hospital) is (?:called |now |at )?(?:the )?(.{2,60})$`)
)

// Usual fills what a new appointment leaves open: from what the person has said
// they prefer, newest first, and then from their latest appointment of the same sort.
func Usual(d casefile.AppointmentDraft, said []casefile.Memory, earlier record.Appointments, cal record.Calendar) casefile.AppointmentDraft {
	d.Title = cmp.Or(d.Title, record.ClinicVisit)
	var last casefile.AppointmentDraft
	for _, a := range earlier {
		if strings.EqualFold(a.Title, d.Title) && (d.With == "" || bare(a.With) == bare(d.With)) {
			last = casefile.DraftOf(a, cal)
		}
	}
	for _, memory := range said {
		preferred := preferredIn(memory.Text, last.Clock)
		d.Clock = cmp.Or(d.Clock, preferred.Clock)
		if d.Title == record.ClinicVisit {
			d.With, d.Place, d.Minutes = cmp.Or(d.With, preferred.With), cmp.Or(d.Place, preferred.Place), cmp.Or(d.Minutes, preferred.Minutes)
		}
	}
	d.Clock, d.With, d.Place = cmp.Or(d.Clock, last.Clock), cmp.Or(d.With, last.With), cmp.Or(d.Place, last.Place)
	d.Minutes = cmp.Or(d.Minutes, last.Minutes, int(record.UsualAppointment/time.Minute))
	return d
}

// preferredIn reads one memory. A part of the day keeps the last visit's time, if that was in it.
func preferredIn(text, lastClock string) (d casefile.AppointmentDraft) {
	if againstIt.MatchString(text) {
		return d
	}
	if m := myClinician.FindStringSubmatch(text); m != nil && m[1] != strings.ToLower(m[1]) {
		d.With = m[1]
	}
	if m := myClinic.FindStringSubmatch(text); m != nil && m[1] != strings.ToLower(m[1]) && !vagueTimes.MatchString(m[1]) {
		d.Place = m[1]
	}
	if !ofAppointments.MatchString(text) {
		return d
	}
	d.With, d.Place = takeName(&text, withName), takeName(&text, atPlace)
	rest := normalised(strings.NewReplacer("mornings", "morning", "afternoons", "afternoon", " take ", " takes ", " last ", " lasts ").Replace(text), appointmentWords)
	bounded := slices.ContainsFunc(rest.words(), func(word string) bool { return word == "before" || word == "after" })
	w := rest.takeWhen(outlook{})
	d.Minutes = w.minutes
	switch part := partOfDay.FindStringSubmatch(string(rest)); {
	case bounded:
	case w.clock != "" || part == nil:
		d.Clock = w.clock
	case lastClock != "" && (lastClock < "12:00") == (part[1] != ""):
		d.Clock = lastClock
	default:
		d.Clock = map[string]string{"morning": "09:00", "afternoon": "14:00", "evening": "18:00"}[part[0]]
	}
	return d
}
