package web

import (
	"slices"

	"github.com/actalib/acta/internal/app"
)

const (
	// A facet shows facetHead values before "more", and facetValues in all.
	facetHead   = 7
	facetValues = 100
)

var shownFacets = []app.Facet{
	app.FacetRegion, app.FacetStatus, app.FacetRank, app.FacetKind, app.FacetYear, app.FacetIssuer, app.FacetSector, app.FacetEntity, app.FacetSource,
}

type facetGroup struct {
	Name       string
	Head, More []facetValue
}

type facetValue struct {
	// Link leads to exactly Count documents, or lifts the filter when it is On. Add keeps the values that are chosen already.
	Label, Link, Add string
	Count            int
	On               bool
}

func (s *Server) facetGroups(v *visit, query app.Query, result *app.Result) ([]facetGroup, error) {
	choices, err := s.lib.Choices(v.context(), query, result)
	if err != nil {
		return nil, err
	}
	var groups []facetGroup
	for _, facet := range shownFacets {
		var values []facetValue
		for _, count := range choices[facet][:min(len(choices[facet]), facetValues)] {
			values = append(values, v.facetValue(query, facet, count))
		}
		if head := min(len(values), facetHead); head > 0 {
			groups = append(groups, facetGroup{string(facet), values[:head], values[head:]})
		}
	}
	return groups, nil
}

func (v *visit) facetValue(query app.Query, facet app.Facet, count app.Count) facetValue {
	name, chosen := string(facet), query.Filters[facet]
	value := facetValue{Label: v.valueLabel(name, count.Value), Link: v.Toggle(name, count.Value), Count: count.Count, On: slices.Contains(chosen, count.Value)}
	switch {
	case value.On || len(chosen) == 0:
	case facet == app.FacetEntity: // a document has many names, so a second one narrows
		value.Link, value.On = v.Toggle("with", count.Value), slices.Contains(query.WithEntities, count.Value)
	default:
		value.Link, value.Add = v.Link("", name, count.Value), value.Link
	}
	return value
}
