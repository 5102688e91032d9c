package chart

import (
	"math"
	"time"

	"github.com/islet/islet/agents/analytics/forecasts"
	"github.com/islet/islet/store/record"
)

func (p *plot) forecast() {
	if len(p.Forecast) == 0 {
		return
	}
	var points []Point
	for _, r := range p.Forecast {
		points = append(points, Point{p.x(r.At), p.y(r.Value)})
	}
	first, last := p.Forecast[0], p.Forecast[len(p.Forecast)-1]
	end := points[len(points)-1]
	if came, found := p.History.Glucose.Nearest(last.At, 10*time.Minute); found {
		p.add(Line{[]Point{end, {end.X, p.y(came.Value)}}, "leader"})
	}
	p.add(Line{points, "forecast"}, Dot{points[0], 3.5, "noted", "Forecast made at " + p.clock(first.At)},
		Dot{end, 3, "forecast-end", "Forecast for " + p.clock(last.At) + ": " + last.Format(p.History.Person.Unit)})
}

// ErrorGrid is forecasts against readings, over the zones of a grid.
type ErrorGrid struct {
	Grid  forecasts.Grid
	Pairs forecasts.Pairs
	Unit  record.Unit
}

// Draw lays the grid out as a square. Forecasts that fall on one spot share a dot.
func (g ErrorGrid) Draw(width float64) Drawing {
	const top, spot = 20, 2.5
	c := &canvas{Drawing: Drawing{Width: width}}
	side := width - marginLeft - marginRight
	place := func(s forecasts.Spot) Point {
		return Point{marginLeft + side*float64(s.Actual/g.Grid.Extent), top + side*float64(1-s.Expected/g.Grid.Extent)}
	}
	origin, corner := place(forecasts.Spot{}), place(forecasts.Spot{Actual: g.Grid.Extent, Expected: g.Grid.Extent})
	c.add(Line{[]Point{origin, {origin.X, corner.Y}, corner, {corner.X, origin.Y}, origin}, "axis"}, Line{[]Point{origin, corner}, "grid"})
	c.label(Text{Point{marginLeft, top - 7}, "Forecast, " + string(g.Unit), Start, "tick"})
	c.label(Text{Point{marginLeft + side/2, origin.Y + 30}, "Sensor reading, " + string(g.Unit), Middle, "tick"})
	for _, level := range levels(0, g.Grid.Extent, g.Unit) {
		at, text := place(forecasts.Spot{Actual: level, Expected: level}), record.Trimmed(level.In(g.Unit), 1)
		c.label(Text{Point{at.X, origin.Y + 15}, text, Middle, "tick"})
		c.label(Text{Point{marginLeft - 5, at.Y + 4}, text, End, "tick"})
	}
	drawn := map[Point]bool{}
	for _, p := range g.Pairs {
		s := forecasts.Spot{Actual: p.Actual, Expected: p.Expected}
		at := place(s)
		if cell := (Point{math.Round(at.X / spot), math.Round(at.Y / spot)}); !drawn[cell] {
			drawn[cell] = true
			c.add(Dot{Point: at, Radius: 1.7, Style: Style("pair zone-" + g.Grid.Zone(s).String())})
		}
	}
	for _, border := range g.Grid.Borders {
		line := Line{Style: "border"}
		for _, s := range border {
			line.Points = append(line.Points, place(s))
		}
		c.add(line)
	}
	for _, s := range g.Grid.Letters {
		c.label(Text{Point{place(s).X, place(s).Y + 4}, g.Grid.Zone(s).String(), Middle, "extreme"})
	}
	return c.finish(origin.Y + 35)
}

// levels lists up to seven values between two that are round in a unit.
func levels(least, utmost record.Glucose, unit record.Unit) (round []record.Glucose) {
	const most = 7
	var step record.Glucose
	for _, size := range []float64{1, 2, 5, 10, 20, 50, 100} {
		if step = unit.Glucose(size); (utmost-least)/step < most {
			break
		}
	}
	for n := record.Glucose(math.Ceil(float64(least / step))); n*step <= utmost; n++ {
		round = append(round, n*step)
	}
	return round
}
