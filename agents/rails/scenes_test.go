package rails_test

import (
	"time"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func at(month time.Month, day, hour, minute int) time.Time {
	return time.Date(2026, month, day, hour, minute, 0, 0, time.UTC)
}

func days(month time.Month, first, last int) record.Window {
	return record.Window{From: at(month, first, 0, 0), To: at(month, last+1, 0, 0)}
}

func filtered(f casefile.Fact, filter string) casefile.Fact {
	f.Filter = filter
	return f
}

func against(f casefile.Fact, w record.Window, filter string) casefile.Fact {
	f.Baseline = &casefile.Baseline{Window: w, Filter: filter}
	return f
}

// scene numbers the facts from f1. Today is Wednesday 20 May 2026.
func scene(facts ...casefile.Fact) rails.Evidence {
	for i := range facts {
		facts[i].ID = "f" + record.Fixed(float64(i+1), 0)
	}
	return rails.Evidence{Facts: facts, Now: at(time.May, 20, 18, 0), Person: record.Person{Unit: record.Mgdl}}
}

func lookingAt(ev rails.Evidence, periods ...record.Window) rails.Evidence {
	ev.Periods = periods
	return ev
}

var (
	fact, factAt         = casefile.NewFact, casefile.FactAt
	fortnight, preceding = days(time.May, 7, 20), days(time.April, 23, 36)
	april, may           = days(time.April, 1, 30), days(time.May, 1, 20)

	scenes = map[string]rails.Evidence{
		"summary": scene(
			fact("mean", 161.7, fortnight), fact("sd", 57.3, fortnight), fact("cv", 35.4, fortnight),
			fact("pct_70_180", 63.2, fortnight), fact("pct_above_180", 32.4, fortnight), fact("pct_below_70", 4.4, fortnight),
			fact("gmi", 7.2, fortnight), fact("hypo_lv1_count", 12, fortnight), fact("pct_below_54", 0.8, fortnight),
			fact("hyper_lv1_count", 27, fortnight), fact("active_percent", 96.1, fortnight),
		),
		"change": scene(
			fact("pct_70_180", 77.5, preceding), fact("pct_70_180", 63.2, fortnight),
			fact("mean", 139, preceding), fact("mean", 161.7, fortnight),
			against(fact("mean_change", 22.7, fortnight), preceding, ""),
		),
		"weekends": scene(
			filtered(fact("pct_70_180", 71.4, fortnight), "weekdays"), filtered(fact("pct_70_180", 55.1, fortnight), "weekends"),
			against(filtered(fact("pct_70_180_change", 16.3, fortnight), "weekdays"), fortnight, "weekends"),
			filtered(fact("mean", 128, fortnight), "nights"), filtered(fact("mean", 176, fortnight), "afternoons"),
		),
		"dinner": lookingAt(scene(
			factAt("glucose", 112, at(time.April, 14, 19, 0)), factAt("peak", 263, at(time.April, 14, 21, 10)),
			fact("high_duration", 155, record.Window{From: at(time.April, 14, 20, 5), To: at(time.April, 14, 22, 40)}),
			factAt("bolus", 5.5, at(time.April, 14, 19, 52)), factAt("bolus_delay", 47, at(time.April, 14, 19, 52)),
			factAt("carbs", 72, at(time.April, 14, 19, 5)), fact("rise", 64, days(time.March, 15, 44)),
			fact("rise", 151, record.Window{From: at(time.April, 14, 19, 0), To: at(time.April, 14, 21, 10)}),
		), record.Around(at(time.April, 20, 15, 20), time.Hour, time.Hour), days(time.January, 1, 31)),
		"low": scene(
			factAt("nadir", 49, at(time.May, 20, 2, 35)), factAt("low_duration", 50, at(time.May, 20, 2, 35)),
			factAt("iob", 2.4, at(time.May, 20, 2, 35)),
		),
		"days": scene(
			fact("peak", 288, days(time.May, 18, 18)), fact("peak", 204, days(time.May, 19, 19)),
			fact("nadir", 61, days(time.May, 18, 18)), fact("nadir", 88, days(time.May, 19, 19)),
			fact("mean", 172, days(time.May, 18, 18)), fact("mean", 137.4, days(time.May, 19, 19)),
		),
		"labelled": scene(
			fact("insulin_per_day", 39.1, fortnight), fact("usual_peak", 214, fortnight), fact("mean_sleep", 432, fortnight),
			fact("out_of_range", 36.8, fortnight), fact("mean", 161.7, fortnight),
		),
		"workout": scene(
			factAt("exercise_duration", 55, at(time.May, 12, 17, 30)), factAt("iob", 2.7, at(time.May, 12, 17, 30)),
			factAt("fall", 104, at(time.May, 12, 17, 30)), factAt("low_duration", 40, at(time.May, 12, 18, 50)),
			factAt("nadir", 56, at(time.May, 12, 19, 5)), factAt("carbs", 18, at(time.May, 12, 19, 10)),
			factAt("pause_duration", 95, at(time.May, 12, 18, 20)),
		),
		"months": scene(
			fact("cv", 39.5, april), fact("cv", 33.1, may), fact("insulin_per_day", 44.2, april), fact("insulin_per_day", 47.9, may),
			fact("correction_count", 17, may), fact("hyper_lv1_count", 41, april), fact("mean_low_length", 28, april),
			fact("pct_above_250", 9.2, april),
		),
		"hours": scene(fact("mean", 146, record.Window{From: at(time.May, 19, 18, 0), To: at(time.May, 20, 18, 0)})),
		"insulin": scene(
			fact("basal_per_day", 21.3, fortnight), fact("bolus_per_day", 17.8, fortnight), fact("carb_ratio", 12, fortnight),
			fact("sensitivity", 45, fortnight), fact("carbs_per_day", 184, fortnight), fact("basal_rate", 0.85, fortnight),
		),
	}
)
