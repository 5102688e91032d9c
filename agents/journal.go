package agents

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// journal is the only writer of a run's log, and so the single exit: it takes a
// driver's words only as rails.Checked. Its first error sticks, and the loop
// looks at that between steps.
type journal struct {
	data  *store.Scope
	runID string
	now   func() time.Time
	seq   int
	err   error
	// subagent is the one at work, if any.
	subagent string
	// muted is set while a resumed run goes over what is logged already.
	muted bool
	// aside is set for a run that stores nothing, whose log is unstored.
	aside    bool
	unstored []casefile.Event
}

func (j *journal) append(ctx context.Context, event casefile.Event) {
	if j.aside {
		j.unstored = append(j.unstored, j.stamp(event))
	} else if j.err == nil && !j.muted {
		j.note(j.data.AppendEvent(ctx, j.runID, j.stamp(event)))
	}
}

func (j *journal) stamp(event casefile.Event) casefile.Event {
	j.seq++
	event.Seq, event.Version, event.At, event.Subagent = j.seq, casefile.EventVersion, j.now(), j.subagent
	return event
}

func (j *journal) note(err error) {
	if j.err = err; errors.Is(err, store.ErrNotFound) {
		j.err = errCancelled
	}
}

// pause is the last that this process writes. The arguments have passed rails.Argument.
func (j *journal) pause(ctx context.Context, approval casefile.Approval, checkpoint []byte) {
	if j.err == nil {
		j.note(cmp.Or(j.data.PauseRun(ctx, j.runID, j.stamp(casefile.Event{Approval: &approval}), checkpoint), errPaused))
	}
}

func (j *journal) decision(ctx context.Context, decision casefile.Decision) {
	j.append(ctx, casefile.Event{Decision: &decision})
}

// report is a subagent's answer, as the result of the call that gave it its task.
func (j *journal) report(ctx context.Context, result casefile.Result, text rails.Checked) casefile.Result {
	result.Lines, result.Facts = []string{text.Text()}, text.Cited()
	j.result(ctx, result)
	return result
}

func (j *journal) driver(ctx context.Context, change casefile.DriverChange) {
	j.append(ctx, casefile.Event{Driver: &change})
}

func (j *journal) recall(ctx context.Context, recall casefile.Recall) {
	if j.err == nil && !j.aside {
		j.err = j.data.NoteRecall(ctx, j.runID, recall)
	}
	j.append(ctx, casefile.Event{Recall: &recall})
}

// proposal holds only the person's own words.
func (j *journal) proposal(ctx context.Context, proposal casefile.Proposal) {
	j.append(ctx, casefile.Event{Proposal: &proposal})
}

func (j *journal) reading(ctx context.Context, text string) {
	j.append(ctx, casefile.Event{Reading: &casefile.Reading{Text: text}})
}

func (j *journal) usage(ctx context.Context, usage casefile.Usage) {
	j.append(ctx, casefile.Event{Usage: &usage})
}

func (j *journal) call(ctx context.Context, call casefile.Call) {
	j.append(ctx, casefile.Event{Call: &call})
}

func (j *journal) result(ctx context.Context, result casefile.Result) {
	j.append(ctx, casefile.Event{Result: &result})
}

func (j *journal) advice(ctx context.Context, advice casefile.Advice) {
	j.append(ctx, casefile.Event{Advice: &advice})
}

// verdict names the rule, and never the text. A nil violation is a pass.
func (j *journal) verdict(ctx context.Context, subject string, violation *rails.Violation) {
	verdict := casefile.Verdict{Subject: subject}
	if violation != nil {
		verdict.Rail, verdict.Rule = violation.Rail, violation.Rule
	}
	j.append(ctx, casefile.Event{Verdict: &verdict})
}

func (j *journal) belief(ctx context.Context, b *belief) {
	snapshot := b.snapshot()
	j.append(ctx, casefile.Event{Belief: &snapshot})
}

// request files a question for the person, or finds the one filed before. With
// no rewording, it is the background detector's question.
func (j *journal) request(ctx context.Context, episode casefile.Episode, reworded rails.Checked) (request casefile.ContextRequest) {
	if j.err == nil {
		person := j.data.Person()
		question := cmp.Or(reworded.Cited().Print(reworded.Text(), person.Unit), contextQuestion(person.Calendar, episode))
		request, j.err = j.data.RequestContext(ctx, episode, question)
	}
	j.append(ctx, casefile.Event{Request: &request})
	return request
}

func (j *journal) synthesis(ctx context.Context, b *belief, probes []string) {
	if synthesis, ok := b.synthesis(probes); ok {
		j.append(ctx, casefile.Event{Synthesis: &synthesis})
	}
}

// answer ends the run. Its text and facts come from the paragraphs alone, and any
// Structured must be what the first of them was laid out from.
func (j *journal) answer(ctx context.Context, answer casefile.Answer, paragraphs ...rails.Checked) {
	answer.Text, answer.Facts = "", nil
	for _, paragraph := range paragraphs {
		if answer.Text != "" && paragraph.Text() != "" {
			answer.Text += "\n\n"
		}
		answer.Text += paragraph.Text()
		answer.Facts = append(answer.Facts, paragraph.Cited()...)
	}
	j.append(ctx, casefile.Event{Answer: &answer})
}
