package agents

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/spec"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
)

// CheckInstallation is for the administrator. It calls no model and no service. Unless the store is usable, it stops short.
func (o *Orchestrator) CheckInstallation(ctx context.Context) (checks []casefile.Check, usable bool, err error) {
	if checks, usable = o.store.Checkup(ctx); !usable {
		return checks, false, nil
	}
	workers, workersErr := o.checkWorkers(ctx)
	jobs, jobsErr := o.checkJobs(ctx, store.Everyone)
	model, modelErr := o.checkModel(ctx)
	shared, sharedErr := o.checkAgents(ctx, nil)
	return append(checks, workers, jobs, model, shared), true, errors.Join(workersErr, jobsErr, modelErr, sharedErr)
}

// CheckPerson looks at nothing that is not the person's own.
func (o *Orchestrator) CheckPerson(ctx context.Context, data *store.Scope, now time.Time) ([]casefile.Check, error) {
	checks, sourcesErr := checkSources(ctx, data, now)
	jobs, jobsErr := o.checkJobs(ctx, data.Person().ID)
	own, ownErr := o.checkAgents(ctx, data)
	use, useErr := data.ModelUse(ctx)
	if errors.Is(useErr, store.ErrNotFound) {
		useErr = nil
	}
	if checks = append(checks, jobs, own); use.Failure != "" {
		checks = append(checks, casefile.Check{Name: "Language model"}.Warns(
			"The model gave no usable answer to the latest question that it was asked.", "The System page says why."))
	}
	return checks, errors.Join(sourcesErr, jobsErr, ownErr, useErr)
}

func (o *Orchestrator) checkWorkers(ctx context.Context) (casefile.Check, error) {
	check := casefile.Check{Name: "Server"}
	if running, err := o.store.WorkersRunning(ctx); !running {
		return check.Warns("No Islet server is at work, so no service is being read.", "That work is done by `islet serve`."), err
	}
	return check.Passes("An Islet server is at work."), nil
}

func (o *Orchestrator) checkJobs(ctx context.Context, personID int64) (casefile.Check, error) {
	const late = 10 * time.Minute
	check := casefile.Check{Name: "Background jobs"}
	workloads, loadErr := o.store.Workloads(ctx, personID)
	stuck, stuckErr := o.store.StuckJobs(ctx, personID)
	failed := slices.ContainsFunc(workloads, func(w casefile.Workload) bool { return w.Failed > 0 })
	overdue := slices.ContainsFunc(workloads, func(w casefile.Workload) bool { return w.Overdue > late })
	switch {
	case failed:
		check = check.Fails("Some jobs failed.", "The System page shows each error, with a button to retry.")
	case stuck > 0:
		check = check.Fails("A job is stuck.", "Islet frees it while `islet serve` is on.")
	case overdue:
		check = check.Warns("Some jobs are late.", "The System page shows their queues.")
	default:
		check = check.Passes("No background job is failed, stuck or overdue.")
	}
	return check, errors.Join(loadErr, stuckErr)
}

func (o *Orchestrator) checkModel(ctx context.Context) (casefile.Check, error) {
	check := casefile.Check{Name: "Language model"}
	settings, _, err := o.Model(ctx)
	if err == nil {
		err = CheckModel(settings)
	}
	switch invalid, isInvalid := errors.AsType[store.Invalid](err); {
	case isInvalid:
		return check.Fails(strings.TrimSuffix(string(invalid), ".")+".", "The form is on the Settings page."), nil
	case settings.Name == "":
		return check.Passes("None is set, so the built-in investigator answers."), err
	}
	return check.Passes(settings.Name + " is set. `islet doctor --test-model` tries it."), err
}

// checkAgents takes in the person's own agents or, with no scope, those that everyone has.
func (o *Orchestrator) checkAgents(ctx context.Context, data *store.Scope) (casefile.Check, error) {
	check := casefile.Check{Name: "Agents"}
	catalogue, err := o.Catalogue(ctx, data)
	if catalogue == nil {
		return check, err
	} else if err != nil && data == nil {
		return check.Fails(err.Error(), "The Agents and System pages show what could be read."), nil
	}
	var faulty []string
	for _, definition := range catalogue.Definitions {
		if _, problems := catalogue.Resolve(definition); problems != nil && (definition.Origin == spec.Saved) == (data != nil) {
			faulty = append(faulty, definition.Name)
		}
	}
	if slices.Sort(faulty); len(faulty) > 0 {
		return check.Fails("These agents have problems: "+strings.Join(faulty, ", ")+".", "The Agents page lists each, with its line."), nil
	}
	return check.Passes("No agent has a problem."), nil
}
