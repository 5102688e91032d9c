package review

import (
	"fmt"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/burden"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/analytics/priorities"
	"github.com/islet/islet/agents/wording"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// The kinds of priority that are a source of time out of range. The names appear in JSON, so they never change.
const (
	KindTimeOfDay = "time_of_day"
	KindLows      = "lows"
	KindCause     = "cause"
	KindManual    = "manual_mode"
)

// LongSpan is the longest period on offer without a form, in days.
const LongSpan = 90

// Priorities is what matters most in some days.
type Priorities struct {
	// Overview names the period, and Caveat is set if the sensor saw too little of it. All is zero with no readings.
	Overview, Caveat casefile.Claim
	// Sources are the weightiest first.
	Sources, Habits, Strengths []Priority
}

// All lists them in order.
func (p Priorities) All() []Priority { return slices.Concat(p.Sources, p.Habits, p.Strengths) }

// On lists those of one side, or all of them if it is empty.
func (p Priorities) On(side casefile.Direction) []Priority {
	return slices.DeleteFunc(p.All(), func(one Priority) bool { return side != "" && one.Side != side })
}

// Shortlist is as many as an answer has room for: the first three of a side. With no side, they are the
// weightiest, of which the last gives way so that neither highs nor lows go untold, and then one thing that is going well.
func (p Priorities) Shortlist(side casefile.Direction) []Priority {
	const most = 3
	ranked := p.On(side)
	if side == "" {
		ranked = slices.Concat(p.Sources, p.Habits)
	}
	short := slices.Clone(ranked[:min(len(ranked), most)])
	if side != "" {
		return short
	}
	other := slices.IndexFunc(ranked, func(one Priority) bool { return one.Side != ranked[0].Side })
	if other >= most {
		short[most-1] = ranked[other]
	}
	return append(short, p.Strengths[:min(len(p.Strengths), 1)]...)
}

// LookBack is the days that are searched for manual mode, which is too rare for four weeks to show.
// It is zero if the priorities have such days already, or the record goes no further back.
func (p Priorities) LookBack(days, held record.Days) record.Days {
	if held.First >= days.First || slices.ContainsFunc(p.Sources, isManual) {
		return record.Days{}
	}
	return record.Days{First: max(days.Last-LongSpan+1, held.First), Last: days.Last}
}

// ManualDays is the one priority about manual mode, if there is any. It needs only glucose and the pump's modes.
func ManualDays(h record.History, days record.Days, now time.Time) []Priority {
	found := Prioritize(priorities.Find(h, days, burden.NoJudge), h.Person, now).Sources
	return slices.DeleteFunc(found, func(p Priority) bool { return !isManual(p) })
}

func isManual(p Priority) bool { return p.Kind == KindManual }

// Stored is as much of them as an analysis keeps.
func (p Priorities) Stored() (stored []casefile.Priority) {
	for _, one := range p.All() {
		stored = append(stored, one.Priority)
	}
	return stored
}

// Priority is one of them, with what lies behind it.
type Priority struct {
	casefile.Priority
	// Key tells it from the others, and is the same from day to day.
	Key string
	// Share is its per cent of the time on its side of the range, for a source.
	Share float64
	Chart casefile.BriefChart
	Cases burden.Cases
	// Dates are set where it is about some days only.
	Dates []record.Date
	// Topic and Question are for a visit, and Aside is the one detail that its page has room for. What is going well has none.
	Topic           casefile.BriefTopic
	Question, Aside casefile.Claim
}

// Prioritize words a report.
func Prioritize(r priorities.Report, p record.Person, now time.Time) (all Priorities) {
	if r.Summary.N == 0 {
		return all
	}
	w := ranker{r, p}
	during := wording.During(p.Calendar, record.Period{Window: r.Window}, now)
	all.Overview = wording.PrioritiesOf(during, w.inRange(r.Summary.Bands[record.InRange]), w.below(), w.above())
	if r.Thin() {
		all.Caveat = wording.ThinCoverage(during, w.fact("active_percent", r.Coverage))
	}
	for _, source := range r.Sources {
		one := w.source(source)
		if slices.ContainsFunc(all.Sources, func(other Priority) bool { return other.Key == one.Key }) {
			one.Key += "-again"
		}
		all.Sources = append(all.Sources, one)
	}
	for _, habit := range r.Habits {
		all.Habits = append(all.Habits, w.habit(habit))
	}
	for _, strength := range r.Strengths {
		all.Strengths = append(all.Strengths, w.strength(strength))
	}
	return all
}

type ranker struct {
	priorities.Report
	person record.Person
}

func (w ranker) fact(metric casefile.Metric, value float64) casefile.Fact {
	f := casefile.NewFact(metric, value, w.Window)
	f.Coverage = &w.Coverage
	return f
}

func within(hours record.Hours, f casefile.Fact) casefile.Fact {
	f.Filter = hours.String()
	return f
}

func (w ranker) inRange(share float64) casefile.Fact {
	return w.fact(casefile.TimeBetween(w.person.Target.Low, w.person.Target.High), share)
}

func (w ranker) inRangeWithin(hours record.Hours) casefile.Fact {
	return within(hours, w.inRange(w.Clock.Within(hours).ShareInRange()))
}

func (w ranker) below() casefile.Fact {
	return w.fact(casefile.TimeBelow(w.person.Target.Low), w.Summary.Bands[record.VeryLow]+w.Summary.Bands[record.Low])
}

func (w ranker) above() casefile.Fact {
	return w.fact(casefile.TimeAbove(w.person.Target.High), w.Summary.Bands[record.VeryHigh]+w.Summary.Bands[record.High])
}

func (w ranker) some(cases burden.Cases) casefile.Fact {
	return w.fact("episode_count", float64(len(cases)))
}

// side gives the count of all the episodes on one side, and all its time.
func (w ranker) side(kind episodes.Kind) (count casefile.Fact, spent time.Duration) {
	if kind == episodes.Low {
		return w.fact("hypo_lv1_count", float64(len(w.Lows))), w.Below.Time
	}
	return w.fact("hyper_lv1_count", float64(len(w.Highs))), w.Above.Time
}

func (w ranker) source(source priorities.Source) (p Priority) {
	part := source.Behind()
	low := part.Kind == episodes.Low
	total, spent := w.side(part.Kind)
	details := []casefile.Claim{w.held(source, spent), w.veryLow(part.Cases), w.commonest(part.Cases)}
	switch s := source.(type) {
	case priorities.HighHours:
		best := s.Steadiest
		p = w.inHours(low, s.Hours, casefile.AboutHighs)
		p.Headline = wording.HighHoursWere(wording.DayPart{Hours: s.Hours}, w.inRangeWithin(s.Hours), w.inRangeWithin(best), wording.DayPart{Hours: best})
		p.Chart = w.byClock(wording.ScaleAboveByHour, priorities.Hour.ShareAbove)
	case priorities.LowHours:
		p = w.inHours(low, s.Hours, casefile.AboutLows)
		p.Headline = wording.LowsBeganIn(within(s.Hours, w.fact("hypo_lv1_count", float64(len(s.Cases)))), total, wording.DayPart{Hours: s.Hours})
		p.Chart = w.byStart(wording.ScaleAllLows, w.Lows)
	case priorities.AllLows:
		p = Priority{Key: "lows", Topic: casefile.AboutLows, Question: wording.AskAboutTimeBelow, Chart: w.byStart(wording.ScaleAllLows, w.Lows)}
		p.Kind, p.Title, p.Headline, details = KindLows, wording.TitleLows.Label(), wording.LowsCameTo(total, w.below()), details[1:]
	case priorities.ManualDays:
		p = w.manual(s)
		details = append([]casefile.Claim{w.veryLow(s.Cases)}, p.Details...)
	case priorities.OneCause:
		p, details = w.cause(s, total), details[:2]
	}
	p.Side, p.Cases, p.Share = casefile.Direction(part.Kind), part.Cases, 100*float64(part.Load.Time)/float64(max(spent, 1))
	p.Details = slices.DeleteFunc(details, casefile.Claim.IsZero)
	if len(p.Details) > 0 && p.Kind != KindManual && !slices.ContainsFunc(part.Cases, func(c burden.Case) bool { return c.Cause.Info().Private }) {
		p.Aside = p.Details[len(p.Details)-1]
	}
	return p
}

// held sets a source's time against all that was spent on its side.
func (w ranker) held(source priorities.Source, spent time.Duration) casefile.Claim {
	behind := source.Behind()
	part, whole, low := w.fact("time_spent", behind.Load.Time.Minutes()), w.fact("time_spent", spent.Minutes()), behind.Kind == episodes.Low
	hours, byClock := source.(priorities.HighHours)
	switch {
	case behind.Load.Time == spent:
		return wording.HeldAll(low, whole)
	case byClock:
		return wording.HoursHeld(within(hours.Hours, part), whole)
	}
	return wording.HeldOfAll(part, whole, low)
}

func (w ranker) inHours(low bool, hours record.Hours, topic casefile.BriefTopic) Priority {
	part := wording.DayPart{Hours: hours}
	if low && part.Quarter() == record.Night {
		topic = casefile.AboutNightLows
	}
	key := fmt.Sprint(map[bool]string{true: "lows-", false: "highs-"}[low], part.Quarter().Code())
	return Priority{
		Priority: casefile.Priority{Kind: KindTimeOfDay, Hours: hours, Title: wording.TitleInHours(low, part).Label()},
		Key:      key, Topic: topic, Question: wording.AskAboutHours(low, part),
	}
}

func (w ranker) cause(s priorities.OneCause, total casefile.Fact) Priority {
	cause, low := s.Cases[0].Cause, s.Kind == episodes.Low
	p := Priority{
		Priority: casefile.Priority{
			Kind: KindCause, Cause: cause, Title: wording.BriefCauseTitle(low, wording.BriefCause(cause)).Label(),
			Headline: wording.Join(wording.CauseLed(w.some(s.Cases), total, low, cause), wording.SensorDoubt(cause)),
		},
		Key: fmt.Sprint("cause-", s.Kind, "-", cause), Topic: casefile.BriefTopic(cause),
		Question: wording.AskAboutCause(low, wording.BriefCause(cause)), Chart: w.byStart(wording.ScaleTheseEpisodes(low), s.Cases),
	}
	if cause == casefile.Unexplained {
		p.Headline = wording.NoCauseLed(w.some(s.Cases), total, low)
	}
	return p
}

func (w ranker) manual(s priorities.ManualDays) Priority {
	on := func(days casefile.Claim, f casefile.Fact) casefile.Fact {
		f.Filter = days.Label().Lower()
		return f
	}
	both := func(metric casefile.Metric, of func(metrics.Summary) float64) (manual, automatic casefile.Fact) {
		return on(wording.ManualDays, casefile.NewFact(metric, of(s.Manual), w.Window)), on(wording.AutomaticDays, casefile.NewFact(metric, of(s.Automatic), w.Window))
	}
	belowManual, belowAutomatic := both(w.below().Metric, func(s metrics.Summary) float64 { return s.Bands[record.VeryLow] + s.Bands[record.Low] })
	inManual, inAutomatic := both(w.inRange(0).Metric, func(s metrics.Summary) float64 { return s.Bands[record.InRange] })
	total, _ := w.side(s.Kind)
	p := Priority{Key: KindManual, Topic: casefile.AboutSettings, Question: wording.AskAboutManual, Dates: s.Dates}
	p.Kind, p.Title = KindManual, wording.ManualDays.Label()
	p.Headline = wording.ManualDaysHad(casefile.NewFact("day_count", float64(len(s.Dates)), w.Window),
		on(wording.ManualDays, w.fact(total.Metric, float64(len(s.Cases)))), total, s.Kind == episodes.Low)
	run := s.LongestRun()
	if run.Count() > 1 {
		p.Headline = wording.Join(p.Headline, wording.ManualRun(casefile.NewFact("day_count", float64(run.Count()), w.person.Calendar.Window(run)), run))
	}
	p.Details = []casefile.Claim{wording.ManualAgainst(belowManual, inManual, belowAutomatic, inAutomatic)}
	p.Chart = w.byDay(wording.ScaleBelow, w.person.Target.BelowUnder, func(d priorities.Day) float64 { return d.Below })
	if s.Kind == episodes.High {
		p.Chart = w.byDay(wording.ScaleInRange, w.person.Target.InRangeOver, func(d priorities.Day) float64 { return d.InRange })
	}
	return p
}

func (w ranker) veryLow(cases burden.Cases) casefile.Claim {
	deep := cases.Where(func(c burden.Case) bool { return c.Kind == episodes.Low && c.Level == 2 })
	if len(deep) == 0 {
		return casefile.Claim{}
	}
	return wording.WentVeryLow(w.some(deep), w.fact("threshold", float64(record.VeryLowBelow)))
}

// commonest names a cause only if it led more than one episode.
func (w ranker) commonest(cases burden.Cases) casefile.Claim {
	explained := cases.Where(func(c burden.Case) bool { return c.Cause != casefile.Unexplained })
	if len(explained) == 0 || len(explained.Commonest()) < 2 {
		return casefile.Claim{}
	}
	most := explained.Commonest()
	return wording.Join(wording.LedThere(most[0].Cause, w.some(most), w.some(cases), most[0].Kind == episodes.Low), wording.SensorDoubt(most[0].Cause))
}

func (w ranker) habit(h priorities.Habit) Priority {
	logged := func(count int) casefile.Fact { return casefile.NewFact("entry_count", float64(count), w.Window) }
	p := Priority{
		Priority: casefile.Priority{Kind: string(h.Kind), Side: casefile.High, Details: []casefile.Claim{wording.AboveOverall(w.above())}},
		Key:      string(h.Kind), Cases: h.Cases, Topic: casefile.AboutHighs,
		Chart: casefile.BriefChart{Scale: wording.ScaleEntries.Label(), Hours: make([]float64, 24)},
	}
	for _, e := range h.Entries {
		p.Chart.Hours[w.person.Calendar.Local(e.At).Hour()]++
	}
	switch h.Kind {
	case priorities.MealsAboveRange:
		p.Title, p.Question, p.Topic = wording.TitleEnteredAbove.Label(), wording.AskAboutEnteredAbove, casefile.BriefTopic(casefile.LateBolus)
		p.Headline = wording.EnteredAbove(logged(len(h.Entries)), logged(h.Total))
	case priorities.SmallWhileHigh:
		p.Title, p.Question, p.Details = wording.TitleSmallEntries.Label(), wording.AskAboutSmallEntries, nil
		p.Headline = wording.SmallEntries(logged(len(h.Entries)), logged(h.Total), casefile.NewFact("carbs", priorities.SmallEntry, w.Window))
	}
	return p
}

func (w ranker) strength(s priorities.Strength) Priority {
	p := Priority{Priority: casefile.Priority{Kind: string(s.Kind), Side: casefile.Good, Hours: s.Hours}, Key: string(s.Kind)}
	target := w.person.Target
	inRange := w.byDay(wording.ScaleInRange, target.InRangeOver, func(d priorities.Day) float64 { return d.InRange })
	below := w.byDay(wording.ScaleBelow, target.BelowUnder, func(d priorities.Day) float64 { return d.Below })
	before := func(f casefile.Fact) (now, then casefile.Fact) {
		return f, casefile.NewFact(f.Metric, s.Before, s.BeforeWindow)
	}
	var title casefile.Claim
	switch s.Kind {
	case priorities.MoreInRange:
		title, p.Headline, p.Chart = wording.TitleInRangeRose, wording.InRangeRose(before(w.inRange(s.Share))), inRange
	case priorities.LessBelow:
		title, p.Headline, p.Chart = wording.TitleBelowFell, wording.BelowFell(before(w.below())), below
	case priorities.RangeGoalMet:
		title, p.Headline, p.Chart = wording.TitleInRangeMet, wording.InRangeMet(w.inRange(s.Share), w.below()), inRange
	case priorities.FewLows:
		title, p.Headline, p.Chart = wording.TitleBelowMet, wording.BelowMet(w.below()), below
	case priorities.SteadyHours:
		part := wording.DayPart{Hours: s.Hours}
		title, p.Headline = wording.TitleSteadiest(part), wording.SteadiestIn(part, w.inRangeWithin(s.Hours))
		p.Chart = w.byClock(wording.ScaleInRangeByHour, priorities.Hour.ShareInRange)
	}
	p.Title = title.Label()
	return p
}

func (w ranker) byStart(scale casefile.Claim, cases burden.Cases) casefile.BriefChart {
	chart := casefile.BriefChart{Scale: scale.Label(), Hours: make([]float64, 24)}
	for _, c := range cases {
		chart.Hours[w.person.Calendar.Local(c.From).Hour()]++
	}
	return chart
}

func (w ranker) byClock(scale casefile.Claim, share func(priorities.Hour) float64) casefile.BriefChart {
	chart := casefile.BriefChart{Scale: scale.Label()}
	for _, hour := range w.Clock {
		chart.Hours = append(chart.Hours, share(hour))
	}
	return chart
}

func (w ranker) byDay(scale casefile.Claim, goal float64, share func(priorities.Day) float64) casefile.BriefChart {
	chart := casefile.BriefChart{Scale: scale.Label(), Goal: goal}
	for _, d := range w.Days {
		chart.Days = append(chart.Days, casefile.DayValue{Date: d.Date, Value: share(d)})
	}
	return chart
}
