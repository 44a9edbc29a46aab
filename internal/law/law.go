// Package law reads an act as an act: its provisions, its history, its rank and
// jurisdiction, its place among its editions, and its force on a day. It is pure:
// what it needs to know of other documents is given to it.
package law

import (
	"slices"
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

// provisionsOf returns what parse would, from the provisions that a document holds if it has been read as an act.
func provisionsOf(d *document.Document) [][]provision.Provision {
	if len(d.Provisions) == 0 {
		return parse(d)
	}
	held := make([][]provision.Provision, 1+len(d.Attachments))
	held[0] = make([]provision.Provision, 0, len(d.Provisions))
	for _, p := range d.Provisions {
		held[p.Attachment] = append(held[p.Attachment], provision.Provision{
			ID: p.ID, Type: p.Type, Label: p.Label, Heading: p.Heading, Parent: p.Parent, Start: p.Start, End: p.End,
		})
	}
	for attachment, provisions := range held {
		text := textOf(d, attachment)
		byteAt, runeAt := 0, 0
		for _, place := range placesOf(provisions) {
			for ; runeAt < *place && byteAt < len(text); runeAt++ {
				_, size := utf8.DecodeRuneInString(text[byteAt:])
				byteAt += size
			}
			*place = byteAt
		}
	}
	return held
}

// inCodePoints returns the provisions as a Document holds them.
func (r Reading) inCodePoints() []document.Provision {
	var all []document.Provision
	for attachment, inBytes := range r.provisions {
		text, provisions := textOf(r.doc, attachment), slices.Clone(inBytes)
		byteAt, runeAt := 0, 0
		for _, place := range placesOf(provisions) {
			runeAt += utf8.RuneCountInString(text[byteAt:*place])
			byteAt, *place = *place, runeAt
		}
		all = slices.Grow(all, len(provisions))
		for _, p := range provisions {
			all = append(all, document.Provision{
				ID: p.ID, Type: p.Type, Label: p.Label, Heading: p.Heading, Parent: p.Parent, Attachment: attachment, Start: p.Start, End: p.End,
			})
		}
	}
	return all
}

// placesOf returns the starts and ends of provisions in the order of the text, so that one pass over it can convert them.
func placesOf(provisions []provision.Provision) []*int {
	places := make([]*int, 0, 2*len(provisions))
	for i := range provisions {
		places = append(places, &provisions[i].Start, &provisions[i].End)
	}
	slices.SortFunc(places, func(a, b *int) int { return *a - *b })
	return places
}
