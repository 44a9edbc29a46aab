// Package sheet lays a Document out as a row of a spreadsheet, and reads it back whole.
package sheet

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/actalib/acta/document"
)

// MaxCell stays below the 32,767 UTF-16 units that Excel holds in a cell.
const MaxCell = 32_000

// Column is one key of a Document.
type Column struct {
	Name string
	// field returns a pointer to the key's value.
	field func(d *document.Document) any
}

func text(names ...string) (columns []Column) {
	for _, name := range names {
		columns = append(columns, Column{name, func(d *document.Document) any { return d.Field(name) }})
	}
	return columns
}

// Columns are in the order of an export: what people read comes first.
// Provisions have none, since an import finds them again in the text.
var Columns = slices.Concat(
	text("url", "title", "date", "issued", "issuer", "number", "region", "kind", "sector", "organization", "author"),
	[]Column{
		{"summary", func(d *document.Document) any { return &d.Summary }},
		{"text", func(d *document.Document) any { return &d.Text }},
		{"id", func(d *document.Document) any { return &d.ID }},
		{"source", func(d *document.Document) any { return &d.Source }},
		{"lang", func(d *document.Document) any { return &d.Lang }},
		{"media_type", func(d *document.Document) any { return &d.MediaType }},
		{"version", func(d *document.Document) any { return &d.Version }},
		{"crc", func(d *document.Document) any { return &d.CRC }},
		{"fetched_at", func(d *document.Document) any { return &d.FetchedAt }},
		{"changed_at", func(d *document.Document) any { return &d.ChangedAt }},
		{"gone_at", func(d *document.Document) any { return &d.GoneAt }},
		{"validity", func(d *document.Document) any { return &d.Validity }},
		{"keywords", func(d *document.Document) any { return &d.Keywords }},
		{"also_at", func(d *document.Document) any { return &d.AlsoAt }},
		{"references", func(d *document.Document) any { return &d.References }},
		{"entities", func(d *document.Document) any { return &d.Entities }},
		{"attributes", func(d *document.Document) any { return &d.Attributes }},
		{"fields", func(d *document.Document) any { return &d.Fields }},
		{"attachments", func(d *document.Document) any { return &d.Attachments }},
		{"evidence", func(d *document.Document) any { return &d.Evidence }},
		{"work", func(d *document.Document) any { return &d.Work }},
		{"adopted", func(d *document.Document) any { return &d.Adopted }},
		{"amended", func(d *document.Document) any { return &d.Amended }},
		{"rank", func(d *document.Document) any { return (*string)(&d.Rank) }},
		{"jurisdiction", func(d *document.Document) any { return &d.Jurisdiction }},
	})

// Get returns the column's value: text as it is, moments in RFC 3339, and the rest as JSON.
func (c Column) Get(d *document.Document) string {
	field := c.field(d)
	if reflect.ValueOf(field).Elem().IsZero() {
		return ""
	}
	switch value := field.(type) {
	case *string:
		return *value
	case *time.Time:
		return value.Format(time.RFC3339)
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(field) // a Document holds nothing that JSON cannot
	return strings.TrimSpace(encoded.String())
}

// Set is the reverse of Get. A list of words may also be written with commas or semicolons.
func (c Column) Set(d *document.Document, cell string) (err error) {
	switch field := c.field(d).(type) {
	case *string:
		*field = cell
	case *time.Time:
		err = field.UnmarshalText([]byte(cell))
	case *[]string:
		if json.Unmarshal([]byte(cell), field) != nil {
			for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;，；、\n", r) }) {
				*field = append(*field, strings.TrimSpace(word))
			}
		}
	default:
		err = json.Unmarshal([]byte(cell), field)
	}
	if err != nil {
		return fmt.Errorf("%s: %.40q is not as an export writes it; mend it, or rename the column to keep it as an attribute", c.Name, cell)
	}
	return nil
}

// Continuation names the column that holds the nth piece of a long value, counting from 1.
func Continuation(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + "_" + strconv.Itoa(n)
}

// Split cuts a value into pieces that fit a cell. It avoids cutting beside white space, which readers trim.
func Split(value string) []string {
	var pieces []string
	units, start := 0, 0
	for i, r := range value {
		previous, _ := utf8.DecodeLastRuneInString(value[:i])
		// A cut beside a space would lose it, since cells are trimmed when they are read.
		const searchedUnits = 500
		isSafeCut := !unicode.IsSpace(r) && !unicode.IsSpace(previous)
		if units >= MaxCell || units >= MaxCell-searchedUnits && isSafeCut {
			pieces, start, units = append(pieces, value[start:i]), i, 0
		}
		units += max(utf16.RuneLen(r), 1)
	}
	return append(pieces, value[start:])
}

func looksLikeFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "' \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}

// Guard keeps a spreadsheet from running a CSV cell as a formula.
func Guard(cell string) string {
	if looksLikeFormula(cell) {
		return "'" + cell
	}
	return cell
}

// Unguard is the reverse of Guard.
func Unguard(cell string) string {
	if looksLikeFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
