package causes

import (
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// exercise lowers glucose while it lasts and, after a long effort, through the night.
func (s *scene) exercise() finding {
	best := strongest(s.Events.During(s.leadUp(14*time.Hour)).Of(record.Exercise), func(e record.Event) finding {
		effort := 0.35 + 0.65*ramp(e.Duration, 20*time.Minute, time.Hour)
		if e.Duration == 0 {
			effort = 0.75
		}
		since := s.crossing().Sub(e.Window().To)
		score := effort * max(evident*ramp(since, 4*time.Hour, 90*time.Minute), 0.52*ramp(since, 14*time.Hour, 9*time.Hour)) *
			ramp(s.Extreme.At.Sub(e.At), 0, 20*time.Minute)
		if since < 45*time.Minute && s.crossing().After(e.At) {
			score = max(score, 0.6)
		}
		if e.Source == record.Reported && slices.Contains(s.reported, e) {
			score = max(score, 0.85)
		}
		label := "Low during exercise"
		if since >= 10*time.Minute {
			label = fmt.Sprintf("Low %s after exercise", brief(since))
		}
		if e.Duration == 0 {
			label = "Low after exercise"
		}
		return found(casefile.Exercise, score, label, s.sayExercise(e), s.saySwing())
	})
	if best.Score == 0 {
		if !s.logsExercise() {
			return finding{}
		}
		return ruledOut(casefile.Exercise, casefile.Say("No exercise was logged in the hours before the low."))
	}
	return best
}

func (s *scene) logsExercise() bool {
	return slices.ContainsFunc(s.Events, func(e record.Event) bool { return e.Kind == record.Exercise })
}

func (s *scene) sayExercise(e record.Event) casefile.Claim {
	switch {
	case e.Source == record.Reported:
		return s.sayReport(e)
	case e.Duration == 0:
		return s.sayAhead("Exercise was logged", e.At)
	default:
		return say(facts(lasting("exercise_duration", e.At, e.Window().To)), "The log shows {0} of exercise, from %s to %s.", s.clock(e.At), s.clock(e.Window().To))
	}
}

// compression is a sensor lain on: in sleep, a steady trace drops faster than
// the body can, and comes back to where it was with nothing eaten.
func (s *scene) compression() finding {
	e := s.episode
	asleep := len(s.Events.During(e.Window).Of(record.Sleep)) > 0 || s.Person.Calendar.TimeOfDay(e.From.Add(time.Hour)) < 8*time.Hour
	before, steady := levelAt(s.Glucose, e.From.Add(-35*time.Minute))
	earlier, _ := levelAt(s.Glucose, e.From.Add(-80*time.Minute))
	after, recovered := levelAt(s.Glucose, e.To.Add(30*time.Minute))
	if !asleep || !steady || !recovered || e.CutStart || e.CutEnd || after < float64(s.Person.Target.Low) || len(s.mealsIn(e.Widen(15*time.Minute, 0))) > 0 {
		return finding{}
	}
	depth := max(before-float64(e.Extreme.Value), 1)
	down := steepest(s.Glucose, episodes.Low, record.Around(e.From, 25*time.Minute, 10*time.Minute), 15*time.Minute)
	up := steepest(s.Glucose, episodes.High, record.Around(e.To, 25*time.Minute, 10*time.Minute), 15*time.Minute)
	// Calling a true low false is the worse mistake, so this is never more than likely.
	score := likely * ramp(depth, 20, 35) * ramp(down, 0.9, 1.7) * ramp(up, 0.7, 1.4) * ramp(e.Duration(), 150*time.Minute, 90*time.Minute) *
		ramp((earlier-before)/depth, 0.9, 0.4) * ramp(max(after-before, before-after)/depth, 1, 0.5)
	if score == 0 {
		return finding{}
	}
	from, _ := s.Glucose.Nearest(e.From.Add(-35*time.Minute), 20*time.Minute)
	back, _ := s.Glucose.Nearest(e.To.Add(30*time.Minute), 20*time.Minute)
	return found(casefile.CompressionLow, score, "Possible pressure on the sensor",
		say(facts(glucoseFact(from), glucoseFact(e.Extreme)), "The sensor read {0} at %s and {1} at %s.", s.clock(from.At), s.clock(e.Extreme.At)),
		say(facts(glucoseFact(back)), "It read {0} at %s, and no food was logged during the dip.", s.clock(back.At)),
		casefile.Say("A sudden dip and return during sleep often comes from lying on the sensor, but the trace alone cannot show that the low was false."))
}
