package store

import (
	"context"

	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/source"
)

func jsonColumn[T any](value *T) []any { return []any{fromJSON(value)} }

// Layouts returns what is known of a source's layouts, as it holds for the source's present rules.
func (q Queries) Layouts(ctx context.Context, src source.Source) (layout.Memory, error) {
	memory, err := orZero(one(ctx, q, jsonColumn[layout.Memory], "SELECT memory FROM layouts WHERE source = $1", src.ID))
	return memory.Under(layout.EditionOf(src.RulesText)), err
}

// SaveLayouts stores what is known of a source's layouts.
func (tx *Tx) SaveLayouts(ctx context.Context, source string, memory layout.Memory) error {
	return tx.exec(ctx, "INSERT INTO layouts VALUES ($1, $2) ON CONFLICT (source) DO UPDATE SET memory = $2", source, toJSON(memory))
}

// ListLayout returns the first page of the list at a start URL, as last read well.
func (q Queries) ListLayout(ctx context.Context, source, url string) (layout.List, error) {
	return orZero(one(ctx, q, jsonColumn[layout.List], "SELECT layout FROM list_layouts WHERE source = $1 AND url = $2", source, url))
}

// SaveListLayout stores the first page of the list at a start URL.
func (tx *Tx) SaveListLayout(ctx context.Context, source, url string, list layout.List) error {
	return tx.exec(ctx, "INSERT INTO list_layouts VALUES ($1, $2, $3) ON CONFLICT (source, url) DO UPDATE SET layout = $3", source, url, toJSON(list))
}

// LatestRecords returns a source's newest records.
func (q Queries) LatestRecords(ctx context.Context, source string, limit int) ([]record.Record, error) {
	return all(ctx, q, recordColumns, selectRecords+"WHERE source = $1 ORDER BY id DESC LIMIT $2", source, limit)
}
