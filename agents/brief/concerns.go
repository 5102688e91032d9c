package brief

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	// recurs is the fewest episodes of a sort that are worth a visit's time.
	recurs = 3
	// wellObserved is the coverage, in per cent, that the consensus asks for.
	wellObserved = 70
)

func (b *builder) veryLows() {
	found := b.starting(episodes.FindLevel2(b.history.Glucose), episodes.Low)
	if len(found) == 0 {
		return
	}
	lowest := slices.MinFunc(found, func(a, b episodes.Episode) int { return cmp.Compare(a.Extreme.Value, b.Extreme.Value) }).Extreme
	nadir := b.fact("nadir", float64(lowest.Value))
	nadir.At = lowest.At
	text := fmt.Sprintf("The number of level 2 lows was {0}. The deepest reached {1} on %s.", b.person.Calendar.Date(lowest.At).Format("2 January"))
	if lowest.Limit != record.NoLimit || lowest.Value == record.SensorFloor {
		text += " That is the end of what the sensor can read."
	}
	facts := []casefile.Fact{b.fact("hypo_lv2_count", float64(len(found))), nadir}
	if pressed := b.fromPressure(found); pressed > 0 {
		text += fmt.Sprintf(" In {2} %s, the likeliest reason was %s.", plural(pressed, "episode", "episodes"), belt.Reason(casefile.CompressionLow))
		facts = append(facts, b.fact("episode_count", float64(pressed)))
	}
	b.add(casefile.BriefItem{
		Key: "very-low", Part: casefile.ReviewNow, Topic: casefile.AboutLows, Title: "Very low glucose",
		Question: "What do you make of the times when I was very low?", Chart: b.byHour("Level 2 lows", found),
	}, casefile.Say(text, facts...))
}

// fromPressure counts the level 2 lows that may not have been real.
func (b *builder) fromPressure(veryLows []episodes.Episode) (count int) {
	for _, e := range veryLows {
		i := slices.IndexFunc(b.lows, func(low episodes.Episode) bool { return low.Overlaps(e.Window) })
		if i >= 0 && causes.Explain(b.history, b.lows[i]).Cause == casefile.CompressionLow {
			count++
		}
	}
	return count
}

// timeBelow is for review once it misses the goal, and for watching until then.
func (b *builder) timeBelow(part casefile.BriefPart) {
	below, goal := b.below(), b.person.Target.BelowUnder
	item := casefile.BriefItem{Key: "below", Part: casefile.KeepWatching, Topic: casefile.AboutLows, Title: "Lows"}
	verdict := "That is within the consensus goal."
	if below.Value >= goal {
		item.Part, item.Question, verdict = casefile.ReviewNow, "What do you make of my time below range?", "That is outside the consensus goal."
	}
	if item.Part != part || part == casefile.KeepWatching && len(b.lows) == 0 {
		return
	}
	item.Chart = b.byDay("Below range, %", goal, wellObserved, func(s metrics.Summary, _ float64) float64 { return s.Bands[record.Low] + s.Bands[record.VeryLow] })
	text := fmt.Sprintf("Time below range was {0}. %s There %s.", verdict, plural(len(b.lows), "was {1} low", "were {1} lows"))
	b.add(item, casefile.Say(text, below, b.fact("hypo_lv1_count", float64(len(b.lows)))))
}

func (b *builder) nightLows() {
	const morning = 6
	found := slices.DeleteFunc(slices.Clone(b.lows), func(e episodes.Episode) bool { return b.person.Calendar.Local(e.From).Hour() >= morning })
	if len(found) < recurs {
		return
	}
	count, length := b.fact("hypo_lv1_count", float64(len(found))), b.fact("mean_low_length", 0)
	for _, e := range found {
		length.Value += e.Duration().Minutes() / count.Value
	}
	count.Filter, length.Filter = "nights", "nights"
	b.add(casefile.BriefItem{
		Key: "night-lows", Part: casefile.ReviewNow, Topic: casefile.AboutNightLows, Title: "Lows at night",
		Question: "What do you make of the lows at night?", Chart: b.byHour("All lows", b.lows),
	}, casefile.Say("There were {0} lows at night, which lasted {1} on average.", count, length))
}

func (b *builder) timeAbove() {
	target, above := b.person.Target, b.above()
	veryHigh := b.fact(casefile.TimeAbove(record.VeryHighAbove), b.summary.Bands[record.VeryHigh])
	if above.Value < target.AboveUnder && (target.VeryHighUnder == 0 || veryHigh.Value < target.VeryHighUnder) {
		return
	}
	verdict := "That is outside the consensus goal."
	if above.Value < target.AboveUnder {
		verdict = "The second is outside the consensus goal."
	}
	b.add(casefile.BriefItem{
		Key: "above", Part: casefile.ReviewNow, Topic: casefile.AboutHighs, Title: "Highs", Question: "What stands out to you in my highs?",
		Chart: b.byDay("Above range, %", target.AboveUnder, wellObserved, func(s metrics.Summary, _ float64) float64 { return s.Bands[record.High] + s.Bands[record.VeryHigh] }),
	}, casefile.Say("Time above range was {0}, and time very high was {1}. "+verdict, above, veryHigh))
}

// commonCauses tells of the two commonest that account for a tenth or more. Those of lows, and
// any that accounts for a quarter, are for review. That glucose rose after a meal is no news.
func (b *builder) commonCauses(kind episodes.Kind, all []episodes.Episode) {
	const most = 2
	counts := slices.DeleteFunc(causes.Tally(b.history, all), func(c causes.Count) bool {
		return c.Cause == casefile.Unexplained || c.Cause == casefile.MealRise || len(c.Cases) < recurs || 10*len(c.Cases) < len(all)
	})
	total, name := b.fact("hyper_lv1_count", float64(len(all))), "Highs"
	if kind == episodes.Low {
		total.Metric, name = "hypo_lv1_count", "Lows"
	}
	for _, count := range counts[:min(len(counts), most)] {
		var found []episodes.Episode
		for _, c := range count.Cases {
			found = append(found, c.Episode)
		}
		item := casefile.BriefItem{
			Key: fmt.Sprint("cause-", kind, "-", count.Cause), Part: casefile.KeepWatching, Topic: casefile.BriefTopic(count.Cause),
			Title: name + ": " + causeTitles[count.Cause].title, Question: causeTitles[count.Cause].question, Chart: b.byHour("These "+string(kind)+"s", found),
		}
		if kind == episodes.Low || 4*len(found) >= len(all) {
			item.Part = casefile.ReviewNow
		}
		text := fmt.Sprintf("There were {0} %ss. In {1} episodes, the likeliest reason was %s.", kind, belt.Reason(count.Cause))
		b.add(item, casefile.Say(text, total, b.fact("episode_count", float64(len(found)))))
	}
}

var causeTitles = map[casefile.Cause]struct{ title, question string }{
	casefile.LateBolus:         {"the bolus came after the meal", "What stands out to you in the highs where the bolus came after the meal?"},
	casefile.MissedBolus:       {"no bolus was logged", "What stands out to you in the highs where no bolus was logged?"},
	casefile.CarbsUndercounted: {"a larger rise than usual for the meal", "What stands out to you in the meals that were followed by a large rise?"},
	casefile.InsulinSuspended:  {"delivery was paused", "What stands out to you in the highs that came after delivery was paused?"},
	casefile.ReboundAfterLow:   {"after a low", "What stands out to you in the highs that followed a low?"},
	casefile.DawnRise:          {"around dawn", "What do you make of the rises around dawn?"},
	casefile.SlowMeal:          {"long after a meal", "What do you make of the rises long after a meal?"},
	casefile.SiteFailure:       {"the infusion site", "What do you make of the highs that ended with a new site?"},
	casefile.Illness:           {"during illness", "What stands out to you in the days when I was ill?"},
	casefile.Stress:            {"during stress", "What do you make of the highs at stressful times?"},
	casefile.StackedBoluses:    {"boluses came close together", "What stands out to you in the lows where boluses came close together?"},
	casefile.BolusWithoutCarbs: {"no food was logged", "What stands out to you in the lows where no food was logged?"},
	casefile.Exercise:          {"around exercise", "What do you make of the lows around exercise?"},
	casefile.CompressionLow:    {"pressure on the sensor", "Do some of my lows look like pressure on the sensor to you?"},
	casefile.MealBolusLow:      {"after meals", "What stands out to you in the lows that followed meals?"},
	casefile.FallAfterBolus:    {"a bolus was still acting", "What stands out to you in the lows where a bolus was still acting?"},
}

func (b *builder) variability() {
	if b.summary.CV <= record.SteadyCV {
		return
	}
	b.add(casefile.BriefItem{
		Key: "variability", Part: casefile.KeepWatching, Topic: casefile.AboutVariability, Title: "Variability", Question: "What do you make of my variability?",
		Chart: b.byDay("CV within each day, %", record.SteadyCV, wellObserved, func(s metrics.Summary, _ float64) float64 { return s.CV }),
	}, casefile.Say("Variability (CV) was {0}. That is outside the consensus goal.", b.fact("cv", b.summary.CV)))
}

func (b *builder) sensorWear() {
	if b.coverage >= wellObserved {
		return
	}
	b.add(casefile.BriefItem{
		Key: "coverage", Part: casefile.KeepWatching, Topic: casefile.AboutSensorWear, Title: "Gaps in the readings",
		Chart: b.byDay("Sensor coverage, %", wellObserved, 0, func(_ metrics.Summary, coverage float64) float64 { return coverage }),
	}, casefile.Say("Sensor coverage was only {0}, so the other figures may not stand for the whole time.", b.fact("active_percent", b.coverage)))
}
