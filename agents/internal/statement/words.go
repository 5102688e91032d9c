package statement

import (
	"slices"
	"strings"
	"unicode"
)

type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func hasAny(said []string, sets ...wordSet) bool {
	return slices.ContainsFunc(said, func(word string) bool {
		return slices.ContainsFunc(sets, func(set wordSet) bool { return set[word] })
	})
}

var lazy = strings.NewReplacer("’", "'", " im ", " i'm ", " dont ", " don't ", " ive ", " i've ")

var contractions = strings.NewReplacer("i'm", "i am", "we're", "we are", "i've", "i have", "can't", "can not", "n't", " not", "'s", "")

func words(text string) []string {
	spelt := contractions.Replace(lazy.Replace(" " + strings.ToLower(text) + " "))
	return strings.FieldsFunc(spelt, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stem is crude, and only has to send the forms of one word to one place.
func stem(word string) string {
	for _, ending := range []string{"ing", "es", "ed", "s", "e"} {
		if base, ok := strings.CutSuffix(word, ending); ok && len(base) >= 3 {
			word = base
			break
		}
	}
	if last := len(word) - 1; last > 2 && word[last] == word[last-1] {
		return word[:last]
	}
	return word
}

// topic is the stems of the words that carry meaning, in order of spelling.
func topic(said []string) (stems []string) {
	for _, word := range said {
		if !grammar[word] && !beforeVerb[word] {
			stems = append(stems, stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Related lists the words in which a memory might put what a text is about:
// "hypo" leads to "low", and "exercise" to each sport.
func Related(text string) (related []string) {
	for _, wanted := range topic(words(text)) {
		if !weak[wanted] {
			related = append(related, wanted) // so that a mistyped ending still finds its word
		}
		for _, family := range families {
			if slices.ContainsFunc(strings.Fields(family.asked), func(word string) bool { return stem(word) == wanted }) {
				related = append(related, strings.Fields(family.asked+" "+family.narrower)...)
			}
		}
	}
	return related
}

// weak verbs are in so many sentences that sharing one means nothing.
var weak = setOf("use uses go goes went get got take took make made think tell told say said know remember")

// Telling is a text without its weak verbs, for searching.
func Telling(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return weak[strings.ToLower(strings.Trim(word, ".,?!"))]
	}), " ")
}

// Answers reports whether a statement speaks to every part of a question, so
// that quoting it cannot answer some other question.
func Answers(question, said string) bool {
	if hasAny(words(said), family) && !hasAny(words(question), family) {
		return false // It is about someone else.
	}
	known := topic(words(said))
	asked := slices.DeleteFunc(words(question), func(word string) bool { return asking[word] || mostly[word] })
	for _, word := range asked {
		ways := topic(append(Related(word), word))
		if len(ways) > 0 && !slices.ContainsFunc(ways, func(way string) bool { return slices.Contains(known, way) }) {
			return false
		}
	}
	return len(topic(asked)) > 0
}
