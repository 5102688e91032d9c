package tools

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var usualComparison = []casefile.Measure{
	query.InRange, query.Mean, query.TimeLow, query.TimeHigh, query.CV, query.CarbsPerDay, query.BolusPerDay, query.BasalPerDay,
}

// comparand is one side of a comparison, measured.
type comparand struct {
	claim casefile.Claim
	fact  casefile.Fact
	// each is what the test of the difference rests on.
	each []casefile.DayValue
	// unlike says that the two sides lack different shares of what they add up.
	unlike bool
	// longer says that it adds up a far longer or shorter time than the other side, so that their difference means nothing.
	longer bool
}

// measuring measures one side of a comparison, 0 or 1. If it cannot, its output says why.
type measuring func(m query.Measure, side int) (comparand, *Output)

func compare(ctx context.Context, env *Env, q casefile.Query) (Output, error) {
	q.Topic = casefile.TopicCompare
	measures := q.Measures
	switch condition, _ := query.FindCondition(q.Condition.ID); {
	case q.As == casefile.AsTrend:
		return Output{}, BadArguments("A trend is of one period. Ask glucose_stats or treatment_stats for it.")
	case len(measures) == 0 && condition.Contrasts != nil:
		measures = condition.Contrasts
	case len(measures) == 0 && q.Condition.ID != "":
		measures = usualComparison[:4]
	case len(measures) == 0:
		measures = usualComparison
	}
	if q.Condition.ID != "" {
		return compareOccasions(ctx, env, q, measures)
	}
	return comparePeriods(ctx, env, q, measures)
}

// compareOccasions averages each side's days, nights or meals, as a finding does.
func compareOccasions(ctx context.Context, env *Env, q casefile.Query, measures []casefile.Measure) (Output, error) {
	c, err := env.choose(ctx, q, measures...)
	if err != nil {
		return Output{}, err
	}
	sides, dates, thin := wording.Sides(c.condition, env.Person.Unit), env.during(q.Period), false
	o := c.contrast(q, measures, func(m query.Measure, side int) (comparand, *Output) {
		occasions := [2][]query.Occasion{c.occasions, c.others}[side]
		values := c.MeasureEach(q.Period, occasions, m)
		if len(values.Each) == 0 {
			return comparand{}, new(noData(c.Window, wording.NoSuchOccasions(sides[side], dates)))
		}
		count := c.count(len(values.Each), sides[side])
		thin = thin || len(values.Each) < len(occasions)
		if q.As == casefile.AsShare {
			values = values.Any()
			share := among(values.Mean, sides[side])
			return comparand{wording.Join(wording.ShareWithAny(dates.On(sides[side]), c.name(m), share, c.condition.Per), wording.OccasionsCounted(c.condition.Per, count)), share, values.Each, false, false}, nil
		}
		mean := among(values.Mean, sides[side])
		if m.OfTime && q.As != "" {
			mean = query.ByTheClock(mean, c.usualLength())
		}
		claim := wording.SideAveraged(dates.On(sides[side]), c.name(m), mean, count, c.condition.Per)
		if side == 1 {
			claim = wording.OtherAveraged(sides[side], mean, count)
		}
		return comparand{claim: claim, fact: mean, each: values.Each}, nil
	})
	c.explainCondition(&o)
	o.warn(when(!o.NoData && thin, wording.ThinLeftOut(c.condition.Per)))
	o.warn(when(!o.NoData, wording.DifferedNotWhy))
	return o, nil
}

// comparePeriods gives each period's own figure, and tests the difference on their days.
func comparePeriods(ctx context.Context, env *Env, q casefile.Query, measures []casefile.Measure) (Output, error) {
	var sides [2]chosen
	for i, p := range []record.Period{q.Period, query.OtherSide(q, env.Context())} {
		one := q
		one.Period, one.Other = p, record.Period{}
		side, err := env.choose(ctx, one, measures...)
		if err != nil {
			return Output{}, err
		}
		sides[i] = side
	}
	const farLonger = 1.25
	unequal := float64(max(sides[0].Length(), sides[1].Length())) > farLonger*float64(min(sides[0].Length(), sides[1].Length()))
	if unequal && q.As == "" {
		measures = query.ByTheDay(measures)
	}
	apart := !slices.ContainsFunc(sides[1].Spans, sides[0].Touches)
	o := sides[0].contrast(q, measures, func(m query.Measure, side int) (comparand, *Output) {
		s := sides[side]
		alone := s.single(m, q.As)
		if alone.NoData {
			return comparand{}, &alone
		}
		measured := comparand{claim: alone.Claims[0].Claim, fact: alone.Claims[0].Facts[0], unlike: side == 0 && !query.LikeForLike(m, s.Sample, sides[1].Sample)}
		measured.longer = unequal && (m.Grows && q.As == "" || q.As == casefile.AsDuration)
		values := s.MeasureEach(s.Period, s.occasions, m)
		if q.As == casefile.AsShare {
			values = values.Any()
		}
		// A test on days says nothing of one extreme, or of totals over unequal lengths.
		if apart && measured.fact.At.IsZero() && (!m.Grows || q.As == casefile.AsShare || sameLength(sides)) {
			measured.each = values.Each
		}
		return measured, nil
	})
	if !o.NoData {
		qualify(&o, q, query.MeasureOf(measures[0]), sides)
	}
	return o, nil
}

// qualify adds what else differed between two periods, and what each side's figure leaves out.
func qualify(o *Output, q casefile.Query, lead query.Measure, sides [2]chosen) {
	if len(q.Measures) == 0 {
		before, hadProfile := sides[1].History.Profiles.At(sides[1].From)
		after, hasProfile := sides[0].History.Profiles.At(sides[0].To)
		o.list(widestPart(sides))
		o.list(when(hadProfile && hasProfile && !query.SameSettings(before, after), wording.SettingsDiffered))
		o.warn(wording.DifferedNotWhy)
	}
	o.warn(when((lead.Grows && q.As == "" || q.As == casefile.AsDuration) && !sameLength(sides), wording.UnequalPeriods))
	for _, s := range sides {
		if isSensed(lead.ID) {
			s.disclose(o)
		} else if lead.IsLogged() {
			s.caveatsOn(o, lead)
		}
	}
}

// widestPart says in which part of the day two periods of whole days differed most in time in range.
func widestPart(sides [2]chosen) (claim casefile.Claim) {
	if !sides[0].Hours.IsZero() || !sides[1].Hours.IsZero() || min(sides[0].Duration(), sides[1].Duration()) < day {
		return claim
	}
	widest := 1.0 // percentage point
	for _, hours := range []record.Hours{record.Night, record.Morning, record.Afternoon, record.Evening} {
		var shares []casefile.Fact
		for _, side := range sides {
			part := side.Period
			part.Hours = hours
			if s := side.Draw(part); s.Coverage >= query.EnoughCoverage {
				share, _ := query.MeasureOf(query.InRange).Of(s)
				shares = append(shares, share)
			}
		}
		if len(shares) == 2 && math.Abs(shares[0].Value-shares[1].Value) > widest {
			widest = math.Abs(shares[0].Value - shares[1].Value)
			claim = wording.DifferedMost(wording.ClockTime(hours.From), wording.ClockTime(hours.To), shares[0], shares[1])
		}
	}
	return claim
}

// caveatsOn adds what a side's figure from the log leaves out.
func (c chosen) caveatsOn(o *Output, m query.Measure) {
	for _, caveat := range c.single(m, "").With(Caveat) {
		o.warn(caveat)
	}
}

// sameLength goes by whole quarter days, so that a change of clock makes no difference.
func sameLength(sides [2]chosen) bool {
	return sides[0].Length().Round(6*time.Hour) == sides[1].Length().Round(6*time.Hour)
}

// contrast gives one claim for each measure. Those of the usual set, after the first, make a list.
// Under a condition, each opens with its own answer to "does it make a difference?", and a clear one is never left to the list.
func (c chosen) contrast(q casefile.Query, measures []casefile.Measure, measure measuring) Output {
	o := Output{Scope: c.Window}
	for i, id := range measures {
		m := query.MeasureOf(id)
		first, lacking := measure(m, 0)
		second, otherLacking := measure(m, 1)
		if lacking == nil {
			lacking = otherLacking
		}
		verdict, conditional := patterns.Difference(first.each, second.each), q.Condition.ID != ""
		stands := verdict == patterns.BeyondNoise
		upshot := wording.Join(when(conditional && stands, wording.ClearDifference(c.name(m))),
			when(conditional && verdict == patterns.WithinNoise, wording.NoClearDifference(c.name(m))))
		switch {
		case lacking != nil && i == 0:
			return noData(lacking.Scope, lacking.Claims[0].Claim, wording.NothingToCompare)
		case lacking != nil, first.unlike && i > 0 && len(q.Measures) == 0:
		case first.longer:
			o.say(wording.Join(first.claim, second.claim))
		case first.unlike:
			o.say(wording.Join(first.claim, second.claim, wording.NotLikeForLike))
		case i > 0 && len(q.Measures) == 0 && (!conditional || !stands):
			brief := wording.Join(wording.PairInList(c.name(m), first.fact, second.fact), when(stands, wording.BeyondNoise))
			o.add(Claim{Claim: wording.Join(upshot, c.difference(q, first, second)), Role: Item, Brief: brief})
		default:
			o.say(upshot, c.difference(q, first, second))
		}
	}
	return o
}

func (c chosen) difference(q casefile.Query, first, second comparand) casefile.Claim {
	said := []casefile.Claim{first.claim, second.claim}
	if first.fact.Format(c.Person.Unit) == second.fact.Format(c.Person.Unit) {
		return wording.Join(append(said, wording.BothTheSame)...)
	}
	difference := query.Difference(first.fact, second.fact)
	said = append(said, wording.FirstDiffered(wording.SignOf(difference.Value), difference))
	if min(len(first.each), len(second.each)) > 1 || q.Condition.ID != "" {
		counted := func(side comparand) casefile.Fact {
			count := casefile.NewFact("day_count", float64(len(side.each)), side.fact.Window)
			if c.condition.Per == casefile.PerMeal {
				count.Metric = "meal_count"
			}
			count.Filter = side.fact.Filter
			return count
		}
		said = append(said, when(q.Condition.ID == "" && q.As != casefile.AsShare, wording.SidesCounted(counted(first), c.condition.Per, counted(second))),
			differenceClaims[patterns.Difference(first.each, second.each)])
	}
	return wording.Join(said...)
}
