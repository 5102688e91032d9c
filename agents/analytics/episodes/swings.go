package episodes

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/internal/grid"
	"github.com/islet/islet/store/record"
)

// Swing is one rise to a peak, or one fall to a nadir.
type Swing struct{ Onset, Extreme record.Reading }

// Size is how far glucose moved.
func (s Swing) Size() float64 {
	return float64(max(s.Extreme.Value-s.Onset.Value, s.Onset.Value-s.Extreme.Value))
}

// Window runs from the onset to the extreme.
func (s Swing) Window() record.Window { return record.Window{From: s.Onset.At, To: s.Extreme.At} }

const (
	longestSwing = 7 * time.Hour
	// LongestHidden is the longest gap that a swing is followed across.
	LongestHidden = 3 * time.Hour
	// OwnSwing is the least move that is more than a ripple on the swing before it.
	OwnSwing record.Glucose = 50
	// Noise is the most that glucose can move with no change of direction.
	Noise record.Glucose = 20
)

// Swings lists an episode's separate rises or falls, in time order.
func Swings(s record.Series, e Episode) []Swing {
	var swings []Swing
	for _, tip := range tips(s.In(e.Window), e) {
		swing := SwingTo(s, e.Kind, tip)
		last := len(swings) - 1
		switch {
		case last < 0 || (swing.Onset.At.After(swings[last].Extreme.At) && swing.Size() >= float64(OwnSwing)):
			swings = append(swings, swing)
		case swing.Size() > swings[last].Size()+float64(Noise):
			swings[last] = swing
		}
	}
	return swings
}

// tips is the peaks of a high, or the troughs of a low, that stand clear of noise.
func tips(within record.Series, e Episode) []record.Reading {
	if len(within) == 0 {
		return []record.Reading{e.Extreme}
	}
	var all []record.Reading
	turn, outward := within[0], e.Kind.Sign()
	for _, r := range within {
		switch beyond := outward * (r.Value - turn.Value); {
		case beyond > 0:
			turn = r
		case beyond < -Noise:
			if outward == e.Kind.Sign() {
				all = append(all, turn)
			}
			turn, outward = r, -outward
		}
	}
	if outward == e.Kind.Sign() {
		all = append(all, turn)
	}
	return all
}

// SwingTo walks back from an extreme to the last turn or level stretch before it.
func SwingTo(s record.Series, kind Kind, tip record.Reading) Swing {
	before := s.In(record.Around(tip.At, longestSwing, time.Second))
	if len(before) == 0 {
		return Swing{tip, tip}
	}
	depth := func(r record.Reading) record.Glucose { return kind.Sign() * (tip.Value - r.Value) }
	turn, progress := tip, tip
	for i := len(before) - 2; i >= 0; i-- {
		r := before[i]
		// A swing that is mostly hidden by a short gap is taken from before it.
		if gap := before[i+1].Since(r); gap > grid.LongestBridge && (depth(turn) >= OwnSwing || gap > LongestHidden) {
			break
		}
		if depth(r) > depth(turn) {
			turn = r
		}
		if depth(r) > depth(progress)+Noise/2 {
			progress = r
		}
		reversal, level := depth(turn)-depth(r), progress.Since(r) > 90*time.Minute
		if reversal > OwnSwing || (standsAlone(turn, depth(turn)) && (reversal > Noise || level)) {
			break
		}
	}
	// After a level stretch, the move began at its end and not at its lowest wobble.
	for _, r := range slices.Backward(before) {
		if depth(turn)-depth(r) <= min(depth(turn)/8, Noise/2) {
			return Swing{r, tip}
		}
	}
	return Swing{turn, tip}
}

// standsAlone reports whether a move from an onset is too large to be a ripple.
// A sensor's error grows with the reading, and so do the ripples.
func standsAlone(onset record.Reading, size record.Glucose) bool {
	return size >= max(OwnSwing, onset.Value*0.3)
}

// onset is where the first swing began, or for an episode that was already
// under way by then, the move that took glucose out of range. It never lies across a gap.
func onset(s record.Series, e Episode) record.Reading {
	s = s.In(e.Widen(longestSwing, grid.LongestBridge))
	for i := s.Index(e.From.Add(time.Second)) - 1; i > 0; i-- {
		if s[i].Since(s[i-1]) > grid.LongestBridge {
			s = s[i:]
			break
		}
	}
	if first := Swings(s, e)[0].Onset; !first.At.After(e.From) {
		return first
	}
	return SwingTo(s, e.Kind, s[max(0, s.Index(e.From.Add(time.Second))-1)]).Onset
}
