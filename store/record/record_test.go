package record_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/islet/islet/store/record"
)

var ten = time.Date(2026, 3, 14, 10, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRangeEdgesReadTheSameInBothUnits(t *testing.T) {
	for _, tc := range []struct {
		mgdl record.Glucose
		mmol string
		band record.Band
	}{
		{53, "2.9", record.VeryLow}, {54, "3.0", record.Low}, {69, "3.8", record.Low}, {70, "3.9", record.InRange},
		{144, "8.0", record.InRange}, {180, "10.0", record.InRange}, {182, "10.1", record.High},
		{250, "13.9", record.High}, {252, "14.0", record.VeryHigh},
	} {
		if got := tc.mgdl.Number(record.Mmol); got != tc.mmol || record.Standard.Band(tc.mgdl) != tc.band {
			t.Errorf("%v mg/dL shows as %s and is %v, want %s and %v", tc.mgdl, got, record.Standard.Band(tc.mgdl), tc.mmol, tc.band)
		}
	}
}

func TestEveryMmolValueKeepsItsNumberAndItsBand(t *testing.T) {
	for tenths := 20; tenths <= 330; tenths++ {
		value := float64(tenths) / 10
		g := record.Mmol.Measured(value)
		if g.Number(record.Mmol) != record.Fixed(value, 1) {
			t.Errorf("%.1f comes back as %s", value, g.Number(record.Mmol))
		}
		standard, pregnancy := record.Standard.Band(g), record.Pregnancy.Band(g)
		if (standard == record.InRange) != (tenths >= 39 && tenths <= 100) || (standard == record.VeryHigh) != (tenths > 139) ||
			(standard == record.VeryLow) != (tenths < 30) || (pregnancy == record.InRange) != (tenths >= 35 && tenths <= 78) {
			t.Errorf("%.1f mmol/L is %v, and %v in pregnancy", value, standard, pregnancy)
		}
	}
}

func TestDayFollowsLocalClock(t *testing.T) {
	berlin, newYork := must(record.LoadZone("Europe/Berlin")), must(record.LoadZone("America/New_York"))
	landed := time.Date(2025, 6, 10, 16, 0, 0, 0, time.UTC)
	overnight := time.Date(2025, 6, 11, 1, 0, 0, 0, time.UTC)
	for _, tc := range []struct {
		name, date string
		calendar   record.Calendar
		hours      float64
	}{
		{"ordinary day", "2025-03-29", record.NewCalendar(berlin), 24},
		{"clocks go forward", "2025-03-30", record.NewCalendar(berlin), 23},
		{"clocks go back", "2025-10-26", record.NewCalendar(berlin), 25},
		{"clocks skip midnight", "2025-09-07", record.NewCalendar(must(record.LoadZone("America/Santiago"))), 23},
		{"flying west", "2025-06-10", record.NewCalendar(berlin, record.ZoneChange{At: landed, Zone: newYork}), 30},
		{"the evening of a flight east", "2025-06-10", record.NewCalendar(newYork, record.ZoneChange{At: overnight, Zone: berlin}), 21},
		{"the morning after it", "2025-06-11", record.NewCalendar(newYork, record.ZoneChange{At: overnight, Zone: berlin}), 21},
	} {
		t.Run(tc.name, func(t *testing.T) {
			date := must(record.ParseDate(tc.date))
			day := tc.calendar.Day(date)
			if day.Duration().Hours() != tc.hours || tc.calendar.Days(day) != (record.Days{First: date, Last: date}) {
				t.Errorf("the day lasts %v and touches %v, want %v hours", day.Duration(), tc.calendar.Days(day), tc.hours)
			}
		})
	}
}

func TestAnyInstantIsFoundAgainFromItsWallClock(t *testing.T) {
	for _, name := range []string{"Europe/Berlin", "America/Chicago", "Australia/Lord_Howe", "Asia/Kolkata", "ETC/GMT+4"} {
		calendar := record.NewCalendar(must(record.LoadZone(name)))
		for at := ten; at.Before(ten.AddDate(1, 0, 0)); at = at.Add(23 * time.Minute) {
			first, second := calendar.Instants(calendar.Date(at).Time().Add(calendar.TimeOfDay(at)))
			if !first.Equal(at) && !second.Equal(at) || !calendar.Day(calendar.Date(at)).Contains(at) {
				t.Fatalf("%s: %v came back as %v or %v", name, at, first, second)
			}
		}
	}
}

func TestZoneNames(t *testing.T) {
	local := time.Date(2026, 3, 24, 2, 0, 0, 0, time.UTC).In(must(record.LoadZone("ETC/GMT+4")))
	if got := local.Format("2 Jan 15:04"); got != "23 Mar 22:00" {
		t.Errorf("Loop's zone gives %s", got)
	}
	for _, name := range []string{"", "Local", "Mars/Olympus", "../etc/passwd"} {
		if _, err := record.LoadZone(name); err == nil {
			t.Errorf("%q was taken for a zone", name)
		}
	}
}

func steady(source string, from time.Time, every time.Duration, count int, value record.Glucose) record.Trace {
	trace := record.Trace{Source: source}
	for i := range count {
		trace.Readings = append(trace.Readings, record.Reading{At: from.Add(time.Duration(i) * every), Value: value})
	}
	return trace
}

func TestChoose(t *testing.T) {
	const five = 5 * time.Minute
	for _, tc := range []struct {
		name     string
		traces   []record.Trace
		values   []record.Glucose // with repeats dropped
		covered  time.Duration
		overlaps int
	}{
		{"two sensors worn at once", []record.Trace{steady("b", ten.Add(2*time.Minute), five, 12, 200), steady("a", ten, five, 12, 100)},
			[]record.Glucose{100}, time.Hour, 1},
		{"two sensors in files that name no device", []record.Trace{steady("a", ten.Add(2*time.Minute), five, 12, 200), steady("a", ten, five, 12, 100)},
			[]record.Glucose{100}, time.Hour, 1},
		{"a file thinned to ten minutes", []record.Trace{steady("a", ten, 2*five, 12, 100)}, []record.Glucose{100}, 2 * time.Hour, 0},
		{"a new sensor overlaps the old", []record.Trace{steady("old", ten, five, 12, 100), steady("new", ten.Add(32*time.Minute), five, 24, 200)},
			[]record.Glucose{100, 200}, 152 * time.Minute, 1},
		{"two uploaders of one sensor", []record.Trace{steady("a", ten, five, 12, 100), steady("b", ten.Add(7*time.Second), five, 12, 100)},
			[]record.Glucose{100}, time.Hour, 0},
		{"one uploader posting twice", []record.Trace{steady("a", ten, five, 12, 100), steady("a", ten.Add(3*time.Second), five, 12, 100)},
			[]record.Glucose{100}, time.Hour, 0},
		{"a gap is not covered", []record.Trace{steady("a", ten, five, 6, 100), steady("a", ten.Add(3*time.Hour), five, 6, 100)},
			[]record.Glucose{100}, time.Hour, 0},
		{"a sensor that reports each quarter of an hour", []record.Trace{steady("a", ten, 3*five, 8, 100)},
			[]record.Glucose{100}, 2 * time.Hour, 0},
		{"a fast sensor and then a slow one", []record.Trace{steady("a", ten, time.Minute, 60, 200), steady("a", ten.Add(time.Hour), 3*five, 4, 100)},
			[]record.Glucose{200, 100}, 2 * time.Hour, 0},
		{"a slow sensor and then a fast one", []record.Trace{steady("a", ten, 3*five, 4, 100), steady("a", ten.Add(time.Hour), time.Minute, 60, 200)},
			[]record.Glucose{100, 200}, 2 * time.Hour, 0},
		{"no readings", nil, nil, 0, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			series, overlaps := record.Choose(tc.traces)
			var values []record.Glucose
			for _, r := range series {
				values = append(values, r.Value)
			}
			if !slices.Equal(slices.Compact(values), tc.values) || (series.Covered()-tc.covered).Abs() > 2*time.Minute || len(overlaps) != tc.overlaps {
				t.Errorf("got %v over %v with %d overlaps", slices.Compact(values), series.Covered(), len(overlaps))
			}
		})
	}
}

func TestReconcile(t *testing.T) {
	bolus := func(source string, after time.Duration, units float64) record.Event {
		return record.Event{Kind: record.Bolus, Source: source, At: ten.Add(after), Amount: record.AmountOf(units)}
	}
	removed := func(e record.Event) record.Event { e.Removed = true; return e }
	food := func(name string) record.Event {
		return record.Event{Kind: record.Meal, Source: "a", At: ten, Amount: record.AmountOf(15), Text: name}
	}
	extended := bolus("a", 0, 2)
	extended.Duration = 2 * time.Hour
	for _, tc := range []struct {
		name   string
		events []record.Event
		total  float64
	}{
		{"one bolus uploaded twice", []record.Event{bolus("a", 0, 3), bolus("a", 0, 3)}, 3},
		{"micro-boluses five minutes apart", []record.Event{bolus("a", 0, 0.1), bolus("a", 5*time.Minute, 0.1)}, 0.2},
		{"two boluses in one minute", []record.Event{bolus("a", 0, 2), bolus("a", 0, 3)}, 5},
		{"the same bolus again a minute later", []record.Event{bolus("a", 0, 1), bolus("a", time.Minute, 1)}, 2},
		{"one bolus in two exports", []record.Event{bolus("a", 0, 3), bolus("b", 80*time.Second, 3)}, 3},
		{"two quick boluses in two exports", []record.Event{bolus("a", 0, 1), bolus("a", time.Minute, 1), bolus("b", time.Second, 1), bolus("b", 61*time.Second, 1)}, 2},
		{"half now and half extended", []record.Event{bolus("a", 0, 2), extended}, 4},
		{"two foods of equal size", []record.Event{food("apple"), food("toast")}, 30},
		{"a removal also hides the other export's copy", []record.Event{bolus("a", 0, 3), removed(bolus("b", time.Minute, 3))}, 0},
		{"only the time was corrected", []record.Event{removed(bolus("a", 0, 3)), bolus(record.Reported, time.Minute, 3)}, 3},
		{"corrected to just before two exports' copies", []record.Event{bolus("a", 0, 3), removed(bolus("b", time.Minute, 3)), bolus(record.Reported, -time.Minute, 3)}, 3},
		{"corrected to just after two exports' copies", []record.Event{bolus("a", 0, 3), removed(bolus("b", time.Minute, 3)), bolus(record.Reported, 2*time.Minute, 3)}, 3},
		{"corrected to between two exports' copies", []record.Event{bolus("a", 0, 3), removed(bolus("b", time.Minute, 3)), bolus(record.Reported, 30*time.Second, 3)}, 3},
		{"logged by hand and later imported", []record.Event{bolus(record.Reported, 0, 3), bolus("a", time.Minute, 3)}, 3},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := record.Reconcile(slices.Clone(tc.events))
			if got.Total() != tc.total {
				t.Errorf("total is %v, want %v", got.Total(), tc.total)
			}
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(tc.events), func(i, j int) { tc.events[i], tc.events[j] = tc.events[j], tc.events[i] })
			if diff := cmp.Diff(got, record.Reconcile(tc.events)); diff != "" {
				t.Errorf("the order of the events mattered:\n%s", diff)
			}
		})
	}
}
