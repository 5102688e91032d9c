package question

import (
	"fmt"
	"strings"
	"time"

	"github.com/islet/islet/store/record"
)

const wholeDay = 24 * time.Hour

// Weekdays is a set of days of the week. Zero is every day.
type Weekdays uint8

// The two halves of the week.
const (
	Weekends Weekdays = 1<<time.Saturday | 1<<time.Sunday
	Workdays          = allWeek &^ Weekends
	allWeek  Weekdays = 1<<7 - 1
)

// Only is the set of one day.
func Only(day time.Weekday) Weekdays { return 1 << day }

// Has reports whether the day counts.
func (w Weekdays) Has(day time.Weekday) bool { return w == 0 || w&Only(day) != 0 }

func (w Weekdays) String() string {
	switch w {
	case 0, allWeek:
		return ""
	case Weekends:
		return "weekends"
	case Workdays:
		return "weekdays"
	}
	var names []string
	for i := range time.Weekday(7) {
		if day := (i + 1) % 7; w.Has(day) {
			names = append(names, day.String()+"s")
		}
	}
	return strings.Join(names, " and ")
}

// Hours is a part of each day by the clock. It runs past midnight if To is
// not after From. Zero is the whole day.
type Hours struct{ From, To time.Duration }

func hoursOf(from, to int) Hours {
	return Hours{time.Duration(from) * time.Hour, time.Duration(to) * time.Hour}
}

// The parts of the day.
var (
	Night     = hoursOf(0, 6)
	Morning   = hoursOf(6, 12)
	Afternoon = hoursOf(12, 18)
	Evening   = hoursOf(18, 24)

	partNames = map[Hours]string{Night: "nights", Morning: "mornings", Afternoon: "afternoons", Evening: "evenings"}
)

// IsZero reports whether the whole day counts.
func (h Hours) IsZero() bool { return h == Hours{} }

func (h Hours) wraps() bool { return !h.IsZero() && h.To <= h.From }

// Has reports whether a time of day counts.
func (h Hours) Has(clock time.Duration) bool {
	if h.wraps() {
		return clock >= h.From || clock < h.To
	}
	return h.IsZero() || clock >= h.From && clock < h.To
}

func (h Hours) rest() Hours {
	if h.From == 0 {
		return Hours{h.To, wholeDay}
	}
	return Hours{h.To % wholeDay, h.From}
}

func (h Hours) String() string {
	if name, ok := partNames[h]; ok || h.IsZero() {
		return name
	}
	return FormatClock(h.From) + " to " + FormatClock(h.To)
}

// FormatClock prints a time of day as 14:05.
func FormatClock(clock time.Duration) string {
	return fmt.Sprintf("%02d:%02d", int(clock.Hours())%24, int(clock.Minutes())%60)
}

// Period is a window, and the part of it that counts.
type Period struct {
	record.Window
	Weekdays Weekdays
	Hours    Hours
}

// Spans lists the stretches that count, in time order.
func (p Period) Spans(cal record.Calendar) []record.Window {
	if p.Filter() == "" {
		return []record.Window{p.Window}
	}
	parts := []Hours{p.Hours}
	switch {
	case p.Hours.IsZero():
		parts = []Hours{{0, wholeDay}}
	case p.Hours.wraps():
		parts = []Hours{{0, p.Hours.To}, {p.Hours.From, wholeDay}}
	}
	var spans []record.Window
	for days, date := cal.Days(p.Window), cal.Date(p.From); date <= days.Last; date++ {
		for _, part := range parts {
			span := record.Window{From: cal.At(date, part.From), To: cal.At(date, part.To)}.Intersect(p.Window)
			if p.Weekdays.Has(date.Weekday()) && !span.Empty() {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// Holds reports whether a moment counts.
func (p Period) Holds(cal record.Calendar, t time.Time) bool {
	return p.Contains(t) && p.Weekdays.Has(cal.Date(t).Weekday()) && p.Hours.Has(cal.TimeOfDay(t))
}

// Narrow turns a filter that leaves one stretch of one day into a plain window.
func (p Period) Narrow(cal record.Calendar) Period {
	if cal.Days(p.Window).Count() == 1 {
		if spans := p.Spans(cal); len(spans) == 1 {
			return Period{Window: spans[0]}
		}
	}
	return p
}

// Filter names the part that counts, as a fact carries it: "weekday mornings".
func (p Period) Filter() string {
	days, hours := p.Weekdays.String(), p.Hours.String()
	switch {
	case days == "" || hours == "":
		return days + hours
	case partNames[p.Hours] != "" && !strings.Contains(days, " "):
		return strings.TrimSuffix(days, "s") + " " + hours
	default:
		return days + ", " + hours
	}
}

// Phrase names the period so that it can follow a verb: "on weekends from 1 to 14 May 2026".
func (p Period) Phrase(cal record.Calendar, now time.Time) string {
	days := cal.Days(p.Window)
	whole := cal.Window(days)
	dates := "from " + days.String()
	switch {
	case !p.From.Equal(whole.From) || !p.To.Equal(whole.To) && !p.To.Equal(now):
		if days.Count() == 1 {
			dates = Stretch(cal, p.Window)
		} else {
			dates += cal.Local(p.From).Format(" (15:04") + cal.Local(p.To).Format(" to 15:04)")
		}
	case days.Count() == 1:
		dates = "on " + days.String()
	}
	return strings.TrimSpace(p.FilterPhrase() + " " + dates)
}

// FilterPhrase names the part that counts so that it can follow a verb: "at night".
func (p Period) FilterPhrase() string {
	days := p.Weekdays.String()
	if days != "" {
		days = "on " + days
	}
	switch {
	case p.Hours.IsZero():
		return days
	case partNames[p.Hours] == "":
		return strings.TrimSpace(days + " between " + FormatClock(p.Hours.From) + " and " + FormatClock(p.Hours.To))
	case days != "":
		return "on " + p.Filter()
	case p.Hours == Night:
		return "at night"
	default:
		return "in the " + p.Hours.String()
	}
}

// Moment names an instant: "on 14 March 2026 at 20:45".
func Moment(cal record.Calendar, t time.Time) string {
	return cal.Local(t).Format("on 2 January 2006 at 15:04")
}

// Stretch names a window by the clock: "on 14 March 2026 from 19:00 to 21:30".
func Stretch(cal record.Calendar, w record.Window) string {
	from, to := cal.Local(w.From), cal.Local(w.To)
	if cal.Days(w).Count() == 1 {
		return from.Format("on 2 January 2006 from 15:04") + to.Format(" to 15:04")
	}
	return from.Format("from 15:04 on 2 January 2006") + to.Format(" to 15:04 on 2 January 2006")
}
