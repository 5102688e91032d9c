package table

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Absent is the column of a name that a header lacks. Its cells are empty.
const Absent = -1

// Key keeps only the ASCII letters and digits of a name, in lower case, so that
// "Event Date Time", "EventDateTime" and "event_date_time" are one. Accented
// letters go too, as they do not survive every spreadsheet.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// Header is a row of column names.
type Header struct {
	Row
	// Cells counts the unnamed columns at the end too.
	Cells int
	keys  []string
}

// NewHeader copies a row, less its padding.
func NewHeader(row Row) Header {
	h := Header{Row: slices.Clone(row[:row.Width()]), Cells: len(row)}
	for _, name := range h.Row {
		h.keys = append(h.keys, Key(name))
	}
	return h
}

// Find is the column whose Key matches the earliest of the patterns, in which
// * stands for any text. It is Absent if there is none.
func (h Header) Find(patterns ...string) int {
	for _, pattern := range patterns {
		for column := range h.keys {
			if h.Is(column, pattern) {
				return column
			}
		}
	}
	return Absent
}

// Has reports whether every pattern finds a column.
func (h Header) Has(patterns ...string) bool {
	return !slices.ContainsFunc(patterns, func(pattern string) bool { return h.Find(pattern) == Absent })
}

// Is reports whether a column's Key matches a pattern.
func (h Header) Is(column int, pattern string) bool {
	matched, _ := path.Match(pattern, Row(h.keys).Cell(column))
	return matched
}

// Locator finds a column that has a usual position and, in English, a name.
type Locator func(position int, patterns ...string) int

// Locator goes by name alone in an English header, where a column may have been
// moved or removed. In a translated one it goes by position, counted from origin.
func (h Header) Locator(english bool, origin int) Locator {
	return func(position int, patterns ...string) int {
		if english {
			return h.Find(patterns...)
		}
		return origin + position
	}
}
