package agents_test

import (
	"testing"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestAModelsListOfMealsAlwaysWarnsOfAllergens(t *testing.T) {
	t.Parallel()
	batch := recordWith()
	for i := range batch.Events {
		batch.Events[i].Text = "Porridge"
	}
	h := homeIn(t, storetest.New(t), batch)
	h.script(call(tool("recommend_for_user", `{"meal":"breakfast"}`)), say("{claim}"))
	r := h.ask("Which breakfast went best?")
	h.assertHas(r.text, "After “Porridge”, the typical rise was 0 mg/dL", "cannot vouch for ingredients or allergens")
	h.assertLacks(r.text, builtInNotice)
}

func TestAModelReadsTheGuide(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.script(call(tool("search_guide", `{"question":"GMI"}`)), say("{claim}"))
	r := h.ask("What is GMI?")
	h.assertHas(r.text, "It is an estimate of A1c from mean sensor glucose.", "(/guide/glossary#gmi)")
	h.assertLacks(r.text, builtInNotice)
	h.script(call(tool("search_guide", `{"question":"quasars"}`)), say("{claim}"))
	if r := h.ask("What is a quasar?"); r.Answer.Outcome == casefile.Answered {
		t.Errorf("%s: %s", r.Answer.Outcome, r.text)
	}
}

func TestErrandsAndTermsLeadToTheGuide(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for question, want := range map[string]string{
		"Prepare my visit brief":                           "/reports/brief",
		"What should I ask at my next appointment?":        "/reports/brief",
		"Make a report for my doctor for the last 30 days": "#print-a-report",
		"How do I delete a goal?":                          "buttons on the Goals page",
		"How do I remove a caregiver?":                     "#stop-sharing",
		"How do I disconnect Nightscout?":                  "#disconnect-a-service",
		"How do I connect xDrip?":                          "#send-data-from-an-app",
		"What is the glycemia risk index?":                 "glossary#gri",
		"What is my glycemia risk index?":                  "Your glycemia risk index",
		"Where does my loop get it wrong?":                 "holds no forecasts",
	} {
		h.assertHas(h.ask(question).text, want)
	}
}

func TestTheCommonestReasonLeadsItsTally(t *testing.T) {
	t.Parallel()
	batch := recordWith(may(10, 15), may(11, 15), may(12, 15), may(13, 15), may(14, 15), may(15, 15))
	batch.Events = append(batch.Events, entry(record.Meal, may(12, 15), 70))
	for _, at := range []time.Time{may(10, 15), may(11, 15)} {
		batch.Events = append(batch.Events, entry(record.Meal, at, 70), entry(record.Bolus, at.Add(55*time.Minute), 7))
	}
	h := homeIn(t, storetest.New(t), batch)
	h.assertHas(h.ask("What usually causes my highs?").text, "is food that is not in the log, in 3 of 6", "In 2 episodes, the likeliest reason was a bolus that came after the meal")
}

func TestNoLowIsPutDownToTheSensorWithoutTheDoubt(t *testing.T) {
	t.Parallel()
	batch := recordWith()
	for i, r := range batch.Traces[0].Readings {
		for day := 16; day < 20; day++ {
			if record.Around(may(day, 3), 0, 40*time.Minute).Contains(r.At) {
				batch.Traces[0].Readings[i].Value = 52
			}
		}
	}
	h := homeIn(t, storetest.New(t), batch)
	for _, question := range []string{"What usually causes my lows?", "What matters most?", "How was the past week?", "What happened on 18 May?"} {
		h.assertHas(h.ask(question).text, "pressure on the sensor", "The trace alone cannot show")
	}
}

func TestAConditionsOwnNameIsNeverPassedOver(t *testing.T) {
	t.Parallel()
	batch := recordWith(may(10, 6), may(12, 6))
	h := homeIn(t, storetest.New(t), batch)
	h.assertHas(h.ask("What is my average glucose when eating while high?").text, "entered above 180 mg/dL")
}
