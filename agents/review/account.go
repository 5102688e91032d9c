// Package review puts accounts and priorities into claims, so that pages, tools, briefs and digests all say the same. It does no I/O.
package review

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/accounts"
	"github.com/islet/islet/agents/analytics/burden"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Account is how a night, a day or a week went.
type Account struct {
	// Headline sets it against the person's usual, and StoodOut gives the reasons for its lowest low and highest high.
	Headline casefile.Claim
	StoodOut []casefile.Claim
	// Others are the rest of a short period's episodes, and Counts stands for those of a long one.
	Others []casefile.Claim
	Counts casefile.Claim
	Levels casefile.Claim
	// Question is zero unless only the person can say what happened. It is about AskAbout.
	Question casefile.Claim
	AskAbout burden.Case
	// BestDay and what was Different about it are for a long period.
	BestDay   casefile.Claim
	Different []casefile.Claim
}

// Summary is its few main sentences.
func (a Account) Summary() []casefile.Claim {
	return slices.DeleteFunc(append([]casefile.Claim{a.Headline, a.Counts}, a.StoodOut...), casefile.Claim.IsZero)
}

// WeekPath is the page that reviews the week which holds a day.
func WeekPath(day record.Date) string { return "/week?of=" + day.Monday().String() }

// Tell words an account that has readings so that each claim can stand alone, naming its period.
func Tell(a accounts.Account, p record.Person, now time.Time) Account {
	return teller{a, p, wording.Opening{When: new(wording.During(p.Calendar, a.Period, now))}}.tell()
}

// TellUnderHeading is Tell for a page whose heading names the period.
func TellUnderHeading(a accounts.Account, p record.Person) Account {
	return teller{Account: a, person: p}.tell()
}

type teller struct {
	accounts.Account
	person  record.Person
	opening wording.Opening
}

func sensed(s accounts.Stretch, metric casefile.Metric, value float64) casefile.Fact {
	f := casefile.NewFact(metric, value, s.Window)
	f.Filter, f.Coverage = s.Filter(), &s.Coverage
	return f
}

func (t teller) inRange(s accounts.Stretch) casefile.Fact {
	return sensed(s, casefile.TimeBetween(t.person.Target.Low, t.person.Target.High), s.InRange())
}

func (t teller) levels(s accounts.Stretch) (mean, below casefile.Fact) {
	return sensed(s, "mean", float64(s.Mean)), sensed(s, casefile.TimeBelow(t.person.Target.Low), s.Below())
}

func (t teller) tell() Account {
	mean, below := t.levels(t.Stretch)
	told := Account{Headline: t.headline(), Levels: wording.AccountLevels(t.opening, mean, below)}
	if t.Usual != nil {
		told.Levels = wording.Join(told.Levels, wording.AccountBefore(t.levels(*t.Usual)))
	}
	if t.IsShort() {
		t.tellEpisodes(&told)
	} else {
		t.tellCauses(&told)
	}
	if t.Manual >= time.Hour {
		told.StoodOut = append(told.StoodOut, wording.AccountManual(t.opening, casefile.NewFact("time_spent", t.Manual.Minutes(), t.Window)))
	}
	if t.Best != nil {
		told.BestDay, told.Different = wording.BestDayWas(t.Best.Date, t.inRange(t.Best.Stretch)), Differences(t.Best.Contrast)
	}
	return told
}

func (t teller) headline() casefile.Claim {
	switch {
	case t.Thin():
		return wording.AccountThin(t.opening, sensed(t.Stretch, "active_percent", t.Coverage), t.inRange(t.Stretch))
	case t.Usual == nil:
		return wording.AccountInRange(t.opening, t.inRange(t.Stretch))
	}
	cal, alike := t.person.Calendar, wording.AllDay
	switch days := cal.Days(t.Window).Count(); {
	case !t.Usual.Hours.IsZero():
		alike = wording.SameHours
	case days > 1 && days%7 != 0:
		alike = wording.SameWeekdays
	}
	back := casefile.NewFact("day_count", float64(cal.Date(t.From)-cal.Date(t.Usual.From)), t.Usual.Window)
	return wording.AccountAgainst(t.opening, t.inRange(t.Stretch), wording.Sign(t.Standing), t.inRange(*t.Usual), alike, back)
}

func (t teller) at(moment time.Time) wording.Occurred {
	// An episode that ran in or on may have its extreme on another day.
	cal := t.person.Calendar
	unclear := t.Duration() > 25*time.Hour || !t.Widen(3*time.Hour, 3*time.Hour).Contains(moment) || !cal.Window(cal.Days(t.Window)).Contains(moment)
	return wording.Occurred{Moment: wording.At(cal, moment), Dated: unclear || t.opening.When != nil}
}

func extreme(metric casefile.Metric, r record.Reading) casefile.Fact {
	return casefile.FactAt(metric, float64(r.Value), r.At)
}

func (t teller) episode(c burden.Case, main bool) casefile.Claim {
	metric := map[episodes.Kind]casefile.Metric{episodes.Low: "nadir", episodes.High: "peak"}[c.Kind]
	told := wording.AccountEpisode(wording.Told{
		Main: main, Said: c.Said, Side: casefile.Direction(c.Kind), Extreme: extreme(metric, c.Extreme), Limit: c.Extreme.Limit,
		At: t.at(c.Extreme.At), Likelihood: wording.LikelihoodOf(c.Probability), Cause: c.Cause,
	})
	if c.Said {
		return told
	}
	return wording.Join(told, wording.SensorDoubt(c.Cause))
}

func (t teller) tellEpisodes(told *Account) {
	var mains burden.Cases
	for _, kind := range []episodes.Kind{episodes.Low, episodes.High} {
		cases := t.Cases.Of(kind)
		if len(cases) == 0 {
			continue
		}
		main := cases.Furthest()
		// Another may have gone further just outside the period.
		outdone := slices.ContainsFunc(cases, func(c burden.Case) bool { return kind.Sign()*c.Extreme.Value > kind.Sign()*main.Extreme.Value })
		mains = append(mains, main)
		told.StoodOut = append(told.StoodOut, t.episode(main, len(cases) > 1 && !outdone))
	}
	for _, c := range t.Cases {
		if !slices.Contains(mains, c) {
			told.Others = append(told.Others, t.episode(c, false))
		}
	}
	switch dipped := t.Lowest.Value < t.person.Target.Low && len(t.Cases.Of(episodes.Low)) == 0; {
	case dipped && !t.Thin():
		told.StoodOut = append(told.StoodOut, wording.AccountDip(extreme("nadir", t.Lowest), t.at(t.Lowest.At)))
	case dipped, len(t.Cases) == 0:
		told.StoodOut = append(told.StoodOut, wording.AccountBetween(extreme("nadir", t.Lowest), extreme("peak", t.Highest)))
	}
	open := t.Cases.Where(func(c burden.Case) bool { return !c.Ask.IsZero() })
	if len(open) > 0 {
		told.AskAbout = open.Heaviest()
		told.Question = wording.AccountAsks(t.at(told.AskAbout.Ask))
	}
}

func (t teller) tellCauses(told *Account) {
	begun := t.Cases.Begun()
	told.Counts = wording.AccountCounts(t.opening,
		sensed(t.Stretch, "hypo_lv1_count", float64(len(begun.Of(episodes.Low)))), sensed(t.Stretch, "hyper_lv1_count", float64(len(begun.Of(episodes.High)))))
	spent := func(d time.Duration) casefile.Fact { return sensed(t.Stretch, "time_spent", d.Minutes()) }
	whole := map[episodes.Kind]time.Duration{episodes.Low: t.TimeBelow, episodes.High: t.TimeAbove}
	for _, kind := range []episodes.Kind{episodes.Low, episodes.High} {
		groups := t.Cases.Of(kind).ByCause()
		if len(groups) == 0 || groups[0][0].Cause == "" {
			continue
		}
		part, side, cause := groups[0].Load().Time, casefile.Direction(kind), groups[0][0].Cause
		claim := wording.AccountShare(t.opening, spent(part), spent(whole[kind]), side, cause)
		if part == whole[kind] {
			claim = wording.AccountAll(t.opening, spent(part), side, cause)
		}
		told.StoodOut = append(told.StoodOut, wording.Join(claim, wording.SensorDoubt(cause)))
	}
}

// Differences words how one day's log stood apart. They follow a sentence that names the day.
func Differences(c accounts.Contrast) (claims []casefile.Claim) {
	for _, d := range c.Differences {
		both := func(metric casefile.Metric) (own, other casefile.Fact) {
			own, other = casefile.NewFact(metric, d.Own, c.Day), casefile.NewFact(metric, math.Round(d.Other), c.Among)
			other.Filter = wording.OtherDaysMean.Label().Lower()
			return own, other
		}
		switch d.Trait {
		case accounts.Carbs:
			claims = append(claims, wording.BestDayCarbs(both("carbs")))
		case accounts.LargestEntry:
			claims = append(claims, wording.BestDayLargest(both("carbs")))
		case accounts.Exercise:
			claims = append(claims, wording.BestDayExercise(both("exercise_duration")))
		case accounts.Sleep:
			claims = append(claims, wording.BestDaySleep(both("sleep_duration")))
		case accounts.LastFood:
			own, other := time.Duration(d.Own*float64(time.Minute)), time.Duration(d.Other*float64(time.Minute))
			claims = append(claims, wording.BestDayLastFood(wording.ClockTime(own), wording.ClockTime(other.Truncate(10*time.Minute))))
		}
	}
	if len(claims) == 0 && c.Logged {
		return []casefile.Claim{wording.BestDayAlike}
	}
	return claims
}
