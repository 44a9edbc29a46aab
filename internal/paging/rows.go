package paging

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/reader"
)

// rowSet keeps rows in order, each URL once.
type rowSet struct {
	rows []document.Item
	urls map[string]bool
}

// add returns those of the rows that are new.
func (s *rowSet) add(rows []document.Item) []document.Item {
	if s.urls == nil {
		s.urls = map[string]bool{}
	}
	before := len(s.rows)
	for _, row := range rows {
		if !s.urls[row.URL] {
			s.urls[row.URL] = true
			s.rows = append(s.rows, row)
		}
	}
	return s.rows[before:]
}

// count returns how many of the rows are in the set.
func (s *rowSet) count(rows []document.Item) (n int) {
	for _, row := range rows {
		if s.urls[row.URL] {
			n++
		}
	}
	return n
}

func addressesOf(rows []document.Item) []string {
	addresses := make([]string, len(rows))
	for i, row := range rows {
		addresses[i] = row.URL
	}
	return addresses
}

func sameRows(a, b []document.Item) bool { return slices.Equal(addressesOf(a), addressesOf(b)) }

// rowShape is that of the addresses of the list's rows, or "" before there are any.
func (l *list) rowShape() string {
	if l.Cursor.RowShape != "" || l.page == nil || len(l.page.Items) == 0 {
		return l.Cursor.RowShape
	}
	return engine.URLShape(l.page.Items[len(l.page.Items)-1].URL)
}

// areAlike reports whether some rows could be more of a list.
func areAlike(rows []document.Item, shape string) bool {
	hasShape := func(row document.Item) bool { return shape == "" || engine.URLShape(row.URL) == shape }
	return reader.Dated(rows) > 0 || slices.ContainsFunc(rows, hasShape)
}

// findRows gives the page all of its rows.
func (l *list) findRows() {
	if l.pass.Expect == reader.FurtherPage && l.page.IsHTML() && l.page.Obstacle == "" {
		l.page.Items = furtherRows(l.page, l.Cursor.RowShape)
		if l.isOtherPage() {
			l.page.Items = nil
		}
		if len(l.page.Items) > 0 {
			l.page.ShowRows(l.page.Items)
		}
		return
	}
	completeRows(l.page)
	if l.pass.Expect.IsList() { // a whole site's links are all followed anyway
		addStrayRows(l.page)
	}
}

// isOtherPage reports whether a further page has neither the list's title nor rows like its dated ones, as a notice with some links has not.
func (l *list) isOtherPage() bool {
	wasDated := l.Cursor.Newest != ""
	return wasDated && l.page.Records == nil && !areAlike(l.page.Items, l.Cursor.RowShape) && lookOf(l.page.Response) != l.Cursor.Look
}

// furtherRows returns the rows of a further page. A last one may be too short to look like a list, or shorter than a menu beside it.
func furtherRows(page *reader.Page, shape string) []document.Item {
	if page.Records != nil || areAlike(page.Items, shape) {
		completeRows(page)
		return page.Items
	}
	dated := engine.DatedRecords(page.Response.Body, records.Options{Base: page.Response.URL, ContentType: page.Response.ContentType()})
	p := page.Page()
	if len(dated) > 0 || p == nil {
		return dated
	}
	var alike, own []document.Item
	for _, link := range p.Links {
		row := document.Item{URL: p.Resolve(link.Href), Title: engine.Squeeze(p.TextOf(link.Element))}
		if p.Elements[link.Element].Within&(engine.Chrome|engine.Header|engine.Pager) != 0 || row.URL == "" {
			continue
		}
		if engine.URLShape(row.URL) == shape {
			alike = append(alike, row)
		}
		if at := slices.Index(addressesOf(page.Items), row.URL); at >= 0 {
			own = append(own, page.Items[at])
		}
	}
	var rows rowSet
	if len(alike) == 0 { // addresses made of words have no shape in common
		return rows.add(own)
	}
	return rows.add(alike)
}

// anchorsOf returns, for each row that the page links to, the link that stands deepest in the list.
func anchorsOf(p *engine.Page, rows []document.Item) map[string]int {
	var wanted rowSet
	wanted.add(rows)
	byDepth := map[int]map[string]int{}
	best := 0
	for _, link := range p.Links {
		address := p.Resolve(link.Href)
		if !wanted.urls[address] {
			continue
		}
		// A sidebar may link to some of the rows too, at another depth.
		depth := p.Elements[link.Element].Depth
		if byDepth[depth] == nil {
			byDepth[depth] = map[string]int{}
		}
		byDepth[depth][address] = link.Element
		if len(byDepth[depth]) > len(byDepth[best]) {
			best = depth
		}
	}
	return byDepth[best]
}

// rowElements returns, for each row, the largest element around its link that holds no other's.
func rowElements(p *engine.Page, rows []document.Item) map[string]int {
	anchors := anchorsOf(p, rows)
	holders := map[int]int{}
	for _, anchor := range anchors {
		for e := anchor; e != 0; e = p.Elements[e].Parent {
			holders[e]++
		}
	}
	for address, e := range anchors {
		isWholeRow := func() bool { return p.Elements[e].Tag == atom.Li || p.Elements[e].Tag == atom.Tr }
		for parent := p.Elements[e].Parent; holders[parent] == 1 && len(anchors) > 1 && !isWholeRow(); parent = p.Elements[e].Parent {
			e = parent
		}
		anchors[address] = e
	}
	return anchors
}

// extentOf returns the part of a page's text that its rows take.
func extentOf(p *engine.Page, rows []document.Item) (start, stop int) {
	start = len(p.Text)
	for _, e := range rowElements(p, rows) {
		start = min(start, p.Elements[e].Start)
		stop = max(stop, p.Elements[e].Stop)
	}
	return min(start, stop), stop
}
