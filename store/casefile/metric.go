package casefile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/islet/islet/store/record"
)

// Metric names what a fact measures. Beyond those that are listed there are
// three families: pct_above_N, pct_below_N and pct_N_M for shares of time by
// thresholds in mg/dL, and any metric followed by _change for a difference.
type Metric string

// Description says what a metric means, for its receipt and for the rails.
type Description struct {
	Label   string
	Unit    Unit
	Meaning string
}

var descriptions = merged(recordMetrics, researchMetrics, goalMetrics, forecastMetrics, foodMetrics, reportMetrics)

func merged(subjects ...map[Metric]Description) map[Metric]Description {
	all := map[Metric]Description{}
	for _, subject := range subjects {
		maps.Copy(all, subject)
	}
	return all
}

var recordMetrics = map[Metric]Description{
	"n":              {"Readings", Count, "How many sensor readings there were."},
	"mean":           {"Mean glucose", Mgdl, "The average of the sensor readings, each weighted by the time it stands for."},
	"median":         {"Median glucose", Mgdl, "Half of the time was spent above this value and half below."},
	"sd":             {"Standard deviation", Mgdl, "How far readings typically lay from the mean."},
	"cv":             {"Variability (CV)", Percent, "The standard deviation as a share of the mean."},
	"gmi":            {"GMI", Percent, "An estimate of A1c from mean sensor glucose. A lab result can differ."},
	"gri":            {"Glycemia risk index", Score, "Time low and time high in one score from 0 to 100, with lows weighing more."},
	"active_percent": {"Sensor coverage", Percent, "The share of the time that has sensor readings."},
	"peak":           {"Highest reading", Mgdl, "The highest sensor reading."},
	"nadir":          {"Lowest reading", Mgdl, "The lowest sensor reading."},
	"glucose":        {"Glucose", Mgdl, "The sensor reading at that moment."},
	"rise":           {"Rise", Mgdl, "How far glucose climbed."},
	"fall":           {"Fall", Mgdl, "How far glucose dropped."},

	"longest_in_range": {"Longest stretch in range", Minutes, "The longest run of readings in the target range with no gap of 15 minutes. Its time is when it began."},

	"hypo_lv1_count":  {"Lows", Count, "Stretches of 15 minutes or more below the target range."},
	"hypo_lv2_count":  {"Level 2 lows", Count, "Stretches of 15 minutes or more in the very low band."},
	"hyper_lv1_count": {"Highs", Count, "Stretches of 15 minutes or more above the target range."},
	"hyper_lv2_count": {"Level 2 highs", Count, "Stretches of 15 minutes or more in the very high band."},
	"time_since":      {"Time since", Minutes, "From the end of the episode until the question was asked."},
	"low_duration":    {"Length of the low", Minutes, "From going below the range until back in it for 15 minutes."},
	"high_duration":   {"Length of the high", Minutes, "From going above the range until back in it for 15 minutes."},

	"carbs":         {"Carbs", Grams, "Carbohydrate as logged."},
	"carbs_per_day": {"Carbs a day", Grams, "Logged carbohydrate, averaged over the days that have any."},
	"bolus":         {"Bolus insulin", Units, "Rapid insulin delivered as boluses."},
	"bolus_count":   {"Boluses", Count, "How many boluses were logged."},
	"bolus_per_day": {"Bolus insulin a day", Units, "Bolus insulin, averaged over the days that have any."},
	"bolus_delay":   {"Time from meal to bolus", Minutes, "The time from the logged meal to its bolus."},
	"basal":         {"Basal insulin", Units, "Background insulin, from a pump or from long-acting injections."},
	"basal_per_day": {"Basal insulin a day", Units, "Background insulin, averaged over the days that have any."},
	"basal_rate":    {"Basal rate", UnitsPerHour, "The pump's background rate."},
	"carb_ratio":    {"Carb ratio", GramsPerUnit, "The logged setting for grams of carbohydrate per unit."},
	"sensitivity":   {"Correction factor", MgdlPerUnit, "The logged setting for the fall in glucose per unit."},
	"iob":           {"Insulin on board", Units, "An estimate of the insulin still acting then. It explains the past, and is not for decisions."},
	"cob":           {"Carbs on board", Grams, "An estimate of the logged carbohydrate not yet absorbed then."},

	"bolus_lead":       {"Bolus before the meal", Minutes, "The time from a bolus to the logged meal that it went with."},
	"bolus_spacing":    {"Time between boluses", Minutes, "The time from the first of these boluses to the last."},
	"meal_count":       {"Meals", Count, "How many logged meals were counted."},
	"usual_rise":       {"Usual rise", Mgdl, "The median rise on the occasions compared."},
	"morning_count":    {"Mornings", Count, "How many mornings were compared."},
	"time_before_peak": {"Time before the peak", Minutes, "The time from a logged entry to the highest reading."},
	"time_before_low":  {"Time before the low", Minutes, "The time from a logged entry to the lowest reading."},
	"pause_duration":   {"Length of the pause", Minutes, "How long basal delivery was stopped or far below its usual rate."},
	"time_before_end":  {"Time before the end", Minutes, "The time from a logged entry until glucose was back in range."},
	"modelled_glucose": {"Modelled glucose", Mgdl, "Glucose as estimated from logged carbs, insulin and settings alone."},

	"move_count":     {"Rises or falls", Count, "How many separate moves the episode had."},
	"other_effect":   {"Moved by other things", Mgdl, "A rough estimate of how far all but food and insulin moved glucose over that time, such as exercise and the usual drift."},
	"food_effect":    {"Added by food", Mgdl, "A rough estimate of how far food raised glucose over that time. It explains the past, and is not for decisions."},
	"insulin_effect": {"Taken off by insulin", Mgdl, "A rough estimate of how far insulin beyond the usual basal lowered glucose over that time. It explains the past, and is not for decisions."},
	"unaccounted":    {"Unaccounted for", Mgdl, "The part of the move that nothing on record or in the trace explains."},

	"auto_mode_share": {"Time in automatic mode", Percent, "The share of the record's time in which the pump is known to have been in automatic mode."},
	"mode_duration":   {"Time in the mode", Minutes, "How long the pump's mode or override lasted."},

	"exercise_count":    {"Workouts", Count, "How many activities were logged."},
	"exercise_duration": {"Length of exercise", Minutes, "How long the logged activity lasted."},
	"sleep_duration":    {"Length of sleep", Minutes, "How long the logged sleep lasted."},

	"out_of_range":        {"Time out of range", Percent, "The share of sensor time below or above the target range."},
	"time_spent":          {"Time spent", Minutes, "A share of sensor time, in hours and minutes."},
	"threshold":           {"Threshold", Mgdl, "A level of glucose that the question named."},
	"episode_count":       {"Episodes", Count, "How many highs or lows were counted. Each lasted 15 minutes or more."},
	"dip_count":           {"Short dips", Count, "Times below the target range that were too brief to count as a low."},
	"mean_low_length":     {"Average length of a low", Minutes, "How long the lows lasted, on average."},
	"mean_high_length":    {"Average length of a high", Minutes, "How long the highs lasted, on average."},
	"gap_duration":        {"Length of the gap", Minutes, "How long the sensor gave no readings."},
	"unobserved_days":     {"Days unobserved", Count, "Days with no sensor readings at all."},
	"reading_age":         {"Age of the reading", Minutes, "The time from the reading to the question."},
	"ketones":             {"Blood ketones", Mmol, "A meter value, as logged."},
	"fingerstick":         {"Fingerstick", Mgdl, "A meter value, as logged."},
	"mean_meal":           {"Carbs a meal", Grams, "Logged carbohydrate, averaged over the entries that have an amount."},
	"mean_bolus":          {"Average bolus", Units, "The average size of the boluses given by hand."},
	"boluses_per_day":     {"Boluses a day", Count, "How many boluses were given by hand, averaged over the days that have any."},
	"basal_share":         {"Basal share", Percent, "Background insulin as a share of all insulin, on the days that show both."},
	"insulin_share":       {"Share of insulin", Percent, "A part of the insulin, as a share of all that the record shows."},
	"automatic_insulin":   {"Basal and automatic insulin", Units, "Background insulin and a closed loop's own boluses together."},
	Wear:                  {"Time worn", Minutes, "The time from a logged change of a site or sensor to the next, or until the question."},
	"auto_bolus":          {"Closed-loop bolus insulin", Units, "Bolus insulin that a closed loop gave by itself."},
	"insulin":             {"Total insulin", Units, "Basal and bolus insulin together, as far as the record shows them."},
	"insulin_per_day":     {"Total insulin a day", Units, "Basal and bolus insulin together, averaged over the days that have any."},
	"scheduled_basal":     {"Scheduled basal", Units, "The basal insulin that the logged schedule called for."},
	"mean_workout":        {"Average length of exercise", Minutes, "How long the logged workouts lasted, on average."},
	"mean_sleep":          {"Average sleep", Minutes, "Logged sleep, averaged over the days on which any ended."},
	"entry_count":         {"Entries", Count, "How many logged entries were counted."},
	"correction_count":    {"Corrections", Count, "Boluses given above range with no food logged."},
	"usual_meal":          {"Usual meal", Grams, "The median of the carbs logged for the meals compared."},
	"usual_peak":          {"Usual peak", Mgdl, "The median of the highest readings on the occasions compared."},
	"usual_fall":          {"Usual fall", Mgdl, "The median fall in glucose on the occasions compared."},
	"usual_time_to_range": {"Usual time back to range", Minutes, "The median time from a meal to the first reading back in range after its peak, where that was above range. Later food may have lengthened it."},
	"usual_time_to_top":   {"Usual time to the peak", Minutes, "The median time from a meal to the highest reading after it."},

	"occasion_mean": {"Average glucose", Mgdl, "The mean glucose of each well-observed day or part of a day, averaged over those compared."},
	"mean_rise":     {"Average rise", Mgdl, "The climb from the start of a meal to the peak after it, averaged over the meals compared."},
	"low_share":     {"Occasions with a low", Percent, "The share of the occasions compared on which a low began."},
	"high_share":    {"Occasions with a high", Percent, "The share of the occasions compared on which a high began."},
}

var researchMetrics = map[Metric]Description{
	"ea1c":     {"Estimated A1c", Percent, "An older estimate of A1c from mean glucose. A lab result can differ."},
	"iqr":      {"Interquartile range", Mgdl, "The width of the band that held the middle half of the time."},
	"j_index":  {"J-index", Score, "The mean and the standard deviation in one score."},
	"mage":     {"MAGE", Mgdl, "The mean size of the swings that exceeded one standard deviation."},
	"modd":     {"MODD", Mgdl, "The mean difference between readings a day apart."},
	"conga_1":  {"CONGA over an hour", Mgdl, "The standard deviation of the differences between readings an hour apart."},
	"conga_24": {"CONGA over a day", Mgdl, "The standard deviation of the differences between readings a day apart."},
	"lbgi":     {"Low blood glucose index", Score, "A score that grows with how often and how far glucose was low."},
	"hbgi":     {"High blood glucose index", Score, "A score that grows with how often and how far glucose was high."},
	"adrr":     {"Average daily risk range", Score, "Each day's furthest low and high as one score, averaged over the days."},

	"hypo_lv2_mean_min":       {"Average length of a level 2 low", Minutes, "How long the stretches in the very low band lasted, on average."},
	"hyper_lv2_mean_min":      {"Average length of a level 2 high", Minutes, "How long the stretches in the very high band lasted, on average."},
	"hypo_extended_count":     {"Extended lows", Count, "Stretches of more than two hours below the standard range."},
	"hypo_extended_mean_min":  {"Average length of an extended low", Minutes, "How long the extended lows lasted, on average."},
	"hyper_extended_count":    {"Extended highs", Count, "Stretches that held two hours in the very high band."},
	"hyper_extended_mean_min": {"Average length of an extended high", Minutes, "How long the extended highs lasted, on average."},

	"time_a_day":     {"Time a day", Minutes, "A share of sensor time, as hours and minutes of an average day."},
	"occasion_count": {"Occasions", Count, "How many days, nights or meals were counted. One with too few readings is left out."},
	"occasion_share": {"Share of occasions", Percent, "The share of the days, nights or meals counted that had any."},
}

// Wear is the one length that is read in days.
const Wear Metric = "wear"

const changeSuffix = "_change"

// Change is the metric for a difference in m.
func (m Metric) Change() Metric { return m + changeSuffix }

// IsChange reports whether the metric is a difference, whose sign matters.
func (m Metric) IsChange() bool { return strings.HasSuffix(string(m), changeSuffix) }

// Base is the metric that a difference was taken in, or else m itself.
func (m Metric) Base() Metric { return Metric(strings.TrimSuffix(string(m), changeSuffix)) }

// TimeBetween is the share of time from one threshold to another.
func TimeBetween(low, high record.Glucose) Metric { return Metric(fmt.Sprintf("pct_%v_%v", low, high)) }

// TimeBelow is the share of time under a threshold.
func TimeBelow(threshold record.Glucose) Metric { return Metric(fmt.Sprint("pct_below_", threshold)) }

// TimeAbove is the share of time over a threshold.
func TimeAbove(threshold record.Glucose) Metric { return Metric(fmt.Sprint("pct_above_", threshold)) }

// Bounds gives the thresholds of a share of time. An open side is zero.
func (m Metric) Bounds() (low, high record.Glucose, isShare bool) {
	parts := strings.Split(string(m.Base()), "_")
	if len(parts) != 3 || parts[0] != "pct" {
		return 0, 0, false
	}
	last, err := strconv.ParseFloat(parts[2], 64)
	switch {
	case err != nil:
		return 0, 0, false
	case parts[1] == "above":
		return record.Glucose(last), 0, true
	case parts[1] == "below":
		return 0, record.Glucose(last), true
	}
	first, err := strconv.ParseFloat(parts[1], 64)
	return record.Glucose(first), record.Glucose(last), err == nil
}

// Metrics lists those that have a description of their own.
func Metrics() []Metric { return slices.Sorted(maps.Keys(descriptions)) }

// Describe explains the metric, with thresholds in mg/dL.
func (m Metric) Describe() Description { return m.DescribeIn(record.Mgdl) }

// DescribeIn explains the metric, with thresholds in the person's unit. The
// description of an unknown metric is empty.
func (m Metric) DescribeIn(unit record.Unit) Description {
	if m.IsChange() {
		base := m.Base().DescribeIn(unit)
		return Description{base.Label + ", difference", base.Unit, "One side less the other. " + base.Meaning}
	}
	low, high, isShare := m.Bounds()
	if !isShare {
		return descriptions[m]
	}
	where := fmt.Sprintf("from %s to %s", low.Number(unit), high.Format(unit))
	switch {
	case high == 0:
		where = "above " + low.Format(unit)
	case low == 0:
		where = "below " + high.Format(unit)
	}
	return Description{"Time " + where, Percent, "The share of sensor time " + where + "."}
}
