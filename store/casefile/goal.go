package casefile

import (
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

var goalMetrics = map[Metric]Description{
	"goal_share":   {"Goal", Percent, "The limit that you set as a goal."},
	"goal_level":   {"Goal", Mgdl, "The limit that you set as a goal."},
	"goal_count":   {"Goal", Count, "The limit that you set as a goal, for each week."},
	"weeks_met":    {"Weeks met", Count, "The checkpoints at which the goal was met."},
	"weeks_judged": {"Weeks judged", Count, "The checkpoints since the goal began that had enough readings."},
	"day_count":    {"Days", Count, "How many days were counted."},

	"daily_in_range":    {"Time in range", Percent, "The share of sensor time in range, averaged over the days compared."},
	"daily_below_range": {"Time below range", Percent, "The share of sensor time below range, averaged over the days compared."},
	"daily_above_range": {"Time above range", Percent, "The share of sensor time above range, averaged over the days compared."},
	"daily_cv":          {"Variability (CV)", Percent, "Each day's standard deviation as a share of its mean, averaged over the days compared."},
}

// Aim is what a goal asks of each week: that a gauge lie on the safe side of a limit.
type Aim struct {
	Gauge
	// Limit is in the measure's unit, so in mg/dL for a level.
	Limit float64 `json:"limit"`
}

// Holds reports whether a value is on the right side. The limit itself is not, unless it is zero.
func (a Aim) Holds(value float64) bool {
	if a.Measure().Upward {
		return value > a.Limit
	}
	return value < a.Limit || value == 0
}

// Side is "over" or "under".
func (a Aim) Side() string {
	if a.Measure().Upward {
		return "over"
	}
	return "under"
}

// FormatLimit prints the limit with no needless decimal.
func (a Aim) FormatLimit(unit record.Unit) string {
	return strings.Replace(a.Format(a.Limit, unit), ".0%", "%", 1)
}

// Title words the aim: "Fewer than 2 lows a week at night".
func (a Aim) Title(unit record.Unit) string {
	m, limit := a.Measure(), a.FormatLimit(unit)
	text := m.Label + " " + a.Side() + " " + limit
	switch {
	case m.Unit == Count && a.Limit == 1, a.Limit == 0:
		text = "no " + m.Label
	case m.Unit == Count:
		text = "fewer than " + limit + " " + m.Label + " a week"
	}
	return strings.ToUpper(text[:1]) + text[1:] + a.When()
}

// The sensor coverage, in per cent, on which a week is judged. A count needs more
// to be met, since a day with no readings is not a day with no lows.
const (
	EnoughCoverage        = 70
	EnoughCoverageToCount = 90
)

// Standing is how a week stood against a goal.
type Standing string

// The standings.
const (
	Met    Standing = "met"
	NotMet Standing = "not_met"
	Thin   Standing = "not_enough_data"
)

// Checkpoint is a goal's figure for seven days.
type Checkpoint struct {
	record.Days
	Value    float64 `json:"value"`
	Coverage float64 `json:"coverage"`
	// TimeLow is the per cent of the same time that was below range.
	TimeLow float64 `json:"time_low"`
	// RunID is the investigation of a turn.
	RunID string `json:"run,omitempty"`
}

// Judge says how a week stood. Too many episodes are too many, however little was seen.
func (a Aim) Judge(c Checkpoint) Standing {
	counts, holds := a.Measure().Unit == Count, a.Holds(c.Value)
	switch {
	case !holds && (counts || c.Coverage >= EnoughCoverage):
		return NotMet
	case c.Coverage < EnoughCoverage, counts && c.Coverage < EnoughCoverageToCount:
		return Thin
	}
	return Met
}

// Costly reports whether a week met its goal with more time low than the person's target allows.
func (a Aim) Costly(c Checkpoint, target record.Target) bool {
	return !a.Measure().OfLows && a.Judge(c) == Met && c.TimeLow >= target.BelowUnder
}

// GoalStatus says whether a goal is being checked.
type GoalStatus string

// The statuses of a goal. The names are stored.
const (
	GoalActive GoalStatus = "active"
	GoalPaused GoalStatus = "paused"
	GoalEnded  GoalStatus = "ended"
)

// Goal is an aim, and how it has gone.
type Goal struct {
	ID int64
	Aim
	Status GoalStatus
	// Start is the day it was set, and Resumed the day from which its weeks now count.
	Start, Resumed record.Date
	CheckedAt      time.Time
	// Latest is the last seven whole days, as of the check.
	Latest Checkpoint
	// Checkpoints are in order. The first few are from before Start, for comparison.
	Checkpoints []Checkpoint
}

// weeksBefore is how many weeks a goal is measured on from before it was set.
const weeksBefore = 4

// WeeksOver lists, in order, the weeks that have or are due a checkpoint by a date.
func (g Goal) WeeksOver(today record.Date) (weeks []record.Days) {
	for _, c := range g.Checkpoints {
		weeks = append(weeks, c.Days)
	}
	for back := range record.Date(weeksBefore) {
		weeks = append(weeks, record.DaysEnding(g.Start-1-7*back, 7))
	}
	for last := g.Resumed + 6; last < today; last += 7 {
		weeks = append(weeks, record.DaysEnding(last, 7))
	}
	slices.SortFunc(weeks, func(a, b record.Days) int { return int(a.First - b.First) })
	return slices.Compact(weeks)
}

// Score counts the weeks since the start that were met, and that could be judged.
func (g Goal) Score() (met, judged int) {
	for _, c := range g.Checkpoints {
		if standing := g.Judge(c); c.First >= g.Start && standing != Thin {
			if judged++; standing == Met {
				met++
			}
		}
	}
	return met, judged
}

// Turn reports whether a checkpoint stood otherwise than the last one judged before it, and gives that one.
func (g Goal) Turn(i int) (before Checkpoint, turned bool) {
	now := g.Judge(g.Checkpoints[i])
	for _, before := range slices.Backward(g.Checkpoints[:i]) {
		if then := g.Judge(before); then != Thin {
			return before, g.Checkpoints[i].First >= g.Start && now != Thin && now != then
		}
	}
	return before, false
}
