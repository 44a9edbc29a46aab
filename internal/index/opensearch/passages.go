package opensearch

import (
	"cmp"
	"context"
	"slices"

	"github.com/actalib/acta/internal/index"
)

const (
	passagesPath = "passages"
	cluesField   = "passages.clues"
	// The best passages are taken from the documents that have the very best.
	documentsRead       = 60
	passagesPerDocument = 25
)

// Passages implements index.Engine. It first counts the clues, and then scores passages and titles by them.
func (e *Engine) Passages(ctx context.Context, question index.Question) (*index.Candidates, error) {
	if len(question.Clues) == 0 {
		return &index.Candidates{}, nil
	}
	var clues []query
	for _, clue := range question.Clues {
		clues = append(clues, query{Term: map[string]term{cluesField: {clueTerm(clue.Terms), clue.Weight}}})
	}
	among := queryOf(question.Among)
	counted, err := e.search(ctx, request{Query: among, Aggregations: map[string]aggregation{
		passagesPath: {Nested: &nestedAggregation{passagesPath}, Inner: map[string]aggregation{"inner": {Filters: &filtersAggregation{clues}}}},
	}})
	if err != nil {
		return nil, err
	}
	passages := counted.Aggregations[passagesPath]
	candidates := &index.Candidates{Passages: passages.Count, Frequencies: make([]int, len(clues))}
	if passages.Inner == nil || passages.Count == 0 {
		return candidates, nil
	}
	var inTitle []query
	for i, bucket := range passages.Inner.Buckets {
		candidates.Frequencies[i] = bucket.Count
		clue := question.Clues[i]
		// The server's BM25 leaves out the factor K1+1.
		worth := question.TitleShare * clue.Weight * index.Rarity(bucket.Count, passages.Count) / (index.K1 + 1)
		inTitle = append(inTitle, query{ConstantScore: &constantScore{queryOf(index.Phrase{Terms: clue.Terms, InTitle: true}), worth}})
	}
	inPassages := query{Nested: &nested{passagesPath, query{Bool: &boolean{Should: clues}}, "max", innerHits{Size: passagesPerDocument}}}
	found, err := e.search(ctx, request{Size: documentsRead, Fields: []string{"weight"}, Query: query{FunctionScore: &functionScore{
		Query:     query{Bool: &boolean{Filter: []query{among}, Must: []query{inPassages}, Should: inTitle}},
		Functions: []function{byWeight},
	}}})
	for _, h := range found.Hits.Hits {
		own := h.Inner[passagesPath].Hits.Hits
		weight := slices.Max(append(valuesOf[float64](h, "weight"), 0))
		for _, p := range own {
			score := (h.Score + (p.Score-own[0].Score)*weight) * (index.K1 + 1)
			candidates.Best = append(candidates.Best, index.Candidate{Row: h.row(), Passage: p.Place.Offset, Score: score})
		}
	}
	slices.SortStableFunc(candidates.Best, func(a, b index.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	candidates.Best = candidates.Best[:min(len(candidates.Best), question.Limit)]
	return candidates, err
}
