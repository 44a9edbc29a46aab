// Package web is the web library: server-rendered pages, the JSON API, feeds and metrics.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/mcp"
)

const (
	// shutdownGrace is how long requests under way may go on after Ctrl-C.
	shutdownGrace = 10 * time.Second
	// An export reads the whole library, so only a few run at once.
	parallelExports = 4
)

//go:embed static
var static embed.FS

// Server serves one library.
type Server struct {
	lib     *app.Service
	keys    *app.Keys
	pages   *pages
	metrics *metrics
	exports chan struct{}
	// host is the name in the listening address, which the server answers to.
	host string
}

// Serve answers on a listener, and runs the schedule, until the context ends.
// Host is the name that the operator gave to listen on, if any.
func Serve(ctx context.Context, lib *app.Library, keys *app.Keys, listener net.Listener, host string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, err := newServer(ctx, lib, keys, host)
	if err != nil {
		return err
	}
	handler, err := s.handler()
	if err != nil {
		return err
	}
	waitForService, err := s.lib.Start()
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if err = server.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
			err = server.Close()
		}
	}
	stop()
	waitForService()
	return err
}

func newServer(alive context.Context, lib *app.Library, keys *app.Keys, host string) (*Server, error) {
	pages, err := loadPages()
	return &Server{
		lib: lib.Service(alive), keys: keys, pages: pages, metrics: newMetrics(lib), exports: make(chan struct{}, parallelExports), host: host,
	}, err
}

func (s *Server) handler() (http.Handler, error) {
	compress, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(1))
	if err != nil {
		return nil, err
	}
	return withWriteDeadlines(compress(s.guard(s.metrics.measure(s.routes())))), nil
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, handler := range map[string]handler{
		"GET /{$}":                         s.search,
		"GET /entities":                    s.entity,
		"GET /feed.atom":                   s.feed,
		"GET /export":                      s.export,
		"GET /compare":                     s.compare,
		"GET /compare.xlsx":                s.briefing,
		"GET /compare.html":                s.briefing,
		"GET /ask":                         s.askPage,
		"GET /documents/{id}/elsewhere":    s.elsewhere,
		"GET /documents/{id}":              s.describing(s.document),
		"GET /documents/{id}/diff":         s.diff,
		"GET /documents/{id}/similar":      s.similar,
		"GET /documents/{id}/saved":        s.saved,
		"POST /documents/{id}/corrections": s.correct,
		"GET /collections":                 s.collections,
		"GET /collection":                  s.collection,
		"GET /collection.xlsx":             s.exportCollection,
		"POST /collection":                 s.changeCollection,
		"GET /alerts":                      s.alerts,
		"POST /alerts":                     s.changeAlerts,
		"GET /sources":                     s.sources,
		"GET /source":                      s.source,
		"GET /sources/preview":             backToSources,
		"GET " + uploadPath:                backToSources,
		"GET /source/settings":             backToSources,
		"POST /sources/preview":            s.preview,
		"POST " + uploadPath:               s.upload,
		"POST /sources":                    s.addSource,
		"POST /source/harvest":             s.harvestSource,
		"POST /source/pause":               s.pauseSource,
		"POST /source/settings":            s.editSource,
		"GET /source/teach":                s.lesson,
		"POST /source/teach":               s.teach,
		"POST /source/remove":              s.removeSource,
		"GET /catalog":                     s.catalog,
		"GET /catalog.rdf":                 s.catalog,
		"GET /catalog.ttl":                 s.catalog,
		"GET /sparql":                      s.sparql,
		"POST /sparql":                     s.sparql,
		"OPTIONS /sparql":                  s.sparql,
		"GET /login":                       s.loginForm,
		"POST /login":                      s.login,
		"POST /logout":                     s.logout,
		"GET /":                            s.subject,
	} {
		mux.Handle(pattern, s.page(handler))
	}
	mux.HandleFunc("GET /static/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		http.FileServerFS(static).ServeHTTP(w, r)
	})
	mux.HandleFunc("GET "+healthPath, s.health)
	mux.Handle("GET "+metricsPath, s.metrics.handler())
	s.addAPI(mux)
	assistants := mcp.Handler(s.lib.Library)
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		mux.Handle(method+" "+mcpPath, assistants)
	}
	return mux
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	if err := s.lib.Ping(r.Context()); err != nil {
		http.Error(w, "the library's database does not answer", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// base returns the address under which the request reached the server.
func (s *Server) base(r *http.Request) string {
	if public := s.lib.Config.PublicURL; public != "" {
		return public
	}
	return "http://" + r.Host
}
