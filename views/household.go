package views

import (
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/record"
)

// Member is one person in the overview of all whom an account follows.
type Member struct {
	ID           int64
	Name, Access string
	Shared       bool
	Pill         Pill
	// Chart is nil with no readings in the last day.
	Chart   *Chart
	Days    string
	Figures []Pair
}

// MemberWindow is the glucose that NewMember needs.
func MemberWindow(p record.Person, now time.Time) record.Window {
	return p.Calendar.Window(record.DaysEnding(p.Calendar.Date(now), dashboardDays)).Widen(12*time.Hour, 0).Until(now)
}

// NewMember shows each person in their own unit and zone.
func NewMember(p record.Person, role, sharedBy string, latest record.Reading, glucose record.Series, now time.Time) Member {
	days := record.DaysEnding(p.Calendar.Date(now), dashboardDays)
	m := Member{ID: p.ID, Name: p.Name, Access: "Yours", Shared: sharedBy != "", Pill: newPill(latest, p, now), Days: days.String()}
	if m.Shared {
		m.Access = "Shared by " + sharedBy + " · you are a " + role
	}
	if lastDay := record.Around(now, 24*time.Hour, time.Minute); len(glucose.In(lastDay)) > 0 {
		timeline := newTimeline(record.History{Person: p, Window: MemberWindow(p, now), Glucose: glucose}, lastDay)
		timeline.GlucoseOnly, timeline.Episodes = true, nil
		m.Chart = newChart(timeline, smallSize)
		m.Chart.Legend = nil
	}
	window := p.Calendar.Window(days).Until(now)
	summary, found := metrics.Summarize(glucose.In(window), p.Target)
	if !found {
		return m
	}
	lows := 0
	for _, e := range episodes.Find(glucose, p.Target) {
		if e.Kind == episodes.Low && window.Contains(e.From) {
			lows++
		}
	}
	m.Figures = []Pair{
		{"In range", percent(summary.Bands[record.InRange])}, {"Mean", summary.Mean.Format(p.Unit)}, {"Lows", grouped(lows)},
		{"Sensor coverage", percent(metrics.Coverage(glucose.In(window), window.Duration()))},
	}
	return m
}
