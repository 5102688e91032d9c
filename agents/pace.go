package agents

import (
	"fmt"
	"regexp"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/store/casefile"
)

const (
	confidentAt = 0.85
	idleRounds  = 2
)

// pace advises a driver after each round. It never stops one.
type pace struct {
	idle   int
	nudged bool
	last   belt.Evidence
}

// advise nudges once to conclude, and until then points to the next evidence.
func (p *pace) advise(b *belief, progressed bool, unexamined []belt.Evidence) casefile.Advice {
	if p.idle++; progressed {
		p.idle = 0
	}
	switch {
	case p.nudged:
		return casefile.Advice{}
	case b.confidence != nil && *b.confidence >= confidentAt:
		p.nudged = true
		return casefile.Advice{Text: "Confidence is high: time to conclude.", Stop: true}
	case p.idle >= idleRounds:
		p.nudged = true
		return casefile.Advice{Text: "The last steps added nothing new: time to conclude.", Stop: true}
	}
	next, found := bestEvidence(b.snapshot().With(casefile.Open), unexamined)
	if !found || next == p.last {
		return casefile.Advice{}
	}
	p.last = next
	return casefile.Advice{Text: fmt.Sprintf("A look at %s would best tell the open hypotheses apart.", next)}
}

// bearsOn says which hypotheses a sort of evidence can speak to.
var bearsOn = map[belt.Evidence]*regexp.Regexp{
	belt.Glucose:  regexp.MustCompile(`(?i)rebound|sensor|compress|dawn|after a low|gap`),
	belt.Meals:    regexp.MustCompile(`(?i)meal|carb|food|eat|\bate\b|snack|breakfast|lunch|dinner|rebound`),
	belt.Boluses:  regexp.MustCompile(`(?i)bolus|correction|dose|stack`),
	belt.Basal:    regexp.MustCompile(`(?i)basal|pump|deliver|suspen|pause|\bsite\b|long.acting|setting`),
	belt.Activity: regexp.MustCompile(`(?i)exercis|activ|workout|walk|\brun\b|sleep`),
	belt.Notes:    regexp.MustCompile(`(?i)\bill|sick|stress|alcohol|cycle|note`),
	belt.Similar:  regexp.MustCompile(`(?i)usual|typical|recur|similar|pattern|often|dawn`),
}

// bestEvidence picks what splits the open hypotheses most evenly, since that
// rules out the most whichever way it falls. A tie goes to the wider bearing.
func bestEvidence(open []casefile.Hypothesis, unexamined []belt.Evidence) (best belt.Evidence, found bool) {
	bestScore := 0
	for _, evidence := range unexamined {
		bearing := 0
		for _, h := range open {
			if bearsOn[evidence].MatchString(h.Statement) {
				bearing++
			}
		}
		if score := min(bearing, len(open)-bearing)*len(open) + bearing; score > bestScore {
			best, bestScore = evidence, score
		}
	}
	return best, bestScore > 0
}
