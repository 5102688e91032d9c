package clock

import (
	"cmp"
	"slices"

	"github.com/islet/islet/store/record"
)

// Point is something that a file dated.
type Point struct {
	Stamp
	// Value is a reading in mg/dL, infinite beyond the sensor's range, or a rate.
	Value float64
	// Tick is the transmitter's own count of seconds, or zero.
	Tick int32
	// Ref is the caller's own.
	Ref int32
}

// Resolve turns clock times, in their file's order, into instants. Where the
// clock showed a time twice it goes by the transmitter's count, else by the
// file's order, else, for a steady series, by continuity; else it takes the first.
func Resolve(calendar record.Calendar, points []Point, steady bool) {
	descending := isDescending(points)
	var twice []repeat
	zone := offsets{calendar: calendar}
	for i := range points {
		if p := &points[i]; !p.Zoned {
			first, second := zone.instants(p.Seconds)
			p.Seconds, p.Zoned = first, first == second
			if first != second {
				twice = append(twice, repeat{Point: p, rank: len(twice), shift: second - first})
			}
		}
	}
	if len(twice) == 0 {
		return
	}
	if descending {
		for i := range twice {
			twice[i].rank = -twice[i].rank
		}
	}
	for _, f := range folds(twice, points) {
		f.settle(steady)
	}
}

func isDescending(points []Point) bool {
	balance := 0
	for i := 1; i < len(points); i++ {
		balance += cmp.Compare(points[i].Seconds, points[i-1].Seconds)
	}
	return balance < 0
}

// offsets spares the calendar a look-up for every reading of an ordinary hour.
type offsets struct {
	calendar record.Calendar
	hour     int64
	offset   int64
	ordinary bool
}

func (o *offsets) instants(wall int64) (first, second int64) {
	if start := wall - wall%hour; start != o.hour {
		first, second = o.lookUp(start)
		lastFirst, lastSecond := o.lookUp(start + hour - 1)
		o.hour, o.offset = start, start-first
		o.ordinary = first == second && lastFirst == lastSecond && lastFirst-first == hour-1
	}
	if o.ordinary {
		return wall - o.offset, wall - o.offset
	}
	return o.lookUp(wall)
}

func (o *offsets) lookUp(wall int64) (first, second int64) {
	a, b := o.calendar.Instants(Stamp{Seconds: wall}.Time())
	return a.Unix(), b.Unix()
}

// repeat is a point at a time that the clock showed twice. Its Seconds are the
// first of the two until its fold is settled.
type repeat struct {
	*Point
	rank   int // position in the file, from its oldest end
	shift  int64
	second bool
}

// folds groups repeats by the clock change behind them, and finds their neighbours.
func folds(twice []repeat, points []Point) []fold {
	slices.SortFunc(twice, func(a, b repeat) int { return cmp.Or(cmp.Compare(a.Seconds, b.Seconds), cmp.Compare(a.rank, b.rank)) })
	var all []fold
	for len(twice) > 0 {
		size := 1
		for size < len(twice) && twice[size].shift == twice[0].shift && twice[size].Seconds-twice[0].Seconds < twice[0].shift {
			size++
		}
		all = append(all, fold{repeats: twice[:size], shift: twice[0].shift})
		twice = twice[size:]
	}
	for i := range all {
		all[i].findNeighbours(points)
	}
	return all
}

func byTime(a, b Point) int { return cmp.Compare(a.Seconds, b.Seconds) }

func abs(n int64) int64 { return max(n, -n) }
