package jobs_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/agents/jobs"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func work(t *testing.T, s *store.Store) {
	t.Helper()
	stop := must(jobs.Start(t.Context(), s, agents.New(s, agents.Config{})))
	t.Cleanup(func() { stop(context.WithoutCancel(t.Context())) })
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func TestEachChangeIsAnalysed(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	month := func(first record.Date) record.Batch { return simulate.Noise{Seed: 1, First: first, Days: 30}.Batch() }
	first := record.NewDate(2024, time.January, 1)
	must(0, storetest.Person(t, s, time.UTC, month(first)).DeletePerson(t.Context()))
	data := storetest.Person(t, s, time.UTC, month(first))
	surveyed := func(days int) func() bool {
		return func() bool {
			survey := must(data.Survey(t.Context()))
			return survey != nil && survey.Observed == days
		}
	}
	work(t, s)
	eventually(t, "the first month was analysed", surveyed(30))
	storetest.Import(t, data, month(first+30))
	eventually(t, "the second month was analysed", surveyed(60))
	if failed := must(s.FailedJobs(t.Context(), store.Everyone, 10)); len(failed) > 0 {
		t.Errorf("jobs failed: %+v", failed)
	}
}

func TestALiveLowIsNoticedAndAFailedNoticeCanBeRetried(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), storetest.New(t)
	var up atomic.Bool
	var delivered atomic.Int32
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if up.Load() {
			delivered.Add(1)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	defer hook.Close()
	must(0, s.SetPrivateNetworks(ctx, []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}))
	data := s.Scope(must(s.AddPerson(ctx, store.FirstAccount, record.Person{Name: "A", Unit: record.Mgdl, Target: record.Standard})))
	must(0, data.SetNotices(ctx, casefile.NoticeSettings{Channel: casefile.Webhook, Kinds: casefile.IncidentKinds()}, store.Destination{URL: hook.URL}))

	now, trace := time.Now().Truncate(time.Second), record.Trace{Source: "phone"}
	for i, value := range []record.Glucose{120, 100, 80, 60, 50, 48, 47, 46, 48, 50} {
		trace.Readings = append(trace.Readings, record.Reading{At: now.Add(time.Duration(i-10) * 5 * time.Minute), Value: value})
	}
	must(data.AddBatch(ctx, must(data.OpenFeed(ctx, "Phone", now.Add(-2*time.Hour))), record.Batch{Traces: []record.Trace{trace}}))
	work(t, s)

	var failed []casefile.FailedJob
	eventually(t, "the notice failed", func() bool {
		failed = must(s.FailedJobs(ctx, data.Person().ID, 10))
		return len(failed) > 0
	})
	if job := failed[0]; job.Kind != "notice" || job.Error != "The server answered 502. Check the address." {
		t.Errorf("the failure is %+v", job)
	}
	if s.RetryJob(ctx, data.Person().ID+1, failed[0].ID) == nil {
		t.Error("another person could retry it")
	}
	up.Store(true)
	must(0, s.RetryJob(ctx, data.Person().ID, failed[0].ID))
	eventually(t, "the notice was sent", func() bool { return must(data.Notices(ctx, 10))[0].SentAt != nil })
	if count := delivered.Load(); count != 1 {
		t.Errorf("it was delivered %d times", count)
	}
}
