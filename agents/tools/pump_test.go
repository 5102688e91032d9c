package tools

import (
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestWhatAPumpSaysOfItselfCanBeAskedAbout(t *testing.T) {
	t.Parallel()
	// The pump is in manual mode from the 4th to the 6th, and its last known day is the 12th.
	manual := record.Window{From: march(4, 0, 0), To: march(7, 0, 0)}
	batch := record.Batch{Traces: []record.Trace{readings("sensor", march(1, 0, 0), march(15, 0, 0), func(at time.Time) record.Glucose {
		if manual.Contains(at) {
			return 200
		}
		return 120
	})}}
	add := func(kind record.Kind, at time.Time, length time.Duration, amount float64, text string) {
		batch.Events = append(batch.Events, record.Event{Kind: kind, At: at, Duration: length, Amount: record.Amount{Value: amount, Known: amount > 0}, Text: text, Source: "pump"})
	}
	for day := 1; day <= 12; day++ {
		mode, breakfast := record.AutoMode, 10.0
		if manual.Contains(march(day, 0, 0)) {
			mode = record.ManualMode
		}
		if day > 9 {
			breakfast = 9
		}
		add(mode, march(day, 0, 0), march(day+1, 0, 0).Sub(march(day, 0, 0)), 0, "")
		add(record.CarbRatioUsed, march(day, 8, day), 0, breakfast, "")
		add(record.CarbRatioUsed, march(day, 19, day), 0, 12, "")
	}
	add(record.Override, march(2, 0, 0), 6*time.Hour, 0, "Sleep mode")
	add(record.Override, march(3, 17, 0), time.Hour, 0, "Temporary target: Activity")
	add(record.NoDelivery, march(5, 9, 0), 0, 0, "Insulin flow blocked")
	add(record.Alarm, march(5, 11, 0), 0, 0, "Alert on high")
	env, err := NewEnv(t.Context(), storetest.Person(t, storetest.New(t), newYork, batch), march(15, 9, 0))
	if err != nil {
		t.Fatal(err)
	}
	const fortnight = `"from":"2026-03-01","to":"2026-03-14",`
	for _, tc := range []struct {
		name, tool, arguments string
		value                 float64
		says                  string
	}{
		{"time in automation", TreatmentStats, `{"from":"2026-03-01","to":"2026-03-06","metric":"time_automatic"}`, 50, "longest spell in manual mode lasted 72 h"},
		{"time of no known mode", TreatmentStats, `{` + fortnight + `"metric":"time_manual"}`, 72 * 60, "does not show the pump's mode for 47 h 55 min"},
		{"three days are one spell", LogEntries, `{` + fortnight + `"kind":"manual_mode"}`, 1, "1 spell in manual mode from 1 to 14 March 2026, of 72 h in all"},
		{"a spell is told whole, and summed within the period", LogEntries, `{"from":"2026-03-01","to":"2026-03-04","kind":"manual_mode"}`, 1, "of 24 h in all.\nThe record shows manual mode for 72 h"},
		{"manual days against the rest", ComparePeriods, `{` + fortnight + `"metric":"mean","condition":"manual_mode"}`, 200, "120 mg/dL"},
		{"days with a blockage", GlucoseStats, `{` + fortnight + `"metric":"mean","condition":"blockage"}`, 200, "with a blockage alarm"},
		{"an override named for exercise", TreatmentStats, `{` + fortnight + `"metric":"exercise_mode_time"}`, 60, "exercise mode"},
		{"alarms of both sorts", LogEntries, `{` + fortnight + `"kind":"alarm"}`, 2, "Insulin flow blocked"},
		{"the ratio since it changed", BasalAndSettings, `{"setting":"carb_ratio"}`, 9, "Earlier entries show other values"},
		{"the ratio before then", BasalAndSettings, `{"setting":"carb_ratio","when":"2026-03-05T12:00"}`, 10, "From 19:01 to 19:09, the logged carb ratio was 12 g/U"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			o, err := call(t, env, tc.tool, tc.arguments)
			text, facts := printed(o)
			if err != nil || len(facts) == 0 || facts[0].Value != tc.value || !strings.Contains(text, tc.says) {
				t.Errorf("got %v:\n%swant %g and %q", err, text, tc.value, tc.says)
			}
		})
	}
	o, err := call(t, env, SearchNotes, `{"words":"high"}`)
	if err != nil || !o.NoData {
		t.Errorf("an alarm's name was found among the person's notes: %v, %v", o, err)
	}
}
