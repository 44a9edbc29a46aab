package export

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/gob"
	"errors"
	"io"
	"os"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/internal/formats/sheet"
	"github.com/actalib/acta/internal/record"
)

// table spools rows to a file, since the header must name the continuation
// columns of the longest values before the first row is written.
type table struct {
	spool    *os.File
	buffered *bufio.Writer
	encoder  *gob.Encoder
	rows     int
	// pieces holds, for each column, the most cells that one of its values needs.
	pieces []int

	writeRow func(cells []string) error
	finish   func() error
}

func openTable(ctx context.Context, writeRow func([]string) error, finish func() error) (writer, error) {
	spool, err := os.CreateTemp("", "acta-export-")
	if err != nil {
		return nil, err
	}
	// An open file can be removed at once everywhere but on Windows.
	_ = os.Remove(spool.Name())
	context.AfterFunc(ctx, func() { _, _ = spool.Close(), os.Remove(spool.Name()) })
	buffered := bufio.NewWriterSize(spool, 64<<10)
	return &table{spool: spool, buffered: buffered, encoder: gob.NewEncoder(buffered), pieces: make([]int, len(sheet.Columns)), writeRow: writeRow, finish: finish}, nil
}

func (t *table) write(p *record.Published) error {
	row := make([][]string, len(sheet.Columns))
	for i, column := range sheet.Columns {
		row[i] = sheet.Split(column.Get(&p.Doc))
		t.pieces[i] = max(t.pieces[i], len(row[i]))
	}
	t.rows++
	return t.encoder.Encode(row)
}

// flatten gives each column its first piece, and puts the continuations after the last column.
func (t *table) flatten(piece func(column, n int) string) []string {
	var cells, rest []string
	for i, count := range t.pieces {
		cells = append(cells, piece(i, 0))
		for n := 1; n < count; n++ {
			rest = append(rest, piece(i, n))
		}
	}
	return append(cells, rest...)
}

func (t *table) close() error {
	if err := t.buffered.Flush(); err != nil {
		return err
	}
	err := t.writeRow(t.flatten(func(column, n int) string { return sheet.Continuation(sheet.Columns[column].Name, n+1) }))
	decoder := gob.NewDecoder(io.NewSectionReader(t.spool, 0, 1<<62))
	for i := 0; err == nil && i < t.rows; i++ {
		var row [][]string
		err = decoder.Decode(&row)
		if err == nil {
			err = t.writeRow(t.flatten(func(column, n int) string { return append(row[column], make([]string, n+1)...)[n] }))
		}
	}
	if err != nil {
		return err
	}
	return t.finish()
}

func openCSV(ctx context.Context, out io.Writer, _ Library) (writer, error) {
	// Excel reads a CSV file as UTF-8 only when it starts with a byte order mark.
	if _, err := io.WriteString(out, "\uFEFF"); err != nil {
		return nil, err
	}
	rows := csv.NewWriter(out)
	return openTable(ctx, func(cells []string) error {
		for i := range cells {
			cells[i] = sheet.Guard(cells[i])
		}
		return rows.Write(cells)
	}, func() error {
		rows.Flush()
		return rows.Error()
	})
}

// openXLSX writes every cell as a string, which no spreadsheet takes for a formula.
func openXLSX(ctx context.Context, out io.Writer, _ Library) (writer, error) {
	book := excelize.NewFile()
	context.AfterFunc(ctx, func() { _ = book.Close() }) // it removes the library's own temporary files
	rows, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	frozenHeader := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := errors.Join(rows.SetColWidth(1, 2, 50), rows.SetColWidth(3, len(sheet.Columns), 18), rows.SetPanes(frozenHeader)); err != nil {
		return nil, err
	}
	line := 0
	return openTable(ctx, func(cells []string) error {
		line++
		first, err := excelize.CoordinatesToCellName(1, line)
		if err != nil {
			return errors.New("a sheet holds 1,048,576 rows at most; narrow the export with filters, or choose csv")
		}
		values := make([]any, len(cells))
		for i, cell := range cells {
			if cell != "" {
				values[i] = cell
			}
		}
		return rows.SetRow(first, values)
	}, func() error {
		if err := rows.Flush(); err != nil {
			return err
		}
		return book.Write(out)
	})
}
