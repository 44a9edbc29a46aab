// Package search reads what users ask for, puts it to the index, and shows what is found.
// All of that is the same whichever engine holds the index.
package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
)

// Engine searches one library. It is safe for concurrent use. Each call first waits for
// the index to reach the library's last change, whichever process made it.
type Engine struct {
	store    *store.Store
	index    *index.Index
	synonyms *Synonyms
}

// New returns an engine. Nil synonyms are the bundled ones.
func New(library *store.Store, x *index.Index, synonyms *Synonyms) *Engine {
	if synonyms == nil {
		synonyms = defaultSynonyms()
	}
	return &Engine{store: library, index: x, synonyms: synonyms}
}

// Result is one page of hits, with counts over all of them.
type Result struct {
	Total  int                           `json:"total"`
	Hits   []Hit                         `json:"hits"`
	Facets map[index.Facet][]index.Count `json:"facets"`
	// Expanded says what else was looked for, and Excluded which words were taken as unwanted.
	Expanded []Expansion `json:"expanded,omitempty"`
	Excluded []string    `json:"excluded,omitempty"`
	// Cited is the provision that the query is a citation of, beside the documents that have its words.
	Cited *law.Passage `json:"cited,omitempty"`
	// When nothing is found, Suggestion may correct the query, and Answers hold the passages that come closest.
	Suggestion string        `json:"suggestion,omitempty"`
	Answers    []law.Passage `json:"answers,omitempty"`
	// LackingPlace is one that the query names, and that those passages are not from, since the library has no documents of it.
	LackingPlace string `json:"place_not_in_library,omitempty"`
}

// current runs a function on an index that is up to date. If a server has lost the index meanwhile, it is built again.
func current[T any](ctx context.Context, e *Engine, use func() (T, error)) (result T, err error) {
	for range 2 {
		if err := e.index.CatchUp(ctx); err != nil {
			return result, err
		}
		result, err = use()
		if !errors.Is(err, index.ErrUnavailable) {
			break
		}
		e.index.Forget()
	}
	return result, err
}

// WithIndex runs a function on an index that is up to date, with the match of a query's filters.
func (e *Engine) WithIndex(ctx context.Context, q Query, use func(x index.Engine, filter index.All) error) error {
	if err := checkLength(q.Text); err != nil {
		return err
	}
	_, err := current(ctx, e, func() (index.All, error) {
		filter, err := e.filterMatch(ctx, q)
		if err != nil {
			return nil, err
		}
		return filter, use(e.index, filter)
	})
	return err
}

// Synonyms returns those that the engine uses.
func (e *Engine) Synonyms() *Synonyms { return e.synonyms }

// page is a query's plan, with what the index and the library have for it.
type page struct {
	*plan
	*index.Page
	documents []record.Published
}

func (e *Engine) page(ctx context.Context, q Query, facets []index.Facet) (page, error) {
	if err := q.checkPage(); err != nil {
		return page{}, err
	}
	return current(ctx, e, func() (p page, err error) {
		p.plan, err = e.plan(ctx, q)
		if err != nil {
			return p, err
		}
		p.request.Offset, p.request.Limit, p.request.Facets = q.Offset, q.Limit, facets
		p.Page, err = e.index.Search(ctx, p.request)
		if err != nil {
			return p, err
		}
		p.documents, err = index.Documents(ctx, e.store, p.Rows)
		return p, err
	})
}

// Search runs a query.
func (e *Engine) Search(ctx context.Context, q Query) (*Result, error) {
	found, err := e.page(ctx, q, index.Facets)
	if err != nil {
		return nil, err
	}
	result := &Result{Total: found.Total, Hits: make([]Hit, len(found.documents)), Facets: found.Facets, Expanded: found.expanded}
	sortYears(result.Facets)
	for _, unwanted := range found.excluded {
		result.Excluded = append(result.Excluded, unwanted.text)
	}
	highlighter := e.Highlighter(q.Text)
	for i := range found.documents {
		result.Hits[i] = highlighter.Hit(&found.documents[i])
	}
	return result, nil
}

// Top returns a query's page of documents, whole and without counts.
func (e *Engine) Top(ctx context.Context, q Query) ([]record.Published, error) {
	found, err := e.page(ctx, q, nil)
	return found.documents, err
}

// Count returns how many documents a query finds, in all and for each value of some facets.
func (e *Engine) Count(ctx context.Context, q Query, facets ...index.Facet) (*index.Page, error) {
	q.Limit = 0
	found, err := e.page(ctx, q, facets)
	return found.Page, err
}

// List returns every document that a query finds, in the order of their ids, with its values of some facets.
func (e *Engine) List(ctx context.Context, q Query, facets ...index.Facet) ([]index.Listing, error) {
	return current(ctx, e, func() ([]index.Listing, error) {
		p, err := e.plan(ctx, q)
		if err != nil {
			return nil, err
		}
		return e.index.List(ctx, p.request.Match, facets...)
	})
}

// Rows returns the rows of all the documents that a query finds.
func (e *Engine) Rows(ctx context.Context, q Query) (*roaring.Bitmap, error) {
	listings, err := e.List(ctx, q)
	rows := roaring.New()
	for _, listing := range listings {
		rows.Add(listing.Row)
	}
	return rows, err
}

// Ranked returns the rows of a query's first hits, in order.
func (e *Engine) Ranked(ctx context.Context, q Query, limit int) ([]uint32, error) {
	return current(ctx, e, func() ([]uint32, error) {
		p, err := e.plan(ctx, q)
		if err != nil {
			return nil, err
		}
		p.request.Limit = limit
		found, err := e.index.Search(ctx, p.request)
		if err != nil {
			return nil, err
		}
		return found.Rows, nil
	})
}

// Choices returns the values that each facet of a query's result could be given, with how many documents each would find.
// A facet that the query filters by is counted without that filter, so that choosing one value hides no other.
func (e *Engine) Choices(ctx context.Context, q Query, result *Result) (map[index.Facet][]index.Count, error) {
	choices := maps.Clone(result.Facets)
	for _, facet := range index.Facets {
		if len(q.Filters[facet]) == 0 || facet == index.Entity {
			continue
		}
		unfiltered, err := e.Count(ctx, q.With(facet), facet)
		if err != nil {
			return nil, err
		}
		choices[facet] = unfiltered.Facets[facet]
	}
	sortYears(choices)
	for _, facet := range []index.Facet{index.Region, index.Year} {
		lacking, err := e.Count(ctx, q.With(facet, None))
		if err != nil {
			return nil, err
		}
		if lacking.Total > 0 && len(choices[facet]) > 0 {
			choices[facet] = append(slices.Clip(choices[facet]), index.Count{Value: None, Count: lacking.Total})
		}
	}
	return choices, nil
}

// sortYears puts the newest first.
func sortYears(facets map[index.Facet][]index.Count) {
	slices.SortFunc(facets[index.Year], func(a, b index.Count) int { return strings.Compare(b.Value, a.Value) })
}
