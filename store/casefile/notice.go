package casefile

import (
	"time"

	"github.com/islet/islet/store/record"
)

// Channel is how notices are delivered. The names are stored, so they never change.
type Channel string

// The channels.
const (
	Webhook Channel = "webhook"
	Ntfy    Channel = "ntfy"
)

// Digest is how often a summary is sent, if at all. The names are stored, so they never change.
type Digest string

// The digests. The weekly one goes on Mondays.
const (
	Daily  Digest = "daily"
	Weekly Digest = "weekly"
)

// NoticeSettings is what a person has chosen to have sent. With no Channel, nothing is.
type NoticeSettings struct {
	Channel Channel `json:"channel"`
	// Host is as much of the destination as may be shown.
	Host   string         `json:"host"`
	Kinds  []IncidentKind `json:"kinds"`
	Digest Digest         `json:"digest,omitempty"`
	// These are times of day. Quiet hours that begin as they end are none.
	DigestAt   time.Duration `json:"digest_at_ns"`
	QuietFrom  time.Duration `json:"quiet_from_ns"`
	QuietUntil time.Duration `json:"quiet_until_ns"`
	// Site is Islet's own address, for the links in a notice.
	Site string `json:"site"`
}

// NextSendable is now or, within the quiet hours, their end.
func (s NoticeSettings) NextSendable(calendar record.Calendar, now time.Time) time.Time {
	const day = 24 * time.Hour
	clock := calendar.TimeOfDay(now)
	if (clock-s.QuietFrom+day)%day >= (s.QuietUntil-s.QuietFrom+day)%day {
		return now
	}
	date := calendar.Date(now)
	if clock >= s.QuietUntil {
		date++
	}
	first, second := calendar.Instants(date.Time().Add(s.QuietUntil))
	if first.After(now) {
		return first
	}
	return second // The clock has gone back, and shows this hour again.
}

// Notice is a message for the outside.
type Notice struct {
	ID int64
	// Subject is what it is about. There is one notice at most on each.
	Subject string
	// Kind is an IncidentKind, "digest" or "test".
	Kind        string
	Title, Text string
	// Path leads to the page that tells more.
	Path   string
	MadeAt time.Time
	// SentAt is nil until it has been delivered, and Problem says why the last try failed.
	SentAt  *time.Time
	Problem string
}
