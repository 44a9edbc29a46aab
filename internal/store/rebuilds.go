package store

import (
	"context"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/refine"
)

// Rebuild is the last time that all of a source's records were refined again.
type Rebuild struct {
	// Settings and Knowledge are hashes of the source's settings and of the register that were used.
	Settings, Knowledge ident.Key
	// Outcomes counts the records; Failures may name only the first of those that failed.
	Outcomes map[refine.Outcome]int
	Failures []RebuildFailure
}

// RebuildFailure is a record that a rebuild left as it was.
type RebuildFailure struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
}

func rebuildColumns(r *Rebuild) []any {
	return []any{&r.Settings, &r.Knowledge, fromJSON(&r.Outcomes), fromJSON(&r.Failures)}
}

// LastRebuild returns a source's last rebuild, which is zero before the first.
func (q Queries) LastRebuild(ctx context.Context, source string) (Rebuild, error) {
	return orZero(one(ctx, q, rebuildColumns, "SELECT settings, knowledge, outcomes, failures FROM rebuilds WHERE source = $1", source))
}

// SaveRebuild remembers a source's last rebuild.
func (s *Store) SaveRebuild(ctx context.Context, source string, r Rebuild) error {
	return s.WriteFor(ctx, source, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, `INSERT INTO rebuilds VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (source) DO UPDATE SET settings = $2, knowledge = $3, outcomes = $4, failures = $5`,
			source, int64(r.Settings), int64(r.Knowledge), toJSON(r.Outcomes), toJSON(r.Failures))
	})
}
