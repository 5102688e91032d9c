package jobs_test

import (
	"testing"
	"time"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/agents/jobs"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestEachChangeIsAnalysed(t *testing.T) {
	s := storetest.New(t)
	month := func(first record.Date) record.Batch { return simulate.Noise{Seed: 1, First: first, Days: 30}.Batch() }
	first := record.NewDate(2024, time.January, 1)
	if err := storetest.Person(t, s, time.UTC, month(first)).DeletePerson(t.Context()); err != nil {
		t.Fatal(err)
	}
	data := storetest.Person(t, s, time.UTC, month(first))

	// The clock is read once an analysis has begun, which lets a second import arrive during the first.
	began, imported := make(chan struct{}, 8), make(chan struct{})
	stop, err := jobs.Start(t.Context(), s, agents.New(s, agents.Config{Now: func() time.Time {
		began <- struct{}{}
		<-imported
		return time.Now()
	}}))
	if err != nil {
		t.Fatal(err)
	}
	defer stop(t.Context())
	awaitAnalysis := func() {
		select {
		case <-began:
		case <-time.After(time.Minute):
			t.Fatal("no analysis began")
		}
	}
	awaitAnalysis()
	storetest.Import(t, data, month(first+30))
	close(imported)
	awaitAnalysis()
	stop(t.Context())

	if survey, err := data.Survey(t.Context()); err != nil || survey == nil || survey.Observed != 60 {
		t.Errorf("the survey is %+v, %v", survey, err)
	}
}
