package opensearch

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/internal/index"
)

// listSize is how many documents or values are fetched at once when all are wanted.
const listSize = 5000

type request struct {
	Query        query                  `json:"query"`
	From         int                    `json:"from,omitempty"`
	Size         int                    `json:"size"`
	Sort         []map[string]string    `json:"sort,omitempty"`
	SearchAfter  []string               `json:"search_after,omitempty"`
	Fields       []string               `json:"docvalue_fields,omitempty"`
	ExactTotal   bool                   `json:"track_total_hits"`
	Aggregations map[string]aggregation `json:"aggs,omitempty"`
}

type (
	aggregation struct {
		Terms   *termsAggregation      `json:"terms,omitempty"`
		Filters *filtersAggregation    `json:"filters,omitempty"`
		Nested  *nestedAggregation     `json:"nested,omitempty"`
		Inner   map[string]aggregation `json:"aggs,omitempty"`
	}
	termsAggregation struct {
		Field string `json:"field"`
		Size  int    `json:"size"`
		// ShardSize keeps counts exact in an index of several shards.
		ShardSize int    `json:"shard_size"`
		Include   string `json:"include,omitempty"`
	}
	filtersAggregation struct {
		Filters []query `json:"filters"`
	}
	nestedAggregation struct {
		Path string `json:"path"`
	}
)

type (
	reply struct {
		Hits         hits
		Aggregations map[string]buckets
	}
	hits struct {
		Total struct{ Value int }
		Hits  []hit
	}
	hit struct {
		ID     string  `json:"_id"`
		Score  float64 `json:"_score"`
		Fields map[string]json.RawMessage
		// Place and Inner are for passages.
		Place struct{ Offset int }           `json:"_nested"`
		Inner map[string]struct{ Hits hits } `json:"inner_hits"`
	}
	buckets struct {
		Count   int `json:"doc_count"`
		Buckets []struct {
			Key   string
			Count int `json:"doc_count"`
		}
		Inner *buckets `json:"inner"`
	}
)

func (h hit) row() uint32 {
	row, _ := strconv.ParseUint(h.ID, 10, 32) // the writer made it
	return uint32(row)
}

func (b buckets) counts() []index.Count {
	counts := make([]index.Count, len(b.Buckets))
	for i, bucket := range b.Buckets {
		counts[i] = index.Count{Value: bucket.Key, Count: bucket.Count}
	}
	return counts
}

// search fails rather than answer from some of the shards.
func (e *Engine) search(ctx context.Context, body request) (reply, error) {
	return call[reply](ctx, e, http.MethodPost, "/_search?allow_partial_search_results=false", body)
}

var newestFirst = []map[string]string{{numberField(index.Day): "desc"}, {"public_id": "asc"}}

// Search implements index.Engine.
func (e *Engine) Search(ctx context.Context, wanted index.Request) (*index.Page, error) {
	const maxWindow = 1<<31 - 1
	body := request{From: min(wanted.Offset, maxWindow-wanted.Limit-1), Size: wanted.Limit, ExactTotal: true, Aggregations: map[string]aggregation{}}
	scoring := everything
	switch wanted.Order {
	case index.ByRelevance:
		scoring, body.Sort = relevance(wanted), slices.Concat([]map[string]string{{"_score": "desc"}}, newestFirst)
	case index.ByOldest: // dated documents score, and so come first
		dated := query{ConstantScore: &constantScore{queryOf(index.Range{Number: index.Day, Min: 1, Max: maxWindow}), 1}}
		scoring = query{Bool: &boolean{Must: []query{everything}, Should: []query{dated}}}
		body.Sort = []map[string]string{{"_score": "desc"}, {numberField(index.Day): "asc"}, {"public_id": "asc"}}
	case index.ByChange:
		body.Sort = []map[string]string{{numberField(index.Changed): "desc"}, {"row": "desc"}}
	default:
		body.Sort = newestFirst
	}
	body.Query = query{Bool: &boolean{Filter: []query{queryOf(wanted.Match)}, Must: []query{scoring}}}
	for _, facet := range wanted.Facets {
		body.Aggregations[string(facet)] = aggregation{Terms: &termsAggregation{Field: tagField(facet), Size: facet.Limit(), ShardSize: max(facet.Limit(), listSize)}}
	}
	found, err := e.search(ctx, body)
	if err != nil {
		return nil, err
	}
	page := &index.Page{Total: found.Hits.Total.Value, Facets: map[index.Facet][]index.Count{}}
	for _, h := range found.Hits.Hits {
		page.Rows = append(page.Rows, h.row())
	}
	for _, facet := range wanted.Facets {
		page.Facets[facet] = found.Aggregations[string(facet)].counts()
	}
	return page, nil
}

// List implements index.Engine.
func (e *Engine) List(ctx context.Context, match index.Match, facets ...index.Facet) ([]index.Listing, error) {
	body := request{Query: queryOf(match), Size: listSize, Sort: []map[string]string{{"public_id": "asc"}}, Fields: []string{"public_id", "numbers.*"}}
	for _, facet := range facets {
		body.Fields = append(body.Fields, tagField(facet))
	}
	var listings []index.Listing
	for {
		found, err := e.search(ctx, body)
		if err != nil {
			return nil, err
		}
		for _, h := range found.Hits.Hits {
			listings = append(listings, h.listing(facets))
		}
		if len(found.Hits.Hits) < listSize {
			return listings, nil
		}
		body.SearchAfter = []string{fmt.Sprintf("%016x", listings[len(listings)-1].PublicID)}
	}
}

// valuesOf returns a field's values, which are none when the document lacks it.
func valuesOf[T any](h hit, field string) []T {
	var values []T
	_ = json.Unmarshal(h.Fields[field], &values)
	return values
}

func (h hit) listing(facets []index.Facet) index.Listing {
	listing := index.Listing{Row: h.row()}
	for _, id := range valuesOf[string](h, "public_id") {
		listing.PublicID, _ = strconv.ParseUint(id, 16, 64) // the writer made it
	}
	for number := range listing.Numbers {
		for _, value := range valuesOf[uint32](h, numberField(index.Number(number))) {
			listing.Numbers[number] = value
		}
	}
	for _, facet := range facets {
		for _, value := range valuesOf[string](h, tagField(facet)) {
			listing.Tags = append(listing.Tags, index.Tag{Facet: facet, Value: value})
		}
	}
	return listing
}

// Count implements index.Engine.
func (e *Engine) Count(ctx context.Context, matches ...index.Match) ([]int, error) {
	const atOnce = 250 // the server takes 1,024 clauses
	var counts []int
	for some := range slices.Chunk(matches, atOnce) {
		body := request{Query: queryOf(index.Any(some)), Aggregations: map[string]aggregation{"each": {Filters: &filtersAggregation{queriesOf(some)}}}}
		found, err := e.search(ctx, body)
		if err != nil {
			return nil, err
		}
		for _, bucket := range found.Aggregations["each"].Buckets {
			counts = append(counts, bucket.Count)
		}
	}
	return counts, nil
}

// Values implements index.Engine. It gives the commonest maxValues.
func (e *Engine) Values(ctx context.Context, facet index.Facet, prefix string) ([]index.Count, error) {
	const maxValues = 60_000 // the server gives 65,535 buckets
	// In Lucene's patterns, what stands between quotation marks is literal.
	pattern := `"` + strings.ReplaceAll(prefix, `"`, `"\""`) + `".*`
	found, err := e.search(ctx, request{
		Query:        query{Prefix: map[string]string{tagField(facet): prefix}},
		Aggregations: map[string]aggregation{"values": {Terms: &termsAggregation{tagField(facet), maxValues, maxValues, pattern}}},
	})
	return found.Aggregations["values"].counts(), err
}
