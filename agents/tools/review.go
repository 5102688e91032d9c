package tools

import (
	"context"
	"slices"

	"github.com/islet/islet/agents/analytics/accounts"
	"github.com/islet/islet/agents/analytics/burden"
	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/priorities"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/review"
	"github.com/islet/islet/agents/verdicts"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

func reviewTools() []Tool {
	return []Tool{
		asking(Account, "How a night, day or week went against the person's usual, with the reasons for what stood out. A night runs from 21:00 to 06:00.",
			query.Parameters{query.From.Described("first local date, or date and time: 2026-03-01T21:00"), query.To, query.Days, query.Hours}, account),
		asking(Priorities, "What matters most: where the hours out of range came from, the weightiest first, and what is going well.",
			query.Parameters{query.FromIfAny.Described("first local date; default is the latest four weeks"), query.To, query.Side}, listPriorities),
	}
}

// account gives no reasons for a period that is too long to explain.
func (e *Env) account(ctx context.Context, p record.Period) (accounts.Account, error) {
	if p.Duration() > longestTallied {
		h, err := onlyGlucose(ctx, e, accounts.Window(p.Window))
		return accounts.Of(h, p, burden.NoJudge), err
	}
	h, judge, err := verdicts.Open(e.Data, e.Now).Review(ctx, accounts.Window(p.Window), p.Window)
	if err != nil {
		return accounts.Account{}, err
	}
	return accounts.Of(h, p, judge), nil
}

func (e *Env) priorities(ctx context.Context, days record.Days) (priorities.Report, error) {
	cal := e.calendar()
	h, judge, err := verdicts.Open(e.Data, e.Now).Review(ctx, priorities.Window(cal, days), cal.Window(days))
	if err != nil {
		return priorities.Report{}, err
	}
	return priorities.Find(h, days, judge), nil
}

func account(ctx context.Context, env *Env, q casefile.Query) (o Output, err error) {
	a, err := env.account(ctx, q.Period)
	if err != nil || a.N == 0 {
		return noData(q.Period.Window, wording.NoReadings(env.during(q.Period))), err
	}
	alone, brief := review.Tell(a, env.Person, env.Now), review.TellUnderHeading(a, env.Person)
	o.Scope = a.Window
	o.say(alone.Headline)
	o.add(Claim{Claim: alone.Counts, Brief: brief.Counts})
	for i, claim := range alone.StoodOut {
		o.add(Claim{Claim: claim, Brief: brief.StoodOut[i]})
	}
	o.say(alone.BestDay, wording.Join(alone.Different...), when(a.Best != nil && len(a.Best.Differences) > 0, wording.OnlyOneDay))
	o.add(Claim{Claim: alone.Question, Brief: brief.Question})
	for i, claim := range alone.Others[:min(len(alone.Others), mostListed)] {
		o.add(Claim{Claim: claim, Brief: brief.Others[i], Role: Item})
	}
	o.warn(when(len(alone.Others) > mostListed, wording.CutShort))
	o.add(Claim{Claim: alone.Levels, Role: Detail})
	if len(a.Cases) > 0 && a.IsShort() {
		o.Nearest = new(causes.Refer(a.Cases.Of(a.Cases.Heaviest().Kind).Furthest().Episode))
	}
	return o, nil
}

func listPriorities(ctx context.Context, env *Env, q casefile.Query) (o Output, err error) {
	cal, held := env.calendar(), env.Holdings.Glucose.Until(env.Now)
	if held.Empty() {
		return noData(held, wording.NoReadingsYet), nil
	}
	days := priorities.Usual(cal.Days(held), cal.Date(env.Now))
	if !q.Period.From.IsZero() {
		days = cal.Days(q.Period.Window)
	}
	if days.Count() > casefile.LongestReport {
		days.First = days.Last - casefile.LongestReport + 1
		o.warn(wording.OnlyLatestYear)
	}
	report, err := env.priorities(ctx, days)
	if err != nil || report.Summary.N == 0 {
		return noData(cal.Window(days), wording.NoReadings(env.duringDays(cal.Window(days)))), err
	}
	found, caveats := review.Prioritize(report, env.Person, env.Now), o.Claims
	o = Saying(found.Overview)
	o.Scope = report.Window
	shortlist, told := found.Shortlist(q.Direction), map[casefile.Direction]bool{}
	for _, p := range shortlist {
		// The first of each side is told in full, and the rest in a line.
		if told[p.Side] {
			p.Details = nil
		}
		told[p.Side] = true
		item := Claim{Claim: wording.Join(p.Headline, wording.Join(p.Details...)), Role: Item}
		if p.Side == casefile.Good && q.Direction == "" && len(shortlist) > 1 {
			item.Brief = wording.Join(wording.AlsoGoingWell, item.Claim)
		}
		o.add(item)
	}
	for _, p := range found.On(q.Direction) {
		if !slices.ContainsFunc(shortlist, func(listed review.Priority) bool { return listed.Key == p.Key }) {
			o.add(Claim{Claim: p.Headline, Role: Detail})
		}
	}
	o.warn(found.Caveat)
	o.Claims = append(o.Claims, caveats...)
	o.warn(wording.RestOnFindings(days))
	return o, nil
}
