// Package manifest reads lists of saved pages: JSON rows that name a file and
// say where it came from.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/formats/jsonrows"
)

// maxFile is the size of the largest saved file, which is read whole.
const maxFile = 1 << 30

// Row is one saved page or file.
type Row struct {
	ID, File, URL, ContentType string
	// Line is the whole row, for callers that read more of its keys.
	Line []byte
	// err is why the row could not be read; Load returns it, so that the other rows go on.
	err error
}

// Read returns a manifest's rows, with each file's path made usable from the working folder.
func Read(path string) ([]Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var rows []Row
	for given, err := range jsonrows.Read(file) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		var keys struct {
			ID          json.RawMessage `json:"id"`
			File        string          `json:"file"`
			URL         string          `json:"url"`
			ContentType string          `json:"content_type"`
		}
		if err = given.Decode(&keys); err == nil && keys.File == "" {
			err = errors.New(`the row has no "file"`)
		}
		row := Row{File: locate(filepath.Dir(path), keys.File), URL: keys.URL, ContentType: keys.ContentType, Line: given.JSON}
		if json.Unmarshal(keys.ID, &row.ID) != nil {
			row.ID = string(keys.ID) // a number
		}
		row.ID = cmp.Or(row.ID, keys.File, given.Place)
		if err != nil {
			row.err = fmt.Errorf("%s, %s: %w", path, given.Place, err)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf(`%s has no rows; write one a line, as in {"file": "1.html"}`, path)
	}
	return rows, nil
}

// locate also follows a relative path that was written on Windows.
func locate(dir, file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	path := filepath.Join(dir, file)
	if strings.Contains(file, `\`) {
		if _, err := os.Stat(path); err != nil {
			return filepath.Join(dir, strings.ReplaceAll(file, `\`, "/"))
		}
	}
	return path
}

// Load reads the row's file, and unpacks it.
func (r Row) Load() (extract.Input, error) {
	if r.err != nil {
		return extract.Input{}, r.err
	}
	if info, err := os.Stat(r.File); err == nil && info.Size() > maxFile {
		return extract.Input{}, fmt.Errorf("the file is larger than the limit of %d GiB", maxFile>>30)
	}
	body, err := os.ReadFile(r.File)
	if err != nil {
		return extract.Input{}, err
	} else if len(body) == 0 {
		return extract.Input{}, errors.New("the file is empty; save it again")
	}
	return extract.Input{Body: body, URL: r.URL, ContentType: r.ContentType}.Unpacked()
}

// Fields returns the values that an example's row wants. One value needs no list, and a number no quotes.
func (r Row) Fields() (map[string][]string, error) {
	var row struct {
		Fields map[string]json.RawMessage `json:"fields"`
	}
	if json.Unmarshal(r.Line, &row) != nil || row.Fields == nil {
		return nil, errors.New(`the row needs "fields", as in {"number": ["12/2026"]}`)
	}
	fields := map[string][]string{}
	for name, values := range row.Fields {
		fields[name] = nil
		for _, value := range gjson.ParseBytes(values).Array() {
			if text := strings.TrimSpace(norm.NFC.String(value.String())); text != "" {
				fields[name] = append(fields[name], text)
			}
		}
	}
	return fields, nil
}
