package belt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// MealArgs is the arguments of MealResponse.
type MealArgs struct {
	Period
	Words string `json:"words,omitempty" jsonschema:"only meals whose name has these words"`
}

func responseTools() []Tool {
	return []Tool{
		New(MealResponse, "What glucose did after the meals of a period: the usual rise, peak and time to the peak.", mealResponse).
			examining(Glucose, Meals, Similar).needing(record.Meal),
		New(CorrectionOutcome, "What glucose did after boluses given above range with no food.", correctionOutcome).
			examining(Glucose, Boluses, Similar).needing(record.Bolus),
	}
}

// fewOccasions is too few for a median to say much.
const fewOccasions = 5

// longestStudied keeps a study of meals quick, and about the person as they are now.
const longestStudied = 365 * day

func (e *Env) studySample(ctx context.Context, args Period) (*sample, error) {
	p, err := e.readPeriod(args)
	if err != nil {
		return nil, err
	}
	if p.Duration() > longestStudied {
		p.From = e.calendar().Day(e.calendar().Date(p.To.Add(-longestStudied))).To
	}
	return e.sample(ctx, p, everything, question.Limits{})
}

func median[T any](items []T, value func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	slices.Sort(values)
	return stat.Mean(values[(len(values)-1)/2:len(values)/2+1], nil)
}

func mealResponse(ctx context.Context, env *Env, args MealArgs) (Output, error) {
	s, err := env.studySample(ctx, args.Period)
	if err != nil {
		return Output{}, err
	}
	named := func(e record.Event) bool {
		return !slices.ContainsFunc(strings.Fields(strings.ToLower(args.Words)), func(word string) bool {
			return !strings.Contains(strings.ToLower(e.Text), strings.TrimSuffix(word, "s"))
		})
	}
	found := slices.DeleteFunc(causes.MealResponses(s.history, s.Window), func(r causes.Response) bool {
		return !s.counts(r.At) || !slices.ContainsFunc(r.Entries, named)
	})
	which := ""
	if args.Words != "" {
		which = " with that name"
	}
	if len(found) == 0 {
		return noData(s.Window, "I found no logged meal%s that the sensor followed %s.", which, s.phrase()), nil
	}
	o, n := Output{Scope: s.Window}, float64(len(found))
	o.say(fmt.Sprintf("After logged meals%s %s, the usual rise was {0}.", which, s.phrase()),
		s.sensed("usual_rise", median(found, func(r causes.Response) float64 { return float64(r.Rise()) })))
	o.say("The usual peak was {0}.", s.sensed("usual_peak", median(found, func(r causes.Response) float64 { return float64(r.Peak.Value) })))
	o.say("The usual time to the peak was {0}.", s.sensed("usual_time_to_top", median(found, func(r causes.Response) float64 { return r.Peak.At.Sub(r.At).Minutes() })))
	o.say("I counted "+counted(n, "meal", "meals")+".", s.logged("meal_count", n))
	if len(found) > 1 {
		top := slices.MaxFunc(found, func(a, b causes.Response) int { return int(a.Rise() - b.Rise()) })
		rise := s.ofEpisode(lasting("rise", record.Window{From: top.At, To: top.Peak.At}))
		rise.Value = float64(top.Rise())
		o.add(Part{Quote: top.Entries[0].Text}, casefile.Say(fmt.Sprintf("The largest rise was {0}, after the meal %s.", env.moment(top.At)), rise))
	}
	if len(found) < fewOccasions {
		o.warn("So few occasions may not show a pattern.")
	}
	return o, nil
}

func correctionOutcome(ctx context.Context, env *Env, args Period) (Output, error) {
	s, err := env.studySample(ctx, args)
	if err != nil {
		return Output{}, err
	}
	all := slices.DeleteFunc(causes.Corrections(s.history, s.Window), func(c causes.Correction) bool { return !s.counts(c.Bolus.At) })
	clean := slices.DeleteFunc(slices.Clone(all), func(c causes.Correction) bool { return c.Disturbed })
	if len(clean) == 0 {
		return noData(s.Window, "I found no logged correction %s that was clear of meals and exercise.", s.phrase()), nil
	}
	o, n := Output{Scope: s.Window}, float64(len(clean))
	fall := median(clean, func(c causes.Correction) float64 { return float64(c.Fall()) })
	usual, text := s.sensed("usual_fall", fall), "In the hours after logged corrections %s, the usual fall was {0}."
	if fall < 0 {
		usual, text = s.sensed("usual_rise", -fall), "In the hours after logged corrections %s, the usual rise was {0}."
	}
	o.say(fmt.Sprintf(text, s.phrase()), usual)
	o.say("I counted "+counted(n, "correction", "corrections")+".", s.logged("correction_count", n))
	lows := slices.DeleteFunc(slices.Clone(clean), func(c causes.Correction) bool { return c.Lowest.Value >= s.history.Person.Target.Low })
	o.say("Glucose went below range after {0} of those corrections.", s.logged("correction_count", float64(len(lows))))
	if len(clean) < len(all) {
		o.warn("I left out those that had a meal or exercise close by.")
	}
	if len(clean) < fewOccasions {
		o.warn("So few occasions may not show a pattern.")
	}
	return o, nil
}
