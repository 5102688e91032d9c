package causes

import (
	"time"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/record"
)

// habits is what a person's record usually holds around a given time. An entry
// that is missing is evidence only where it is usually there.
type habits struct {
	// logsBoluses and logsFood hold for the days around the moment, since an
	// export may cover insulin for only part of the glucose.
	logsBoluses, logsFood bool
	pump, loop, injects   bool
	// summed marks a pump that gives its automatic insulin only by the day.
	summed bool
	// bolusesMeals is the share of meals that had a bolus from the person.
	bolusesMeals float64
	// usualMeal is in grams, or zero if unknown.
	usualMeal float64
	// perUnit and perGram are how far insulin and carbs move glucose, in mg/dL.
	// Unless fromSettings, they are rules of thumb: good for weighing, never shown.
	perUnit, perGram float64
	fromSettings     bool
}

const (
	usualPerGram = 4.0
	usualPerUnit = 45.0
	// The "1800 rule" estimates the fall per unit from a day's insulin, about half of it boluses.
	perUnitRule = 1800.0
	// A loop changes the rate or gives a bolus at least this often in a day.
	loopActions = 8
)

func (d *diary) habitsAt(t time.Time) habits {
	var hb habits
	actions, before, after := 0, false, false
	for _, e := range d.Events.In(record.Around(t, 36*time.Hour, lookAhead)) {
		switch e.Kind {
		case record.Bolus:
			before, after = before || e.At.Before(t), after || e.At.After(t.Add(-20*time.Hour))
		case record.Basal, record.BasalPercent, record.Suspend:
			hb.pump = true
		case record.AutoInsulinDay:
			hb.pump, hb.summed = true, hb.summed || (e.Amount.Value > 0 && record.Around(e.At, 0, 24*time.Hour).Contains(t))
		case record.LongActing:
			hb.injects = true
		}
		if e.Kind != record.Meal && (e.Automatic || (e.Kind == record.Basal && e.Duration > 0 && e.Duration <= time.Hour)) {
			actions++
		}
	}
	profile, _ := d.Profiles.At(t)
	hb.logsBoluses, hb.loop = before && after, actions >= loopActions
	hb.pump = hb.pump || hb.loop || (len(profile.Basal) > 0 && !hb.injects)
	d.readMealHabits(&hb, t)
	d.readSensitivity(&hb, t)
	return hb
}

func (d *diary) readMealHabits(hb *habits, t time.Time) {
	var sizes []float64
	meals, bolused := 0.0, 0.0
	for _, m := range d.meals {
		if m.TreatedLow || m.Carbs.Value < 15 {
			continue
		}
		meals, sizes = meals+1, append(sizes, m.Carbs.Value)
		if len(m.Boluses) > 0 {
			bolused++
		}
	}
	hb.usualMeal = median(sizes)
	hb.bolusesMeals = (bolused + 1) / (meals + 1)

	week := record.Around(t, 7*24*time.Hour, lookAhead)
	paired := len(d.doses.In(week)) - len(d.extras.In(week))
	recent := len(d.mealsIn(record.Around(t, 36*time.Hour, lookAhead)))
	hb.logsFood = recent >= 2 && paired*4 >= len(d.doses.In(week))
}

func (d *diary) readSensitivity(hb *habits, t time.Time) {
	settings := insulin.SettingsAt(d.History, t)
	hb.perUnit, hb.perGram = usualPerUnit, usualPerGram
	if settings.Sensitivity.Known {
		hb.perUnit = settings.Sensitivity.Value
	} else if daily := d.dailyBoluses(); daily > 0 {
		hb.perUnit = min(max(perUnitRule/(2*daily), 10), 250)
	}
	if hb.fromSettings = settings.Sensitivity.Known && settings.CarbRatio.Known; hb.fromSettings {
		hb.perGram = hb.perUnit / settings.CarbRatio.Value
	}
}

func (d *diary) dailyBoluses() float64 {
	byDay := map[int64]float64{}
	for _, dose := range d.doses {
		byDay[dose.At.Unix()/(24*60*60)] += dose.Amount.Value
	}
	totals := make([]float64, 0, len(byDay))
	for _, total := range byDay {
		totals = append(totals, total)
	}
	return median(totals)
}
