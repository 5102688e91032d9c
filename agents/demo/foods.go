package demo

import (
	"context"

	"github.com/islet/islet/agents/analytics/foods"
)

func (l *life) tagsFoods(ctx context.Context) error {
	for tag, names := range map[string][]string{
		"takeaway":   {"Pizza", "Burger and fries", "Fish and chips", "Curry and naan"},
		"vegetarian": {"Falafel wrap", "Couscous salad", "Lentil soup and bread", "Mushroom risotto"},
		"shellfish":  {"Stir-fry with rice", "Noodle soup"},
	} {
		for _, name := range names {
			if err := l.data.TagFood(ctx, foods.Key(name), tag); err != nil {
				return err
			}
		}
	}
	return nil
}
