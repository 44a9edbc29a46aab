package record

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
)

// ErrTexts is returned for bytes that PackTexts did not write.
var ErrTexts = errors.New("a document's stored texts are damaged")

// PackTexts writes the bulk of a document, which is stored apart and only once: its text, those
// of its attachments, and the parts that quote them, which take little room when compressed together.
func PackTexts(d *document.Document) []byte {
	const roomForAnalysis, roomForProvision = 1 << 10, 48
	w := make(writer, 0, len(d.Text)+roomForAnalysis+len(d.Provisions)*roomForProvision)
	w.text(d.Text)
	w.number(len(d.Attachments))
	for _, attachment := range d.Attachments {
		w.text(attachment.Text)
	}
	w.text(d.Summary)
	w.number(len(d.Keywords))
	for _, keyword := range d.Keywords {
		w.text(keyword)
	}
	w.number(len(d.Entities))
	for _, entity := range d.Entities {
		w.text(entity.Text)
		w.text(string(entity.Type))
		w.text(entity.IRI)
	}
	packProvisions(&w, d.Provisions)
	return w
}

// UnpackTexts gives a document that was stored without its texts what PackTexts wrote.
func UnpackTexts(packed []byte, d *document.Document) error {
	r := reader{rest: string(packed)}
	d.Text = r.text()
	if r.count() != len(d.Attachments) {
		return ErrTexts
	}
	for i := range d.Attachments {
		d.Attachments[i].Text = r.text()
	}
	r.rest = strings.Clone(r.rest) // a name must not keep a long text alive
	d.Summary = r.text()
	d.Keywords = readList(&r, r.text)
	d.Entities = readList(&r, func() document.Entity {
		return document.Entity{Text: r.text(), Type: document.EntityType(r.text()), IRI: r.text()}
	})
	d.Provisions = unpackProvisions(&r)
	if r.damaged || len(r.rest) > 0 {
		return ErrTexts
	}
	return nil
}

// MainText returns the document's own text from what PackTexts wrote.
func MainText(packed []byte) (string, error) {
	r := reader{rest: string(packed)}
	text := r.text()
	if r.damaged {
		return "", ErrTexts
	}
	return text, nil
}

// packProvisions writes each provision as its difference from the one before. The places come last, since they do not compress.
func packProvisions(w *writer, provisions []document.Provision) {
	w.number(len(provisions))
	var before document.Provision
	for _, p := range provisions {
		w.textAfter(before.ID, p.Parent)
		w.textAfter(p.Parent, p.ID)
		w.text(string(p.Type))
		w.text(p.Label)
		w.text(p.Heading)
		w.number(p.Attachment)
		before = p
	}
	start := 0
	for _, p := range provisions {
		w.number(p.Start - start)
		w.number(p.End - p.Start)
		start = p.Start
	}
}

func unpackProvisions(r *reader) []document.Provision {
	var before document.Provision
	provisions := readList(r, func() document.Provision {
		var p document.Provision
		p.Parent = r.textAfter(before.ID)
		p.ID = r.textAfter(p.Parent)
		p.Type = document.ProvisionType(r.text())
		p.Label = r.text()
		p.Heading = r.text()
		p.Attachment = r.number()
		before = p
		return p
	})
	start := 0
	for i := range provisions {
		start += r.number()
		provisions[i].Start, provisions[i].End = start, start+r.number()
	}
	return provisions
}

func withoutTexts(d document.Document) document.Document {
	d.Text, d.Summary = "", ""
	d.Keywords, d.Entities, d.Provisions = nil, nil, nil
	d.Attachments = slices.Clone(d.Attachments)
	for i := range d.Attachments {
		d.Attachments[i].Text = ""
	}
	return d
}

// WithoutTexts returns a copy of all that PackTexts leaves.
func (r *Record) WithoutTexts() *Record {
	bare := *r
	bare.Doc = withoutTexts(r.Doc)
	return &bare
}

// WithoutTexts returns a copy of all that PackTexts leaves.
func (p *Published) WithoutTexts() *Published {
	bare := *p
	bare.Doc = withoutTexts(p.Doc)
	return &bare
}

func sameTexts(a, b *document.Document) bool { return bytes.Equal(PackTexts(a), PackTexts(b)) }
