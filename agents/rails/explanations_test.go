package rails_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

func simulatedMonth(tb testing.TB, seed uint64, therapy simulate.Therapy) record.History {
	tb.Helper()
	zone, err := record.LoadZone("Australia/Adelaide")
	if err != nil {
		tb.Fatal(err)
	}
	calendar, first := record.NewCalendar(zone), record.NewDate(2026, time.March, 20)
	month := calendar.Window(record.Days{First: first, Last: first + 29})
	patient := simulate.Run(simulate.Config{Seed: seed, Zone: zone, First: first, Until: month.To, Therapy: therapy})
	glucose, _ := record.Choose(patient.Traces)
	return record.History{
		Person: record.Person{Target: record.Standard, Calendar: calendar}, Window: month,
		Glucose: glucose, Events: record.Reconcile(patient.Events), Profiles: patient.Profiles,
	}
}

// written is an explanation as one answer, with all its facts as one run's evidence.
func written(h record.History, e episodes.Episode) (lines []string, ev rails.Evidence) {
	x := causes.Explain(h, e)
	ev = rails.Evidence{Person: h.Person, Now: h.Window.To}
	for _, verdict := range append(append([]causes.Verdict{x.Leading}, x.Contributors...), x.RuledOut...) {
		lines = append(lines, "**"+verdict.Cause.Label()+"**")
		for _, claim := range verdict.Evidence {
			lines = append(lines, "- "+claim.Fill(func(f casefile.Fact) string {
				f.ID = fmt.Sprint("f", len(ev.Facts)+1)
				ev.Facts = append(ev.Facts, f)
				return "[" + f.ID + "]"
			}))
		}
	}
	return append(lines, x.Unseen...), ev
}

func TestIsletsOwnExplanationsPass(t *testing.T) {
	for i, therapy := range []simulate.Therapy{simulate.Pump, simulate.Loop, simulate.Injections} {
		t.Run(string(therapy), func(t *testing.T) {
			h := simulatedMonth(t, uint64(i), therapy)
			found := episodes.Find(h.Glucose, h.Person.Target)
			if len(found) < 10 {
				t.Fatalf("only %d episodes to explain", len(found))
			}
			for _, e := range found {
				lines, ev := written(h, e)
				cited := strings.Join(lines, "\n")
				for _, ev.Person.Unit = range []record.Unit{record.Mgdl, record.Mmol} {
					for _, text := range []string{cited, ev.Facts.Print(cited, ev.Person.Unit)} {
						if _, v := rails.Check(text, ev); v != nil {
							t.Errorf("%s: %s", v.Rule, firstBlocked(text, ev))
						}
					}
				}
			}
		})
	}
}

func firstBlocked(text string, ev rails.Evidence) string {
	var read strings.Builder
	for line := range strings.Lines(text) {
		read.WriteString(line)
		if _, v := rails.Check(read.String(), ev); v != nil {
			return line
		}
	}
	return text
}

func BenchmarkCheckExplanation(b *testing.B) {
	h := simulatedMonth(b, 0, simulate.Pump)
	found := episodes.Find(h.Glucose, h.Person.Target)
	lines, ev := written(h, found[len(found)-1])
	text := strings.Join(lines, "\n")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		rails.Check(text, ev)
	}
}
