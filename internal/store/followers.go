package store

import (
	"context"
	"crypto/rand"
)

// Cursor is how far a follower of the library's changes has come. A follower is
// a webhook, a MySQL database or a triple store.
type Cursor struct {
	// Seq is the last change that it has been told of.
	Seq int64
	// Record is the last record that it has been told of, for a follower that also hears of excluded pages.
	Record int64
	// Settings covers the mapping and the filters that it followed under.
	Settings string
	// LastDocument is the public id of the document that it was sent last.
	LastDocument string
}

func cursorColumns(c *Cursor) []any { return []any{&c.Seq, &c.Record, &c.Settings, &c.LastDocument} }

// Cursor returns a follower's cursor, which is zero for a new follower.
func (q Queries) Cursor(ctx context.Context, follower string) (Cursor, error) {
	return orZero(one(ctx, q, cursorColumns, "SELECT seq, record, settings, last_document FROM followers WHERE name = $1", follower))
}

// SaveCursor moves a follower's cursor.
func (tx *Tx) SaveCursor(ctx context.Context, follower string, c Cursor) error {
	return tx.exec(ctx, `INSERT INTO followers VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (name) DO UPDATE SET seq = $2, record = $3, settings = $4, last_document = $5`,
		follower, c.Seq, c.Record, c.Settings, c.LastDocument)
}

// Enrol has a new follower start from the library as it is now. It does nothing to a known one.
func (tx *Tx) Enrol(ctx context.Context, follower string) error {
	seq, err := tx.Seq(ctx)
	if err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO followers VALUES ($1, $2, 0, '', '') ON CONFLICT DO NOTHING", follower, seq)
}

// Alerts returns the sources that a follower has been told are broken.
func (q Queries) Alerts(ctx context.Context, follower string) ([]string, error) {
	return all(ctx, q, itself[string], "SELECT source FROM alerts WHERE follower = $1 ORDER BY source", follower)
}

// SaveAlerts replaces the sources that a follower has been told are broken.
func (tx *Tx) SaveAlerts(ctx context.Context, follower string, sources []string) error {
	if err := tx.exec(ctx, "DELETE FROM alerts WHERE follower = $1", follower); err != nil {
		return err
	}
	for _, source := range sources {
		if err := tx.exec(ctx, "INSERT INTO alerts VALUES ($1, $2)", follower, source); err != nil {
			return err
		}
	}
	return nil
}

// Identity tells this library, with its copies and backups, from any other. It is made on first use.
func (s *Store) Identity(ctx context.Context) (string, error) {
	const query = "SELECT identity FROM library"
	identity, err := scalar[string](ctx, s.Queries, query)
	if err != nil || identity != "" {
		return identity, err
	}
	err = s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "UPDATE library SET identity = $1 WHERE identity = ''", rand.Text())
	})
	if err != nil {
		return "", err
	}
	return scalar[string](ctx, s.Queries, query)
}
