package tools

import (
	"context"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// chosen is a query's sample, and the days, nights or meals that it is made of.
type chosen struct {
	sample
	condition casefile.Condition
	// others are those that a comparison sets against the occasions, and unknown counts those on neither side.
	occasions, others []query.Occasion
	unknown           int
}

func (e *Env) choose(ctx context.Context, q casefile.Query, measures ...casefile.Measure) (chosen, error) {
	source, err := e.Source(ctx, q, measures...)
	c := chosen{sample: sample{Sample: source.Draw(q.Period), env: e}, condition: query.ConditionOf(q)}
	row, conditional := query.FindCondition(q.Condition.ID)
	switch {
	case conditional:
		c.occasions, c.others, c.unknown = source.Split(q.Period, row, c.condition)
		c.Sample, c.side = source.Pool(q.Period, c.occasions), wording.Sides(c.condition, e.Person.Unit)[0]
	case q.As != "" || q.Topic == casefile.TopicCompare:
		c.occasions = source.Occasions(q.Period, c.condition.Per)
	}
	return c, err
}

// none says that no occasion met the condition.
func (c chosen) none() Output {
	o := noData(c.Window, wording.NoSuchOccasions(c.side, c.env.during(c.Period)))
	c.explainCondition(&o)
	return o
}

func (c chosen) count(n int, side wording.Side) casefile.Fact {
	return among(c.Logged("occasion_count", float64(n)), side)
}

// explainCondition says which occasions a condition took, and which it could not place.
func (c chosen) explainCondition(o *Output) {
	if c.condition.ID == "" {
		return
	}
	o.warn(wording.ConditionMeans(c.condition))
	o.warn(when(c.unknown > 0, wording.OccasionsUnknown(c.condition.Per, c.count(c.unknown, wording.Side{}))))
}

// usualLength is how much of each day counts, on average.
func (c chosen) usualLength() time.Duration {
	if c.condition.ID == "" || len(c.occasions) == 0 {
		return c.Hours.Length()
	}
	days := 0
	for i, o := range c.occasions {
		if i == 0 || o.Date != c.occasions[i-1].Date {
			days++
		}
	}
	return c.Length() / time.Duration(days)
}

func (c chosen) share(m query.Measure) Output {
	values := c.MeasureEach(c.Period, c.occasions, m)
	if len(values.Each) == 0 {
		return c.lacking(m)
	}
	had := slices.DeleteFunc(slices.Clone(values.Each), func(v casefile.DayValue) bool { return v.Value <= 0 })
	o := Output{Scope: c.Window}
	o.say(wording.ShareWithAny(c.when(), c.name(m), among(values.Any().Mean, c.side), c.condition.Per), wording.ThatIsOutOf(c.count(len(had), c.side), c.count(len(values.Each), c.side)))
	c.listOccasions(&o, had, values.Mean.Metric)
	return o
}

// countOccasions says how many met the condition, and which.
func (c chosen) countOccasions() Output {
	all := len(c.occasions) + len(c.others)
	if all == 0 {
		return c.none()
	}
	o := Output{Scope: c.Window}
	o.say(wording.OccasionsMet(c.side, c.env.during(c.Period), c.count(len(c.occasions), c.side), c.count(all, wording.Side{})))
	var run, longest record.Days
	for _, occasion := range c.occasions {
		if occasion.Date > run.Last+1 {
			run.First = occasion.Date
		}
		run.Last = occasion.Date
		if run.Count() >= longest.Count() {
			longest = run
		}
	}
	days := c.env.calendar().Window(longest)
	o.say(when(c.condition.Per != casefile.PerMeal && longest.Count() > 1, wording.LongestRun(casefile.NewFact("occasion_count", float64(longest.Count()), days), c.env.duringDays(days))))
	shown := query.InRange
	if c.condition.ID == query.CarbsAbove || c.condition.ID == query.CarbsBelow {
		shown = query.Carbs
	}
	values := c.MeasureEach(c.Period, c.occasions, query.MeasureOf(shown))
	o.say(when(len(values.Each) > 0 && len(values.Each) <= mostListed, wording.EachWithIts(c.name(query.MeasureOf(shown)))))
	c.listOccasions(&o, values.Each, values.Mean.Metric)
	c.explainCondition(&o)
	return o
}

// listOccasions gives the figure of each, if they are few.
func (c chosen) listOccasions(o *Output, values []casefile.DayValue, metric casefile.Metric) {
	if len(values) > mostListed {
		return
	}
	for _, v := range values {
		p := record.Period{Window: c.env.calendar().Day(v.Date)}
		o.list(wording.DatedInList(c.env.during(p), casefile.NewFact(metric, v.Value, p.Window)))
	}
}

func (c chosen) trend(m query.Measure) Output {
	values := c.MeasureEach(c.Period, c.occasions, m)
	days := values.ByDay()
	perWeek, verdict := patterns.Trend(days)
	if verdict == patterns.TooFewDays {
		return noData(c.Window, wording.TooFewForTrend(c.when(), c.name(m)))
	}
	change := among(values.Mean, c.side)
	change.Metric, change.Value = change.Metric.Change(), perWeek
	o := Output{Scope: c.Window}
	o.say(wording.TrendIs(verdict == patterns.BeyondNoise, c.name(m)), wording.Trend(c.when(), c.name(m), change, among(c.Logged("day_count", float64(len(days))), c.side)), differenceClaims[verdict])
	return o
}

var differenceClaims = map[patterns.Verdict]casefile.Claim{
	patterns.TooFewDays: wording.TooFewDays, patterns.WithinNoise: wording.WithinNoise, patterns.BeyondNoise: wording.BeyondNoise,
}
