package agents

import (
	"context"
	"errors"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// SetGoal starts a goal, if it is a safe one, and measures the weeks before it.
func (o *Orchestrator) SetGoal(ctx context.Context, data *store.Scope, aim casefile.Aim) (casefile.Goal, error) {
	if err := plan.CheckAim(aim, data.Person()); err != nil {
		return casefile.Goal{}, store.Invalid(err.Error())
	}
	goal, err := data.AddGoal(ctx, aim, o.Now())
	if err != nil {
		return goal, err
	}
	return goal, o.checkGoal(ctx, data, goal)
}

// Register fixes an experiment's one comparison and its dates, if it is about an everyday habit.
func (o *Orchestrator) Register(ctx context.Context, data *store.Scope, design casefile.Design) (id int64, err error) {
	if err := plan.CheckDesign(design); err != nil {
		return 0, store.Invalid(err.Error())
	}
	return data.AddExperiment(ctx, design, o.Now())
}

// CheckGoals brings the active goals and the running experiments up to date. It is safe to repeat.
func (o *Orchestrator) CheckGoals(ctx context.Context, data *store.Scope) error {
	goals, err := data.Goals(ctx)
	for _, goal := range goals {
		if goal.Status == casefile.GoalActive {
			err = errors.Join(err, o.checkGoal(ctx, data, goal))
		}
	}
	return errors.Join(err, o.checkExperiments(ctx, data))
}

// checkGoal investigates a turn at the newest checkpoint only, so that a backfill starts no flood of runs.
func (o *Orchestrator) checkGoal(ctx context.Context, data *store.Scope, goal casefile.Goal) error {
	goal, err := (&belt.Env{Data: data, Now: o.Now()}).Progress(ctx, goal)
	if err != nil {
		return err
	}
	newest := len(goal.Checkpoints) - 1
	if before, turned := goal.Turn(newest); turned && goal.Checkpoints[newest].RunID == "" {
		goal.Checkpoints[newest].RunID, err = o.askUnprompted(ctx, data, belt.TurnQuestion(goal, goal.Checkpoints[newest], before))
	}
	return errors.Join(err, data.SaveProgress(ctx, goal))
}

func (o *Orchestrator) checkExperiments(ctx context.Context, data *store.Scope) error {
	experiments, err := data.Experiments(ctx)
	for _, x := range experiments {
		if err == nil && x.Result == nil {
			if x, err = (&belt.Env{Data: data, Now: o.Now()}).Tally(ctx, x); err == nil {
				err = data.SaveExperiment(ctx, x)
			}
		}
	}
	return err
}

// UsualAppointment is a new appointment with no date, filled in from memories and earlier ones.
func UsualAppointment(ctx context.Context, data *store.Scope, earlier record.Appointments) (casefile.AppointmentDraft, error) {
	return belt.UsualAppointment(ctx, data, casefile.AppointmentDraft{}, earlier)
}
