package serial

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// QValues corrects p-values for false discoveries by the weighted form of
// Benjamini and Hochberg's procedure. Weights must not depend on the p-values.
func QValues(p, weights []float64) []float64 {
	total := floats.Sum(weights)
	q, order := make([]float64, len(p)), make([]int, len(p))
	for i := range p {
		q[i], order[i] = p[i]*total/weights[i], i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(q[a], q[b]) })
	least := 1.0
	for rank, i := range slices.Backward(order) {
		least = min(least, q[i]/float64(rank+1))
		q[i] = max(least, p[i])
	}
	return q
}
