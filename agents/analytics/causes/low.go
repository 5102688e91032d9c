package causes

import (
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	// stackedWithin is how soon after one bolus another adds to its strongest action.
	stackedWithin = 2 * time.Hour
	// fasting is about where a correction is aimed, in mg/dL.
	fasting = 110
)

func (s *scene) weighLow() []finding {
	return []finding{
		s.stacked(), s.withoutCarbs(), s.exercise(), s.compression(), s.mealBolusLow(), s.fallAfterBolus(),
		s.condition(record.Illness), s.condition(record.Stress),
	}
}

// crossing is when this fall went below the range.
func (s *scene) crossing() time.Time {
	if s.Onset.At.After(s.episode.From) || s.Extreme.At.Sub(s.episode.From) > 3*time.Hour {
		return s.Extreme.At
	}
	return s.episode.From
}

// acting is the window of boluses that could have driven the fall.
func (s *scene) acting() record.Window {
	return record.Window{From: s.crossing().Add(-6 * time.Hour), To: s.Extreme.At.Add(-20 * time.Minute)}
}

// fresh grades how much a bolus at t still had to do with the low.
func (s *scene) fresh(t time.Time) float64 {
	return ramp(s.crossing().Sub(t), 6*time.Hour, 4*time.Hour) * ramp(s.Extreme.At.Sub(t), 15*time.Minute, 45*time.Minute)
}

// surplus grades boluses by how far they could take glucose: half for enough
// to matter, and half for going beyond what the glucose at the first called for.
func (s *scene) surplus(doses record.Events) float64 {
	if !doses[0].Amount.Known {
		return 0.5
	}
	reach := doses.Total() * s.perUnit
	level, known := levelAt(s.Glucose, doses[0].At)
	if !known {
		level = float64(s.Onset.Value)
	}
	return (ramp(reach/s.size(), 0.15, 0.6) + ramp(reach/max(level-fasting, 40), 0.9, 1.8)) / 2
}

func (s *scene) stacked() finding {
	var best finding
	doses := s.doses.In(s.acting().Widen(stackedWithin, 0))
	for len(doses) > 0 {
		end := 1
		for end < len(doses) && doses[end].At.Sub(doses[end-1].At) <= stackedWithin {
			end++
		}
		if f := s.weighStack(doses[:end]); f.Score > best.Score {
			best = f
		}
		doses = doses[end:]
	}
	if best.Score == 0 && s.logsBoluses && len(s.doses.In(s.acting())) <= 1 {
		return ruledOut(casefile.StackedBoluses, casefile.Say("The hours before the low show no run of manual boluses close together."))
	}
	return best
}

// weighStack counts only the boluses that went with no food: three courses with
// three boluses are not a stack.
func (s *scene) weighStack(run record.Events) finding {
	first, last := run[0], run[len(run)-1]
	extras := s.extras.In(record.Window{From: first.At, To: last.At.Add(time.Second)})
	if len(run) < 2 || len(extras) == 0 || (len(extras) == 1 && extras[0].At.Equal(first.At)) {
		return finding{}
	}
	tightest := stackedWithin
	for i := 1; i < len(run); i++ {
		tightest = min(tightest, run[i].At.Sub(run[i-1].At))
	}
	score := (0.3 + (evident+0.02-0.3)*s.surplus(extras)) * s.fresh(extras[len(extras)-1].At)
	if len(extras) == 1 || !s.logsFood {
		score *= 0.6 + 0.35*ramp(tightest, stackedWithin, 75*time.Minute)
	}
	w := record.Window{From: first.At, To: last.At}
	evidence := []casefile.Claim{say(facts(casefile.NewFact("bolus_count", float64(len(run)), w), lasting("bolus_spacing", first.At, last.At)),
		"The log shows {0} boluses within {1}, from %s to %s.", s.clock(first.At), s.clock(last.At))}
	if run.Total() > 0 {
		evidence = append(evidence, casefile.Say("Together those boluses came to {0}.", casefile.NewFact("bolus", run.Total(), w)))
	}
	label := fmt.Sprintf("%d boluses within %s", len(run), brief(w.Duration()))
	return found(casefile.StackedBoluses, score, label, append(evidence, s.sayOnBoard(last.At)...)...)
}

// sayOnBoard gives the insulin at work just after a bolus, and the fall that followed.
func (s *scene) sayOnBoard(t time.Time) []casefile.Claim {
	if t.Before(s.Onset.At) {
		t = s.Onset.At
	}
	claims := []casefile.Claim{s.saySwing()}
	if active, known := insulin.OnBoard(s.History, t); known && active.Units >= 0.1 {
		claims = append(claims, say(facts(casefile.FactAt("iob", active.Units, t)), "At %s, insulin on board was an estimated {0}.", s.clock(t)))
	}
	return claims
}

func (s *scene) withoutCarbs() finding {
	extras := s.extras.In(s.acting())
	switch {
	case !s.logsFood || !s.logsBoluses:
		return finding{}
	case len(extras) == 0:
		return ruledOut(casefile.BolusWithoutCarbs, casefile.Say("The hours before the low show no manual bolus without food."))
	}
	return strongest(extras, func(dose record.Event) finding {
		score := (0.2 + 0.7*s.surplus(record.Events{dose})) * s.fresh(dose.At)
		// On the heels of another bolus, it is the pair that matters.
		if earlier := s.doses.In(record.Around(dose.At, stackedWithin, 0)); len(earlier) > 0 {
			score *= 0.7 + 0.3*ramp(dose.At.Sub(earlier[len(earlier)-1].At), 75*time.Minute, stackedWithin)
		} else if len(s.extras.In(record.Around(dose.At.Add(time.Second), 0, stackedWithin).Intersect(s.acting()))) > 0 {
			score *= 0.7
		}
		if score == 0 {
			return finding{}
		}
		label, evidence := "Bolus with no food logged", []casefile.Claim{s.sayDose(dose), casefile.Say("No food was logged with that bolus.")}
		if then, ok := s.Glucose.Nearest(dose.At, 15*time.Minute); ok {
			evidence = append(evidence, casefile.Say("Glucose was {0} at the time of the bolus.", glucoseFact(then)))
			if then.Value > s.Person.Target.High {
				label = "Low after a correction bolus"
			}
		}
		return found(casefile.BolusWithoutCarbs, score, label, append(evidence, s.saySwing())...)
	})
}

func (s *scene) mealBolusLow() finding {
	return strongest(s.mealsIn(s.acting().Widen(0, 20*time.Minute)), func(m Meal) finding {
		if len(m.Boluses) == 0 {
			return finding{}
		}
		last := m.Boluses[len(m.Boluses)-1]
		score := ordinary * s.fresh(last.At)
		evidence := []casefile.Claim{s.sayMeal(m), s.sayTiming(m)}
		if usual := s.usualBolus(m); s.ratio > 0 && usual > 0 && m.Boluses.Total() > 1.3*usual {
			score += (likely - ordinary) * s.fresh(last.At) * ramp(m.Boluses.Total()/usual, 1.3, 1.8)
			evidence = append(evidence, casefile.Say("At other meals, the usual bolus logged for that many carbs was {0}.",
				casefile.NewFact("usual_bolus", usual, s.History.Window)))
		}
		if score == 0 {
			return finding{}
		}
		label := fmt.Sprintf("Low %s after %s", brief(s.Extreme.At.Sub(m.At)), m.Name(s.Person.Calendar))
		return found(casefile.MealBolusLow, score, label, append(evidence, s.sayOnBoard(last.At)...)...)
	})
}

// fallAfterBolus covers the boluses that cannot be set against food: a loop's
// own, and those of someone who seldom logs it.
func (s *scene) fallAfterBolus() finding {
	var best finding
	if !s.logsFood {
		best = strongest(s.extras.In(s.acting()), func(dose record.Event) finding {
			score := ordinary * s.fresh(dose.At) * (0.6 + 0.4*s.surplus(record.Events{dose}))
			if score == 0 {
				return finding{}
			}
			return found(casefile.FallAfterBolus, score, fmt.Sprintf("Low %s after a bolus", brief(s.Extreme.At.Sub(dose.At))),
				append([]casefile.Claim{s.sayDose(dose)}, s.sayOnBoard(dose.At)...)...)
		})
	}
	w := record.Around(s.crossing(), 4*time.Hour, 0)
	units := s.automaticUnits(w)
	if score := 0.5 * ramp(units*s.perUnit/s.size(), 0.3, 1); score > best.Score {
		best = found(casefile.FallAfterBolus, score, "Low after automatic boluses", append([]casefile.Claim{
			say(facts(casefile.NewFact("bolus", units, w)), "Automatic boluses came to {0} between %s and %s.", s.clock(w.From), s.clock(w.To)),
		}, s.sayOnBoard(s.Onset.At)...)...)
	}
	return best
}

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
	if !asleep || !steady || !recovered || e.CutStart || e.CutEnd || len(s.mealsIn(e.Widen(15*time.Minute, 0))) > 0 {
		return finding{}
	}
	depth := max(before-float64(e.Extreme.Value), 1)
	down := steepest(s.Glucose, episodes.Low, record.Around(e.From, 25*time.Minute, 10*time.Minute), 15*time.Minute)
	up := steepest(s.Glucose, episodes.High, record.Around(e.To, 25*time.Minute, 10*time.Minute), 15*time.Minute)
	score := 0.85 * ramp(depth, 20, 35) * ramp(down, 0.9, 1.7) * ramp(up, 0.7, 1.4) * ramp(e.Duration(), 150*time.Minute, 90*time.Minute) *
		ramp((earlier-before)/depth, 0.9, 0.4) * ramp(max(after-before, before-after)/depth, 1, 0.5)
	if score == 0 {
		return finding{}
	}
	from, _ := s.Glucose.Nearest(e.From.Add(-35*time.Minute), 20*time.Minute)
	back, _ := s.Glucose.Nearest(e.To.Add(30*time.Minute), 20*time.Minute)
	return found(casefile.CompressionLow, score, "Possible pressure on the sensor",
		say(facts(glucoseFact(from), glucoseFact(e.Extreme)), "The sensor read {0} at %s and {1} at %s.", s.clock(from.At), s.clock(e.Extreme.At)),
		say(facts(glucoseFact(back)), "It read {0} at %s, with no food logged.", s.clock(back.At)),
		casefile.Say("A sudden dip and return during sleep often comes from lying on the sensor, but the trace alone cannot show that the low was false."))
}
