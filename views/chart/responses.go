package chart

import (
	"time"

	"github.com/islet/islet/agents/analytics/foods"
	"github.com/islet/islet/store/record"
)

// Responses is the curves of a food's meals, each from its own start, under their median.
type Responses struct {
	Each    [][]foods.Point
	Typical []foods.Point
	Unit    record.Unit
	// Thumbnail has no labels, and the same scale for every food.
	Thumbnail bool
}

// Draw lays the curves out in a box.
func (r Responses) Draw(width, height float64) Drawing {
	c := &canvas{Drawing: Drawing{Width: width}}
	least, utmost := record.Glucose(-60), record.Glucose(160)
	left, right, top, bottom := 0.0, width, 1.0, height-1
	if !r.Thumbnail {
		left, right, top, bottom = marginLeft, width-marginRight, 22, height-36
		for _, curve := range r.Each {
			for _, p := range curve {
				least, utmost = min(least, p.Change), max(utmost, p.Change)
			}
		}
	}
	x := func(after time.Duration) float64 { return left + (right-left)*float64(after)/float64(foods.Late) }
	y := func(g record.Glucose) float64 {
		return bottom - (bottom-top)*float64((min(max(g, least), utmost)-least)/(utmost-least))
	}
	c.add(Box{X: x(foods.Early), Y: top, Width: right - x(foods.Early), Height: bottom - top, Style: "late"})
	if !r.Thumbnail {
		c.label(Text{Point{0, top - 10}, "Change from the start, " + string(r.Unit), Start, "tick"})
		c.label(Text{Point{right - 4, top + 13}, "late rise", End, "tick"})
		c.label(Text{Point{(left + right) / 2, bottom + 31}, "Hours after the meal", Middle, "tick"})
		for _, level := range levels(least, utmost, r.Unit) {
			c.add(Line{[]Point{{left, y(level)}, {right, y(level)}}, "grid"})
			c.label(Text{Point{left - 5, y(level) + 4}, record.Trimmed(level.In(r.Unit), 1), End, "tick"})
		}
		for after := time.Duration(0); after <= foods.Late; after += time.Hour {
			c.label(Text{Point{x(after), bottom + 15}, record.Trimmed(after.Hours(), 0), Middle, "tick"})
		}
	}
	c.add(Line{[]Point{{left, y(0)}, {right, y(0)}}, "axis"})
	draw := func(curve []foods.Point, style Style) {
		line := Line{Style: style}
		for _, p := range curve {
			line.Points = append(line.Points, Point{x(p.After), y(p.Change)})
		}
		if len(curve) > 0 {
			c.add(line)
		}
	}
	for _, curve := range r.Each {
		draw(curve, "response")
	}
	draw(r.Typical, "typical")
	return c.finish(height)
}
