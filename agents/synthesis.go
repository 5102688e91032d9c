package agents

import (
	"cmp"
	"context"
	"slices"

	"github.com/islet/islet/agents/internal/belt"
	"github.com/islet/islet/agents/internal/driver"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
)

// synthesise closes a clean run on its belief. If the driver settled none, the
// step that explained the episode speaks instead.
func (in *investigation) synthesise(ctx context.Context, found *casefile.Attribution) {
	in.recheckBelief()
	closing := in.belief
	if _, settled := closing.synthesis(nil); !settled && found != nil && found.Episode != nil {
		for _, round := range in.view.Rounds {
			for _, step := range round.Steps {
				if explained := step.Output.Attribution; explained != nil && sameEpisode(*explained, *found) {
					closing = beliefOf(step, in.evidence())
				}
			}
		}
	}
	in.journal.synthesis(ctx, closing, in.ledger.probes)
}

// beliefOf reads an explanation's claims, in which each verdict comes before its evidence.
func beliefOf(step driver.Step, evidence rails.Evidence) *belief {
	b := &belief{}
	for i, line := range step.Result.Lines {
		text, violation := rails.Check(line, evidence)
		if violation != nil {
			continue
		}
		switch part := step.Output.Part(i); part.Role {
		case belt.Verdict:
			h := hypothesis{key: string(part.Cause), statement: text}
			if part.Cause == step.Output.Attribution.Cause {
				h.status = casefile.Supported
			}
			b.revise(h)
		case belt.Leading:
			b.addEvidence(text)
		case belt.Contributing:
			b.revise(hypothesis{key: string(part.Cause), status: casefile.Supported, note: text})
		case belt.RuledOut:
			b.revise(hypothesis{key: string(part.Cause), status: casefile.Refuted, note: text})
		case belt.Caveat:
			b.gaps = append(b.gaps, text)
		}
	}
	return b
}

// recheckBelief holds the belief to the finished run's evidence, where later
// facts may contradict what passed earlier.
func (in *investigation) recheckBelief() {
	b, evidence := in.belief, in.evidence()
	fails := func(text rails.Checked) bool {
		_, violation := rails.Check(text.Text(), evidence)
		return text.Text() != "" && violation != nil
	}
	b.evidence, b.gaps = slices.DeleteFunc(b.evidence, fails), slices.DeleteFunc(b.gaps, fails)
	b.hypotheses = slices.DeleteFunc(b.hypotheses, func(h hypothesis) bool { return fails(h.statement) })
	for i, h := range b.hypotheses {
		if fails(h.note) {
			b.hypotheses[i].note = rails.Checked{}
		}
	}
	if fails(b.summary) {
		b.summary = rails.Checked{}
	}
}

// synthesis reports false if the run weighed no explanations.
func (b *belief) synthesis(probes []string) (casefile.Synthesis, bool) {
	s := casefile.Synthesis{Evidence: texts(b.evidence), Gaps: texts(b.gaps), Probes: probes}
	byOrder := func(a, b hypothesis) int { return cmp.Compare(a.order, b.order) }
	for _, h := range slices.SortedStableFunc(slices.Values(b.hypotheses), byOrder) {
		switch {
		case h.status == casefile.Refuted:
			s.RuledOut = append(s.RuledOut, h.plain())
		case h.status == casefile.Supported && s.Leading == "":
			s.Leading = h.statement.Text()
		case h.status == casefile.Supported:
			s.Contributors = append(s.Contributors, h.plain())
		}
	}
	if s.Leading == "" && len(s.RuledOut) > 0 {
		s.Leading = cmp.Or(b.summary.Text(), "No explanation stood out.")
	}
	return s, s.Leading != ""
}
