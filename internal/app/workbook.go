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

// workbookColumns are those of a workbook to read, by the keys of their headings.
var workbookColumns = []struct {
	key   string
	width float64
}{{"title", 60}, {"date", 12}, {"number", 24}, {"issuer", 28}, {"region", 14}, {"status", 14}, {"kind", 12}, {"excerpt", 80}, {"URL", 40}}

// WriteWorkbook writes a query's hits for people to read: in the query's order, with headings and legal force in the words that label gives.
func (l *Library) WriteWorkbook(ctx context.Context, out io.Writer, query Query, label func(key string) string) error {
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	var headings []any
	for i, column := range workbookColumns {
		headings = append(headings, label(column.key))
		if err := sheet.SetColWidth(i+1, i+1, column.width); err != nil {
			return err
		}
	}
	if err := sheet.SetRow("A1", headings); err != nil {
		return err
	}
	highlighter, row := l.Highlighter(query.Text), 1
	err = l.searcher.EachInOrder(ctx, query, func(p *record.Published) error {
		hit, status := highlighter.Hit(p), ""
		if hit.Validity != nil {
			status = string(hit.Validity.Status)
		}
		row++
		return sheet.SetRow(fmt.Sprint("A", row), []any{
			hit.Title, hit.Day(), hit.Number, hit.Issuer, cmp.Or(strings.Join(hit.Jurisdiction, " "), hit.Region), label(status), label(string(hit.Kind)), hit.Snippet, hit.URL,
		})
	})
	if err != nil {
		return err
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(out)
}
