package builtin

import (
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/store/casefile"
)

// fromPlan drafts the appointment, goal or experiment that the message told of.
func (in *investigator) fromPlan() (move driver.Move, next stage, found bool) {
	var call driver.Call
	var reading string
	switch read := in.run.Plan; {
	case read.Appointment != nil:
		call, reading = driver.NewCall(belt.ProposeAppointment, read.Appointment), "An appointment to "+string(read.Appointment.Action)+"."
	case read.Goal != nil:
		call, reading = driver.NewCall(belt.ProposeGoal, read.Goal), "A goal to set."
	case read.Experiment != nil:
		call, reading = driver.NewCall(belt.ProposeExperiment, read.Experiment), "An experiment to register."
	case read.Problem == plan.ErrNoSuchAppointment:
		move, next = conclude(casefile.NoData, read.Problem.Error())
		return move, next, true
	case read.Problem != "":
		move, next = conclude(casefile.NotUnderstood, read.Problem.Error(), planExamples[read.Problem]...)
		return move, next, true
	default:
		return move, nil, false
	}
	move, next = in.probe(func() (driver.Move, stage) {
		step := in.step(call.Tool)
		text := strings.TrimSpace(strings.Join(step.Result.Lines, " ") + " " + in.run.Plan.Note)
		switch {
		case len(step.Result.Lines) == 0:
			return conclude(casefile.NotUnderstood, "I could not draft that. The Goals page and the Appointments page each have a form.")
		case step.Output.Proposal == nil:
			return conclude(casefile.Declined, text)
		}
		return conclude(casefile.Answered, text)
	}, call)
	move.Reading = reading
	return move, next, true
}

var planExamples = map[plan.Refusal][]string{
	plan.ErrGoalUnread:       {"Set a goal of time in range above 70%", "Set a goal of fewer than two night lows a week"},
	plan.ErrExperimentUnread: {"Start an experiment: days with a walk after dinner"},
	plan.ErrWhichAppointment: {"What appointments do I have?"},
}

// lookUp answers in the words of one tool.
func (in *investigator) lookUp(reading, tool string, arguments any) (move driver.Move, next stage, found bool) {
	move, next = in.probe(func() (driver.Move, stage) {
		if step := in.step(tool); step.Output.NoData {
			return conclude(casefile.NoData, strings.Join(step.Result.Lines, " "))
		}
		return in.report()
	}, driver.NewCall(tool, arguments))
	move.Reading = reading
	return move, next, true
}

// madeOf reports whether every word of a message is in a list.
func madeOf(message, list string) bool {
	for _, word := range strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" ,'-", r) }) {
		if !strings.Contains(" "+list+" ", " "+word+" ") {
			return false
		}
	}
	return true
}
