package paging

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/weburl"
)

// completeRows adds what a list of files has beyond one link a row: each row's further
// files, and the rows that lead only to a page. Rows that a rule has named stay as they are.
func completeRows(page *reader.Page) {
	addFiles(page, func(link engine.Anchor) bool { return engine.AnnouncesFile(page.Page(), link) })
}

// maxFileProbes is how many shapes of link in a page's rows are tried for files.
const maxFileProbes = 3

// addUnannouncedFiles completes the rows that have further links of their own, such as "Agenda" and "Minutes".
// One link of each shape is loaded, to see whether they give files.
func (l *list) addUnannouncedFiles(ctx context.Context) {
	p := l.page.Page()
	if !isPlainList(l.page) {
		return
	}
	further := furtherLinks(p, l.page.Items)
	if len(further) == 0 {
		return
	}
	givesFiles := map[string]bool{}
	isAnyFile := false
	for _, address := range further {
		shape := weburl.Shape(address)
		if _, isTried := givesFiles[shape]; !isTried && len(givesFiles) < maxFileProbes {
			givesFiles[shape] = l.pass.GivesFile(ctx, address)
			isAnyFile = isAnyFile || givesFiles[shape]
		}
	}
	if !isAnyFile {
		return
	}
	own := l.page.Items[0].URL
	if _, isTried := givesFiles[weburl.Shape(own)]; !isTried {
		givesFiles[weburl.Shape(own)] = l.pass.GivesFile(ctx, own)
	}
	addFiles(l.page, func(link engine.Anchor) bool {
		return engine.AnnouncesFile(p, link) || givesFiles[weburl.Shape(p.Resolve(link.Href))]
	})
}

// furtherLinks returns the addresses beside the rows' own that one row alone has, unlike a category's, and that announce no file.
func furtherLinks(p *engine.Page, rows []document.Item) (addresses []string) {
	var own rowSet
	own.add(rows)
	counts := map[string]int{}
	for _, element := range slices.Sorted(maps.Values(rowElements(p, rows))) {
		e := &p.Elements[element]
		if e.Links() == 1 {
			continue
		}
		for _, link := range p.Links[e.FirstLink:e.EndLink] {
			address := p.Resolve(link.Href)
			if address != "" && !own.urls[address] && !engine.AnnouncesFile(p, link) {
				addresses = append(addresses, address)
				counts[address]++
			}
		}
	}
	return slices.DeleteFunc(addresses, func(address string) bool { return counts[address] > 1 })
}

// addFiles gives each row the files beside its link.
func addFiles(page *reader.Page, isFileLink func(engine.Anchor) bool) {
	p := page.Page()
	if !isPlainList(page) {
		return
	}
	if !slices.ContainsFunc(p.Links, isFileLink) {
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
		files, isFile := filesBeside(p, element, row, isFileLink)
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
func filesBeside(p *engine.Page, element int, row document.Item, isFileLink func(engine.Anchor) bool) (files []document.Item, isFile bool) {
	e := &p.Elements[element]
	var others rowSet
	for _, link := range p.Links[e.FirstLink:e.EndLink] {
		address := p.Resolve(link.Href)
		switch {
		case address == row.URL:
			isFile = isFile || isFileLink(link)
		case address != "" && isFileLink(link):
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
