package content

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
)

// Text writes the kept blocks one a line. The cells of a table's row share a
// line, with tabs between them.
func Text(p *page.Page, keep []bool) string {
	var text strings.Builder
	size := 0
	for i := range p.Blocks {
		if keep[i] {
			size += len(p.Blocks[i].Text) + 1
		}
	}
	text.Grow(size)
	previous := -1
	for i := range p.Blocks {
		if !keep[i] {
			continue
		}
		if previous >= 0 {
			text.WriteString(separator(p, &p.Blocks[previous], &p.Blocks[i]))
		}
		text.WriteString(p.Blocks[i].Text)
		previous = i
	}
	return text.String()
}

// separator returns what stands between two blocks: a line break or, within a
// row, a tab for each cell's end, so that an empty cell shifts no value to another column.
func separator(p *page.Page, previous, next *page.Block) string {
	row := dataRow(p, next)
	if row == 0 || next.Cell == previous.Cell || row != dataRow(p, previous) {
		return "\n"
	}
	tabs := 0
	for cell := previous.Cell; cell < next.Cell; cell = p.Elements[cell].End {
		if p.Elements[cell].IsCell() && !p.Elements[cell].Hidden {
			tabs++
		}
	}
	return strings.Repeat("\t", max(tabs, 1))
}

// dataRow returns the table row of a block, or 0 when its table only lays the page out.
func dataRow(p *page.Page, b *page.Block) int {
	if b.Cell == 0 {
		return 0
	}
	const maxCellLines = 6
	cell := &p.Elements[b.Cell]
	isOnlyCell := b.Cell == cell.Parent+1 && cell.End == p.Elements[cell.Parent].End
	if cell.Blocks() > maxCellLines || isOnlyCell {
		return 0
	}
	return cell.Parent
}

// Markdown writes the kept blocks with their headings, lists, quotations, tables and links.
func Markdown(p *page.Page, keep []bool) string {
	var out strings.Builder
	numbers := map[int]int{} // items written so far, by list
	lastItem := 0
	for i := 0; i < len(p.Blocks); i++ {
		if !keep[i] {
			continue
		}
		b := &p.Blocks[i]
		item, indent, quoted := enclosure(p, b.Element)
		if out.Len() > 0 && (item == 0 || lastItem == 0) {
			out.WriteByte('\n')
		}
		switch row := dataRow(p, b); {
		case row != 0:
			i = writeTable(&out, p, keep, i) - 1
		case p.Elements[b.Element].Tag == atom.Pre:
			for ; i < p.Elements[b.Element].EndBlock; i++ {
				out.WriteString("    " + p.Blocks[i].Text + "\n")
			}
			i--
		case b.Heading > 0:
			out.WriteString(strings.Repeat("#", max(b.Heading, 2)) + " " + inline(p, b) + "\n")
		case item != 0:
			marker := "- "
			if list := p.Elements[item].Parent; item == lastItem {
				marker = "    "
			} else if p.Elements[list].Tag == atom.Ol {
				numbers[list]++
				marker = strconv.Itoa(numbers[list]) + ". "
			}
			out.WriteString(strings.Repeat("    ", indent) + marker + inline(p, b) + "\n")
		case quoted:
			out.WriteString("> " + inline(p, b) + "\n")
		default:
			out.WriteString(inline(p, b) + "\n")
		}
		lastItem = item
	}
	return out.String()
}

// enclosure returns the list item around an element, how deep its list is nested, and whether it is quoted.
func enclosure(p *page.Page, element int) (item, indent int, quoted bool) {
	for range 8 {
		switch e := &p.Elements[element]; {
		case e.Tag == atom.Li && item == 0:
			item = element
		case e.Tag == atom.Li:
			indent++
		case e.Tag == atom.Blockquote:
			quoted = true
		}
		element = p.Elements[element].Parent
	}
	return item, indent, quoted
}

// writeTable writes the rows from that of block first on, and returns the block after them.
func writeTable(out *strings.Builder, p *page.Page, keep []bool, first int) int {
	table := func(row int) int {
		section := p.Elements[row].Parent
		return p.Elements[section].Parent
	}
	start := dataRow(p, &p.Blocks[first])
	var rows [][]string
	columns, next := 0, first
	for next < len(p.Blocks) {
		row := dataRow(p, &p.Blocks[next])
		if row == 0 || table(row) != table(start) {
			break
		}
		var cells []string
		for cell := range p.Children(row) {
			var lines []string
			for i := max(p.Elements[cell].FirstBlock, next); i < p.Elements[cell].EndBlock; i++ {
				if keep[i] {
					lines = append(lines, inline(p, &p.Blocks[i]))
				}
			}
			span, _ := strconv.Atoi(page.Attr(p.Elements[cell].Node, "colspan"))
			cells = append(append(cells, strings.Join(lines, " ")), make([]string, min(max(span-1, 0), 20))...)
		}
		if strings.Join(cells, "") != "" {
			rows, columns = append(rows, cells), max(columns, len(cells))
		}
		next = p.Elements[row].EndBlock
	}
	for i, cells := range rows {
		if i == 0 {
			cells = append(cells, make([]string, columns-len(cells))...)
		}
		out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		if i == 0 {
			out.WriteString(strings.Repeat("| --- ", columns) + "|\n")
		}
	}
	return next
}

var (
	markdownSigns = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "<", `\<`, "|", `\|`, "&", `\&`)
	addressSigns  = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", "|", "%7C")
)

// Escape keeps a line of a page's text from being read as Markdown or HTML.
func Escape(line string) string {
	line = markdownSigns.Replace(line)
	if line != "" && strings.Contains("#>-+=~", line[:1]) {
		return `\` + line
	}
	return line
}

// Link writes a Markdown link.
func Link(text, address string) string {
	return "[" + Escape(text) + "](" + addressSigns.Replace(address) + ")"
}

// inline writes a block's text with its links.
func inline(p *page.Page, b *page.Block) string {
	if b.Linked == 0 {
		return Escape(b.Text)
	}
	var out strings.Builder
	done, end := b.Start, b.Start+len(b.Text)
	for _, run := range p.Runs[b.FirstRun:b.EndRun] {
		anchor := &p.Elements[run.Element]
		for up := 0; up < 4 && anchor.Tag != atom.A; up++ {
			anchor = &p.Elements[anchor.Parent]
		}
		if anchor.Tag != atom.A || run.Start < done {
			continue
		}
		if address := p.Resolve(p.Links[anchor.FirstLink].Href); address != "" {
			stop := min(anchor.Stop, end)
			out.WriteString(Escape(p.Text[done:run.Start]) + Link(p.Text[run.Start:stop], address))
			done = stop
		}
	}
	return out.String() + Escape(p.Text[done:end])
}
