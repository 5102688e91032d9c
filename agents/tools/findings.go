package tools

import (
	"cmp"
	"context"
	"slices"

	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/agents/findings"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func findingTools() []Tool {
	return []Tool{
		asking(Findings, "The patterns that Islet has tested on the whole record and that still stand, the surest first.", nil, listFindings),
		asking(TestPattern, "Runs Islet's own test of one kind of pattern: both sides, and whether the difference is more than chance.",
			query.Parameters{query.Pattern, query.FromTheStart, query.To}, testPattern).requiring("pattern"),
	}
}

var retests = map[casefile.RetestVerdict]wording.Sign{casefile.HeldUp: 1, casefile.Unclear: -1}

func listFindings(ctx context.Context, env *Env, _ casefile.Query) (o Output, err error) {
	found, err := env.Data.ActiveFindings(ctx)
	found = slices.DeleteFunc(found, func(f casefile.Finding) bool { return f.Held.To.After(env.Now) })
	if err == nil && len(found) == 0 {
		survey, err := env.Data.Survey(ctx)
		return noData(record.Window{}, when(survey == nil, wording.NotAnalysed), when(survey != nil, wording.NoFindings)), err
	} else if err != nil {
		return o, err
	}
	o.say(wording.FindingsStand)
	for _, f := range found {
		o.list(f.Headline(), wording.FindingRests(env.duringDays(f.Held), retests[f.Pattern.Retest.Verdict]))
		o.Recall.Used = append(o.Recall.Used, f.Memory)
		o.Scope = o.Scope.Union(f.Held)
	}
	return o, nil
}

// shortestTested is the days in which every kind of pattern could be tested.
const shortestTested = 28

// strongestFirst ranks the outcomes of a test.
var strongestFirst = []patterns.Outcome{patterns.Found, patterns.Promising, patterns.Recurring, patterns.Overturned, patterns.Bygone, patterns.Chance, patterns.Nothing}

func testPattern(ctx context.Context, env *Env, q casefile.Query) (o Output, err error) {
	cal, asked := env.calendar(), env.duringDays(q.Period.Window)
	days, held := cal.Days(q.Period.Window), cal.Days(env.Holdings.Glucose.Until(env.Now))
	results, err := findings.Test(ctx, env.Data, q.Pattern, days, env.Now)
	widened := err == nil && len(results) == 0 && days.Count() < shortestTested && held.Count() > days.Count()
	if widened {
		results, err = findings.Test(ctx, env.Data, q.Pattern, held, env.Now)
	}
	if len(results) == 0 {
		return noData(q.Period.Window, wording.CannotTest(asked, wording.PatternTopic(q.Pattern))), err
	}
	slices.SortStableFunc(results, func(a, b patterns.Result) int {
		return cmp.Or(slices.Index(strongestFirst, a.Outcome)-slices.Index(strongestFirst, b.Outcome), cmp.Compare(b.Effect(), a.Effect()))
	})
	for i, r := range results[:min(len(results), mostListed)] {
		claim := Claim{Claim: tested(env, r), Role: Item}
		if i == 0 {
			claim = Claim{Claim: wording.Join(wording.PatternUpshot(wording.PatternTopic(q.Pattern), r.Outcome), claim.Claim)}
		}
		o.add(claim)
		o.Scope = o.Scope.Union(cal.Window(r.Days))
	}
	o.warn(when(widened, wording.TestedWholeRecord(asked)))
	o.warn(when(len(results) > mostListed, wording.MoreWereTested))
	o.warn(when(results[0].Outcome.Notable(), wording.OnlyAnAssociation))
	return o, nil
}

// tested gives both sides with their counts, and what the test made of them.
func tested(env *Env, r patterns.Result) casefile.Claim {
	this, other := findings.Means(r, env.calendar())
	count := func(side casefile.Side, mean casefile.Fact) casefile.Fact {
		f := casefile.NewFact("occasion_count", float64(side.Occasions), mean.Window)
		f.Filter = mean.Filter
		return f
	}
	days := env.duringDays(env.calendar().Window(r.Days))
	said := wording.Join(
		wording.PatternWordsFor(r.Question).Sides(r.Question, days, r.Step, this, other, count(r.This, this), count(r.Other, other)),
		wording.PatternVerdict(r.Outcome), wording.OverturnedBy(r.Review.Fatal))
	if r.Outcome == patterns.Found {
		return wording.Join(said, wording.ExplainedBy(r.Review.Explains), wording.Join(findings.Doubts(r, env.calendar())...))
	}
	return said
}
