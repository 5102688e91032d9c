package serial

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// wandering gives days whose level has that memory, with one in five missing.
func wandering(dice *rand.Rand, memory float64) (days []int, values []float64) {
	level := dice.NormFloat64()
	for day := range 90 {
		level = memory*level + math.Sqrt(1-memory*memory)*dice.NormFloat64()
		if dice.IntN(5) > 0 {
			days, values = append(days, day), append(values, level+0.7*dice.NormFloat64())
		}
	}
	return days, values
}

// Sides in blocks of ten days are where a test for independent days goes most wrong.
func TestChanceIsCalledChanceWhenDaysResembleEachOther(t *testing.T) {
	const tries = 400
	dice := rand.New(rand.NewPCG(1, 2))
	for _, memory := range []float64{0, 0.6, 0.9} {
		fooled := 0
		for range tries {
			days, values := wandering(dice, memory)
			side := make([]float64, len(days))
			for i, day := range days {
				side[i] = float64(day / 10 % 2)
			}
			if Compare(days, side, values).P() < 0.05 {
				fooled++
			}
		}
		if fooled > tries*8/100 {
			t.Errorf("with a memory of %v, p was under 0.05 in %d of %d", memory, fooled, tries)
		}
	}
}

func TestAStepIsFoundWhereItIs(t *testing.T) {
	days, values := wandering(rand.New(rand.NewPCG(1, 2)), 0.5)
	if step := FindStep(days, values, 14); step.P < 0.05 {
		t.Errorf("found %+v in a steady level", step)
	}
	floats.AddConst(6, values[30:])
	if step := FindStep(days, values, 14); step.At != 30 || step.P > 0.001 || step.Sharpness < 6 {
		t.Errorf("found %+v", step)
	}
}

func TestQValues(t *testing.T) {
	for name, tc := range map[string]struct{ p, weights, want []float64 }{
		"equal weights are Benjamini and Hochberg's": {[]float64{0.04, 0.01, 0.03, 0.5}, []float64{1, 1, 1, 1}, []float64{0.16 / 3, 0.04, 0.16 / 3, 0.5}},
		"a light question needs more":                {[]float64{0.01, 0.01, 0.9}, []float64{1, 0.1, 0.9}, []float64{0.02, 0.1, 0.9}},
	} {
		if got := QValues(tc.p, tc.weights); !floats.EqualApprox(got, tc.want, 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}
