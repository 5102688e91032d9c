package wording

import (
	"github.com/islet/islet/agents/analytics/patterns"
	"github.com/islet/islet/store/casefile"
)

// PatternTopic is a kind of pattern, by name. Its form "needs" is what the record must hold for it to be tested.
type PatternTopic casefile.PatternKind

var patternTopics = map[casefile.PatternKind]struct{ name, needs string }{
	casefile.TimeOfDay:        {"Time of day", "Three weeks of sensor readings."},
	casefile.Dawn:             {"Dawn rise", "Three weeks of readings through the night."},
	casefile.WeekdayWeekend:   {"Weekends and weekdays", "Three weeks of readings, with their weekends."},
	casefile.LevelShift:       {"A shift in level", "Four weeks of sensor readings."},
	casefile.AfterExercise:    {"Nights after exercise", "Exercise logged on six days or more, over three weeks."},
	casefile.ShortSleep:       {"Days after short sleep", "Three weeks of logged sleep, with six nights shorter than six hours."},
	casefile.BolusTiming:      {"Bolus timing", "Three weeks of logged meals and boluses, whose timing differed on six days or more."},
	casefile.ParticularMeal:   {"Particular meals", "Three weeks of logged meals. A food needs the same name on six days or more."},
	casefile.CorrectionLows:   {"Lows after corrections", "Corrections in the log on six days or more, over three weeks."},
	casefile.Rebounds:         {"Highs after lows", "Three weeks of readings. It is asked only if six days or more had a low."},
	casefile.SiteAge:          {"Infusion-site age", "If you use a pump, three weeks of logged site changes."},
	casefile.CyclePhase:       {"Menstrual cycle", "If you have periods, the start of four in a row in the log."},
	casefile.SensitivityShift: {"A shift in daily insulin", "Four weeks with both basal and bolus insulin in the record."},
	casefile.ForecastMisses:   {"Forecasts that miss", "If you use Loop, AAPS or Trio, three weeks of its forecasts."},
}

func (t PatternTopic) words(form string) string {
	topic := patternTopics[casefile.PatternKind(t)]
	if form == "needs" {
		return casefile.Label{Text: topic.needs}.Lower()
	}
	return topic.name
}

func init() {
	slot(PatternTopic.words, func() (topics []PatternTopic) {
		for _, kind := range patterns.Kinds() {
			topics = append(topics, PatternTopic(kind))
		}
		return topics
	})
	enumeration(map[patterns.Outcome]string{
		patterns.Nothing: "nothing stands out", patterns.Chance: "could be chance", patterns.Promising: "not yet certain",
		patterns.Recurring: "recurs, but could be chance", patterns.Overturned: "rejected by the skeptic", patterns.Bygone: "no longer there", patterns.Found: "found",
	})
	enumeration(map[patterns.Rival]string{
		patterns.ByWeekends: "the day of the week", patterns.ByExercise: "exercise", patterns.ByPriorExercise: "exercise the day before",
		patterns.ByIllness: "illness", patterns.BySleep: "short sleep", patterns.ByDrift: "a gradual drift", patterns.ByCarbs: "the carbs logged",
		patterns.ByStart: "where glucose started", patterns.ByLateBolus: "when the bolus came", patterns.ByBreakfast: "which meal it was",
		patterns.ByOutliers: "a few outlying days", patterns.ByGradualChange: "a gradual drift", patterns.ByEndedHabit: "a habit that has ended",
	})
}

// The notes of a survey.
var (
	TopicName   = sentence[func(topic PatternTopic) Claim]("pattern_topic", "{topic}")
	TopicNeeds  = sentence[func(topic PatternTopic) Claim]("pattern_topic_needs", "{topic:needs}")
	OutcomeName = sentence[func(outcome patterns.Outcome) Claim]("pattern_outcome", "{outcome}")
)

// What the skeptic says.
var (
	RivalName       = sentence[func(rival patterns.Rival) Claim]("pattern_rival", "{rival}")
	ReversesEarlier = fixed("reverses_earlier", "An earlier finding pointed the other way.")

	withoutOutliers = sentence[func(left, whole Fact) Claim]("without_outliers", "Without the few days that favour it most, the difference was {left} in place of {whole}.")
	allowingFor     = sentence[func(rival patterns.Rival, left, whole Fact) Claim]("allowing_for", "Allowing for {rival}, the difference was {left} in place of {whole}.")
	coincidesWith   = sentence[func(rival patterns.Rival) Claim]("coincides_with", "It coincides with {rival} so closely that the record cannot tell them apart.")
	maybeGradual    = fixed("maybe_gradual", "The change may have been gradual, so its date is uncertain.")
	smallerLately   = sentence[func(left Fact) Claim]("smaller_lately", "Towards the end of the period, the difference was only {left}.")

	halvedByOutliers = fixed("halved_by_outliers", "Without the few days that favour it most, the difference fell by more than half.")
	halvedByRival    = sentence[func(rival patterns.Rival) Claim]("halved_by_rival", "Allowing for {rival}, the difference fell by more than half.")
	explainedBy      = sentence[func(rival patterns.Rival) Claim]("explained_by", "Most of the difference goes with {rival}.")
	OutcomeExplained = fixed("outcome_explained", "Found, with an explanation")
	driftFits        = fixed("drift_fits", "A gradual drift fits the record as well as a shift does.")
	goneLately       = fixed("gone_lately", "It is no longer there in the latest weeks.")
)

// PatternDoubt tells how much of the whole difference a check left.
func PatternDoubt(doubt patterns.Doubt, left, whole Fact) Claim {
	switch {
	case doubt.Rival == patterns.ByOutliers:
		return withoutOutliers(left, whole)
	case doubt.Rival == patterns.ByGradualChange:
		return maybeGradual
	case doubt.Rival == patterns.ByEndedHabit:
		return smallerLately(left)
	case doubt.Inseparable:
		return coincidesWith(doubt.Rival)
	}
	return allowingFor(doubt.Rival, left, whole)
}

// ExplainedBy follows a pattern wherever it is stated. It is zero for no rival.
func ExplainedBy(rival patterns.Rival) Claim {
	if rival == "" {
		return Claim{}
	}
	return explainedBy(rival)
}

// OverturnedBy says why the skeptic rejected an effect. It is zero for no rival.
func OverturnedBy(rival patterns.Rival) Claim {
	switch rival {
	case "":
		return Claim{}
	case patterns.ByOutliers:
		return halvedByOutliers
	case patterns.ByGradualChange:
		return driftFits
	case patterns.ByEndedHabit:
		return goneLately
	}
	return halvedByRival(rival)
}

var endings = map[patterns.Ending]Claim{
	patterns.RecordChanged:      fixed("ended_record_changed", "The part of the record that it rested on has changed since."),
	patterns.LaterOpposite:      fixed("ended_later_opposite", "Later days showed the opposite."),
	patterns.LaterFaded:         fixed("ended_later_faded", "It stopped recurring: later days showed little or none of it."),
	patterns.ShiftIsOld:         fixed("ended_shift_is_old", "The shift is over six months old, and no longer news."),
	patterns.NotInLongerRecord:  fixed("ended_not_in_longer_record", "Earlier days arrived, and the longer record does not show it."),
	patterns.HypothesisReversed: fixed("ended_hypothesis_reversed", "More data pointed the other way."),
	patterns.FindingReversed:    fixed("ended_finding_reversed", "A later analysis found a change in the opposite direction."),
	patterns.BorneOut:           fixed("ended_borne_out", "More data bore it out, and it became a finding."),
	patterns.FiguresMoved:       fixed("ended_figures_moved", "A later analysis measured it afresh, and the figures had moved."),
	patterns.Untestable:         fixed("ended_untestable", "The record no longer holds enough to test it."),
	patterns.StoppedRecurring:   fixed("ended_stopped_recurring", "It stopped recurring."),
	patterns.NotBorneOut:        fixed("ended_not_borne_out", "More data did not bear it out."),
}

// FindingEnded says why a finding or a hypothesis was retired.
func FindingEnded(ending patterns.Ending, fatal patterns.Rival) Claim {
	if ending == patterns.RejectedBySkeptic {
		return OverturnedBy(fatal)
	}
	return endings[ending]
}

// What is said of a pattern that was asked about.
var (
	CannotTest = sentence[func(when When, topic PatternTopic) Claim]("cannot_test",
		"The record holds too little {when} to test that. The test rests on this: {topic:needs}")
	TestedWholeRecord = sentence[func(when When) Claim]("tested_whole_record", "The time {when} is too short for this test, so I ran it on the whole record.")
	MoreWereTested    = fixed("more_were_tested", "More were tested than I listed. The strongest came first.")
	OnlyAnAssociation = fixed("only_an_association", "A pattern shows what went together, and cannot say why.")
)

var patternVerdicts = map[patterns.Outcome]Claim{
	patterns.Found:      fixed("verdict_found", "That difference is unlikely to be chance."),
	patterns.Promising:  fixed("verdict_promising", "That difference may be real, but it is not yet certain."),
	patterns.Recurring:  fixed("verdict_recurring", "It kept recurring, but the difference could be chance."),
	patterns.Overturned: fixed("verdict_overturned", "That difference is unlikely to be chance, but it failed a further check."),
	patterns.Bygone:     fixed("verdict_bygone", "That difference was real for a time."),
	patterns.Chance:     fixed("verdict_chance", "That difference could be chance."),
	patterns.Nothing:    fixed("verdict_nothing", "The test did not find this pattern."),
}

var (
	patternIsThere    = sentence[func(topic PatternTopic) Claim]("pattern_shown", "{topic}: the record does show a pattern.")
	patternIsNotThere = sentence[func(topic PatternTopic) Claim]("pattern_not_shown", "{topic}: the record does not show this pattern.")
	patternIsUnclear  = sentence[func(topic PatternTopic) Claim]("pattern_unsettled", "{topic}: the record does not settle whether there is a pattern.")
)

// PatternUpshot answers "does it happen?" before any figure does.
func PatternUpshot(topic PatternTopic, outcome patterns.Outcome) Claim {
	switch outcome {
	case patterns.Found:
		return patternIsThere(topic)
	case patterns.Nothing:
		return patternIsNotThere(topic)
	}
	return patternIsUnclear(topic)
}

// PatternVerdict follows the two sides of a test.
func PatternVerdict(outcome patterns.Outcome) Claim { return patternVerdicts[outcome] }

// The two sides of an experiment.
var (
	DaysWithIt    = fixed("days_with_it", "Days with it")
	DaysWithoutIt = fixed("days_without_it", "Days without")
)
