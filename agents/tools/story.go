package tools

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/body"
	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/meals"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// teller puts one explanation into claims.
type teller struct {
	*Env
	causes.Explanation
}

func (t teller) side() casefile.Direction { return casefile.Direction(t.Episode.Kind) }

func (t teller) rose() bool { return t.Episode.Kind == episodes.High }

// worthNaming is the least chance at which a rival is mentioned in an answer.
const worthNaming = 0.2

// verdict also names a close rival, unless that is the cause which was asked about.
func (t teller) verdict(asked casefile.Cause) casefile.Claim {
	contested := len(t.Rivals) > 0 && t.Rivals[0].Probability >= worthNaming && t.Rivals[0].Cause != casefile.Unexplained && t.Rivals[0].Cause != asked
	switch {
	case t.Said:
		return wording.ReasonGiven(t.side(), t.Cause)
	case t.Cause == casefile.Unexplained && contested:
		return wording.NoReasonOr(t.side(), t.Rivals[0].Cause)
	case t.Cause == casefile.Unexplained:
		return wording.NoReason(t.side())
	case contested:
		return wording.ReasonWasOr(t.side(), wording.LikelihoodOf(t.Probability), t.Cause, t.Rivals[0].Cause)
	}
	return wording.ReasonWas(t.side(), wording.LikelihoodOf(t.Probability), t.Cause)
}

// against says why a cause other than the verdict did not lead.
func (t teller) against(cause casefile.Cause) (casefile.Claim, casefile.HypothesisStatus) {
	objection, _ := t.Against(cause)
	switch objection {
	case causes.CannotSee:
		return wording.CannotTell(cause, objection), casefile.Undetermined
	case causes.CameLater:
		return wording.NotTheCause(cause, objection), casefile.Undetermined
	case causes.Outweighed:
		return wording.LessLikely(cause), casefile.Undetermined
	}
	return wording.NotTheCause(cause, objection), casefile.Refuted
}

func (t teller) extreme(r record.Reading) casefile.Fact {
	f := casefile.NewFact("nadir", float64(r.Value), t.Episode.Window)
	if t.rose() {
		f.Metric = "peak"
	}
	f.At = r.At
	return f
}

// course gives the move as a whole.
func (t teller) course() casefile.Claim {
	end := t.extreme(t.Swing.Extreme)
	if t.Swing.Extreme != t.Episode.Extreme {
		end = reading(t.Swing.Extreme)
	}
	if t.Story.Empty() {
		return wording.ExtremeWas(t.rose(), end, t.at(t.Story.To))
	}
	return wording.MovedFromTo(t.rose(), reading(t.Swing.Onset), t.at(t.Story.From), end, t.at(t.Story.To))
}

// prelude is a long pause in basal before a high that Islet can otherwise only guess at.
func (t teller) prelude() casefile.Claim {
	const long = 90 * time.Minute
	total, during := t.PausedBefore()
	if !t.rose() || !t.NeedsContext() || total < long {
		return casefile.Claim{}
	}
	return wording.PausedBefore(casefile.NewFact("pause_duration", total.Minutes(), during), t.between(during))
}

// sequel is what came once the episode was under way: its own extreme if the
// story stops at another, or else a further move, or else food that came too late to be the cause.
func (t teller) sequel() casefile.Claim {
	move, most, moved := t.LaterMove()
	late, logged := t.LoggedTooLate()
	switch {
	case t.Swing.Extreme != t.Episode.Extreme:
		return t.moves()
	case moved && most.Source == casefile.FromLoggedFood:
		return wording.RoseAgainWith(reading(move.Onset), t.at(move.Onset.At), true, t.at(most.Meal.At))
	case moved && most.Source == casefile.FromUnloggedFood && !most.At.Equal(t.Question().Onset):
		return wording.RoseAgainWith(reading(move.Onset), t.at(move.Onset.At), false, t.at(most.At))
	case moved:
		return wording.MovedAgain(t.rose(), reading(move.Onset), t.at(move.Onset.At))
	}
	return when(logged && t.Cause == casefile.UnloggedFood, wording.LoggedTooLate(t.at(late.At)))
}

func (t teller) moves() casefile.Claim {
	count := casefile.NewFact("move_count", float64(len(t.Moves)), t.Episode.Window)
	return when(len(t.Moves) > 1, wording.SeveralMoves(t.side(), count, t.rose(), t.extreme(t.Episode.Extreme), t.at(t.Episode.Extreme.At)))
}

// sums gives the story's parts in round totals. No dose or meal is set beside its own effect.
func (t teller) sums() casefile.Claim {
	const grain, worthSaying = 5, 15
	estimate := func(metric casefile.Metric, mgdl float64) casefile.Fact {
		return casefile.NewFact(metric, math.Round(mgdl/grain)*grain, t.Story.Window)
	}
	insulinSources := []casefile.Source{casefile.FromBolus, casefile.FromAutomaticInsulin, casefile.FromBasal, casefile.FromWeakInsulin}
	food := estimate("food_effect", t.Story.Total(casefile.FromLoggedFood, casefile.FromUnloggedFood))
	insulin := estimate("insulin_effect", -t.Story.Total(insulinSources...))
	rest := estimate("unaccounted", math.Abs(t.Story.Total(casefile.Unaccounted)))
	var sums casefile.Claim
	switch {
	case food.Value >= worthSaying && insulin.Value >= worthSaying:
		sums = wording.FoodAndInsulinDid(food, insulin)
	case food.Value >= worthSaying:
		sums = wording.FoodDid(food)
	case insulin.Value >= worthSaying:
		sums = wording.InsulinDid(insulin)
	}
	others := t.Story.Change - t.Story.Total(casefile.FromLoggedFood, casefile.FromUnloggedFood, casefile.Unaccounted) - t.Story.Total(insulinSources...)
	other := estimate("other_effect", math.Abs(others))
	sums = wording.Join(sums, when(!sums.IsZero() && other.Value >= worthSaying, wording.OthersDid(others > 0, other)))
	return wording.Join(sums, when(!sums.IsZero() && rest.Value >= max(worthSaying, math.Abs(t.Story.Change)/4), wording.LeftOver(rest)))
}

// grounds says what a verdict rests on.
func (t teller) grounds(v causes.Verdict) casefile.Claim {
	if len(v.Behind) == 0 {
		const slight = 15 // mg/dL
		idle := v.Cause == casefile.Unexplained && !t.rose() && -t.Story.Total(casefile.FromBolus) < slight
		return when(idle && !slices.Contains(t.Blind(), causes.NoBolusLog), wording.NoBolusActing)
	}
	main := v.Behind[0]
	switch v.Cause {
	case casefile.LateBolus:
		return t.lateBolus(main)
	case casefile.MissedBolus:
		return wording.Join(t.influence(main), wording.NoBolusWithIt)
	case casefile.CarbsUndercounted, casefile.MealRise:
		return wording.Join(t.meal(*main.Meal), t.eatenEarlier(main), t.likeMeals(*main.Meal, v.Cause))
	case casefile.SlowMeal:
		return wording.Join(t.meal(*main.Meal), wording.EffectCameLate)
	case casefile.Grazing:
		return t.grazing(v.Behind)
	case casefile.UnloggedFood:
		return wording.LooksLikeFood(t.at(main.At))
	case casefile.ReboundAfterLow:
		low := t.LowBefore(main)
		return wording.Join(when(!low.At.IsZero(), wording.LowCameFirst(casefile.FactAt("nadir", float64(low.Value), low.At), t.at(low.At))), t.influence(main))
	case casefile.StackedBoluses:
		return t.stack(v.Behind)
	case casefile.BolusWithoutCarbs:
		if main.Entry.Amount.Known {
			return wording.UnitsAlone(casefile.FactAt("bolus", main.Entry.Amount.Value, main.At), t.at(main.At))
		}
		return wording.BolusAlone(t.at(main.At))
	case casefile.DawnRise:
		return wording.RoseAtDawn
	}
	return t.influence(main)
}

// influence tells one thing by its source, which serves every cause that needs no more.
func (t teller) influence(i body.Influence) casefile.Claim {
	lasted := record.Window{From: i.At, To: i.Until}
	switch i.Source {
	case casefile.FromLoggedFood:
		return wording.Join(t.meal(*i.Meal), t.eatenEarlier(i))
	case casefile.FromUnloggedFood:
		return wording.TreatmentGuess(t.at(i.At))
	case casefile.FromBolus:
		if i.Meal != nil {
			return wording.Join(t.meal(*i.Meal), wording.BolusWasActing(t.at(i.At)))
		}
		return wording.BolusWasActing(t.at(i.At))
	case casefile.FromAutomaticInsulin:
		return wording.PumpAdded
	case casefile.FromBasal:
		return wording.BasalPaused(i.Automatic, lasting("pause_duration", lasted), t.between(lasted))
	case casefile.FromWeakInsulin:
		return wording.Join(wording.InsulinSeemedWeak(t.at(i.At)),
			when(i.Entry.Kind == record.SiteChange, wording.SiteChangedAt(t.at(i.Entry.At))), when(i.Entry.Kind == record.NoDelivery, wording.PumpWasBlocked(t.at(i.Entry.At))))
	case casefile.FromExercise:
		if i.Entry.Kind == record.Override {
			return wording.InExerciseMode(t.between(lasted))
		}
		if lasted.Empty() {
			return wording.ExercisedAt(t.at(i.At))
		}
		return wording.ExercisedThen(lasting("exercise_duration", lasted), t.between(lasted))
	case casefile.FromCircumstance:
		return wording.EntryPointsTo(t.at(i.Entry.At), i.Cause)
	case casefile.FromSensor:
		trouble := map[body.Variant]casefile.Claim{
			body.Pressure: wording.DippedAndReturned(t.between(lasted)), body.Fresh: wording.SensorWasFresh(t.at(i.At)), body.Jumpy: wording.TraceWasRagged,
		}
		return wording.Join(trouble[i.Variant], wording.MayHaveBeenReal(t.side()))
	}
	return wording.DriftsThen(t.rose())
}

func (t teller) meal(m meals.Meal) casefile.Claim {
	if !m.Carbs.Known {
		return wording.FoodLoggedAt(t.at(m.At))
	}
	return wording.CarbsLoggedAt(casefile.FactAt("carbs", m.Carbs.Value, m.At), t.at(m.At))
}

// eatenEarlier keeps a meal that was entered well into the move from reading as a cause that came after it.
func (t teller) eatenEarlier(i body.Influence) casefile.Claim {
	return when(i.Variant == body.Earlier && i.Meal.At.Sub(t.Story.From) > 15*time.Minute, wording.EatenEarlier(t.at(i.At)))
}

func (t teller) lateBolus(i body.Influence) casefile.Claim {
	const barelyLate = 20 * time.Minute
	bolus := i.Meal.MainBolus()
	if bolus.At.Sub(i.Meal.At) < barelyLate {
		return wording.EnteredLate(t.at(i.At), t.at(bolus.At))
	}
	return wording.Join(t.meal(*i.Meal), wording.BolusCameLate(lasting("bolus_delay", record.Window{From: i.Meal.At, To: bolus.At})))
}

func (t teller) likeMeals(m meals.Meal, cause casefile.Cause) casefile.Claim {
	like, enough := t.Like(m)
	count := casefile.NewFact("meal_count", float64(like.Meals), like.Window)
	if cause == casefile.MealRise {
		return when(enough, wording.LikeMealsWent(count, casefile.NewFact("meal_count", float64(like.High), like.Window)))
	}
	return when(enough, wording.LikeMealsRose(count, casefile.NewFact("usual_rise", like.Rise, like.Window)))
}

func (t teller) grazing(food []body.Influence) casefile.Claim {
	var times []time.Time
	grams := 0.0
	for _, i := range food {
		times, grams = append(times, i.Meal.At), grams+i.Meal.Carbs.Value
	}
	w := spanning(times)
	return wording.MealsCameTo(casefile.NewFact("meal_count", float64(len(food)), w), casefile.NewFact("carbs", grams, w), t.between(w))
}

// stack counts the boluses as they were logged, from the first of the run to its last.
func (t teller) stack(boluses []body.Influence) casefile.Claim {
	var times []time.Time
	for _, i := range boluses {
		times = append(times, i.At)
	}
	logged := t.BolusesIn(spanning(times))
	w := record.Window{From: logged[0].At, To: logged[len(logged)-1].At}
	if slices.ContainsFunc(logged, func(e record.Event) bool { return !e.Amount.Known }) {
		return wording.BolusWasActing(t.at(w.To))
	}
	return wording.BolusesCameTo(casefile.NewFact("bolus_count", float64(len(logged)), w), casefile.NewFact("bolus", logged.Total(), w), t.between(w))
}

func spanning(times []time.Time) record.Window {
	return record.Window{From: slices.MinFunc(times, time.Time.Compare), To: slices.MaxFunc(times, time.Time.Compare)}
}
