package serial

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Step is a change from one level to another.
type Step struct {
	// At is the position of the first value at the new level.
	At int
	P  float64
	// Sharpness is twice the log of how much likelier the step is than a gradual drift.
	Sharpness float64
}

// FindStep finds the position at which one value a day most likely stepped to a
// new level, with at least margin values on either side. The likelihood ratio
// lets the steady model choose its own noise, so a level that merely wanders
// gains little from a step, and P allows for every position having been tried.
func FindStep(days []int, values []float64, margin int) Step {
	n := len(days)
	steady, drifting, stepped := math.Inf(1), math.Inf(1), math.Inf(1)
	at, path, ramp := 0, 0.0, make([]float64, n)
	for i, day := range days {
		ramp[i] = float64(day - days[0])
	}
	for f := range filters(days) {
		one := f.whiten(step(n, 0))
		centred := remove(f.whiten(values), one)
		total := squares(centred)
		steady = min(steady, f.deviance(total))
		drifting = min(drifting, f.deviance(squares(remove(slices.Clone(centred), remove(f.whiten(ramp), one)))))

		var previous []float64
		length, isBest := 0.0, false
		for i := margin; i <= n-margin; i++ {
			column := remove(f.whiten(step(n, i)), one)
			floats.Scale(1/math.Sqrt(squares(column)), column)
			if previous != nil {
				length += math.Acos(min(floats.Dot(previous, column), 1))
			}
			explained := floats.Dot(column, centred)
			if deviance := f.deviance(total - explained*explained); deviance < stepped {
				at, stepped, isBest = i, deviance, true
			}
			previous = column
		}
		if isBest {
			path = length
		}
	}
	// Davies's bound on the largest of many correlated statistics.
	ratio := max(steady-stepped, 0)
	p := 2*distuv.UnitNormal.CDF(-math.Sqrt(ratio)) + path/math.Pi*math.Exp(-ratio/2)
	return Step{At: at, P: min(p, 1), Sharpness: drifting - stepped}
}
