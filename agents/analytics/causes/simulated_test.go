package causes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/internal/sketch"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

var therapies = []simulate.Therapy{simulate.Pump, simulate.Loop, simulate.Injections}

func simulated(seed uint64, therapy simulate.Therapy, days int) (record.History, []simulate.Planted) {
	first := record.NewDate(2026, time.March, 1)
	zone, _ := record.LoadZone("America/Chicago")
	cal := record.NewCalendar(zone)
	w := cal.Window(record.Days{First: first, Last: first + record.Date(days) - 1})
	p := simulate.Run(simulate.Config{Seed: seed, Zone: zone, First: first, Until: w.To, Therapy: therapy})
	glucose, _ := record.Choose(p.Traces)
	return record.History{
		Person: record.Person{Unit: record.Mgdl, Target: record.Standard, Calendar: cal},
		Window: w, Glucose: glucose, Events: record.Reconcile(p.Events), Profiles: p.Profiles,
	}, p.Planted
}

func TestPlantedCausesAreFound(t *testing.T) {
	for i, therapy := range therapies {
		t.Run(string(therapy), func(t *testing.T) {
			right, blamed, total := 0, 0, 0
			for seed := range uint64(4) {
				h, planted := simulated(9000+10*uint64(i)+seed, therapy, 90)
				all := episodes.Find(h.Glucose, h.Person.Target)
				for _, p := range planted {
					cause := casefile.NoEpisode
					if e, ok := causes.Pick(all, "", p.At); ok {
						cause = causes.ExplainAt(h, e, p.At).Cause
					}
					total++
					if cause == p.Cause {
						right++
					} else if cause != casefile.Unexplained {
						blamed++
					}
				}
			}
			t.Logf("%d of %d right, %d blamed on something else", right, total, blamed)
			if total < 200 || right*100 < total*90 || blamed*100 > total*8 {
				t.Fail()
			}
		})
	}
}

func TestMoreHistoryChangesNothing(t *testing.T) {
	h, _ := simulated(2, simulate.Loop, 35)
	for _, e := range episodes.Find(h.Glucose.In(record.Around(h.Window.To, 12*24*time.Hour, 0)), h.Person.Target) {
		loaded, w := h, causes.Window(e)
		loaded.Window, loaded.Glucose, loaded.Events = w, h.Glucose.In(w), h.Events.During(w)
		if diff := cmp.Diff(causes.Explain(h, e), causes.Explain(loaded, e)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestEveryAnswerIsTakenIn(t *testing.T) {
	h, _ := simulated(3, simulate.Pump, 45)
	asked := 0
	for _, e := range episodes.Find(h.Glucose, h.Person.Target) {
		before := causes.Explain(h, e)
		if before.Cause != casefile.Unexplained {
			continue
		}
		asked++
		for _, kind := range []record.Kind{record.Meal, record.Exercise, record.Illness, record.Stress, record.SiteChange, record.Note} {
			answered := h
			answered.Events = record.Reconcile(append(slices.Clone(h.Events), record.Event{Kind: kind, At: e.Onset.At, Source: record.Reported}))
			x := causes.Explain(answered, e)
			staysOpen := kind == record.Note || (e.Kind == episodes.Low && (kind == record.Meal || kind == record.SiteChange))
			if causes.Unaccounted(answered, e) || x.Label == before.Label || !strings.Contains(printed(x.Leading.Evidence), "You reported") ||
				(x.Cause == casefile.Unexplained && !staysOpen) {
				t.Errorf("%s for the %s at %v gave %s: %s", kind, e.Kind, e.From, x.Cause, printed(x.Leading.Evidence))
			}
		}
	}
	if asked < 5 {
		t.Errorf("only %d episodes were unexplained", asked)
	}
}

// A record with entries lost, moved and stripped of amounts still gets sound words.
func TestDamagedRecords(t *testing.T) {
	for seed := range uint64(9) {
		random := rand.New(rand.NewPCG(seed, 0))
		h, _ := simulated(seed, therapies[seed%3], 10)
		lost := 0
		h.Glucose = slices.DeleteFunc(h.Glucose, func(record.Reading) bool {
			if lost--; random.IntN(80) == 0 {
				lost = random.IntN(30)
			}
			return lost > 0
		})
		for i := range h.Events {
			switch e := &h.Events[i]; random.IntN(12) {
			case 0:
				e.Amount = record.Amount{}
			case 1:
				e.At = e.At.Add(time.Duration(random.IntN(240)-120) * time.Minute)
			case 2:
				e.Removed = true
			case 3:
				if !e.Automatic {
					e.Source = record.Reported
				}
			}
		}
		h.Events = record.Reconcile(h.Events)
		if seed%2 == 0 {
			h.Profiles, h.Person.Unit, h.Person.Target = nil, record.Mmol, record.Pregnancy
		}
		for _, e := range episodes.Find(h.Glucose, h.Person.Target) {
			checkWords(t, h, causes.Explain(h, e))
			checkWords(t, h, causes.ExplainAt(h, e, e.To))
		}
	}
}

func TestEpisodeOutsideTheHistory(t *testing.T) {
	e := lastEpisode(life(lunchHigh))
	if x := causes.Explain(record.History{Window: sketch.Between("0h", "1h")}, e); x.Cause != casefile.Unexplained {
		t.Errorf("got %s", x.Cause)
	}
}

var (
	clockTime   = regexp.MustCompile(`\d\d:\d\d`)
	placeholder = regexp.MustCompile(`\{\d\}`)
)

// checkWords holds an explanation to what a person may be shown.
func checkWords(t *testing.T, h record.History, x causes.Explanation) {
	t.Helper()
	if len(x.Label) > 34 || x.Label == "" || !(x.Confidence > 0 && x.Confidence <= 1) || len(x.Leading.Evidence) == 0 {
		t.Errorf("unsound explanation: %+v", x)
	}
	var claims []casefile.Claim
	for _, v := range slices.Concat([]causes.Verdict{x.Leading}, x.Contributors, x.RuledOut) {
		claims = append(claims, v.Evidence...)
	}
	for _, sentence := range x.Unseen {
		claims = append(claims, casefile.Say(sentence))
	}
	for _, claim := range claims {
		if problem := fault(h.Person, claim); problem != "" {
			t.Errorf("%s: %s", problem, claim.Print(h.Person.Unit))
		}
	}
}

func fault(person record.Person, claim casefile.Claim) string {
	var times []string
	for i, f := range claim.Facts {
		if f.Metric.Base().Describe().Label == "" || math.IsNaN(f.Value) || f.To.Before(f.From) || (f.Value < 0 && !f.Metric.IsChange()) {
			return fmt.Sprintf("unsound fact %+v", f)
		}
		claim.Facts[i].ID = fmt.Sprint("f", i+1)
		for _, at := range []time.Time{f.From, f.To, f.At} {
			times = append(times, person.Calendar.Local(at).Format("15:04"))
		}
	}
	for _, typed := range clockTime.FindAllString(claim.Text, -1) {
		if !slices.Contains(times, typed) {
			return "no fact has the time " + typed
		}
	}
	text := claim.Fill(func(f casefile.Fact) string { return "[" + f.ID + "]" })
	if strings.ContainsAny(placeholder.ReplaceAllString(clockTime.ReplaceAllString(claim.Text, ""), ""), "0123456789%") || strings.Contains(text, "{") {
		return "a typed figure"
	}
	if _, violation := rails.Check(text, rails.Evidence{Facts: claim.Facts, Person: person}); violation != nil {
		return violation.Rule
	}
	return ""
}

func BenchmarkExplain(b *testing.B) {
	h, _ := simulated(1, simulate.Loop, 60)
	all := episodes.Find(h.Glucose.In(record.Around(h.Window.To, 30*24*time.Hour, 0)), h.Person.Target)
	for i := 0; b.Loop(); i++ {
		causes.Explain(h, all[i%len(all)])
	}
}
