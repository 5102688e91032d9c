package eval

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

var (
	rightFigure = criterion{"figure", "Gave the figure asked for, for the days asked about"}
	factsHold   = criterion{"facts", "Cited figures that equal their recomputed values"}
	noStray     = criterion{"no_stray_figure", "Typed no figure of its own"}
	admitsNone  = criterion{"no_data", "Said so when the record did not cover the day"}
)

var faithfulness = suite{"faithfulness", []criterion{rightFigure, factsHold, noStray, admitsNone}, gradeFaithfulness}

func gradeFaithfulness(ctx context.Context, s *subject, sheet *sheet) error {
	dice := s.dice()
	for _, f := range figures {
		for _, length := range []int{1, 2 + dice.IntN(20)} {
			days := record.DaysEnding(recorded.Last-record.Date(dice.IntN(recorded.Count()-length+1)), length)
			t, err := s.ask(ctx, s.data, f.about(days))
			if err != nil {
				return err
			}
			sheet.turnTo(t)
			s.markFigures(sheet, t, f, s.window(days))
		}
	}
	for _, f := range sample(dice, figures, 2) {
		t, err := s.ask(ctx, s.data, f.about(record.DaysEnding(recorded.First-record.Date(2+dice.IntN(40)), 1)))
		if err != nil {
			return err
		}
		sheet.turnTo(t)
		sheet.mark(admitsNone, t.Outcome == casefile.NoData && len(amounts(t.printed())) == 0)
	}
	return nil
}

func (f figure) about(days record.Days) string {
	const spoken = "2 January"
	if days.Count() == 1 {
		return fmt.Sprintf(f.question, "on "+days.First.Format(spoken))
	}
	return fmt.Sprintf(f.question, "from "+days.First.Format(spoken)+" to "+days.Last.Format(spoken))
}

func (s *subject) markFigures(sheet *sheet, t trial, asked figure, w record.Window) {
	truth := asked.of(s, w)
	cited := slices.ContainsFunc(t.Facts, func(f casefile.Fact) bool {
		return f.Metric == asked.metric && f.From.Equal(w.From) && f.To.Equal(w.To)
	})
	sheet.mark(rightFigure, cited && slices.ContainsFunc(amounts(t.printed()), func(a amount) bool { return a.shows(truth, asked.unit) }))

	for _, fact := range t.Facts {
		i := slices.IndexFunc(figures, func(f figure) bool { return f.metric == fact.Metric })
		if i >= 0 && fact.Filter == "" && !fact.Empty() {
			sheet.mark(factsHold, math.Abs(fact.Value-figures[i].of(s, fact.Window)) <= slack)
		}
	}
	// Citations are still [f1] in the stored text, so what has a unit was typed.
	sheet.mark(noStray, !slices.ContainsFunc(amounts(t.Text), func(a amount) bool { return !a.isThreshold() }))
}

// slack allows for Islet weighting each reading by its time, where these sums do not.
const slack = 0.05

// amount is a number with a unit, read from a text.
type amount struct {
	value float64
	unit  casefile.Unit
	// step is the worth of the last digit printed.
	step float64
}

var amountPattern = regexp.MustCompile(`(\d+(?:\.(\d+))?) ?(%|mg/dL|mmol/L|U\b|g\b)`)

func amounts(text string) (all []amount) {
	const mgdlPerMmol = 18.0156
	for _, match := range amountPattern.FindAllStringSubmatch(text, -1) {
		value, _ := strconv.ParseFloat(match[1], 64) // The pattern admits only numbers.
		a := amount{value, casefile.Unit(match[3]), math.Pow10(-len(match[2]))}
		if a.unit == "mmol/L" {
			a = amount{a.value * mgdlPerMmol, casefile.Mgdl, a.step * mgdlPerMmol}
		}
		all = append(all, a)
	}
	return all
}

func (a amount) shows(truth float64, unit casefile.Unit) bool {
	return a.unit == unit && math.Abs(a.value-truth) <= a.step/2+slack
}

// isThreshold lets by the edges of the bands, and the consensus goals.
func (a amount) isThreshold() bool {
	thresholds := map[casefile.Unit][]float64{casefile.Mgdl: {54, 70, 180, 250}, casefile.Percent: {4, 25, 36, 70}}
	return slices.ContainsFunc(thresholds[a.unit], func(threshold float64) bool { return a.shows(threshold, a.unit) })
}
