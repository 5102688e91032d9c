package record

import (
	"fmt"
	"time"
)

// Window is a half-open stretch of time: it holds From and not To.
type Window struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Around is the window from before t until after it.
func Around(t time.Time, before, after time.Duration) Window {
	return Window{t.Add(-before), t.Add(after)}
}

// Duration is the window's length.
func (w Window) Duration() time.Duration { return w.To.Sub(w.From) }

// Empty reports whether the window holds no instant.
func (w Window) Empty() bool { return !w.From.Before(w.To) }

// Contains reports whether t lies in the window.
func (w Window) Contains(t time.Time) bool { return !t.Before(w.From) && t.Before(w.To) }

// Overlaps reports whether the windows share an instant.
func (w Window) Overlaps(other Window) bool { return !w.Intersect(other).Empty() }

// Widen moves the start earlier and the end later.
func (w Window) Widen(before, after time.Duration) Window {
	return Window{w.From.Add(-before), w.To.Add(after)}
}

// Intersect is the part that both windows hold, with no length if there is none.
func (w Window) Intersect(other Window) Window {
	if other.From.After(w.From) {
		w.From = other.From
	}
	if other.To.Before(w.To) {
		w.To = other.To
	}
	if w.Empty() {
		w.To = w.From
	}
	return w
}

// Union is the least window that holds both. The zero window adds nothing.
func (w Window) Union(other Window) Window {
	if other.From.IsZero() {
		return w
	}
	if w.From.IsZero() || other.From.Before(w.From) {
		w.From = other.From
	}
	if other.To.After(w.To) {
		w.To = other.To
	}
	return w
}

// Until cuts off what lies at or after t.
func (w Window) Until(t time.Time) Window { return w.Intersect(Window{w.From, t}) }

// FormatDuration prints whole minutes: "52 min", "2 h", "2 h 5 min".
func FormatDuration(d time.Duration) string {
	minutes := int(d.Round(time.Minute) / time.Minute)
	switch {
	case minutes < 0:
		return "-" + FormatDuration(-d)
	case minutes < 120:
		return fmt.Sprintf("%d min", minutes)
	case minutes%60 == 0:
		return fmt.Sprintf("%d h", minutes/60)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}
