package belt

import (
	"regexp"
	"strings"

	"github.com/islet/islet/agents/rails"
)

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&!#|~]")
	// unquotable would end the quotation early, cite a fact, stand for one in a claim, or become a link.
	unquotable = regexp.MustCompile(`["“”„«»@]|\[f\d|\{\d|://|www\.`)
)

// Quoted puts the person's words in quotation marks, as Markdown, if that can be done safely.
func Quoted(words string) (string, bool) {
	return `"` + markup.ReplaceAllString(strings.TrimRight(words, "."), `\$0`) + `"`, words != "" && !unquotable.MatchString(words)
}

// passesGate tries a sentence after one that names treatment, which is where the dosing gate is strictest.
func passesGate(sentence string) bool { return rails.Dosing("You logged a bolus. "+sentence) == nil }

// canQuote is false if the words that a sentence quotes would read as a figure or a cause of Islet's own.
func canQuote(sentence, words string) bool {
	_, violation := rails.Check(sentence, rails.Evidence{Quotes: []string{words}, CauseUnexamined: true})
	return violation == nil
}
