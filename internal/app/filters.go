package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/lang/nti"
	"github.com/actalib/acta/lang/tokens"
)

// ErrUnused marks a filter value that no document of the library has, which is mostly a typo.
var ErrUnused = errors.New("no document has")

// Vocabulary returns the values that a facet can have, or nil when they are not fixed.
func Vocabulary(facet index.Facet) (values []string) {
	switch facet {
	case index.Kind:
		for _, kind := range document.Kinds {
			values = append(values, string(kind))
		}
	case index.Status:
		for _, status := range document.Statuses {
			values = append(values, string(status))
		}
	case index.Rank:
		for _, rank := range document.Ranks {
			values = append(values, string(rank))
		}
	case index.Sector:
		for _, sector := range nti.Sectors {
			values = append(values, sector.Slug)
		}
	}
	return values
}

// maxFilterValues is the most that one filter takes. Each costs a search.
const maxFilterValues = 1000

// CheckFilters looks for filter values that find nothing in the whole library.
// One that never could is a search.ErrQuery, and an unknown name is an ErrUnused.
func (l *Library) CheckFilters(ctx context.Context, query search.Query) error {
	var unused []error
	for _, facet := range index.Facets {
		if len(query.Filters[facet]) > maxFilterValues {
			return fmt.Errorf("%w: the filter %s has more values than the limit of %d", search.ErrQuery, facet, maxFilterValues)
		}
		vocabulary := Vocabulary(facet)
		for _, value := range query.Filters[facet] {
			_, err := strconv.ParseUint(value, 10, 16)
			isYear := facet == index.Year && err == nil && len(value) == len("2006")
			isInVocabulary := slices.ContainsFunc(vocabulary, func(word string) bool { return tokens.Key(word) == tokens.Key(value) })
			if isYear || isInVocabulary {
				continue
			}
			found, err := l.searcher.Count(ctx, search.Query{}.With(facet, value))
			switch {
			case err != nil:
				return err
			case found.Total > 0 || value == search.None:
				continue
			case facet == index.Year:
				return fmt.Errorf("%w: a year has four digits, unlike %q; repeat --year for several", search.ErrQuery, value)
			case vocabulary != nil:
				return fmt.Errorf("%w: no %s is called %q; choose among %s", search.ErrQuery, facet, value, strings.Join(vocabulary, ", "))
			}
			all, err := l.searcher.Count(ctx, search.Query{}, facet)
			if err != nil {
				return err
			}
			unused = append(unused, fmt.Errorf("%w the %s %q; %s", ErrUnused, facet, value, alternatives(all.Facets[facet], value)))
		}
	}
	return errors.Join(unused...)
}

// alternatives names the values that hold the given one or are part of it, or else the commonest.
func alternatives(counts []index.Count, value string) string {
	const shown = 10
	var all, alike []string
	for _, count := range counts {
		all = append(all, count.Value)
		if a, b := tokens.Key(count.Value), tokens.Key(value); strings.Contains(a, b) || strings.Contains(b, a) {
			alike = append(alike, count.Value)
		}
	}
	switch {
	case len(alike) > 0:
		return "try " + strings.Join(alike[:min(len(alike), shown)], ", ")
	case len(all) > shown:
		return "the commonest are " + strings.Join(all[:shown], ", ")
	case len(all) > 0:
		return "the library has " + strings.Join(all, ", ")
	}
	return "none has any"
}
