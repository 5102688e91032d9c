package brief

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/agents/analytics/metrics"
	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// measure is how a change in one metric is told.
type measure struct {
	key         string
	metric      casefile.Metric
	topic       casefile.BriefTopic
	title, says string
	question    string
}

func (b *builder) measures() []measure {
	t := b.person.Target
	return []measure{
		{"in-range", casefile.TimeBetween(t.Low, t.High), casefile.AboutTimeInRange, "Time in range", "Time in range was {0}", "What might be behind the change in my time in range?"},
		{"below", casefile.TimeBelow(t.Low), casefile.AboutLows, "Time below range", "Time below range was {0}", "What might be behind the change in my time below range?"},
		{"insulin", "insulin_per_day", casefile.AboutInsulin, "Daily insulin", "Total insulin averaged {0} a day", "What do you make of the difference in my logged insulin?"},
		{"mean", "mean", casefile.AboutTimeInRange, "Mean glucose", "Mean glucose was {0}", "What might be behind the change in my mean glucose?"},
		{"cv", "cv", casefile.AboutVariability, "Variability", "Variability (CV) was {0}", "What might be behind the change in my variability?"},
		{"carbs", "carbs_per_day", casefile.AboutCarbs, "Daily carbs", "Logged carbs averaged {0} a day", ""},
	}
}

// changes sets the period against as many days before or, where those hold too
// little, its later half against its earlier. Time in range is told even if it held.
func (b *builder) changes() {
	this, other, before := b.days, b.days.Previous(), "beforehand"
	compare := func() []casefile.Change {
		return patterns.ComparePeriods(patterns.Period{History: b.history, Days: this}, patterns.Period{History: b.history, Days: other})
	}
	// The measures of glucose come first.
	tested := func(changes []casefile.Change) bool {
		return len(changes) > 0 && changes[0].Tested && changes[0].Metric == b.measures()[0].metric
	}
	changes, lately := compare(), ""
	if !tested(changes) {
		other, this = b.days.Halves()
		lately, before = " in the later half", "in the earlier half"
		if changes = compare(); !tested(changes) {
			return
		}
	}
	for i, m := range b.measures() {
		k := slices.IndexFunc(changes, func(c casefile.Change) bool { return c.Metric == m.metric })
		if k < 0 || i > 0 && !changes[k].BeyondNoise {
			continue
		}
		c := changes[k]
		if c.Metric.Describe().Unit == casefile.Units {
			c.This, c.Other = math.Round(c.This*10)/10, math.Round(c.Other*10)/10 // as the report prints them
		}
		item := casefile.BriefItem{Key: "change-" + m.key, Part: casefile.WhatChanged, Topic: m.topic, Title: m.title, Chart: casefile.BriefChart{
			Sides: []casefile.BriefSide{{Label: other.Short(), Metric: c.Metric, Value: c.Other}, {Label: this.Short(), Metric: c.Metric, Value: c.This}},
		}}
		verdict, against := "Any difference was within day-to-day noise.", "{1}"
		if c.BeyondNoise {
			verdict, item.Question = "The difference was beyond day-to-day noise.", m.question
		}
		if strings.HasSuffix(m.says, " a day") {
			against += " a day"
		}
		text := fmt.Sprintf("%s%s, against %s %s. %s", m.says, lately, against, before, verdict)
		b.add(item, casefile.Say(text, b.over(this, c.Metric, c.This), b.over(other, c.Metric, c.Other)))
	}
}

func (b *builder) over(days record.Days, metric casefile.Metric, value float64) casefile.Fact {
	f := casefile.NewFact(metric, value, b.person.Calendar.Window(days).Until(b.window.To))
	if f.Unit != casefile.Units && f.Unit != casefile.Grams {
		f.Coverage = new(metrics.Coverage(b.history.Glucose.In(f.Window), f.Duration()))
	}
	return f
}

// settings tells of the latest change to each, by its first step.
func (b *builder) settings() {
	var told []casefile.Metric
	for _, change := range slices.Backward(insulin.SettingChanges(b.history.Profiles, b.window)) {
		if slices.Contains(told, change.Metric) {
			continue
		}
		told = append(told, change.Metric)
		step, name := change.Steps[0], strings.ToLower(change.Metric.Describe().Label)
		before, after := casefile.FactAt(change.Metric, step.Before, change.At.Add(-1)), casefile.FactAt(change.Metric, step.After, change.At)
		text := fmt.Sprintf("The logged %s was {0} afterwards, against {1} beforehand.", name)
		if step.To-step.From < 24*60 {
			before.Filter = step.Hours()
			after.Filter = before.Filter
			text = fmt.Sprintf("From %s, the logged %s was {0} afterwards, against {1} beforehand.", before.Filter, name)
		}
		if len(change.Steps) > 1 {
			text += " Other hours differed as well."
		}
		date := b.person.Calendar.Date(change.At)
		b.add(casefile.BriefItem{
			Key: "setting-" + string(change.Metric), Part: casefile.WhatChanged, Topic: casefile.AboutSettings,
			Title: fmt.Sprintf("The logged %s changed on %s", name, date.Format("2 January")), Question: "How do the days since the change on " + date.Format("2 January") + " look to you?",
			Chart: casefile.BriefChart{Sides: []casefile.BriefSide{
				{Label: "Before", Metric: change.Metric, Value: step.Before}, {Label: "After", Metric: change.Metric, Value: step.After},
			}},
		}, casefile.Say(text, after, before))
	}
}
