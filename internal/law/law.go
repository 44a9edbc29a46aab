// Package law reads an act as an act: its provisions, its history, its rank and
// jurisdiction, its place among its editions, and its force on a day. It is pure:
// what it needs to know of other documents is given to it.
package law

import (
	"strconv"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/provision"
)

// textOf returns a document's own text for 0, and that of its nth attachment for n.
func textOf(d *document.Document, attachment int) string {
	if attachment == 0 {
		return d.Text
	}
	return d.Attachments[attachment-1].Text
}

// parse returns the provisions of each of a document's texts, in bytes. The first
// text that has any is the act itself, so their ids are plain: a page is often only its cover.
func parse(d *document.Document) [][]provision.Provision {
	parsed := make([][]provision.Provision, 1+len(d.Attachments))
	if d.Kind == document.News {
		return parsed
	}
	parsed[0] = provision.Parse(d.Text, "")
	plainIDsTaken := len(parsed[0]) > 0
	for n := 1; n < len(parsed); n++ {
		prefix := ""
		if plainIDsTaken {
			prefix = "att_" + strconv.Itoa(n)
		}
		parsed[n] = provision.Parse(textOf(d, n), prefix)
		plainIDsTaken = plainIDsTaken || len(parsed[n]) > 0
	}
	return parsed
}

// inCodePoints returns the provisions as a Document holds them.
func (r Reading) inCodePoints() []document.Provision {
	var all []document.Provision
	for attachment, provisions := range r.provisions {
		text := textOf(r.doc, attachment)
		byteAt, runeAt := 0, 0
		for _, p := range provisions {
			runeAt += utf8.RuneCountInString(text[byteAt:p.Start])
			byteAt = p.Start
			all = append(all, document.Provision{
				ID: p.ID, Type: p.Type, Label: p.Label, Heading: p.Heading, Parent: p.Parent, Attachment: attachment,
				Start: runeAt, End: runeAt + utf8.RuneCountInString(text[p.Start:p.End]),
			})
		}
	}
	return all
}
