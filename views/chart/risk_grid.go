package chart

import (
	"math"

	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/store/record"
)

// RiskGrid is the chart of the glycemia risk index: the low component across and
// the high component up, over the five zones.
type RiskGrid struct {
	// Points are painted in order.
	Points []RiskPoint
	Legend Legend
}

// RiskPoint is one stretch of time.
type RiskPoint struct {
	Low, High float64
	Key       Key
}

// Draw lays the grid out at a width.
func (g RiskGrid) Draw(width float64) Drawing {
	const left, top, bottom, zoneWidth = 30, 22, 222, 20
	c, right := &canvas{Drawing: Drawing{Width: width}}, width-marginRight
	mostLow, mostHigh := 30.0, 60.0
	for _, point := range g.Points {
		mostLow, mostHigh = max(mostLow, 10*math.Ceil(point.Low/10)), max(mostHigh, 10*math.Ceil(point.High/10))
	}
	at := func(low, high float64) Point {
		return Point{left + low/mostLow*(right-left), bottom - high/mostHigh*(bottom-top)}
	}
	c.add(Box{X: left, Y: top, Width: right - left, Height: bottom - top, Style: "zone-e"})
	for i, style := range []Style{"zone-d", "zone-c", "zone-b", "zone-a"} {
		score := float64(4-i) * zoneWidth
		edge := []Point{at(0, score/metrics.GRIHighWeight), at(score/metrics.GRILowWeight, 0)}
		c.add(Area{Points: append([]Point{at(0, 0)}, edge...), Style: style}, Line{edge, "axis"})
	}
	c.add(Line{[]Point{at(0, mostHigh), at(0, 0), at(mostLow, 0)}, "axis"})
	for i, name := range []string{"A", "B", "C", "D", "E"} {
		// Most people lie near the upright axis, so the names keep to the other.
		place := at((float64(i)*zoneWidth+7)/metrics.GRILowWeight, 0)
		c.label(Text{Point{place.X, bottom - 6}, name, Middle, "strong"})
	}
	for low := 0.0; low <= mostLow; low += 5 {
		c.label(Text{Point{at(low, 0).X, bottom + 14}, record.Fixed(low, 0), Middle, "tick"})
	}
	for high := 0.0; high <= mostHigh; high += 10 {
		c.label(Text{Point{left - 7, at(0, high).Y + 3}, record.Fixed(high, 0), End, "tick"})
	}
	c.label(Text{Point{0, top - 11}, "High component, %", Start, "tick"})
	c.label(Text{Point{right, bottom + 28}, "Low component, %", End, "tick"})
	for _, point := range g.Points {
		c.add(point.Key.shape(at(point.Low, point.High)))
	}
	return c.finish(c.legend(left, bottom+32, g.Legend))
}
