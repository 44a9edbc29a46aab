// Package importer reads what 'acta import' takes: folders, archives, documents, and files of rows.
package importer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/formats/jsonrows"
	"github.com/actalib/acta/internal/formats/table"
	"github.com/actalib/acta/internal/formats/textfile"
	"github.com/actalib/acta/internal/raw"
)

const (
	// MaxRow is the most bytes in a row or in a response of a WARC file.
	MaxRow = textfile.MaxRow
	// MaxFile is the most bytes in a document, or in a ZIP, RAR or 7z archive.
	MaxFile = files.MaxExpanded
)

// Row is one row of a file, one response of a WARC file, or a file that is one document.
type Row struct {
	// Place names the file and line, for the report.
	Place string
	// Name tells a document that has no URL from the others. It is a path from
	// what was imported, and says nothing of the folders above that.
	Name     string
	Document document.Document
	// InTable is set on a row of a spreadsheet.
	InTable  bool
	Response *raw.Response
	// Repeats is set when the Response has no body of its own, but that of an earlier capture.
	Repeats *raw.Capture
	File    *File
	// Err is set on a row that cannot be read.
	Err error
}

// File is a document as its author saved it.
type File struct {
	Body        []byte
	ContentType string
}

// ErrSkipped is the Err of a file in a folder or an archive that holds no document.
var ErrSkipped = errors.New("skipped")

// emit takes a row and reports whether to go on.
type emit func(Row) bool

// errStop unwinds the readers when no more rows are wanted.
var errStop = errors.New("stop")

// Rows yields what files and folders hold. An error is about a whole path, and the others follow it.
// Charset, if any, is that of the text that is not UTF-8 and names none.
func Rows(paths []string, charset string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		r := reader{charset: charset, out: func(row Row) bool { return yield(row, nil) }}
		names := namesOf(paths)
		for i, path := range paths {
			err := r.readPath(path, names[i])
			if errors.Is(err, errStop) {
				return
			}
			if err != nil && !yield(Row{Place: path}, fmt.Errorf("%s: %w", path, err)) {
				return
			}
		}
	}
}

type reader struct {
	charset string
	out     emit
}

func (r reader) send(row Row) error {
	if !r.out(row) {
		return errStop
	}
	return nil
}

// read tells by a file's content what it holds.
func (r reader) read(in input) error {
	content, closer, err := in.content()
	if err != nil {
		return err
	}
	defer closer.Close()
	head, _ := content.Peek(headSize) // a shorter file is all there is
	switch {
	case len(head) == 0 && in.isFound():
		return ErrSkipped
	case len(head) == 0:
		return errors.New("the file is empty")
	case textfile.StartsWith(content, "WARC/"):
		return r.readRows(in, content, readWARC)
	case isTar(head):
		return r.readTar(in, content)
	case !isText(head):
		return r.readBinary(in, content)
	case in.isFound() && !slices.Contains(textExtensions, in.extension()):
		return ErrSkipped
	}
	return r.readText(in, content)
}

const headSize = 64 << 10

// textExtensions tell a folder's documents and rows from its scripts, styles and settings.
var textExtensions = []string{
	".txt", ".md", ".html", ".htm", ".xhtml", ".shtml", ".xml", ".fb2", ".rtf", ".doc", ".xls", ".wps",
	".csv", ".tsv", ".json", ".jsonl", ".ndjson",
}

// isText reports whether a file starts as a text does, in any charset.
func isText(head []byte) bool {
	if textfile.HasByteOrderMark(head) {
		return true
	}
	signatures := []string{"%PDF-", "PK\x03\x04", "\xd0\xcf\x11\xe0"}
	isSigned := slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(head, []byte(s)) })
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	return !isSigned && bytes.IndexByte(firstLine, 0) < 0 && !bytes.HasPrefix(head, []byte("\x89PNG"))
}

// readText reads rows of JSON or of a table. Any other text is one document.
func (r reader) readText(in input, content *bufio.Reader) error {
	head, _ := content.Peek(headSize) // a shorter file is all there is
	opening, _ := io.ReadAll(textfile.DecodeFrom(bytes.NewReader(head), r.charsetOf(head)))
	opening = bytes.TrimSpace(opening)
	isTable := in.extension() == ".csv" || in.extension() == ".tsv"
	switch {
	case bytes.HasPrefix(opening, []byte("<")), bytes.HasPrefix(opening, []byte(`{\rtf`)):
	case jsonrows.Begin(opening):
		return r.readRows(in, content, r.decoding(in, readJSON))
	case isTable && !in.isFound(), table.NamesColumns(opening, required...):
		return r.readRows(in, content, r.decoding(in, readTable))
	}
	body, err := readWhole(content)
	if err != nil {
		return err
	}
	return r.sendFile(in, body, TypeOfText(body))
}

// TypeOfText returns the media type under which a text that came with none is read.
func TypeOfText(body []byte) string {
	if files.Is(body, "") {
		return "text/plain"
	}
	return "text/html"
}

// readBinary reads an archive's files, a workbook's rows, or a document.
func (r reader) readBinary(in input, content *bufio.Reader) error {
	body, err := readWhole(content)
	mayBeWorkbook := bytes.HasPrefix(body, []byte("PK\x03\x04")) && in.extension() == ".xlsx"
	var mediaType string
	var members []files.Member
	if err == nil {
		mediaType, members, err = files.Inspect(body)
	}
	switch {
	case errors.Is(err, files.ErrUnsupported) && in.isFound():
		return ErrSkipped
	case errors.Is(err, files.ErrLimit) && mayBeWorkbook: // a table is read row by row, within wider limits
		return r.readRows(in, bufio.NewReader(io.MultiReader(bytes.NewReader(body), content)), readTable)
	case err != nil:
		return err
	case len(members) > 0:
		return r.readMembers(in, members)
	case strings.HasSuffix(mediaType, "spreadsheetml.sheet"):
		err := r.readRows(in, bufio.NewReader(bytes.NewReader(body)), readTable)
		if !isOtherTable(err, in) {
			return err
		}
	}
	return r.sendFile(in, body, mediaType)
}

// isOtherTable reports whether a workbook was not meant as rows of documents.
func isOtherTable(err error, in input) bool {
	fault, ok := errors.AsType[*table.HeaderError](err)
	return ok && (in.isFound() || len(fault.Lacking) == len(required))
}

func readWhole(content io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(content, MaxFile+1))
	if len(body) > MaxFile {
		return body, fmt.Errorf("%w: it is larger than %d MiB", files.ErrLimit, MaxFile>>20)
	}
	return body, err
}
