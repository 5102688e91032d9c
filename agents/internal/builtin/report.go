package builtin

import (
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
)

// A draft is an answer in Markdown, which says nothing twice.
type draft struct {
	blocks []string
	said   []string
}

func (d *draft) fresh(sentences []string) (fresh []string) {
	for _, sentence := range sentences {
		if sentence != "" && !slices.Contains(d.said, sentence) {
			fresh, d.said = append(fresh, sentence), append(d.said, sentence)
		}
	}
	return fresh
}

func (d *draft) paragraph(sentences ...string) {
	if fresh := d.fresh(sentences); len(fresh) > 0 {
		d.blocks = append(d.blocks, dateOnce(strings.Join(fresh, " ")))
	}
}

// onDate also matches what must stand as it is: the person's own words, and any other date.
var onDate = regexp.MustCompile(`"[^"]*"|[a-z] \d{4}\b|( on \d\d? [A-Z][a-z]+ \d{4})( at \d| from \d)?`)

// dateOnce leaves out a date that is the same as the one before it.
func dateOnce(paragraph string) string {
	var last string
	return onDate.ReplaceAllStringFunc(paragraph, func(match string) string {
		parts := onDate.FindStringSubmatch(match)
		date, clock := parts[1], parts[2]
		switch {
		case date == "" || date != last:
			last = date
			return match
		case clock == "":
			return " that day"
		}
		return clock
	})
}

func (d *draft) list(items ...string) {
	if len(items) > 0 {
		d.blocks = append(d.blocks, "- "+strings.Join(items, "\n- "))
	}
}

func (d *draft) String() string { return strings.Join(d.blocks, "\n\n") }

// lines gives a step's sentences that have one of these roles.
func lines(step driver.Step, roles ...belt.Role) []string {
	return linesWhere(step, func(p belt.Part) bool { return slices.Contains(roles, p.Role) })
}

func linesWhere(step driver.Step, keep func(belt.Part) bool) (kept []string) {
	for i, line := range step.Result.Lines {
		if part := step.Output.Part(i); keep(part) {
			kept = append(kept, withQuote(line, part.Quote, step.Output.Quotes))
		}
	}
	return kept
}

// withQuote adds the person's own words, unless the rails would not let them
// stand. The entry is still there in their log.
func withQuote(line, quote string, quotes []string) string {
	// The sentence before it sets the context in which the gate will read it.
	if quoted, ok := quotation("It says", quote, "You logged a bolus. ", quotes); ok {
		return line + " " + quoted
	}
	return line
}

// quotation is a sentence that quotes the person, if the rails let it stand after a context.
func quotation(lead, quote, context string, quotes []string) (string, bool) {
	quoted, ok := belt.Quoted(quote)
	if !ok {
		return "", false
	}
	quoted = lead + " " + quoted + "."
	_, violation := rails.Check(context+quoted, rails.Evidence{Quotes: quotes})
	return quoted, violation == nil
}

// report answers in the tools' words: findings, then any list, then the limits.
func (in *investigator) report() (driver.Move, stage) {
	steps := in.steps()
	if !slices.ContainsFunc(steps, func(s driver.Step) bool { return !s.Output.NoData }) {
		return in.noData(steps)
	}
	if in.run.Declined {
		steps = slices.DeleteFunc(steps, func(s driver.Step) bool { return s.Output.NoData })
	}
	var d draft
	var caveats []string
	for i, step := range steps {
		findings := lines(step, belt.Verdict, belt.Finding)
		if in.query.Intent == question.OneEpisode && in.query.AsDuration && step.Output.Found != nil {
			findings[0], findings[1] = findings[1], findings[0]
		}
		// A list under its own total needs no heading.
		if in.query.Intent != question.Log || i == 0 {
			d.paragraph(findings...)
		}
		d.list(lines(step, belt.Item)...)
		caveats = append(caveats, lines(step, belt.Caveat)...)
	}
	d.paragraph(caveats...)
	return conclude(casefile.Answered, d.String(), in.onward(steps[0].Output)...)
}

// onward offers the episode that an answer pointed to.
func (in *investigator) onward(o belt.Output) []string {
	for _, e := range []*casefile.Episode{o.Found, o.Nearest} {
		if e != nil {
			return []string{e.Question(in.calendar())}
		}
	}
	return nil
}

func (in *investigator) noData(steps []driver.Step) (driver.Move, stage) {
	var d draft
	switch {
	case in.run.Declined && in.query.Intent != question.Overview:
		in.query.Intent = question.Overview
		return in.probe(in.report, in.calls()...)
	case in.run.Declined:
		return conclude(casefile.NoData, "")
	case len(steps) == 0:
		d.paragraph("The record holds no entries of that kind, so I cannot tell.")
	default:
		d.paragraph(steps[0].Result.Lines...)
	}
	if in.query.Intent == question.OnBoard && len(steps) > 0 && steps[0].Output.Scope.Empty() {
		return conclude(casefile.Declined, d.String())
	}
	held := in.run.Holdings.Glucose.Until(in.run.Now)
	switch {
	case in.run.Holdings.Record.Empty():
		d.paragraph("Nothing has been imported yet. Add a file on the Sources page to begin.")
	case !held.Empty() && (!held.Overlaps(in.query.Period.Window) || !in.query.Other.Empty()):
		d.paragraph(belt.Extent(in.calendar(), held))
	}
	return conclude(casefile.NoData, d.String(), in.nearby()...)
}
