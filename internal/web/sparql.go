package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"strings"

	"github.com/munnerz/goautoneg"

	"github.com/actalib/acta/internal/app"
)

const (
	sparqlPath = "/sparql"
	// rowsShown and graphShown bound what the query page holds of an answer.
	rowsShown  = 1000
	graphShown = 200_000
)

// example is a query with the key of its title.
type example struct{ Title, Query string }

var examples = []example{
	{"example_latest", `SELECT ?date ?title ?document WHERE {
  ?document a schema:CreativeWork ;
    schema:title ?title ;
    schema:datePublished ?date .
} ORDER BY DESC(?date) LIMIT 20`},
	{"example_sectors", `SELECT ?sector (COUNT(?document) AS ?documents) WHERE {
  ?document schema:concept ?sector .
} GROUP BY ?sector ORDER BY DESC(?documents)`},
	{"example_repeals", `SELECT ?title ?repealed WHERE {
  ?document eli:repeals ?earlier ; schema:title ?title .
  ?earlier schema:title ?repealed .
} LIMIT 100`},
	{"example_words", `SELECT ?title ?abstract ?url WHERE {
  ?document schema:title ?title ; schema:abstract ?abstract ; schema:url ?url .
  FILTER(CONTAINS(LCASE(?title), "vivienda"))
} LIMIT 100`},
	{"example_document", `CONSTRUCT { ?document ?property ?value } WHERE {
  { SELECT ?document WHERE { ?document a schema:CreativeWork } LIMIT 1 }
  ?document ?property ?value .
}`},
}

type sparqlView struct {
	Query    string
	Examples []example
	// Total counts the rows, of which Results may hold only the first; Partial is set when less than all is shown.
	Results *app.SPARQLResults
	Total   int
	Graph   string
	Partial bool
	// identify gives the id of the document that an IRI stands for.
	identify func(iri string) string
}

// Link leads a document's IRI to its page on this server, whose address the IRI need not have.
func (view sparqlView) Link(iri string) string {
	if id := view.identify(iri); id != "" {
		return "/documents/" + id
	}
	return iri
}

// sparql is the query operation of the SPARQL 1.1 protocol and, for a browser, a page to write queries in.
func (s *Server) sparql(v *visit) error {
	header := v.w.Header()
	header.Add("Vary", "Accept")
	// Other sites' query tools may read what is published, but no page that a user visits may read the library on their machine.
	if !s.lib.Config.Private && s.isPublicName(v.r.Host) {
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Allow-Headers", "Accept, Content-Type")
	}
	if v.r.Method == http.MethodOptions {
		header.Set("Allow", "GET, HEAD, POST, OPTIONS")
		v.w.WriteHeader(http.StatusNoContent)
		return nil
	}
	format, accept := v.r.Form.Get("format"), v.r.Header.Get("Accept")
	isPage := format == "text/html" || format == "" && goautoneg.Negotiate(accept, []string{app.SPARQLResultsJSON, "text/turtle", "text/html"}) == "text/html"
	view := sparqlView{Examples: examples, Query: examples[0].Query, identify: s.lib.Mapping().Identify}
	if isPage {
		format, accept = "", ""
		if v.r.Method != http.MethodPost && !v.r.Form.Has("query") {
			return v.render("sparql", "SPARQL", view)
		}
	}
	var (
		question app.SPARQLQuery
		answer   app.SPARQLAnswer
		err      error
	)
	view.Query, err = queryText(v.r)
	if err == nil {
		question, err = questionOf(v.r, view.Query, format, accept)
	}
	if err == nil {
		answer, err = s.lib.SPARQL.Ask(v.context(), question)
	}
	if err != nil {
		status, detail := explainQuery(v.w, err)
		v.Problem = &problem{cmp.Or(v.Say(app.CauseOf(err)), v.T("error_500")), detail, status}
	}
	switch {
	case isPage:
		view.show(answer)
		return v.render("sparql", "SPARQL", view)
	case err != nil:
		http.Error(v.w, v.Problem.Detail, v.Problem.status)
	default:
		header.Set("Content-Type", question.MediaType+"; charset=utf-8")
		_ = answer.Write(v.w, question.MediaType) // the reader may have left
	}
	return nil
}

func queryText(r *http.Request) (string, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // an unreadable type names no query
	switch {
	case r.Form.Has("update") || mediaType == "application/sparql-update":
		return "", fmt.Errorf("%w: this endpoint only reads", app.ErrQueryRefused)
	case r.Method == http.MethodPost && mediaType == "application/sparql-query":
		text, err := io.ReadAll(io.LimitReader(r.Body, app.MaxSPARQLBytes+1))
		return string(text), err
	case len(r.Form["query"]) != 1:
		return "", fmt.Errorf("%w: give one query parameter, or post the query as application/sparql-query", app.ErrQueryRefused)
	}
	return r.Form.Get("query"), nil
}

func questionOf(r *http.Request, text, format, accept string) (app.SPARQLQuery, error) {
	// Virtuoso's own form sends an empty default graph.
	graphs := func(name string) []string { return strings.Fields(strings.Join(r.Form[name], " ")) }
	query, err := app.ParseSPARQL(text, format, accept)
	query.Dataset = app.Dataset{Default: graphs("default-graph-uri"), Named: graphs("named-graph-uri")}
	return query, err
}

// explainQuery gives a query's failure its status. The store's address stays in the log.
func explainQuery(w http.ResponseWriter, err error) (status int, message string) {
	switch {
	case errors.Is(err, app.ErrQueryRefused):
		return http.StatusBadRequest, err.Error()
	case errors.Is(err, app.ErrAnswerCut):
		return http.StatusUnprocessableEntity, err.Error()
	case errors.Is(err, app.ErrQueryTimeout):
		return http.StatusGatewayTimeout, err.Error()
	case errors.Is(err, app.ErrCatchingUp):
		w.Header().Set("Retry-After", "10")
		return http.StatusServiceUnavailable, err.Error()
	case errors.Is(err, app.ErrNoVirtuoso), errors.Is(err, app.ErrNoTriplestore):
		return http.StatusServiceUnavailable, err.Error()
	}
	slog.Error("SPARQL query failed", "error", err)
	return http.StatusBadGateway, "the triple store failed; the server's log says why"
}

func (view *sparqlView) show(answer app.SPARQLAnswer) {
	view.Graph = strings.ToValidUTF8(string(answer.Graph[:min(len(answer.Graph), graphShown)]), "")
	view.Results = answer.Results
	if view.Results != nil {
		view.Total = len(view.Results.Rows)
		view.Results.Rows = view.Results.Rows[:min(view.Total, rowsShown)]
	}
	view.Partial = view.Total > rowsShown || len(answer.Graph) > graphShown
}
