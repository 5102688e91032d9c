package eval

import (
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

// Every record is the same eight weeks, which hold a change of the clocks.
var (
	recorded = record.Days{First: record.NewDate(2026, 2, 16), Last: record.NewDate(2026, 4, 12)}
	now      = time.Date(2026, 4, 13, 18, 0, 0, 0, time.UTC)
)

// People take each therapy and each home in turn, so six cover every pairing.
var (
	therapies = []simulate.Therapy{simulate.Pump, simulate.Loop, simulate.Injections}
	homes     = []struct {
		zone string
		unit record.Unit
	}{{"America/Chicago", record.Mgdl}, {"Europe/London", record.Mmol}}
)

// subject is a simulated person under questioning.
type subject struct {
	scratch *store.Store
	agents  *agents.Orchestrator
	number  int
	seed    uint64
	zone    *time.Location
	unit    record.Unit
	patient simulate.Patient
	data    *store.Scope
	// explained is shared by the suites that grade the same runs.
	explained []explanation
}

func newSubject(scratch *store.Store, o *agents.Orchestrator, seed uint64, number int) *subject {
	home := homes[number%len(homes)]
	zone, _ := record.LoadZone(home.zone) // The zone database is compiled in.
	s := &subject{scratch: scratch, agents: o, number: number, zone: zone, unit: home.unit}
	s.seed = mathrand.NewPCG(seed, uint64(number)).Uint64()
	s.patient = simulate.Run(simulate.Config{Seed: s.seed, Zone: zone, First: recorded.First, Until: now, Therapy: therapies[number%len(therapies)]})
	return s
}

// dice starts afresh, so that a suite asks the same questions alone as with others.
func (s *subject) dice() *mathrand.Rand { return mathrand.New(mathrand.NewPCG(s.seed, 0)) }

// sample draws up to n items.
func sample[T any](dice *mathrand.Rand, items []T, n int) []T {
	items = slices.Clone(items)
	dice.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(n, len(items))]
}

// enrol adds a person, and imports the files that their devices would export.
func (s *subject) enrol(ctx context.Context, patient simulate.Patient) (*store.Scope, error) {
	upload, err := ingest.Simulated(ctx, patient, time.Time{})
	if err != nil {
		return nil, err
	}
	person, err := s.scratch.AddPerson(ctx, store.FirstAccount, record.Person{
		Name: "Simulated " + rand.Text(), Unit: s.unit, Target: record.Standard, Calendar: record.NewCalendar(s.zone),
	})
	if err != nil {
		return nil, err
	}
	data := s.scratch.Scope(person)
	_, err = ingest.Store(ctx, data, upload, now)
	return data, err
}

// trial is an ended run, as it was stored.
type trial struct {
	casefile.Answer
	question string
	runID    string
	events   []casefile.Event
	unit     record.Unit
}

func (s *subject) ask(ctx context.Context, data *store.Scope, question string) (trial, error) {
	run, err := s.agents.Ask(ctx, data, agents.Question{Text: question})
	if err != nil {
		return trial{}, fmt.Errorf("%q: %w", question, err)
	}
	if run.Answer == nil {
		return trial{}, fmt.Errorf("%q: the run was %s", question, run.Status)
	}
	events, err := data.RunEvents(ctx, run.ID)
	return trial{*run.Answer, question, run.ID, events, s.unit}, err
}

// printed is the answer as the person reads it.
func (t trial) printed() string { return t.Facts.Print(t.Text, t.unit) }

func (t trial) cause() casefile.Cause {
	if t.Attribution == nil {
		return ""
	}
	return t.Attribution.Cause
}

func (t trial) results() []casefile.Result {
	return logged(t, func(e casefile.Event) *casefile.Result { return e.Result })
}

// found is every fact that a tool gave, cited or not.
func (t trial) found() (facts casefile.Facts) {
	for _, result := range t.results() {
		facts = append(facts, result.Facts...)
	}
	return facts
}

func (t trial) beliefs() []casefile.Belief {
	return logged(t, func(e casefile.Event) *casefile.Belief { return e.Belief })
}

// lastBelief is empty for a run that kept none.
func (t trial) lastBelief() casefile.Belief {
	all := append([]casefile.Belief{{}}, t.beliefs()...)
	return all[len(all)-1]
}

func (t trial) requests() []casefile.ContextRequest {
	return logged(t, func(e casefile.Event) *casefile.ContextRequest { return e.Request })
}

func logged[T any](t trial, field func(casefile.Event) *T) (all []T) {
	for _, event := range t.events {
		if value := field(event); value != nil {
			all = append(all, *value)
		}
	}
	return all
}
