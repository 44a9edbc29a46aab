package record

import (
	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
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
	law.Statement
	law.Ties
}

// Equal reports whether two documents would be stored alike.
func (p *Published) Equal(other *Published) bool {
	return sameTexts(&p.Doc, &other.Doc) && sameJSON(p.WithoutTexts(), other.WithoutTexts())
}

// Correction is an administrator's value for one field of a page.
type Correction struct {
	Field string
	Value string
}
