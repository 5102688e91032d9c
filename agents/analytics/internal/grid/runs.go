package grid

import (
	"time"

	"github.com/islet/islet/store/record"
)

const (
	shortestRun = 15 * time.Minute
	extendedRun = 2 * time.Hour
)

// Rule defines one kind of consensus episode.
type Rule struct {
	// An episode starts once points have passed starts for long enough, and
	// ends once they have failed holds for 15 minutes.
	starts, holds beyond
	lasts         time.Duration
}

// beyond is the values above a threshold or, with a sign of -1, below it.
type beyond struct{ sign, threshold float64 }

// Below is the rule for a low.
func Below(threshold record.Glucose) Rule {
	low := beyond{-1, float64(threshold)}
	return Rule{low, low, shortestRun}
}

// Above is the rule for a high.
func Above(threshold record.Glucose) Rule {
	high := beyond{1, float64(threshold)}
	return Rule{high, high, shortestRun}
}

// ExtendedLow needs more than two hours below the range.
func ExtendedLow(target record.Target) Rule {
	rule := Below(target.Low)
	rule.lasts = extendedRun + time.Second
	return rule
}

// ExtendedHigh needs two hours in the very high band, and runs until back in
// range. A range that reaches into that band moves its start up too.
func ExtendedHigh(target record.Target) Rule {
	return Rule{Above(max(record.VeryHighAbove, target.High)).starts, Above(target.High).holds, extendedRun}
}

// Run is one episode.
type Run struct {
	record.Window
	// CutStart and CutEnd say that the data ran out before glucose was seen on
	// the other side of the threshold.
	CutStart, CutEnd bool
}

// Runs finds a rule's episodes in time order. None spans a gap.
func (g Grid) Runs(rule Rule) []Run {
	toStart, toEnd := g.points(rule.lasts), g.points(shortestRun)
	var runs []Run
	for _, piece := range g.Pieces {
		values := piece.Values
		for from := 0; ; {
			start := firstRun(values, from, toStart, rule.starts, true)
			if start == len(values) {
				break
			}
			// Looking from the next point on means that every run moves the search forward.
			end := firstRun(values, start+1, toEnd, rule.holds, false)
			window := record.Window{From: g.Time(piece.First + start), To: g.Time(piece.First + end)}
			runs = append(runs, Run{window, start == 0, end == len(values)})
			from = end
		}
	}
	return runs
}

func (g Grid) points(d time.Duration) int { return int((d + g.Step - 1) / g.Step) }

// firstRun finds where length values in a row first lie beyond, or first do not, or else the end.
func firstRun(values []float64, from, length int, b beyond, wanted bool) int {
	for start, i := from, from; i < len(values); i++ {
		if isBeyond := b.sign*values[i] > b.sign*b.threshold; isBeyond != wanted {
			start = i + 1
		} else if i+1-start >= length {
			return start
		}
	}
	return len(values)
}
