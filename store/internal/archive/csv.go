package archive

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

// byteOrderMark has Excel read the file as UTF-8.
const byteOrderMark = "\uFEFF"

func (w writer) sheet(ctx context.Context, t table) error {
	columns := strings.Join(t.columnList(), ",")
	return w.file("csv/"+t.name+".csv", func(out *bufio.Writer) error {
		fmt.Fprint(out, byteOrderMark, columns, "\r\n")
		var values []json.RawMessage
		cells := make([]string, len(t.columnList()))
		return w.eachRow(ctx, `SELECT json_build_array(`+columns+`) FROM (`+t.selection()+`) t`, func(row []byte) error {
			if err := json.Unmarshal(row, &values); err != nil {
				return err
			}
			for i, value := range values {
				cells[i] = cell(value)
			}
			_, err := out.WriteString(strings.Join(cells, ",") + "\r\n")
			return err
		})
	})
}

// formulaStart includes the apostrophe itself, so that taking one off always gives the text back.
var formulaStart = regexp.MustCompile(`^(?:['\t\r\n]|[\s\pZ\pC]*[-=+@－＝＋＠])`)

// cell quotes all text, since some spreadsheets also split at semicolons and tabs.
func cell(value json.RawMessage) string {
	text := string(value)
	switch value[0] {
	case 'n':
		return ""
	case '"':
		_ = json.Unmarshal(value, &text) // It was read as JSON already.
	case '[', '{':
	default:
		return text
	}
	if formulaStart.MatchString(text) {
		text = "'" + text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

func (w writer) glucose(ctx context.Context) error {
	if err := w.sheet(ctx, table{name: "glucose_readings", columns: "at source mgdl beyond_range", order: "at, source"}); err != nil {
		return err
	}
	const month = 30 * 24 * time.Hour
	beyond := map[record.Limit]string{record.BelowLimit: "low", record.AboveLimit: "high"}
	return w.file("csv/glucose.csv", func(out *bufio.Writer) error {
		fmt.Fprint(out, byteOrderMark, "at,local_time,mgdl,mmol_l,beyond_range\r\n")
		for from := w.Held.From; from.Before(w.Held.To); from = from.Add(month) {
			series, err := w.Glucose(ctx, record.Around(from, 0, month))
			if err != nil {
				return err
			}
			for _, r := range series {
				fmt.Fprintf(out, "%s,%s,%s,%s,%s\r\n", r.At.UTC().Format(time.RFC3339), w.Person.Calendar.Local(r.At).Format(time.DateTime),
					record.Trimmed(float64(r.Value), 1), r.Value.Number(record.Mmol), beyond[r.Limit])
			}
		}
		return nil
	})
}
