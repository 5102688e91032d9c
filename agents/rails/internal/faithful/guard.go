// Package faithful checks that each figure, date and time in a text is a
// fact's own, and that the text gives the fact its own metric, period, unit
// and direction.
package faithful

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// The rules.
const (
	unknownFact    = "unknown_fact"
	unknownFigure  = "unknown_figure"
	unknownDate    = "unknown_date"
	wrongUnit      = "wrong_unit"
	wrongMetric    = "wrong_metric"
	wrongPeriod    = "wrong_period"
	wrongTime      = "wrong_time"
	wrongDirection = "wrong_direction"
	contradiction  = "contradiction"
)

// longestHeading is the most words of a heading that sets the time for the lines below it.
const longestHeading = 8

// Evidence is what a text may rest on.
type Evidence struct {
	Facts   casefile.Facts
	Person  record.Person
	Now     time.Time
	Periods []record.Window
	Quotes  []string
}

type guard struct {
	Evidence
	meanings []meaning
	// stretches are all the times that the evidence covers, and whole spans them.
	stretches []stretch
	whole     record.Window
	years     []int

	// What the text has said so far.
	matches   Matches
	mentioned []when
	inQuote   bool
}

// Check returns the facts that the sentences rest on, or the first rule that they break.
func Check(sentences []prose.Sentence, ev Evidence) (Matches, string) {
	g := newGuard(ev)
	for _, s := range sentences {
		if broken := g.check(s); broken != "" {
			return nil, broken
		}
	}
	return g.matches, ""
}

func newGuard(ev Evidence) *guard {
	ev.Person.Target = cmp.Or(ev.Person.Target, record.Standard)
	ev.Person.Unit = cmp.Or(ev.Person.Unit, record.Mgdl)
	g := &guard{Evidence: ev, meanings: slices.Concat(meanings, labelMeanings(ev.Facts))}
	for _, f := range ev.Facts {
		g.stretches = append(g.stretches, g.stretchOf(f))
		if f.Baseline != nil {
			g.stretches = append(g.stretches, g.baselineOf(f))
		}
	}
	for _, period := range ev.Periods {
		g.stretches = append(g.stretches, stretch{Window: period})
	}
	g.stretches = slices.DeleteFunc(g.stretches, func(s stretch) bool { return s.From.IsZero() })
	if len(g.stretches) == 0 {
		return g
	}
	g.whole.From = slices.MinFunc(g.stretches, func(a, b stretch) int { return a.From.Compare(b.From) }).From
	g.whole.To = slices.MaxFunc(g.stretches, func(a, b stretch) int { return a.To.Compare(b.To) }).To
	days := ev.Person.Calendar.Days(g.whole)
	for year := days.First.Time().Year(); year <= days.Last.Time().Year(); year++ {
		g.years = append(g.years, year)
	}
	return g
}

func (g *guard) check(read prose.Sentence) string {
	s := g.parse(g.withoutQuotations(read.Words))
	s.terms = findTerms(s.words, g.meanings)
	s.divide(g.takeThresholds(s))
	if len(s.whens) == 0 && len(s.figures) == 1 && len(read.Lead) <= longestHeading {
		s.underLead(g.parse(read.Lead).whens)
	}
	g.mentioned = append(g.mentioned, s.whens...)
	for _, c := range s.clauses {
		if c.figure == nil {
			continue
		}
		if broken := g.identify(s, c); broken != "" {
			return broken
		}
	}
	for _, c := range s.clauses {
		if c.fact != nil {
			continue
		}
		if broken := g.checkLooseTimes(s, c, read.IsQuestion()); broken != "" {
			return broken
		}
		if !read.IsQuestion() && g.contradicts(s, c) {
			return contradiction
		}
	}
	if !read.IsQuestion() && !g.directionsHold(s) {
		return wrongDirection
	}
	return ""
}

// withoutQuotations drops what stands in quotation marks and is word for word in one of the quotes.
func (g *guard) withoutQuotations(words prose.Words) prose.Words {
	var kept prose.Words
	for {
		end := slices.Index(append(slices.Clip(words), `"`), `"`)
		piece := words[:end]
		if g.inQuote && g.isQuoted(piece) {
			piece = prose.Words{"quotation"}
		}
		kept = append(kept, piece...)
		if end == len(words) {
			return kept
		}
		words, g.inQuote = words[end+1:], !g.inQuote
	}
}

func (g *guard) isQuoted(piece prose.Words) bool {
	text := " " + strings.TrimSuffix(piece.String(), " ,") + " "
	return len(piece) > 0 && !strings.Contains(text, "[f") && slices.ContainsFunc(g.Quotes, func(quote string) bool {
		return slices.ContainsFunc(prose.Read(quote), func(s prose.Sentence) bool { return strings.Contains(" "+s.String()+" ", text) })
	})
}

// identify finds the fact that a clause's figure stands for.
func (g *guard) identify(s *sentence, c *clause) string {
	f := *c.figure
	candidates, broken := g.candidates(f)
	for _, fact := range candidates {
		if broken = cmp.Or(g.checkMetric(s, c, fact), g.checkTimes(s, c, fact)); broken == "" {
			c.fact = &fact
			g.matches = append(g.matches, match{fact, f.citation == ""})
			return ""
		}
	}
	if f.citation == "" && g.isConstant(s, f) && !s.isStatedValue(c) {
		return ""
	}
	return broken
}

// candidates lists the facts that a figure equals, or says why there are none.
func (g *guard) candidates(f figure) (casefile.Facts, string) {
	if f.citation != "" {
		fact, ok := g.Facts.Find(f.citation)
		switch {
		case !ok:
			return nil, unknownFact
		case !g.mayFollow(f, fact):
			return nil, wrongUnit
		case f.sign != 0:
			return nil, wrongDirection
		}
		return casefile.Facts{fact}, ""
	}
	var found casefile.Facts
	broken := unknownFigure
	for _, fact := range g.Facts {
		switch {
		case f.equals(fact.Value, fact.Unit) && f.sign*signedValue(fact) < 0:
			broken = wrongDirection
		case f.equals(fact.Value, fact.Unit) && fact.Unit == casefile.Count && f.unit.scale >= minutesPerDay && isCore(fact.Metric):
			broken = wrongUnit // 11 lows are not 11 days.
		case f.equals(fact.Value, fact.Unit):
			found = append(found, fact)
		case f.shows(fact.Value, fact.Unit, 1):
			broken = wrongUnit
		}
	}
	return found, broken
}

func signedValue(f casefile.Fact) float64 {
	if f.Metric == "fall" {
		return -f.Value
	}
	return f.Value
}

// mayFollow reports whether the unit typed after a citation, if any, is the one that it prints.
func (g *guard) mayFollow(f figure, fact casefile.Fact) bool {
	printed, _ := figureAt(prose.Split(strings.TrimLeft(fact.Format(g.Person.Unit), "+-")), 0)
	switch {
	case f.unit.of == "":
		return true
	case fact.Unit == casefile.Count || fact.Unit == casefile.Score:
		return !isCore(fact.Metric) && (f.unit.scale >= minutesPerDay || f.unit.of == "other")
	}
	return f.unit == printed.unit
}
