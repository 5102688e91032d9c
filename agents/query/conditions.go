package query

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/meals"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/analytics/pump"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var conditions = slices.Concat(lifeConditions, pumpConditions)

// The conditions that code asks for by name.
const (
	CarbsAbove = "carbs_above"
	CarbsBelow = "carbs_below"
)

const byTheDaysCarbs = "I went by each day's logged carbs, and left out days that had none."

var lifeConditions = []Condition{
	{ID: "after_exercise", Label: "After exercise", Phrase: "that followed exercise", Per: casefile.PerNight, Holds: afterExercise,
		Meaning:  "I counted exercise logged on the day before or, for a meal, in the six hours before.",
		Synonyms: []string{"after a workout", "after a run", "after the gym", "after training"}},
	{ID: "with_exercise", Label: "On days with exercise", Phrase: "with exercise that day", Per: casefile.PerDay, Holds: withExercise,
		Meaning:  "I counted exercise logged on the same day or, for a night, on the day that led into it.",
		Synonyms: []string{"exercise days", "workout days", "gym days", "active days"}},
	{ID: "after_low", Label: "After a low", Phrase: "that followed a low", Per: casefile.PerDay, Holds: afterLow,
		Meaning:  "I counted a low on the day before or, for a meal, in the six hours before.",
		Synonyms: []string{"after a hypo"}},
	{ID: "short_sleep", Label: "After short sleep", Phrase: "with less than {value} of sleep", OfMeals: "that followed less than {value} of sleep",
		Per: casefile.PerDay, Takes: TakesHours, Usual: 6, Holds: shortSleep,
		Meaning:  "I went by the sleep logged from the evening before until that morning.",
		Synonyms: []string{"bad sleep", "poor sleep", "little sleep", "sleep badly"}},
	{ID: "site_day", Label: "On a given day of a site", Phrase: "that fell on day {value} of a site", Per: casefile.PerDay, Takes: TakesCount, Usual: 3,
		Holds:    wornFor(record.SiteChange, 5*day, func(day, asked float64) bool { return day == asked }),
		Meaning:  "A site's first day is the first 24 hours from its logged change. I took its age at noon.",
		Synonyms: []string{"day of a site", "day of a pod", "day of a set"}},
	{ID: "old_site", Label: "With an older site", Phrase: "that fell on day {value} of a site or later", Per: casefile.PerDay, Takes: TakesCount, Usual: 3,
		Holds:    wornFor(record.SiteChange, 5*day, func(day, asked float64) bool { return day >= asked }),
		Meaning:  "A site's first day is the first 24 hours from its logged change. I took its age at noon.",
		Synonyms: []string{"old site", "old pod", "site age"}},
	{ID: "sensor_day", Label: "On a given day of a sensor", Phrase: "that fell on day {value} of a sensor", Per: casefile.PerDay, Takes: TakesCount, Usual: 1,
		Holds:    wornFor(record.SensorChange, 16*day, func(day, asked float64) bool { return day == asked }),
		Meaning:  "A sensor's first day is the first 24 hours from its logged start. I took its age at noon.",
		Synonyms: []string{"new sensor", "day of a sensor", "sensor age"}},

	{ID: "late_dinner", Label: "With a late dinner", Phrase: "with dinner at {value} or later", OfMeals: "that were a dinner at {value} or later",
		Per: casefile.PerNight, Takes: TakesClock, Usual: 20 * 60, Holds: lateDinner,
		Meaning:  "Dinner is the largest meal logged from 17:00 until midnight.",
		Synonyms: []string{"eat late", "eating late", "late supper", "late meal"}},
	{ID: "meal_from", Label: "With a meal at or after an hour", Phrase: "with a meal at {value} or later", OfMeals: "at {value} or later",
		Per: casefile.PerMeal, Takes: TakesClock, Usual: 21 * 60, Holds: mealFrom,
		Meaning: "I went by the time at which the meal was logged.", ByMeals: true,
		Synonyms: []string{"late snack", "bedtime snack"}},
	{ID: "large_meal", Label: "With a large meal", Phrase: "with a meal of {value} or more", OfMeals: "of {value} or more",
		Per: casefile.PerMeal, Takes: TakesGrams, Usual: 60, Holds: largeMeal,
		Meaning: "I went by the carbs logged within half an hour.", ByMeals: true,
		Synonyms: []string{"big meal", "high carb", "big dinner"}},
	{ID: CarbsAbove, Label: "With a day's carbs of at least", Phrase: "with {value} or more of logged carbs that day", Per: casefile.PerDay, Takes: TakesGrams, Usual: 150,
		Holds: byDaysCarbs(func(grams, asked float64) bool { return grams >= asked }), Meaning: byTheDaysCarbs},
	{ID: CarbsBelow, Label: "With a day's carbs under", Phrase: "with under {value} of logged carbs that day", Per: casefile.PerDay, Takes: TakesGrams, Usual: 100,
		Holds: byDaysCarbs(func(grams, asked float64) bool { return grams < asked }), Meaning: byTheDaysCarbs},
	{ID: "meal_named", Label: "With a food or meal, by name", Phrase: "with {value}", Per: casefile.PerMeal, Takes: TakesWords, Holds: mealNamed,
		Meaning: "I went by the names in the log, and by the clock for breakfast, lunch and dinner.", ByMeals: true,
		Synonyms: []string{"when i eat", "after eating"}},
	{ID: "bolus_before", Label: "With the bolus before the meal", Phrase: "with a bolus logged {value} or more before a meal", OfMeals: "whose bolus came {value} or more before",
		Per: casefile.PerMeal, Takes: TakesMinutes, Usual: 10, Holds: bolusTimed(-1),
		Meaning: "I went by the time of each meal's main logged bolus, and left out meals that had none.", ByMeals: true,
		Synonyms: []string{"prebolus", "pre-bolus", "bolus early"}},
	{ID: "bolus_after", Label: "With the bolus after the meal", Phrase: "with a bolus logged {value} or more after a meal", OfMeals: "whose bolus came {value} or more after",
		Per: casefile.PerMeal, Takes: TakesMinutes, Usual: 15, Holds: bolusTimed(1),
		Meaning: "I went by the time of each meal's main logged bolus, and left out meals that had none.", ByMeals: true,
		Synonyms: []string{"late bolus", "bolus late"}},
	{ID: "meal_above", Label: "With a meal entered above a level", Phrase: "with a meal entered above {value}", OfMeals: "entered above {value}",
		Per: casefile.PerMeal, Takes: TakesGlucose, Usual: 180, Holds: mealAbove,
		Meaning: "I went by the nearest reading within ten minutes of each meal's logged time. What glucose did before that time is no part of the meal's figures.", ByMeals: true,
		Synonyms: []string{"eat while high", "eating while high"}},

	{ID: "bedtime_above", Label: "After a bedtime level above", Phrase: "that followed a bedtime above {value}", Per: casefile.PerNight, Takes: TakesGlucose, Usual: 180,
		Holds:    atBedtime(func(level, asked float64) bool { return level > asked }),
		Meaning:  "The bedtime level is the mean from 22:30 to 23:30 on the evening before.",
		Synonyms: []string{"go to bed high", "high at bedtime"}},
	{ID: "bedtime_below", Label: "After a bedtime level below", Phrase: "that followed a bedtime below {value}", Per: casefile.PerNight, Takes: TakesGlucose, Usual: 110,
		Holds:    atBedtime(func(level, asked float64) bool { return level < asked }),
		Meaning:  "The bedtime level is the mean from 22:30 to 23:30 on the evening before.",
		Synonyms: []string{"go to bed low", "low at bedtime"}},

	{ID: "in_range", Label: "With most of the time in range", Phrase: "that were at least {value} in range", Per: casefile.PerDay, Takes: TakesPercent, Usual: 70, Holds: mostlyInRange,
		Contrasts: []casefile.Measure{TimeHigh, TimeLow, Carbs, "meals", Boluses, MealRise, TimeAutomatic, Workouts},
		Meaning:   "I sorted them by their own time in range, where the sensor saw enough of them.",
		Synonyms:  []string{"good days", "better days", "best days", "good nights"}},

	{ID: "noted", Label: "With a word in the notes", Phrase: "with {value} in that day's log", Per: casefile.PerDay, Takes: TakesWords, Holds: noted,
		Meaning:  "I went by the words of every entry on that day or, for a night, on the day that led into it.",
		Synonyms: []string{"notes mention", "tagged", "noted"}},
	{ID: "ill", Label: "During logged illness", Phrase: "with illness logged", Per: casefile.PerDay, Holds: ill,
		Meaning:  "I counted any entry of illness that reached into the day.",
		Synonyms: []string{"sick days", "when sick", "when ill"}},
	{ID: "before_period", Label: "In the days before a period", Phrase: "in the week before a period", Per: casefile.PerDay, Holds: beforePeriod,
		Meaning:  "I counted the seven days before a logged period began.",
		Synonyms: []string{"before my period", "luteal", "pms"}},
	{ID: "weekend", Label: "At weekends", Phrase: "that fell on a weekend", Per: casefile.PerDay, Holds: weekend,
		Meaning: "I counted Saturdays and Sundays, and the nights that led into them."},
	{ID: "since_date", Label: "Since a date", Phrase: "since {value}", Per: casefile.PerDay, Takes: TakesDate, Holds: sinceDate,
		Meaning:  "I counted the date itself with the days since.",
		Synonyms: []string{"before and after", "before and since"}},
	{ID: "since_settings", Label: "Since the settings last changed", Phrase: "since the logged settings last changed", Per: casefile.PerDay, Holds: sinceSettings,
		Meaning:  "I went by the last change that was logged in the period.",
		Synonyms: []string{"since i changed", "since the new settings", "settings change"}},
}

// logsExercise is false far from any entry, where a day with none logged says nothing.
func (s Scene) logsExercise() bool {
	const loggedWithin = 21 * day
	return len(s.History.Events.In(record.Around(s.calendar().Day(s.Day()).To, loggedWithin, 0)).Of(record.Exercise)) > 0
}

func afterExercise(s Scene, _ casefile.Operand) Truth {
	if !s.logsExercise() {
		return Unknown
	}
	return Is(len(s.History.Events.In(s.Before()).Of(record.Exercise)) > 0)
}

func withExercise(s Scene, _ casefile.Operand) Truth {
	if !s.logsExercise() {
		return Unknown
	}
	return Is(len(s.History.Events.In(s.calendar().Day(s.Day())).Of(record.Exercise)) > 0)
}

func afterLow(s Scene, _ casefile.Operand) Truth {
	before := s.Before()
	switch {
	case len(Where(s.level1(), casefile.Low, func(e episodes.Episode) bool { return e.Overlaps(before) })) > 0:
		return Yes
	case metrics.Coverage(s.History.Glucose.In(before), before.Duration()) < EnoughCoverage:
		return Unknown
	}
	return No
}

func shortSleep(s Scene, hours casefile.Operand) Truth {
	const shortestNight = 2 * time.Hour // Less is a nap, or a tracker that stopped.
	var slept time.Duration
	var woke time.Time
	night := record.Window{From: s.calendar().At(s.Date-1, 19*time.Hour), To: s.calendar().At(s.Date, 11*time.Hour)}
	for _, e := range s.History.Events.In(night).Of(record.Sleep) {
		// Two trackers can log the same sleep.
		end := e.Window().To
		if end.After(woke) {
			slept, woke = slept+min(e.Duration, end.Sub(woke)), end
		}
	}
	if slept < shortestNight {
		return Unknown
	}
	return Is(slept.Hours() < hours.Number)
}

// wornFor tests the day of wear, from 1. Past the longest wear, a change more likely went unlogged.
func wornFor(change record.Kind, longestWear time.Duration, test func(day, asked float64) bool) func(Scene, casefile.Operand) Truth {
	return func(s Scene, asked casefile.Operand) Truth {
		changes := s.History.Events.In(record.Around(s.Moment(), longestWear, 0)).Of(change)
		if len(changes) == 0 {
			return Unknown
		}
		return Is(test(float64(s.Moment().Sub(changes[len(changes)-1].At)/day+1), asked.Number))
	}
}

func (s Scene) isFrom(m meals.Meal, clock casefile.Operand) Truth {
	return Is(s.calendar().TimeOfDay(m.At).Minutes() >= clock.Number)
}

func lateDinner(s Scene, clock casefile.Operand) Truth {
	evening := s.mealsIn(s.evening())
	if len(evening) == 0 {
		return Unknown
	}
	dinner := slices.MaxFunc(evening, func(a, b meals.Meal) int { return cmp.Compare(a.Carbs.Value, b.Carbs.Value) })
	if s.Per == casefile.PerMeal && !dinner.At.Equal(s.meal.At) {
		return Unknown
	}
	return s.isFrom(dinner, clock)
}

func mealFrom(s Scene, clock casefile.Operand) Truth {
	return s.AnyMeal(func(m meals.Meal) Truth { return s.isFrom(m, clock) })
}

func largeMeal(s Scene, grams casefile.Operand) Truth {
	return s.AnyMeal(func(m meals.Meal) Truth {
		if !m.Carbs.Known {
			return Unknown
		}
		return Is(m.Carbs.Value >= grams.Number)
	})
}

func byDaysCarbs(test func(grams, asked float64) bool) func(Scene, casefile.Operand) Truth {
	return func(s Scene, asked casefile.Operand) Truth {
		grams := s.History.Events.In(s.calendar().Day(s.Day())).Of(record.Meal).Total()
		if grams == 0 {
			return Unknown
		}
		return Is(test(grams, asked.Number))
	}
}

func mealNamed(s Scene, name casefile.Operand) Truth {
	return s.AnyMeal(func(m meals.Meal) Truth {
		return Is(strings.EqualFold(m.Name(s.calendar()), name.Words) || slices.ContainsFunc(m.Entries, func(e record.Event) bool { return Mentions(e.Text, name.Words) }))
	})
}

// Mentions reports whether a text has each of some words, singular or plural, at the start of a word of its own.
func Mentions(text, words string) bool {
	has := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	return !slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(words), isSeparator), func(word string) bool {
		return !slices.ContainsFunc(has, func(own string) bool { return strings.HasPrefix(own, strings.TrimSuffix(word, "s")) })
	})
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// bolusTimed is for a bolus after the meal with a sign of 1, and before it with -1.
func bolusTimed(sign float64) func(Scene, casefile.Operand) Truth {
	return func(s Scene, minutes casefile.Operand) Truth {
		return s.AnyMeal(func(m meals.Meal) Truth {
			delay, bolused := m.Delay()
			if !bolused {
				return Unknown
			}
			return Is(sign*delay.Minutes() >= minutes.Number)
		})
	}
}

func mealAbove(s Scene, level casefile.Operand) Truth {
	return s.AnyMeal(func(m meals.Meal) Truth {
		then, sensed := s.History.Glucose.Nearest(m.At, 10*time.Minute)
		if !sensed {
			return Unknown
		}
		return Is(float64(then.Value) > level.Number)
	})
}

func atBedtime(test func(level, asked float64) bool) func(Scene, casefile.Operand) Truth {
	return func(s Scene, asked casefile.Operand) Truth {
		bedtime := record.Around(s.calendar().At(s.Date-1, 23*time.Hour), 30*time.Minute, 30*time.Minute)
		summary, seen := metrics.Summarize(s.History.Glucose.In(bedtime), s.Person.Target)
		if !seen {
			return Unknown
		}
		return Is(test(float64(summary.Mean), asked.Number))
	}
}

func mostlyInRange(s Scene, share casefile.Operand) Truth {
	sample := s.Pool(s.period, []Occasion{s.Occasion})
	if sample.Coverage < EnoughCoverage {
		return Unknown
	}
	return Is(sample.Summary().Bands[record.InRange] >= share.Number)
}

func noted(s Scene, asked casefile.Operand) Truth {
	return Is(slices.ContainsFunc(s.History.Events.During(s.calendar().Day(s.Day())), func(e record.Event) bool {
		return e.Text != "" && !e.Kind.IsStatus() && Mentions(e.Text, asked.Words)
	}))
}

func ill(s Scene, _ casefile.Operand) Truth {
	return Is(len(s.Logged(record.Illness, s.calendar().Day(s.Day()))) > 0)
}

// beforePeriod is known only between two logged periods. Each day of one may have its own entry.
func beforePeriod(s Scene, _ casefile.Operand) Truth {
	const longestCycle, samePeriod, lastDays = 42 * day, 10 * day, 7 * day
	today := s.calendar().Day(s.Date)
	past := s.History.Events.In(record.Around(today.To, longestCycle, 0)).Of(record.Cycle)
	coming := s.History.Events.In(record.Around(today.To, 0, longestCycle)).Of(record.Cycle)
	if len(past) == 0 || len(coming) == 0 {
		return Unknown
	}
	return Is(coming[0].At.Sub(past[len(past)-1].At) > samePeriod && coming[0].At.Sub(today.To) < lastDays)
}

func weekend(s Scene, _ casefile.Operand) Truth { return Is(record.Weekends.Has(s.Date.Weekday())) }

func sinceDate(s Scene, date casefile.Operand) Truth { return Is(s.Date >= record.Date(date.Number)) }

func sinceSettings(s Scene, _ casefile.Operand) Truth {
	profiles := s.History.Profiles
	for i := len(profiles) - 1; i > 0; i-- {
		if s.period.Contains(profiles[i].From) && !SameSettings(profiles[i-1], profiles[i]) {
			return Is(!s.Moment().Before(profiles[i].From))
		}
	}
	var changed time.Time
	for _, kind := range []record.Kind{record.CarbRatioUsed, record.FactorUsed} {
		for i, era := range pump.Eras(s.History.Events, kind, s.calendar()) {
			if i > 0 && s.period.Contains(era.From) && era.From.After(changed) {
				changed = era.From
			}
		}
	}
	if changed.IsZero() {
		return Unknown
	}
	return Is(!s.Moment().Before(changed))
}

// SameSettings reports whether two profiles have the same basal rates, carb ratios and correction factors.
func SameSettings(a, b record.Profile) bool {
	return slices.Equal(a.Basal, b.Basal) && slices.Equal(a.CarbRatio, b.CarbRatio) && slices.Equal(a.Sensitivity, b.Sensitivity)
}
