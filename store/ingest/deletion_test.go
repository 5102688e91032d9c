package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/islet/islet/store/ingest"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestADeletionAtTheSourceCrossesImports(t *testing.T) {
	meal := func(clock string, valid bool) string {
		return fmt.Sprintf(`{"eventType":"Carb Correction","created_at":"2025-06-10T%s:00Z","carbs":40,"isValid":%t}`, clock, valid)
	}
	first, deleted := meal("12:00", true), meal("12:00", false)
	moved := deleted + meal("12:30", true)
	s, calendar := storetest.New(t), record.NewCalendar(berlin)
	day := calendar.Day(record.NewDate(2025, 6, 10))
	for _, tc := range []struct {
		name         string
		imports      []string
		added        int
		want, undone string
	}{
		{"entered again half an hour later", []string{first, moved}, 1, "12:30", "12:00"},
		{"the older export imported last", []string{moved, first}, 1, "12:30", "12:30"},
		{"the deletion imported twice", []string{first, moved, moved}, 0, "12:30", "12:30"},
		{"only deleted", []string{first, deleted}, 0, "", "12:00"},
		{"entered again at the same time", []string{first, deleted + first}, 0, "12:00", "12:00"},
		{"entered again a minute later", []string{first, deleted + meal("12:01", true)}, 1, "12:01", "12:00"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			scope := storetest.Person(t, s, berlin, record.Batch{})
			meals := func() string {
				var times []string
				for _, e := range must(scope.Events(t.Context(), day)) {
					times = append(times, e.At.Format("15:04"))
				}
				return strings.Join(times, " ")
			}
			for _, content := range tc.imports {
				must(ingest.Store(t.Context(), scope, read(t, calendar, file("treatments.json", content)), day.To))
			}
			last := must(scope.Imports(t.Context()))[0]
			if got, added := meals(), last.Report.Written.Events.Added; got != tc.want || added != tc.added {
				t.Errorf("meals at %q, %d added; want %q, %d", got, added, tc.want, tc.added)
			}
			if logged := must(scope.OwnEntries(t.Context(), 0, 10)); len(logged) > 0 {
				t.Errorf("the person's log shows %v", logged)
			}
			if err := scope.UndoImport(t.Context(), last.ID); err != nil || meals() != tc.undone {
				t.Errorf("with the last import undone, meals at %q (%v), want %q", meals(), err, tc.undone)
			}
		})
	}
}
