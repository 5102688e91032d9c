package tools

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

var newYork, _ = record.LoadZone("America/New_York")

// march is a local time in March 2026. The clocks go forward on Sunday the 8th.
func march(day, hour, minute int) time.Time {
	return time.Date(2026, 3, day, hour, minute, 0, 0, newYork)
}

func readings(source string, from, to time.Time, value func(time.Time) record.Glucose) record.Trace {
	trace := record.Trace{Source: source}
	for t := from; t.Before(to); t = t.Add(5 * time.Minute) {
		trace.Readings = append(trace.Readings, record.Reading{At: t, Value: value(t)})
	}
	return trace
}

// routine is 100 on weekdays and 150 at weekends, with an hour at 220 from 14:00
// each day, and a low that runs over the midnight that ends the 4th.
func routine(t time.Time) record.Glucose {
	switch {
	case record.Around(march(5, 0, 0), 20*time.Minute, 40*time.Minute).Contains(t):
		return 60
	case t.Hour() == 14:
		return 220
	case t.Weekday() == time.Saturday || t.Weekday() == time.Sunday:
		return 150
	}
	return 100
}

// newEnv has readings from 2 to 15 March but for the 11th, and stops at noon on the 15th.
func newEnv(t *testing.T) *Env {
	t.Helper()
	batch := record.Batch{
		Traces: []record.Trace{
			readings("sensor", march(2, 0, 0), march(11, 0, 0), routine), readings("sensor", march(12, 0, 0), march(16, 0, 0), routine),
			readings("spare", march(3, 8, 2), march(3, 12, 0), routine),
		},
		Profiles: []record.Profile{{From: march(2, 0, 0), Source: "pump", Basal: record.Schedule{{Value: 1}}}},
	}
	add := func(kind record.Kind, at time.Time, amount float64, automatic bool) {
		batch.Events = append(batch.Events, record.Event{Kind: kind, At: at, Amount: record.AmountOf(amount), Automatic: automatic, Source: "pump"})
	}
	for day := 2; day <= 15; day++ {
		add(record.Meal, march(day, 8, 0), 20, false)
		add(record.Meal, march(day, 13, 30), 60, false)
		add(record.Bolus, march(day, 13, 25), 6, false)
		add(record.Bolus, march(day, 14, 30), 0.5, true)
	}
	data := storetest.Person(t, storetest.New(t), newYork, batch)
	env, err := NewEnv(t.Context(), data, march(15, 12, 0))
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func call(t *testing.T, env *Env, name, arguments string) (Output, error) {
	t.Helper()
	return all[slices.IndexFunc(all, func(tool Tool) bool { return tool.Name == name })].Call(t.Context(), env, []byte(arguments))
}

// printed gives an output's claims, and their facts in order.
func printed(o Output) (text string, facts casefile.Facts) {
	for _, claim := range o.Claims {
		text, facts = text+claim.Print(record.Mgdl)+"\n", append(facts, claim.Facts...)
	}
	return text, facts
}

func TestToolsMeasure(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, tc := range []struct {
		name, tool, arguments string
		first                 []float64
		says                  string
		noData                bool
	}{
		{"a weekday's mean", GlucoseStats, `{"from":"2026-03-02","to":"2026-03-02"}`, []float64{105}, "on 2 March 2026", false},
		{"the day the clocks go forward is whole at 23 hours", GlucoseStats, `{"from":"2026-03-08","to":"2026-03-08","metric":"coverage"}`, []float64{100}, "", false},
		{"hours follow the clock across the change", GlucoseStats, `{"from":"2026-03-06","to":"2026-03-10","hours":"14:00-15:00","metric":"mean"}`, []float64{220}, "", false},
		{"weekend mornings", GlucoseStats, `{"days":"weekends","hours":"morning","metric":"mean"}`, []float64{150}, "weekend mornings", false},
		{"hours that run past midnight", GlucoseStats, `{"from":"2026-03-04","to":"2026-03-05","hours":"23:00-01:00","metric":"time_low"}`, []float64{25}, "", false},
		{"a threshold alone", GlucoseStats, `{"from":"2026-03-02","to":"2026-03-02","above":200}`, []float64{100.0 / 24}, "200 mg/dL", false},
		{"a low counts on the day it starts", GlucoseStats, `{"from":"2026-03-04","to":"2026-03-04","metric":"lows"}`, []float64{1}, "", false},
		{"and is listed on the day it ends", ListEpisodes, `{"from":"2026-03-05","to":"2026-03-05","kind":"low"}`, []float64{0, 60, 60}, "began earlier", false},
		{"and a count of none still mentions it", GlucoseStats, `{"from":"2026-03-05","to":"2026-03-05","metric":"lows"}`, []float64{0}, "began earlier", false},
		{"basal from before the record", TreatmentStats, `{"from":"2026-03-01","to":"2026-03-02","metric":"basal"}`, []float64{24}, "incomplete", false},
		{"nothing after now is read", GlucoseStats, `{"from":"2026-03-15","to":"2026-03-31","metric":"peak"}`, []float64{150}, "on 15 March 2026", false},
		{"the future", GlucoseAt, `{"when":"2026-03-15T14:30"}`, nil, "", true},
		{"a day with no readings is not free of lows", GlucoseStats, `{"from":"2026-03-11","to":"2026-03-11","metric":"lows"}`, nil, "no sensor readings", true},
		{"thin coverage is disclosed", GlucoseStats, `{"from":"2026-03-10","to":"2026-03-11","metric":"lows"}`, []float64{0, 50, 1}, "nothing is known", false},
		{"a second sensor is disclosed", GlucoseStats, `{"from":"2026-03-03","to":"2026-03-03","metric":"mean"}`, nil, "Another source", false},
		{"and so over a whole year", GlucoseStats, `{"from":"2025-03-16","metric":"mean"}`, nil, "Another source", false},
		{"a year's carbs", TreatmentStats, `{"from":"2025-03-16","metric":"carbs"}`, []float64{13*80 + 20}, "", false},
		{"a year before the log", TreatmentStats, `{"from":"2025-01-01","to":"2025-12-31","metric":"carbs"}`, nil, "no entries", true},
		{"a list opens with its totals", Treatments, `{"from":"2026-03-02","to":"2026-03-02"}`, []float64{80, 6}, "", false},
		{"a difference is a fact", ComparePeriods, `{"days":"weekends","other_days":"weekdays","hours":"morning","other_hours":"morning","metric":"mean"}`, []float64{150, 100, 50}, "higher", false},
		{"the other side keeps the hours", ComparePeriods, `{"from":"2026-03-07","to":"2026-03-08","other_from":"2026-03-02","other_to":"2026-03-03","hours":"morning","metric":"mean"}`, []float64{150, 100}, "", false},
		{"unless it asks for all", ComparePeriods, `{"from":"2026-03-02","to":"2026-03-02","hours":"morning","other_hours":"all","metric":"mean"}`, []float64{100, 105}, "", false},
		{"a side with no readings", ComparePeriods, `{"from":"2026-03-02","to":"2026-03-08"}`, nil, "nothing to compare", true},
		{"a ranking", DailySeries, `{"from":"2026-03-02","to":"2026-03-06","metric":"time_low","pick":"highest"}`, []float64{100.0 / 36}, "on 5 March 2026", false},
		{"an unfinished today is left out of a daily average", TreatmentStats, `{"metric":"carbs_per_day"}`, []float64{80}, "2 to 14 March", false},
		{"automatic boluses are insulin", TreatmentStats, `{"from":"2026-03-02","to":"2026-03-02","metric":"bolus"}`, []float64{6.5, 0.5}, "", false},
		{"but are not counted as the person's", TreatmentStats, `{"from":"2026-03-02","to":"2026-03-02","metric":"boluses"}`, []float64{1}, "not counted", false},
		{"total insulin", TreatmentStats, `{"from":"2026-03-08","to":"2026-03-08","metric":"insulin"}`, []float64{29.5, 6.5, 23}, "", false},
		{"what is never logged is not zero", TreatmentStats, `{"metric":"workouts"}`, nil, "no entries", true},
		{"nor is what came before the log", TreatmentStats, `{"from":"2026-02-01","to":"2026-02-10","metric":"carbs"}`, nil, "no entries", true},
		{"the latest bolus is not a later one", LogEntries, `{"kind":"bolus","pick":"latest"}`, []float64{6}, "14 March 2026 at 13:25", false},
		{"lunches", MealResponse, `{"from":"2026-03-02","to":"2026-03-06","hours":"afternoon"}`, []float64{120, 5, 220}, "", false},
		{"insulin on board in the last hours", OnBoard, `{"when":"2026-03-15T07:00"}`, nil, "not for decisions", true},
		{"a gap", SensorCoverage, `{"from":"2026-03-10","to":"2026-03-13"}`, []float64{75, 24 * 60}, "", false},
		{"words for time", ResolveTime, `{"words":"last week"}`, nil, "from 2 to 8 March 2026", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			o, err := call(t, env, tc.tool, tc.arguments)
			if err != nil {
				t.Fatal(err)
			}
			text, facts := printed(o)
			same := slices.EqualFunc(facts[:min(len(facts), len(tc.first))], tc.first, func(f casefile.Fact, want float64) bool { return math.Abs(f.Value-want) < 0.01 })
			if !same || o.NoData != tc.noData || !strings.Contains(text, tc.says) {
				t.Errorf("want %v and %q, got (no data: %v):\n%s", tc.first, tc.says, o.NoData, text)
			}
		})
	}
}

func TestEveryMeasureIsDescribed(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, m := range query.Measures() {
		name := m.ID
		for _, extra := range []string{`"from":"2026-03-09","to":"2026-03-14"`, `"days":"mon,tue","hours":"12:30-16:00"`} {
			if name == "time_at" || name == "crossings" {
				extra += `,"above":9`
			}
			for _, tool := range []string{ComparePeriods, DailySeries} {
				o, err := call(t, env, tool, `{"metric":"`+string(name)+`",`+extra+`}`)
				if err != nil {
					t.Fatal(err)
				}
				_, facts := printed(o)
				for _, f := range facts {
					if f.Unit == "" || !m.IsLogged() && f.Metric != "unobserved_days" && f.Metric != "day_count" && f.Metric != "meal_count" && f.Coverage == nil {
						t.Errorf("%s: %s lacks a unit or its coverage", name, f.Metric)
					}
				}
			}
		}
	}
}

func TestBadArgumentsSayHowToMend(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, tc := range []struct{ name, tool, arguments, says string }{
		{"words for a date", GlucoseStats, `{"from":"yesterday"}`, "not in words"},
		{"dates the wrong way round", GlucoseStats, `{"from":"2026-03-10","to":"2026-03-01"}`, "must not be after"},
		{"a slip in the year", DailySeries, `{"from":"0026-03-01"}`, "40 years"},
		{"an invented argument", GlucoseStats, `{"start":"2026-03-01"}`, "from, hours"},
		{"an invented metric", GlucoseStats, `{"metric":"tir"}`, "time_in_range"},
		{"a threshold that the metric would ignore", GlucoseStats, `{"metric":"mean","above":200}`, "time_at"},
		{"hours in words", GlucoseStats, `{"hours":"2pm-5pm"}`, "14:00-17:00"},
		{"unknown days", GlucoseStats, `{"days":"holidays"}`, "mon,tue"},
		{"a time with a zone", ExplainEpisode, `{"when":"2026-03-04T14:00:00Z"}`, "no zone"},
		{"half of the other side", ComparePeriods, `{"other_from":"2026-03-01"}`, "both"},
		{"more than words for time", ResolveTime, `{"words":"my carbs yesterday"}`, "only words for time"},
		{"nothing to search for", SearchNotes, `{"words":" "}`, "one to three words"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, err := call(t, env, tc.tool, tc.arguments)
			if bad, ok := errors.AsType[BadArguments](err); !ok || !strings.Contains(string(bad), tc.says) {
				t.Errorf("got %v, want BadArguments with %q", err, tc.says)
			}
		})
	}
}

func TestLongResultIsCutAndKeepsItsCaveats(t *testing.T) {
	t.Parallel()
	var o Output
	for range 2 * mostClaims {
		o.list(wording.EntrySays("an entry"))
	}
	o.warn(wording.OnlySoFar)
	o.fit()
	if !o.Cut || len(o.Claims) != mostClaims+2 || !o.Claims[mostClaims].Is(wording.OnlySoFar) || !o.Claims[mostClaims+1].Is(wording.CutShort) {
		t.Errorf("cut: %v, with %d claims", o.Cut, len(o.Claims))
	}
}

func TestToolsWithoutDataAreHidden(t *testing.T) {
	t.Parallel()
	offered := func(h store.Holdings, name string) bool {
		return slices.ContainsFunc(For(h), func(tool Tool) bool { return tool.Name == name })
	}
	for name, kind := range map[string]record.Kind{
		Treatments: record.Meal, MealResponse: record.Meal, OnBoard: record.Bolus, CorrectionOutcome: record.Bolus, TreatmentStats: record.Bolus,
		BasalAndSettings: record.LongActing, ActivityAndSleep: record.Sleep, SearchNotes: record.Note, LogEntries: record.Note,
	} {
		if offered(store.Holdings{}, name) || !offered(store.Holdings{Kinds: []record.Kind{kind}}, name) {
			t.Errorf("%s should be offered with %s, and not with glucose alone", name, kind)
		}
	}
}

func TestEachComparedMeasureAnswersForItself(t *testing.T) {
	t.Parallel()
	batch := record.Batch{Traces: []record.Trace{readings("sensor", march(-40, 0, 0), march(15, 0, 0), func(at time.Time) record.Glucose {
		return routine(at) + record.Glucose(at.Hour()*(at.Day()%3))
	})}}
	for day := 2; day <= 14; day++ {
		for _, hour := range []int{8, 19} {
			batch.Events = append(batch.Events, record.Event{Kind: record.Meal, At: march(day, hour, 0), Amount: record.AmountOf(40), Source: "pump"})
		}
	}
	env, err := NewEnv(t.Context(), storetest.Person(t, storetest.New(t), newYork, batch), march(15, 12, 0))
	if err != nil {
		t.Fatal(err)
	}
	o, err := call(t, env, ComparePeriods, `{"condition":"weekend","from":"2026-01-19","to":"2026-03-14"}`)
	if err != nil {
		t.Fatal(err)
	}
	compared := slices.Concat(o.With(Finding), o.With(Item))
	for _, claim := range compared {
		upshot, figures, _ := strings.Cut(claim.Print(record.Mgdl), ". ")
		_, name, found := strings.Cut(upshot, "clear difference in ")
		if !found || !strings.Contains(figures, "your "+name+" averaged") {
			t.Errorf("%q leads %q", upshot, figures)
		}
	}
	if text, _ := printed(Output{Claims: o.Claims[1:2]}); len(compared) != 4 || o.Claims[1].Role != Finding || !strings.HasPrefix(text, "I found a clear difference in mean") {
		t.Errorf("of %d measures, the second is %q", len(compared), text)
	}

	o, err = call(t, env, ComparePeriods, `{"metric":"meal_rise","from":"2026-03-02","to":"2026-03-04","other_from":"2026-03-12","other_to":"2026-03-13"}`)
	if text, _ := printed(o); err != nil || !strings.Contains(text, "6 meals against 4") {
		t.Errorf("meals were counted as %q, %v", text, err)
	}
}
