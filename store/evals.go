package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/islet/islet/store/casefile"
)

// SaveEval keeps a result in place of the last for its suite and driver.
func (s *Store) SaveEval(ctx context.Context, eval casefile.Eval) error {
	_, err := s.pool.Exec(ctx, `INSERT INTO evals VALUES ($1, $2, $3) ON CONFLICT (suite, driver) DO UPDATE SET result = $3`, eval.Suite, eval.Driver, eval)
	return err
}

// LatestEvals lists the results by suite and driver.
func (s *Store) LatestEvals(ctx context.Context) ([]casefile.Eval, error) {
	return queryAll(ctx, s.pool, pgx.RowTo[casefile.Eval], `SELECT result FROM evals ORDER BY suite, driver`)
}
