package belt

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// The names of the tools for appointments.
const (
	Appointments       = "appointments"
	ProposeAppointment = "propose_appointment"
)

// AppointmentsArgs is the arguments of Appointments.
type AppointmentsArgs struct {
	Past  bool   `json:"past,omitempty" jsonschema:"look back instead of ahead"`
	All   bool   `json:"all,omitempty" jsonschema:"list them, instead of giving the nearest"`
	About string `json:"about,omitempty" jsonschema:"a sort of visit, such as eye or dietitian"`
	On    string `json:"on,omitempty" jsonschema:"only this local date"`
}

func appointmentTools() []Tool {
	return []Tool{
		New(Appointments, "The person's next or last appointment, or a list of them.", listAppointments),
		choosing(New(ProposeAppointment, "Drafts a new, moved or cancelled appointment, past or to come. Only the person's tap saves it.", proposeAppointment),
			"action", plan.Add, plan.Move, plan.Cancel),
	}
}

// appointmentTime names when one is, and vouches for that.
func (e *Env) appointmentTime(a record.Appointment) string {
	e.asked = append(e.asked, a.Window())
	return e.calendar().Local(a.At).Format("on Monday 2 January 2006 at 15:04")
}

func listAppointments(_ context.Context, env *Env, args AppointmentsArgs) (o Output, err error) {
	past, found := question.OfSort(plan.At(env.Context(), args.On), args.About).Split(env.Now)
	nearest, another, none := "Your next appointment is %s.", "A later appointment is %s.", "I have no record of such an appointment to come."
	if args.Past {
		slices.Reverse(past)
		found, nearest, another, none = past, "Your last appointment was %s.", "An earlier appointment was %s.", "I have no record of such a visit."
	}
	if len(found) == 0 {
		return noData(record.Window{}, "%s You can add it on the Appointments page, or tell me its date.", none), nil
	}
	if i := slices.IndexFunc(env.Appointments, func(a record.Appointment) bool {
		return a.At.After(env.Now) != args.Past && a.At.Sub(env.Now).Abs() < found[0].At.Sub(env.Now).Abs()
	}); i >= 0 {
		nearest = strings.Replace(nearest, "appointment", "such appointment", 1)
	}
	o.add(Part{Quote: found[0].Describe()}, casefile.Say(fmt.Sprintf(nearest, env.appointmentTime(found[0]))))
	if args.All {
		for _, a := range found[1:min(len(found), mostListed)] {
			o.add(Part{Role: Item, Quote: a.Describe()}, casefile.Say(fmt.Sprintf(another, env.appointmentTime(a))))
		}
		if o.Cut = len(found) > mostListed; o.Cut {
			o.warn("The Appointments page lists them all.")
		}
	}
	return o, nil
}

// ownWords gives words as the person spelt them in this conversation, so that a draft holds none of a model's.
func (e *Env) ownWords(name, words string) (string, error) {
	if words = strings.Join(strings.Fields(strings.ToValidUTF8(words, "")), " "); words == "" {
		return "", nil
	}
	spelling, err := regexp.Compile(`(?i)` + strings.NewReplacer(" ", `\s+`, "'", `['’]`, "’", `['’]`).Replace(regexp.QuoteMeta(words)))
	for _, message := range slices.Backward(e.Messages) {
		if err == nil && spelling.MatchString(message) {
			return spelling.FindString(message), nil
		}
	}
	return "", BadArguments(fmt.Sprintf("`%s` must be copied exactly from the person's message, or left out.", name))
}

// readDraft takes only what the arguments give.
func (e *Env) readDraft(args plan.Appointment) (d casefile.AppointmentDraft, err error) {
	var problems [5]error
	d.Title, problems[0] = e.ownWords("title", args.Title)
	d.With, problems[1] = e.ownWords("with", args.With)
	d.Place, problems[2] = e.ownWords("place", args.Place)
	if d.Date, err = record.ParseDate(args.Date); err != nil && args.Date != "" {
		problems[3] = BadArguments("Give `date` as a local date like 2026-03-14, or leave it out.")
	}
	if clock, err := time.Parse("15:04", args.Time); err == nil {
		d.Clock = clock.Format("15:04")
	} else if args.Time != "" {
		problems[4] = BadArguments("Give `time` like 14:00, or leave it out.")
	}
	if d.Minutes = min(max(args.Minutes, 0), 24*60); d.Title != "" {
		title := []rune(d.Title)
		d.Title = strings.ToUpper(string(title[:1])) + string(title[1:])
	}
	return d, cmp.Or(append(problems[:], oneOf("action", cmp.Or(args.Action, "?"), plan.Add, plan.Move, plan.Cancel))...)
}

func proposeAppointment(ctx context.Context, env *Env, args plan.Appointment) (o Output, err error) {
	given, err := env.readDraft(args)
	if err != nil {
		return o, err
	}
	var d casefile.AppointmentDraft
	if args.Action == plan.Add {
		if d, err = UsualAppointment(ctx, env.Data, given, env.Appointments); err != nil {
			return o, err
		}
	} else {
		found := plan.At(env.Context(), strings.Replace(args.Of, " ", "T", 1))
		if len(found) != 1 && (len(found) == 0 || len(args.Of) < len(plan.OfLayout)) {
			return o, BadArguments(fmt.Sprintf("`of` must be the date and time of one appointment. The tool %s lists them.", Appointments))
		}
		d = casefile.DraftOf(found[0], env.calendar())
		d.Date, d.Clock, d.Minutes = cmp.Or(given.Date, d.Date), cmp.Or(given.Clock, d.Clock), cmp.Or(given.Minutes, d.Minutes)
		d.Place, d.With, d.Cancel = cmp.Or(given.Place, d.Place), cmp.Or(given.With, d.With), args.Action == plan.Cancel
	}
	o.Proposal = &casefile.Proposal{Appointment: &d}
	env.describeDraft(&o, d)
	if d.Was == nil && (d.Clock != given.Clock || d.With != given.With || d.Place != given.Place) {
		o.say("I filled in the rest from what you told me before, or from an earlier visit.")
	}
	o.say("Nothing is saved until you confirm it.")
	return o, nil
}

func (e *Env) describeDraft(o *Output, d casefile.AppointmentDraft) {
	a, whole := d.Appointment(e.calendar())
	switch {
	case d.Cancel:
		o.say(fmt.Sprintf("I drafted the cancellation of the appointment %s.", e.appointmentTime(*d.Was)))
		return
	case d.Was != nil && a.At.Equal(d.Was.At):
		o.say(fmt.Sprintf("I opened the appointment %s, and left its time as it was.", e.appointmentTime(a)))
	case d.Was != nil:
		o.say(fmt.Sprintf("The appointment was due %s.", e.appointmentTime(*d.Was)))
		o.say(fmt.Sprintf("I drafted its new time, %s.", e.appointmentTime(a)))
	case whole:
		o.say(fmt.Sprintf("I drafted an appointment %s.", e.appointmentTime(a)))
	case d.Date != 0:
		e.asked = append(e.asked, e.calendar().Day(d.Date))
		o.say(fmt.Sprintf("I drafted an appointment on %s, and left its time blank.", d.Date.Format("Monday 2 January 2006")))
	default:
		o.say("I drafted an appointment. I could not tell its date, and left that blank.")
	}
	if clashes := e.Appointments.Clashing(a); whole && len(clashes) > 0 {
		o.say(fmt.Sprintf("It overlaps the appointment %s.", e.appointmentTime(clashes[0])))
	}
}

// UsualAppointment fills what a new appointment leaves open, from memories and earlier ones.
func UsualAppointment(ctx context.Context, data *store.Scope, d casefile.AppointmentDraft, earlier record.Appointments) (casefile.AppointmentDraft, error) {
	const mostMemories = 200
	var said []casefile.Memory
	for _, kind := range []casefile.MemoryKind{casefile.Preference, casefile.PersonalFact} {
		memories, err := data.ActiveMemories(ctx, kind, mostMemories)
		if err != nil {
			return d, err
		}
		said = append(said, memories...)
	}
	slices.SortFunc(said, func(a, b casefile.Memory) int { return cmp.Compare(b.ID, a.ID) })
	return plan.Usual(d, said, earlier, data.Person().Calendar), nil
}
