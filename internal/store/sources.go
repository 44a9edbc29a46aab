package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/actalib/acta/internal/source"
)

func sourceColumns(s *source.Source) []any { return []any{fromJSON(s), &s.ID} }

// Sources returns every remembered source, by name.
func (q Queries) Sources(ctx context.Context) ([]source.Source, error) {
	return all(ctx, q, sourceColumns, "SELECT definition, id FROM sources WHERE name IS NOT NULL ORDER BY name")
}

// Source returns the source with an id, or ErrNotFound.
func (q Queries) Source(ctx context.Context, id string) (*source.Source, error) {
	return one(ctx, q, sourceColumns, "SELECT definition, id FROM sources WHERE id = $1", id)
}

// SourceNamed returns the source with a name, or ErrNotFound.
func (q Queries) SourceNamed(ctx context.Context, name string) (*source.Source, error) {
	return one(ctx, q, sourceColumns, "SELECT definition, id FROM sources WHERE name = $1", name)
}

// SaveSources remembers sources. One without an id takes the place of the source of its name,
// or else is new; either way its id is filled in.
func (s *Store) SaveSources(ctx context.Context, sources ...*source.Source) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		for _, src := range sources {
			if err := tx.saveSource(ctx, src); err != nil {
				return err
			}
		}
		return nil
	})
}

// RenameSource saves a source under its new name, and marks its records for their documents to be published again.
func (s *Store) RenameSource(ctx context.Context, src *source.Source) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		if err := tx.saveSource(ctx, src); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO ungrouped SELECT id FROM records WHERE source = $1 ON CONFLICT DO NOTHING", src.ID)
	})
}

// ForgetSource drops what was learnt of a source, and lets another have its name. Its id is never given again.
func (s *Store) ForgetSource(ctx context.Context, id string) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		for _, table := range []string{"source_states", "layouts", "list_layouts", "templates", "outlines"} {
			if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE source = $1", id); err != nil {
				return err
			}
		}
		return tx.exec(ctx, "UPDATE sources SET name = NULL WHERE id = $1", id)
	})
}

// DropEmptySource deletes a source that has never had a record.
func (s *Store) DropEmptySource(ctx context.Context, id string) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "DELETE FROM sources WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM records WHERE source = $1)", id)
	})
}

func (tx *Tx) saveSource(ctx context.Context, src *source.Source) (err error) {
	if src.ID == "" {
		src.ID, err = tx.sourceIDFor(ctx, src.Name)
		if err != nil {
			return err
		}
	}
	return tx.exec(ctx, `INSERT INTO sources (id, name, definition) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET name = $2, definition = $3`, src.ID, src.Name, toJSON(src))
}

// sourceIDFor returns the id of the source with a name, or else one that no source has had.
// A new id is the name itself where that is free, which keeps the tables legible.
func (tx *Tx) sourceIDFor(ctx context.Context, name string) (string, error) {
	named, err := tx.SourceNamed(ctx, name)
	if err == nil {
		return named.ID, nil
	}
	if !errors.Is(err, ErrNotFound) {
		return "", err
	}
	id := name
	for n := 2; ; n++ {
		holders, err := scalar[int](ctx, tx.Queries, "SELECT COUNT(*) FROM sources WHERE id = $1", id)
		if err != nil || holders == 0 {
			return id, err
		}
		id = fmt.Sprintf("%s~%d", name, n)
	}
}

// Reserve takes a host's next turn for every process that uses the library, and returns the wait for it.
func (s *Store) Reserve(ctx context.Context, host string, delay time.Duration) (time.Duration, error) {
	now := s.dialect.nowMillis()
	query := `INSERT INTO hosts VALUES ($1, ` + now + ` + $2) ON CONFLICT (host) DO UPDATE
		SET free_at_ms = CASE WHEN hosts.free_at_ms + $2 > excluded.free_at_ms THEN hosts.free_at_ms + $2 ELSE excluded.free_at_ms END
		RETURNING free_at_ms - $2 - ` + now
	// One statement is atomic, and on PostgreSQL need not queue behind the library's writer.
	writer := Queries{dialect: s.dialect, pool: s.writer}
	wait, err := scalar[int64](ctx, writer, query, host, delay.Milliseconds())
	return time.Duration(wait) * time.Millisecond, s.explain(err)
}
