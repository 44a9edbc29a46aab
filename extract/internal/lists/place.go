package lists

import (
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// situate notes what stands around a list.
func (l *List) situate(p *page.Page, pager Pager) {
	beside := l.first(p).In(page.Sidebar|page.Related) || l.underAside(p)
	l.Led = l.followsMainHeading(p, beside) && l.leadsToDocuments(p)
	l.Paged = l.adjoins(p, pager)
	if l.Paged && (beside || l.precedes(p, pager)) {
		l.Paged = l.ownsPager(p, pager)
	}
	l.Aside = beside && !l.Paged && !l.Led
}

func (l *List) followsMainHeading(p *page.Page, beside bool) bool {
	if l.Above(p) < 0 || l.first(p).In(page.Chrome) {
		return false
	}
	b := &p.Blocks[l.Above(p)]
	return b.Linked == 0 && (b.Heading == 1 || b.Heading == 2 && !beside)
}

// leadsToDocuments reports whether the links are neither a menu nor a document's files.
func (l *List) leadsToDocuments(p *page.Page) bool {
	const frameLinks = 8
	if fields.IsFile(p.Links[l.Rows[0].Link].Href) {
		return false
	}
	fillsPage := len(l.Rows) > 1 && len(p.Links) < 2*len(l.Rows)+frameLinks
	return l.HasHeadlines(p) || fillsPage && isRecordTag(l.first(p).Tag) && l.isNumbered(p)
}

// isAnchored reports whether the page itself points to the list: by its main heading, its title or its pager.
func (l *List) isAnchored(p *page.Page, pager Pager) bool {
	const nameSize = 60
	if l.Aside || l.first(p).In(page.Chrome) {
		return false
	}
	if l.Paged && l.precedes(p, pager) {
		return true
	}
	if l.Above(p) < 0 || !l.HasHeadlines(p) && !l.isNumbered(p) || fields.IsFile(p.Links[l.Rows[0].Link].Href) {
		return false
	}
	above := &p.Blocks[l.Above(p)]
	opensTitle := above.Size < nameSize && len(above.Text) > 3 && strings.HasPrefix(p.Title, above.Text)
	return above.Linked == 0 && (above.Heading == 1 || opensTitle)
}

func (l *List) precedes(p *page.Page, pager Pager) bool {
	return l.last(p).Stop <= p.Elements[pager.Element].Start
}

// flanks reports whether a list is a short one outside the box that holds another and its heading.
func (l *List) flanks(p *page.Page, main *List) bool {
	const maxRows = 20
	heading := p.Blocks[max(main.Above(p), 0)].Element
	box := p.Common(heading, main.Element)
	return len(l.Rows) <= maxRows && !p.Contains(box, l.Element) && !p.Contains(l.Element, box)
}

// ownsPager reports whether a pager follows a list with no heading between. One
// above a sidebar, or past the next heading, is the main list's.
func (l *List) ownsPager(p *page.Page, pager Pager) bool {
	end, at := l.last(p).EndBlock, p.Elements[pager.Element].FirstBlock
	if at < end-1 {
		return false
	}
	return !slices.ContainsFunc(p.Blocks[min(end, at):at], func(b page.Block) bool { return b.Heading > 0 })
}

var asideCue = lexicon.Cue("aside")

// underAside reports whether the line above calls the list a side matter, and is not the page's own title.
func (l *List) underAside(p *page.Page) bool {
	const labelSize = 32
	if l.Above(p) < 0 {
		return false
	}
	b := &p.Blocks[l.Above(p)]
	isLabel := b.Size < labelSize && b.Linked == 0 && b.Heading != 1
	return isLabel && asideCue(b.Text) && !strings.Contains(p.Title, b.Text)
}

// HasHeadlines reports whether the links are, on average, longer than a menu's.
func (l *List) HasHeadlines(p *page.Page) bool {
	const headlineSize = 17
	size := 0
	for _, row := range l.Rows {
		size += lexicon.Size(lexicon.Head(p.TextOf(row.anchor(p)), 200))
	}
	return size >= headlineSize*len(l.Rows)
}

// isNumbered reports whether every row's address has a digit, as documents' do and a menu's seldom.
func (l *List) isNumbered(p *page.Page) bool {
	for _, row := range l.Rows {
		if !lexicon.HasDigit(path.Base(p.Links[row.Link].Href)) {
			return false
		}
	}
	return true
}

// sections counts the runs of rows that have a heading of their own, other than a date.
func (l *List) sections(p *page.Page) (count int) {
	const headingSize = 40
	if l.Aside || len(l.Rows) < 2 || !l.HasHeadlines(p) {
		return 0
	}
	previousEnd := 0
	for _, row := range l.Rows {
		e := &p.Elements[row.Element]
		if e.FirstBlock > previousEnd {
			above := &p.Blocks[e.FirstBlock-1]
			if above.Heading > 0 && above.Size < headingSize && !lexicon.HasDigit(above.Text) {
				count++
			}
		}
		previousEnd = e.EndBlock
	}
	return count
}

// adjoins reports whether the pager stands right below the list or right above it.
func (l *List) adjoins(p *page.Page, pager Pager) bool {
	const gapBelow, gapAbove, maxDepth = 150, 60, 2
	first, last := l.first(p), l.last(p)
	isStrayLink := len(l.Rows) < 2 && !l.Led && !isRecordTag(first.Tag)
	if pager.Element == 0 || isStrayLink {
		return false
	}
	at := p.Elements[pager.Element].Start
	halfRow := l.Size / len(l.Rows) / 2
	if last.Stop <= at && at < last.Stop+gapBelow+halfRow {
		return true
	}
	// Above, it must also be near in the tree: a sidebar often follows the pager.
	isAbove := first.Start-gapAbove < at && at <= first.Start
	return isAbove && first.Depth-p.Elements[p.Common(pager.Element, l.Element)].Depth <= maxDepth
}
