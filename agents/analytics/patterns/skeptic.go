package patterns

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// A check that leaves less than fatalShare of an effect overturns it, and one
// that leaves less than notableShare is counter-evidence.
const fatalShare, notableShare = 0.5, 0.75

// rival is something else that could account for a difference.
type rival struct {
	name string
	of   func(occasion) float64
}

var (
	byWeekends      = rival{"the day of the week", func(o occasion) float64 { return flag(o.isWeekend()) }}
	byExercise      = rival{"exercise", func(o occasion) float64 { return flag(o.exercised) }}
	byPriorExercise = rival{"exercise the day before", func(o occasion) float64 { return flag(o.afterExercise) }}
	byIllness       = rival{"illness", func(o occasion) float64 { return flag(o.sick) }}
	bySleep         = rival{"short sleep", func(o occasion) float64 { return flag(o.sleptLittle()) }}
	byDrift         = rival{"a gradual drift", func(o occasion) float64 { return float64(o.date) }}
	byCarbs         = rival{"the carbs logged", func(o occasion) float64 { return o.eaten }}
	byStart         = rival{"where glucose started", func(o occasion) float64 { return o.start }}
	byLateBolus     = rival{"when the bolus came", func(o occasion) float64 { return flag(o.late) }}
	byBreakfast     = rival{"which meal it was", func(o occasion) float64 { return flag(o.sitting == "breakfast") }}
)

// review is what the skeptic made of an effect.
type review struct {
	outcome outcome
	// reason is set if the effect was overturned or is bygone.
	reason   string
	doubts   []casefile.Claim
	survived []string
}

func (r *review) reject(as outcome, reason string) {
	if r.outcome == found {
		r.outcome, r.reason = as, reason
	}
}

// doubt tries to break the effect.
func (t *trial) doubt() review {
	r := review{outcome: found}
	t.doubtOutliers(&r)
	for _, rival := range t.rivals {
		t.doubtRival(&r, rival)
	}
	if t.isShift {
		t.doubtSharpness(&r)
	} else {
		t.doubtLately(&r)
	}
	return r
}

// weigh records a check that left so much of the effect. The setting starts a sentence.
func (t *trial) weigh(r *review, left float64, name, setting string) {
	if left/t.effect >= notableShare {
		r.survived = append(r.survived, name)
		return
	}
	r.doubts = append(r.doubts, casefile.Say(setting+", the difference was {0} in place of {1}.", t.difference(left), t.difference(t.effect)))
	if left/t.effect < fatalShare {
		r.reject(overturned, setting+", the difference fell by more than half.")
	}
}

func (t *trial) doubtOutliers(r *review) {
	this, other := t.sample.side(true), t.sample.side(false)
	// A day pulls the effect by how far it lies from its side's mean, and more so on a small side.
	pull := map[record.Date]float64{}
	for _, o := range t.sample {
		if o.this {
			pull[o.date] += (o.value - this.Mean) / float64(this.Occasions) / t.effect
		} else {
			pull[o.date] -= (o.value - other.Mean) / float64(other.Occasions) / t.effect
		}
	}
	dates := slices.SortedFunc(maps.Keys(pull), func(a, b record.Date) int { return cmp.Or(cmp.Compare(pull[b], pull[a]), cmp.Compare(a, b)) })
	dropped := dates[:min(max(min(this.DayCount, other.DayCount)/5, 2), 5)]
	left, _ := t.sample.where(func(o occasion) bool { return !slices.Contains(dropped, o.date) }).effect(1)
	t.weigh(r, left, "a few outlying days", "Without the few days that favour it most")
}

func (t *trial) doubtRival(r *review, rival rival) {
	column := t.sample.column(rival.of)
	if slices.Min(column) == slices.Max(column) {
		return // Nothing of the sort was logged, so it was not checked.
	}
	allowed, separable := t.contrast.Allowing(column)
	if !separable {
		r.doubts = append(r.doubts, casefile.Say(fmt.Sprintf("It coincides with %s so closely that the record cannot tell them apart.", rival.name)))
		return
	}
	t.weigh(r, t.effect+allowed-t.contrast.Effect, rival.name, "Allowing for "+rival.name)
}

func (t *trial) doubtSharpness(r *review) {
	const fatal, notable = 1, 6
	if t.sharpness >= notable {
		r.survived = append(r.survived, byDrift.name)
		return
	}
	r.doubts = append(r.doubts, casefile.Say("The change may have been gradual, so its date is uncertain."))
	if t.sharpness < fatal {
		r.reject(overturned, "A gradual drift fits the record as well as a shift does.")
	}
}

// doubtLately keeps a long record from reporting a habit that has ended.
func (t *trial) doubtLately(r *review) {
	const lately = 56
	span := t.sample.span()
	if span.Count() < 2*lately {
		return
	}
	recent := t.measure(t.sample.in(record.DaysEnding(span.Last, lately)), 0, leastPerSide)
	switch {
	case recent == nil:
	case recent.fallsShortOf(t.effect):
		r.reject(bygone, "It is no longer there in the latest weeks.")
		fallthrough
	case recent.effect/t.effect < fatalShare:
		r.doubts = append(r.doubts, casefile.Say("Towards the end of the period, the difference was only {0}.", recent.difference(recent.effect)))
	default:
		r.survived = append(r.survived, "a habit that has ended")
	}
}

// fallsShortOf reports whether little of an earlier effect is left, by more than
// chance would explain. The bar is high because a finding is retested every day.
func (t *trial) fallsShortOf(earlier float64) bool {
	const leftOver, errors = 1.0 / 3, 2.5
	return t.effect/earlier < leftOver && math.Abs(earlier-t.effect) > errors*t.contrast.Error
}
