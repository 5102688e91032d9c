// Package formats reads the files that diabetes devices and apps export.
//
// A file is recognised by its content, whether plain, gzipped or zipped. Each
// format has a file of its own here, which says what the rows or records mean
// and hands them to a draft. The draft does what is common to all: it settles
// units, date order and clock changes, and turns away what is implausible.
package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/islet/islet/store/record"
)

// The limits on one file, with all that is packed in it.
const (
	MaxFileBytes     = 4 << 30
	MaxUnpackedBytes = 8 << 30
	// MaxWorkbookBytes bounds a spreadsheet, or an archive inside another, once unpacked.
	MaxWorkbookBytes = 512 << 20
	MaxArchiveFiles  = 50_000
	// MaxReadings is over eleven years at one reading a minute.
	MaxReadings = 6_000_000
	// MaxEntries bounds events, profiles, forecasts and rejected rows together, but for those that are spooled.
	MaxEntries = 3_000_000
)

// The options that a Question can ask for, as the command's flags and the forms' fields are named.
const (
	DateOrderOption = "date-order"
	UnitOption      = "unit"
	SubjectOption   = "subject"
	EncodingOption  = "encoding"
	CarbUnitOption  = "carb-unit"
	ColumnsOption   = "columns"
)

// File is an export. Its name is used in messages, and never decides its format.
type File struct {
	Name    string
	Content io.ReaderAt
	Size    int64
}

// Options holds what a file may not say for itself.
type Options struct {
	// Calendar places times that carry no zone.
	Calendar record.Calendar
	// ClockSets are those of the person's pump that other files logged.
	ClockSets []record.ClockSet
	// DateOrder is "dmy" or "mdy", for a file whose dates do not settle it.
	DateOrder string
	// Unit is for a file that names none, or whose values contradict the one it names.
	Unit record.Unit
	// Subject is the name or id to take from a file of several people.
	Subject string
	// Encoding is for a text that is not Unicode, by its name on the web, such as "windows-1252".
	Encoding string
	// CarbUnit is "grams" or "servings", for a unit that Islet does not know.
	CarbUnit string
	// Columns say what the columns of plain tables hold, as in "time=1,sensor=Value". The first that applies counts.
	Columns []string
	// AskColumns asks about a plain table even if its names would do.
	AskColumns bool
	// Spool, if set, takes the readings and the bulk of a closed loop's export. The Result's Batch then leaves them out, and its Traces are only named.
	Spool *Spool
	// Progress, if set, hears how many of the file's bytes have been read.
	Progress func(done, total int64)

	// These stand in for MaxReadings and MaxEntries in tests.
	mostReadings, mostEntries int
}

// Result is what a file held. Duplicates are left in, and times are in UTC.
type Result struct {
	record.Batch
	Spooled Spooled
	// Format is the Name of one of the Guides.
	Format string
	// Unit is the one that most glucose values were written in, or empty if there were none.
	Unit record.Unit
	// Subject is the name or id that the file gives its patient, if any. It must not be stored.
	Subject string
	// Zoneless says that some times had no zone, and were placed by the Calendar.
	Zoneless bool
	// Rejected is the first hundred of RejectedCount rows that could not be used.
	Rejected      []Rejection
	RejectedCount int
	Warnings      []string
	ClockSteps    []ClockStep
	// ClockSets are those that the pump's times follow.
	ClockSets []record.ClockSet
	// Columns are the answers about columns that were used, in the form in which to keep them.
	Columns []string

	history profileHistory
}

// Rejection is a row that was left out, and why.
type Rejection struct {
	Where  string // "line 12", "bolus_data_1.csv line 3" or "record 7"
	Reason string
}

// ClockStep is a jump of the file's clock that the calendar does not explain,
// as after travel. At is when, by the clock as it was before; By is negative
// for a step back. The readings on both sides are kept as they were written.
type ClockStep struct {
	At time.Time
	By time.Duration
}

// Question is the error for a file that can be read in more than one way.
// Reading it again with a choice's Value in the option succeeds, or asks the next.
type Question struct {
	Option  string
	Prompt  string
	Choices []Choice
	// Table is set in a question about columns, each of which can hold one of the Choices.
	Table *Table
}

// Choice is one answer to a Question.
type Choice struct{ Value, Label string }

func (q *Question) Error() string {
	return fmt.Sprintf("%s Answer with --%s: %s", q.Prompt, q.Option, q.Answers())
}

// Answers says in words what can be answered.
func (q *Question) Answers() string {
	const mostListed = 12
	if q.Table != nil {
		return q.Table.describe()
	}
	var values []string
	for _, choice := range q.Choices[:min(len(q.Choices), mostListed)] {
		values = append(values, choice.Value)
	}
	if len(q.Choices) > mostListed {
		values = append(values, "another")
	}
	return strings.Join(values, " or ")
}

// Guide tells a person how to get a format out of its vendor.
type Guide struct{ Name, Label, HowToExport string }

// Guides lists the formats that Read knows.
func Guides() []Guide {
	var guides []Guide
	for _, f := range registry {
		guides = append(guides, f.Guide)
	}
	return guides
}

// Read reads an export. An error is a *Question, the context's own, or a
// sentence for the person that does not repeat the file's name.
func Read(ctx context.Context, file File, opts Options) (Result, error) {
	err := opts.Check()
	switch {
	case err != nil:
		return Result{}, err
	case file.Size <= 0:
		return Result{}, errors.New("the file is empty")
	case file.Size > MaxFileBytes:
		return Result{}, fmt.Errorf("the file is larger than %d GB: export a shorter period, or zip it", MaxFileBytes>>30)
	}
	// The files of one import need not share an encoding, so the answer is only for those that raise the question.
	result, err := readAs(ctx, file, opts, nil)
	if errors.Is(err, errEncoding) && opts.Encoding != "" {
		said, _ := htmlindex.Get(opts.Encoding)
		return readAs(ctx, file, opts, said)
	}
	return result, err
}

// readAs takes a text with no byte order mark to be in an encoding or, with none, in UTF-8.
func readAs(ctx context.Context, file File, opts Options, said encoding.Encoding) (Result, error) {
	d := newDraft(opts)
	d.doubtsEncoding = said == nil
	u := &unpacker{ctx: ctx, draft: d, file: file, encoding: cmp.Or(said, unicode.UTF8)}
	err := u.readFile()
	nothingKnown := errors.Is(err, errUnknown) || errors.Is(err, errNoExport)
	switch {
	case d.unknownTable != nil && (nothingKnown || err == nil && (d.answered || opts.AskColumns)):
		return Result{}, d.unknownTable
	case err != nil:
		return Result{}, err
	}
	return d.finish()
}

// Check turns away an answer that no question offers.
func (o Options) Check() error {
	_, knownOrder := dateOrders[o.DateOrder]
	_, unknownEncoding := htmlindex.Get(o.Encoding)
	switch {
	case !knownOrder:
		return fmt.Errorf("%s takes dmy or mdy, not %q", DateOrderOption, o.DateOrder)
	case o.Encoding != "" && unknownEncoding != nil:
		return fmt.Errorf("%s takes a name such as windows-1252, not %q", EncodingOption, o.Encoding)
	case o.CarbUnit != "" && o.CarbUnit != grams && o.CarbUnit != servings:
		return fmt.Errorf("%s takes %s or %s, not %q", CarbUnitOption, grams, servings, o.CarbUnit)
	}
	return nil
}
