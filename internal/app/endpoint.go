package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/actalib/acta/internal/linked/triplestore"
	"github.com/actalib/acta/internal/linked/virtuoso"
	"github.com/actalib/acta/internal/search"
)

const (
	followPeriod = 2 * time.Second
	// retryPeriod is the rest after a failure, unless a query comes first.
	retryPeriod = 30 * time.Second
	// checkPeriod is how often an idle library asks whether its store still holds everything.
	checkPeriod = 10 * time.Minute
	// catchUpWait is how long a query waits for the private store before it is told to come back.
	catchUpWait     = 25 * time.Second
	parallelQueries = 8
)

// ErrCatchingUp asks for a query to be sent again later.
var ErrCatchingUp = errors.New("the triple store is still loading the library, or busy; try again in a moment")

// Endpoint keeps the library's triple store open and in step, for a process that runs long.
type Endpoint struct {
	lib *Library
	// wake asks for a round at once.
	wake    chan struct{}
	queries chan struct{}

	mu   sync.Mutex
	last round
	// ended is closed, and replaced, whenever last changes.
	ended chan struct{}
}

// round is the outcome of one attempt to bring the store up to date.
type round struct {
	graph *graph
	// seq is the change that the store is known to have reached, or -1.
	seq   int64
	began time.Time
	err   error
}

// Endpoint returns an endpoint that answers while it is run.
func (l *Library) Endpoint() *Endpoint {
	return &Endpoint{lib: l, wake: make(chan struct{}, 1), queries: make(chan struct{}, parallelQueries), last: round{seq: -1}, ended: make(chan struct{})}
}

// Run follows the library until the context ends, and then lets go of the store.
func (e *Endpoint) Run(ctx context.Context) {
	r := round{seq: -1}
	for ctx.Err() == nil {
		rest := followPeriod
		r = e.follow(ctx, r)
		if r.err != nil {
			rest = retryPeriod
			if !errors.Is(r.err, ErrNoTriplestore) && !errors.Is(r.err, virtuoso.ErrNotInstalled) {
				warnBehind(ctx, r.err)
			}
		}
		e.announce(r)
		select {
		case <-ctx.Done():
		case <-e.wake:
		case <-time.After(rest):
		}
	}
	if err := r.graph.close(); err != nil {
		slog.Error("stop the triple store", "error", err)
	}
}

func (g *graph) died() bool { return g != nil && g.server != nil && !g.server.Listens() }

func (e *Endpoint) follow(ctx context.Context, r round) round {
	if r.graph.died() {
		slog.Warn("the triple store has stopped, and is started again")
		_ = r.graph.close() // opening it anew reports what is wrong
		r = round{seq: -1}
	}
	seq, err := e.lib.Store.Seq(ctx)
	isInStep := err == nil && r.err == nil && seq == r.seq
	if isInStep && time.Since(r.began) < checkPeriod {
		return r
	}
	next := round{graph: r.graph, seq: -1, began: time.Now(), err: err}
	if next.err == nil && next.graph == nil {
		next.graph, next.err = e.lib.openGraph(ctx)
		e.announce(next)
	}
	if next.err == nil {
		_, next.err = e.lib.syncGraph(ctx, next.graph, search.Query{})
		if next.err == nil {
			next.seq = seq
		}
	}
	return next
}

func (e *Endpoint) announce(r round) {
	e.mu.Lock()
	defer e.mu.Unlock()
	close(e.ended)
	e.last, e.ended = r, make(chan struct{})
}

// ready returns a shared store as it is, and the private one once it has all that the library has now.
func (e *Endpoint) ready(ctx context.Context) (*graph, error) {
	asked := time.Now()
	seq, err := e.lib.Store.Seq(ctx)
	for err == nil {
		e.mu.Lock()
		r, ended := e.last, e.ended
		e.mu.Unlock()
		isExternal := r.graph != nil && !r.graph.Own()
		isCaughtUp := r.graph != nil && r.seq >= seq
		switch {
		case isExternal, isCaughtUp && !r.graph.died():
			return r.graph, nil
		case r.err != nil && r.began.After(asked):
			return nil, r.err
		}
		select {
		case e.wake <- struct{}{}:
		default: // a round is asked for already
		}
		select {
		case <-ended:
		case <-ctx.Done():
			err = ErrCatchingUp
		}
	}
	return nil, err
}

// Ask runs a query.
func (e *Endpoint) Ask(ctx context.Context, question triplestore.Question) (triplestore.Answer, error) {
	waiting, cancel := context.WithTimeout(ctx, catchUpWait)
	defer cancel()
	g, err := e.ready(waiting)
	if err != nil {
		return triplestore.Answer{}, err
	}
	select {
	case e.queries <- struct{}{}:
		defer func() { <-e.queries }()
	case <-waiting.Done():
		return triplestore.Answer{}, ErrCatchingUp
	}
	question.Timeout, question.Confined = time.Duration(e.lib.Config.Linked.QueryTimeout), !e.lib.Config.Linked.AllGraphs
	// The store works on when its asker has left, so the place stays taken until it is done.
	return g.Ask(context.WithoutCancel(ctx), question)
}
