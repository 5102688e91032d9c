package simulate

import (
	"slices"
	"time"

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

// judge compares the readings of the stretch with and without the incident.
func (in *incident) judge(with, without []record.Reading) (Planted, bool) {
	c := forHighs
	if in.low() {
		c = forLows
	}
	const hour, quarter = int(time.Hour / step), int(15 * time.Minute / step)
	i := c.extreme(with)
	if i < 0 || !c.lasts(with, i, quarter) {
		return Planted{}, false
	}
	near := without[max(i-hour, 0):min(i+hour+1, len(without))]
	found := Planted{in.cause, with[i].At, in.low(), with[i].Value, near[c.extreme(near)].Value}
	return found, c.past(found.Extreme, c.plain) >= 0 && c.past(found.Without, c.edge) <= 0 &&
		c.past(found.Extreme, found.Without) >= c.margin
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

// lasts reports whether the reading at i is a turning point, seen from both
// sides, in a run of more than count readings out of range.
func (c criteria) lasts(readings []record.Reading, i, count int) bool {
	if i == 0 || i+2 >= len(readings) || slices.ContainsFunc(readings[i-1:i+3], missing) {
		return false
	}
	outside := func(i int) bool {
		return i >= 0 && i < len(readings) && !missing(readings[i]) && c.past(readings[i].Value, c.edge) > 0
	}
	from, to := i, i
	for outside(from) {
		from--
	}
	for outside(to) {
		to++
	}
	return to-from-1 > count
}
