package causes_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/internal/sketch"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const none = -1

func meal(at string, grams float64) record.Event  { return sketch.Event(record.Meal, at, grams, 0) }
func bolus(at string, units float64) record.Event { return sketch.Event(record.Bolus, at, units, 0) }

func entry(kind record.Kind, at string, minutes int) record.Event {
	return sketch.Event(kind, at, none, minutes)
}

func saying(e record.Event, text string) record.Event {
	e.Text = text
	return e
}

func reported(e record.Event) record.Event {
	e.Source = record.Reported
	return e
}

// looping is a rate set afresh every half hour.
func looping(from, to int, rate float64) (events record.Events) {
	for half := 2 * from; half < 2*to; half++ {
		events = append(events, sketch.Event(record.Basal, fmt.Sprint(30*half, "m"), rate, 30))
	}
	return events
}

func microBoluses(from, to int) (events record.Events) {
	for minute := 60 * from; minute < 60*to; minute += 10 {
		events = append(events, sketch.Automatic(bolus(fmt.Sprint(minute, "m"), 0.3)))
	}
	return events
}

// life is ten ordinary days on a pump, with three bolused meals that each lift
// glucose by about 55, and then the day described by corners such as "8h=110 10h=240".
func life(corners string, today ...record.Event) record.History {
	var points []sketch.Point
	events := slices.Clone(today)
	for day := -10; day < 0; day++ {
		for i, hour := range []int{8, 13, 19} {
			at := func(after int) string { return fmt.Sprint(24*day+hour+after, "h") }
			points = append(points, sketch.Point{At: sketch.At(at(0)), Value: 110},
				sketch.Point{At: sketch.At(at(1)), Value: record.Glucose(165 + (day+i)%3*4)}, sketch.Point{At: sketch.At(at(3)), Value: 110})
			events = append(events, meal(at(0), 60), bolus(at(0), 6))
		}
	}
	for corner := range strings.FieldsSeq(corners + " 36h=110") {
		at, value, _ := strings.Cut(corner, "=")
		g, _ := strconv.ParseFloat(value, 64)
		points = append(points, sketch.Point{At: sketch.At(at), Value: record.Glucose(g)})
	}
	return record.History{
		Person: record.Person{Unit: record.Mgdl, Target: record.Standard}, Window: sketch.Between("-240h", "36h"),
		Glucose: sketch.Series(sketch.Line(5*time.Minute, points...)), Events: record.Reconcile(events),
		Profiles: record.Profiles{{Basal: sketch.Flat(1), CarbRatio: sketch.Flat(10), Sensitivity: sketch.Flat(40)}},
	}
}

// keeping makes the record of someone with no pump settings, who logs only these kinds.
func keeping(h record.History, kinds ...record.Kind) record.History {
	h.Profiles, h.Events = nil, h.Events.Of(kinds...)
	return h
}

func lastEpisode(h record.History) episodes.Episode {
	all := episodes.Find(h.Glucose, h.Person.Target)
	return all[len(all)-1]
}

func printed(claims []casefile.Claim) string {
	var sentences []string
	for _, claim := range claims {
		sentences = append(sentences, claim.Print(record.Mgdl))
	}
	return strings.Join(sentences, " ")
}

const (
	lunchHigh     = "13h=110 14h30m=260 18h=110"
	afternoonLow  = "13h=110 14h=150 16h30m=55 17h=55 18h=110"
	nightlyLow    = "1h=110 3h=105 3h15m=50 3h45m=50 4h=105"
	lateAfternoon = "13h=110 14h=165 16h=115 17h=250 20h=110"
)

func TestExplain(t *testing.T) {
	lunch, covered := meal("13h", 60), bolus("13h", 6)
	for _, tc := range []struct {
		name  string
		h     record.History
		cause casefile.Cause
		label string
		says  string
	}{
		{"the bolus came after lunch", life(lunchHigh, lunch, bolus("13h52m", 6)), casefile.LateBolus, "Bolus 52 min after lunch", "The bolus of 6 U came 52 min after the meal."},
		{"the pump stamped lunch with the late bolus's time", life(lunchHigh, meal("13h45m", 60), bolus("13h45m", 6)), casefile.LateBolus, "Bolus 40 min into the rise", "before the meal and its bolus were logged"},
		{"no bolus, and a small correction later", life(lunchHigh, lunch, bolus("14h20m", 2)), casefile.MissedBolus, "No bolus logged with lunch", "A bolus of 2 U was logged at 14:20"},
		{"a loop chased a meal with no bolus", life(lunchHigh, append(microBoluses(13, 15), lunch)...), casefile.MissedBolus, "No bolus logged with lunch", "Automatic boluses after it came to 1.8 U."},
		{"a far bigger rise than such lunches give", life(lunchHigh, lunch, covered), casefile.CarbsUndercounted, "Unusual rise after lunch", "Across 12 similar meals, the usual rise was"},
		{"a usual rise from a high start", life("9h=110 12h=150 13h=150 14h=200 17h=110", lunch, bolus("12h58m", 4), bolus("13h2m", 2)), casefile.MealRise, "Rise after lunch", "Boluses totalling 6 U came 2 min before the meal."},
		{"the pump was off before breakfast", life("4h=110 8h=190 9h=290 13h=110", entry(record.Suspend, "4h", 180), meal("8h", 60), bolus("8h", 6)), casefile.InsulinSuspended, "Insulin paused for 3 h", "stopped for 3 h, from 04:00 to 07:00"},
		{"a loop held back before lunch", life(lunchHigh, slices.Concat(looping(0, 10, 1.1), looping(10, 13, 0), record.Events{lunch, covered})...), casefile.CarbsUndercounted, "Unusual rise after lunch", ""},
		{"juice and biscuits for a low", life("15h=110 16h=55 16h15m=55 17h45m=230 21h=110", meal("16h", 45)), casefile.ReboundAfterLow, "Rebound after a low", "45 g of carbs at 16:00, around the low"},
		{"a climb before waking", life("3h=110 7h=200 10h=110"), casefile.DawnRise, "Early-morning rise", "with no food logged"},
		{"pizza", life("19h=110 20h=140 21h=135 24h=240 28h=110", saying(meal("19h", 80), "Pizza night"), bolus("19h", 8)), casefile.SlowMeal, "Slow rise 5 h after dinner", "often slow to digest"},
		{"corrections did nothing until the site was changed", life("9h=110 12h=230 17h=330 20h=110", bolus("12h", 3), bolus("14h30m", 4), entry(record.SiteChange, "17h", 0)), casefile.SiteFailure, "High until the site change", "A site change was logged at 17:00"},
		{"a day of illness", life(lunchHigh, entry(record.Illness, "7h", 0), lunch, covered), casefile.Illness, "During logged illness", "Illness was logged at 07:00"},
		{"a note about an exam", life(lunchHigh, saying(entry(record.Note, "12h30m", 0), "Maths exam!")), casefile.Stress, "A note mentions stress", ""},
		{"a note that denies a fever", life(lunchHigh, saying(entry(record.Note, "12h30m", 0), "No fever, the baby is sick")), casefile.Unexplained, "Nothing logged accounts for it", ""},
		{"a second rise hours after lunch", life(lateAfternoon, lunch, covered), casefile.Unexplained, "Nothing logged accounts for it", "No food was logged around the start of the rise."},
		{"a meal eaten after the peak", life(lunchHigh, meal("15h", 60), bolus("15h", 6)), casefile.Unexplained, "Nothing logged accounts for it", ""},

		{"two corrections on top of lunch", life(afternoonLow, lunch, covered, bolus("13h50m", 2), bolus("14h20m", 2)), casefile.StackedBoluses, "3 boluses within 80 min", "came to 10 U"},
		{"a bolus for a meal that never came", life("14h=120 16h30m=55 17h=55 18h=110", bolus("14h", 5), meal("16h20m", 15)), casefile.BolusWithoutCarbs, "Bolus with no food logged", "Glucose was 120 mg/dL at the time of the bolus."},
		{"football", life(afternoonLow, lunch, covered, entry(record.Exercise, "15h15m", 90)), casefile.Exercise, "Low during exercise", "90 min of exercise, from 15:15 to 16:45"},
		{"a stroll that morning", life(afternoonLow, lunch, covered, entry(record.Exercise, "10h", 20)), casefile.MealBolusLow, "Low 3.5 h after lunch", "insulin on board was an estimated"},
		{"a loop's micro-boluses are not a stack", life(afternoonLow, microBoluses(13, 15)...), casefile.FallAfterBolus, "Low after automatic boluses", "Automatic boluses came to 3.6 U"},
		{"lying on the sensor", life(nightlyLow), casefile.CompressionLow, "Possible pressure on the sensor", "cannot show that the low was false"},
		{"the same dip, treated", life(nightlyLow, meal("3h20m", 15)), casefile.Unexplained, "Nothing logged accounts for it", ""},
		{"a meter that disagreed", life(nightlyLow, sketch.Event(record.Fingerstick, "3h20m", 98, 0)), casefile.CompressionLow, "Possible pressure on the sensor", "A fingerstick at 03:20 read 98 mg/dL"},

		{"injections with no food ever logged, then a low", keeping(life(afternoonLow, covered), record.Bolus), casefile.FallAfterBolus, "Low 3.5 h after a bolus", "little or no food"},
		{"injections with no food ever logged, then a high", keeping(life(lunchHigh, covered), record.Bolus), casefile.MealRise, "Rise after a likely meal bolus", "little or no food"},
		{"food but no insulin in the record", keeping(life(lunchHigh, lunch), record.Meal), casefile.MealRise, "Rise after lunch", "bolus data for that time"},
		{"glucose only", keeping(life(lunchHigh)), casefile.Unexplained, "Nothing logged accounts for it", "bolus data for that time"},
		{"a small rise from the top of the range", life("1h=165 13h=165 13h30m=190 14h=190 15h=110"), casefile.Unexplained, "Nothing logged accounts for it", "already 165 mg/dL"},
		{"a climb too steep for a pause alone", life("15h=110 16h=380 20h=110", entry(record.Suspend, "13h", 180)), casefile.InsulinSuspended, "Insulin paused for 3 h", "steep for a pause alone"},

		{"answered: a meal", life(lunchHigh, reported(meal("13h5m", none))), casefile.MissedBolus, "No bolus logged with lunch", "You reported a meal at 13:05"},
		{"answered: a meal, with glucose only", keeping(life(lunchHigh, reported(meal("13h5m", 50))), record.Meal), casefile.MealRise, "Rise after lunch", "You reported 50 g of carbs"},
		{"answered: stress", life(lunchHigh, reported(entry(record.Stress, "13h5m", 0))), casefile.Stress, "Reported stress", "You reported stress at 13:05"},
		{"answered: a site change", life(lunchHigh, reported(entry(record.SiteChange, "13h5m", 0))), casefile.SiteFailure, "Reported site change", "You reported a site change"},
		{"answered: exercise, for a high", life(lunchHigh, reported(entry(record.Exercise, "13h5m", 0))), casefile.Exercise, "Rise around reported exercise", "You reported exercise"},
		{"answered: exercise, for a low", life(afternoonLow, reported(entry(record.Exercise, "14h", 0))), casefile.Exercise, "Low after exercise", "You reported exercise"},
		{"answered: a free note", life(lunchHigh, reported(saying(entry(record.Note, "13h5m", 0), "hot bath"))), casefile.Unexplained, "Your entry noted, cause unclear", "You reported something in a note"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			x := causes.Explain(tc.h, lastEpisode(tc.h))
			text := printed(x.Leading.Evidence) + " " + strings.Join(x.Unseen, " ")
			if x.Cause != tc.cause || x.Label != tc.label || !strings.Contains(text, tc.says) {
				t.Errorf("got %s, %q: %s\nwant %s, %q: %s", x.Cause, x.Label, text, tc.cause, tc.label, tc.says)
			}
			checkWords(t, tc.h, x)
		})
	}
}

func TestRivalsAreNamedAndCostConfidence(t *testing.T) {
	late := []record.Event{meal("13h", 60), bolus("13h52m", 6)}
	alone, unwell := life(lunchHigh, late...), life(lunchHigh, append(late, entry(record.Illness, "7h", 0))...)
	sure, torn := causes.Explain(alone, lastEpisode(alone)), causes.Explain(unwell, lastEpisode(unwell))
	if torn.Cause != casefile.LateBolus || len(torn.Contributors) != 1 || torn.Contributors[0].Cause != casefile.Illness || torn.Confidence >= sure.Confidence {
		t.Errorf("with illness: %+v\nalone: %+v", torn, sure)
	}
	var out []casefile.Cause
	for _, v := range sure.RuledOut {
		out = append(out, v.Cause)
	}
	if want := []casefile.Cause{casefile.InsulinSuspended, casefile.ReboundAfterLow, casefile.MissedBolus}; !slices.Equal(out, want) {
		t.Errorf("ruled out %v, want %v", out, want)
	}
}

func TestARiseWellPastTheUsualRulesNothingOut(t *testing.T) {
	h := life("13h=110 14h=195 17h=110", meal("13h", 110), bolus("13h", 11))
	for _, v := range causes.Explain(h, lastEpisode(h)).RuledOut {
		if v.Cause == casefile.CarbsUndercounted {
			t.Errorf("ruled out by: %s", printed(v.Evidence))
		}
	}
}

func TestEachHumpOfALongHighHasItsOwnCause(t *testing.T) {
	h := life("13h=110 14h30m=250 16h30m=190 17h30m=350 22h=110", meal("13h", 60), bolus("14h", 6))
	e := lastEpisode(h)
	var got []casefile.Cause
	for _, swing := range episodes.Swings(h.Glucose, e) {
		x := causes.ExplainAt(h, e, swing.Extreme.At)
		if got = append(got, x.Cause); !x.Refer(e).Onset.Equal(swing.Onset.At) || !x.Refer(e).ExtremeAt.Equal(swing.Extreme.At) {
			t.Errorf("%s points at %+v, and explains %+v", x.Cause, x.Refer(e), swing)
		}
	}
	if want := []casefile.Cause{casefile.LateBolus, casefile.Unexplained}; !slices.Equal(got, want) {
		t.Errorf("causes = %v, want %v", got, want)
	}
	if main := causes.Explain(h, e).Swing; main.Extreme.Value != 350 {
		t.Errorf("explained %+v, want the larger rise", main)
	}
}

func TestPick(t *testing.T) {
	all := episodes.Find(life(lunchHigh).Glucose, record.Standard)
	for _, tc := range []struct {
		name, at string
		kind     episodes.Kind
		meant    bool
		nearest  episodes.Kind
	}{
		{"during the high", "15h", episodes.High, true, episodes.High},
		{"a little before it", "13h", "", true, episodes.High},
		{"a quiet night", "3h", episodes.High, false, episodes.High},
		{"a low that never was", "15h", episodes.Low, false, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if e, meant := causes.Pick(all, tc.kind, sketch.At(tc.at)); meant != tc.meant || e.Kind != tc.nearest {
				t.Errorf("got %q, %v", e.Kind, meant)
			}
		})
	}
}

func TestUnaccounted(t *testing.T) {
	for _, tc := range []struct {
		name string
		h    record.History
		want bool
	}{
		{"nothing logged", life(lunchHigh), true},
		{"only a bolus", life(lunchHigh, bolus("14h", 2)), true},
		{"a meal an hour before the rise", life(lunchHigh, meal("12h", 40)), false},
		{"a meal two hours before it", life(lunchHigh, meal("11h", 40)), true},
		{"a meal after the peak", life(lunchHigh, meal("14h45m", 40)), true},
		{"a loop's fat and protein entry", life(lunchHigh, sketch.Automatic(meal("13h", 5))), true},
		{"a note after the peak", life(lunchHigh, entry(record.Note, "15h", 0)), false},
		{"the person's answer", life(lunchHigh, reported(entry(record.Exercise, "13h", 0))), false},
		{"a peak under 200", life("13h=110 14h30m=199 18h=110"), false},
		{"a low", life(afternoonLow), false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := causes.Unaccounted(tc.h, lastEpisode(tc.h)); got != tc.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestMealResponsesAndCorrections(t *testing.T) {
	h := life("13h=110 15h=260 17h=140 19h=60 20h=110", meal("13h", 40), meal("13h20m", 20), bolus("12h45m", 6), bolus("15h", 3), meal("19h", 15))
	today := sketch.Between("0h", "24h")
	responses := causes.MealResponses(h, today)
	if len(responses) != 1 || len(causes.Meals(h, today)) != 2 {
		t.Fatalf("responses = %+v, want lunch and not the low's treatment", responses)
	}
	lunch := responses[0]
	if delay, _ := lunch.Delay(); lunch.Carbs.Value != 60 || lunch.Rise() != 150 || lunch.After2h.Value != 260 || delay != -15*time.Minute {
		t.Errorf("lunch = %+v", lunch)
	}
	if alike := causes.SimilarMeals(h, lunch.Meal); len(alike) != 12 || alike[0].Name(h.Person.Calendar) != "lunch" || !alike[0].At.Before(today.From) {
		t.Errorf("similar meals = %+v", alike)
	}
	if got := causes.Corrections(h, h.Window); len(got) != 1 || got[0].Fall() != 120 || got[0].Lowest.Value > 65 || got[0].Disturbed || got[0].Stacked {
		t.Errorf("corrections = %+v", got)
	}
}

func TestSimilarAndTally(t *testing.T) {
	h := life("1h=110 2h=250 4h=110 13h=110 14h=250 16h=110 25h=110 26h=245 28h=110", meal("13h", 60))
	all := episodes.Find(h.Glucose, record.Standard)
	if got := causes.Similar(h, all[2], 5); len(got) != 1 || got[0].Episode != all[0] {
		t.Errorf("similar = %+v, want the other night", got)
	}
	got := causes.Tally(h, all)
	if len(got) != 2 || got[0].Cause != casefile.Unexplained || len(got[0].Cases) != 2 || got[1].Cause != casefile.MissedBolus {
		t.Errorf("tally = %+v", got)
	}
}
