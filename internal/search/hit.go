package search

import (
	"slices"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/record"
)

// Hit is a document without its text.
type Hit struct {
	document.Document
	Snippet string `json:"snippet"`
	// Provision and Label name the provision that the snippet is from, if any.
	Provision string `json:"provision,omitempty"`
	Label     string `json:"label,omitempty"`
}

// Hit returns a document as searches give it.
func (h Highlighter) Hit(p *record.Published) Hit {
	texts := index.Texts(p)
	which, at, found := h.bestPlace(texts)
	if found && which == 0 {
		at = h.pastPurpose(&p.Doc, at)
	}
	hit := Hit{Document: WithoutText(p.Doc), Snippet: excerpt(texts[which], at)}
	if !found {
		return hit
	}
	point := utf8.RuneCountInString(texts[which][:at])
	for _, provision := range p.Doc.Provisions {
		if provision.Attachment != which || point < provision.Start || point >= provision.End {
			continue
		}
		hit.Provision, hit.Label = provision.ID, provision.Label
		if provision.Type == document.ArticleProvision || provision.Type == document.DispositionProvision {
			break // its paragraphs and items are cited through it
		}
	}
	return hit
}

// laterMatchBytes is how far past the first article another match is looked for.
const laterMatchBytes = 2000

// pastPurpose returns a place in an act's text that is as good as another, and after its first article if there is one.
// That article states the act's purpose, and so has all its words and none of its rules.
func (h Highlighter) pastPurpose(d *document.Document, at int) int {
	first := slices.IndexFunc(d.Provisions, func(p document.Provision) bool { return p.Type == document.ArticleProvision && p.Attachment == 0 })
	if first < 0 {
		return at
	}
	end := 0
	for range d.Provisions[first].End {
		_, size := utf8.DecodeRuneInString(d.Text[end:])
		end += size
	}
	if at >= end {
		return at
	}
	if later, phrases := h.densest(d.Text[end:min(end+laterMatchBytes, len(d.Text))]); phrases == h.phrases {
		return end + later
	}
	return at
}

// WithoutText returns a document without its text, its provisions and its attachments' texts.
func WithoutText(d document.Document) document.Document {
	d.Text, d.Provisions, d.Attachments = "", nil, slices.Clone(d.Attachments)
	for i := range d.Attachments {
		d.Attachments[i].Text = ""
	}
	return d
}
