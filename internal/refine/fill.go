package refine

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/lang/tokens"
)

// A page with less text than this is only the cover of its attachment.
const coverRunes = 200

// fill takes what the page did not give from imported text, the list row or an attachment.
func (j *Job) fill(w *work) (did []string) {
	d := &w.Doc
	if w.settled {
		return nil
	}
	if w.imported {
		found := j.Extractor.ExtractText(copies.BareTitle(d.Title), d.Text)
		d.Lang, d.Kind = cmp.Or(d.Lang, found.Lang), cmp.Or(d.Kind, found.Kind)
		did = fillFrom(d, &found, "text", "title", "number", "issuer", "issued", "date")
	}
	if row := w.Origin.Listed; row.Title != "" && (d.Number == "" || d.Issuer == "") || row.Date != "" || len(row.Fields) > 0 {
		found := j.Extractor.ExtractText(row.Title, strings.Join(row.Fields["row"], "\n"))
		found.Title, found.Date = row.Title, row.Date
		for name, values := range row.Fields {
			if field := found.Field(name); field != nil && len(values) > 0 {
				*field = values[0]
			}
		}
		did = append(did, fillFrom(d, &found, "list row", "title", "number", "issuer", "issued", "date")...)
	}
	for _, f := range j.Reader.Rules.ItemFields {
		if values := w.Origin.Listed.Fields[f.Name]; values != nil && d.Fields[f.Name] == nil {
			own := d.Fields
			d.Fields = map[string][]string{f.Name: values}
			maps.Copy(d.Fields, own)
		}
	}
	for _, attachment := range d.Attachments {
		// An interpretation's attachment is the policy that it speaks of.
		if attachment.Text == "" || d.Kind == document.Interpretation || d.Number != "" && d.Issuer != "" && d.Issued != "" {
			continue
		}
		found := j.Extractor.ExtractText("", attachment.Text)
		title, own := tokens.Key(found.Title), tokens.Key(d.Title)
		if utf8.RuneCountInString(d.Text) < coverRunes || title != "" && (strings.Contains(own, title) || strings.Contains(title, own)) {
			did = append(did, fillFrom(d, &found, "attachment", "number", "issuer", "issued")...)
		}
	}
	return did
}

// fillFrom copies the named fields, and the stated validity, that d lacks.
func fillFrom(d, other *document.Document, origin string, names ...string) (did []string) {
	for _, name := range names {
		if value := *other.Field(name); value != "" && *d.Field(name) == "" {
			*d.Field(name) = value
			d.Explain(name, document.Evidence{Method: origin, Confidence: cmp.Or(other.Evidence[name].Confidence, 0.7)})
			did = append(did, fmt.Sprintf("%s %q, from the %s", name, value, origin))
		}
	}
	if d.Validity == nil && other.Validity != nil {
		d.Validity = other.Validity
		d.Explain("validity", document.Evidence{Method: origin, Confidence: cmp.Or(other.Evidence["validity"].Confidence, 0.7)})
		did = append(did, "validity, from the "+origin)
	}
	return did
}

var (
	bracketedYear = regexp.MustCompile(`[\[【(﹝〔]\s*(\d{4})\s*[\]】)﹞〕]`)
	chineseNumber = regexp.MustCompile(`\p{Han}`)
)

// normalise gives numbers and dates one spelling.
func normalise(w *work) (did []string) {
	set := func(name, value string) {
		if field := w.Doc.Field(name); *field != value {
			did = append(did, fmt.Sprintf("%s %q became %q", name, *field, value))
			*field = value
		}
	}
	number := strings.Fields(width.Fold.String(w.Doc.Number))
	if chineseNumber.MatchString(w.Doc.Number) {
		set("number", bracketedYear.ReplaceAllString(strings.Join(number, ""), "〔$1〕"))
	} else {
		set("number", strings.Join(number, " "))
	}
	for _, name := range []string{"date", "issued"} {
		if day, ok := fields.Date(*w.Doc.Field(name)); ok {
			set(name, day)
		}
	}
	return did
}
