package belt

import (
	"context"
	"fmt"
	"strings"

	"github.com/islet/islet/agents/analytics/foods"
	"github.com/islet/islet/agents/internal/question"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// menu is an answer from the catalogue.
type menu struct {
	foods.Catalogue
	Output
	// period names the catalogue's days so that it can follow a verb.
	period string
}

func (e *Env) menu(ctx context.Context) (*menu, error) {
	h, labels, err := e.Data.FoodLog(ctx, e.Now)
	return &menu{foods.Build(h, labels), Output{Scope: h.Window}, e.phrase(question.Period{Window: h.Window})}, err
}

func (m *menu) fact(metric casefile.Metric, value float64) casefile.Fact {
	return casefile.NewFact(metric, value, m.Window)
}

func (m *menu) meals(n int) casefile.Fact { return m.fact("meal_count", float64(n)) }

// nothing says what was not found, such as "no such food".
func (m *menu) nothing(what string) Output {
	if len(m.Foods) == 0 {
		return noData(m.Window, NoFoods)
	}
	return noData(m.Window, "I found %s in the log %s. The Foods page lists every name.", what, m.period)
}

// about words a claim in which NAME stands for a food. A name is the person's own
// text, so one that could read as markup or advice is left to the Foods page.
func (m *menu) about(f foods.Food, text string, facts ...casefile.Fact) casefile.Claim {
	if name, ok := Quoted(f.Name); ok && canQuote("After "+name+", glucose rose.", f.Name) {
		if claim := casefile.Say(strings.Replace(text, "NAME", name, 1), facts...); passesGate(claim.Print(record.Mgdl)) {
			m.Quotes = append(m.Quotes, f.Name)
			return claim
		}
	}
	return casefile.Say(strings.Replace(text, "NAME", "a food whose name I could not repeat here", 1), facts...)
}

// item lists a food with its evidence.
func (m *menu) item(f foods.Food, withLate bool) { m.add(Part{Role: Item}, m.evidence(f, withLate)) }

func (m *menu) evidence(f foods.Food, withLate bool) casefile.Claim {
	const notableDip = 15
	s := f.Summary()
	text, facts := "You logged NAME at "+counted(float64(len(f.Meals)), "meal", "meals")+", and I could not measure the rise.", []casefile.Fact{m.meals(len(f.Meals))}
	and := func(sentence string, fact casefile.Fact) {
		text, facts = text+strings.ReplaceAll(sentence, "{0}", fmt.Sprintf("{%d}", len(facts))), append(facts, fact)
	}
	if s.Measured > 0 {
		text, facts = "After NAME, the typical rise was {0}", []casefile.Fact{m.fact("food_rise", s.Rise.Value)}
		and(", across "+counted(float64(s.Measured), "meal", "meals")+".", m.meals(s.Measured))
	}
	if withLate && s.Dip.Value >= notableDip {
		and(" The typical dip was {0}.", m.fact("food_dip", s.Dip.Value))
	}
	if withLate && s.LateRise.Known {
		and(" The typical late rise was {0}", m.fact("food_late_rise", s.LateRise.Value))
		and(", across "+counted(float64(s.LateMeasured), "meal", "meals")+".", m.meals(s.LateMeasured))
	}
	if s.Carbs.Known {
		and(" Typical carbs were {0}.", m.fact("food_carbs", s.Carbs.Value))
	}
	if withLate && s.Lows > 0 {
		and(" A low followed "+counted(float64(s.Lows), "meal", "meals")+".", m.meals(s.Lows))
	}
	if s.Measured > 0 && s.Measured < foods.Few {
		text += " That was too few to show a pattern."
	}
	return m.about(f, text, facts...)
}

const (
	// AllergenCaveat goes with every list that a diet has a say in.
	AllergenCaveat = "I know only meal names and tags, so I cannot vouch for ingredients or allergens."
	// NoFoods is the answer from an empty catalogue.
	NoFoods       = "I found no named meals in the log. The Foods page shows how to add names."
	contextCaveat = "Each rise also reflected everything else that happened around the meal."
)
