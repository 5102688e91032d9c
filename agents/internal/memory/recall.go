// Package memory decides what Islet keeps from a run, and what it recalls for
// the next. The agent and the inspector share the one Recall.
package memory

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/islet/islet/agents/rails"
	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

const (
	perQuestion = 5
	// everything bounds the inspector's list when it is given no question.
	everything = 200
)

// Recall finds the memories that bear on a question, and sorts them into those
// that may be used and those withheld. No question recalls the newest of all.
func Recall(ctx context.Context, data *store.Scope, question string, now time.Time) (recall casefile.Recall, err error) {
	person, limit := data.Person(), perQuestion
	if question = strings.TrimSpace(question); question == "" {
		limit = everything
	}
	found, err := data.Memories(ctx, expand(question, person.Calendar.Date(now)), limit)
	if err != nil {
		return recall, fmt.Errorf("recall memories: %w", err)
	}
	for _, memory := range found {
		if rails.Dosing(memory.Facts.Print(memory.Text, person.Unit)) != nil {
			// Its words go no further: not to a model, a trace or a page.
			memory.Status, memory.Text, memory.Subject, memory.Claim, memory.Facts = casefile.SafetyBlocked, "", "", "", nil
		}
		if memory.Status == casefile.Active {
			recall.Used = append(recall.Used, memory)
		} else {
			recall.Withheld = append(recall.Withheld, memory)
		}
	}
	return recall, nil
}

var synonyms = map[string]string{
	"spike": "high", "spiked": "high", "spikes": "high", "hyper": "high", "hypers": "high", "rise": "high",
	"hypo": "low", "hypos": "low", "crash": "low", "crashed": "low", "drop": "low", "dip": "low",
	"workout": "exercise", "insulin": "bolus", "dose": "bolus", "food": "meal",
}

// expand adds the words in which memories would put the same thing.
func expand(question string, today record.Date) string {
	const spoken = "2 January"
	words := []string{question}
	for _, word := range strings.FieldsFunc(strings.ToLower(question), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-'
	}) {
		date, err := record.ParseDate(word)
		switch {
		case err == nil:
			words = append(words, date.Format(spoken))
		case word == "today":
			words = append(words, today.Format(spoken))
		case word == "yesterday":
			words = append(words, (today - 1).Format(spoken))
		case synonyms[word] != "":
			words = append(words, synonyms[word])
		}
	}
	return strings.Join(words, " ")
}

const mostSeeds = 5

// Seed is an open hypothesis from earlier work.
type Seed struct {
	ID        string
	Statement rails.Checked
}

// Seeds gives the open hypotheses with which a run's belief starts: the newest
// that differ, and that pass the rails as they are today.
func Seeds(ctx context.Context, data *store.Scope) (seeds []Seed, err error) {
	stored, err := data.ActiveMemories(ctx, casefile.OpenHypothesis, 4*mostSeeds)
	seen := map[string]bool{}
	for _, memory := range stored {
		statement, stands := standingAlone(memory.Text, data.Person(), memory.Held)
		if stands && len(seeds) < mostSeeds && !seen[Gist(memory.Text)] {
			seen[Gist(memory.Text)] = true
			seeds = append(seeds, Seed{fmt.Sprintf("stored-%d", memory.ID), statement})
		}
	}
	return seeds, err
}

// standingAlone checks a statement without the facts of the run that made it.
func standingAlone(statement string, person record.Person, held record.Window) (rails.Checked, bool) {
	checked, violation := rails.Check(statement, rails.Evidence{Person: person, Periods: []record.Window{held}})
	return checked, violation == nil
}
