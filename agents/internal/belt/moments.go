package belt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// EpisodeArgs is the arguments that point at one high or low.
type EpisodeArgs struct {
	When string        `json:"when" jsonschema:"local date and time in or near it, like 2026-03-14T19:30"`
	Kind episodes.Kind `json:"kind,omitempty" jsonschema:"leave out for either"`
}

// nearReading is how far from a moment a reading may be, and still speak for it.
const nearReading = 20 * time.Minute

// located is an episode, and the moment by which it was asked for.
type located struct {
	episodes.Episode
	at time.Time
}

// episodeAt finds the episode at or near a moment and describes it. If there
// is none, the output says so, and its Found is nil.
func (e *Env) episodeAt(ctx context.Context, when string, kind episodes.Kind) (located, Output, error) {
	t, err := e.readMoment("when", when)
	if err != nil {
		return located{}, Output{}, err
	}
	if err := oneOf("kind", kind, episodes.High, episodes.Low); err != nil {
		return located{}, Output{}, err
	}
	around := record.Around(t, time.Hour, time.Hour)
	if t.After(e.Now) {
		return located{}, noData(around, "There are no sensor readings yet %s.", e.moment(t)), nil
	}
	s, err := e.sample(ctx, question.Period{Window: around.Until(e.Now)}, onlyGlucose, question.Limits{})
	if err != nil {
		return located{}, Output{}, err
	}
	if found, meant := causes.Pick(s.level1(), kind, t); meant {
		o := Output{Scope: s.Window}
		s.describe(&o, found)
		return located{found, t}, o, nil
	}
	if _, seen := s.readings.Nearest(t, nearReading); !seen {
		return located{}, noData(s.Window, "There are no sensor readings %s.", e.moment(t)), nil
	}
	o, err := s.noEpisode(ctx, EpisodesArgs{Kind: kind}, e.moment(t))
	return located{}, o, err
}

// noEpisode says what glucose did instead, and names the nearest episode.
func (s *sample) noEpisode(ctx context.Context, args EpisodesArgs, when string) (Output, error) {
	o := Output{Scope: s.Window, Attribution: &casefile.Attribution{Cause: casefile.NoEpisode, Confidence: s.coverage / 100, Label: casefile.NoEpisode.Label()}}
	o.say(fmt.Sprintf("I found no %s %s.", args.noun(""), when))
	furthest := glucoseMeasures[question.Peak]
	if args.Kind == episodes.Low {
		furthest = glucoseMeasures[question.Nadir]
	}
	f, _ := s.measureOf(furthest)
	o.say(s.sentence(furthest, f), f)
	if args.Kind != episodes.High {
		s.mentionDips(&o)
	}
	s.disclose(&o)

	centre := s.From.Add(s.Duration() / 2)
	for _, reach := range []time.Duration{day, 30 * day} {
		wide, err := s.env.sample(ctx, question.Period{Window: s.Widen(reach, reach).Until(s.env.Now)}, onlyGlucose, question.Limits{})
		if err != nil {
			return o, err
		}
		all := wide.matching(EpisodesArgs{Kind: args.Kind})
		if nearest, _ := causes.Pick(all, args.Kind, centre); len(all) > 0 {
			o.say(fmt.Sprintf("The nearest %s reached {0} %s.", nearest.Kind, s.env.moment(nearest.Extreme.At)), wide.extreme(nearest))
			o.Nearest = new(causes.Refer(nearest))
			break
		}
	}
	return o, nil
}

// MomentArgs is the arguments of GlucoseAt.
type MomentArgs struct {
	When string `json:"when,omitempty" jsonschema:"local date and time, like 2026-03-14T19:30; leave out for the latest reading"`
}

func glucoseAt(ctx context.Context, env *Env, args MomentArgs) (Output, error) {
	if args.When == "" {
		return latestReading(ctx, env)
	}
	t, err := env.readMoment("when", args.When)
	if err != nil {
		return Output{}, err
	}
	around := record.Around(t, nearReading, nearReading+time.Second)
	h, err := env.history(ctx, around)
	r, found := h.Glucose.Nearest(t, nearReading)
	if !found || t.After(env.Now) {
		return noData(around, "There are no sensor readings %s.", env.moment(t)), err
	}
	o := Output{Scope: h.Window}
	o.say(fmt.Sprintf("Your glucose was {0} %s.", env.moment(r.At)), reading(r))
	noteLimit(&o, r)
	return o, nil
}

func latestReading(ctx context.Context, env *Env) (Output, error) {
	r, found, err := env.Data.Latest(ctx, env.Now)
	if !found {
		return noData(record.Window{}, "There are no sensor readings yet."), err
	}
	o := Output{Scope: instant(r.At)}
	o.say(fmt.Sprintf("Your latest reading was {0}, %s.", env.moment(r.At)), reading(r))
	noteLimit(&o, r)
	o.warn("Islet is not live, so go by your sensor or meter for the present.")
	return o, nil
}

// TimeArgs is the arguments of ResolveTime.
type TimeArgs struct {
	Words string `json:"words" jsonschema:"only the words for time, like: last Tuesday evening, or since my last visit"`
}

func timeTools() []Tool {
	return []Tool{
		New(GlucoseAt, "The sensor reading at a moment, or the latest one.", glucoseAt),
		New(SensorCoverage, "How much of a period has sensor readings, its gaps, and the dates that the record covers.", sensorCoverage),
		New(ResolveTime, "Turns words for time into the dates and filters that other tools take.", resolveTime),
	}
}

// Context is what the person's words are read against.
func (e *Env) Context() question.Context {
	return question.Context{Person: e.person(), Now: e.Now, Record: e.Holdings.Record, Appointments: e.Appointments}
}

func resolveTime(_ context.Context, env *Env, args TimeArgs) (Output, error) {
	p, at, err := question.ReadPeriod(args.Words, env.Context())
	if errors.Is(err, question.ErrNoVisit) {
		return noData(record.Window{}, "%s", err), nil
	}
	if err != nil {
		return Output{}, BadArguments(err.Error() + " Give only words for time, like: yesterday, last week, weekends in March, 3 May at 2 pm.")
	}
	if p.From.Before(env.Now) {
		p.Window = p.Until(env.Now)
	}
	// NoData, since it has looked at nothing.
	o := Output{Scope: p.Window, NoData: true}
	if !at.IsZero() {
		o.Scope = instant(at)
		o.say(fmt.Sprintf("That is %s.", env.moment(at)))
		return o, nil
	}
	env.allowNaming(p)
	o.say(fmt.Sprintf("That is %s.", env.phrase(p)))
	cal := env.calendar()
	o.say(fmt.Sprintf("Its first date is %s, and its last is %s.", cal.Days(p.Window).First, cal.Days(p.Window).Last))
	return o, nil
}

func sensorCoverage(ctx context.Context, env *Env, args Span) (Output, error) {
	s, err := env.readSample(ctx, Period{Span: args}, onlyGlucose)
	if err != nil {
		return Output{}, err
	}
	o := s.noReadings()
	if len(s.readings) > 0 {
		o = Output{Scope: s.Window}
		s.single(&o, question.Coverage, false)
		gaps := episodes.Gaps(s.readings, s.Window)
		if len(gaps) == 0 {
			o.say("It had no long gap.")
		}
		slices.SortStableFunc(gaps, func(a, b record.Window) int { return int((b.Duration() - a.Duration()) / time.Second) })
		for _, gap := range gaps[:min(len(gaps), mostListed)] {
			o.list(fmt.Sprintf("A gap %s lasted {0}.", question.Stretch(env.calendar(), gap)), lasting("gap_duration", gap))
		}
		if o.Cut = len(gaps) > mostListed; o.Cut {
			o.warn("Only the longest gaps are listed.")
		}
	}
	if held := env.Holdings.Glucose.Until(env.Now); !held.Empty() {
		o.warn(Extent(env.calendar(), held))
		o.Periods = append(o.Periods, held)
	}
	return o, nil
}

// Extent says which days a record of glucose covers.
func Extent(cal record.Calendar, held record.Window) string {
	if days := cal.Days(held); days.Count() > 1 {
		return fmt.Sprintf("The record runs from %s.", days)
	}
	return fmt.Sprintf("The record holds only %s.", cal.Days(held))
}
