package backup

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/migrations"
)

// Backup is one that this release can restore.
type Backup struct {
	Manifest
	files *zip.Reader
}

// Open reads the manifest.
func Open(r io.ReaderAt, size int64) (b Backup, err error) {
	if b.files, err = zip.NewReader(r, size); err != nil {
		return b, errors.New("it is not a backup, or was cut short")
	}
	file, err := b.files.Open(manifestName)
	if err != nil {
		return b, errors.New("it was not made by `islet backup`; one person's export goes to `islet import`")
	}
	defer file.Close()
	switch {
	case json.NewDecoder(io.LimitReader(file, 1<<20)).Decode(&b.Manifest) != nil || b.Format != format || len(b.Migrations) == 0:
		return b, errors.New("its manifest is damaged")
	case b.Version > version || len(migrations.Missing(b.Migrations, migrations.Known())) > 0:
		return b, fmt.Errorf("it was made by a newer Islet (%s): upgrade first", b.Release)
	}
	return b, nil
}

// Restore puts the backup in place of all that is there: it builds the schema as it
// was, fills it, and runs the migrations that came later.
func (b Backup) Restore(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, neutralText+"; DELETE FROM "+jobTable); err != nil {
		return err
	}
	if err := migrations.Rebuild(ctx, tx, b.Migrations); err != nil {
		return err
	}
	// With the foreign keys lifted, tables can be filled in any order. Putting them back checks every row.
	var lift, putBack string
	if err := tx.QueryRow(ctx, `
		SELECT coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), ';'), ''),
		       coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';'), '')
		FROM unnest($1::text[]) name JOIN pg_constraint ON conrelid = to_regclass(name) AND contype = 'f'`,
		migrations.Tables()).Scan(&lift, &putBack); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, lift); err != nil {
		return err
	}
	for _, table := range b.Tables {
		if err := b.fill(ctx, tx, table); err != nil {
			return fmt.Errorf("read %s: %w", table.path(), cmp.Or(b.damage(table), err))
		}
	}
	if _, err := tx.Exec(ctx, putBack); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `SELECT setval(quote_ident(key), value::bigint) FROM jsonb_each_text($1)`, b.Sequences); err != nil {
		return err
	}
	return migrations.Run(ctx, tx, migrations.Missing(migrations.Known(), b.Migrations))
}

// damage reads a table to its end, since PostgreSQL meets a spoilt row before the checksum fails.
func (b Backup) damage(table Table) error {
	file, err := b.files.Open(table.path())
	if err == nil {
		defer file.Close()
		_, err = io.Copy(io.Discard, file)
	}
	if err != nil {
		return fmt.Errorf("the backup is damaged (%w)", err)
	}
	return nil
}

func (b Backup) fill(ctx context.Context, tx pgx.Tx, table Table) error {
	if table.Name != jobTable && !slices.Contains(migrations.Tables(), table.Name) {
		return errors.New("it is not one of Islet's tables")
	}
	file, err := b.files.Open(table.path()) // It fails at its end if the checksum does.
	if err != nil {
		return err
	}
	defer file.Close()
	copied, err := tx.Conn().PgConn().CopyFrom(ctx, file, "COPY "+table.target()+" FROM STDIN")
	if err != nil {
		return err
	}
	if copied.RowsAffected() != table.Rows {
		return fmt.Errorf("it has %d rows of %d", copied.RowsAffected(), table.Rows)
	}
	_, err = tx.Exec(ctx, "ANALYZE "+pgx.Identifier{table.Name}.Sanitize())
	return err
}
