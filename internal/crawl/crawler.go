// Package crawl harvests sources. A run is begun, worked off in slices of one
// host's frontier, and finished; all its state is in the library, so any
// process can take any slice, and a killed one loses nothing.
package crawl

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// A URL that fails is tried in the next maxFailures runs, and after that once each restPeriod.
	maxFailures = 4
	restPeriod  = 7 * 24 * time.Hour
	// metLinks is how many of a site's links a session remembers, to spare the database its menus.
	metLinks = 4096
)

// Crawler harvests the sources of one library.
type Crawler struct {
	Intake *intake.Intake
	// Client returns the fetcher that a source may use.
	Client func(ctx context.Context, source source.Source) (*fetch.Client, error)
}

// Options are the choices of one run.
type Options struct {
	// Full revisits every known page.
	Full bool
	// MaxPages, unless zero, ends the run after that many pages; the next goes on from there.
	MaxPages int64
	// Delay, when set, replaces the source's.
	Delay *time.Duration
	// Join takes part in the source's unfinished run, if there is one, rather than begin another.
	Join bool
}

// shape is what a source's frontier was built from.
type shape struct {
	Start []string
	Scope source.Scope
	Hosts []string
	// Rules is the edition of the rules file.
	Rules uint32
}

const (
	shapeNote store.Note[shape] = "shape"
	// arrivalsNote holds the addresses on other domains that start URLs redirect to.
	arrivalsNote store.Note[[]string] = "arrivals"
)

// Begin starts a run of a remembered source.
func (c *Crawler) Begin(ctx context.Context, source source.Source, options Options) (*store.Run, error) {
	run := &store.Run{Source: source.ID, StartedAt: time.Now(), Revisit: options.Full, MaxPages: options.MaxPages, Delay: options.Delay}
	return run, c.Intake.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		earlier, err := tx.Runs(ctx, source.ID, 1)
		if err != nil {
			return err
		}
		if options.Join && len(earlier) > 0 && earlier[0].FinishedAt.IsZero() {
			*run = earlier[0]
			return nil
		}
		reshaped, err := reshape(ctx, tx, source)
		if err != nil {
			return err
		}
		// Known items mean "the rest is known too" only once every list has been read to its end.
		run.Walk = options.Full || reshaped || len(earlier) == 0 || !earlier[0].Complete
		if err := tx.AddRun(ctx, run); err != nil {
			return err
		}
		restedBy := run.StartedAt.Add(-restPeriod)
		if reshaped { // what was out of reach may no longer be
			restedBy = run.StartedAt.Add(time.Second)
		}
		if err := tx.Requeue(ctx, run, maxFailures, restedBy); err != nil {
			return err
		}
		if err := observe(ctx, tx, source); err != nil {
			return err
		}
		for _, start := range source.Start {
			visit, err := tx.Visit(ctx, source.ID, start)
			if err != nil {
				return err
			}
			if visit == nil || visit.Role == store.RoleItem {
				visit = &store.Visit{Source: source.ID, URL: start, Role: startRole(source.Scope)}
			}
			visit.Run, visit.Outcome, visit.Turn, visit.Barren, visit.Trail = run.ID, store.Queued, turnStart, 0, 0
			if err := tx.SaveVisit(ctx, visit); err != nil {
				return err
			}
		}
		return nil
	})
}

func startRole(scope source.Scope) store.Role {
	switch scope {
	case source.ScopeList:
		return store.RoleList
	case source.ScopeSite:
		return store.RolePage
	}
	return store.RoleStart
}

// reshape notes a change of a source's start URLs, scope, hosts or rules. The frontier is
// dropped when it may hold pages that the source no longer stands for.
func reshape(ctx context.Context, tx *store.Tx, source source.Source) (changed bool, err error) {
	old, err := shapeNote.Get(ctx, tx.Queries, source.ID)
	if err != nil || old.Scope == source.Scope && slices.Equal(old.Start, source.Start) && slices.Equal(old.Hosts, source.Hosts) && old.Rules == repair.EditionOf(source.RulesText) {
		return false, err
	}
	if old.Scope != source.Scope || slices.ContainsFunc(old.Start, func(start string) bool { return !slices.Contains(source.Start, start) }) {
		if err := tx.ForgetFrontier(ctx, source.ID); err != nil {
			return false, err
		}
		if err := arrivalsNote.Put(ctx, tx, source.ID, nil); err != nil {
			return false, err
		}
	}
	return true, shapeNote.Put(ctx, tx, source.ID, shape{source.Start, source.Scope, source.Hosts, repair.EditionOf(source.RulesText)})
}

// session is what one slice knows of its run.
type session struct {
	*intake.Job
	run    *store.Run
	client *fetch.Client
	policy fetch.Policy
	scope  atomic.Pointer[weburl.Scope]
	met    *lru.Cache[string, struct{}]
}

func (c *Crawler) session(ctx context.Context, runID int64) (*session, error) {
	library := c.Intake.Store
	run, err := library.Run(ctx, runID)
	if err != nil {
		return nil, fmt.Errorf("run %d: %w", runID, err)
	}
	source, err := library.Source(ctx, run.Source)
	if err != nil {
		return nil, fmt.Errorf("source %s: %w", run.Source, err)
	}
	s := &session{run: run}
	if s.Job, err = c.Intake.Job(ctx, *source); err != nil {
		return nil, err
	}
	if s.client, err = c.Client(ctx, *source); err != nil {
		return nil, err
	}
	if s.met, err = lru.New[string, struct{}](metLinks); err != nil {
		return nil, err
	}
	arrivals, err := arrivalsNote.Get(ctx, library.Queries, source.ID)
	s.widenScope(arrivals)
	s.policy = fetch.Policy{Pause: (*time.Duration)(source.Delay), Requests: new(atomic.Int64), InScope: s.inScope}
	if run.Delay != nil {
		s.policy.Pause = run.Delay
	}
	return s, err
}

func (s *session) widenScope(arrivals []string) {
	scope := weburl.NewScope(slices.Concat(s.Source.Start, arrivals), s.Source.Hosts)
	s.scope.Store(&scope)
}

func (s *session) inScope(address string) bool { return s.scope.Load().Contains(address) }

func (s *session) isStart(url string) bool { return slices.Contains(s.Source.Start, url) }
