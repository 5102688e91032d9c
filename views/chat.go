package views

import (
	"cmp"
	"slices"
	"time"

	"github.com/a-h/templ"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
	"github.com/islet/islet/views/chart"
)

// RunRecord is all that is needed to show a run.
type RunRecord struct {
	Run    casefile.Run
	Events []casefile.Event
	// History covers the answer's episode, if it has one.
	History record.History
	// Requests are those that the run made, as they stand now.
	Requests []casefile.ContextRequest
	// Seen is the last event that the reader has been shown.
	Seen int
}

// Turn is a question, its trace and its answer.
type Turn struct {
	ID, ConversationID string
	Question, AskedAt  string
	Running            bool
	// Stopped says why there is no answer.
	Stopped string

	Answer            templ.Component
	Outcome           string
	Cause, Confidence string
	Chart             *Chart
	Episode           string
	Requests          []RequestCard
	Suggestions       []string
	Graph             *EvidenceGraph

	Trace        []TraceStep
	TraceSummary string
	// Expanded opens the trace.
	Expanded bool
	Receipts []Receipt
}

// NewTurn shows a run as far as it has got.
func NewTurn(rec RunRecord, p record.Person, expanded bool) Turn {
	run := rec.Run
	r := newReceipts(run.ID, rec.Events, p)
	turn := Turn{
		ID: run.ID, ConversationID: run.ConversationID, Question: run.Question, AskedAt: moment(run.AskedAt, p),
		Running: run.Status == casefile.Running, Expanded: expanded, Trace: newTrace(rec.Events, rec.Seen, r),
		TraceSummary: counted(len(r.tools), "tool call", "tool calls"),
		Stopped: map[casefile.RunStatus]string{
			casefile.Cancelled:   "You cancelled this question.",
			casefile.Failed:      "Something went wrong inside Islet, and this question has no answer. The server's log has the cause.",
			casefile.Interrupted: "Islet was stopped before it could answer.",
		}[run.Status],
	}
	if answer := run.Answer; answer != nil {
		turn.Answer, turn.Outcome, turn.Suggestions = r.prose(answer.Text), string(answer.Outcome), answer.Suggestions
		if found := answer.Attribution; found != nil && found.Episode != nil {
			turn.attribute(*found, rec.History)
		}
		for _, request := range rec.Requests {
			card := newRequestCard(request, p)
			card.Form.ID, card.Form.ConversationID = card.Form.ID+"-"+run.ID, run.ConversationID
			turn.Requests = append(turn.Requests, card)
		}
	}
	for _, event := range rec.Events {
		if event.Synthesis != nil {
			turn.Graph = newEvidenceGraph(*event.Synthesis, r)
		}
	}
	turn.Receipts = r.cited
	return turn
}

func (t *Turn) attribute(found casefile.Attribution, h record.History) {
	t.Cause, t.Episode = found.Cause.Label(), episodeAddress(found.Episode.ExtremeAt)
	if found.Cause != casefile.Unexplained {
		t.Confidence = confidenceWords(found.Confidence)
	}
	timeline := newTimeline(h, EpisodeWindow(*found.Episode))
	timeline.Note = &chart.Note{At: found.Episode.ExtremeAt, Text: cmp.Or(found.Label, t.Cause)}
	t.Chart = newChart(timeline, insetSize)
}

// Chat is a conversation, or the start of one.
type Chat struct {
	ConversationID string
	Turns          []Turn
	Conversations  []Link
	Suggestions    []string
	// Draft is a question that has yet to be sent, and Problem why it was not.
	Draft, Problem string
	// Driver says who will answer.
	Driver string
}

// NewChat lists the saved conversations beside the open one, if there is one.
func NewChat(conversationID string, turns []Turn, saved []casefile.Conversation, model string) Chat {
	chat := Chat{ConversationID: conversationID, Turns: turns, Driver: "Answers come from the built-in investigator. Nothing leaves this server."}
	if model != "" {
		chat.Driver = "Answers come from the model " + model + ", checked by Islet. It is sent your question and the figures it looks up."
	}
	for _, conversation := range saved {
		chat.Conversations = append(chat.Conversations, Link{conversation.Title, "/chat/" + conversation.ID, conversation.ID == conversationID})
	}
	return chat
}

// SuggestQuestions draws questions from a person's latest two weeks of data.
func SuggestQuestions(h record.History, now time.Time) (questions []string) {
	if len(h.Glucose) == 0 {
		return nil
	}
	p := h.Person
	found := episodes.Find(h.Glucose, p.Target)
	for _, kind := range []episodes.Kind{episodes.High, episodes.Low} {
		if e, ok := notable(found, kind); ok {
			layout := " on January 2 at 15:04?"
			if now.Sub(e.From) > 300*24*time.Hour {
				layout = " on January 2, 2006 at 15:04?"
			}
			verb := map[episodes.Kind]string{episodes.High: "spike", episodes.Low: "go low"}[kind]
			questions = append(questions, "Why did I "+verb+p.Calendar.Local(e.Extreme.At).Format(layout))
		}
	}
	latest := h.Glucose[len(h.Glucose)-1].At
	when := " in the last 14 days?"
	if now.Sub(latest) > 3*24*time.Hour {
		when = p.Calendar.Local(latest).Format(" in January 2006?")
	} else if latest.Sub(h.Glucose[0].At) > 13*24*time.Hour {
		questions = append(questions, "Was my time in range better this week than last week?")
	}
	questions = append(questions, "What was my time in range"+when, "How many lows did I have"+when)
	if len(h.Events.Of(record.Meal)) > 0 {
		questions = append(questions, "How many carbs did I log"+when)
	}
	return questions
}

// notable is the most extreme of the latest few episodes of a kind.
func notable(found []episodes.Episode, kind episodes.Kind) (episodes.Episode, bool) {
	found = slices.DeleteFunc(slices.Clone(found), func(e episodes.Episode) bool { return e.Kind != kind })
	if len(found) == 0 {
		return episodes.Episode{}, false
	}
	return slices.MaxFunc(found[max(len(found)-4, 0):], func(a, b episodes.Episode) int {
		return cmp.Compare(a.Extreme.Value*kind.Sign(), b.Extreme.Value*kind.Sign())
	}), true
}
