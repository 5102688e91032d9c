package faithful

import (
	"math"
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
)

// direction is a word that says which way something differs.
type direction struct {
	at int
	// sign is 1 for up, -1 for down and 0 for no change. If isVerdict, 1 is for better.
	sign      float64
	isVerdict bool
}

var (
	directionWords = []struct {
		pattern prose.Pattern
		direction
	}{
		{lexicon.Compile("-made|make|makes|add|adds|added|ended <rose>|<higher>"), direction{sign: 1}},
		{lexicon.Compile("-break|broken <fell>|<lower>"), direction{sign: -1}},
		{lexicon.Compile("<better>"), direction{sign: 1, isVerdict: true}},
		{lexicon.Compile("<worse>|more_erratic"), direction{sign: -1, isVerdict: true}},
		{lexicon.Compile("<level>"), direction{}},
	}
	negation    = lexicon.Compile("<negation>|whether|if")
	comparative = lexicon.Compile("higher|lower|<better>|<worse>|<level>")
	sideOf      = map[string]float64{"above": 1, "below": -1}
)

func (s *sentence) directionIn(c *clause) (direction, bool) {
	for i := c.start; i < c.end; i++ {
		for _, word := range directionWords {
			isBound := s.words.At(i+1) == "than" && (i == 0 || prose.IsNumeral(s.words.At(i+2))) // "less than 1%"
			if d := word.direction; word.pattern.At(s.words, i) && !isBound {
				d.at = i
				return d, !negation.In(s.words[c.start:i])
			}
		}
		if sign := sideOf[s.words[i]]; sign != 0 && c.fact != nil && c.fact.Metric.IsChange() && i == c.figure.end {
			return direction{at: i, sign: sign}, true
		}
	}
	return direction{}, false
}

// agrees reports whether the direction is true of a difference in a metric, from a given level.
func (g *guard) agrees(d direction, m casefile.Metric, difference, level float64) bool {
	const sameWithin = 0.05
	if d.sign == 0 {
		return math.Abs(difference) <= sameWithin*math.Abs(level) || level == 0
	}
	if d.isVerdict && !slices.ContainsFunc(g.namesOf(m), higherIsBetter) {
		difference = -difference
	}
	return d.sign*difference > 0 || d.isVerdict && !isCore(m)
}

func higherIsBetter(name string) bool {
	return name == "in_range" || name == "tight" || name == "coverage" || name == "nadir"
}

func (g *guard) directionsHold(s *sentence) bool {
	for i, c := range s.clauses {
		if c.fact != nil && (c.fact.Metric == "bolus_delay" || c.fact.Metric == "bolus_lead") && !s.orderHolds(c) {
			return false
		}
		if c.figure == nil && !g.bareOrderHolds(s.in(c.span)) || !g.sequenceHolds(s.in(c.span)) || g.startsFromEnd(s, c) {
			return false
		}
		from, to := s.pairAt(i)
		if from != nil && to != nil && isEarlier(*to, *from) && to.Metric == from.Metric && len(s.whens) == 0 {
			return false
		}
		d, stated := s.directionIn(c)
		switch {
		case !g.goalHolds(s, c), !g.rankingHolds(s, i):
			return false
		case !stated:
		case from != nil && to != nil:
			if !g.agrees(d, to.Metric, to.Value-from.Value, from.Value) {
				return false
			}
		case !g.comparisonHolds(s, i, d):
			return false
		}
	}
	return true
}

var (
	aboveGoal = lexicon.Compile("above|over|exceeds|exceeded|beats|beat the|your|a ~1 # % ~1 goal|target|threshold|limit", "above|over|exceeds|exceeded the|your ~1 goal|target|threshold|limit of #")
	metGoal   = lexicon.Compile("met|meets|reached|achieved|hit the|your|a ~1 # % ~1 goal|target")
	belowGoal = lexicon.Compile("below|under|short_of the|your|a ~1 # % ~1 goal|target|threshold|limit", "below|under|short_of the|your ~1 goal|target|threshold|limit of #")
)

// goalHolds checks "above the 70% goal" against the share that the sentence is about.
func (g *guard) goalHolds(s *sentence, c *clause) bool {
	words := s.in(c.span)
	above, below := aboveGoal.In(words), belowGoal.In(words)
	met := metGoal.In(words)
	if above == below && !met || c.figure == nil || c.fact != nil || c.figure.unit.of != casefile.Percent || negation.In(words) {
		return true
	}
	first := slices.IndexFunc(s.terms, func(t term) bool { return t.unit == casefile.Percent })
	about := slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool {
		return first < 0 || f.Metric.IsChange() || !slices.Contains(g.namesOf(f.Metric), s.terms[first].name)
	})
	return len(about) == 0 || slices.ContainsFunc(about, func(f casefile.Fact) bool {
		return (above || met && higherIsBetter(s.terms[first].name)) == (f.Value > c.figure.value)
	})
}

// rankingHolds checks one metric against another: "more bolus than basal".
func (g *guard) rankingHolds(s *sentence, i int) bool {
	d, stated := s.directionIn(s.clauses[i])
	if !stated || d.isVerdict || d.sign == 0 || i+1 == len(s.clauses) || s.words[s.clauses[i+1].start] != "than" || len(s.whens) > 0 {
		return true
	}
	only := func(c *clause) []casefile.Fact {
		return slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool {
			return !isStatistic(f.Metric) || f.Metric.IsChange() || !slices.ContainsFunc(s.termsIn(c.span), func(t term) bool {
				return t.name != anyLevel && slices.Contains(g.namesOf(f.Metric), t.name)
			})
		})
	}
	compared := false
	for _, a := range only(s.clauses[i]) {
		for _, b := range only(s.clauses[i+1]) {
			if a.Unit == b.Unit && a.Metric != b.Metric && a.Window == b.Window {
				if compared = true; d.sign*(a.Value-b.Value) > 0 {
					return true
				}
			}
		}
	}
	return !compared
}

// startsFromEnd reports "rose from B", where the facts say that B is where the change led.
func (g *guard) startsFromEnd(s *sentence, c *clause) bool {
	return c.fact != nil && s.words.At(c.figure.start-1) == "from" && slices.ContainsFunc(g.Facts, func(f casefile.Fact) bool {
		return f.Metric == c.fact.Metric.Change() && f.Window == c.fact.Window && f.Baseline != nil && f.Baseline.From.Before(f.From)
	})
}

func isEarlier(a, b casefile.Fact) bool { return a.From.Before(b.From) && !a.To.After(b.From) }

// pairAt finds the two facts of "from A to B", "to B from A" or "B, up from A", whose "from" or verb is in clause i.
func (s *sentence) pairAt(i int) (from, to *casefile.Fact) {
	c := s.clauses[i]
	if c.fact == nil || c.fact.Metric.IsChange() {
		return nil, nil
	}
	lead := func(c *clause) string {
		at := c.figure.start - 1
		for approximately.At(s.words, at) {
			at--
		}
		return s.words.At(at)
	}
	alike := func(k int) bool {
		return k >= 0 && k < len(s.clauses) && s.clauses[k].fact != nil && s.clauses[k].fact.Unit == c.fact.Unit && !s.clauses[k].fact.Metric.IsChange()
	}
	switch {
	case alike(i+1) && (lead(c) == "from" && lead(s.clauses[i+1]) == "to" || lead(s.clauses[i+1]) == "→"):
		return c.fact, s.clauses[i+1].fact
	case lead(c) == "to" && alike(i+1) && lead(s.clauses[i+1]) == "from":
		return s.clauses[i+1].fact, c.fact
	case lead(c) == "from" && alike(i-1) && s.clauses[i-1].fact.Metric == c.fact.Metric:
		return c.fact, s.clauses[i-1].fact
	}
	return nil, nil
}

var (
	beforeBolus   = lexicon.Compile("before|ahead_of|prior_to|earlier_than|earlier|early|preceded", "pre bolus*", "prebolus*")
	afterBolus    = lexicon.Compile("after|later|late|following|followed|trailed|lagged|afterwards")
	mealIsSubject = lexicon.Compile("meal|dinner|lunch|breakfast preceded|followed !by", "^ and|,? <determine>? meal|dinner|lunch|breakfast ~5 later|earlier")
	toTheBolus    = lexicon.Compile("before|after|ahead_of|prior_to <determine>|you? <bolus>|insulin|dose|injection|injecting")
)

// orderHolds checks the "before" or "after" of a bolus's delay or lead.
func (s *sentence) orderHolds(c *clause) bool {
	words, delay := s.words[c.start:min(len(s.words), c.figure.end+4)], c.fact.Value
	if c.figure.citation != "" && delay < 0 {
		return true // It prints with its sign.
	}
	if c.fact.Metric == "bolus_lead" {
		delay = -delay
	}
	if toTheBolus.At(s.words, c.figure.end) || mealIsSubject.In(words) {
		delay = -delay
	}
	if rest := s.words[c.figure.end:]; beforeBolus.At(rest, 0) || afterBolus.At(rest, 0) {
		words = rest[:min(2, len(rest))]
	}
	before, after := beforeBolus.In(words), afterBolus.In(words)
	return before == after || before == (delay < 0)
}

var (
	bolusedFirst = lexicon.Compile("^ you|the|your|that bolus|bolused|insulin came|was|was_given|went_in? first|before|ahead_of <determine>? meal|dinner|lunch|breakfast|eating|you_ate|$", "^ you prebolused|pre_bolused $|for")
	// "The bolus came after the meal" is left out: it is also how that hypothesis is put before it is tested.
	bolusedLast = lexicon.Compile("^ you bolused late|after <determine>? meal|dinner|lunch|breakfast|eating|you_ate|$")
)

// bareOrderHolds checks "You bolused before the meal" against the timings among the facts.
func (g *guard) bareOrderHolds(words prose.Words) bool {
	early, late := false, false
	for _, f := range g.Facts {
		early = early || f.Metric == "bolus_lead" || f.Metric == "bolus_delay" && f.Value < 0
		late = late || f.Metric == "bolus_delay" && f.Value > 0
	}
	return early == late || early && !bolusedLast.In(words) || late && !bolusedFirst.In(words)
}
