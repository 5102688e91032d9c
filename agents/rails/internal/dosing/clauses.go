package dosing

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// Where clauses part.
var (
	hardBreak = lexicon.Compile(
		",|;|:|—|(|)|but|however|yet|except|pero|aber|mais|ma|mas",
		"so !far|that|much|many",
	)
	// joinedClause starts at a conjunction that has a new clause after it.
	joinedClause = lexicon.Compile(
		"and|then <filler>+ <verb> <object>|<particle>|<treatment>",
		"and|then <filler>+ <potent> if|when|as|accordingly|$",
		"and|or|then <filler>|until_then|meanwhile+ !<nounToo> <verb> <object>|<particle>|<treatment>",
		"and <number>|<degree> <unit>? is|would|will", "and <determiner> ~2 takes|needs|wants|covers",
		"and i|you|it|that|this|they|we|he|she",
		"and <determiner>? <degree>|<number> ~3 <modal>|is|should",
	)
	// openRange ends where an "and" will close a range.
	openRange   = lexicon.Compile("between ~3 $")
	subordinate = lexicon.Compile("<subordinator>", "as|like you|i")
)

// clauses parts words before each subordinate clause, and before an "and" that leaves the past behind.
func clauses(part prose.Words) []prose.Words {
	var found []prose.Words
	for _, clause := range cut(part, prose.Pattern{}, subordinate) {
		for i := len(clause) - 2; i > 0; i-- {
			if clause[i] == "and" && startsAfresh(clause[:i], clause[i+1:]) {
				found, clause = append(found, clause[i:]), clause[:i]
			}
		}
		found = append(found, clause)
	}
	return found
}

func startsAfresh(before, after prose.Words) bool {
	if pastTense.In(after) || openRange.In(before) || !pastTense.In(before) && !appUse.In(before) {
		return false
	}
	return finite.In(after) || proposes(after) || steers(after) != "" || namesTreatment(after) && !allKnown(after)
}

// cut parts words at each separator, which is dropped, and before each opening.
func cut(words prose.Words, separator, opening prose.Pattern) []prose.Words {
	var parts []prose.Words
	start := 0
	for i := range words {
		switch {
		case separator.At(words, i):
			parts, start = append(parts, words[start:i]), i+1
		case opening.At(words, i):
			parts, start = append(parts, words[start:i]), i
		}
	}
	parts = append(parts, words[start:])
	return slices.DeleteFunc(parts, func(part prose.Words) bool { return len(part) == 0 })
}
