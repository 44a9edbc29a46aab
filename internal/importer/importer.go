// Package importer reads the files that 'acta import' takes.
package importer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/actalib/acta/document"
)

// MaxLine is the longest row of JSON lines, in bytes.
const MaxLine = 256 << 20

// Row is one document of a file.
type Row struct {
	// Place names the file and line, for the report.
	Place    string
	Document document.Document
	// Err is set on a row that cannot be read.
	Err error
}

// Rows yields a file's rows. An error ends the file.
func Rows(path string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer file.Close()
		var content io.Reader = file
		if strings.HasSuffix(strings.ToLower(path), ".gz") {
			if content, err = gzip.NewReader(file); err != nil {
				yield(Row{}, err)
				return
			}
		}
		lines := bufio.NewScanner(content)
		lines.Buffer(nil, MaxLine)
		for n := 1; lines.Scan(); n++ {
			if len(bytes.TrimSpace(lines.Bytes())) == 0 {
				continue
			}
			row := Row{Place: fmt.Sprintf("%s, line %d", path, n)}
			row.Err = json.Unmarshal(lines.Bytes(), &row.Document)
			if !yield(row, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(Row{}, err)
		}
	}
}
