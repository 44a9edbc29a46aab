package store

import (
	"context"
	"time"
)

// LastPruned returns when the raw layer was last pruned, or the zero time.
func (q Queries) LastPruned(ctx context.Context) (time.Time, error) {
	text, err := optional(one(ctx, q, itself[string], "SELECT pruned_at FROM prunings"))
	if err != nil || text == nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, *text)
}

// SetLastPruned remembers when the raw layer was pruned.
func (s *Store) SetLastPruned(ctx context.Context, moment time.Time) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		if err := tx.exec(ctx, "DELETE FROM prunings"); err != nil {
			return err
		}
		return tx.exec(ctx, "INSERT INTO prunings VALUES ($1)", moment.Format(time.RFC3339Nano))
	})
}

// LastRebuild returns the report of a source's last rebuild, or ErrNotFound.
func LastRebuild[Report any](ctx context.Context, q Queries, source string) (*Report, error) {
	return one(ctx, q, func(r *Report) []any { return []any{fromJSON(r)} }, "SELECT report FROM rebuilds WHERE source = $1", source)
}

// SaveRebuild keeps a rebuild's report for the process that asked for it.
func SaveRebuild[Report any](ctx context.Context, s *Store, source string, report Report) error {
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "INSERT INTO rebuilds VALUES ($1, $2) ON CONFLICT (source) DO UPDATE SET report = $2", source, toJSON(report))
	})
}
