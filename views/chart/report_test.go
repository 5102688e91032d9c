package chart

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

func TestReportChartsKeepTheirLabelsApart(t *testing.T) {
	first := record.NewDate(2026, 3, 2)
	lived, _ := record.Choose(simulate.Run(simulate.Config{First: first, Until: (first + 14).Time()}).Traces)
	flat := func(value record.Glucose) (s record.Series) {
		for _, r := range lived {
			s = append(s, record.Reading{At: r.At, Value: value, Span: r.Span})
		}
		return s
	}
	days := make([]Stack, 366)
	for i := range days {
		days[i] = Stack{Label: fmt.Sprint("Day ", i), Values: []float64{float64(i), 3}}
	}
	for _, width := range []float64{340, 480, 820} {
		for i, series := range []record.Series{lived, lived[:30], flat(40), flat(400), flat(500)} {
			person := record.Person{Unit: []record.Unit{record.Mmol, record.Mgdl}[i%2], Target: record.Targets()[i%3]}
			day := TypicalDay{Slots: metrics.TypicalDay(series, person.Calendar), Person: person, Height: 150}.Draw(width)
			checkLabels(t, day)
			checkNamed(t, day, "5%", "25%", "Median", "75%", "95%", person.Target.Low.Number(person.Unit), person.Target.High.Number(person.Unit))
			checkLabels(t, Thumbnails{record.History{Person: person, Glucose: series}, []record.Date{first, first + 1, first + 2, first + 3, first + 4, first + 5, first + 6, first + 20}}.Draw(width))
		}
		grid := RiskGrid{Points: []RiskPoint{{Low: 100}, {High: 100}}, Legend: Legend{{Label: "This period"}, {Label: "Each four weeks"}, {Label: "Other period"}}}
		checkLabels(t, grid.Draw(width))
		checkNamed(t, RiskGrid{}.Draw(width), "A", "B", "C", "D", "E")
		checkLabels(t, Stacks{Bars: days, Layers: []Key{{Label: "One"}, {Label: "Two"}}, Scale: "Units", Goal: 4, GoalName: "goal", Height: 48}.Draw(width))
		checkLabels(t, Sides{{Label: "A label that runs on for much longer than a phone has room for", Shown: "10.0 mmol/L per U", Value: -3}, {Value: 5}}.Draw(width))
		checkLabels(t, BandStrip{0, 0, 100, 0, 0}.Draw(width))
	}
}

func checkNamed(t *testing.T, d Drawing, names ...string) {
	t.Helper()
	written := map[string]bool{}
	for _, label := range ofType[Text](d) {
		written[label.Text] = true
	}
	for _, name := range names {
		if !written[name] {
			t.Errorf("a chart %v wide lacks the label %q", d.Width, name)
		}
	}
}

func TestABriefLowStillShowsInTheBar(t *testing.T) {
	sizes := bandSizes([5]float64{0.01, 0, 74.99, 25, 0}, 200)
	if sizes[0] < 2 || sizes[1] != 0 || math.Abs(sizes[0]+sizes[2]+sizes[3]-200) > 1e-9 || math.Abs(sizes[2]-150) > 2 {
		t.Errorf("the bands measure %v", sizes)
	}
}

func TestTheTypicalDayBreaksWhereNothingWasRead(t *testing.T) {
	var series record.Series
	for at := time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC); at.Day() < 9; at = at.Add(5 * time.Minute) {
		if at.Hour() < 10 || at.Hour() >= 14 {
			series = append(series, record.Reading{At: at, Value: 100, Span: 5 * time.Minute})
		}
	}
	d := TypicalDay{Slots: metrics.TypicalDay(series, record.Calendar{}), Person: record.Person{Target: record.Standard}, Height: 150}.Draw(600)
	if bands := len(ofType[Area](d)); bands != 4 {
		t.Errorf("there are %d bands, want two on each side of the gap", bands)
	}
}
