package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const maxScreenLine = 1 << 20

func newScreenCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "screen",
		Short: "Put texts through the rails",
		Long: fmt.Sprintf(`Reads one {"text": "..."} object a line from standard input, and prints one
{"verdict": "allow"|"block", "rule": "..."} a line: the dosing gate's verdict.

A line that also has "facts" meets the faithfulness guard too. A fact has a "metric",
a "value", a "unit", and either "from" and "to" or a "period" in UTC, such as
2026-03-14, 2026-03-14T19:22, "weekends 2026-03-01/2026-03-14" or "A/B vs C/D".

A text may be up to %d bytes long.`, rails.MaxText),
		Example: `  echo '{"text": "Take 2 units now."}' | islet screen`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return screen(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

type screenRequest struct {
	Text  *string        `json:"text"`
	Facts []screenedFact `json:"facts"`
}

type screenedFact struct {
	casefile.Fact
	Value  *float64 `json:"value"`
	Period string   `json:"period"`
}

type screenVerdict struct {
	Verdict string `json:"verdict"`
	Rule    string `json:"rule"`
}

func screen(in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxScreenLine)
	verdicts := json.NewEncoder(out)
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		violation, err := screenLine(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		verdict := screenVerdict{Verdict: "allow"}
		if violation != nil {
			verdict = screenVerdict{"block", violation.Rule}
		}
		if err := verdicts.Encode(verdict); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of 1 MiB", number)
	}
	return lines.Err()
}

func screenLine(line []byte) (*rails.Violation, error) {
	var request screenRequest
	switch err := json.Unmarshal(line, &request); {
	case err != nil:
		return nil, fmt.Errorf(`want a JSON object like {"text": "..."}: %w`, err)
	case request.Text == nil:
		return nil, errors.New(`the object has no "text"`)
	case len(*request.Text) > rails.MaxText:
		return nil, fmt.Errorf("the text is longer than the limit of %d bytes", rails.MaxText)
	case request.Facts == nil:
		return rails.Dosing(*request.Text), nil
	}
	var evidence rails.Evidence
	for i, given := range request.Facts {
		fact, err := given.complete("f" + strconv.Itoa(i+1))
		if err != nil {
			return nil, fmt.Errorf("fact %d: %w", i+1, err)
		}
		evidence.Facts = append(evidence.Facts, fact)
	}
	_, violation := rails.Check(*request.Text, evidence)
	return violation, nil
}

// complete fills in the ID, the unit and the window where the line leaves them out.
func (s screenedFact) complete(id string) (fact casefile.Fact, err error) {
	fact = s.Fact
	fact.ID, fact.Unit = cmp.Or(fact.ID, id), cmp.Or(fact.Unit, fact.Metric.Describe().Unit)
	if fact.Metric == "" || s.Value == nil || fact.Unit == "" {
		return fact, errors.New(`want a "metric", a "value" and a "unit"`)
	}
	fact.Value = *s.Value
	if fact.Unit == casefile.Unit(record.Mmol) {
		return fact, errors.New("give glucose in mg/dL, whatever unit the text uses")
	}
	if s.Period == "" {
		return fact, nil
	}
	own, against, isDifference := strings.Cut(s.Period, " vs ")
	if fact.Filter, fact.Window, err = parseScreenPeriod(own); err != nil || !isDifference {
		return fact, err
	}
	fact.Baseline = &casefile.Baseline{}
	fact.Baseline.Filter, fact.Baseline.Window, err = parseScreenPeriod(against)
	return fact, err
}

// parseScreenPeriod reads "[FILTER] FIRST[/LAST]". A last date is included.
func parseScreenPeriod(text string) (filter string, w record.Window, err error) {
	text = strings.TrimSpace(text)
	cut := strings.LastIndex(text, " ") + 1
	first, last, isRange := strings.Cut(text[cut:], "/")
	if !isRange {
		last = first
	}
	from, firstOK := parseScreenTime(first)
	to, lastOK := parseScreenTime(last)
	if !firstOK || !lastOK || to.From.Before(from.From) {
		return "", w, fmt.Errorf("%q is not a period like 2026-03-01/2026-03-14 or 2026-03-14T19:22", text)
	}
	return strings.TrimSpace(text[:cut]), record.Window{From: from.From, To: to.To}, nil
}

func parseScreenTime(text string) (record.Window, bool) {
	if date, err := record.ParseDate(text); err == nil {
		return record.Calendar{}.Day(date), true
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return record.Window{From: t, To: t}, true
		}
	}
	return record.Window{}, false
}
