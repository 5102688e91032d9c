package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func readAll(t *testing.T, text string) (rows []string) {
	t.Helper()
	for r := NewReader(strings.NewReader(text), ','); ; {
		row, line, err := r.Next()
		if errors.Is(err, io.EOF) {
			return rows
		} else if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, fmt.Sprint(line, " ", strings.Join(row, "|")))
	}
}

func TestReader(t *testing.T) {
	for _, tc := range []struct {
		name, text string
		want       []string
	}{
		{"every kind of line end", "a,b\r\nc\rd,\n\ne", []string{"1 a|b", "2 c", "3 d|", "4 ", "5 e"}},
		{"quotes and spaces", ` "a,""b""" , c ,""`, []string{`1 a,"b"|c|`}},
		{"a note of two lines", "a,\"b\nc\"\nd", []string{"1 a|b\nc", "3 d"}},
		{"a quote that never closes", "a,\"b\nc,d", []string{`1 a|"b`, "2 c|d"}},
		{"stray quotes on two rows", "a,b,\"c\nd,e,f\"\n", []string{`1 a|b|"c`, `2 d|e|f"`}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := readAll(t, tc.text); !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestRowsSurviveRefills(t *testing.T) {
	const count = 100_000
	rows := readAll(t, strings.Repeat("\"ab\",cde\r\n", count))
	if len(rows) != count || slices.ContainsFunc(rows, func(row string) bool { return !strings.HasSuffix(row, " ab|cde") }) {
		t.Errorf("read %d rows of %d, or garbled one", len(rows), count)
	}
}

// FuzzReader reads back what encoding/csv writes.
func FuzzReader(f *testing.F) {
	f.Add(`say "hi", twice`, " ü ")
	f.Fuzz(func(t *testing.T, a, b string) {
		if strings.ContainsAny(a+b, "\r\n") || len(a+b) > MaxRowBytes/4 {
			t.Skip()
		}
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll([][]string{{a, b}}); err != nil {
			t.Fatal(err)
		}
		if got, want := readAll(t, text.String()), "1 "+strings.TrimSpace(a)+"|"+strings.TrimSpace(b); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
