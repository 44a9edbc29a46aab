// Package rank picks a text's summary and keyphrases with TextRank.
package rank

import (
	"iter"
	"math"
	"slices"
)

const (
	damping    = 0.85
	iterations = 15
)

// edge joins two nodes, in both directions.
type edge struct {
	a, b   int32
	weight float64
}

// pageRank returns how often a walk along the edges visits each node. The walk
// goes on with probability follow, and otherwise restarts in proportion to prior.
func pageRank(edges []edge, prior []float64, follow float64) []float64 {
	strength, share, rank := make([]float64, len(prior)), make([]float64, len(prior)), slices.Clone(prior)
	for _, e := range edges {
		strength[e.a] += e.weight
		strength[e.b] += e.weight
	}
	for range iterations {
		for i := range rank {
			if strength[i] > 0 {
				share[i] = follow * rank[i] / strength[i]
			}
			rank[i] = (1 - follow) * prior[i]
		}
		for _, e := range edges {
			rank[e.a] += share[e.b] * e.weight
			rank[e.b] += share[e.a] * e.weight
		}
	}
	return rank
}

// best yields the positions of scores, highest first; the earlier wins a tie. It uses them up.
// Few are ever wanted, so it does not sort them.
func best(scores []float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for range scores {
			highest := 0
			for i, score := range scores {
				if score > scores[highest] {
					highest = i
				}
			}
			scores[highest] = math.Inf(-1)
			if !yield(highest) {
				return
			}
		}
	}
}
