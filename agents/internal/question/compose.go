package question

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

// composer builds a query out of a sentence.
type composer struct {
	sentence
	Context
	q Query
	// topic is what is still to be accounted for.
	topic concepts
}

func compose(s sentence, c Context) (Query, error) {
	b := composer{sentence: s, Context: c, topic: s.topic(c.Person.Target)}
	compared, err := s.when.settle(&b.q, b.topic, c)
	if err != nil {
		return Query{}, err
	}
	b.q.Level2, b.q.AsDuration = b.topic["very"], b.topic["length"]
	if b.topic["limit"] {
		b.q.Limits = s.limits
	}
	switch {
	case compared:
		err = b.comparison()
	case b.topic["why"] || b.topic["happened"] && b.topic.any("high low moment max min") || b.topic["habit"] && b.topic.within("habit"):
		err = b.why()
	case b.grouping():
		err = b.series()
	default:
		err = b.single()
	}
	return b.q, err
}

func (b *composer) single() error {
	if b.topic.within("") {
		if !b.topic["how"] || len(b.when.dates) == 0 && !b.topic["each"] && len(b.when.weekdays) == 0 {
			return ErrNothing
		}
		b.topic.add("overview")
	}
	if b.topic["present"] && !b.topic["how"] && b.topic.within("glucose") && b.when.empty() {
		b.topic.add("now")
	}
	if b.apply(b.topic) || b.several() {
		return b.finish()
	}
	// "Time in range each day" has no figure of its own, and so is a series.
	if b.topic.take("daily") {
		b.q.By = ByDay
		return b.series()
	}
	return b.refusal()
}

func (b *composer) refusal() error {
	switch {
	case b.topic.any("!time needs-part since until between"):
		return ErrTime
	case b.topic.any("after before beside after-meal after-exercise after-bolus after-correction"):
		return ErrCondition
	case b.topic["near"]:
		return ErrNumber
	}
	return ErrCompose
}

// apply fills the query from the first form that fits.
func (b *composer) apply(topic concepts) bool {
	sided, side := takeSide(topic)
	for _, f := range forms {
		if !f.fits(topic) && !f.fits(sided) {
			continue
		}
		b.q.Intent, b.q.Kind, b.q.Setting, b.q.Side = f.query.Intent, f.query.Kind, f.query.Setting, side
		b.q.Pick = cmp.Or(f.query.Pick, b.q.Pick)
		for _, m := range f.query.Measures {
			b.q.Measures = append(b.q.Measures, forSide(m, side, topic["very"]))
		}
		return true
	}
	return false
}

// takeSide gives the topic with its one side, high or low, renamed "side".
func takeSide(topic concepts) (concepts, episodes.Kind) {
	if topic["high"] == topic["low"] {
		return topic, ""
	}
	sided, side := maps.Clone(topic), episodes.High
	if topic["low"] {
		side = episodes.Low
	}
	sided.take("high low")
	sided.add("side")
	return sided, side
}

func forSide(m Measure, side episodes.Kind, very bool) Measure {
	variants, ok := map[Measure][4]Measure{
		TimeLow:   {TimeLow, TimeVeryLow, TimeHigh, TimeVeryHigh},
		Lows:      {Lows, VeryLows, Highs, VeryHighs},
		LowLength: {LowLength, LowLength, HighLength, HighLength},
	}[m]
	if !ok {
		return m
	}
	i := 0
	if side == episodes.High {
		i = 2
	}
	if very {
		i++
	}
	return variants[i]
}

// several reads "mean and time in range" clause by clause. What the first
// clause says of counting or averaging carries over where it can.
func (b *composer) several() bool {
	clauses := slices.DeleteFunc(slices.Clone(b.clauses), func(c concepts) bool { return c.within("") })
	if len(clauses) < 2 || len(clauses) > 4 || b.limits != (Limits{}) || b.near != 0 || b.topic["moment"] {
		return false
	}
	for _, clause := range clauses {
		carried := maps.Clone(clause)
		for _, c := range []concept{"average", "count", "time", "share", "daily"} {
			if clauses[0][c] || c == "daily" && b.topic[c] {
				carried[c] = true
			}
		}
		before := len(b.q.Measures)
		if !b.apply(carried) && !b.apply(clause) || len(b.q.Measures) == before {
			b.q.Measures = nil
			return false
		}
	}
	b.q.Intent, b.q.Side, b.q.Measures = Figure, "", slices.Compact(b.q.Measures)
	return true
}

// finish adds what the forms leave open.
func (b *composer) finish() error {
	switch b.q.Intent {
	case OneEpisode, Similar:
		return b.pickEpisode()
	case Log:
		if b.q.Pick = b.pick(); b.q.Pick != "" || b.topic["when"] && b.when.empty() {
			b.q.Pick = cmp.Or(b.q.Pick, Latest)
			b.widen()
		}
	case Settings, OnBoard:
		return b.pickMoment()
	case Reading:
		if b.q.Pick == Latest {
			b.widen()
		}
	}
	return nil
}

func (b *composer) pickMoment() error {
	switch {
	case !b.q.At.IsZero():
	case len(b.when.dates) == 0 && (b.q.Intent == Settings || b.when.empty()):
		b.q.At = b.Now
	case b.q.Intent == Settings:
		b.q.At = b.q.Period.Until(b.Now).To.Add(-time.Minute)
	default:
		return ErrTime
	}
	return nil
}

func (b *composer) pick() Pick {
	for _, p := range []Pick{Latest, First, Longest, Shortest} {
		if b.topic[concept(p)] {
			return p
		}
	}
	return ""
}

// widen looks through the whole record, unless the question has dates.
func (b *composer) widen() {
	if len(b.when.dates) == 0 && b.q.At.IsZero() {
		b.q.Period.Window = b.Person.Calendar.Window(b.wholeRecord())
	}
}

func (b *composer) pickEpisode() error {
	q, topic := &b.q, b.topic
	q.Measures, q.Near, q.Pick = nil, b.near, b.pick()
	switch {
	case topic["latest"] && topic.any("first longest shortest worst"):
		return ErrCompose
	case q.Side == episodes.High && topic["min"]:
		return ErrCompose
	case q.Pick != "":
	case topic.any("max min worst") && !topic["how-far"], len(b.when.dates) > 0:
		q.Pick = Highest
	default:
		q.Pick = Latest
	}
	if q.Pick == Highest && q.Side == episodes.Low {
		q.Pick = Lowest
	}
	if q.Pick == Latest || q.Pick == First {
		b.widen()
	}
	q.AsDuration = q.AsDuration || q.Pick == Longest || q.Pick == Shortest
	for c, kind := range map[concept]record.Kind{"after-meal": record.Meal, "after-exercise": record.Exercise, "after-bolus": record.Bolus, "after-correction": record.Bolus} {
		if topic[c] {
			q.Kind = kind
		}
	}
	b.afterMeal()
	return nil
}

// afterMeal lets a meal's hours run on for as long as its effects do. The
// hours then stand for the meal, which may not have been logged.
func (b *composer) afterMeal() {
	if len(b.when.hours) != 1 || !b.when.hours[0].loose || !b.q.At.IsZero() {
		return
	}
	const lingers = 2 * time.Hour
	b.q.Kind = ""
	if p := &b.q.Period; p.Hours.IsZero() {
		p.To = p.To.Add(lingers)
	} else {
		p.Hours.To = (p.Hours.To + lingers) % wholeDay
	}
}

func (b *composer) why() error {
	if b.topic.take("outside") {
		b.topic.add("high low")
	}
	if !b.topic.any("high low") {
		for c, side := range map[concept]concept{"max": "high", "min": "low"} {
			if b.topic[c] {
				b.topic.add(side)
			}
		}
	}
	topic, side := takeSide(b.topic)
	if !topic.within(whyAllows + " high low") {
		return b.refusal()
	}
	if side == "" && b.when.empty() && !topic.any("high low habit plural") {
		return ErrNothing
	}
	b.q.Side = side
	if !b.recurs() {
		b.q.Intent = Why
		return b.pickEpisode()
	}
	b.q.Intent = Recurring
	dated := b.q.Period.Window
	err := b.pickEpisode()
	b.q.Pick, b.q.Period.Window = "", dated
	return err
}

// recurs reports whether a question about causes is about many occasions.
func (b *composer) recurs() bool {
	topic, filtered := b.topic, b.q.Period.Filter() != ""
	switch {
	case !b.q.At.IsZero(), b.pick() != "", topic.any("max min worst") && !topic.any("habit plural"):
		return false
	case topic.any("habit often plural each average"), len(b.when.weekdays) > 0:
		return true
	case len(b.when.dates) == 0:
		return topic["present"] && (filtered || topic["event"] || topic.any("after-meal after-exercise after-bolus after-correction"))
	default:
		return b.q.Period.Duration() > 3*wholeDay && !topic["event"] && b.near == 0
	}
}

func (b *composer) comparison() error {
	why := b.topic.take("why")
	if b.topic.take("bare") {
		b.topic.take("by-day by-week by-month") // "Which month was higher?"
	}
	switch {
	case why && b.topic.within("glucose average level quality range time high low plural cv"), b.topic.within("quality overview happened"):
		b.q.Intent = Changes
		return nil
	case b.topic.within("level quality" + ofGlucose):
		if !b.topic["level"] && b.topic["quality"] {
			b.q.Intent = Changes
			return nil
		}
		b.topic.add("average")
	}
	b.topic.take("level quality when")
	if b.topic["bolus"] && b.topic.within("bolus") {
		b.topic.add("amount") // "Did I bolus more?"
	}
	if b.topic["present"] && b.q.Period.Weekdays != b.q.Other.Weekdays && b.topic.any("carbs eat bolus insulin") && !b.topic.any("max min average") {
		b.topic.add("daily")
	}
	if why || !b.apply(b.topic) && !b.several() {
		return b.refusal()
	}
	if b.q.Intent == OneEpisode && b.topic["event"] && b.pick() == "" && b.topic.any("max min") {
		b.q.Measures = []Measure{map[episodes.Kind]Measure{episodes.High: Peak, episodes.Low: Nadir}[b.q.Side]}
	}
	if len(b.q.Measures) == 0 || b.pick() != "" && b.q.Intent != Figure {
		return ErrCompose
	}
	b.q.Intent = Compare
	return nil
}

var groupings = map[concept]Grouping{
	"by-day": ByDay, "by-week": ByWeek, "by-month": ByMonth, "by-weekday": ByWeekday, "by-part": ByPartOfDay, "by-hour": ByHour,
}

// grouping finds out whether the question divides its period up.
func (b *composer) grouping() bool {
	topic := b.topic
	if topic["bare"] && !topic.any("max min best worst") {
		// "On the day of 3 May" divides nothing.
		if b.q.Period.Duration() <= wholeDay+time.Hour {
			topic.take("bare by-day")
		}
		return false
	}
	topic.take("bare")
	for _, c := range slices.Sorted(maps.Keys(groupings)) {
		if topic.take(c) {
			b.q.By = groupings[c]
			return true
		}
	}
	switch {
	case topic["when"] && (topic["present"] || topic["habit"]) && topic.any("high low max min"):
		b.q.By = ByPartOfDay
		if !topic.any("max min") {
			topic.add("max")
		}
	case topic["daily"] && topic.any("max min") && !topic["average"], topic["best"], topic["worst"] && !topic.any("high low"):
		b.q.By = ByDay
	}
	return b.q.By != ""
}

func (b *composer) series() error {
	topic := b.topic
	// "The lowest reading each day" lists them all, and ranks nothing.
	if topic["daily"] && topic.any("max min") && topic.within("daily max min"+ofGlucose) && topic.take("daily") && b.apply(topic) {
		b.q.Intent = Series
		return nil
	}
	topic.take("daily when habit often")
	most, least, best, worst := topic.take("max"), topic.take("min"), topic.take("best"), topic.take("worst")
	if topic["calm"] {
		most, least = least, most
	}
	if topic.within(ofGlucose) {
		switch one := topic["reading"] || topic["glucose"] && b.q.By == ByDay; {
		case best || worst:
			topic.add("range")
		case one && most:
			topic.add("max")
		case one && least:
			topic.add("min")
		default:
			topic.add("average")
		}
	}
	if most && least || !b.apply(topic) || len(b.q.Measures) != 1 || b.pick() != "" {
		return b.refusal()
	}
	if moreIsBetter := slices.Contains([]Measure{InRange, InTightRange, Coverage}, b.q.Measures[0]); best || worst {
		if topic.any("carbs grams eat meal bolus basal insulin units exercise sleep site") {
			return ErrCompose // No amount of these is better than another.
		}
		most, least = best == moreIsBetter, best != moreIsBetter
	}
	b.q.Intent = Series
	switch {
	case most:
		b.q.Pick = Highest
	case least:
		b.q.Pick = Lowest
	}
	// Two weeks hold too few weeks or months to set side by side.
	if days, ok := map[Grouping]int{ByWeek: 84, ByMonth: 365}[b.q.By]; ok && len(b.when.dates) == 0 && !topic["whole"] {
		recent := record.DaysEnding(b.today(), days)
		recent.First = calendar(max(recent.First, b.wholeRecord().First), string(b.q.By), 0).First
		b.q.Period.Window = b.Person.Calendar.Window(recent)
	}
	return nil
}
