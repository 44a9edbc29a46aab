package index

import (
	"cmp"
	"slices"
	"strings"
)

// Facet is a property by which documents are found or counted.
type Facet string

// The facets that users filter by, and that searches count.
const (
	Region Facet = "region"
	Year   Facet = "year"
	Issuer Facet = "issuer"
	Kind   Facet = "kind"
	Source Facet = "source"
	Status Facet = "status"
	Sector Facet = "sector"
	Entity Facet = "entity"
	Rank   Facet = "rank"
)

// Facets lists those that searches count.
var Facets = []Facet{Region, Year, Issuer, Kind, Source, Status, Sector, Entity, Rank}

// The facets that only look documents up.
const (
	// EntityIRI lets a filter name an entity by its IRI.
	EntityIRI Facet = "iri"
	// Name holds the keys of what a document is called: its title, with and without what people leave out.
	Name Facet = "name"
	// OwnNumber holds the key of a document's number.
	OwnNumber Facet = "number"
	// ShortName holds each short name that a text gives to an act, as its key, a space and the act's Name.
	ShortName Facet = "short"
	// Cites holds the ids of the documents that one refers to.
	Cites Facet = "cites"
	// Mentions holds the Names by which a document refers to others.
	Mentions Facet = "mentions"
	// Lacks holds Region or Year when a document has none.
	Lacks Facet = "lacks"
	// Work is shared by the editions of one act.
	Work Facet = "work"
	// Province and City hold the widest and the narrowest place that a document belongs to.
	Province Facet = "province"
	City     Facet = "city"
)

// None is the value by which a filter asks for what Lacks a facet.
const None = "none"

// IsCounted reports whether a facet is among Facets.
func (f Facet) IsCounted() bool { return slices.Contains(Facets, f) }

// Limit returns how many of a facet's values a search gives. Open-ended facets give only their commonest.
func (f Facet) Limit() int {
	if f == Issuer || f == Entity {
		return 30
	}
	return 10_000
}

// CommonestFirst orders counts.
func CommonestFirst(a, b Count) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Value, b.Value))
}
