package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/islet/islet/agents/spec"
)

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	t.Parallel()
	c := catalogue()
	agent := func(layout string, values ...any) error {
		_, err := c.Resolve(spec.Parse("a.yaml", fmt.Sprintf(layout, values...), spec.Saved, false))
		return err
	}
	server := func(layout string, values ...any) error {
		_, err := spec.ParseServers("servers", fmt.Sprintf(layout, values...))
		return err
	}
	letters := func(count int) string { return strings.Repeat("é", count) }
	for name, tc := range map[string]struct {
		limit   int
		try     func(size int) error
		refusal string
	}{
		"a file":             {32 << 10, func(n int) error { return agent("%-*s", n, "name: a") }, "32 KB"},
		"a name":             {100, func(n int) error { return agent("name: %s", letters(n)) }, "100"},
		"a description":      {500, func(n int) error { return agent("name: a\ndescription: %s", letters(n)) }, "500"},
		"steps":              {50, func(n int) error { return agent("name: a\nstep_limit: %d", n) }, "50"},
		"an approval's wait": {1440, func(n int) error { return agent("name: a\napprovals: {timeout_minutes: %d}", n) }, "1440"},
		"subagents": {10, func(count int) error {
			var list strings.Builder
			for n := range count {
				fmt.Fprintf(&list, "\n- {name: helper%d, description: Helps}", n)
			}
			return agent("name: a\nsubagents:%s", &list)
		}, "10"},
		"a server's name": {30, func(n int) error { return server("- {name: %s, command: a}", strings.Repeat("a", n)) }, "30"},
		"a server's wait": {300, func(n int) error { return server("- {name: a, command: a, timeout_seconds: %d}", n) }, "300"},
	} {
		if err := tc.try(tc.limit); err != nil {
			t.Errorf("%s, at the limit: %v", name, err)
		}
		if err := tc.try(tc.limit + 1); err == nil || !strings.Contains(err.Error(), tc.refusal) {
			t.Errorf("%s, just over: %v", name, err)
		}
	}
}
