package body

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// addInsulin adds each of the person's boluses, each pause in basal, and the rest of what the pump did.
func (s *scene) addInsulin() {
	wide := grid{s.grid.time(-lead), s.grid.n + lead}
	deliveries := insulin.BasalIn(s.History, s.reach())
	s.pump = len(deliveries) > 0 && len(s.Events.In(s.reach().Widen(24*time.Hour, 0)).Of(record.LongActing)) == 0 || s.SumsAutomaticInsulin(s.move.To)
	s.given = s.basalChange(wide, deliveries)
	floats.AddConst(s.usualBasal*step.Hours(), s.given)
	effect := func(units []float64) []float64 {
		rate := s.action.convolve(units)[lead:]
		floats.Scale(-s.perUnit, rate)
		return rate
	}

	// The fitted effect of insulin errs low, as it must to time meals. A fall is free to show more of it, and sooner.
	spread, action := 0.2, s.action
	if s.move.Low {
		spread, action = 0.9, blend(s.action, s.quickAction[2:], 0.7)
	}
	sittings := s.In(s.reach().Widen(2*time.Hour, time.Hour))
	for _, dose := range s.Doses.During(s.reach()) {
		addBolus(s.given, wide, dose, kernel{1}, s.units(dose))
		i, rate := Influence{Source: casefile.FromBolus, At: dose.At, Entry: dose}, s.grid.zeros()
		for k := range sittings {
			if slices.Contains(sittings[k].Boluses, dose) {
				i.Meal = &sittings[k]
			}
		}
		addBolus(rate, s.grid, dose, action, -s.perUnit*s.units(dose))
		s.addKnown(i, rate, spread)
	}

	automatic, estimated, looping := wide.zeros(), s.summedChange(wide, deliveries), s.loops(deliveries)
	for _, e := range s.Events.During(s.reach()) {
		if e.Kind == record.Bolus && e.Automatic {
			addBolus(automatic, wide, e, kernel{1}, e.Amount.Value)
		}
	}
	floats.Add(s.given, automatic)
	floats.Add(s.given, estimated)
	for _, pause := range s.pauses(deliveries) {
		within := func(d insulin.Delivery) bool { return pause.Contains(d.From) }
		first := deliveries[slices.IndexFunc(deliveries, within)]
		i := Influence{Source: casefile.FromBasal, Variant: Paused, At: pause.From, Until: pause.To}
		// A loop that does not sign its rates never sets one for over two hours.
		i.Automatic = first.Automatic || (looping && !first.Suspended && !s.setForLong(pause))
		paused := slices.DeleteFunc(slices.Clone(deliveries), func(d insulin.Delivery) bool { return !within(d) })
		// A pause shows insulin's whole effect, which the fit understates.
		missed := s.basalChange(wide, paused)
		floats.Scale(1.6, missed)
		s.addKnown(i, effect(missed), 1)
		deliveries = slices.DeleteFunc(deliveries, within)
	}
	basal := s.basalChange(wide, deliveries)
	looping = looping || s.SumsAutomaticInsulin(s.move.To)
	if looping {
		// What a loop added and what it held back are told apart, since it often does one and then the other.
		floats.Add(basal, estimated)
		for i, units := range basal {
			automatic[i], basal[i] = automatic[i]+max(units, 0), min(units, 0)
		}
	}
	s.addKnown(Influence{Source: casefile.FromBasal, Automatic: looping}, effect(basal), 0.3)
	s.addKnown(Influence{Source: casefile.FromAutomaticInsulin}, effect(automatic), spread+0.2)
}

func (s *scene) setForLong(w record.Window) bool {
	return slices.ContainsFunc(s.Events.In(w.Widen(time.Minute, 0)).Of(record.Basal, record.BasalPercent), func(e record.Event) bool { return e.Duration > 2*time.Hour })
}

// loops also knows a loop that does not sign its rates, by how often they leave the plan.
func (s *scene) loops(deliveries []insulin.Delivery) bool {
	changes := 0
	for _, d := range deliveries {
		if d.Automatic {
			return true
		}
		_, byHand := s.manual.At(d.From)
		if !byHand && d.Duration() <= time.Hour && d.Rate > 0 && !sameRate(d.Rate, s.plannedRate(d)) {
			changes++
		}
	}
	return changes >= 5
}

// pauses finds the long stretches with basal at a third of its usual rate or less.
func (s *scene) pauses(deliveries []insulin.Delivery) (all []record.Window) {
	const shortest, longestBlip = 45 * time.Minute, 15 * time.Minute
	for _, d := range deliveries {
		last := len(all) - 1
		switch {
		case s.plannedRate(d) == 0 || d.Rate > s.plannedRate(d)/3:
		case last >= 0 && d.From.Sub(all[last].To) <= longestBlip:
			all[last].To = d.To
		default:
			all = append(all, d.Window)
		}
	}
	return slices.DeleteFunc(all, func(w record.Window) bool { return w.Duration() < shortest })
}

// addWeakInsulin is a site that loses most of what is delivered, from some time
// until it is changed. People change a site early when they suspect it, so a change
// in the course of a high makes this far likelier, above all of a site under a day old, as does the pump's own alarm.
func (s *scene) addWeakInsulin() {
	near := s.Events.In(record.Window{From: s.move.From.Add(-3 * time.Hour), To: s.move.Episode.To})
	changes, alarms := near.Of(record.SiteChange), near.Of(record.NoDelivery)
	if s.move.Low || s.denies(casefile.SiteFailure) || (!s.pump && len(changes)+len(alarms) == 0) {
		return
	}
	f := factor{Influence: Influence{Source: casefile.FromWeakInsulin}}
	chance, until := 0.004, s.grid.window().To
	for _, change := range changes {
		f.Entry, chance = change, 0.1
		if change.At.Sub(s.move.Episode.From) > 30*time.Minute {
			chance, until = 0.5, change.At
			if len(s.Events.In(record.Around(change.At.Add(-time.Hour), 23*time.Hour, 0)).Of(record.SiteChange)) > 0 {
				chance = 0.9
			}
			break
		}
	}
	if len(alarms) > 0 {
		f.Entry, chance = alarms[0], 0.8
		for _, change := range changes.In(record.Window{From: alarms[0].At, To: until}) {
			until = slices.MinFunc([]time.Time{until, change.At}, time.Time.Compare)
		}
	}
	const starts = 10
	excess := s.excess(s.glucose)
	earliest, latest := s.move.From.Add(-3*time.Hour), s.move.Episode.From
	for k := range starts {
		from := earliest.Add(latest.Sub(earliest) * time.Duration(k) / starts).Truncate(step)
		lost := slices.Clone(s.given)
		clear(lost[:max(s.grid.index(from)+lead, 0)])
		clear(lost[min(max(s.grid.index(until)+lead, 0), len(lost)):])
		rate := s.action.convolve(lost)[lead:]
		floats.Scale(s.perUnit, rate)
		// The pull back from a high needs insulin too.
		for i := s.grid.clamped(from); i < s.grid.clamped(until); i++ {
			rate[i] += s.pull * max(excess[i], 0)
		}
		f.addOption(Usual, f.addShape(from, until, rate), 0.9, 0.3, chance/starts)
	}
	s.addPossible(f)
}
