package faithful

import (
	"slices"
	"strings"

	"github.com/islet/islet/agents/rails/internal/prose"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// meaning is what a phrase says of a figure that has a given unit. "Low" means
// one thing beside a percentage, and another beside minutes.
type meaning struct {
	name    string
	unit    casefile.Unit
	pattern prose.Pattern
	// isName is set for a phrase that can only be this metric, whatever unit follows.
	isName bool
}

func named(name string, unit casefile.Unit, expressions ...string) meaning {
	return meaning{name, unit, lexicon.Compile(expressions...), true}
}

func hinted(name string, unit casefile.Unit, expressions ...string) meaning {
	return meaning{name, unit, lexicon.Compile(expressions...), false}
}

// anyLevel is plain "glucose", which counts only where no other phrase does.
const anyLevel = "level"

var meanings = []meaning{
	named("mean", casefile.Mgdl, "mean|average|avg blood|sensor? <glucose>"),
	hinted("mean", casefile.Mgdl, "mean|means|average|averages|averaged|averaging|avg"),
	hinted("median", casefile.Mgdl, "median blood|sensor? <glucose>?", "middle reading|value"),
	named("sd", casefile.Mgdl, "standard deviation", "sd|std|stdev"),
	hinted("sd", casefile.Mgdl, "spread|variability|variation|varied|±"),
	named("peak", casefile.Mgdl, "highest|maximum|max|peak|top <glucose>|value|point", "high point"),
	hinted("peak", casefile.Mgdl, "peak|peaks|peaked|peaking|highest|maximum|max|topped|topping|maxed|crested|as_high_as", "high of", "spiked|climbed|rose|shot_up to !and"),
	named("nadir", casefile.Mgdl, "lowest|minimum <glucose>|value|point", "low point", "nadir|trough"),
	hinted("nadir", casefile.Mgdl, "lowest|minimum|bottomed|bottoming|as_low_as", "low of", "dipped|dropped|fell|sank|dipping|dropping to"),
	hinted("rise", casefile.Mgdl, "<rose> !to|from|at|above|over|past"),
	hinted("fall", casefile.Mgdl, "<fell> !to|from|at|below|under"),
	hinted(anyLevel, casefile.Mgdl, "<glucose>", "you were|ran|hit|reached"),

	named("cv", casefile.Percent, "coefficient of variation", "cv"),
	hinted("cv", casefile.Percent, "variability|variation|variable|steadier|stabler|more_stable|more_erratic"),
	named("gmi", casefile.Percent, "gmi|glucose_management_indicator", "estimated a1c|hba1c", "ea1c"),
	named("lab_a1c", casefile.Percent, "a1c|hba1c"),
	named("coverage", casefile.Percent, "coverage|wear_time|sensor_wear|sensor_use"),
	hinted("coverage", casefile.Percent, "active|worn|wore|covered|covers|cover|captured"),
	named("in_range", casefile.Percent, "time spent? in|within the|your? target? <range>", "tir"),
	hinted("in_range", casefile.Percent, "in|within|inside|on the|your? target? <range>"),
	named("tight", casefile.Percent, "time? in the? tight range", "titr"),
	named("above", casefile.Percent, "time spent? above|over the|your? target? <range>", "tar", "time spent? high"),
	hinted("above", casefile.Percent, "above|over the|your? target? <range>", "<high>|elevated", "above|over $|and|,|it"),
	named("below", casefile.Percent, "time spent? below|under the|your? target? <range>", "tbr", "time spent? low"),
	hinted("below", casefile.Percent, "below|under the|your? target? <range>", "<low>", "below|under $|and|,|it"),
	hinted("outside", casefile.Percent, "out_of|outside|outside_of the|your? target? <range>"),
	hinted("very_high", casefile.Percent, "time? <severe> <high>"),
	hinted("very_low", casefile.Percent, "time? <severe> <low>"),
	named("gri", casefile.Score, "gri", "glycemia|glycaemia|glycemic? risk index|score"),

	hinted("lows", casefile.Count, "<low>|dips", "below the|your? <range>"),
	hinted("highs", casefile.Count, "<high>|spikes", "above the|your? <range>"),
	hinted("very_lows", casefile.Count, "<severe> <low>"),
	hinted("very_highs", casefile.Count, "<severe> <high>"),
	hinted("readings", casefile.Count, "readings|data_points"),
	hinted("boluses", casefile.Count, "<bolus>|doses|injections"),
	hinted("workouts", casefile.Count, "workout|workouts|activities|exercised|sessions", "-<glucose>|it runs"),
	hinted("meals", casefile.Count, "meals|dinners|lunches|breakfasts|days|nights"),

	hinted("low_time", casefile.Minutes, "<low>|dip", "below|under the|your? <range>|#"),
	hinted("high_time", casefile.Minutes, "<high>|spike|rebound", "above|over the|your? <range>|#"),
	hinted("delay", casefile.Minutes, "<bolus>|delay|late|pre_bolus*|prebolus*|insulin|dose"),
	hinted("exercise_time", casefile.Minutes, "exercise*|workout|activity|walk|ride", "run !higher|lower|high|low"),
	hinted("sleep_time", casefile.Minutes, "sleep|slept|asleep"),

	hinted("bolus", casefile.Units, "<bolus> insulin?"),
	hinted("basal", casefile.Units, "basal|background|long_acting insulin?"),
	named("total", casefile.Units, "total? daily insulin|dose", "total insulin", "tdd"),
	hinted("total", casefile.Units, "total dose", "insulin in total", "less|more insulin"),
	named("iob", casefile.Units, "insulin on board", "iob|active_insulin"),
	hinted("iob", casefile.Units, "on board", "still active|acting|working"),
	named("carbs", casefile.Grams, "daily|total carbs|carbohydrate*"),
	hinted("carbs", casefile.Grams, "carb|carbs|carbohydrate*|ate|meal|snack|logged"),
	hinted("nutrient", casefile.Grams, "protein|fat|fibre|fiber"),
	named("cob", casefile.Grams, "carbs|carbohydrate on board", "cob"),
	hinted("cob", casefile.Grams, "on board", "absorbing|unabsorbed|absorbed|digesting"),
	named("carb_ratio", casefile.GramsPerUnit, "carb|carbohydrate ratio", "icr"),
	named("sensitivity", casefile.MgdlPerUnit, "correction|sensitivity factor", "isf"),
}

// ownNames says what the core metrics may be called. Any other metric goes by its label.
var ownNames = map[casefile.Metric]string{
	"n": "readings", "mean": "mean level", "median": "median level", "sd": "sd", "cv": "cv", "gmi": "gmi", "gri": "gri",
	"active_percent": "coverage", "peak": "peak level", "nadir": "nadir level", "glucose": "level", "rise": "rise", "fall": "fall",
	"hypo_lv1_count": "lows", "hypo_lv2_count": "very_lows", "hyper_lv1_count": "highs", "hyper_lv2_count": "very_highs",
	"low_duration": "low_time", "high_duration": "high_time", "bolus_delay": "delay", "exercise_duration": "exercise_time",
	"sleep_duration": "sleep_time", "carbs": "carbs", "carbs_per_day": "carbs", "cob": "cob", "iob": "iob",
	"bolus": "bolus", "bolus_per_day": "bolus", "bolus_count": "boluses", "basal": "basal", "basal_per_day": "basal",
	"carb_ratio": "carb_ratio", "sensitivity": "sensitivity", "exercise_count": "workouts",
}

func isCore(m casefile.Metric) bool {
	_, _, isShare := m.Bounds()
	return isShare || ownNames[m.Base()] != ""
}

// isStatistic reports whether a metric over several days sums them all up.
// A setting does not, nor does the rise typical of some meals.
func isStatistic(m casefile.Metric) bool {
	unit := m.Describe().Unit
	return isCore(m) && unit != casefile.GramsPerUnit && unit != casefile.MgdlPerUnit && m.Base() != "rise" && m.Base() != "fall"
}

// namesOf lists the meanings that are true of a metric.
func (g *guard) namesOf(m casefile.Metric) []string {
	if names := ownNames[m.Base()]; names != "" {
		return strings.Fields(names)
	}
	if low, high, isShare := m.Bounds(); isShare {
		return shareNames(low, high, g.Person.Target)
	}
	names := []string{string(m.Base()), anyLevel}
	described := m.Base().Describe()
	terms := findTerms(prose.Split(described.Label), meanings)
	if !slices.ContainsFunc(terms, func(t term) bool { return t.unit == described.Unit && !isWeak(t) && t.name != anyLevel }) {
		terms = append(terms, findTerms(prose.Split(described.Meaning), meanings)...)
	}
	for _, t := range terms {
		names = append(names, t.name)
	}
	return names
}

func shareNames(low, high record.Glucose, target record.Target) []string {
	switch {
	case low == 0 && high <= record.VeryLowBelow:
		return []string{"very_low"}
	case high != 0 && high <= record.Standard.Low:
		return []string{"below"}
	case low >= record.VeryHighAbove:
		return []string{"very_high"}
	case high == 0 || low >= target.High:
		return []string{"above"}
	case high < target.High:
		return []string{"tight"}
	}
	return []string{"in_range"}
}

// labelMeanings lets the label of each fact outside the core be recognised.
func labelMeanings(facts casefile.Facts) []meaning {
	var labels []meaning
	for _, f := range facts {
		name := string(f.Metric.Base())
		words := prose.Split(f.Metric.Base().Describe().Label)
		words = words[:slices.IndexFunc(append(words, ","), func(word string) bool { return word == "," || word == "(" })]
		if !isCore(f.Metric) && len(words) > 0 && !slices.ContainsFunc(labels, func(m meaning) bool { return m.name == name }) {
			labels = append(labels, meaning{name, f.Unit, prose.Phrase(words), false})
		}
	}
	return labels
}

// term is a meaning found in a sentence.
type term struct {
	span
	*meaning
}

// findTerms drops a phrase that lies inside a longer one: the "low" of "very low".
func findTerms(w prose.Words, among []meaning) []term {
	var terms []term
	covered := 0
	for i := range w {
		first, longest := len(terms), covered+1
		for k := range among {
			end := among[k].pattern.End(w, i)
			if end > longest {
				terms, longest = terms[:first], end
			}
			if end == longest && end > i {
				terms = append(terms, term{span{i, end}, &among[k]})
			}
		}
		if len(terms) > first {
			covered = longest
		}
	}
	return terms
}
