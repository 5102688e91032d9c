// Package patterns looks through a whole record for what recurs, and keeps
// what it found honest as the record grows.
//
// Each question compares two sides, such as weekends and weekdays. A difference
// is a finding only if it rests on enough observed days, is large enough to
// matter, survives one false-discovery correction over every question, shows in
// both odd and even weeks, and withstands a skeptic. The same record always
// gives the same findings.
package patterns

import (
	"slices"

	"github.com/islet/islet/agents/analytics/patterns/internal/serial"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Analysis is what one look at the record came to.
type Analysis struct {
	Survey casefile.Survey
	// Revisions is empty if the known findings are up to date.
	Revisions []casefile.Revision
}

// Analyze looks at a history as of the end of its window. Known is what earlier
// analyses wrote, oldest first.
func Analyze(h record.History, known []casefile.Finding) Analysis {
	d := newDiary(h)
	lines := newLines(d, known)
	var trials []*trial
	for _, l := range lines {
		l.review()
		if l.trial = l.question.try(record.Days{First: l.start(), Last: d.last}); l.trial != nil {
			trials = append(trials, l.trial)
		}
	}
	correct(trials)
	for _, t := range trials {
		t.judge()
	}

	analysis := Analysis{Survey: survey(d, trials)}
	for _, l := range lines {
		if revision := l.revise(); revision != (casefile.Revision{}) {
			analysis.Revisions = append(analysis.Revisions, revision)
		}
	}
	return analysis
}

// correct gives each topic its weight, shared among its questions, so that a
// long menu of foods does not drown a question about weekends.
func correct(trials []*trial) {
	asked := map[casefile.PatternKind]float64{}
	for _, t := range trials {
		asked[t.kind]++
	}
	p, weights := make([]float64, len(trials)), make([]float64, len(trials))
	for i, t := range trials {
		p[i], weights[i] = t.strength.P, 1/asked[t.kind]
		if t.kind == casefile.LevelShift {
			weights[i] *= 3 // Its p has already paid for a search over dates.
		}
	}
	for i, q := range serial.QValues(p, weights) {
		trials[i].strength.Q, trials[i].strength.Tried = q, len(trials)
	}
}

func survey(d *diary, trials []*trial) (s casefile.Survey) {
	if observed := d.observed(); len(observed) > 0 {
		s.Days, s.Observed = record.Days{First: observed[0].date, Last: observed[len(observed)-1].date}, len(observed)
	}
	for _, t := range trials {
		s.Trials = append(s.Trials, casefile.Trial{Title: t.title, Outcome: string(t.outcome), Notable: t.outcome != nothing && t.outcome != chance})
	}
	slices.SortStableFunc(s.Trials, func(a, b casefile.Trial) int { return int(flag(b.Notable) - flag(a.Notable)) })
	for _, topic := range topics {
		if !slices.ContainsFunc(trials, func(t *trial) bool { return t.kind == topic.kind }) {
			s.Locked = append(s.Locked, topic.Locked)
		}
	}
	return s
}

// topic is a family of questions, with what it needs in order to be asked.
type topic struct {
	kind casefile.PatternKind
	casefile.Locked
	ask func(*diary) []question
}

func newTopic(kind casefile.PatternKind, ask func(*diary) []question, name, needs string) topic {
	return topic{kind, casefile.Locked{Topic: name, Needs: needs}, ask}
}

var topics = []topic{
	newTopic(casefile.TimeOfDay, askTimeOfDay, "Time of day", "Three weeks of sensor readings."),
	newTopic(casefile.Dawn, askDawn, "Dawn rise", "Three weeks of readings through the night."),
	newTopic(casefile.WeekdayWeekend, askWeekends, "Weekends and weekdays", "Three weeks of readings, with their weekends."),
	newTopic(casefile.LevelShift, askLevelShift, "A shift in level", "Four weeks of sensor readings."),
	newTopic(casefile.AfterExercise, askExercise, "Nights after exercise", "Exercise logged on six days or more, over three weeks."),
	newTopic(casefile.ShortSleep, askSleep, "Days after short sleep", "Three weeks of logged sleep, with six nights shorter than six hours."),
	newTopic(casefile.BolusTiming, askBolusTiming, "Bolus timing", "Three weeks of logged meals and boluses, whose timing differed on six days or more."),
	newTopic(casefile.ParticularMeal, askMeals, "Particular meals", "Three weeks of logged meals. A food needs the same name on six days or more."),
	newTopic(casefile.CorrectionLows, askCorrections, "Lows after corrections", "Corrections in the log on six days or more, over three weeks."),
	newTopic(casefile.Rebounds, askRebounds, "Highs after lows", "Three weeks of readings. It is asked only if six days or more had a low."),
	newTopic(casefile.SiteAge, askSiteAge, "Infusion-site age", "If you use a pump, three weeks of logged site changes."),
	newTopic(casefile.CyclePhase, askCycle, "Menstrual cycle", "If you have periods, the start of four in a row in the log."),
	newTopic(casefile.SensitivityShift, askInsulinShift, "A shift in daily insulin", "Four weeks with both basal and bolus insulin in the record."),
	newTopic(casefile.ForecastMisses, askForecasts, "Forecasts that miss", "If you use Loop, AAPS or Trio, three weeks of its forecasts."),
}
