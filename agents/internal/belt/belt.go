package belt

import (
	"slices"

	"github.com/islet/islet/store"
)

// The tools' names.
const (
	GlucoseStats      = "glucose_stats"
	GlucoseAt         = "glucose_at"
	TreatmentStats    = "treatment_stats"
	ComparePeriods    = "compare_periods"
	DailySeries       = "daily_series"
	ListEpisodes      = "list_episodes"
	FindEpisode       = "find_episode"
	ExplainEpisode    = "explain_episode"
	RecurringCauses   = "recurring_causes"
	SimilarEvents     = "similar_events"
	Treatments        = "treatments"
	LogEntries        = "log_entries"
	BasalAndSettings  = "basal_and_settings"
	OnBoard           = "on_board"
	MealResponse      = "meal_response"
	CorrectionOutcome = "correction_outcome"
	ActivityAndSleep  = "activity_and_sleep"
	SearchNotes       = "search_notes"
	SensorCoverage    = "sensor_coverage"
	ResolveTime       = "resolve_time"
	Findings          = "findings"
)

var all = slices.Concat(statisticTools(), episodeTools(), causeTools(), logTools(), insulinTools(), responseTools(), timeTools(), findingTools(),
	goalTools(), appointmentTools(), forecastTools(), foodTools(), guideTools(), literatureTools())

// For lists the tools whose data this person has.
func For(holdings store.Holdings) []Tool {
	return slices.DeleteFunc(slices.Clone(all), func(t Tool) bool { return t.Offered != nil && !t.Offered(holdings) })
}

// All lists every tool, whatever data there is.
func All() []Tool { return slices.Clone(all) }
