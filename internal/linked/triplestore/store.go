// Package triplestore reads and writes one graph of a SPARQL store, through the standard protocols.
package triplestore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/formats/sparql"
)

const (
	// requestTimeout bounds each request that keeps a store in step.
	requestTimeout = 2 * time.Minute
	connectTimeout = 20 * time.Second
)

// Options say where a store is. Credentials stand in the URLs.
type Options struct {
	// URL takes queries and updates, unless the others are set.
	URL string
	// UpdateURL and GraphStoreURL may be relative to it. ReaderURL is for others' queries.
	UpdateURL, GraphStoreURL, ReaderURL string
	Graph                               rdf.Term
	// Own marks a store that holds nothing but this library.
	Own bool
}

// Store is a graph in a SPARQL store. It is safe for concurrent use.
type Store struct {
	options        Options
	reader, writer *sparql.Client
	// graphStore is "" when the store is not known to speak the Graph Store protocol.
	graphStore string
	isVirtuoso bool
}

var virtuosoEndpoint = regexp.MustCompile(`(?:/sparql(?:-graph-crud)?(?:-auth)?)?/*$`)

// Connect asks a store what it is. For Virtuoso, any of its endpoints or its bare address will do.
func Connect(ctx context.Context, options Options) (*Store, error) {
	s := &Store{options: options, graphStore: options.GraphStoreURL}
	var err error
	s.writer, err = sparql.New(options.URL)
	if err != nil {
		return nil, err
	}
	s.reader = s.writer
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	server, err := s.writer.Server(ctx)
	if err != nil {
		return nil, s.explain(err)
	}
	// A proxy may hide the server's name, but not the path that only Virtuoso has.
	s.isVirtuoso = strings.HasPrefix(server, "Virtuoso") || strings.HasSuffix(s.Name(), "/sparql-auth")
	if s.isVirtuoso {
		given, _ := url.Parse(options.URL) // the client has accepted it
		at := func(endpoint string) string {
			sibling := *given
			sibling.Path = virtuosoEndpoint.ReplaceAllString(given.Path, "") + "/" + endpoint
			return sibling.String()
		}
		suffix := ""
		if given.User != nil {
			suffix = "-auth"
		}
		// Others' queries go to the endpoint whose account cannot write.
		s.reader, _ = sparql.New(at("sparql"))
		s.writer, _ = sparql.New(at("sparql" + suffix))
		s.graphStore = cmp.Or(s.graphStore, "sparql-graph-crud"+suffix)
	}
	if options.ReaderURL != "" {
		s.reader, err = sparql.New(options.ReaderURL)
	}
	return s, err
}

// Name returns the store's address without credentials or parameters.
func (s *Store) Name() string {
	name, _, _ := strings.Cut(s.writer.Endpoint(), "?")
	return name
}

// Graph returns the graph's IRI.
func (s *Store) Graph() string { return s.options.Graph.Value() }

// Own reports whether the store holds nothing but this library.
func (s *Store) Own() bool { return s.options.Own }

// explain names the store in an error, and says where credentials come from when they are the cause.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*url.Error](err); ok { // its URL may hold a key
		err = failure.Err
	}
	status, ok := errors.AsType[*sparql.StatusError](err)
	if ok && deniesAccess(status) {
		err = fmt.Errorf("%w; give an account that may update in ACTA_TRIPLESTORE_USER and ACTA_TRIPLESTORE_PASSWORD, or in linked.credentials_file", err)
	}
	return fmt.Errorf("the triple store at %s: %w", s.Name(), err)
}

func deniesAccess(reply *sparql.StatusError) bool {
	return reply.Status == http.StatusUnauthorized || reply.Status == http.StatusForbidden || strings.Contains(reply.Message, "No permission")
}
