package triplestore

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/internal/formats/sparql"
	"github.com/actalib/acta/internal/formats/turtle"
	"github.com/actalib/acta/internal/linked/gate"
)

const (
	// DefaultTimeout is a query's time limit unless another is set.
	DefaultTimeout = 30 * time.Second
	maxAnswer      = 128 << 20
	// emptyGraph is never written to.
	emptyGraph = "urn:acta:empty"
)

// The reasons for which a query that has passed the gate gives no result.
var (
	ErrTimeout = errors.New("the query ran out of time")
	ErrCut     = errors.New("the result is too large, and no part of it is given; page through it with ORDER BY, LIMIT and OFFSET")
)

// Question is a query with the protocol's parameters.
type Question struct {
	*gate.Query
	// Dataset, unless it is empty, takes the place of the query's own.
	Dataset gate.Dataset
	// Confined keeps the query from the other graphs of a shared store.
	Confined bool
	// MediaType is what Negotiate has chosen.
	MediaType string
	Timeout   time.Duration
}

// Ask runs another's query. A result that the store has cut short is an error.
func (s *Store) Ask(ctx context.Context, q Question) (Answer, error) {
	q.Timeout = cmp.Or(q.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, q.Timeout)
	defer cancel()
	if s.isVirtuoso {
		text, err := q.ForVirtuoso(s.options.Own)
		if err != nil {
			return Answer{}, err
		}
		mended := *q.Query
		mended.Text = text
		q.Query = &mended
	}
	parameters, err := s.parameters(q)
	if err != nil {
		return Answer{}, fmt.Errorf("%w: %w", gate.ErrRefused, err)
	}
	var answer Answer
	if q.Form.GivesGraph() {
		answer.Graph, err = s.graph(ctx, q, parameters)
	} else {
		answer.Results, err = s.results(ctx, q, parameters)
	}
	status, answered := errors.AsType[*sparql.StatusError](err)
	switch {
	case err == nil, errors.Is(err, ErrCut):
		return answer, err
	case errors.Is(err, ErrTimeout), errors.Is(err, context.DeadlineExceeded), answered && strings.Contains(status.Message, "S1T"):
		return answer, fmt.Errorf("%w: the limit is %s (linked.query_timeout)", ErrTimeout, q.Timeout)
	case answered && graphLimit.MatchString(status.Message):
		return answer, fmt.Errorf("%w (the limit is %s triples)", ErrCut, graphLimit.FindStringSubmatch(status.Message)[1])
	case answered && (status.Status == http.StatusBadRequest || strings.HasPrefix(status.Message, "Virtuoso")):
		message, _, _ := strings.Cut(status.Message, " SPARQL query:")
		return answer, fmt.Errorf("%w by the store: %s", gate.ErrRefused, s.renumber(ctx, message, parameters))
	}
	return answer, s.explain(err)
}

// graphLimit matches what newer releases of Virtuoso say in the place of cutting a graph.
var graphLimit = regexp.MustCompile(`D1CTX.* exceeded (\d+) entries`)

var compilerLine = regexp.MustCompile(`SPARQL compiler, line (\d+)`)

// renumber gives the line of the asker's text in a message of Virtuoso's, which also counts lines
// that it has put before the query. An error that is known to be on the first line shows how many.
func (s *Store) renumber(ctx context.Context, message string, parameters url.Values) string {
	lineIn := func(message string) int {
		found := compilerLine.FindStringSubmatch(message)
		if found == nil {
			return 0
		}
		line, _ := strconv.Atoi(found[1]) // a number too large for it is no line
		return line
	}
	line := lineIn(message)
	if line == 0 {
		return message
	}
	parameters = maps.Clone(parameters)
	parameters.Set("query", "SELECT * { ?s }")
	_, _, err := s.fetch(ctx, parameters, sparql.ResultsJSON)
	first := lineIn(fmt.Sprint(err))
	if first == 0 || first > line {
		return compilerLine.ReplaceAllLiteralString(message, "SPARQL compiler")
	}
	return compilerLine.ReplaceAllLiteralString(message, fmt.Sprint("SPARQL compiler, line ", line-first+1))
}

// parameters returns all that the store is told, which is nothing of the asker's but the query and its dataset.
func (s *Store) parameters(q Question) (url.Values, error) {
	own, dataset := s.Graph(), q.Dataset
	if len(dataset.Graphs()) == 0 {
		dataset = q.From
	}
	// Virtuoso fetches a graph only when told to, in words that the gate refuses. Others may do so unasked.
	confined := q.Confined && !s.options.Own || !s.isVirtuoso
	for _, graph := range dataset.Graphs() {
		if term, err := gate.CheckIRI(graph); err != nil || term.Value() != graph {
			return nil, cmp.Or(err, fmt.Errorf("%.100q is not an IRI", graph))
		}
		if graph != own && confined {
			return nil, fmt.Errorf("the only graph that may be named is <%s>", own)
		}
	}
	// Where no graph is named, Virtuoso searches all that it has. A shared store's users expect that, but its system graphs would clutter a private one.
	if confined || s.options.Own {
		if len(dataset.Graphs()) == 0 {
			dataset.Default = []string{own}
			if q.UsesGraph {
				dataset.Named = dataset.Default
			}
		} else if s.isVirtuoso && q.UsesGraph && len(dataset.Named) == 0 {
			dataset.Named = []string{emptyGraph}
		} else if s.isVirtuoso && len(dataset.Default) == 0 {
			dataset.Default = []string{emptyGraph}
		}
	}
	values := url.Values{"query": {q.Text}, "default-graph-uri": dataset.Default, "named-graph-uri": dataset.Named}
	if s.isVirtuoso { // it would work on after the connection has closed
		values.Set("timeout", strconv.FormatInt(max(q.Timeout.Milliseconds(), 1000), 10))
	}
	return values, nil
}

// fetch returns an answer's body, and the store's row limit if the answer has reached it.
func (s *Store) fetch(ctx context.Context, parameters url.Values, accept string) (body []byte, reached int, err error) {
	response, err := s.reader.Do(ctx, sparql.Request{Method: http.MethodPost, ContentType: sparql.FormType, Accept: accept, Body: []byte(parameters.Encode())})
	if err != nil {
		return nil, 0, err
	}
	defer response.Body.Close()
	if sparql.Interrupted(response) {
		return nil, 0, ErrTimeout
	}
	body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	if len(body) > maxAnswer {
		return nil, 0, fmt.Errorf("%w (the limit is %d MiB)", ErrCut, maxAnswer>>20)
	}
	reached, _ = strconv.Atoi(response.Header.Get("X-SPARQL-MaxRows")) // absent below the limit
	return body, reached, err
}

func (s *Store) results(ctx context.Context, q Question, parameters url.Values) (*sparql.Results, error) {
	body, reached, err := s.fetch(ctx, parameters, sparql.ResultsJSON)
	if err != nil {
		return nil, err
	}
	if reached > 0 && (q.Limit == 0 || q.Limit > reached) {
		return nil, fmt.Errorf("%w (the limit is %d rows)", ErrCut, reached)
	}
	results, err := sparql.ReadResults(bytes.NewReader(body))
	if err == nil && q.Form == gate.Ask && results.Boolean == nil {
		results = &sparql.Results{Boolean: new(saysYes(results))}
	}
	return results, err
}

// saysYes reads the rows with which Virtuoso may answer an ASK: a 1 for true, and a 0 or none for false.
func saysYes(results *sparql.Results) bool {
	if len(results.Rows) == 0 || len(results.Variables) == 0 {
		return false
	}
	return results.Rows[0][results.Variables[0]].Value == "1"
}

func (s *Store) graph(ctx context.Context, q Question, parameters url.Values) ([]byte, error) {
	body, _, err := s.fetch(ctx, parameters, "text/turtle")
	if err != nil {
		return nil, err
	}
	if s.isVirtuoso && q.Form == gate.Construct {
		err = s.checkWhole(ctx, body)
	} else if s.isVirtuoso {
		err = s.checkDescribed(ctx, q, parameters)
	}
	if err != nil {
		return nil, err
	}
	if q.MediaType != "" && q.MediaType != "text/turtle" {
		body, _, err = s.fetch(ctx, parameters, q.MediaType)
		return body, err
	}
	return turtleEscape.ReplaceAllFunc(body, legible), nil
}

var turtleEscape = regexp.MustCompile(`\\(?:u[0-9A-F]{4}|U[0-9A-F]{8}|.)`)

// legible writes out a letter that Virtuoso has escaped, as it does with all that are not ASCII.
func legible(escape []byte) []byte {
	if r, _, _, err := strconv.UnquoteChar(string(escape), 0); err == nil && r > unicode.MaxASCII && unicode.IsPrint(r) {
		return []byte(string(r))
	}
	return escape
}

// checkWhole finds out whether Virtuoso has cut a constructed graph at its row limit, which it does without
// a word. It does speak up about rows, so it is asked for as many of those.
func (s *Store) checkWhole(ctx context.Context, graph []byte) error {
	triples := 0
	if err := turtle.Parse(string(graph), func(turtle.Triple) { triples++ }); err != nil || triples == 0 {
		return err
	}
	_, reached, err := s.fetch(ctx, url.Values{"query": {fmt.Sprintf("SELECT (1 AS ?n) WHERE { ?s ?p ?o . ?a ?b ?c } LIMIT %d", triples)}}, "text/csv")
	if err == nil && reached > 0 && triples > reached {
		err = fmt.Errorf("%w (the limit is %d triples)", ErrCut, reached)
	}
	return err
}

// describeHead matches what a DESCRIBE query, as the gate writes it, has before its pattern.
var describeHead = regexp.MustCompile(`^\s*(?i:DESCRIBE)((?:\s+(?:[?$*]\S*|<\S*>))*)`)

// checkDescribed is checkWhole for the resources that Virtuoso describes, of which it takes as many as it gives rows.
func (s *Store) checkDescribed(ctx context.Context, q Question, parameters url.Values) error {
	head := describeHead.FindStringSubmatch(q.Text)
	if head == nil || !strings.Contains(q.Text, "{") {
		return nil
	}
	variables := slices.DeleteFunc(strings.Fields(head[1]), func(term string) bool { return term[0] == '<' })
	if len(variables) == 0 {
		return nil
	}
	parameters = maps.Clone(parameters)
	parameters.Set("query", "SELECT DISTINCT "+strings.Join(variables, " ")+q.Text[len(head[0]):])
	_, err := s.results(ctx, q, parameters)
	return err
}
