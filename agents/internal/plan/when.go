package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/islet/islet/store/record"
)

// when is the date, time and length that some words give. Any of them may be absent.
type when struct {
	date    record.Date
	clock   string
	minutes int
	// dated says that a date was given, though it may not have been readable.
	dated bool
}

var (
	lasting   = phrase(`(?:for|lasting|lasts|takes) (?:about )?(?:(half an hour)|(an hour and a half)|(\d{1,3}(?:\.5)?|an|one) (hour|hr|h|minute|min)s?)|(\d{1,3}) (?:minute|min)s?(?: long)?`)
	fromUntil = phrase(`(?:from |at |between )?` + hour + ` (?:to|until|till|and) ` + hour)
	spoken    = phrase(`(half|quarter|\d\d?) (past|to) (\d\d?)(?: (am|pm))?`)
	clocks    = []*regexp.Regexp{
		phrase(`(\d\d?)(?:[:.](\d\d))? (am|pm)`), phrase(`(\d\d?)[:.](\d\d)()`), phrase(`(\d\d?) h (\d\d)()`),
		phrase(`(\d\d?)()() (?:o clock|oclock)`), phrase(`(?:at )?([01]?\d)([0-5]\d)()`), phrase(`(?:at|around|about) (\d\d?)(?: ([0-5]\d))?()`),
		pattern(`(?:^| )(\d\d?)()()(?: in the \w+)?$`),
	}
	noon       = phrase(`(?:12 )?(?:noon|midday)`)
	partOfDay  = phrase(`(morning)|(afternoon|evening)`)
	thisPart   = phrase(`this (morning|afternoon|evening)`)
	vagueTimes = phrase(months + `|` + weekdays + `|weeks?|months?|years?|days?|fortnight|tomorrow|today|\d+`)
)

// takeWhen reads a date and a time. A time word that is left over spoils the date.
func (r *remainder) takeWhen(o outlook) (w when) {
	if r.has(thisPart) {
		w.date, w.dated = o.today, true
	}
	for _, rule := range dateRules {
		if m := r.take(rule.pattern); m != nil {
			w.date, w.dated = rule.read(o, m), true
			break
		}
	}
	w.minutes = r.takeLength()
	half := ""
	if m := partOfDay.FindStringSubmatch(string(*r)); m != nil {
		half = map[bool]string{true: "am", false: "pm"}[m[1] != ""]
	}
	start, end := r.takeClocks(half)
	if start >= 0 {
		w.clock = fmt.Sprintf("%02d:%02d", start/60, start%60)
	}
	if end > start {
		w.minutes = end - start
	}
	if r.has(vagueTimes) {
		w.date, w.dated = 0, true
	}
	return w
}

func (r *remainder) takeLength() int {
	switch m := r.take(lasting); {
	case m == nil:
		return 0
	case m[1] != "":
		return 30
	case m[2] != "":
		return 90
	case strings.HasPrefix(m[4], "h"):
		hours, _ := strconv.ParseFloat(m[3], 64)
		return int(cmp.Or(hours, 1) * 60)
	default:
		return number(m[3] + m[5])
	}
}

// takeClocks gives a start and an end in minutes from midnight, each -1 if absent.
func (r *remainder) takeClocks(half string) (start, end int) {
	if m := spoken.FindStringSubmatch(string(*r)); m != nil && (m[2] == "past" || m[1] == "quarter") {
		r.take(spoken)
		off := cmp.Or(map[string]int{"half": 30, "quarter": 15}[m[1]], number(m[1]))
		if m[2] == "to" {
			off = -off
		}
		if start = minutesOf(m[3], "", cmp.Or(m[4], half)); start < 0 || off > 59 {
			return -1, -1
		}
		return max(start+off, -1), -1
	}
	if m := r.take(fromUntil); m != nil {
		return minutesOf(m[1], m[2], cmp.Or(m[3], half)), minutesOf(m[4], m[5], cmp.Or(m[6], half))
	}
	if r.take(noon) != nil {
		return 12 * 60, -1
	}
	for _, clock := range clocks {
		if m := r.take(clock); m != nil {
			return minutesOf(m[1], m[2], cmp.Or(m[3], half)), -1
		}
	}
	return -1, -1
}

// minutesOf takes a bare hour for one in a clinic's day, from 7 in the morning to 6 in the evening.
func minutesOf(hourText, minuteText, half string) int {
	h, minute := number(hourText), number(minuteText)
	switch {
	case h > 23 || minute > 59 || h > 12 && half == "am":
		return -1
	case half == "am":
		h %= 12
	case h < 12 && half == "pm", h < 7 && hourText[0] != '0':
		h += 12
	}
	return h*60 + minute
}
