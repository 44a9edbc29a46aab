package mcp

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/app"
)

type filters struct {
	Region []string `json:"region,omitempty" jsonschema:"Provinces or cities, as the documents name them"`
	Status []string `json:"status,omitempty" jsonschema:"in_force, pending, superseded, repealed or expired"`
	Rank   []string `json:"rank,omitempty" jsonschema:"Such as law, regulation or local_regulation"`
	Kind   []string `json:"kind,omitempty" jsonschema:"Such as policy, notice or news"`
	Source []string `json:"source,omitempty" jsonschema:"Names that the tool sources gives"`
	From   string   `json:"from,omitempty" jsonschema:"The first day, month or year of publication, such as 2024-03"`
	Until  string   `json:"until,omitempty" jsonschema:"The last day, month or year of publication"`
	On     string   `json:"on,omitempty" jsonschema:"Only what was in force on this day"`
}

// query refuses a filter's value that no document has, and names those that there are.
func (t tools) query(ctx context.Context, text string, f filters) (app.Query, error) {
	query := app.Query{Text: text, From: f.From, Until: f.Until, On: f.On, Filters: map[app.Facet][]string{
		app.FacetRegion: f.Region, app.FacetStatus: f.Status, app.FacetRank: f.Rank, app.FacetKind: f.Kind, app.FacetSource: f.Source,
	}}
	return query, t.lib.CheckFilters(ctx, query)
}

type searchInput struct {
	Query      string `json:"query,omitempty" jsonschema:"Leave it out to list all that the filters find"`
	TitlesOnly bool   `json:"titles_only,omitempty"`
	Sort       string `json:"sort,omitempty" jsonschema:"relevance (the default), date or oldest"`
	filters
	paging
}

type hit struct {
	card
	Snippet   string `json:"snippet,omitempty"`
	Label     string `json:"label,omitempty" jsonschema:"The provision that the snippet is from"`
	ChangedAt string `json:"changed_at,omitempty"`
}

type searchOutput struct {
	extent
	Hits       []hit           `json:"hits"`
	Expanded   []app.Expansion `json:"expanded,omitempty" jsonschema:"Synonyms and names that were also looked for"`
	Cited      *app.Passage    `json:"cited,omitempty" jsonschema:"The provision that the query is a citation of"`
	Suggestion string          `json:"did_you_mean,omitempty"`
	Closest    []app.Passage   `json:"closest,omitempty" jsonschema:"When no document has the exact words, the passages that come closest"`
	Lacking    string          `json:"place_not_in_library,omitempty" jsonschema:"A place that the query names and the library has no documents of"`
}

func (t tools) search(ctx context.Context, in searchInput) (searchOutput, error) {
	query, err := t.query(ctx, in.Query, in.filters)
	if err != nil {
		return searchOutput{}, err
	}
	query.InTitle, query.Sort = in.TitlesOnly, app.Sort(in.Sort)
	return t.hits(ctx, query, in.paging)
}

func (t tools) hits(ctx context.Context, query app.Query, p paging) (out searchOutput, err error) {
	query.Limit, query.Offset, err = p.checked()
	if err != nil {
		return out, err
	}
	result, err := t.lib.Search(ctx, query)
	if err != nil {
		return out, err
	}
	out = searchOutput{extent: extentOf(result.Total, query.Offset+len(result.Hits)), Hits: []hit{}, Expanded: result.Expanded, Suggestion: result.Suggestion}
	for _, found := range result.Hits {
		h := hit{card: cardOf(&found.Document), Snippet: found.Snippet, Label: found.Label}
		if query.Sort == app.ByChange {
			h.ChangedAt = found.ChangedAt.Format(time.RFC3339)
		}
		out.Hits = append(out.Hits, h)
	}
	if result.Cited != nil {
		out.Cited = new(shortened(*result.Cited))
	}
	out.Lacking = result.LackingPlace
	for _, passage := range result.Answers {
		out.Closest = append(out.Closest, shortened(passage))
	}
	return out, nil
}

type askInput struct {
	Question string `json:"question"`
	Limit    int    `json:"limit,omitempty" jsonschema:"How many passages: 10 unless given, and at most 50"`
	filters
}

func (t tools) ask(ctx context.Context, in askInput) (app.Answers, error) {
	query, err := t.query(ctx, in.Question, in.filters)
	if err != nil {
		return app.Answers{}, err
	}
	query.Limit, _, err = paging{Limit: in.Limit}.checked()
	if err != nil {
		return app.Answers{}, err
	}
	answers, err := t.lib.Ask(ctx, query)
	if err != nil {
		return app.Answers{}, err
	}
	for i, passage := range answers.Hits {
		answers.Hits[i] = shortened(passage)
	}
	return *answers, nil
}

// maxQuestions keeps a reply short. The assistant asks again for more.
const maxQuestions = 5

type compareInput struct {
	Topic     string   `json:"topic" jsonschema:"Words that the acts' titles have, such as 养犬"`
	Questions []string `json:"questions,omitempty" jsonschema:"Up to five, in ordinary words"`
	By        string   `json:"by,omitempty" jsonschema:"city or province"`
	filters
	paging
}

type compareOutput struct {
	extent
	Places []place `json:"places"`
	// First and FirstOn are who first adopted an act on the topic, and when.
	First    []string `json:"first_to_adopt,omitempty"`
	FirstOn  string   `json:"first_adopted_on,omitempty"`
	Undated  int      `json:"undated_acts,omitempty" jsonschema:"Acts without a date, any of which may be earlier"`
	Proposed []string `json:"proposed_questions,omitempty"`
}

type place struct {
	Name      string   `json:"name"`
	Documents int      `json:"documents"`
	Answers   []answer `json:"answers,omitempty"`
	NoRule    []string `json:"no_rule,omitempty" jsonschema:"The questions for which no rule was found here"`
}

type answer struct {
	Question string       `json:"question"`
	Passage  app.Passage  `json:"passage"`
	RefersTo *app.Passage `json:"refers_to,omitempty" jsonschema:"The provision that the passage names only by its number"`
	Amounts  []app.Figure `json:"amounts,omitempty"`
}

func (t tools) compare(ctx context.Context, in compareInput) (out compareOutput, err error) {
	if len(in.Questions) > maxQuestions {
		return out, callError("give at most five questions in one call")
	}
	query, err := t.query(ctx, in.Topic, in.filters)
	if err != nil {
		return out, err
	}
	c, err := t.lib.Compare(ctx, app.CompareRequest{Query: query, Questions: in.Questions, By: app.Level(in.By)})
	if err != nil {
		return out, err
	}
	out = compareOutput{Places: []place{}, First: c.Pioneers.Regions, FirstOn: c.Pioneers.Date, Undated: c.Pioneers.Undated}
	for _, matter := range c.Matters {
		out.Proposed = append(out.Proposed, matter.Question)
	}
	var names []string
	names, out.extent, err = pageOf(c.Columns, in.paging)
	for _, name := range names {
		p := place{Name: name, Documents: c.Region(name).Total}
		for _, question := range c.Questions {
			found := c.Region(name).AnswerTo(question)
			if found == nil {
				p.NoRule = append(p.NoRule, question)
				continue
			}
			a := answer{Question: question, Passage: shortened(found.Passage), Amounts: found.Amounts}
			if found.RefersTo != nil {
				a.RefersTo = new(shortened(*found.RefersTo))
			}
			p.Answers = append(p.Answers, a)
		}
		out.Places = append(out.Places, p)
	}
	return out, err
}
