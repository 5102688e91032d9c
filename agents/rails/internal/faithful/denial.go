package faithful

import (
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	noLows = lexicon.Compile(
		"<negation> ~3 lows|hypos|hypoglyc*|below_range|below_target", "<negation> ~1 go|went|run|ran|drop|dropped|dip|dipped|were|once|time low",
	)
	noHighs = lexicon.Compile(
		"<negation> ~3 highs|hyperglyc*|above_range|above_target", "<negation> ~1 go|went|run|ran|were|once|time high",
	)
	allInRange = lexicon.Compile("always ~1 in|within <range>", "^ all|every ~4 in|within <range>", "in|within <range> ~1 all|whole|entire|throughout", "never left")
	wentLow    = lexicon.Compile("^ you|glucose went|dropped|dipped|were|ran low|below_range", "^ you had a low !of|point")
	wentHigh   = lexicon.Compile("^ you|glucose went|were|ran high|above_range", "^ you had a high !of|point")
	mostly     = lexicon.Compile("most|majority of the|your? <time>", "mostly")
	crossed    = lexicon.Compile("went|dropped|fell|dipped|rose|climbed|got|go|drop|dip|rise|sank|spiked|exceeded|exceed")
	stayed     = lexicon.Compile("stayed|remained|always|kept")
	// narrowed marks a clause about some other stretch of time than the facts'.
	narrowed = lexicon.Compile("before|after|beforehand|afterwards|other|else|then|near|around|similar|since|until|during|further|more|<severe>|logged|explain*|account*|because|ruled|pattern|link|for")
)

// contradicts reports a clause with no figure that the facts refute: "You never went low".
func (g *guard) contradicts(s *sentence, c *clause) bool {
	words := s.in(c.span)
	if narrowed.In(words) {
		return false
	}
	facts := slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool {
		return f.Metric.IsChange() || !g.allFit(c.whens, g.stretchOf(f))
	})
	every := func(name string, test func(value float64) bool) bool {
		named := slices.DeleteFunc(slices.Clone(facts), func(f casefile.Fact) bool {
			return !isCore(f.Metric) || !slices.Contains(g.namesOf(f.Metric), name)
		})
		return len(named) > 0 && !slices.ContainsFunc(named, func(f casefile.Fact) bool { return !test(f.Value) })
	}
	under := func(limit record.Glucose) func(float64) bool {
		return func(v float64) bool { return v < float64(limit) }
	}
	above := func(limit record.Glucose) func(float64) bool {
		return func(v float64) bool { return v > float64(limit) }
	}
	target := g.Person.Target
	wentUnder := func(level record.Glucose) bool {
		return every("nadir", under(level)) || level >= target.Low && (every("lows", above(0)) || every("below", above(0)))
	}
	wentOver := func(level record.Glucose) bool {
		return every("peak", above(level)) || level <= target.High && (every("highs", above(0)) || every("above", above(0)))
	}
	denied := negation.In(words)
	for _, t := range c.thresholds {
		level := max(t.low, t.high)
		switch isFloor := t.high == 0; {
		case t.low > 0 && t.high > 0:
			return stayed.In(words) && !mostly.In(words) && (wentUnder(t.low) || wentOver(t.high))
		case slices.ContainsFunc(s.termsIn(c.span), func(t term) bool { return t.name == "mean" }):
			return isFloor != denied && every("mean", under(level)) || isFloor == denied && every("mean", above(level))
		case denied && isFloor, stayed.In(words) && !isFloor && len(c.whens) > 0 && level >= target.High:
			return wentOver(level)
		case denied, stayed.In(words) && isFloor && level <= target.Low:
			return wentUnder(level)
		case crossed.In(words):
			return isFloor && every("peak", under(level)) || !isFloor && every("nadir", above(level))
		}
	}
	if mostly.In(words) && !denied {
		return slices.ContainsFunc(s.termsIn(c.span), func(t term) bool { return t.unit == casefile.Percent && every(t.name, under(50)) })
	}
	if wentLow.In(words) && every("nadir", above(target.Low)) || wentHigh.In(words) && every("peak", under(target.High)) {
		return true
	}
	hasCount := slices.ContainsFunc(facts, func(f casefile.Fact) bool { return f.Unit == casefile.Count && f.Value == 0 })
	return !hasCount && (noLows.In(words) && wentUnder(target.Low) || noHighs.In(words) && wentOver(target.High)) ||
		allInRange.In(words) && (wentUnder(target.Low) || wentOver(target.High))
}
