package faithful

import (
	"slices"
	"strconv"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
)

var (
	ratioWords = lexicon.Compile("ratio|ratios|icr|isf|factor")
	clockLead  = lexicon.Compile("at|around|about|by|from|until|to|and|between|after|before")
	dayHalves  = lexicon.Compile("am|pm|oclock", "in the morning|afternoon|evening", "at night")
)

func clockAt(w prose.Words, i int) (when, bool) {
	found := when{span: span{end: i + 1}, kind: clockTime, slack: 30}
	if noon, named := map[string]int{"midnight": 0, "noon": 720, "midday": 720}[w[i]]; named {
		found.minutes, found.slack = []int{noon}, 60
		return found, true
	}
	if spoken, ok := spokenClockAt(w, i); ok {
		return spoken, true
	}
	hourText, minuteText, hasMinutes := strings.Cut(w[i], ":")
	marked := w.At(i+1) == "am" || w.At(i+1) == "pm"
	if !hasMinutes && marked {
		hourText, minuteText, hasMinutes = strings.Cut(w[i], ".")
	}
	half := dayHalf(w, i+1)
	hour, err := strconv.Atoi(hourText)
	if n := slices.Index(smallNumbers, hourText); n > 0 {
		hour, err = n, nil
	}
	minute, _ := strconv.Atoi(minuteText[:min(2, len(minuteText))])
	switch {
	case err != nil || hour > 24 || minute > 59 || hasMinutes && len(minuteText) < 2:
		return when{}, false
	case !hasMinutes && !marked && (half == "" || !endsAt(clockLead, w, i)):
		return when{}, false
	case hourText == "1" && half == "" && (ratioWords.In(w) && w.At(i-1) != "at" || !endsAt(clockLead, w, i)):
		return when{}, false
	}
	if marked || w.At(i+1) == "oclock" {
		found.end++
	}
	if hasMinutes && !endsAt(approximately, w, i) {
		found.slack = 1
	}
	found.minutes = readings(hour, minute, half, len(hourText) == 2 && hasMinutes)
	return found, true
}

var minutesSpoken = map[string]int{"five": 5, "ten": 10, "quarter": 15, "twenty": 20, "half": 30}

// spokenClockAt reads "ten past nine" and "quarter to 3".
func spokenClockAt(w prose.Words, i int) (when, bool) {
	minutes := minutesSpoken[w[i]]
	hour, _, end := numberAt(w, i+2)
	if w.At(i+1) == "to" && w[i] == "quarter" {
		minutes, hour = 60-minutes, hour-1
	} else if w.At(i+1) != "past" {
		return when{}, false
	}
	found := when{span: span{end: end}, kind: clockTime, slack: 5, minutes: readings(int(hour), minutes, dayHalf(w, end), false)}
	return found, minutes > 0 && end > i+2
}

// dayHalf is "am", "pm", "either" or "". The first time in "4 to 7 am" borrows from the second.
func dayHalf(w prose.Words, i int) string {
	if (w.At(i) == "to" || w.At(i) == "and" || w.At(i) == "-") && prose.IsNumeral(w.At(i+1)) && dayHalves.At(w, i+2) {
		return "either"
	}
	switch end := dayHalves.End(w, i); w.At(end - 1) {
	case "am", "morning":
		return "am"
	case "pm", "afternoon", "evening":
		return "pm"
	case "":
		return ""
	}
	return "either"
}

func readings(hour, minute int, half string, isPadded bool) []int {
	early := hour%12*60 + minute
	switch {
	case hour > 12 || hour == 0 || half == "" && isPadded:
		return []int{hour%24*60 + minute}
	case half == "am":
		return []int{early}
	case half == "pm":
		return []int{early + 720}
	}
	return []int{early, early + 720}
}
