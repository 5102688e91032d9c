package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Spend adds to what a token has used in this minute, in any process, and gives the total.
func (s *Scope) Spend(ctx context.Context, tokenID int64, points int, now time.Time) (spent int, err error) {
	var batch pgx.Batch
	// A count that a crash loses does no harm, so a read need not wait for the disk.
	batch.Queue(`SELECT set_config('synchronous_commit', 'off', true)`)
	// A replica whose clock is behind adds to the newer minute, and cannot start it afresh.
	batch.Queue(`
		WITH token AS (
			UPDATE tokens SET spent = $3 + CASE WHEN spent_in BETWEEN $4 AND $4::timestamptz + interval '1 minute' THEN spent ELSE 0 END,
			                  spent_in = CASE WHEN spent_in = $4::timestamptz + interval '1 minute' THEN spent_in ELSE $4 END
			WHERE person_id = $1 AND id = $2 RETURNING spent
		) SELECT coalesce(max(spent), 0) FROM token`, s.person.ID, tokenID, points, now.Truncate(time.Minute),
	).QueryRow(func(row pgx.Row) error { return row.Scan(&spent) })
	err = s.db.SendBatch(ctx, &batch).Close()
	return spent, err
}
