package search

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/index"
)

// MaxLimit is the most hits on one page.
const MaxLimit = 1000

// ErrQuery marks a query that cannot be run as given.
var ErrQuery = errors.New("bad query")

// None is the filter's value that finds the documents that have no region or no year.
const None = index.None

// Query asks for documents. The zero value matches all of them.
type Query struct {
	// Text holds words, "phrases", -exclusions and OR.
	Text string
	// InTitle looks for the words in titles alone.
	InTitle bool
	// Filters must all hold, each through any one of its values. An entity is named by its text or IRI.
	Filters map[index.Facet][]string
	// WithEntities must each be mentioned as well.
	WithEntities []string
	// From and Until bound a document's date. Each is a year, a month or a day, and is included.
	From, Until string
	// On keeps the documents that were in force on a day.
	On string
	// ChangedSince keeps the documents that were stored or changed at that moment or later.
	ChangedSince time.Time
	// Cites keeps the documents that refer to the one with this id, in any of its editions.
	Cites string

	// Sort is by relevance when empty. With no words to look for, that is by date.
	Sort          index.Order
	Offset, Limit int
}

// QueryOf reads a query, but for its limit, from the parameters of an address. Its Conditions have the same names.
func QueryOf(params url.Values) Query {
	query := Query{Text: params.Get("q"), Sort: index.Order(params.Get("sort")), WithEntities: params["with"]}
	query.From, query.Until, query.On, query.Cites = params.Get("from"), params.Get("until"), params.Get("on"), params.Get("cites")
	query.InTitle, _ = strconv.ParseBool(params.Get("title")) // anything else is everywhere
	offset, _ := strconv.Atoi(params.Get("offset"))           // anything else is the first page
	query.Offset = max(offset, 0)
	for _, facet := range append([]index.Facet{index.City}, index.Facets...) {
		query = query.With(facet, slices.DeleteFunc(slices.Clone(params[string(facet)]), func(value string) bool { return value == "" })...)
	}
	return query
}

// Check reports whether the query's text, dates and order can be read.
func (q Query) Check() error {
	if _, err := parse(q.Text); err != nil {
		return err
	}
	_, err := q.dateMatch()
	return cmp.Or(err, q.checkPage())
}

func (q Query) checkPage() error {
	if q.Limit < 0 || q.Limit > MaxLimit || q.Offset < 0 {
		return fmt.Errorf("%w: the limit must be between 0 and %d; export gives everything", ErrQuery, MaxLimit)
	}
	switch q.Sort {
	case "", index.ByRelevance, index.ByDate, index.ByOldest, index.ByChange:
		return nil
	}
	return fmt.Errorf("%w: sort by relevance, date, oldest or changed, not %q", ErrQuery, q.Sort)
}

// With returns the query with one facet's filter replaced; no values lift it.
func (q Query) With(facet index.Facet, values ...string) Query {
	filters := map[index.Facet][]string{}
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
	return q.Text+q.From+q.Until+q.On+q.Cites == "" && q.ChangedSince.IsZero() && len(q.WithEntities) == 0
}

// dateMatch finds the documents that the query's dates allow.
func (q Query) dateMatch() (index.All, error) {
	var match index.All
	if q.From != "" || q.Until != "" {
		first, _, fromErr := period("from", cmp.Or(q.From, "0001"))
		_, last, untilErr := period("until", cmp.Or(q.Until, "9999"))
		if err := cmp.Or(fromErr, untilErr); err != nil {
			return nil, err
		}
		if first > last {
			return nil, fmt.Errorf("%w: from (%s) is later than until (%s)", ErrQuery, q.From, q.Until)
		}
		match = append(match, index.Range{Number: index.Day, Min: first, Max: last})
	}
	if !q.ChangedSince.IsZero() {
		since := min(max(q.ChangedSince.Unix(), 0), math.MaxUint32)
		match = append(match, index.Range{Number: index.Changed, Min: uint32(since), Max: math.MaxUint32})
	}
	if q.On != "" {
		first, last, err := period("on", q.On)
		if err != nil {
			return nil, err
		}
		match = append(match,
			index.Range{Number: index.ForceFrom, Min: 1, Max: last},
			index.Range{Number: index.ForceUntil, Min: first, Max: math.MaxUint32})
	}
	return match, nil
}

// periodForm is a year, with a month and a day if given: 2024, 2024-03-05, 2024/3/5 or 2024年3月5日.
var periodForm = regexp.MustCompile(`^(\d{4})(?:[-/.年](\d{1,2})(?:[-/.月](\d{1,2}))?)?[年月日]?$`)

// eitherOrder is a date such as 03/04/2024, whose day may come first or second.
var eitherOrder = regexp.MustCompile(`^(?:0?[1-9]|1[0-2])/(?:0?[1-9]|1[0-2])/`)

// period returns the first and the last day, as index numbers, of a year, a month or a day.
func period(name, text string) (first, last uint32, err error) {
	typed := width.Narrow.String(strings.TrimSpace(text))
	if eitherOrder.MatchString(typed) {
		return 0, 0, fmt.Errorf("%w: %s is %q, where day and month could be either way round; write it as 2024-03-05", ErrQuery, name, text)
	}
	if day, isDay := fields.Date(typed); isDay && !periodForm.MatchString(typed) {
		typed = day
	}
	parts := periodForm.FindStringSubmatch(typed)
	if parts != nil {
		year, month, day := parts[1], parts[2], parts[3]
		start, err := time.Parse("2006 1 2", year+" "+cmp.Or(month, "1")+" "+cmp.Or(day, "1"))
		end := start
		if month == "" {
			end = start.AddDate(1, 0, -1)
		} else if day == "" {
			end = start.AddDate(0, 1, -1)
		}
		if err == nil {
			return index.DayNumber(start.Format(time.DateOnly)), index.DayNumber(end.Format(time.DateOnly)), nil
		}
	}
	return 0, 0, fmt.Errorf("%w: %s takes a date such as 2024-03-05, 2024-03 or 2024, not %q", ErrQuery, name, text)
}

// Filter is one condition of a query, under the name of its flag and parameter.
type Filter struct{ Name, Value string }

// Conditions lists all that narrows a query besides its words.
func (q Query) Conditions() []Filter {
	var filters []Filter
	for _, facet := range slices.Sorted(maps.Keys(q.Filters)) {
		for _, value := range q.Filters[facet] {
			filters = append(filters, Filter{string(facet), value})
		}
	}
	for _, entity := range q.WithEntities {
		filters = append(filters, Filter{"with", entity})
	}
	filters = append(filters, Filter{"from", q.From}, Filter{"until", q.Until}, Filter{"on", q.On}, Filter{"cites", q.Cites})
	if q.InTitle {
		filters = append(filters, Filter{"title", "true"})
	}
	return slices.DeleteFunc(filters, func(f Filter) bool { return f.Value == "" })
}
