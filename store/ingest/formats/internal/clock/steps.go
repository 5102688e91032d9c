package clock

import (
	"slices"
	"time"
)

// Step is a jump of a device's clock. At is when, by the clock as it was before.
type Step struct {
	At time.Time
	By time.Duration
}

// Zones differ by quarters of an hour, and by little more than a day.
const (
	zoneGrain   = 15 * time.Minute
	largestStep = 26 * hour
)

// Steps sorts one sensor's resolved readings, and finds where its clock still
// jumps. Without a transmitter's count only a step back can be seen, since a
// step forward looks like any other gap.
func Steps(points []Point) []Step {
	if !slices.IsSortedFunc(points, byTime) {
		slices.SortFunc(points, byTime)
	}
	if slices.ContainsFunc(points, func(p Point) bool { return p.Tick > 0 }) {
		return stepsAgainstTicks(points)
	}
	return doubledStretches(points)
}

func stepsAgainstTicks(points []Point) (steps []Step) {
	var latest Point
	for _, p := range points {
		elapsed := int64(p.Tick - latest.Tick)
		if p.Tick == 0 || elapsed <= 0 && elapsed > -largestStep {
			continue // The earlier pass through a stretch that the clock repeated.
		}
		by := time.Duration(p.Seconds-latest.Seconds-elapsed) * time.Second
		whole := by.Round(zoneGrain)
		if latest.Tick > 0 && elapsed > 0 && whole != 0 && by.Abs() <= largestStep*time.Second && (by-whole).Abs() <= 2*time.Minute {
			steps = append(steps, Step{p.Time().Add(-whole), whole})
		}
		latest = p
	}
	return steps
}

// doubledStretches finds runs in which each time has two different readings.
func doubledStretches(points []Point) (steps []Step) {
	const twinsWithin, runsOnWithin, fewest = 90, 35 * minute, 3
	var run []Point
	differing := 0
	finish := func() {
		if differing >= fewest && differing > len(run)/2 {
			end := run[len(run)-1].Time().Add(time.Duration(cadence(run)) * time.Second)
			if by := run[0].Time().Sub(end).Round(zoneGrain); by != 0 && -by <= largestStep*time.Second {
				steps = append(steps, Step{end, by})
			}
		}
		run, differing = run[:0], 0
	}
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		spacing := b.Seconds - a.Seconds
		if spacing > twinsWithin || i+1 < len(points) && points[i+1].Seconds-b.Seconds <= 2*spacing {
			continue
		}
		if len(run) > 0 && a.Seconds-run[len(run)-1].Seconds > runsOnWithin {
			finish()
		}
		run = append(run, a)
		if a.Value != b.Value {
			differing++
		}
	}
	finish()
	return steps
}
