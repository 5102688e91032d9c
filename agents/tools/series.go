package tools

import (
	"cmp"
	"context"
	"slices"

	"github.com/islet/islet/agents/analytics/accounts"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/review"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// mostRanked is how many of a ranking are worth reading.
const mostRanked = 4

type point struct {
	sample
	fact casefile.Fact
}

func series(ctx context.Context, env *Env, q casefile.Query) (Output, error) {
	m, by := query.MeasureOf(append(q.Measures, query.Mean)[0]), cmp.Or(q.By, casefile.ByDay)
	whole, err := env.choose(ctx, q, m.ID)
	if err != nil || len(whole.occasions) == 0 && q.Condition.ID != "" {
		return whole.none(), err
	}
	o := Output{Scope: whole.Window}
	points, caveat := whole.points(m, by, q.Pick)
	if len(points) == 0 {
		return whole.lacking(m), nil
	}
	if q.Pick == "" {
		f, known := whole.measure(m)
		o.say(when(known, whole.figure(m, f)))
		if len(points) > mostClaims {
			slices.Reverse(points) // What is cut should be the oldest.
		}
	} else {
		sign := map[casefile.Pick]float64{casefile.Highest: -1, casefile.Lowest: 1}[q.Pick]
		slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(sign*a.fact.Value, sign*b.fact.Value) })
		var apart accounts.Contrast
		if m.ID == query.InRange && by == casefile.ByDay && q.Period.Hours.IsZero() {
			apart, err = env.contrast(ctx, whole.Window, points)
		}
		if err != nil {
			return o, err
		}
		o.say(points[0].figure(m, points[0].fact), wording.NoOtherWent(by, whole.when(), q.Pick == casefile.Highest),
			wording.Join(review.Differences(apart)...), when(len(apart.Differences) > 0, wording.OnlyOneDay))
		o.Picked = points[0].Period
		points = points[1:min(len(points), mostRanked)]
	}
	brief := wording.PointInList
	if by == casefile.ByDay || by == casefile.ByWeek || by == casefile.ByMonth {
		brief = wording.DatedInList
	}
	for _, pt := range points {
		o.add(Claim{Claim: pt.figure(m, pt.fact), Role: Item, Brief: brief(env.during(pt.Period), pt.fact)})
	}
	o.warn(caveat)
	whole.sayWhatIsLacking(&o, m)
	if isSensed(m.ID) {
		whole.disclose(&o)
	}
	whole.explainCondition(&o)
	return o, nil
}

// contrast sets the log of the first of some days against the rest, unless the period is too long to load it for.
func (e *Env) contrast(ctx context.Context, w record.Window, days []point) (accounts.Contrast, error) {
	if w.Duration() > longestTallied {
		return accounts.Contrast{}, nil
	}
	var others []record.Window
	for _, other := range days[1:] {
		others = append(others, other.Window)
	}
	h, err := e.history(ctx, w.Widen(day, day))
	return accounts.ContrastDay(h, days[0].Window, others), err
}

// points measures each group. A ranking leaves out those that are too thin or
// too unfinished to stand beside the rest, unless one reading decides it.
func (s sample) points(m query.Measure, by casefile.Grouping, pick casefile.Pick) (points []point, caveat casefile.Claim) {
	var sound []point
	for _, group := range s.Groups(by) {
		pt := point{sample: sample{group, s.env, s.side}}
		f, known := pt.measure(m)
		if !known {
			continue
		}
		pt.fact = f
		points = append(points, pt)
		unfinished := by == casefile.ByDay && group.To.Equal(s.Now)
		if !unfinished && (!isSensed(m.ID) || group.Coverage >= query.EnoughCoverage) {
			sound = append(sound, pt)
		}
	}
	switch {
	case len(sound) == len(points):
		return points, caveat
	case pick == "" || len(sound) == 0 || !points[0].fact.At.IsZero() || m.Grows && pick == casefile.Highest:
		return points, wording.SomeUnfinished
	}
	return sound, wording.LeftOutThin
}
