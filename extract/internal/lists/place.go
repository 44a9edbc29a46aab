package lists

import (
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var asideCue = lexicon.Cue("aside")

// situate notes what stands around a list.
func (l *List) situate(p *page.Page, pager Pager) {
	first := &p.Elements[l.Rows[0].Element]
	beside := first.Within&(page.Sidebar|page.Related) != 0 || l.underAside(p)
	if above := l.Above(p); above >= 0 && first.Within&page.Chrome == 0 && (l.hasHeadlines(p) || len(l.Rows) > 1 && isRecordTag(first.Tag) && len(p.Links) < 2*len(l.Rows)+8 && l.isNumbered(p)) {
		b := &p.Blocks[above]
		l.Led = (b.Heading == 1 || b.Heading == 2 && !beside) && b.Linked == 0 && !fields.IsFile(p.Links[l.Rows[0].Link].Href)
	}
	// A pager above a sidebar, or past the next heading, is the main list's.
	if l.Paged = l.endsAt(p, pager); l.Paged && beside {
		end, at := p.Elements[l.Rows[len(l.Rows)-1].Element].EndBlock, p.Elements[pager.Element].FirstBlock
		l.Paged = end-1 <= at && !slices.ContainsFunc(p.Blocks[min(end, at):at], func(b page.Block) bool { return b.Heading > 0 })
	}
	l.Aside = beside && !l.Paged && !l.Led
}

// Above returns the block before the first row, or -1.
func (l *List) Above(p *page.Page) int { return p.Elements[l.Rows[0].Element].FirstBlock - 1 }

// underAside reports whether the line above calls the list a side matter, and is not the page's own title.
func (l *List) underAside(p *page.Page) bool {
	if l.Above(p) < 0 {
		return false
	}
	b := &p.Blocks[l.Above(p)]
	return b.Size < 24 && b.Linked == 0 && b.Heading != 1 && asideCue(b.Text) && !strings.Contains(p.Title, b.Text)
}

// hasHeadlines reports whether the links are, on average, longer than a menu's.
func (l *List) hasHeadlines(p *page.Page) bool {
	size := 0
	for _, row := range l.Rows {
		size += lexicon.Size(lexicon.Head(p.TextOf(p.Links[row.Link].Element), 200))
	}
	return size >= 17*len(l.Rows)
}

// isNumbered reports whether every row's address has a digit, as documents' do and a menu's seldom.
func (l *List) isNumbered(p *page.Page) bool {
	return !slices.ContainsFunc(l.Rows, func(row Row) bool { return !strings.ContainsAny(path.Base(p.Links[row.Link].Href), "0123456789") })
}

// sections counts the runs of rows that have a heading of their own, other than a date.
func (l *List) sections(p *page.Page) (count int) {
	if l.Aside || len(l.Rows) < 2 || !l.hasHeadlines(p) {
		return 0
	}
	end := 0
	for _, row := range l.Rows {
		e := &p.Elements[row.Element]
		if above := e.FirstBlock - 1; above >= end && p.Blocks[above].Heading > 0 && p.Blocks[above].Size < 40 && !strings.ContainsAny(p.Blocks[above].Text, "0123456789") {
			count++
		}
		end = e.EndBlock
	}
	return count
}

func (l *List) endsAt(p *page.Page, pager Pager) bool {
	if pager.Element == 0 || len(l.Rows) < 2 && !l.Led && !isRecordTag(p.Elements[l.Rows[0].Element].Tag) {
		return false
	}
	at, first, last := p.Elements[pager.Element].Start, &p.Elements[l.Rows[0].Element], &p.Elements[l.Rows[len(l.Rows)-1].Element]
	// Above, it must also be near in the tree: a sidebar often follows the pager.
	return at >= last.Stop && at-last.Stop < 150+l.Size/len(l.Rows)/2 || at <= first.Start && first.Start-at < 60 && first.Depth-p.Elements[p.Common(pager.Element, l.Element)].Depth <= 2
}

// Blocks bounds the blocks of the list's rows.
func (l *List) Blocks(p *page.Page) (first, end int) {
	return p.Elements[l.Rows[0].Element].FirstBlock, p.Elements[l.Rows[len(l.Rows)-1].Element].EndBlock
}

// IsMostlyDated reports whether more than half of the rows have a date.
func (l *List) IsMostlyDated() bool { return l.Dated*2 > len(l.Rows) }
