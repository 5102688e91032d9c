package agents

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/islet/islet/agents/internal/memory"
	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store/casefile"
)

const mostHypotheses, mostEvidence = 20, 12

// belief is a run's belief state. It holds only text that passed the rails.
type belief struct {
	hypotheses []hypothesis
	evidence   []rails.Checked
	gaps       []rails.Checked
	confidence *float64
	summary    rails.Checked
	// revisions counts real changes, so that refining a hypothesis is progress.
	revisions int
}

type hypothesis struct {
	// key is the driver's name for it. That can be a model's words, so the log gets id.
	id, key         string
	statement, note rails.Checked
	status          casefile.HypothesisStatus
	seeded          bool
	// order is when it took its status, so that the first one supported leads.
	order int
}

func newBelief(seeds []memory.Seed) *belief {
	b := &belief{}
	for _, seed := range seeds {
		b.hypotheses = append(b.hypotheses, hypothesis{id: seed.ID, key: seed.ID, statement: seed.Statement, status: casefile.Open, seeded: true})
	}
	return b
}

// revise updates the hypothesis with that key or statement, or adds one. It
// reports false for a new one with no statement, or one too many.
func (b *belief) revise(h hypothesis) bool {
	i := slices.IndexFunc(b.hypotheses, func(known hypothesis) bool { return known.key == h.key })
	if i < 0 {
		gist := memory.Gist(h.statement.Text())
		i = slices.IndexFunc(b.hypotheses, func(known hypothesis) bool { return memory.Gist(known.statement.Text()) == gist })
	}
	if i < 0 {
		if h.statement.Text() == "" || len(b.hypotheses) == mostHypotheses {
			return false
		}
		i = len(b.hypotheses)
		id := fmt.Sprintf("h%d", i+1)
		if casefile.Cause(h.key).Label() != "" {
			id = h.key
		}
		b.hypotheses = append(b.hypotheses, hypothesis{id: id, key: cmp.Or(h.key, b.freshKey()), status: casefile.Open})
	}
	known := &b.hypotheses[i]
	if status := cmp.Or(h.status, known.status); status != known.status {
		b.revisions++
		known.status, known.order = status, b.revisions
	}
	b.reword(&known.statement, h.statement)
	b.reword(&known.note, h.note)
	return true
}

func (b *belief) freshKey() string {
	for n := len(b.hypotheses) + 1; ; n++ {
		key := fmt.Sprintf("h%d", n)
		if !slices.ContainsFunc(b.hypotheses, func(h hypothesis) bool { return h.key == key }) {
			return key
		}
	}
}

func (b *belief) reword(text *rails.Checked, to rails.Checked) {
	if to.Text() != "" && to.Text() != text.Text() {
		*text = to
		b.revisions++
	}
}

func (b *belief) addEvidence(text rails.Checked) {
	if len(b.evidence) < mostEvidence && !slices.Contains(texts(b.evidence), text.Text()) {
		b.evidence = append(b.evidence, text)
		b.revisions++
	}
}

func (b *belief) snapshot() casefile.Belief {
	snapshot := casefile.Belief{Evidence: texts(b.evidence), Gaps: texts(b.gaps), Confidence: b.confidence, Summary: b.summary.Text()}
	for _, h := range b.hypotheses {
		snapshot.Hypotheses = append(snapshot.Hypotheses, h.plain())
	}
	return snapshot
}

func (h hypothesis) plain() casefile.Hypothesis {
	return casefile.Hypothesis{ID: h.id, Statement: h.statement.Text(), Status: h.status, Note: h.note.Text()}
}

// unsettled lists this run's own hypotheses that it looked into and could not
// decide.
func (b *belief) unsettled() (statements []rails.Checked) {
	for _, h := range b.hypotheses {
		if !h.seeded && h.status == casefile.Undetermined {
			statements = append(statements, h.statement)
		}
	}
	return statements
}

func texts(checked []rails.Checked) (plain []string) {
	for _, c := range checked {
		plain = append(plain, c.Text())
	}
	return plain
}
