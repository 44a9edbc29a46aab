package lists

import (
	"math"
	"slices"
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
	const longest = 200 // bytes
	var cells []string
	for _, part := range r.parts(p, names) {
		repeatsTitle := strings.Contains(title, strings.TrimRight(part.value, ".…"))
		if repeatsTitle || len(part.value) > longest {
			continue
		}
		if cell := part.steadyText(calendar, names); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// part is a value in a row, with the name that its column or a label gives it, if any.
type part struct{ name, value string }

func (r Row) parts(p *page.Page, names fields.Names) []part {
	record := &p.Elements[r.Element]
	if record.Tag == atom.Tr {
		return r.tableParts(p)
	}
	var parts []part
	runs := p.RunsIn(record.Start, record.Stop)
	label := ""
	for _, run := range runs[:min(len(runs), maxCells)] {
		text := p.TextOfRun(run)
		if names.Known(text) != "" {
			label = strings.TrimRight(text, ":： ")
			continue
		}
		parts = append(parts, part{label, text})
		label = ""
	}
	return parts
}

func (r Row) tableParts(p *page.Page) []part {
	var parts []part
	for _, value := range cellTexts(p, r.Element, math.MaxInt) {
		parts = append(parts, part{value: value})
	}
	headings := columnHeadings(p, r.Element)
	for i := range min(len(parts), len(headings)) {
		parts[i].name = headings[i]
	}
	return parts
}

// steadyText returns the part as a cell of the row, or "" when it is not known to be steady.
func (c part) steadyText(calendar fields.Calendar, names fields.Names) string {
	label, rest, found := strings.Cut(strings.Replace(c.value, "：", ":", 1), ":")
	if found && names.Known(label) != "" {
		c = part{label, strings.TrimSpace(rest)}
	}
	key := names.Meaning(c.name, c.value)
	if key == "" {
		if fields.IsNumber(c.value) || fields.NamesBody(c.value) {
			return c.value
		}
		return ""
	}
	isSteady := slices.Contains([]string{"number", "issuer", "publisher", "status"}, key) || names.IsOwn(c.name)
	isDayOfIssue := key == "issued" && isFullDate(c.value, calendar)
	if (isSteady || isDayOfIssue) && !fields.SaysNone(c.value) {
		return c.name + ": " + c.value
	}
	return ""
}

func isFullDate(text string, calendar fields.Calendar) bool {
	dates := calendar.Find(text)
	return len(dates) == 1 && !dates[0].Inferred
}

// columnHeadings returns the cells of the first row of a row's table, unless that is a record too.
func columnHeadings(p *page.Page, row int) []string {
	const longestHeading = 90 // bytes
	table := p.Elements[row].Parent
	if p.Elements[table].Tag != atom.Table {
		table = p.Elements[table].Parent
	}
	for first := table; first < min(row, table+maxCells); first++ {
		e := &p.Elements[first]
		namesColumns := e.Links() == 0 || p.Elements[first+1].Tag == atom.Th
		if e.Tag == atom.Tr && namesColumns {
			return cellTexts(p, first, longestHeading)
		}
	}
	return nil
}

// cellTexts returns the first bytes of each of a table row's first cells.
func cellTexts(p *page.Page, row, bytes int) []string {
	var texts []string
	for cell := range p.Children(row) {
		if len(texts) == maxCells {
			break
		}
		texts = append(texts, page.Squeeze(lexicon.Head(p.TextOf(cell), bytes)))
	}
	return texts
}
