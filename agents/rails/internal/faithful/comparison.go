package faithful

import (
	"slices"

	"github.com/islet/islet/store/casefile"
)

// comparisonHolds checks a direction against the difference that it gives, or
// against the two sides that the evidence has for its metric.
func (g *guard) comparisonHolds(s *sentence, i int, d direction) bool {
	c := s.clauses[i]
	subject, other := c.whens, []when(nil)
	if second := slices.IndexFunc(subject, func(w when) bool { return w.start > d.at }); second >= 0 && sideOf[s.words[d.at]] != 0 {
		subject, other = subject[:second], subject[second:]
	} else if len(subject) == 2 && s.words.At(subject[0].start-1) == "from" && s.words.At(subject[1].start-1) == "to" {
		subject, other = subject[1:], subject[:1]
	} else if i+1 < len(s.clauses) && (d.sign == 0 || s.isContrast(s.clauses[i+1])) {
		other = s.clauses[i+1].whens
	}
	if len(subject) == 0 && i > 0 && len(s.termsIn(c.span)) == 0 {
		subject = s.clauses[i-1].whens
	}
	claimed := false
	for _, pair := range g.sidesFor(s, i, d) {
		forward := g.allFit(subject, pair.this) && g.allFit(other, pair.that)
		backward := g.allFit(subject, pair.that) && g.allFit(other, pair.this)
		switch {
		case forward && backward && !pair.hasOrder && d.sign != 0, !forward && !backward:
			continue
		case backward && !forward:
			pair.difference = -pair.difference
		}
		if claimed = true; g.agrees(d, pair.metric, pair.difference, pair.level) {
			return true
		}
	}
	return !claimed
}

func (g *guard) allFit(whens []when, s stretch) bool {
	return !slices.ContainsFunc(whens, func(w when) bool { return !g.fits(w, s) })
}

// sides are two measurements of one metric. The difference is this less that.
type sides struct {
	metric            casefile.Metric
	this, that        stretch
	difference, level float64
	// hasOrder is set where this is the side meant when the text names neither.
	hasOrder bool
}

func (g *guard) sidesFor(s *sentence, i int, d direction) []sides {
	c := s.clauses[i]
	stated := c.fact
	if stated == nil && i > 0 && len(s.termsIn(c.span)) == 0 {
		stated = s.clauses[i-1].fact
	}
	var found []sides
	for _, f := range g.Facts {
		isStated := stated != nil && stated.ID == f.ID
		switch {
		case isStated && f.Metric.IsChange():
			return []sides{g.sidesOf(f)}
		case stated != nil && !isStated, stated == nil && !g.isCompared(s, c, d, f):
		case f.Metric.IsChange():
			found = append(found, g.sidesOf(f))
		case f.Duration() > longestEpisode && (isStatistic(f.Metric) || f.Metric == dailyInsulin),
			stated == nil && len(s.whens) > 1 && (f.Metric == "peak" || f.Metric == "nadir"):
			found = append(found, g.rivalsOf(f, isStated)...)
		}
	}
	return found
}

func (g *guard) sidesOf(change casefile.Fact) sides {
	pair := sides{metric: change.Metric, this: g.stretchOf(change), difference: change.Value, hasOrder: true}
	pair.that = pair.this
	if change.Baseline != nil {
		pair.that = g.baselineOf(change)
	}
	if change.Metric.Base() == "mean" || change.Unit == casefile.Percent {
		pair.level = 100 // A difference alone does not tell its level.
	}
	return pair
}

func (g *guard) rivalsOf(f casefile.Fact, isStated bool) []sides {
	var found []sides
	for _, other := range g.Facts {
		isLater := isEarlier(other, f)
		if other.Metric == f.Metric && (isLater || other.Filter != f.Filter || isStated && isEarlier(f, other)) {
			found = append(found, sides{f.Metric, g.stretchOf(f), g.stretchOf(other), f.Value - other.Value, other.Value, isLater || isStated})
		}
	}
	return found
}

// dailyInsulin is the one metric outside the core that is often compared with no figure.
const dailyInsulin casefile.Metric = "insulin_per_day"

var aroundAnEvent = lexicon.Compile("after|before|during|following|with|around !$|that")

// isCompared reports whether a clause with no figure speaks of a fact's metric.
func (g *guard) isCompared(s *sentence, c *clause, d direction, f casefile.Fact) bool {
	if !isCore(f.Metric) && f.Metric.Base() != dailyInsulin || len(c.whens) == 0 && aroundAnEvent.In(s.in(c.span)) {
		return false
	}
	names := g.namesOf(f.Metric)
	terms := slices.DeleteFunc(s.termsIn(c.span), func(t term) bool {
		isTime := slices.ContainsFunc(c.whens, func(w when) bool { return w.holds(t.start) })
		return isTime || t.name == anyLevel || t.name == "rise" || t.name == "fall"
	})
	if len(terms) > 0 {
		return slices.ContainsFunc(terms, func(t term) bool { return slices.Contains(names, t.name) })
	}
	isGeneral := comparative.At(s.words, d.at) && len(s.whens) > 0
	for _, w := range c.whens {
		isGeneral = isGeneral || w.kind == vagueDays && len(s.termsIn(c.span)) > 0 && !otherEvent.In(s.in(c.span))
	}
	return isGeneral && (f.Metric.Base() == "mean" || d.isVerdict && slices.Contains(names, "in_range"))
}
