package causes

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

const (
	// meantWithin is how far a remembered time may be from the episode.
	meantWithin  = time.Hour
	longestBreak = 45 * time.Minute
	ownSwing     = episodes.OwnSwing
	noise        = episodes.Noise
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

func mainSwing(s record.Series, e episodes.Episode) episodes.Swing {
	return slices.MaxFunc(episodes.Swings(s, e), func(a, b episodes.Swing) int { return int(a.Size() - b.Size()) })
}

// swingAt looks further back than ahead, since what came after a moment did not cause it.
func swingAt(s record.Series, e episodes.Episode, t time.Time) episodes.Swing {
	swings := episodes.Swings(s, e)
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
	local := episodes.SwingTo(s, e.Kind, furthest(near, e.Kind))
	if local.Size() >= float64(ownSwing) || (local.Size() > float64(noise) && t.Sub(begun.Extreme.At) > 3*time.Hour) {
		return local
	}
	return begun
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
