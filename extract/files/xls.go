package files

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/extract/pattern"
)

func readXLSX(s *source) error {
	// Equal limits keep the library from unpacking to disk.
	book, err := excelize.OpenReader(bytes.NewReader(s.data), excelize.Options{
		UnzipSizeLimit: MaxExpanded, UnzipXMLSizeLimit: MaxExpanded, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return corrupt("%v", err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if err != nil {
			continue // a chart sheet has no rows
		}
		for rows.Next() {
			cells, err := rows.Columns()
			if err != nil {
				return corrupt("sheet %q: %v", sheet, err)
			}
			s.row(cells)
		}
		if err := cmp.Or(rows.Error(), rows.Close()); err != nil {
			return corrupt("sheet %q: %v", sheet, err)
		}
	}
	return nil
}

func (r *reading) row(cells []string) {
	for i, cell := range cells {
		cells[i] = collapse(cell)
	}
	r.paragraph(strings.Join(cells, "\t"))
}

// The records of [MS-XLS] that hold cells or say how to show them.
const (
	recordFormula      = 0x0006
	recordEnd          = 0x000A
	record1904         = 0x0022
	recordPassword     = 0x002F
	recordContinue     = 0x003C
	recordManyNumbers  = 0x00BD
	recordCellStyle    = 0x00E0
	recordStrings      = 0x00FC
	recordSharedString = 0x00FD
	recordNumber       = 0x0203
	recordLabel        = 0x0204
	recordFormulaText  = 0x0207
	recordShortNumber  = 0x027E
	recordNumberFormat = 0x041E
	recordBegin        = 0x0809
)

type sheetCell struct {
	row, column int
	text        string
}

// workbook is an Excel 97 file being read.
type workbook struct {
	strings  []string
	styles   []int // the number format of each cell style
	formats  map[int]string
	from1904 bool
	cells    []sheetCell
	formula  []byte // the formula whose text comes in a later record
}

func readXLS(s *source) error {
	stream, err := s.part("Workbook")
	if err != nil {
		return err
	}
	book, depth := workbook{formats: map[int]string{}}, 0
	for len(stream) >= 4 {
		kind := u16(stream, 0)
		var chunks [][]byte
		for len(stream) >= 4 && (chunks == nil || u16(stream, 0) == recordContinue) {
			end := 4 + u16(stream, 2)
			if end > len(stream) {
				break
			}
			chunks, stream = append(chunks, stream[4:end:end]), stream[end:]
		}
		if chunks == nil {
			break
		}
		switch {
		case kind == recordPassword:
			return ErrPassword
		case kind == recordBegin:
			depth++
		case kind == recordEnd:
			depth--
			book.writeSheet(s.reading)
		case depth == 1: // deeper are charts, which repeat cells
			book.record(kind, chunks)
		}
	}
	if depth > 0 {
		return ErrCut
	}
	return nil
}

func (b *workbook) record(kind int, chunks [][]byte) {
	data, text := chunks[0], &continued{chunks}
	add := func(cell []byte, column int, text string) {
		b.cells = append(b.cells, sheetCell{u16(cell, 0), u16(cell, 2) + column, text})
	}
	float := func() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data[6:])) }
	switch kind {
	case record1904:
		b.from1904 = data[0] == 1
	case recordCellStyle:
		b.styles = append(b.styles, u16(data, 2))
	case recordNumberFormat:
		text.skip(2)
		b.formats[u16(data, 0)] = text.text()
	case recordStrings:
		text.skip(8)
		for n := u32(data, 4); n > 0 && text.more(); n-- {
			b.strings = append(b.strings, text.text())
		}
	case recordSharedString:
		add(data, 0, b.strings[u32(data, 6)])
	case recordLabel:
		text.skip(6)
		add(data, 0, text.text())
	case recordNumber:
		add(data, 0, b.show(float(), u16(data, 4)))
	case recordShortNumber, recordManyNumbers:
		for i := range (len(data) - 4) / 6 {
			add(data, i, b.show(shortNumber(uint32(u32(data, 6+6*i))), u16(data, 4+6*i)))
		}
	case recordFormula:
		b.formula = data
		if u16(data, 12) != 0xFFFF {
			add(data, 0, b.show(float(), u16(data, 4)))
		}
	case recordFormulaText:
		add(b.formula, 0, text.text())
	}
}

func (b *workbook) writeSheet(out *reading) {
	slices.SortStableFunc(b.cells, func(x, y sheetCell) int { return cmp.Or(x.row-y.row, x.column-y.column) })
	var row []string
	for i, cell := range b.cells {
		for len(row) < min(cell.column, maxEmptyCells) {
			row = append(row, "")
		}
		row = append(row, cell.text)
		if i+1 == len(b.cells) || b.cells[i+1].row != cell.row {
			out.row(row)
			row = row[:0]
		}
	}
	b.cells = b.cells[:0]
}

// shortNumber decodes an RK number.
func shortNumber(rk uint32) float64 {
	value := math.Float64frombits(uint64(rk&^3) << 32)
	if rk&2 != 0 {
		value = float64(int32(rk) >> 2)
	}
	if rk&1 != 0 {
		value /= 100
	}
	return value
}

var formatLiteral = pattern.New(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)`)

// show writes a number as a date, a time or a percentage if its style says so.
func (b *workbook) show(value float64, style int) string {
	id := 0
	if style < len(b.styles) {
		id = b.styles[style]
	}
	format := strings.ToLower(formatLiteral.ReplaceAllString(b.formats[id], ""))
	date := strings.ContainsAny(format, "yd") || slices.Contains(builtInDates, id)
	clock := strings.Contains(format, "h") || slices.Contains(builtInClocks, id)
	if moment, err := excelize.ExcelDateToTime(value, b.from1904); (date || clock) && value < 3e6 && err == nil {
		switch {
		case !clock:
			return moment.Format(time.DateOnly)
		case !date:
			return moment.Format("15:04")
		}
		return moment.Format("2006-01-02 15:04")
	}
	unit := ""
	if id == 9 || id == 10 || strings.Contains(format, "%") {
		value, unit = value*100, "%"
	}
	value, _ = strconv.ParseFloat(fmt.Sprintf("%.15g", value), 64) // Excel's precision
	return strconv.FormatFloat(value, 'f', -1, 64) + unit
}

// continued reads a record that goes on in Continue records.
type continued struct{ chunks [][]byte }

func (c *continued) more() bool {
	for len(c.chunks) > 0 && len(c.chunks[0]) == 0 {
		c.chunks = c.chunks[1:]
	}
	return len(c.chunks) > 0
}

func (c *continued) skip(n int) {
	for n > 0 && c.more() {
		step := min(n, len(c.chunks[0]))
		c.chunks[0], n = c.chunks[0][step:], n-step
	}
}

func (c *continued) integer(size int) (n int) {
	for i := range size {
		c.more()
		n |= int(c.chunks[0][0]) << (8 * i)
		c.chunks[0] = c.chunks[0][1:]
	}
	return n
}

// text reads a string. Where one is split, the new record says anew how wide its characters are.
func (c *continued) text() string {
	length, flags, trailer := c.integer(2), c.integer(1), 0
	if flags&8 != 0 {
		trailer += 4 * c.integer(2)
	}
	if flags&4 != 0 {
		trailer += c.integer(4)
	}
	units := make([]uint16, length)
	for i := range units {
		if len(c.chunks[0]) == 0 {
			flags = c.integer(1)
		}
		units[i] = uint16(c.integer(1 + flags&1))
	}
	c.skip(trailer)
	return string(utf16.Decode(units))
}

// The ids of the built-in number formats that show a day, and a time of day.
var (
	builtInDates  = []int{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 57, 58}
	builtInClocks = []int{18, 19, 20, 21, 22, 32, 33, 34, 35}
)
