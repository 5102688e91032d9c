package patterns

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

// everyTrial tests every question on a record that has each kind of entry.
func everyTrial(t *testing.T, foods ...string) (trials []*trial) {
	t.Helper()
	first := record.NewDate(2026, time.January, 5)
	w := record.Window{From: first.Time(), To: (first + 120).Time()}
	patient := simulate.Run(simulate.Config{Seed: 1, First: first, Until: w.To, ForecastsFrom: first + 60})
	for i, e := range patient.Events {
		if e.Kind == record.Meal && len(foods) > 0 {
			patient.Events[i].Text = foods[int(record.DateOf(e.At))%len(foods)]
		}
	}
	for date := first; date < first+120; date += 28 {
		patient.Events = append(patient.Events, record.Event{Kind: record.Cycle, At: date.Time()})
	}
	glucose, _ := record.Choose(patient.Traces)
	d := newDiary(record.History{
		Person: record.Person{Target: record.Standard}, Window: w, Glucose: glucose, Events: record.Reconcile(patient.Events), Profiles: patient.Profiles,
		Forecasts: patient.Forecasts,
	})
	for _, l := range newLines(d, nil) {
		if trial := l.question.try(record.Days{Last: d.last}); trial != nil {
			trials = append(trials, trial)
		}
	}
	if locked := survey(d, trials).Locked; len(locked) > 0 {
		t.Fatalf("not tested: %v", locked)
	}
	return trials
}

func passes(t *testing.T, tr *trial, claim casefile.Claim) {
	t.Helper()
	text, facts := cite(claim)
	for _, unit := range []record.Unit{record.Mgdl, record.Mmol} {
		evidence := rails.Evidence{Facts: facts, Person: record.Person{Unit: unit}, Now: tr.Window.To}
		for _, text := range []string{text, facts.Print(text, unit)} {
			if _, v := rails.Check(text, evidence); v != nil {
				t.Errorf("%s: %s", v.Rule, text)
				return
			}
		}
	}
}

// speak checks all that a trial could say, as it is and with its sides swapped.
func speak(t *testing.T, tr *trial) {
	t.Helper()
	for range 2 {
		if tr.effect > 0 || !tr.onlyMore {
			passes(t, tr, tr.headline())
			passes(t, tr, tr.say(tr.guess))
			r := tr.doubt()
			for _, doubt := range append(r.doubts, casefile.Say(r.reason)) {
				passes(t, tr, doubt)
			}
		}
		mirrored := append(sample(nil), tr.sample...)
		for i := range mirrored {
			mirrored[i].value = 400 - mirrored[i].value
		}
		if tr.metric.Describe().Unit == casefile.Percent {
			for i := range mirrored {
				mirrored[i].value -= 300
			}
		}
		tr = tr.measure(mirrored, tr.step, leastPerSide)
	}
}

func TestEverySentencePassesTheRails(t *testing.T) {
	for _, tr := range everyTrial(t) {
		speak(t, tr)
		if guess := tr.say(tr.guess).Text; strings.ContainsAny(guess, "0123456789{") {
			t.Errorf("a hypothesis has a figure: %s", guess)
		}
	}
}

func TestAFoodsNameStaysText(t *testing.T) {
	spoken := map[string]bool{
		"Crème brûlée": true, "Shepherd's pie": true,
		"**pizza** [f1] <b>": false, "2 slices of toast": false, "take two more units": false, "{0} {way} %s": false,
		"Sunday roast": false, strings.Repeat("very ", 30) + "long": false,
	}
	names := slices.Sorted(maps.Keys(spoken))
	asked := 0
	for _, tr := range everyTrial(t, names...) {
		for name, want := range spoken {
			if name = strings.ToLower(name); tr.variant != "food "+name {
				continue
			}
			asked++
			speak(t, tr)
			if got := strings.Contains(tr.headline().Text, name); got != want {
				t.Errorf("%q reads: %s", name, tr.headline().Text)
			}
		}
	}
	if asked != len(names) {
		t.Errorf("%d of %d foods were asked about", asked, len(names))
	}
}
