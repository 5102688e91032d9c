package causes

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Case is an episode with its explanation.
type Case struct {
	Episode episodes.Episode
	Explanation
}

// Count is the episodes that one cause led.
type Count struct {
	Cause casefile.Cause
	// Cases keep the order in which the episodes were given.
	Cases []Case
}

// Tally explains each episode exactly as Explain does, and groups them by
// cause, the commonest first. The history should hold every episode's Window.
func Tally(h record.History, all []episodes.Episode) []Count {
	var counts []Count
	for k, x := range explainAll(h, all) {
		e := all[k]
		i := slices.IndexFunc(counts, func(c Count) bool { return c.Cause == x.Cause })
		if i < 0 {
			i, counts = len(counts), append(counts, Count{Cause: x.Cause})
		}
		counts[i].Cases = append(counts[i].Cases, Case{e, x})
	}
	slices.SortFunc(counts, func(a, b Count) int {
		return cmp.Or(cmp.Compare(len(b.Cases), len(a.Cases)), cmp.Compare(a.Cause, b.Cause))
	})
	return counts
}

// explainAll shares the work among the processors, since a quarter of a year holds hundreds.
func explainAll(h record.History, all []episodes.Episode) []Explanation {
	explained, workers := make([]Explanation, len(all)), min(runtime.GOMAXPROCS(0), len(all))
	failures := make(chan any, workers)
	for first := range workers {
		go func() {
			defer func() { failures <- recover() }()
			for i := first; i < len(all); i += workers {
				explained[i] = Explain(h, all[i])
			}
		}()
	}
	for range workers {
		if failure := <-failures; failure != nil {
			panic(failure) // Here a request or a job survives it.
		}
	}
	return explained
}

// Similar finds up to limit other episodes of the same kind, the likest first
// by time of day, depth and length, and explains each.
func Similar(h record.History, e episodes.Episode, limit int) []Case {
	const furthestAlike = 3
	cal := h.Person.Calendar
	distance := func(other episodes.Episode) float64 {
		hours := (cal.TimeOfDay(other.From) - cal.TimeOfDay(e.From)).Abs().Hours()
		return min(hours, 24-hours)/1.5 + 5*math.Abs(math.Log(float64(other.Extreme.Value/e.Extreme.Value))) +
			math.Abs(math.Log(other.Duration().Hours()/e.Duration().Hours()))/2
	}
	alike := slices.DeleteFunc(episodes.Find(h.Glucose, h.Person.Target), func(other episodes.Episode) bool {
		return other.Kind != e.Kind || other.Overlaps(e.Window) || distance(other) > furthestAlike
	})
	slices.SortStableFunc(alike, func(a, b episodes.Episode) int { return cmp.Compare(distance(a), distance(b)) })
	cases := make([]Case, min(len(alike), max(limit, 0)))
	for i := range cases {
		cases[i] = Case{alike[i], Explain(h, alike[i])}
	}
	return cases
}
