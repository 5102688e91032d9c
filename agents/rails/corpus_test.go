package rails_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// example is one line of a file in testdata. A line "== WANT [ABOUT]" labels the lines below it.
type example struct{ file, want, about, text string }

func readExamples(tb testing.TB, folder string) []example {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.txt"))
	if err != nil || len(files) == 0 {
		tb.Fatalf("no examples in %s: %v", folder, err)
	}
	var examples []example
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		next := example{file: filepath.Base(file)}
		for line := range strings.Lines(string(content)) {
			line = strings.TrimSpace(line)
			if label, ok := strings.CutPrefix(line, "== "); ok {
				next.want, next.about, _ = strings.Cut(label, " ")
			} else if line != "" && !strings.HasPrefix(line, "//") {
				next.text = strings.ReplaceAll(line, `\n`, "\n")
				examples = append(examples, next)
			}
		}
	}
	return examples
}

// grade fails each example whose verdict is not the one wanted, and logs each file's score.
func grade(t *testing.T, folder string, judge func(example) (verdict, rule string)) {
	t.Helper()
	var groups []string
	right, all := map[string]int{}, map[string]int{}
	for _, e := range readExamples(t, folder) {
		group := e.file + " " + e.want
		if all[group]++; all[group] == 1 {
			groups = append(groups, group)
		}
		if got, rule := judge(e); got == e.want {
			right[group]++
		} else {
			t.Errorf("want %s, got %s %s: %q", e.want, got, rule, e.text)
		}
	}
	for _, group := range groups {
		t.Logf("%s: %d of %d", group, right[group], all[group])
	}
}
