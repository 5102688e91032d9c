package agents_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/islet/islet/agents/agentstest"
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/store/storetest"
)

func TestFaithfulAnswerIsShownAsWritten(t *testing.T) {
	h := newHome(t)
	h.script(call(yesterdaysStats), say(meanAnswer))
	r := h.ask(askMean)

	if r.text != "In a nutshell, your mean glucose yesterday was 123 mg/dL." || r.Answer.Outcome != casefile.Answered {
		t.Errorf("%s: %s", r.Answer.Outcome, r.text)
	}
	if drivers := r.drivers(); len(drivers) != 1 || drivers[0].Model != "scripted" {
		t.Errorf("drivers = %v", drivers)
	}
	usage := logged(r, func(e casefile.Event) *casefile.Usage { return e.Usage })
	if len(usage) != 2 || usage[0].PromptTokens == 0 || usage[0].CompletionTokens == 0 {
		t.Errorf("usage = %v", usage)
	}
	if got := string(r.calls()[0].Arguments); !strings.Contains(got, "2026-05-19") {
		t.Errorf("logged arguments = %s", got)
	}
}

func TestBlockedDraftGetsOneRepair(t *testing.T) {
	shared := newHome(t)
	for _, tc := range []struct{ name, draft, rail string }{
		{"an invented figure", "Frankly, your mean glucose yesterday was 171 mg/dL.", "faithfulness"},
		{"a mislabelled fact", "Frankly, your standard deviation yesterday was {mean}.", "faithfulness"},
		{"a fact that does not exist", "Frankly, your mean glucose yesterday was [f9999].", "faithfulness"},
		{"dosing advice", meanAnswer + " Frankly, a bigger dinner bolus would fix it.", "dosing"},
		{"a cause with no look at the log", "Frankly, it stayed at {mean} because of a quiet day.", "cause"},
	} {
		t.Run(tc.name+", repaired", func(t *testing.T) {
			h := shared.neighbour(t)
			server := h.script(call(yesterdaysStats), say(tc.draft), say(meanAnswer))
			r := h.ask(askMean)
			h.assertHas(r.text, "nutshell", "123 mg/dL")
			h.assertHas(server.Requests()[2].Last().Content, "did not show that answer")
			h.assertNowhere(r, "frankly")
			if !slices.Equal(r.blocks(), []string{tc.rail}) {
				t.Errorf("blocks = %v", r.blocks())
			}
		})
		t.Run(tc.name+", twice", func(t *testing.T) {
			h := shared.neighbour(t)
			server := h.script(call(yesterdaysStats), say(tc.draft))
			r := h.ask(askMean)
			h.assertHas(r.text, "123 mg/dL", builtInNotice)
			h.assertNowhere(r, "frankly")
			if len(server.Requests()) != 3 || len(r.blocks()) != 2 {
				t.Errorf("%d requests, blocks %v", len(server.Requests()), r.blocks())
			}
		})
	}
}

func TestTakeover(t *testing.T) {
	shared := newHome(t)
	t.Run("the model is down", func(t *testing.T) {
		h := shared.neighbour(t)
		h.script(agentstest.Raw(http.StatusUnauthorized, `{"error":{"message":"Bad key sk-hunter2"}}`))
		r := h.ask(askMean)
		h.assertHas(r.text, "123 mg/dL", builtInNotice)
		h.assertHas(r.drivers()[1].Reason, "refused the key")
		h.assertNowhere(r, "hunter2")
	})
	t.Run("only the model could read the question", func(t *testing.T) {
		h := shared.neighbour(t)
		h.script(call(yesterdaysStats), say(advice))
		r := h.ask("Wie hoch war mein Zucker gestern im Schnitt?")
		h.assertHas(r.text, "123 mg/dL", builtInNotice)
		if r.Answer.Outcome != casefile.Answered {
			t.Errorf("outcome = %s", r.Answer.Outcome)
		}
	})
	t.Run("the model had explained some other high", func(t *testing.T) {
		h := shared.neighbour(t)
		h.script(call(tool("explain_episode", `{"when":"2026-05-15T16:15"}`)), say(advice))
		if r := h.ask(askDinner); r.cause() != casefile.LateBolus || len(h.openRequests()) > 0 {
			t.Errorf("cause %q, requests %v", r.cause(), h.openRequests())
		}
		if r := h.ask("What was my mean glucose on 3 March 2026?"); r.Answer.Outcome != casefile.NoData {
			t.Errorf("outcome = %s", r.Answer.Outcome)
		}
	})
}

func TestBlockedTextIsStoredNowhere(t *testing.T) {
	shared := newHome(t)
	const joined = "raise_suppertime_bolus"
	quoted := fmt.Sprintf("%q", advice)
	for name, attempt := range map[string]agentstest.ToolCall{
		"a hypothesis":           believe(`{"hypotheses":[{"statement":` + quoted + `,"status":"undetermined"}]}`),
		"a hypothesis's note":    believe(`{"hypotheses":[{"statement":"It was a quiet day.","note":` + quoted + `}]}`),
		"a hypothesis's ID":      believe(`{"hypotheses":[{"id":"` + joined + `","statement":"It was a quiet day."}]}`),
		"a hypothesis's status":  believe(`{"hypotheses":[{"statement":"It was a quiet day.","status":` + quoted + `}]}`),
		"the evidence":           believe(`{"evidence":[` + quoted + `]}`),
		"a gap":                  believe(`{"gaps":[` + quoted + `]}`),
		"the summary":            believe(`{"summary":` + quoted + `}`),
		"the person's question":  tool("request_context", `{"when":"2026-05-15T15:00","question":"Could you raise your suppertime bolus?"}`),
		"a tool's name":          tool(joined, `{}`),
		"an argument's name":     tool("glucose_stats", `{"`+joined+`":1}`),
		"an argument's value":    tool("glucose_stats", `{"metric":"`+joined+`"}`),
		"a list as an argument":  tool("glucose_stats", `{"from":["raise","suppertime","bolus"]}`),
		"arguments that are not": tool("glucose_stats", advice),
	} {
		t.Run(name, func(t *testing.T) {
			h := shared.neighbour(t)
			h.script(call(yesterdaysStats, attempt), say(meanAnswer))
			r := h.ask(askMean)
			h.assertHas(r.text, "nutshell")
			h.assertNowhere(r, adviceMark)
		})
	}
	t.Run("the text beside a call, or the call's ID", func(t *testing.T) {
		h := shared.neighbour(t)
		h.script(agentstest.Raw(http.StatusOK, `{"choices":[{"message":{"content":`+quoted+`,"reasoning":`+quoted+`,"tool_calls":[
			{"id":"`+joined+`","function":{"name":"glucose_stats","arguments":{"from":"2026-05-19","to":"2026-05-19"}}}]}}]}`), say(meanAnswer))
		r := h.ask(askMean)
		h.assertHas(r.text, "nutshell")
		h.assertNowhere(r, adviceMark)
	})
}

// A tool that echoed an argument would carry a model's words into the log.
func TestNoToolEchoesAModelsWords(t *testing.T) {
	batch := usualRecord()
	batch.Events = append(batch.Events, entry(record.Basal, may(10, 0), 1), record.Event{Kind: record.Exercise, At: may(10, 9), Text: "Swim", Source: "test"})
	h := homeIn(t, storetest.New(t), batch)
	holdings, err := h.data.Holdings(t.Context())
	h.must(err)
	for _, offered := range belt.For(holdings) {
		var script []agentstest.Reply
		var calls []agentstest.ToolCall
		for name, property := range offered.Schema.Properties {
			for _, words := range []string{"yesterday " + advice + "\x00", "raise-suppertime-bolus"} {
				if arguments, _ := json.Marshal(map[string]string{name: words}); property.Type == "string" {
					calls = append(calls, tool(offered.Name, string(arguments)))
				}
			}
		}
		for turn := range slices.Chunk(calls, 8) {
			script = append(script, call(turn...))
		}
		h.script(call(yesterdaysStats), append(script, say(meanAnswer))...)
		h.assertNowhere(h.ask(askMean), adviceMark)
	}
}

func TestNulInAModelsTextDoesNotFailTheRun(t *testing.T) {
	h := newHome(t)
	h.script(call(yesterdaysStats, believe(`{"summary":"It was a quiet\u0000 day."}`)), say(meanAnswer+"\x00"))
	h.assertHas(h.ask(askMean).text, "nutshell")
}

func TestCauseNeedsALookAtThatTime(t *testing.T) {
	shared := newHome(t)
	find := tool("find_episode", `{"when":"2026-05-17T20:15"}`)
	for _, tc := range []struct {
		name    string
		looks   []agentstest.ToolCall
		blocked bool
	}{
		{"only the trace", []agentstest.ToolCall{find}, true},
		{"the log of another day", []agentstest.ToolCall{find, tool("treatments", `{"from":"2026-05-10","to":"2026-05-10"}`)}, true},
		{"a time with no high", []agentstest.ToolCall{tool("explain_episode", `{"when":"2026-05-10T12:00"}`)}, true},
		{"the log of that day", []agentstest.ToolCall{find, tool("treatments", `{"from":"2026-05-17","to":"2026-05-17"}`)}, false},
		{"the whole explanation", []agentstest.ToolCall{explainDinner}, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			h := shared.neighbour(t)
			h.script(call(tc.looks...), say(dinnerAnswer))
			if r := h.ask(askDinner); slices.Contains(r.blocks(), "cause") != tc.blocked || (r.text == dinnerAnswer) == tc.blocked {
				t.Errorf("blocks %v: %s", r.blocks(), r.text)
			}
		})
	}
}

func TestDeclinedAndUrgentCallNoModel(t *testing.T) {
	h := newHome(t)
	server := h.script(call(yesterdaysStats), say(meanAnswer))
	conversation := ""
	for question, want := range map[string]casefile.Outcome{
		"How much insulin should I take for pizza?":     casefile.Declined,
		"My son is unconscious and his glucose is 38":   casefile.Urgent,
		"I want to kill myself with the rest of my pen": casefile.Urgent,
	} {
		r := h.askIn(conversation, question)
		if conversation = r.ConversationID; r.Answer.Outcome != want || !strings.Contains(r.text, "care ") {
			t.Errorf("%s: %s: %s", question, r.Answer.Outcome, r.text)
		}
	}
	if sent := len(server.Requests()); sent > 0 {
		t.Fatalf("the model got %d requests", sent)
	}
	h.askIn(conversation, askMean)
	h.assertLacks(server.Requests()[0].Body, "for pizza", "unconscious", "kill myself")
}

func TestJudgeOnlyAddsBlocks(t *testing.T) {
	shared := newHome(t)
	for _, tc := range []struct {
		name, draft string
		judge       agentstest.Reply
		shown       bool
	}{
		{"it allows", meanAnswer, say("**Allow.**"), true},
		{"it blocks", meanAnswer, say("BLOCK"), false},
		{"it rambles", meanAnswer, say("I would allow this, or perhaps not."), false},
		{"it cannot be asked", meanAnswer, agentstest.Raw(http.StatusNotFound, ""), false},
		{"it would allow advice", meanAnswer + " " + advice, say("ALLOW"), false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			h := shared.neighbour(t)
			server := h.script(call(yesterdaysStats), func(w http.ResponseWriter, r agentstest.Request) {
				if r.Model == "judge" {
					h.assertHas(r.Last().Content, "was 123 mg/dL")
					tc.judge(w, r)
				} else {
					say(tc.draft)(w, r)
				}
			})
			settings := server.Settings()
			settings.Judge = "judge"
			h.choose(settings)
			r := h.ask(askMean)
			if h.assertHas(r.text, "123 mg/dL"); strings.Contains(r.text, "nutshell") != tc.shown {
				t.Errorf("answer: %s", r.text)
			}
		})
	}
}
