package causes

import (
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func (s *scene) unexplained() finding {
	evidence := []casefile.Claim{s.saySwing()}
	if s.episode.Kind == episodes.High {
		evidence = append(evidence, s.sayAroundRise()...)
	} else if s.logsBoluses && len(s.doses.In(s.acting())) == 0 {
		evidence = append(evidence, casefile.Say("No manual bolus was logged in the hours before the low."))
	}
	label := "Nothing logged accounts for it"
	if len(s.reported) > 0 {
		label = "Your entry noted, cause unclear"
	}
	return found(casefile.Unexplained, leads, label, append(evidence, s.sayModelled()...)...)
}

// sayAroundRise gives what the record does hold near a rise that it cannot account for.
func (s *scene) sayAroundRise() (claims []casefile.Claim) {
	near := record.Window{From: s.Onset.At.Add(-contextReach), To: s.Extreme.At}
	switch {
	case s.startUnseen():
	case s.Size() < float64(ownSwing) && s.Onset.Value > s.Person.Target.High-2*noise:
		claims = append(claims, casefile.Say("Glucose was already {0} when this small rise began.", glucoseFact(s.Onset)))
	case s.logsFood && len(s.mealsIn(near)) == 0:
		claims = append(claims, casefile.Say("No food was logged around the start of the rise."))
	}
	if meals := s.mealsIn(near.Widen(mealLasts-contextReach, 0)); len(meals) > 0 {
		claims = append(claims, s.sayMeal(meals[len(meals)-1]))
	}
	if doses := s.extras.In(near); len(doses) > 0 {
		claims = append(claims, s.sayDose(doses[0]))
	}
	return claims
}

// startUnseen reports whether glucose was already out of range when the readings resumed.
func (s *scene) startUnseen() bool {
	return s.episode.CutStart && s.Onset.At.Sub(s.episode.From).Abs() < 15*time.Minute && s.Size() < float64(ownSwing)
}

// unseen says what the record cannot show, and what share of confidence that leaves.
func (s *scene) unseen() (sentences []string, sight float64) {
	sight = 1
	var lacking []string
	for _, kind := range []struct {
		name    string
		missing bool
		leaves  float64
	}{
		{"food", !s.logsFood, 0.85},
		{"bolus", !s.logsBoluses, 0.8},
		{"basal", s.logsBoluses && !s.pump && !s.injects, 0.95},
		{"exercise", s.episode.Kind == episodes.Low && !s.logsExercise(), 0.95},
	} {
		if kind.missing {
			lacking, sight = append(lacking, kind.name), sight*kind.leaves
		}
	}
	if len(lacking) > 0 {
		sentences = append(sentences, "The record holds little or no "+anyOf(lacking)+" data for that time, so I could not weigh that.")
	}
	if s.summed {
		sentences, sight = append(sentences, "The record does not show when the pump gave its automatic insulin."), sight*0.95
	}
	if len(episodes.Gaps(s.Glucose, s.Window().Widen(time.Hour, 0))) > 0 {
		sentences, sight = append(sentences, "A sensor gap may hide how it began."), sight*0.8
	}
	if s.Extreme.Limit != record.NoLimit || slices.Contains([]record.Glucose{record.SensorFloor, record.SensorCeiling}, s.Extreme.Value) {
		sentences = append(sentences, "Glucose reached the end of the sensor's range, so the true extreme is unknown.")
	}
	return sentences, sight
}

func anyOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
