// Package monitor finds what is worth noting in the latest days of a record.
// Nothing here foresees anything, and nothing here is an alarm.
package monitor

import (
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// Reach is how far back the monitor looks.
const Reach = 7 * 24 * time.Hour

// Windows is what Find needs loaded: weeks of glucose, and days of everything else.
func Windows(now time.Time) (glucose, events record.Window) {
	return record.Around(now, (fallDays+baselineDays+3)*24*time.Hour, time.Second), record.Around(now, Reach+habitReach, time.Second)
}

// scene is the record as of one moment.
type scene struct {
	record.History
	now      time.Time
	recent   record.Series
	episodes []episodes.Episode
}

// Find lists what reaches into the last days. Live says that more readings are
// expected, so that their absence until now is a gap and not the end of a file.
func Find(h record.History, live bool, now time.Time) []casefile.Sighting {
	s := scene{History: h, now: now, recent: h.Glucose.In(record.Around(now, Reach+48*time.Hour, time.Second))}
	s.episodes = episodes.Find(s.recent, h.Person.Target)
	found := slices.Concat(s.severeLows(), s.sustainedHighs(), s.rangeFall(), s.longGaps(live), s.unannouncedRises(), s.afterCorrections())
	found = slices.DeleteFunc(found, func(x casefile.Sighting) bool { return x.To.Before(now.Add(-Reach)) || x.Since.After(now) })
	slices.SortStableFunc(found, func(a, b casefile.Sighting) int { return a.From.Compare(b.From) })
	return found
}

// during finds the high or low that overlaps a window.
func (s scene) during(kind episodes.Kind, w record.Window) (episodes.Episode, bool) {
	i := slices.IndexFunc(s.episodes, func(e episodes.Episode) bool { return e.Kind == kind && e.Overlaps(w) })
	if i < 0 {
		return episodes.Episode{}, false
	}
	return s.episodes[i], true
}

// sight notes something that a high or a low holds, whose explanation is its investigation.
func (s scene) sight(kind casefile.IncidentKind, e episodes.Episode, w record.Window, since time.Time, claim casefile.Claim) casefile.Sighting {
	// An episode is over once glucose has been back for 15 minutes, or the readings have stopped for an hour.
	ongoing := e.CutEnd && s.now.Sub(e.To) < time.Hour
	asked := casefile.Episode{Low: e.Kind == episodes.Low, ExtremeAt: e.Extreme.At}
	return casefile.Sighting{
		Kind: kind, Window: w, Since: since, Ongoing: ongoing, Text: claim.Text, Facts: claim.Facts, Question: asked.Question(s.Person.Calendar),
	}
}

func extreme(metric casefile.Metric, r record.Reading) casefile.Fact {
	return casefile.FactAt(metric, float64(r.Value), r.At)
}

// reached words a reading, which at the end of a sensor's range is only a bound.
func reached(r record.Reading, placeholder string) string {
	return [...]string{"under ", "", "over "}[r.Limit+1] + placeholder
}
