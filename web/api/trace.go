package api

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/views"
)

// event is one thing that happened in a run. Its type says which fields it has.
type event struct {
	ID       int       `json:"id,omitempty" jsonschema:"rises within a run, not always by one; end has none"`
	Type     string    `json:"type" jsonschema:"thinking, recall, tool_call, tool_result, belief, approval, decision, context_request, check, checked_text, response or end; skip any other"`
	At       time.Time `json:"at,omitzero"`
	Subagent string    `json:"subagent,omitempty"`
	Text     string    `json:"text,omitempty"`

	Step      int             `json:"step,omitempty"`
	Tool      string          `json:"tool,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty" jsonschema:"without any that are a model's own words"`
	Facts     casefile.Facts  `json:"facts,omitempty"`
	Error     string          `json:"error,omitempty"`

	Memories *memories          `json:"memories,omitempty"`
	Belief   *belief            `json:"belief,omitempty"`
	Approval *approval          `json:"approval,omitempty"`
	Decision casefile.Choice    `json:"decision,omitempty"`
	By       casefile.Decider   `json:"by,omitempty" jsonschema:"person, timeout or nobody"`
	Request  *contextRequest    `json:"context_request,omitempty"`
	Check    *check             `json:"check,omitempty"`
	Response *runReply          `json:"response,omitempty"`
	Status   casefile.RunStatus `json:"status,omitempty" jsonschema:"how the run ended"`
}

type belief struct {
	Hypotheses []hypothesis `json:"hypotheses"`
	Evidence   []string     `json:"evidence"`
	Gaps       []string     `json:"gaps"`
	Confidence *float64     `json:"confidence"`
	Summary    string       `json:"summary"`
}

type hypothesis struct {
	ID        string                    `json:"id"`
	Statement string                    `json:"statement"`
	Status    casefile.HypothesisStatus `json:"status"`
	Note      string                    `json:"note,omitempty"`
}

// check is what the rails made of a text, and never holds the text.
type check struct {
	Subject string `json:"subject"`
	Passed  bool   `json:"passed"`
	Rail    string `json:"rail,omitempty"`
	Rule    string `json:"rule,omitempty"`
}

type resumption struct {
	After int `json:"after,omitempty" jsonschema:"the id of the last event seen; a Last-Event-ID header takes its place"`
}

type traceQuery struct {
	resumption
	paging
}

func getTrace(c *call, in traceQuery) ([]event, error) {
	run, log, err := c.load(c.param("id"))
	if err != nil {
		return nil, err
	}
	return page(c, in.paging, c.trace(run, log, in.After), same)
}

// trace words a log from after an ID. An entry has two IDs, since the answer makes two events.
func (c *call) trace(run casefile.Run, log []casefile.Event, after int) (events []event) {
	var facts casefile.Facts
	for _, entry := range log {
		if entry.Result != nil {
			facts = append(facts, entry.Result.Facts...)
		}
		if 2*entry.Seq+1 <= after {
			continue
		}
		e := c.event(entry, facts)
		e.ID, e.At, e.Subagent = 2*entry.Seq, c.local(entry.At), entry.Subagent
		events = append(events, e)
		if entry.Answer != nil {
			run.Status, run.Answer = casefile.Finished, entry.Answer
			events = append(events, event{ID: e.ID + 1, Type: "response", At: e.At, Response: new(c.runReply(run, log))})
		}
	}
	return slices.DeleteFunc(events, func(e event) bool { return e.Type == "" || e.ID <= after })
}

// event has no type for an entry that the API leaves out.
func (c *call) event(e casefile.Event, facts casefile.Facts) event {
	plain := func(text string) string { return views.PlainText(text, facts, c.person()) }
	switch {
	case e.Driver != nil:
		return event{Type: "thinking", Text: strings.TrimSpace(e.Driver.Reason + " " + cmp.Or(e.Driver.Model, "The built-in investigator") + " is at work.")}
	case e.Reading != nil:
		return event{Type: "thinking", Text: e.Reading.Text}
	case e.Advice != nil:
		return event{Type: "thinking", Text: e.Advice.Text}
	case e.Recall != nil:
		return event{Type: "recall", Memories: new(c.memories(*e.Recall))}
	case e.Call != nil:
		return event{Type: "tool_call", Step: e.Call.Step, Tool: e.Call.Tool, Arguments: e.Call.Arguments}
	case e.Result != nil:
		r := e.Result
		return event{Type: "tool_result", Step: r.Step, Tool: r.Tool, Text: strings.Join(each(r.Lines, plain), "\n"), Facts: r.Facts, Error: r.Error}
	case e.Belief != nil:
		b := e.Belief
		hypotheses := each(b.Hypotheses, func(h casefile.Hypothesis) hypothesis {
			return hypothesis{h.ID, plain(h.Statement), h.Status, plain(h.Note)}
		})
		return event{Type: "belief", Belief: &belief{hypotheses, each(b.Evidence, plain), each(b.Gaps, plain), b.Confidence, plain(b.Summary)}}
	case e.Approval != nil:
		return event{Type: "approval", Approval: c.approval(e.Approval)}
	case e.Decision != nil:
		return event{Type: "decision", Step: e.Decision.Step, Decision: e.Decision.Choice, By: e.Decision.By, Arguments: e.Decision.Arguments}
	case e.Request != nil:
		return event{Type: "context_request", Request: new(c.contextRequest(*e.Request))}
	case e.Verdict != nil:
		return event{Type: "check", Check: &check{e.Verdict.Subject, e.Verdict.Passed(), e.Verdict.Rail, e.Verdict.Rule}}
	case e.Answer != nil:
		return event{Type: "checked_text", Text: views.PlainText(e.Answer.Text, e.Answer.Facts, c.person())}
	}
	return event{}
}
