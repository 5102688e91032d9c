package casefile

var foodMetrics = map[Metric]Description{
	"food_count":     {"Foods", Count, "How many foods in your catalogue matched."},
	"food_rise":      {"Typical rise", Mgdl, "The median rise from the start of a meal with this food to the highest reading in the next three hours."},
	"food_dip":       {"Typical dip", Mgdl, "The median distance from the start of a meal with this food down to the lowest reading in the next three hours."},
	"food_late_rise": {"Typical late rise", Mgdl, "The median of the largest climb between three and five hours after a meal with this food."},
	"food_carbs":     {"Typical carbs", Grams, "The median carbohydrate logged for a meal with this food, with anything eaten beside it."},
}
