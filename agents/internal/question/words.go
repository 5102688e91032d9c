package question

import (
	"regexp"
	"slices"
	"strings"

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
	// To a parent, the record is their child's.
	{regexp.MustCompile(`\b(?:my|our) (?:(?:\d\d?[ -]years?[ -]old|little|teenage) )?(?:sons?|daughters?|childs?|kids?|kiddo|boy|girl|teen|teenager|toddler|little one|\d\d?[ -]years?[ -]old)\b`), "my"},
	{regexp.MustCompile(`\b(yesterday|today)s\b`), "$1"},
	{regexp.MustCompile(`\b(last|this) (week|month|night)s\b`), "$1 $2"},
	{regexp.MustCompile(`\b(mg|mmol)/`), "$1 "},
	{regexp.MustCompile(`(\d ?[ap]m|\b(?:mon|monday|tue|wed|thu|fri|sat|saturday|noon|midnight|january|february|march|april|may|june|july|august|september|october|november))-`), "$1 to "},
	{regexp.MustCompile(`(\pL)-|-(day|week|month|hour)`), "$1 $2"},
	{regexp.MustCompile(`(\d|\d ?[ap]m) ?- ?(\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))`), "$1 to $2"},
	{regexp.MustCompile(`@`), " at "},
	{regexp.MustCompile(`\b(from .+) on\W*$`), "$1 onward"},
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

// Words gives a text as a question's words are read, for a reader with a
// vocabulary of its own. A word that is not its own is mended, if it is a slip.
func Words(text string, own func(word string) bool) []string {
	words := split(text, "")
	for i, word := range words {
		if !own(word) {
			words[i] = mend(word)
		}
	}
	return words
}
