// Package content tells a page's main content from the frame around it, and
// writes it as text or Markdown.
package content

import (
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// furnitureCue matches view counters, trails, print buttons and links to the neighbouring articles.
var furnitureCue = lexicon.Cue("furniture")

// counterCue matches a word that makes a counter of a number with little else beside it.
var counterCue = lexicon.Cue("counter")

// Rate returns, for each block, the probability that it is main content.
func (r *Rater) Rate() []float32 {
	ratings := make([]float32, len(r.Blocks))
	r.FineRows(func(block int, row model.Row) { ratings[block] = model.Fine.Rate(row) })
	return ratings
}

// CoarseRows visits the features of each block that could be content. The row is reused.
func (r *Rater) CoarseRows(visit func(block int, row model.Row)) {
	row := make(model.Row, 0, 256)
	for i := range r.Blocks {
		// Most blocks of most pages are links amid links, far from any prose.
		if b := &r.Blocks[i]; b.Linked == b.Size && b.Heading == 0 && b.Size < 50 && r.prose.between(i-3, i+4) < 20 {
			continue
		}
		row = row[:0]
		r.describe(&row, i)
		visit(i, row)
	}
}

// FineRows visits the features of each block that the coarse model leaves in
// doubt, with the coarse ratings of what surrounds it. The row is reused.
func (r *Rater) FineRows(visit func(block int, row model.Row)) {
	n := len(r.Blocks)
	coarse := make([]float32, n)
	r.CoarseRows(func(block int, row model.Row) { coarse[block] = model.Coarse.Rate(row) })
	// Mass is text weighted by its rating; a sure block is one rated near the page's best.
	mass, worth, rated := make(sums, n+1), make(sums, n+1), make(sums, n+1)
	var best float32
	for i, rating := range coarse {
		size := float32(r.Blocks[i].Size)
		mass[i+1], worth[i+1], rated[i+1], best = mass[i]+rating*size, worth[i]+(rating-0.35)*size, rated[i]+rating, max(best, rating)
		r.shapes[i].family.mass += rating * size
	}
	core := r.richest(worth)
	nextSure := make([]int, n+1)
	nextSure[n] = -1
	for i := n - 1; i >= 0; i-- {
		if nextSure[i] = nextSure[i+1]; coarse[i] >= 0.75*best {
			nextSure[i] = i
		}
	}
	row := make(model.Row, 0, 256)
	lastSure, heading := -1, -1
	for i, rating := range coarse {
		b, family := &r.Blocks[i], r.shapes[i].family
		if rating > 0.03*best || rating > 0 && r.Contains(core, b.Element) {
			row = row[:0]
			r.describe(&row, i)
			row.Add(rating, rating/best, best, mass.total(), mass[i]/mass.total(), mass.between(i+1, n)/mass.total(), family.mass/family.size, family.mass/mass.total())
			row.Add(rated.between(i-1, i), rated.between(i+1, i+2), rated.between(i-3, i), rated.between(i+1, i+4), rated.between(i-10, i), rated.between(i+1, i+11))
			c, e := &r.Elements[core], &r.Elements[b.Element]
			row.Count(i-c.FirstBlock, c.EndBlock-i, e.Depth-c.Depth)
			row.Flag(r.Contains(core, b.Element), r.Elements[b.Inner].Within&^c.Within != 0, heading >= 0 && r.shapes[heading].boilerplate)
			row.Add(mass.over(c)/mass.total(), rated.between(heading, heading+1), mass.over(e)/r.size.over(e))
			for level, wider := 0, r.places[b.Element].wider; level < 3; level, wider = level+1, r.places[wider].wider {
				w := &r.Elements[wider]
				row.Add(mass.over(w)/r.size.over(w), mass.over(w)/mass.total())
			}
			r.relate(&row, i, lastSure)
			r.relate(&row, i, nextSure[i+1])
			visit(i, row)
		}
		if nextSure[i] == i {
			lastSure = i
		}
		if b.Heading > 0 || b.Bold == b.Size {
			heading = i
		}
	}
}

// relate appends how far block i is from a sure block, along the page and through the tree.
func (r *Rater) relate(row *model.Row, i, sure int) {
	if sure < 0 {
		row.Add(1e4, 1e4, 99, 99, 0)
		return
	}
	a, b := r.Blocks[i].Element, r.Blocks[sure].Element
	depth := r.Elements[r.Common(a, b)].Depth
	row.Add(float32(max(i-sure, sure-i)), r.linked.between(min(i, sure)+1, max(i, sure)))
	row.Count(r.Elements[a].Depth-depth, r.Elements[b].Depth-depth)
	row.Flag(r.shapes[i].family == r.shapes[sure].family)
}

// Select marks the blocks of the main content, given their ratings. The best
// threshold for F1 is half the F1 to be expected, so it is lower on a doubtful page.
func (r *Rater) Select(ratings []float32) []bool {
	var threshold float32
	for range 4 {
		var expected, right, chosen float32
		for i, rating := range ratings {
			size := float32(r.Blocks[i].Size)
			if expected += rating * size; rating > threshold {
				right, chosen = right+rating*size, chosen+size
			}
		}
		threshold = max(threshold, caution*model.Ratio(right, chosen+expected))
	}
	keep := make([]bool, len(ratings))
	for i, rating := range ratings {
		frame := r.Elements[r.Blocks[i].Inner].Within&(page.Menu|page.Footer) != 0 && r.Blocks[i].Size < 200 && r.prose.total() < 200
		keep[i] = rating > max(threshold, 0.08) && !r.shapes[i].furniture && !frame
	}
	return keep
}

// caution leans towards leaving a doubtful block out.
const caution = 1.1

// Core returns the smallest element that holds nearly all of the kept text.
func Core(p *page.Page, keep []bool) int {
	kept := make(sums, len(keep)+1)
	for i := range keep {
		if kept[i+1] = kept[i]; keep[i] {
			kept[i+1] += float32(p.Blocks[i].Size)
		}
	}
	core := 0
	for i := range p.Elements {
		if e := &p.Elements[i]; kept.total() > 0 && e.EndBlock-e.FirstBlock > 1 && kept.over(e) >= 0.85*kept.total() {
			core = i
		}
	}
	return core
}

// Complete keeps the plain blocks in and after the kept text of its core: the
// short headings, table cells, signatures and annexes that a formal document
// must not lose, though an article's model would pass them over.
func (r *Rater) Complete(keep []bool, ratings []float32, from int) {
	core := &r.Elements[Core(r.Page, keep)]
	// The editor's own container may hold more than the few long paragraphs.
	for wider, up := core, 0; up < 4 && wider.FirstBlock >= from; wider, up = &r.Elements[wider.Parent], up+1 {
		if wider.Hints&page.Prose != 0 {
			core = wider
			break
		}
	}
	first, last := -1, -1
	for i := max(core.FirstBlock, from); i < core.EndBlock; i++ {
		if keep[i] {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	plain := func(i int) bool {
		b, s := &r.Blocks[i], &r.shapes[i]
		e := &r.Elements[b.Inner]
		inside := first < i && i < last
		if !s.furniture && (inside && ratings[i] > 0.2 || i > last && keep[i-1] && s.family == r.shapes[last].family && b.Linked < b.Size && !s.boilerplate) {
			return true
		}
		return !e.Hidden && !s.furniture && (e.Within&^core.Within)&^(page.Body|page.Prose|page.Quote|page.Title|page.Listing|page.Date) == 0 &&
			(inside || !s.boilerplate && (r.places[b.Element].wider == r.places[r.Blocks[min(max(i, first), last)].Element].wider || core.Hints&(page.Body|page.Prose) != 0)) &&
			(b.Linked*2 < b.Size || inside && b.Cell > 0)
	}
	if first < 0 {
		return
	}
	for i := first - 1; i >= max(core.FirstBlock, from) && plain(i); i-- {
		keep[i] = true
	}
	for i := first; i < core.EndBlock; i++ {
		if plain(i) {
			keep[i] = true
		} else if i > last && (r.shapes[i].furniture || r.shapes[i].boilerplate && r.Blocks[i].Linked == 0) {
			break
		}
	}
}

// Repeated returns the share of the kept text that lies in repeated records, as in a forum or a catalogue.
func (r *Rater) Repeated(keep []bool) float32 {
	var inRecords, all float32
	for i, b := range r.Blocks {
		if record := &r.Elements[r.places[b.Element].record]; keep[i] {
			if all += float32(b.Size); r.size.over(record) < r.size.total()/3 {
				inRecords += float32(b.Size)
			}
		}
	}
	return model.Ratio(inRecords, all)
}
