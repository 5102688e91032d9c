package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

const (
	months   = "january|february|march|april|may|june|july|august|september|october|november|december"
	weekdays = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
	day      = `(\d\d?)(?: (?:st|nd|rd|th))?`
	year     = `(?: (20\d\d))?`
	howMany  = `(\d{1,3}|a|an|one)`
	onDay    = `(?:(` + weekdays + `) )?(?:the )?`
	hour     = `(\d\d?)(?:[:.](\d\d))?(?: (am|pm))?`
)

// outlook is where dates are counted from, and which way they look.
type outlook struct {
	today record.Date
	back  bool
	// moved is the date of the appointment being moved, whose week a bare weekday means.
	moved record.Date
}

// dateRules are tried in order. A rule gives zero for a date that does not exist or could be either of two.
var dateRules = []struct {
	pattern *regexp.Regexp
	read    func(outlook, []string) record.Date
}{
	{phrase(onDay + `(20\d\d)/(\d\d?)/(\d\d?)`), func(o outlook, m []string) record.Date { return o.date(m[1], m[2], number(m[3]), m[4]) }},
	{phrase(onDay + day + ` (?:of )?(` + months + `)` + year), func(o outlook, m []string) record.Date { return o.date(m[1], m[4], place(months, m[3])+1, m[2]) }},
	{phrase(onDay + `(` + months + `) (?:the )?` + day + year + `(?:[^:.\d]|$)`), func(o outlook, m []string) record.Date { return o.date(m[1], m[4], place(months, m[2])+1, m[3]) }},
	{phrase(onDay + `(?:(\d\d?)/(\d\d?)(?:/(?:20)?(\d\d))?|(\d\d?)\.(\d\d?)\.20(\d\d))`), outlook.numeric},
	{phrase(onDay + `(\d\d?) (?:st|nd|rd|th)`), outlook.ofMonth},
	{phrase(howMany + ` weeks? (?:on|from) ()()(` + weekdays + `)()`), func(o outlook, m []string) record.Date {
		return outlook{today: o.today}.weekday(m[1:]) + 7*record.Date(number(m[1]))
	}},
	{phrase(`(?:the )?day after tomorrow`), func(o outlook, _ []string) record.Date { return o.today + 2 }},
	{phrase(`(?:the )?day before yesterday`), func(o outlook, _ []string) record.Date { return o.today - 2 }},
	{phrase(`(?:in )?` + howMany + ` (day|week|fortnight|month|year)s? (?:time|from now|from today)|in ` + howMany + ` (day|week|fortnight|month|year)s?`), func(o outlook, m []string) record.Date {
		return shifted(o.today, number(m[1]+m[3]), m[2]+m[4])
	}},
	{phrase(howMany + ` (day|week|fortnight|month|year)s? ago`), func(o outlook, m []string) record.Date { return shifted(o.today, -number(m[1]), m[2]) }},
	{phrase(`tomorrow|tmrw|tmr`), func(o outlook, _ []string) record.Date { return o.today + 1 }},
	{phrase(`yesterday`), func(o outlook, _ []string) record.Date { return o.today - 1 }},
	{phrase(`today`), func(o outlook, _ []string) record.Date { return o.today }},
	{phrase(`(?:(this|next|last|coming|this coming|following)( week)? (?:on )?)?(` + weekdays + `)(?: (?:of )?(this|next|last) week)?`), outlook.weekday},
}

func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil && word != "" {
		return 1 // "a", "an" or "one"
	}
	return n
}

func place(list, name string) int { return slices.Index(strings.Split(list, "|"), name) }

func shifted(from record.Date, n int, unit string) record.Date {
	by := map[string][2]int{"day": {0, 1}, "week": {0, 7}, "fortnight": {0, 14}, "month": {1, 0}, "year": {12, 0}}[unit]
	return record.DateOf(from.Time().AddDate(0, n*by[0], n*by[1]))
}

// nearest finds the first day that fits, from today in the outlook's direction.
func (o outlook) nearest(from record.Date, fits func(time.Time) bool) record.Date {
	for away := range record.Date(366) {
		if o.back {
			away = -away
		}
		if fits((from + away).Time()) {
			return from + away
		}
	}
	return 0
}

// agreeing refuses a date that does not fall on the weekday given with it.
func agreeing(date record.Date, weekday string) record.Date {
	if weekday != "" && !strings.EqualFold(date.Weekday().String(), weekday) {
		return 0
	}
	return date
}

func (o outlook) date(weekday, year string, month int, day string) record.Date {
	fits := func(t time.Time) bool { return int(t.Month()) == month && t.Day() == number(day) }
	if year == "" {
		return agreeing(o.nearest(o.today, fits), weekday)
	}
	if date := record.NewDate(2000+number(year)%100, time.Month(month), number(day)); fits(date.Time()) {
		return agreeing(date, weekday)
	}
	return 0
}

// numeric reads 14/3 or 3/14, but not 3/4.
func (o outlook) numeric(m []string) record.Date {
	dayFirst, monthFirst := o.date(m[1], m[4]+m[7], number(m[3]+m[6]), m[2]+m[5]), o.date(m[1], m[4], number(m[2]), m[3])
	if dayFirst != 0 && monthFirst != 0 && dayFirst != monthFirst {
		return 0
	}
	return cmp.Or(dayFirst, monthFirst)
}

// ofMonth reads "the 14th", which for a move is in the appointment's own month if that is still to come.
func (o outlook) ofMonth(m []string) record.Date {
	from := o.today
	if o.moved != 0 {
		from = max(from, o.moved-record.Date(o.moved.Time().Day()-1))
	}
	return agreeing(o.nearest(from, func(t time.Time) bool { return t.Day() == number(m[2]) }), m[1])
}

func (o outlook) weekday(m []string) record.Date {
	inWeekOf := func(date record.Date) record.Date { return date.Monday() + record.Date(place(weekdays, m[3])) }
	which, this := cmp.Or(m[4], m[1]), inWeekOf(o.today)
	switch {
	case which == "next":
		return this + 7
	case which == "following":
		return inWeekOf(cmp.Or(o.moved, o.today)) + 7
	case which == "last" && (m[2] != "" || m[4] != ""):
		return this - 7
	case which == "" && o.moved != 0 && inWeekOf(o.moved) > o.today:
		return inWeekOf(o.moved)
	case which == "this" && this == o.today:
		return this
	case (o.back || which == "last") && this >= o.today:
		return this - 7
	case !o.back && which != "last" && this <= o.today:
		return this + 7
	}
	return this
}

// TakeDate lifts the next such date out of a message, or the latest if it looks back. It is zero if there is none.
func TakeDate(message string, today record.Date, back bool) (date record.Date, rest string) {
	words := normalised(message, appointmentWords)
	for _, rule := range dateRules {
		if m := words.take(rule.pattern); m != nil {
			if date = rule.read(outlook{today: today, back: back}, m); date != 0 {
				return date, string(words)
			}
			break
		}
	}
	return 0, message
}
