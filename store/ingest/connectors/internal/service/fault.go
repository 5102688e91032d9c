package service

import (
	"fmt"
	"time"

	"github.com/islet/islet/store/record"
)

// Fault is a failure, in sentences that name the remedy. They are shown, stored
// and printed, so they hold nothing that was sent to the service or came from it.
type Fault struct {
	Words string
	// Stop says that only the person can mend it. Other faults are tried again.
	Stop bool
	// Question, if set, is the choice that Words ask for. Session.Answer gives the reply.
	Question *record.Question
	// Wait is how long the service has asked to be left alone.
	Wait time.Duration
	// TooMuch says that a shorter window may succeed. Spoilt adds that the shortest
	// will never do so if it fails now, and must not hold up the rest of the history.
	TooMuch, Spoilt bool
}

func (f *Fault) Error() string { return f.Words }

// Stop is a fault that only the person can mend.
func Stop(format string, args ...any) error {
	return &Fault{Words: fmt.Sprintf(format, args...), Stop: true}
}

// Retry is a fault that may pass.
func Retry(format string, args ...any) error { return &Fault{Words: fmt.Sprintf(format, args...)} }

// Ask stops until the person has chosen.
func Ask(name, words string, choices ...record.Choice) error {
	return &Fault{Words: words, Stop: true, Question: &record.Question{Name: name, Choices: choices}}
}

// Wait is a lock-out. A length that is missing or wild is brought within reason.
func Wait(length time.Duration, words string) error {
	if length <= 0 {
		length = 5 * time.Minute
	}
	return &Fault{Words: words, Wait: min(length, Day)}
}
