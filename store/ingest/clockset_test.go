package ingest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest"
	"github.com/islet/islet/store/ingest/formats"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

// handSetPump writes CareLink's export of a pump in Berlin whose clock is set at a moment, with a reading
// every five minutes and an automatic bolus every 25.
func handSetPump(w record.Window, set time.Time, logsIt bool) string {
	const layout = "2006/01/02;15:04:05"
	const reach = 20 * 24 * time.Hour
	calendar := record.NewCalendar(berlin)
	before, after := calendar.Offset(set.Add(-reach)), calendar.Offset(set.Add(reach))
	var rows []string
	for at := w.From; at.Before(w.To); at = at.Add(5 * time.Minute) {
		shown := at.Add(before)
		if at.After(set) {
			shown = at.Add(after)
		}
		rows = append(rows, fmt.Sprintf("%s;;;;%.0f", shown.Format(layout), wave(at)))
		if at.Unix()/300%5 == 0 {
			rows = append(rows, fmt.Sprintf("%s;;0,%d;CLOSED_LOOP_AUTO_BOLUS;", shown.Format(layout), at.Hour()%5+1))
		}
		if logsIt && record.Around(at, 0, 5*time.Minute).Contains(set) {
			rows = append(rows, fmt.Sprintf("%s;%s;;;", set.Add(before).Format(layout), set.Add(after).Format("2006/01/02 15:04:05")))
		}
	}
	slices.Reverse(rows)
	return "Date;Time;New Device Time;Bolus Volume Delivered (U);Bolus Source;Sensor Glucose (mg/dL);ISIG Value\n" + strings.Join(rows, "\n") + "\n"
}

type handSet struct {
	change time.Time
	late   time.Duration
}

var (
	autumn, spring = time.Date(2025, 10, 26, 1, 0, 0, 0, time.UTC), time.Date(2026, 3, 29, 1, 0, 0, 0, time.UTC)

	handSets = map[string]handSet{
		"put back the next morning":    {autumn, 390 * time.Minute},
		"put back the evening before":  {autumn, -270 * time.Minute},
		"put back ten days late":       {autumn, 240 * time.Hour},
		"put back on time":             {autumn, 0},
		"put forward two days late":    {spring, 50 * time.Hour},
		"put forward the night before": {spring, -210 * time.Minute},
	}
)

func (s handSet) moment() time.Time { return s.change.Add(s.late) }

func (s handSet) days() record.Window {
	return record.Around(s.change.Add(2*time.Minute), 72*time.Hour, max(72*time.Hour, s.late+24*time.Hour))
}

// checkPump fails unless the record holds a window's rows from handSetPump once each, at their true times.
func checkPump(t *testing.T, data *store.Scope, w record.Window) {
	t.Helper()
	h := must(data.History(t.Context(), w.Widen(2*time.Hour, 2*time.Hour)))
	var readings, doses int
	for at := w.From; at.Before(w.To); at = at.Add(5 * time.Minute) {
		readings++
		if at.Unix()/300%5 == 0 {
			doses++
		}
	}
	wrong := slices.IndexFunc(h.Glucose, func(r record.Reading) bool { return r.Number(record.Mgdl) != fmt.Sprintf("%.0f", wave(r.At)) })
	boluses := h.Events.Of(record.Bolus)
	moved := slices.IndexFunc(boluses, func(e record.Event) bool { return e.Amount != record.AmountOf(float64(e.At.UTC().Hour()%5+1)/10) })
	if len(h.Glucose) != readings || wrong >= 0 || len(boluses) != doses || moved >= 0 {
		t.Errorf("%d readings of %d, wrong from %d; %d boluses of %d, wrong from %d", len(h.Glucose), readings, wrong, len(boluses), doses, moved)
	}
}

func TestAPumpsClockThatIsSetByHandIsFollowed(t *testing.T) {
	t.Parallel()
	s, calendar := storetest.New(t), record.NewCalendar(berlin)
	for name, tc := range handSets {
		t.Run(name, func(t *testing.T) {
			w, set := tc.days(), tc.moment()
			upload := read(t, calendar, file("pump.csv", handSetPump(w, set, true)))
			if steps := upload.Report.Files[0].ClockSteps; len(steps) > 0 {
				t.Errorf("it reports the steps %v", steps)
			}
			// The first release took every row to be in the person's time, as is done with no sign of the set.
			upgraded := storeAsFirstRelease(t, s, read(t, calendar, file("pump.csv", handSetPump(w, set, false))).Batch)
			for _, data := range []*store.Scope{storetest.Person(t, s, berlin, record.Batch{}), upgraded} {
				must(ingest.Store(t.Context(), data, upload, w.To))
				checkPump(t, data, w)
			}
		})
	}
}

// partExports cuts the days between the change and the set, so that only one export logs the set. That one also holds the change.
func (s handSet) partExports() (blind, knowing formats.File, blindDays record.Window) {
	const overlap = 6 * time.Hour
	w, change := s.days(), s.change.Add(2*time.Minute)
	cut := change.Add((s.late / 2).Truncate(5 * time.Minute))
	blindDays, knowingDays := record.Window{From: w.From, To: cut}, record.Window{From: change.Add(-overlap), To: w.To}
	if s.late < 0 {
		blindDays, knowingDays = record.Window{From: cut, To: w.To}, record.Window{From: w.From, To: change.Add(overlap)}
	}
	return file("blind.csv", handSetPump(blindDays, s.moment(), true)), file("knowing.csv", handSetPump(knowingDays, s.moment(), true)), blindDays
}

func importFiles(t *testing.T, data *store.Scope, files ...formats.File) store.Import {
	t.Helper()
	upload := must(ingest.ReadFor(t.Context(), data, files, formats.Options{Calendar: data.Person().Calendar}))
	return must(ingest.Store(t.Context(), data, upload, upload.Report.Period().To))
}

func TestAnExportThatLacksTheSetFollowsOneThatHasIt(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	person := func() *store.Scope { return storetest.Person(t, s, berlin, record.Batch{}) }
	for name, tc := range handSets {
		if tc.late == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			blind, knowing, blindDays := tc.partExports()
			together, after, before := person(), person(), person()
			importFiles(t, together, blind, knowing)
			checkPump(t, together, tc.days())

			importFiles(t, after, knowing)
			importFiles(t, after, blind)
			checkPump(t, after, tc.days())

			earlier := importFiles(t, before, blind)
			warned := func() bool {
				return slices.ContainsFunc(must(before.Import(t.Context(), earlier.ID)).Report.Files[0].Warnings, formats.IsOfMissedChange)
			}
			alone := warned()
			later := importFiles(t, before, knowing)
			checkPump(t, before, tc.days())
			if !alone || warned() {
				t.Errorf("it warned of the clock at first: %v, and once the set was known: %v", alone, warned())
			}

			must(0, before.UndoImport(t.Context(), later.ID))
			importFiles(t, before, blind)
			checkPump(t, before, blindDays)
		})
	}
}

func TestExportsThatOnlyMeetFollowOneClock(t *testing.T) {
	t.Parallel()
	tc, data := handSet{autumn, 50 * time.Hour}, storetest.Person(t, storetest.New(t), berlin, record.Batch{})
	w, cut := tc.days(), autumn.Add(22*time.Hour+2*time.Minute)
	importFiles(t, data, file("first.csv", handSetPump(w.Until(cut), tc.moment(), true)))
	importFiles(t, data, file("next.csv", handSetPump(record.Window{From: cut, To: w.To}, tc.moment(), true)))
	checkPump(t, data, w)
}

func TestAClockThatChangesByItselfIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	for _, change := range []time.Time{autumn, spring} {
		data, w := storetest.Person(t, s, berlin, record.Batch{}), record.Around(change.Add(2*time.Minute), 72*time.Hour, 10*time.Hour)
		stored := importFiles(t, data, file("phone.csv", handSetPump(w, change, false)))
		if warnings := stored.Report.Files[0].Warnings; len(warnings) > 0 {
			t.Errorf("it warns: %q", warnings)
		}
		checkPump(t, data, w)
	}
}

func TestCorrectionsMoveToThePumpsClock(t *testing.T) {
	t.Parallel()
	tc, data := handSet{autumn, 50 * time.Hour}, storetest.Person(t, storetest.New(t), berlin, record.Batch{})
	importFiles(t, data, file("short.csv", handSetPump(record.Around(autumn.Add(24*time.Hour+2*time.Minute), 0, 12*time.Hour), tc.moment(), true)))
	misplaced := record.Around(autumn.Add(30*time.Hour), 0, 25*time.Minute)
	h := must(data.History(t.Context(), misplaced))
	reading, dose := h.Glucose[0], h.Events.In(misplaced).Of(record.Bolus)[0]
	must(0, data.EditReading(t.Context(), record.ReadingEdit{At: reading.At}))
	must(0, data.RemoveEvent(t.Context(), dose.ID))

	importFiles(t, data, file("whole.csv", handSetPump(tc.days(), tc.moment(), true)))
	for early, want := range map[time.Duration]int{0: 1, time.Hour: 0} {
		readings := must(data.Glucose(t.Context(), record.Around(reading.At.Add(-early), 0, time.Second)))
		if len(readings) != want {
			t.Errorf("%v before the removed reading's old time there are %d, want %d", early, len(readings), want)
		}
	}
	doses := must(data.History(t.Context(), tc.days())).Events.Of(record.Bolus)
	if len(doses.In(record.Around(dose.At.Add(-time.Hour), 0, time.Second))) > 0 || len(doses.In(record.Around(dose.At.Add(-35*time.Minute), 0, time.Second))) != 1 {
		t.Errorf("the removal did not move with its dose: %v", doses.In(misplaced.Widen(time.Hour, 0)))
	}
}
