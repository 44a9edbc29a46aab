package importer

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/jsonrows"
	"github.com/actalib/acta/internal/formats/textfile"
)

// rowFormat reads the rows of a file. Their places are within it.
type rowFormat func(content *bufio.Reader, out emit) error

func (r reader) readRows(in input, content *bufio.Reader, format rowFormat) error {
	order := sync.OnceValue(func() dateOrder { return dateOrderOf(in, format) })
	keys := rowKeys{}
	var stopped error
	err := format(content, func(row Row) bool {
		row.Place = in.place + ", " + row.Place
		if row.Err == nil && row.Response == nil {
			row.Err = settle(&row.Document, order)
		}
		if row.Document.URL == "" {
			row.Name = in.name + "/" + keys.next(&row.Document)
		}
		row.Document.ID = ""
		stopped = r.send(row)
		return stopped == nil
	})
	return cmp.Or(stopped, err)
}

// rowKeys counts the rows of a file that have no URL, by what tells them apart.
type rowKeys map[[8]byte]int

// next returns a key that a row keeps when its text is edited or the rows are sorted.
func (k rowKeys) next(d *document.Document) string {
	identity := cmp.Or(d.ID, cmp.Or(d.Title, d.Text)+"\n"+d.Number+"\n"+d.Date)
	sum := sha256.Sum256([]byte(identity))
	key := [8]byte(sum[:])
	k[key]++
	if k[key] > 1 {
		return fmt.Sprintf("%x-%d", key, k[key])
	}
	return fmt.Sprintf("%x", key)
}

// ErrCharset refuses a whole file, since a short row in another charset may happen to be valid UTF-8.
var ErrCharset = errors.New(`the text is not UTF-8; name its charset, as in --charset gbk or --charset windows-1251, or save it as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx)`)

// decoding has a format read its file as UTF-8.
func (r reader) decoding(in input, format rowFormat) rowFormat {
	return func(content *bufio.Reader, out emit) error {
		if isUnicode(in, content) {
			return format(textfile.Decode(content), out)
		}
		if r.charset == "" {
			return ErrCharset
		}
		return format(textfile.DecodeFrom(content, r.charset), out)
	}
}

// isUnicode reads a file once more, to its end. A pipe is judged by its start.
func isUnicode(in input, content *bufio.Reader) bool {
	if in.isPipe {
		head, _ := content.Peek(headSize) // a shorter file is all there is
		return textfile.StartsAsUnicode(head)
	}
	whole, closer, err := in.content()
	if err != nil {
		return true // the import itself reports the file's faults
	}
	defer closer.Close()
	return textfile.IsUnicode(whole)
}

// charsetOf returns the charset in which to read the start of a text, or "" for Unicode.
func (r reader) charsetOf(head []byte) string {
	if textfile.StartsAsUnicode(head) {
		return ""
	}
	return r.charset
}

func readJSON(text *bufio.Reader, out emit) error {
	for row, err := range jsonrows.Read(text) {
		if err != nil {
			return err
		}
		if !out(jsonRow(row.Place, row.JSON)) {
			break
		}
	}
	return nil
}

func jsonRow(place string, data []byte) Row {
	var given struct {
		document.Document
		// Another system's id may be of any type.
		ID json.RawMessage `json:"id"`
	}
	err := jsonrows.Row{JSON: data}.Decode(&given)
	d := given.Document
	if string(given.ID) != "null" {
		d.ID = strings.Trim(string(given.ID), `"`)
	}
	isExport := d.Version > 0
	if err == nil && !isExport {
		fillFromOtherKeys(&d, data)
	}
	return Row{Place: place, Document: d, Err: err}
}

// plainSpace copies a text only if it has something to mend, which a strings.Replacer would do always.
func plainSpace(text string) string {
	for _, pair := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}, {"\x00", ""}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// settle checks a row's values and gives them one spelling.
func settle(d *document.Document, order func() dateOrder) error {
	d.URL = strings.TrimSpace(d.URL)
	d.Text = strings.TrimSpace(plainSpace(d.Text))
	isExtracted := d.Version > 0 || d.PageType != ""
	if !isExtracted {
		text, err := withoutMarkup(d.Text)
		if err != nil {
			return fmt.Errorf("text: %w", err)
		}
		d.Text = text
	}
	for _, name := range document.EditableFields {
		*d.Field(name) = strings.TrimSpace(plainSpace(*d.Field(name)))
	}
	d.Kind = document.Kind(strings.ToLower(string(d.Kind)))
	for _, name := range dateFields {
		day, err := dayOf(*d.Field(name), isChinese(d), order)
		if err != nil {
			return fmt.Errorf("%s: %w; write it as year-month-day", name, err)
		}
		*d.Field(name) = day
	}
	return nil
}
