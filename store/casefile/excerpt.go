package casefile

import (
	"strings"
	"unicode/utf8"
)

// Excerpt is the line of a text with most of a search's words, cut short around the first of them.
func Excerpt(text, search string) string {
	const lead, longest = 60, 180 // characters
	best, most, at := "", -1, 0
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		lower, found, first := strings.ToLower(line), 0, 0
		for word := range strings.FieldsSeq(strings.ToLower(search)) {
			if before, _, has := strings.Cut(lower, strings.TrimSuffix(word, "s")); has {
				if found++; found == 1 {
					first = utf8.RuneCountInString(before)
				}
			}
		}
		if line != "" && found > most {
			best, most, at = line, found, first
		}
	}
	runes := []rune(best)
	start := max(min(at-lead, len(runes)-longest), 0)
	end := min(start+longest, len(runes))
	// A word is never cut, since half a number is another number.
	if best = string(runes[start:end]); start > 0 {
		_, best, _ = strings.Cut(best, " ")
		best = "… " + best
	}
	if end < len(runes) {
		best = best[:strings.LastIndex(best, " ")+1] + "…"
	}
	return best
}
