package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Pair is a labelled value and the blocks that it covers. Its value may be empty.
type Pair struct {
	document.Attribute
	FirstBlock, EndBlock int
	// Marked is set when markup, and not only a colon, sets the name apart.
	Marked bool
}

const (
	maxNameSize  = 44
	maxValueSize = 700
	// maxColumns is the most names in a header row; a wider table holds data.
	maxColumns = 100
)

type pairReader struct {
	*page.Page
	names Names
	pairs []Pair
	// model is the element that held the last name in a table, and run counts the known names so far in that table.
	model *page.Element
	run   int
}

// ReadPairs returns the name/value pairs outside a page's menus and footers.
func ReadPairs(p *page.Page, names Names) []Pair {
	r := pairReader{Page: p, names: names}
	for i := 0; i < len(p.Blocks); {
		b := &p.Blocks[i]
		if p.Elements[b.Inner].Within&(page.Menu|page.Footer|page.Comment|page.Notice|page.Advert) != 0 || b.Size > maxValueSize {
			i++
			continue
		}
		next := r.headerRow(i)
		if next == i {
			next = r.nameBlock(i)
		}
		if next == i {
			r.inline(i)
			next++
		}
		i = next
	}
	return r.pairs
}

func (r *pairReader) add(name, value string, first, end int, marked bool) {
	name = cleanName(name)
	value = strings.Trim(page.Squeeze(value), " |｜:：;；,，·•/")
	if strings.Count(value, "】")+strings.Count(value, "]") > strings.Count(value, "【")+strings.Count(value, "[") {
		value = strings.TrimRight(value, "】] ")
	}
	if strings.Count(value, "）")+strings.Count(value, ")") > strings.Count(value, "（")+strings.Count(value, "(") && strings.ContainsAny(r.Blocks[first].Text, "（(") {
		if !r.isAside(first) {
			return // a parenthesis within a sentence or a title
		}
		value = strings.TrimRight(value, "）)")
	}
	if strings.Trim(value, "-—－") == "" {
		value = ""
	}
	if n := len(r.pairs); n == 0 || r.pairs[n-1].EndBlock < first {
		r.run = 0
	}
	if r.names.Known(name) != "" {
		r.run++
	}
	r.pairs = append(r.pairs, Pair{document.Attribute{Name: name, Value: strings.TrimRight(value, "【[ ")}, first, end, marked})
}

// inTable reports whether block i goes on from a table of known names. An
// unknown name is believed there if its element is like the last name's.
func (r *pairReader) inTable(i int, holder *page.Element) bool {
	return r.run >= 2 && r.pairs[len(r.pairs)-1].EndBlock == i && r.model != nil && r.model.Tag == holder.Tag && r.model.Class == holder.Class && r.model.Depth == holder.Depth
}

// isAside reports whether a block is all in parentheses.
func (r *pairReader) isAside(block int) bool {
	return strings.HasPrefix(r.Blocks[block].Text, "(") || strings.HasPrefix(r.Blocks[block].Text, "（")
}

// cleanName drops a name's colon, brackets and the spaces that pad Chinese names.
func cleanName(name string) string {
	name = strings.Trim(name, " :：【】[]［］*·•|（(")
	if first, _ := utf8.DecodeRuneInString(name); lexicon.IsHan(first) {
		return strings.ReplaceAll(name, " ", "")
	}
	return name
}

// isName reports whether text could name an attribute: short, and no sentence.
func isName(text string) bool {
	name := cleanName(text)
	return name != "" && lexicon.Size(name) <= maxNameSize && strings.Count(name, " ") <= 5 && strings.ContainsFunc(name, unicode.IsLetter) &&
		!strings.ContainsAny(name, "。，；！？!?,;:：\"“”«《=@{$€]】") && !strings.HasSuffix(name, ".") || len(name) < 8 && lexicon.Look(builtInNames(), name) != ""
}

func endsName(r rune) bool { return r == ':' || r == '：' || r == '】' || r == ']' }

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// labelled reports whether a block is nothing but a name, by its colon or the dictionary.
func (r *pairReader) labelled(b *page.Block) bool {
	return b.Size <= maxNameSize+4 && (endsInColon(b.Text) && isName(b.Text) || r.names.Known(b.Text) != "" && b.Linked == 0)
}

// headerRow reads a table of one row of names above one row of values.
func (r *pairReader) headerRow(i int) int {
	cell := r.Blocks[i].Cell
	if cell == 0 || r.Elements[cell].Parent+1 != cell {
		return i
	}
	head := r.Elements[cell].Parent
	end := r.Elements[head].EndBlock
	if r.Elements[head].FirstBlock != i || end-i < 2 || end >= len(r.Blocks) || r.Blocks[end].Cell == 0 {
		return i
	}
	row := r.Elements[r.Blocks[end].Cell].Parent
	// Words above figures are names even when nothing marks them.
	figures := end-i > 2 && !strings.ContainsFunc(lexicon.Head(r.TextOf(row), 200), unicode.IsLetter)
	for j := i; j < end; j++ {
		if b := &r.Blocks[j]; b.Size > maxNameSize || b.Bold*2 < b.Size && !r.labelled(b) && !figures {
			return i
		}
	}
	table := &r.Elements[r.Common(head, row)]
	if table.Tag != atom.Table && table.Tag != atom.Tbody || r.labelled(&r.Blocks[end]) {
		return i
	}
	if table.EndBlock > r.Elements[row].EndBlock || end-i > maxColumns {
		return table.EndBlock // a table of data, whose first column names nothing
	}
	value := row + 1
	for name := range r.Children(head) {
		if value >= r.Elements[row].End {
			break
		}
		if isName(r.TextOf(name)) {
			r.add(r.TextOf(name), r.TextOf(value), i, table.EndBlock, true)
		}
		value = r.Elements[value].End
	}
	return table.EndBlock
}

// nameBlock reads a name that has a block to itself, with its value in the
// element beside it. It returns the block after them, or i.
func (r *pairReader) nameBlock(i int) int {
	b := &r.Blocks[i]
	if b.Size > maxNameSize+4 || b.Linked*2 > b.Size && !endsInColon(b.Text) && b.Cell == 0 {
		return i
	}
	holder := b.Element
	for parent := r.Elements[holder].Parent; parent != 0 && r.Elements[parent].EndBlock-r.Elements[parent].FirstBlock == 1 && r.Elements[holder].Tag != atom.Td && r.Elements[holder].Tag != atom.Th; {
		holder, parent = parent, r.Elements[parent].Parent
	}
	e := &r.Elements[holder]
	row := &r.Elements[e.Parent]
	known := r.names.Known(b.Text) != ""
	if e.EndBlock-e.FirstBlock > 1 { // a line before a line break, or before a child block
		if i+1 < e.EndBlock && endsInColon(b.Text) && (known || b.Bold > 0 || e.EndBlock-e.FirstBlock == 2) && isName(b.Text) && !r.startsPair(&r.Blocks[i+1]) && r.Blocks[i+1].Size < 200 {
			r.add(b.Text, r.Blocks[i+1].Text, i, i+2, true)
			return i + 2
		}
		return i
	}
	isCell := e.Tag == atom.Td || e.Tag == atom.Th
	twoOfRow := e.End < row.End && row.FirstBlock == i && r.Elements[e.End].EndBlock == row.EndBlock
	marked := e.Tag == atom.Dt || e.Tag == atom.Th && row.EndBlock-row.FirstBlock == 1 || isCell && twoOfRow || twoOfRow && hasNameClass(e)
	// In a row of alternating cells, the next name is two blocks on.
	marked = marked || r.inTable(i, e) && e.Tag != atom.P || isCell && i+2 < row.EndBlock && r.labelled(&r.Blocks[i+2]) && !r.labelled(&r.Blocks[i+1]) && b.Size < 24
	named := marked || known && b.Heading == 0 || endsInColon(b.Text) && (isCell || twoOfRow)
	if !named || !isName(b.Text) {
		return i
	}
	value := e.End
	r.model = e
	if value < row.End && strings.Trim(r.TextOf(value), ":：") == "" && r.Elements[value].End < row.End && (!isCell || r.TextOf(value) != "") {
		value = r.Elements[value].End
	}
	if below := row.End; e.Tag == atom.Th && !known && row.EndBlock == i+1 && below < r.Elements[row.Parent].End && r.Elements[below].EndBlock == i+2 && r.Blocks[i+1].Bold == 0 {
		value, row = below, &r.Elements[row.Parent] // a heading cell above its one value
	}
	if value >= row.End || r.TextOf(value) == "" || r.Elements[value].FirstBlock > i+2 || r.startsPair(&r.Blocks[r.Elements[value].FirstBlock]) && (!twoOfRow || !isCell) {
		if !known {
			return i
		}
		r.add(b.Text, "", i, i+1, true)
		return i + 1
	}
	v := &r.Elements[value]
	if v.EndBlock-v.FirstBlock > 8 || lexicon.Size(r.TextOf(value)) > maxValueSize || !known && b.Linked > 0 && r.Blocks[v.FirstBlock].Linked > 0 {
		return i
	}
	r.add(b.Text, r.TextOf(value), i, v.EndBlock, true)
	return v.EndBlock
}

var nameClasses = lexicon.Words("label")

func hasNameClass(e *page.Element) bool {
	for _, word := range nameClasses() {
		if strings.Contains(e.Class, word) {
			return true
		}
	}
	return e.Tag == atom.Label
}

// startsPair reports whether a block is a name or begins with a known one.
func (r *pairReader) startsPair(b *page.Block) bool {
	colon := strings.IndexFunc(b.Text, endsName)
	first := r.Runs[b.FirstRun]
	return r.labelled(b) || colon > 0 && r.names.Known(b.Text[:colon]) != "" || first.Element != b.Inner && b.Linked == 0 && r.names.Known(r.Text[first.Start:first.Stop]) != ""
}
