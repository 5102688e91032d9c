package builtin

import (
	"regexp"
	"strings"

	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/agents/internal/statement"
	"github.com/islet/islet/store/casefile"
)

var (
	asksProfile = regexp.MustCompile(`^(what do you (know|remember)( about me)?|what have i told you( about me| about myself)?|` +
		`(show |what is |what are |what's )?(me )?my (profile|preferences))$`)
	asksTopic = regexp.MustCompile(`^(?:what )?(?:do you remember|did i (?:tell you|say)|have i (?:told you|said)) about (.+)$`)
	asksPast  = regexp.MustCompile(`^(?:what|when) (?:did|have) (?:we|i) (?:talk|ask|discuss|look|investigate)\w*(?: you)?(?: about| at| into)?(.*)$`)
	// asksHabit is in the present tense, where a question about the record is in the past.
	asksHabit  = regexp.MustCompile(`^(?:(?:when|where|what|which|who|how often)\b.* (?:do i|am i|is my|are my)\b|(?:who|what|where|when)(?: is|'s) my |do i |am i )`)
	asksUnit   = regexp.MustCompile(`^(?:please )?(?:use|switch to|change to) (?:mmol|mg)(?:/d?l)?(?: please)?$`)
	asksForget = regexp.MustCompile(`^(?:please )?forget\b`)
)

// fromMemory takes on a message that memory answers, and the record does not.
func (in *investigator) fromMemory() (move driver.Move, next stage, found bool) {
	text := in.message()
	reading := "What I remember."
	switch topic, past := asksTopic.FindStringSubmatch(text), asksPast.FindStringSubmatch(text); {
	case text == "" && len(in.run.Heard) > 0:
		reading = "Something to keep, with no question."
		move, next = conclude(casefile.Answered, "")
	case asksForget.MatchString(text):
		move, next = conclude(casefile.NotUnderstood, "Forgetting cannot be undone, so it takes your own tap. Open that memory on the Memory page, and choose Forget.")
	case asksUnit.MatchString(text):
		move, next = conclude(casefile.NotUnderstood, "You can choose the glucose unit on the Settings page.")
	case asksProfile.MatchString(text):
		move, next = in.probe(in.retell, driver.NewCall(driver.GetUserProfile, struct{}{}))
	case topic != nil:
		move, next = in.probe(in.retell, driver.NewCall(driver.SearchMemory, driver.MemoryQuery{Query: topic[1]}))
	case past != nil:
		reading = "What you asked me before."
		move, next = in.probe(in.retell, driver.NewCall(driver.SearchMemory, in.topicAndTime(past[1])))
	case asksHabit.MatchString(text) && len(in.told(text)) > 0:
		move, next = in.quoting(casefile.Recall{Used: in.told(text)}, nil, "")
	default:
		return move, nil, false
	}
	move.Reading = reading
	return move, next, true
}

// told is what the person said that speaks to all of a question.
func (in *investigator) told(text string) (memories []casefile.Memory) {
	for _, m := range in.run.Memories {
		if m.Kind.Said() && statement.Answers(text, m.Text) {
			memories = append(memories, m)
		}
	}
	return memories
}

// topicAndTime takes the longest ending that reads as a period for when.
func (in *investigator) topicAndTime(text string) driver.MemoryQuery {
	words := strings.Fields(text)
	for i := range words {
		when := strings.Join(words[i:], " ")
		if _, _, err := question.ReadPeriod(when, in.context()); err == nil {
			return driver.MemoryQuery{Query: strings.Join(words[:i], " "), When: when}
		}
	}
	return driver.MemoryQuery{Query: strings.Join(words, " ")}
}

func (in *investigator) retell() (driver.Move, stage) {
	steps := in.steps()
	if len(steps) == 0 || steps[0].Output.NoData {
		return conclude(casefile.NoData, "I remember nothing on that. The Memory page shows all that I keep.")
	}
	return in.quoting(steps[0].Output.Recall, steps[0].Output.Quotes, fileList(steps[0]))
}

// quoting lists memories, past questions and files. One that the rails would not let
// stand in an answer is left to the Memory page.
func (in *investigator) quoting(recall casefile.Recall, quotes []string, files string) (driver.Move, stage) {
	var items []string
	add := func(prefix, lead, words string) {
		if item, ok := quotation(lead, words, "", append(quotes, words)); ok {
			items = append(items, prefix+item)
		}
	}
	for _, m := range recall.Used {
		if m.Kind.Said() {
			add("", "You told me:", m.Text)
		} else {
			add("", "I noted earlier:", m.Print(in.run.Person.Unit))
		}
	}
	for _, past := range recall.Past {
		add(in.calendar().Date(past.AskedAt).Format("On 2 January 2006 "), "you asked:", past.Question)
	}
	var d draft
	if len(items) == 1 {
		d.paragraph(items...)
	} else {
		d.list(items...)
	}
	if len(recall.Past) > 1 {
		d.paragraph("The Memory page lists every past question.")
	}
	if len(items) < len(recall.Used)+len(recall.Past) {
		d.paragraph("There is something that I cannot repeat here. You can read it on the Memory page.")
	}
	return conclude(casefile.Answered, strings.TrimSpace(d.String()+"\n\n"+files))
}
