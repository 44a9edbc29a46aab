package fields

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// maxColumns is the most names in a header row; a wider table holds data.
const maxColumns = 100

// readHeaderRow reads a table's row of names above one row of values.
// It passes over a table with more rows of values, which holds data.
func (r *pairReader) readHeaderRow(i int) (end int, ok bool) {
	head, row, ok := r.twoRowsAt(i)
	if !ok || !r.namesColumns(head, row) {
		return 0, false
	}
	table := &r.Elements[r.Common(head, row)]
	isTable := table.Tag == atom.Table || table.Tag == atom.Tbody
	firstValue := &r.Blocks[r.Elements[head].EndBlock]
	if !isTable || r.isLabel(firstValue) {
		return 0, false
	}
	end = r.Elements[row].EndBlock
	hasMoreValues := end < table.EndBlock && !r.opensOtherNames(end, head)
	holdsData := hasMoreValues || r.Elements[head].Blocks() > maxColumns
	if holdsData {
		return table.EndBlock, true
	}
	value := row + 1
	for name := range r.Children(head) {
		if value >= r.Elements[row].End {
			break
		}
		if isName(r.TextOf(name)) {
			r.add(r.TextOf(name), r.TextOf(value), i, end, true)
		}
		value = r.Elements[value].End
	}
	return end, true
}

// opensOtherNames reports whether a block opens one more row of names, which does not repeat an earlier one.
func (r *pairReader) opensOtherNames(i, earlier int) bool {
	head, row, ok := r.twoRowsAt(i)
	if !ok || r.TextOf(head) == r.TextOf(earlier) {
		return false
	}
	standsOut := r.Blocks[i].IsBold() && !r.Blocks[r.Elements[row].FirstBlock].IsBold()
	return standsOut && isName(r.Blocks[i].Text) && r.namesColumns(head, row)
}

// twoRowsAt returns the table row that a block opens, and the row below it.
func (r *pairReader) twoRowsAt(i int) (head, row int, ok bool) {
	cell := r.Blocks[i].Cell
	head = r.Elements[cell].Parent
	opensRow := cell == head+1 && r.Elements[head].FirstBlock == i
	if !opensRow || r.Elements[head].Blocks() < 2 {
		return 0, 0, false
	}
	below := r.Elements[head].EndBlock
	if below >= len(r.Blocks) || r.Blocks[below].Cell == 0 {
		return 0, 0, false
	}
	return head, r.Elements[r.Blocks[below].Cell].Parent, true
}

// namesColumns reports whether every cell of a row is set as the name of the cell below it.
func (r *pairReader) namesColumns(head, row int) bool {
	e := &r.Elements[head]
	// Words above figures are names even when nothing marks them.
	aboveFigures := e.Blocks() > 2 && !strings.ContainsFunc(lexicon.Head(r.TextOf(row), 200), unicode.IsLetter)
	for i := e.FirstBlock; i < e.EndBlock; i++ {
		b := &r.Blocks[i]
		if b.Size > maxNameSize {
			return false
		}
		isBold := b.Bold*2 >= b.Size
		if !isBold && !aboveFigures && !r.isLabel(b) {
			return false
		}
	}
	return true
}
