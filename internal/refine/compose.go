package refine

import (
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

// Corrected is the method in the evidence of a field that an administrator has set.
const Corrected = "correction"

// Compose makes one document of the preferred record, which comes first, and what only its reposts have.
func Compose(members []*record.Record) *record.Published {
	p := &record.Published{Doc: members[0].Doc, Mentions: members[0].Mentions}
	d := &p.Doc
	d.Evidence = maps.Clone(d.Evidence)
	d.AlsoAt = nil
	for _, member := range members {
		other := &member.Doc
		fillFrom(d, other, "repost", "number", "issuer", "issued")
		d.AlsoAt = append(d.AlsoAt, other.URL)
		d.AlsoAt = append(d.AlsoAt, other.AlsoAt...)
		p.Sources = append(p.Sources, other.Source)
		p.Regions = append(p.Regions, other.Region)
		if other.GoneAt.IsZero() && other.URL != d.URL { // a document is gone when its last copy is
			d.GoneAt = other.GoneAt
		}
	}
	p.Stated = d.Validity
	d.AlsoAt = distinct(d.AlsoAt, d.URL)
	p.Sources = distinct(p.Sources, "")
	p.Regions = distinct(p.Regions, "")
	return p
}

// Correct applies an administrator's corrections to a composed document.
func Correct(p *record.Published, corrections []record.Correction) {
	for _, correction := range corrections {
		if correction.Field == "region" {
			others := distinct(p.Regions, p.Doc.Region)
			p.Regions = distinct(append(others, correction.Value), "")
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
