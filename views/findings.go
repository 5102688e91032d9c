package views

import (
	"fmt"

	"github.com/islet/islet/store/record"
)

// FindingsSpans are the lengths of period on offer, in days.
var FindingsSpans = []int{14, 30, 90}

// Findings is the likeliest reasons for the highs and lows of some days.
type Findings struct {
	Days    string
	Spans   []Link
	Tallies []CauseTally
}

// NewFindings needs the history of the days' CausesWindow.
func NewFindings(h record.History, days record.Days) Findings {
	const everyCause, examples = 100, 5
	findings := Findings{Days: days.String(), Tallies: newCauseTallies(h, h.Person.Calendar.Window(days), everyCause, examples)}
	for _, span := range FindingsSpans {
		findings.Spans = append(findings.Spans, Link{fmt.Sprintf("%d days", span), fmt.Sprintf("/findings?days=%d", span), span == days.Count()})
	}
	return findings
}
