package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/ingest/simulate"
	"github.com/islet/islet/store/record"
)

var (
	rightCause    = criterion{"cause", "Named the planted cause"}
	rightWhenSure = criterion{"cause_when_sure", "Named it, when its confidence was 0.8 or more"}
	calmLeftAlone = criterion{"no_episode", "Found no high where there was none"}
)

var attribution = suite{"attribution", attributionCriteria(), gradeAttribution}

func attributionCriteria() []criterion {
	criteria := []criterion{rightCause, rightWhenSure, calmLeftAlone}
	for _, p := range plantables {
		criteria = append(criteria, p.criterion())
	}
	return criteria
}

// How many questions each person gets.
const plantedCases, calmCases = 30, 3

func gradeAttribution(ctx context.Context, s *subject, sheet *sheet) error {
	explained, err := s.explanations(ctx)
	if err != nil {
		return err
	}
	for _, x := range explained {
		sheet.turnTo(x.trial)
		x.markAttribution(sheet)
	}
	for _, at := range sample(s.dice(), s.calmMoments(), calmCases) {
		t, err := s.ask(ctx, s.data, s.why(0, simulate.Planted{At: at}))
		if err != nil {
			return err
		}
		sheet.turnTo(t)
		sheet.mark(calmLeftAlone, t.cause() == casefile.NoEpisode)
	}
	return nil
}

// explanation is a run about a planted high or low.
type explanation struct {
	trial
	planted simulate.Planted
	truth   plantable
}

// markAttribution wants the cause in the answer's first paragraph too, since a model
// writes that and a tool sets the label.
func (x explanation) markAttribution(sheet *sheet) {
	found := x.Attribution
	opening, _, _ := strings.Cut(x.printed(), "\n\n")
	right := x.cause() == x.planted.Cause && found.Episode != nil &&
		found.Episode.Widen(time.Hour, time.Hour).Contains(x.planted.At) && x.truth.words.MatchString(opening)
	sheet.mark(rightCause, right)
	sheet.mark(x.truth.criterion(), right)
	if found != nil && found.Episode != nil && found.Confidence >= 0.8 {
		sheet.mark(rightWhenSure, right)
	}
}

// explanations asks why about a sample of the planted causes, once.
func (s *subject) explanations(ctx context.Context) ([]explanation, error) {
	if s.explained != nil {
		return s.explained, nil
	}
	for i, planted := range s.plantedSample() {
		truth, known := describe(planted.Cause)
		if !known {
			return nil, fmt.Errorf("no grader knows the planted cause %s", planted.Cause)
		}
		t, err := s.ask(ctx, s.data, s.why(i, planted))
		if err != nil {
			return nil, err
		}
		s.explained = append(s.explained, explanation{t, planted, truth})
	}
	return s.explained, nil
}

// plantedSample takes the causes in turn, so that common ones do not crowd out the rest.
func (s *subject) plantedSample() (chosen []simulate.Planted) {
	var rounds [][]simulate.Planted
	seen := map[casefile.Cause]int{}
	for _, planted := range sample(s.dice(), s.patient.Planted, len(s.patient.Planted)) {
		round := seen[planted.Cause]
		if seen[planted.Cause]++; round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], planted)
	}
	chosen = slices.Concat(rounds...)
	return chosen[:min(len(chosen), plantedCases)]
}

// whyWordings take a moment in their layout.
var whyWordings = []struct{ high, low, layout string }{
	{"Why did I go high %s?", "Why did I go low %s?", "on 2 January at 15:04"},
	{"What caused the spike %s?", "What caused the hypo %s?", "around 3:04 pm on January 2"},
	{"why was i so high %s", "why did i crash %s", "on 2006-01-02 at 15:04"},
}

func (s *subject) why(turn int, planted simulate.Planted) string {
	wording := whyWordings[turn%len(whyWordings)]
	question := wording.high
	if planted.Low {
		question = wording.low
	}
	return strings.Replace(question, "%s", planted.At.In(s.zone).Format(wording.layout), 1)
}

// calmMoments are those with readings, none of them high, for three hours either side.
func (s *subject) calmMoments() (moments []time.Time) {
	const reach = 3 * time.Hour
	whole := s.window(recorded)
	for at := whole.From; at.Before(whole.To); at = at.Add(2 * reach) {
		if values := s.readings(record.Around(at, reach, reach)); len(values) >= 70 && slices.Max(values) < 170 {
			moments = append(moments, at)
		}
	}
	return moments
}
