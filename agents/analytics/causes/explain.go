// Package causes weighs the possible reasons for a high or a low against a
// person's record. Each cause is scored on its own evidence, and must beat
// "nothing logged accounts for it" to lead.
package causes

import (
	"cmp"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Explanation is the likeliest reading of one high or low.
type Explanation struct {
	Cause casefile.Cause
	// Confidence runs from 0 to 1. It falls with a close rival and with what the
	// record cannot show, and is low when the cause is Unexplained.
	Confidence float64
	// Label annotates a chart: "Bolus 52 min after dinner". It holds no glucose value.
	Label string
	// Swing is the rise or fall that was explained. A long high can have several.
	Swing   episodes.Swing
	Leading Verdict
	// Contributors also have support, the strongest first.
	Contributors, RuledOut []Verdict
	// Unseen says in sentences what the record cannot show.
	Unseen []string
	// Reported is what the person told Islet about that time.
	Reported record.Events
}

// Verdict is how one cause fared.
type Verdict struct {
	Cause casefile.Cause
	// Score runs from 0, ruled out, to 1.
	Score    float64
	Evidence []casefile.Claim
}

// finding is a verdict with its chart label. The zero value says nothing either way.
type finding struct {
	Verdict
	label string
}

func found(cause casefile.Cause, score float64, label string, evidence ...casefile.Claim) finding {
	return finding{Verdict{cause, score, evidence}, label}
}

func ruledOut(cause casefile.Cause, evidence ...casefile.Claim) finding {
	return found(cause, 0, "", evidence...)
}

// yieldingTo weakens a cause that is inferred from the trace alone, where the
// record holds another that leaves the same trace.
func (f finding) yieldingTo(others ...finding) finding {
	best := 0.0
	for _, other := range others {
		best = max(best, other.Score)
	}
	f.Score *= 1 - 0.6*ramp(best, leads, likely)
	return f
}

// The scale of scores.
const (
	// contributes is the least that is worth a mention.
	contributes = 0.25
	// leads is what a cause must beat to be named.
	leads = 0.4
	// ordinary is for a cause that fits, but that is also there on most good days.
	ordinary = 0.55
	// likely is for a cause whose pattern is there in part, or only by inference.
	likely = 0.7
	// evident is for a cause whose whole pattern is in the record.
	evident = 0.95
)

const (
	lookBack  = 21 * 24 * time.Hour
	lookAhead = 6 * time.Hour
)

// Window is the history that explaining an episode reads. More changes nothing.
func Window(e episodes.Episode) record.Window { return e.Widen(lookBack, lookAhead) }

// Explain explains an episode by its largest rise or fall.
func Explain(h record.History, e episodes.Episode) Explanation {
	h = h.Within(Window(e))
	return explain(h, e, mainSwing(h.Glucose, e))
}

// ExplainAt explains the rise or fall that brought glucose to where it was around t.
func ExplainAt(h record.History, e episodes.Episode, t time.Time) Explanation {
	h = h.Within(Window(e))
	return explain(h, e, swingAt(h.Glucose, e, t))
}

func explain(h record.History, e episodes.Episode, swing episodes.Swing) Explanation {
	s := newScene(h, e, swing)
	weigh := s.weighHigh
	if e.Kind == episodes.Low {
		weigh = s.weighLow
	}
	findings := weigh()
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(b.Score, a.Score) })
	if findings[0].Score <= leads {
		findings = slices.Insert(findings, 0, s.unexplained())
	}

	leading := findings[0]
	x := Explanation{Cause: leading.Cause, Label: leading.label, Swing: swing, Leading: leading.Verdict, Reported: s.reported}
	for _, f := range findings[1:] {
		switch {
		case len(f.Evidence) == 0 || refines(leading.Cause, f.Cause):
		case f.Score >= contributes:
			x.Contributors = append(x.Contributors, f.Verdict)
		case f.Score == 0:
			x.RuledOut = append(x.RuledOut, f.Verdict)
		}
	}
	x.Leading.Evidence = slices.Concat(x.Leading.Evidence, s.reportsNotIn(x.Leading.Evidence), s.sayMeter())
	var sight float64
	x.Unseen, sight = s.unseen()
	x.Confidence = confidence(x) * sight
	return x
}

// refines reports whether the leading cause already says all that the other does.
func refines(leading, other casefile.Cause) bool {
	switch leading {
	case casefile.LateBolus, casefile.MissedBolus, casefile.CarbsUndercounted, casefile.SlowMeal:
		return other == casefile.MealRise
	case casefile.StackedBoluses:
		return other == casefile.BolusWithoutCarbs || other == casefile.FallAfterBolus
	case casefile.BolusWithoutCarbs, casefile.MealBolusLow:
		return other == casefile.FallAfterBolus
	default:
		return false
	}
}

// confidence is the leading score, less up to two fifths for a rival as strong.
func confidence(x Explanation) float64 {
	rival := 0.0
	if len(x.Contributors) > 0 {
		rival = x.Contributors[0].Score / x.Leading.Score
	}
	return x.Leading.Score * (1 - 0.4*rival*rival*rival)
}

// ramp is 0 at none and 1 at full, a straight line between and level beyond.
// Evidence is graded this way so that no verdict hangs on one threshold.
func ramp[T ~float64 | ~int64 | ~int](value, none, full T) float64 {
	return min(max(float64(value-none)/float64(full-none), 0), 1)
}

// strongest picks the best of several readings of one cause, the later on a tie.
func strongest[T any](items []T, weigh func(T) finding) (best finding) {
	for _, item := range items {
		if f := weigh(item); f.Cause != "" && f.Score >= best.Score {
			best = f
		}
	}
	return best
}
