// Package compare sets what regions have published on one topic side by side.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

const (
	// MaxChosen is the most regions whose clauses are set side by side.
	MaxChosen     = 6
	defaultChosen = 3
	// documentsRead is how many of a region's best hits are searched for clauses.
	documentsRead = 8
)

// Comparison is one topic across the regions.
type Comparison struct {
	Topic string `json:"topic"`
	// Years holds each year in which a region published.
	Years []int `json:"years"`
	// Regions are in the order of their first publication.
	Regions []Region `json:"regions"`
	// Silent regions are in the library, but have nothing on the topic.
	Silent []string `json:"silent"`
	// Unplaced counts the topic's documents that have no region, and so are not compared.
	Unplaced int      `json:"unplaced"`
	Chosen   []Column `json:"chosen"`
}

// Region is what one region has on the topic.
type Region struct {
	Name  string `json:"name"`
	Total int    `json:"total"`
	// ByYear follows Comparison.Years.
	ByYear  []int `json:"by_year"`
	Undated int   `json:"undated"`
	First   First `json:"first"`
	// FirstTitled is the earliest whose title names the topic, which First may only mention. It is zero when none does.
	FirstTitled First `json:"first_titled,omitzero"`
}

// First is a region's earliest document.
type First struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Date  string `json:"date,omitempty"`
	URL   string `json:"url"`
}

// Column holds a chosen region's best matching clauses.
type Column struct {
	Region  string   `json:"region"`
	Clauses []Clause `json:"clauses"`
}

// Run compares the regions on a query. Its region filter chooses the columns of
// clauses; without one, the regions with most documents are chosen.
func Run(ctx context.Context, engine *search.Engine, query search.Query) (*Comparison, error) {
	chosen := query.Filters[index.Region]
	if len(chosen) > MaxChosen {
		return nil, fmt.Errorf("%w: choose at most %d regions", search.ErrQuery, MaxChosen)
	}
	query = query.With(index.Region)
	query.Offset = 0
	c := &Comparison{Topic: query.Text, Years: []int{}, Regions: []Region{}, Silent: []string{}, Chosen: []Column{}}
	if err := c.count(ctx, engine, query); err != nil {
		return nil, err
	}
	if len(chosen) == 0 {
		busiest := slices.SortedStableFunc(slices.Values(c.Regions), func(a, b Region) int { return b.Total - a.Total })
		for _, region := range busiest[:min(len(busiest), defaultChosen)] {
			chosen = append(chosen, region.Name)
		}
	}
	query.Sort, query.Limit = index.ByRelevance, documentsRead
	topic := engine.Highlighter(query.Text)
	for _, region := range chosen {
		found, err := engine.Top(ctx, query.With(index.Region, region))
		if err != nil {
			return nil, err
		}
		clauses := []Clause{}
		for i := range found {
			clauses = append(clauses, clausesOf(&found[i].Doc, topic)...)
		}
		c.Chosen = append(c.Chosen, Column{region, best(clauses, clausesPerRegion)})
	}
	return c, nil
}

func (c *Comparison) count(ctx context.Context, engine *search.Engine, query search.Query) error {
	spread, err := engine.Spread(ctx, query)
	if err != nil {
		return err
	}
	everything, err := engine.Spread(ctx, search.Query{})
	if err != nil {
		return err
	}
	for _, years := range spread {
		c.Years = slices.AppendSeq(c.Years, maps.Keys(years))
	}
	slices.Sort(c.Years)
	c.Years = slices.DeleteFunc(slices.Compact(c.Years), func(year int) bool { return year == 0 })
	for _, name := range slices.Sorted(maps.Keys(everything)) {
		if spread[name] == nil {
			c.Silent = append(c.Silent, name)
			continue
		}
		region := Region{Name: name, Total: spread[name][0], Undated: spread[name][0], ByYear: []int{}}
		for _, year := range c.Years {
			region.ByYear, region.Total = append(region.ByYear, spread[name][year]), region.Total+spread[name][year]
		}
		if region.First, err = earliest(ctx, engine, query.With(index.Region, name), false); err != nil {
			return err
		}
		if region.FirstTitled, err = earliest(ctx, engine, query.With(index.Region, name), true); err != nil {
			return err
		}
		c.Regions = append(c.Regions, region)
	}
	slices.SortStableFunc(c.Regions, func(a, b Region) int { return cmp.Compare(cmp.Or(a.First.Date, "9999"), cmp.Or(b.First.Date, "9999")) })
	c.Unplaced, err = unplaced(ctx, engine, query, slices.Collect(maps.Keys(spread)))
	return err
}

func earliest(ctx context.Context, engine *search.Engine, query search.Query, inTitle bool) (First, error) {
	query.Sort, query.Limit, query.InTitle = index.ByOldest, 1, inTitle
	found, err := engine.Top(ctx, query)
	if err != nil || len(found) == 0 {
		return First{}, err
	}
	d := &found[0].Doc
	return First{d.ID, d.Title, d.Day(), d.URL}, nil
}

// TitledFirst returns the region that first named the topic in a title, or nil when none has on a known day.
func (c *Comparison) TitledFirst() (first *Region) {
	for i := range c.Regions {
		if day := c.Regions[i].FirstTitled.Date; day != "" && (first == nil || day < first.FirstTitled.Date) {
			first = &c.Regions[i]
		}
	}
	return first
}

// unplaced counts the hits that are in none of the regions.
func unplaced(ctx context.Context, engine *search.Engine, query search.Query, regions []string) (int, error) {
	all, err := engine.Rows(ctx, query)
	if err == nil && len(regions) > 0 {
		var placed *roaring.Bitmap
		placed, err = engine.Rows(ctx, query.With(index.Region, regions...))
		all.AndNot(placed)
	}
	return int(all.GetCardinality()), err
}

// HasUndated reports whether any region has a document without a date.
func (c *Comparison) HasUndated() bool {
	return slices.ContainsFunc(c.Regions, func(r Region) bool { return r.Undated > 0 })
}
