package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/linked/triplestore"
	"github.com/actalib/acta/internal/linked/virtuoso"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/weburl"
)

// privateRows is where the private store cuts a result.
const privateRows = 200_000

// ErrNoTriplestore refuses a query to a library that was told to have no triple store.
var ErrNoTriplestore = errors.New("SPARQL is switched off: set triplestore in acta.yaml (or ACTA_TRIPLESTORE) to auto or to a store's URL")

// Mapping returns the library's mapping to RDF.
func (l *Library) Mapping() *linked.Mapping { return linked.NewMapping(l.Config, l.Store) }

// triplestore returns "auto", "none" or a URL.
func (l *Library) triplestore() (string, error) {
	return config.NormalizeTriplestore(cmp.Or(os.Getenv("ACTA_TRIPLESTORE"), l.Config.Triplestore))
}

// graph is an open triple store, with the name under which the library remembers what it was sent.
type graph struct {
	*triplestore.Store
	name string
	// server is set for the private store.
	server *virtuoso.Server
}

func (g *graph) close() error {
	if g == nil || g.server == nil {
		return nil
	}
	return g.server.Close()
}

// openGraph opens the library's triple store, which starts the private one.
func (l *Library) openGraph(ctx context.Context) (*graph, error) {
	setting, err := l.triplestore()
	switch {
	case err != nil:
		return nil, err
	case setting == config.TriplestoreNone:
		return nil, ErrNoTriplestore
	case setting != config.TriplestoreAuto:
		return l.connect(ctx, setting)
	}
	folder, err := l.Store.Folder()
	if err != nil {
		return nil, err
	}
	g := &graph{name: "private"}
	if l.Store.Shared() { // each machine has a store of its own
		host, _ := os.Hostname() // without it, a mix-up only costs sending everything again
		g.name += " " + host + " " + folder
	}
	g.server, err = virtuoso.Open(ctx, filepath.Join(folder, "virtuoso"), virtuoso.Options{MaxRows: privateRows})
	if err != nil {
		return nil, err
	}
	g.Store, err = triplestore.Connect(ctx, triplestore.Options{URL: g.server.WriterURL(), ReaderURL: g.server.ReaderURL(), Graph: l.Mapping().Graph, Own: true})
	if err != nil {
		return nil, errors.Join(err, g.close())
	}
	return g, nil
}

// connect opens a store by its URL.
func (l *Library) connect(ctx context.Context, address string) (*graph, error) {
	target, err := url.Parse(address)
	if err != nil || target.Scheme != "http" && target.Scheme != "https" {
		return nil, ErrTarget // the parser's error would show a password
	}
	setting, _ := l.triplestore() // a wrong one names no store
	target.User, err = l.account(target, setting)
	if err != nil {
		return nil, err
	}
	// The URL may name the graph, as either protocol does.
	parameters := target.Query()
	named := rdf.IRI(cmp.Or(parameters.Get("graph"), parameters.Get("default-graph-uri")))
	if named.Value() != "" {
		parameters.Del("graph")
		parameters.Del("default-graph-uri")
		target.RawQuery = parameters.Encode()
	}
	options := triplestore.Options{URL: target.String(), Graph: cmp.Or(named, l.Mapping().Graph)}
	// These settings speak of the library's own store; an export to another must not end up there.
	if setting == address {
		options.UpdateURL, options.GraphStoreURL = l.Config.Linked.UpdateURL, l.Config.Linked.GraphStoreURL
	}
	connected, err := triplestore.Connect(ctx, options)
	if err != nil {
		return nil, err
	}
	return &graph{Store: connected, name: connected.Name()}, nil
}

// account returns the credentials for a store, or nil. Those in the file are for no other host than that of the library's own store.
func (l *Library) account(target *url.URL, setting string) (*url.Userinfo, error) {
	var user, password string
	if file, own := l.Config.Linked.CredentialsFile, weburl.Host(setting); file != "" && (own == "" || own == target.Host) {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("linked.credentials_file: %w", err)
		}
		var ok bool
		user, password, ok = strings.Cut(strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF")), ":")
		if !ok {
			return nil, fmt.Errorf("%s must hold one line, user:password", file)
		}
	}
	given, _ := target.User.Password()
	user = cmp.Or(target.User.Username(), os.Getenv("ACTA_TRIPLESTORE_USER"), user)
	if user == "" {
		return nil, nil
	}
	return url.UserPassword(user, cmp.Or(given, os.Getenv("ACTA_TRIPLESTORE_PASSWORD"), password)), nil
}

func (l *Library) syncTo(ctx context.Context, address string, query search.Query) (export.Synced, error) {
	g, err := l.connect(ctx, address)
	if err != nil {
		return export.Synced{}, err
	}
	return l.syncGraph(ctx, g, query)
}

// syncGraph gives no other machine IRIs that mean something only on this one.
func (l *Library) syncGraph(ctx context.Context, g *graph, query search.Query) (export.Synced, error) {
	if l.Config.Linked.Base == "" && l.Config.PublicURL == "" && !weburl.IsLoopback(g.Name()) {
		return export.Synced{}, fmt.Errorf("the documents would be published at %s under addresses of 127.0.0.1; set public_url or linked.base in acta.yaml", g.Name())
	}
	return l.Exporter().SyncTriples(ctx, g.Store, g.name, query)
}

// publishTriples keeps a store that the settings name in step. Its outage fails no harvest: the next run catches up.
func (l *Library) publishTriples(ctx context.Context) {
	setting, err := l.triplestore()
	if err == nil && setting != config.TriplestoreAuto && setting != config.TriplestoreNone {
		_, err = l.syncTo(ctx, setting, search.Query{})
	}
	warnBehind(ctx, err)
}

func warnBehind(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		slog.Warn("the triple store is behind the library, and catches up at the next try", "error", err)
	}
}

// QueryGraph brings the library's triple store up to date, and runs one query on it.
func (l *Library) QueryGraph(ctx context.Context, question triplestore.Question) (_ triplestore.Answer, err error) {
	g, err := l.openGraph(ctx)
	if err != nil {
		return triplestore.Answer{}, err
	}
	defer func() { err = errors.Join(err, g.close()) }()
	if _, err := l.syncGraph(ctx, g, search.Query{}); err != nil && g.Own() {
		return triplestore.Answer{}, err
	} else if err != nil { // whoever may not write to a shared store may still read it
		warnBehind(ctx, err)
	}
	question.Timeout = time.Duration(l.Config.Linked.QueryTimeout)
	return g.Ask(ctx, question)
}
