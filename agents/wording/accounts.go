package wording

import (
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Opening begins a sentence with its period. It is zero under a heading that names the period already.
type Opening struct {
	When *When `json:"when,omitempty"`
}

func (o Opening) words(string) string {
	if o.When == nil {
		return ""
	}
	return o.When.words("") + ", "
}

// Occurred is a moment within an account: "at 03:10" or, if Dated, "on Saturday 14 March at 03:10".
type Occurred struct {
	Moment
	Dated bool `json:"dated,omitempty"`
}

func (o Occurred) words(string) string {
	if o.Dated {
		return "on " + o.Moment.words("day") + " at " + o.Moment.words("clock")
	}
	return "at " + o.Moment.words("clock")
}

// ClockTime is a time of day.
type ClockTime time.Duration

func init() {
	slot(Opening.words, such(Opening{&When{Days: someDays}}, Opening{}))
	slot(Occurred.words, such(Occurred{Moment{someMoment}, false}, Occurred{Moment{someMoment}, true}))
	slot(func(t ClockTime, _ string) string { return record.FormatClock(time.Duration(t).Abs()) }, such(ClockTime(19*time.Hour)))
}

// The times that a period's usual is taken from.
const (
	SameHours Sign = iota - 1
	AllDay
	SameWeekdays
)

// How a period went.
var (
	AccountInRange = sentence[func(opening Opening, share Fact) Claim]("account_in_range", "{opening}you were in range {share} of the time.")
	AccountAgainst = sentence[func(opening Opening, share Fact, standing Sign, usual Fact, alike Sign, days Fact) Claim]("account_against",
		"{opening}you were in range {share} of the time, {standing:less than|close to|more than} your usual {usual}{alike: for those hours|| for those days of the week} in the {days:day|days} before.")
	AccountThin = sentence[func(opening Opening, coverage, share Fact) Claim]("account_thin",
		"{opening}the sensor covered only {coverage} of the time, and you were in range for {share} of that.")
	AccountBetween = sentence[func(lowest, highest Fact) Claim]("account_between", "Glucose ran between {lowest} and {highest}.")
	AccountDip     = sentence[func(lowest Fact, at Occurred) Claim]("account_dip", "Glucose dipped to {lowest} {at}, too briefly to count as a low.")
	AccountCounts  = sentence[func(opening Opening, lows, highs Fact) Claim]("account_counts", "{opening}you had {lows:low|lows} and {highs:high|highs}.")
	AccountLevels  = sentence[func(opening Opening, mean, below Fact) Claim]("account_levels", "{opening}mean glucose was {mean}, and time below range was {below}.")
	AccountBefore  = sentence[func(mean, below Fact) Claim]("account_before", "In the weeks before, they were {mean} and {below}.")
	AccountShare   = sentence[func(opening Opening, part, whole Fact, side casefile.Direction, cause casefile.Cause) Claim]("account_share",
		"{opening}for {part} of the {whole} that you spent {side}, the likeliest reason was {cause}.")
	AccountAll = sentence[func(opening Opening, whole Fact, side casefile.Direction, cause casefile.Cause) Claim]("account_all",
		"{opening}for all {whole} that you spent {side}, the likeliest reason was {cause}.")
	AccountManual = sentence[func(opening Opening, time Fact) Claim]("account_manual", "{opening}the pump was in manual mode for {time}.")
	AccountAsks   = sentence[func(at Occurred) Claim]("account_asks", "Do you remember what happened {at}?")
)

var (
	accountEpisode = sentence[func(main bool, side casefile.Direction, bound sensorBound, extreme Fact, at Occurred, likelihood Likelihood, cause casefile.Cause) Claim]("account_episode",
		"{main:The main|A} {side} reached {bound}{extreme} {at}, and the reason {likelihood} {cause}.")
	accountEpisodeSaid = sentence[func(main bool, side casefile.Direction, bound sensorBound, extreme Fact, at Occurred, cause casefile.Cause) Claim]("account_episode_said",
		"{main:The main|A} {side} reached {bound}{extreme} {at}, and going by what you told me the reason was {cause}.")
	accountEpisodeBare = sentence[func(main bool, side casefile.Direction, bound sensorBound, extreme Fact, at Occurred) Claim]("account_episode_bare",
		"{main:The main|A} {side} reached {bound}{extreme} {at}.")
	accountEpisodeOpen = sentence[func(main bool, side casefile.Direction, bound sensorBound, extreme Fact, at Occurred) Claim]("account_episode_open",
		"{main:The main|A} {side} reached {bound}{extreme} {at}, and nothing logged accounts for it.")
)

// Told is one high or low of an account. Main marks the furthest of several on its side.
type Told struct {
	Main, Said bool
	Side       casefile.Direction
	Extreme    Fact
	Limit      record.Limit
	At         Occurred
	Likelihood Likelihood
	Cause      casefile.Cause
}

// AccountEpisode tells one with its reason, if that is given.
func AccountEpisode(t Told) Claim {
	switch {
	case t.Cause == "":
		return accountEpisodeBare(t.Main, t.Side, sensorBound(t.Limit), t.Extreme, t.At)
	case t.Cause == casefile.Unexplained:
		return accountEpisodeOpen(t.Main, t.Side, sensorBound(t.Limit), t.Extreme, t.At)
	case t.Said:
		return accountEpisodeSaid(t.Main, t.Side, sensorBound(t.Limit), t.Extreme, t.At, t.Cause)
	}
	return accountEpisode(t.Main, t.Side, sensorBound(t.Limit), t.Extreme, t.At, t.Likelihood, t.Cause)
}

// The best day, and what was different about it.
var (
	BestDayWas = sentence[func(day record.Date, share Fact) Claim]("best_day_was", "The best day was {day:weekday}, with {share} of the time in range.")

	BestDayCarbs    = sentence[func(own, other Fact) Claim]("best_day_carbs", "Logged carbs came to {own} that day, against {other} on the other days.")
	BestDayLargest  = sentence[func(own, other Fact) Claim]("best_day_largest", "The largest entry of carbs was {own} that day, against {other} on the other days.")
	BestDayLastFood = sentence[func(own, other ClockTime) Claim]("best_day_last_food", "The last food was logged at {own} that day, against about {other} on the other days.")
	BestDayExercise = sentence[func(own, other Fact) Claim]("best_day_exercise", "Logged exercise came to {own} that day, against {other} on the other days.")
	BestDaySleep    = sentence[func(own, other Fact) Claim]("best_day_sleep", "The sleep before that day lasted {own}, against {other} on the other days.")
	OtherDaysMean   = fixed("other_days_mean", "The mean of the other days")
	BestDayAlike    = fixed("best_day_alike", "Its logged food, exercise and sleep do not set that day apart from the others.")
	// OnlyOneDay follows what did set it apart.
	OnlyOneDay = fixed("only_one_day", "That goes by the log alone, and one day cannot show that it was the reason.")
)
