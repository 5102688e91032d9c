package jobs_test

import (
	"maps"
	"testing"
	"time"

	"github.com/islet/islet/agents"
	"github.com/islet/islet/agents/jobs"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/ingest/connectors"
	fake "github.com/islet/islet/store/ingest/connectors/connectorstest"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestConnectionsAreSyncedWhenDue(t *testing.T) {
	t.Parallel()
	world := fake.NewWorld(time.Now())
	world.Edit(func(w *fake.State) { w.Live(record.Around(w.Now, 6*time.Hour, 0)) })
	s := storetest.OpenWith(t, store.Config{URL: storetest.URL(t), DataDir: t.TempDir(), Detour: storetest.Detour(t, world)})
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data := storetest.Person(t, s, time.UTC, record.Batch{})
	syncer := connectors.Syncer{Store: s, Now: time.Now}
	for _, service := range []string{"dexcom-share", "tidepool"} {
		check(syncer.Connect(t.Context(), data, service, maps.Clone(fake.Forms[service])))
	}
	check(data.PauseConnection(t.Context(), "tidepool"))

	stop, err := jobs.Start(t.Context(), s, agents.New(s, agents.Config{}))
	check(err)
	defer stop(t.Context())
	var all []record.Connection
	for deadline := time.Now().Add(time.Minute); len(all) == 0 || all[0].Status(time.Now()) != record.ConnectionWorking || all[0].Syncing; time.Sleep(50 * time.Millisecond) {
		if all, err = data.Connections(t.Context()); err != nil || time.Now().After(deadline) {
			t.Fatalf("the connections are %+v, %v", all, err)
		}
	}
	stop(t.Context())
	holdings, err := data.Holdings(t.Context())
	check(err)
	if wait := time.Until(all[0].Due); holdings.Glucose.Empty() || wait < 3*time.Minute || wait > 5*time.Minute || !all[1].Cursor.To.IsZero() {
		t.Errorf("the record holds %v, and the connections are %+v", holdings.Glucose, all)
	}
}
