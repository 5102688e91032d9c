package patterns

import (
	"strings"
	"time"

	"github.com/islet/islet/agents/analytics/insulin"
	"github.com/islet/islet/store/record"
)

// quarter is a part of the day.
type quarter struct {
	name, during, clock string
	from                float64
}

var (
	night    = quarter{"night", "at night", "00:00 to 06:00", 0}
	quarters = []quarter{
		night, {"morning", "in the morning", "06:00 to 12:00", 6},
		{"afternoon", "in the afternoon", "12:00 to 18:00", 12}, {"evening", "in the evening", "18:00 to 24:00", 18},
	}
)

func (d *diary) quarter(on *day, part quarter) record.Window {
	return d.hours(on, part.from, part.from+6)
}

// askTimeOfDay sets each part of the day against the others. That waking hours,
// with their meals, run higher than nights is obvious, so nights are never the other side.
func askTimeOfDay(d *diary) (questions []question) {
	type measured struct {
		mean, low record.Amount
		carbs     float64
	}
	days := d.observed()
	table := make([][4]measured, len(days))
	for i, on := range days {
		for k, part := range quarters {
			w := d.quarter(on, part)
			table[i][k] = measured{d.mean(w), d.began(d.lows, w), d.Events.In(w.Widen(2*time.Hour, -time.Hour)).Where(insulin.IsFood).Total()}
		}
	}
	for asked, part := range quarters {
		level, lows := levelByQuarter(part), lowsByQuarter(part)
		for i, on := range days {
			for k, m := range table[i] {
				lows.occasions.add(on, k == asked, m.low)
				if m.mean.Known && (k == asked || quarters[k] != night) {
					level.occasions = append(level.occasions, occasion{day: on, this: k == asked, value: m.mean.Value, eaten: m.carbs})
				}
			}
		}
		questions = append(questions, level, lows)
	}
	return questions
}

func levelByQuarter(part quarter) question {
	return question{
		variant: part.name, metric: "occasion_mean", material: materialSwing, onlyMore: true, rivals: []rival{byCarbs},
		wording: wording{
			title:  "Glucose " + part.during,
			method: "Mean glucose from " + part.clock + ", against the other six-hour parts of the day from 06:00 on.",
			this:   part.name + "s", other: "other waking hours", more: "higher",
			finding: "Glucose ran {way} " + part.during + ", averaging {0}, against {1} in the other waking hours.",
			guess:   "Glucose seemed to run {way} " + part.during + " than in the other waking hours.",
		},
	}
}

func lowsByQuarter(part quarter) question {
	return question{
		variant: part.name + " lows", metric: "low_share", material: materialShare, onlyMore: true, isShape: true,
		wording: wording{
			title:  "Lows " + part.during,
			method: "Whether a low began from " + part.clock + ", against the other six-hour parts of the day.",
			this:   part.name + "s", other: "other parts of the day",
			finding: "Lows clustered " + part.during + ": one began on {0} of " + part.name + "s, against {1} of the other parts of the day.",
			guess:   "Lows seemed to cluster " + part.during + ".",
		},
	}
}

// askDawn follows nights with no food from their trough until just before breakfast.
func askDawn(d *diary) []question {
	q := question{
		metric: "occasion_mean", material: materialSwing, onlyMore: true,
		wording: wording{
			title: "Dawn rise",
			method: "The half hour before the first logged food, ending at 08:00 at the latest (06:00 with none logged), " +
				"against 02:30 to 03:30. Nights with food or a low are left out.",
			this: "before breakfast", other: "small hours",
			finding: "Glucose climbed towards dawn with no food logged, averaging {0} before breakfast, against {1} in the small hours.",
			guess:   "Glucose seemed to climb towards dawn with no food logged.",
		},
	}
	for _, on := range d.observed() {
		morning, end := d.hours(on, 0, 11), d.hours(on, 6, 8)
		fasting := record.Window{From: morning.From, To: end.From}
		if food := d.Events.In(morning).Where(insulin.IsFood); len(food) > 0 {
			fasting = record.Window{From: morning.From, To: food[0].At}.Until(end.To)
		}
		trough, waking := d.mean(d.hours(on, 2.5, 3.5)), d.mean(record.Around(fasting.To, 30*time.Minute, 0))
		if fasting.Duration() >= 5*time.Hour && trough.Known && waking.Known && d.began(d.lows, fasting).Value == 0 {
			q.occasions.add(on, false, trough)
			q.occasions.add(on, true, waking)
		}
	}
	return []question{q}
}

func askWeekends(d *diary) []question {
	q := levelQuestion("Weekends and weekdays", "at weekends", "on weekdays", byIllness, byExercise, bySleep, byDrift)
	q.method = "Each day's mean glucose on Saturdays and Sundays, against Mondays to Fridays."
	for _, on := range d.observed() {
		q.occasions.add(on, on.isWeekend(), on.mean)
	}
	return []question{q}
}

// levelQuestion compares mean glucose. Each side's phrase starts with a preposition.
func levelQuestion(title, this, other string, rivals ...rival) question {
	label := func(phrase string) string {
		_, rest, _ := strings.Cut(phrase, " ")
		return rest
	}
	return question{
		metric: "occasion_mean", material: materialLevel, rivals: rivals,
		wording: wording{
			title: title, this: label(this), other: label(other), more: "higher", less: "lower",
			finding: "Glucose ran {way} " + this + ", averaging {0}, against {1} " + other + ".",
			guess:   "Glucose seemed to run {way} " + this + ".",
		},
	}
}

const shiftMethod = " before and after the likeliest date of a change, within the latest six months."

func askLevelShift(d *diary) []question {
	q := question{
		metric: "occasion_mean", material: materialShift, isShift: true, rivals: []rival{byIllness},
		wording: wording{
			title: "A shift in level", method: "Each day's mean glucose" + shiftMethod,
			this: "after", other: "before", more: "higher", less: "lower",
			finding: "Glucose moved to a {way} level around {date}. It averaged {0} afterwards, against {1} beforehand.",
			guess:   "Glucose seemed to move to a {way} level.",
		},
	}
	for _, on := range d.observed() {
		q.occasions.add(on, false, on.mean)
	}
	return []question{q}
}

// askInsulinShift is how a change in sensitivity shows: more or less insulin, not accounted for by food.
func askInsulinShift(d *diary) []question {
	const materialPart, wholeDay = 0.15, 22 * time.Hour
	q := question{
		metric: "insulin_per_day", isShift: true, rivals: []rival{byCarbs, byIllness},
		wording: wording{
			title: "A shift in daily insulin", method: "Basal and bolus insulin on the days that show both," + shiftMethod,
			this: "after", other: "before", more: "higher", less: "lower",
			finding: "Logged insulin moved to a {way} level around {date}. It came to {0} a day afterwards, against {1} a day beforehand.",
			guess:   "Logged insulin seemed to move to a {way} level.",
		},
	}
	observed := d.observed()
	if len(observed) == 0 {
		return []question{q}
	}
	// Twice the reach holds all that a shift still standing was found on.
	days := record.DaysEnding(observed[len(observed)-1].date, 2*shiftReach)
	days.First = max(days.First, observed[0].date)
	for _, total := range insulin.Daily(d.History, days) {
		if on := d.day(total.Date); on.mean.Known && total.Bolus.Known && (total.BasalKnown >= wholeDay || total.LongActing.Known) {
			q.occasions.add(on, false, total.Insulin())
		}
	}
	q.material = max(materialPart*q.occasions.side(false).Mean, 1)
	return []question{q}
}
