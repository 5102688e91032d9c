package faithful

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var (
	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
		sixteen seventeen eighteen nineteen`)
	tens      = strings.Fields(`twenty thirty forty fifty sixty seventy eighty ninety`)
	fractions = map[string]float64{
		"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5, "fifths": 5, "tenth": 10, "tenths": 10,
	}
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
)

// numberAt reads a number in digits or in words. end is i if there is none.
func numberAt(w prose.Words, i int) (value, step float64, end int) {
	word := w.At(i)
	if !prose.IsNumeral(word) {
		return spelledAt(w, i)
	}
	if thousands.MatchString(word) {
		word = strings.ReplaceAll(word, ",", "")
	}
	word = strings.Replace(word, ",", ".", 1)
	value, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return math.NaN(), 1, i + 1 // Such as 3/4: a figure that equals no fact.
	}
	_, decimals, _ := strings.Cut(word, ".")
	return value, math.Pow10(-len(decimals)), i + 1
}

func spelledAt(w prose.Words, i int) (value, step float64, end int) {
	value, end = belowHundredAt(w, i)
	if w.At(i) == "a" && (w.At(i+1) == "hundred" || w.At(i+1) == "dozen") {
		value, end = 1, i+1
	}
	if end == i {
		return 0, 1, i
	}
	if scale := map[string]float64{"dozen": 12, "hundred": 100, "thousand": 1000}[w.At(end)]; scale > 0 {
		value, end = value*scale, end+1
		next := end
		if w.At(next) == "and" {
			next++
		}
		if rest, _, e := spelledAt(w, next); e > next {
			value, end = value+rest, e
		}
	} else if rest, e := belowHundredAt(w, end); value < 10 && rest >= 10 {
		value, end = value*100+rest, e // "one fifty-three"
	}
	if digit := slices.Index(smallNumbers[:10], w.At(end+1)); w.At(end) == "point" && digit >= 0 {
		return value + float64(digit)/10, 0.1, end + 2
	}
	return value, 1, end
}

func belowHundredAt(w prose.Words, i int) (value float64, end int) {
	if n := slices.Index(smallNumbers, w.At(i)); n >= 0 {
		return float64(n), i + 1
	}
	n := slices.Index(tens, w.At(i))
	if n < 0 {
		return 0, i
	}
	if ones := slices.Index(smallNumbers[:10], w.At(i+1)); ones > 0 {
		return float64(20 + 10*n + ones), i + 2
	}
	return float64(20 + 10*n), i + 1
}
