// Package jsonrows reads a file of JSON objects as people and programs write
// it: one a line, each spread over indented lines, or all in one array.
package jsonrows

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/formats/textfile"
)

// Row is one object of a file, not yet parsed, so that a faulty one fails alone.
type Row struct {
	// Place is "line 3", or "element 3" in an array.
	Place string
	JSON  []byte
}

// embedded is the name of an embedded struct, with which encoding/json starts a key's path.
var embedded = regexp.MustCompile(`^[A-Z]\w*\.`)

// Decode fills a struct. Its errors speak of the row, and not of Go's types.
func (r Row) Decode(into any) error {
	if !utf8.Valid(r.JSON) {
		return textfile.ErrNotUTF8
	}
	err := json.Unmarshal(r.JSON, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%s cannot be a JSON %s", embedded.ReplaceAllString(mismatch.Field, ""), mismatch.Value)
	} else if ok {
		return fmt.Errorf("a JSON %s; write one object a line, in { }", mismatch.Value)
	} else if err != nil && strings.Contains(err.Error(), "in string escape") {
		return fmt.Errorf(`not JSON (%w); write a backslash as \\`, err)
	} else if err != nil {
		return fmt.Errorf("not JSON (%w); write one object a line, with keys and texts in straight double quotes", err)
	}
	return nil
}

// The first line may be the broken one.
var opening = regexp.MustCompile(`^\s*(?:\[\s*|[^\n\r,;\t]*[\n\r]\s*)?\{`)

// Begin reports whether a text that starts with head is made of JSON rows.
func Begin(head []byte) bool { return opening.Match(head) }

// Read yields the rows of a file, which may be gzipped. An error ends them.
func Read(file io.Reader) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		content, err := textfile.Unzip(file)
		if err == nil {
			source := &textfile.Allowance{Reader: textfile.UnixLines(textfile.Decode(content))}
			text, read := bufio.NewReaderSize(source, 64<<10), readLines
			if isArray(text) {
				read = readArray
			}
			err = read(text, func(row Row) bool {
				source.Renew()
				return yield(row, nil)
			})
		}
		if err != nil {
			yield(Row{}, err)
		}
	}
}

// isArray looks no further than it must, since a pipe may give one line at a time.
func isArray(text *bufio.Reader) bool {
	for n := 1; ; n++ {
		head, err := text.Peek(n)
		if err != nil || head[n-1] > ' ' {
			return err == nil && head[n-1] == '['
		}
	}
}

func readLines(text *bufio.Reader, out func(Row) bool) error {
	// open is an object that its first line left unfinished. It runs on until a line begins another.
	var open Row
	flush := func() bool {
		row := open
		open, row.JSON = Row{}, bytes.TrimRight(row.JSON, ", \t\n")
		return len(row.JSON) == 0 || out(row)
	}
	for n := 1; ; n++ {
		line, err := text.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("the file breaks off at line %d: %w", n, err)
		}
		line = bytes.TrimPrefix(line, []byte("\uFEFF")) // files that were joined keep their marks
		trimmed := bytes.Trim(line, ", \t\n")
		switch {
		case open.JSON != nil && !bytes.HasPrefix(line, []byte("{")):
			open.JSON = append(open.JSON, line...)
		case !flush():
			return nil
		case len(trimmed) > 0:
			open = Row{fmt.Sprint("line ", n), line}
			isUnfinished := trimmed[0] == '{' && mayRunOn(line)
			if !isUnfinished && !flush() {
				return nil
			}
		}
		if err != nil {
			flush()
			return nil //nolint:nilerr // the end of the file
		}
	}
}

// mayRunOn tells a line that a writer has wrapped from one that is whole, or cut off in a value.
func mayRunOn(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.IndexByte([]byte("{[,:"), line[len(line)-1]) >= 0 && !json.Valid(bytes.TrimSuffix(line, []byte(",")))
}

func readArray(text *bufio.Reader, out func(Row) bool) error {
	decoder := json.NewDecoder(text)
	_, err := decoder.Token()
	n := 1
	for ; err == nil && decoder.More(); n++ {
		var element json.RawMessage
		if err = decoder.Decode(&element); err != nil {
			break
		}
		if !out(Row{fmt.Sprint("element ", n), element}) {
			return nil
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	if err != nil {
		return fmt.Errorf("the JSON breaks off at element %d: %w", n, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the JSON array; write one array, or one object a line")
	}
	return nil
}
