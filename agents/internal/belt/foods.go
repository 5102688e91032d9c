package belt

import (
	"cmp"
	"context"
	"fmt"

	"github.com/islet/islet/agents/analytics/foods"
	"github.com/islet/islet/store/record"
)

// The names of the tools that read the catalogue of foods.
const (
	SearchFoods      = "search_foods"
	FoodDetails      = "food_details"
	RelatedFoods     = "related_foods"
	RecommendForUser = "recommend_for_user"
)

// FoodFilter is the arguments of RecommendForUser.
type FoodFilter struct {
	Words string  `json:"words,omitempty" jsonschema:"only foods whose name or tags have these words"`
	Meal  string  `json:"meal,omitempty" jsonschema:"only as eaten at this meal"`
	Under float64 `json:"carbs_under,omitempty" jsonschema:"typical carbs below this, in grams"`
	Over  float64 `json:"carbs_over,omitempty" jsonschema:"typical carbs above this, in grams"`
	Diet  string  `json:"diet,omitempty" jsonschema:"what the question rules out, like: vegetarian, no nuts"`
}

// FoodSearchArgs is the arguments of SearchFoods.
type FoodSearchArgs struct {
	FoodFilter
	Order foods.Order `json:"order,omitempty" jsonschema:"default is most_eaten"`
}

// FoodArgs is the arguments of FoodDetails and RelatedFoods.
type FoodArgs struct {
	Name string `json:"name" jsonschema:"the food, as the person names it"`
}

func foodTools() []Tool {
	search := New(SearchFoods, "Lists the person's own foods, from the last year of their log, with the typical rise after each.", searchFoods)
	recommend := New(RecommendForUser, "The person's own meals that went most smoothly, less those that their remembered preferences rule out. "+
		"Always pass on its caveat about allergens.", recommendFoods)
	tools := []Tool{
		choosing(choosing(search, "meal", foods.Sittings()...), "order", foods.Orders()...),
		New(FoodDetails, "One of the person's foods: its typical carbs, rise and late rise, and the meals that those rest on.", foodDetails),
		New(RelatedFoods, "The person's foods that are like one of them, by name, tags or size.", relatedFoods),
		choosing(recommend, "meal", foods.Sittings()...),
	}
	for i, t := range tools {
		tools[i] = t.examining(Glucose, Meals, Similar).needing(record.Meal, record.Note)
	}
	return tools
}

func (f FoodFilter) query() (foods.Query, error) {
	q := foods.Query{Words: f.Words, Sitting: f.Meal, Under: f.Under, Over: f.Over, Diet: foods.ReadDiet(f.Diet)}
	switch {
	case f.Under < 0 || f.Over < 0:
		return q, BadArguments("`carbs_under` and `carbs_over` are grams, and cannot be negative.")
	case f.Diet != "" && len(q.Diet.Avoids) == 0:
		return q, BadArguments("Give `diet` like: vegan, no nuts, gluten free, allergic to kiwi. Leave it out if the question rules nothing out.")
	}
	return q, oneOf("meal", f.Meal, foods.Sittings()...)
}

var orderWords = map[foods.Order]string{
	foods.MostEaten: "the commonest", foods.SmallestRise: "the smallest rise", foods.LargestRise: "the largest rise", foods.LargestLateRise: "the largest late rise",
}

func searchFoods(ctx context.Context, env *Env, args FoodSearchArgs) (Output, error) {
	q, err := args.query()
	if err = cmp.Or(err, oneOf("order", args.Order, foods.Orders()...)); err != nil {
		return Output{}, err
	}
	q.Order = cmp.Or(args.Order, foods.MostEaten)
	m, err := env.menu(ctx)
	found := m.Search(q)
	if err != nil {
		return Output{}, err
	}
	if len(found) == 0 {
		m.Output = m.nothing("no such food")
	} else {
		m.listFound(found, q.Order)
	}
	if args.Diet != "" || args.Words != "" {
		m.warn(AllergenCaveat)
	}
	return m.Output, nil
}

func (m *menu) listFound(found []foods.Food, order foods.Order) {
	const most = 8
	n := float64(len(found))
	m.say(fmt.Sprintf("I found %s in the log %s.", counted(n, "matching food", "matching foods"), m.period), m.fact("food_count", n))
	if len(found) > 1 {
		m.say("I listed " + orderWords[order] + " first.")
	}
	for _, f := range found[:min(len(found), most)] {
		m.item(f, order == foods.LargestLateRise)
	}
	if m.Cut = len(found) > most; m.Cut {
		m.warn("The Foods page lists the rest.")
	}
	m.warn(contextCaveat)
}

// withFood answers about the food that a name picks out, or lists the several that it could mean.
func withFood(ctx context.Context, env *Env, name string, answer func(*menu, foods.Food)) (Output, error) {
	const most = 8
	if foods.Key(name) == "" {
		return Output{}, BadArguments("Give `name`, such as pizza. " + SearchFoods + " lists the names.")
	}
	m, err := env.menu(ctx)
	found := m.Search(foods.Query{Words: name})
	if f, exact := m.Find(foods.Key(name)); exact {
		found = []foods.Food{f}
	}
	switch {
	case err != nil || len(found) == 0:
		return m.nothing("no food with that name"), err
	case len(found) == 1:
		answer(m, found[0])
	default:
		m.say(fmt.Sprintf("That name matched several foods in the log %s.", m.period))
		for _, f := range found[:min(len(found), most)] {
			m.item(f, true)
		}
	}
	m.warn(contextCaveat)
	return m.Output, nil
}

func foodDetails(ctx context.Context, env *Env, args FoodArgs) (Output, error) {
	return withFood(ctx, env, args.Name, (*menu).describe)
}

func (m *menu) describe(f foods.Food) {
	s := f.Summary()
	m.add(Part{}, m.about(f, fmt.Sprintf("You logged NAME at %s %s.", counted(float64(len(f.Meals)), "meal", "meals"), m.period), m.meals(len(f.Meals))))
	if s.Measured > 0 {
		m.add(Part{}, m.evidence(f, true))
	}
	if s.Measured > 0 && !s.LateRise.Known {
		m.say("No meal was followed for long enough to show a late rise.")
	}
	for reason, n := range s.LeftOut {
		if n > 0 {
			m.warn("I left out "+counted(float64(n), "meal", "meals")+" that "+foods.Exclusion(reason).Label()+".", m.meals(n))
		}
	}
}

func relatedFoods(ctx context.Context, env *Env, args FoodArgs) (Output, error) {
	return withFood(ctx, env, args.Name, func(m *menu, f foods.Food) {
		related, text := m.Related(f), "These foods were the most like NAME, by name, tags or size, %s."
		if len(related) == 0 {
			text = "No other food was much like NAME, by name, tags or size, %s."
		}
		m.add(Part{}, m.about(f, fmt.Sprintf(text, m.period)))
		for _, other := range related {
			m.item(other, false)
		}
	})
}
