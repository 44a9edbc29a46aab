package opensearch

import (
	"strings"

	"github.com/actalib/acta/internal/index"
)

// query is as much of OpenSearch's query language as is used. One of its fields is set.
type query struct {
	MatchAll      *nothing          `json:"match_all,omitempty"`
	MatchNone     *nothing          `json:"match_none,omitempty"`
	Bool          *boolean          `json:"bool,omitempty"`
	Term          map[string]term   `json:"term,omitempty"`
	MatchPhrase   map[string]string `json:"match_phrase,omitempty"`
	Prefix        map[string]string `json:"prefix,omitempty"`
	Range         map[string]bounds `json:"range,omitempty"`
	ConstantScore *constantScore    `json:"constant_score,omitempty"`
	FunctionScore *functionScore    `json:"function_score,omitempty"`
	DisMax        *disMax           `json:"dis_max,omitempty"`
	Nested        *nested           `json:"nested,omitempty"`
}

type (
	boolean struct {
		Must    []query `json:"must,omitempty"`
		Filter  []query `json:"filter,omitempty"`
		Should  []query `json:"should,omitempty"`
		MustNot []query `json:"must_not,omitempty"`
	}
	term struct {
		Value string  `json:"value"`
		Boost float64 `json:"boost,omitempty"`
	}
	bounds struct {
		Min uint32 `json:"gte"`
		Max uint32 `json:"lte"`
	}
	constantScore struct {
		Filter query   `json:"filter"`
		Boost  float64 `json:"boost"`
	}
	// functionScore multiplies its query's score by each function whose filter holds.
	functionScore struct {
		Query     query      `json:"query"`
		Functions []function `json:"functions"`
	}
	function struct {
		Filter *query      `json:"filter,omitempty"`
		Factor fieldFactor `json:"field_value_factor"`
	}
	fieldFactor struct {
		Field  string  `json:"field"`
		Factor float64 `json:"factor"`
	}
	disMax struct {
		Queries []query `json:"queries"`
	}
	nested struct {
		Path      string    `json:"path"`
		Query     query     `json:"query"`
		ScoreMode string    `json:"score_mode"`
		InnerHits innerHits `json:"inner_hits"`
	}
	innerHits struct {
		Size   int  `json:"size"`
		Source bool `json:"_source"`
	}
)

var (
	everything = query{MatchAll: &nothing{}}
	byWeight   = function{Factor: fieldFactor{"weight", 1}}
)

func queryOf(match index.Match) query {
	switch match := match.(type) {
	case index.All:
		return query{Bool: &boolean{Filter: append(queriesOf(match), everything)}}
	case index.Any:
		if len(match) > 0 {
			return query{Bool: &boolean{Should: queriesOf(match)}}
		}
	case index.Not:
		return query{Bool: &boolean{MustNot: []query{queryOf(match.Match)}}}
	case index.Phrase:
		field := "text"
		if match.InTitle {
			field = "title"
		}
		return query{MatchPhrase: map[string]string{field: strings.Join(match.Terms, " ")}}
	case index.Tag:
		return query{Term: map[string]term{tagField(match.Facet): {Value: match.Value}}}
	case index.Range:
		return query{Range: map[string]bounds{numberField(match.Number): {match.Min, match.Max}}}
	}
	return query{MatchNone: &nothing{}}
}

func queriesOf[M index.Match](matches []M) []query {
	queries := make([]query, len(matches))
	for i, match := range matches {
		queries[i] = queryOf(match)
	}
	return queries
}

// Each tier of relevance scores so much more than the next that they never mix.
const (
	titledFactor = 1e8
	namedFactor  = 1e16
)

// relevance scores the hits of a request as index.Request describes.
func relevance(request index.Request) query {
	byWords := query{FunctionScore: &functionScore{
		Query:     query{Bool: &boolean{Must: []query{everything}, Should: queriesOf(request.Scored)}},
		Functions: []function{byWeight, {new(queryOf(request.Titled)), fieldFactor{"title_weight", titledFactor}}},
	}}
	byName := query{FunctionScore: &functionScore{
		Query:     query{ConstantScore: &constantScore{queryOf(request.Named), namedFactor}},
		Functions: []function{byWeight},
	}}
	return query{DisMax: &disMax{[]query{byName, byWords}}}
}
