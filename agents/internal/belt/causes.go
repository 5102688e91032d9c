package belt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func causeTools() []Tool {
	allEvidence := []Evidence{Glucose, Meals, Boluses, Basal, Activity, Notes, Similar}
	sides := []episodes.Kind{episodes.High, episodes.Low}
	return []Tool{
		choosing(New(ExplainEpisode, "Weighs the possible causes of one high or low against the record: the likeliest, others, and what is ruled out.", explainEpisode),
			"kind", sides...).examining(allEvidence...),
		aboutEpisodes(New(RecurringCauses, "Explains each high or low of a period, and counts the causes.", recurringCauses)).examining(allEvidence...),
		choosing(New(SimilarEvents, "Other highs or lows like this one in the weeks around it, each with its likeliest cause.", similarEvents),
			"kind", sides...).examining(allEvidence...),
	}
}

// reasons word each cause to follow "the likeliest reason is".
var reasons = map[casefile.Cause]string{
	casefile.LateBolus:         "a bolus that came after the meal",
	casefile.MissedBolus:       "a meal with no bolus logged",
	casefile.CarbsUndercounted: "a meal whose logged carbs did not account for the rise",
	casefile.InsulinSuspended:  "a pause in insulin delivery",
	casefile.ReboundAfterLow:   "a rebound after a low",
	casefile.DawnRise:          "a dawn rise",
	casefile.SlowMeal:          "a slowly digested meal",
	casefile.SiteFailure:       "an infusion site that was not working",
	casefile.MealRise:          "a meal",
	casefile.StackedBoluses:    "boluses that came close together",
	casefile.BolusWithoutCarbs: "a bolus with no food logged",
	casefile.CompressionLow:    "pressure on the sensor",
	casefile.MealBolusLow:      "a meal bolus that outlasted the meal",
	casefile.FallAfterBolus:    "a bolus that was still acting",
}

// Reason names a cause as a noun phrase.
func Reason(cause casefile.Cause) string {
	if reason, ok := reasons[cause]; ok {
		return reason
	}
	return strings.ToLower(cause.Label())
}

func verdictOn(cause casefile.Cause) string {
	if cause == casefile.Unexplained {
		return "nothing logged accounted for it"
	}
	return "the likeliest reason was " + Reason(cause)
}

func explainEpisode(ctx context.Context, env *Env, args EpisodeArgs) (Output, error) {
	e, described, err := env.episodeAt(ctx, args.When, args.Kind)
	if err != nil || described.Found == nil {
		return described, err
	}
	h, err := env.history(ctx, causes.Window(e.Episode))
	if err != nil {
		return Output{}, err
	}
	x := causes.ExplainAt(h, e.Episode, e.at)
	o := Output{
		Scope: record.Window{From: x.Swing.Onset.At, To: e.To}, Found: described.Found, Periods: described.Periods,
		Attribution: &casefile.Attribution{Cause: x.Cause, Confidence: x.Confidence, Label: x.Label, Episode: new(x.Refer(e.Episode))},
	}
	for _, entry := range h.Events.During(o.Scope.Widen(day, day/4)).Where(func(e record.Event) bool { return !e.Automatic && e.Kind != record.Basal }) {
		o.Periods = append(o.Periods, entry.Window()) // The evidence gives their times.
	}
	o.Periods = append(o.Periods, x.Swing.Window())

	verdict := fmt.Sprintf("The likeliest reason for this %s is %s.", e.Kind, Reason(x.Cause))
	if x.Cause == casefile.Unexplained {
		verdict = fmt.Sprintf("Nothing logged accounts for this %s.", e.Kind)
	}
	o.add(Part{Role: Verdict, Cause: x.Cause}, casefile.Say(verdict))
	for i, claim := range described.Claims {
		o.add(described.Part(i), claim)
	}
	o.add(Part{Role: Leading, Cause: x.Cause}, x.Leading.Evidence...)
	for _, v := range x.Contributors {
		o.add(Part{Role: Verdict, Cause: v.Cause}, casefile.Say("A possible contributor is "+Reason(v.Cause)+"."))
		o.add(Part{Role: Contributing, Cause: v.Cause}, v.Evidence...)
	}
	for _, v := range x.RuledOut {
		o.add(Part{Role: Verdict, Cause: v.Cause}, casefile.Say("I ruled out "+Reason(v.Cause)+"."))
		o.add(Part{Role: RuledOut, Cause: v.Cause}, v.Evidence...)
	}
	for _, sentence := range x.Unseen {
		o.warn(sentence)
	}
	for _, entry := range x.Reported.Where(func(e record.Event) bool { return e.Text != "" }) {
		o.add(Part{Role: Item, Quote: entry.Text}, casefile.Say("You wrote about it."))
	}
	return o, nil
}

// Explaining is the slow part, so a long period is judged by its end.
const (
	mostExplained  = 60
	longestTallied = 90 * day
)

// withLeadUp reads a short period together with the weeks that explaining its
// episodes will need, so that they are not read twice.
func withLeadUp(load loader) loader {
	return func(ctx context.Context, env *Env, w record.Window) (record.History, error) {
		if w.Duration() <= longestLoaded {
			if _, err := env.history(ctx, causes.Window(episodes.Episode{Window: w})); err != nil {
				return record.History{}, err
			}
		}
		return load(ctx, env, w)
	}
}

func recurringCauses(ctx context.Context, env *Env, args EpisodesArgs) (Output, error) {
	if err := args.check(); err != nil {
		return Output{}, err
	}
	s, err := env.readSample(ctx, args.Period, withLeadUp(args.loader()))
	if err != nil {
		return Output{}, err
	}
	if len(s.readings) == 0 {
		return s.noReadings(), nil
	}
	o, found := Output{Scope: s.Window}, s.matching(args)
	if len(found) == 0 {
		o.say(fmt.Sprintf("I found no %s %s.", args.noun("s"), s.phrase()))
		s.single(&o, question.InRange, false)
		if args.Kind != episodes.High {
			s.mentionDips(&o)
		}
		s.disclose(&o)
		return o, nil
	}
	last := found[len(found)-1]
	latest := only(found[max(0, len(found)-mostExplained):], "", func(e episodes.Episode) bool { return last.From.Sub(e.From) < longestTallied })
	h, err := env.history(ctx, causes.Window(latest[0]).Union(causes.Window(last)))
	if err != nil {
		return Output{}, err
	}
	s.tally(&o, args, causes.Tally(h, latest), len(latest))
	if slices.ContainsFunc(latest, func(e episodes.Episode) bool { return !s.counts(e.From) }) {
		o.warn("That includes some that began earlier and ran on into that time.")
	}
	if o.Cut = len(latest) < len(found); o.Cut {
		o.warn("There were more than that, and I looked at the most recent.")
	}
	s.disclose(&o)
	return o, nil
}

func (s *sample) tally(o *Output, args EpisodesArgs, counts []causes.Count, total int) {
	i := slices.IndexFunc(counts, func(c causes.Count) bool { return c.Cause != casefile.Unexplained })
	verdict := Part{Role: Verdict, Cause: casefile.Unexplained}
	text := fmt.Sprintf("Nothing logged accounts for most of your %s %s.", args.noun("s"), s.phrase())
	if i == 0 || i > 0 && 2*len(counts[0].Cases) <= total {
		verdict.Cause = counts[i].Cause
		text = fmt.Sprintf("The commonest reason that I found for your %s %s is %s.", args.noun("s"), s.phrase(), Reason(verdict.Cause))
		if tied := i+1 < len(counts) && len(counts[i+1].Cases) == len(counts[i].Cases); tied {
			text = fmt.Sprintf("No single reason stands out for your %s %s.", args.noun("s"), s.phrase())
		} else if len(counts[0].Cases) > len(counts[i].Cases) {
			text += " More of them were unexplained."
		}
	}
	o.add(verdict, casefile.Say(text))
	o.say("I looked at "+counted(float64(total), "episode", "episodes")+".", s.sensed("episode_count", float64(total)))
	for _, c := range counts {
		latest := c.Cases[len(c.Cases)-1].Episode
		n := s.sensed("episode_count", float64(len(c.Cases)))
		text := fmt.Sprintf("In %s, %s. The latest was %s.", counted(n.Value, "episode", "episodes"), verdictOn(c.Cause), s.env.moment(latest.Extreme.At))
		o.add(Part{Role: Item, Cause: c.Cause}, casefile.Say(text, n))
		o.Periods = append(o.Periods, instant(latest.Extreme.At))
		if c.Cause == verdict.Cause {
			o.Nearest = new(causes.Refer(latest))
		}
	}
	for _, sentence := range counts[0].Cases[0].Unseen {
		shared := !slices.ContainsFunc(counts[0].Cases, func(c causes.Case) bool { return !slices.Contains(c.Unseen, sentence) })
		if shared && len(counts[0].Cases) > 1 {
			o.warn(sentence)
		}
	}
}

const mostSimilar = 5

func similarEvents(ctx context.Context, env *Env, args EpisodeArgs) (Output, error) {
	e, o, err := env.episodeAt(ctx, args.When, args.Kind)
	if err != nil || o.Found == nil {
		return o, err
	}
	s, err := env.sample(ctx, question.Period{Window: e.Widen(42*day, 14*day).Until(env.Now)}, everything, question.Limits{})
	if err != nil {
		return Output{}, err
	}
	cal := env.calendar()
	s.Window = cal.Window(cal.Days(s.Window)).Until(env.Now)
	o.Scope = s.Window
	cases := causes.Similar(s.history, e.Episode, mostSimilar)
	if len(cases) == 0 {
		o.say(fmt.Sprintf("I found nothing much like it %s.", s.phrase()))
		return o, nil
	}
	o.say(fmt.Sprintf("These were the most like it %s, by time of day, size and length.", s.phrase()))
	for _, c := range cases {
		o.list(fmt.Sprintf("A %s reached {0} %s. %s.", e.Kind, env.moment(c.Episode.Extreme.At), capital(verdictOn(c.Cause))), s.extreme(c.Episode))
	}
	return o, nil
}
