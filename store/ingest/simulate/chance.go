package simulate

import (
	"math"
	"math/rand/v2"
	"time"
)

// dice is a stream of chance. Each purpose and date has its own, so that what
// one day draws never depends on how many days are simulated.
type dice struct{ *rand.Rand }

type purpose uint64

const (
	forTraits purpose = iota
	forLuck
	forHours
	forDay
	forIllness
)

func newDice(seed uint64, why purpose, index int) dice {
	// Neighbouring seeds start PCG in neighbouring states, so stir them once.
	stir := rand.NewPCG(seed, uint64(why)<<32|uint64(uint32(index)))
	return dice{rand.New(rand.NewPCG(stir.Uint64(), stir.Uint64()))}
}

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// about is a factor near 1, with that standard deviation and no wild values.
func (d dice) about(spread float64) float64 { return 1 + spread*min(max(d.NormFloat64(), -2.5), 2.5) }

func (d dice) minutes(low, high float64) time.Duration {
	return time.Duration(d.between(low, high)*60) * time.Second
}

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

// luck is the chance in one step. It is drawn in advance, so that the runs with
// and without a cause meet the same luck.
type luck struct {
	noise     float64 // the sensor's error, as a share of glucose
	wander    float64 // the liver's unexplained output, mg/dL per minute
	attention float64 // uniform; the lower, the likelier a look at the sensor
	dropout   bool
}

func newLuck(seed uint64, steps int) []luck {
	d := newDice(seed, forLuck, 0)
	all := make([]luck, steps)
	var noise, wander float64
	silent := 0
	for i := range all {
		noise = drift(d, noise, 0.85, 0.03)
		wander = drift(d, wander, 0.94, 0.18)
		switch roll := d.Float64(); {
		case silent > 0:
			silent--
		case roll < 1.0/2500: // the phone was left behind
			silent = 9 + d.IntN(24)
		case roll < 1.0/350:
			silent = 1 + d.IntN(4)
		}
		all[i] = luck{noise, wander, d.Float64(), silent > 0}
	}
	return all
}

// drift is one step of a first-order autoregression with that standard deviation.
func drift(d dice, last, memory, spread float64) float64 {
	return memory*last + spread*math.Sqrt(1-memory*memory)*d.NormFloat64()
}
