package agents

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
)

func (in *investigation) beliefTool() belt.Tool {
	return belt.New(driver.UpdateBelief,
		"Revise your working belief: competing hypotheses, evidence, gaps, confidence. The person sees it. It looks nothing up.",
		func(ctx context.Context, _ *belt.Env, update driver.BeliefUpdate) (belt.Output, error) {
			return belt.Output{}, in.revise(ctx, update)
		})
}

// updateBelief is no probe, so the log gets the new belief in place of a call and a result.
func (in *investigation) updateBelief(ctx context.Context, tool belt.Tool, call driver.Call) driver.Step {
	step := driver.Step{Call: call}
	before := in.belief.revisions
	if _, err := tool.Call(ctx, in.env, call.Arguments); err != nil {
		step.Result.Error = err.Error()
	}
	if in.belief.revisions > before {
		in.journal.belief(ctx, in.belief)
	}
	for _, h := range in.belief.hypotheses {
		step.Result.Lines = append(step.Result.Lines, fmt.Sprintf("%s (%s): %s", h.key, h.status, h.statement.Text()))
	}
	return step
}

// screening checks the texts of one update, and gathers what the driver must hear.
type screening struct {
	in       *investigation
	evidence rails.Evidence
	problems []string
}

// pass gives nothing for a text that is empty or blocked. Only a hypothesis may
// name a cause before the evidence is looked at, since it claims none while open.
func (s *screening) pass(ctx context.Context, subject, text string) rails.Checked {
	if strings.TrimSpace(text) == "" {
		return rails.Checked{}
	}
	evidence := s.evidence
	evidence.CauseUnexamined = evidence.CauseUnexamined && subject != "hypothesis"
	checked, violation := s.in.check(ctx, text, evidence)
	if violation != nil {
		s.in.journal.verdict(ctx, subject, violation)
		s.problems = appendNew(s.problems, "A "+subject+" was left out. "+violation.Hint)
	}
	return checked
}

// revise applies what passes the rails, and returns what did not as BadArguments.
func (in *investigation) revise(ctx context.Context, update driver.BeliefUpdate) error {
	b, s := in.belief, screening{in: in, evidence: in.evidence()}
	for _, h := range update.Hypotheses[:min(len(update.Hypotheses), mostHypotheses)] {
		s.hypothesis(ctx, h)
	}
	for _, text := range update.Evidence[:min(len(update.Evidence), mostEvidence)] {
		if checked := s.pass(ctx, "piece of evidence", text); checked.Text() != "" {
			b.addEvidence(checked)
		}
	}
	if update.Gaps != nil {
		var gaps []rails.Checked
		for _, text := range update.Gaps[:min(len(update.Gaps), mostEvidence)] {
			if checked := s.pass(ctx, "gap", text); checked.Text() != "" {
				gaps = append(gaps, checked)
			}
		}
		if !slices.Equal(texts(gaps), texts(b.gaps)) {
			b.gaps = gaps
			b.revisions++
		}
	}
	b.reword(&b.summary, s.pass(ctx, "summary", update.Summary))
	switch c := update.Confidence; {
	case c == nil || (b.confidence != nil && *c == *b.confidence):
	case *c < 0 || *c > 1:
		s.problems = append(s.problems, "Confidence runs from 0 to 1.")
	default:
		b.confidence = c
		b.revisions++
	}
	if len(s.problems) > 0 {
		return belt.BadArguments(strings.Join(s.problems, " "))
	}
	return nil
}

func (s *screening) hypothesis(ctx context.Context, update driver.HypothesisUpdate) {
	status := casefile.HypothesisStatus(strings.ToLower(string(update.Status)))
	switch {
	case !slices.Contains([]casefile.HypothesisStatus{"", casefile.Open, casefile.Supported, casefile.Refuted, casefile.Undetermined}, status):
		s.problems = appendNew(s.problems, "A status is open, supported, refuted or undetermined.")
		status = ""
	case (status == casefile.Supported || status == casefile.Refuted) && s.evidence.CauseUnexamined:
		s.problems = appendNew(s.problems, "A hypothesis stays open until the logged meals and insulin have been looked at.")
		status = casefile.Open
	}
	statement := s.pass(ctx, "hypothesis", update.Statement)
	if strings.TrimSpace(update.Statement) != "" && statement.Text() == "" {
		return
	}
	if !s.in.belief.revise(hypothesis{key: update.ID, statement: statement, status: status, note: s.pass(ctx, "note", update.Note)}) {
		s.problems = appendNew(s.problems, fmt.Sprintf("A new hypothesis needs a statement, and there can be at most %d.", mostHypotheses))
	}
}
