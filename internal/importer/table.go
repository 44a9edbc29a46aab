package importer

import (
	"bufio"
	"errors"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/formats/sheet"
	"github.com/actalib/acta/internal/formats/table"
)

func readTable(content *bufio.Reader, out emit) error {
	for cells, err := range table.Read(content, required...) {
		if err != nil && cells.Line == 0 {
			return err
		}
		row := Row{Place: cells.Place(), InTable: true, Err: err}
		if err == nil {
			row.Document, row.Err = documentOf(cells)
		}
		if !out(row) {
			break
		}
	}
	return nil
}

// cellOf undoes what the file's format did to a value.
func cellOf(row table.Row, at int, column string) string {
	switch {
	case row.Sheet == nil:
		return sheet.Unguard(row.Cells[at])
	case slices.Contains(dateFields, column), column == "valid_from", column == "valid_until":
		return row.Sheet.Date(row.Cells[at])
	}
	return row.Cells[at]
}

// documentOf keeps the columns that it does not know as attributes.
func documentOf(row table.Row) (d document.Document, err error) {
	used := make([]bool, len(row.Header))
	for _, column := range sheet.Columns {
		var value strings.Builder
		for n := 1; ; n++ {
			at := slices.Index(row.Header, sheet.Continuation(column.Name, n))
			if at < 0 && n == 1 {
				at = indexOf(aliases[column.Name], row.Header)
			}
			if at < 0 {
				break
			}
			used[at] = true
			value.WriteString(cellOf(row, at, column.Name))
		}
		if value.Len() > 0 {
			err = errors.Join(err, column.Set(&d, value.String()))
		}
	}
	for i, name := range row.Header {
		if !used[i] {
			addAttribute(&d, name, cellOf(row, i, engine.Names{}.Known(name)))
		}
	}
	return d, err
}
