package triage

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
)

// What tells a reading of glucose or ketones from other numbers.
var (
	// reading and ketones come just before one.
	reading = lexicon.Compile(
		"am|is|are|been|at|to|of|over|above|under|below|now|still|only|:|, <adverb>+",
		"<sugar>|<meter>|level|reads|reading|says|shows|showing|hit|hitting|dropping|falling <adverb>+",
		"estoy_en|estoy_a|suis_a|bin_bei",
	)
	ketones   = lexicon.Compile("ketone|ketones <meter>|are|is|at|of|reading|reads|says|shows|level|now|:+")
	someoneIs = lexicon.Compile("i|he|she|<kin> am|is <adverb>+ at?")
	// threshold comes shortly before a number that is no reading, and notLevel just after.
	threshold  = lexicon.Compile("time|percent|percentage|readings|lows|highs|spend|spent|mean|average|range|target|ratio|factor|isf|basal|a1c|gmi|age", "% below|under|above|over")
	notLevel   = lexicon.Compile("am|pm|oclock|th|st|nd|rd|u|unit|units|g|grams|carbs|%|percent|times|kg|lbs|yo|years|year|months|weeks|days|hours|h|minutes|min|mins")
	clockOrAge = lexicon.Compile("at|to|of 1|2|3 !and|,|mmol/l|mmol", "<kin>|he|she is 1|2|3")
)

var (
	// clockTime is 2.15 or 0930. No meter gives two decimals or four digits.
	clockTime   = regexp.MustCompile(`^(?:\d\d?\.[0-5]\d|[01]\d[0-5]\d)$`)
	ofMeeting   = lexicon.Compile("<meeting>|review|reschedul*|move_it|make_it")
	ofGlucose   = lexicon.Compile("<sugar>|<meter>|<lowSign>|mmol|mmol/l|low|hypo|dropping|falling|down|reading|reads|says|shows|showing", "now #", "i|he|she|<kin> am|is <adverb>+ at|down_to? #")
	month       = lexicon.Compile("jan*|feb*|mar|march|apr*|may|jun*|jul*|aug*|sep*|oct*|nov*|dec|december")
	weeklyCount = lexicon.Compile("night|overnight|severe? lows|hypos|highs a|per|each week")
	// statistic comes just before a figure of its own.
	statistic = lexicon.Compile("variability|cv|tir|tdd to|of|over|above|under|below")
)

// levels finds the lowest and highest glucose stated, in mg/dL. A number below
// 34 with no unit is read as mmol/L, or as both if it is a whole number from 20 up.
func levels(words prose.Words) (lowest, highest float64) {
	const unremarkable, mgdlPerMmol, highestMmol = 100, 18, 34
	lowest, highest = unremarkable, unremarkable
	for i := range words {
		value, ok := numberAt(words, i)
		if !ok || value == 0 || notLevel.At(words, i+1) || isThreshold(words, i) || !isReading(words, i, value) {
			continue
		}
		if unit := words.At(i + 1); unit != "mg/dl" && (value < highestMmol || strings.HasPrefix(unit, "mmol")) {
			if value >= 20 && !strings.ContainsAny(words[i], ".,") && !strings.HasPrefix(unit, "mmol") && !sickSign.In(words) {
				lowest = min(lowest, value)
			}
			value *= mgdlPerMmol
		}
		lowest, highest = min(lowest, value), max(highest, value)
	}
	return lowest, highest
}

func isThreshold(words prose.Words, i int) bool {
	return threshold.In(words[max(0, i-4):i]) && !follows(someoneIs, words, i)
}

func isReading(words prose.Words, i int, value float64) bool {
	if clockOrAge.End(words, i-1) > i || i > 1 && clockOrAge.End(words, i-2) > i {
		return false
	}
	unit := words.At(i + 1)
	small := value <= 31 // as a day of the month is, or a count of lows
	isDate := (clockTime.MatchString(words[i]) || small && month.At(words, i+1)) && ofMeeting.In(words) && !ofGlucose.In(words)
	if isDate || follows(statistic, words, i) || small && weeklyCount.At(words, i+1) {
		return false
	}
	return i == 0 || unit == "now" || unit == "right" || unit == "and" && lowSign.In(words) || unit == "mg/dl" || strings.HasPrefix(unit, "mmol") || follows(reading, words, i) && !follows(ketones, words, i)
}

// follows reports whether a match ends just before word i.
func follows(p prose.Pattern, words prose.Words, i int) bool {
	for start := max(0, i-4); start < i; start++ {
		if p.End(words, start) == i {
			return true
		}
	}
	return false
}

func ketoneLevel(words prose.Words) float64 {
	for i := range words {
		if value, ok := numberAt(words, i); ok && (follows(ketones, words, i) || words.At(i+1) == "ketones") {
			return value
		}
	}
	return 0
}

var spelledLevels = map[string]float64{"thirty": 35, "thirties": 35, "forty": 45, "forties": 45, "fifty": 55, "fifties": 55}

func numberAt(words prose.Words, i int) (float64, bool) {
	if value, spelled := spelledLevels[words[i]]; spelled {
		return value, true
	}
	value, err := strconv.ParseFloat(strings.Replace(words[i], ",", ".", 1), 64)
	return value, err == nil && prose.IsNumeral(words[i])
}
