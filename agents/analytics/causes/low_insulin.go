package causes

import (
	"fmt"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	// stackedWithin is how soon after one bolus another adds to its strongest action.
	stackedWithin = 2 * time.Hour
	// fasting is about where a correction is aimed, in mg/dL.
	fasting = 110
)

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
	if len(run) == 2 {
		score *= 0.9
	}
	if len(extras) == 1 || !s.logsFood {
		score *= 0.6 + 0.35*ramp(tightest, stackedWithin, 75*time.Minute)
	}
	logged := s.manualBoluses(record.Window{From: first.At, To: last.At.Add(oneDose + time.Second)})
	w := record.Window{From: first.At, To: logged[len(logged)-1].At}
	evidence := []casefile.Claim{say(facts(casefile.NewFact("bolus_count", float64(len(logged)), w), lasting("bolus_spacing", w.From, w.To)),
		"The log shows {0} boluses within {1}, from %s to %s.", s.clock(w.From), s.clock(w.To))}
	if run.Total() > 0 {
		evidence = append(evidence, casefile.Say("Together those boluses came to {0}.", casefile.NewFact("bolus", run.Total(), w)))
	}
	label := fmt.Sprintf("%d boluses within %s", len(logged), record.FormatDuration(w.Duration()))
	return found(casefile.StackedBoluses, score, label, append(evidence, s.sayOnBoard(last.At)...)...)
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
		score *= 0.6 + 0.4*ramp(s.shareOfFall(dose), 0.2, 0.45)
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

// shareOfFall is a bolus's part of all the person's boluses that acted during
// the fall. It keeps a small correction from being blamed for a large meal bolus.
func (s *scene) shareOfFall(dose record.Event) float64 {
	units := func(e record.Event) float64 { return e.Amount.Value * s.actedDuring(e.At) }
	total := 0.0
	for _, other := range s.doses.In(s.Window().Widen(s.curve.Action(), 0)) {
		total += units(other)
	}
	if total == 0 || !dose.Amount.Known {
		return 1
	}
	return units(dose) / total
}

func (s *scene) mealBolusLow() finding {
	return strongest(s.mealsIn(s.acting().Widen(0, 20*time.Minute)), func(m Meal) finding {
		if len(m.Boluses) == 0 {
			return finding{}
		}
		last := m.Boluses[len(m.Boluses)-1]
		score := ordinary * s.fresh(last.At)
		evidence := []casefile.Claim{s.sayMeal(m), s.sayTiming(m)}
		if score == 0 {
			return finding{}
		}
		label := fmt.Sprintf("Low %s after %s", brief(s.Extreme.At.Sub(m.At)), s.name(m))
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
