package prompts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/islet/islet/prompts"
)

func TestLoad(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"belief.md", "safety.md"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("\nMine.\r\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "judge.md"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ situation, name, start string }{
		{"an override", "belief", "Mine."},
		{"no override", "investigator", "You are Islet."},
		{"an override that cannot be read", "judge", ""},
		{"a name that Islet does not ship", "safety", ""},
	} {
		t.Run(tc.situation, func(t *testing.T) {
			text, err := prompts.Registry{Dir: dir}.Load(tc.name)
			if (err != nil) != (tc.start == "") || !strings.HasPrefix(text, tc.start) {
				t.Errorf("got %.30q, %v", text, err)
			}
		})
	}
}
