package agents

import (
	"context"
	"errors"
	"time"

	"github.com/islet/islet/store"
	"github.com/islet/islet/store/casefile"
	"github.com/islet/islet/store/record"
)

// sources is all that bears on whether data is arriving.
type sources struct {
	calendar    record.Calendar
	now         time.Time
	held        record.Window
	connections []record.Connection
	uploadedAt  time.Time
}

// quiet is how long a live source may be silent before that is worth a word. Some services hold data back for three hours.
const quiet = 4 * time.Hour

func checkSources(ctx context.Context, data *store.Scope, now time.Time) ([]casefile.Check, error) {
	holdings, holdingsErr := data.Holdings(ctx)
	connections, connectionsErr := data.Connections(ctx)
	feed, feedErr := data.PhoneFeed(ctx)
	if errors.Is(feedErr, store.ErrNotFound) {
		feedErr = nil
	}
	s := sources{data.Person().Calendar, now, holdings.Glucose, connections, feed.UploadedAt}
	checks := []casefile.Check{s.readings()}
	for _, c := range connections {
		checks = append(checks, s.connection(c))
	}
	if !s.uploadedAt.IsZero() {
		checks = append(checks, s.phone())
	}
	return append(checks, s.zone()), errors.Join(holdingsErr, connectionsErr, feedErr)
}

func (s sources) when(t time.Time) string {
	return s.calendar.Local(t).Format("2 January 2006 at 15:04")
}

func (s sources) readings() casefile.Check {
	const bringSome = "The Sources page takes an export, or a connection to a service."
	check := casefile.Check{Name: "Readings"}
	if s.held.Empty() {
		return check.Warns("There are no readings yet.", bringSome)
	}
	check.At = s.held.To.Add(-time.Second)
	latest := "The latest reading is from " + s.when(check.At) + "."
	switch {
	case s.now.Sub(check.At) < quiet:
		return check.Passes(latest)
	case len(s.connections) == 0 && s.uploadedAt.IsZero():
		return check.Warns(latest+" No service or phone is connected, so readings arrive only when a file is imported.", bringSome)
	}
	return check.Warns(latest, "If the sensor's own app has newer ones, look at the state of each source.")
}

func (s sources) connection(c record.Connection) casefile.Check {
	check := casefile.Check{Name: c.Label}
	subject := "The connection to " + c.Label
	switch c.Status(s.now) {
	case record.ConnectionPaused:
		return check.Warns(subject+" is paused.", "The Sources page has a button for that.")
	case record.ConnectionLocked:
		check.At = c.LockedUntil
		return check.Warns(c.Label+" has asked to be left alone until "+s.when(c.LockedUntil)+".", "Islet then tries again by itself.")
	case record.ConnectionStopped:
		return check.Fails(subject+" has stopped.", c.Problem)
	case record.ConnectionRetrying:
		return check.Fails(subject+" is failing, and Islet is still trying.", c.Problem)
	case record.ConnectionSilent:
		return check.Warns(c.Label+" answers, and has nothing new.", c.Silence)
	case record.ConnectionStarting:
		return check.Passes(subject + " has not been read yet.")
	}
	check.At = c.Succeeded
	return check.Passes(c.Label + " was last read on " + s.when(c.Succeeded) + ".")
}

func (s sources) phone() casefile.Check {
	check := casefile.Check{Name: "Phone", At: s.uploadedAt}
	finding := "A phone last uploaded on " + s.when(s.uploadedAt) + "."
	if s.now.Sub(s.uploadedAt) > time.Hour {
		return check.Warns(finding, "The phone has been silent since. The Sources page has the steps for its app.")
	}
	return check.Passes(finding)
}

func (s sources) zone() casefile.Check {
	const leeway = 15 * time.Minute
	check, finding := casefile.Check{Name: "Time zone"}, "The time zone is "+s.calendar.Local(s.now).Location().String()+"."
	if s.held.To.After(s.now.Add(leeway)) {
		return check.Fails("Some readings are dated after now, so the device's clock was on another time.",
			"The Settings page has the zone, and the Sources page has each import's undo button.")
	}
	return check.Passes(finding)
}
