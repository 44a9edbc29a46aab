package web

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

// SearchParams are the API's form of a query. Each filter may be repeated.
type SearchParams struct {
	Q      string   `query:"q" doc:"Words, \"phrases\", -exclusions and OR"`
	Region []string `query:"region,explode"`
	Year   []string `query:"year,explode"`
	Issuer []string `query:"issuer,explode"`
	Kind   []string `query:"kind,explode"`
	Source []string `query:"source,explode"`
	Status []string `query:"status,explode" doc:"in_force, pending, superseded, repealed or expired"`
	Sector []string `query:"sector,explode"`
	Entity []string `query:"entity,explode" doc:"A name or an IRI"`
	Rank   []string `query:"rank,explode"`
	From   string   `query:"from" doc:"The first day, month or year"`
	Until  string   `query:"until" doc:"The last day, month or year"`
	On     string   `query:"on" doc:"In force on this day"`
	Cites  string   `query:"cites" doc:"The id of a document that is referred to, in any edition"`
	Title  bool     `query:"title" doc:"Look in titles alone"`
	Sort   string   `query:"sort" doc:"relevance, date, oldest or changed"`
	Offset int      `query:"offset"`
	Limit  int      `query:"limit" default:"20" doc:"At most 1000"`

	query    app.Query
	hasLimit bool
}

// Resolve reads the query as the pages do; the fields above describe and check it.
func (p *SearchParams) Resolve(ctx huma.Context) []error {
	address := ctx.URL()
	p.query = queryOf(address.Query())
	p.query.Limit, p.hasLimit = p.Limit, address.Query().Has("limit")
	return nil
}

type (
	reply[T any] struct{ Body T }
	byID         struct {
		ID string `path:"id"`
	}
	compareParams struct {
		SearchParams
		Question []string `query:"question,explode" doc:"A question in ordinary words"`
		By       string   `query:"by" doc:"city or province"`
	}
	provisionParams struct {
		ID string `path:"id"`
		At string `query:"at" doc:"A provision's id, such as art_12"`
	}
	fieldParams struct {
		ID    string `path:"id"`
		Field string `path:"field"`
	}
	correctionParams struct {
		ID    string `path:"id"`
		Field string `path:"field"`
		Body  struct {
			Value string `json:"value"`
		}
	}
)

// operation adds one route, whose errors get the same statuses as the pages'.
func operation[In, Out any](api huma.API, method, path, id, summary string, run func(context.Context, *In) (Out, error)) {
	op := huma.Operation{Method: method, Path: "/api/v1" + path, OperationID: id, Summary: summary}
	if method != http.MethodGet {
		op.Security = []map[string][]string{{"password": {}}}
	}
	huma.Register(api, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := run(ctx, in)
		if err != nil {
			return nil, huma.NewError(explain(ctx, err))
		}
		return &reply[Out]{out}, nil
	})
}

func (s *Server) addAPI(mux *http.ServeMux) {
	settings := huma.DefaultConfig("Acta", "1")
	settings.OpenAPIPath, settings.DocsPath, settings.SchemasPath, settings.CreateHooks = "/api/v1/openapi", "", "", nil
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"password": {Type: "http", Scheme: "bearer"}}
	api := humago.New(mux, settings)

	operation(api, http.MethodGet, "/search", "search", "Search the library", func(ctx context.Context, in *SearchParams) (*app.Result, error) {
		return s.lib.Search(ctx, in.query)
	})
	operation(api, http.MethodGet, "/ask", "ask", "Find the passages that answer a question", func(ctx context.Context, in *SearchParams) (*app.Answers, error) {
		if !in.hasLimit {
			in.query.Limit = app.DefaultAnswers
		}
		return s.lib.Ask(ctx, in.query)
	})
	operation(api, http.MethodGet, "/compare", "compare", "Compare the regions on a topic", func(ctx context.Context, in *compareParams) (*app.Comparison, error) {
		return s.lib.Compare(ctx, app.CompareRequest{Query: in.query, Questions: in.Question, By: app.Level(in.By)})
	})
	operation(api, http.MethodGet, "/documents/{id}/elsewhere", "elsewhere", "Find the same rule in other places", func(ctx context.Context, in *provisionParams) (*app.Elsewhere, error) {
		return s.lib.Elsewhere(ctx, in.ID, in.At)
	})
	s.addLawAPI(api)
	operation(api, http.MethodGet, "/documents/{id}", "getDocument", "Get a document, by its id or that of a copy merged into it", func(ctx context.Context, in *byID) (*document.Document, error) {
		return s.resolve(ctx, in.ID)
	})
	operation(api, http.MethodGet, "/documents/{id}/versions", "listVersions", "Get every version of every copy", func(ctx context.Context, in *byID) ([]app.Edition, error) {
		p, err := s.lib.Document(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return s.lib.Editions(ctx, p)
	})
	operation(api, http.MethodPut, "/documents/{id}/corrections/{field}", "correct", "Correct a field", func(ctx context.Context, in *correctionParams) (*document.Document, error) {
		return s.corrected(ctx, in.ID, in.Field, &in.Body.Value)
	})
	operation(api, http.MethodDelete, "/documents/{id}/corrections/{field}", "undoCorrection", "Take a correction back", func(ctx context.Context, in *fieldParams) (*document.Document, error) {
		return s.corrected(ctx, in.ID, in.Field, nil)
	})
	s.addSourceAPI(api)
}

func (s *Server) resolve(ctx context.Context, id string) (*document.Document, error) {
	p, err := s.lib.Document(ctx, id)
	if err != nil {
		return nil, err
	}
	return &p.Doc, nil
}

func (s *Server) corrected(ctx context.Context, id, field string, value *string) (*document.Document, error) {
	if err := s.lib.Correct(ctx, id, field, value); err != nil {
		return nil, err
	}
	return s.resolve(ctx, id)
}
