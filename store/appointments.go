package store

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/record"
)

const (
	longestLabel        = 120
	shortestAppointment = 5 * time.Minute
	longestAppointment  = 12 * time.Hour
	mostAppointments    = 1000
	// Further off than this, a date is more likely a slip than a plan.
	yearsAhead, yearsBack = 5, 20
)

const appointmentColumns = `id, at, duration, title, with_whom, place, cancelled, uid::text, revision, changed_at`

var scanAppointment = pgx.RowToStructByPos[record.Appointment]

// Appointments lists those that are not cancelled, in time order.
func (s *Scope) Appointments(ctx context.Context) (record.Appointments, error) {
	return queryAll(ctx, s.db, scanAppointment, `
		SELECT `+appointmentColumns+` FROM appointments WHERE person_id = $1 AND NOT cancelled ORDER BY at, id`, s.person.ID)
}

// CancelledAppointments lists those that were to take place after a time, in time order.
func (s *Scope) CancelledAppointments(ctx context.Context, after time.Time) (record.Appointments, error) {
	return queryAll(ctx, s.db, scanAppointment, `
		SELECT `+appointmentColumns+` FROM appointments WHERE person_id = $1 AND cancelled AND at > $2 ORDER BY at, id`, s.person.ID, after)
}

// Appointment finds one, even if it is cancelled.
func (s *Scope) Appointment(ctx context.Context, id int64) (record.Appointment, error) {
	return queryOne(ctx, s.db, scanAppointment, `SELECT `+appointmentColumns+` FROM appointments WHERE person_id = $1 AND id = $2`, s.person.ID, id)
}

// SaveAppointment adds an appointment that has no ID, and otherwise moves, edits,
// cancels or restores one. A change must start from the latest revision, so that
// an old form or card never undoes a newer one.
func (s *Scope) SaveAppointment(ctx context.Context, a record.Appointment, now time.Time) (saved record.Appointment, err error) {
	if a, err = TidyAppointment(a, now); err != nil {
		return a, err
	}
	err = s.Atomically(ctx, func(tx *Scope) error {
		save := tx.changeAppointment
		if a.ID == 0 {
			save = tx.addAppointment
		}
		if saved, err = save(ctx, a, now); err != nil {
			return err
		}
		return tx.queueBriefs(ctx, saved, now)
	})
	return saved, err
}

func (s *Scope) changeAppointment(ctx context.Context, a record.Appointment, now time.Time) (record.Appointment, error) {
	switch old, err := s.Appointment(ctx, a.ID); {
	case err != nil:
		return a, err
	case old.Revision != a.Revision:
		return a, Invalid("This appointment has changed since. Look at it again under Appointments.")
	}
	return queryOne(ctx, s.db, scanAppointment, `
		UPDATE appointments SET at = $3, duration = $4, title = $5, with_whom = $6, place = $7, cancelled = $8,
		       changed_at = $9, revision = revision + 1
		WHERE person_id = $1 AND id = $2 RETURNING `+appointmentColumns,
		s.person.ID, a.ID, a.At, a.Duration, a.Title, a.With, a.Place, a.Cancelled, now)
}

func (s *Scope) addAppointment(ctx context.Context, a record.Appointment, now time.Time) (record.Appointment, error) {
	switch count, err := queryOne(ctx, s.db, pgx.RowTo[int], `SELECT count(*) FROM appointments WHERE person_id = $1`, s.person.ID); {
	case err != nil:
		return a, err
	case count >= mostAppointments:
		return a, Invalid(fmt.Sprintf("Islet keeps up to %d appointments. Remove some old ones first.", mostAppointments))
	}
	return queryOne(ctx, s.db, scanAppointment, `
		INSERT INTO appointments (person_id, at, duration, title, with_whom, place, changed_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING `+appointmentColumns,
		s.person.ID, a.At, a.Duration, a.Title, a.With, a.Place, now)
}

// RemoveAppointment deletes one for good.
func (s *Scope) RemoveAppointment(ctx context.Context, id int64) error {
	return execOne(ctx, s.db, `DELETE FROM appointments WHERE person_id = $1 AND id = $2`, s.person.ID, id)
}

// TidyAppointment gives an appointment as it would be stored, or says why it cannot be.
func TidyAppointment(a record.Appointment, now time.Time) (record.Appointment, error) {
	a.Title, a.With, a.Place = cmp.Or(oneLine(a.Title), record.ClinicVisit), oneLine(a.With), oneLine(a.Place)
	a.At, a.Duration = a.At.Truncate(time.Minute), cmp.Or(a.Duration, record.UsualAppointment)
	switch {
	case max(utf8.RuneCountInString(a.Title), utf8.RuneCountInString(a.With), utf8.RuneCountInString(a.Place)) > longestLabel:
		return a, Invalid(fmt.Sprintf("What it is, who it is with and where each take up to %d characters.", longestLabel))
	case a.Duration < shortestAppointment || a.Duration > longestAppointment:
		return a, Invalid("An appointment lasts from 5 minutes to 12 hours.")
	case a.At.After(now.AddDate(yearsAhead, 0, 0)) || a.At.Before(now.AddDate(-yearsBack, 0, 0)):
		return a, Invalid(fmt.Sprintf("Check the year: an appointment can be up to %d years ahead or %d back.", yearsAhead, yearsBack))
	}
	return a, nil
}

// oneLine makes a label storable, with single spaces for whatever parted its words.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(plainText(text), func(r rune) bool { return r <= ' ' || r == 0x7f }), " ")
}
