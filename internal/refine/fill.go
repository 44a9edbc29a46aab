package refine

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/lang/tokens"
)

const (
	// A page with less text than this is only the cover of its attachment.
	coverRunes = 200
	// borrowedConfidence is that of a value whose origin gave none.
	borrowedConfidence = 0.7
)

// fill takes what the page did not give from imported text, the list row or an attachment.
func (p *Pipeline) fill(w *work) (did []string) {
	if w.exported {
		return nil
	}
	if w.imported {
		did = p.fillFromText(&w.Doc)
	}
	did = append(did, p.fillFromRow(&w.Doc, w.Origin.Listed)...)
	return append(did, p.fillFromAttachments(&w.Doc)...)
}

func (p *Pipeline) fillFromText(d *document.Document) []string {
	found := p.Extractor.ExtractText(copies.BareTitle(d.Title), d.Text)
	d.Lang = cmp.Or(d.Lang, found.Lang)
	d.Kind = cmp.Or(d.Kind, found.Kind)
	return fillFrom(d, &found, "text", "title", "number", "issuer", "issued", "date")
}

func (p *Pipeline) fillFromRow(d *document.Document, row document.Item) (did []string) {
	titleMayHelp := row.Title != "" && (d.Number == "" || d.Issuer == "")
	if titleMayHelp || row.Date != "" || len(row.Fields) > 0 {
		found := p.Extractor.ExtractText(row.Title, strings.Join(row.Fields["row"], "\n"))
		found.Title, found.Date = row.Title, row.Date
		for name, values := range row.Fields {
			if field := found.Field(name); field != nil && len(values) > 0 {
				*field = values[0]
			}
		}
		did = fillFrom(d, &found, "list row", "title", "number", "issuer", "issued", "date")
	}
	for _, name := range p.rowFields {
		if row.Fields[name] != nil && d.Fields[name] == nil {
			fields := map[string][]string{name: row.Fields[name]}
			maps.Copy(fields, d.Fields) // the reading's own map must stay as it is
			d.Fields = fields
		}
	}
	return did
}

func (p *Pipeline) fillFromAttachments(d *document.Document) (did []string) {
	if d.Kind == document.Interpretation { // its attachment is the policy that it speaks of
		return nil
	}
	isCover := utf8.RuneCountInString(d.Text) < coverRunes
	for _, attachment := range d.Attachments {
		if d.Number != "" && d.Issuer != "" && d.Issued != "" {
			break
		}
		if attachment.Text == "" {
			continue
		}
		found := p.Extractor.ExtractText("", attachment.Text)
		if isCover || sameSubject(d.Title, found.Title) {
			did = append(did, fillFrom(d, &found, "attachment", "number", "issuer", "issued")...)
		}
	}
	return did
}

// sameSubject reports whether one of a page's and its attachment's titles holds the other.
func sameSubject(pageTitle, attachmentTitle string) bool {
	page, attachment := tokens.Key(pageTitle), tokens.Key(attachmentTitle)
	return attachment != "" && (strings.Contains(page, attachment) || strings.Contains(attachment, page))
}

// fillFrom copies the named fields, and the stated validity, that d lacks.
func fillFrom(d, other *document.Document, origin string, names ...string) (did []string) {
	explain := func(name string) {
		confidence := cmp.Or(other.Evidence[name].Confidence, borrowedConfidence)
		d.Explain(name, document.Evidence{Method: origin, Confidence: confidence})
	}
	for _, name := range names {
		value := *other.Field(name)
		if value == "" || *d.Field(name) != "" {
			continue
		}
		*d.Field(name) = value
		explain(name)
		did = append(did, fmt.Sprintf("%s %q, from the %s", name, value, origin))
	}
	if d.Validity == nil && other.Validity != nil {
		d.Validity = other.Validity
		explain("validity")
		did = append(did, "validity, from the "+origin)
	}
	return did
}
