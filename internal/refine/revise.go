package refine

import (
	"bufio"
	"cmp"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/lang/tokens"
)

// Stamp is a record's place in the history of its page.
type Stamp struct {
	Version int
	// CRC, when zero, is worked out from the content.
	CRC                          uint32
	FetchedAt, ChangedAt, GoneAt time.Time
}

// StampOf returns a stored document's stamp.
func StampOf(d *document.Document) Stamp {
	return Stamp{Version: d.Version, CRC: d.CRC, FetchedAt: d.FetchedAt, ChangedAt: d.ChangedAt, GoneAt: d.GoneAt}
}

// FirstStamp is that of a page that is new to the library. An exported document keeps its history.
func FirstStamp(read *document.Document, fetchedAt time.Time) Stamp {
	if read.Version == 0 {
		return Stamp{Version: 1, FetchedAt: fetchedAt, ChangedAt: fetchedAt}
	}
	stamp := StampOf(read)
	stamp.FetchedAt = cmp.Or(stamp.FetchedAt, fetchedAt)
	stamp.ChangedAt = cmp.Or(stamp.ChangedAt, fetchedAt)
	return stamp
}

// Revised returns the stamp that a new reading gives a stored document, and the outcome.
// Only a change of content makes a version.
func Revised(stored, read *document.Document, contentChanged bool, fetchedAt time.Time) (Stamp, Outcome) {
	stamp := StampOf(stored)
	stamp.CRC = Checksum(read)
	stamp.GoneAt = read.GoneAt
	if !contentChanged {
		return stamp, Unchanged
	}
	stamp.Version++
	stamp.FetchedAt = fetchedAt
	stamp.ChangedAt = fetchedAt
	return stamp, Changed
}

// Checksum is the CRC-32 of what a document says, whatever its layout and white space.
// Counters, clocks and tokens are no part of it.
func Checksum(d *document.Document) uint32 {
	parts := []string{d.Title, d.Text, fields.NumberKey(d.Number), tokens.Key(d.Issuer), d.Date, d.Issued}
	if v := d.Validity; v != nil {
		parts = append(parts, string(v.Status), v.From, v.Until)
	}
	for _, attachment := range d.Attachments {
		if content := cmp.Or(attachment.Text, attachment.SHA256); content != "" {
			parts = append(parts, content)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Fields)) {
		if d.Field(name) == nil {
			parts = append(parts, name)
			parts = append(parts, d.Fields[name]...)
		}
	}
	parts = append(parts, tableRows(d)...)
	sum := crc32.NewIEEE()
	content := bufio.NewWriter(sum) // a hash never fails a write
	for _, part := range parts {
		for field := range strings.FieldsFuncSeq(part, invisible) {
			_, _ = content.WriteString(field)
		}
		_ = content.WriteByte('\n')
	}
	_ = content.Flush()
	return sum.Sum32()
}

// tableRows returns, in an order of their own, the page's labelled values that no other key holds.
func tableRows(d *document.Document) []string {
	var rows []string
	for _, a := range d.Attributes {
		if isCompared(a) {
			rows = append(rows, tokens.Key(a.Name)+":"+a.Value)
		}
	}
	slices.Sort(rows)
	return rows
}

func isCompared(a document.Attribute) bool {
	isDay := a.Key == "date" || a.Key == "issued" // some sites add the time of the visit
	return !isDay && !copies.IsVolatile(a)
}

func invisible(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\u00AD'
}
