package agents

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// ledger is all that the tools have found in a run.
type ledger struct {
	steps   int
	facts   casefile.Facts
	lines   []string
	periods []record.Window
	quotes  []string
	looks   []look
	// episodes are those that a tool picked out.
	episodes []casefile.Episode
	// probes names the tools that looked at the record, each once.
	probes       []string
	sawData      bool
	attributions []casefile.Attribution
}

// look is one sort of evidence, seen over one stretch of time.
type look struct {
	evidence belt.Evidence
	scope    record.Window
}

func (l *ledger) nextStep() int {
	l.steps++
	return l.steps
}

// enter numbers an output's facts, and turns its claims into lines that cite them.
func (l *ledger) enter(tool belt.Tool, output belt.Output, step int) casefile.Result {
	result := casefile.Result{Step: step, Tool: tool.Name, Scope: output.Scope, Cut: output.Cut, Citations: output.Citations}
	for _, claim := range output.Claims {
		line := claim.Fill(func(f casefile.Fact) string {
			if math.IsNaN(f.Value) || math.IsInf(f.Value, 0) {
				return "unknown"
			}
			return "[" + l.number(f, step, &result).ID + "]"
		})
		for _, f := range claim.Facts { // A fact may be there for its time alone.
			if !math.IsNaN(f.Value) && !math.IsInf(f.Value, 0) {
				l.number(f, step, &result)
			}
		}
		result.Lines = append(result.Lines, line)
		l.lines = appendNew(l.lines, line)
	}
	if !output.Scope.From.IsZero() {
		l.periods = append(l.periods, output.Scope)
	}
	l.periods = append(l.periods, output.Periods...)
	l.quotes = append(l.quotes, output.Quotes...)
	l.sawData = l.sawData || !output.NoData
	if driver.IsProbe(tool.Name) {
		l.probes = appendNew(l.probes, tool.Name)
	}
	l.noteLooks(tool, output)
	if found := output.Attribution; found != nil && !slices.ContainsFunc(l.attributions, func(a casefile.Attribution) bool { return sameEpisode(a, *found) }) {
		l.attributions = append(l.attributions, *found)
	}
	return result
}

// noteLooks counts no look that came up empty.
func (l *ledger) noteLooks(tool belt.Tool, output belt.Output) {
	if output.Found != nil {
		l.episodes = append(l.episodes, *output.Found)
	}
	if output.NoData || output.Attribution != nil && output.Attribution.Episode == nil {
		return
	}
	for _, evidence := range tool.Examines {
		l.looks = append(l.looks, look{evidence, output.Scope})
	}
}

// examined reports whether a sort of evidence was looked at. Once the run has
// picked out an episode, a look at some other time does not count.
func (l *ledger) examined(evidence belt.Evidence) bool {
	const leadUp = 4 * time.Hour
	return slices.ContainsFunc(l.looks, func(seen look) bool {
		bears := func(e casefile.Episode) bool {
			return seen.scope.Overlaps(record.Window{From: e.Onset.Add(-leadUp), To: e.To})
		}
		return seen.evidence == evidence && (len(l.episodes) == 0 || slices.ContainsFunc(l.episodes, bears))
	})
}

// handOver starts another driver afresh, but for the facts, which keep their IDs
// in the log. What one driver concluded must not label another's answer.
func (l *ledger) handOver() ledger {
	return ledger{steps: l.steps, facts: l.facts}
}

// number gives a fact its ID, which it keeps if a later step finds it again.
func (l *ledger) number(f casefile.Fact, step int, result *casefile.Result) casefile.Fact {
	i := slices.IndexFunc(l.facts, func(known casefile.Fact) bool { return sameFact(known, f) })
	if i < 0 {
		i = len(l.facts)
		f.ID, f.Step = fmt.Sprintf("f%d", i+1), step
		l.facts = append(l.facts, f)
	}
	if _, listed := result.Facts.Find(l.facts[i].ID); !listed {
		result.Facts = append(result.Facts, l.facts[i])
	}
	return l.facts[i]
}

func sameFact(a, b casefile.Fact) bool {
	sameBaseline := a.Baseline == b.Baseline ||
		a.Baseline != nil && b.Baseline != nil && a.Baseline.Filter == b.Baseline.Filter && sameWindow(a.Baseline.Window, b.Baseline.Window)
	return a.Metric == b.Metric && a.Value == b.Value && a.Filter == b.Filter && sameWindow(a.Window, b.Window) && a.At.Equal(b.At) && sameBaseline
}

func sameWindow(a, b record.Window) bool { return a.From.Equal(b.From) && a.To.Equal(b.To) }

func sameEpisode(a, b casefile.Attribution) bool {
	if a.Episode == nil || b.Episode == nil {
		return a.Episode == b.Episode
	}
	return a.Episode.ExtremeAt.Equal(b.Episode.ExtremeAt)
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// findings counts the different things that the tools have said.
func (l *ledger) findings() int { return len(l.lines) }

// wording is the tools' own account of what they found.
func (l *ledger) wording() string {
	const mostLines = 12
	return "Here is what I found in the record.\n\n- " + strings.Join(l.lines[:min(len(l.lines), mostLines)], "\n- ")
}

func (l *ledger) outcome() casefile.Outcome {
	switch {
	case l.sawData:
		return casefile.Answered
	case len(l.probes) > 0:
		return casefile.NoData
	default:
		return casefile.NotUnderstood
	}
}

// attribution is the run's cause, if it was about one episode or found none.
func (l *ledger) attribution() *casefile.Attribution {
	explained := slices.DeleteFunc(slices.Clone(l.attributions), func(a casefile.Attribution) bool { return a.Episode == nil })
	switch {
	case len(explained) == 1:
		return &explained[0]
	case len(l.attributions) == 1:
		return &l.attributions[0]
	default:
		return nil
	}
}

func (l *ledger) unexplained() (episodes []casefile.Episode) {
	for _, a := range l.attributions {
		if a.Cause == casefile.Unexplained && a.Episode != nil {
			episodes = append(episodes, *a.Episode)
		}
	}
	return episodes
}

// reach spans every period that the tools looked at.
func (l *ledger) reach() (whole record.Window) {
	for _, period := range l.periods {
		whole = whole.Union(period)
	}
	return whole
}
