package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/actalib/acta/internal/formats/textfile"
)

// headSize is how many bytes are searched for the header.
const headSize = 64 << 10

// separated is Read for separated values.
func separated(r io.Reader, required []Column) iter.Seq2[Row, error] {
	return rowsOf(func(yield func(Record, error) bool) {
		input := bufio.NewReaderSize(textfile.UnixLines(textfile.Decode(r)), headSize)
		head, err := input.Peek(headSize)
		if err != nil && !errors.Is(err, io.EOF) {
			yield(Record{}, err)
			return
		}
		separator, linesAbove, bytesAbove := findHeader(strings.SplitAfter(string(head), "\n"), required)
		_, _ = input.Discard(bytesAbove) // they are in the buffer
		allowance := &textfile.Allowance{Reader: input}
		reader := newReader(allowance, separator)
		for ; ; allowance.Renew() {
			cells, err := reader.Read()
			if syntax := new(csv.ParseError); errors.As(err, &syntax) {
				first, last := linesAbove+syntax.StartLine, linesAbove+syntax.Line
				err = fmt.Errorf("%w; a value with quotes must stand in quotes, with its own doubled", syntax.Err)
				if last > first {
					err = fmt.Errorf("%w (the row runs on to line %d)", err, last)
				}
				if !yield(Record{Line: first}, err) {
					return
				}
				continue
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Record{}, err)
				}
				return
			}
			if line, _ := reader.FieldPos(0); !yield(Record{linesAbove + line, cells}, nil) {
				return
			}
		}
	}, required...)
}

func newReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// NamesColumns reports whether a text that starts with head has a header with all of the columns.
func NamesColumns(head []byte, columns ...Column) bool {
	lines := strings.FieldsFunc(string(head), func(r rune) bool { return r == '\n' || r == '\r' })
	separator, at, _ := findHeader(lines, columns)
	if at >= len(lines) {
		return false
	}
	cells, _ := newReader(strings.NewReader(lines[at]), separator).Read() // what does not parse is no header
	return len(missing(columnNames(cells), columns)) == 0
}

// findHeader returns the separator and position of the line that has most of the required columns.
func findHeader(lines []string, required []Column) (separator rune, linesAbove, bytesAbove int) {
	separator = ','
	fewest, offset := len(required), 0
	for n, line := range lines[:min(len(lines), maxTitleRows+1)] {
		for _, candidate := range ",;\t|" {
			cells, _ := newReader(strings.NewReader(line), candidate).Read() // what does not parse is no header
			if lacking := len(missing(columnNames(cells), required)); lacking < fewest {
				fewest, separator, linesAbove, bytesAbove = lacking, candidate, n, offset
			}
		}
		offset += len(line)
	}
	return separator, linesAbove, bytesAbove
}
