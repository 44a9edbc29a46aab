package paging

import (
	"maps"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/reader"
)

// completeRows adds what a list of files has beyond one link a row: each row's further
// files, and the rows that lead only to a page. Rows that a rule has named stay as they are.
func completeRows(page *reader.Page) {
	p := page.Page()
	if p == nil || page.Records != nil || page.PageType != document.List {
		return
	}
	announcesFile := func(link engine.Anchor) bool { return engine.AnnouncesFile(p, link) }
	if !slices.ContainsFunc(p.Links, announcesFile) {
		return
	}
	elements := rowElements(p, page.Items)
	var rows rowSet
	rows.add(page.Items)
	for i, row := range page.Items {
		element, isShown := elements[row.URL]
		if !isShown {
			continue
		}
		files, isFile := filesBeside(p, element, row)
		if isFile {
			rows.add(files)
		} else if len(files) > 0 {
			rows.rows[i].Fields = maps.Collect(maps.All(row.Fields))
			rows.rows[i].Fields[reader.RowFiles] = addressesOf(files)
		}
	}
	rows.add(siblingRows(p, elements))
	page.Items = rows.rows
}

// filesBeside returns the other files that a row links to, and whether its own link is a file's.
func filesBeside(p *engine.Page, element int, row document.Item) (files []document.Item, isFile bool) {
	e := &p.Elements[element]
	var others rowSet
	for _, link := range p.Links[e.FirstLink:e.EndLink] {
		address := p.Resolve(link.Href)
		switch {
		case address == row.URL:
			isFile = isFile || engine.AnnouncesFile(p, link)
		case address != "" && engine.AnnouncesFile(p, link):
			title := engine.Squeeze(row.Title + " " + p.TextOf(link.Element))
			others.add([]document.Item{{URL: address, Title: title, Date: row.Date}})
		}
	}
	return others.rows, isFile
}

// siblingRows returns the table rows or list items that stand among a list's rows and have a link, but were not taken.
func siblingRows(p *engine.Page, elements map[string]int) (rows []document.Item) {
	taken := slices.Sorted(maps.Values(elements))
	if len(taken) == 0 {
		return nil
	}
	model := &p.Elements[taken[0]]
	if model.Tag != atom.Tr && model.Tag != atom.Li {
		return nil
	}
	_, modelHasDate := fields.Date(p.TextOf(taken[0]))
	for sibling := range p.Children(model.Parent) {
		e := &p.Elements[sibling]
		if e.Tag != model.Tag || cells(p, sibling) != cells(p, taken[0]) || slices.Contains(taken, sibling) {
			continue
		}
		row := document.Item{}
		row.Date, _ = fields.Date(p.TextOf(sibling))
		for _, link := range p.Links[e.FirstLink:e.EndLink] {
			text := engine.Squeeze(p.TextOf(link.Element))
			if address := p.Resolve(link.Href); address != "" && (row.URL == "" || len(text) > len(row.Title)) {
				row.URL, row.Title = address, text
			}
		}
		if row.URL != "" && (row.Date != "" || !modelHasDate) {
			rows = append(rows, row)
		}
	}
	return rows
}

func cells(p *engine.Page, row int) (n int) {
	for child := range p.Children(row) {
		if p.Elements[child].Tag == atom.Td {
			n++
		}
	}
	return n
}
