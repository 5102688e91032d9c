package wording

import (
	"strings"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// BothUnits prints a level in mg/dL and in mmol/L.
type BothUnits record.Glucose

// MmolPerMol prints an A1c, given in per cent, on the IFCC's scale.
type MmolPerMol float64

// Meaning prints a metric as its receipt explains it.
type Meaning struct {
	Metric casefile.Metric `json:"metric"`
	Mmol   bool            `json:"mmol,omitempty"`
}

// MeaningOf has its thresholds in the person's unit.
func MeaningOf(metric casefile.Metric, unit record.Unit) Meaning {
	return Meaning{metric, unit == record.Mmol}
}

func (m Meaning) words(string) string {
	described := m.Metric.DescribeIn(unitOf(m.Mmol))
	return described.Label + ": " + strings.TrimSuffix(described.Meaning, ".")
}

func meanings() []Meaning {
	all := []Meaning{{casefile.TimeBetween(70, 180), true}}
	for _, metric := range casefile.Metrics() {
		all = append(all, Meaning{Metric: metric})
	}
	return all
}

func init() {
	slot(Meaning.words, meanings)
	slot(func(level BothUnits, _ string) string {
		return record.Glucose(level).Format(record.Mgdl) + ", or " + record.Glucose(level).Format(record.Mmol)
	}, such[BothUnits](155))
	slot(func(share MmolPerMol, _ string) string {
		return record.Fixed((float64(share)-2.15)*10.929, 0) + " mmol/mol"
	}, such[MmolPerMol](7))
	enumeration(map[casefile.Grouping]string{
		casefile.ByDay: "day", casefile.ByWeek: "week", casefile.ByMonth: "month",
		casefile.ByWeekday: "day of the week", casefile.ByPartOfDay: "part of the day", casefile.ByHour: "hour",
	})
	enumeration(map[casefile.Pick]string{
		casefile.Latest: "latest", casefile.First: "first", casefile.Longest: "longest", casefile.Shortest: "shortest",
		casefile.Highest: "highest", casefile.Lowest: "lowest",
	})
}

// The sentences of single figures.
var (
	FigureInList = sentence[func(name Measure, value Fact) Claim]("figure_in_list", "{name}: {value}.")
	ItCameAt     = sentence[func(at Moment) Claim]("it_came_at", "That was {at}.")
	TimeSpent    = sentence[func(when When, time Fact, name Measure) Claim]("time_spent", "{when}, you spent {time} {name:where}.")
	TimeSensed   = sentence[func(when When, time Fact) Claim]("time_sensed", "{when}, you spent {time} with the sensor reporting.")
	TimeADay     = sentence[func(when When, time Fact, name Measure) Claim]("time_a_day", "{when}, you spent an average of {time} a day {name:where}.")
	ShareWithAny = sentenceOf[func(when When, name Measure, share Fact, per casefile.Occasion) Claim]("share_with_any",
		"{when}, {share} of {per:s} had {name:any}.", "when", "name", "share", "per")
	ThatIsOutOf    = sentence[func(some, all Fact) Claim]("that_is_out_of", "That is {some} of the {all} counted.")
	OccasionsMet   = sentence[func(side Side, when When, some, all Fact) Claim]("occasions_met", "I looked for {side} {when}, and found {some} out of {all}.")
	EachWithIts    = sentence[func(name Measure) Claim]("each_with_its", "Here is the {name} of each.")
	LongestRun     = sentence[func(count Fact, when When) Claim]("longest_run", "The most in a row was {count}, {when}.")
	PassedBriefly  = sentence[func(count Fact, side casefile.Direction) Claim]("passed_briefly", "The readings show {count:other episode|other episodes} that got as {side} only briefly, and a count of level 2 leaves those out.")
	InBothUnits    = sentence[func(level BothUnits) Claim]("in_both_units", "That is {level}.")
	InMmolPerMol   = sentence[func(share MmolPerMol) Claim]("in_mmol_per_mol", "On the other scale for A1c, that is {share}.")
	BetweenChanges = fixed("between_changes", "That is the time between logged changes, so one that was not logged makes it longer.")

	FigureMeans = sentence[func(meaning Meaning) Claim]("figure_means", "{meaning}.")
	GapsLeftOut = fixed("gaps_left_out", "Time with no readings is left out.")
	PartRuns    = sentence[func(from, to ClockTime) Claim]("part_runs", "That part of the day runs from {from} to {to}.")

	DifferedMost = sentence[func(from, to ClockTime, first, second Fact) Claim]("differed_most", "Time in range differed most between {from} and {to}: {first} against {second}.")

	GMIIsAnEstimate = fixed("gmi_is_an_estimate", "That is an estimate from sensor glucose, and a lab result can differ.")
	FewDaysForGMI   = fixed("few_days_for_gmi", "It is less reliable on so few days of readings.")
	AtSensorLimit   = fixed("at_sensor_limit", "That is at the end of what the sensor can read, so the true value may lie beyond it.")
)

// The sentences of what the record lacks.
var (
	NoReadings      = sentence[func(when When) Claim]("no_readings", "There are no sensor readings {when}.")
	NoReadingAt     = sentence[func(at Moment) Claim]("no_reading_at", "There are no sensor readings {at}.")
	NoReadingsYet   = fixed("no_readings_yet", "There are no sensor readings yet.")
	NotInReadings   = sentence[func(when When, name Measure) Claim]("not_in_readings", "The readings {when} hold nothing from which to work out your {name}.")
	NotInLog        = sentence[func(name Measure, when When) Claim]("not_in_log", "The record holds no entries that show your {name} {when}.")
	NothingLogged   = sentence[func(when When) Claim]("nothing_logged", "Nothing is logged {when}.")
	NoSuchEntries   = fixed("no_such_entries", "The record holds no entries of that kind, so I cannot tell.")
	NothingImported = fixed("nothing_imported", "Nothing has been imported yet. Add a file on the Sources page to begin.")
	RecordRuns      = sentence[func(when When) Claim]("record_runs", "The record has readings {when}.")

	ThinCoverage = sentence[func(when When, coverage Fact) Claim]("thin_coverage", "Sensor coverage {when} was only {coverage}, so this may not stand for the whole time.")
	Unobserved   = sentence[func(when When, days Fact) Claim]("unobserved", "{when}, {days:day|days} had no sensor data, and nothing is known of that time.")
	TwoSources   = fixed("two_sources", "Another source also reported for part of this time. Its overlapping readings were set aside.")
	NoLongGap    = sentence[func(when When) Claim]("no_long_gap", "The readings had no long gap {when}.")
	GapLasted    = sentence[func(gap Stretch, length Fact) Claim]("gap_lasted", "A gap {gap} lasted {length}.")
	LongestGaps  = fixed("longest_gaps", "Only the longest gaps are listed.")
	CutShort     = fixed("cut_short", "There was more than fits here, so the list is cut short.")
	OnlyNewest   = fixed("only_newest", "Only the newest are listed.")
)

// The sentences of what a figure from the log leaves out or takes in.
var (
	TotalLacks = sentence[func(bolus bool) Claim]("total_lacks", "The record holds no {bolus:bolus|basal} data for that time, so the total is incomplete.")

	OfUnknownKind = sentence[func(units Fact, included bool) Claim]("of_unknown_kind",
		"Doses of unknown kind came to {units}, and were {included:included|not included}. The Sources page asks which they were.")

	AutomaticShare       = sentence[func(units Fact) Claim]("automatic_share", "Automatic boluses made up {units} of that.")
	ShareOfInsulin       = sentence[func(share, all Fact) Claim]("share_of_insulin", "That was {share} of the total of {all}.")
	AutomaticNotCounted  = fixed("automatic_not_counted", "Automatic boluses were not counted in that.")
	FoodWithNoAmount     = fixed("food_with_no_amount", "Some food was logged with no amount, and is not included.")
	DosesWithNoAmount    = fixed("doses_with_no_amount", "Some doses were logged with no amount, and are not included.")
	AutomaticNotYetKnown = fixed("automatic_not_yet_known", "Today's automatic insulin is not yet known, and is not included.")
	AutomaticByDayOnly   = fixed("automatic_by_day_only", "The pump's export gives automatic insulin only for whole days, so none is included for a part of a day.")
	OnlyWholeDays        = fixed("only_whole_days", "Days with missing basal data were not counted in that average.")
	NotLikeForLike       = fixed("not_like_for_like", "More is missing from the record of one period than of the other, so the two cannot be compared.")
	DoseInDoubt          = fixed("dose_in_doubt", "A dose of unknown kind or length was logged near that time, so no estimate is given.")
	BasalPartlyUnknown   = fixed("basal_partly_unknown", "Basal delivery was unknown for part of that time, so the figure is incomplete.")
	OnlyWhatWasLogged    = fixed("only_what_was_logged", "The record shows only what was logged.")
)

// The sentences of comparisons, series and trends.
var (
	SideAveraged = sentence[func(when When, name Measure, mean, count Fact, per casefile.Occasion) Claim]("side_averaged",
		"{when}, your {name} averaged {mean}, with {count} of those {per:s} counted.")
	FirstDiffered = sentence[func(way Sign, difference Fact) Claim]("first_differed", "The first was {way:lower|level|higher}, and the difference was {difference}.")
	BothTheSame   = fixed("both_the_same", "They were the same.")
	PairInList    = sentence[func(name Measure, first, second Fact) Claim]("pair_in_list", "{name}: {first} against {second}.")
	OtherAveraged = sentence[func(side Side, mean, count Fact) Claim]("other_averaged", "{side:on}, it averaged {mean}, with {count} counted.")
	SidesCounted  = sentence[func(first Fact, per casefile.Occasion, second Fact) Claim]("sides_counted", "That rests on {first} {per:s} against {second}.")
	ThinLeftOut   = sentence[func(per casefile.Occasion) Claim]("thin_left_out", "I also left out any {per} with too little on record for that figure.")

	ClearDifference   = sentence[func(name Measure) Claim]("clear_difference", "I found a clear difference in {name}.")
	NoClearDifference = sentence[func(name Measure) Claim]("no_clear_difference_in", "I found no clear difference in {name}.")
	BeyondNoise       = fixed("beyond_noise", "That is more than the usual variation from day to day would explain.")
	WithinNoise       = fixed("within_noise", "That is within the usual variation from day to day, so it may be chance.")
	TooFewDays        = fixed("too_few_days", "That is too few days to tell a difference from chance.")

	NothingToCompare = fixed("nothing_to_compare", "That leaves nothing to compare.")
	UnequalPeriods   = fixed("unequal_periods", "The periods differ in length, which by itself moves this figure.")
	SettingsDiffered = fixed("settings_differed", "The logged settings were not the same throughout.")
	DifferedNotWhy   = fixed("differed_not_why", "A comparison shows what differed, and cannot say why.")

	PointInList    = sentence[func(when When, value Fact) Claim]("point_in_list", "{when:part}: {value}.")
	DatedInList    = sentence[func(when When, value Fact) Claim]("dated_in_list", "{when:dates}: {value}.")
	NoOtherWent    = sentence[func(by casefile.Grouping, when When, higher bool) Claim]("no_other_went", "No other {by} {when:dates} was {higher:higher|lower}.")
	SomeUnfinished = fixed("some_unfinished", "Some of these are unfinished, or thinly covered by the sensor.")
	LeftOutThin    = fixed("left_out_thin", "I left out any stretch that was unfinished, or thinly covered by the sensor.")

	Trend = sentence[func(when When, name Measure, change, days Fact) Claim]("trend",
		"{when}, the daily figure for your {name} changed by {change} a week on average, over {days:day|days}.")
	TrendIs        = sentence[func(found bool, name Measure) Claim]("trend_is", "I found {found:a|no} clear trend in {name}.")
	TooFewForTrend = sentence[func(when When, name Measure) Claim]("too_few_for_trend", "{when}, too few days show your {name} to give a trend.")
)

// The sentences of readings and of time.
var (
	ReadingAt        = sentence[func(value Fact, at Moment) Claim]("reading_at", "Your glucose was {value} {at}.")
	LatestReading    = sentence[func(value Fact, at Moment) Claim]("latest_reading", "Your latest reading was {value}, {at}.")
	HalfAnHourBefore = sentence[func(value Fact) Claim]("half_an_hour_before", "The reading half an hour earlier was {value}.")
	NotLive          = fixed("not_live", "Islet is not live, so go by your sensor or meter for the present.")
	ThatMoment       = sentence[func(at Moment) Claim]("that_moment", "That is {at}.")
	ThatPeriod       = sentence[func(when When) Claim]("that_period", "That is {when}.")
	NoSuchVisit      = fixed("no_such_visit", "I have no record of that visit. You can add it on the Appointments page, or tell me its date.")
)
