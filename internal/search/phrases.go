package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/actalib/acta/internal/store"
)

// cachedPhrases lets paging, filtering and comparing reuse a phrase's matches until the library changes.
const cachedPhrases = 512

type phrases struct {
	store   *store.Store
	matches cache[*roaring.Bitmap]
	scores  cache[[]store.Score]
}

func newPhrases(library *store.Store) *phrases {
	p := &phrases{store: library}
	p.matches.values, _ = lru.New[string, *roaring.Bitmap](cachedPhrases) // fails only on a size below 1
	p.scores.values, _ = lru.New[string, []store.Score](cachedPhrases)
	return p
}

// all returns the documents that match a phrase of every group.
func (p *phrases) all(ctx context.Context, seq int64, groups [][]string, titleOnly bool) (*roaring.Bitmap, error) {
	each := make([]*roaring.Bitmap, len(groups))
	for i, group := range groups {
		each[i] = roaring.New()
		for _, phrase := range group {
			found, err := p.match(ctx, seq, phrase, titleOnly)
			if err != nil {
				return nil, err
			}
			each[i].Or(found)
		}
		if each[i].IsEmpty() {
			return each[i], nil
		}
	}
	return roaring.FastAnd(each...), nil
}

// match returns a bitmap that the caller must not change. A very long phrase is matched piece by piece.
func (p *phrases) match(ctx context.Context, seq int64, phrase string, titleOnly bool) (*roaring.Bitmap, error) {
	terms := termsOf(phrase)
	return p.matches.get(ctx, fmt.Sprint(seq, titleOnly, terms), func(ctx context.Context) (*roaring.Bitmap, error) {
		var pieces []*roaring.Bitmap
		for piece := range slices.Chunk(terms, store.MaxPhrase) {
			found, err := p.store.Match(ctx, piece, titleOnly)
			if err != nil {
				return nil, err
			}
			pieces = append(pieces, found)
		}
		return roaring.FastAnd(pieces...), nil
	})
}

func (p *phrases) score(ctx context.Context, seq int64, phrase string) ([]store.Score, error) {
	terms := termsOf(phrase)
	return p.scores.get(ctx, fmt.Sprint(seq, terms), func(ctx context.Context) ([]store.Score, error) {
		return p.store.Scores(ctx, terms[:min(len(terms), store.MaxPhrase)])
	})
}

// cache computes each value once, however many readers ask for it at the same time.
type cache[T any] struct {
	values  *lru.Cache[string, T]
	flights singleflight.Group
}

func (c *cache[T]) get(ctx context.Context, key string, compute func(context.Context) (T, error)) (T, error) {
	if value, ok := c.values.Get(key); ok || ctx.Err() != nil {
		return value, ctx.Err()
	}
	shared, err, _ := c.flights.Do(key, func() (any, error) {
		value, err := compute(context.WithoutCancel(ctx)) // other readers may be waiting for it
		if err == nil {
			c.values.Add(key, value)
		}
		return value, err
	})
	value, _ := shared.(T)
	return value, err
}
