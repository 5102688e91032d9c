package faithful

import (
	"math"
	"slices"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// span is a half-open run of a sentence's words.
type span struct{ start, end int }

func (s span) holds(i int) bool { return s.start <= i && i < s.end }

// figure is a citation, or a number typed in digits or words.
type figure struct {
	span
	citation string
	value    float64
	// step is the value of the last digit shown.
	step float64
	// sign is 1 or -1 if one was typed.
	sign float64
	// side is -1 after "under" and 1 after "just over".
	side   float64
	approx bool
	unit   unit
}

// unit is a unit as typed. One of it makes scale of the facts' own unit. The
// zero value stands for none.
type unit struct {
	of    casefile.Unit
	scale float64
}

const minutesPerDay = 24 * 60

var (
	mmol  = float64(record.Mmol.Glucose(1))
	units = []struct {
		pattern prose.Pattern
		unit
	}{
		{lexicon.Compile("mg/dl per|/|a|for_each|for_every u|unit"), unit{casefile.MgdlPerUnit, 1}},
		{lexicon.Compile("mmol/l|mmol per|/|a|for_each|for_every u|unit"), unit{casefile.MgdlPerUnit, mmol}},
		{lexicon.Compile("mg/dl|mgdl|mg_/_dl|mg_per_dl|mg|milligrams_per_deciliter|milligrams_per_decilitre"), unit{casefile.Mgdl, 1}},
		{lexicon.Compile("mmol/l|mmol|mmol_/_l|millimoles"), unit{casefile.Mgdl, mmol}},
		{lexicon.Compile("%|percent|per_cent|pct|percentage_points|percentage_point|pp"), unit{casefile.Percent, 1}},
		{lexicon.Compile("u/h|u/hr", "u|unit|units per|an|/|each|every h|hr|hour"), unit{casefile.UnitsPerHour, 1}},
		{lexicon.Compile("g/u", "g|grams of_carbs|of_carbohydrate? per|/|a|for_each u|unit"), unit{casefile.GramsPerUnit, 1}},
		{lexicon.Compile("more|extra? u|iu|unit|units"), unit{casefile.Units, 1}},
		{lexicon.Compile("g|gram|grams|carbs"), unit{casefile.Grams, 1}},
		{lexicon.Compile("s|sec|secs|second|seconds"), unit{casefile.Minutes, 1.0 / 60}},
		{lexicon.Compile("m|min|mins|minute|minutes"), unit{casefile.Minutes, 1}},
		{lexicon.Compile("h|hr|hrs|hour|hours"), unit{casefile.Minutes, 60}},
		{lexicon.Compile("day|days"), unit{casefile.Minutes, minutesPerDay}},
		{lexicon.Compile("week|weeks"), unit{casefile.Minutes, 7 * minutesPerDay}},
		{lexicon.Compile("month|months"), unit{casefile.Minutes, 30 * minutesPerDay}},
		{lexicon.Compile("kg|lb|lbs|kcal|calories|ml|mmol_/_mol|bpm|steps|km|miles"), unit{"other", 1}},
	}
)

func unitAt(w prose.Words, i int) (found unit, end int) {
	end = i
	for _, u := range units {
		if e := u.pattern.End(w, i); e > end {
			found, end = u.unit, e
		}
	}
	return found, end
}

var (
	approximately = lexicon.Compile("<approx>")
	lessThan      = lexicon.Compile("<under>")
	moreThan      = lexicon.Compile("more_than|greater_than|just_over|just_above|>")
	andAHalf      = lexicon.Compile("and a half")
	ofTheTime     = lexicon.Compile("of? the|your|all|each? <time>|week|period|month|night")
	shareStated   = lexicon.Compile("range|tir|coverage was|is <approx>|<under>|<over>? a|two|three? half|third|thirds|quarter|quarters $")
	countedThing  = lexicon.Compile("<severe>|more|fewer|separate|single? <counted>")
	ordinal       = lexicon.Compile("st|nd|rd|th")
	idioms        = []struct {
		pattern prose.Pattern
		figure
	}{
		{lexicon.Compile("half an hour", "a half hour"), figure{value: 30, step: 10, unit: unit{casefile.Minutes, 1}}},
		{lexicon.Compile("a quarter of an hour"), figure{value: 15, step: 5, unit: unit{casefile.Minutes, 1}}},
		{lexicon.Compile("an hour and a half"), figure{value: 90, step: 20, unit: unit{casefile.Minutes, 1}}},
		{lexicon.Compile("-u|unit|units|mg/dl|mmol/l|within an hour"), figure{value: 60, step: 20, unit: unit{casefile.Minutes, 1}}},
		{lexicon.Compile("-next|last|past|within a couple of hours"), figure{value: 120, step: 60, unit: unit{casefile.Minutes, 1}}},
		{lexicon.Compile("half a unit"), figure{value: 0.5, step: 0.1, unit: unit{casefile.Units, 1}}},
		{lexicon.Compile("-at|than once !the|you|it|a|glucose|more|again|there|insulin|logged"), figure{value: 1, step: 1, unit: unit{casefile.Count, 1}}},
		{lexicon.Compile("a couple of <counted>"), figure{value: 2, step: 1, unit: unit{casefile.Count, 1}}},
		{lexicon.Compile("a single <counted>"), figure{value: 1, step: 1, unit: unit{casefile.Count, 1}}},
		{lexicon.Compile("twice|doubled|tripled|halved|in_half|by_half"), figure{value: 2, step: 1, unit: unit{casefile.Count, 1}}},
	}
)

// figureAt reads the figure that starts at i.
func figureAt(w prose.Words, i int) (figure, bool) {
	f, ok := bareFigureAt(w, i)
	f.start = i
	f.approx = endsAt(approximately, w, i)
	if endsAt(lessThan, w, i) {
		f.side = -1
	} else if endsAt(moreThan, w, i) {
		f.side = 1
	}
	if before := w.At(i - 1); before == "+" || before == "-" && !prose.IsNumeral(w.At(i-2)) && w.At(i-2) != "%" {
		f.sign = map[string]float64{"+": 1, "-": -1}[before]
	}
	return f, ok
}

func bareFigureAt(w prose.Words, i int) (f figure, ok bool) {
	if id, cited := strings.CutPrefix(w[i], "[f"); cited {
		f.citation = "f" + strings.TrimSuffix(id, "]")
		if f.unit, f.end = unitAt(w, i+1); w.At(i+1) == "carbs" {
			f.unit, f.end = unit{}, i+1
		}
		return f, true
	}
	for _, idiom := range idioms {
		if f = idiom.figure; idiom.pattern.At(w, i) {
			f.end = idiom.pattern.End(w, i)
			return f, true
		}
	}
	if grams, isRatio := strings.CutPrefix(w[i], "1:"); isRatio {
		f = figure{span: span{end: i + 1}}
		f.value, f.step, _ = numberAt(prose.Words{grams}, 0)
		f.unit = unit{ratio, 1}
		return f, true
	}
	if next := oneUnitPer.End(w, i); next > 0 {
		if f, ok = quantityAt(w, next); ok && perUnit[f.unit.of] != "" {
			f.unit.of = perUnit[f.unit.of]
			return f, true
		}
	}
	if f, ok = shareAt(w, i); ok {
		return f, true
	}
	return quantityAt(w, i)
}

var (
	oneUnitPer = lexicon.Compile("1|one u|unit of_insulin? per|for|to|:|/|covers every|each?")
	perUnit    = map[casefile.Unit]casefile.Unit{casefile.Grams: casefile.GramsPerUnit, casefile.Mgdl: casefile.MgdlPerUnit}
)

// ratio is the unit of "1:10", which may be a carb ratio or a correction factor.
const ratio casefile.Unit = "ratio"

// shareAt reads "two thirds of the time".
func shareAt(w prose.Words, i int) (figure, bool) {
	count, next := belowHundredAt(w, i)
	if next == i {
		count = 1
	}
	parts := fractions[w.At(next)]
	isOrdinal := w.At(i-1) == "the" || w.At(i-1) == "first" || w.At(i-1) == "second"
	if parts == 0 || isOrdinal || !ofTheTime.At(w, next+1) && !shareStated.In(w[:next+1]) {
		return figure{}, false
	}
	const points = 7 // A fraction stands for three and a half points either way.
	return figure{span: span{end: next + 1}, value: 100 * count / parts, step: points, unit: unit{casefile.Percent, 1}}, true
}

func quantityAt(w prose.Words, i int) (f figure, ok bool) {
	if f.value, f.step, f.end = numberAt(w, i); f.end == i {
		return f, false
	}
	if end := andAHalf.End(w, f.end); end > 0 {
		f.value, f.step, f.end = f.value+0.5, 0.1, end
		if u, _ := unitAt(w, end); u.scale == 60 {
			f.step = 0.3
		}
	}
	f.unit, f.end = unitAt(w, f.end)
	if f.unit.scale == 60 {
		next := f.end
		if w.At(next) == "and" {
			next++
		}
		minutes, _, end := numberAt(w, next)
		if u, last := unitAt(w, end); end > next && u == (unit{casefile.Minutes, 1}) {
			f.value, f.step, f.unit, f.end = f.value*60+minutes, 1, u, last
		}
	}
	if f.unit.of == "" && countedThing.At(w, f.end) && f.step == 1 && !isLevelName(w, f) {
		f.unit = unit{casefile.Count, 1}
	}
	isPronoun := w[i] == "one" && f.value == 1 && (f.unit.of == "" || f.unit.scale >= minutesPerDay || w.At(i-1) == "the")
	return f, !isPronoun && (!ordinal.At(w, f.end) || w.At(f.end+1) != "percentile")
}

// isLevelName tells "a 52 low" from "52 lows".
func isLevelName(w prose.Words, f figure) bool {
	next := w.At(f.end)
	return f.value > 1 && (next == "low" || next == "high" || next == "reading") && !countedThing.At(w, f.end+1)
}

// endsAt reports whether a short match ends just before word i.
func endsAt(p prose.Pattern, w prose.Words, i int) bool {
	for start := max(0, i-5); start < i; start++ {
		if p.End(w[:i], start) == i {
			return true
		}
	}
	return false
}

// scalesFor lists what one of the figure may be worth in a fact's unit: none if the units differ.
func (f figure) scalesFor(of casefile.Unit) []float64 {
	isGlucose := of == casefile.Mgdl || of == casefile.MgdlPerUnit
	switch {
	case f.unit.of == of, f.unit.of == casefile.Mgdl && isGlucose, f.unit.of == casefile.Grams && of == casefile.GramsPerUnit:
		return []float64{f.unit.scale}
	case isGlucose && f.unit.of == "", of == casefile.MgdlPerUnit && f.unit.of == ratio:
		return []float64{1, mmol}
	case f.unit.of == "", f.unit.of == ratio && of == casefile.GramsPerUnit, of == casefile.Count && f.unit.scale >= minutesPerDay:
		return []float64{1}
	}
	return nil
}

// equals reports whether the figure shows a value, in any of its scales.
func (f figure) equals(value float64, of casefile.Unit) bool {
	return slices.ContainsFunc(f.scalesFor(of), func(scale float64) bool { return f.shows(math.Abs(value), of, scale) })
}

// shows is true at the figure's own precision, unless that is far coarser than
// Islet's: 4.5 U is not "5 U", nor is 8.5 mmol/L "9 mmol/L".
func (f figure) shows(value float64, of casefile.Unit, scale float64) bool {
	const slack = 1e-9
	off := math.Abs(value/scale - f.value)
	if scale == mmol {
		off = min(off, math.Abs(value/18-f.value))
	}
	if f.side*(value/scale-f.value) < 0 {
		return false
	}
	allowed := f.step / 2
	if f.step == 1 && (scale > 1 || of == casefile.Units || of == casefile.UnitsPerHour) {
		share := 0.025
		if f.approx {
			share = 0.1
		}
		allowed = min(allowed, max(0.05, share*f.value))
	}
	return off <= allowed+slack && (f.value > 0 || value < 0.05*scale || of == casefile.Mgdl || of == casefile.Minutes)
}
