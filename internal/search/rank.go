package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
)

// A phrase found in more documents than this tells little between them, and is the costliest to score.
const maxScored = 2500

type ranked struct {
	*entry
	// tier is 2 for the document with the number asked for, and 1 for those with every word in their title.
	tier  int8
	score float32
}

// rank returns the rows of the query's page of hits.
func (e *Engine) rank(ctx context.Context, m matches, q Query) ([]int64, error) {
	if q.Limit == 0 || q.Offset >= len(m.entries) {
		return nil, nil
	}
	newest := func(a, b ranked) int {
		if a.day != b.day {
			return int(b.day - a.day)
		}
		return cmp.Compare(a.tiebreak, b.tiebreak)
	}
	order, titled, scores := newest, roaring.New(), map[uint32]float32{}
	switch q.Sort {
	case ByDate:
	case ByOldest:
		order = func(a, b ranked) int { return cmp.Or(cmp.Compare(uint32(a.day-1), uint32(b.day-1)), newest(a, b)) } // undated last
	case ByChange:
		order = func(a, b ranked) int { return cmp.Or(cmp.Compare(b.changedAt, a.changedAt), cmp.Compare(b.id, a.id)) }
	case ByRelevance, "":
		var err error
		if titled, scores, err = e.relevance(ctx, m); err != nil {
			return nil, err
		}
		order = func(a, b ranked) int {
			switch {
			case a.tier != b.tier:
				return int(b.tier - a.tier)
			case a.score != b.score:
				return cmp.Compare(b.score, a.score)
			}
			return newest(a, b)
		}
	default:
		return nil, fmt.Errorf("%w: sort by relevance, date, oldest or changed, not %q", ErrQuery, q.Sort)
	}
	page := newBest(q.Offset+q.Limit, order)
	for _, entry := range m.entries {
		hit := ranked{entry: entry, score: scores[entry.id]}
		if m.numbered.Contains(entry.id) {
			hit.tier = 2
		} else if titled.Contains(entry.id) {
			// The less else a title says, the more it is about the words.
			hit.tier, hit.score = 1, (1+hit.score)/float32(entry.titleLength+10)
		}
		page.add(hit)
	}
	var ids []int64
	for _, hit := range page.sorted()[q.Offset:] {
		ids = append(ids, int64(hit.id))
	}
	return ids, nil
}

// relevance returns the documents whose titles match, and the database's scores for the rarer phrases.
func (e *Engine) relevance(ctx context.Context, m matches) (*roaring.Bitmap, map[uint32]float32, error) {
	scores := map[uint32]float32{}
	if len(m.groups) == 0 || len(m.entries) < 2 {
		return roaring.New(), scores, nil
	}
	for _, phrase := range slices.Concat(m.groups...) {
		found, err := e.phrases.match(ctx, m.seq, phrase, false)
		if err != nil {
			return nil, nil, err
		}
		if found.IsEmpty() || found.GetCardinality() > maxScored {
			continue
		}
		scored, err := e.phrases.score(ctx, m.seq, phrase)
		if err != nil {
			return nil, nil, err
		}
		for _, s := range scored {
			scores[s.Document] += float32(s.Value)
		}
	}
	titled, err := e.phrases.all(ctx, m.seq, m.groups, true)
	return titled, scores, err
}

// best keeps the first n of the values added to it, without sorting them all.
type best[T any] struct {
	n      int
	order  func(a, b T) int
	values []T
	full   bool
}

func newBest[T any](n int, order func(a, b T) int) *best[T] {
	return &best[T]{n: n, order: order, values: []T{}}
}

func (b *best[T]) add(value T) {
	if b.full && b.order(value, b.values[b.n-1]) >= 0 {
		return
	}
	if b.values = append(b.values, value); len(b.values) >= 2*b.n {
		b.values, b.full = b.sorted(), true
	}
}

func (b *best[T]) sorted() []T {
	slices.SortFunc(b.values, b.order)
	return b.values[:min(len(b.values), b.n)]
}
