package causes

import (
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
)

// Refer is an episode as runs and requests for context point at it.
func Refer(e episodes.Episode) casefile.Episode {
	return casefile.Episode{Low: e.Kind == episodes.Low, Window: e.Window, Onset: e.Onset.At, ExtremeAt: e.Extreme.At, Extreme: e.Extreme.Value}
}
