package store

import (
	"context"

	"github.com/actalib/acta/document"
)

// measuredFields are those whose fill rate is kept. Their order is the order of the bits in records.filled.
var measuredFields = []string{"title", "text", "date", "issued", "issuer", "number", "author"}

func filled(d *document.Document) (bits int64) {
	for i, name := range measuredFields {
		if *d.Field(name) != "" {
			bits |= 1 << i
		}
	}
	return bits
}

// Holdings counts a source's records.
type Holdings struct {
	// Stored records are documents of the library; Merged ones are copies of a document stored under another URL.
	Stored, Merged, Excluded int
	// Filled counts, by field, the records that have a value.
	Filled map[string]int
}

// Holdings returns what the library has from one source.
func (q Queries) Holdings(ctx context.Context, source string) (Holdings, error) {
	type group struct {
		excluded, own bool
		filled        int64
		count         int
	}
	groups, err := all(ctx, q, func(g *group) []any { return []any{&g.excluded, &g.own, &g.filled, &g.count} },
		// Only a record that has a match can be part of another's document, and few have.
		`SELECT excluded <> '', CASE WHEN EXISTS (SELECT 1 FROM matches WHERE record = records.id) THEN EXISTS (
			SELECT 1 FROM memberships JOIN documents ON documents.id = document
			WHERE record = records.id AND documents.public_id = records.public_id) ELSE TRUE END, filled, count(*)
		FROM records WHERE source = $1 GROUP BY 1, 2, 3`, source)
	holdings := Holdings{Filled: map[string]int{}}
	for _, g := range groups {
		switch {
		case g.excluded:
			holdings.Excluded += g.count
		case g.own:
			holdings.Stored += g.count
		default:
			holdings.Merged += g.count
		}
		for i, name := range measuredFields {
			holdings.Filled[name] += g.count * int(g.filled>>i&1)
		}
	}
	return holdings, err
}

// Numbers returns the document numbers that a source has given, excluded records' too.
func (q Queries) Numbers(ctx context.Context, source string) ([]string, error) {
	return all(ctx, q, itself[string], "SELECT number FROM records WHERE source = $1 AND number <> ''", source)
}
