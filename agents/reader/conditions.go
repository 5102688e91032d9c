package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/intents"
	"github.com/islet/islet/agents/internal/words"
	"github.com/islet/islet/agents/query"
	"github.com/islet/islet/agents/reader/internal/message"
	"github.com/islet/islet/agents/reader/internal/when"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// followed are the conditions that keep only the episodes after some entry.
var followed = map[string]record.Kind{"after_exercise": record.Exercise, "with_exercise": record.Exercise, "after_bolus": record.Bolus, "after_meal": record.Meal}

var (
	// besideValue shows that a number with no mark is a condition's all the same.
	besideValue = words.Compile(aboveWords+"|"+belowWords+"|after|before|than|at #|midnight", "# g|gram(s)|carbs|percent|h|hour(s)|min|minute(s)|am|pm")
	more        = words.Compile(aboveWords+" #", "high|higher|more|heavy|big carb(s)")
	fewer       = words.Compile(belowWords+" #", "low|lower|less|fewer carb(s)", "keto|light|lighter", "eat less")
)

// takeCondition reads the days, nights or meals that a question keeps to, with their value.
func (d *draft) takeCondition() {
	id, last := d.intent.If, d.Last.Query.Condition
	switch {
	case id == "noted", id == "" && d.asksOfGlucose():
		id = cmp.Or(conditionNamed(d.m), id)
	case id != "high_carb_day":
	case !d.m.Has(more) && (d.m.Has(fewer) || last.ID == query.CarbsBelow):
		id = query.CarbsBelow
	default:
		id = query.CarbsAbove
	}
	row, found := query.FindCondition(id)
	if !found {
		return
	}
	c := casefile.Condition{ID: id, Per: casefile.Occasion(d.intent.Per)}
	switch row.Takes {
	case query.TakesNothing:
	case query.TakesWords:
		c.Value.Words = d.takeName()
		if c.Value.Words == "" {
			return
		}
	default:
		values := append(d.takeOperands(row.Takes), 0, 0)
		c.Value.Number = values[0]
		if row.Takes == query.TakesCount {
			c.Against.Number = values[1]
		}
	}
	switch {
	case c.Value != casefile.Operand{}:
	case last.ID == id && d.intent.LeansBack():
		c.Value, c.Against = last.Value, last.Against
	case id == "site_day":
		c.Value.Number = 1 // A fresh one, since old_site has the rest.
	}
	d.Query.Condition = c
}

// asksOfGlucose holds of a plain figure or comparison of readings, in which a condition's own name can mean nothing else.
func (d *draft) asksOfGlucose() bool {
	ofReadings := slices.Contains([]string{"", "glucose", "range", "tight", "low", "high", "swing", "rise"}, d.intent.Of)
	return (d.intent.Ask == "figure" || d.intent.Ask == "compare") && ofReadings && d.intent.Pick == "" && d.intent.Stat != "days"
}

// conditionNamed takes a condition by a synonym in the registry, so that one which the corpus does not teach can be asked for.
func conditionNamed(m *message.Message) string {
	for _, c := range query.Conditions() {
		for _, name := range c.Synonyms {
			if m.Took(words.Literal(message.New(name).Plain())) {
				return c.ID
			}
		}
	}
	return ""
}

// takeOperands reads the numbers that are marked as a name or, if none is, those that are no time of the question.
func (d *draft) takeOperands(takes query.Takes) (values []float64) {
	for _, mustBeMarked := range []bool{true, false} {
		for i, word := range d.m.Left {
			isMarked, isTime := d.marks[i][intents.Name] >= mayBeMarked, d.marks[i][intents.Time] >= isMarked
			if !words.IsNumeral(word) && word != "midnight" || mustBeMarked && !isMarked || !mustBeMarked && isTime && takes != query.TakesClock {
				continue
			}
			if !mustBeMarked && takes != query.TakesCount && !besideValue.In(d.m.All[max(i-2, 0):min(i+2, len(d.m.All))]) {
				continue
			}
			value := d.operand(takes, d.m.Left[i:min(i+2, len(d.m.Left))])
			if value > 0 {
				values = append(values, value)
				d.m.Drop(i, i+1)
			}
		}
		if len(values) > 0 {
			break
		}
	}
	return values
}

// operand is zero for a number, with the word after it, that cannot be one of its sort.
func (d *draft) operand(takes query.Takes, said []string) float64 {
	value, _ := words.Value(said[0])
	largest := map[query.Takes]float64{query.TakesCount: 20, query.TakesPercent: 100, query.TakesGrams: 1000, query.TakesHours: 12, query.TakesMinutes: 180}
	switch {
	case takes == query.TakesGlucose:
		g, plausible := levelOf(said[0], "")
		return map[bool]float64{true: float64(g)}[plausible]
	case takes == query.TakesClock:
		clock, isClock := when.Read(message.New("tonight at "+strings.Join(said, " ")), d.clock()).TimeOfDay()
		return map[bool]float64{true: cmp.Or(clock, day).Minutes()}[isClock]
	case value > largest[takes], slices.Contains([]string{"days", "weeks", "months"}, said[len(said)-1]) && takes != query.TakesCount:
		return 0
	}
	return value
}
