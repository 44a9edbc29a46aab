package paging

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/script"
)

// This file finds the rows that the extractor has missed: those in another design than the list's, and those with no address.

const (
	// fewestRows is how many like elements make a list.
	fewestRows = 3
	// longestRow is that of one with a teaser, in bytes of text.
	longestRow = 1500
	// shortestTitle tells a row's title from a button's label, by engine.Size.
	shortestTitle = 15
)

func isContent(e *engine.Element) bool {
	return !e.Hidden && e.Within&(engine.Chrome|engine.Header|engine.Pager) == 0
}

// datedRow reads an element as a row. Its address is empty if only a script or a form opens it.
func datedRow(p *engine.Page, element int) (row document.Item, isRow bool) {
	e := &p.Elements[element]
	size := e.Stop - e.Start
	if !isContent(e) || size < shortestTitle || size > longestRow {
		return row, false
	}
	opens := engine.Attr(e.Node, "onclick") != ""
	for _, link := range p.Links[e.FirstLink:e.EndLink] {
		text, address := engine.Squeeze(p.TextOf(link.Element)), p.Resolve(link.Href)
		if !engine.Navigates(link.Href) {
			opens = opens || engine.Size(text) >= shortestTitle && hasHandler(&p.Elements[link.Element])
		} else if address != "" && (row.URL == "" || len(text) > len(row.Title)) {
			row.URL, row.Title = address, text
		}
	}
	if kept := script.RowAddress(e.Node); row.URL == "" && kept != "" {
		row.URL = p.Resolve(kept)
	}
	if row.URL == "" && !opens {
		return row, false
	}
	hasNoLink := e.Links() == 0
	for _, block := range p.Blocks[e.FirstBlock:e.EndBlock] {
		if (block.Heading > 0 || hasNoLink) && len(block.Text) > len(row.Title) { // a link may only say "Read more"
			row.Title = block.Text
		}
	}
	row.Date, isRow = fields.Date(p.TextOf(element))
	return row, isRow
}

// takeDatedSiblings makes a list of a source's own page that is mostly dated entries, though it was read as one text.
func (l *list) takeDatedSiblings() {
	p := l.page.Page()
	if p == nil || l.pass.Expect != reader.FirstPage || l.page.PageType != document.Detail || l.page.Obstacle != "" {
		return
	}
	for parent := range p.Elements {
		var rows rowSet
		closed, size := 0, 0
		for child := range p.Children(parent) {
			row, isRow := datedRow(p, child)
			switch {
			case isRow && row.URL == "":
				closed++
			case isRow && engine.Size(row.Title) >= shortestTitle && !linksFile(p, child):
				rows.add([]document.Item{row})
			default:
				continue
			}
			if strings.Contains(l.page.Text, row.Title) { // unlike those of a box beside an article
				size += p.Elements[child].Stop - p.Elements[child].Start
			}
		}
		if len(rows.rows)+closed >= fewestRows && 3*size >= 2*len(l.page.Text) {
			l.page.ShowRows(rows.rows)
			l.closedRows = closed
			return
		}
	}
}

// linksFile reports whether an element links to a file. Dated files under a text are a document's attachments.
func linksFile(p *engine.Page, element int) bool {
	e := &p.Elements[element]
	return slices.ContainsFunc(p.Links[e.FirstLink:e.EndLink], func(link engine.Anchor) bool { return engine.AnnouncesFile(p, link) })
}

// countClosedRows counts the dated entries among a list's rows that have no address.
func countClosedRows(page *reader.Page) (closed int) {
	p := page.Page()
	if p == nil || page.Records != nil || len(p.Handlers) == 0 && !slices.ContainsFunc(p.Links, callsScript) {
		return 0
	}
	parents := map[int]bool{}
	for _, element := range rowElements(p, page.Items) {
		parents[p.Elements[element].Parent] = true
	}
	for parent := range parents {
		for child := range p.Children(parent) {
			if row, isRow := datedRow(p, child); isRow && row.URL == "" {
				closed++
			}
		}
	}
	return closed
}

func callsScript(link engine.Anchor) bool { return link.Href != "" && !engine.Navigates(link.Href) }

// gapOfClosedRows says that some rows could not be opened, or returns "".
func (l *list) gapOfClosedRows() string {
	closed := max(l.closedRows, countClosedRows(l.page))
	if closed == 0 || l.sheet.Template != nil {
		return ""
	}
	return fmt.Sprintf("%d of the rows open only by a script or a form; add the addresses that a browser shows for them to the source's start", closed)
}

// isPlainList reports whether a page is a list in HTML whose rows no rule has named.
func isPlainList(page *reader.Page) bool {
	return page.Page() != nil && page.PageType == document.List && page.Records == nil
}

// addStrayRows adds the dated links that belong to a list and stand apart from its rows, such as a
// featured item or a second table. They are under its heading, have its rows' sort of address, and fit its order of dates.
func addStrayRows(page *reader.Page) {
	p := page.Page()
	areAllDated := len(page.Items) > 0 && reader.Dated(page.Items) == len(page.Items)
	if !isPlainList(page) || !areAllDated {
		return
	}
	start, stop := extentOf(p, page.Items)
	column := columnOf(p, start, stop)
	if column == nil {
		return
	}
	var all, before, after rowSet
	all.add(page.Items)
	shape := engine.URLShape(page.Items[len(page.Items)-1].URL)
	for _, link := range p.Links[column.FirstLink:column.EndLink] {
		e, address := &p.Elements[link.Element], p.Resolve(link.Href)
		if all.urls[address] || engine.Size(p.TextOf(link.Element)) < shortestTitle || engine.URLShape(address) != shape {
			continue
		}
		row, isRow := rowAround(p, link.Element)
		switch {
		case !isRow || row.URL != address:
		case e.Stop <= start && row.Date >= page.Items[0].Date:
			before.add([]document.Item{row})
		case e.Start >= stop && row.Date <= page.Items[len(page.Items)-1].Date:
			after.add([]document.Item{row})
		}
	}
	page.Items = slices.Concat(before.rows, page.Items, after.rows)
}

// columnOf returns the smallest element that holds some rows and the main heading above them. It is nil if that holds a menu or a sidebar too.
func columnOf(p *engine.Page, start, stop int) *engine.Element {
	heading := slices.IndexFunc(p.Elements, func(e engine.Element) bool { return e.Tag == atom.H1 && isContent(&e) })
	if heading < 0 || p.Elements[heading].Start > start {
		return nil
	}
	column := &p.Elements[heading]
	for column.Stop < stop && column.Parent != 0 {
		column = &p.Elements[column.Parent]
	}
	isFraming := func(link engine.Anchor) bool {
		within := p.Elements[link.Element].Within
		return within&(engine.Menu|engine.Footer) != 0 && within&engine.Pager == 0
	}
	if column.Tag == atom.Body || slices.ContainsFunc(p.Links[column.FirstLink:column.EndLink], isFraming) {
		return nil
	}
	return column
}

// rowAround returns the smallest dated element around a link, as a row.
func rowAround(p *engine.Page, link int) (row document.Item, isRow bool) {
	const reach = 3
	element := link
	for range reach {
		element = p.Elements[element].Parent
		row, isRow = datedRow(p, element)
		if isRow {
			return row, true
		}
	}
	return row, false
}
