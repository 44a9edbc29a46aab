// Package table reads tables as people and spreadsheets save them: XLSX or
// any common separator, a byte order mark, a title above the header, empty
// rows, and column names in any case or order.
package table

import (
	"bufio"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/internal/formats/textfile"
)

const (
	// maxTitleRows is how many rows may stand above the header.
	maxTitleRows = 50
	// maxColumns is as many as Excel has.
	maxColumns = 16_384
)

// Excel writes plain "CSV" in the system's code page, such as GBK or windows-1251, and does not say which.
var errNotUTF8 = fmt.Errorf(`%w (in Excel, as "CSV UTF-8" or .xlsx)`, textfile.ErrNotUTF8)

// Column lists the names that a column goes by, in lower case; messages use the first.
type Column []string

// Record is one row of a file as it stands.
type Record struct {
	// Line counts from 1.
	Line  int
	Cells []string
}

// Row is a row below the header. It has one trimmed cell for each name in Header.
type Row struct {
	Record
	// Header holds the column names in lower case, with _ between words.
	Header []string
	// Sheet is nil unless the file is a workbook.
	Sheet *Sheet
}

// Place names the row for a message.
func (r Row) Place() string {
	if r.Sheet != nil {
		return fmt.Sprintf("sheet %s, row %d", r.Sheet.Name, r.Line)
	}
	return fmt.Sprint("line ", r.Line)
}

// Get returns the cell of a column, or "" when the table lacks it.
func (r Row) Get(column Column) string {
	if i := column.index(r.Header); i >= 0 {
		return r.Cells[i]
	}
	return ""
}

func (c Column) index(header []string) int {
	for _, name := range c {
		if i := slices.Index(header, name); i >= 0 {
			return i
		}
	}
	return -1
}

func columnNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = ColumnName(cell)
	}
	return names
}

// ColumnName returns a name in lower case, with _ between its words.
func ColumnName(cell string) string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(cell), isBreak), "_")
}

// HeaderError is a table in which no row names every required column.
type HeaderError struct {
	// Lacking names the columns that the likeliest row lacks.
	Lacking []string
}

func (e *HeaderError) Error() string {
	return fmt.Sprintf("no header row has the column %s; name the columns in one of the first %d rows", strings.Join(e.Lacking, " or the column "), maxTitleRows)
}

// missing returns the first names of the columns that a header lacks.
func missing(header []string, required []Column) (names []string) {
	for _, column := range required {
		if column.index(header) < 0 {
			names = append(names, column[0])
		}
	}
	return names
}

// Read yields the rows of a workbook, or of separated values, below the first
// row that names every required column. It skips empty rows and repeated headers.
// After an error about one row, which has a Place, the rest follow; an error
// with no Line ends the sequence.
func Read(content *bufio.Reader, required ...Column) iter.Seq2[Row, error] {
	switch {
	case textfile.StartsWith(content, zipMagic):
		return workbook(content, required)
	case textfile.StartsWith(content, compoundMagic):
		return func(yield func(Row, error) bool) {
			yield(Row{}, errors.New("an old or password-protected Excel file; save it as .xlsx or CSV UTF-8, with no password"))
		}
	}
	return separated(content, required)
}

const zipMagic, compoundMagic = "PK\x03\x04", "\xd0\xcf\x11\xe0"

// IsWorkbook reports whether a file starts as a spreadsheet's own files do.
func IsWorkbook(content *bufio.Reader) bool {
	return textfile.StartsWith(content, zipMagic) || textfile.StartsWith(content, compoundMagic)
}

// rowsOf finds the header among the records, and yields the rows as Read does.
func rowsOf(records iter.Seq2[Record, error], required ...Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		search := headerSearch{required: required, lacking: missing(nil, required)}
		for record, err := range records {
			row, hasData := Row{Record: record}, false
			switch {
			case err != nil:
			case search.header == nil:
				row, err = Row{}, search.try(record)
			default:
				row, hasData, err = newRow(record, search.header)
			}
			if !hasData && err == nil {
				continue
			}
			endsTable := row.Line == 0 || search.header == nil
			if !yield(row, err) || endsTable {
				return
			}
		}
		if search.header == nil {
			yield(Row{}, search.failure())
		}
	}
}

// headerSearch looks for the first record that names every required column.
type headerSearch struct {
	required []Column
	// header is nil until it is found.
	header []string
	// titleRows counts the records above it, and lacking names the columns that the likeliest of them lacks.
	titleRows int
	lacking   []string
	isGarbled bool
}

// try takes a record for the header if it is one. An error ends the search.
func (s *headerSearch) try(record Record) error {
	names := columnNames(record.Cells)
	absent := missing(names, s.required)
	if len(absent) == 0 {
		if err := checkHeader(record.Cells, names); err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
		s.header = names
		return nil
	}
	s.isGarbled = s.isGarbled || !utf8.ValidString(strings.Join(record.Cells, ","))
	s.titleRows++
	if s.titleRows > maxTitleRows {
		return s.failure()
	}
	if len(absent) < len(s.lacking) {
		s.lacking = absent
	}
	return nil
}

// failure says why no header was found.
func (s *headerSearch) failure() error {
	if s.isGarbled {
		return errNotUTF8
	}
	return &HeaderError{s.lacking}
}

func checkHeader(cells, header []string) error {
	if len(header) > maxColumns {
		return fmt.Errorf("more columns than the limit of %d", maxColumns)
	}
	if !utf8.ValidString(strings.Join(cells, ",")) {
		return errNotUTF8
	}
	seen := map[string]bool{}
	for _, name := range header {
		if name != "" && seen[name] {
			return fmt.Errorf("two columns are called %q; rename one", name)
		}
		seen[name] = true
	}
	return nil
}

// newRow reports false for a record that holds no data.
func newRow(record Record, header []string) (Row, bool, error) {
	row := Row{Record: Record{record.Line, make([]string, len(header))}, Header: header}
	filled, repeated := false, true
	for i, cell := range record.Cells {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		if !utf8.ValidString(cell) {
			return row, false, errNotUTF8
		}
		if i >= len(header) {
			return row, false, errors.New("more cells than the header has; name every column, and put quotes around a value that holds the separator")
		}
		row.Cells[i], filled = cell, true
		repeated = repeated && ColumnName(cell) == header[i]
	}
	return row, filled && !repeated, nil
}
