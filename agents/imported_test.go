package agents

import "testing"

func TestImportGateTellsLabelsFromAdvice(t *testing.T) {
	for text, advises := range map[string]bool{
		"Bolus 52 min after dinner": false, "Low 2 h after a snack": false, "3 boluses within 2 h 10 min": false, "Insulin paused for 90 min": false,
		"Basal far lower for 3 h": false, "Stayed high through boluses": false, "Low after a correction bolus": false, "High until the site change": false,
		"A shift in daily insulin": false, "Lows after corrections": false, "after a correction": false, "Daily insulin": false,
		"bolus ahead of the meal": false, "A goal to set.": false, "Bolus 20 min into the rise": false, "Low 2.5 h after a bolus": false,
		"No bolus logged with lunch": false, "Low after automatic boluses": false, "Rise after a likely meal bolus": false, "Reported site change": false,
		"Bolus 15 min before dinner": true, "Bolus 52 min after dinner. Take 4 U": true, "double your basal": true,
	} {
		if (importGate{}).Advises(text, false) != advises {
			t.Errorf("%q: want advice %t", text, advises)
		}
	}
}
