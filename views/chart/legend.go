package chart

// Mark is the shape by which a legend shows a style.
type Mark int

// The marks.
const (
	Square Mark = iota
	Round
	Stroke
	Wedge
	Diamond
	Sliver
)

// Key is one entry of a legend.
type Key struct {
	Label string
	Style Style
	Mark  Mark
}

func (k Key) shape(at Point) Shape {
	x, y := at.X, at.Y
	switch k.Mark {
	case Round:
		return Dot{Point: at, Radius: 4, Style: k.Style}
	case Stroke:
		return Line{[]Point{{x - 6, y}, {x + 6, y}}, k.Style}
	case Wedge:
		return Area{Points: []Point{{x - 5, y - 4.5}, {x + 5, y - 4.5}, {x, y + 5}}, Style: k.Style}
	case Diamond:
		return Area{Points: []Point{{x, y - 6}, {x + 6, y}, {x, y + 6}, {x - 6, y}}, Style: k.Style}
	case Sliver:
		return Box{X: x - 0.8, Y: y - 5, Width: 1.6, Height: 10, Style: k.Style}
	default:
		return Box{X: x - 5, Y: y - 5, Width: 10, Height: 10, Style: k.Style}
	}
}

// Legend is keys drawn by themselves, for several charts at once.
type Legend []Key

// Draw lays the keys out in as many rows as they need.
func (l Legend) Draw(width float64) Drawing {
	c := &canvas{Drawing: Drawing{Width: width}}
	return c.finish(c.legend(0, 0, l))
}

// legend returns where its rows end.
func (c *canvas) legend(left, top float64, keys []Key) float64 {
	const rowHeight, markWidth, gap = 16, 17, 10
	if len(keys) == 0 {
		return top
	}
	x := left
	for _, key := range keys {
		width := markWidth + textWidth(key.Label)
		if x > left && x+width > c.Width {
			x, top = left, top+rowHeight
		}
		c.add(key.shape(Point{x + 6, top + 8}), Text{Point{x + markWidth, top + 12}, key.Label, Start, "tick"})
		x += width + gap
	}
	return top + rowHeight
}
