package importer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/actalib/acta/document"
)

func jsonRow(place string, data []byte) Row {
	if !utf8.Valid(data) {
		return Row{Place: place, Err: errors.New("not UTF-8; save the file as UTF-8")}
	}
	var given struct {
		document.Document
		// An id follows from the URL, so another system's may be of any type.
		ID json.RawMessage `json:"id"`
	}
	err := json.Unmarshal(data, &given)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		err = fmt.Errorf("%s cannot be a JSON %s", bytes.TrimPrefix([]byte(mismatch.Field), []byte("Document.")), mismatch.Value)
	} else if err != nil {
		err = fmt.Errorf("not a JSON document on one line: %w", err)
	}
	return Row{Place: place, Document: given.Document, Err: err}
}

// anyLines also ends a line at a lone carriage return.
func anyLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if at := bytes.IndexAny(data, "\r\n"); at >= 0 && at+1 < len(data) && data[at] == '\r' && data[at+1] != '\n' {
		return at + 1, data[:at], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func readJSONLines(text io.Reader, out emit) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxRow)
	lines.Split(anyLines)
	n := 1
	for ; lines.Scan(); n++ {
		if line := bytes.Trim(lines.Bytes(), " \t\r\uFEFF"); len(line) > 0 && !out(jsonRow(fmt.Sprint("line ", n), line)) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over the limit of %d MiB", n, MaxRow>>20)
	} else if lines.Err() != nil {
		return fmt.Errorf("the file breaks off at line %d: %w", n, lines.Err())
	}
	return nil
}

func readJSONArray(text io.Reader, out emit) error {
	decoder := json.NewDecoder(text)
	_, err := decoder.Token()
	n := 1
	for ; err == nil && decoder.More(); n++ {
		var element json.RawMessage
		if err = decoder.Decode(&element); err != nil {
			break
		}
		if !out(jsonRow(fmt.Sprint("element ", n), element)) {
			return nil
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	if err != nil {
		return fmt.Errorf("the JSON breaks off at element %d: %w", n, err)
	}
	return nil
}
