package faithful

import (
	"slices"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
)

// event is something that happens at a moment, which the facts of one metric tell.
type event struct {
	metric casefile.Metric
	// name is what it is called, and timed the words that lead up to its time.
	name, timed prose.Pattern
}

var events = []event{
	{"bolus", lexicon.Compile("bolus|bolused"), lexicon.Compile("^ you|the|your|that bolus|bolused ~2 at|around|on $")},
	{"carbs", lexicon.Compile("ate"), lexicon.Compile("^ you|the|your|that? ate|meal|dinner|lunch|breakfast ~2 at|around|on $")},
	{"peak", lexicon.Compile("peak|peaked|highest"), lexicon.Compile(
		"peak|peaked|highest ~3 at|around|on $",
		"^ the|that|your spike|high was|happened|came|occurred on $",
	)},
	{"nadir", lexicon.Compile("nadir|bottomed|lowest"), lexicon.Compile(
		"nadir|bottomed|lowest|low_point ~3 at|around|on $",
		"^ the|that|your low was|happened|came|occurred ~1 at|around|on|in|in_the $",
	)},
	{"exercise_duration", lexicon.Compile("workout|exercised"), lexicon.Compile("^ the|that|your workout|exercise|run|ride|walk <began> at|around|on the? $")},
	{"pause_duration", lexicon.Compile("pause"), lexicon.Compile("^ the|that pause|suspension <began> at|around|on the? $")},
	{"gap_duration", lexicon.Compile("gap"), lexicon.Compile("^ the|that sensor? gap <began> at|around|on the? $")},
}

// isOthersTime reports a time given to an event whose facts all put it elsewhere.
func (g *guard) isOthersTime(s *sentence, c *clause, w when) bool {
	if w.start < c.start {
		return false
	}
	for _, e := range events {
		if !e.timed.In(s.words[c.start:w.start]) {
			continue
		}
		facts := slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool {
			return f.Metric != e.metric || w.kind == clockTime && !f.Empty() && f.At.IsZero()
		})
		isOwn := func(f casefile.Fact) bool {
			own := g.stretchOf(f)
			own.isSummary = false
			return g.fits(w, own)
		}
		isLookedAt := func(p stretch) bool { return slices.Contains(g.Periods, p.Window) && g.fits(w, p) }
		return len(facts) > 0 && !slices.ContainsFunc(facts, isOwn) && !slices.ContainsFunc(g.stretches, isLookedAt)
	}
	return false
}

var sequence = lexicon.Compile("before|after the|your|that|you")

// sequenceHolds checks "The peak came before the bolus", where the facts hold just one of each.
func (g *guard) sequenceHolds(words prose.Words) bool {
	for i := range words {
		end := sequence.End(words, i)
		if end < 0 || negation.In(words) {
			continue
		}
		first, hasFirst := g.soleEvent(words[:i])
		second, hasSecond := g.soleEvent(words[end:min(end+1, len(words))])
		apart := second.From.Sub(first.From)
		if hasFirst && hasSecond && apart != 0 && apart.Abs() < longestEpisode {
			return (words[i] == "before") == (apart > 0)
		}
	}
	return true
}

// soleEvent is the fact of the event that the words name, if they name one and it has one fact, at a moment.
func (g *guard) soleEvent(words prose.Words) (casefile.Fact, bool) {
	named := slices.DeleteFunc(slices.Clone(events), func(e event) bool { return !e.name.In(words) })
	if len(named) != 1 {
		return casefile.Fact{}, false
	}
	facts := slices.DeleteFunc(slices.Clone(g.Facts), func(f casefile.Fact) bool { return f.Metric != named[0].metric })
	if len(facts) != 1 {
		return casefile.Fact{}, false
	}
	return facts[0], facts[0].Empty()
}
