package causes

import (
	"regexp"
	"strings"

	"github.com/islet/islet/store/record"
)

// Many apps have no entry for illness or stress, so people write a note. The
// words are English, and a note in other words is simply not read.
var (
	noteWords = map[record.Kind]*regexp.Regexp{
		record.Illness: regexp.MustCompile(`\b(ill|illness|sick|unwell|poorly|fever(ish)?|flu|covid|infection|virus|cough(ing)?|` +
			`(a|head|bad|heavy) cold|(stomach|tummy) bug|sore throat|(runny|blocked) nose|vomit(ing|ed)?|under the weather)\b`),
		record.Stress: regexp.MustCompile(`\b(stress(ed|ful)?|anxious|anxiety|nervous|nerves|panic|tense|upset|argument|exam|interview|deadline|presentation)\b`),
	}
	clauseBreak = regexp.MustCompile(`[.,;!?]|\bbut\b`)
	// A clause that denies it, or is about someone else or another time, does not count.
	notMeant = regexp.MustCompile(`\b(no|not|never|without|over the|recovered|sick of|tomorrow|last week|` +
		`son|daughter|kids?|baby|wife|husband|partner|mum|mom|dad|friend|dog|cat)\b|n['’]t\b`)
)

// speaksOf reports whether an entry is of a kind, or is a note that mentions it.
func speaksOf(e record.Event, kind record.Kind) bool {
	if e.Kind != record.Note {
		return e.Kind == kind
	}
	for _, clause := range clauseBreak.Split(strings.ToLower(e.Text), -1) {
		if noteWords[kind].MatchString(clause) && !notMeant.MatchString(clause) {
			return true
		}
	}
	return false
}
