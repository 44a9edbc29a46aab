// Package search finds, counts and ranks a library's documents. The database's
// full-text engine matches each phrase; all the rest is done here, once for
// both databases.
package search

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine/references"
	"github.com/actalib/acta/internal/store"
)

// Engine searches one library. It is safe for concurrent use, and sees what other processes write.
type Engine struct {
	store   *store.Store
	catalog *catalog
	phrases *phrases
}

// New returns an engine that has loaded nothing yet.
func New(library *store.Store) *Engine {
	return &Engine{store: library, catalog: newCatalog(library), phrases: newPhrases(library)}
}

// Result is one page of hits, with counts over all of them.
type Result struct {
	Total  int                     `json:"total"`
	Hits   []Hit                   `json:"hits"`
	Facets map[store.Facet][]Count `json:"facets"`
}

// Hit is a document without its text.
type Hit struct {
	document.Document
	Snippet string `json:"snippet"`
}

// Count is how many hits have one value of a facet.
type Count struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

func (e *Engine) page(ctx context.Context, q Query) (matches, []record.Published, error) {
	if q.Limit < 0 || q.Limit > MaxLimit || q.Offset < 0 {
		return matches{}, nil, fmt.Errorf("%w: the limit must be between 0 and %d; export gives everything", ErrQuery, MaxLimit)
	}
	m, err := e.match(ctx, q)
	if err != nil {
		return m, nil, err
	}
	ids, err := e.rank(ctx, m, q)
	if err != nil {
		return m, nil, err
	}
	found, err := e.store.PublishedByID(ctx, ids...)
	return m, found, err
}

// Search runs a query.
func (e *Engine) Search(ctx context.Context, q Query) (*Result, error) {
	m, found, err := e.page(ctx, q)
	if err != nil {
		return nil, err
	}
	result := &Result{Total: len(m.entries), Hits: make([]Hit, len(found)), Facets: e.catalog.count(m.entries)}
	highlighter := NewHighlighter(q.Text)
	for i, p := range found {
		result.Hits[i] = highlighter.Hit(p.Doc)
	}
	return result, nil
}

// Hit returns a document as searches give it.
func (h Highlighter) Hit(d document.Document) Hit {
	hit := Hit{Document: d, Snippet: h.Snippet(&d)}
	hit.Text, hit.Attachments = "", slices.Clone(d.Attachments)
	hit.Provisions = nil
	for i := range hit.Attachments {
		hit.Attachments[i].Text = ""
	}
	return hit
}

// Top returns a query's page of documents, whole and without counts.
func (e *Engine) Top(ctx context.Context, q Query) ([]record.Published, error) {
	_, found, err := e.page(ctx, q)
	return found, err
}

// Rows returns the rows of all the documents that a query finds.
func (e *Engine) Rows(ctx context.Context, q Query) (*roaring.Bitmap, error) {
	m, err := e.match(ctx, q)
	rows := roaring.New()
	for _, entry := range m.entries {
		rows.Add(entry.id)
	}
	return rows, err
}

// matches are the documents that a query finds.
type matches struct {
	expression
	seq     int64
	entries []*entry
	// numbered holds those whose number is the query.
	numbered *roaring.Bitmap
}

func (e *Engine) match(ctx context.Context, q Query) (m matches, err error) {
	if m.expression, err = parse(q.Text); err != nil {
		return m, err
	}
	if m.seq, err = e.catalog.refresh(ctx); err != nil {
		return m, err
	}
	var found *roaring.Bitmap
	switch {
	case len(m.groups) > 0:
		found, err = e.phrases.all(ctx, m.seq, m.groups, q.InTitle)
	case len(m.excluded) > 0 || strings.TrimSpace(q.Text) == "":
		found, err = e.everything(ctx)
	default: // nothing but punctuation
		found = roaring.New()
	}
	if err != nil {
		return m, err
	}
	m.numbered = roaring.New()
	if strings.ContainsAny(q.Text, "0123456789号") && len(m.excluded) == 0 {
		cards, err := e.store.Named(ctx, references.NumberName(q.Text), MaxLimit)
		if err != nil {
			return m, err
		}
		for _, card := range cards {
			m.numbered.Add(uint32(card.Document))
		}
		found.Or(m.numbered)
	}
	if len(m.excluded) > 0 {
		unwanted, err := e.phrases.all(ctx, m.seq, [][]string{m.excluded}, false)
		if err != nil {
			return m, err
		}
		found.AndNot(unwanted)
	}
	m.entries, err = e.catalog.lookUp(ctx, found, q.Filters)
	return m, err
}

func (e *Engine) everything(ctx context.Context) (*roaring.Bitmap, error) {
	last, err := e.store.LastDocument(ctx)
	all := roaring.New()
	all.AddRange(1, uint64(last)+1)
	return all, err
}

// Warm loads what searches need of every document, so that the first one is as quick as the rest.
func (e *Engine) Warm(ctx context.Context) error {
	_, err := e.match(ctx, Query{})
	return err
}

// With returns the query with one facet's filter replaced; no values lift it.
func (q Query) With(facet store.Facet, values ...string) Query {
	filters := map[store.Facet][]string{}
	maps.Copy(filters, q.Filters)
	filters[facet] = values
	q.Filters = filters
	return q
}

// MatchesAll reports whether the query has neither words nor filters.
func (q Query) MatchesAll() bool {
	for _, values := range q.Filters {
		if len(values) > 0 {
			return false
		}
	}
	return q.Text == ""
}
