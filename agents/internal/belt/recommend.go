package belt

import (
	"context"
	"fmt"
	"strings"

	"github.com/islet/islet/agents/analytics/foods"
	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/store/casefile"
)

// diet is what the person has said that they do not eat, with the memories that say so.
func (e *Env) diet(ctx context.Context) (diet foods.Diet, from []casefile.Memory, err error) {
	const all = 1000
	for _, kind := range []casefile.MemoryKind{casefile.Preference, casefile.PersonalFact} {
		said, err := e.Data.ActiveMemories(ctx, kind, all)
		if err != nil {
			return diet, nil, err
		}
		for _, m := range said {
			if own := foods.ReadDiet(memory.Screen(m, e.person().Unit).Text); len(own.Avoids) > 0 {
				diet, from = diet.With(own), append(from, m)
			}
		}
	}
	return diet, from, nil
}

func recommendFoods(ctx context.Context, env *Env, args FoodFilter) (Output, error) {
	const most = 5
	q, err := args.query()
	if err != nil {
		return Output{}, err
	}
	remembered, from, err := env.diet(ctx)
	if err != nil {
		return Output{}, err
	}
	m, err := env.menu(ctx)
	if err != nil || len(m.Foods) == 0 {
		return m.nothing("no food"), err
	}
	asked := q.Diet
	q.Diet = foods.Diet{}
	unrestricted, _ := m.Smoothest(q)
	q.Diet = asked.With(remembered)
	smoothest, oftenLow := m.Smoothest(q)
	if m.NoData = len(smoothest) == 0; m.NoData {
		m.say(fmt.Sprintf("I found no such food with enough measured meals to rank %s.", m.period))
	} else {
		m.say(fmt.Sprintf("Of the foods that you logged %s, these went most smoothly, going by the rise, the dip and the late rise.", m.period))
	}
	for _, f := range smoothest[:min(len(smoothest), most)] {
		m.item(f, true)
	}
	m.explainDiet(from, len(unrestricted)-len(smoothest))
	if n := float64(oftenLow); n > 0 {
		m.warn("I left out "+counted(n, "food", "foods")+" after which a low often came.", m.fact("food_count", n))
	}
	if !m.NoData {
		m.warn(contextCaveat + " Another day may go differently.")
	}
	m.warn(AllergenCaveat)
	return m.Output, nil
}

func (m *menu) explainDiet(from []casefile.Memory, ruledOut int) {
	m.Recall.Used = from
	for _, said := range from {
		text := "I also applied a preference that the Memory page shows."
		// The gate can take "I don't eat fish" for advice, so only its subject may be repeatable.
		subject := strings.Join(foods.ReadDiet(said.Text).Avoids, ", ")
		for _, form := range [][2]string{{"You told me that you avoided ", subject}, {"You told me: ", said.Text}} {
			if quoted, ok := Quoted(form[1]); ok && canQuote(form[0]+quoted+".", form[1]) && passesGate(form[0]+quoted+".") {
				text, m.Quotes = form[0]+quoted+".", append(m.Quotes, form[1])
			}
		}
		m.warn(text)
	}
	if len(from) == 0 {
		m.warn("I found no diet or allergy in memory.")
	}
	if n := float64(ruledOut); n > 0 {
		m.warn("I left out "+counted(n, "food", "foods")+" whose name or tags did not fit.", m.fact("food_count", n))
	}
}
