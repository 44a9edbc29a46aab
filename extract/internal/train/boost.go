package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/actalib/acta/extract/internal/model"
)

// example is one labelled row; fold is that of its site.
type example struct {
	row      model.Row
	positive bool
	weight   float32
	fold     int
}

// settings tunes gradient boosting.
type settings struct {
	trees int
	// rate shrinks each tree; ridge and minLeaf, in units of the mean weight, hold small leaves back.
	rate, ridge, minLeaf float32
}

const bins = 48

// table holds examples with each feature cut into bins at its quantiles.
type table struct {
	examples []example
	edges    [][]float32
	columns  [][]uint8
}

func newTable(examples []example) *table {
	t := &table{examples: examples}
	var total float32
	for _, e := range examples {
		total += e.weight
	}
	for i := range examples {
		examples[i].weight *= float32(len(examples)) / total
	}
	for feature := range examples[0].row {
		var values []float32
		for i := 0; i < len(examples); i += 1 + len(examples)/20000 {
			values = append(values, examples[i].row[feature])
		}
		slices.Sort(values)
		// The least value may be most of the column; the quantiles are of the rest.
		edges := []float32{values[0]}
		rest, _ := slices.BinarySearch(values, math.Nextafter32(values[0], math.MaxFloat32))
		for bin := 0; bin < bins-2 && rest < len(values); bin++ {
			edges = append(edges, values[rest+(len(values)-rest)*bin/(bins-2)])
		}
		edges = slices.Compact(edges)
		column := make([]uint8, len(examples))
		for i, e := range examples {
			bin, _ := slices.BinarySearch(edges, e.row[feature])
			column[i] = uint8(bin)
		}
		t.edges, t.columns = append(t.edges, edges), append(t.columns, column)
	}
	return t
}

// slope holds the first and second derivatives of the logistic loss.
type slope struct{ gradient, hessian float32 }

// fit boosts a forest on every fold but one; -1 holds none out.
func (t *table) fit(s settings, heldOut int) *model.Forest {
	random := rand.New(rand.NewPCG(1, 2))
	forest := &model.Forest{Width: len(t.columns)}
	margins := make([]float32, len(t.examples))
	slopes := make([]slope, len(t.examples))
	for range s.trees {
		var sample []int32
		for i, e := range t.examples {
			if e.fold == heldOut {
				continue
			}
			p := float32(1 / (1 + math.Exp(-float64(margins[i]))))
			miss := p
			if e.positive {
				miss--
			}
			// Examples that are already right are sampled thinly and weighted up.
			if chance := min(0.6, 0.06+4*max(miss, -miss)*e.weight); random.Float32() < chance {
				slopes[i] = slope{miss * e.weight / chance, p * (1 - p) * e.weight / chance}
				sample = append(sample, int32(i))
			}
		}
		g := grower{table: t, settings: s, slopes: slopes, features: random.Perm(forest.Width)[:forest.Width*2/5]}
		g.grow(1, sample)
		forest.Trees = append(forest.Trees, g.tree)
		for i := range margins {
			node := 1
			for node < model.Leaves {
				right := t.columns[g.tree.Feature[node]][i] > g.bin[node]
				node *= 2
				if right {
					node++
				}
			}
			margins[i] += g.tree.Value[node-model.Leaves]
		}
	}
	return forest
}

type grower struct {
	*table
	settings
	slopes   []slope
	features []int
	tree     model.Tree
	bin      [model.Leaves]uint8
}

func (g *grower) grow(node int, sample []int32) {
	var total slope
	slopes := make([]slope, len(sample))
	for n, i := range sample {
		slopes[n] = g.slopes[i]
		total = slope{total.gradient + slopes[n].gradient, total.hessian + slopes[n].hessian}
	}
	if node >= model.Leaves {
		g.tree.Value[node-model.Leaves] = -g.rate * total.gradient / (total.hessian + g.ridge)
		return
	}
	worth := func(s slope) float32 { return s.gradient * s.gradient / (s.hessian + g.ridge) }
	best := worth(total)
	g.bin[node], g.tree.Threshold[node] = bins, math.MaxFloat32
	for _, feature := range g.features {
		var histogram [256]slope
		column := g.columns[feature]
		for n, i := range sample {
			h := &histogram[column[i]]
			h.gradient += slopes[n].gradient
			h.hessian += slopes[n].hessian
		}
		var left slope
		for bin, edge := range g.edges[feature] {
			left = slope{left.gradient + histogram[bin].gradient, left.hessian + histogram[bin].hessian}
			right := slope{total.gradient - left.gradient, total.hessian - left.hessian}
			if gain := worth(left) + worth(right); gain > best && min(left.hessian, right.hessian) >= g.minLeaf {
				best, g.bin[node], g.tree.Feature[node], g.tree.Threshold[node] = gain, uint8(bin), uint8(feature), edge
			}
		}
	}
	column, split := g.columns[g.tree.Feature[node]], 0
	for n, i := range sample {
		if column[i] <= g.bin[node] {
			sample[n], sample[split] = sample[split], i
			split++
		}
	}
	g.grow(2*node, sample[:split])
	g.grow(2*node+1, sample[split:])
}
