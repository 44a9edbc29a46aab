// Package record defines what the refinery makes and the library keeps. A Record
// is one source's reading of one page. The records that are copies of one
// another make up one Published document.
package record

import (
	"bytes"
	"encoding/json"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/internal/rules"
)

// Record is one source's page, refined.
type Record struct {
	// ID is zero until the record is stored. Revision counts its writes.
	ID       int64 `json:"-"`
	Revision int64 `json:"-"`

	Doc    document.Document `json:"doc"`
	Origin Origin            `json:"-"`
	// Markup is nil unless the text came from a web page that gives it more than paragraphs.
	Markup Markup `json:"markup,omitempty"`
	// Steps tells what each refinery step did.
	Steps []StepNote `json:"steps,omitempty"`
	// Act and Mentions are what the text says of itself as an act, and of other documents.
	Act      law.Act           `json:"act,omitzero"`
	Mentions []mention.Mention `json:"mentions,omitempty"`
	// Excluded is the reason that keeps the record out of the library, if any.
	Excluded string `json:"excluded,omitempty"`
	// Marks says where the page showed each value; it is nil when the layout did not fit the rules.
	Marks map[string]rules.Mark `json:"marks,omitempty"`
	// Fingerprint is what merging compares, and Keys are where it looks for copies.
	Fingerprint Fingerprint `json:"-"`
	Keys        []ident.Key `json:"keys,omitempty"`
}

// Equal reports whether two records would be stored alike.
func (r *Record) Equal(other *Record) bool {
	return sameJSON(r.Origin, other.Origin) && sameJSON(r.Fingerprint, other.Fingerprint) &&
		sameTexts(&r.Doc, &other.Doc) && sameJSON(r.WithoutTexts(), other.WithoutTexts())
}

// sameJSON compares values as they are stored, where nil and empty are alike.
func sameJSON[T any](a, b T) bool {
	first, _ := json.Marshal(a) // the stored types hold nothing that JSON cannot
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// Origin names the responses that a record was read from.
type Origin struct {
	Response int64 `json:"response"`
	// Parts maps a request's key to the response that gave an attachment, a further page or a script.
	Parts  map[string]int64 `json:"parts,omitempty"`
	Listed document.Item    `json:"listed,omitzero"`
	// Scans is set while some of the responses wait for OCR.
	Scans bool `json:"scans,omitempty"`
	// Acts counts the acts of a gazette's issue, on the record of the first. ActOf is that record's URL, on the others.
	Acts  int    `json:"acts,omitempty"`
	ActOf string `json:"act_of,omitempty"`
}

// StepNote is one thing that a refinery step did.
type StepNote struct {
	Step string `json:"step"`
	Did  string `json:"did"`
}

// Fingerprint is the little that merging needs to know of a record, with names in normal form.
type Fingerprint struct {
	Record int64  `json:"-"`
	Source string `json:"-"`
	URL    string `json:"-"`

	// Title is without the Tag that stands before it.
	Title  string `json:"title,omitempty"`
	Tag    string `json:"tag,omitempty"`
	Number string `json:"number,omitempty"`
	Issuer string `json:"issuer,omitempty"`
	Region string `json:"region,omitempty"`
	Date   string `json:"date,omitempty"`
	Issued string `json:"issued,omitempty"`

	// Content is a hash of the text and the attachments, without the site's framing, and Size counts their words.
	Content uint64 `json:"content,omitempty"`
	Size    int    `json:"size,omitempty"`
	// Facts are the page's labelled values. Table is one hash of them and of those that are the site's own.
	Facts []Fact `json:"facts,omitempty"`
	Table uint64 `json:"table,omitempty"`
	// Pictures is a hash of the addresses of those in the text. RestsOnPictures is set when they may hold what it does not say.
	Pictures        ident.Key `json:"pictures,omitempty"`
	RestsOnPictures bool      `json:"rests_on_pictures,omitempty"`

	// Own ranks how surely the site is the issuer's. With Version and Length, it chooses the preferred copy.
	Own     int `json:"own,omitempty"`
	Version int `json:"version,omitempty"`
	Length  int `json:"length,omitempty"`
}

// Fact is a label and its value, both hashed.
type Fact struct {
	Label uint64 `json:"l"`
	Value uint64 `json:"v"`
}

// Match names a record that holds the same document as another, and why.
type Match struct {
	Record int64
	Reason string
}
