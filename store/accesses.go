package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/record"
)

// NoteAccess keeps the latest of like accesses within each hour.
func (s *Scope) NoteAccess(ctx context.Context, a record.Access) error {
	return execOne(ctx, s.db, `
		INSERT INTO accesses VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (person_id, hour, who, by_link, route, changed) DO UPDATE SET last_at = $7`,
		s.person.ID, a.At.Truncate(time.Hour), a.Who, a.ByLink, a.Route, a.Changed, a.At)
}

// Accesses lists them newest first.
func (s *Scope) Accesses(ctx context.Context, offset, limit int) ([]record.Access, error) {
	return queryAll(ctx, s.db, pgx.RowToStructByPos[record.Access], `
		SELECT last_at, who, by_link, route, changed FROM accesses WHERE person_id = $1
		ORDER BY hour DESC, last_at DESC, route OFFSET $2 LIMIT $3`, s.person.ID, offset, limit)
}
