// Package document describes something to be read on a screen or on paper: text,
// tables and charts, with every figure already in words. Both media lay out the
// same description, so they cannot disagree.
package document

import (
	"slices"

	"github.com/islet/islet/views/chart"
)

// Document is sections under a heading that every printed page repeats.
type Document struct {
	// Name is whom it is about, and About the period and unit.
	Name, About string
	// Made says when and by what, and Disclaimer what it is not.
	Made, Disclaimer string
	Sections         []Section
}

// Section is one subject.
type Section struct {
	Title, About string
	Blocks       []Block
	// OnePage has a page to itself, and is scaled to fit it.
	OnePage bool
	// NewPage never starts under another section.
	NewPage bool
}

// Block is a Heading, Text, Table, Figure, List or Columns.
type Block interface{ block() }

// Heading stays with what follows it. Aside is quieter, and on the same line if there is room.
type Heading struct{ Text, Aside string }

// Tone is how much a text stands out.
type Tone string

// The tones.
const (
	Plain   Tone = ""
	Strong  Tone = "strong"
	Quiet   Tone = "quiet"
	Caution Tone = "caution"
)

// Text is a paragraph.
type Text struct {
	Text string
	Tone Tone
}

// List is numbered paragraphs.
type List []string

// Table has a Row for each thing that its first column names.
type Table struct {
	Columns []Column
	Rows    []Row
}

// Column heads a column. A table whose columns have no titles has no head.
type Column struct {
	Title string
	// Weight is its share of the width.
	Weight float64
	// Words are set to the left, where figures go to the right.
	Words bool
}

// Row is a cell for each column.
type Row struct {
	Cells  []string
	Strong bool
}

// HasHead reports whether any column has a title.
func (t Table) HasHead() bool {
	for _, column := range t.Columns {
		if column.Title != "" {
			return true
		}
	}
	return false
}

// Without leaves one column out.
func (t Table) Without(column int) Table {
	narrower := Table{Columns: slices.Delete(slices.Clone(t.Columns), column, column+1)}
	for _, row := range t.Rows {
		row.Cells = slices.Delete(slices.Clone(row.Cells), column, column+1)
		narrower.Rows = append(narrower.Rows, row)
	}
	return narrower
}

// Figure is a chart, which each medium draws at the width that it has.
type Figure struct {
	Draw func(width float64) chart.Drawing
	// Alternative says in words what it shows.
	Alternative string
}

// Columns sets blocks side by side where there is room, and never breaks across pages.
type Columns struct {
	Left, Right []Block
	// Aside makes the right column a narrow one.
	Aside bool
}

func (Heading) block() {}
func (Text) block()    {}
func (List) block()    {}
func (Table) block()   {}
func (Figure) block()  {}
func (Columns) block() {}
