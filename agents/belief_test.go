package agents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/islet/islet/agents/agentstest"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	openTwo = believe(`{"hypotheses":[{"id":"late","statement":"The bolus came after the meal."},{"id":"dawn","statement":"It was a dawn rise."}]}`)
	decide  = believe(`{"hypotheses":[{"id":"late","status":"supported"},{"id":"dawn","status":"Refuted","note":"It was evening."}],
		"evidence":["Glucose peaked at {peak}."],"gaps":["The record holds no activity."],"confidence":0.7,"summary":"The timing stands out."}`)
)

func TestBeliefIsRevisedInPlace(t *testing.T) {
	h := newHome(t)
	server := h.script(call(openTwo, explainDinner, tool("request_context", `{"when":"2026-05-17T19:00"}`)), call(decide), say(dinnerAnswer))
	r := h.ask(askDinner)

	ruledOut := casefile.Hypothesis{ID: "h2", Statement: "It was a dawn rise.", Status: casefile.Refuted, Note: "It was evening."}
	belief := casefile.Belief{
		Hypotheses: []casefile.Hypothesis{{ID: "h1", Statement: "The bolus came after the meal.", Status: casefile.Supported}, ruledOut},
		Evidence:   []string{"Glucose peaked at [f1]."}, Gaps: []string{"The record holds no activity."},
		Confidence: new(0.7), Summary: "The timing stands out.",
	}
	if diff := cmp.Diff(belief, r.lastBelief()); diff != "" || len(r.beliefs()) != 2 {
		t.Errorf("%d beliefs; the last (-want +got):\n%s", len(r.beliefs()), diff)
	}
	synthesis := casefile.Synthesis{
		Leading: "The bolus came after the meal.", RuledOut: []casefile.Hypothesis{ruledOut},
		Evidence: belief.Evidence, Gaps: belief.Gaps, Probes: []string{"explain_episode"},
	}
	if diff := cmp.Diff([]casefile.Synthesis{synthesis}, r.syntheses()); diff != "" {
		t.Errorf("synthesis (-want +got):\n%s", diff)
	}
	if facts := server.Requests()[2].Results()[3].Facts; len(facts) > 0 {
		t.Errorf("update_belief gave facts: %v", facts)
	}
}

func TestSynthesisClosesOnlyACleanRun(t *testing.T) {
	h := newHome(t)
	if r := h.ask(askDinner); len(r.syntheses()) != 1 || slices.Contains(r.syntheses()[0].Probes, "update_belief") {
		t.Errorf("built-in run: %v", r.syntheses())
	}
	if r := h.ask(askSnack); len(r.syntheses()) != 1 || slices.Contains(r.syntheses()[0].Probes, "request_context") {
		t.Errorf("built-in run with a request: %v", r.syntheses())
	}
	for name, second := range map[string]string{"repaired": dinnerAnswer, "taken over": advice} {
		h.script(call(openTwo, explainDinner), call(decide), say(advice), say(second))
		if r := h.ask(askDinner); len(r.syntheses()) > 0 {
			t.Errorf("%s: %v", name, r.syntheses())
		}
	}
}

func TestModelThatKeepsNoBeliefStillGetsASynthesis(t *testing.T) {
	h := newHome(t)
	h.script(call(explainDinner), say(dinnerAnswer))
	closing := h.ask(askDinner).syntheses()
	if len(closing) != 1 || len(closing[0].Evidence) == 0 || len(closing[0].RuledOut) == 0 {
		t.Fatalf("syntheses = %+v", closing)
	}
	h.assertHas(closing[0].Leading, "after the meal")
}

func TestNoVerdictBeforeALook(t *testing.T) {
	h := newHome(t)
	server := h.script(call(yesterdaysStats, believe(`{"hypotheses":[
		{"statement":"The bolus came after the meal.","status":"supported","note":"The high was caused by dinner."},
		{"statement":"It was a dawn rise.","status":"refuted"}],"confidence":7}`)), say(meanAnswer))
	r := h.ask(askMean)
	if belief := r.lastBelief(); len(belief.With(casefile.Open)) != 2 || belief.Confidence != nil {
		t.Errorf("belief = %+v", belief)
	}
	h.assertNowhere(r, "caused by")
	h.assertHas(server.Requests()[1].Results()[1].Error, "stays open", "from 0 to 1")
}

func (h *home) storeHypotheses(statements ...string) {
	h.Helper()
	for _, statement := range statements {
		h.must(h.data.Remember(h.Context(), casefile.Memory{
			Kind: casefile.OpenHypothesis, Text: statement, Subject: statement, Claim: "open",
			Held: record.Window{From: may(6, 0), To: now}, LearnedAt: now,
		}))
	}
}

func TestEarlierHypothesesSeedTheBelief(t *testing.T) {
	h := newHome(t)
	h.storeHypotheses("Travel played a part.", "Heat played a part.", "Stress played a part.", "Illness played a part.",
		"It was a dawn rise.", "The bolus came after the meal.", "the bolus came  after the meal", advice)
	before := h.memories()
	id := func(text string) string {
		return fmt.Sprint("stored-", before[slices.IndexFunc(before, func(m casefile.Memory) bool { return m.Text == text })].ID)
	}
	late, dawn := id("the bolus came  after the meal"), id("It was a dawn rise.")
	server := h.script(call(explainDinner), call(believe(`{"hypotheses":[{"id":"`+late+`","status":"supported"},
		{"id":"mine","statement":"it was a dawn rise","status":"refuted"}]}`)), say(dinnerAnswer))
	r := h.ask(askDinner)

	var got []string
	for _, hypothesis := range r.lastBelief().Hypotheses {
		got = append(got, hypothesis.ID+" "+string(hypothesis.Status))
	}
	want := []string{late + " supported", dawn + " refuted",
		id("Illness played a part.") + " open", id("Stress played a part.") + " open", id("Heat played a part.") + " open"}
	if !slices.Equal(got, want) || len(r.beliefs()[0].With(casefile.Open)) != 5 {
		t.Errorf("hypotheses = %v, want %v", got, want)
	}
	h.assertHas(server.Requests()[0].Messages[0].Content, late, dawn)
	h.assertLacks(server.Requests()[0].Body, adviceMark)
	after := slices.DeleteFunc(h.memories(), func(m casefile.Memory) bool { return m.Kind != casefile.OpenHypothesis })
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("a question changed the stored hypotheses:\n%s", diff)
	}
}

func TestUnsettledHypothesisIsKeptOnce(t *testing.T) {
	h := newHome(t)
	for range 2 {
		h.script(call(yesterdaysStats), call(believe(`{"hypotheses":[{"statement":"Heat played a part.","status":"undetermined"},
			{"statement":"Your mean glucose was {mean}.","status":"undetermined"}]}`)), say(meanAnswer))
		h.ask(askMean)
	}
	if kept := h.memories(); len(kept) != 1 || kept[0].Text != "Heat played a part." || kept[0].Status != casefile.Active {
		t.Errorf("memories = %+v", kept)
	}
}

func TestBeliefTurnedOff(t *testing.T) {
	h := newHome(t)
	h.storeHypotheses("Heat played a part.")
	server := h.script(call(yesterdaysStats, openTwo), say(meanAnswer))
	settings := server.Settings()
	settings.WithoutBelief = true
	h.choose(settings)
	r := h.ask(askMean)

	h.assertHas(r.text, "nutshell")
	h.assertLacks(server.Requests()[0].Body, "update_belief", "stored-")
	if len(r.beliefs())+len(r.syntheses()) > 0 {
		t.Errorf("beliefs %v, syntheses %v", r.beliefs(), r.syntheses())
	}
}

func TestSuggestsUnexaminedEvidence(t *testing.T) {
	h := newHome(t)
	server := h.script(
		call(yesterdaysStats, believe(`{"hypotheses":[{"statement":"Boluses came close together."},{"statement":"It was a dawn rise."}]}`)),
		call(tool("treatments", `{"from":"2026-05-19","to":"2026-05-19"}`)), say(meanAnswer))
	r := h.ask(askMean)

	var given []string
	for _, result := range server.Requests()[2].Results()[1:] {
		given = append(given, result.Advice)
	}
	h.assertHas(given[0], "boluses")
	h.assertHas(given[1], "similar occasions")
	if len(r.advice()) != 2 || r.advice()[0].Stop || r.advice()[1].Text != given[1] {
		t.Errorf("advice in the trace = %v", r.advice())
	}
}

func TestNudgesOnceAndStopsNothing(t *testing.T) {
	shared := newHome(t)
	again := call(yesterdaysStats)
	compare := call(tool("compare_periods", `{"from":"2026-05-17","to":"2026-05-17"}`))
	refine := func(statement string) agentstest.Reply {
		return call(believe(`{"hypotheses":[{"id":"a","statement":"` + statement + `"}]}`))
	}
	for _, tc := range []struct {
		name   string
		rounds []agentstest.Reply
		nudge  string
	}{
		{"high confidence", []agentstest.Reply{call(believe(`{"confidence":0.9}`)), again, again, again}, "Confidence is high"},
		{"the same call over and over", []agentstest.Reply{again, again, again, again, again}, "nothing new"},
		{"the same comparison over and over", []agentstest.Reply{compare, compare, compare}, "nothing new"},
		{"refining a hypothesis", []agentstest.Reply{refine("It was warm."), refine("It was hot."), refine("It was humid.")}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			h := shared.neighbour(t)
			server := h.script(again, append(tc.rounds, say(meanAnswer))...)
			r := h.ask(askMean)
			var stops []string
			for _, given := range r.advice() {
				if given.Stop {
					stops = append(stops, given.Text)
				}
			}
			if len(stops) != min(len(tc.nudge), 1) || !strings.Contains(strings.Join(stops, ""), tc.nudge) {
				t.Errorf("stop signals = %q", stops)
			}
			if h.assertHas(r.text, "nutshell"); len(server.Requests()) != len(tc.rounds)+2 {
				t.Errorf("the model got %d turns", len(server.Requests()))
			}
		})
	}
}

func TestStepLimit(t *testing.T) {
	const limit = 12
	h := newHome(t)
	again := call(yesterdaysStats)

	server := h.script(again, append(slices.Repeat([]agentstest.Reply{again}, limit-1), say(meanAnswer))...)
	r := h.ask(askMean)
	h.assertHas(r.text, "nutshell")
	h.assertHas(server.Requests()[limit].Body, "last step allowed", `"tool_choice":"none"`)
	if stops := slices.DeleteFunc(r.advice(), func(a casefile.Advice) bool { return !a.Stop }); len(stops) != 1 {
		t.Errorf("stop signals = %v", stops)
	}

	server = h.script(again)
	r = h.ask(askMean)
	h.assertHas(r.text, "123 mg/dL", builtInNotice)
	if h.assertHas(r.drivers()[1].Reason, "step limit"); len(server.Requests()) != limit+1 {
		t.Errorf("a model that never concludes got %d turns", len(server.Requests()))
	}
}

func TestBadCallsGoBackForCorrection(t *testing.T) {
	h := newHome(t)
	calls := []agentstest.ToolCall{tool("glucose_stats", `{"day":"yesterday"}`), tool("activity_and_sleep", `{}`), tool("request_context", `{"when":"teatime"}`)}
	server := h.script(call(append(calls, slices.Repeat([]agentstest.ToolCall{yesterdaysStats}, 6)...)...), say(meanAnswer))
	h.assertHas(h.ask(askMean).text, "nutshell")

	second := server.Requests()[1]
	for i, want := range map[int]string{0: "It takes:", 1: "no such tool", 2: "like 2026", 8: "at most 8"} {
		h.assertHas(second.Results()[i].Error, want)
	}
	if second.Offers("activity_and_sleep") || !second.Offers("treatments") {
		t.Error("the tools on offer do not follow the record")
	}
}
