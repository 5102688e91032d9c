package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/alexedwards/scs/pgxstore"
	"github.com/alexedwards/scs/v2"
	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/internal/password"
	"github.com/islet/islet/store/record"
)

// ShortestPassword is in characters.
const ShortestPassword = 10

const (
	longestPassword    = 1024
	attemptsPerAccount = 8
	attemptsPerAddress = 40
	attemptsExpire     = `interval '15 minutes'`
)

// The ways in which a sign-in fails.
var (
	ErrWrongPassword = Invalid("That username and password do not match.")
	ErrThrottled     = Invalid("Too many attempts. Wait 15 minutes, or reset the password with `islet password`.")
)

// Account is someone who signs in.
type Account struct {
	ID       int64
	Username string
	// Generation rises with each new password. A login from an earlier one is void.
	Generation int
	Admin      bool
}

const accountColumns = `id, username, generation, is_admin`

// Account finds an account.
func (s *Store) Account(ctx context.Context, id int64) (Account, error) {
	return queryOne(ctx, s.pool, pgx.RowToStructByPos[Account], `SELECT `+accountColumns+` FROM accounts WHERE id = $1`, id)
}

// Accounts lists every account, oldest first.
func (s *Store) Accounts(ctx context.Context) ([]Account, error) {
	return queryAll(ctx, s.pool, pgx.RowToStructByPos[Account], `SELECT `+accountColumns+` FROM accounts ORDER BY id`)
}

// NewSetupToken makes a token with which to create the first account. It
// returns ErrNotFound if there is one already.
func (s *Store) NewSetupToken(ctx context.Context) (string, error) {
	token := rand.Text()
	return token, execOne(ctx, s.pool, `INSERT INTO setup_links SELECT $1 WHERE NOT EXISTS (SELECT FROM accounts)`, hashOf(token))
}

// CheckSetupToken returns ErrNotFound unless the token can still be used.
func (s *Store) CheckSetupToken(ctx context.Context, token string) error {
	return execOne(ctx, s.pool, `SELECT FROM setup_links WHERE token_hash = $1 AND NOT EXISTS (SELECT FROM accounts)`, hashOf(token))
}

// SetUp spends a set-up token on the first account, which is the administrator.
// It adopts everyone imported so far, and adds person unless that is nil.
func (s *Store) SetUp(ctx context.Context, token, username, secret string, person *record.Person) (account Account, err error) {
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		// Deleting every token makes a rival request wait here, and then find none.
		if err := execOne(ctx, tx, `DELETE FROM setup_links WHERE EXISTS (SELECT FROM setup_links WHERE token_hash = $1)`, hashOf(token)); err != nil {
			return err
		}
		if account, err = addAccount(ctx, tx, username, secret, true); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `UPDATE people SET owner_id = $1 WHERE owner_id IS NULL`, account.ID); err != nil || person == nil {
			return err
		}
		_, err := addPerson(ctx, tx, account.ID, *person)
		return err
	})
	return account, err
}

func addAccount(ctx context.Context, db querier, username, secret string, admin bool) (Account, error) {
	username = foldUsername(username)
	if checkName(username) != nil {
		return Account{}, Invalid(fmt.Sprintf("A username takes 1 to %d characters.", longestName))
	}
	if err := checkPassword(secret); err != nil {
		return Account{}, err
	}
	account, err := queryOne(ctx, db, pgx.RowToStructByPos[Account],
		`INSERT INTO accounts (username, password_hash, is_admin) VALUES ($1, $2, $3) RETURNING `+accountColumns, username, password.Hash(secret), admin)
	if isUniqueViolation(err) {
		err = Invalid("That username is taken. If it is yours, sign in instead.")
	}
	return account, err
}

// SignIn checks a password. Attempts are counted for the username and for the
// caller's address before the check, so that parallel guesses gain nothing.
func (s *Store) SignIn(ctx context.Context, username, secret, address string) (account Account, err error) {
	username = foldUsername(username)
	byAccount, byAddress := hashOf("account "+username), hashOf("address "+address)
	if err := s.countAttempt(ctx, byAddress, attemptsPerAddress); err != nil {
		return account, err
	}
	if err := s.countAttempt(ctx, byAccount, attemptsPerAccount); err != nil {
		return account, err
	}
	var hash string
	err = s.pool.QueryRow(ctx, `SELECT `+accountColumns+`, password_hash FROM accounts WHERE username = $1`, username).
		Scan(&account.ID, &account.Username, &account.Generation, &account.Admin, &hash)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return account, err
	}
	if !password.Matches(secret, hash) {
		return Account{}, ErrWrongPassword
	}
	_, err = s.pool.Exec(ctx, `
		UPDATE login_attempts SET attempts = CASE WHEN subject_hash = $1 THEN 0 ELSE attempts - 1 END
		WHERE subject_hash IN ($1, $2)`, byAccount, byAddress)
	return account, err
}

func (s *Store) countAttempt(ctx context.Context, subject []byte, limit int) error {
	if _, err := s.pool.Exec(ctx, `DELETE FROM login_attempts WHERE first_at < now() - `+attemptsExpire); err != nil {
		return err
	}
	attempts, err := queryOne(ctx, s.pool, pgx.RowTo[int], `
		INSERT INTO login_attempts VALUES ($1, 1, now())
		ON CONFLICT (subject_hash) DO UPDATE SET attempts = login_attempts.attempts + 1 RETURNING attempts`, subject)
	if attempts > limit {
		return ErrThrottled
	}
	return err
}

// SetPassword replaces a password, which ends every login and lifts any throttle.
func (s *Store) SetPassword(ctx context.Context, username, secret string) (Account, error) {
	if err := checkPassword(secret); err != nil {
		return Account{}, err
	}
	return queryOne(ctx, s.pool, pgx.RowToStructByPos[Account], `
		WITH lifted AS (DELETE FROM login_attempts)
		UPDATE accounts SET password_hash = $2, generation = generation + 1 WHERE username = $1 RETURNING `+accountColumns,
		foldUsername(username), password.Hash(secret))
}

// Logins is where scs keeps its sessions. Call stop before closing the store.
func (s *Store) Logins() (logins scs.Store, stop func()) {
	sessions := pgxstore.NewWithCleanupInterval(s.pool, time.Hour)
	return sessions, sessions.StopCleanup
}

func foldUsername(username string) string {
	return strings.ToLower(strings.TrimSpace(plainText(username)))
}

func checkPassword(secret string) error {
	if length := utf8.RuneCountInString(secret); length < ShortestPassword || length > longestPassword {
		return Invalid(fmt.Sprintf("A password takes %d to %d characters.", ShortestPassword, longestPassword))
	}
	return nil
}

func hashOf(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	return sum[:]
}
