package simulate

import (
	"cmp"
	"slices"
	"time"

	"github.com/islet/islet/store/record"
)

// act is something that the person will do, or that will befall them.
type act struct {
	at moment
	do func(p *person, at moment)
	// An act that belongs to an incident happens only with it or, if instead
	// is set, only in the run without it.
	incident *incident
	instead  bool
}

func (a act) happens(spared *incident) bool {
	return a.incident == nil || a.instead == (a.incident == spared)
}

// plan lays out every day up to last.
func (w *world) plan(last record.Date) {
	for date := w.First; date <= last; date++ {
		d := dayPlan{world: w, dice: newDice(w.Seed, forDay, int(date)), date: date, hours: w.hoursOf(date)}
		d.planSettings()
		d.planSleep()
		d.planDevices()
		d.planIncidents()
	}
	slices.SortStableFunc(w.acts, func(a, b act) int { return cmp.Compare(a.at, b.at) })
}

// hours is the timetable of one day. Bed may be after midnight.
type hours struct{ wake, breakfast, lunch, dinner, bed moment }

func weekend(date record.Date) bool {
	return date.Weekday() == time.Saturday || date.Weekday() == time.Sunday
}

func (w *world) hoursOf(date record.Date) hours {
	d := newDice(w.Seed, forHours, int(date))
	wake, lunch, bed := w.rising+d.minutes(-15, 20), 12*time.Hour+d.minutes(0, 50), 22*time.Hour+d.minutes(35, 85)
	if weekend(date) {
		wake += d.minutes(50, 120)
		lunch += d.minutes(35, 60)
	}
	if weekend(date + 1) {
		bed += d.minutes(20, 70)
	}
	if d.chance(0.12) {
		bed = day + d.minutes(60, 110)
	}
	dinner := lunch + d.minutes(360, 405)
	return hours{
		wake:      w.clock(date, wake),
		breakfast: w.clock(date, wake+d.minutes(25, 55)),
		lunch:     w.clock(date, lunch),
		dinner:    w.clock(date, dinner),
		bed:       w.clock(date, max(bed, dinner+200*time.Minute)),
	}
}

// dayPlan adds one day's acts to the world.
type dayPlan struct {
	*world
	dice
	hours
	date record.Date
}

func (d *dayPlan) at(at moment, do func(*person, moment)) {
	d.acts = append(d.acts, act{at: at, do: do})
}

func logging(e record.Event) func(*person, moment) {
	return func(p *person, at moment) { p.write(at, e) }
}

func noting(text string) func(*person, moment) {
	return logging(record.Event{Kind: record.Note, Text: text})
}

func (d *dayPlan) planSettings() {
	if (d.date-d.First)%d.reviewEvery == 0 {
		profile, at := d.settings(d.date), d.wake
		if d.date == d.First {
			at = 0
		}
		d.at(at, func(p *person, at moment) { p.adopt(at, profile); p.followSchedule(at) })
	}
	for _, part := range basalShape {
		d.at(d.clock(d.date, time.Duration(part.Minute)*time.Minute), (*person).followSchedule)
	}
}

func (p *person) followSchedule(at moment) {
	p.scheduled, _ = p.profile.Basal.At(p.calendar.TimeOfDay(p.start.Add(at)))
}

// planSleep covers the night that ends on this day, and what it does to the day.
func (d *dayPlan) planSleep() {
	night := spell{from: d.hoursOf(d.date - 1).bed, to: d.wake}
	length := (night.to - night.from).Truncate(time.Minute)
	resistance := d.need(d.date) * d.about(0.08)
	if length < 6*time.Hour {
		resistance *= 1.12
	}
	if d.inPhase(0, 60) && weekend(d.date) || d.inPhase(60, 120) {
		resistance *= 1.3
	}
	newDay := func(p *person, _ moment) {
		p.resistance = resistance
		p.counting = min(max(0.97+2.5*(usualInRange-p.lately), 0.75), 1.1)
	}
	if d.date == d.First {
		d.at(0, func(p *person, at moment) { p.asleep = night; newDay(p, at) })
	} else {
		d.at(night.from, func(p *person, at moment) {
			p.asleep = night
			p.write(at, record.Event{Kind: record.Sleep, Duration: length})
		})
	}
	d.at(d.wake, newDay)
	d.at(d.dawnStart(), d.dawning(d.dawn*d.about(0.3)))
	if d.chance(0.15) {
		d.at(d.wake+d.minutes(60, 120), noting(pick(d.dice, everydayNotes...)))
	}
}

// inPhase reports whether a person who changes is between two of their days.
func (d *dayPlan) inPhase(from, until record.Date) bool {
	return d.Changing && d.date >= d.First+from && d.date < d.First+until
}

func (d *dayPlan) dawnStart() moment { return d.clock(d.date, 3*time.Hour) }

func (d *dayPlan) dawning(strength float64) func(*person, moment) {
	end := d.wake + time.Hour
	return func(p *person, at moment) { p.dawnSurge = spell{at, end, strength} }
}

func (d *dayPlan) planDevices() {
	if (d.date-d.First)%10 == 6 {
		phase := d.minutes(1, 4.6)
		d.at(d.wake+d.minutes(5, 200), func(p *person, at moment) {
			p.sensorStarted, p.sensorPhase = at, phase
			p.write(at, record.Event{Kind: record.SensorChange})
		})
	}
	if d.Therapy == Injections {
		reviewed := d.date - (d.date-d.First)%d.reviewEvery
		units := nearest(24*d.basalNeed*d.need(reviewed), 1)
		d.at(d.clock(d.date, 22*time.Hour+d.minutes(-20, 25)), func(p *person, at moment) {
			p.depot.first += units
			p.write(at, record.Event{Kind: record.LongActing, Amount: record.AmountOf(units)})
		})
		return
	}
	d.at(pick(d.dice, d.wake+d.minutes(5, 20), d.dinner+d.minutes(60, 150)), func(p *person, at moment) {
		if at-p.siteChanged > 58*time.Hour {
			p.changeSite(at)
		}
	})
}

// sitting is a meal at its time.
type sitting struct {
	meal
	at, bolusAt moment
}

func (d *dayPlan) serve(at moment, menu []dish) sitting {
	served := meal{dish: pick(d.dice, menu...), guess: d.about(0.13)}
	served.carbs *= d.appetite * d.about(0.1)
	return sitting{served, at, at + d.minutes(-14, 4)}
}

func (s sitting) eating(p *person, at moment)   { p.eatAndLog(at, s.meal) }
func (s sitting) bolusing(p *person, at moment) { p.mealBolus(at, s.meal) }

func (d *dayPlan) asUsual(s sitting) {
	d.at(s.at, s.eating)
	d.at(s.bolusAt, s.bolusing)
}
