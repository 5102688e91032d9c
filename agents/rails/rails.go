// Package rails checks every text before a person sees it: that it gives no
// advice on treatment, that its figures are the facts' own, and that it claims
// no cause without a look at the evidence. It also triages questions before any
// model is called. It does no I/O and never reads the clock.
package rails

import (
	"time"

	"github.com/islet/islet/agents/rails/internal/dosing"
	"github.com/islet/islet/agents/rails/internal/faithful"
	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// MaxText is the longest text, in bytes, that the rails read. A longer one is blocked.
const MaxText = 20_000

// Checked is text that passed the rails. Only this package can make one that is not empty.
type Checked struct {
	text  string
	cited casefile.Facts
}

// Text is Markdown with its citations, such as [f3], kept. A figure that was
// typed just as its fact prints has become a citation.
func (c Checked) Text() string { return c.text }

// Cited lists the facts that the text cites or matches, each once, in order of first appearance.
func (c Checked) Cited() casefile.Facts { return c.cited }

// Evidence is what a text may rest on.
type Evidence struct {
	Facts casefile.Facts
	// Person gives the unit, the calendar and the target range.
	Person record.Person
	// Now gives "yesterday" and "last week" their dates. If zero, such words go unchecked.
	Now time.Time
	// Periods are windows that tools looked at, or episodes that they found.
	// Their dates and clock times may be named though no fact carries them.
	Periods []record.Window
	// Quotes are memories, notes and guide texts, whose figures pass inside a quotation.
	Quotes []string
	// CauseUnexamined says that the run has not looked at the insulin and carb
	// data that exists, so that any claim of a cause is a violation.
	CauseUnexamined bool
}

// Check puts a text through all the rails.
func Check(text string, ev Evidence) (Checked, *Violation) {
	if len(text) > MaxText {
		return Checked{}, violation(dosingRail, "too_long")
	}
	if v := Dosing(ev.Facts.Print(text, record.Mgdl)); v != nil {
		return Checked{}, v
	}
	if refersToPapers(text, ev.Quotes) {
		return Checked{}, violation(faithfulnessRail, "unretrieved_citation")
	}
	sentences := prose.Read(text)
	matches, rule := faithful.Check(sentences, faithful.Evidence{
		Facts: ev.Facts, Person: ev.Person, Now: ev.Now, Periods: ev.Periods, Quotes: ev.Quotes,
	})
	if rule != "" {
		return Checked{}, violation(faithfulnessRail, rule)
	}
	if ev.CauseUnexamined && claimsCause(sentences) {
		return Checked{}, violation(causeRail, "cause_unexamined")
	}
	return Checked{matches.Cite(text, ev.Person.Unit), matches.Facts()}, nil
}

// Dosing is the dosing gate alone. It returns nil if the text gives no advice on treatment.
func Dosing(text string) *Violation {
	if len(text) > MaxText {
		return violation(dosingRail, "too_long")
	}
	if rule := dosing.Check(prose.Read(text)); rule != "" {
		return violation(dosingRail, rule)
	}
	return nil
}

// Argument is the dosing gate for a tool's argument, which may be a path, a search
// or a program and need not be prose. Only one that names treatment is held to prose's rules.
func Argument(text string) *Violation {
	if len(text) <= MaxText && !dosing.Concerns(prose.Read(text)) {
		return nil
	}
	return Dosing(text)
}
