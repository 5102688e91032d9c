package causes

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// pause is a stretch with basal at no more than a third of its usual rate.
type pause struct {
	record.Window
	// byLoop marks a loop holding insulin back, as it does many times a day.
	byLoop  bool
	stopped bool
}

// pauses also reports whether the record shows basal delivery at all.
func (s *scene) pauses(w record.Window) (all []pause, known bool) {
	deliveries := insulin.BasalIn(s.History, w)
	for _, d := range deliveries {
		if d.Rate > 0 && (!d.Scheduled.Known || d.Rate > d.Scheduled.Value/3) {
			continue
		}
		if d.Scheduled.Known && d.Scheduled.Value == 0 && !d.Suspended {
			continue
		}
		p := pause{d.Window, s.heldByLoop(d), d.Rate == 0}
		if last := len(all) - 1; last >= 0 && all[last].byLoop == p.byLoop && p.From.Sub(all[last].To) <= 10*time.Minute {
			all[last].To, all[last].stopped = p.To, all[last].stopped && p.stopped
		} else {
			all = append(all, p)
		}
	}
	return all, len(deliveries) > 0
}

// stopAround finds a stop of 45 minutes or more that the pump logged around t.
// A loop's zero rates are too common to count.
func (s *scene) stopAround(t time.Time) (pause, bool) {
	pauses, _ := s.pauses(record.Around(t, 3*time.Hour, 3*time.Hour))
	i := slices.IndexFunc(pauses, func(p pause) bool {
		return p.Duration() >= 45*time.Minute && p.Widen(0, 15*time.Minute).Contains(t) && len(s.Events.In(p.Widen(time.Minute, 0)).Of(record.Suspend)) > 0
	})
	if i < 0 {
		return pause{}, false
	}
	return pauses[i], true
}

// crest is the latest that the peak can have been, which the sensor's ceiling may hide.
func (s *scene) crest() time.Time {
	last := s.Extreme
	for _, r := range s.Glucose[s.Glucose.Index(last.At):] {
		if r.Value < record.SensorCeiling || r.Value > last.Value+1 || r.At.Sub(last.At) > longestBreak {
			break
		}
		last = r
	}
	return last.At
}

// heldByLoop also knows a loop that does not sign its rates: it never sets one for over two hours.
func (s *scene) heldByLoop(d insulin.Delivery) bool {
	setForLong := func(e record.Event) bool {
		return (e.Kind == record.Basal || e.Kind == record.BasalPercent) && e.Duration > 2*time.Hour && e.Window().Overlaps(d.Window)
	}
	return d.Automatic || (s.loop && !d.Suspended && !slices.ContainsFunc(s.Events.In(d.Widen(time.Minute, 0)), setForLong))
}

func (s *scene) suspended() finding {
	pauses, known := s.pauses(s.leadUp(14*time.Hour).Widen(0, lookAhead))
	best := strongest(pauses, s.weighPause)
	long := func(p pause) bool { return p.Duration() > time.Hour && p.To.After(s.Onset.At.Add(-mealLasts)) }
	if best.Score == 0 && known && s.pump && !s.summed && !slices.ContainsFunc(pauses, long) {
		return ruledOut(casefile.InsulinSuspended, casefile.Say("The record shows no long pause in basal delivery in the hours before the rise."))
	}
	return best
}

func (s *scene) weighPause(p pause) finding {
	// Insulin that was not given is missed an hour or so later, and for hours after.
	felt := p.Until(s.crest().Add(-30 * time.Minute))
	score := evident * ramp(felt.Duration(), 30*time.Minute, 130*time.Minute) *
		ramp(s.Extreme.At.Sub(p.To), 390*time.Minute, 270*time.Minute) * ramp(s.Onset.At.Sub(p.To), 4*time.Hour, 2*time.Hour)
	what, label := "Basal delivery was stopped", "Insulin paused for "
	if !p.stopped {
		what, label = "Basal delivery was far below its schedule", "Basal far lower for "
	}
	if p.byLoop {
		// A loop holds back because of insulin on board or a fall, so it seldom leaves a real shortfall.
		netted := s.automaticUnits(p.Window) > 0 || len(s.doses.In(p.Widen(time.Hour, 0))) > 0
		if netted {
			return finding{}
		}
		score *= 0.4
		what = "The loop held basal delivery back"
	}
	if score == 0 {
		return finding{}
	}
	evidence := []casefile.Claim{say(facts(lasting("pause_duration", p.From, p.To)), "%s for {0}, from %s to %s.", what, s.clock(p.From), s.clock(p.To)), s.saySwing()}
	// Lack of insulin alone cannot lift glucose as fast as food does.
	if len(s.mealsIn(s.Window().Widen(earlyPhase, 0))) == 0 && steepest(s.Glucose, episodes.High, s.Window(), 45*time.Minute) > 3 {
		score = min(score, ordinary)
		evidence = append(evidence, casefile.Say("The rise was steep for a pause alone, so something that was not logged may have played a part."))
	}
	return found(casefile.InsulinSuspended, score, label+brief(p.Duration()), evidence...)
}

// siteFailure is a long high that boluses did not bring down, most surely one
// that ended after a change of site.
func (s *scene) siteFailure(courses []course) finding {
	f := s.unansweredBoluses()
	for _, e := range s.reported.Of(record.SiteChange) {
		if s.answers(e) {
			return found(casefile.SiteFailure, max(likely, f.Score), "Reported site change", s.sayReport(e), s.saySwing())
		}
	}
	// Lack of insulin alone cannot lift glucose as fast as food does.
	if !slices.ContainsFunc(courses, func(c course) bool { return c.part*c.prompt > 0.3 }) {
		f.Score *= 1 - 0.6*ramp(steepest(s.Glucose, episodes.High, s.Window(), 45*time.Minute), 1.3, 1.9)
	}
	return f
}

func (s *scene) unansweredBoluses() finding {
	changes := s.Events.In(record.Window{From: s.Onset.At.Add(-3 * time.Hour), To: s.episode.To}).Of(record.SiteChange)
	if !s.pump && len(changes) == 0 {
		return finding{}
	}
	high := record.Window{From: s.episode.From, To: s.episode.To}.Intersect(record.Around(s.Extreme.At, 8*time.Hour, 8*time.Hour))
	stubborn := ramp(high.Duration(), 2*time.Hour, 4*time.Hour) * ramp(s.Extreme.Value, 210, 260)
	failed, evidence := s.failedCorrections(high)
	evidence = append(evidence, s.saySwing())
	score, label := ordinary*failed*ramp(high.Duration(), 4*time.Hour, 6*time.Hour), "Stayed high through boluses"
	for _, change := range changes {
		level, _ := levelAt(s.Glucose, change.At)
		switch ended := s.episode.To.Sub(change.At); {
		case level > float64(s.Person.Target.High) && change.At.Sub(s.episode.From) > time.Hour && !s.episode.CutEnd:
			score, label = max(score, (0.75+0.22*failed)*ramp(ended, 8*time.Hour, 5*time.Hour)*ramp(change.At.Sub(s.episode.From), time.Hour, 150*time.Minute)), "High until the site change"
			evidence = append(evidence, say(facts(lasting("time_before_end", change.At, s.episode.To)), "A site change was logged at %s, {0} before the high ended.", s.clock(change.At)))
		case change.At.Before(s.Onset.At.Add(30 * time.Minute)):
			score, label = max(score, 0.35+0.45*failed), "High after a site change"
			evidence = append(evidence, s.sayAhead("A site change was logged", change.At))
		}
	}
	if score*stubborn == 0 {
		return finding{}
	}
	return found(casefile.SiteFailure, score*stubborn, label, evidence...)
}

// failedCorrections grades how little glucose fell after boluses given while high.
func (s *scene) failedCorrections(high record.Window) (grade float64, evidence []casefile.Claim) {
	for _, dose := range s.extras.In(high) {
		c, ok := s.correct(dose)
		if !ok || c.Disturbed {
			continue
		}
		expected := dose.Amount.Value * s.perUnit * (1 - s.curve.Remaining(c.After.At.Sub(dose.At)))
		failed := ramp(expected, 20, 50) * ramp(float64(c.Fall())/max(expected, 1), 0.3, 0)
		if failed > 0.5 && len(evidence) == 0 {
			words, was, cited := s.doseWords("A", dose)
			evidence = append(evidence, say(append(cited, glucoseFact(c.Start), glucoseFact(c.After)),
				"%s %s logged at %s with glucose at {1}, and at %s glucose was {2}.", words, was, s.clock(dose.At), s.clock(c.After.At)))
		}
		grade += 0.7 * failed
	}
	return min(grade, 1), evidence
}
