package faithful

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// stretch is the time that a fact measures, or that a tool looked at.
type stretch struct {
	record.Window
	at     time.Time
	filter []when
	// isSummary is set for a statistic of the whole stretch, which is not true of a part of it.
	isSummary bool
}

// longestEpisode parts single events from statistics over days.
const longestEpisode = 22 * time.Hour

func (g *guard) stretchOf(f casefile.Fact) stretch {
	s := stretch{Window: f.Window, at: f.At, filter: g.readFilter(f.Filter)}
	s.isSummary = s.Duration() > longestEpisode && f.At.IsZero() && isStatistic(f.Metric)
	return s
}

func (g *guard) baselineOf(f casefile.Fact) stretch {
	f.Window, f.Filter = f.Baseline.Window, f.Baseline.Filter
	return g.stretchOf(f)
}

func (g *guard) readFilter(filter string) []when {
	if filter == "" {
		return nil
	}
	return g.parse(prose.Split(filter)).whens
}

// hours are generous, since people's mornings and dinners differ. Those past 24 are the next day's.
var hours = map[string][2]int{
	"night": {20, 31}, "morning": {0, 12}, "afternoon": {12, 18}, "evening": {17, 25}, "daytime": {6, 24},
	"breakfast": {3, 12}, "lunch": {10, 18}, "dinner": {15, 29},
}

// fits reports whether a mention of time is true of a stretch.
func (g *guard) fits(w when, s stretch) bool {
	switch w.kind {
	case clockTime:
		return g.isAtClock(w, s)
	case dayOfWeek, partOfDay:
		return g.fitsPart(w, s)
	case lengthInDays:
		return g.lasts(s.Window, w) && g.isInOrder(w, s) || !s.isSummary && g.isKnown(w)
	case earlierOrLater:
		return g.isInOrder(w, s)
	}
	return w.days == nil || slices.ContainsFunc(w.days, func(days record.Days) bool { return g.fitsDays(w, days, s) })
}

// isInOrder is false for "the earlier period" said of the later one, and the reverse.
func (g *guard) isInOrder(w when, s stretch) bool {
	hasEarlier := slices.ContainsFunc(g.stretches, func(other stretch) bool { return other.isSummary && !other.To.After(s.From) })
	hasLater := slices.ContainsFunc(g.stretches, func(other stretch) bool { return other.isSummary && !other.From.Before(s.To) })
	return !s.isSummary || hasEarlier == hasLater || w.part == "" || hasLater == (w.part == "earlier")
}

func (g *guard) lasts(window record.Window, w when) bool {
	days := g.Person.Calendar.Days(window).Count()
	whole := int(window.Duration().Round(24*time.Hour) / (24 * time.Hour))
	return abs(days-w.length) <= w.slack || whole == w.length
}

func abs(n int) int { return max(n, -n) }

func (g *guard) fitsDays(w when, named record.Days, s stretch) bool {
	own := g.Person.Calendar.Days(s.Window)
	shared := int(min(own.Last, named.Last)-max(own.First, named.First)) + 1
	isPoint := named.Count() == 1 || w.kind == vagueDays
	switch {
	case isPoint && w.bound == "before":
		return own.Last <= named.First
	case isPoint && w.bound == "after":
		return own.First >= named.First && (!s.isSummary || own.First <= named.Last+1)
	case own == named, named.Count() == 1 && w.bound == "edge" && (named.First == own.First || named.First == own.Last):
		return true
	case !s.at.IsZero():
		day := g.Person.Calendar.Date(s.at)
		return named.First <= day && day <= named.Last
	case !s.isSummary:
		return shared > 0
	case w.kind == vagueDays:
		const week, month = 7, 28
		isPartOfMonth := week < named.Count() && named.Count() < month // "late April" has soft edges.
		return (shared*4 >= own.Count()*3 || isPartOfMonth && shared*2 > own.Count()) && (named.Count() < 12*month || own.Count() >= month || g.lastsAsLong(own)) && (own.Count() > 1 || named.Count() <= 2 || g.isAmongDays(s))
	}
	return shared == 1 && own.Count() == 1 && g.isAmongDays(s)
}

// lastsAsLong reports whether the days are all of a record that is known to be that short.
func (g *guard) lastsAsLong(days record.Days) bool {
	return len(g.Periods) > 0 && g.Person.Calendar.Days(g.whole).Count() <= days.Count()+1
}

// isAmongDays reports whether a day's statistic is one of a series, or all that a longer look found.
func (g *guard) isAmongDays(s stretch) bool {
	return slices.ContainsFunc(g.stretches, func(other stretch) bool { return !other.From.Equal(s.From) }) ||
		!g.Now.IsZero() && g.Person.Calendar.Date(g.Now) == g.Person.Calendar.Date(s.From)
}

func (g *guard) fitsPart(w when, s stretch) bool {
	filtered := false
	for _, f := range s.filter {
		if namesFilter(w, f) {
			return true
		}
		filtered = filtered || f.kind == w.kind
	}
	calendar := g.Person.Calendar
	moments := []time.Time{s.From, s.To.Add(-time.Nanosecond)}
	switch {
	case filtered:
		return false
	case !s.at.IsZero():
		moments = []time.Time{s.at}
	case s.Empty():
		moments = moments[:1]
	case s.isSummary && (w.kind == partOfDay || calendar.Days(s.Window).Count() > len(weekParts[w.part])):
		return false
	case s.Duration() > longestEpisode && (w.kind == partOfDay || calendar.Days(s.Window).Count() > 2):
		return true
	}
	return slices.ContainsFunc(moments, func(t time.Time) bool {
		return isInPart(w, int(calendar.TimeOfDay(t)/time.Minute), calendar.Date(t).Weekday())
	})
}

// namesFilter also takes "dinner" for evenings, and "afternoon" for 14:00 to 17:00.
func namesFilter(w, filter when) bool {
	switch {
	case w.kind != partOfDay || filter.kind == partOfDay && isMeal(w) == isMeal(filter):
		return w.part == filter.part
	case filter.kind == clockTime:
		return isInPart(w, filter.minutes[0], 0)
	}
	middle := (hours[filter.part][0] + hours[filter.part][1]) * 60 / 2
	return filter.kind == partOfDay && isInPart(w, middle, 0)
}

func isMeal(w when) bool { return w.part == "breakfast" || w.part == "lunch" || w.part == "dinner" }

func isInPart(w when, minute int, weekday time.Weekday) bool {
	if w.kind == dayOfWeek {
		return slices.Contains(weekParts[w.part], weekday)
	}
	from, to := hours[w.part][0]*60, hours[w.part][1]*60
	minute %= minutesPerDay
	return from <= minute && minute <= to || minute+minutesPerDay <= to
}

// isAtClock reports whether the stretch starts, ends or has its extreme at a time.
func (g *guard) isAtClock(w when, s stretch) bool {
	var own []int
	for _, f := range s.filter {
		own = append(own, f.minutes...)
		if f.kind == partOfDay {
			own = append(own, filterEdges[f.part]...)
		}
	}
	for _, t := range []time.Time{s.at, s.From, s.To} {
		minute := int(g.Person.Calendar.TimeOfDay(t) / time.Minute)
		isNamedEdge := w.bound == "edge" && w.slack <= 1 && len(s.filter) == 0
		if !t.IsZero() && (minute != 0 || isNamedEdge || s.Duration() <= longestEpisode || t.Equal(s.at)) {
			own = append(own, minute)
		}
	}
	return slices.ContainsFunc(own, func(minute int) bool {
		return slices.ContainsFunc(w.minutes, func(named int) bool {
			apart := abs(named - minute)
			return min(apart, minutesPerDay-apart) <= w.slack
		})
	})
}

var filterEdges = map[string][]int{"night": {0, 360}, "morning": {360, 720}, "afternoon": {720, 1080}, "evening": {1080, 0}}

// isKnown reports whether a mention of time belongs to any fact, or to anything that was looked at.
func (g *guard) isKnown(w when) bool {
	switch w.kind {
	case dayOfWeek, partOfDay, earlierOrLater:
		return true
	case clockTime:
		return slices.ContainsFunc(g.stretches, func(s stretch) bool { return g.isAtClock(w, s) }) ||
			slices.ContainsFunc(g.Periods, func(p record.Window) bool { return g.isInside(w, p) })
	case lengthInDays:
		return g.lasts(g.whole, w) || slices.ContainsFunc(g.stretches, func(s stretch) bool { return g.lasts(s.Window, w) })
	}
	return w.days == nil || slices.ContainsFunc(w.days, func(named record.Days) bool {
		if w.kind == vagueDays {
			return g.touches(named) || w.bound != "" && g.touches(record.Days{First: named.First - 1, Last: named.Last + 1})
		}
		return g.touches(record.Days{First: named.First, Last: named.First}) && g.touches(record.Days{First: named.Last, Last: named.Last})
	})
}

func (g *guard) touches(named record.Days) bool {
	calendar := g.Person.Calendar
	return slices.ContainsFunc(g.stretches, func(s stretch) bool {
		own := calendar.Days(s.Window)
		return own.First <= named.Last && named.First <= own.Last
	})
}

// isInside reports whether a clock time falls in an episode, or in a few hours that a tool looked at.
func (g *guard) isInside(w when, window record.Window) bool {
	from := int(g.Person.Calendar.TimeOfDay(window.From) / time.Minute)
	return window.Duration() <= longestEpisode && slices.ContainsFunc(w.minutes, func(named int) bool {
		return (named-from+minutesPerDay)%minutesPerDay <= int(window.Duration()/time.Minute)
	})
}
