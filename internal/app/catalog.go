package app

import (
	"cmp"
	"context"
	"time"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/search"
)

// Catalog describes the library, which is served at home, with one dataset per source.
func (l *Library) Catalog(ctx context.Context, home string) (*linked.Catalog, error) {
	day := func(moment time.Time) string { return moment.In(l.Config.Location()).Format(time.DateOnly) }
	began, err := l.Store.Began(ctx)
	if err != nil {
		return nil, err
	}
	sources, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	catalog := &linked.Catalog{Catalog: l.Config.Catalog, Home: home, Issued: day(cmp.Or(began, time.Now()))}
	catalog.Modified = catalog.Issued
	for _, src := range sources {
		found, err := l.searcher.Search(ctx, search.Query{Sort: index.ByChange, Limit: 1}.With(index.Source, src.Name))
		if err != nil {
			return nil, err
		}
		d := linked.Dataset{Source: src, Documents: found.Total}
		if d.Publisher == "" {
			d.Publisher, d.PublisherName = catalog.Publisher, catalog.PublisherName
		}
		d.License, d.Schedule = cmp.Or(d.License, catalog.License), cmp.Or(d.Schedule, l.Config.Schedule)
		if commonest := found.Facets[index.Sector]; len(commonest) > 0 {
			d.Sector = cmp.Or(d.Sector, commonest[0].Value)
		}
		if len(found.Hits) > 0 {
			d.Modified = day(found.Hits[0].ChangedAt)
		}
		catalog.Datasets, catalog.Modified = append(catalog.Datasets, d), max(catalog.Modified, d.Modified)
	}
	return catalog, nil
}
