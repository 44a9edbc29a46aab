package app

import (
	"context"
	"io"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/formats/sparql"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/linked/gate"
	"github.com/actalib/acta/internal/linked/triplestore"
	"github.com/actalib/acta/internal/linked/virtuoso"
)

type (
	// Syntax is one way of writing a graph.
	Syntax = rdf.Syntax
	// Catalog is a library as DCAT-AP-ES describes it.
	Catalog = linked.Catalog
	// Download is one distribution of a dataset.
	Download = linked.Download
	// SPARQLQuery is a query with the protocol's parameters.
	SPARQLQuery = triplestore.Question
	// SPARQLAnswer is a query's whole result.
	SPARQLAnswer = triplestore.Answer
	// SPARQLResults are the rows of a SELECT query, or the truth of an ASK query.
	SPARQLResults = sparql.Results
	// Dataset names the graphs that a query reads.
	Dataset = gate.Dataset
)

// The syntaxes in which a document is described.
var (
	Turtle   = rdf.Turtle
	JSONLD   = rdf.JSONLD
	NTriples = rdf.NTriples
	RDFXML   = rdf.XML
)

// Downloads lists the forms in which the catalogue offers a dataset.
var Downloads = linked.Downloads

// The ways in which a SPARQL query fails.
var (
	ErrQueryRefused = gate.ErrRefused
	ErrAnswerCut    = triplestore.ErrCut
	ErrQueryTimeout = triplestore.ErrTimeout
	ErrNoVirtuoso   = virtuoso.ErrNotInstalled
)

const (
	// MaxSPARQLBytes is the length of the longest query.
	MaxSPARQLBytes = gate.MaxBytes
	// SPARQLResultsJSON is the media type in which rows are given by default.
	SPARQLResultsJSON = sparql.ResultsJSON
)

// ParseSPARQL checks that a query only reads, and picks its answer's media type by a format's name or an Accept header.
func ParseSPARQL(text, format, accept string) (SPARQLQuery, error) {
	query, err := gate.Check(text)
	if err != nil {
		return SPARQLQuery{}, err
	}
	mediaType, err := triplestore.Negotiate(query.Form, format, accept)
	return SPARQLQuery{Query: query, MediaType: mediaType}, err
}

// Describe writes a document's triples.
func (l *Library) Describe(ctx context.Context, out io.Writer, d *document.Document, syntax Syntax) error {
	node, err := l.Mapping().Describe(ctx, d)
	if err != nil {
		return err
	}
	return syntax.WriteAll(out, node)
}
