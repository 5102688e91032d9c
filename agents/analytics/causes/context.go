package causes

import (
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	// contextReach is how near an entry must be to speak for a rise.
	contextReach = 90 * time.Minute
	// worthAsking is the lowest peak that Islet asks about unprompted.
	worthAsking record.Glucose = 200
)

// Unaccounted reports whether an episode is a rise to 200 mg/dL or more with no
// meal, note or answer from the person from 90 minutes before its onset until
// 90 minutes after its peak. A meal after the peak does not count, nor does a
// high whose rise a gap hides.
func Unaccounted(h record.History, e episodes.Episode) bool {
	if e.Kind != episodes.High || e.Extreme.Value < worthAsking || (e.CutStart && e.Extreme.Value-e.Onset.Value < noise) {
		return false
	}
	nearOnset, nearPeak := record.Around(e.Onset.At, contextReach, contextReach+time.Second), record.Around(e.Extreme.At, contextReach, contextReach+time.Second)
	return !slices.ContainsFunc(h.Events.During(record.Window{From: nearOnset.From, To: nearPeak.To}), func(entry record.Event) bool {
		near := nearOnset.Contains(entry.At) || nearPeak.Contains(entry.At)
		switch {
		case entry.Kind == record.Meal:
			return insulin.IsFood(entry) && (near || entry.Source == record.Reported) && !entry.At.After(e.Extreme.At)
		case entry.Source == record.Reported:
			return true
		default:
			return near && (entry.Kind == record.Note || entry.Kind == record.Illness || entry.Kind == record.Stress)
		}
	})
}

// condition weighs illness or stress, which only the person's word can show.
func (s *scene) condition(kind record.Kind) finding {
	cause, lingers, score := casefile.Illness, 24*time.Hour, 0.75
	if kind == record.Stress {
		cause, lingers, score = casefile.Stress, 4*time.Hour, 0.65
	}
	if s.episode.Kind == episodes.Low {
		score = 0.3 // Both more often raise glucose.
	}
	entries := s.Events.During(s.Window().Widen(lingers, time.Hour)).Where(func(e record.Event) bool { return speaksOf(e, kind) })
	return strongest(entries, func(e record.Event) finding {
		name := strings.ToLower(kind.Label())
		switch {
		case e.Duration > 0 && s.Onset.At.Sub(e.Window().To) > contextReach:
			return finding{}
		case slices.Contains(s.reported, e):
			return found(cause, max(score+0.1, 0.6), "Reported "+name, s.sayReport(e), s.saySwing())
		case e.Source == record.Reported:
			return found(cause, score, "Reported "+name, s.sayReport(e), s.saySwing())
		case e.Kind == record.Note:
			return found(cause, score-0.05, "A note mentions "+name, s.sayAhead("A note that mentions "+name+" was logged", e.At), s.saySwing())
		default:
			return found(cause, score, "During logged "+name, s.sayAhead(kind.Label()+" was logged", e.At), s.saySwing())
		}
	})
}

var reportNames = map[record.Kind]string{
	record.Meal:         "a meal",
	record.Exercise:     "exercise",
	record.Illness:      "illness",
	record.Stress:       "stress",
	record.SiteChange:   "a site change",
	record.SensorChange: "a sensor change",
	record.Sleep:        "sleep",
	record.Bolus:        "a bolus",
}

func (s *scene) sayReport(e record.Event) casefile.Claim {
	if e.Kind == record.Meal && e.Amount.Known {
		return s.sayAhead("You reported {0} of carbs", e.At, casefile.FactAt("carbs", e.Amount.Value, e.At))
	}
	if name, ok := reportNames[e.Kind]; ok {
		return s.sayAhead("You reported "+name, e.At)
	}
	for _, kind := range []record.Kind{record.Illness, record.Stress} {
		if speaksOf(e, kind) {
			return s.sayAhead("You reported "+reportNames[kind]+" in a note", e.At)
		}
	}
	return s.sayAhead("You reported something in a note", e.At)
}

// reportsNotIn acknowledges each answer that the leading cause did not use.
func (s *scene) reportsNotIn(evidence []casefile.Claim) []casefile.Claim {
	var claims []casefile.Claim
	for _, e := range s.reported {
		claim := s.sayReport(e)
		same := func(other casefile.Claim) bool { return other.Text == claim.Text }
		if !slices.ContainsFunc(evidence, same) && !slices.ContainsFunc(claims, same) {
			claims = append(claims, claim)
		}
	}
	return claims
}
