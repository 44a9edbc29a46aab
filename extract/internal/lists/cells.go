package lists

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// maxCells bounds the parts of a row that are read.
const maxCells = 16

// cells returns what a row says of its document beyond the title and the day:
// its number, issuer, status or date of issue. Under a column's heading a value
// reads "heading: value". A changed row makes a crawler fetch the document
// again, so only values known to be steady are taken, never a count or an ordinal.
func (r Row) cells(p *page.Page, calendar fields.Calendar, names fields.Names, title string) []string {
	record := &p.Elements[r.Element]
	var cells []string
	add := func(name, value string) {
		if value == "" || len(value) > 200 || strings.Contains(title, strings.TrimRight(value, ".…")) {
			return
		}
		if before, after, found := strings.Cut(strings.Replace(value, "：", ":", 1), ":"); found && names.Known(before) != "" {
			name, value = before, strings.TrimSpace(after)
		}
		switch key := names.Meaning(name, value); {
		case key == "number", key == "issuer", key == "publisher", key == "status", key == "issued" && isFullDate(value, calendar), key != "" && names.IsOwn(name):
			if !fields.SaysNone(value) {
				cells = append(cells, name+": "+value)
			}
		case key == "" && (fields.IsNumber(value) || fields.NamesBody(value)):
			cells = append(cells, value)
		}
	}
	if record.Tag != atom.Tr {
		runs := p.RunsIn(record.Start, record.Stop)
		name := ""
		for _, run := range runs[:min(len(runs), maxCells)] {
			if text := p.Text[run.Start:run.Stop]; names.Known(text) != "" {
				name = strings.TrimRight(text, ":： ")
			} else {
				add(name, text)
				name = ""
			}
		}
		return cells
	}
	headings, column := columnHeadings(p, r.Element), 0
	for cell := range p.Children(r.Element) {
		if column < len(headings) {
			add(headings[column], page.Squeeze(p.TextOf(cell)))
		} else if column < maxCells {
			add("", page.Squeeze(p.TextOf(cell)))
		}
		column++
	}
	return cells
}

func isFullDate(text string, calendar fields.Calendar) bool {
	dates := calendar.Find(text)
	return len(dates) == 1 && !dates[0].Inferred
}

// columnHeadings returns the cells of the first row of a row's table, unless that is a record too.
func columnHeadings(p *page.Page, row int) []string {
	table := p.Elements[row].Parent
	if p.Elements[table].Tag != atom.Table {
		table = p.Elements[table].Parent
	}
	for first := table; first < min(row, table+maxCells); first++ {
		if e := &p.Elements[first]; e.Tag == atom.Tr && (e.FirstLink == e.EndLink || p.Elements[first+1].Tag == atom.Th) {
			var headings []string
			for cell := range p.Children(first) {
				if headings = append(headings, page.Squeeze(lexicon.Head(p.TextOf(cell), 90))); len(headings) == maxCells {
					break
				}
			}
			return headings
		}
	}
	return nil
}
