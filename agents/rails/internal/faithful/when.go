package faithful

import (
	"strings"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/record"
)

type whenKind int

const (
	// exactDays is a date or a range of dates, vagueDays a month, a year or part of one.
	exactDays whenKind = iota
	vagueDays
	lengthInDays
	dayOfWeek
	partOfDay
	clockTime
	// earlierOrLater is "the earlier period" or "now", of two that are compared.
	earlierOrLater
)

// when is a mention of time.
type when struct {
	span
	kind whenKind
	// days holds each reading of the dates: one a year, if no year was given.
	days []record.Days
	// length is in days, give or take slack. For a clock time slack is in minutes.
	length, slack int
	// minutes holds each reading of a clock time, counted from 00:00.
	minutes []int
	// part is the word for a day of the week or a part of the day.
	part string
	// bound is "before", "after" or "edge" where the dates only limit a period.
	bound string
}

// group tells which mentions can stand in for each other.
func (w when) group() whenKind {
	if w.kind <= lengthInDays {
		return exactDays
	}
	return w.kind
}

var (
	bounds = map[string]string{
		"before": "before", "after": "after", "since": "after", "from": "edge", "until": "edge", "to": "edge",
		"ending": "edge", "starting": "edge", "through": "edge", "by": "edge", "of": "edge",
	}
	parts = map[string]string{
		"overnight": "night", "nighttime": "night", "nocturnal": "night", "nightly": "night", "night": "night", "asleep": "night",
		"morning": "morning", "afternoon": "afternoon", "evening": "evening", "daytime": "daytime",
		"breakfast": "breakfast", "lunch": "lunch", "lunche": "lunch", "dinner": "dinner", "supper": "dinner",
		"lunchtime": "lunch", "dinnertime": "dinner", "suppertime": "dinner",
	}
	weekParts = map[string][]time.Weekday{
		"sunday": {0}, "monday": {1}, "tuesday": {2}, "wednesday": {3}, "thursday": {4}, "friday": {5}, "saturday": {6},
		"weekend": {0, 6}, "weekday": {1, 2, 3, 4, 5},
	}
	workingWeek     = lexicon.Compile("during the week !of|ending|before|after", "workdays|midweek", "monday to|through friday")
	bothWeekendDays = lexicon.Compile("saturdays and sundays")
)

// whenAt reads the mention of time that starts at i.
func (g *guard) whenAt(w prose.Words, i int) (when, bool) {
	for _, read := range []func(prose.Words, int) (when, bool){g.datesAt, g.relativeAt, clockAt, lengthAt, partAt, orderAt} {
		if found, ok := read(w, i); ok {
			found.start = i
			found.bound = bounds[w.At(i-1)]
			if w.At(i-1) == "the" || w.At(i-1) == "on" {
				found.bound = bounds[w.At(i-2)]
			}
			if w.At(i-1) == "on" && strings.Contains(w.At(i-2), ":") && bounds[w.At(i-3)] != "" {
				found.bound = "edge" // "from 08:00 on 19 May"
			}
			if endsAt(sinceVisit, w, i) {
				found.bound = "edge"
			}
			return found, true
		}
	}
	return when{}, false
}

var sinceVisit = lexicon.Compile("since your|the last? visit|appointment on")

func partAt(w prose.Words, i int) (when, bool) {
	word := strings.TrimSuffix(w[i], "s")
	if end := bothWeekendDays.End(w, i); end > 0 {
		return when{span: span{end: end}, kind: dayOfWeek, part: "weekend"}, true
	}
	if end := workingWeek.End(w, i); end > 0 {
		return when{span: span{end: end}, kind: dayOfWeek, part: "weekday"}, true
	}
	if weekParts[word] != nil {
		return when{span: span{end: i + 1}, kind: dayOfWeek, part: word}, true
	}
	return when{span: span{end: i + 1}, kind: partOfDay, part: parts[word]}, parts[word] != ""
}

var (
	lengthLead = lexicon.Compile("last|past|previous|preceding|prior|these|those|this|that|over|over_the|across|across_the|in_the|for_the|latest|recent|your")
	thePast    = lexicon.Compile("past|the_last")
	previous   = lexicon.Compile("previous|preceding|prior")
	dayCounts  = map[string]int{"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
)

// lengthAt reads the "14 days" of "the last 14 days", and "the past week".
func lengthAt(w prose.Words, i int) (when, bool) {
	count, _, next := numberAt(w, i)
	days := dayCounts[strings.TrimSuffix(w.At(next), "s")]
	if next == i && (endsAt(thePast, w, i) && w.At(i+1) != "of" && days > 1 || days == 14) && !strings.HasSuffix(w[i], "s") {
		count = 1
	} else if next == i || days == 0 || !endsAt(lengthLead, w, i) {
		return when{}, false
	}
	found := when{span: span{end: next + 1}, kind: lengthInDays, length: int(count) * days}
	found.slack = found.length / 25
	if previous.At(w, i-1) || w.At(next+1) == "before" && !prose.IsNumeral(w.At(next+2)) || w.At(next+1) == "earlier" {
		found.part = "earlier"
	}
	return found, true
}

var (
	earlierPeriod = lexicon.Compile("earlier|first|previous|prior|preceding period|fortnight|window|stretch", "first two|2? week|weeks !of|after", "used_to|previously|formerly|at_first|initially", "before $|and|,")
	laterPeriod   = lexicon.Compile("later|second|latest|recent|current period|fortnight|window|stretch", "second two|2? week|weeks !of|after", "now|lately|recently|afterwards|since_then", "after $|and|,")
)

func orderAt(w prose.Words, i int) (when, bool) {
	found := when{span: span{end: earlierPeriod.End(w, i)}, kind: earlierOrLater, part: "earlier"}
	if found.end < 0 {
		found.end, found.part = laterPeriod.End(w, i), "later"
	}
	return found, found.end > 0
}

var relative = lexicon.Compile("today|yesterday|last_night|this_morning|this_afternoon|this_evening", "-the this|last week|month|year")

func (g *guard) relativeAt(w prose.Words, i int) (when, bool) {
	end := relative.End(w, i)
	if end < 0 {
		return when{}, false
	}
	today := g.Person.Calendar.Date(g.Now)
	year, month, _ := today.Time().Date()
	found := when{span: span{end: end}, kind: vagueDays}
	switch w[i:end].String() {
	case "yesterday":
		found.kind, found.days = exactDays, []record.Days{{First: today - 1, Last: today - 1}}
	case "this week":
		found.days = []record.Days{{First: today.Monday(), Last: today}, record.DaysEnding(today, 7)}
	case "last week":
		found.days = []record.Days{record.DaysEnding(today.Monday()-1, 7)}
	case "this month":
		found.days = []record.Days{monthDays(year, month)}
	case "last month":
		found.days = []record.Days{monthDays(year, month-1)}
	case "this year":
		found.days = []record.Days{yearDays(year)}
	case "last year":
		found.days = []record.Days{yearDays(year - 1)}
	case "last night":
		found.end, found.days = i+1, []record.Days{record.DaysEnding(today, 2)}
	default: // Today, or a part of it, which is read next.
		found.kind, found.end, found.days = exactDays, i+1, []record.Days{{First: today, Last: today}}
	}
	if g.Now.IsZero() {
		found.days = nil
	}
	return found, true
}

func monthDays(year int, month time.Month) record.Days {
	return record.Days{First: record.NewDate(year, month, 1), Last: record.NewDate(year, month+1, 0)}
}

func yearDays(year int) record.Days {
	return record.Days{First: record.NewDate(year, 1, 1), Last: record.NewDate(year, 12, 31)}
}
