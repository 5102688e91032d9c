package belt

import (
	"cmp"
	"slices"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	meals      = []record.Kind{record.Meal}
	boluses    = []record.Kind{record.Bolus}
	workouts   = []record.Kind{record.Exercise}
	basals     = []record.Kind{record.Basal, record.BasalPercent, record.Suspend, record.LongActing, record.AutoInsulinDay}
	anyInsulin = slices.Concat(boluses, basals)
)

var logMeasures = map[question.Measure]measure{
	question.Carbs:        {name: "total of logged carbs", says: "You logged {0} of carbs %s.", needs: meals, grows: true, of: carbsTotal},
	question.CarbsPerDay:  {name: "average of carbs a day", says: "You logged an average of {0} of carbs a day %s.", needs: meals, of: perDay("carbs_per_day", carbsTotal)},
	question.MealCount:    {name: "number of meals", says: "You logged {0} <meal or snack|meals and snacks> %s.", needs: meals, grows: true, of: tally("meal_count", insulin.IsFood)},
	question.MeanMeal:     {name: "average of carbs a meal", says: "Your logged meals and snacks %s averaged {0} of carbs.", needs: meals, of: average("mean_meal", insulin.IsFood, amount)},
	question.LargestMeal:  {name: "largest logged meal", needs: meals, of: extreme("carbs", insulin.IsFood, amount, 1)},
	question.SmallestMeal: {name: "smallest logged meal", needs: meals, of: extreme("carbs", insulin.IsFood, amount, -1)},

	question.Bolus:         {name: "bolus insulin", says: "Your bolus insulin %s came to {0}.", needs: boluses, grows: true, of: bolusTotal},
	question.BolusPerDay:   {name: "bolus insulin a day", says: "Your bolus insulin %s averaged {0} a day.", needs: boluses, of: perDay("bolus_per_day", bolusTotal)},
	question.Boluses:       {name: "number of boluses", says: "You logged {0} <bolus|boluses> %s.", needs: boluses, grows: true, of: tally("bolus_count", byHand)},
	question.BolusesPerDay: {name: "number of boluses a day", says: "You logged an average of {0} boluses a day %s.", needs: boluses, of: perDay("boluses_per_day", tally("bolus_count", byHand))},
	question.MeanBolus:     {name: "average bolus", needs: boluses, of: average("mean_bolus", byHand, amount)},
	question.LargestBolus:  {name: "largest bolus", needs: boluses, of: extreme("bolus", is(record.Bolus), amount, 1)},
	question.SmallestBolus: {name: "smallest bolus", needs: boluses, of: extreme("bolus", byHand, amount, -1)},
	question.Basal:         {name: "basal insulin", says: "Your basal insulin %s came to {0}.", needs: anyInsulin, scheduled: true, grows: true, of: basalTotal},
	question.BasalPerDay:   {name: "basal insulin a day", says: "Your basal insulin %s averaged {0} a day.", needs: anyInsulin, scheduled: true, of: perDay("basal_per_day", basalTotal)},
	question.Insulin:       {name: "total insulin", says: "Your total insulin %s came to {0}.", needs: anyInsulin, grows: true, of: insulinTotal},
	question.InsulinPerDay: {name: "total insulin a day", says: "Your total insulin %s averaged {0} a day.", needs: anyInsulin, of: perDay("insulin_per_day", insulinTotal)},

	question.Workouts:       {name: "number of workouts", says: "You logged {0} <workout|workouts> %s.", needs: workouts, grows: true, of: tally("exercise_count", is(record.Exercise))},
	question.ExerciseTime:   {name: "exercise time", says: "You logged {0} of exercise %s.", needs: workouts, grows: true, of: total("exercise_duration", is(record.Exercise), minutes)},
	question.MeanWorkout:    {name: "average workout", needs: workouts, of: average("mean_workout", is(record.Exercise), minutes)},
	question.LongestWorkout: {name: "longest workout", needs: workouts, of: extreme("exercise_duration", is(record.Exercise), minutes, 1)},
	question.MeanSleep:      {name: "average sleep", needs: []record.Kind{record.Sleep}, of: meanSleep},
	question.SiteChanges: {
		name: "number of site changes", says: "You logged {0} site <change|changes> %s.",
		needs: []record.Kind{record.SiteChange}, grows: true, of: tally("entry_count", is(record.SiteChange)),
	},
}

type (
	test   = func(record.Event) bool
	sizeOf = func(record.Event) float64
)

func is(kinds ...record.Kind) test {
	return func(e record.Event) bool { return slices.Contains(kinds, e.Kind) }
}

func byHand(e record.Event) bool      { return e.Kind == record.Bolus && !e.Automatic }
func isAutomatic(e record.Event) bool { return e.Kind == record.Bolus && e.Automatic }
func amount(e record.Event) float64   { return e.Amount.Value }
func minutes(e record.Event) float64  { return e.Duration.Minutes() }

// keepsLog reports whether none of a kind can be taken to mean none: the person
// logs that kind, and was logging something at about that time.
func (s *sample) keepsLog(kinds []record.Kind) bool {
	return s.env.Holdings.Has(kinds...) && s.Overlaps(s.env.Holdings.Record.Until(s.env.Now)) && len(s.history.Events.In(s.Widen(day/2, day/2))) > 0
}

func (s *sample) sized(keep test, size sizeOf) record.Events {
	return s.entries(func(e record.Event) bool { return keep(e) && size(e) > 0 })
}

func tally(metric casefile.Metric, keep test) figure {
	return func(s *sample) (casefile.Fact, bool) { return s.logged(metric, float64(len(s.entries(keep)))), true }
}

// total is unknown where there are entries and none has a size.
func total(metric casefile.Metric, keep test, size sizeOf) figure {
	return func(s *sample) (casefile.Fact, bool) {
		sum, entries := 0.0, s.entries(keep)
		for _, e := range entries {
			sum += size(e)
		}
		return s.logged(metric, record.AmountOf(sum).Value), sum > 0 || len(entries) == 0
	}
}

var (
	carbsTotal = total("carbs", insulin.IsFood, amount)
	bolusTotal = total("bolus", is(record.Bolus), amount)
)

func average(metric casefile.Metric, keep test, size sizeOf) figure {
	return func(s *sample) (casefile.Fact, bool) {
		f, _ := total(metric, keep, size)(s)
		n := len(s.sized(keep, size))
		f.Value /= float64(max(n, 1))
		return f, n > 0
	}
}

// extreme is the largest entry for a sign of 1, and the smallest for -1.
func extreme(metric casefile.Metric, keep test, size sizeOf, sign float64) figure {
	return func(s *sample) (casefile.Fact, bool) {
		entries := s.sized(keep, size)
		if len(entries) == 0 {
			return casefile.Fact{}, false
		}
		e := slices.MaxFunc(entries, func(a, b record.Event) int { return cmp.Compare(sign*size(a), sign*size(b)) })
		f := s.logged(metric, size(e))
		f.At = e.At
		return f, true
	}
}

// perDay averages over the days that have any. It leaves out an unfinished
// today, unless there is no other.
func perDay(metric casefile.Metric, of figure) figure {
	return func(s *sample) (casefile.Fact, bool) {
		cal := s.env.calendar()
		for _, w := range []record.Window{s.Until(cal.Day(cal.Date(s.env.Now)).From), s.Window} {
			sum, days := 0.0, 0.0
			for all, date := cal.Days(w), cal.Date(w.From); date <= all.Last && !w.Empty(); date++ {
				p := s.Period
				p.Window = cal.Day(date).Intersect(w)
				if one, ok := of(s.draw(p)); ok && one.Value > 0 {
					sum, days = sum+one.Value, days+1
				}
			}
			if f := s.logged(metric, sum/max(days, 1)); days > 0 {
				f.Window = w
				return f, true
			}
		}
		return casefile.Fact{}, false
	}
}

// basal counts only the days of the record, since a schedule alone does not
// show that a pump was worn. It is whole if no time has an unknown rate.
func (s *sample) basal() (units float64, known, whole bool) {
	cal, whole := s.env.calendar(), true
	held := cal.Window(cal.Days(s.env.Holdings.Record))
	for _, span := range s.spans {
		t := insulin.Totals(s.history, span.Intersect(held))
		units, known = units+t.Basal.Value+t.LongActing.Value, known || t.Basal.Known || t.LongActing.Known
		whole = whole && (t.LongActing.Known || t.BasalKnown >= span.Duration()*99/100)
	}
	return units, known, whole
}

func basalTotal(s *sample) (casefile.Fact, bool) {
	units, known, _ := s.basal()
	return s.logged("basal", units), known
}

func insulinTotal(s *sample) (casefile.Fact, bool) {
	basal, known := basalTotal(s)
	bolus, _ := bolusTotal(s)
	return s.logged("insulin", basal.Value+bolus.Value), known || bolus.Value > 0
}

// meanSleep goes by the day of waking, so that last night's sleep is today's.
func meanSleep(s *sample) (casefile.Fact, bool) {
	cal, sum, dates := s.env.calendar(), 0.0, map[record.Date]bool{}
	for _, e := range s.history.Events.Of(record.Sleep) {
		woke := e.Window().To
		if date := cal.Date(woke); e.Duration > 0 && !woke.After(s.env.Now) && s.touches(cal.Day(date)) {
			sum, dates[date] = sum+minutes(e), true
		}
	}
	return s.logged("mean_sleep", sum/float64(max(len(dates), 1))), len(dates) > 0
}

// annotateLog adds what a figure from the log leaves out or takes in.
func (s *sample) annotateLog(o *Output, name question.Measure, f casefile.Fact) {
	automatic := s.entries(isAutomatic)
	switch name {
	case question.Insulin, question.InsulinPerDay:
		parts := []question.Measure{question.Bolus, question.Basal}
		if name == question.InsulinPerDay {
			parts = []question.Measure{question.BolusPerDay, question.BasalPerDay}
		}
		for i, part := range parts {
			if figure, ok := s.measureOf(logMeasures[part]); ok && figure.Value > 0 {
				o.list(s.sentence(logMeasures[part], figure), figure)
			} else {
				o.warn("The record holds no " + []string{"bolus", "basal"}[i] + " data for that time, so the total is incomplete.")
			}
		}
	case question.Bolus:
		if len(automatic) > 0 {
			o.say("Automatic boluses made up {0} of that.", s.logged("auto_bolus", automatic.Total()))
		}
	case question.Boluses, question.BolusesPerDay, question.MeanBolus, question.SmallestBolus:
		if len(automatic) > 0 {
			o.warn("Automatic boluses are not counted in that.")
		}
	case question.Carbs, question.CarbsPerDay:
		if len(s.sized(insulin.IsFood, amount)) < len(s.entries(insulin.IsFood)) {
			o.warn("Some food was logged with no amount, and is not included.")
		}
	}
	if slices.Contains([]question.Measure{question.Basal, question.BasalPerDay, question.Insulin, question.InsulinPerDay}, name) {
		if _, known, whole := s.basal(); known && !whole {
			o.warn("Basal delivery is unknown for part of that time, so the figure is incomplete.")
		}
	}
	if f.Value == 0 {
		o.warn("The record shows only what was logged.")
	}
}
