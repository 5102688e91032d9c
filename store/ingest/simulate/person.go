package simulate

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/store/record"
)

// person is all that changes as time passes. A copy lives on by itself, which
// is how a stretch is simulated a second time.
type person struct {
	*world
	body
	device
	now     moment
	nextAct int
	log     *record.Batch // nil in a second run
	spared  *incident     // what does not happen in a second run

	resistance                      float64 // today's, from the season, the last night's sleep and chance
	asleep, workout, dawnSurge      spell
	unwell, fat, pressure, ravenous spell

	sensorStarted            moment
	sensorPhase              time.Duration
	ate, treatedLow, bolused moment
	// lately is the recent share of time in range, and counting the share of
	// their food that they count: people take more care after a hard week.
	lately, counting float64
}

func newPerson(w *world, log *record.Batch) *person {
	p := &person{world: w, log: log, lately: usualInRange, sensorStarted: -warmUp, sensorPhase: 137 * time.Second}
	p.plasma, p.interstitial, p.seen = restingGlucose, restingGlucose, restingGlucose
	basal := w.basalNeed * w.need(w.First)
	p.action = basal * stepHours
	if w.Therapy == Injections {
		p.depot = steadyChain(basal/60, longActingPeak)
	} else {
		p.rapid = steadyChain(basal/60, w.insulinPeak)
	}
	return p
}

// advance lives through one step and returns its reading, which may be missing.
func (p *person) advance() record.Reading {
	luck := p.luck[p.now/step]
	for ; p.nextAct < len(p.acts) && p.acts[p.nextAct].at < p.now+step; p.nextAct++ {
		if a := p.acts[p.nextAct]; a.happens(p.spared) {
			a.do(p, a.at)
		}
	}
	at, reading := p.sense(luck)
	if !missing(reading) {
		p.react(at+reactionTime, float64(reading.Value), luck.attention)
		p.forecast(reading)
	}
	p.deliverBasal(at, reading)
	p.body.advance(p.physique, strain{
		resistance: p.resistance * (1 + p.unwell.flat(p.now) + p.fat.arch(p.now)),
		hormones:   luck.wander + p.dawnSurge.arch(p.now),
		effort:     p.workout.flat(p.now),
	})
	p.now += step
	return reading
}

// without is the readings of an incident's stretch had it not happened.
func (p *person) without(in *incident) []record.Reading {
	twin := *p
	twin.log, twin.spared = nil, in
	readings := make([]record.Reading, min(int(in.to/step), len(p.luck))-in.first())
	for i := range readings {
		readings[i] = twin.advance()
	}
	return readings
}

// write logs an event, keeping the log in time order.
func (p *person) write(at moment, e record.Event) {
	if p.log == nil {
		return
	}
	e.At, e.Source = p.start.Add(at), source
	i := len(p.log.Events)
	for i > 0 && p.log.Events[i-1].At.After(e.At) {
		i--
	}
	p.log.Events = slices.Insert(p.log.Events, i, e)
}

const warmUp = 2 * time.Hour

func missing(r record.Reading) bool { return r.At.IsZero() }

func (p *person) sense(luck luck) (moment, record.Reading) {
	age := p.now - p.sensorStarted
	// A transmitter's clock gains a few seconds a day.
	at := p.now + p.sensorPhase - age/(6*time.Hour)*time.Second
	if luck.dropout || age < warmUp {
		return at, record.Reading{}
	}
	squeezed := min(1.15*p.pressure.arch(p.now), p.pressure.strength)
	value := record.Glucose(math.Round(p.interstitial * (1 + luck.noise) * (1 - squeezed)))
	reading := record.Reading{At: p.start.Add(at), Value: value}
	switch {
	case value < record.SensorFloor:
		reading.Value, reading.Limit = record.SensorFloor, record.BelowLimit
	case value > record.SensorCeiling:
		reading.Value, reading.Limit = record.SensorCeiling, record.AboveLimit
	}
	return at, reading
}

const (
	reactionTime = 15 * time.Second
	usualInRange = 0.737
)

// react is what the person does on seeing a reading, if they look.
func (p *person) react(at moment, glucose, attention float64) {
	p.trend += (glucose - p.seen - p.trend) / 2
	p.seen = glucose
	inRange := 0.0
	if glucose >= 70 && glucose <= 180 {
		inRange = 1
	}
	p.lately += (inRange - p.lately) * float64(step) / float64(10*day)

	lowOdds, highOdds, high := 0.45, 0.12, 200.0
	if p.asleep.covers(p.now) {
		lowOdds, highOdds, high = 0.25, 0.05, 250
	}
	switch {
	case p.pressure.covers(p.now): // They sleep through it.
	case glucose < 68 && attention < lowOdds && at-p.treatedLow > 22*time.Minute:
		p.treatLow(at, attention/lowOdds)
	case glucose > high && attention < highOdds && at-max(p.ate, p.bolused) > 130*time.Minute:
		if units := p.correction(); units >= 0.5 {
			p.bolus(at, units)
		}
	}
}

var lowTreatments = []dish{{"Juice", 15}, {"Glucose tablets", 12}, {"Jelly sweets", 16}}

// treatLow picks a remedy by choice, which is uniform in [0, 1).
func (p *person) treatLow(at moment, choice float64) {
	remedy := lowTreatments[int(choice*float64(len(lowTreatments)))]
	if p.ravenous.covers(p.now) {
		remedy, p.ravenous = dish{"Juice and biscuits", p.ravenous.strength}, spell{}
		p.ate = at
	}
	p.gut[sugary].first += remedy.carbs
	p.treatedLow = at
	p.write(at, record.Event{Kind: record.Meal, Amount: record.AmountOf(remedy.carbs), Text: remedy.name})
}

// meal is a dish as it was served.
type meal struct {
	dish
	pace pace
	// guess is the share of the carbs that the person would count with their usual care.
	guess float64
}

func (p *person) counted(m meal) float64 { return math.Round(m.carbs * m.guess * p.counting) }

func (p *person) eat(at moment, m meal) {
	p.ate = at
	if m.pace != fatty {
		p.gut[m.pace].first += m.carbs
		return
	}
	// Fat holds the meal back and blunts insulin for hours, and some protein turns to glucose.
	p.gut[mixed].first += 0.5 * m.carbs
	p.gut[fatty].first += 0.72 * m.carbs
	p.fat = spell{at + time.Hour, at + 6*time.Hour, 0.3}
}

func (p *person) eatAndLog(at moment, m meal) {
	p.eat(at, m)
	carbs := p.counted(m)
	p.carbsOnBoard.first += carbs
	p.write(at, record.Event{Kind: record.Meal, Amount: record.AmountOf(carbs), Text: m.name})
}
