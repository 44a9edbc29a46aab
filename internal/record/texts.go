package record

import (
	"slices"

	"github.com/actalib/acta/document"
)

// Texts returns a document's text, and then that of each attachment.
func Texts(d *document.Document) []string {
	texts := []string{d.Text}
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Text)
	}
	return texts
}

func withoutTexts(d document.Document) document.Document {
	d.Text = ""
	d.Attachments = slices.Clone(d.Attachments)
	for i := range d.Attachments {
		d.Attachments[i].Text = ""
	}
	return d
}

// WithoutTexts returns a copy of all but the Texts, which are stored apart.
func (r *Record) WithoutTexts() *Record {
	bare := *r
	bare.Doc = withoutTexts(r.Doc)
	return &bare
}

// WithoutTexts returns a copy of all but the Texts, which are stored apart.
func (p *Published) WithoutTexts() *Published {
	bare := *p
	bare.Doc = withoutTexts(p.Doc)
	return &bare
}

// sameTexts takes a byte that is no UTF-8 for the mark that is stored in its place.
func sameTexts(a, b *document.Document) bool {
	return slices.EqualFunc(Texts(a), Texts(b), func(a, b string) bool { return a == b || slices.Equal([]rune(a), []rune(b)) })
}
