package content

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
)

// KeepTables keeps whole each table of data that the text leads into, or has kept much of.
func (r *Rater) KeepTables(keep []bool) {
	for i := range r.Elements {
		table := &r.Elements[i]
		if table.Tag != atom.Table || table.Hidden || table.FirstBlock == 0 {
			continue
		}
		above := table.FirstBlock - 1
		hasHeading := above > 0 && r.Blocks[above].Heading > 1 && !keep[above] && !r.IsTrimming(above)
		if hasHeading {
			above--
		}
		if !r.belongsToText(i, above, keep) || !r.holdsData(i) {
			continue
		}
		if hasHeading && keep[above] {
			keep[above+1] = true
		}
		for block := table.FirstBlock; block < table.EndBlock; block++ {
			keep[block] = !r.Inner(block).Hidden && !r.shapes[block].furniture
		}
	}
}

// belongsToText reports whether a table is a third kept already, or
// follows a kept block above it in the same box and is mostly no links.
func (r *Rater) belongsToText(element, above int, keep []bool) bool {
	const maxWrappers = 2
	table := &r.Elements[element]
	if !keep[above] && !slices.Contains(keep[table.FirstBlock:table.EndBlock], true) {
		return false
	}
	var kept float32
	for block := table.FirstBlock; block < table.EndBlock; block++ {
		if keep[block] {
			kept += float32(r.Blocks[block].Size)
		}
	}
	if kept*3 > r.size.over(table) {
		return true
	}
	box := &r.Elements[r.Common(element, r.Blocks[above].Element)]
	inSameBox := table.Depth-box.Depth <= 1+maxWrappers && r.Outer(above).Depth-box.Depth <= maxWrappers
	hasOtherRoles := table.Within&^box.Within&(page.Chrome|page.Related|page.Widget|page.Form|page.Pager) != 0
	return keep[above] && inSameBox && !hasOtherRoles && r.linkDensity(table) < 0.5
}

// holdsData tells a table of data from one that lays the page out: it has several rows of several short cells, and no table within.
func (r *Rater) holdsData(element int) bool {
	const maxCellLines = 20
	table := &r.Elements[element]
	fullRows := 0
	for i := element + 1; i < table.End; i++ {
		e := &r.Elements[i]
		switch {
		case e.Tag == atom.Table, e.IsCell() && e.Blocks() > maxCellLines:
			return false
		case e.Tag == atom.Tr && r.filledCells(i) > 1:
			fullRows++
		}
	}
	return fullRows > 1
}

func (r *Rater) filledCells(row int) (count int) {
	for cell := range r.Children(row) {
		if r.Elements[cell].Bytes() > 0 {
			count++
		}
	}
	return count
}
