package views

import (
	"cmp"
	"slices"
	"time"

	"github.com/islet/islet/agents/analytics/episodes"
	"github.com/islet/islet/store/record"
)

// SuggestQuestions draws questions from a person's latest two weeks of data.
func SuggestQuestions(h record.History, now time.Time) (questions []string) {
	if len(h.Glucose) == 0 {
		return nil
	}
	p := h.Person
	found := episodes.Find(h.Glucose, p.Target)
	for _, kind := range []episodes.Kind{episodes.High, episodes.Low} {
		if e, ok := notable(found, kind); ok {
			layout := " on January 2 at 15:04?"
			if now.Sub(e.From) > 300*24*time.Hour {
				layout = " on January 2, 2006 at 15:04?"
			}
			verb := map[episodes.Kind]string{episodes.High: "spike", episodes.Low: "go low"}[kind]
			questions = append(questions, "Why did I "+verb+p.Calendar.Local(e.Extreme.At).Format(layout))
		}
	}
	latest := h.Glucose[len(h.Glucose)-1].At
	when := " in the last 14 days?"
	if now.Sub(latest) > 3*24*time.Hour {
		when = p.Calendar.Local(latest).Format(" in January 2006?")
	} else if latest.Sub(h.Glucose[0].At) > 13*24*time.Hour {
		questions = append(questions, "Was my time in range better this week than last week?")
	}
	questions = append(questions, "What was my time in range"+when, "How many lows did I have"+when)
	if len(h.Events.Of(record.Meal)) > 0 {
		questions = append(questions, "How many carbs did I log"+when)
	}
	return questions
}

// notable is the most extreme of the latest few episodes of a kind.
func notable(found []episodes.Episode, kind episodes.Kind) (episodes.Episode, bool) {
	found = slices.DeleteFunc(slices.Clone(found), func(e episodes.Episode) bool { return e.Kind != kind })
	if len(found) == 0 {
		return episodes.Episode{}, false
	}
	return slices.MaxFunc(found[max(len(found)-4, 0):], func(a, b episodes.Episode) int {
		return cmp.Compare(a.Extreme.Value*kind.Sign(), b.Extreme.Value*kind.Sign())
	}), true
}
