package compare

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

// maxRanked is how many of a topic's documents are put in order of relevance. The rest follow, the newest first.
const maxRanked = 3000

// listed is one of the topic's documents.
type listed struct {
	row uint32
	// day is that of publication and adopted that of first adoption, as index numbers.
	day, adopted uint32
	// isAct is set when it lays down rules and its title names the topic.
	isAct  bool
	status document.Status
	// isAskedFor is set when the topic's filters have chosen it by its force, as on a past day.
	isAskedFor bool
}

// applies reports whether the document's rules may answer a question.
func (l listed) applies() bool {
	return l.isAskedFor || !l.status.Ended() && l.status != document.Pending
}

func yearOf(day uint32) int { return int(day / 10_000) }

// First is a region's earliest document.
type First struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Date  string `json:"date,omitempty"`
	URL   string `json:"url"`
}

// Pioneers says who first adopted an act on the topic.
type Pioneers struct {
	// Regions holds all that did so on the Date. It is empty when no dated act names the topic in its title.
	Regions []string `json:"regions"`
	Date    string   `json:"date,omitempty"`
	// Undated counts the acts on the topic that have no date, any of which may be earlier.
	Undated int `json:"undated"`
	// Spread has every year from the first adoption to the last.
	Spread []Adoption `json:"spread"`
}

// Adoption names the places that adopted their first act on the topic in a year.
type Adoption struct {
	Year    int      `json:"year"`
	Regions []string `json:"regions"`
}

// list returns a topic's documents by place, the most relevant first, and how many have no place.
func list(ctx context.Context, engine *search.Engine, topic search.Query, by index.Facet) (places map[string][]listed, unplaced int, err error) {
	listings, err := engine.List(ctx, topic, by, index.Status, index.Kind)
	if err != nil {
		return nil, 0, err
	}
	ranked, err := engine.Ranked(ctx, topic, maxRanked)
	if err != nil {
		return nil, 0, err
	}
	topic.InTitle = true
	titled, err := engine.Rows(ctx, topic)
	if err != nil {
		return nil, 0, err
	}
	lead := map[uint32]int{}
	for i, row := range ranked {
		lead[row] = len(ranked) - i
	}
	slices.SortStableFunc(listings, func(a, b index.Listing) int {
		return cmp.Or(lead[b.Row]-lead[a.Row], cmp.Compare(b.Numbers[index.Day], a.Numbers[index.Day]))
	})
	places = map[string][]listed{}
	choosesByForce := topic.On != "" || len(topic.Filters[index.Status]) > 0
	for _, listing := range listings {
		kind := document.Kind(strings.Join(listing.Values(index.Kind), ""))
		day := listing.Numbers[index.Day]
		l := listed{
			row: listing.Row, day: day, adopted: cmp.Or(listing.Numbers[index.Adopted], day),
			isAct:  titled.Contains(listing.Row) && kind != document.News && kind != document.Interpretation,
			status: document.Status(strings.Join(listing.Values(index.Status), "")),

			isAskedFor: choosesByForce,
		}
		names := listing.Values(by)
		for _, name := range names {
			places[name] = append(places[name], l)
		}
		if len(names) == 0 {
			unplaced++
		}
	}
	return places, unplaced, nil
}

// count fills in the regions with their numbers of documents.
func (c *Comparison) count(ctx context.Context, engine *search.Engine, topic search.Query) error {
	places, unplaced, err := list(ctx, engine, topic, c.By.Facet())
	if err != nil {
		return err
	}
	c.Unplaced = unplaced
	var years []int
	for _, documents := range places {
		for _, l := range documents {
			if l.day > 0 {
				years = append(years, yearOf(l.day))
			}
		}
	}
	c.Years = allYears(years)
	for _, name := range slices.Sorted(maps.Keys(places)) {
		region := Region{Name: name, Total: len(places[name]), ByYear: make([]int, len(c.Years)), listed: places[name]}
		for _, l := range region.listed {
			if l.day == 0 {
				region.Undated++
			} else {
				region.ByYear[yearOf(l.day)-c.Years[0]]++
			}
		}
		c.Regions = append(c.Regions, region)
	}
	c.Silent, err = silentPlaces(ctx, engine, topic, c.By.Facet())
	return err
}

// silentPlaces returns the library's places that have nothing on a topic. A city whose acts count under its province has something.
func silentPlaces(ctx context.Context, engine *search.Engine, topic search.Query, by index.Facet) ([]string, error) {
	everything, err := engine.Count(ctx, search.Query{}, by)
	if err != nil {
		return nil, err
	}
	onTopic, err := engine.Count(ctx, topic, index.City, index.Province)
	if err != nil {
		return nil, err
	}
	hasTopic := map[string]bool{}
	for _, place := range slices.Concat(onTopic.Facets[index.City], onTopic.Facets[index.Province]) {
		hasTopic[place.Value] = true
	}
	silent := []string{}
	for _, place := range everything.Facets[by] {
		if !hasTopic[place.Value] {
			silent = append(silent, place.Value)
		}
	}
	slices.Sort(silent)
	return silent, nil
}

// allYears returns every year from the first of some to the last.
func allYears(some []int) []int {
	years := []int{}
	if len(some) > 0 {
		for year, last := slices.Min(some), slices.Max(some); year <= last; year++ {
			years = append(years, year)
		}
	}
	return years
}

// findFirsts names each region's first documents, and the pioneers among the regions.
func (c *Comparison) findFirsts(ctx context.Context, acts *ask.Acts) error {
	undated := map[uint32]bool{}
	for i := range c.Regions {
		region := &c.Regions[i]
		// An unknown day is 0, which wraps round to the end.
		rows := []uint32{slices.MinFunc(region.listed, func(a, b listed) int { return cmp.Compare(a.day-1, b.day-1) }).row}
		own := slices.DeleteFunc(slices.Clone(region.listed), func(l listed) bool { return !l.isAct })
		if len(own) > 0 {
			rows = append(rows, slices.MinFunc(own, func(a, b listed) int { return cmp.Compare(a.adopted-1, b.adopted-1) }).row)
		}
		for _, l := range own {
			if l.adopted == 0 {
				undated[l.row] = true
			}
		}
		read, err := acts.Read(ctx, rows)
		if err != nil {
			return err
		}
		if d := read[0]; d != nil {
			region.First = First{d.ID, d.Title, d.Day(), d.URL}
		}
		if d := read[len(read)-1]; d != nil && len(own) > 0 {
			region.FirstTitled = First{d.ID, d.Title, cmp.Or(d.Adopted, d.Day()), d.URL}
		}
	}
	slices.SortStableFunc(c.Regions, func(a, b Region) int { return cmp.Compare(cmp.Or(a.First.Date, "9999"), cmp.Or(b.First.Date, "9999")) })
	c.Pioneers = pioneersOf(c.Regions)
	c.Pioneers.Undated = len(undated)
	return nil
}

func pioneersOf(regions []Region) Pioneers {
	p := Pioneers{Regions: []string{}, Spread: []Adoption{}}
	byYear := map[int][]string{}
	for _, region := range regions {
		day := region.FirstTitled.Date
		if day == "" {
			continue
		}
		year := yearOf(index.DayNumber(day))
		byYear[year] = append(byYear[year], region.Name)
		switch {
		case p.Date == "" || day < p.Date:
			p.Date, p.Regions = day, []string{region.Name}
		case day == p.Date:
			p.Regions = append(p.Regions, region.Name)
		}
	}
	for _, year := range allYears(slices.Collect(maps.Keys(byYear))) {
		p.Spread = append(p.Spread, Adoption{year, append([]string{}, byYear[year]...)})
	}
	return p
}

// rowsOf returns the rows of up to some of the region's documents that keep accepts.
func (r *Region) rowsOf(limit int, keep func(listed) bool) []uint32 {
	var rows []uint32
	for _, l := range r.listed {
		if len(rows) < limit && keep(l) {
			rows = append(rows, l.row)
		}
	}
	return rows
}

// read returns the documents of some rows, less any that has just left the library.
func read(ctx context.Context, acts *ask.Acts, rows []uint32) ([]*ask.Act, error) {
	found, err := acts.Read(ctx, rows)
	return slices.DeleteFunc(found, func(act *ask.Act) bool { return act == nil }), err
}
