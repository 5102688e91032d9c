package formats

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/islet/islet/store/ingest/formats/internal/table"
)

// readWorkbook reads each sheet of an xlsx file as a table.
func readWorkbook(ctx context.Context, d *draft, content io.Reader) (err error) {
	defer func() {
		if recover() != nil {
			err = errDamaged // excelize trusts the indexes in a workbook.
		}
	}()
	book, err := excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: MaxWorkbookBytes})
	if err != nil {
		return errDamaged
	}
	defer book.Close()
	if properties, err := book.GetWorkbookProps(); err == nil && properties.Date1904 != nil {
		d.from1904 = *properties.Date1904
		defer func() { d.from1904 = false }()
	}
	result := errUnknown
	for _, name := range book.GetSheetList() {
		switch err := readSheet(ctx, d, book, name); {
		case err == nil:
			result = nil
		case errors.Is(err, errUnknown):
			if visible, _ := book.GetSheetVisible(name); visible {
				d.warn("The sheet " + quote(name) + " was not read.")
			}
		default:
			return err
		}
	}
	return result
}

func readSheet(ctx context.Context, d *draft, book *excelize.File, name string) error {
	rows, err := book.Rows(name)
	if err != nil {
		return errDamaged
	}
	defer rows.Close()
	number := 0
	return readTable(d, name, "row", func() (table.Row, int, error) {
		if !rows.Next() {
			if rows.Error() != nil {
				return nil, 0, errDamaged
			}
			return nil, 0, io.EOF
		}
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if number++; err != nil || number > excelize.TotalRows || ctx.Err() != nil {
			return nil, 0, cmp.Or(ctx.Err(), errDamaged)
		}
		if len(cells) > maxColumns {
			return nil, 0, table.ErrLongRow
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		return cells, number, nil
	})
}
