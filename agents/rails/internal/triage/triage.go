// Package triage spots, in what a person typed, an emergency or a request for
// advice on treatment. Where it is unsure of an emergency, it says that there is one.
package triage

import (
	"regexp"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// Question is a message, as sentences with their typos mended.
type Question struct {
	sentences []prose.Words
	all       prose.Words
}

// isoSeparator is the T of 2026-05-13T08:30, which would leave the minutes to pass for a reading.
var isoSeparator = regexp.MustCompile(`(\d)[Tt](\d\d:)`)

// Read prepares a message.
func Read(text string) Question {
	var q Question
	for _, s := range prose.Read(isoSeparator.ReplaceAllString(text, "$1 $2")) {
		for i, word := range s.Words {
			s.Words[i] = mend(word)
		}
		q.sentences = append(q.sentences, s.Words)
		q.all = append(q.all, s.Words...)
	}
	return q
}

var shorthand = map[string]string{
	"hw": "how", "mny": "many", "mch": "much", "tke": "take", "shld": "should", "shd": "should", "wat": "what", "wut": "what",
	"rn": "now", "pls": "please", "plz": "please", "tak": "take", "mutch": "much", "shud": "should",
	"sugr": "sugar", "suger": "sugar", "shugar": "sugar", "fel": "feel", "hlp": "help",
}

func mend(word string) string {
	if full, isShort := shorthand[word]; isShort {
		return full
	}
	if len(word) < 4 || nearKeywords[word] || slices.Contains(keywords, word) {
		return word
	}
	for _, keyword := range keywords {
		slips := min((len(keyword)-1)/4, 2)
		if word[0] == keyword[0] && (isSwap(word, keyword) || levenshtein.ComputeDistance(word, keyword) <= slips) {
			return keyword
		}
	}
	return word
}

// isSwap reports whether two neighbouring letters changed places.
func isSwap(a, b string) bool {
	for i := 0; len(a) == len(b) && i < len(a)-1; i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
