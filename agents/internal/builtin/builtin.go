// Package builtin is the investigator that needs no model. It reads a question,
// drives the same tools as a model would, and answers in their words.
package builtin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// New gives a driver for one run.
func New() driver.Driver { return &investigator{} }

// A stage makes one move, and names the stage that reads what came of it.
type stage func() (driver.Move, stage)

type investigator struct {
	run   *driver.Run
	query question.Query
	next  stage
}

func (in *investigator) Next(_ context.Context, run *driver.Run) (move driver.Move, _ error) {
	if in.run = run; in.next == nil {
		in.next = in.begin
	}
	move, in.next = in.next()
	return move, nil
}

func (in *investigator) context() question.Context {
	return question.Context{Person: in.run.Person, Now: in.run.Now, Record: in.run.Holdings.Record, Appointments: in.run.Appointments}
}

func (in *investigator) calendar() record.Calendar { return in.run.Person.Calendar }

func (in *investigator) begin() (move driver.Move, next stage) {
	if move, next, found := in.fromSubjects(); found {
		return move, next
	}
	var earlier []question.Earlier
	for _, run := range in.run.Earlier {
		earlier = append(earlier, question.Earlier{Text: run.Question, AskedAt: run.AskedAt})
	}
	var err error
	if in.run.Declined {
		in.query = question.Gist(in.run.Question, in.context())
	} else if in.query, err = question.Read(in.run.Question, in.context(), earlier...); err != nil {
		if errors.Is(err, question.ErrNoVisit) {
			return conclude(casefile.NoData, err.Error(), in.examples()...)
		}
		if len(in.run.Heard) > 0 && !strings.Contains(in.run.Question, "?") {
			return conclude(casefile.Answered, "") // It told something, and asked nothing.
		}
		return conclude(casefile.NotUnderstood, "I could not read that question. "+err.Error(), in.examples()...)
	}
	switch in.query.Intent {
	case question.Why:
		move, next = in.probe(in.recollect, in.findEpisode())
	case question.Recurring:
		move, next = in.openRecurring()
	case question.Similar:
		move, next = in.probe(in.findSimilar, in.findEpisode())
	default:
		move, next = in.probe(in.report, in.calls()...)
	}
	move.Reading = in.reading()
	return move, next
}

// fromSubjects offers the message to each subject that has its own way of
// asking. What none of them takes is a question about the record.
func (in *investigator) fromSubjects() (move driver.Move, next stage, found bool) {
	if in.run.Declined {
		return move, nil, false
	}
	for _, subject := range []func() (driver.Move, stage, bool){
		in.fromPlan, in.fromDiagnostics, in.fromFiles, in.fromLiterature, in.fromFindings, in.fromGoals, in.fromAppointments, in.fromForecasts, in.fromFoods, in.fromMemory, in.fromGuide,
	} {
		if move, next, found = subject(); found {
			break
		}
	}
	return move, next, found
}

// message is the question in lower case, with single spaces and no closing mark.
func (in *investigator) message() string {
	return strings.Join(strings.Fields(strings.ToLower(strings.Trim(strings.ReplaceAll(in.run.Question, "’", "'"), " ?.!"))), " ")
}

func conclude(outcome casefile.Outcome, text string, suggestions ...string) (driver.Move, stage) {
	move := driver.Move{Conclusion: &driver.Conclusion{Outcome: outcome, Text: text, Suggestions: suggestions}}
	var again stage
	again = func() (driver.Move, stage) { return move, again }
	return again()
}

func (in *investigator) offered(tool string) bool {
	return slices.ContainsFunc(in.run.Tools, func(t belt.Tool) bool { return t.Name == tool })
}

// probe makes the calls whose tools are on offer. With none, it goes straight on.
func (in *investigator) probe(next stage, calls ...driver.Call) (driver.Move, stage) {
	calls = slices.DeleteFunc(calls, func(c driver.Call) bool { return !in.offered(c.Tool) })
	if len(calls) == 0 {
		return next()
	}
	return driver.Move{Calls: calls}, next
}

// steps lists the run's looks at the record.
func (in *investigator) steps() (steps []driver.Step) {
	for _, round := range in.run.Rounds {
		for _, step := range round.Steps {
			if step.Call.Tool != driver.UpdateBelief && step.Call.Tool != driver.RecallPastReasoning && step.Result.Error == "" {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// step is the last call of a tool, or the zero Step.
func (in *investigator) step(tool string) driver.Step {
	for _, step := range slices.Backward(in.steps()) {
		if step.Call.Tool == tool {
			return step
		}
	}
	return driver.Step{}
}
