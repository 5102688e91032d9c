package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/record"
)

const mostSuggestions = 4

func (in *investigator) phrase(p question.Period) string {
	if p.From.Before(in.run.Now) {
		p.Window = p.Until(in.run.Now)
	}
	return p.Phrase(in.calendar(), in.run.Now)
}

// timeOf names the moment of a question, or else its period.
func (in *investigator) timeOf(q question.Query) string {
	if !q.At.IsZero() {
		return question.Moment(in.calendar(), q.At)
	}
	return in.phrase(q.Period)
}

// reading says how the question was understood.
func (in *investigator) reading() string {
	q := in.query
	var names []string
	for _, m := range q.Measures {
		names = append(names, belt.NameOf(m))
	}
	measures := strings.Join(names, " and ") + limitsOf(q.Limits, in.run.Person.Unit)
	side := cmp.Or(string(q.Side), "high or low")
	if q.Level2 {
		side = "level 2 " + side
	}
	one := strings.Join(strings.Fields("the "+string(q.Pick)+" "+side), " ")
	if !q.At.IsZero() {
		one = "the " + side
	}
	entry := strings.ToLower(cmp.Or(q.Kind.Label(), "log"))
	subject := map[question.Intent]string{
		question.Figure:      measures,
		question.Compare:     measures,
		question.Series:      strings.TrimSpace(string(q.Pick)+" "+measures) + " by " + strings.ReplaceAll(string(q.By), "_", " "),
		question.Overview:    "an overview of glucose",
		question.Changes:     "what differed",
		question.Episodes:    "each " + side,
		question.OneEpisode:  one,
		question.Why:         "the reason for " + one,
		question.Recurring:   "the reasons for each " + side,
		question.Similar:     "occasions like " + one,
		question.Reading:     strings.TrimSpace(string(q.Pick) + " reading"),
		question.Log:         strings.TrimSpace(string(q.Pick) + " " + entry + " entries"),
		question.Settings:    "logged settings",
		question.OnBoard:     "insulin and carbs on board",
		question.Meals:       "glucose after meals",
		question.Corrections: "glucose after corrections",
		question.Activity:    "activity and sleep",
		question.Search:      "a search of notes",
		question.Gaps:        "gaps in the readings",
	}[q.Intent]
	text := subject + ", " + in.timeOf(q)
	if !q.Other.Empty() {
		text += ", against " + strings.TrimPrefix(strings.TrimPrefix(in.phrase(q.Other), "from "), "on ")
	}
	if in.run.Declined {
		text = "history only: " + text
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func limitsOf(l question.Limits, unit record.Unit) string {
	switch {
	case l == question.Limits{}:
		return ""
	case l.Below == 0:
		return " above " + l.Above.Format(unit)
	case l.Above == 0:
		return " below " + l.Below.Format(unit)
	}
	return " between " + l.Above.Number(unit) + " and " + l.Below.Format(unit)
}

// lastDays words the end of the record, however long ago that was.
func (in *investigator) lastDays() (question.Period, string) {
	cal := in.calendar()
	held := cal.Days(in.run.Holdings.Glucose.Until(in.run.Now))
	days := record.DaysEnding(held.Last, min(held.Count(), question.DefaultDays))
	p := question.Period{Window: cal.Window(days)}
	if days == record.DaysEnding(cal.Date(in.run.Now), question.DefaultDays) {
		return p, fmt.Sprintf("in the last %d days", question.DefaultDays)
	}
	return p, in.phrase(p)
}

// examples are questions that this person's record can answer.
func (in *investigator) examples() []string {
	if in.run.Holdings.Glucose.Until(in.run.Now).Empty() {
		return nil
	}
	_, when := in.lastDays()
	examples := []string{"Why did I last go high?", "What was my time in range " + when + "?", "How many lows did I have " + when + "?"}
	if in.run.Holdings.Has(record.Meal) {
		examples = append(examples, "How many carbs did I log "+when+"?")
	} else {
		examples = append(examples, "How did I do "+when+"?")
	}
	// A measure that the question did name makes the nearest suggestion.
	if gist := question.Hint(in.run.Question, in.context()); gist != "" && !belt.IsLogged(gist) {
		p, _ := in.lastDays()
		if asked := in.ask(question.Query{Intent: question.Figure, Measures: []question.Measure{gist}, Period: p}, when); asked != "" && gist != question.InRange && gist != question.Lows {
			examples = slices.Insert(examples, 0, asked)
		}
	}
	return examples[:mostSuggestions]
}

// nearby offers the same question at a time that the record covers.
func (in *investigator) nearby() []string {
	held, q := in.run.Holdings.Glucose.Until(in.run.Now), in.query
	if held.Empty() || held.Overlaps(q.Period.Window) {
		return in.examples()
	}
	var asked []string
	for cal := in.calendar(); q.YearAssumed && q.Period.From.After(held.From) && len(asked) == 0; {
		q.Period.From, q.Period.To = cal.Local(q.Period.From).AddDate(-1, 0, 0), cal.Local(q.Period.To).AddDate(-1, 0, 0)
		if !q.At.IsZero() {
			q.At = cal.Local(q.At).AddDate(-1, 0, 0)
		}
		if held.Overlaps(q.Period.Window) {
			asked = append(asked, cmp.Or(in.ask(q, in.timeOf(q)), "How did I do "+in.phrase(q.Period)+"?"))
		}
	}
	for _, example := range in.examples() {
		if len(asked) < mostSuggestions && !slices.Contains(asked, example) {
			asked = append(asked, example)
		}
	}
	return asked
}

// ask words a query as a question, or gives nothing if that would read back as another.
func (in *investigator) ask(q question.Query, when string) string {
	var text string
	switch {
	case q.Intent == question.Why && q.Side == "":
		text = "Why did I go out of range " + when + "?"
	case q.Intent == question.Why:
		text = fmt.Sprintf("Why did I go %s %s?", q.Side, when)
	case len(q.Measures) == 1:
		text = "What was my " + belt.NameOf(q.Measures[0]) + limitsOf(q.Limits, in.run.Person.Unit) + " " + when + "?"
	}
	read, err := question.Read(text, in.context())
	if err != nil || read.Intent != q.Intent || !slices.Equal(read.Measures, q.Measures) {
		return ""
	}
	return text
}
