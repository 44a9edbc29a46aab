package harvest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/store"
)

// metLinks is how many of a site's links a session remembers, to spare the database its menus.
const metLinks = 4096

// session is what one piece of work knows of its run.
type session struct {
	*intake.Job
	run       *frontier.Run
	client    *fetch.Client
	policy    fetch.Policy
	scope     atomic.Pointer[scope]
	met       *lru.Cache[string, struct{}]
	prepared  *lru.Cache[int64, *prepared]
	habits    *lru.Cache[int64, countedHabits]
	wordings  *lru.Cache[wordingKey, *wording]
	calendars *lru.Cache[wordingKey, func() int]
	tallies   *lru.Cache[wordingKey, func() bool]
	// homes holds the home pages that pages have been compared with, by their addresses.
	homes sync.Map
}

func (h *Harvester) session(ctx context.Context, runID int64) (*session, error) {
	q := h.Intake.Store.Queries
	run, err := q.Run(ctx, runID)
	if err != nil {
		return nil, fmt.Errorf("run %d: %w", runID, err)
	}
	src, err := q.Source(ctx, run.Source)
	if err != nil {
		return nil, fmt.Errorf("source %s: %w", run.Source, err)
	}
	src.Since = cmp.Or(run.Since, src.Since)
	state, err := q.State(ctx, src.ID)
	if err != nil {
		return nil, err
	}
	job, err := h.Intake.Job(ctx, *src)
	if err != nil {
		return nil, err
	}
	if earlier, isKnown, _ := h.probes.PeekOrAdd(runID, job.Reader.Probes); isKnown {
		job.Reader.Probes = earlier
	}
	client, err := h.Client(ctx, *src)
	if err != nil {
		return nil, err
	}
	met, err := lru.New[string, struct{}](metLinks)
	if err != nil {
		return nil, err
	}
	s := &session{Job: job, run: run, client: client, met: met, prepared: h.prepared, habits: h.habits, wordings: h.wordings, calendars: h.calendars, tallies: h.tallies}
	s.scope.Store(newScope(*src, state.Arrivals))
	s.policy = fetch.Policy{
		Pause:    cmp.Or(run.Delay, (*time.Duration)(src.Delay)),
		InScope:  s.inScope,
		Header:   src.HeaderFor,
		Requests: new(atomic.Int64),
	}
	return s, nil
}

func (s *session) inScope(address string) bool { return s.scope.Load().domains.Contains(address) }

func (s *session) isStart(key string) bool { return slices.Contains(s.Source.Start, key) }

// save stores a task as met by this run.
func (s *session) save(ctx context.Context, tx *store.Tx, task *frontier.Task) error {
	task.Source, task.Run = s.Source.ID, s.run.ID
	return tx.SaveTask(ctx, task)
}

// write runs a transaction that also counts the requests sent since the last.
func (s *session) write(ctx context.Context, change func(ctx context.Context, tx *store.Tx) error) error {
	return s.writeRecords(ctx, store.Claim{}, change)
}

// writeRecords is write for a change of records, which it must claim.
func (s *session) writeRecords(ctx context.Context, claim store.Claim, change func(ctx context.Context, tx *store.Tx) error) error {
	claim.Owners = append(claim.Owners, s.Source.ID)
	return s.Store.WriteClaimed(ctx, claim, func(ctx context.Context, tx *store.Tx) error {
		if err := change(ctx, tx); err != nil {
			return err
		}
		return tx.CountWork(ctx, s.run.ID, 0, s.policy.Requests.Swap(0))
	})
}
