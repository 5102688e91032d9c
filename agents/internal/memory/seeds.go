package memory

import (
	"context"
	"fmt"
	"slices"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const mostSeeds = 5

// Seed is an open hypothesis from earlier work.
type Seed struct {
	ID        string
	Statement rails.Checked

	memory casefile.Memory
}

// ForQuestion is all that a run starts from: the recall for its question, with
// the pinned memories, and the seeds of its belief, which count as used too.
func (m Memory) ForQuestion(ctx context.Context, question string) (recall casefile.Recall, open []Seed, err error) {
	if recall, err = m.Recall(ctx, Query{Words: question, withPinned: true}); err != nil {
		return recall, nil, err
	}
	open, err = seeds(ctx, m.Data)
	for _, seed := range open {
		if !slices.ContainsFunc(recall.Used, func(used casefile.Memory) bool { return used.ID == seed.memory.ID }) {
			recall.Used = append(recall.Used, seed.memory)
		}
	}
	return recall, open, err
}

// seeds gives the open hypotheses with which a run's belief starts: the newest
// that differ, and that pass the rails as they are today.
func seeds(ctx context.Context, data *store.Scope) (seeds []Seed, err error) {
	stored, err := data.ActiveMemories(ctx, casefile.OpenHypothesis, 4*mostSeeds)
	seen := map[string]bool{}
	for _, memory := range stored {
		statement, stands := standingAlone(memory.Text, data.Person(), memory.Held)
		if stands && len(seeds) < mostSeeds && !seen[Gist(memory.Text)] {
			seen[Gist(memory.Text)] = true
			seeds = append(seeds, Seed{fmt.Sprintf("stored-%d", memory.ID), statement, memory})
		}
	}
	return seeds, err
}

// standingAlone checks a statement without the facts of the run that made it.
func standingAlone(statement string, person record.Person, held record.Window) (rails.Checked, bool) {
	checked, violation := rails.Check(statement, rails.Evidence{Person: person, Periods: []record.Window{held}})
	return checked, violation == nil
}
