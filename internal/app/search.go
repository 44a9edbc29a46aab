package app

import (
	"context"

	"github.com/actalib/acta/internal/search/compare"
)

// Search finds a page of documents, with counts over all that match.
func (l *Library) Search(ctx context.Context, query Query) (*Result, error) {
	return l.searcher.Search(ctx, query)
}

// Compare sets what the regions have published on a topic side by side.
func (l *Library) Compare(ctx context.Context, query Query) (*Comparison, error) {
	return compare.Run(ctx, l.searcher, query)
}

// Highlighter returns what marks a query's words in a text.
func (l *Library) Highlighter(query string) Highlighter { return l.searcher.Highlighter(query) }
