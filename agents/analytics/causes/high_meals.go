package causes

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func (s *scene) weighHigh() []finding {
	courses := s.courses()
	suspended := s.suspended()
	background := []finding{suspended, s.siteFailure(courses), s.rebound(courses), s.condition(record.Illness), s.condition(record.Stress)}
	undercounted := strongest(courses, s.undercounted).yieldingTo(background...)
	meal := strongest(courses, s.mealRise)
	if inferred := s.unloggedMealBolus(); inferred.Score > meal.Score {
		meal = inferred
	}
	if meal.Cause == "" && s.logsFood {
		meal = ruledOut(casefile.MealRise, casefile.Say("No meal was logged in the hours before the rise."))
	}
	return append(background, strongest(courses, s.lateBolus), strongest(courses, s.missedBolus), undercounted,
		strongest(courses, s.slowMeal), meal, s.dawnRise().yieldingTo(suspended), s.exerciseHigh())
}

// sayTiming says when a meal's bolus came.
func (s *scene) sayTiming(m Meal) casefile.Claim {
	delay, _ := m.Delay()
	dose := m.Boluses[0]
	if m.isLate() {
		dose = m.late
	}
	bolus, cited := "The bolus", facts()
	if dose.Amount.Known {
		bolus, cited = "The bolus of {0}", facts(casefile.FactAt("bolus", dose.Amount.Value, dose.At))
	}
	switch {
	case delay >= time.Minute:
		return say(append(cited, lasting("bolus_delay", m.At, dose.At)), "%s came {%d} after the meal.", bolus, len(cited))
	case delay <= -time.Minute:
		return say(append(cited, lasting("bolus_lead", dose.At, m.At)), "%s came {%d} before the meal.", bolus, len(cited))
	default:
		return say(cited, "%s was logged with the meal.", bolus)
	}
}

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
	label := fmt.Sprintf("Bolus %s after %s", record.FormatDuration(delay), c.Name(s.Person.Calendar))
	return found(casefile.LateBolus, score, label, append(evidence, s.sayRise(c)...)...)
}

// loggedMidRise catches a late bolus on a pump that stamps the carbs with the
// bolus's time: glucose was already climbing at the pace of food.
func (s *scene) loggedMidRise(c course) finding {
	dose := c.Boluses[0]
	then, ok := s.Glucose.Nearest(dose.At, 10*time.Minute)
	ahead := dose.At.Sub(s.Onset.At)
	earlier := s.mealsIn(record.Window{From: s.Onset.At.Add(-earlyPhase), To: c.At})
	if !ok || ahead < 15*time.Minute || c.At.Sub(dose.At).Abs() > oneDose || len(earlier) > 0 {
		return finding{}
	}
	risen := float64(then.Value - s.Onset.Value)
	score := likely * ramp(risen, 25, 50) * ramp(risen/ahead.Minutes(), 0.6, 1.1) * ramp(ahead, 100*time.Minute, 70*time.Minute)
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
	case link == 0 || !s.logsBoluses || c.TreatedLow:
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
	return found(casefile.MissedBolus, score, "No bolus logged with "+c.Name(s.Person.Calendar), append(evidence, s.sayRise(c)...)...)
}

func (s *scene) undercounted(c course) finding {
	if c.timely == 0 || c.isLate() || !c.Carbs.Known || c.part == 0 {
		return finding{}
	}
	if c.unusual() == 0 {
		if len(c.others) == 0 || c.part*c.prompt < 0.5 {
			return finding{}
		}
		return ruledOut(casefile.CarbsUndercounted, s.sayRise(c)...)
	}
	score := 0.85 * c.part * c.unusual() * c.early
	// A second wave, hours later, is the same meal's only if the first was the greater part.
	score *= max(c.prompt, ramp(s.Size()/max(c.rise(), 1), 0.7, 0.4))
	if usual := s.usualBolus(c.Meal); usual > 0 {
		score *= ramp(c.timely/usual, 0.4, 0.7) // A small bolus is reason enough.
	}
	if len(c.others) == 0 {
		score = min(score, likely)
	}
	if score == 0 {
		return finding{}
	}
	evidence := slices.Concat(s.sayRise(c), []casefile.Claim{s.sayMeal(c.Meal), s.sayTiming(c.Meal)})
	if len(c.others) == 0 {
		evidence = append(evidence, s.sayModelled()...)
	}
	return found(casefile.CarbsUndercounted, score, "Unusually large rise at "+c.Name(s.Person.Calendar), evidence...)
}

func (s *scene) mealRise(c course) finding {
	if c.TreatedLow {
		return finding{}
	}
	// A meal answers for a rise that began promptly, or that its like also show,
	// but not for a surprise that came hours later.
	surprise := c.unusual() * (1 - c.early)
	link := max(c.prompt*(1-surprise), (1-c.unusual())*ramp(c.expected/s.size(), 0.4, 0.8)*ramp(s.Onset.At.Sub(c.At), mealLasts, 2*time.Hour))
	if len(c.Boluses) == 0 {
		link = c.prompt * s.carbsSuffice(c)
	}
	score := ordinary * ramp(c.part, 0, 0.8) * link
	if c.timely > 0 {
		score *= 1 - 0.2*c.unusual()
	}
	if c.isReported() && c.prompt > 0 {
		score = max(score, likely*c.part)
	}
	if score == 0 {
		return finding{}
	}
	evidence := []casefile.Claim{s.sayMeal(c.Meal)}
	if len(c.Boluses) > 0 {
		evidence = append(evidence, s.sayTiming(c.Meal))
	}
	if usual := s.usualBolus(c.Meal); s.ratio > 0 && c.timely > 0 && !c.isLate() && c.timely < 0.7*usual {
		evidence = append(evidence, casefile.Say("At other meals, the usual bolus logged for that many carbs was {0}.",
			casefile.NewFact("usual_bolus", usual, s.History.Window)))
	}
	if c.start.Value > s.Person.Target.High-noise {
		evidence = append(evidence, casefile.Say("Glucose was already {0} at the meal.", glucoseFact(c.start)))
	}
	return found(casefile.MealRise, score, "Rise after "+c.Name(s.Person.Calendar), append(evidence, s.sayRise(c)...)...)
}

// unloggedMealBolus reads a bolus given in range, just as a rise began, as a sign of a meal.
func (s *scene) unloggedMealBolus() finding {
	return strongest(s.extras.In(record.Around(s.Onset.At, time.Hour, 30*time.Minute).Until(s.Extreme.At)), func(dose record.Event) finding {
		level, known := levelAt(s.Glucose, dose.At)
		if !known || level > float64(s.Person.Target.High) || dose.Amount.Value < 0.6*s.usualDose {
			return finding{}
		}
		return found(casefile.MealRise, ordinary*0.9, "Rise after a likely meal bolus", s.sayDose(dose), s.saySwing(),
			casefile.Say("No food was logged, but a bolus in range followed by a rise is the usual pattern of a meal."))
	})
}

var richFood = regexp.MustCompile(`(?i)pizza|burger|fries|chips|fried|curry|lasagn|carbonara|takeaway|take-?out|kebab|d[öo]ner|burrito|nachos|cheese|pommes|fatty|high.fat`)

// slowMeal is a long, gentle, late rise. Unlogged food looks much the same, so
// the meal must also have been rich, or have risen too little at first.
func (s *scene) slowMeal(c course) finding {
	toPeak := c.top.At.Sub(c.At)
	if c.TreatedLow || c.part == 0 || (len(c.Boluses) == 0 && s.logsBoluses && !s.loop) || c.isLate() {
		return finding{}
	}
	late := record.Window{From: c.At.Add(earlyPhase), To: c.top.At}
	shape := ramp(toPeak, 150*time.Minute, 210*time.Minute) * ramp(s.Onset.At.Sub(c.At), 5*time.Hour, 210*time.Minute) *
		ramp(steepest(s.Glucose, episodes.High, late, 45*time.Minute), 1.8, 1.1)
	evidence := []casefile.Claim{s.sayAhead("The meal was logged", c.At), s.saySwing()}
	strength := 0.3 + 0.3*ramp(c.Carbs.Value/max(s.usualMeal, 40), 1.2, 1.7)
	if sign, rich := s.richSign(c.Meal); rich {
		strength, evidence = 0.88, append(evidence, sign)
	}
	if c.Carbs.Known {
		evidence = append(evidence, s.sayMeal(c.Meal))
	}
	if shape == 0 {
		return finding{}
	}
	return found(casefile.SlowMeal, strength*shape*c.part, fmt.Sprintf("Slow rise %s after %s", brief(toPeak), c.Name(s.Person.Calendar)), evidence...)
}

func (s *scene) richSign(m Meal) (casefile.Claim, bool) {
	switch {
	case slices.ContainsFunc(m.Entries, func(e record.Event) bool { return richFood.MatchString(e.Text) || e.Duration >= mealLasts }):
		return casefile.Say("The entry describes a kind of food that is often slow to digest."), true
	case slices.ContainsFunc(m.Boluses, func(e record.Event) bool { return e.Duration >= time.Hour }):
		return casefile.Say("An extended bolus was logged with the meal."), true
	case slices.ContainsFunc(s.Events.In(record.Around(m.At, 0, earlyPhase)), func(e record.Event) bool { return e.Kind == record.Meal && e.Automatic }):
		return casefile.Say("Fat or protein was logged around the meal."), true
	default:
		return casefile.Claim{}, false
	}
}
