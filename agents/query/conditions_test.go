package query_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// sorted gives a letter for each occasion in order: Y where the condition holds, n on the other side, and a dot for neither.
func sorted(h record.History, q casefile.Query) string {
	source, asked := query.NewSource(setting, h, q.Limits), query.ConditionOf(q)
	row, _ := query.FindCondition(asked.ID)
	these, others, _ := source.Split(q.Period, row, asked)
	letters := map[int64]string{}
	for letter, side := range map[string][]query.Occasion{"Y": these, "n": others} {
		for _, o := range side {
			letters[o.Spans[0].From.Unix()] = letter
		}
	}
	var text strings.Builder
	for _, o := range source.Occasions(q.Period, asked.Per) {
		text.WriteString((letters[o.Spans[0].From.Unix()] + ".")[:1])
	}
	return text.String()
}

func meal(day, hour, minute int, grams float64, name string) record.Event {
	return entry(record.Meal, march(day, hour, minute), grams, name)
}

func TestAConditionSortsDaysNightsAndMeals(t *testing.T) {
	t.Parallel()
	run := history(flat, lasting(record.Exercise, march(24, 17, 0), time.Hour), meal(24, 19, 0, 50, ""), meal(25, 19, 0, 50, ""))
	dinners := history(flat,
		meal(23, 18, 30, 70, "Pizza"), entry(record.Bolus, march(23, 18, 15), 7, ""),
		meal(24, 21, 0, 80, "pasta"), entry(record.Bolus, march(24, 21, 30), 8, ""),
		meal(25, 18, 0, 55, "two pizzas"), entry(record.Bolus, march(25, 18, 0), 5, ""), meal(25, 22, 30, 20, "toast"))
	sites := history(flat, lasting(record.SiteChange, march(24, 9, 0), 0), lasting(record.SensorChange, march(25, 20, 0), 0))
	evenings := history(func(at time.Time) record.Glucose {
		switch {
		case at.Day() == 26:
			return 0
		case at.Hour() >= 22 && at.Day() == 23:
			return 200
		case at.Hour() >= 22 && at.Day() == 24:
			return 60
		}
		return 120
	})
	highMeals := evenings
	highMeals.Events = record.Events{meal(23, 18, 0, 50, ""), meal(23, 22, 30, 20, "")}
	slept := history(flat, lasting(record.Sleep, march(23, 23, 0), 8*time.Hour),
		lasting(record.Sleep, march(25, 1, 0), 4*time.Hour), lasting(record.Sleep, march(25, 1, 30), 4*time.Hour), lasting(record.Sleep, march(26, 2, 0), time.Hour))
	diary := history(flat, entry(record.Note, march(24, 10, 0), 0, "Swimming lesson"), entry(record.Note, march(25, 10, 0), 0, "no time to skim"),
		lasting(record.Illness, march(26, 20, 0), 12*time.Hour))
	cycle := history(flat, lasting(record.Cycle, march(4, 8, 0), 0), lasting(record.Cycle, march(32, 8, 0), 0))
	changed := history(flat)
	for day, rate := range []float64{1, 1, 1.2, 1.2} {
		changed.Profiles = append(changed.Profiles, record.Profile{From: march(23+day, 15, 0), Basal: record.Schedule{{Value: rate}}})
	}

	for _, tc := range []struct {
		name     string
		history  record.History
		question string
		// want has a letter for each day or night from the 23rd, or each meal. A night goes by its morning.
		want string
	}{
		{"the night after a run, and nothing known before the log", run, "after_exercise", "..Ynnnnnn"},
		{"the meal after a run", run, "after_exercise&per=meal", "Yn"},
		{"a meal entered when high", highMeals, "meal_above", "nY"},
		{"the day of a run", run, "with_exercise", ".Ynnnnnnn"},
		{"the day after a low, and not after a day unseen", evenings, "after_low", ".nYn.nnnn"},
		{"two trackers' sleep counts once, and a nap is no night", slept, "short_sleep", ".nY......"},
		{"the third day of a site, until it is too old to be believed", sites, "site_day", ".nnYnn..."},
		{"the third day against the first alone", sites, "site_day&value=3&against=1", ".n.Y....."},
		{"an old site", sites, "old_site", ".nnYYY..."},
		{"a sensor started in the evening is new at the next noon", sites, "sensor_day", "...Ynnnnn"},
		{"a late snack is no late dinner", dinners, "late_dinner", ".nYn....."},
		{"late dinners among dinners", dinners, "late_dinner&per=meal", "nYn."},
		{"a late meal of any size", dinners, "meal_from&value=22:00", "nnnY"},
		{"large meals", dinners, "large_meal", "YYnn"},
		{"the nights after them", dinners, "large_meal&per=night&value=75", ".nYn....."},
		{"a food, in any case or number", dinners, "meal_named&value=pizzas", "YnYn"},
		{"a bolus ahead, where there was one", dinners, "bolus_before", "Ynn."},
		{"a bolus behind", dinners, "bolus_after", "nYn."},
		{"a high bedtime, in mmol/L", evenings, "bedtime_above&value=10", ".Ynn.nnnn"},
		{"a low bedtime", evenings, "bedtime_below", ".nYn.nnnn"},
		{"days in range, of those that the sensor saw", history(func(at time.Time) record.Glucose { return [...]record.Glucose{0, 120, 250}[at.Day()%3] }), "in_range", "n.Yn.Yn.Y"},
		{"a word in the notes", diary, "noted&value=swim", "nYnnnnnnn"},
		{"an illness that runs past midnight", diary, "ill", "nnnYYnnnn"},
		{"the week before a period", cycle, "before_period", "nnYYYYYYY"},
		{"weekends", diary, "weekend", "nnnnnYYnn"},
		{"since a date", diary, "since_date&value=2026-03-29", "nnnnnnYYY"},
		{"settings that were saved again unchanged are no change", changed, "since_settings", "nnnYYYYYY"},
	} {
		q := parse(t, "from=2026-03-23&to=2026-03-31&condition="+tc.question)
		if got := sorted(tc.history, q); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestAnyConditionComposesWithAnyMeasure(t *testing.T) {
	t.Parallel()
	var events []record.Event
	for day := 23; day <= 31; day++ {
		events = append(events, meal(day, 12, 0, 40, "soup"), entry(record.Bolus, march(day, 12, 0), 4, ""), meal(day, 17+day%5, 0, 70, "rice"))
	}
	source, period := query.NewSource(setting, history(wandering(), events...), casefile.Limits{Above: 200}), record.Period{Window: whole}
	for _, per := range []casefile.Occasion{casefile.PerDay, casefile.PerNight, casefile.PerMeal} {
		all := source.Occasions(period, per)
		for _, row := range query.Conditions() {
			these, others, unknown := source.Split(period, row, query.ConditionOf(casefile.Query{Condition: casefile.Condition{ID: row.ID, Per: per}}))
			if len(these)+len(others)+unknown != len(all) {
				t.Errorf("%s puts %d, %d and %d of %d %ss on its sides and on neither", row.ID, len(these), len(others), unknown, len(all), per)
			}
		}
		for _, m := range query.Measures() {
			measured := source.MeasureEach(period, all[:3], m)
			if len(measured.Each) > 0 && (math.IsNaN(measured.Mean.Value) || math.IsInf(measured.Mean.Value, 0) || measured.Mean.Unit == "") {
				t.Errorf("%s of each %s is %+v", m.ID, per, measured.Mean)
			}
		}
	}
}

func TestAThinlyCoveredOccasionIsLeftOut(t *testing.T) {
	t.Parallel()
	source := query.NewSource(setting, history(func(at time.Time) record.Glucose {
		if at.Day() == 24 {
			return record.Glucose(300 * (at.Hour() / 20))
		}
		return 120
	}), casefile.Limits{})
	period := record.Period{Window: whole}
	measured := source.MeasureEach(period, source.Occasions(period, casefile.PerDay), query.MeasureOf(query.Mean))
	if len(measured.Each) != 8 || math.Abs(measured.Mean.Value-120) > 1e-9 {
		t.Errorf("%d days averaged %v", len(measured.Each), measured.Mean.Value)
	}
}
