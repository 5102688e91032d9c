package belt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/forecasts"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// ForecastAccuracy is the name of the tool that grades a closed loop's forecasts.
const ForecastAccuracy = "forecast_accuracy"

// ForecastView is a way of looking at forecasts.
type ForecastView string

// The views, besides the summary.
const (
	ByHorizon     ForecastView = "by_horizon"
	ByTimeOfDay   ForecastView = "by_time_of_day"
	ErrorGrids    ForecastView = "grids"
	LargestMisses ForecastView = "misses"
)

var forecastViews = []ForecastView{"summary", ByHorizon, ByTimeOfDay, ErrorGrids, LargestMisses}

// ForecastArgs is the arguments of ForecastAccuracy.
type ForecastArgs struct {
	Period
	Minutes int          `json:"minutes,omitempty" jsonschema:"how far ahead: 15, 30, 60, 120 or 180; default is 60"`
	Show    ForecastView `json:"show,omitempty" jsonschema:"default is summary"`
}

func forecastTools() []Tool {
	t := New(ForecastAccuracy, "How close a closed loop's past forecasts came to what happened, and the likely reasons for its largest misses.", gradeForecasts)
	t.Offered = func(h store.Holdings) bool { return !h.Forecasts.Empty() }
	return []Tool{choosing(t.examining(Glucose, Meals, Boluses, Basal, Activity), "show", forecastViews...)}
}

// longestGraded keeps the tool quick: a loop makes some 26,000 forecasts in this time.
const longestGraded = 92 * day

// grading is the forecasts of a period.
type grading struct {
	*sample
	Output
	book    forecasts.Book
	horizon time.Duration
	pairs   forecasts.Pairs
}

func gradeForecasts(ctx context.Context, env *Env, args ForecastArgs) (Output, error) {
	horizon := cmp.Or(time.Duration(args.Minutes)*time.Minute, forecasts.Usual)
	if !slices.Contains(forecasts.Horizons(), horizon) {
		return Output{}, BadArguments("`minutes` must be 15, 30, 60, 120 or 180.")
	}
	p, err := env.readPeriod(args.Period)
	if err = cmp.Or(err, oneOf("show", args.Show, forecastViews...)); err != nil {
		return Output{}, err
	}
	g, err := env.grading(ctx, p, horizon)
	if err != nil {
		return Output{}, err
	}
	if len(g.pairs) == 0 {
		return g.nothingToGrade(), nil
	}
	switch args.Show {
	case ByHorizon:
		g.byHorizon()
	case ByTimeOfDay:
		g.byTimeOfDay()
	case ErrorGrids:
		g.grids()
	case LargestMisses:
		g.misses(5)
	default:
		g.summarise()
	}
	g.qualify()
	return g.Output, nil
}

func (e *Env) grading(ctx context.Context, p question.Period, horizon time.Duration) (g *grading, err error) {
	g = &grading{horizon: horizon}
	if held := p.Intersect(e.Holdings.Forecasts); p.Duration() > longestGraded && !held.Empty() {
		cal := e.calendar()
		p.Window = p.Intersect(cal.Window(record.DaysEnding(cal.Days(held).Last, int(longestGraded/day))))
		g.warn("That is a long time, so I graded only its latest months of forecasts.")
	}
	if g.sample, err = e.sample(ctx, p, everything, question.Limits{}); err != nil {
		return nil, err
	}
	h := g.history
	h.Forecasts, err = e.Data.Expectations(ctx, forecasts.Reach(p.Window).Until(e.Now), forecasts.Furthest)
	g.Scope, g.book = p.Window, forecasts.Open(h)
	g.pairs = g.at(horizon)
	return g, err
}

func (g *grading) at(horizon time.Duration) forecasts.Pairs {
	return g.book.Grade(g.Window, horizon).Where(func(p forecasts.Pair) bool { return g.counts(p.At) })
}

func (g *grading) nothingToGrade() Output {
	o := noData(g.Window, "I found no forecast %s with a later reading to compare it with.", g.phrase())
	if held := g.env.Holdings.Forecasts.Until(g.env.Now); !held.Empty() && !held.Overlaps(g.Window) {
		days := g.env.calendar().Window(g.env.calendar().Days(held))
		o.say("The record has forecasts " + g.env.phrase(question.Period{Window: days}) + ".")
		o.Periods = append(o.Periods, days)
	}
	return o
}

func (g *grading) level(metric casefile.Metric, value record.Glucose) casefile.Fact {
	return g.logged(metric, float64(value))
}

func (g *grading) ahead(horizon time.Duration) casefile.Fact {
	return g.logged("forecast_horizon", horizon.Minutes())
}

func (g *grading) summarise() {
	all := g.pairs.Accuracy()
	g.say(fmt.Sprintf("The loop's forecast error %s was {0} on average, looking {1} ahead.", g.phrase()), g.level("forecast_error", all.Error), g.ahead(g.horizon))
	g.say("The baseline error, from guessing that glucose stayed where it was, was {0}.", g.level("baseline_error", all.Baseline))
	g.say([...]string{"So the baseline came closer.", "So they were about level.", "So the loop came closer."}[all.Edge()+1])
	if calm := g.pairs.Undisturbed().Accuracy(); calm.Count > 0 && calm.Count < all.Count {
		g.say("Where no food, bolus or exercise was logged in between, the error was {0}.", g.level("undisturbed_error", calm.Error))
	}
	const slight = 3
	if all.Lean >= slight {
		g.say("On balance, glucose ended {0} above the forecast.", g.level("forecast_lean", all.Lean))
	} else if all.Lean <= -slight {
		g.say("On balance, glucose ended {0} below the forecast.", g.level("forecast_lean", -all.Lean))
	}
	g.misses(1)
}

func (g *grading) byHorizon() {
	g.say(fmt.Sprintf("These were the loop's forecast errors %s. The baseline was a guess that glucose stayed where it was.", g.phrase()))
	for _, horizon := range forecasts.Horizons() {
		if a := g.at(horizon).Accuracy(); a.Count > 0 {
			g.list("Looking {0} ahead, the forecast error was {1}, and the baseline error was {2}.",
				g.ahead(horizon), g.level("forecast_error", a.Error), g.level("baseline_error", a.Baseline))
		}
	}
}

func (g *grading) byTimeOfDay() {
	type part struct {
		question.Period
		forecasts.Accuracy
	}
	var parts []part
	for i, pairs := range g.pairs.ByQuarter(g.env.calendar()) {
		p := g.Period
		if p.Hours = [...]question.Hours{question.Night, question.Morning, question.Afternoon, question.Evening}[i]; len(pairs) > 0 {
			parts = append(parts, part{p, pairs.Accuracy()})
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.Error, a.Error) })
	g.say(fmt.Sprintf("These were the loop's errors %s, looking {0} ahead, with the largest first.", g.phrase()), g.ahead(g.horizon))
	for _, p := range parts {
		own, baseline := g.level("forecast_error", p.Error), g.level("baseline_error", p.Baseline)
		own.Filter, baseline.Filter = p.Filter(), p.Filter()
		g.list(capital(p.FilterPhrase())+", the forecast error was {0}, and the baseline error was {1}.", own, baseline)
	}
	g.warn("The baseline was a guess that glucose stayed where it was.")
}

func (g *grading) grids() {
	closest := func(metric casefile.Metric, grid forecasts.Grid) casefile.Fact {
		shares := grid.Shares(g.pairs)
		return g.logged(metric, shares[forecasts.ZoneA]+shares[forecasts.ZoneB])
	}
	g.say(fmt.Sprintf("The share of forecasts in Clarke zones A and B %s was {0}. The share in Parkes zones A and B was {1}.", g.phrase()),
		closest("clarke_close_share", forecasts.Clarke()), closest("parkes_close_share", forecasts.Parkes()))
	g.say("Those forecasts looked {0} ahead.", g.ahead(g.horizon))
}

func (g *grading) misses(most int) {
	misses := g.book.Misses(g.pairs)
	if len(misses) == 0 {
		g.say(fmt.Sprintf("Looking {0} ahead, the loop had no large miss %s.", g.phrase()), g.ahead(g.horizon))
		return
	}
	if n := float64(len(misses)); most > 1 {
		g.say(fmt.Sprintf("The loop had %s %s, looking {1} ahead. I listed the largest first.", counted(n, "large miss", "large misses"), g.phrase()),
			g.logged("forecast_misses", n), g.ahead(g.horizon))
	}
	for _, m := range misses[:min(len(misses), most)] {
		due := m.Window().To
		text, role := capital(g.env.moment(due))+", the forecast was {0}, and the outcome was {1}. ", Item
		if most == 1 {
			text, role = "The largest miss came "+g.env.moment(due)+": the forecast was {0}, and the outcome was {1}. ", Finding
		}
		g.add(Part{Role: role}, casefile.Say(text+m.Reason.Sentence(),
			casefile.FactAt("forecast", float64(m.Expected), due), casefile.FactAt("forecast_outcome", float64(m.Actual), due)))
		if m.Held() {
			g.warn("Where a forecast ran beyond what a sensor can read, I counted it as the sensor's limit.")
		}
	}
}

func (g *grading) qualify() {
	n := float64(len(g.pairs))
	g.warn("I graded "+counted(n, "forecast", "forecasts")+".", g.logged("forecast_count", n))
	if len(g.pairs) < forecasts.Few {
		g.warn("So few forecasts may not show a pattern.")
	}
	if slices.ContainsFunc(g.pairs, func(p forecasts.Pair) bool { return p.Curve != record.LoopCurve }) {
		g.warn("Where the loop logged several curves, I graded the one that drew on the most data. The Forecasts page has the details.")
	}
	if g.book.Borrowed > 0 {
		g.warn("Where the record had no sensor readings, I used the glucose that later forecasts started from.")
	}
	g.warn("A miss is not a fault: the loop acted on its own forecasts, and had no way to foresee a meal.")
}
