package simulate

import (
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// incident is a departure from routine that may make a high or a low in its
// stretch. No two share a stretch, so an extreme has one cause at most.
type incident struct {
	cause    casefile.Cause
	from, to moment
}

func (in *incident) first() int { return int(in.from / step) }

func (in *incident) low() bool {
	switch in.cause {
	case casefile.StackedBoluses, casefile.BolusWithoutCarbs, casefile.Exercise, casefile.CompressionLow:
		return true
	default:
		return false
	}
}

// An incident counts if glucose passed plain with it, stayed inside the range
// without it, and differed by margin.
type criteria struct{ sign, plain, edge, margin record.Glucose }

var (
	forHighs = criteria{sign: 1, plain: 200, edge: 180, margin: 40}
	forLows  = criteria{sign: -1, plain: 65, edge: 70, margin: 20}
)

// judge compares the whole record with the incident's stretch lived without it.
func (in *incident) judge(all, without []record.Reading) (Planted, bool) {
	c := forHighs
	if in.low() {
		c = forLows
	}
	with := all[in.first():][:len(without)]
	i := c.extreme(with)
	if i < 0 || c.past(with[i].Value, c.plain) < 0 || !c.crowns(all, in.first()+i) {
		return Planted{}, false
	}
	near := without[max(i-stepsPerHour, 0):min(i+stepsPerHour+1, len(without))]
	found := Planted{in.cause, with[i].At, in.low(), with[i].Value, near[c.extreme(near)].Value}
	return found, c.past(found.Without, c.edge) <= 0 && c.past(found.Extreme, found.Without) >= c.margin
}

// past is how far value lies beyond mark, in the direction of the excursion.
func (c criteria) past(value, mark record.Glucose) record.Glucose { return c.sign * (value - mark) }

// extreme is the position of the furthest reading, or -1 if all are missing.
func (c criteria) extreme(readings []record.Reading) int {
	best := -1
	for i, r := range readings {
		if !missing(r) && (best < 0 || c.past(r.Value, readings[best].Value) > 0) {
			best = i
		}
	}
	return best
}

// crowns reports whether the reading at i is the extreme of an excursion of
// over a quarter of an hour, and not the shoulder of a greater one nearby.
func (c criteria) crowns(readings []record.Reading, i int) bool {
	const reach = 6 * stepsPerHour
	outside := 1
	for _, direction := range []int{-1, 1} {
		for j := i + direction; j >= max(i-reach, 0) && j < min(i+reach, len(readings)); j += direction {
			r := readings[j]
			if missing(r) {
				continue
			}
			if c.past(r.Value, c.edge) <= 0 {
				break
			}
			if c.past(r.Value, readings[i].Value) > 0 {
				return false
			}
			outside++
		}
	}
	return outside > stepsPerHour/4
}
