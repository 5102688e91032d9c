package pdf

import (
	"strconv"

	"github.com/islet/islet/views/internal/document"
)

const blockGap, columnGap = 6, 18

// piece is a strip of a page that is never split. With no draw, it is space.
type piece struct {
	height float64
	draw   func(x, y float64)
	// keep says that no page may end with it.
	keep bool
	// head is repeated above it, if it starts a page.
	head *piece
}

func height(pieces []piece) (total float64) {
	for _, next := range pieces {
		total += next.height
	}
	return total
}

// keptTogether is the first piece, and those that must share its page.
func keptTogether(pieces []piece) []piece {
	if pieces[0].draw == nil {
		return nil
	}
	for i, next := range pieces {
		if !next.keep && next.draw != nil {
			return pieces[:i+1]
		}
	}
	return pieces
}

// stack draws pieces one under another, and returns where they end.
func stack(pieces []piece, x, y float64) float64 {
	for _, next := range pieces {
		if next.draw != nil {
			next.draw(x, y)
		}
		y += next.height
	}
	return y
}

func (p *printer) laySection(s document.Section, width float64) []piece {
	pieces := []piece{p.paragraph(s.Title, titleFace, width)}
	if s.About != "" {
		pieces = append(pieces, p.paragraph(s.About, quietFace, width))
	}
	for i := range pieces {
		pieces[i].keep = true
	}
	return append(append(pieces, piece{height: blockGap + 2}), p.lay(s.Blocks, width)...)
}

func (p *printer) lay(blocks []document.Block, width float64) (pieces []piece) {
	for i, block := range blocks {
		if i > 0 {
			pieces = append(pieces, piece{height: gapBetween(blocks[i-1], block)})
		}
		switch b := block.(type) {
		case document.Heading:
			pieces = append(pieces, p.heading(b, width))
		case document.Text:
			pieces = append(pieces, p.text(b, width))
		case document.List:
			pieces = append(pieces, p.list(b, width)...)
		case document.Table:
			pieces = append(pieces, p.table(b, width)...)
		case document.Figure:
			pieces = append(pieces, p.figure(b, width))
		case document.Columns:
			pieces = append(pieces, p.columns(b, width))
		}
	}
	return pieces
}

func gapBetween(above, below document.Block) float64 {
	_, underHeading := above.(document.Heading)
	_, aboveHeading := below.(document.Heading)
	_, underText := above.(document.Text)
	_, aboveText := below.(document.Text)
	switch {
	case aboveHeading:
		return blockGap + 2
	case underHeading, underText && aboveText:
		return 2
	}
	return blockGap
}

func (p *printer) paragraph(text string, f face, width float64) piece {
	lines := p.wrap(p.printable(text), f, width)
	return piece{height: float64(len(lines)) * f.leading(), draw: func(x, y float64) {
		for i, line := range lines {
			p.write(line, f, x, y+f.size+float64(i)*f.leading())
		}
	}}
}

func (p *printer) heading(h document.Heading, width float64) piece {
	title, aside := p.paragraph(h.Text, headingFace, width), p.printable(h.Aside)
	indent := p.measure(p.printable(h.Text), headingFace) + 8
	under := []piece{title}
	if aside != "" && indent+p.measure(aside, quietFace) > width {
		under, aside = append(under, p.paragraph(aside, quietFace, width)), ""
	}
	return piece{height: height(under) + 3, keep: true, draw: func(x, y float64) {
		p.rule(x, stack(under, x, y)+1, width, hairline)
		p.write(aside, quietFace, x+indent, y+headingFace.size)
	}}
}

func (p *printer) text(t document.Text, width float64) piece {
	switch t.Tone {
	case document.Strong:
		return p.paragraph(t.Text, strongFace, width)
	case document.Quiet:
		return p.paragraph(t.Text, quietFace, width)
	case document.Caution:
		const padding = 5
		words := p.paragraph(t.Text, strongFace, width-2*padding)
		return piece{height: words.height + 2*padding, draw: func(x, y float64) {
			p.SetFillColor(cautionTint.parts())
			p.SetDrawColor(cautionEdge.parts())
			p.SetLineWidth(0.8)
			p.Rect(x, y, width, words.height+2*padding, "FD")
			words.draw(x+padding, y+padding)
		}}
	default:
		return p.paragraph(t.Text, plainFace, width)
	}
}

func (p *printer) list(items document.List, width float64) (pieces []piece) {
	const indent = 16
	for i, item := range items {
		words := p.paragraph(item, plainFace, width-indent)
		pieces = append(pieces, piece{height: words.height + 2, draw: func(x, y float64) {
			p.writeRight(strconv.Itoa(i+1)+".", plainFace, x+indent-4, y+plainFace.size)
			words.draw(x+indent, y)
		}})
	}
	return pieces
}

func (p *printer) columns(c document.Columns, width float64) piece {
	rightWidth := (width - columnGap) / 2
	if c.Aside {
		rightWidth = 0.35 * width
	}
	left, right := p.lay(c.Left, width-columnGap-rightWidth), p.lay(c.Right, rightWidth)
	return piece{height: max(height(left), height(right)), draw: func(x, y float64) {
		stack(left, x, y)
		stack(right, x+width-rightWidth, y)
	}}
}

func (p *printer) table(t document.Table, width float64) (pieces []piece) {
	// A short table stays whole, and a long one leaves no row or two alone on a page.
	const unbroken = 16
	var head *piece
	if t.HasHead() {
		var titles []string
		for _, column := range t.Columns {
			titles = append(titles, column.Title)
		}
		head = new(p.row(t.Columns, titles, quietFace, width))
		head.keep = true
		pieces = append(pieces, *head)
	}
	for i, row := range t.Rows {
		f := plainFace
		if row.Strong {
			f = strongFace
		}
		next := p.row(t.Columns, row.Cells, f, width)
		next.head, next.keep = head, i < len(t.Rows)-1 && (len(t.Rows) <= unbroken || i < 2 || i >= len(t.Rows)-3)
		pieces = append(pieces, next)
	}
	return pieces
}

func (p *printer) row(columns []document.Column, cells []string, f face, width float64) piece {
	const padding, between = 1.6, 8
	total := 0.0
	for _, column := range columns {
		total += column.Weight
	}
	room := width - between*float64(len(columns)-1)
	lines, tallest := make([][]string, len(cells)), 1
	for i, cell := range cells {
		lines[i] = p.wrap(p.printable(cell), f, room*columns[i].Weight/total)
		tallest = max(tallest, len(lines[i]))
	}
	size := float64(tallest)*f.leading() + 2*padding
	return piece{height: size, draw: func(x, y float64) {
		p.rule(x, y+size, width, hairline)
		for i, cell := range lines {
			cellWidth := room * columns[i].Weight / total
			for k, line := range cell {
				if baseline := y + padding + f.size + float64(k)*f.leading(); columns[i].Words {
					p.write(line, f, x, baseline)
				} else {
					p.writeRight(line, f, x+cellWidth, baseline)
				}
			}
			x += cellWidth + between
		}
	}}
}
