// Package question reads an everyday question into a Query, by composing a
// measure, a period, a filter and a comparison from tables of vocabulary. Every
// word must find a place, or the question is refused. It does no I/O.
package question

import (
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

// Intent is the sort of answer that a question calls for.
type Intent string

// The intents.
const (
	Figure      Intent = "figure"
	Compare     Intent = "compare"
	Series      Intent = "series"
	Overview    Intent = "overview"
	Changes     Intent = "changes"
	Episodes    Intent = "episodes"
	OneEpisode  Intent = "one_episode"
	Why         Intent = "why"
	Recurring   Intent = "recurring"
	Similar     Intent = "similar"
	Reading     Intent = "reading"
	Log         Intent = "log"
	Settings    Intent = "settings"
	OnBoard     Intent = "on_board"
	Meals       Intent = "meals"
	Corrections Intent = "corrections"
	Activity    Intent = "activity"
	Search      Intent = "search"
	Gaps        Intent = "gaps"
)

// Measure names a figure that can be worked out for any period. Tools take these names.
type Measure string

// The measures.
const (
	Mean     Measure = "mean"
	Median   Measure = "median"
	SD       Measure = "sd"
	CV       Measure = "cv"
	GMI      Measure = "gmi"
	GRI      Measure = "gri"
	Peak     Measure = "peak"
	Nadir    Measure = "nadir"
	Readings Measure = "readings"
	Coverage Measure = "coverage"

	InRange      Measure = "time_in_range"
	InTightRange Measure = "time_in_tight_range"
	OutOfRange   Measure = "time_out_of_range"
	TimeLow      Measure = "time_low"
	TimeVeryLow  Measure = "time_very_low"
	TimeHigh     Measure = "time_high"
	TimeVeryHigh Measure = "time_very_high"
	// TimeAt and Crossings go by the question's own Limits.
	TimeAt    Measure = "time_at"
	Crossings Measure = "crossings"

	Lows       Measure = "lows"
	VeryLows   Measure = "very_lows"
	Highs      Measure = "highs"
	VeryHighs  Measure = "very_highs"
	LowLength  Measure = "mean_low_length"
	HighLength Measure = "mean_high_length"

	Carbs         Measure = "carbs"
	CarbsPerDay   Measure = "carbs_per_day"
	MealCount     Measure = "meals"
	MeanMeal      Measure = "mean_meal"
	LargestMeal   Measure = "largest_meal"
	SmallestMeal  Measure = "smallest_meal"
	Bolus         Measure = "bolus"
	BolusPerDay   Measure = "bolus_per_day"
	Boluses       Measure = "boluses"
	BolusesPerDay Measure = "boluses_per_day"
	MeanBolus     Measure = "mean_bolus"
	LargestBolus  Measure = "largest_bolus"
	SmallestBolus Measure = "smallest_bolus"
	Basal         Measure = "basal"
	BasalPerDay   Measure = "basal_per_day"
	Insulin       Measure = "insulin"
	InsulinPerDay Measure = "insulin_per_day"

	Workouts       Measure = "workouts"
	ExerciseTime   Measure = "exercise_time"
	MeanWorkout    Measure = "mean_workout"
	LongestWorkout Measure = "longest_workout"
	MeanSleep      Measure = "mean_sleep"
	SiteChanges    Measure = "site_changes"
)

// Pick chooses one of several episodes, entries or groups.
type Pick string

// The picks. An episode's Highest or Lowest is the furthest out of range.
const (
	Latest   Pick = "latest"
	First    Pick = "first"
	Longest  Pick = "longest"
	Shortest Pick = "shortest"
	Highest  Pick = "highest"
	Lowest   Pick = "lowest"
)

// Grouping is how a series divides its period.
type Grouping string

// The groupings.
const (
	ByDay       Grouping = "day"
	ByWeek      Grouping = "week"
	ByMonth     Grouping = "month"
	ByWeekday   Grouping = "weekday"
	ByPartOfDay Grouping = "part_of_day"
	ByHour      Grouping = "hour"
)

// Limits are a question's own thresholds. An open side is zero.
type Limits struct{ Above, Below record.Glucose }

// Query is a question as it was understood.
type Query struct {
	Intent   Intent
	Measures []Measure
	Limits   Limits
	// AsDuration asks for a share of time in hours and minutes.
	AsDuration bool

	// Period is always set, and Other for a comparison.
	Period, Other Period
	// At is the moment asked about, if there is one.
	At time.Time
	// YearAssumed says that a date came with no year.
	YearAssumed bool

	// Side is empty where either a high or a low will do.
	Side   episodes.Kind
	Level2 bool
	// Near is a value that the episode is said to have reached.
	Near record.Glucose
	Pick Pick
	By   Grouping
	// Kind is the sort of entry asked for, or that which an episode followed.
	Kind record.Kind
	// Setting is "basal", "carb_ratio" or "sensitivity", or empty for them all.
	Setting string
	// Words are the person's own, to look for among notes and names of meals.
	Words string
}

// Context is what a question is read against.
type Context struct {
	Person record.Person
	Now    time.Time
	// Record reaches from the first thing known to the last.
	Record record.Window
	// Appointments give "my last visit" its date.
	Appointments record.Appointments
}

func (c Context) today() record.Date { return c.Person.Calendar.Date(c.Now) }

// usual is the days of a question that names none.
func (c Context) usual() dates { return dates{Days: record.DaysEnding(c.today(), DefaultDays)} }

// wholeRecord ends today at the latest.
func (c Context) wholeRecord() record.Days {
	if known := c.Record.Until(c.Now); !known.Empty() {
		return c.Person.Calendar.Days(known)
	}
	return c.usual().Days
}

// DefaultDays is the length of the period when a question names none.
const DefaultDays = 14

// Unplaced is why a question was refused. Its text never repeats the question's words.
type Unplaced string

func (u Unplaced) Error() string { return string(u) }

// The reasons for refusing a question.
const (
	ErrWord       Unplaced = "It has a word that I do not know, and I would rather not guess."
	ErrNegation   Unplaced = "It leaves something out or turns it round, which I cannot follow."
	ErrOther      Unplaced = "It seems to be about someone else, and I can see only this record."
	ErrFuture     Unplaced = "It seems to be about the future, and I can only look back."
	ErrCondition  Unplaced = "It has a condition that I cannot pick out of the record."
	ErrGeneral    Unplaced = "It seems to be a general question, and I found nothing on it in the guide."
	ErrHowTo      Unplaced = "It asks how to do something, and I found nothing on it in the guide."
	ErrNumber     Unplaced = "It has a number that I could not place."
	ErrTime       Unplaced = "I could not tell which dates or times it means."
	ErrDateOrder  Unplaced = "Its date could be read with either the day or the month first. A month's name would settle it."
	ErrCompose    Unplaced = "I know its words, but not what they ask for together."
	ErrNothing    Unplaced = "I could not tell what it asks for."
	ErrTooLong    Unplaced = "It is longer than I can follow. One short question at a time works best."
	ErrComparison Unplaced = "I could not tell which periods it compares."
	ErrNoVisit    Unplaced = "I have no record of that visit. You can add it on the Appointments page, or tell me its date."
)
