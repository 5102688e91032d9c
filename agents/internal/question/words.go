package question

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// rewrites make punctuation and contractions into plain words, in order.
var rewrites = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile("[’‘`´]"), "'"},
	{regexp.MustCompile(`[‐-―−]`), "-"},
	{regexp.MustCompile(`\b(hb|e)?a1c\b`), "aonec"},
	{regexp.MustCompile(`\b(\d{4})[-/](\d\d?)[-/](\d\d?)(t|\b)`), "$1/$2/$3 "},
	{regexp.MustCompile(`\b(20\d\d)-(\d\d)\b`), "$1/$2"},
	{regexp.MustCompile(`(\d) ?([ap])\.m\b\.?`), "$1 ${2}m"},
	{regexp.MustCompile(`n't\b|\b(did|was|do|is|have|were|does)nt\b`), " not"},
	{regexp.MustCompile(`'ll\b`), " will"},
	{regexp.MustCompile(`\b(what|how|why|when)'?s\b`), "$1 is"},
	{regexp.MustCompile(`'(s|m|ve|d|re)\b`), ""},
	{regexp.MustCompile(`\b(yesterday|today)s\b`), "$1"},
	{regexp.MustCompile(`\b(last|this) (week|month|night)s\b`), "$1 $2"},
	{regexp.MustCompile(`\b(mg|mmol)/`), "$1 "},
	{regexp.MustCompile(`(\d ?[ap]m|\b(?:mon|monday|tue|wed|thu|fri|sat|saturday|noon|midnight|january|february|march|april|may|june|july|august|september|october|november))-`), "$1 to "},
	{regexp.MustCompile(`(\pL)-|-(day|week|month|hour)`), "$1 $2"},
	{regexp.MustCompile(`(\d|\d ?[ap]m) ?- ?(\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))`), "$1 to $2"},
	{regexp.MustCompile(`@`), " at "},
}

var wordPattern = regexp.MustCompile(`\d+(?:[:./]\d+)*|\d|[\pL\pM]+|[\p{Sm}\p{Sc}%&#/]`)

var decimalComma = regexp.MustCompile(`\b(\d\d?),(\d)\b`)

// tensAndUnits is "twenty eight days", once its words are digits.
var tensAndUnits = regexp.MustCompile(`\b([2-9])0 ([1-9]) (days?)\b`)

var numberWords = map[string]string{
	"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
	"eleven": "11", "twelve": "12", "thirteen": "13", "fourteen": "14", "fifteen": "15", "twenty": "20", "thirty": "30",
	"forty": "40", "fifty": "50", "sixty": "60", "seventy": "70", "ninety": "90",
}

// shorthand is spelling that is too far from its word to be taken for a slip.
var shorthand = map[string]string{
	"yday": "yesterday", "yest": "yesterday", "wk": "week", "wks": "weeks", "mo": "month", "nite": "night", "tonite": "tonight",
	"wat": "what", "wats": "what", "wht": "what", "wut": "what", "y": "why", "wy": "why", "hw": "how", "lst": "last", "wek": "week", "dys": "days",
	"btw": "between", "btwn": "between", "wknd": "weekend", "wknds": "weekends", "mny": "many", "tme": "time", "hgh": "high",
	"mon": "monday", "tue": "tuesday", "tues": "tuesday", "wed": "wednesday", "weds": "wednesday", "thu": "thursday",
	"thur": "thursday", "thurs": "thursday", "fri": "friday", "sat": "saturday", "sun": "sunday", "prev": "previous",
	"jan": "january", "feb": "february", "mar": "march", "apr": "april", "jun": "june", "jul": "july", "aug": "august",
	"sep": "september", "sept": "september", "oct": "october", "nov": "november", "dec": "december",
}

// split gives a text's words in lower case, with numbers in digits and slips mended.
func split(text, ownName string) []string {
	text = decimalComma.ReplaceAllString(strings.ToLower(norm.NFKC.String(text)), "$1.$2")
	for _, r := range rewrites {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	names := strings.Fields(strings.ToLower(ownName))
	words := wordPattern.FindAllString(text, -1)
	for i, word := range words {
		if _, known := spellings[word]; !known && slices.Contains(names, word) {
			word = "my"
		}
		if full, ok := shorthand[word]; ok {
			word = full
		}
		if digits, ok := numberWords[word]; ok {
			word = digits
		}
		words[i] = word
	}
	return strings.Fields(tensAndUnits.ReplaceAllString(strings.ReplaceAll(strings.Join(words, " "), "0 one day", "0 1 day"), "$1$2 $3"))
}

// spellings holds every known word, and whether it carries meaning. A word is
// not readily mended into one that carries none, since it would then vanish.
var spellings = func() map[string]bool {
	known := map[string]bool{}
	for phrase, concepts := range phrases {
		for word := range strings.FieldsSeq(phrase) {
			known[word] = known[word] || len(concepts) > 0 && refusals[concepts[0]] == ""
		}
	}
	for _, rule := range timeRules {
		for _, word := range regexp.MustCompile(`[a-z]{2,}`).FindAllString(rule.source, -1) {
			known[word] = true
		}
	}
	for word := range strings.FieldsSeq(timeSpellings) {
		known[word] = true
	}
	for word := range strings.SplitSeq(fillers, ", ") {
		if _, ok := known[word]; ok && len(word) > 4 && word != "blood" {
			known[word] = false
		}
	}
	return known
}()

var knownWords = slices.Sorted(maps.Keys(spellings))

// mend gives the known word that was meant, or the word itself if there is none.
func mend(word string) string {
	if _, known := spellings[word]; known || word[0] < 'a' {
		return word
	}
	best, bestCost := word, 3.0
	for _, candidate := range knownWords {
		if cost := slip(word, candidate, spellings[candidate]); cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// slip is how far a word is from a candidate, or 3 if it cannot be a slip for it.
// Short words get less room, as they are more often other words.
func slip(word, candidate string, meaningful bool) float64 {
	switch {
	case len(word) < 3 || len(candidate) < 3 || len(word) > len(candidate)+2 || len(candidate) > len(word)+3:
		return 3
	case swapped(word, candidate):
		return 0
	case word[0] != candidate[0]:
		return 3
	case string(slices.Compact([]byte(word))) == string(slices.Compact([]byte(candidate))) && len(word) > 3:
		return 0.5
	case word+"e" == candidate:
		return 1
	case !meaningful || len(word) < 4 || len(candidate) < 5:
		return 3
	}
	switch distance := levenshtein.ComputeDistance(word, candidate); {
	case distance == 1 && len(word) < len(candidate):
		return 1
	case distance == 1:
		return 1.5
	case distance == 2 && min(len(word), len(candidate)) >= 7 && len(candidate) >= 8:
		return 2
	case len(word) < len(candidate) && word[1:] == vowels.Replace(candidate[1:]):
		return 2
	}
	return 3
}

var vowels = strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "")

// part splits an unknown word that is a phrase with its space left out: "lastweek".
func part(word string, c Context) []string {
	if _, known := spellings[word]; !known {
		for i := 2; i < len(word)-1; i++ {
			pair := []string{word[:i], word[i:]}
			if terms, n := match(pair, c); n == 2 && len(terms) > 0 {
				return pair
			}
		}
	}
	return []string{mend(word)}
}

// mendInPhrase takes a short unknown word for one a letter away, if that
// completes a phrase with its neighbours: "how meny", "last weak".
func mendInPhrase(words []string, i int, c Context) {
	word := words[i]
	if _, known := spellings[word]; known || len(word) < 3 || len(word) > 5 || word[0] < 'a' {
		return
	}
	for _, candidate := range knownWords {
		if candidate[0] != word[0] || len(candidate) < len(word) || levenshtein.ComputeDistance(word, candidate) != 1 {
			continue
		}
		words[i] = candidate
		for start := max(0, i-2); start <= i; start++ {
			if terms, n := match(words[start:], c); n > 1 && start+n > i && len(terms) > 0 && !slices.ContainsFunc(terms, func(t term) bool { return t.concept == "event" }) {
				return
			}
		}
	}
	words[i] = word
}

// swapped reports whether two neighbouring letters changed places.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
