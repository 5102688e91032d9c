package causes

import (
	"fmt"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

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

// doseWords names a dose as the log shows it, which may be in several parts.
func (s *scene) doseWords(article string, dose record.Event) (words, was string, cited []casefile.Fact) {
	parts := s.manualBoluses(record.Around(dose.At, 0, oneDose+time.Second))
	switch {
	case !dose.Amount.Known:
		return article + " bolus", "was", nil
	case len(parts) > 1:
		return "Boluses totalling {0}", "were", facts(between("bolus", dose.Amount.Value, dose.At, parts[len(parts)-1].At))
	default:
		return article + " bolus of {0}", "was", facts(casefile.FactAt("bolus", dose.Amount.Value, dose.At))
	}
}

func (s *scene) sayDose(dose record.Event) casefile.Claim {
	words, was, cited := s.doseWords("A", dose)
	return s.sayAhead(words+" "+was+" logged", dose.At, cited...)
}

// sayTiming says when a meal's main bolus came.
func (s *scene) sayTiming(m Meal) casefile.Claim {
	dose, article := m.mainBolus(), "The"
	if len(m.Boluses) > 1 {
		article = "The main"
	}
	words, was, cited := s.doseWords(article, dose)
	switch delay := dose.At.Sub(m.At); {
	case delay >= time.Minute:
		return say(append(cited, lasting("bolus_delay", m.At, dose.At)), "%s came {%d} after the meal.", words, len(cited))
	case delay <= -time.Minute:
		return say(append(cited, lasting("bolus_lead", dose.At, m.At)), "%s came {%d} before the meal.", words, len(cited))
	default:
		return say(cited, "%s %s logged with the meal.", words, was)
	}
}

// name is a meal's name as it stands in a sentence.
func (s *scene) name(m Meal) string {
	if name := m.Name(s.Person.Calendar); name != "snack" {
		return name
	}
	if m.Carbs.Value >= plateful {
		return "a meal"
	}
	return "a snack"
}

func (s *scene) sayMeal(m Meal) casefile.Claim {
	switch {
	case len(m.Entries) == 1 && m.isReported():
		return s.sayReport(m.Entries[0])
	case !m.Carbs.Known:
		return s.sayAhead("A meal was logged", m.At)
	default:
		return say(facts(carbsFact(m)), "The log shows %s at %s, with {0} of carbs.", s.name(m), s.clock(m.At))
	}
}

func carbsFact(m Meal) casefile.Fact {
	return between("carbs", m.Carbs.Value, m.At, m.Entries[len(m.Entries)-1].At)
}

func (s *scene) saySwing() casefile.Claim {
	if s.Size() < float64(noise) {
		return say(facts(glucoseFact(s.Extreme)), "Glucose was {0} at %s.", s.clock(s.Extreme.At))
	}
	metric, verb := casefile.Metric("rise"), "rose"
	if s.episode.Kind == episodes.Low {
		metric, verb = "fall", "fell"
	}
	return say(facts(casefile.NewFact(metric, s.Size(), s.Window())),
		"Glucose %s by {0} between %s and %s.", verb, s.clock(s.Onset.At), s.clock(s.Extreme.At))
}

// sayModelled sets the swing against the person's own settings, where they are
// known and point to less than half of it.
func (s *scene) sayModelled() []casefile.Claim {
	change := s.modelled()
	if !s.fromSettings || !s.logsBoluses || change*float64(s.episode.Kind.Sign()) > s.Size()/2 || max(change, -change) > float64(s.Onset.Value)/2 {
		return nil
	}
	fact := casefile.NewFact(casefile.Metric("modelled_glucose").Change(), change, s.Window())
	return []casefile.Claim{casefile.Say("Over that time, the logged carbs and insulin gave a modelled glucose change of {0}.", fact)}
}

// sayOnBoard gives the fall, and the insulin at work at t or, if later, when the fall began.
func (s *scene) sayOnBoard(t time.Time) []casefile.Claim {
	if t.Before(s.Onset.At) {
		t = s.Onset.At
	}
	claims := []casefile.Claim{s.saySwing()}
	if active, known := insulin.OnBoard(s.History, t); known && active.Units >= 0.1 {
		claims = append(claims, say(facts(casefile.FactAt("iob", active.Units, t)), "At %s, insulin on board was an estimated {0}.", s.clock(t)))
	}
	return claims
}

// sayMeter gives a fingerstick near the extreme that was far from the sensor.
func (s *scene) sayMeter() []casefile.Claim {
	for _, e := range s.Events.In(record.Around(s.Extreme.At, 15*time.Minute, 15*time.Minute)).Of(record.Fingerstick) {
		sensor, ok := s.Glucose.Nearest(e.At, 5*time.Minute)
		if apart := float64(sensor.Value) - e.Amount.Value; ok && e.Amount.Known && sensor.Limit == record.NoLimit && max(apart, -apart) > max(20, e.Amount.Value/4) {
			return []casefile.Claim{say(facts(casefile.FactAt("fingerstick", e.Amount.Value, e.At), glucoseFact(sensor)),
				"A fingerstick at %s read {0}, while the sensor read {1}.", s.clock(e.At))}
		}
	}
	return nil
}

// brief prints a duration for a chart label.
func brief(d time.Duration) string {
	if d >= 2*time.Hour {
		return record.Trimmed(d.Round(30*time.Minute).Hours(), 1) + " h"
	}
	return record.FormatDuration(d)
}
