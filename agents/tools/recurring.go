package tools

import (
	"cmp"
	"context"
	"slices"

	"github.com/islet/islet/agents/analytics/burden"
	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/verdicts"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// longestTallied bounds the work, so a longer period is judged by its end.
const longestTallied = 92 * day

func recurringCauses(ctx context.Context, env *Env, q casefile.Query) (Output, error) {
	s, err := env.sample(ctx, q.Period, episodeLoader(q))
	if err != nil || len(s.Readings) == 0 {
		return s.noReadings(), err
	}
	o, found := Output{Scope: s.Window}, s.matching(q)
	if len(found) > 1 && s.Duration() > day && found[0].From.Before(s.From) { // Over days, episodes count by their start, as everywhere.
		found = found[1:]
	}
	if len(found) == 0 {
		inRange := query.MeasureOf(query.InRange)
		f, _ := s.measure(inRange)
		o.say(wording.NoEpisodeIn(s.sought(q), s.when()), s.figure(inRange, f))
		if q.Direction != casefile.High {
			s.mentionDips(&o)
		}
		s.disclose(&o)
		return o, nil
	}
	last := found[len(found)-1]
	latest := query.Where(found, "", func(e episodes.Episode) bool { return last.From.Sub(e.From) < longestTallied })
	judge, err := verdicts.Open(env.Data, env.Now).JudgeOf(ctx, latest)
	if err != nil {
		return Output{}, err
	}
	o.Cut = len(latest) < len(found)
	if o.Cut { // The answer names the days that it counted.
		s = s.within(record.Window{From: env.wholeDays(latest[0].Window).From, To: s.To})
	}
	s.tally(&o, q, burden.Tally(latest, judge), len(latest))
	o.say(s.spread(q, latest))
	o.warn(when(slices.ContainsFunc(latest, func(e episodes.Episode) bool { return !s.Counts(e.From) }), wording.SomeRanOn))
	o.warn(when(o.Cut, wording.OnlyTheLatest))
	s.disclose(&o)
	return o, nil
}

// spread answers "how often?", beside the tally's "why?".
func (s sample) spread(q casefile.Query, found []episodes.Episode) casefile.Claim {
	days, all := map[record.Date]bool{}, len(s.Groups(casefile.ByDay))
	for _, e := range found {
		days[s.env.calendar().Date(e.From)] = true
	}
	return when(q.Cause == "" && len(found) > 1 && all > 2, wording.OnSomeDays(s.sought(q), s.when(), s.Logged("occasion_count", float64(min(len(days), all))), s.Logged("occasion_count", float64(all))))
}

func (s sample) tally(o *Output, q casefile.Query, counts []burden.Cases, explained int) {
	sought, total := s.sought(q), s.Sensed("episode_count", float64(explained))
	count := func(c burden.Cases) casefile.Fact { return s.Sensed("episode_count", float64(len(c))) }
	most := counts[0]
	place := func(cause casefile.Cause) int {
		return slices.IndexFunc(counts, func(c burden.Cases) bool { return c[0].Cause == cause })
	}
	asked := place(q.Cause)
	if q.Cause == casefile.MissedBolus && asked < 0 {
		asked = place(casefile.UnloggedFood) // On a pump, a meal that was forgotten lacks both entries.
	}
	o.say(when(q.Cause != "" && asked < 0, wording.ReasonInNone(total, sought, s.when(), cmp.Or(q.Cause, most[0].Cause))))
	var named casefile.Cause // by the main claim
	switch {
	case q.Cause != "" && asked >= 0:
		cases := counts[asked]
		named = cases[0].Cause
		o.say(wording.Join(wording.ReasonInSome(count(cases), total, sought, s.when(), cases[0].Cause), wording.LatestBegan(len(cases) > 1, s.env.at(cases.Last().From))),
			when(cases[0].Cause != q.Cause, wording.UnloggedHasNoBolus), wording.SensorDoubt(named))
	case most[0].Cause == casefile.Unexplained:
		o.say(wording.MostlyUnexplained(count(most), total, sought, s.when()))
	case len(counts) > 1 && len(counts[1]) == len(most):
		o.say(wording.NoCommonReason(total, sought, s.when()))
	default:
		named = most[0].Cause
		o.say(wording.CommonestReason(sought, s.when(), named, count(most), total), wording.SensorDoubt(named))
	}
	o.Nearest = new(causes.Refer(most.Last().Episode))
	for _, c := range counts {
		latest, doubt := wording.LatestBegan(len(c) > 1, s.env.at(c.Last().From)), wording.SensorDoubt(c[0].Cause)
		claim := wording.Join(wording.ReasonInSome(count(c), total, sought, s.when(), c[0].Cause), latest, doubt)
		o.add(Claim{Claim: claim, Role: Item, Brief: wording.Join(wording.ReasonCounted(count(c), c[0].Cause), latest, when(c[0].Cause != named, doubt))})
		o.Hypotheses = append(o.Hypotheses, Hypothesis{Cause: c[0].Cause, Status: casefile.Supported, Evidence: []casefile.Claim{claim}})
	}
	o.warn(when(!slices.ContainsFunc(most, func(c burden.Case) bool { return !c.NoFoodLog }), wording.CannotSee(causes.NoFoodLog)))
	o.warn(when(!slices.ContainsFunc(most, func(c burden.Case) bool { return !c.NoBolusLog }), wording.CannotSee(causes.NoBolusLog)))
}

const mostSimilar = 5

func similarEvents(ctx context.Context, env *Env, q casefile.Query) (Output, error) {
	e, o, err := env.episodeAt(ctx, q)
	if err != nil || o.Found == nil {
		return o, err
	}
	s, err := env.sample(ctx, record.Period{Window: env.wholeDays(e.Widen(42*day, 14*day)).Until(env.Now)}, onlyGlucose)
	if err != nil {
		return Output{}, err
	}
	all := causes.Similar(env.calendar(), e, s.matching(casefile.Query{}))
	alike := all[:min(len(all), mostSimilar)]
	judge, err := verdicts.Open(env.Data, env.Now).JudgeOf(ctx, alike)
	if err != nil {
		return Output{}, err
	}
	o.Scope = s.Window
	if len(alike) == 0 {
		o.say(wording.NothingLikeIt(s.when()))
		return o, nil
	}
	o.say(wording.OthersLikeIt(s.Sensed("episode_count", float64(len(all))), s.when()), when(len(all) > len(alike), wording.TheClosest))
	for _, other := range alike {
		o.list(wording.ExtremeWas(e.Kind == episodes.High, s.extreme(other), env.at(other.Extreme.At)), wording.ReasonThere(judge(other).Cause), wording.SensorDoubt(judge(other).Cause))
	}
	return o, nil
}
