package faithful

import (
	"slices"
	"time"

	"github.com/islet/islet/store/casefile"
)

var (
	otherEvent = lexicon.Compile("<event>")
	relation   = lexicon.Compile("after|before|since|following|until|later|earlier|from|by")
)

// checkTimes holds the dates, filters and clock times that a clause gives its figure against the fact's own.
func (g *guard) checkTimes(s *sentence, c *clause, f casefile.Fact) string {
	if f.From.IsZero() {
		return g.checkKnown(c.whens)
	}
	for _, group := range []whenKind{exactDays, dayOfWeek, partOfDay, clockTime, earlierOrLater} {
		whens := ofGroup(c.whens, group)
		if len(whens) == 0 {
			if !g.fitsBorrowed(s, c, f, group) {
				return wrongPeriod
			}
			continue
		}
		if !slices.ContainsFunc(whens, func(w when) bool { return g.isOwnTime(s, c, w, f) }) {
			return misplaced(group)
		}
	}
	own := g.stretchOf(f)
	if g.dropsFilter(f) || c.heading != nil && own.isSummary && f.Baseline == nil && !g.fits(*c.heading, own) {
		return wrongPeriod
	}
	return g.checkKnown(c.whens)
}

func misplaced(kind whenKind) string {
	if kind == clockTime {
		return wrongTime
	}
	return wrongPeriod
}

func ofGroup(whens []when, group whenKind) []when {
	return slices.DeleteFunc(slices.Clone(whens), func(w when) bool { return w.group() != group })
}

func (g *guard) isOwnTime(s *sentence, c *clause, w when, f casefile.Fact) bool {
	own := g.stretchOf(f)
	if !isCore(f.Metric) && w.kind <= dayOfWeek && f.At.IsZero() && f.Duration() > longestEpisode {
		own.isSummary = g.Person.Calendar.TimeOfDay(f.From) == 0 // Whole days, which no single event fills.
	}
	if g.fits(w, own) || f.Baseline != nil && g.fits(w, g.baselineOf(f)) {
		return true
	}
	if own.isSummary {
		return false
	}
	before := s.words[max(0, w.start-4):w.start]
	switch w.kind {
	case clockTime:
		// In "22 min after the meal at 19:00" the time is the meal's.
		return !isCore(f.Metric) || f.Unit == casefile.Minutes && (g.isInside(w, own.Window) || otherEvent.In(s.in(c.span))) && g.isKnown(w) && !g.isOthersTime(s, c, w) ||
			relation.In(before) && w.start > c.figure.start && otherEvent.In(s.words[c.figure.end:min(len(s.words), w.end+1)])
	case partOfDay:
		return isMeal(w) && (f.Metric != "carbs" && f.Metric != "bolus" || relation.In(before))
	}
	// The small hours belong to the night before.
	own.Window = own.Widen(7*time.Hour, 0)
	own.at = time.Time{}
	return slices.ContainsFunc(s.whens, func(w when) bool { return w.part == "night" }) && g.fits(w, own)
}

// fitsBorrowed checks a figure against the time that an earlier clause set, or that a last one sets for all.
func (g *guard) fitsBorrowed(s *sentence, c *clause, f casefile.Fact, group whenKind) bool {
	if group >= clockTime || s.isContrast(c) || !isCore(f.Metric) || len(c.whens) > 0 && group != exactDays {
		return true
	}
	own := g.stretchOf(f)
	for _, lender := range slices.Backward(s.clauses[:slices.Index(s.clauses, c)]) {
		whens := ofGroup(lender.whens, group)
		if len(whens) == 0 || s.isContrast(lender) {
			continue
		}
		if lender.fact == nil && slices.ContainsFunc(s.clauses, s.isContrast) {
			return true // "Weekdays beat weekends: A versus B" sets no one time.
		}
		if lender.fact != nil && (lender.fact.Metric.Base() == f.Metric.Base() || g.stretchOf(*lender.fact).isSummary != own.isSummary) ||
			group == partOfDay && !own.isSummary || lender.fact == nil && !s.leadsInto(c) {
			return true
		}
		if lender.fact != nil && lender.fact.Duration() <= longestEpisode && lender.fact.Widen(12*time.Hour, 12*time.Hour).Contains(f.From) {
			return true // One episode may cross midnight.
		}
		return slices.ContainsFunc(whens, func(w when) bool { return g.isOwnTime(s, c, w, f) })
	}
	return !own.isSummary || g.fitsTrailing(s, c, f, group)
}

// fitsTrailing checks A against the time in "A and B on 10 March".
func (g *guard) fitsTrailing(s *sentence, c *clause, f casefile.Fact, group whenKind) bool {
	next := slices.Index(s.clauses, c) + 1
	if next == len(s.clauses) || s.words[s.clauses[next].start] != "and" || s.clauses[next].figure == nil || len(s.whens) != 1 {
		return true
	}
	w := s.whens[0]
	isOnlyForNext := w.group() != group || group != exactDays || w.start < s.clauses[next].figure.end || len(s.termsIn(s.clauses[next].span)) == 0
	return isOnlyForNext || g.isOwnTime(s, c, w, f)
}

// leadsInto reports whether a clause only finishes the one before: ", reaching 143 mg/dL".
func (s *sentence) leadsInto(c *clause) bool {
	return s.words.At(c.figure.start-1) == ":" || elliptical.In(append(s.plain(span{c.start, c.figure.start}), "of"))
}

// dropsFilter reports a figure for weekends or nights in a text that has not said so.
func (g *guard) dropsFilter(f casefile.Fact) bool {
	own := g.stretchOf(f)
	return isStatistic(f.Metric) && !f.Metric.IsChange() && slices.ContainsFunc(own.filter, func(filter when) bool {
		return filter.part != "" && !slices.ContainsFunc(g.mentioned, func(w when) bool {
			return (w.kind == filter.kind || w.kind == clockTime && filter.kind == partOfDay) && g.fits(w, own)
		})
	})
}

func (g *guard) checkKnown(whens []when) string {
	for _, w := range whens {
		switch {
		case g.isKnown(w):
		case w.kind == clockTime:
			return wrongTime
		default:
			return unknownDate
		}
	}
	return ""
}

// checkLooseTimes checks the times in a clause that has no fact: "You bolused at 17:48".
func (g *guard) checkLooseTimes(s *sentence, c *clause, isQuestion bool) string {
	for _, w := range c.whens {
		if w.kind != exactDays && w.kind != clockTime && (isQuestion || !verb.In(s.words) || offer.In(s.words) || w.kind == vagueDays && !s.namesMonth(w)) {
			continue // Nothing is claimed of "last week" by asking about it.
		}
		if broken := g.checkKnown([]when{w}); broken != "" {
			return broken
		}
		if !isQuestion && g.isOthersTime(s, c, w) {
			return misplaced(w.kind)
		}
	}
	return ""
}

var offer = lexicon.Compile("ask|try|can|could|would")

func (s *sentence) namesMonth(w when) bool { return monthAt(s.words, w.start) > 0 }
