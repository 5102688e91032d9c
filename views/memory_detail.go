package views

import (
	"time"

	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// MemoryDetail is all that is known of one memory, and all that can be done to it.
type MemoryDetail struct {
	Card       MemoryCard
	Facts      []Pair
	Source     Link
	UsedBy     []PastRow
	Actions    []Link
	Correction string
	Problem    string
	// Forgetting says what forgetting will do.
	Forgetting string
}

// NewMemoryDetail takes the run that the memory came from, which is zero if there is none.
func NewMemoryDetail(m casefile.Memory, source casefile.Run, usedBy []casefile.Run, p record.Person) MemoryDetail {
	d := MemoryDetail{
		Card: newMemoryCard(m, p), UsedBy: newPastRows(usedBy, p),
		Forgetting: "This deletes the memory, and its copies in traces. Islet may work it out again from the record; to stop that, dismiss it instead.",
	}
	d.Facts = []Pair{{"Kind", d.Card.Kind}, {"Status", sentenceCase(d.Card.Status)}, {"Held", held(m, p)}, {"Learned", moment(m.LearnedAt, p)}}
	if words := memoryConfidence(m); words != "" {
		d.Facts = append(d.Facts, Pair{"Confidence", percent(100 * m.Confidence)})
	}
	switch {
	case source.ID != "" && m.Kind.Said():
		d.Source = Link{Label: "Your message on " + moment(source.AskedAt, p), To: ConversationAddress(source.ConversationID, source.ID)}
	case source.ID != "":
		d.Source = Link{Label: "The investigation on " + moment(source.AskedAt, p), To: "/runs/" + source.ID}
	case !m.Kind.Said():
		d.Source = Link{Label: "The analysis of your whole record", To: "/findings"}
	}
	if m.Kind.Said() {
		d.Correction = m.Text
		d.Forgetting = "This deletes the memory, and strikes these words from your messages, answers and traces. A model's answers that echo them are erased. It cannot be undone."
	}
	action := func(label, verb string) {
		d.Actions = append(d.Actions, Link{Label: label, To: d.Card.Address + "/" + verb})
	}
	if m.Status == casefile.Active && !m.Confirmed {
		action("Confirm", "confirm")
	}
	if m.Pinned {
		action("Unpin", "unpin")
	} else if m.Status == casefile.Active {
		action("Pin", "pin")
	}
	if m.Status == casefile.Active {
		action("This is wrong", "reject")
	}
	d.Actions = append(d.Actions, d.Card.Actions...)
	return d
}

func held(m casefile.Memory, p record.Person) string {
	if !m.Held.To.Before(casefile.StillHolds.Add(-24 * time.Hour)) {
		return "Since " + moment(m.Held.From, p)
	}
	return period(m.Held, p)
}

// RunMemory is what one answer was given and what was kept from it, at the time.
type RunMemory struct {
	Question, When, Back string
	Lists                MemoryLists
}

// NewRunMemory reads the recalls from the run's own log, so later changes do not show.
func NewRunMemory(run casefile.Run, events []casefile.Event, p record.Person) RunMemory {
	lists := newMemoryLists(recallIn(events), p)
	for _, cards := range [][]MemoryCard{lists.Used, lists.Withheld} {
		for i := range cards {
			cards[i].Actions = nil
		}
	}
	return RunMemory{run.Question, moment(run.AskedAt, p), ConversationAddress(run.ConversationID, run.ID), lists}
}

// recallIn joins a run's recalls, each memory once.
func recallIn(events []casefile.Event) (all casefile.Recall) {
	seen := map[int64]bool{}
	fresh := func(memories []casefile.Memory) (kept []casefile.Memory) {
		for _, m := range memories {
			if !seen[m.ID] {
				seen[m.ID], kept = true, append(kept, m)
			}
		}
		return kept
	}
	for _, event := range events {
		if event.Recall != nil {
			all.Used, all.Withheld = append(all.Used, fresh(event.Recall.Used)...), append(all.Withheld, fresh(event.Recall.Withheld)...)
		}
	}
	return all
}
