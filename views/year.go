package views

import (
	"strconv"
	"time"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/record"
)

// Year is a calendar heat map of time in range.
type Year struct {
	Title          string
	Previous, Next Link
	Months         []Month
}

// Month starts with as many blanks as put its first day under the right weekday.
type Month struct {
	Name   string
	Blanks int
	Days   []HeatDay
}

// HeatDay is one cell. Its link's label says in words what its colour shows.
type HeatDay struct {
	Link
	Number, Style string
}

// heatScale is the legend: each label with its style.
var heatScale = []Pair{
	{"Under 50% in range", "heat-1"}, {"50 to 70%", "heat-2"}, {"70 to 85%", "heat-3"}, {"Over 85%", "heat-4"},
	{"4% or more low", "had-low"}, {"Under half the day's readings", "thin"},
}

func newYear(q TimelineQuery, series record.Series, held record.Days, p record.Person) Year {
	days := q.Year()
	year := Year{Title: days.First.Format("2006")}
	toYear := func(label string, date record.Date) Link {
		return q.link(label, "#year", func(q *TimelineQuery) { q.Date = min(max(date, held.First), held.Last) })
	}
	if held.First < days.First {
		year.Previous = toYear("Previous year", record.DateOf(q.Date.Time().AddDate(-1, 0, 0)))
	}
	if held.Last > days.Last {
		year.Next = toYear("Next year", record.DateOf(q.Date.Time().AddDate(1, 0, 0)))
	}
	for date := days.First; date <= days.Last; date++ {
		number := date.Time().Day()
		if number == 1 {
			year.Months = append(year.Months, Month{Name: date.Format("January"), Blanks: int(date - date.Monday())})
		}
		window := p.Calendar.Day(date)
		summary, style := heat(series.In(window), window.Duration(), p.Target)
		link := q.link(date.Format("2 January: ")+summary, "", func(q *TimelineQuery) { q.Date = date })
		month := &year.Months[len(year.Months)-1]
		month.Days = append(month.Days, HeatDay{link, strconv.Itoa(number), style})
	}
	return year
}

// heat gives no colour to a day with too few readings to judge.
func heat(day record.Series, length time.Duration, target record.Target) (summary, style string) {
	if len(day) == 0 {
		return "no readings", ""
	}
	inRange := metrics.Share(day, func(g record.Glucose) bool { return target.Band(g) == record.InRange })
	low := metrics.Share(day, func(g record.Glucose) bool { return g < target.Low })
	summary = percent(inRange) + " in range, " + percent(low) + " low"
	if coverage := metrics.Coverage(day, length); coverage < 50 {
		return summary + ", from " + percent(coverage) + " of the day", "thin"
	}
	level := 1
	for _, edge := range []float64{50, 70, 85} {
		if inRange >= edge {
			level++
		}
	}
	if style = "heat-" + strconv.Itoa(level); low >= 4 {
		style += " had-low"
	}
	return summary, style
}
