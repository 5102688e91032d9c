package belt

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// EpisodesArgs is the arguments of ListEpisodes and RecurringCauses.
type EpisodesArgs struct {
	Period
	Kind   episodes.Kind `json:"kind,omitempty" jsonschema:"leave out for both"`
	Level  int           `json:"level,omitempty" jsonschema:"2 for only very high or very low"`
	After  record.Kind   `json:"after,omitempty" jsonschema:"only those that began within hours of such an entry"`
	Beyond float64       `json:"beyond,omitempty" jsonschema:"mg/dL; only those that went past it"`
}

// FindArgs is the arguments of FindEpisode.
type FindArgs struct {
	EpisodesArgs
	When    string        `json:"when,omitempty" jsonschema:"local date and time, like 2026-03-14T19:30, in place of a period"`
	Pick    question.Pick `json:"pick,omitempty" jsonschema:"default is the furthest out of range"`
	Reached float64       `json:"reached,omitempty" jsonschema:"mg/dL; picks the one that came nearest to it"`
}

var episodePicks = []question.Pick{question.Latest, question.First, question.Longest, question.Shortest, question.Highest, question.Lowest}

// lingers is how long after each sort of entry an episode is said to follow it.
var lingers = map[record.Kind]time.Duration{record.Meal: 4 * time.Hour, record.Bolus: 5 * time.Hour, record.Exercise: 12 * time.Hour}

func aboutEpisodes(t Tool) Tool {
	return choosing(choosing(t, "kind", episodes.High, episodes.Low), "after", record.Meal, record.Bolus, record.Exercise)
}

func episodeTools() []Tool {
	return []Tool{
		aboutEpisodes(New(ListEpisodes, "Counts and lists the highs or lows of a period, newest first.", listEpisodes)).examining(Glucose),
		choosing(aboutEpisodes(New(FindEpisode, "Finds one high or low: at a moment, or the latest, longest or furthest of a period.", findEpisode)),
			"pick", episodePicks...).examining(Glucose),
	}
}

func (a EpisodesArgs) check() error {
	if a.Level < 0 || a.Level > 2 {
		return BadArguments("`level` must be 1 or 2.")
	}
	return cmp.Or(oneOf("kind", a.Kind, episodes.High, episodes.Low), oneOf("after", a.After, record.Meal, record.Bolus, record.Exercise))
}

func (a EpisodesArgs) loader() loader {
	if a.After == "" {
		return onlyGlucose
	}
	return everything
}

// noun is "high", "level 2 low after exercise" or the like. Its plural adds an s to each side.
func (a EpisodesArgs) noun(plural string) string {
	noun := string(a.Kind) + plural
	if a.Kind == "" {
		noun = "high" + plural + " or low" + plural
	}
	if a.Level == 2 {
		noun = "level 2 " + noun
	}
	if a.Beyond != 0 {
		noun += " that went that far"
	}
	return noun + map[record.Kind]string{record.Meal: " after a logged meal", record.Bolus: " after a logged bolus", record.Exercise: " after logged exercise"}[a.After]
}

// matching lists the episodes of the sort asked for that reach into the period.
func (s *sample) matching(args EpisodesArgs) []episodes.Episode {
	return only(s.atLevel(args.Level), args.Kind, func(e episodes.Episode) bool {
		far := args.Beyond == 0 || e.Kind.Sign()*(e.Extreme.Value-record.Glucose(args.Beyond)) > 0
		return far && s.touches(e.Window) && (args.After == "" || slices.ContainsFunc(s.history.Events.During(record.Around(e.From, lingers[args.After], 0)),
			func(entry record.Event) bool { return entry.Kind == args.After && !entry.Automatic }))
	})
}

// mostListed keeps a list short enough to read.
const mostListed = 10

func listEpisodes(ctx context.Context, env *Env, args EpisodesArgs) (Output, error) {
	if err := args.check(); err != nil {
		return Output{}, err
	}
	s, err := env.readSample(ctx, args.Period, args.loader())
	if err != nil {
		return Output{}, err
	}
	if len(s.readings) == 0 {
		return s.noReadings(), nil
	}
	o, reaching := Output{Scope: s.Window}, s.matching(args)
	found := s.starting(reaching, "")
	count := s.sensed("episode_count", float64(len(found)))
	if args.Kind != "" && args.After == "" && args.Beyond == 0 {
		count.Metric = casefile.Metric(fmt.Sprintf("%s_lv%d_count", map[episodes.Kind]string{episodes.High: "hyper", episodes.Low: "hypo"}[args.Kind], max(args.Level, 1)))
	}
	o.say(fmt.Sprintf("You had %s %s.", counted(count.Value, args.noun(""), args.noun("s")), s.phrase()), count)
	if len(reaching) > len(found) {
		o.say("Any that began earlier and ran into that time are listed, but not counted.")
	}
	for _, e := range slices.Backward(reaching[max(0, len(reaching)-mostListed):]) {
		o.list(fmt.Sprintf("A %s %s lasted {0}, and reached {1}.", e.Kind, question.Stretch(env.calendar(), e.Window)), s.duration(e), s.extreme(e))
	}
	if o.Cut = len(reaching) > mostListed; o.Cut {
		o.warn("Only the newest are listed.")
	}
	if args.Kind != episodes.High && args.Level != 2 {
		s.mentionDips(&o)
	}
	s.disclose(&o)
	return o, nil
}

func (s *source) duration(e episodes.Episode) casefile.Fact {
	return s.ofEpisode(lasting(casefile.Metric(e.Kind+"_duration"), e.Window))
}

func (s *source) extreme(e episodes.Episode) casefile.Fact {
	f := casefile.NewFact(map[episodes.Kind]casefile.Metric{episodes.High: "peak", episodes.Low: "nadir"}[e.Kind], float64(e.Extreme.Value), e.Window)
	f.At = e.Extreme.At
	return s.ofEpisode(f)
}

func (s *source) ofEpisode(f casefile.Fact) casefile.Fact {
	f.Coverage = &s.draw(question.Period{Window: f.Window}).coverage
	return f
}

// describe gives an episode's extreme, and then its length.
func (s *source) describe(o *Output, e episodes.Episode) {
	verb := map[episodes.Kind]string{episodes.High: "peaked at", episodes.Low: "fell to"}[e.Kind]
	o.say(fmt.Sprintf("Glucose %s {0} %s.", verb, s.env.moment(e.Extreme.At)), s.extreme(e))
	cal := s.env.calendar()
	stretch := cal.Local(e.From).Format("from 15:04") + cal.Local(e.To).Format(" to 15:04")
	if e.Duration() >= day {
		stretch = question.Stretch(cal, e.Window)
	}
	if e.CutStart || e.CutEnd {
		stretch += ", and perhaps longer, as the readings break off"
	}
	o.say(fmt.Sprintf("The %s lasted {0}, %s.", e.Kind, stretch), s.duration(e))
	o.Found = new(causes.Refer(e))
	o.Periods = append(o.Periods, record.Window{From: e.Onset.At, To: e.To})
}

func findEpisode(ctx context.Context, env *Env, args FindArgs) (Output, error) {
	if err := cmp.Or(args.check(), oneOf("pick", args.Pick, episodePicks...)); err != nil {
		return Output{}, err
	}
	if args.When != "" {
		_, o, err := env.episodeAt(ctx, args.When, args.Kind)
		return o, err
	}
	p, err := env.readPeriod(args.Period)
	if err != nil {
		return Output{}, err
	}
	var s *sample
	var found []episodes.Episode
	search := func(w record.Window) (bool, error) {
		part := p
		part.Window = w
		s, err = env.sample(ctx, part, args.loader(), question.Limits{})
		found = s.candidates(args)
		return len(found) > 0, err
	}
	if args.Pick == question.Latest || args.Pick == question.First {
		err = fromEnd(p.Window, args.Pick == question.First, search)
	} else {
		_, err = search(p.Window)
	}
	switch {
	case err != nil:
		return Output{}, err
	case len(found) == 0 && len(s.readings) == 0:
		return s.noReadings(), nil
	case len(found) == 0 && args.Reached != 0:
		args.Beyond = args.Reached
		fallthrough
	case len(found) == 0:
		return s.noEpisode(ctx, args.EpisodesArgs, s.phrase())
	}
	e, o := slices.MaxFunc(found, preference(args)), Output{Scope: p.Window}
	s.describe(&o, e)
	args.Kind = e.Kind
	o.say(fmt.Sprintf("That is the %s %s %s.", chosenAs(args, len(found)), args.noun(""), env.phrase(p)))
	if args.Pick != question.Latest && args.Pick != question.First {
		s.disclose(&o)
	}
	return o, nil
}

// candidates prefers the episodes that belong to the period to those that only reach into it.
func (s *sample) candidates(args FindArgs) []episodes.Episode {
	reaching := s.matching(args.EpisodesArgs)
	if args.Reached != 0 {
		reaching = only(reaching, "", func(e episodes.Episode) bool {
			return float64(e.Kind.Sign())*(float64(e.Extreme.Value)-args.Reached) > -args.Reached/10
		})
	}
	belonging := s.starting(reaching, "")
	if args.Pick == "" || args.Pick == question.Highest || args.Pick == question.Lowest {
		belonging = only(reaching, "", func(e episodes.Episode) bool { return s.counts(e.Extreme.At) })
	}
	if len(belonging) > 0 {
		return belonging
	}
	return reaching
}

// middle is the glucose from which a high and a low count as equally far, on a log scale.
const middle = 112.5

func preference(args FindArgs) func(a, b episodes.Episode) int {
	score := func(e episodes.Episode) float64 {
		switch {
		case args.Pick == question.Latest:
			return float64(e.From.Unix())
		case args.Pick == question.First:
			return -float64(e.From.Unix())
		case args.Pick == question.Longest:
			return e.Duration().Minutes()
		case args.Pick == question.Shortest:
			return -e.Duration().Minutes()
		case args.Reached != 0:
			return -math.Abs(float64(e.Extreme.Value) - args.Reached)
		}
		return math.Abs(math.Log(float64(e.Extreme.Value) / middle))
	}
	return func(a, b episodes.Episode) int {
		return cmp.Or(cmp.Compare(score(a), score(b)), cmp.Compare(a.Duration(), b.Duration()))
	}
}

func chosenAs(args FindArgs, among int) string {
	switch {
	case args.Pick != "" && args.Pick != question.Highest && args.Pick != question.Lowest:
		return string(args.Pick)
	case args.Reached != 0:
		return "closest"
	case among == 1:
		return "main"
	case args.Kind == episodes.Low:
		return "deepest"
	}
	return "biggest"
}
