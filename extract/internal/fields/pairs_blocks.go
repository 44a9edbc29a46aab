package fields

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// label is a block that may be a name, with the elements around it.
type label struct {
	*page.Block
	index int
	// holder is the largest element that holds only this block, and row its parent.
	holder, row *page.Element
	known       bool
	// leadsTwo is set when the row has just the name and one more element.
	leadsTwo bool
}

// readNameBlock reads a name that has a block to itself, with its value in the element beside it.
func (r *pairReader) readNameBlock(i int) (end int, ok bool) {
	b := &r.Blocks[i]
	isLink := b.Linked*2 > b.Size && !lexicon.EndsInColon(b.Text) && b.Cell == 0
	if b.Size > maxLabelSize || isLink {
		return 0, false
	}
	l := r.labelAt(i)
	if l.holder.Blocks() > 1 {
		return r.readNameLine(l)
	}
	if !r.isSetAsName(l) || !isName(b.Text) {
		return 0, false
	}
	r.lastName = l.holder
	value, found := r.valueOf(l)
	switch {
	case found:
		return r.addElement(l, value)
	case l.known:
		r.add(b.Text, "", i, i+1, true)
		return i + 1, true
	}
	return 0, false
}

func (r *pairReader) labelAt(i int) label {
	holder := r.Outer(i)
	for holder.Parent != 0 && r.Elements[holder.Parent].Blocks() == 1 && !holder.IsCell() {
		holder = &r.Elements[holder.Parent]
	}
	row := &r.Elements[holder.Parent]
	hasSibling := holder.End < row.End
	return label{
		Block: &r.Blocks[i], index: i, holder: holder, row: row,
		known:    r.isKnown(r.Blocks[i].Text),
		leadsTwo: hasSibling && row.FirstBlock == i && r.Elements[holder.End].EndBlock == row.EndBlock,
	}
}

// readNameLine reads a name before a line break, or before a child block, with its value on the next line.
func (r *pairReader) readNameLine(l label) (end int, ok bool) {
	const maxLineSize = 200
	if l.index+1 >= l.holder.EndBlock || !lexicon.EndsInColon(l.Text) {
		return 0, false
	}
	isSetApart := l.known || l.Bold > 0 || l.holder.Blocks() == 2
	value := &r.Blocks[l.index+1]
	if !isSetApart || !isName(l.Text) || value.Size >= maxLineSize || r.startsPair(value) {
		return 0, false
	}
	end = l.index + 2
	r.add(l.Text, value.Text, l.index, end, true)
	return end, true
}

// isSetAsName reports whether markup, a colon or the dictionary makes a block a name.
func (r *pairReader) isSetAsName(l label) bool {
	isCell := l.holder.IsCell()
	switch {
	case l.known && l.Heading == 0:
		return true
	case l.holder.Tag == atom.Dt:
		return true
	case l.holder.Tag == atom.Th && l.row.Blocks() == 1:
		return true
	case l.leadsTwo && (isCell || hasNameClass(l.holder)):
		return true
	case lexicon.EndsInColon(l.Text) && (isCell || l.leadsTwo):
		return true
	case l.holder.Tag != atom.P && r.continuesTable(l.index, l.holder):
		return true
	}
	return isCell && r.alternates(l)
}

// alternates reports whether a short cell is followed by a value and then by another name.
func (r *pairReader) alternates(l label) bool {
	const maxSize = 24
	if l.Size >= maxSize || l.index+2 >= l.row.EndBlock {
		return false
	}
	return r.isLabel(&r.Blocks[l.index+2]) && !r.isLabel(&r.Blocks[l.index+1])
}

// valueOf returns the element that holds a name's value.
func (r *pairReader) valueOf(l label) (value int, found bool) {
	value, row := l.holder.End, l.row
	if r.isSpacer(l, value) {
		value = r.Elements[value].End
	}
	if r.headsOneValue(l) {
		value, row = row.End, &r.Elements[row.Parent]
	}
	if value >= row.End || r.TextOf(value) == "" {
		return 0, false
	}
	first := r.Elements[value].FirstBlock
	if first > l.index+2 {
		return 0, false
	}
	isSecondCell := l.leadsTwo && l.holder.IsCell()
	return value, isSecondCell || !r.startsPair(&r.Blocks[first])
}

// isSpacer reports whether an element between a name and its value holds a colon at most.
// An empty cell is none: it is the value.
func (r *pairReader) isSpacer(l label, element int) bool {
	if element >= l.row.End || r.Elements[element].End >= l.row.End {
		return false
	}
	text := r.TextOf(element)
	if text == "" {
		return !l.holder.IsCell()
	}
	return strings.Trim(text, ":：") == ""
}

// headsOneValue reports whether a name is a heading cell, in a row of its own above its value.
func (r *pairReader) headsOneValue(l label) bool {
	if l.holder.Tag != atom.Th || l.known || l.row.EndBlock != l.index+1 {
		return false
	}
	below := l.row.End
	if below >= r.Elements[l.row.Parent].End {
		return false
	}
	return r.Elements[below].EndBlock == l.index+2 && r.Blocks[l.index+1].Bold == 0
}

// addElement notes a name with an element's text as its value, unless that is too long or both are links.
func (r *pairReader) addElement(l label, value int) (end int, ok bool) {
	const maxLines = 8
	first := r.Elements[value].FirstBlock
	text, end := r.wholeValue(l, value)
	isMenu := !l.known && l.Linked > 0 && r.Blocks[first].Linked > 0
	if isMenu || end-first > maxLines || lexicon.Size(text) > maxValueSize {
		return 0, false
	}
	r.add(l.Text, text, l.index, end, true)
	return end, true
}

// wholeValue returns an element's text with what goes on from it: a term's
// further definitions, the other rows that the name spans, or the rest of its line.
func (r *pairReader) wholeValue(l label, value int) (text string, end int) {
	e := &r.Elements[value]
	last := e
	for last.Tag == atom.Dd && last.End < l.row.End && r.Elements[last.End].Tag == atom.Dd {
		last = &r.Elements[last.End]
	}
	if row := r.lastSpannedRow(l); row != l.row {
		last = row
	}
	opensLastLine := l.leadsTwo && l.row.Blocks() == 2
	if last.EndBlock > e.EndBlock || opensLastLine {
		return r.Text[r.Blocks[e.FirstBlock].Start:r.Blocks[last.EndBlock-1].Stop()], last.EndBlock
	}
	return r.TextOf(value), e.EndBlock
}

// lastSpannedRow returns the last of the rows that stand beside a name's cell, as long as each has a single value.
func (r *pairReader) lastSpannedRow(l label) *page.Element {
	row := l.row
	if !l.holder.IsCell() || !l.leadsTwo {
		return row
	}
	rows, _ := strconv.Atoi(page.Attr(l.holder.Node, "rowspan")) // without one, it spans only its own
	for ; rows > 1 && row.End < r.Elements[row.Parent].End && r.Elements[row.End].Blocks() == 1; rows-- {
		row = &r.Elements[row.End]
	}
	return row
}
