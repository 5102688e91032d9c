package casefile

import (
	"slices"
	"time"

	"github.com/islet/islet/store/record"
)

// Cause is the likeliest reading of one high or low.
type Cause string

// The causes that code refers to. The names appear in JSON, so they never change.
const (
	LateBolus         Cause = "late_bolus"
	MissedBolus       Cause = "missed_bolus"
	CarbsUndercounted Cause = "carbs_undercounted"
	UnloggedFood      Cause = "unlogged_food"
	SlowMeal          Cause = "slow_meal"
	MealRise          Cause = "meal_rise"
	Grazing           Cause = "grazing"
	ReboundAfterLow   Cause = "rebound_after_low"
	InsulinSuspended  Cause = "insulin_suspended"
	SiteFailure       Cause = "site_failure"
	DawnRise          Cause = "dawn_rise"

	StackedBoluses    Cause = "stacked_boluses"
	BolusWithoutCarbs Cause = "bolus_without_carbs"
	MealBolusLow      Cause = "meal_bolus_low"
	FallAfterBolus    Cause = "fall_after_bolus"
	AutomaticInsulin  Cause = "automatic_insulin"
	CompressionLow    Cause = "compression_low"

	Exercise    Cause = "exercise"
	UsualDrift  Cause = "usual_drift"
	NewSensor   Cause = "new_sensor"
	JumpySensor Cause = "jumpy_sensor"
	Illness     Cause = "illness"
	Stress      Cause = "stress"

	Unexplained Cause = "unexplained"
	NoEpisode   Cause = "no_episode"
)

// CauseInfo is one row of the registry of causes.
type CauseInfo struct {
	ID Cause
	// Label names the cause in plain words that lay no blame.
	Label string
	// Highs and Lows say what it can explain.
	Highs, Lows bool
	// Private marks a cause that is not named in what leaves Islet for others to read.
	Private bool
	// OfSensor marks one by which the readings were false, which no trace can prove.
	OfSensor bool
	// Synonyms are what people call it, in lower case.
	Synonyms []string
	// Circumstance is set for a cause that only an entry or a note can show.
	Circumstance *Circumstance
}

// Circumstance is something in a person's life that changes their need for
// insulin for a while. The personal model weighs every row that has one.
type Circumstance struct {
	// Kind is the entry that logs it, if there is one. A note or a meal that
	// mentions one of the row's synonyms also does.
	Kind record.Kind
	// From and Until bound its effect, from the entry's start and from its end.
	From, Until time.Duration
	// Need is the usual change in the need for insulin: 0.3 is three tenths more.
	Need float64
	// Chance is how often it has an effect that shows.
	Chance float64
}

// Causes is the registry.
var Causes = []CauseInfo{
	{ID: LateBolus, Label: "Bolus came after the meal", Highs: true, Synonyms: []string{"late bolus", "bolused late", "bolus timing", "late dose", "prebolus", "pre-bolus"}},
	{ID: MissedBolus, Label: "Meal with no bolus logged", Highs: true, Synonyms: []string{"missed bolus", "missed dose", "forgot to bolus", "forgotten bolus", "no bolus"}},
	{ID: CarbsUndercounted, Label: "More rise than the logged carbs explain", Highs: true, Synonyms: []string{"undercounted", "underestimated", "miscounted", "carb count", "carb counting"}},
	{ID: UnloggedFood, Label: "Looks like food that is not logged", Highs: true, Synonyms: []string{"unlogged food", "unlogged snack", "forgot to log", "something i ate"}},
	{ID: SlowMeal, Label: "Slowly digested meal", Highs: true, Synonyms: []string{
		"slow meal", "fatty", "high fat", "pizza", "burger", "fries", "chips", "fried", "curry", "lasagne", "lasagna", "carbonara",
		"takeaway", "takeout", "kebab", "döner", "burrito", "nachos", "cheese", "pommes",
	}},
	{ID: MealRise, Label: "An ordinary meal that went high", Highs: true, Synonyms: []string{"the meal", "meal spike", "the food"}},
	{ID: Grazing, Label: "Several meals close together", Highs: true, Synonyms: []string{"grazing", "snacking", "second helping"}},
	{ID: ReboundAfterLow, Label: "Rebound after a low", Highs: true, Synonyms: []string{"rebound", "overtreated", "over-treated", "overtreating"}},
	{ID: InsulinSuspended, Label: "Insulin delivery paused", Highs: true, Synonyms: []string{"suspended", "suspend", "pump off", "disconnected", "paused", "zero basal"}},
	{ID: SiteFailure, Label: "Infusion site not working", Highs: true, Synonyms: []string{"bad site", "site failure", "failed site", "bad pod", "occlusion", "kinked cannula", "bent cannula", "bad insulin"}},
	{ID: DawnRise, Label: "Dawn rise", Highs: true, Synonyms: []string{"dawn", "dawn phenomenon", "dawn effect", "feet on the floor"}},

	{ID: StackedBoluses, Label: "Boluses close together", Lows: true, Synonyms: []string{"stacking", "stacked", "rage bolus"}},
	{ID: BolusWithoutCarbs, Label: "Bolus with no food logged", Lows: true, Synonyms: []string{"correction", "overcorrected", "over-corrected", "skipped meal"}},
	{ID: MealBolusLow, Label: "Fall after a meal and its bolus", Lows: true, Synonyms: []string{"meal bolus", "overcounted", "overestimated"}},
	{ID: FallAfterBolus, Label: "Fall while a bolus was acting", Lows: true, Synonyms: []string{"insulin on board", "active insulin"}},
	{ID: AutomaticInsulin, Label: "Fall after the pump's own insulin", Lows: true, Synonyms: []string{"auto correction", "autocorrection", "the loop", "the algorithm", "microbolus", "smb"}},
	{ID: CompressionLow, Label: "Pressure on the sensor", OfSensor: true, Lows: true, Synonyms: []string{"compression", "compression low", "lying on the sensor", "slept on the sensor"}},

	{ID: Exercise, Label: "Exercise", Highs: true, Lows: true, Synonyms: []string{"exercise", "workout", "training", "sport", "activity"}},
	{ID: UsualDrift, Label: "The usual drift at that hour", Highs: true, Lows: true, Synonyms: []string{"drift", "time of day"}},
	{ID: NewSensor, Label: "A new sensor settling", OfSensor: true, Highs: true, Lows: true, Synonyms: []string{"new sensor", "sensor change", "warm-up", "warmup"}},
	{ID: JumpySensor, Label: "Jumpy sensor readings", OfSensor: true, Highs: true, Lows: true, Synonyms: []string{"bad sensor", "sensor error", "noisy sensor", "false reading"}},

	{
		ID: Illness, Label: "Illness", Highs: true,
		Synonyms: []string{
			"ill", "illness", "sick", "unwell", "poorly", "fever", "feverish", "flu", "covid", "infection", "virus", "cough", "coughing",
			"a cold", "head cold", "bad cold", "heavy cold", "stomach bug", "tummy bug", "sore throat", "runny nose", "blocked nose",
			"vomiting", "vomited", "under the weather",
		},
		Circumstance: &Circumstance{Kind: record.Illness, From: -time.Hour, Until: 24 * time.Hour, Need: 0.45, Chance: 0.95},
	},
	{
		ID: Stress, Label: "Stress", Highs: true,
		Synonyms: []string{
			"stress", "stressed", "stressful", "anxious", "anxiety", "nervous", "nerves", "panic", "tense", "upset", "argument",
			"exam", "interview", "deadline", "presentation",
		},
		Circumstance: &Circumstance{Kind: record.Stress, From: -time.Hour, Until: 5 * time.Hour, Need: 0.45, Chance: 0.85},
	},
	{
		ID: "menstrual_cycle", Label: "Menstrual cycle", Highs: true, Private: true,
		Synonyms:     []string{"my period", "period started", "menstrual", "menstruation", "pms", "luteal", "my cycle"},
		Circumstance: &Circumstance{Kind: record.Cycle, From: -5 * 24 * time.Hour, Until: 24 * time.Hour, Need: 0.2, Chance: 0.5},
	},
	{
		ID: "alcohol", Label: "Alcohol", Lows: true, Private: true,
		Synonyms: []string{
			"alcohol", "beer", "beers", "wine", "cider", "gin", "vodka", "whisky", "whiskey", "rum", "prosecco", "champagne",
			"cocktail", "cocktails", "lager", "drunk", "tipsy",
		},
		Circumstance: &Circumstance{From: 2 * time.Hour, Until: 12 * time.Hour, Need: -0.3, Chance: 0.7},
	},

	{ID: Unexplained, Label: "Nothing logged accounts for it"},
	{ID: NoEpisode, Label: "No high or low then"},
}

// Info is the cause's row. Its ID is empty for an unknown cause.
func (c Cause) Info() CauseInfo {
	i := slices.IndexFunc(Causes, func(info CauseInfo) bool { return info.ID == c })
	if i < 0 {
		return CauseInfo{}
	}
	return Causes[i]
}

// Label names the cause in plain words that lay no blame.
func (c Cause) Label() string { return c.Info().Label }

// SharedLabel is the label for a report, which holds none of the person's private entries.
func (c Cause) SharedLabel() string {
	if c.Info().Private {
		return "A personal circumstance in the log"
	}
	return c.Label()
}

// Explains reports whether the cause can lie behind a low, or else a high.
func (c CauseInfo) Explains(low bool) bool {
	if low {
		return c.Lows
	}
	return c.Highs
}
