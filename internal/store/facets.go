package store

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/record"
)

// Facet is a property by which documents are counted and filtered.
type Facet string

// The facets.
const (
	Region Facet = "region"
	Year   Facet = "year"
	Issuer Facet = "issuer"
	Kind   Facet = "kind"
	Source Facet = "source"
	Status Facet = "status"
	Sector Facet = "sector"
	Entity Facet = "entity"
	// EntityIRI lets a filter name an entity by its IRI; it is not counted.
	EntityIRI Facet = "iri"
)

// Facets lists those that searches count.
var Facets = []Facet{Region, Year, Issuer, Kind, Source, Status, Sector, Entity}

// tagsOf returns a document's facet values, one "facet=value" a line.
func tagsOf(p *record.Published) string {
	var tags []string
	add := func(facet Facet, values ...string) {
		for _, value := range values {
			if value != "" {
				tags = append(tags, string(facet)+"="+strings.ReplaceAll(value, "\n", " "))
			}
		}
	}
	d := &p.Doc
	add(Region, p.Regions...)
	add(Source, p.Sources...)
	add(Year, d.Day()[:min(4, len(d.Day()))])
	add(Issuer, d.Issuer)
	add(Kind, string(d.Kind))
	add(Sector, d.Sector)
	if d.Validity != nil {
		add(Status, string(d.Validity.Status))
	}
	for _, entity := range d.Entities {
		add(Entity, entity.Text)
		add(EntityIRI, entity.IRI)
	}
	slices.Sort(tags)
	return strings.Join(slices.Compact(tags), "\n")
}

// Listing is what searching needs of a document to filter, count and sort it.
type Listing struct {
	ID       uint32
	PublicID string
	// Day is the document's date as YYYYMMDD, or 0.
	Day         int32
	ChangedAt   int64
	TitleLength int32
	tags        string
}

// Tags yields the document's facet values, each as "facet=value".
func (l *Listing) Tags() iter.Seq[string] {
	return strings.FieldsFuncSeq(l.tags, func(r rune) bool { return r == '\n' })
}

// Listings returns those of the given documents that are live.
func (q Queries) Listings(ctx context.Context, ids []uint32) ([]Listing, error) {
	return all(ctx, q, func(l *Listing) []any {
		return []any{&l.ID, &l.PublicID, &l.Day, &l.ChangedAt, &l.TitleLength, &l.tags}
	},
		"SELECT id, public_id, day, changed_at, title_length, tags FROM documents WHERE id IN ("+q.dialect.members()+") AND live", toJSON(ids))
}

// LastDocument returns the highest row that a document has.
func (q Queries) LastDocument(ctx context.Context) (uint32, error) {
	return scalar[uint32](ctx, q, "SELECT coalesce(max(id), 0) FROM documents")
}
