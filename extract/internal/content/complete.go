package content

import "github.com/actalib/acta/extract/internal/page"

// formalText is the content of a formal document while it is being completed.
type formalText struct {
	*Rater
	keep    []bool
	ratings []float32
	// container holds the text, whose first and last blocks the model kept.
	container   *page.Element
	first, last int
}

// Complete keeps the plain blocks in and after the kept text of its core: the
// short headings, table cells, signatures and annexes that a formal document
// must not lose, though an article's model would pass them over. The text
// starts at block from or later.
func (r *Rater) Complete(keep []bool, ratings []float32, from int) {
	t := formalText{Rater: r, keep: keep, ratings: ratings, container: r.containerOf(keep, from), first: -1}
	start, end := max(t.container.FirstBlock, from), t.container.EndBlock
	for i := start; i < end; i++ {
		if !keep[i] {
			continue
		}
		if t.first < 0 {
			t.first = i
		}
		t.last = i
	}
	if t.first < 0 {
		return
	}
	for i := t.first - 1; i >= start && t.belongs(i); i-- {
		keep[i] = true
	}
	for i := t.first; i < end; i++ {
		if t.belongs(i) {
			keep[i] = true
		} else if i > t.last && t.endsText(i) {
			break
		}
	}
}

// containerOf returns the core or, since it may hold more than the few long
// paragraphs, the editor's own container around it.
func (r *Rater) containerOf(keep []bool, from int) *page.Element {
	const reach = 4
	core := &r.Elements[Core(r.Page, keep)]
	e := core
	for range reach {
		if e.FirstBlock < from {
			break
		}
		if e.Hints&page.Prose != 0 {
			return e
		}
		e = &r.Elements[e.Parent]
	}
	return core
}

// belongs reports whether a block of the container is a part of the text.
func (t formalText) belongs(i int) bool {
	const (
		plausible  = 0.2
		plainRoles = page.Body | page.Prose | page.Quote | page.Title | page.Listing | page.Date
	)
	b, s, e := &t.Blocks[i], &t.shapes[i], t.Inner(i)
	if s.furniture {
		return false
	}
	inside := t.first < i && i < t.last
	continuesText := i > t.last && t.keep[i-1] && t.areKin(i, t.last)
	fillsGap := inside && t.ratings[i] > plausible
	if fillsGap || continuesText && !b.IsLink() && !s.boilerplate {
		return true
	}
	if e.Hidden || e.Within&^t.container.Within&^plainRoles != 0 {
		return false
	}
	isMostlyText := b.Linked*2 < b.Size
	if inside {
		return isMostlyText || b.Cell > 0
	}
	nearest := min(max(i, t.first), t.last)
	inSameBox := t.places[b.Element].wider == t.places[t.Blocks[nearest].Element].wider
	isTextContainer := t.container.Hints&(page.Body|page.Prose) != 0
	return isMostlyText && !s.boilerplate && (inSameBox || isTextContainer)
}

// endsText reports whether a block is a button or a legal note, after which the text does not go on.
func (t formalText) endsText(i int) bool {
	return t.shapes[i].furniture || t.shapes[i].boilerplate && t.Blocks[i].Linked == 0
}

// KeepAnnounced keeps the list, table or passage that a kept line ending in a colon announces.
func (r *Rater) KeepAnnounced(keep []bool) {
	for i := 0; i+1 < len(keep); i++ {
		if !keep[i] || keep[i+1] || !r.announces(i) {
			continue
		}
		next := &r.Elements[r.Outer(i).End]
		if next.Hidden || next.Hints&^(page.Listing|page.Body|page.Quote) != 0 {
			continue
		}
		for j := next.FirstBlock; j < next.EndBlock; j++ {
			keep[j] = !r.shapes[j].furniture
		}
	}
}

// announces reports whether a sentence ends both in a colon and its element, which has another after it.
func (r *Rater) announces(i int) bool {
	const sentenceSize = 40
	if r.shapes[i].ending != inColon || r.shapes[i].boilerplate || r.Blocks[i].Size < sentenceSize {
		return false
	}
	e := r.Outer(i)
	return e.EndBlock == i+1 && e.End < r.Elements[e.Parent].End
}
