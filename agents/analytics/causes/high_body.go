package causes

import (
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// rebound is a rise that set out from a low, most surely with carbs to treat it.
func (s *scene) rebound(courses []course) finding {
	before := s.Glucose.In(record.Around(s.Onset.At, 75*time.Minute, 15*time.Minute))
	if len(before) == 0 || s.startUnseen() {
		return finding{}
	}
	nadir := furthest(before, episodes.Low)
	low := ramp(nadir.Value, s.Person.Target.Low+10, s.Person.Target.Low)
	lowest := casefile.NewFact("nadir", float64(nadir.Value), record.Window{From: before[0].At, To: before[len(before)-1].End()})
	lowest.At = nadir.At
	if low == 0 {
		return ruledOut(casefile.ReboundAfterLow, casefile.Say("The lowest reading just before the rise was {0}.", lowest))
	}
	evidence := []casefile.Claim{say(facts(lowest), "Before the rise, glucose reached a lowest reading of {0} at %s.", s.clock(nadir.At))}

	grams := 0.0
	for _, m := range s.mealsIn(record.Around(nadir.At, time.Hour, time.Hour).Until(s.Extreme.At)) {
		if m.TreatedLow {
			grams += m.Carbs.Value
			if !m.Carbs.Known {
				grams += s.size() / s.perGram
			}
			evidence = append(evidence, s.sayTreatment(m))
		}
	}
	score := low * (0.3 + (evident-0.3)*ramp(grams*s.perGram/s.size(), 0.2, 0.7))
	if grams == 0 { // Many people never log what they take for a low.
		score = 0.6 * ramp(nadir.Value, s.Person.Target.Low+2, s.Person.Target.Low-5)
		evidence = append(evidence, casefile.Say("No carbs were logged for the low itself."))
	}
	// Fast carbs are spent in two hours, and a plateful takes longer.
	lasts := earlyPhase + time.Duration(3*min(grams, 100))*time.Minute
	// A pump that stopped for the low carries the rise on, as the insulin is missed.
	if p, ok := s.stopAround(nadir.At); ok {
		lasts += p.Duration()
		evidence = append(evidence, say(facts(lasting("pause_duration", p.From, p.To)), "Basal delivery was stopped for {0}, from %s to %s.", s.clock(p.From), s.clock(p.To)))
	}
	score *= ramp(s.climb(nadir.At, s.Onset, lasts)/s.size(), 0.3, 0.75)
	// A proper meal in the same rise takes its share.
	share := 1.0
	for _, c := range courses {
		if !c.TreatedLow && !s.wentLowAfter(c.Meal) && c.part*c.prompt > 0.5 {
			share = min(share, 0.55+0.45*ramp(grams/max(c.Carbs.Value, 1), 0.3, 1))
		}
	}
	if score == 0 {
		return finding{}
	}
	return found(casefile.ReboundAfterLow, score*share, "Rebound after a low", append(evidence, s.saySwing())...)
}

func (s *scene) sayTreatment(m Meal) casefile.Claim {
	if m.isReported() || !m.Carbs.Known {
		return s.sayMeal(m)
	}
	return say(facts(carbsFact(m)), "The log shows {0} of carbs at %s, around the low.", s.clock(m.At))
}

// The hours in which waking hormones raise glucose.
const (
	dawnFrom = 3 * time.Hour
	dawnTo   = 8 * time.Hour
)

// dawnRise is a gentle, fasting rise in the early morning, most surely one that recurs.
func (s *scene) dawnRise() finding {
	cal := s.Person.Calendar
	today := cal.Date(s.Extreme.At)
	dawn, ok := s.fastingDawn(today)
	if !ok || !dawn.Window().Overlaps(s.Window()) {
		return finding{}
	}
	shared := float64(dawn.Extreme.Value - max(dawn.Onset.Value, s.Onset.Value))
	// An unlogged breakfast is later and steeper.
	gentlest := 0.8 + 0.5*ramp(s.Onset.At.Sub(cal.At(today, 0)), 6*time.Hour, 5*time.Hour)
	pace := steepest(s.Glucose, episodes.High, dawn.Window().Widen(0, -30*time.Minute), 45*time.Minute)
	score := ramp(shared/s.size(), 0.25, 0.65) * ramp(pace, gentlest+0.6, gentlest)
	if score == 0 {
		return finding{}
	}
	evidence := []casefile.Claim{say(facts(casefile.NewFact("rise", dawn.Size(), dawn.Window())),
		"Glucose rose gradually by {0} between %s and %s, with no food logged.", s.clock(dawn.Onset.At), s.clock(dawn.Extreme.At))}
	var rises []float64
	earlier := record.DaysEnding(today-1, 14)
	for date := earlier.First; date <= earlier.Last; date++ {
		if other, ok := s.fastingDawn(date); ok {
			rises = append(rises, float64(other.Extreme.Value-other.Onset.Value))
		}
	}
	recurs := 0.0
	if len(rises) >= fewest {
		recurs = ramp(median(rises), 10, 25)
	}
	if recurs > 0 {
		evidence = append(evidence, casefile.Say("Across {0} earlier mornings, the usual rise over those hours was {1}.",
			casefile.NewFact("morning_count", float64(len(rises)), cal.Window(earlier)), casefile.NewFact("usual_rise", median(rises), cal.Window(earlier))))
	}
	return found(casefile.DawnRise, score*(0.6+0.25*recurs), "Early-morning rise", evidence...)
}

// fastingDawn runs from the lowest reading of the small hours to the highest just before breakfast.
func (s *scene) fastingDawn(date record.Date) (episodes.Swing, bool) {
	w := record.Window{From: s.Person.Calendar.At(date, dawnFrom), To: s.Person.Calendar.At(date, dawnTo)}.Until(s.Extreme.End())
	if meals := s.mealsIn(w.Widen(3*time.Hour, 0)); len(meals) > 0 {
		w = w.Until(meals[0].At)
	}
	readings := s.Glucose.In(w)
	if w.Duration() < 2*time.Hour || readings.Covered() < w.Duration()*7/10 {
		return episodes.Swing{}, false
	}
	small := len(readings)/3 + 1
	return episodes.Swing{Onset: furthest(readings[:small], episodes.Low), Extreme: furthest(readings[min(2*small, len(readings)-1):], episodes.High)}, true
}

// exerciseHigh is a rise during hard effort. Most exercise lowers glucose, so
// it leads only on the person's word or when the rise began with it.
func (s *scene) exerciseHigh() finding {
	near := s.Events.During(record.Around(s.Onset.At, 0, 15*time.Minute))
	return strongest(append(near, s.reported...).Of(record.Exercise), func(e record.Event) finding {
		switch {
		case isReported(e) && s.answers(e):
			return found(casefile.Exercise, likely, "Rise around reported exercise", s.sayReport(e), s.saySwing())
		case s.logsFood && e.Window().Widen(15*time.Minute, -10*time.Minute).Contains(s.Onset.At) && e.Duration >= 30*time.Minute:
			during := s.climb(e.At, s.Onset, e.Duration+30*time.Minute)
			if score := 0.5 * ramp(during/s.size(), 0.5, 0.9); score > 0 {
				return found(casefile.Exercise, score, "Rise around exercise", s.sayExercise(e), s.saySwing())
			}
		}
		return finding{}
	})
}
