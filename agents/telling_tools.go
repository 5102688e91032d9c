package agents

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/agents/internal/statement"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// tellingTools keep what the person tells. A driver only points at the words:
// what is stored is a quotation from the message, and nothing of the driver's own.
func (in *investigation) tellingTools() []belt.Tool {
	keep := func(kind casefile.MemoryKind) func(context.Context, *belt.Env, driver.Telling) (belt.Output, error) {
		return func(ctx context.Context, _ *belt.Env, telling driver.Telling) (belt.Output, error) {
			return in.remember(ctx, kind, telling)
		}
	}
	return []belt.Tool{
		belt.New(driver.Remember, "Keeps a lasting fact that the person just stated about their life, such as a routine, a device or a clinician.", keep(casefile.PersonalFact)),
		belt.New(driver.TrackPreference, "Keeps a like, dislike or preference that the person just stated.", keep(casefile.Preference)),
		belt.New(driver.ProposeEntry, "Drafts a log entry from an event that the person just told of. Only their tap adds it to the record.", in.propose),
	}
}

// hear acts on a message's plain statements before any driver does, so that they
// work with no model, and with one that overlooks them.
func (in *investigation) hear(ctx context.Context) error {
	heard := statement.Read(in.record.Question, in.view.Person.Calendar, in.env.Now)
	if in.journal.aside {
		if in.rest = cmp.Or(heard.Rest, in.record.Question); len(heard.Statements)+len(heard.Happenings) > 0 {
			in.acknowledgements = append(in.acknowledgements, "I keep nothing that is said here. The Ask page does.")
		}
		return nil
	}
	if in.view.Plan.Found() {
		heard = statement.Heard{Rest: in.record.Question} // It is drafted, and so is no memory.
	}
	in.rest, in.view.Tools = heard.Rest, in.tellingTools()
	var calls []driver.Call
	for _, said := range heard.Statements {
		tool := driver.Remember
		if said.Kind == casefile.Preference {
			tool = driver.TrackPreference
		}
		calls = append(calls, driver.NewCall(tool, driver.Telling{Quote: said.Quote}))
	}
	for _, happening := range heard.Happenings {
		calls = append(calls, driver.NewCall(driver.ProposeEntry, driver.Happening{Quote: happening.Text, Kind: happening.Kind}))
	}
	for _, call := range calls {
		if _, err := in.step(ctx, call, 0); err != nil {
			return err
		}
	}
	if mentions := statement.Mentions(in.record.Question); len(mentions) > 0 {
		return in.env.Data.AddMentions(ctx, in.record.ID, mentions)
	}
	return nil
}

// readPlan looks for an appointment, a goal or an experiment in the message.
func (in *investigation) readPlan(ctx context.Context) (err error) {
	in.env.Appointments, err = in.env.Data.Appointments(ctx)
	var earlier []question.Earlier
	for _, run := range in.view.Earlier {
		earlier = append(earlier, question.Earlier{Text: run.Question, AskedAt: run.AskedAt})
		in.env.Messages = append(in.env.Messages, run.Question)
	}
	in.env.Messages = append(in.env.Messages, in.record.Question)
	in.view.Appointments, in.view.Plan = in.env.Appointments, plan.Read(in.record.Question, in.env.Context(), earlier...)
	if in.view.Plan.Problem == plan.ErrTreatment {
		in.acknowledgements = append(in.acknowledgements, "I drafted no goal or experiment from that.")
	}
	return err
}

// ownWords finds a quote in the message, and gives it as the person spelt it.
func (in *investigation) ownWords(quote string) (string, error) {
	words := strings.Fields(strings.Trim(strings.ToValidUTF8(quote, ""), ` ."“”`))
	for i, word := range words {
		words[i] = regexp.MustCompile(`['’]`).ReplaceAllString(regexp.QuoteMeta(word), `['’]`)
	}
	if statement.Quotable(quote) {
		if found := regexp.MustCompile(`(?i)` + strings.Join(words, `\s+`)).FindString(in.record.Question); statement.Quotable(found) {
			return found, nil
		}
	}
	return "", belt.BadArguments("`quote` must be one short statement, copied exactly from the person's latest message.")
}

// A topic is never shown, but it is stored, so it may not be a sentence.
var plainTopic = regexp.MustCompile(`^[a-z]{2,20}( [a-z]{2,20})?$`)

func (in *investigation) remember(ctx context.Context, kind casefile.MemoryKind, telling driver.Telling) (belt.Output, error) {
	quote, err := in.ownWords(telling.Quote)
	if err != nil {
		return belt.Output{}, err
	}
	said := statement.Of(quote)
	// Islet's own reading of the subject stands where it has one, so both drivers agree.
	unread := len(statement.Read(quote, in.view.Person.Calendar, in.env.Now).Statements) == 0
	if topic := strings.ToLower(telling.Topic); unread && plainTopic.MatchString(topic) {
		said.Subject = statement.Of(topic).Subject
	}
	var alsoEnds []string
	if said.Ends {
		alsoEnds = []string{said.Subject + statement.HoursOnly}
	}
	_, replaced, err := in.env.Data.RememberSaid(ctx, casefile.Memory{
		Kind: kind, Text: quote, Subject: said.Subject, Confidence: said.Confidence, LearnedAt: in.env.Now, RunID: in.record.ID,
	}, alsoEnds...)
	line := "I will remember that."
	switch {
	case rails.Dosing(quote) != nil:
		line = "That could be read as treatment advice, so I will not use it in any answer."
	case replaced:
		line = "I will remember that, in place of what you told me before."
	}
	return in.heard(quote, line), err
}

// heard keeps a line for the built-in answer, even if it takes over from a model.
func (in *investigation) heard(quote, line string) belt.Output {
	in.view.Heard, in.acknowledgements = appendNew(in.view.Heard, quote), appendNew(in.acknowledgements, line)
	return belt.Output{Claims: []casefile.Claim{casefile.Say(line)}}
}

var proposable = []record.Kind{
	record.Meal, record.Bolus, record.LongActing, record.Exercise, record.Sleep,
	record.Illness, record.Stress, record.SiteChange, record.SensorChange, record.Note,
}

func (in *investigation) propose(ctx context.Context, env *belt.Env, happening driver.Happening) (belt.Output, error) {
	quote, err := in.ownWords(happening.Quote)
	if err != nil {
		return belt.Output{}, err
	}
	if !slices.Contains(proposable, happening.Kind) {
		return belt.Output{}, belt.BadArguments("`kind` must be one of those that the schema lists.")
	}
	if !slices.ContainsFunc(in.proposals, func(p casefile.Proposal) bool {
		return p.Kind == happening.Kind && (strings.Contains(p.Text, quote) || strings.Contains(quote, p.Text))
	}) {
		proposal := statement.Propose(happening.Kind, quote, in.view.Person.Calendar, env.Now)
		in.proposals = append(in.proposals, proposal)
		in.journal.proposal(ctx, proposal)
	}
	return in.heard(quote, "I drafted a log entry from that. It is not in your record until you save it."), nil
}
