package builtin

import (
	"regexp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// A suspect is a cause as a hypothesis.
type suspect struct {
	statement string
	// opens is the side for which it is weighed from the start, given these entries.
	opens episodes.Kind
	needs []record.Kind
	// echo finds it in a hypothesis from earlier work.
	echo *regexp.Regexp
}

func echo(pattern string) *regexp.Regexp { return regexp.MustCompile("(?i)" + pattern) }

var (
	mealsAndBoluses = []record.Kind{record.Meal, record.Bolus}

	suspects = map[casefile.Cause]suspect{
		casefile.LateBolus:         {"The meal's bolus was delayed.", episodes.High, mealsAndBoluses, echo(`bolus\w* .*\b(late|delayed|after the meal)|late bolus`)},
		casefile.MissedBolus:       {"A meal had no bolus logged.", episodes.High, mealsAndBoluses, echo(`(no|missed|without a) bolus`)},
		casefile.CarbsUndercounted: {"A meal's logged carbs did not account for the rise.", episodes.High, mealsAndBoluses, echo(`did not account|undercount|underestimat|more than (its|the) logged carbs`)},
		casefile.InsulinSuspended:  {"Insulin delivery was paused.", episodes.High, []record.Kind{record.Bolus}, echo(`suspend|delivery was (paused|stopped)`)},
		casefile.ReboundAfterLow:   {"It was a rebound after a low.", episodes.High, nil, echo(`rebound`)},
		casefile.DawnRise:          {"It was a dawn rise.", "", nil, echo(`dawn`)},
		casefile.SlowMeal:          {"A meal was digested slowly.", "", nil, echo(`digest|fatty`)},
		casefile.SiteFailure:       {"The infusion site was not working.", "", nil, echo(`\bsite\b|cannula`)},
		casefile.Illness:           {"Illness played a part.", "", nil, echo(`\bill(ness)?\b|\bsick`)},
		casefile.Stress:            {"Stress played a part.", "", nil, echo(`stress`)},
		casefile.MealRise:          {"It was the rise after a meal.", "", nil, echo(`(ordinary|was the) rise after a meal`)},
		casefile.StackedBoluses:    {"Boluses came close together.", episodes.Low, []record.Kind{record.Bolus}, echo(`stack|close together`)},
		casefile.BolusWithoutCarbs: {"A bolus had no food logged with it.", episodes.Low, mealsAndBoluses, echo(`bolus .*(no|without) (food|carbs)`)},
		casefile.Exercise:          {"Exercise played a part.", episodes.Low, []record.Kind{record.Exercise}, echo(`exercis|workout`)},
		casefile.CompressionLow:    {"There was pressure on the sensor.", "", nil, echo(`compression|pressure on`)},
		casefile.MealBolusLow:      {"A meal bolus outlasted the meal.", "", nil, echo(`outlast`)},
		casefile.FallAfterBolus:    {"A bolus was still acting.", "", nil, echo(`still acting`)},
		casefile.Unexplained:       {"Something happened that is not in the record.", "", nil, echo(`not in the record`)},
	}
)

// opening lists the usual suspects that this person's record could show.
func (in *investigator) opening(side episodes.Kind) (causes []casefile.Cause) {
	held := in.run.Holdings
	for cause, s := range suspects {
		lacking := slices.ContainsFunc(s.needs, func(kind record.Kind) bool { return !held.Has(kind) })
		noPump := cause == casefile.InsulinSuspended && !held.Has(record.Basal, record.BasalPercent, record.Suspend)
		if s.opens != "" && (side == "" || s.opens == side) && !lacking && !noPump {
			causes = append(causes, cause)
		}
	}
	slices.Sort(causes)
	return append(causes, casefile.Unexplained)
}

func (in *investigator) openHypotheses(side episodes.Kind) driver.Call {
	var update driver.BeliefUpdate
	for _, cause := range in.opening(side) {
		update.Hypotheses = append(update.Hypotheses, in.hypotheses(cause, casefile.Open, "")[0])
	}
	return driver.NewCall(driver.UpdateBelief, update)
}

// hypotheses is a cause's own hypothesis, and then any from earlier work that say the same.
func (in *investigator) hypotheses(cause casefile.Cause, status casefile.HypothesisStatus, note string) []driver.HypothesisUpdate {
	s, known := suspects[cause]
	if !known {
		return []driver.HypothesisUpdate{{ID: string(cause), Statement: cause.Label() + ".", Status: status, Note: note}}
	}
	updates := []driver.HypothesisUpdate{{ID: string(cause), Statement: s.statement, Status: status, Note: note}}
	for _, seed := range in.run.Seeds {
		inPlay := slices.ContainsFunc(in.run.Belief.Hypotheses, func(h casefile.Hypothesis) bool { return h.ID == seed.ID })
		if inPlay && s.echo.MatchString(seed.Statement) {
			updates = append(updates, driver.HypothesisUpdate{ID: seed.ID, Status: status, Note: note})
		}
	}
	return updates
}

// settling gathers the verdicts of one update, each cause once.
type settling struct {
	*investigator
	update  driver.BeliefUpdate
	settled []casefile.Cause
}

func (s *settling) settle(cause casefile.Cause, status casefile.HypothesisStatus, evidence ...string) {
	if !slices.Contains(s.settled, cause) {
		s.settled = append(s.settled, cause)
		s.update.Hypotheses = append(s.update.Hypotheses, s.hypotheses(cause, status, strings.Join(evidence[:min(len(evidence), 2)], " "))...)
	}
}

// settleHypotheses supports the leading cause first, since that one leads the synthesis.
func (in *investigator) settleHypotheses(explained driver.Step) driver.Call {
	found := *explained.Output.Attribution
	s := settling{investigator: in, update: driver.BeliefUpdate{
		Evidence: lines(explained, belt.Leading), Gaps: lines(explained, belt.Caveat),
		Confidence: &found.Confidence, Summary: lines(explained, belt.Verdict)[0],
	}}
	s.settle(found.Cause, casefile.Supported, s.update.Evidence...)
	for _, cause := range causesIn(explained, belt.Contributing) {
		s.settle(cause, casefile.Supported, evidenceOn(explained, cause, belt.Contributing)...)
	}
	for _, cause := range causesIn(explained, belt.RuledOut) {
		s.settle(cause, casefile.Refuted, evidenceOn(explained, cause, belt.RuledOut)...)
	}
	s.settle(casefile.Unexplained, casefile.Refuted, "What the record shows fits better.")
	for _, cause := range in.opening(episodes.Kind(found.Episode.Noun())) {
		s.settle(cause, casefile.Undetermined, "The record gave little sign of this.")
	}
	return driver.NewCall(driver.UpdateBelief, s.update)
}

// openRecurring opens the usual suspects, and has every episode explained.
func (in *investigator) openRecurring() (driver.Move, stage) {
	return in.probe(in.settleRecurring, in.openHypotheses(in.query.Side), driver.NewCall(belt.RecurringCauses, in.episodes()))
}

func (in *investigator) settleRecurring() (driver.Move, stage) {
	tally := in.step(belt.RecurringCauses)
	if tally.Output.NoData || len(tally.Result.Lines) == 0 {
		return in.report()
	}
	s := settling{investigator: in, update: driver.BeliefUpdate{Summary: tally.Result.Lines[0], Gaps: lines(tally, belt.Caveat)}}
	for _, cause := range slices.Concat(causesIn(tally, belt.Verdict), causesIn(tally, belt.Item)) {
		s.settle(cause, casefile.Supported, evidenceOn(tally, cause, belt.Item)...)
	}
	for _, cause := range in.opening(in.query.Side) {
		s.settle(cause, casefile.Refuted, "It was not the likeliest reason on any of those occasions.")
	}
	return in.probe(in.report, driver.NewCall(driver.UpdateBelief, s.update))
}
