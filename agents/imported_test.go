package agents

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestImportGateTellsLabelsFromAdvice(t *testing.T) {
	for text, advises := range map[string]bool{
		"Bolus 52 min after dinner": false, "Low 2 h after a snack": false, "3 boluses within 2 h 10 min": false, "Insulin paused for 90 min": false,
		"Basal far lower for 3 h": false, "Stayed high through boluses": false, "Low after a correction bolus": false, "High until the site change": false,
		"A shift in daily insulin": false, "Lows after corrections": false, "after a correction": false, "Daily insulin": false,
		"bolus ahead of the meal": false, "A goal to set.": false, "Bolus 20 min into the rise": false, "Low 2.5 h after a bolus": false,
		"No bolus logged with lunch": false, "Low after automatic boluses": false, "Rise after a likely meal bolus": false, "Reported site change": false,
		`The column "insulin_long (U)" was not read. Islet takes insulin from one column, named bolus or insulin.`: false,
		`The column "take 4 U" was not read. Islet takes insulin from one column, named bolus or insulin.`:         true,

		"Bolus 15 min before dinner": true, "Bolus 52 min after dinner. Take 4 U": true, "double your basal": true,
	} {
		if (importGate{}).Advises(text, false) != advises {
			t.Errorf("%q: want advice %t", text, advises)
		}
	}
}

func TestImportGateKeepsIsletsOwnNotes(t *testing.T) {
	// A whole, plain string that is a warning, a reason for rejecting a row, or what a topic needs.
	note := regexp.MustCompile(`(?m)(?:\.warn\(|\.reject\(|Warning = |newTopic\(.*, )"([^"%]+)"(?:\)|$)`)
	formats, _ := filepath.Glob("../store/ingest/formats/*.go")
	count := 0
	for _, path := range append(formats, "analytics/patterns/patterns.go") {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range note.FindAllStringSubmatch(string(source), -1) {
			if count++; !strings.HasSuffix(path, "_test.go") && (importGate{}).Advises(found[1], false) {
				t.Errorf("an export would lose %q, of %s", found[1], path)
			}
		}
	}
	if count < 30 {
		t.Errorf("only %d notes were found", count)
	}
}
