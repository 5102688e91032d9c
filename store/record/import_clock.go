package record

import "time"

// ImportClock is how an import's times were placed, where its files gave no zone.
type ImportClock struct {
	// Sources are those that had no zone. There are none if every file carried its own.
	Sources []string `json:"sources,omitempty"`
	Home    string   `json:"home"`
	// Travel gives the zone from each moment on.
	Travel map[time.Time]string `json:"travel,omitempty"`
	// Sets are those of a pump's clock that its times follow, whichever file logged them.
	Sets []ClockSet `json:"sets,omitempty"`
}

// ClockSet is what a clock showed just before and after it was set by hand, both written as UTC.
type ClockSet struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// NewImportClock notes a calendar as it is now.
func NewImportClock(calendar Calendar, sources []string) *ImportClock {
	clock := &ImportClock{Sources: sources, Home: calendar.Home().String(), Travel: map[time.Time]string{}}
	for _, change := range calendar.Changes() {
		clock.Travel[change.At.UTC()] = change.Zone.String()
	}
	return clock
}

// Calendar is the one that was noted.
func (c ImportClock) Calendar() (Calendar, error) {
	var changes []ZoneChange
	for at, name := range c.Travel {
		zone, err := LoadZone(name)
		if err != nil {
			return Calendar{}, err
		}
		changes = append(changes, ZoneChange{at, zone})
	}
	home, err := LoadZone(c.Home)
	return NewCalendar(home, changes...), err
}

// Agrees reports whether two calendars show the same time all through a window.
func (c Calendar) Agrees(other Calendar, w Window) bool {
	for t := w.From; t.Before(w.To); t = t.Add(time.Hour) {
		if c.Offset(t) != other.Offset(t) {
			return false
		}
	}
	return true
}

// Movable reports whether an import may hold times that were placed by a calendar.
func (r ImportReport) Movable() bool {
	return r.Feed == nil && len(r.Files) > 0 && (r.Clock == nil || len(r.Clock.Sources) > 0)
}

// ReadOtherwise reports whether an import is known to have been read by a calendar that, over its days, differs from this one.
func (r ImportReport) ReadOtherwise(calendar Calendar) bool {
	if !r.Movable() || r.Clock == nil {
		return false
	}
	used, err := r.Clock.Calendar()
	return err == nil && !used.Agrees(calendar, r.Period())
}
