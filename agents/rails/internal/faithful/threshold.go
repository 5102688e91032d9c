package faithful

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// threshold is a glucose level that bounds a range: "below 70", "70 to 180". An open side is zero.
type threshold struct {
	span
	low, high record.Glucose
}

var (
	under     = lexicon.Compile("<under> the|your|a? target|threshold|limit? of|=?")
	over      = lexicon.Compile("<over> the|your|a? target|threshold|limit? of|=?")
	rangeName = lexicon.Compile("between|range|target|within|band|in|time|(|readings")
)

// takeThresholds moves the figures that are only the edges of ranges out of the sentence's figures.
func (g *guard) takeThresholds(s *sentence) []threshold {
	var found []threshold
	var rest []figure
	for i := 0; i < len(s.figures); i++ {
		f := s.figures[i]
		level := g.edge(f)
		isPair := i+1 < len(s.figures) && s.figures[i+1].start == f.end+1 && rangeWord[s.words[f.end]] &&
			(s.words[f.end] == "-" || rangeName.In(s.words[max(0, f.start-4):f.start]) || rangeName.At(s.words, s.figures[i+1].end))
		start := f.start
		if s.words.At(start-1) == "than" {
			start--
		}
		switch {
		case level > 0 && isPair && g.edge(s.figures[i+1]) > level:
			i++
			found = append(found, threshold{span{f.start, s.figures[i].end}, level, g.edge(s.figures[i])})
		case level > 0 && endsAt(under, s.words, f.start):
			found = append(found, threshold{span{start, f.end}, 0, level})
		case level > 0 && endsAt(over, s.words, f.start):
			found = append(found, threshold{span{start, f.end}, level, 0})
		default:
			rest = append(rest, f)
		}
	}
	s.figures = rest
	return found
}

// edge is the edge of a band, or of a fact's range, that a figure shows. It is 0 if there is none.
func (g *guard) edge(f figure) record.Glucose {
	f.side = 0 // "Below" bounds the readings, and not the edge, which may round either way.
	target := g.Person.Target
	edges := []record.Glucose{target.Low, target.High, record.VeryLowBelow, record.VeryHighAbove}
	for _, fact := range g.Facts {
		if low, high, isShare := fact.Metric.Bounds(); isShare {
			edges = append(edges, low, high)
		}
	}
	for _, level := range edges {
		if f.citation == "" && level > 0 && f.equals(float64(level), casefile.Mgdl) {
			return level
		}
	}
	return 0
}

// countedBand is the range in which a metric counts episodes or time.
func (g *guard) countedBand(m casefile.Metric) (low, high record.Glucose, ok bool) {
	switch m.Base() {
	case "hypo_lv1_count", "low_duration":
		return 0, g.Person.Target.Low, true
	case "hypo_lv2_count":
		return 0, record.VeryLowBelow, true
	case "hyper_lv1_count", "high_duration":
		return g.Person.Target.High, 0, true
	case "hyper_lv2_count":
		return record.VeryHighAbove, 0, true
	}
	return m.Bounds()
}

// hasOwnRange reports whether a clause gives a fact a range, and whether that is the fact's own.
func (g *guard) hasOwnRange(c *clause, f casefile.Fact) (given, own bool) {
	low, high, ranged := g.countedBand(f.Metric)
	if !ranged || len(c.thresholds) == 0 {
		return false, false
	}
	near := func(a, b record.Glucose) bool { return max(a-b, b-a) <= 1 }
	return true, slices.ContainsFunc(c.thresholds, func(t threshold) bool { return near(t.low, low) && near(t.high, high) })
}

var (
	goalWord   = lexicon.Compile("goal|goals|target|targets|consensus|guideline|guidelines|threshold|limit|benchmark|line")
	definition = lexicon.Compile("at_least|or_more|or_longer|within|shorter|longer|under|less_than|out_of|scale|first|next|previous|preceding|following|in_the|over_the|last|past|every|each")
)

// isConstant reports whether a figure is a goal, a part of a metric's
// definition, or the length of a window that was looked at.
func (g *guard) isConstant(s *sentence, f figure) bool {
	const stableCV, episodeMinutes, enoughCoverage = 36, 15, 70
	around := s.words[max(0, f.start-5):min(len(s.words), f.end+3)]
	if goalWord.In(inRange.Mask(around, "there")) {
		t := g.Person.Target
		goals := []float64{t.InRangeOver, t.BelowUnder, t.AboveUnder, stableCV, enoughCoverage}
		if g.edge(f) > 0 || f.unit.of == casefile.Percent && slices.Contains(goals, f.value) {
			return true
		}
	}
	if f.unit.scale >= minutesPerDay && g.isKnown(when{kind: lengthInDays, length: int(f.value * f.unit.scale / minutesPerDay)}) {
		return true
	}
	if !definition.In(s.words[max(0, f.start-2):min(len(s.words), f.end+2)]) && s.words.At(f.start-2) != "shorter" {
		return false
	}
	isLength := func(st stretch) bool { return f.equals(st.Duration().Minutes(), casefile.Minutes) }
	if f.unit.of == casefile.Minutes && (f.equals(episodeMinutes, casefile.Minutes) || slices.ContainsFunc(g.stretches, isLength)) {
		return true
	}
	return slices.ContainsFunc(g.Facts, func(fact casefile.Fact) bool {
		described := fact.Metric.Describe()
		return slices.ContainsFunc(g.parse(prose.Split(described.Label+" . "+described.Meaning)).figures, func(own figure) bool {
			return own.value == f.value && own.unit == f.unit
		})
	})
}

var inRange = lexicon.Compile("in|within|above|below|over|under|on your? target !of")
