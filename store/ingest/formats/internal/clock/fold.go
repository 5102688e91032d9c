package clock

import (
	"cmp"
	"slices"
)

// fold is a stretch that the clock went through twice.
type fold struct {
	repeats       []repeat // in clock order
	shift         int64
	before, after []Point // the points near by, in time order
	cadence       int64
}

func (f *fold) findNeighbours(points []Point) {
	const reach = 2 * hour
	start, end := f.repeats[0].Seconds, f.repeats[len(f.repeats)-1].Seconds+f.shift
	for _, p := range points {
		switch {
		case !p.Zoned || p.Seconds < start-reach || p.Seconds > end+reach:
		case p.Seconds < start:
			f.before = append(f.before, p)
		default:
			f.after = append(f.after, p)
		}
	}
	slices.SortFunc(f.before, byTime)
	slices.SortFunc(f.after, byTime)
	f.cadence = cadence(f.before, f.after)
}

// cadence is the usual spacing of sorted points.
func cadence(runs ...[]Point) int64 {
	var spacings []int64
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			if spacing := run[i].Seconds - run[i-1].Seconds; spacing >= 50 && spacing <= hour {
				spacings = append(spacings, spacing)
			}
		}
	}
	if len(spacings) == 0 {
		return 5 * minute
	}
	slices.Sort(spacings)
	return spacings[(len(spacings)-1)/2]
}

func (f *fold) settle(steady bool) {
	copies := f.setCopiesAside()
	if !f.byTicks() && !f.byFileOrder(steady) && steady {
		f.byContinuity()
	}
	for _, r := range f.repeats {
		if r.second {
			r.Seconds += r.shift
		}
	}
	for double, original := range copies {
		double.Seconds = original.Seconds
	}
}

// setCopiesAside takes out every second copy of a row, where the rows around
// the fold are doubled too. Elsewhere equal rows are one from each pass.
func (f *fold) setCopiesAside() map[*Point]*Point {
	near := slices.Concat(f.before, f.after)
	same := func(a, b Point) bool { return a.Seconds == b.Seconds && a.Value == b.Value }
	if total := len(near); total == 0 || len(slices.CompactFunc(near, same)) > total*2/3 {
		return nil
	}
	type row struct {
		seconds int64
		value   float64
		tick    int32
	}
	copies, single := map[*Point]*Point{}, map[row]*Point{}
	f.repeats = slices.DeleteFunc(f.repeats, func(r repeat) bool {
		key := row{r.Seconds, r.Value, r.Tick}
		original, seen := single[key]
		if seen {
			copies[r.Point] = original
			delete(single, key)
		} else {
			single[key] = r.Point
		}
		return seen
	})
	return copies
}

// byTicks counts on, or back, from the nearest reading outside the fold.
func (f *fold) byTicks() bool {
	anchors := slices.Concat(f.before[max(len(f.before)-1, 0):], f.after[:min(len(f.after), 1)])
	for i, r := range f.repeats {
		agrees := func(seconds int64) func(Point) bool {
			return func(anchor Point) bool {
				return r.Tick > 0 && anchor.Tick > 0 && abs(seconds-anchor.Seconds-int64(r.Tick-anchor.Tick)) < 5*minute
			}
		}
		first := slices.ContainsFunc(anchors, agrees(r.Seconds))
		if !first && !slices.ContainsFunc(anchors, agrees(r.Seconds+r.shift)) {
			f.takeSecond(func(repeat) bool { return false })
			return false
		}
		f.repeats[i].second = !first
	}
	return true
}

// byFileOrder applies where the rows run forward, step back once, and run on.
func (f *fold) byFileOrder(steady bool) bool {
	rows := slices.SortedFunc(slices.Values(f.repeats), func(a, b repeat) int { return cmp.Compare(a.rank, b.rank) })
	var turns []int
	for i := 1; i < len(rows); i++ {
		if spacing := rows[i].Seconds - rows[i-1].Seconds; spacing < 0 || steady && spacing < f.cadence/2 {
			turns = append(turns, i)
		}
	}
	// A step of next to nothing is a tie in a sorted file, which says nothing of order.
	if len(turns) != 1 || rows[turns[0]-1].Seconds-rows[turns[0]].Seconds < f.cadence/2 && steady {
		return false
	}
	f.takeSecond(func(r repeat) bool { return r.rank >= rows[turns[0]].rank })
	return true
}

func (f *fold) takeSecond(test func(repeat) bool) {
	for i, r := range f.repeats {
		f.repeats[i].second = test(r)
	}
}

func (f *fold) byContinuity() {
	crowded := false
	for i := 1; i < len(f.repeats); i++ {
		crowded = crowded || f.repeats[i].Seconds-f.repeats[i-1].Seconds < f.cadence*2/3
	}
	if crowded {
		f.untangle()
		return
	}
	// No time occurs twice. What leads without a gap into the readings after the
	// fold is the second pass, unless it also follows on from those before.
	if len(f.after) == 0 {
		return
	}
	gap := f.cadence * 3 / 2
	start := f.after[0].Seconds - f.shift
	for _, r := range slices.Backward(f.repeats) {
		if start-r.Seconds <= gap {
			start = r.Seconds
		}
	}
	if len(f.before) == 0 || start-f.before[len(f.before)-1].Seconds > gap {
		f.takeSecond(func(r repeat) bool { return r.Seconds >= start })
	}
}
