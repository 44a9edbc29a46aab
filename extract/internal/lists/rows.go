package lists

import (
	"slices"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// newList makes one row of each distinct link, and widens it to its record.
func newList(p *page.Page, links []int) *List {
	const longestPagerWord = 23 // bytes
	list := &List{Rows: make([]Row, 0, len(links))}
	for _, link := range links {
		row := Row{Link: link, Element: p.Links[link].Element}
		text := p.TextOf(row.Element)
		turnsPage := len(text) <= longestPagerWord && lexicon.Look(pagerWords(), text) != ""
		if turnsPage || len(links) <= 2 && leadsToNeighbour(p, row.Element) {
			continue
		}
		last := len(list.Rows) - 1
		if last >= 0 && p.Links[list.Rows[last].Link].Href == p.Links[link].Href {
			list.Rows[last] = longer(p, list.Rows[last], row)
		} else {
			list.Rows = append(list.Rows, row)
		}
	}
	list.dropCompanions(p)
	list.widen(p)
	return list
}

// longer returns the row with more text, or else the first.
func longer(p *page.Page, a, b Row) Row {
	if len(p.TextOf(b.Element)) > len(p.TextOf(a.Element)) {
		return b
	}
	return a
}

var neighbourCue = lexicon.Cue("furniture.neighbour")

// leadsToNeighbour reports whether a link's line opens with words such as "previous article".
func leadsToNeighbour(p *page.Page, anchor int) bool {
	block := p.Elements[anchor].FirstBlock
	return block < len(p.Blocks) && neighbourCue(lexicon.Head(p.Blocks[block].Text, 40))
}

// dropCompanions keeps the longest link of each row when rows also link to
// their column or author, as in "[News] Headline".
func (l *List) dropCompanions(p *page.Page) {
	const maxLinksOfRow = 3
	holder := func(row Row) int { return p.Elements[row.Element].Parent }
	line := func(row Row) int { return p.Elements[row.Element].FirstBlock }
	holders := 0
	for i, row := range l.Rows {
		if i == 0 || holder(row) != holder(l.Rows[i-1]) {
			holders++
		}
	}
	if holders < 2 || holders*maxLinksOfRow < len(l.Rows) {
		return
	}
	kept := l.Rows[:1]
	for _, row := range l.Rows[1:] {
		last := &kept[len(kept)-1]
		if holder(row) == holder(*last) && line(row) == line(*last) {
			*last = longer(p, *last, row)
		} else {
			kept = append(kept, row)
		}
	}
	l.Rows = kept
}

// widen grows each row to the largest element that holds no other row.
func (l *List) widen(p *page.Page) {
	if len(l.Rows) == 0 {
		return
	}
	l.Element = p.Common(l.Rows[0].anchor(p), l.Rows[len(l.Rows)-1].anchor(p))
	for i := range l.Rows {
		row := &l.Rows[i]
		for l.mayWiden(p, i) {
			row.Element = p.Elements[row.Element].Parent
		}
		l.Size += p.Elements[row.Element].Bytes()
	}
}

func (l *List) mayWiden(p *page.Page, i int) bool {
	record := &p.Elements[l.Rows[i].Element]
	if record.Parent == 0 {
		return false
	}
	if len(l.Rows) > 1 {
		holdsPrevious := i > 0 && p.Contains(record.Parent, l.Rows[i-1].anchor(p))
		holdsNext := i+1 < len(l.Rows) && p.Contains(record.Parent, l.Rows[i+1].anchor(p))
		return !holdsPrevious && !holdsNext
	}
	// A lone row has no neighbour to bound it.
	const maxLinks, maxLines = 2, 3
	parent := &p.Elements[record.Parent]
	addsHeading := parent.FirstBlock < record.FirstBlock && p.Blocks[parent.FirstBlock].Heading > 0
	isSmall := parent.Links() <= maxLinks && parent.Blocks() <= maxLines
	return isSmall && !addsHeading && !isRecordTag(record.Tag)
}

// addStrays adds the records that stand among the list's own but differ in
// markup, such as a pinned first item. It reports whether it found any.
func (l *List) addStrays(p *page.Page) bool {
	model := l.Rows[0]
	if len(l.Rows) < 2 || model.Element == model.anchor(p) {
		return false
	}
	holdsRow := map[int]bool{}
	for _, row := range l.Rows {
		for element := row.Element; element != 0 && !holdsRow[element]; element = p.Elements[element].Parent {
			holdsRow[element] = true
		}
	}
	count := len(l.Rows)
	for sibling := range p.Children(p.Elements[model.Element].Parent) {
		if holdsRow[sibling] {
			continue
		}
		if row, ok := rowLike(p, model, sibling); ok {
			l.Rows = append(l.Rows, row)
		}
	}
	slices.SortFunc(l.Rows, func(a, b Row) int { return a.Link - b.Link })
	return len(l.Rows) > count
}

// rowLike returns an element as a row, if it has a headline where the model has its link.
func rowLike(p *page.Page, model Row, element int) (Row, bool) {
	e, record := &p.Elements[element], &p.Elements[model.Element]
	isFrame := e.Hints&^record.Hints&(page.Chrome|page.Pager) != 0
	if e.Tag != record.Tag || isFrame || e.Links() > 2*record.Links() {
		return Row{}, false
	}
	modelAnchor := &p.Elements[model.anchor(p)]
	modelHolder := &p.Elements[modelAnchor.Parent]
	for link := e.FirstLink; link < e.EndLink; link++ {
		anchor := &p.Elements[p.Links[link].Element]
		holder := &p.Elements[anchor.Parent]
		inSamePlace := anchor.Depth == modelAnchor.Depth && holder.Tag == modelHolder.Tag && stem(holder) == stem(modelHolder)
		if inSamePlace && anchor.Bytes() >= shortestHeadline && page.Navigates(p.Links[link].Href) {
			return Row{Link: link, Element: element}, true
		}
	}
	return Row{}, false
}
