package causes

import (
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
)

// Refer is an episode as runs and requests for context point at it.
func Refer(e episodes.Episode) casefile.Episode {
	return casefile.Episode{Low: e.Kind == episodes.Low, Window: e.Window, Onset: e.Onset.At, ExtremeAt: e.Extreme.At, Extreme: e.Extreme.Value}
}

// Refer points at the swing that was explained, so that a request for context
// asks about the moment that the evidence names.
func (x Explanation) Refer(e episodes.Episode) casefile.Episode {
	if e.Extreme.At.Before(x.Swing.Onset.At) || e.Extreme.At.Sub(x.Swing.Extreme.At) > earlyPhase {
		e.Extreme = x.Swing.Extreme // The episode's own belongs to another swing.
	}
	e.Onset = x.Swing.Onset
	return Refer(e)
}
