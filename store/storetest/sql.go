package storetest

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// SQL is a connection behind Islet's back, for causing faults and seeing what they left.
type SQL struct {
	tb   testing.TB
	conn *pgx.Conn
}

// Connect opens one until the test ends.
func Connect(tb testing.TB, url string) SQL {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), url)
	must(tb, err)
	tb.Cleanup(func() { _ = conn.Close(context.WithoutCancel(tb.Context())) })
	return SQL{tb, conn}
}

// Exec runs statements.
func (s SQL) Exec(sql string, args ...any) {
	s.tb.Helper()
	_, err := s.conn.Exec(s.tb.Context(), sql, args...)
	must(s.tb, err)
}

// Texts gives the one column of a query's rows, as text.
func (s SQL) Texts(sql string, args ...any) []string {
	s.tb.Helper()
	rows, _ := s.conn.Query(s.tb.Context(), `SELECT coalesce(value::text, '') FROM (`+sql+`) AS rows (value)`, args...)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	must(s.tb, err)
	return texts
}

// Text is Texts for one row.
func (s SQL) Text(sql string, args ...any) string {
	s.tb.Helper()
	return s.Texts(sql, args...)[0]
}

// Await waits until a query has a row.
func (s SQL) Await(sql string, args ...any) {
	s.tb.Helper()
	for deadline := time.Now().Add(time.Minute); len(s.Texts(sql, args...)) == 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.tb.Fatalf("it never came about: %s", sql)
		}
	}
}

// AwaitBlocked waits until another connection waits for a lock that this one holds.
func (s SQL) AwaitBlocked() {
	s.tb.Helper()
	s.Await(`SELECT pid FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))`)
}
