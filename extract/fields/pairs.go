package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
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
)

type pairReader struct {
	*page.Page
	names Names
	pairs []Pair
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
	if strings.Count(value, "）")+strings.Count(value, ")") > strings.Count(value, "（")+strings.Count(value, "(") {
		if !r.isAside(first) {
			return // a parenthesis within a sentence or a title
		}
		value = strings.TrimRight(value, "）)")
	}
	r.pairs = append(r.pairs, Pair{document.Attribute{Name: name, Value: strings.TrimRight(value, "【[ ")}, first, end, marked})
}

// isAside reports whether a block is all in parentheses.
func (r *pairReader) isAside(block int) bool {
	return strings.HasPrefix(r.Blocks[block].Text, "(") || strings.HasPrefix(r.Blocks[block].Text, "（")
}

// cleanName drops a name's colon, brackets and the spaces that pad Chinese names.
func cleanName(name string) string {
	name = strings.Trim(name, " :：【】[]［］*·•|（")
	if first, _ := utf8.DecodeRuneInString(name); lexicon.IsHan(first) {
		return strings.ReplaceAll(name, " ", "")
	}
	return name
}

// isName reports whether text could name an attribute: short, and no sentence.
func isName(text string) bool {
	name := cleanName(text)
	return name != "" && lexicon.Size(name) <= maxNameSize && strings.Count(name, " ") <= 5 && strings.ContainsFunc(name, unicode.IsLetter) &&
		!strings.ContainsAny(name, "。，；！？!?,;:：\"“”«《=@{$€") && !strings.HasSuffix(name, ".") || len(name) < 8 && lexicon.Look(builtInNames(), name) != ""
}

func isColon(r rune) bool { return r == ':' || r == '：' }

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
	if table.EndBlock > r.Elements[row].EndBlock {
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
	if !marked && !(known && b.Heading == 0) && !(endsInColon(b.Text) && (isCell || twoOfRow)) || !isName(b.Text) {
		return i
	}
	value := e.End
	if value < row.End && strings.Trim(r.TextOf(value), ":：") == "" && r.Elements[value].End < row.End && (!isCell || r.TextOf(value) != "") {
		value = r.Elements[value].End
	}
	if below := row.End; e.Tag == atom.Th && !known && row.EndBlock == i+1 && below < r.Elements[row.Parent].End && r.Elements[below].EndBlock == i+2 && r.Blocks[i+1].Bold == 0 {
		value, row = below, &r.Elements[row.Parent] // a heading cell above its one value
	}
	if value >= row.End || r.TextOf(value) == "" || r.Elements[value].FirstBlock > i+2 || r.startsPair(&r.Blocks[r.Elements[value].FirstBlock]) && !(twoOfRow && isCell) {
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
	colon := strings.IndexFunc(b.Text, isColon)
	return r.labelled(b) || colon > 0 && r.names.Known(b.Text[:colon]) != ""
}

// inline reads "name: value name: value" within one block.
func (r *pairReader) inline(i int) {
	b := &r.Blocks[i]
	text := b.Text
	var names []Span
	marked := false
	for from := 0; ; {
		at := strings.IndexFunc(text[from:], func(r rune) bool { return isColon(r) || r == '】' || r == ']' })
		if at < 0 {
			break
		}
		at += from
		sign, size := utf8.DecodeRuneInString(text[at:])
		floor := 0
		if len(names) > 0 {
			floor = names[len(names)-1].End
		}
		from = at + size
		if sign == ':' && (strings.HasPrefix(text[from:], "//") || at > 0 && from < len(text) && isDigit(text[at-1]) && isDigit(text[from])) {
			continue
		}
		if sign == '】' || sign == ']' {
			if open := strings.LastIndexAny(text[floor:at], "【["); open >= 0 && r.names.Known(text[floor+open:at]) != "" {
				names = append(names, Span{floor + open, from})
			}
		} else if start, own := r.nameStart(b, floor, at, len(names) == 0); start >= 0 {
			names, marked = append(names, Span{start, from}), marked || own
		}
	}
	if len(names) == 0 {
		r.unpunctuated(i)
	}
	for n, name := range names {
		end := len(text)
		if n+1 < len(names) {
			end = names[n+1].Start
		}
		r.add(text[name.Start:name.End], text[name.End:end], i, i+1, marked)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// nameStart finds where the name before a colon begins, or returns -1. Own is
// set when the name has an element of its own.
func (r *pairReader) nameStart(b *page.Block, floor, colon int, first bool) (start int, own bool) {
	text := b.Text
	start = -1
	for _, run := range r.Runs[b.FirstRun:b.EndRun] {
		if at := run.Start - b.Start; floor <= at && at < colon {
			start, own = at, run.Stop-b.Start <= colon+3 && b.EndRun-b.FirstRun > 1
		}
	}
	if first && isName(text[:colon]) && (!strings.ContainsAny(text[:colon], "0123456789") || own && start == 0) && (start <= 0 || r.names.Known(text[start:colon]) == "" || r.names.Known(text[:colon]) != "") {
		return 0, own
	}
	// The longest known name that ends at the colon.
	window := lexicon.Tail(text[floor:colon], 60)
	previous := ' '
	for at, c := range window {
		if c != ' ' && (!lexicon.IsSpelled(previous) || !lexicon.IsSpelled(c)) && (!first || !unicode.IsLetter(previous) || colon-len(window)+at == start) && r.names.Known(window[at:]) != "" && unicode.IsLetter(c) {
			if at += colon - len(window); !first || b.Size < 200 {
				return at, own && at == start
			}
		}
		previous = c
	}
	if !first && start > floor && isName(text[start:colon]) && (own || !strings.Contains(text[start:colon], " ")) {
		return start, own
	}
	if space := strings.LastIndexByte(text[floor:colon], ' '); !first && space > 0 && isName(text[floor+space:colon]) && text[colon] != ':' {
		return floor + space, false
	}
	return -1, false
}

// unpunctuated reads a name that only its element sets apart: <b>Height</b> 6-5.
func (r *pairReader) unpunctuated(i int) {
	b := &r.Blocks[i]
	if b.EndRun-b.FirstRun < 2 || b.Size > 120 || b.Heading > 0 {
		return
	}
	run := r.Runs[b.FirstRun]
	e, name := &r.Elements[run.Element], r.Text[run.Start:run.Stop]
	if last := r.Runs[b.EndRun-1]; b.EndRun-b.FirstRun == 2 && len(name) < 8 && isDigit(name[0]) && isDigit(name[len(name)-1]) && last.Start == run.Stop && r.Elements[b.Element].Tag == atom.Li {
		if below := r.Text[last.Start:last.Stop]; isName(below) && unicode.IsUpper(rune(below[0])) { // a figure above its name
			r.add(below, name, i, i+1, true)
		}
		return
	}
	if run.Element == b.Inner || e.Tag == atom.A || e.Stop > run.Stop+1 || b.Linked == b.Size {
		return
	}
	value := strings.TrimSpace(b.Text[len(name):])
	first, _ := utf8.DecodeRuneInString(value)
	listed := r.Elements[b.Element].Tag == atom.Li && b.Size < 70 && b.Linked == 0 && (unicode.IsUpper(first) || unicode.IsDigit(first))
	if (r.names.Known(name) != "" || hasNameClass(e) || listed && (e.Tag == atom.Span || b.Bold > 0)) && isName(name) && !strings.ContainsAny(name, "0123456789") {
		r.add(name, value, i, i+1, true)
	}
}
