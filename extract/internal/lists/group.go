// Package lists finds a page's main list of links and its pager.
package lists

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// List is a set of links that hold the same place in repeated records.
type List struct {
	Rows []Row
	// Element is the smallest element that holds all the rows.
	Element int
	// Dated counts the rows with a date, and Size the text of all records.
	Dated, Size int
	// Score ranks the lists of one page; Rival is that of the best list elsewhere on it.
	Score, Rival float64
	// Paged is set when the pager stands right above or below it.
	Paged bool
	// Aside is set in a sidebar, and under a heading such as "most read".
	Aside bool
	// Led is set when the rows, which are not files, follow one of the page's main headings.
	Led bool
	// Columns counts the headed lists of headlines on the page, as on a front page.
	Columns int
}

// Row is one record of a list.
type Row struct {
	// Link indexes Page.Links; Element is the whole record.
	Link, Element int
	Date          string
}

// Find returns the list that is most like a page's main one, or nil.
func Find(p *page.Page, pager Pager, calendar fields.Calendar) *List {
	var candidates []*List
	columns, hasMain := 0, false
	for _, links := range groupLinks(p) {
		list := newList(p, links)
		if list.Score = list.rate(p); list.Score > 0 {
			list.situate(p, pager)
			if candidates = append(candidates, list); list.Paged {
				list.Score *= 2.5
			}
			columns, hasMain = columns+list.sections(p), hasMain || !list.Aside && (list.Led || list.Paged) && (len(list.Rows) >= 5 || len(p.Links) < 80)
		}
	}
	for _, list := range candidates {
		if list.Columns = columns; list.Aside && hasMain {
			list.Score /= 1000
		}
	}
	slices.SortStableFunc(candidates, func(a, b *List) int { return int(math.Copysign(1, b.Score-a.Score)) })
	var best *List
	for _, list := range candidates[:min(len(candidates), 6)] {
		// A dated row is worth something however short its title.
		floor := 0.0
		if first := &p.Elements[list.Rows[0].Element]; !list.Aside && first.Within&(page.Chrome|page.Widget) == 0 && first.Stop-first.Start < 200 {
			floor = 0.4 * math.Pow(float64(len(list.Rows)), 0.75)
		}
		if best != nil && max(list.Score, floor)*datedBonus < best.Score {
			continue
		}
		list.readDates(p, calendar)
		dated := float64(list.Dated) / float64(len(list.Rows))
		list.Score = max(list.Score, floor*dated) * (1 + (datedBonus-1)*dated)
		if best == nil || list.Score > best.Score {
			best = list
		}
	}
	if best == nil {
		return nil
	}
	for _, list := range candidates {
		if !p.Contains(best.Element, list.Element) && !p.Contains(list.Element, best.Element) {
			best.Rival = max(best.Rival, list.Score)
		}
	}
	if best.addStrays(p) {
		best.readDates(p, calendar)
	}
	return best
}

// datedBonus is how many times more a list is worth when all its rows have dates.
const datedBonus = 3

var (
	seed       = maphash.MakeSeed()
	pagerWords = lexicon.Table("pager")
	moreWords  = lexicon.Table("more")
)

// groupLinks gathers the links that have the same path from the root.
func groupLinks(p *page.Page) [][]int {
	paths := pathsOf(p)
	index := map[uint64]int{}
	var groups [][]int
	for i, link := range p.Links {
		if e := &p.Elements[link.Element]; e.Within&(page.Menu|page.Footer) != 0 && e.Stop-e.Start < 20 || !page.Navigates(link.Href) || e.Within&(page.Pager|page.Crumb) != 0 && e.Stop-e.Start < 16 {
			continue
		}
		group, known := index[paths[link.Element]]
		if !known {
			group, index[paths[link.Element]] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups
}

// pathsOf hashes the path of each element that holds a link. A step is a tag
// and its first class, but siblings that repeat are one step whatever their
// class, since records are often marked "odd", "even" or "post-17".
func pathsOf(p *page.Page) []uint64 {
	paths := make([]uint64, len(p.Elements))
	counts := map[uint64]int{}
	step := func(e *page.Element) uint64 { return maphash.String(seed, stem(e)) + uint64(e.Tag) }
	for parent := range p.Elements {
		if e := &p.Elements[parent]; e.FirstLink == e.EndLink || e.End == parent+1 {
			continue
		}
		if len(counts) > 64 {
			counts = map[uint64]int{}
		}
		clear(counts)
		anchors := 0
		for child := range p.Children(parent) {
			if e := &p.Elements[child]; e.FirstLink < e.EndLink {
				paths[child] = step(e)
				if counts[paths[child]]++; e.Tag == atom.A {
					anchors++
				}
			}
		}
		column := uint64(0)
		for child := range p.Children(parent) {
			e, own := &p.Elements[child], paths[child]
			switch column++; e.Tag {
			case atom.B, atom.Strong, atom.Font, atom.Em, atom.I:
				paths[child] = paths[parent]
				continue
			case atom.Td:
				own = column
			case atom.A:
				// The few links of one record differ by class: title, author, column.
				if anchors == 1 || anchors > 6 {
					own = uint64(e.Tag)
				}
			case atom.Li, atom.Tr, atom.Article:
				own = uint64(e.Tag)
			default:
				if above := &p.Elements[parent]; e.Class != "" && e.Class == above.Class && e.Tag == above.Tag {
					paths[child] = paths[parent] // rows that were never closed nest in one another
					continue
				}
				if counts[own] >= 3 && e.Class != "" {
					own = uint64(e.Tag)
				}
			}
			paths[child] = (paths[parent] ^ own) * 0x9e3779b97f4a7c15
		}
	}
	return paths
}

// stem returns an element's first class, or else its id, up to any digit.
func stem(e *page.Element) string {
	name := strings.TrimSpace(e.Class)
	if name == "" {
		name = e.ID
	}
	if end := strings.IndexAny(name, " 0123456789"); end >= 0 {
		return name[:end]
	}
	return name
}

// newList makes one row of each distinct link, and widens it to its record.
func newList(p *page.Page, links []int) *List {
	list := &List{Rows: make([]Row, 0, len(links))}
	for _, link := range links {
		row := Row{Link: link, Element: p.Links[link].Element}
		text := p.TextOf(row.Element)
		if len(text) < 24 && lexicon.Look(pagerWords(), text) != "" || len(links) <= 2 && leadsToNeighbour(p, row.Element) {
			continue
		}
		if n := len(list.Rows) - 1; n >= 0 && p.Links[list.Rows[n].Link].Href == p.Links[link].Href {
			if len(text) > len(p.TextOf(list.Rows[n].Element)) {
				list.Rows[n] = row
			}
			continue
		}
		list.Rows = append(list.Rows, row)
	}
	list.dropCompanions(p)
	list.widen(p)
	return list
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
	holder := func(row Row) int { return p.Elements[row.Element].Parent }
	holders := 0
	for i, row := range l.Rows {
		if i == 0 || holder(row) != holder(l.Rows[i-1]) {
			holders++
		}
	}
	if holders < 2 || holders*3 < len(l.Rows) {
		return
	}
	kept := l.Rows[:0]
	for _, row := range l.Rows {
		n := len(kept) - 1
		if n < 0 || holder(row) != holder(kept[n]) || p.Elements[row.Element].FirstBlock != p.Elements[kept[n].Element].FirstBlock {
			kept = append(kept, row)
		} else if len(p.TextOf(row.Element)) > len(p.TextOf(kept[n].Element)) {
			kept[n] = row
		}
	}
	l.Rows = kept
}

// widen grows each row to the largest element that holds no other row.
func (l *List) widen(p *page.Page) {
	if len(l.Rows) == 0 {
		return
	}
	anchor := func(i int) int { return p.Links[l.Rows[i].Link].Element }
	l.Element, l.Size = p.Common(anchor(0), anchor(len(l.Rows)-1)), 0
	for i := range l.Rows {
		record := anchor(i)
		for {
			parent := p.Elements[record].Parent
			if parent == 0 || i > 0 && p.Contains(parent, anchor(i-1)) || i+1 < len(l.Rows) && p.Contains(parent, anchor(i+1)) {
				break
			}
			if e := &p.Elements[parent]; len(l.Rows) == 1 && (isRecordTag(p.Elements[record].Tag) || e.EndLink-e.FirstLink > 2 || e.EndBlock-e.FirstBlock > 3 ||
				e.FirstBlock < p.Elements[record].FirstBlock && p.Blocks[e.FirstBlock].Heading > 0) {
				break
			}
			record = parent
		}
		l.Rows[i].Element = record
		l.Size += p.Elements[record].Stop - p.Elements[record].Start
	}
}

func isRecordTag(tag atom.Atom) bool { return tag == atom.Li || tag == atom.Tr || tag == atom.Article }

// rate scores a list by how much its links read like headlines, and by where it stands.
func (l *List) rate(p *page.Page) float64 {
	var sum float64
	distinct := map[string]bool{}
	for _, row := range l.Rows {
		link := p.Links[row.Link]
		anchor, record := &p.Elements[link.Element], &p.Elements[row.Element]
		text := p.TextOf(link.Element)
		if distinct[link.Href] {
			continue
		}
		distinct[link.Href] = true
		size := lexicon.Size(lexicon.Head(text, 200))
		worth := float64(min(size, 50)) / 50
		worth *= math.Sqrt(worth)
		rest := record.Stop - record.Start - len(text)
		switch {
		case size < 20 && rest > 8 && (fields.IsFile(link.Href) || lexicon.Look(moreWords(), text) != "") && isRecordTag(record.Tag):
			worth = 0.6 // the title stands beside the link
		case size == 0:
			worth = 0.02
		case p.Blocks[min(anchor.FirstBlock, len(p.Blocks)-1)].Heading > 0 || anchor.End > link.Element+1 && p.Blocks[anchor.EndBlock-1].Heading > 0:
			worth = 1.5 * max(worth, 0.4)
		case anchor.FirstBlock < len(p.Blocks) && p.Blocks[anchor.FirstBlock].Size > 2*size+60:
			worth *= 0.15 // a link inside a sentence
		}
		worth *= 1 + min(float64(rest), 400)/400
		if anchor.Within&(page.Menu|page.Footer|page.Comment|page.Share|page.Notice) != 0 {
			worth *= 0.15
		} else if anchor.Within&(page.Sidebar|page.Related|page.Widget) != 0 {
			worth *= 0.4
		}
		if anchor.Hidden {
			worth *= 0.4
		}
		sum += worth
	}
	n := float64(len(l.Rows))
	if n == 0 {
		return 0
	}
	if l.underAside(p) {
		sum *= 0.5
	}
	return sum / math.Pow(n, 0.25)
}

// addStrays adds the records that stand among the list's own but differ in
// markup, such as a pinned first item. It reports whether it found any.
func (l *List) addStrays(p *page.Page) bool {
	first := l.Rows[0]
	model, anchor := &p.Elements[first.Element], &p.Elements[p.Links[first.Link].Element]
	if len(l.Rows) < 2 || model == anchor {
		return false
	}
	count := len(l.Rows)
	known := map[int]bool{}
	for _, row := range l.Rows {
		for element := row.Element; element != 0 && !known[element]; element = p.Elements[element].Parent {
			known[element] = true
		}
	}
	for sibling := range p.Children(model.Parent) {
		e := &p.Elements[sibling]
		if known[sibling] || e.Tag != model.Tag || e.Hints&^model.Hints&(page.Chrome|page.Pager) != 0 || e.EndLink-e.FirstLink > 2*(model.EndLink-model.FirstLink) {
			continue
		}
		for link := e.FirstLink; link < e.EndLink; link++ {
			a := &p.Elements[p.Links[link].Element]
			if a.Depth == anchor.Depth && p.Elements[a.Parent].Tag == p.Elements[anchor.Parent].Tag && stem(&p.Elements[a.Parent]) == stem(&p.Elements[anchor.Parent]) &&
				a.Stop-a.Start >= 16 && page.Navigates(p.Links[link].Href) {
				l.Rows = append(l.Rows, Row{Link: link, Element: sibling})
				break
			}
		}
	}
	slices.SortFunc(l.Rows, func(a, b Row) int { return a.Link - b.Link })
	return len(l.Rows) > count
}
