// Package compare sets what places have laid down on one topic side by side: who published
// what and when, and for each of the user's questions, the provision that answers it in each place.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

const (
	// MaxQuestions is the most rows of a matrix.
	MaxQuestions = 100
	// defaultQuoted is how many regions' clauses are quoted when none is chosen.
	defaultQuoted = 3
)

// Level is the kind of place that is compared.
type Level string

// The levels.
const (
	// ByRegion compares the regions that sources give their documents, which are mostly provinces.
	ByRegion Level = "region"
	// ByCity compares the narrowest places that the documents govern.
	ByCity Level = "city"
)

// Request asks for a comparison.
type Request struct {
	// Query is the topic. Its region filter chooses the places to set side by side, and leaves none out of the counts.
	Query     search.Query
	Questions []string
	// By is ByRegion when empty. "province" means the same.
	By Level
}

// Comparison is one topic across the places.
type Comparison struct {
	Topic     string   `json:"topic"`
	By        Level    `json:"by"`
	Questions []string `json:"questions,omitempty"`
	// Years holds every year from the first publication to the last.
	Years []int `json:"years"`
	// Regions are in the order of their first publication.
	Regions []Region `json:"regions"`
	// Silent regions are in the library, but have nothing on the topic.
	Silent []string `json:"silent"`
	// Unplaced counts the topic's documents that have no region, and so are not compared.
	Unplaced int      `json:"unplaced"`
	Pioneers Pioneers `json:"pioneers"`
	// Columns names the places of the matrix: the chosen ones, or else all that have the topic.
	Columns []string `json:"columns"`
	// Chosen and Matters are filled in when there are no questions.
	Chosen  []Column `json:"chosen"`
	Matters []Matter `json:"matters,omitempty"`
}

// Region is what one place has on the topic.
type Region struct {
	Name  string `json:"name"`
	Total int    `json:"total"`
	// ByYear follows Comparison.Years.
	ByYear  []int `json:"by_year"`
	Undated int   `json:"undated"`
	// First is the earliest to be published, and may only mention the topic.
	First First `json:"first"`
	// FirstTitled is the first to be adopted of the acts whose titles name the topic. It is zero when none does.
	FirstTitled First `json:"first_titled,omitzero"`
	// Answers come question by question, the best first. NoRule lists the questions that have none.
	Answers []Answer `json:"answers,omitempty"`
	NoRule  []string `json:"no_rule,omitempty"`

	// listed holds its documents, the most relevant first.
	listed []listed
}

// Column holds a chosen region's best matching clauses.
type Column struct {
	Region  string   `json:"region"`
	Clauses []Clause `json:"clauses"`
}

// Region returns the place with a name, which is empty when it has nothing on the topic.
func (c *Comparison) Region(name string) *Region {
	at := slices.IndexFunc(c.Regions, func(r Region) bool { return r.Name == name })
	if at < 0 {
		return &Region{Name: name}
	}
	return &c.Regions[at]
}

// HasUndated reports whether any region has a document without a date.
func (c *Comparison) HasUndated() bool {
	return slices.ContainsFunc(c.Regions, func(r Region) bool { return r.Undated > 0 })
}

// Facet returns the one by which a search finds a place's documents.
func (l Level) Facet() index.Facet {
	if l == ByCity {
		return index.City
	}
	return index.Province
}

// Run compares the places on a topic.
func Run(ctx context.Context, asker *ask.Asker, request Request) (*Comparison, error) {
	c := &Comparison{Topic: request.Query.Text, Years: []int{}, Regions: []Region{}, Silent: []string{}, Chosen: []Column{}}
	if err := c.read(request); err != nil {
		return nil, err
	}
	chosen, err := c.choose(ctx, asker.Search, request.Query.Filters[index.Region])
	if err != nil {
		return nil, err
	}
	topic := request.Query.With(index.Region)
	topic.Sort, topic.Offset = index.ByRelevance, 0
	if err := c.count(ctx, asker.Search, topic); err != nil {
		return nil, err
	}
	if err := c.findFirsts(ctx, asker.Acts); err != nil {
		return nil, err
	}
	// A province stands only for those of its places that have the topic.
	chosen = slices.DeleteFunc(chosen, func(name string) bool {
		isNamed := func(given string) bool {
			return search.ValueKey(index.Region, given) == search.ValueKey(index.Region, name)
		}
		return c.Region(name).Total == 0 && !slices.ContainsFunc(request.Query.Filters[index.Region], isNamed)
	})
	c.Columns = append([]string{}, chosen...)
	quoted := chosen
	if len(request.Query.Filters[index.Region]) == 0 {
		for _, region := range slices.SortedStableFunc(slices.Values(c.Regions), mostOnTopicFirst) {
			c.Columns = append(c.Columns, region.Name)
		}
		quoted = c.Columns[:min(len(c.Columns), defaultQuoted)]
	}
	if len(c.Questions) > 0 {
		return c, c.answer(ctx, asker)
	}
	if err := c.quote(ctx, asker, quoted); err != nil {
		return nil, err
	}
	return c, c.proposeMatters(ctx, asker.Acts)
}

// mostOnTopicFirst puts places with an act on the topic before those that only mention it.
func mostOnTopicFirst(a, b Region) int {
	hasAct := func(r Region) int { return min(len(r.FirstTitled.ID), 1) }
	return cmp.Or(hasAct(b)-hasAct(a), b.Total-a.Total)
}

// read checks a request's level and questions.
func (c *Comparison) read(request Request) error {
	switch level := Level(strings.ToLower(string(request.By))); level {
	case "", ByRegion, "province":
		c.By = ByRegion
	case ByCity:
		c.By = ByCity
	default:
		return fmt.Errorf("%w: compare by city or by province, not by %q", search.ErrQuery, request.By)
	}
	for _, question := range request.Questions {
		question = strings.TrimSpace(question)
		if utf8.RuneCountInString(question) > search.MaxQueryRunes {
			return fmt.Errorf("%w: a question is longer than %d characters", search.ErrQuery, search.MaxQueryRunes)
		}
		if question != "" && !slices.Contains(c.Questions, question) {
			c.Questions = append(c.Questions, question)
		}
		if len(c.Questions) > MaxQuestions {
			return fmt.Errorf("%w: more than %d questions", search.ErrQuery, MaxQuestions)
		}
	}
	return nil
}

// choose returns the places that some names stand for. A province stands for its cities
// when those are compared, and a city's name makes the comparison one of cities.
func (c *Comparison) choose(ctx context.Context, engine *search.Engine, names []string) ([]string, error) {
	places := make([]*index.Page, len(names))
	for i, name := range names {
		var err error
		places[i], err = engine.Count(ctx, search.Query{}.With(index.Region, name), index.Province, index.City)
		if err != nil {
			return nil, err
		}
		if places[i].Total == 0 || name == search.None {
			return nil, fmt.Errorf("%w: no document has the region %q; 'acta search --json' lists those that there are", search.ErrQuery, name)
		}
		if placeNamed(places[i], index.Province, name) == "" {
			c.By = ByCity
		}
	}
	var chosen []string
	for i, name := range names {
		own := placeNamed(places[i], c.By.Facet(), name)
		isProvince := placeNamed(places[i], index.Province, name) != ""
		meansItsCities := c.By == ByCity && (isProvince || own == "")
		for _, place := range places[i].Facets[c.By.Facet()] {
			isMeant := place.Value == own || meansItsCities
			if isMeant && !slices.Contains(chosen, place.Value) {
				chosen = append(chosen, place.Value)
			}
		}
	}
	return chosen, nil
}

// placeNamed returns the library's spelling of a name among a facet's values, or "".
func placeNamed(page *index.Page, facet index.Facet, name string) string {
	for _, place := range page.Facets[facet] {
		if search.ValueKey(facet, place.Value) == search.ValueKey(facet, name) {
			return place.Value
		}
	}
	return ""
}
