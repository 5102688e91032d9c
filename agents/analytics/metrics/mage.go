package metrics

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/islet/islet/agents/analytics/internal/grid"
)

// The moving-average method of Fernandes et al. (2022), in points of mageStep.
const (
	mageStep    = 5 * time.Minute
	shortMean   = 5
	longMean    = 32
	longestHole = 36
)

// mage is the mean size of the rises and falls that exceed one SD.
func mage(g grid.Grid) *float64 {
	var means, weights []float64
	for _, segment := range segments(g) {
		sd := stat.StdDev(slices.DeleteFunc(slices.Clone(segment), math.IsNaN), nil)
		if len(segment) < longMean || sd < 1 {
			continue
		}
		turns := turningPoints(segment)
		for _, sizes := range [][]float64{swings(turns, sd, +1), swings(turns, sd, -1)} {
			if len(sizes) > 0 {
				means, weights = append(means, stat.Mean(sizes, nil)), append(weights, float64(len(segment)-1))
			}
		}
	}
	if len(means) == 0 {
		return nil
	}
	return new(stat.Mean(means, weights))
}

// segments joins pieces across short holes, which it fills with NaN.
func segments(g grid.Grid) [][]float64 {
	var joined [][]float64
	for i, piece := range g.Pieces {
		if i == 0 || piece.First-g.Pieces[i-1].End() > longestHole {
			joined = append(joined, slices.Clip(piece.Values))
			continue
		}
		hole := slices.Repeat([]float64{math.NaN()}, piece.First-g.Pieces[i-1].End())
		last := &joined[len(joined)-1]
		*last = append(append(*last, hole...), piece.Values...)
	}
	return joined
}

// trailingMean gives points too early for a full window the first full window's mean.
func trailingMean(values []float64, at, width int) float64 {
	end := max(at+1, width)
	sum, count := 0.0, 0.0
	for _, value := range values[end-width : end] {
		if !math.IsNaN(value) {
			sum += value
			count++
		}
	}
	return sum / count
}

// turningPoints takes one extreme between each crossing of the two means and the next.
func turningPoints(values []float64) []float64 {
	lead := func(at int) float64 { return trailingMean(values, at, shortMean) - trailingMean(values, at, longMean) }
	var turns []float64
	from, atCrossing := 0, lead(0)
	closeStretch := func(end int) {
		for i := from + 1; i <= end; i++ {
			if (atCrossing > 0 && values[i] > values[from]) || (atCrossing <= 0 && values[i] < values[from]) {
				from = i
			}
		}
		turns = append(turns, values[from])
	}
	for before, i := atCrossing, 1; i < len(values); i++ {
		now := lead(i)
		if !math.IsNaN(values[i]+values[i-1]) && (now*before < 0 || now*atCrossing < 0) {
			closeStretch(i)
			atCrossing = now
		}
		before = now
	}
	closeStretch(len(values) - 1)
	return turns
}

// swings measures the rises (sign +1) or the falls (sign -1) of at least one SD.
func swings(turns []float64, sd, sign float64) []float64 {
	var sizes []float64
	base, tip, open := 0, 0, false
	height := func(from, to int) float64 { return sign * (turns[to] - turns[from]) }
	for i := range turns {
		if open && height(tip, i) > 0 {
			tip = i
		}
		if open && height(i, tip) > sd {
			sizes, open = append(sizes, height(base, tip)), false
			// Whatever lay between the tip and here was nearer the tip.
			base = i
		}
		if !open && height(base, i) < 0 {
			base = i
		}
		if !open && height(base, i) >= sd {
			tip, open = i, true
		}
	}
	if open {
		sizes = append(sizes, height(base, tip))
	}
	return sizes
}
