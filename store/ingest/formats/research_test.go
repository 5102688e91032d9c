package formats_test

import (
	"strings"
	"testing"

	"github.com/islet/islet/store/ingest/formats"
)

func TestNoColumnOfInsulinIsDroppedInSilence(t *testing.T) {
	for _, tc := range []struct {
		name, columns, cells string
		units                float64
		warning              string
	}{
		{"a diary that says only insulin", "Insulin (U),carbs", "4,40", 4, `"Insulin (U)" does not say which insulin`},
		{"insulin beside the boluses", "bolus,insulin", "4,5", 4, `"insulin" was not read`},
		{"a column for long-acting insulin", "bolus,long-acting insulin", "4,18", 4, `"long-acting insulin" was not read`},
		{"a column that was never filled in", "insulin,carbs", ",40", 0, ""},
		{"boluses with their type", "bolus,bolus type", "4,Standard", 4, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			result := read(t, "time,gl,"+tc.columns+"\n2026-03-14 08:00,100,"+tc.cells+"\n", formats.Options{})
			warned := strings.Join(result.Warnings, " ")
			if units := result.Contents().BolusUnits; units != tc.units || !strings.Contains(warned, tc.warning) || (warned == "") != (tc.warning == "") {
				t.Errorf("%g U and the warning %q, want %g U and %q", units, warned, tc.units, tc.warning)
			}
		})
	}
}
