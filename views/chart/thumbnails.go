package chart

import (
	"time"

	"github.com/islet/islet/store/record"
)

// Thumbnails is a small trace for each of some days, all on one scale.
type Thumbnails struct {
	History record.History
	// Dates are in order, and there is at least one.
	Dates []record.Date
}

// Draw lays the days out in rows: of a week, or of four days where it is narrow.
func (t Thumbnails) Draw(width float64) Drawing {
	const heading, height, gap = 15, 76, 5
	perRow, left := 7, float64(marginLeft)
	if width < 560 {
		perRow, left = 4, 32
	}
	c, cell := &canvas{Drawing: Drawing{Width: width}}, (width-left+gap)/float64(perRow)
	person, utmost := t.History.Person, record.SensorCeiling
	for _, r := range t.History.Glucose.In(person.Calendar.Window(record.Days{First: t.Dates[0], Last: t.Dates[len(t.Dates)-1]})) {
		utmost = max(utmost, r.Value)
	}
	bottom := 0.0
	for i, date := range t.Dates {
		x, top := left+float64(i%perRow)*cell, float64(i/perRow)*(heading+height+gap)+heading
		bottom = top + height
		day := Timeline{History: record.History{Person: person, Glucose: t.History.Glucose}, Window: person.Calendar.Day(date)}
		p := &plot{Timeline: day, top: top, bottom: bottom, utmost: utmost}
		p.Width = marginLeft + cell - gap + marginRight
		p.thumbnail(p.x(person.Calendar.At(date, 12*time.Hour)))
		c.add(movedRight(p.Shapes, x-marginLeft)...)
		c.add(Text{Point{x, top - 4}, date.Format("Mon 2 Jan"), Start, "tick"})
		if len(t.History.Glucose.In(day.Window)) == 0 {
			c.add(Text{Point{x + (cell-gap)/2, top + 20}, "no readings", Middle, "tick"})
		}
		if i%perRow == 0 {
			for _, level := range []record.Glucose{person.Target.Low, person.Target.High} {
				c.label(Text{Point{left - 5, p.y(level) + 4}, level.Number(person.Unit), End, "tick"})
			}
		}
	}
	return c.finish(bottom + 1)
}

func (p *plot) thumbnail(noonAt float64) {
	target, width := p.History.Person.Target, p.right()-marginLeft
	p.add(Box{X: marginLeft, Y: p.top, Width: width, Height: p.bottom - p.top, Style: "frame"},
		Box{X: marginLeft, Y: p.y(target.High), Width: width, Height: p.y(target.Low) - p.y(target.High), Style: "target"},
		Line{[]Point{{noonAt, p.top}, {noonAt, p.bottom}}, "grid"},
		p.across(p.y(target.Low), "target-edge"), p.across(p.y(target.High), "target-edge"))
	first := len(p.Shapes)
	p.trace()
	for i, shape := range p.Shapes[first:] {
		switch s := shape.(type) {
		case Line:
			p.Shapes[first+i] = Line{s.Points, s.Style + " fine"}
		case Area:
			p.Shapes[first+i] = Area{Points: s.Points, Style: s.Style + " fine"}
		}
	}
}

func movedRight(shapes []Shape, by float64) []Shape {
	move := func(points []Point) []Point {
		moved := make([]Point, len(points))
		for i, point := range points {
			moved[i] = Point{point.X + by, point.Y}
		}
		return moved
	}
	for i, shape := range shapes {
		switch s := shape.(type) {
		case Box:
			s.X += by
			shapes[i] = s
		case Dot:
			s.X, s.Radius = s.X+by, s.Radius/2
			shapes[i] = s
		case Line:
			shapes[i] = Line{move(s.Points), s.Style}
		case Area:
			shapes[i] = Area{Points: move(s.Points), Style: s.Style}
		}
	}
	return shapes
}
