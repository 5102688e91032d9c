// Package pdf prints a document as a vector PDF with its fonts embedded. Lengths
// are in points, from the top left of the page.
package pdf

import (
	"bytes"
	"fmt"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/views/internal/document"
)

const (
	margin = 38
	// The body runs from bodyTop to footerHeight above the page's lower edge.
	bodyTop, footerHeight = 64, 46
	sectionGap            = 20
)

// printer is a document being printed.
type printer struct {
	*fpdf.Fpdf
	letters
	width, bottom float64
	// y is where the next piece goes. It is zero while a page has yet to be started.
	y float64
}

// Print gives the file. The same arguments give the same bytes.
func Print(d document.Document, paper casefile.Paper, made time.Time) ([]byte, error) {
	p := &printer{Fpdf: fpdf.New("P", "pt", string(paper), "")}
	pageWidth, pageHeight := p.GetPageSize()
	p.width, p.bottom = pageWidth-2*margin, pageHeight-footerHeight
	p.loadFonts()
	p.SetAutoPageBreak(false, 0)
	p.SetCatalogSort(true)
	p.SetCreationDate(made)
	p.SetModificationDate(made)
	p.SetLang("en")
	p.SetCreator("Islet", false)
	p.SetTitle(p.printable(d.Name+", "+d.About), true)
	p.SetLineJoinStyle("round")
	for _, section := range d.Sections {
		p.section(section)
	}
	for page := range p.PageCount() {
		p.SetPage(page + 1)
		p.frame(d, page+1)
	}
	var file bytes.Buffer
	if err := p.Output(&file); err != nil {
		return nil, fmt.Errorf("print the PDF: %w", err)
	}
	return file.Bytes(), nil
}

func (p *printer) newPage() {
	p.AddPage()
	p.y = bodyTop
}

// frame says on every page whose it is, since printed pages get separated.
func (p *printer) frame(d document.Document, page int) {
	const baseline = 44
	right := margin + p.width
	p.forgetFont()
	about := p.printable(d.About)
	room := p.width - p.measure(about, quietFace) - 16
	name, size := p.printable(d.Name), nameFace
	for size.size > quietFace.size && p.measure(name, size) > room {
		size.size--
	}
	lines := p.wrap(name, size, room)
	for i, line := range lines {
		p.write(line, size, margin, baseline-float64(len(lines)-1-i)*size.leading())
	}
	p.writeRight(about, quietFace, right, baseline)
	p.rule(margin, baseline+7, p.width, ink)

	p.rule(margin, p.bottom+8, p.width, hairline)
	made := p.printable(d.Made)
	if p.lostLetters {
		made += " " + string(missing) + " stands for a character that the font lacks."
	}
	p.write(p.printable(d.Disclaimer), smallFace, margin, p.bottom+18)
	p.write(made, smallFace, margin, p.bottom+27)
	p.writeRight(fmt.Sprintf("Page %d of %d", page, p.PageCount()), smallFace, right, p.bottom+18)
}

func (p *printer) section(s document.Section) {
	if s.OnePage {
		p.onePage(s)
		return
	}
	pieces := p.laySection(s, p.width)
	// A section that would fit a page of its own is not split between two.
	if size := height(pieces); p.y == 0 || s.NewPage || p.y+sectionGap+min(size, p.bottom-bodyTop) > p.bottom {
		p.newPage()
	} else {
		p.y += sectionGap
	}
	p.bookmark(s.Title)
	for i, next := range pieces {
		if p.y > bodyTop && p.y+height(keptTogether(pieces[i:])) > p.bottom {
			p.newPage()
			if next.head != nil {
				p.place(*next.head)
			}
		}
		p.place(next)
	}
}

func (p *printer) bookmark(title string) {
	p.use(plainFace) // Its encoding follows the font's.
	p.Bookmark(p.printable(title), 0, p.y)
}

func (p *printer) place(next piece) {
	if p.y == bodyTop && next.draw == nil {
		return // Space has no use at the top of a page.
	}
	p.y = stack([]piece{next}, margin, p.y)
}

// onePage lays a section out ever wider, until it fits the page once scaled to its width.
func (p *printer) onePage(s document.Section) {
	zoom := 1.12
	pieces := p.laySection(s, p.width/zoom)
	for height(pieces)*zoom > p.bottom-bodyTop {
		zoom *= 0.98
		pieces = p.laySection(s, p.width/zoom)
	}
	p.newPage()
	p.bookmark(s.Title)
	p.TransformBegin()
	p.TransformScaleXY(100*zoom, margin, bodyTop)
	stack(pieces, margin, bodyTop)
	p.TransformEnd()
	p.y = 0
}

func (p *printer) rule(x, y, width float64, c colour) {
	p.SetDrawColor(c.parts())
	p.SetLineWidth(0.5)
	p.Line(x, y, x+width, y)
}
