package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/islet/islet/store/ingest/formats/internal/cell"
	"github.com/islet/islet/store/ingest/formats/internal/clock"
	"github.com/islet/islet/store/ingest/formats/internal/table"
	"github.com/islet/islet/store/record"
)

const (
	maxTitleRows = 60
	maxColumns   = 1000
	// A table is given up on after this many rows in a row without a time. A
	// spreadsheet may pad one with a million that are blank.
	maxUndated, maxBlank = 20_000, 2_000_000
)

// heading is a row that may be a header, with what came before it.
type heading struct {
	table.Header
	// member is the name of the file within its archive, or of the sheet.
	member string
	titles []table.Row
}

// unit is the glucose unit that a column's name gives.
func (h heading) unit(column int) record.Unit { return cell.Unit(h.Cell(column)) }

// unitColumns lists the columns that name a glucose unit.
func (h heading) unitColumns() (columns []int) {
	for column := range h.Row {
		if h.unit(column) != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// section says how to read the rows under a header.
type section struct {
	when dating
	// patient is whom the title rows name, for this section and those after it.
	patient string
	// read is given each row that has a time. If nil, the rows are passed over.
	read func(at clock.Stamp, row table.Row)
	// aside, if set, claims the rows without a time that belong in the table.
	aside func(table.Row) bool
	// end, if set, is called after the last row.
	end func()
	// fewestCells is the length of the shortest row so far, and hasTimes says that one had a time of day.
	fewestCells int
	hasTimes    bool
}

// dating picks a row's date, and its time of day if that has a cell of its own.
type dating func(table.Row) (date, timeOfDay string, apart bool)

// inColumn dates a row by the first of the columns that is filled.
func inColumn(columns ...int) dating {
	return func(row table.Row) (string, string, bool) {
		for _, column := range columns {
			if text := row.Cell(column); text != "" {
				return text, "", false
			}
		}
		return "", "", false
	}
}

func inColumns(date, timeOfDay int) dating {
	return func(row table.Row) (string, string, bool) { return row.Cell(date), row.Cell(timeOfDay), true }
}

func (when dating) parse(row table.Row) (clock.Stamp, error) {
	date, timeOfDay, apart := when(row)
	if apart {
		return clock.ParseApart(date, timeOfDay)
	}
	return clock.Parse(date)
}

type nextRow func() (row table.Row, line int, err error)

// findDelimiter looks for the delimiter under which some format knows a header.
func findDelimiter(d *draft, member, start string) (delimiter byte, found bool) {
	best := len(registry)
	for _, candidate := range []byte(",;\t|") {
		if strings.IndexByte(start, candidate) < 0 {
			continue
		}
		f, _, _ := findHeader(d, member, table.NewReader(strings.NewReader(start), candidate).Next)
		if rank := slices.Index(registry, f); rank >= 0 && rank < best {
			best, delimiter, found = rank, candidate, true
		}
	}
	return delimiter, found
}

// findHeader reads past any title rows.
func findHeader(d *draft, member string, next nextRow) (*format, *section, error) {
	h := heading{member: member}
	for len(h.titles) < maxTitleRows {
		row, _, err := next()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, nil, err
		} else if err != nil || row.Width() > maxColumns {
			break
		}
		h.Header = table.NewHeader(row)
		for _, f := range registry {
			if f.table == nil || h.Width() < 2 {
				continue
			}
			if s := f.table(d, h); s != nil {
				s.patient = cmp.Or(s.patient, patientInTitles(h.titles))
				return f, s, nil
			}
		}
		h.titles = append(h.titles, h.Row)
	}
	return nil, nil, errUnknown
}

func readDelimited(d *draft, member string, text io.Reader, delimiter byte) error {
	rows := table.NewReader(text, delimiter)
	defer func() { d.unended = nil }()
	return readTable(d, member, "line", func() (table.Row, int, error) {
		row, line, err := rows.Next()
		if err == nil && rows.Unended() {
			d.unended = &row[len(row)-1]
		}
		return row, line, err
	})
}

// readTable reads one table, in which further headers may start new sections.
func readTable(d *draft, member, noun string, next nextRow) error {
	f, current, err := findHeader(d, member, next)
	if err != nil {
		return err
	}
	if current.patient != "" && !d.about(&d.names, current.patient) {
		return nil
	}
	d.begin(f, member, noun)
	for undated, blank := 0, 0; d.err == nil; {
		row, line, err := next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		d.moveTo(line)
		if row.Width() == 0 {
			blank++
		} else if at, err := current.when.parse(row); err != nil {
			undated++
			current = readUndated(d, member, current, row, err)
		} else if undated, blank = 0, 0; current.read != nil {
			current.readWhole(d, at, row)
		}
		if undated > maxUndated || blank > maxBlank {
			return fmt.Errorf("thousands of rows in a row have no time that can be read%s", d.firstRejection())
		}
	}
	current.close()
	return d.err
}

// readUndated deals with a row that has no usable time, and returns the
// section that the next row is in.
func readUndated(d *draft, member string, current *section, row table.Row, cause error) *section {
	if row.Width() <= maxColumns && !slices.ContainsFunc(row, startsWithDigit) {
		if next := d.format.table(d, heading{Header: table.NewHeader(row), member: member}); next != nil {
			current.close()
			return next
		}
	}
	if current.aside != nil && current.aside(row) {
		current.measure(row)
	} else if current.read != nil {
		date, timeOfDay, _ := current.when(row)
		d.rejectTime(strings.TrimSpace(date+" "+timeOfDay), cause)
	}
	return current
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func (s *section) close() {
	if s.end != nil {
		s.end()
	}
}

// unreadSection passes over a table that may matter, and says so.
func unreadSection(d *draft, h heading, when dating) *section {
	return &section{when: when, end: func() {
		d.warn(fmt.Sprintf("A table with the columns %s was not read.", quote(strings.Join(h.Row, ", "))))
	}}
}
