package jobs

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/adhocore/gronx"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// TickPeriod is how often the schedule is looked at.
const TickPeriod = 5 * time.Second

// Schedule starts harvests when their cron expressions come due. Any number of
// processes may tick it: each due moment is claimed in the library by one.
type Schedule struct {
	Store *store.Store
	// Default is the expression of the sources that have none.
	Default string
	Zone    *time.Location
	// Harvest runs one source to its end.
	Harvest func(ctx context.Context, source source.Source)

	running sync.Map
	started sync.WaitGroup
}

// Tick starts the sources that are due. However many moments a source has
// missed, while Acta was down or its last run went on, it runs once.
func (s *Schedule) Tick(ctx context.Context, now time.Time) error {
	sources, err := s.Store.Sources(ctx)
	for _, source := range sources {
		if _, busy := s.running.Load(source.ID); busy {
			continue
		}
		claimed, err := s.claim(ctx, source, now)
		if err != nil {
			return err
		}
		if claimed {
			slog.Info("scheduled harvest", "source", source.Name)
			s.running.Store(source.ID, true)
			s.started.Go(func() {
				defer s.running.Delete(source.ID)
				s.Harvest(ctx, source)
			})
		}
	}
	return err
}

// Wait waits for the harvests that Tick has started.
func (s *Schedule) Wait() { s.started.Wait() }

// claim reports whether a source is due, and notes that this process has seen to it. It also notes when a schedule is first seen.
func (s *Schedule) claim(ctx context.Context, src source.Source, now time.Time) (claimed bool, err error) {
	next, err := s.Next(ctx, s.Store.Queries, src, now)
	if err != nil || next.IsZero() {
		return false, err
	}
	state, err := s.Store.State(ctx, src.ID)
	if err != nil || !state.ScheduledAt.IsZero() && next.After(now) {
		return false, err
	}
	err = s.Store.WriteFor(ctx, src.ID, func(ctx context.Context, tx *store.Tx) error {
		next, err := s.Next(ctx, tx.Queries, src, now)
		if err != nil {
			return err
		}
		claimed = !next.After(now)
		return tx.UpdateState(ctx, src.ID, func(state *frontier.State) { state.ScheduledAt = now })
	})
	return claimed && err == nil, err
}

// Next returns when a source is due, which may be in the past; zero when it has no schedule.
func (s *Schedule) Next(ctx context.Context, q store.Queries, source source.Source, now time.Time) (time.Time, error) {
	expression := cmp.Or(source.Schedule, s.Default)
	if expression == "" || !source.IsActive() {
		return time.Time{}, nil
	}
	state, err := q.State(ctx, source.ID)
	if err != nil {
		return time.Time{}, err
	}
	last := state.ScheduledAt
	// A run by hand or by system cron counts too.
	run, err := q.LastRun(ctx, source.ID)
	if run.StartedAt.After(last) {
		last = run.StartedAt
	}
	next, never := gronx.NextTickAfter(expression, cmp.Or(last, now).In(s.Zone), false)
	if never != nil { // such as 30 February
		next = time.Time{}
	}
	return next, err
}
