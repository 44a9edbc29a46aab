package content

import (
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
)

var creditCue = lexicon.Cue("credit")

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
		if r.isAmidLinks(i) {
			continue
		}
		b := &r.Blocks[i]
		r.shapes[i].endsInPhotoCredit = b.Size < sampledBytes && creditCue(lexicon.Tail(b.Text, 48))
		row = row[:0]
		r.describe(&row, i)
		visit(i, row)
	}
}

// isAmidLinks reports whether a block is a short link far from any prose, as most blocks of most pages are.
func (r *Rater) isAmidLinks(i int) bool {
	const maxSize, reach, noProse = 50, 3, 20
	b := &r.Blocks[i]
	isShortLink := b.IsLink() && b.Heading == 0 && b.Size < maxSize
	return isShortLink && r.prose.between(i-reach, i+1+reach) < noProse
}

// firstPass is what the coarse model makes of a page.
type firstPass struct {
	ratings []float32
	best    float32
	// rated sums the ratings, and mass the blocks' sizes weighted by them.
	rated, mass sums
	// core is the element that holds the likely content and the least else.
	core int
}

// isSure reports whether a block is rated near the page's best.
func (f *firstPass) isSure(block int) bool { return f.ratings[block] >= 0.75*f.best }

func (r *Rater) rateCoarsely() *firstPass {
	const breakEven = 0.35 // the rating at which a block neither helps nor harms the core
	n := len(r.Blocks)
	f := &firstPass{ratings: make([]float32, n), rated: newSums(n), mass: newSums(n)}
	r.CoarseRows(func(block int, row model.Row) { f.ratings[block] = model.Coarse.Rate(row) })
	worth := newSums(n)
	for i, rating := range f.ratings {
		size := float32(r.Blocks[i].Size)
		f.best = max(f.best, rating)
		f.rated.set(i, rating)
		f.mass.set(i, rating*size)
		worth.set(i, (rating-breakEven)*size)
		r.shapes[i].family.mass += rating * size
	}
	f.core = r.richest(worth)
	return f
}

// FineRows visits the features of each block that the coarse model leaves in
// doubt, with the coarse ratings of what surrounds it. The row is reused.
func (r *Rater) FineRows(visit func(block int, row model.Row)) {
	const hopeless = 0.03 // of the best rating
	f := r.rateCoarsely()
	nextSure := make([]int, len(r.Blocks))
	sure := -1
	for i := len(r.Blocks) - 1; i >= 0; i-- {
		nextSure[i] = sure
		if f.isSure(i) {
			sure = i
		}
	}
	row := make(model.Row, 0, 256)
	lastSure, lastHeading := -1, -1
	for i, rating := range f.ratings {
		b := &r.Blocks[i]
		if rating > hopeless*f.best || rating > 0 && r.Contains(f.core, b.Element) {
			row = row[:0]
			r.describe(&row, i)
			r.describeRatings(&row, i, f)
			r.describeCore(&row, i, f, lastHeading)
			r.describeDistance(&row, i, lastSure)
			r.describeDistance(&row, i, nextSure[i])
			visit(i, row)
		}
		if f.isSure(i) {
			lastSure = i
		}
		if b.Heading > 0 || b.IsBold() {
			lastHeading = i
		}
	}
}

func (r *Rater) describeRatings(row *model.Row, i int, f *firstPass) {
	family, total := r.shapes[i].family, f.mass.total()
	row.Add(f.ratings[i], f.ratings[i]/f.best, f.best)
	row.Add(total, f.mass[i]/total, f.mass.between(i+1, len(r.Blocks))/total)
	row.Add(family.mass/family.size, family.mass/total)
	for _, reach := range [...]int{1, 3, 10} {
		row.Add(f.rated.between(i-reach, i), f.rated.between(i+1, i+1+reach))
	}
}

// describeCore appends where a block stands in the core, and how its heading and ancestors are rated.
func (r *Rater) describeCore(row *model.Row, i int, f *firstPass, heading int) {
	element := r.Blocks[i].Element
	core, e, total := &r.Elements[f.core], &r.Elements[element], f.mass.total()
	hasOtherRoles := r.Inner(i).Within&^core.Within != 0
	underBoilerplate := heading >= 0 && r.shapes[heading].boilerplate
	row.Count(i-core.FirstBlock, core.EndBlock-i, e.Depth-core.Depth)
	row.Flag(r.Contains(f.core, element), hasOtherRoles, underBoilerplate)
	row.Add(f.mass.over(core)/total, f.rated.between(heading, heading+1), f.mass.over(e)/r.size.over(e))
	for range ancestorLevels {
		element = r.places[element].wider
		e = &r.Elements[element]
		row.Add(f.mass.over(e)/r.size.over(e), f.mass.over(e)/total)
	}
}

// describeDistance appends how far block i is from a sure block, along the page and through the tree.
func (r *Rater) describeDistance(row *model.Row, i, sure int) {
	const deep = 99
	if sure < 0 {
		row.Add(far, far, deep, deep, 0)
		return
	}
	first, last := min(i, sure), max(i, sure)
	common := &r.Elements[r.Common(r.Blocks[i].Element, r.Blocks[sure].Element)]
	row.Add(float32(last-first), r.linked.between(first+1, last))
	row.Count(r.Outer(i).Depth-common.Depth, r.Outer(sure).Depth-common.Depth)
	row.Flag(r.areKin(i, sure))
}

// areKin reports whether two blocks are of one family.
func (r *Rater) areKin(a, b int) bool { return r.shapes[a].family == r.shapes[b].family }
