package belt

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/islet/islet/agents/internal/plan"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// The names of the tools for goals and experiments.
const (
	Goals             = "goals"
	Experiments       = "experiments"
	ProposeGoal       = "propose_goal"
	ProposeExperiment = "propose_experiment"
)

func goalTools() []Tool {
	var measures, outcomes []string
	for _, m := range casefile.GoalMeasures() {
		if measures = append(measures, m.Name); m.Daily != "" {
			outcomes = append(outcomes, m.Name)
		}
	}
	names := func(parts []casefile.Part) (names []string) {
		for _, part := range parts[1:] {
			names = append(names, part.Name)
		}
		return names
	}
	goal := New(ProposeGoal, "Drafts a goal for glucose that the person just asked for. Only their tap sets it.", proposeGoal)
	goal = choosing(choosing(goal, "metric", measures...), "side", plan.Under, plan.Over)
	goal = choosing(choosing(goal, "days", names(casefile.WeekParts())...), "hours", names(casefile.DayParts())...)
	experiment := New(ProposeExperiment, "Drafts a test of an everyday habit on days to come. Only the person's tap registers it.", proposeExperiment)
	return []Tool{
		New(Goals, "How each of the person's goals stood over the last seven whole days, and since it was set.", listGoals),
		New(Experiments, "The person's experiments: the days counted so far, or the verdict once one is over. In an answer, call one a comparison.", listExperiments),
		goal, choosing(choosing(experiment, "metric", outcomes...), "hours", names(casefile.DayParts())...),
	}
}

func refused(reason error) Output { return noData(record.Window{}, "%s", reason) }

// aboutTreatment keeps a model from drafting the harmless half of a plan to change insulin.
func (e *Env) aboutTreatment() bool {
	return len(e.Messages) > 0 && plan.NamesTreatment(e.Messages[len(e.Messages)-1])
}

func proposeGoal(_ context.Context, env *Env, args plan.Goal) (o Output, err error) {
	aim, err := args.Aim(env.person().Target)
	switch {
	case env.aboutTreatment():
		return refused(plan.ErrTreatment), nil
	case err != nil:
		return refused(err), nil
	}
	usual := aim
	usual.Limit = aim.Measure().Usual
	if err := cmp.Or(plan.CheckAim(usual, env.person()), oneOf("side", args.Side, plan.Under, plan.Over)); err != nil {
		return o, BadArguments(err.Error())
	}
	if plan.CheckAim(aim, env.person()) != nil {
		return refused(plan.ErrOutOfBounds), nil //nolint:nilerr // A refusal is the result.
	}
	o.Proposal = &casefile.Proposal{Goal: &aim}
	o.say("I drafted a goal from that.")
	if args.Limit == nil {
		o.say("You named no figure, so I filled in a common one.")
	}
	o.say("Nothing is saved until you confirm it.")
	return o, nil
}

func proposeExperiment(_ context.Context, env *Env, args plan.Experiment) (o Output, err error) {
	if args.Condition, err = env.ownWords("condition", args.Condition); err != nil {
		return o, err
	}
	design := args.Design()
	design.Weeks = min(max(design.Weeks, casefile.ShortestExperiment), casefile.LongestExperiment)
	switch {
	case env.aboutTreatment():
		return refused(plan.ErrTreatment), nil
	case plan.CheckCondition(design.Condition) != nil:
		return refused(plan.ErrExperimentUnread), nil //nolint:nilerr // A refusal is the result, in words that repeat none of the person's.
	}
	if err := plan.CheckDesign(design); err != nil {
		return o, BadArguments(err.Error())
	}
	o.Proposal = &casefile.Proposal{Experiment: &design}
	o.say("I drafted an experiment from that.")
	if args.Weeks != 0 && args.Weeks != design.Weeks {
		o.say("Its length was outside what Islet can test, so I filled in the nearest that it can.")
	}
	o.say("Nothing is saved until you confirm it.")
	return o, nil
}

func listGoals(ctx context.Context, env *Env, _ struct{}) (o Output, err error) {
	all, err := env.Data.Goals(ctx)
	active := slices.DeleteFunc(slices.Clone(all), func(g casefile.Goal) bool { return g.Status != casefile.GoalActive })
	if len(active) == 0 {
		return noData(record.Window{}, "I have no record of an active goal. Tell me one, or add it on the Goals page."), err
	}
	for _, goal := range active {
		if err := env.describeGoal(ctx, &o, goal); err != nil {
			return o, err
		}
	}
	o.warn("The Goals page has every checkpoint.")
	return o, nil
}

var goalMetrics = map[casefile.Unit]casefile.Metric{casefile.Percent: "goal_share", casefile.Mgdl: "goal_level", casefile.Count: "goal_count"}

func (e *Env) describeGoal(ctx context.Context, o *Output, goal casefile.Goal) (err error) {
	if goal, err = e.Progress(ctx, goal); err != nil {
		return err
	}
	g, err := e.gauge(ctx, goal.Gauge, goal.Latest.Days, sensorOnly)
	if err != nil {
		return err
	}
	s, m := g.over(goal.Latest.Days), goal.Measure()
	o.Scope = s.Window
	e.allowNaming(s.Period)
	var text string
	facts := []casefile.Fact{s.sensed("active_percent", s.coverage), s.logged(goalMetrics[m.Unit], goal.Limit)}
	if standing := goal.Judge(goal.Latest); standing == casefile.Thin {
		text, facts = fmt.Sprintf("There was not enough data for the goal on %s. Sensor coverage %s was only {0}.", m.Label, s.phrase()), facts[:1]
	} else {
		facts[0], _ = s.measureOf(g.measure)
		text = s.sentence(g.measure, facts[0]) + fmt.Sprintf(" The goal was %s {1}, and it was %s.", goal.Side(), map[bool]string{true: "met", false: "not met"}[standing == casefile.Met])
	}
	if met, judged := goal.Score(); judged > 0 {
		since := e.calendar().Window(record.Days{First: goal.Start, Last: goal.Latest.Last})
		text += fmt.Sprintf(" Since it began, it was met at {%d} of {%d} checkpoints.", len(facts), len(facts)+1)
		facts = append(facts, casefile.NewFact("weeks_met", float64(met), since), casefile.NewFact("weeks_judged", float64(judged), since))
	}
	if goal.Costly(goal.Latest, e.person().Target) {
		low, _ := s.measureOf(glucoseMeasures["time_low"])
		text += fmt.Sprintf(" Your time below range was {%d}, which is over the consensus limit.", len(facts))
		facts = append(facts, low)
	}
	o.list(text, facts...)
	return nil
}

func listExperiments(ctx context.Context, env *Env, _ struct{}) (o Output, err error) {
	all, err := env.Data.Experiments(ctx)
	if len(all) == 0 {
		return noData(record.Window{}, "I have no record of such a comparison. You can add one on the Goals page."), err
	}
	for _, x := range all[:min(len(all), mostListed)] {
		if x.Result == nil {
			// Only the scheduled check gives a verdict, so that there is just one.
			if x, err = env.Tally(ctx, x); err != nil {
				return o, err
			}
			x.Result = nil
		}
		w := env.calendar().Window(x.Days)
		o.Periods = append(o.Periods, w)
		o.add(Part{Role: Item, Quote: "days with " + x.Condition}, experimentClaim(x, w))
	}
	if slices.ContainsFunc(all, func(x casefile.Experiment) bool { return x.Result != nil && x.Result.Compared() }) {
		o.warn("The days were not chosen at random, so a difference is an association.")
	}
	o.warn("The Goals page has the details.")
	return o, nil
}

func experimentClaim(x casefile.Experiment, w record.Window) casefile.Claim {
	// The dosing gate reads "experiment" as a suggestion.
	lead := "The comparison from " + x.Days.String()
	counts := []casefile.Fact{casefile.NewFact("day_count", float64(x.With), w), casefile.NewFact("day_count", float64(x.Without), w)}
	tally := " Islet counted " + counted(counts[0].Value, "day", "days") + " with the habit and {1} without."
	switch {
	case x.Result == nil:
		return casefile.Say(lead+" has no verdict until it is over."+tally, counts...)
	case x.Result.Finale == casefile.Stopped:
		return casefile.Say(lead + " ended unfinished, with no verdict.")
	case x.Result.Finale == casefile.TooFewDays:
		return casefile.Say(lead+" had not enough data for a verdict."+tally, counts...)
	}
	m, verdict := x.Outcome.Measure(), " found a difference that chance was unlikely to explain."
	if x.Result.Finale == casefile.NoClearGap {
		verdict = " found no clear difference."
	}
	sides := []casefile.Fact{casefile.NewFact(m.Daily, x.Result.With.Mean, w), casefile.NewFact(m.Daily, x.Result.Without.Mean, w)}
	hours, _ := readHours(x.Outcome.Hours) // They were checked at registration.
	sides[0].Filter, sides[1].Filter = hours.String(), hours.String()
	return casefile.Say(fmt.Sprintf("%s%s Your %s%s was {0} with the habit, and {1} without.", lead, verdict, m.Label, x.Outcome.When()), sides...)
}
