package belt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// EntriesArgs is the arguments of LogEntries.
type EntriesArgs struct {
	Period
	Kind record.Kind   `json:"kind,omitempty" jsonschema:"leave out for all"`
	Pick question.Pick `json:"pick,omitempty" jsonschema:"only that one"`
}

// SearchArgs is the arguments of SearchNotes.
type SearchArgs struct {
	Words string `json:"words" jsonschema:"one to three words, like: pizza"`
	From  string `json:"from,omitempty" jsonschema:"first local date; default is the whole record"`
	To    string `json:"to,omitempty" jsonschema:"last local date, inclusive"`
}

// entryWords name each kind of entry that is listed, and the metric of its size.
var entryWords = map[record.Kind]struct {
	noun   string
	metric casefile.Metric
}{
	record.Meal: {"food", "carbs"}, record.Bolus: {"a bolus", "bolus"}, record.LongActing: {"long-acting insulin", "basal"},
	record.Fingerstick: {"a fingerstick", "fingerstick"}, record.Exercise: {"exercise", "exercise_duration"}, record.Sleep: {"sleep", "sleep_duration"},
	record.Suspend: {noun: "a pump stop"}, record.SiteChange: {noun: "a site change"}, record.SensorChange: {noun: "a sensor change"},
	record.Illness: {noun: "illness"}, record.Stress: {noun: "stress"}, record.Cycle: {noun: "a cycle entry"}, record.Note: {noun: "a note"},
}

var listedKinds = []record.Kind{
	record.Meal, record.Bolus, record.LongActing, record.Fingerstick, record.Exercise, record.Sleep,
	record.Suspend, record.SiteChange, record.SensorChange, record.Illness, record.Stress, record.Cycle, record.Note,
}

func logTools() []Tool {
	search := New(SearchNotes, "Searches the person's notes and their names for meals and activities.", searchNotes).examining(Notes)
	search.Offered = func(h store.Holdings) bool { return len(h.Kinds) > 0 }
	return []Tool{
		New(Treatments, "Lists the carbs and insulin logged in a stretch of time.", listing("food or insulin", record.Meal, record.Bolus, record.LongActing, record.Suspend, record.SiteChange)).
			examining(Meals, Boluses).needing(record.Meal, record.Bolus, record.LongActing),
		New(ActivityAndSleep, "Lists the exercise and sleep logged in a stretch of time.", listing("exercise or sleep", record.Exercise, record.Sleep)).
			examining(Activity).needing(record.Exercise, record.Sleep),
		choosing(choosing(New(LogEntries, "Lists one kind of logged entry, or finds the latest or first.", logEntries),
			"kind", listedKinds...), "pick", question.Latest, question.First).needing(listedKinds...),
		search,
	}
}

func listing(what string, kinds ...record.Kind) func(context.Context, *Env, Span) (Output, error) {
	return func(ctx context.Context, env *Env, args Span) (Output, error) {
		s, err := env.readSample(ctx, Period{Span: args}, everything)
		if err != nil {
			return Output{}, err
		}
		return s.listEntries(what, kinds, s.history.Events.During(s.Window)), nil
	}
}

// byPerson leaves out what a closed loop did by itself.
func byPerson(kinds []record.Kind) test {
	return func(e record.Event) bool {
		return slices.Contains(kinds, e.Kind) && !isAutomatic(e) && (e.Kind != record.Meal || insulin.IsFood(e))
	}
}

func (s *sample) listEntries(what string, kinds []record.Kind, among record.Events) Output {
	entries := among.Where(byPerson(kinds))
	automatic := among.Where(func(e record.Event) bool { return isAutomatic(e) && slices.Contains(kinds, e.Kind) })
	o := Output{Scope: s.Window}
	if len(entries) == 0 {
		o.NoData = len(automatic) == 0 && !s.keepsLog(kinds)
		o.say(fmt.Sprintf("You logged no %s %s.", what, s.phrase()))
	} else {
		o.add(Part{}, s.sumUp(entries))
	}
	if len(automatic) > 0 {
		o.say(fmt.Sprintf("Automatic boluses came to {0} %s.", s.phrase()), s.logged("auto_bolus", automatic.Total()))
	}
	if len(entries) >= mostClaims {
		slices.Reverse(entries) // What is cut should be the oldest.
	}
	for _, e := range entries[:min(len(entries), mostClaims+1)] {
		s.env.addEntry(&o, Item, e)
	}
	return o
}

// sumUp heads a list with its food and boluses, or else with its length.
func (s *sample) sumUp(entries record.Events) casefile.Claim {
	within := entries.In(s.Window)
	carbs, units := s.logged("carbs", within.Of(record.Meal).Total()), s.logged("bolus", within.Of(record.Bolus).Total())
	switch n := float64(len(entries)); {
	case carbs.Value > 0 && units.Value > 0:
		return casefile.Say(fmt.Sprintf("You logged {0} of carbs and {1} of bolus insulin %s.", s.phrase()), carbs, units)
	case carbs.Value > 0:
		return casefile.Say(fmt.Sprintf("You logged {0} of carbs %s.", s.phrase()), carbs)
	case units.Value > 0:
		return casefile.Say(fmt.Sprintf("You logged {0} of bolus insulin %s.", s.phrase()), units)
	default:
		return casefile.Say(fmt.Sprintf("I found %s %s.", counted(n, "entry", "entries"), s.phrase()), s.logged("entry_count", n))
	}
}

func (e *Env) addEntry(o *Output, role Role, entry record.Event) {
	words, known := entryWords[entry.Kind]
	if !known {
		words.noun = "an entry"
	}
	claim := casefile.Say(fmt.Sprintf("You logged %s %s.", words.noun, e.moment(entry.At)))
	size := casefile.FactAt(words.metric, entry.Amount.Value, entry.At)
	if size.Unit == casefile.Minutes {
		size = lasting(words.metric, entry.Window())
	}
	if words.metric != "" && size.Value > 0 {
		sized := cmp.Or(map[record.Kind]string{record.Meal: "{0} of carbs", record.Bolus: "a bolus of {0}", record.Fingerstick: "a fingerstick of {0}"}[entry.Kind], "{0} of "+words.noun)
		claim = casefile.Say(fmt.Sprintf("You logged %s %s.", sized, e.moment(entry.At)), size)
		if size.Unit == casefile.Minutes {
			claim.Text = fmt.Sprintf("You logged %s %s.", sized, question.Stretch(e.calendar(), entry.Window()))
		}
	}
	o.add(Part{Role: role, Quote: entry.Text}, claim)
	o.Periods = append(o.Periods, entry.Window())
}

func logEntries(ctx context.Context, env *Env, args EntriesArgs) (Output, error) {
	p, err := env.readPeriod(args.Period)
	if err := cmp.Or(oneOf("kind", args.Kind, listedKinds...), oneOf("pick", args.Pick, question.Latest, question.First), err); err != nil {
		return Output{}, err
	}
	kinds, what := listedKinds, "entry"
	if args.Kind != "" {
		kinds, what = []record.Kind{args.Kind}, strings.TrimPrefix(entryWords[args.Kind].noun, "a ")
	}
	if !env.Holdings.Has(kinds...) {
		return noData(p.Window, "The record holds no such entries."), nil
	}
	var s *sample
	var found record.Events
	search := func(w record.Window) (bool, error) {
		part := p
		part.Window = w
		s, err = env.sample(ctx, part, everything, question.Limits{})
		found = s.entries(byPerson(kinds))
		return len(found) > 0, err
	}
	if args.Pick == "" {
		_, err = search(p.Window)
	} else {
		err = fromEnd(p.Window, args.Pick == question.First, search)
	}
	if err != nil || args.Pick == "" || len(found) == 0 {
		return s.listEntries(what, kinds, s.entries(is(kinds...))), err
	}
	o, entry := Output{Scope: p.Window}, found[len(found)-1]
	if args.Pick == question.First {
		entry = found[0]
	}
	env.addEntry(&o, Finding, entry)
	o.say(fmt.Sprintf("That was the %s such entry %s.", args.Pick, env.phrase(p)))
	if args.Pick == question.Latest {
		o.warn("The record shows only what has been imported or logged so far.")
	}
	return o, nil
}

// mostMatches bounds a search, which counts what it finds.
const mostMatches = 500

func searchNotes(ctx context.Context, env *Env, args SearchArgs) (Output, error) {
	if strings.TrimSpace(args.Words) == "" || len(args.Words) > longestQuote {
		return Output{}, BadArguments("Give `words` as one to three words to look for.")
	}
	cal := env.calendar()
	first := min(cal.Date(env.Holdings.Record.From), cal.Date(env.Now))
	p, err := env.readPeriod(Period{Span: Span{cmp.Or(args.From, first.String()), args.To}})
	if err != nil {
		return Output{}, err
	}
	found, err := env.Data.SearchEvents(ctx, args.Words, p.Until(env.Now), mostMatches)
	if err != nil || len(found) == 0 {
		return noData(p.Window, "No entry %s has those words.", env.phrase(p)), err
	}
	o, n := Output{Scope: p.Window, Cut: len(found) > mostListed}, float64(len(found))
	if len(found) < mostMatches {
		o.say(fmt.Sprintf("I found %s with those words %s.", counted(n, "entry", "entries"), env.phrase(p)), casefile.NewFact("entry_count", n, p.Window))
	} else {
		o.say(fmt.Sprintf("Very many entries %s have those words.", env.phrase(p)))
	}
	slices.SortStableFunc(found, func(a, b record.Event) int { return b.At.Compare(a.At) })
	for _, entry := range found[:min(len(found), mostListed)] {
		env.addEntry(&o, Item, entry)
	}
	if o.Cut {
		o.warn("Only the newest are listed.")
	}
	return o, nil
}
