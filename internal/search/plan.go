package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/lang/tokens"
)

// Expansion says what else was looked for in the place of a word.
type Expansion struct {
	From string   `json:"from"`
	To   []string `json:"to"`
}

// plan is a query in the index's terms.
type plan struct {
	expression
	// request lacks only its page and facets.
	request  index.Request
	expanded []Expansion
}

// readings returns a phrase's text, and then what its synonyms make of it.
func (e *Engine) readings(p phrase) []string {
	if p.quoted {
		return []string{p.text}
	}
	return append([]string{p.text}, e.synonyms.alternatives(p.text)...)
}

// groupsMatch finds the documents that have a phrase of every group.
func (e *Engine) groupsMatch(groups [][]phrase, inTitle bool) index.All {
	var all index.All
	for _, group := range groups {
		var either index.Any
		for _, p := range group {
			for _, text := range e.readings(p) {
				either = append(either, phraseMatch(text, inTitle))
			}
		}
		all = append(all, either)
	}
	return all
}

func (e *Engine) plan(ctx context.Context, q Query) (*plan, error) {
	parsed, err := parse(q.Text)
	if err != nil {
		return nil, err
	}
	match, err := e.filterMatch(ctx, q)
	if err != nil {
		return nil, err
	}
	p := &plan{expression: parsed, request: index.Request{Order: cmp.Or(q.Sort, index.ByRelevance), Named: index.Any{}, Titled: index.Any{}}}
	isPunctuation := len(parsed.groups)+len(parsed.excluded) == 0 && strings.TrimSpace(q.Text) != ""
	switch {
	case isPunctuation:
		match = append(match, index.Any{})
	case len(parsed.groups) > 0:
		named, err := e.named(ctx, q.Text, p)
		if err != nil {
			return nil, err
		}
		p.request.Named, p.request.Titled = named, e.groupsMatch(parsed.groups, true)
		match = append(match, index.Any{e.groupsMatch(parsed.groups, q.InTitle), named})
	case p.request.Order == index.ByRelevance:
		p.request.Order = index.ByDate
	}
	if len(parsed.excluded) > 0 {
		match = append(match, index.Not{Match: e.groupsMatch([][]phrase{parsed.excluded}, q.InTitle)})
	}
	p.request.Match = match

	for _, wanted := range slices.Concat(parsed.groups...) {
		for _, text := range e.readings(wanted) {
			p.request.Scored = append(p.request.Scored, index.Phrase{Terms: spellings(text)[0][0]})
		}
	}
	for _, asked := range slices.Concat(slices.Concat(parsed.groups...), parsed.excluded) {
		if others := e.readings(asked)[1:]; len(others) > 0 {
			p.expanded = append(p.expanded, Expansion{asked.text, others})
		}
	}
	return p, nil
}

// filterMatch finds the documents that pass a query's filters, whatever its words.
func (e *Engine) filterMatch(ctx context.Context, q Query) (index.All, error) {
	match, err := q.dateMatch()
	if err != nil {
		return nil, err
	}
	for facet, values := range q.Filters {
		if len(values) == 0 {
			continue
		}
		var either index.Any
		for _, value := range values {
			tags, err := e.tagsFor(ctx, facet, value)
			if err != nil {
				return nil, err
			}
			either = append(either, tags)
		}
		match = append(match, either)
	}
	for _, entity := range q.WithEntities {
		tags, err := e.tagsFor(ctx, index.Entity, entity)
		if err != nil {
			return nil, err
		}
		match = append(match, tags)
	}
	if q.Cites != "" {
		citing, err := e.citing(ctx, q.Cites)
		if err != nil {
			return nil, err
		}
		match = append(match, citing)
	}
	return match, nil
}

// tagsFor finds a facet's value as it is written or, failing that, whatever its case and accents.
func (e *Engine) tagsFor(ctx context.Context, facet index.Facet, value string) (index.Match, error) {
	exact := index.Any{index.Tag{Facet: facet, Value: value}}
	if facet == index.Entity {
		exact = append(exact, index.Tag{Facet: index.EntityIRI, Value: value})
	}
	if value == None {
		exact = append(exact, index.Tag{Facet: index.Lacks, Value: string(facet)})
	}
	counts, err := e.index.Count(ctx, exact)
	if err != nil || counts[0] > 0 {
		return exact, err
	}
	all, err := e.index.Values(ctx, facet, "")
	var alike index.Any
	for _, other := range all {
		if ValueKey(facet, other.Value) == ValueKey(facet, value) {
			alike = append(alike, index.Tag{Facet: facet, Value: other.Value})
		}
	}
	return alike, err
}

// citing finds the documents that refer to one, in any of its editions.
func (e *Engine) citing(ctx context.Context, id string) (index.Match, error) {
	cited, err := e.store.Resolve(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w: no document has the id %q; 'acta search --json' shows ids", ErrQuery, id)
	}
	if err != nil {
		return nil, err
	}
	ids := []string{cited.Doc.ID}
	if cited.Doc.Work == "" {
		return index.AnyValue(index.Cites, ids...), nil
	}
	editions, err := e.index.List(ctx, index.Tag{Facet: index.Work, Value: cited.Doc.Work})
	for _, edition := range editions {
		ids = append(ids, fmt.Sprintf("%016x", edition.PublicID))
	}
	return index.AnyValue(index.Cites, ids...), err
}

// ValueKey is equal for the spellings of a facet's value, such as 宁波 and 宁波市.
func ValueKey(facet index.Facet, value string) string {
	key := tokens.Key(value)
	if facet == index.Region || facet == index.City || facet == index.Province {
		return cmp.Or(strings.TrimRight(key, "市省"), key)
	}
	return key
}
