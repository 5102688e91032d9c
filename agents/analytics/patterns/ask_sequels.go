package patterns

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/causes"
	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

func askCorrections(d *diary) []question {
	var moments []time.Time
	for _, c := range causes.Corrections(d.History, d.Window) {
		moments = append(moments, c.Bolus.At)
	}
	return []question{{
		metric: "low_share", material: materialShare, onlyMore: true, isShape: true,
		occasions: d.sequels(moments, d.lows, 4*time.Hour), rivals: []rival{byExercise, byPriorExercise},
		wording: wording{
			title:  "Lows after corrections",
			method: "Whether a low began within four hours of a bolus with no food logged, against the same hours on the days just before that had none.",
			this:   "after a correction", other: "same hours, other days",
			finding: "A low followed {0} of corrections, against {1} of the same hours on other days.",
			guess:   "Lows seemed to cluster in the hours after a correction.",
		},
	}}
}

func askRebounds(d *diary) []question {
	var moments []time.Time
	for _, low := range d.lows {
		if !low.CutEnd {
			moments = append(moments, low.To)
		}
	}
	return []question{{
		metric: "high_share", material: materialShare, onlyMore: true, isShape: true,
		occasions: d.sequels(moments, d.highs, 2*time.Hour), rivals: []rival{byWeekends},
		wording: wording{
			title:  "Highs after lows",
			method: "Whether a high began within two hours of the end of a low, against the same hours on the days just before that had none.",
			this:   "after a low", other: "same hours, other days",
			finding: "A high soon followed {0} of lows, against {1} of the same hours on other days.",
			guess:   "Highs seemed to cluster in the hours after a low.",
		},
	}}
}

// sequels measures whether an episode began within reach of each moment, and at
// the same time on the days before, so that the time of day is no rival.
func (d *diary) sequels(moments []time.Time, of []episodes.Episode, reach time.Duration) (s sample) {
	const comparedDays = 3
	anyNear := func(t time.Time) bool {
		i, _ := slices.BinarySearchFunc(moments, t.Add(-reach), time.Time.Compare)
		return i < len(moments) && moments[i].Before(t.Add(reach))
	}
	calendar := d.Person.Calendar
	var counted time.Time
	for _, at := range moments {
		if at.Sub(counted) < reach || d.dayAt(at) == nil {
			continue // One episode is not the sequel of two moments.
		}
		counted = at
		s.add(d.dayAt(at), true, d.began(of, record.Around(at, 0, reach)))
		for back := range record.Date(comparedDays) {
			if then := calendar.At(calendar.Date(at)-back-1, calendar.TimeOfDay(at)); !anyNear(then) {
				s.add(d.dayAt(then), false, d.began(of, record.Around(then, 0, reach)))
			}
		}
	}
	return s
}
