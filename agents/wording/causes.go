package wording

import (
	"cmp"
	"strings"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/store/casefile"
)

// reasons word the rows of casefile.Causes to follow "the reason was". A row with none goes by its label.
var reasons = map[casefile.Cause]string{
	casefile.LateBolus:         "a bolus that came after the meal",
	casefile.MissedBolus:       "a meal with no bolus logged",
	casefile.CarbsUndercounted: "a meal that did more than its logged carbs explain",
	casefile.UnloggedFood:      "food that is not in the log",
	casefile.SlowMeal:          "a slowly digested meal",
	casefile.MealRise:          "an ordinary meal",
	casefile.Grazing:           "several meals close together",
	casefile.ReboundAfterLow:   "a rebound after a low",
	casefile.InsulinSuspended:  "a pause in insulin delivery",
	casefile.SiteFailure:       "an infusion site that was not working",
	casefile.DawnRise:          "a dawn rise",
	casefile.StackedBoluses:    "boluses that came close together",
	casefile.BolusWithoutCarbs: "a bolus with no food logged",
	casefile.MealBolusLow:      "a meal and its bolus",
	casefile.FallAfterBolus:    "a bolus that was still acting",
	casefile.AutomaticInsulin:  "insulin that the pump gave by itself",
	casefile.CompressionLow:    "pressure on the sensor",
	casefile.Exercise:          "exercise",
	casefile.UsualDrift:        "your usual drift at that time of day",
	casefile.NewSensor:         "a new sensor that had not settled",
	casefile.JumpySensor:       "jumpy sensor readings",
	casefile.Illness:           "illness",
	casefile.Stress:            "stress",
	"menstrual_cycle":          "the time of your menstrual cycle",
	"alcohol":                  "alcohol",
	casefile.Unexplained:       "something that is not on record",
	casefile.NoEpisode:         "no high or low",
}

// Likelihood is a probability in words.
type Likelihood int

// LikelihoodOf grades a probability.
func LikelihoodOf(probability float64) Likelihood {
	switch {
	case probability >= 0.8:
		return 2
	case probability >= 0.55:
		return 1
	}
	return 0
}

func init() {
	for _, info := range casefile.Causes {
		reasons[info.ID] = cmp.Or(reasons[info.ID], strings.ToLower(info.Label))
	}
	enumeration(reasons)
	enumeration(map[Likelihood]string{0: "may have been", 1: "was probably", 2: "was very likely"})
	enumeration(map[causes.Evidence]string{
		causes.Glucose: "From the glucose alone", causes.Food: "With the meals added", causes.Insulin: "With the insulin added", causes.Everything: "With the whole record",
	})
	enumeration(map[causes.Objection]string{
		causes.OtherSide:   "it moves glucose the other way",
		causes.Denied:      "what you told me rules it out",
		causes.CannotSee:   "the record does not hold the kind of data that would show it",
		causes.NotOnRecord: "the record shows no sign of it then",
		causes.CameLater:   "there may have been some, but only after the high had begun",
		causes.PoorFit:     "it does not fit the size and timing of the move",
		causes.Outweighed:  "it accounts for less of the move",
	})
	enumeration(map[causes.Blind]string{
		causes.NoFoodLog:       "Little or no food is logged for that time, so I could not weigh meals.",
		causes.NoBolusLog:      "The record holds no boluses for that time, so I could not weigh them.",
		causes.SummedInsulin:   "The record has the pump's own insulin only as a daily total, so its timing is my estimate.",
		causes.DoubtfulInsulin: "A dose around then is of unknown kind or length, so I could not weigh it.",
		causes.Gap:             "A sensor gap may hide how it began.",
		causes.SensorLimit:     "Glucose reached the end of the sensor's range, so the true extreme is unknown.",
		causes.ShortRecord:     "I have under a week of your readings to go by, so I am less sure.",
	})
}

// The verdict on one high or low, and on its rivals.
var (
	ReasonWas = sentence[func(side casefile.Direction, likelihood Likelihood, cause casefile.Cause) Claim]("reason_was",
		"The reason for this {side} {likelihood} {cause}.")
	ReasonWasOr = sentence[func(side casefile.Direction, likelihood Likelihood, cause, rival casefile.Cause) Claim]("reason_was_or",
		"The reason for this {side} {likelihood} {cause}, or else {rival}.")
	ReasonGiven = sentence[func(side casefile.Direction, cause casefile.Cause) Claim]("reason_given",
		"Going by what you told me, the reason for this {side} was {cause}.")
	NoReason       = sentence[func(side casefile.Direction) Claim]("no_reason", "Nothing logged accounts for this {side}.")
	NoReasonOr     = sentence[func(side casefile.Direction, rival casefile.Cause) Claim]("no_reason_or", "Nothing logged accounts for this {side}, though it could have been {rival}.")
	NotTheCause    = sentence[func(cause casefile.Cause, objection causes.Objection) Claim]("not_the_cause", "The likeliest reason is not {cause}: {objection}.")
	LessLikely     = sentence[func(cause casefile.Cause) Claim]("less_likely", "The reason is less likely to have been {cause}.")
	CannotTell     = sentence[func(cause casefile.Cause, objection causes.Objection) Claim]("cannot_tell", "I cannot tell whether it was {cause}: {objection}.")
	CannotSee      = sentence[func(blind causes.Blind) Claim]("cannot_see", "{blind}")
	LeadsSoFar     = sentence[func(evidence causes.Evidence, cause casefile.Cause) Claim]("leads_so_far", "{evidence}, the likeliest reason is {cause}.")
	Hypothesis     = sentence[func(cause casefile.Cause) Claim]("hypothesis", "{cause}.")
	ReasonForWhole = sentence[func(side casefile.Direction, cause casefile.Cause) Claim]("reason_for_whole", "For the {side} as a whole, the likeliest reason is {cause}.")
)

// The course of a high or low.
var (
	MovedFromTo = sentence[func(rose bool, start Fact, from Moment, extreme Fact, to Moment) Claim]("moved_from_to",
		"Glucose {rose:rose|fell} from {start} at {from:clock} to {extreme} at {to:clock} on {to:date}.")
	FoodAndInsulinDid = sentence[func(food, insulin Fact) Claim]("food_and_insulin_did",
		"Over that time I estimate that food added about {food}, and insulin took off about {insulin}.")
	FoodDid       = sentence[func(food Fact) Claim]("food_did", "Over that time I estimate that food added about {food}.")
	InsulinDid    = sentence[func(insulin Fact) Claim]("insulin_did", "Over that time I estimate that insulin took off about {insulin}.")
	OthersDid     = sentence[func(rose bool, effect Fact) Claim]("others_did", "All else that I could account for {rose:added|took off} about {effect}.")
	LeftOver      = sentence[func(rest Fact) Claim]("left_over", "About {rest} of the move is unaccounted for.")
	MovedAgain    = sentence[func(rose bool, start Fact, at Moment) Claim]("moved_again", "It {rose:rose|fell} again from {start} at {at:clock}.")
	RoseAgainWith = sentence[func(start Fact, at Moment, logged bool, food Moment) Claim]("rose_again_with",
		"It rose again from {start} at {at:clock}, {logged:with the meal logged at|as if from food at about} {food:clock}.")
	SeveralMoves = sentence[func(side casefile.Direction, count Fact, rose bool, extreme Fact, at Moment) Claim]("several_moves",
		"This {side} had {count} separate {rose:rises|falls}, and {rose:its peak|its lowest reading} was {extreme} at {at:clock}.")
)

// What a cause rests on.
var (
	CarbsLoggedAt = sentence[func(carbs Fact, at Moment) Claim]("carbs_logged_at", "A meal of {carbs} was logged at {at:clock}.")
	FoodLoggedAt  = sentence[func(at Moment) Claim]("food_logged_at", "Food was logged at {at:clock}.")
	BolusCameLate = sentence[func(delay Fact) Claim]("bolus_came_late", "The bolus came {delay} after it.")
	EnteredLate   = sentence[func(eaten, bolused Moment) Claim]("entered_late",
		"The rise points to food at about {eaten:clock}, and the meal was entered later, with its bolus at {bolused:clock}.")
	EatenEarlier   = sentence[func(at Moment) Claim]("eaten_earlier", "The rise suggests that it was eaten at about {at:clock}.")
	NoBolusWithIt  = fixed("no_bolus_with_it", "No bolus was logged with it.")
	LikeMealsRose  = sentence[func(count, rise Fact) Claim]("like_meals_rose", "After {count} other meals of about that size, your usual rise was {rise}.")
	LikeMealsWent  = sentence[func(count, high Fact) Claim]("like_meals_went", "Of {count} other meals of about that size, {high} also went above your range.")
	EffectCameLate = fixed("effect_came_late", "Much of its effect seems to have come hours later.")
	MealsCameTo    = sentence[func(count, carbs Fact, stretch Stretch) Claim]("meals_came_to", "The log shows {count} sittings with {carbs} of carbs in all, {stretch:clock}.")
	LooksLikeFood  = sentence[func(at Moment) Claim]("looks_like_food", "The trace points to food at about {at:clock}, and nothing logged then is enough to account for it.")
	LoggedTooLate  = sentence[func(at Moment) Claim]("logged_too_late", "The food logged at {at:clock} came after the high had begun.")
	LowCameFirst   = sentence[func(lowest Fact, at Moment) Claim]("low_came_first", "Glucose had been down to {lowest} at {at:clock}.")
	TreatmentGuess = sentence[func(at Moment) Claim]("treatment_guess", "The rise looks like food at about {at:clock}, though none is logged.")
	BasalPaused    = sentence[func(byLoop bool, length Fact, stretch Stretch) Claim]("basal_paused",
		"{byLoop:The loop held basal back|Basal delivery was stopped or far below its usual rate} for {length}, {stretch:clock}.")
	InsulinSeemedWeak = sentence[func(at Moment) Claim]("insulin_seemed_weak", "From about {at:clock}, glucose behaved as if little of the logged insulin was arriving.")
	SiteChangedAt     = sentence[func(at Moment) Claim]("site_changed_at", "A site change was logged at {at:clock}.")
	PausedBefore      = sentence[func(length Fact, stretch Stretch) Claim]("paused_before",
		"Basal had been stopped or far below its usual rate for {length} in all, {stretch:clock}, which may have played a part.")
	PumpWasBlocked    = sentence[func(at Moment) Claim]("pump_was_blocked", "The pump logged an alarm for no delivery at {at:clock}.")
	InExerciseMode    = sentence[func(stretch Stretch) Claim]("in_exercise_mode", "The pump was in its exercise mode {stretch:clock}.")
	NoBolusActing     = fixed("no_bolus_acting", "No logged bolus had much effect during the fall.")
	RoseAtDawn        = fixed("rose_at_dawn", "The climb came in the early morning, and was more gradual than one from food.")
	DriftsThen        = sentence[func(rose bool) Claim]("drifts_then", "Over recent weeks your glucose has tended to {rose:rise|fall} at that time of day.")
	BolusesCameTo     = sentence[func(count, units Fact, stretch Stretch) Claim]("boluses_came_to", "The log shows {count} boluses that came to {units}, {stretch:clock}.")
	UnitsAlone        = sentence[func(units Fact, at Moment) Claim]("units_alone", "A bolus of {units} was logged at {at:clock} with no food.")
	BolusAlone        = sentence[func(at Moment) Claim]("bolus_alone", "A bolus was logged at {at:clock} with no food.")
	BolusWasActing    = sentence[func(at Moment) Claim]("bolus_was_acting", "The bolus logged at {at:clock} was acting during the fall.")
	PumpAdded         = fixed("pump_added", "The pump had been adding insulin of its own, which went on acting during the fall.")
	ExercisedThen     = sentence[func(length Fact, stretch Stretch) Claim]("exercised_then", "The log shows {length} of exercise, {stretch:clock}.")
	ExercisedAt       = sentence[func(at Moment) Claim]("exercised_at", "Exercise was logged at {at:clock}.")
	DippedAndReturned = sentence[func(stretch Stretch) Claim]("dipped_and_returned", "The reading dipped suddenly and came back, {stretch:clock}, while you were likely asleep.")
	SensorWasFresh    = sentence[func(at Moment) Claim]("sensor_was_fresh", "The readings began again at {at:clock}, after a gap like a sensor's warm-up.")
	TraceWasRagged    = fixed("trace_was_ragged", "The readings around it jumped about far more than yours usually do.")
	MayHaveBeenReal   = sentence[func(side casefile.Direction) Claim]("may_have_been_real", "The trace alone cannot show that the {side} was false.")
	EntryPointsTo     = sentence[func(at Moment, cause casefile.Cause) Claim]("entry_points_to", "An entry {at} points to {cause}.")
)

// The reasons for many highs or lows.
var (
	CommonestReason = sentence[func(sought Sought, when When, cause casefile.Cause, count, total Fact) Claim]("commonest_reason",
		"The commonest reason that I found for your {sought:s} {when} is {cause}, in {count} of {total}.")
	NoCommonReason = sentence[func(total Fact, sought Sought, when When) Claim]("no_common_reason",
		"No single reason stands out among the {total} {sought:s} that I looked at {when}.")
	MostlyUnexplained = sentence[func(count, total Fact, sought Sought, when When) Claim]("mostly_unexplained",
		"Nothing logged accounts for {count} of the {total} {sought:s} that I looked at {when}.")
	ReasonInNone = sentence[func(total Fact, sought Sought, when When, cause casefile.Cause) Claim]("reason_in_none",
		"I looked at {total} {sought:s} {when}, and found none whose likeliest reason was {cause}.")
	ReasonInSome = sentence[func(count, total Fact, sought Sought, when When, cause casefile.Cause) Claim]("reason_in_some",
		"In {count} of {total} {sought:s} {when}, the likeliest reason was {cause}.")
	ReasonCounted      = sentence[func(count Fact, cause casefile.Cause) Claim]("reason_counted", "In {count:episode|episodes}, the likeliest reason was {cause}.")
	LatestBegan        = sentence[func(several bool, at Moment) Claim]("latest_began", "{several:The latest|It} began {at}.")
	ReasonThere        = sentence[func(cause casefile.Cause) Claim]("reason_there", "The likeliest reason was {cause}.")
	SomeRanOn          = fixed("some_ran_on", "Some of those episodes began earlier, and ran on into that time.")
	OnlyTheLatest      = fixed("only_the_latest", "That is a long time, so I looked only at its latest three months.")
	NothingLikeIt      = sentence[func(when When) Claim]("nothing_like_it", "I found nothing much like it {when}.")
	OthersLikeIt       = sentence[func(count Fact, when When) Claim]("others_like_it", "I found {count:other|others} like it {when}, by time of day, size and length.")
	TheClosest         = fixed("the_closest", "These were the closest.")
	UnloggedHasNoBolus = fixed("unlogged_has_no_bolus", "I counted food that is not in the log, since no bolus was logged for it either.")
)

var traceCannotProve = fixed("trace_cannot_prove", "The trace alone cannot show that a reading was false.")

// SensorDoubt must follow any sentence that puts episodes down to a cause. It is zero unless that is sensor trouble.
func SensorDoubt(cause casefile.Cause) Claim {
	if cause.Info().OfSensor {
		return traceCannotProve
	}
	return Claim{}
}
