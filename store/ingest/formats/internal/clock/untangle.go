package clock

import (
	"cmp"
	"math"
	"slices"

	"github.com/islet/islet/store/record"
)

// What speaks against a way of sharing readings between the two passes, on the
// scale of a squared surprise in mg/dL.
const (
	costOfCrowding = 1e6 // two readings of a pass at nearly one time
	costOfGap      = 100
	costOfSwap     = 2 // against the file's order
	guessesKept    = 64
	// No sensor fills a fold with more readings than one a minute for two days.
	mostToUntangle = 2 * day / minute
)

// strand is the end of a run of readings.
type strand struct {
	seconds      int64 // zero while the strand is empty
	value, slope float64
}

// extend adds a reading, and says how badly it fits.
func (s strand) extend(seconds int64, value float64, cadence int64) (next strand, cost float64) {
	next = strand{seconds: seconds, value: value}
	if math.IsInf(value, 0) {
		next.value = min(max(value, float64(record.SensorFloor)), float64(record.SensorCeiling))
	}
	if s.seconds == 0 {
		return next, 0
	}
	steps, change := float64(seconds-s.seconds)/float64(cadence), next.value-s.value
	switch {
	case steps < 0.6:
		return next, costOfCrowding
	case steps > 1.5:
		return next, costOfGap + change*change/steps
	}
	const momentum = 0.7
	surprise := change - momentum*s.slope
	next.slope = change
	return next, surprise * surprise
}

// choice is the pass of one reading, after the choices for those before it.
type choice struct {
	second  bool
	earlier *choice
}

// guess is one way of sharing out the readings so far.
type guess struct {
	passes [2]strand
	// opening is the start of the second pass, which the first must lead into.
	opening []repeat
	choices *choice
	cost    float64
}

// untangle parts two interleaved passes so that the whole curve, from before
// the fold to after it, is the smoothest. It is a beam search.
func (f *fold) untangle() {
	if len(f.repeats) > mostToUntangle {
		return
	}
	var start guess
	for _, p := range f.before {
		start.passes[0], _ = start.passes[0].extend(p.Seconds, p.Value, f.cadence)
	}
	cheapest := func(a, b guess) int { return cmp.Compare(a.cost, b.cost) }
	guesses := []guess{start}
	for i := range f.repeats {
		next := make([]guess, 0, 2*len(guesses))
		for _, g := range guesses {
			next = append(next, f.with(g, i, false), f.with(g, i, true))
		}
		slices.SortStableFunc(next, cheapest)
		guesses = distinct(next)
	}
	for i := range guesses {
		guesses[i].cost += f.closingCost(guesses[i])
	}
	c := slices.MinFunc(guesses, cheapest).choices
	for i := range slices.Backward(f.repeats) {
		f.repeats[i].second, c = c.second, c.earlier
	}
}

// distinct keeps the first of the guesses that would fare alike from here on.
func distinct(guesses []guess) []guess {
	var kept []guess
	for _, g := range guesses {
		alike := func(other guess) bool { return g.passes == other.passes && slices.Equal(g.opening, other.opening) }
		if len(kept) < guessesKept && !slices.ContainsFunc(kept, alike) {
			kept = append(kept, g)
		}
	}
	return kept
}

func (f *fold) with(g guess, i int, second bool) guess {
	r, pass := f.repeats[i], 0
	if second {
		pass = 1
		if len(g.opening) < 2 {
			g.opening = append(slices.Clip(g.opening), r)
		}
	} else if i > 0 && g.choices.second && r.Seconds == f.repeats[i-1].Seconds {
		g.cost += costOfSwap
	}
	var cost float64
	g.passes[pass], cost = g.passes[pass].extend(r.Seconds+int64(pass)*f.shift, r.Value, f.cadence)
	g.cost += cost
	g.choices = &choice{second, g.choices}
	return g
}

// closingCost joins the first pass to the second, and the second to what follows.
func (f *fold) closingCost(g guess) (total float64) {
	var cost float64
	end := g.passes[0]
	for _, r := range g.opening {
		end, cost = end.extend(r.Seconds+f.shift, r.Value, f.cadence)
		total += cost
	}
	if len(g.opening) > 0 {
		end = g.passes[1]
	}
	for _, p := range f.after[:min(len(f.after), 2)] {
		end, cost = end.extend(p.Seconds, p.Value, f.cadence)
		total += cost
	}
	return total
}
