package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestAnalysesAreQueuedWithTheChangeAndShared(t *testing.T) {
	ctx, url := t.Context(), storetest.URL(t)
	data := storetest.Person(t, storetest.Open(t, url), time.UTC, record.Batch{})
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	queued := func() (count int) {
		if err := conn.QueryRow(ctx, `WITH taken AS (DELETE FROM river_job RETURNING kind) SELECT count(*) FROM taken WHERE kind = 'analysis'`).Scan(&count); err != nil {
			t.Fatal(err)
		}
		return count
	}
	start := time.Now().Truncate(time.Minute)
	reading := func(minutesAgo int) record.Batch {
		at := start.Add(-time.Duration(minutesAgo) * time.Minute)
		return record.Batch{Traces: []record.Trace{{Source: "test", Readings: []record.Reading{{At: at, Value: 100}}}}}
	}

	for minutesAgo := range 20 {
		storetest.Import(t, data, reading(minutesAgo))
	}
	if count := queued(); count < 1 || count > 2 { // The hour may have turned.
		t.Errorf("a reading a minute queued %d analyses", count)
	}
	storetest.Import(t, data, reading(0))
	if count := queued(); count != 0 {
		t.Errorf("a repeated import queued %d", count)
	}
	abandoned := errors.New("abandoned")
	err = data.Atomically(ctx, func(tx *store.Scope) error {
		storetest.Import(t, tx, reading(5000))
		return abandoned
	})
	if count := queued(); count != 0 || !errors.Is(err, abandoned) {
		t.Errorf("an import that was rolled back queued %d: %v", count, err)
	}
	storetest.Import(t, data, reading(5000))
	if pending, err := data.AnalysisPending(ctx); !pending || err != nil {
		t.Errorf("after an import of earlier days, none is pending: %v", err)
	}
}
