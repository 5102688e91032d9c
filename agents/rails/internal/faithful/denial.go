package faithful

import (
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	noLows = lexicon.Compile(
		"never low $", "<negation> ~3 lows|hypos|hypoglyc*|below_range|below_target", "<negation> ~1 go|went|run|ran|drop|dropped|dip|dipped|were|once|time low",
	)
	noHighs = lexicon.Compile(
		"never high $", "<negation> ~3 highs|hyperglyc*|above_range|above_target", "<negation> ~1 go|went|run|ran|were|once|time high",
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
	w := witnesses{g, slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool {
		return !isCore(f.Metric) || f.Metric.IsChange() || !g.allFit(c.whens, g.stretchOf(f))
	})}
	low, high := g.Person.Target.Low, g.Person.Target.High
	switch {
	case len(c.thresholds) > 0:
		return w.refuteThreshold(s, c)
	case mostly.In(words) && !negation.In(words):
		return slices.ContainsFunc(s.termsIn(c.span), func(t term) bool { return t.unit == casefile.Percent && w.allUnder(t.name, 50) })
	case wentLow.In(words):
		return w.allOver("nadir", low)
	case wentHigh.In(words):
		return w.allUnder("peak", high)
	case allInRange.In(words):
		return w.wentUnder(low) || w.wentOver(high)
	case slices.ContainsFunc(w.facts, func(f casefile.Fact) bool { return f.Unit == casefile.Count && f.Value == 0 }):
		return false // A dip too short to count is no low.
	}
	return noLows.In(words) && w.wentUnder(low) || noHighs.In(words) && w.wentOver(high)
}

// witnesses are the facts that speak to the time of a clause.
type witnesses struct {
	*guard
	facts casefile.Facts
}

func (w witnesses) refuteThreshold(s *sentence, c *clause) bool {
	words, t, target := s.in(c.span), c.thresholds[0], w.Person.Target
	level, isFloor, denied := max(t.low, t.high), t.high == 0, negation.In(words)
	switch {
	case t.low > 0 && t.high > 0:
		return stayed.In(words) && !mostly.In(words) && (w.wentUnder(t.low) || w.wentOver(t.high))
	case slices.ContainsFunc(s.termsIn(c.span), func(t term) bool { return t.name == "mean" }):
		return isFloor != denied && w.allUnder("mean", level) || isFloor == denied && w.allOver("mean", level)
	case denied && isFloor, stayed.In(words) && !isFloor && len(c.whens) > 0 && level >= target.High:
		return w.wentOver(level)
	case denied, stayed.In(words) && isFloor && level <= target.Low:
		return w.wentUnder(level)
	}
	return crossed.In(words) && (isFloor && w.allUnder("peak", level) || !isFloor && w.allOver("nadir", level))
}

func (w witnesses) wentUnder(level record.Glucose) bool {
	return w.allUnder("nadir", level) || level >= record.VeryLowBelow && (w.allOver("very_lows", 0) || w.allOver("very_low", 0)) ||
		level >= w.Person.Target.Low && (w.allOver("lows", 0) || w.allOver("below", 0))
}

func (w witnesses) wentOver(level record.Glucose) bool {
	return w.allOver("peak", level) || level <= record.VeryHighAbove && (w.allOver("very_highs", 0) || w.allOver("very_high", 0)) ||
		level <= w.Person.Target.High && (w.allOver("highs", 0) || w.allOver("above", 0))
}

// allUnder and allOver are false where no fact has the name.
func (w witnesses) allUnder(name string, limit record.Glucose) bool {
	values := w.values(name)
	return len(values) > 0 && slices.Max(values) < float64(limit)
}

func (w witnesses) allOver(name string, limit record.Glucose) bool {
	values := w.values(name)
	return len(values) > 0 && slices.Min(values) > float64(limit)
}

func (w witnesses) values(name string) (values []float64) {
	for _, f := range w.facts {
		if slices.Contains(w.namesOf(f.Metric), name) {
			values = append(values, f.Value)
		}
	}
	return values
}
