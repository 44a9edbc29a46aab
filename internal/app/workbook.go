package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/internal/record"
)

// sheetColumn has the key of its heading.
type sheetColumn struct {
	key   string
	width float64
}

// writeSheet writes a workbook for people to read, with the rows that fill adds.
func writeSheet(out io.Writer, columns []sheetColumn, label func(key string) string, fill func(addRow func(...any) error) error) error {
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	var headings []any
	for i, column := range columns {
		headings = append(headings, label(column.key))
		if err := sheet.SetColWidth(i+1, i+1, column.width); err != nil {
			return err
		}
	}
	row := 0
	addRow := func(cells ...any) error {
		row++
		return sheet.SetRow(fmt.Sprint("A", row), cells)
	}
	if err := cmp.Or(addRow(headings...), fill(addRow), sheet.Flush()); err != nil {
		return err
	}
	return book.Write(out)
}

// WriteWorkbook writes a query's hits for people to read: in the query's order, with headings and legal force in the words that label gives.
func (l *Library) WriteWorkbook(ctx context.Context, out io.Writer, query Query, label func(key string) string) error {
	columns := []sheetColumn{{"title", 60}, {"date", 12}, {"number", 24}, {"issuer", 28}, {"region", 14}, {"status", 14}, {"kind", 12}, {"excerpt", 80}, {"URL", 40}}
	highlighter := l.Highlighter(query.Text)
	return writeSheet(out, columns, label, func(addRow func(...any) error) error {
		return l.searcher.EachInOrder(ctx, query, func(p *record.Published) error {
			hit, status := highlighter.Hit(p), ""
			if hit.Validity != nil {
				status = string(hit.Validity.Status)
			}
			place := cmp.Or(strings.Join(hit.Jurisdiction, " "), hit.Region)
			return addRow(hit.Title, hit.Day(), hit.Number, hit.Issuer, place, label(status), label(string(hit.Kind)), hit.Snippet, hit.URL)
		})
	})
}
