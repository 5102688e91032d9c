package causes

import (
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func (s *scene) lateBolus(c course) finding {
	delay, bolused := c.Delay()
	link := c.part * c.prompt
	if !bolused {
		return finding{}
	}
	if !c.isLate() {
		if f := s.loggedMidRise(c); f.Score > 0 || link < 0.5 {
			return f
		}
		return ruledOut(casefile.LateBolus, s.sayTiming(c.Meal))
	}
	score := evident * link * ramp(delay, 10*time.Minute, 40*time.Minute) * s.carbsSuffice(c)
	if score == 0 {
		return finding{}
	}
	evidence := []casefile.Claim{s.sayTiming(c.Meal), s.sayMeal(c.Meal)}
	if then, ok := s.Glucose.Nearest(c.late.At, 10*time.Minute); ok && then.Value > c.start.Value+noise {
		evidence = append(evidence, casefile.Say("By the time of the bolus, glucose had reached {0}.", glucoseFact(then)))
	}
	label := fmt.Sprintf("Bolus %s after %s", record.FormatDuration(delay), s.name(c.Meal))
	return found(casefile.LateBolus, score, label, append(evidence, s.sayRise(c)...)...)
}

// loggedMidRise catches a late bolus on a pump that stamps the carbs with the
// bolus's time: glucose was already climbing at the pace of food.
func (s *scene) loggedMidRise(c course) finding {
	dose := c.mainBolus()
	then, ok := s.Glucose.Nearest(dose.At, 10*time.Minute)
	ahead := dose.At.Sub(s.Onset.At)
	earlier := s.mealsIn(record.Window{From: s.Onset.At.Add(-earlyPhase), To: c.At})
	rival := slices.ContainsFunc(earlier, func(m Meal) bool {
		return !m.Carbs.Known || m.Carbs.Value > c.Carbs.Value/2 || s.Onset.At.Sub(m.At) < time.Hour
	})
	if !ok || ahead < 15*time.Minute || c.At.Sub(dose.At).Abs() > oneDose || rival {
		return finding{}
	}
	if s.Onset.Value < s.Person.Target.Low { // A climb out of a low is no sign of this meal.
		return finding{}
	}
	risen := float64(then.Value - s.Onset.Value)
	score := likely * ramp(risen, 25, 50) * ramp(risen/ahead.Minutes(), 0.6, 1.1) * ramp(ahead, 100*time.Minute, 70*time.Minute) * s.carbsSuffice(c)
	if score == 0 {
		return finding{}
	}
	return found(casefile.LateBolus, score, fmt.Sprintf("Bolus %s into the rise", record.FormatDuration(ahead)),
		say(facts(between("rise", risen, s.Onset.At, then.At)), "Glucose began to rise at %s, and rose by {0} before the meal and its bolus were logged.", s.clock(s.Onset.At)),
		s.sayMeal(c.Meal), s.sayDose(dose))
}

// carbsSuffice grades whether a meal's carbs, with no insulin, could make such a rise.
func (s *scene) carbsSuffice(c course) float64 {
	if !c.Carbs.Known {
		return 1
	}
	return max(ramp(c.Carbs.Value*s.perGram/s.size(), 0.2, 0.6), ramp(c.Carbs.Value/max(s.usualMeal, 30), 0.35, 0.65))
}

func (s *scene) missedBolus(c course) finding {
	link := c.part * c.prompt
	switch {
	case link == 0 || !s.logsBoluses || c.TreatedLow || (len(c.Boluses) == 0 && s.sharesBolus(c.Meal)):
		return finding{}
	case len(c.Boluses) > 0 && link < 0.5:
		return finding{}
	case len(c.Boluses) > 0:
		return ruledOut(casefile.MissedBolus, s.sayTiming(c.Meal))
	}
	// Some people leave every meal to their loop, and for them this is an ordinary meal.
	score := evident * link * s.carbsSuffice(c) * ramp(s.bolusesMeals, 0.15, 0.5)
	evidence := []casefile.Claim{s.sayMeal(c.Meal), casefile.Say("No bolus was logged with that meal.")}
	if later := s.extras.In(record.Window{From: c.At, To: s.Extreme.At}); len(later) > 0 {
		evidence = append(evidence, s.sayDose(later[0]))
	}
	firstHour := record.Around(c.At, 0, time.Hour)
	if units := s.automaticUnits(firstHour); units > 0 {
		evidence[1] = casefile.Say("No manual bolus was logged with that meal.")
		evidence = append(evidence, casefile.Say("Automatic boluses after it came to {0}.", casefile.NewFact("bolus", units, firstHour)))
		if usual := s.usualBolus(c.Meal); usual > 0 {
			score *= ramp(units/usual, 1.3, 0.6)
		}
	}
	if score == 0 {
		return finding{}
	}
	c.others = nil // Meals with a bolus are no measure of one without.
	return found(casefile.MissedBolus, score, "No bolus logged with "+s.name(c.Meal), append(evidence, s.sayRise(c)...)...)
}

// sharesBolus reports whether a bolus counted with a neighbouring meal may have been for this one too.
func (s *scene) sharesBolus(m Meal) bool {
	if len(s.doses.In(record.Around(m.At, onTime, onTime))) > 0 {
		return true
	}
	near, usual := record.Around(m.At, shortestResponse, 45*time.Minute), 0.0
	for _, other := range s.mealsIn(near) {
		usual += s.usualBolus(other)
	}
	return usual > 0 && s.doses.In(near).Total() >= 0.85*usual
}
