package causes

import (
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/record"
)

// scene is one swing, with all that each cause is weighed against.
type scene struct {
	*diary
	habits
	episodes.Swing
	episode  episodes.Episode
	curve    insulin.Curve
	reported record.Events
}

func newScene(h record.History, e episodes.Episode, swing episodes.Swing) *scene {
	d := newDiary(h)
	s := &scene{diary: d, habits: d.habitsAt(swing.Extreme.At), Swing: swing, episode: e, curve: insulin.CurveAt(h, swing.Extreme.At)}
	// An answer is placed at the episode's onset, whichever of its swings is being explained.
	answers := swing.Window().Widen(max(swing.Onset.At.Sub(e.Onset.At), 0)+contextReach, time.Second)
	s.reported = h.Events.During(answers).Where(isReported)
	return s
}

// answers reports whether an entry lies where an answer to "what happened?" is placed.
func (s *scene) answers(e record.Event) bool {
	return min(e.At.Sub(s.Onset.At).Abs(), e.At.Sub(s.episode.Onset.At).Abs()) <= contextReach
}

// leadUp is the given time before the extreme.
func (s *scene) leadUp(d time.Duration) record.Window { return record.Around(s.Extreme.At, d, 0) }

// size is the swing's, but never so small that any trifle would account for it.
func (s *scene) size() float64 { return max(s.Size(), float64(ownSwing)) }

// actedDuring is the share of a dose given at t that acted during the swing.
func (s *scene) actedDuring(t time.Time) float64 {
	left := func(then time.Time) float64 {
		if t.After(then) {
			return 1
		}
		return s.curve.Remaining(then.Sub(t))
	}
	return left(s.Onset.At) - left(s.Extreme.At)
}

// modelled is the change over the swing that logged carbs and insulin alone point to.
func (s *scene) modelled() float64 {
	const absorption = 3 * time.Hour
	change := 0.0
	for _, e := range s.Events.In(s.Window().Widen(absorption, 0)).Of(record.Meal) {
		absorbed := ramp(s.Extreme.At.Sub(e.At), 0, absorption) - ramp(s.Onset.At.Sub(e.At), 0, absorption)
		change += e.Amount.Value * absorbed * s.perGram
	}
	for _, dose := range insulin.Doses(s.History, s.Window().Widen(s.curve.Action(), 0)) {
		change -= dose.Units * s.actedDuring(dose.At) * s.perUnit
	}
	return change
}
