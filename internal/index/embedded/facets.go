package embedded

import (
	"context"
	"slices"
	"sort"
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
	counted, each := found, int32(1)
	if mostAreFound := 2*found.Count() > uint(s.size()); mostAreFound { // it is less work to take away the others
		counted, each = found.Complement(), -1
		for id := range counts {
			counts[id] = int32(s.terms[id].documents)
		}
	}
	for doc := range counted.EachSet() {
		for _, id := range s.tagsOf(doc) {
			if int(id) >= len(counts) {
				break
			}
			counts[id] += each
		}
	}
	return counts
}

// values are one segment's values of a facet, in order, with their counts.
type values struct {
	*segment
	first  int
	counts []int32
}

func (v values) countOf(text string) int {
	at, found := sort.Find(len(v.counts), func(at int) int { return strings.Compare(text, v.text(v.first+at)) })
	if !found {
		return 0
	}
	return int(v.counts[at])
}

// partialSum adds up a value's counts in those segments where it is common enough to have been looked at.
type partialSum struct{ count, segments int }

// commonest returns a facet's commonest values, exactly. Most values of a large facet are never looked at.
// Each segment's own leaders give a total that the last on the list must reach. A value that has less than
// its share of that in every segment cannot reach it. (This is Cao and Wang's three-phase uniform threshold.)
func commonest(parts []part, counts [][]int32, facet index.Facet) []index.Count {
	prefix, limit := facetPrefix(facet), facet.Limit()
	all := make([]values, len(parts))
	for i, p := range parts {
		from, to := p.withPrefix(prefix)
		all[i] = values{p.segment, from, counts[i][from:to]}
	}
	share := 1
	if slices.ContainsFunc(all, func(v values) bool { return len(v.counts) > limit }) {
		leaders := partialSums(all, func(v values) int32 { return nthHighest(v.counts, limit) })
		share = max((leastOnList(leaders, limit)+len(parts)-1)/len(parts), 1)
	}
	sums := partialSums(all, func(values) int32 { return int32(share) })
	least := leastOnList(sums, limit)
	top := newBest(limit, index.CommonestFirst)
	for text, sum := range sums {
		mostUnseen := (len(parts) - sum.segments) * (share - 1)
		if sum.count+mostUnseen < least {
			continue
		}
		if mostUnseen > 0 {
			sum.count = 0
			for _, v := range all {
				sum.count += v.countOf(text)
			}
		}
		top.add(index.Count{Value: text[len(prefix):], Count: sum.count})
	}
	listed := append([]index.Count{}, top.sorted()...)
	for i := range listed {
		listed[i].Value = strings.Clone(listed[i].Value) // the segment may be closed
	}
	return listed
}

// partialSums adds up the counts that reach their segment's threshold.
func partialSums(all []values, threshold func(values) int32) map[string]partialSum {
	sums := map[string]partialSum{}
	for _, v := range all {
		least := max(threshold(v), 1)
		for at, count := range v.counts {
			if count >= least {
				text := v.text(v.first + at)
				sum := sums[text]
				sums[text] = partialSum{sum.count + int(count), sum.segments + 1}
			}
		}
	}
	return sums
}

// leastOnList returns a total that each value on a list of the commonest has at least.
func leastOnList(sums map[string]partialSum, limit int) int {
	counts := make([]int32, 0, len(sums))
	for _, sum := range sums {
		counts = append(counts, int32(sum.count))
	}
	return int(nthHighest(counts, limit))
}

// nthHighest returns 0 when there are fewer counts than n.
func nthHighest(counts []int32, n int) int32 {
	if len(counts) < n {
		return 0
	}
	highest := make([]int32, n) // in rising order
	for _, count := range counts {
		if count > highest[0] {
			at, _ := slices.BinarySearch(highest, count)
			copy(highest, highest[1:at])
			highest[at-1] = count
		}
	}
	return highest[0]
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
