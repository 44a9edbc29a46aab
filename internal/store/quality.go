package store

import (
	"context"
	"strconv"
	"strings"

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
	counts, err := q.counts(ctx, source, "records", allRuns)
	if err != nil {
		return Holdings{}, err
	}
	holdings := Holdings{Filled: map[string]int{}}
	states := map[string]*int{"stored": &holdings.Stored, "merged": &holdings.Merged, "excluded": &holdings.Excluded}
	for _, c := range counts {
		state, fields, _ := strings.Cut(c.label, " ")
		bits, err := strconv.Atoi(fields)
		if err != nil {
			return Holdings{}, err
		}
		*states[state] += c.n
		for i, name := range measuredFields {
			holdings.Filled[name] += c.n * (bits >> i & 1)
		}
	}
	return holdings, nil
}

// CountDocuments counts a source's records.
func (q Queries) CountDocuments(ctx context.Context, source string) (int, error) {
	held, err := q.Holdings(ctx, source)
	return held.Stored + held.Merged + held.Excluded, err
}
