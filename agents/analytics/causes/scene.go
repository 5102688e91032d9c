package causes

import (
	"fmt"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// scene is one swing, with all that each cause is weighed against.
type scene struct {
	*diary
	habits
	Swing
	episode  episodes.Episode
	curve    insulin.Curve
	reported record.Events
}

func newScene(h record.History, e episodes.Episode, swing Swing) *scene {
	d := newDiary(h)
	s := &scene{diary: d, habits: d.habitsAt(swing.Extreme.At), Swing: swing, episode: e, curve: insulin.CurveAt(h, swing.Extreme.At)}
	s.reported = h.Events.During(s.answerWindow()).Where(func(e record.Event) bool { return e.Source == record.Reported })
	return s
}

// answerWindow is where an answer about this swing may have been placed.
func (s *scene) answerWindow() record.Window {
	w := s.Swing.Window()
	if s.episode.Onset.At.Before(w.From) && w.From.Before(s.episode.From) {
		w.From = s.episode.Onset.At
	}
	return w.Widen(contextReach, time.Second)
}

// leadUp is the given time before the extreme.
func (s *scene) leadUp(d time.Duration) record.Window { return record.Around(s.Extreme.At, d, 0) }

// size is the swing's, but never so small that any trifle would account for it.
func (s *scene) size() float64 { return max(s.Size(), float64(ownSwing)) }

// acted is the share of a dose given at t that had acted by the extreme.
func (s *scene) acted(t time.Time) float64 {
	if t.After(s.Extreme.At) {
		return 0
	}
	return 1 - s.curve.Remaining(s.Extreme.At.Sub(t))
}

// modelled is the change over the swing that logged carbs and insulin alone point to.
func (s *scene) modelled() float64 {
	const absorption = 3 * time.Hour
	change := 0.0
	for _, e := range s.Events.In(s.Swing.Window().Widen(absorption, 0)).Of(record.Meal) {
		absorbed := ramp(s.Extreme.At.Sub(e.At), 0, absorption) - ramp(s.Onset.At.Sub(e.At), 0, absorption)
		change += e.Amount.Value * absorbed * s.perGram
	}
	for _, dose := range insulin.Doses(s.History, s.Swing.Window().Widen(s.curve.Action(), 0)) {
		share := s.acted(dose.At)
		if !dose.At.After(s.Onset.At) {
			share -= 1 - s.curve.Remaining(s.Onset.At.Sub(dose.At))
		}
		change -= dose.Units * share * s.perUnit
	}
	return change
}

func (s *scene) clock(t time.Time) string { return s.Person.Calendar.Local(t).Format("15:04") }

// say builds a claim from a format, whose verbs are for clock times and names only.
func say(facts []casefile.Fact, format string, words ...any) casefile.Claim {
	return casefile.Say(fmt.Sprintf(format, words...), facts...)
}

func facts(list ...casefile.Fact) []casefile.Fact { return list }

func between(metric casefile.Metric, value float64, from, to time.Time) casefile.Fact {
	return casefile.NewFact(metric, value, record.Window{From: from, To: to})
}

func lasting(metric casefile.Metric, from, to time.Time) casefile.Fact {
	return between(metric, to.Sub(from).Minutes(), from, to)
}

func glucoseFact(r record.Reading) casefile.Fact {
	return casefile.FactAt("glucose", float64(r.Value), r.At)
}

// sayAhead places something in time: "<what> at 15:04, 50 min before the peak."
func (s *scene) sayAhead(what string, t time.Time, cited ...casefile.Fact) casefile.Claim {
	metric, extreme := casefile.Metric("time_before_peak"), "the peak"
	if s.episode.Kind == episodes.Low {
		metric, extreme = "time_before_low", "the lowest reading"
	}
	if s.Extreme.At.Sub(t) < time.Minute {
		return say(cited, "%s around the time of %s.", what, extreme)
	}
	return say(append(cited, lasting(metric, t, s.Extreme.At)), "%s at %s, {%d} before %s.", what, s.clock(t), len(cited), extreme)
}

func (s *scene) sayDose(dose record.Event) casefile.Claim {
	if !dose.Amount.Known {
		return s.sayAhead("A bolus was logged", dose.At)
	}
	return s.sayAhead("A bolus of {0} was logged", dose.At, casefile.FactAt("bolus", dose.Amount.Value, dose.At))
}

func (s *scene) sayMeal(m Meal) casefile.Claim {
	name := m.Name(s.Person.Calendar)
	switch {
	case m.isReported() && m.Carbs.Known:
		return s.sayAhead("You reported {0} of carbs", m.At, carbsFact(m))
	case m.isReported():
		return s.sayAhead("You reported a meal", m.At)
	case !m.Carbs.Known:
		return s.sayAhead("A meal was logged", m.At)
	case name == "snack":
		name = "a snack"
	}
	return say(facts(carbsFact(m)), "The log shows %s at %s, with {0} of carbs.", name, s.clock(m.At))
}

func carbsFact(m Meal) casefile.Fact {
	return between("carbs", m.Carbs.Value, m.At, m.Entries[len(m.Entries)-1].At)
}

func (s *scene) saySwing() casefile.Claim {
	metric, verb := casefile.Metric("rise"), "rose"
	if s.episode.Kind == episodes.Low {
		metric, verb = "fall", "fell"
	}
	return say(facts(casefile.NewFact(metric, s.Size(), s.Swing.Window())),
		"Glucose %s by {0} between %s and %s.", verb, s.clock(s.Onset.At), s.clock(s.Extreme.At))
}

// sayModelled sets the swing against the person's own settings, where they are
// known and point to less than half of it.
func (s *scene) sayModelled() []casefile.Claim {
	change := s.modelled()
	if !s.fromSettings || !s.logsBoluses || change*float64(s.episode.Kind.Sign()) > s.Size()/2 || max(change, -change) > float64(s.Onset.Value)/2 {
		return nil
	}
	fact := casefile.NewFact(casefile.Metric("modelled_glucose").Change(), change, s.Swing.Window())
	return []casefile.Claim{casefile.Say("Over that time, the logged carbs and insulin gave a modelled glucose change of {0}.", fact)}
}

// brief prints a duration for a chart label.
func brief(d time.Duration) string {
	if d >= 2*time.Hour {
		return record.Trimmed(d.Round(30*time.Minute).Hours(), 1) + " h"
	}
	return record.FormatDuration(d)
}
