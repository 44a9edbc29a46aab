package refine

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/lang/tokens"
)

// checksum is the CRC-32 of what a document says, whatever its layout and white space.
func checksum(d *document.Document) uint32 {
	parts := []string{d.Title, d.Text, fields.NumberKey(d.Number), tokens.Key(d.Issuer), d.Date, d.Issued}
	if v := d.Validity; v != nil {
		parts = append(parts, string(v.Status), v.From, v.Until)
	}
	for _, attachment := range d.Attachments {
		if attachment.Text != "" {
			parts = append(parts, attachment.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Fields)) {
		if d.Field(name) == nil {
			parts = append(append(parts, name), d.Fields[name]...)
		}
	}
	var content []byte
	for _, part := range parts {
		for field := range strings.FieldsFuncSeq(part, invisible) {
			content = append(content, field...)
		}
		content = append(content, '\n')
	}
	return crc32.ChecksumIEEE(content)
}

func invisible(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\u00AD'
}

// ErrWorse refuses a reading that would replace a good document with a worse one.
var ErrWorse = errors.New("the stored document is kept")

// A text shorter than this may be an error message that the extractor does not know.
const messageRunes = 200

func size(d *document.Document) int {
	return utf8.RuneCountInString(d.FullText())
}

// worse returns ErrWorse when a page's new reading looks like a fault, not like an edit.
func worse(stored, read *document.Document) error {
	was, is := size(stored), size(read)
	otherTitle := tokens.Key(read.Title) != tokens.Key(stored.Title)
	switch {
	case read.PageType != document.Detail:
		return fmt.Errorf("the page is now a %s page, not a document; %w", read.PageType, ErrWorse)
	case is == 0 && was > 0, was >= messageRunes && is < was/5 && (otherTitle || is < messageRunes), otherTitle && is < messageRunes && is < was/2:
		return fmt.Errorf("the text collapsed from %d to %d characters; %w", was, is, ErrWorse)
	}
	return nil
}
