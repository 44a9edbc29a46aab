package table

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/xuri/excelize/v2"
)

// maxWorkbook is the most bytes that a workbook may unpack to.
const maxWorkbook = 8 << 30

// workbook is Read for every sheet of an XLSX file that has the required columns.
func workbook(content io.Reader, required []Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := readWorkbook(content, required, yield); err != nil {
			yield(Row{}, err)
		}
	}
}

func readWorkbook(content io.Reader, required []Column, yield func(Row, error) bool) error {
	book, err := excelize.OpenReader(content, excelize.Options{UnzipSizeLimit: maxWorkbook})
	if err != nil {
		return fmt.Errorf("not a readable workbook (%w); save it as .xlsx or CSV UTF-8", err)
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return err
	}
	var skipped []error
	names := book.GetSheetList()
	for _, name := range names {
		sheet, begun := &Sheet{name, properties.Date1904 != nil && *properties.Date1904}, false
		for row, err := range rowsOf(sheet.records(book), required...) {
			if err != nil && row.Line == 0 {
				err = fmt.Errorf("sheet %s: %w", name, err)
				if begun {
					return err
				}
				skipped = append(skipped, err) // notes and summaries stand beside the data
				continue
			}
			row.Sheet, begun = sheet, true
			if !yield(row, err) {
				return nil
			}
		}
	}
	if len(names) == 0 {
		return errors.New("an archive with no sheets; save the table as .xlsx or CSV UTF-8")
	} else if len(skipped) == len(names) {
		return errors.Join(skipped...)
	}
	for _, err := range skipped {
		slog.Warn("a sheet is left out", "reason", err)
	}
	return nil
}

// Sheet is one sheet of a workbook.
type Sheet struct {
	Name     string
	from1904 bool
}

// Date writes out a cell that is known to hold a date, which a workbook stores
// as a count of days. Any other cell, and any cell of a nil Sheet, stays as it is.
func (s *Sheet) Date(cell string) string {
	// Serial numbers of this range are the years 1908 to 2173; a bare year or 20240305 falls outside.
	const firstSerial, lastSerial = 3000, 100_000
	serial, err := strconv.ParseFloat(cell, 64)
	isSerial := err == nil && firstSerial < serial && serial < lastSerial
	if s != nil && isSerial {
		if day, err := excelize.ExcelDateToTime(serial, s.from1904); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return cell
}

// records yields the cells as they are stored, since a display format may round
// a number or leave the order of day and month open. It only tells which are dates.
func (s *Sheet) records(book *excelize.File) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		stored, err := book.Rows(s.Name)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer stored.Close()
		displayed, err := book.Rows(s.Name)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer displayed.Close()
		for line := 1; stored.Next() && displayed.Next(); line++ {
			cells, err := stored.Columns(excelize.Options{RawCellValue: true})
			shown, _ := displayed.Columns() // its fault would be the same
			for i := range min(len(cells), len(shown)) {
				if day := s.Date(cells[i]); day != cells[i] && showsDate(shown[i], cells[i], day) {
					cells[i] = day
				}
			}
			if !yield(Record{Line: line, Cells: cells}, err) {
				return
			}
		}
		if err := stored.Error(); err != nil {
			yield(Record{}, err)
		}
	}
}

// showsDate reports whether a number is displayed as the day that it would stand for, and not as an amount.
func showsDate(shown, number, day string) bool {
	parts := strings.FieldsFunc(shown, func(r rune) bool { return !unicode.IsDigit(r) })
	has := func(figure string) bool {
		return slices.Contains(parts, figure) || slices.Contains(parts, strings.TrimPrefix(figure, "0"))
	}
	year, shortYear, dayOfMonth := day[:4], day[2:4], day[8:]
	showsNumber := strings.HasPrefix(strings.Join(parts, ""), number[:3])
	return !showsNumber && slices.ContainsFunc([]string{year, shortYear, dayOfMonth}, has)
}
