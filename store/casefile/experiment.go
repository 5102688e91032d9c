package casefile

import (
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

// Design is the one comparison that an experiment registers. It never changes afterwards.
type Design struct {
	// Condition is the person's own words for what some days have: "a walk after dinner".
	Condition string `json:"condition"`
	// Logged is the kind of entry that marks such a day, if its text has Named and it
	// falls in LoggedHours. With no kind, the person ticks each day.
	Logged      record.Kind `json:"logged,omitempty"`
	Named       string      `json:"named,omitempty"`
	LoggedHours string      `json:"logged_hours,omitempty"`
	// Outcome is measured once a day. Its night is the one that follows the day.
	Outcome Gauge `json:"outcome"`
	Weeks   int   `json:"weeks"`
}

// The lengths that an experiment can have, in weeks.
const (
	ShortestExperiment = 3
	UsualExperiment    = 6
	LongestExperiment  = 26
)

// OutcomeName says what is measured: "time in range the night after".
func (d Design) OutcomeName() string {
	when := " that " + d.Outcome.Hours
	switch {
	case d.Outcome.Hours == "":
		when = " that day"
	case d.Outcome.Hours == "night":
		when = " the night after"
	case strings.Contains(d.Outcome.Hours, ":"):
		when = d.Outcome.When()
	}
	return d.Outcome.Measure().Label + when
}

// TickingDays is how far back a day can be ticked. Further back, the outcome would colour the memory.
const TickingDays = 3

// Experiment is a design, the days that it was registered for, and what came of it.
type Experiment struct {
	ID int64
	Design
	RegisteredAt time.Time
	Days         record.Days
	// Ticks says of each day that the person marked whether it had the condition.
	Ticks map[record.Date]bool
	// With and Without count the days so far that can be used. Their outcomes stay unseen.
	With, Without int
	// Result is set once, at the end.
	Result *ExperimentResult
}

// Tickable lists the days that can be ticked on a date. It is empty if First is after Last.
func (e Experiment) Tickable(today record.Date) record.Days {
	if e.Logged != "" || e.Result != nil {
		return record.Days{First: 1}
	}
	return record.Days{First: max(e.Days.First, today-TickingDays), Last: min(e.Days.Last, today)}
}

// Finale is how an experiment ended.
type Finale string

// The ends of an experiment. The names are stored.
const (
	Higher     Finale = "higher"
	Lower      Finale = "lower"
	NoClearGap Finale = "no_clear_difference"
	TooFewDays Finale = "not_enough_data"
	// Stopped is one that was ended early, and so has no verdict.
	Stopped Finale = "stopped"
)

// DaysPerSide is how many usable days a verdict needs with the condition, and without.
const DaysPerSide = 6

// ExperimentResult is the verdict. Its figures are absent for TooFewDays and Stopped.
type ExperimentResult struct {
	Finale  Finale `json:"finale"`
	With    Side   `json:"with,omitzero"`
	Without Side   `json:"without,omitzero"`
	// Effect is With less Without, allowing for each day resembling the one before.
	// Low and High bound it with 95% confidence.
	Effect float64 `json:"effect,omitempty"`
	Low    float64 `json:"low,omitempty"`
	High   float64 `json:"high,omitempty"`
	P      float64 `json:"p,omitempty"`
}

// Compared reports whether the result has figures.
func (r ExperimentResult) Compared() bool { return r.Finale != TooFewDays && r.Finale != Stopped }
