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

func (s *scene) undercounted(c course) finding {
	if c.timely == 0 || c.isLate() || !c.Carbs.Known || c.part == 0 {
		return finding{}
	}
	if c.unusual() == 0 {
		// Only a rise that the person can see is like their others rules this out.
		if len(c.others) == 0 || c.part*c.prompt < 0.5 || c.rise()-c.usualRise() > float64(noise) {
			return finding{}
		}
		return ruledOut(casefile.CarbsUndercounted, s.sayRise(c)...)
	}
	score := 0.85 * c.part * c.unusual() * c.early
	// A second wave, hours later, is the same meal's only if the first was the greater part.
	score *= max(c.prompt, ramp(s.Size()/max(c.rise(), 1), 0.65, 0.35))
	if s.wentLowAfter(c.Meal) {
		score *= 0.4
	}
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
	return found(casefile.CarbsUndercounted, score, "Unusual rise after "+s.name(c.Meal), evidence...)
}

// wentLowAfter reports a low between a meal and the rise, when more was likely eaten.
func (s *scene) wentLowAfter(m Meal) bool {
	return s.Onset.Value < s.Person.Target.Low && s.Onset.At.Sub(m.At) > 40*time.Minute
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
	if c.start.Value > s.Person.Target.High-noise {
		evidence = append(evidence, casefile.Say("Glucose was already {0} at the meal.", glucoseFact(c.start)))
	}
	return found(casefile.MealRise, score, "Rise after "+s.name(c.Meal), append(evidence, s.sayRise(c)...)...)
}

// reportedMeal takes the person's word, even where the rise has no meal's shape.
func (s *scene) reportedMeal() finding {
	return strongest(s.reported.Of(record.Meal), func(e record.Event) finding {
		if e.At.After(s.Extreme.At) || !s.answers(e) {
			return finding{}
		}
		return found(casefile.MealRise, ordinary*0.9, "Rise after a reported meal", s.sayReport(e), s.saySwing())
	})
}

// unloggedMealBolus reads a full-sized bolus, just as a rise began, as a sign of a meal.
func (s *scene) unloggedMealBolus() finding {
	return strongest(s.extras.In(record.Around(s.Onset.At, time.Hour, 30*time.Minute).Until(s.Extreme.At)), func(dose record.Event) finding {
		if s.Onset.Value > s.Person.Target.High || s.Size() < float64(ownSwing) || dose.Amount.Value < 0.6*s.usualDose {
			return finding{}
		}
		return found(casefile.MealRise, ordinary*0.9, "Rise after a likely meal bolus", s.sayDose(dose), s.saySwing(),
			casefile.Say("No food was logged with it, but a bolus at the start of a rise is the usual pattern of a meal."))
	})
}

var richFood = regexp.MustCompile(`(?i)pizza|burger|fries|chips|fried|curry|lasagn|carbonara|takeaway|take-?out|kebab|d[öo]ner|burrito|nachos|cheese|pommes|fatty|high.fat`)

// slowMeal is a long, gentle, late rise. Unlogged food looks much the same, so
// the meal must also have been rich, or large and with no rise and fall of its own.
func (s *scene) slowMeal(c course) finding {
	toPeak := c.top.At.Sub(c.At)
	if c.TreatedLow || c.part == 0 || (len(c.Boluses) == 0 && s.logsBoluses && !s.loop) || c.isLate() {
		return finding{}
	}
	late := record.Window{From: c.At.Add(earlyPhase), To: c.top.At}
	shape := ramp(toPeak, 150*time.Minute, 210*time.Minute) * ramp(s.Onset.At.Sub(c.At), 5*time.Hour, 210*time.Minute) *
		ramp(steepest(s.Glucose, episodes.High, late, 45*time.Minute), 1.8, 1.1)
	evidence := []casefile.Claim{s.sayAhead("The meal was logged", c.At), s.saySwing()}
	strength := 0.3 + 0.3*ramp(c.Carbs.Value/max(s.usualMeal, 40), 1.2, 1.7)*ramp(c.firstWave, 40, 20)
	if sign, rich := s.richSign(c.Meal); rich {
		strength, evidence = 0.88, append(evidence, sign)
	}
	if c.Carbs.Known {
		evidence = append(evidence, s.sayMeal(c.Meal))
	}
	if shape == 0 {
		return finding{}
	}
	return found(casefile.SlowMeal, strength*shape*c.part, fmt.Sprintf("Slow rise %s after %s", brief(toPeak), s.name(c.Meal)), evidence...)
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
