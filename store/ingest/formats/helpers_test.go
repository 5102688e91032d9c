package formats_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
)

func try(content string, opts formats.Options) (formats.Result, error) {
	file := formats.File{Name: "export", Content: strings.NewReader(content), Size: int64(len(content))}
	return formats.Read(context.Background(), file, opts)
}

func read(tb testing.TB, content string, opts formats.Options) formats.Result {
	tb.Helper()
	result, err := try(content, opts)
	if err != nil {
		tb.Fatalf("Read: %v", err)
	}
	return result
}

func asked(t *testing.T, content string, opts formats.Options) *formats.Question {
	t.Helper()
	_, err := try(content, opts)
	question, ok := errors.AsType[*formats.Question](err)
	if !ok {
		t.Fatalf("Read gave %v, want a question", err)
	}
	if !strings.Contains(err.Error(), "--"+question.Option) {
		t.Errorf("%q does not name its flag", err)
	}
	return question
}

func in(tb testing.TB, zone string) formats.Options {
	tb.Helper()
	location, err := record.LoadZone(zone)
	if err != nil {
		tb.Fatal(err)
	}
	return formats.Options{Calendar: record.NewCalendar(location)}
}

func distinct(result formats.Result) (all []record.Reading) {
	for _, trace := range result.Traces {
		all = append(all, trace.Readings...)
	}
	return record.Distinct(all)
}

// listing prints a result a line each: readings, events, then rejections. Times are UTC.
func listing(result formats.Result) (lines []string) {
	const layout = "01-02 15:04:05"
	for _, r := range distinct(result) {
		lines = append(lines, fmt.Sprintf("%s %g%s", r.At.Format(layout), r.Value, []string{" low", "", " high"}[r.Limit+1]))
	}
	for _, e := range record.Reconcile(slices.Clone(result.Events)) {
		line := e.At.Format(layout) + " " + string(e.Kind)
		if e.Amount.Known {
			line += fmt.Sprintf(" %g", e.Amount.Value)
		}
		if e.Duration > 0 {
			line += " for " + e.Duration.String()
		}
		if e.Automatic {
			line += " auto"
		}
		if e.Text != "" {
			line += fmt.Sprintf(" %q", e.Text)
		}
		lines = append(lines, line)
	}
	for _, r := range result.Rejected {
		lines = append(lines, r.Where+": "+r.Reason)
	}
	return lines
}

func wantListing(t *testing.T, result formats.Result, want string) {
	t.Helper()
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(want)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	if diff := cmp.Diff(lines, listing(result)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func instant(text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return at.UTC()
}

func gzipped(content string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, _ = w.Write([]byte(content))
	w.Close()
	return buffer.String()
}

// zipped takes names and contents in turn.
func zipped(members ...string) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for member := range slices.Chunk(members, 2) {
		w, _ := archive.Create(member[0])
		_, _ = w.Write([]byte(member[1]))
	}
	archive.Close()
	return buffer.String()
}

// workbook takes sheets' names and rows in turn, with cells parted by "|".
func workbook(sheets ...string) string {
	book := excelize.NewFile()
	defer book.Close()
	for sheet := range slices.Chunk(sheets, 2) {
		_, _ = book.NewSheet(sheet[0])
		for i, line := range strings.Split(sheet[1], "\n") {
			cells := strings.Split(line, "|")
			_ = book.SetSheetRow(sheet[0], fmt.Sprintf("A%d", i+1), &cells)
		}
	}
	_ = book.DeleteSheet("Sheet1")
	buffer, _ := book.WriteToBuffer()
	return buffer.String()
}
