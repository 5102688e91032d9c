package pdf

import (
	"strconv"

	"github.com/islet/islet/views/chart"
	"github.com/islet/islet/views/internal/document"
)

// chartScale is the points in one unit of a chart, which sets its labels at 7 points.
const chartScale = 0.64

func (p *printer) figure(f document.Figure, width float64) piece {
	drawing := f.Draw(width / chartScale)
	return piece{height: drawing.Height * chartScale, draw: func(x, y float64) {
		pen := pen{printer: p, origin: chart.Point{X: x, Y: y}}
		pen.shapes(drawing.Shapes)
		pen.lift()
	}}
}

// pen draws one chart.
type pen struct {
	*printer
	origin chart.Point
	style  chart.Style
	paint  paint
	path   []byte
}

func (p *pen) at(point chart.Point) (x, y float64) {
	return p.origin.X + point.X*chartScale, p.origin.Y + point.Y*chartScale
}

func (p *pen) shapes(shapes []chart.Shape) {
	for _, shape := range shapes {
		switch s := shape.(type) {
		case chart.Box:
			right, bottom := s.X+s.Width, s.Y+s.Height
			p.outline([]chart.Point{{X: s.X, Y: s.Y}, {X: right, Y: s.Y}, {X: right, Y: bottom}, {X: s.X, Y: bottom}}, s.Style, true)
		case chart.Area:
			p.outline(s.Points, s.Style, true)
		case chart.Line:
			p.outline(s.Points, s.Style, false)
		case chart.Dot:
			p.dip(s.Style)
			x, y := p.at(s.Point)
			p.Circle(x, y, s.Radius*chartScale, p.operator(true))
		case chart.Text:
			p.label(s)
		case chart.Link:
			p.shapes(s.Shapes)
		}
	}
}

func (p *pen) dip(style chart.Style) {
	if style == p.style {
		return
	}
	look, known := paintOf(style)
	if !known {
		p.SetErrorf("no paint for the style %q", style)
	}
	p.change(look)
	p.style = style
	if look.fill != 0 {
		p.SetFillColor(look.fill.parts())
	}
	if look.stroke != 0 {
		p.SetDrawColor(look.stroke.parts())
		p.SetLineWidth(look.width * chartScale)
	}
}

// lift leaves lines solid and colours opaque, as everything else expects.
func (p *pen) lift() {
	p.change(paint{})
	p.style = ""
}

func (p *pen) change(to paint) {
	if to.fade != p.paint.fade {
		p.SetAlpha(1-to.fade, "Normal")
	}
	if to.dash != nil || p.paint.dash != nil {
		p.SetDashPattern(to.dash, 0)
	}
	p.paint = to
}

// operator is how PDF says to stroke a path, fill it, or do both.
func (p *pen) operator(closed bool) string {
	switch {
	case !closed:
		return "S"
	case p.paint.fill == 0:
		return "s"
	case p.paint.stroke == 0:
		return "f"
	default:
		return "b"
	}
}

// outline writes its own path, since months of readings make this the busiest part.
func (p *pen) outline(points []chart.Point, style chart.Style, closed bool) {
	if len(points) < 2 {
		return
	}
	p.dip(style)
	_, pageHeight := p.GetPageSize()
	path, verb := p.path[:0], " m "
	for _, point := range points {
		x, y := p.at(point)
		path = append(appendLength(append(appendLength(path, x), ' '), pageHeight-y), verb...)
		verb = " l "
	}
	p.path = path
	p.RawWriteStr(string(path) + p.operator(closed))
}

func appendLength(path []byte, length float64) []byte {
	hundredths := int64(max(length, 0)*100 + 0.5)
	return append(strconv.AppendInt(path, hundredths/100, 10), '.', byte('0'+hundredths/10%10), byte('0'+hundredths%10))
}

func (p *pen) label(t chart.Text) {
	p.lift()
	f, text := faceOf(t.Style), p.printable(t.Text)
	f.size *= chartScale
	x, y := p.at(t.Point)
	switch t.Anchor {
	case chart.Middle:
		x -= p.measure(text, f) / 2
	case chart.End:
		x -= p.measure(text, f)
	}
	p.write(text, f, x, y)
}
