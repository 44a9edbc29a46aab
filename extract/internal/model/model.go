// Package model holds the small boosted-tree models of extraction. The program
// in ../train fits them and writes weights/.
package model

import (
	"bytes"
	"embed"
	"encoding/gob"
	"fmt"
	"math"
	"sync"
)

//go:embed weights
var weights embed.FS

// The models.
var (
	// Coarse rates a block as main content by itself.
	Coarse = &Model{Name: "coarse"}
	// Fine rates it again among its neighbours' ratings.
	Fine = &Model{Name: "fine"}
	// Title rates a candidate for the title.
	Title = &Model{Name: "title"}
	// Date rates a candidate for the day of publication.
	Date = &Model{Name: "date"}
	// List rates a page as a list and not a document.
	List = &Model{Name: "list"}
)

// Model is a forest that loads on first use.
type Model struct {
	Name   string
	once   sync.Once
	forest *Forest
}

// Use puts a forest in the place of the embedded one. Only the trainer calls it.
func (m *Model) Use(forest *Forest) {
	m.once.Do(func() {})
	m.forest = forest
}

// Rate returns the probability that a row is a positive example.
func (m *Model) Rate(row Row) float32 {
	m.once.Do(func() {
		data, err := weights.ReadFile("weights/" + m.Name + ".gob")
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(data)).Decode(&m.forest)
		}
		if err != nil {
			panic(fmt.Sprintf("the embedded model %s is damaged: %v", m.Name, err))
		}
	})
	if len(row) != m.forest.Width {
		panic(fmt.Sprintf("the model %s was fitted to other features: run go generate ./extract/...", m.Name))
	}
	return float32(1 / (1 + math.Exp(-float64(m.forest.Margin(row)))))
}

// Row holds the features of one example, 256 at most.
type Row []float32

// Add appends measures.
func (r *Row) Add(values ...float32) { *r = append(*r, values...) }

// Count appends whole numbers.
func (r *Row) Count(values ...int) {
	for _, value := range values {
		*r = append(*r, float32(value))
	}
}

// Flag appends truths.
func (r *Row) Flag(values ...bool) {
	for _, value := range values {
		*r = append(*r, float32(bit(value)))
	}
}

// Skip appends zeros for features that do not apply.
func (r *Row) Skip(features int) { *r = append(*r, make(Row, features)...) }

// Ratio divides, and gives 0 for an empty whole.
func Ratio[T int | int32 | float32](part, whole T) float32 {
	if whole == 0 {
		return 0
	}
	return float32(part) / float32(whole)
}

// Depth is the depth of every tree, and Leaves the number of its leaves.
const (
	Depth  = 5
	Leaves = 1 << Depth
)

// Tree is a complete binary tree. Node 1 is the root, and node n leads to
// 2n+1 when its feature is above its threshold, or else to 2n.
type Tree struct {
	Feature   [Leaves]uint8
	Threshold [Leaves]float32
	Value     [Leaves]float32
}

// Forest is a sum of trees, a multiple of four, over rows of one width.
type Forest struct {
	Width int
	Trees []Tree
}

// hopeless is a margin from which the remaining trees will not bring a row back.
const hopeless = -4.5

// Margin returns the log-odds of a row.
func (f *Forest) Margin(row Row) float32 {
	var features [256]float32
	copy(features[:], row)
	var sum float32
	step := func(t *Tree, node int) int {
		return 2*node + bit(features[t.Feature[node&(Leaves-1)]] > t.Threshold[node&(Leaves-1)])
	}
	// Four trees at a time, so that their loads overlap.
	for trees := f.Trees; len(trees) >= 4 && sum > hopeless; trees = trees[4:] {
		a, b, c, d := 1, 1, 1, 1
		for range Depth {
			a, b, c, d = step(&trees[0], a), step(&trees[1], b), step(&trees[2], c), step(&trees[3], d)
		}
		sum += trees[0].Value[a&(Leaves-1)] + trees[1].Value[b&(Leaves-1)] + trees[2].Value[c&(Leaves-1)] + trees[3].Value[d&(Leaves-1)]
	}
	return sum
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
