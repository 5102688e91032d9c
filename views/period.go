package views

import (
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views/chart"
)

// Period is the standard figures for some days, against the days before.
type Period struct {
	Days, InRange, Change, Goal string
	HasReadings, HasPrevious    bool
	// Bands run from the highest to the lowest, as a chart's do.
	Bands       []BandRow
	Bar, OldBar []Segment
	Figures     []Figure
	Caution     string
}

// BandRow is the time spent in one band.
type BandRow struct{ Name, Range, Style, Share, Previous string }

// Segment is a band's part of a bar, in per cent of its width.
type Segment struct{ Style, Start, Width string }

// Figure is one statistic.
type Figure struct{ Label, Value, Unit, Previous, Meaning string }

func newPeriod(h record.History, days record.Days, now time.Time) Period {
	p := h.Person
	window, before := p.Calendar.Window(days).Until(now), p.Calendar.Window(days.Previous())
	series, earlier := h.Glucose.In(window), h.Glucose.In(before)
	this, found := metrics.Summarize(series, p.Target)
	previous, hadPrevious := metrics.Summarize(earlier, p.Target)
	period := Period{
		Days: days.String(), HasReadings: found, HasPrevious: hadPrevious,
		InRange: percent(this.Bands[record.InRange]), Goal: fmt.Sprintf("The consensus goal is over %.0f%%.", p.Target.InRangeOver),
		Bar: segments(this), OldBar: segments(previous),
	}
	for band, share := range slices.Backward(this.Bands[:]) {
		period.Bands = append(period.Bands, BandRow{
			record.Band(band).String(), bandRange(record.Band(band), p), string(chart.BandStyle(record.Band(band))),
			percent(share), percent(previous.Bands[band]),
		})
	}
	period.Figures = figures(this, metrics.Coverage(series, window.Duration()), p.Unit)
	if hadPrevious {
		period.Change = fmt.Sprintf("%s in the %d days before.", percent(previous.Bands[record.InRange]), days.Count())
		for i, old := range figures(previous, metrics.Coverage(earlier, before.Duration()), p.Unit) {
			period.Figures[i].Previous = old.Value
		}
	}
	if found && !metrics.Sufficient(series, window) {
		period.Caution = "These days have under 70% of their readings, so the figures may not be typical."
	}
	return period
}

func figures(s metrics.Summary, coverage float64, unit record.Unit) []Figure {
	return []Figure{
		{Label: "Mean", Value: s.Mean.Number(unit), Unit: string(unit), Meaning: "Average sensor glucose"},
		{Label: "GMI", Value: record.Fixed(s.GMI, 1) + "%", Meaning: "An estimate of A1c from the mean"},
		{Label: "Variability (CV)", Value: percent(s.CV), Meaning: "The standard deviation as a share of the mean"},
		{Label: "Sensor coverage", Value: percent(coverage), Meaning: "The share of the time that has readings"},
	}
}

func segments(s metrics.Summary) (bar []Segment) {
	start := 0.0
	for band, width := range s.Bands {
		bar = append(bar, Segment{string(chart.BandStyle(record.Band(band))), share(start), share(width)})
		start += width
	}
	return bar
}

func bandRange(band record.Band, p record.Person) string {
	step := record.Glucose(1)
	if p.Unit == record.Mmol {
		step = record.Mmol.Glucose(0.1)
	}
	between := func(low, high record.Glucose) string { return low.Number(p.Unit) + "–" + high.Number(p.Unit) }
	return [...]string{
		"under " + record.VeryLowBelow.Number(p.Unit),
		between(record.VeryLowBelow, p.Target.Low-step),
		between(p.Target.Low, p.Target.High),
		between(p.Target.High+step, record.VeryHighAbove),
		"over " + record.VeryHighAbove.Number(p.Unit),
	}[band]
}
