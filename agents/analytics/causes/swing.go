package causes

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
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
	// meantWithin is how far a remembered time may be from the episode.
	meantWithin   = time.Hour
	longestSwing  = 7 * time.Hour
	longestBreak  = 45 * time.Minute
	longestHidden = 3 * time.Hour
	// A move smaller than ownSwing is a ripple on the swing before it, and one
	// smaller than noise is not a change of direction at all.
	ownSwing record.Glucose = 50
	noise    record.Glucose = 20
)

// Pick finds the episode that a person means by a moment: the one under way,
// or else the nearest within an hour. An empty kind takes either. With no such
// episode it reports false, and gives the nearest of that kind if there is one.
func Pick(all []episodes.Episode, kind episodes.Kind, t time.Time) (nearest episodes.Episode, meant bool) {
	distance := func(e episodes.Episode) time.Duration { return max(e.From.Sub(t), t.Sub(e.To), 0) }
	for _, e := range all {
		if (kind == "" || e.Kind == kind) && (nearest.Kind == "" || distance(e) < distance(nearest)) {
			nearest = e
		}
	}
	return nearest, nearest.Kind != "" && distance(nearest) <= meantWithin
}

// Swings lists an episode's separate rises or falls, in time order. Each can
// be explained by passing the time of its extreme to ExplainAt.
func Swings(s record.Series, e episodes.Episode) []Swing {
	var swings []Swing
	for _, tip := range tips(s.In(e.Window), e) {
		swing := swingTo(s, e.Kind, tip)
		last := len(swings) - 1
		switch {
		case last < 0 || (swing.Onset.At.After(swings[last].Extreme.At) && swing.Size() >= float64(ownSwing)):
			swings = append(swings, swing)
		case swing.Size() > swings[last].Size()+float64(noise):
			swings[last] = swing
		}
	}
	return swings
}

// tips is the peaks of a high, or the troughs of a low, that stand clear of noise.
func tips(within record.Series, e episodes.Episode) []record.Reading {
	if len(within) == 0 {
		return []record.Reading{e.Extreme}
	}
	var all []record.Reading
	turn, outward := within[0], e.Kind.Sign()
	for _, r := range within {
		switch beyond := outward * (r.Value - turn.Value); {
		case beyond > 0:
			turn = r
		case beyond < -noise:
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

func mainSwing(s record.Series, e episodes.Episode) Swing {
	return slices.MaxFunc(Swings(s, e), func(a, b Swing) int { return int(a.Size() - b.Size()) })
}

// swingAt looks further back than ahead, since what came after a moment did not cause it.
func swingAt(s record.Series, e episodes.Episode, t time.Time) Swing {
	swings := Swings(s, e)
	begun := swings[0]
	for _, swing := range swings {
		if swing.Onset.At.Before(t) {
			begun = swing
		}
	}
	near := s.In(record.Around(t, time.Hour, 45*time.Minute).Intersect(e.Window))
	if len(near) == 0 {
		return begun
	}
	local := swingTo(s, e.Kind, furthest(near, e.Kind))
	if local.Size() >= float64(ownSwing) || (local.Size() > float64(noise) && t.Sub(begun.Extreme.At) > 3*time.Hour) {
		return local
	}
	return begun
}

// swingTo walks back from an extreme to the last turn or level stretch before it.
func swingTo(s record.Series, kind episodes.Kind, tip record.Reading) Swing {
	before := s.In(record.Around(tip.At, longestSwing, time.Second))
	if len(before) == 0 {
		return Swing{tip, tip}
	}
	depth := func(r record.Reading) record.Glucose { return kind.Sign() * (tip.Value - r.Value) }
	turn, progress := tip, tip
	for i := len(before) - 2; i >= 0; i-- {
		r := before[i]
		// A swing that is mostly hidden by a short gap is taken from before it.
		if gap := before[i+1].At.Sub(r.At); gap > longestBreak && (depth(turn) >= ownSwing || gap > longestHidden) {
			break
		}
		if depth(r) > depth(turn) {
			turn = r
		}
		if depth(r) > depth(progress)+noise/2 {
			progress = r
		}
		reversal, level := depth(turn)-depth(r), progress.At.Sub(r.At) > 90*time.Minute
		if reversal > ownSwing || (standsAlone(turn, depth(turn)) && (reversal > noise || level)) {
			break
		}
	}
	// After a level stretch, the move began at its end and not at its lowest wobble.
	for _, r := range slices.Backward(before) {
		if depth(turn)-depth(r) <= min(depth(turn)/8, noise/2) {
			return Swing{r, tip}
		}
	}
	return Swing{turn, tip}
}

// standsAlone reports whether a move from an onset is too large to be a ripple.
// A sensor's error grows with the reading, and so do the ripples.
func standsAlone(onset record.Reading, size record.Glucose) bool {
	return size >= max(ownSwing, onset.Value*0.3)
}

// furthest is the highest reading for a high, and the lowest for a low.
func furthest(s record.Series, kind episodes.Kind) record.Reading {
	best := s[0]
	for _, r := range s {
		if kind.Sign()*(r.Value-best.Value) > 0 {
			best = r
		}
	}
	return best
}

// levelAt is glucose at t with the noise of single readings averaged out.
func levelAt(s record.Series, t time.Time) (level float64, known bool) {
	near := s.In(record.Around(t, 8*time.Minute, 8*time.Minute))
	if len(near) == 0 {
		r, ok := s.Nearest(t, 20*time.Minute)
		return float64(r.Value), ok
	}
	for _, r := range near {
		level += float64(r.Value)
	}
	return level / float64(len(near)), true
}

// steepest is the fastest move over a span within w, in mg/dL a minute.
func steepest(s record.Series, kind episodes.Kind, w record.Window, span time.Duration) (pace float64) {
	for _, r := range s.In(w) {
		if later, ok := s.Nearest(r.At.Add(span), span/3); ok {
			pace = max(pace, float64(kind.Sign()*(later.Value-r.Value))/later.At.Sub(r.At).Minutes())
		}
	}
	return pace
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
