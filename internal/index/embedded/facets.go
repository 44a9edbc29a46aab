package embedded

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/actalib/acta/internal/index"
)

// countFacets counts the values of facets over the found documents of each part.
func countFacets(ctx context.Context, parts []part, found []*bitset.BitSet, facets []index.Facet) (map[index.Facet][]index.Count, error) {
	if len(facets) == 0 {
		return nil, nil
	}
	// Tags are the first terms, so counting stops at the last facet that is wanted.
	last := ""
	for _, facet := range facets {
		last = max(last, facetPrefix(facet))
	}
	counts, err := inParallel(ctx, parts, func(i int, p part) []int32 { return p.countTags(found[i], last) })
	if err != nil {
		return nil, err
	}
	counted := map[index.Facet][]index.Count{}
	for _, facet := range facets {
		counted[facet] = commonest(parts, counts, facet)
	}
	return counted, nil
}

// countTags returns, by their places among the terms, how many of some documents have each tag up to those with a prefix.
func (s *segment) countTags(found *bitset.BitSet, lastPrefix string) []int32 {
	_, end := s.withPrefix(lastPrefix)
	counts := make([]int32, end)
	for doc := range found.EachSet() {
		for _, id := range s.tagsOf(doc) {
			if int(id) >= len(counts) {
				break
			}
			counts[id]++
		}
	}
	return counts
}

// commonest returns a facet's commonest values. Most values of a large facet are never looked at:
// one that is rare in every part cannot reach the least total that is known to make the list.
func commonest(parts []part, counts [][]int32, facet index.Facet) []index.Count {
	prefix, limit := facetPrefix(facet), facet.Limit()
	if fewValues(parts, prefix, limit) {
		return everyValue(parts, counts, prefix, limit)
	}
	// sum adds up the counts of each value that has at least some count in one part.
	sum := func(least func(own []int32) int32) []index.Count {
		totals := map[string]int{}
		for i, p := range parts {
			from, to := p.withPrefix(prefix)
			own := counts[i][from:to]
			threshold := max(least(own), 1)
			for at, count := range own {
				if count >= threshold {
					totals[p.text(from+at)] = 0
				}
			}
		}
		summed := make([]index.Count, 0, len(totals))
		for text := range totals {
			count := index.Count{Value: text[len(prefix):]}
			for i, p := range parts {
				if id, found := p.find(text); found {
					count.Count += int(counts[i][id])
				}
			}
			summed = append(summed, count)
		}
		slices.SortFunc(summed, index.CommonestFirst)
		return summed[:min(len(summed), limit)]
	}
	top := sum(func(own []int32) int32 { return nthHighest(own, limit) })
	if len(top) == limit {
		share := (top[limit-1].Count + len(parts) - 1) / len(parts)
		top = sum(func([]int32) int32 { return int32(share) })
	}
	for i := range top {
		top[i].Value = strings.Clone(top[i].Value)
	}
	return top
}

func fewValues(parts []part, prefix string, limit int) bool {
	return !slices.ContainsFunc(parts, func(p part) bool {
		from, to := p.withPrefix(prefix)
		return to-from > limit
	})
}

// everyValue adds up all the counts of a facet, and returns the commonest.
func everyValue(parts []part, counts [][]int32, prefix string, limit int) []index.Count {
	totals := map[string]int{}
	for i, p := range parts {
		from, to := p.withPrefix(prefix)
		for id := from; id < to; id++ {
			if counts[i][id] > 0 {
				totals[p.text(id)] += int(counts[i][id])
			}
		}
	}
	summed := make([]index.Count, 0, len(totals))
	for text, count := range totals {
		summed = append(summed, index.Count{Value: strings.Clone(text[len(prefix):]), Count: count})
	}
	slices.SortFunc(summed, index.CommonestFirst)
	return summed[:min(len(summed), limit)]
}

// nthHighest returns 0 when there are fewer counts than n.
func nthHighest(counts []int32, n int) int32 {
	if len(counts) < n {
		return 0
	}
	highest := newBest(n, func(a, b int32) int { return cmp.Compare(b, a) })
	for _, count := range counts {
		highest.add(count)
	}
	return highest.sorted()[n-1]
}

// Values implements index.Engine.
func (e *Engine) Values(_ context.Context, facet index.Facet, prefix string) ([]index.Count, error) {
	var values []index.Count
	err := e.read(func(parts []part) error {
		totals, start := map[string]int{}, facetPrefix(facet)
		for _, p := range parts {
			from, to := p.withPrefix(start + prefix)
			for id := from; id < to; id++ {
				live := 0
				for c := p.cursor(id); c.doc != exhausted; c.next() {
					if p.live.Test(uint(c.doc)) {
						live++
					}
				}
				totals[p.text(id)] += live
			}
		}
		for text, count := range totals {
			if count > 0 {
				values = append(values, index.Count{Value: strings.Clone(text[len(start):]), Count: count})
			}
		}
		return nil
	})
	slices.SortFunc(values, index.CommonestFirst)
	return values, err
}
