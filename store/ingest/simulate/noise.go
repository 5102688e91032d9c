package simulate

import (
	"math"
	"slices"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Noise describes a record with no physiology in it: a daily level and a
// faster wander, beside a log of meals, workouts, sleep, sites and periods that
// move nothing. Any pattern found in it, other than its Effects, is false.
type Noise struct {
	Seed  uint64
	First record.Date
	Days  int
	// Memory is the correlation of one day's level with the next day's.
	Memory float64
	// Cadence is the time between readings. Zero is five minutes.
	Cadence time.Duration
	// Missing is the share of days with no readings.
	Missing float64
	// Drift is how far the level creeps from the first day to the last, in mg/dL.
	Drift   float64
	Effects []Effect
}

// Effect is a pattern planted in Noise.
type Effect struct {
	// Kind is weekends, nights after exercise, days after short sleep, old sites,
	// days before a period, late boluses, pizza, evenings, dawn or a shift in level.
	Kind casefile.PatternKind
	// Size is in mg/dL.
	Size float64
	// From and Until count days from the first. A zero Until is the end.
	From, Until int
}

// Batch makes up the record, in UTC. More Days only add to it, unless it drifts.
func (n Noise) Batch() record.Batch {
	const usual, daily, hourly, hourlyMemory = 145, 12, 30, 0.94
	cadence := max(n.Cadence, step)
	d := newDice(n.Seed, forLuck, 0)
	level, wander := daily*d.NormFloat64(), 0.0
	var batch record.Batch
	var readings []record.Reading
	var today blankDay
	for index := range n.Days {
		today = n.plan(index, today.workedOut)
		batch.Events = append(batch.Events, today.events...)
		level = drift(d, level, n.Memory, daily)
		silent := d.chance(n.Missing)
		for at := time.Duration(0); at < day; at += step {
			wander = drift(d, wander, hourlyMemory, hourly)
			if silent || at%cadence != 0 {
				continue
			}
			value := record.Glucose(math.Round(usual + level + wander + n.Drift*float64(index)/float64(n.Days) + n.planted(today, at)))
			readings = append(readings, record.Reading{At: today.date.Time().Add(at), Value: min(max(value, record.SensorFloor), record.SensorCeiling)})
		}
	}
	slices.SortStableFunc(batch.Events, func(a, b record.Event) int { return a.At.Compare(b.At) })
	batch.Traces = []record.Trace{{Source: source, Readings: readings}}
	return batch
}

// blankDay is what happened on one day of Noise.
type blankDay struct {
	index                               int
	date                                record.Date
	events                              []record.Event
	workedOut, afterWorkout, sleptShort bool
	// late and pizza are the times of such meals.
	late, pizza []time.Duration
}

const siteDays, cycleDays = 3, 28

func (n Noise) plan(index int, afterWorkout bool) blankDay {
	d := newDice(n.Seed, forDay, index)
	b := blankDay{index: index, date: n.First + record.Date(index), afterWorkout: afterWorkout, workedOut: d.chance(0.33), sleptShort: d.chance(0.2)}
	write := func(at time.Duration, e record.Event) {
		e.At, e.Source = b.date.Time().Add(at), source
		b.events = append(b.events, e)
	}
	for i, menu := range [][]dish{breakfasts[:4], lunches[:4], {dinners[0], dinners[1], dinners[2], richDinners[0]}} {
		at, delay := time.Duration(7+6*i)*time.Hour+d.minutes(0, 50), d.minutes(-20, 30)
		served, carbs := pick(d, menu...), math.Round(d.between(25, 85))
		write(at, record.Event{Kind: record.Meal, Amount: record.AmountOf(carbs), Text: served.name})
		write(at+delay, record.Event{Kind: record.Bolus, Amount: record.AmountOf(carbs / 10)})
		if delay > 15*time.Minute {
			b.late = append(b.late, at)
		}
		if served == richDinners[0] {
			b.pizza = append(b.pizza, at)
		}
	}
	sleep := d.minutes(380, 410)
	if b.sleptShort {
		sleep = d.minutes(240, 340)
	}
	write(0, record.Event{Kind: record.Sleep, Duration: sleep.Truncate(time.Minute)})
	if b.workedOut {
		write(17*time.Hour, record.Event{Kind: record.Exercise, Duration: 45 * time.Minute, Text: "Run"})
	}
	if index%siteDays == 0 {
		write(time.Minute, record.Event{Kind: record.SiteChange})
	}
	if index%cycleDays == 0 {
		write(8*time.Hour, record.Event{Kind: record.Cycle})
	}
	return b
}

func (n Noise) planted(b blankDay, at time.Duration) (total float64) {
	for _, e := range n.Effects {
		if b.index >= e.From && (e.Until == 0 || b.index < e.Until) && b.shows(e.Kind, at) {
			total += e.Size
		}
	}
	return total
}

func (b blankDay) shows(kind casefile.PatternKind, at time.Duration) bool {
	justAfter := func(meal time.Duration) bool { return at > meal+30*time.Minute && at < meal+3*time.Hour }
	switch kind {
	case casefile.WeekdayWeekend:
		return weekend(b.date)
	case casefile.AfterExercise:
		return b.afterWorkout && at < 6*time.Hour
	case casefile.ShortSleep:
		return b.sleptShort && at >= 6*time.Hour
	case casefile.SiteAge:
		return b.index%siteDays == siteDays-1
	case casefile.CyclePhase:
		return b.index%cycleDays >= cycleDays-7
	case casefile.BolusTiming:
		return slices.ContainsFunc(b.late, justAfter)
	case casefile.ParticularMeal:
		return slices.ContainsFunc(b.pizza, justAfter)
	case casefile.TimeOfDay:
		return at >= 18*time.Hour
	case casefile.Dawn:
		return at >= 5*time.Hour && at < 9*time.Hour
	default:
		return kind == casefile.LevelShift
	}
}
