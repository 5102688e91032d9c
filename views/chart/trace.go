package chart

import (
	"cmp"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

// BandStyle is the style of a glucose band.
func BandStyle(band record.Band) Style {
	return [...]Style{"very-low", "low", "in-range", "high", "very-high"}[band]
}

// stretch is a part of the trace that is unbroken and within one band.
type stretch struct {
	band   record.Band
	points []Point
}

func (p *plot) trace() {
	target := p.History.Person.Target
	for _, e := range p.Episodes {
		if e.Overlaps(p.Window) {
			from, to := p.x(e.From), p.x(e.To)
			p.add(Box{X: from, Y: p.top, Width: to - from, Height: p.bottom - p.top, Style: Style("episode-" + e.Kind)})
		}
	}
	for _, s := range p.stretches() {
		style := BandStyle(s.band)
		if len(s.points) == 1 {
			p.add(Dot{Point: s.points[0], Radius: 1.6, Style: "reading " + style})
			continue
		}
		if s.band != record.InRange {
			edge := p.y(target.High)
			if s.band < record.InRange {
				edge = p.y(target.Low)
			}
			outline := append(slices.Clip(s.points), Point{s.points[len(s.points)-1].X, edge}, Point{s.points[0].X, edge})
			p.add(Area{Points: outline, Style: "beyond " + style})
		}
		p.add(Line{s.points, "trace " + style})
	}
	p.extremes()
}

// stretches cuts the trace at gaps, and exactly where it crosses into another band.
func (p *plot) stretches() (all []stretch) {
	target := p.History.Person.Target
	series := p.History.Glucose.In(p.Window)
	edges := []record.Glucose{record.VeryLowBelow, target.Low, target.High, record.VeryHighAbove}
	for i, r := range series {
		band, at := target.Band(r.Value), Point{p.x(r.At), p.y(r.Value)}
		// A reading or two may go missing without breaking the line.
		if i == 0 || r.At.Sub(series[i-1].At) > 3*max(r.Span, series[i-1].Span)+time.Minute {
			all = append(all, stretch{band, []Point{at}})
			continue
		}
		last := series[i-1]
		for from := target.Band(last.Value); from != band; {
			to := from + record.Band(cmp.Compare(band, from))
			edge := edges[min(from, to)]
			share := float64((edge - last.Value) / (r.Value - last.Value))
			crossing := Point{p.x(last.At) + share*(at.X-p.x(last.At)), p.y(edge)}
			all[len(all)-1].points = append(all[len(all)-1].points, crossing)
			all, from = append(all, stretch{to, []Point{crossing}}), to
		}
		all[len(all)-1].points = append(all[len(all)-1].points, at)
	}
	return all
}

// extremes labels each episode's peak or nadir, the farthest out of range first.
func (p *plot) extremes() {
	person := p.History.Person
	farthest := func(a, b episodes.Episode) int {
		return cmp.Compare(b.Extreme.Value*b.Kind.Sign(), a.Extreme.Value*a.Kind.Sign())
	}
	for _, e := range slices.SortedFunc(slices.Values(p.Episodes), farthest) {
		if !p.Window.Contains(e.Extreme.At) {
			continue
		}
		text := Text{Point{p.x(e.Extreme.At), p.y(e.Extreme.Value) - 8}, e.Extreme.Number(person.Unit), Middle, "extreme"}
		if e.Kind == episodes.Low {
			text.Y = min(p.y(e.Extreme.Value)+15, p.bottom-2)
		}
		p.label(text)
	}
	for _, e := range p.History.Events.In(p.Window).Of(record.Fingerstick) {
		p.add(Dot{Point{p.x(e.At), p.y(record.Glucose(e.Amount.Value))}, 2.6, "fingerstick", p.tip(e)})
	}
}
