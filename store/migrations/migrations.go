// Package migrations holds the schema and brings a database up to it.
// Migrations are append-only: one that has been released is never edited.
package migrations

import (
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// Files are the migrations, numbered from 1 with no holes.
//
//go:embed *.sql
var Files embed.FS

const (
	migrationLock  = 0x15137 // any number that other programs are unlikely to use
	undefinedTable = "42P01"
)

// Apply runs the migrations that a database lacks. Processes that start
// together take turns. A database from a newer Islet is refused untouched.
func Apply(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx)) // which frees the lock
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err != nil {
		return err
	}

	files, err := Files.ReadDir(".")
	if err != nil {
		return err
	}
	stored, err := storedVersion(ctx, conn)
	switch known := len(files); {
	case err != nil || stored == known:
		return err
	case stored > known:
		return fmt.Errorf("the database was written by a newer Islet (schema %d; this one knows up to %d), "+
			"and was left untouched: upgrade Islet", stored, known)
	}

	db := stdlib.OpenDB(*config)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, Files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func storedVersion(ctx context.Context, conn *pgx.Conn) (version int, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == undefinedTable {
		return 0, nil
	}
	return version, err
}
