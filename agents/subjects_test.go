package agents_test

import (
	"testing"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/storetest"
)

func TestAModelsListOfMealsAlwaysWarnsOfAllergens(t *testing.T) {
	batch := recordWith()
	for i := range batch.Events {
		batch.Events[i].Text = "Porridge"
	}
	h := homeIn(t, storetest.New(t), batch)
	h.script(call(tool("recommend_for_user", `{"meal":"breakfast"}`)), say("After porridge, the typical rise was {food_rise}."))
	r := h.ask("Which breakfast went best?")
	h.assertHas(r.text, "After porridge, the typical rise was 0 mg/dL", "cannot vouch for ingredients or allergens")
	h.assertLacks(r.text, builtInNotice)
}

func TestAModelReadsTheGuide(t *testing.T) {
	h := newHome(t)
	const answer = `The guide says: "It is an estimate of A1c from mean sensor glucose." See [GMI](/guide/glossary#gmi) in the guide.`
	h.script(call(tool("search_guide", `{"question":"GMI"}`)), say(answer))
	if r := h.ask("What is GMI?"); r.text != answer || r.Answer.Outcome != casefile.Answered {
		t.Errorf("%s: %s", r.Answer.Outcome, r.text)
	}
	h.script(call(tool("search_guide", `{"question":"quasars"}`)), say("I found nothing on that in the guide."))
	if r := h.ask("What is a quasar?"); r.Answer.Outcome != casefile.NotUnderstood {
		t.Errorf("%s: %s", r.Answer.Outcome, r.text)
	}
}
