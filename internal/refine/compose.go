package refine

import (
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine/copies"
)

// Corrected is the method in the evidence of a field that an administrator has set.
const Corrected = "correction"

// StatusField names validity.status among the fields that a correction may set.
const StatusField = "status"

// Compose makes one document of the preferred record, which comes first, and what only its reposts have.
func Compose(members []*record.Record) *record.Published {
	p := &record.Published{Doc: members[0].Doc}
	p.Act, p.Mentions = members[0].Act, members[0].Mentions
	d := &p.Doc
	d.Evidence = maps.Clone(d.Evidence)
	d.AlsoAt = nil
	for _, member := range members {
		other := &member.Doc
		fillFrom(d, other, "repost", "number", "issuer", "issued")
		if hasEnded(other) && !hasEnded(d) { // one site has learnt of a repeal, and another has not
			d.Validity = other.Validity
		}
		d.AlsoAt = append(d.AlsoAt, other.URL)
		d.AlsoAt = append(d.AlsoAt, other.AlsoAt...)
		p.Sources = append(p.Sources, other.Source)
		p.Regions = append(p.Regions, other.Region)
		if other.GoneAt.IsZero() && other.URL != d.URL { // a document is gone when its last copy is
			d.GoneAt = other.GoneAt
		}
	}
	p.Stated = d.Validity
	p.Extra = extraWords(d, members[1:])
	d.AlsoAt = distinct(d.AlsoAt, d.URL)
	p.Sources = distinct(p.Sources, "")
	p.Regions = distinct(p.Regions, "")
	return p
}

func hasEnded(d *document.Document) bool { return d.Validity != nil && d.Validity.Status.Ended() }

// extraWords returns what reposts say that their document does not. Their texts are its own, but for their frames.
func extraWords(d *document.Document, reposts []*record.Record) []string {
	if len(reposts) == 0 {
		return nil
	}
	said := map[string]bool{"": true}
	for _, words := range wordsAround(d) {
		said[words] = true
	}
	var extra []string
	for _, repost := range reposts {
		for _, words := range wordsAround(&repost.Doc) {
			if !said[words] {
				said[words] = true
				extra = append(extra, words)
			}
		}
	}
	return extra
}

// wordsAround returns all that a page says besides the text that its copies share.
func wordsAround(d *document.Document) []string {
	words := append(copies.Frame(d), d.Title, d.Number, d.Issuer, d.Author)
	for _, a := range d.Attributes {
		if !copies.IsVolatile(a) {
			words = append(words, a.Value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Fields)) {
		if d.Field(name) == nil {
			words = append(words, d.Fields[name]...)
		}
	}
	for _, attachment := range d.Attachments {
		words = append(words, attachment.Name)
	}
	return words
}

// Correct applies an administrator's corrections to a composed document.
func Correct(p *record.Published, corrections []record.Correction) {
	for _, correction := range corrections {
		switch correction.Field {
		case StatusField:
			p.Ruled = &document.Validity{Status: document.Status(correction.Value), Because: "Set by an administrator."}
			p.Doc.Explain("validity", document.Evidence{Method: Corrected, Confidence: 1})
			continue
		case "region":
			others := distinct(p.Regions, p.Doc.Region)
			p.Regions = distinct(append(others, correction.Value), "")
		case "issued":
			p.Act.Edition = correction.Value
		}
		*p.Doc.Field(correction.Field) = correction.Value
		p.Doc.Explain(correction.Field, document.Evidence{Method: Corrected, Confidence: 1})
	}
}

// distinct sorts values and drops repeats, and one value altogether.
func distinct(values []string, without string) []string {
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == without })
}
