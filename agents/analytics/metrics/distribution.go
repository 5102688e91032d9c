package metrics

import (
	"cmp"
	"math"
	"slices"

	"github.com/islet/islet/store/record"
)

// distribution is the time spent at each distinct value. Years of readings
// hold a few hundred values, so every figure after the first is nearly free.
type distribution struct {
	levels []level // lowest first
	total  float64
	n      int
}

type level struct {
	value  record.Glucose
	weight float64
}

// distribute weighs readings by their spans, or else evenly.
func distribute(s record.Series, evenly bool) distribution {
	evenly = evenly || !slices.ContainsFunc(s, func(r record.Reading) bool { return r.Span > 0 })
	weights := map[uint64]float64{} // Keyed by bits, which hash faster than floats.
	for _, r := range s {
		weight := 1.0
		if !evenly {
			weight = r.Span.Seconds()
		}
		weights[math.Float64bits(float64(r.Value))] += weight
	}
	d := distribution{levels: make([]level, 0, len(weights)), n: len(s)}
	for bits, weight := range weights {
		d.levels = append(d.levels, level{record.Glucose(math.Float64frombits(bits)), weight})
	}
	slices.SortFunc(d.levels, func(a, b level) int { return cmp.Compare(a.value, b.value) })
	for _, l := range d.levels {
		d.total += l.weight
	}
	return d
}

func (d distribution) average(of func(record.Glucose) float64) float64 {
	if d.total == 0 {
		return 0
	}
	sum := 0.0
	for _, l := range d.levels {
		sum += l.weight * of(l.value)
	}
	return sum / d.total
}

func (d distribution) meanAndSD() (mean, sd float64) {
	mean = d.average(func(g record.Glucose) float64 { return float64(g) })
	if d.n < 2 {
		return mean, 0
	}
	variance := d.average(func(g record.Glucose) float64 { return (float64(g) - mean) * (float64(g) - mean) })
	return mean, math.Sqrt(variance * float64(d.n) / float64(d.n-1))
}

func (d distribution) share(counts func(record.Glucose) bool) float64 {
	return d.average(func(g record.Glucose) float64 {
		if counts(g) {
			return 100
		}
		return 0
	})
}

func (d distribution) bands(target record.Target) (shares [5]float64) {
	for band := range shares {
		shares[band] = d.share(func(g record.Glucose) bool { return target.Band(g) == record.Band(band) })
	}
	return shares
}

// quantile interpolates between ranks. With even weights it is R's default.
func (d distribution) quantile(p float64) float64 {
	rank, between := math.Modf(p * float64(d.n-1))
	return (1-between)*d.ranked(rank) + between*d.ranked(rank+1)
}

// ranked cuts the time into n equal slices, and gives the middle of one.
func (d distribution) ranked(rank float64) float64 {
	left := (rank + 0.5) * d.total / float64(d.n)
	for _, l := range d.levels {
		if left -= l.weight; left < 0 {
			return float64(l.value)
		}
	}
	return float64(d.levels[len(d.levels)-1].value)
}
