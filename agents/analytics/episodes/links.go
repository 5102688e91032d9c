package episodes

import (
	"slices"
	"time"

	"github.com/islet/islet/store/record"
)

// LinkKind says how one episode ran into the next.
type LinkKind string

// The kinds of link.
const (
	// Rebound is a low and then a high.
	Rebound LinkKind = "rebound"
	// Overshoot is a high, a bolus, and then a low.
	Overshoot LinkKind = "overshoot"
)

const (
	reboundWithin   = 2 * time.Hour
	overshootWithin = 4 * time.Hour
	// People often eat as soon as they see a low coming.
	treatedAhead = 20 * time.Minute
)

// Link joins an episode to the one straight after it.
type Link struct {
	Kind        LinkKind
	First, Then Episode
	// Between is the food of a rebound, which may not have been logged, or the
	// boluses of an overshoot.
	Between record.Events
}

// Links finds the links among episodes in time order. None crosses a gap.
func Links(h record.History, found []Episode) []Link {
	var links []Link
	for i := 1; i < len(found); i++ {
		if link, ok := join(h, found[i-1], found[i]); ok {
			links = append(links, link)
		}
	}
	return links
}

// Neighbours is the links into and out of one episode.
func Neighbours(h record.History, e Episode) []Link {
	near := h.Glucose.In(e.Widen(24*time.Hour, 24*time.Hour))
	same := func(other Episode) bool { return other.Kind == e.Kind && other.Overlaps(e.Window) }
	return slices.DeleteFunc(Links(h, Find(near, h.Person.Target)), func(l Link) bool { return !same(l.First) && !same(l.Then) })
}

func join(h record.History, first, then Episode) (Link, bool) {
	apart := then.From.Sub(first.To)
	if first.Kind == then.Kind || apart > overshootWithin || first.CutEnd || then.CutStart ||
		len(Gaps(h.Glucose, record.Window{From: first.From, To: then.To})) > 0 {
		return Link{}, false
	}
	between := record.Window{From: first.From, To: then.From}
	if first.Kind == Low {
		food := h.Events.In(between.Widen(treatedAhead, 0)).Where(func(e record.Event) bool { return e.Kind == record.Meal && !e.Automatic })
		return Link{Rebound, first, then, food}, apart <= reboundWithin
	}
	between = between.Intersect(record.Around(then.From, 5*time.Hour, 0)).Until(first.To)
	boluses := h.Events.In(between).Of(record.Bolus)
	return Link{Overshoot, first, then, boluses}, len(boluses) > 0
}
