// Package lists finds a page's main list of links and its pager.
package lists

import (
	"cmp"
	"math"
	"slices"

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
	// flanking is set beside a list that the page itself points to.
	flanking bool
}

// Row is one record of a list.
type Row struct {
	// Link indexes Page.Links; Element is the whole record.
	Link, Element int
	Date          string
}

// anchor returns the element of the row's link.
func (r Row) anchor(p *page.Page) int { return p.Links[r.Link].Element }

func (l *List) first(p *page.Page) *page.Element { return &p.Elements[l.Rows[0].Element] }
func (l *List) last(p *page.Page) *page.Element  { return &p.Elements[l.Rows[len(l.Rows)-1].Element] }

// Above returns the block before the first row, or -1.
func (l *List) Above(p *page.Page) int { return l.first(p).FirstBlock - 1 }

// Blocks bounds the blocks of the list's rows.
func (l *List) Blocks(p *page.Page) (first, end int) {
	return l.first(p).FirstBlock, l.last(p).EndBlock
}

// IsMostlyDated reports whether more than half of the rows have a date.
func (l *List) IsMostlyDated() bool { return l.Dated*2 > len(l.Rows) }

var (
	pagerWords = lexicon.Table("pager")
	moreWords  = lexicon.Table("more")
)

// saysMore reports whether a link's text is just "read more", "download" or the like.
func saysMore(text string) bool { return lexicon.Look(moreWords(), text) != "" }

// The factors of a list's score.
const (
	datedBonus = 3
	pagedBonus = 2.5
	// asidePenalty puts a sidebar's list below any other, where the page has a clear main one.
	asidePenalty = 1000
	// flankPenalty lets a few rows under the page's heading beat a longer column of undated links.
	flankPenalty = 20
)

// Find returns the list that is most like a page's main one, or nil, and all that it was chosen from.
func Find(p *page.Page, pager Pager, calendar fields.Calendar) (best *List, candidates []*List) {
	candidates = findCandidates(p, pager)
	best = bestWithDates(p, candidates, calendar)
	if best == nil {
		return nil, nil
	}
	for _, list := range candidates {
		overlaps := p.Contains(best.Element, list.Element) || p.Contains(list.Element, best.Element)
		if !overlaps {
			best.Rival = max(best.Rival, list.Score)
		}
	}
	if best.addStrays(p) {
		best.readDates(p, calendar)
	}
	return best, candidates
}

// Complete readies a candidate to be the main list, as Find does with the best.
func (l *List) Complete(p *page.Page, calendar fields.Calendar) {
	l.addStrays(p)
	l.readDates(p, calendar)
}

// findCandidates returns the page's lists, the best first, before their dates count.
func findCandidates(p *page.Page, pager Pager) []*List {
	var candidates []*List
	columns, hasMain := 0, false
	for _, links := range groupLinks(p) {
		list := newList(p, links)
		list.Score = list.rate(p)
		if list.Score == 0 {
			continue
		}
		list.situate(p, pager)
		if list.Paged {
			list.Score *= pagedBonus
		}
		columns += list.sections(p)
		hasMain = hasMain || list.isClearlyMain(p)
		candidates = append(candidates, list)
	}
	anchored := bestAnchored(p, pager, candidates)
	for _, list := range candidates {
		list.Columns = columns
		if anchored != nil && !list.isAnchored(p, pager) && list.flanks(p, anchored) {
			list.flanking = true
		}
		if list.Aside && hasMain {
			list.Score /= asidePenalty
		}
	}
	slices.SortStableFunc(candidates, func(a, b *List) int { return cmp.Compare(b.Score, a.Score) })
	return candidates
}

// bestAnchored returns the best of the lists that the page itself points to, or nil.
func bestAnchored(p *page.Page, pager Pager, candidates []*List) (best *List) {
	for _, list := range candidates {
		if (best == nil || list.Score > best.Score) && list.isAnchored(p, pager) {
			best = list
		}
	}
	return best
}

func (l *List) isClearlyMain(p *page.Page) bool {
	const severalRows, fewLinks = 5, 80
	isLongEnough := len(l.Rows) >= severalRows || len(p.Links) < fewLinks
	return (l.Led || l.Paged) && isLongEnough
}

// bestWithDates reads the dates of the candidates that could still win, and returns the winner.
func bestWithDates(p *page.Page, candidates []*List, calendar fields.Calendar) *List {
	const contenders = 6
	var best *List
	for _, list := range candidates[:min(len(candidates), contenders)] {
		floor := list.datedFloor(p)
		if best != nil && max(list.Score, floor)*datedBonus < best.Score {
			continue
		}
		list.readDates(p, calendar)
		dated := float64(list.Dated) / float64(len(list.Rows))
		list.Score = max(list.Score, floor*dated) * (1 + (datedBonus-1)*dated)
		if list.flanking && !list.IsMostlyDated() {
			list.Score /= flankPenalty
		}
		if best == nil || list.Score > best.Score {
			best = list
		}
	}
	return best
}

// datedFloor returns what the rows are worth if they have dates, however short their titles.
func (l *List) datedFloor(p *page.Page) float64 {
	const rowWorth, longestRow = 0.4, 200
	first := l.first(p)
	if l.Aside || first.In(page.Chrome|page.Widget) || first.Bytes() >= longestRow {
		return 0
	}
	return rowWorth * math.Pow(float64(len(l.Rows)), 0.75)
}

// rate scores a list by how much its links read like headlines, and by where it stands.
func (l *List) rate(p *page.Page) float64 {
	if len(l.Rows) == 0 {
		return 0
	}
	var sum float64
	seen := map[string]bool{}
	for _, row := range l.Rows {
		href := p.Links[row.Link].Href
		if !seen[href] {
			seen[href] = true
			sum += row.worth(p)
		}
	}
	if l.underAside(p) {
		sum /= 2
	}
	// More rows count for more, but less than in proportion.
	return sum / math.Pow(float64(len(l.Rows)), 0.25)
}

// worth rates a row by its link's text, by what else it says, and by where it stands.
func (r Row) worth(p *page.Page) float64 {
	const fullExcerpt = 400 // bytes
	anchor := &p.Elements[r.anchor(p)]
	rest := p.Elements[r.Element].Bytes() - len(p.TextOf(r.anchor(p)))
	worth := r.titleWorth(p, rest)
	worth *= 1 + min(float64(rest), fullExcerpt)/fullExcerpt
	if anchor.In(page.Menu | page.Footer | page.Comment | page.Share | page.Notice) {
		worth *= 0.15
	} else if anchor.In(page.Sidebar | page.Related | page.Widget) {
		worth *= 0.4
	}
	if anchor.Hidden {
		worth *= 0.4
	}
	return worth
}

// titleWorth is 1 for a plain link as long as a headline. Rest is the length of the row's other text.
func (r Row) titleWorth(p *page.Page, rest int) float64 {
	const headlineSize, buttonSize, shortestTitle = 50, 20, 9
	link := p.Links[r.Link]
	anchor, text := &p.Elements[link.Element], p.TextOf(link.Element)
	size := lexicon.Size(lexicon.Head(text, 200))
	mayBeButton := size < buttonSize && rest >= shortestTitle && isRecordTag(p.Elements[r.Element].Tag)
	if mayBeButton && (fields.IsFile(link.Href) || saysMore(text)) {
		return 0.6 // the title stands beside the link
	}
	if size == 0 {
		return 0.02
	}
	worth := float64(min(size, headlineSize)) / headlineSize
	worth *= math.Sqrt(worth)
	line := &p.Blocks[min(anchor.FirstBlock, len(p.Blocks)-1)]
	wrapsHeading := anchor.End > link.Element+1 && p.Blocks[anchor.EndBlock-1].Heading > 0
	inSentence := line.Size > 2*size+60
	switch {
	case line.Heading > 0, wrapsHeading:
		return 1.5 * max(worth, 0.4)
	case inSentence:
		return 0.15 * worth
	}
	return worth
}
