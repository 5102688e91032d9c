package simulate_test

import (
	"encoding/json"
	"maps"
	"testing"
	"time"

	"github.com/islet/islet/store/ingest/simulate"
)

func documents(t *testing.T, exports []simulate.Export) map[string]bool {
	t.Helper()
	set := map[string]bool{}
	for _, export := range exports {
		var list []json.RawMessage
		if err := json.Unmarshal(export.Content, &list); err != nil || len(list) == 0 {
			t.Fatalf("%s holds %d documents: %v", export.Name, len(list), err)
		}
		for _, document := range list {
			set[export.Name+string(document)] = true
		}
	}
	return set
}

func TestExportsInInstalmentsAddUpToTheWhole(t *testing.T) {
	for _, therapy := range therapies {
		c := config(t, 4, therapy, 2)
		want, end := documents(t, simulate.Run(c).Exports(time.Time{})), c.Until
		got, exported := map[string]bool{}, 0
		var since time.Time
		for c.Until = end.Add(-30 * time.Hour); !c.Until.After(end); c.Until = c.Until.Add(5 * time.Minute) {
			instalment := documents(t, simulate.Run(c).Exports(since))
			maps.Copy(got, instalment)
			exported, since = exported+len(instalment), c.Until
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: the instalments hold %d documents, and the whole a different %d", therapy, len(got), len(want))
		}
		// Only what falls exactly between two instalments is in both.
		within(t, "documents exported twice", float64(exported-len(want)), 0, 10)
	}
}
