package record

import (
	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
)

// Published is a document as readers of the library get it.
type Published struct {
	// ID is the row, which the search index refers to; Doc.ID is what users see.
	ID  int64             `json:"-"`
	Doc document.Document `json:"doc"`
	// Sources and Regions hold those of every copy.
	Sources []string `json:"sources"`
	Regions []string `json:"regions,omitempty"`
	// Extra holds what the other copies say beyond the preferred one, which a search must find too.
	Extra []string `json:"extra,omitempty"`
	// Stated is what the document says of its own validity; Doc.Validity adds what others say.
	Stated   *document.Validity `json:"stated,omitempty"`
	Mentions []Mention          `json:"mentions,omitempty"`
	// Names are the keys that it answers to, and Wants those that it mentions.
	Names []ident.Key `json:"names,omitempty"`
	Wants []ident.Key `json:"wants,omitempty"`
	Links []Link      `json:"links,omitempty"`
	// ReviewOn is the day on which its validity will change by itself, if any.
	ReviewOn string `json:"review_on,omitempty"`
}

// Equal reports whether two documents would be stored alike.
func (p *Published) Equal(other *Published) bool { return sameJSON(p, other) }

// Summary returns what references need to know of the document.
func (p *Published) Summary() Summary {
	d := &p.Doc
	summary := Summary{ID: d.ID, Title: d.Title, Number: d.Number, Issuer: d.Issuer, Region: d.Region, Day: d.Day()}
	if summary.Day == "" && p.Stated != nil {
		summary.Day = p.Stated.From
	}
	return summary
}

// Summary is what it takes to choose among the documents that answer to one name.
type Summary struct {
	Document int64  `json:"-"`
	ID       string `json:"id"`
	Title    string `json:"title,omitempty"`
	Number   string `json:"number,omitempty"`
	Issuer   string `json:"issuer,omitempty"`
	Region   string `json:"region,omitempty"`
	Day      string `json:"day,omitempty"`
}

// Mention is a reference with the sentence that makes it.
type Mention struct {
	document.Reference
	// Sentence is kept for amendments and repeals.
	Sentence string `json:"sentence,omitempty"`
}

// Link is a reference whose target is in the library.
type Link struct {
	// From is the referring document's row, and Target the other's public id.
	From     int64             `json:"-"`
	Target   string            `json:"target"`
	Relation document.Relation `json:"relation"`
	// Since is the day on which a repeal takes effect, when that is known.
	Since    string `json:"since,omitempty"`
	Sentence string `json:"sentence,omitempty"`
}

// Correction is an administrator's value for one field of a page.
type Correction struct {
	Field string
	Value string
}
