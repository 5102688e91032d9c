package belt

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Role is the place that a claim has in an answer.
type Role int

// The roles.
const (
	// Finding is what was asked for.
	Finding Role = iota
	// Item is one of a list.
	Item
	// Caveat is a limit of the record, and is never cut.
	Caveat
	// Verdict names a cause, and the three that follow are the evidence on one.
	Verdict
	Leading
	Contributing
	RuledOut
)

// Part says what one claim is for.
type Part struct {
	Role  Role
	Cause casefile.Cause
	// Quote is the person's own text on the entry that the claim describes.
	Quote string
}

// Part describes the claim at an index.
func (o Output) Part(i int) Part {
	if i < len(o.Parts) {
		return o.Parts[i]
	}
	return Part{}
}

func (o *Output) add(part Part, claims ...casefile.Claim) {
	for _, claim := range claims {
		o.Claims, o.Parts = append(o.Claims, claim), append(o.Parts, part)
	}
}

func (o *Output) say(text string, facts ...casefile.Fact) {
	o.add(Part{}, casefile.Say(text, facts...))
}

func (o *Output) list(text string, facts ...casefile.Fact) {
	o.add(Part{Role: Item}, casefile.Say(text, facts...))
}

// warn adds a caveat, once.
func (o *Output) warn(text string, facts ...casefile.Fact) {
	if !slices.ContainsFunc(o.Claims, func(c casefile.Claim) bool { return c.Text == text }) {
		o.add(Part{Role: Caveat}, casefile.Say(text, facts...))
	}
}

func noData(scope record.Window, format string, args ...any) Output {
	o := Output{Scope: scope, NoData: true}
	o.say(fmt.Sprintf(format, args...))
	return o
}

// The budget of one result, which suits a small model's context.
const (
	mostClaims   = 40
	longestQuote = 200 // characters
)

const cutNotice = "There was more than fits here, so the list is cut short."

// fit cuts the output to the budget, and says so.
func (o *Output) fit() {
	var kept Output
	for i, claim := range o.Claims {
		part := o.Part(i)
		if len(kept.Claims) >= mostClaims && part.Role != Caveat {
			o.Cut = true
			continue
		}
		if part.Quote = strings.Join(strings.Fields(part.Quote), " "); part.Quote != "" {
			if runes := []rune(part.Quote); len(runes) > longestQuote {
				part.Quote = string(runes[:longestQuote]) + "…"
			}
			o.Quotes = append(o.Quotes, part.Quote)
		}
		kept.add(part, claim)
	}
	if len(kept.Claims) < len(o.Claims) {
		kept.warn(cutNotice)
	}
	o.Claims, o.Parts = kept.Claims, kept.Parts
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func lasting(metric casefile.Metric, w record.Window) casefile.Fact {
	return casefile.NewFact(metric, w.Duration().Minutes(), w)
}

func instant(t time.Time) record.Window { return record.Window{From: t, To: t} }

// counted words a count with its noun: "{0} low" or "{0} lows".
func counted(n float64, one, many string) string {
	if n == 1 {
		return "{0} " + one
	}
	return "{0} " + many
}
