package agents

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// ErrDecided is for a call that no longer waits.
const ErrDecided = store.Invalid("That call is not waiting any more. It has been decided, or has timed out.")

// Decide settles the call that a run waits on, and carries the run on in the background.
// An edit that does not pass is a store.Invalid, and the call goes on waiting.
func (o *Orchestrator) Decide(ctx context.Context, data *store.Scope, runID string, decision casefile.Decision) error {
	run, from, err := paused(ctx, data, runID, decision.Step)
	if err != nil {
		return err
	}
	if !o.Now().Before(from.Approval.ExpiresAt) {
		return errors.Join(ErrDecided, o.TimeOut(ctx, data, runID, decision.Step))
	}
	if !slices.Contains(from.Approval.Choices, decision.Choice) {
		return store.Invalid("This agent's rules do not allow that decision for this tool.")
	}
	edited := decision.Arguments
	if decision.By, decision.Arguments = casefile.ByPerson, nil; decision.Choice == casefile.Edit {
		if decision.Arguments, err = vet(from.Schema, edited); err != nil {
			return store.Invalid(err.Error())
		}
		if err := belt.CheckPath(from.Approval.Tool, decision.Arguments); err != nil {
			return err
		}
	}
	return o.carryOn(ctx, data, run, from, decision)
}

// TimeOut rejects a call, if it still waits.
func (o *Orchestrator) TimeOut(ctx context.Context, data *store.Scope, runID string, step int) error {
	data, err := data.AsAsker(ctx, runID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	run, from, err := paused(ctx, data, runID, step)
	if err == nil {
		err = o.carryOn(ctx, data, run, from, casefile.Decision{Step: step, Choice: casefile.Reject, By: casefile.ByTimeout})
	}
	switch {
	case errors.Is(err, ErrDecided):
		return nil
	case store.IsInvalid(err):
		return data.EndRun(ctx, runID, casefile.Interrupted)
	}
	return err
}

func paused(ctx context.Context, data *store.Scope, runID string, step int) (run casefile.Run, from *checkpoint, err error) {
	if run, err = data.Run(ctx, runID); err != nil {
		return run, nil, err
	}
	stored, err := data.Checkpoint(ctx, runID, step)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrDecided
	}
	if err == nil && (json.Unmarshal(stored, &from) != nil || from.Version != checkpointVersion) {
		err = store.Invalid("This question was paused by another version of Islet, and cannot go on. Cancel it, and ask again.")
	}
	return run, from, err
}

func (o *Orchestrator) carryOn(ctx context.Context, data *store.Scope, run casefile.Run, from *checkpoint, decision casefile.Decision) error {
	log := journal{now: o.config.Now, seq: from.Seq, subagent: from.Subagent}
	switch err := data.ResumeRun(ctx, run.ID, log.stamp(casefile.Event{Decision: &decision})); {
	case errors.Is(err, store.ErrNotFound):
		return ErrDecided
	case err != nil:
		return err
	}
	from.decision = decision
	in := o.newInvestigation(data, run)
	in.resume(from)
	o.launch(in)
	return nil
}

// Await returns a run once it has ended or waits for an approval, whichever process works on it.
func (o *Orchestrator) Await(ctx context.Context, data *store.Scope, runID string) (casefile.Run, error) {
	// Looking again now and then finds a run whose process has died.
	const lookAgain = 5 * time.Second
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for changed := data.WatchRun(ctx, runID); ; {
		if run, err := data.Run(ctx, runID); err != nil || run.Status != casefile.Running {
			return run, err
		}
		select {
		case <-changed:
		case <-time.After(lookAgain):
		case <-ctx.Done():
		}
	}
}
