package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// ModelSettings choose a language model. With no Name there is none.
type ModelSettings struct {
	Name string `json:"name"`
	// URL is the server's base address, ending in /v1.
	URL string `json:"url"`
	Key string `json:"-"`
	// Judge is a second model on the same server that can only add blocks.
	Judge string `json:"judge,omitempty"`
	// Embedding is a model on the same server that lets recall match by meaning.
	Embedding string `json:"embedding,omitempty"`
	// Vision is a model on the same server that takes images. It may be the same one.
	Vision string `json:"vision,omitempty"`
	// WithoutBelief hides the belief state, for models that do better without it.
	WithoutBelief bool `json:"without_belief,omitempty"`
}

type storedModel struct {
	ModelSettings
	SealedKey []byte `json:"sealed_key,omitempty"`
}

// ModelSettings gives what the administrator chose. If the key cannot be
// unsealed, the rest comes with the error.
func (s *Store) ModelSettings(ctx context.Context) (ModelSettings, error) {
	stored, err := setting[storedModel](ctx, s, "model")
	if err != nil || stored.SealedKey == nil {
		return stored.ModelSettings, err
	}
	if stored.Key, err = s.unseal(stored.SealedKey); err != nil {
		return stored.ModelSettings, fmt.Errorf("%w: %w", Invalid("The model's saved key cannot be read; enter it again in Settings"), err)
	}
	return stored.ModelSettings, nil
}

// SetModelSettings stores the choice, with its key encrypted.
func (s *Store) SetModelSettings(ctx context.Context, settings ModelSettings) (err error) {
	stored := storedModel{ModelSettings: settings}
	if settings.Key != "" {
		if stored.SealedKey, err = s.seal(settings.Key); err != nil {
			return err
		}
	}
	return s.setSetting(ctx, "model", stored)
}

// setting gives the zero value for one that was never set.
func setting[T any](ctx context.Context, s *Store, name string) (T, error) {
	value, err := queryOne(ctx, s.pool, pgx.RowTo[T], `SELECT value FROM settings WHERE name = $1`, name)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return value, err
}

func (s *Store) setSetting(ctx context.Context, name string, value any) error {
	_, err := s.pool.Exec(ctx, `INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`, name, value)
	return err
}
