package crawl

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// SliceTime is how long a slice goes on taking URLs before it lets other hosts have its place.
	SliceTime = 10 * time.Second
	// With no delay, parallelRequests visits run at once, and up to window wait to be committed together.
	parallelRequests = 8
	window           = 96
	commitWait       = 150 * time.Millisecond
)

// Hosts returns the hosts on which a run has work left; none means that it can be finished.
func (c *Crawler) Hosts(ctx context.Context, runID int64) ([]string, error) {
	run, err := c.Intake.Store.Run(ctx, runID)
	if err != nil || !run.FinishedAt.IsZero() {
		return nil, err
	}
	if run.MaxPages == 0 || run.Pages < run.MaxPages {
		if hosts, err := c.Intake.Store.QueuedHosts(ctx, run.Source); err != nil || len(hosts) > 0 {
			return hosts, err
		}
	}
	if hosts, err := c.repairHosts(ctx, run); err != nil || len(hosts) > 0 {
		return hosts, err
	}
	return c.scanHosts(ctx, run)
}

// Slice works on one host's frontier until it is empty or SliceTime has passed.
// Running it twice at once may fetch a page twice, but stores nothing twice.
func (c *Crawler) Slice(ctx context.Context, runID int64, host string) error {
	s, err := c.session(ctx, runID)
	if err != nil {
		return err
	}
	if host == scansHost {
		return c.readScans(ctx, s)
	}
	if host == repairHost {
		return c.repair(ctx, s)
	}
	width := window
	if s.policy.Delay("http://"+host) > 0 {
		width = 1
	}
	visiting, stop := context.WithCancel(ctx)
	defer stop()
	var (
		deadline = time.Now().Add(SliceTime)
		inFlight = map[int64]bool{}
		results  = make(chan *result, width)
		slots    = make(chan struct{}, parallelRequests)
	)
	for {
		if ctx.Err() == nil && time.Now().Before(deadline) {
			visits, err := s.take(ctx, host, width, inFlight)
			if err != nil && ctx.Err() == nil {
				return err
			}
			for _, visit := range visits {
				inFlight[visit.ID] = true
				go func() {
					slots <- struct{}{}
					defer func() { <-slots }()
					results <- s.visit(visiting, visit)
				}()
			}
		}
		if len(inFlight) == 0 {
			return ctx.Err()
		}
		batch := gather(results, min(len(inFlight), max(1, 2*width/3)))
		if err := s.commit(context.WithoutCancel(ctx), batch); err != nil {
			return err
		}
		for _, r := range batch {
			delete(inFlight, r.ID)
		}
	}
}

// take returns the next URLs to visit, within the width and the run's limit of pages.
func (s *session) take(ctx context.Context, host string, width int, inFlight map[int64]bool) ([]store.Visit, error) {
	visits, err := s.Store.Queue(ctx, s.Source.ID, host, width)
	visits = slices.DeleteFunc(visits, func(v store.Visit) bool { return inFlight[v.ID] })
	visits = visits[:min(len(visits), width-len(inFlight))]
	if err != nil || s.run.MaxPages == 0 || len(visits) == 0 {
		return visits, err
	}
	err = s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		run, err := tx.Run(ctx, s.run.ID)
		if err != nil {
			return err
		}
		visits = visits[:min(int64(len(visits)), run.MaxPages-run.Pages)]
		return tx.CountWork(ctx, run.ID, int64(len(visits)), 0)
	})
	if err != nil {
		return nil, err
	}
	return visits, nil
}

// gather waits for one result, and briefly for more, up to n.
func gather(results <-chan *result, n int) []*result {
	batch := []*result{<-results}
	timeout := time.After(commitWait)
	for len(batch) < n {
		select {
		case r := <-results:
			batch = append(batch, r)
		case <-timeout:
			return batch
		}
	}
	return batch
}

// commit stores the responses, documents, discoveries and states of some visits in one transaction.
func (s *session) commit(ctx context.Context, batch []*result) error {
	var fault error
	err := s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		for _, r := range batch {
			if r.fault != nil { // the URL stays queued
				if !errors.Is(r.fault, context.Canceled) {
					fault = r.fault
				}
			} else if err := s.record(ctx, tx, r); err != nil && !errors.Is(err, store.ErrStale) {
				return err
			}
		}
		return tx.CountWork(ctx, s.run.ID, 0, s.policy.Requests.Swap(0))
	})
	return cmp.Or(err, fault)
}

func (s *session) record(ctx context.Context, tx *store.Tx, r *result) error {
	current, err := tx.Visit(ctx, r.Source, r.URL)
	if err != nil || current == nil || current.Outcome != store.Queued { // another worker came first
		return err
	}
	if s.gainsField(r.Listed, current.Listed) { // its row was read meanwhile, so it stays queued
		return nil
	}
	for _, response := range r.responses {
		if err := tx.SaveResponse(ctx, response); err != nil {
			return err
		}
	}
	outcome, err := r.change.Apply(ctx, tx)
	if err != nil {
		return err
	}
	r.Outcome, r.Run, r.TriedAt = cmp.Or(r.Outcome, store.Outcome(outcome)), s.run.ID, time.Now()
	if r.Failures++; r.Reason == "" && !r.missing {
		r.Failures = 0
	} else if strings.HasPrefix(r.Reason, store.SkippedParts) { // asking again tomorrow would not help
		r.Failures = maxFailures
	}
	if r.rendered && !s.isStart(r.URL) {
		if err := rendersNote.Put(ctx, tx, r.Source, true); err != nil {
			return err
		}
	}
	if err := s.noteList(ctx, tx, r); err != nil {
		return err
	}
	if r.arrival != "" {
		if err := s.noteArrival(ctx, tx, r.arrival); err != nil {
			return err
		}
	}
	if err := tx.SaveVisit(ctx, &r.Visit); err != nil {
		return err
	}
	return s.discover(ctx, tx, r)
}

// noteArrival adds the domain that a start URL redirects to to the source's scope.
func (s *session) noteArrival(ctx context.Context, tx *store.Tx, address string) error {
	arrivals, err := arrivalsNote.Get(ctx, tx.Queries, s.Source.ID)
	if err != nil {
		return err
	}
	arrivals = append(arrivals, weburl.Origin(address))
	s.widenScope(arrivals)
	return arrivalsNote.Put(ctx, tx, s.Source.ID, arrivals)
}
