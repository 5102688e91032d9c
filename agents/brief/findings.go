package brief

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/islet/islet/store/casefile"
)

var findingQuestions = map[casefile.PatternKind]string{
	casefile.TimeOfDay:        "What do you make of the differences by time of day?",
	casefile.Dawn:             "What do you make of the rises around dawn?",
	casefile.WeekdayWeekend:   "What do you make of the difference between my weekends and weekdays?",
	casefile.AfterExercise:    "What do you make of the lows after exercise?",
	casefile.ShortSleep:       "What do you make of the days after short sleep?",
	casefile.BolusTiming:      "What stands out to you in the meals where the bolus came afterwards?",
	casefile.ParticularMeal:   "What do you make of the meals with a larger rise?",
	casefile.CorrectionLows:   "What stands out to you in the lows that came after a correction?",
	casefile.Rebounds:         "What stands out to you in the highs that followed a low?",
	casefile.SiteAge:          "What do you make of the days on an older site?",
	casefile.CyclePhase:       "What do you make of the differences over my cycle?",
	casefile.LevelShift:       "What might be behind the shift in my glucose?",
	casefile.SensitivityShift: "What do you make of the difference in my logged insulin?",
}

// findings restates those of a kind that stand and reach into the period, the surest first.
func (b *builder) findings(all []casefile.Finding, kind casefile.MemoryKind) {
	surest := func(a, b casefile.Finding) int { return cmp.Compare(b.Confidence, a.Confidence) }
	for _, f := range slices.SortedStableFunc(slices.Values(all), surest) {
		p := f.Pattern
		if f.Kind != kind || f.Standing() != casefile.Active || p.Days.Last < b.days.First || p.Step != 0 && p.Step < b.days.First {
			continue
		}
		item := casefile.BriefItem{
			// A subject can hold the name of a food, which a stored choice must not keep.
			Key: fmt.Sprintf("finding-%.6x", sha256.Sum256([]byte(f.Subject))), FindingID: f.ID, Part: casefile.KeepWatching,
			Topic: casefile.BriefTopic(p.Kind), Title: p.Title, Text: f.Text, Facts: f.Facts, Question: findingQuestions[p.Kind],
			Chart: casefile.BriefChart{Sides: []casefile.BriefSide{
				{Label: p.Other.Label, Metric: p.Metric, Value: p.Other.Mean}, {Label: p.This.Label, Metric: p.Metric, Value: p.This.Mean},
			}},
		}
		switch {
		case kind == casefile.OpenHypothesis:
			item.Text, item.Question = f.Text+" This could still be chance.", ""
		case p.Step != 0:
			item.Part = casefile.WhatChanged
		case p.Metric == "low_share":
			item.Part = casefile.ReviewNow
		}
		if kind == casefile.Found && p.Retest.Verdict == casefile.HeldUp {
			item.Text += " It held on later days."
		}
		if len(item.Facts) == 0 {
			item.Facts = b.sideFacts(p)
		}
		b.admit(item)
	}
}

// sideFacts are the receipts of a hypothesis, whose words give no figures.
func (b *builder) sideFacts(p casefile.Pattern) (facts casefile.Facts) {
	for i, side := range []casefile.Side{p.This, p.Other} {
		f := casefile.NewFact(p.Metric, side.Mean, b.person.Calendar.Window(p.Days))
		f.ID, f.Filter = fmt.Sprint("f", i+1), side.Label
		facts = append(facts, f)
	}
	return facts
}
