package casefile

// Cause is the likeliest reading of one high or low.
type Cause string

// The causes. The names appear in JSON, so they never change.
const (
	LateBolus         Cause = "late_bolus"
	MissedBolus       Cause = "missed_bolus"
	CarbsUndercounted Cause = "carbs_undercounted"
	InsulinSuspended  Cause = "insulin_suspended"
	ReboundAfterLow   Cause = "rebound_after_low"
	DawnRise          Cause = "dawn_rise"
	SlowMeal          Cause = "slow_meal"
	SiteFailure       Cause = "site_failure"
	Illness           Cause = "illness"
	Stress            Cause = "stress"
	// MealRise is a rise after a logged meal that no more particular cause accounts for.
	MealRise Cause = "meal_rise"

	StackedBoluses    Cause = "stacked_boluses"
	BolusWithoutCarbs Cause = "bolus_without_carbs"
	Exercise          Cause = "exercise"
	CompressionLow    Cause = "compression_low"
	// MealBolusLow is a low after a meal whose bolus outlasted its carbs.
	MealBolusLow Cause = "meal_bolus_low"
	// FallAfterBolus is a low under a loop's automatic boluses, or under a bolus
	// whose food Islet cannot see.
	FallAfterBolus Cause = "fall_after_bolus"

	Unexplained Cause = "unexplained"
	NoEpisode   Cause = "no_episode"
)

var causeLabels = map[Cause]string{
	LateBolus:         "Bolus came after the meal",
	MissedBolus:       "Meal with no bolus logged",
	CarbsUndercounted: "More rise than the logged carbs explain",
	InsulinSuspended:  "Insulin delivery paused",
	ReboundAfterLow:   "Rebound after a low",
	DawnRise:          "Dawn rise",
	SlowMeal:          "Slowly digested meal",
	SiteFailure:       "Infusion site not working",
	Illness:           "Illness",
	Stress:            "Stress",
	MealRise:          "Rise after a meal",
	StackedBoluses:    "Boluses close together",
	BolusWithoutCarbs: "Bolus with no food logged",
	Exercise:          "Exercise",
	CompressionLow:    "Pressure on the sensor",
	MealBolusLow:      "Fall after a meal and its bolus",
	FallAfterBolus:    "Fall while a bolus was acting",
	Unexplained:       "Nothing logged accounts for it",
	NoEpisode:         "No high or low then",
}

// Label names the cause in plain words that lay no blame.
func (c Cause) Label() string { return causeLabels[c] }
