package faithful

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/record"
)

// date is a date as typed, in which any part may be missing.
type date struct {
	year, month, day int
	weekday          string
}

var (
	monthNames   = strings.Fields("january february march april may june july august september october november december")
	ordinalWords = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
		fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
	monthLead = lexicon.Compile("in|of|during|since|from|to|until|than|and|before|after|early|mid|late|for|with|last|this|versus|vs")
	// opensAsMonth tells "May was steadier" from "May I ask".
	opensAsMonth = lexicon.Compile("^ may|mar !i|we|you|be|have|not|also")
	// monthAsVerb starts at the word before the verb: "and may have", "lows march on".
	monthAsVerb = lexicon.Compile(
		"this may",
		"and|than|before|after|late|early|,|# may not|also|well|still|just|partly|simply+ have|be|explain|reflect|mean|account|help|add|contribute|change|shift|differ|vary|need|show|hide|affect|raise|lower|look|seem|not|also|still",
		"and|to|they|readings|lows|highs|numbers|levels|values march up|down|upward|upwards|downward|downwards|on|steadily|higher|lower",
		"a|the|steady|slow|long march up|down|upward|upwards|downward|downwards|of|toward|towards|to",
	)
	rangeWord = prose.NewSet("to - — through until till and")
	// monthParts are the days that the words before a month may narrow it to.
	monthParts = map[string][2]int{
		"early": {1, 15}, "mid": {8, 23}, "late": {15, 31}, "first half of": {1, 16}, "second half of": {15, 31},
		"first week of": {1, 8}, "second week of": {7, 15}, "third week of": {14, 22}, "last week of": {22, 31},
	}
)

func monthAt(w prose.Words, i int) int {
	word := w.At(i)
	return 1 + slices.IndexFunc(monthNames, func(name string) bool {
		return word == name || word == name[:3] || word == "sept" && name == "september"
	})
}

func dayAt(w prose.Words, i int) (day, end int) {
	if n := slices.Index(ordinalWords, w.At(i)); n >= 0 {
		return n + 1, i + 1
	}
	day, err := strconv.Atoi(w.At(i))
	if _, afterUnit := unitAt(w, i+1); err != nil || day < 1 || day > 31 || afterUnit > i+1 || w.At(i+1) == "am" || w.At(i+1) == "pm" {
		return 0, i
	}
	if ordinal.At(w, i+1) {
		return day, i + 2
	}
	return day, i + 1
}

func yearAt(w prose.Words, i int) (year, end int) {
	end = skip(w, i, ",")
	year, err := strconv.Atoi(w.At(end))
	if err != nil || year < 1990 || year > 2100 || countedThing.At(w, end+1) && w.At(end+1) == "readings" {
		return 0, i
	}
	return year, end + 1
}

func skip(w prose.Words, i int, word string) int {
	if w.At(i) == word {
		return i + 1
	}
	return i
}

// dateAt reads "Tuesday 14 April 2026", "April 14th", "2026-04-14", "April" or a day's number alone.
func dateAt(w prose.Words, i int) (d date, end int) {
	next := i
	if len(weekParts[w.At(i)]) == 1 {
		d.weekday, next = w[i], skip(w, skip(w, i+1, ","), "the")
	}
	if t, err := time.Parse(time.DateOnly, w.At(next)); err == nil {
		return date{t.Year(), int(t.Month()), t.Day(), d.weekday}, next + 1
	}
	if d.month = monthAt(w, next); d.month > 0 {
		if d.day, end = dayAt(w, next+1); d.day == 0 || countedThing.At(w, end) && strings.HasSuffix(w.At(end), "s") {
			d.day, end = 0, next+1
		}
	} else if d.day, end = dayAt(w, next); d.day == 0 {
		return date{}, i
	} else if d.month = monthAt(w, skip(w, end, "of")); d.month > 0 {
		end = skip(w, end, "of") + 1
	} else {
		return d, end
	}
	d.year, end = yearAt(w, end)
	return d, end
}

func (g *guard) datesAt(w prose.Words, i int) (when, bool) {
	if found, ok := g.slashedAt(w, i); ok {
		return found, true
	}
	if year, end := yearAt(w, i); year > 0 && end == i+1 && endsAt(monthLead, w, i) {
		return when{span: span{end: end}, kind: vagueDays, days: []record.Days{yearDays(year)}}, true
	}
	first, end := dateAt(w, i)
	if end == i {
		return when{}, false
	}
	last := first
	if second, e, ok := rangeEndAt(w, i, end, first); ok {
		last, end = second, e
		first.month, last.month = cmp.Or(first.month, last.month), cmp.Or(last.month, first.month)
	}
	switch {
	case first.day == 0:
		return g.monthsAt(w, span{i, end}, first, last)
	case first.month == 0 && (!ordinal.At(w, end-1) || w.At(end) == "percentile"):
		return when{}, false
	}
	return when{span: span{end: end}, kind: exactDays, days: g.resolve(first, last)}, true
}

// rangeEndAt reads the second half of "1 to 14 March" or "March 1-14".
func rangeEndAt(w prose.Words, start, i int, first date) (last date, end int, ok bool) {
	isList := w.At(i) == "and" && w.At(start-1) != "between" && first.month > 0
	if !rangeWord[w.At(i)] || isList {
		return date{}, 0, false
	}
	next := skip(w, i+1, "the")
	last, end = dateAt(w, next)
	isDash := w.At(i) == "-" || w.At(start-1) == "from" || w.At(start-1) == "between" || last.day > first.day && !countedThing.At(w, end)
	return last, end, end > next && (last.day > 0) == (first.day > 0) && (last.month > 0 || first.month > 0 && isDash)
}

func (g *guard) monthsAt(w prose.Words, at span, first, last date) (when, bool) {
	isWord := len(w[at.start]) == 3 && first.year == 0 // "may", "mar"
	if isWord && !endsAt(monthLead, w, at.start) && !opensAsMonth.At(w, at.start) || monthAsVerb.At(w, at.start-1) {
		return when{}, false
	}
	first.day, last.day = 1, 31
	for _, length := range []int{1, 3} {
		if part, ok := monthParts[w[max(0, at.start-length):at.start].String()]; ok {
			first.day, last.day = part[0], part[1]
		}
	}
	return when{span: at, kind: vagueDays, days: g.resolve(first, last)}, true
}

// slashedAt reads 14/3/2026 or 3/14, either way round.
func (g *guard) slashedAt(w prose.Words, i int) (when, bool) {
	fields := strings.Split(w[i], "/")
	if len(fields) < 2 || len(fields) == 2 && w.At(i-1) != "on" {
		return when{}, false
	}
	var n [3]int
	for k := range min(len(fields), len(n)) {
		n[k], _ = strconv.Atoi(fields[k])
	}
	if 0 < n[2] && n[2] < 100 {
		n[2] += 2000
	}
	dayFirst, monthFirst := date{year: n[2], month: n[1], day: n[0]}, date{year: n[2], month: n[0], day: n[1]}
	days := append(g.resolve(dayFirst, dayFirst), g.resolve(monthFirst, monthFirst)...)
	return when{span: span{end: i + 1}, kind: exactDays, days: days}, true
}

// resolve lists the runs of days that two dates may bound, filling what they
// leave out from the evidence. It is empty but not nil if there is none.
func (g *guard) resolve(first, last date) []record.Days {
	found := []record.Days{}
	years := g.years
	if year := cmp.Or(last.year, first.year); year > 0 {
		years = []int{year}
	}
	for _, year := range years {
		for month := 1; month <= 12; month++ {
			if last.month != 0 && last.month != month {
				continue
			}
			from := date{cmp.Or(first.year, year), cmp.Or(first.month, month), first.day, first.weekday}
			if first.year == 0 && from.month > month {
				from.year--
			}
			to := date{year, month, last.day, last.weekday}
			if from.isOnItsWeekday() && to.isOnItsWeekday() {
				found = append(found, record.Days{First: from.value(), Last: to.value()})
			}
		}
	}
	return found
}

// value takes the month's last day for any later one.
func (d date) value() record.Date {
	return min(record.NewDate(d.year, time.Month(d.month), d.day), monthDays(d.year, time.Month(d.month)).Last)
}

func (d date) isOnItsWeekday() bool {
	return d.weekday == "" || weekParts[d.weekday][0] == d.value().Weekday()
}
