package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/source"
)

// registerLife is how long a running process goes on with the register that it has read.
const registerLife = 15 * time.Minute

type harvesterState struct {
	mu      sync.Mutex
	current *harvest.Harvester
	made    time.Time
}

// Harvester returns what harvests this library's sources.
func (l *Library) Harvester(ctx context.Context) (*harvest.Harvester, error) {
	c := &l.harvester
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.made) > registerLife {
		refinery, err := l.Intake(ctx)
		if err != nil {
			return nil, err
		}
		harvester, err := harvest.New(refinery, l.Client)
		if err != nil {
			return nil, err
		}
		c.current, c.made = harvester, time.Now()
	}
	return c.current, nil
}

type engineState struct {
	mu      sync.Mutex
	running jobs.Engine
}

// startEngine starts the job engine with the options of whoever needs it first.
func (l *Library) startEngine(ctx context.Context, options jobs.WorkerOptions) (jobs.Engine, error) {
	e := &l.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.running != nil:
	case l.Store.Shared():
		river, err := jobs.StartRiver(ctx, l.Store, l, options)
		if err != nil {
			return nil, err
		}
		e.running = river
	default:
		e.running = jobs.NewLocal(l)
	}
	return e.running, nil
}

func (e *engineState) close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.running == nil {
		return nil
	}
	return e.running.Close()
}

// ErrEmbedded refuses what only a PostgreSQL library can do.
var ErrEmbedded = errors.New("workers need a PostgreSQL library: set library to a postgres:// URL; 'acta copy' moves an embedded one there")

// Work takes jobs until the context ends.
func (l *Library) Work(ctx context.Context, options jobs.WorkerOptions) error {
	if !l.Store.Shared() {
		return ErrEmbedded
	}
	if _, err := l.Harvester(ctx); err != nil {
		return err
	}
	if _, err := l.startEngine(ctx, options); err != nil {
		return err
	}
	slog.Info("taking jobs")
	<-ctx.Done()
	return nil
}

// Schedule returns the library's schedule, which does nothing until it is run.
func (l *Library) Schedule() *jobs.Schedule {
	return &jobs.Schedule{Store: l.Store, Default: l.Config.Schedule, Zone: l.Config.Location(), Harvest: func(ctx context.Context, src source.Source) {
		reports, err := l.Harvest(ctx, []source.Source{src}, harvest.Options{}, nil)
		for _, r := range reports {
			slog.Info("harvested", "source", r.Name, "health", r.Health, "new", r.New, "changed", r.Changed, "failed", r.FailedTotal)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("harvest failed", "source", src.Name, "error", err)
		}
	}}
}

// RunSchedule harvests sources as they come due, and keeps validity up to date,
// until the context ends. It must be called before any harvest of this process.
func (l *Library) RunSchedule(ctx context.Context) (wait func(), err error) {
	if _, err := l.Sources(ctx); err != nil {
		return nil, err
	}
	schedule, ticks := l.Schedule(), make(chan struct{}, 1)
	tick := func() {
		select {
		case ticks <- struct{}{}:
		default: // one is waiting already
		}
	}
	if _, err := l.startEngine(ctx, jobs.WorkerOptions{Tick: tick}); err != nil {
		return nil, err
	}
	// On PostgreSQL the ticks come from River's leader.
	var clock <-chan time.Time
	if !l.Store.Shared() {
		clock = time.Tick(jobs.TickPeriod)
		tick()
	}
	var running sync.WaitGroup
	running.Go(func() {
		defer schedule.Wait()
		for {
			select {
			case <-ctx.Done():
				return
			case <-clock:
			case <-ticks:
			}
			if err := errors.Join(schedule.Tick(ctx, time.Now()), l.Settle(ctx)); err != nil && ctx.Err() == nil {
				slog.Error("schedule", "error", err)
			}
		}
	})
	return running.Wait, nil
}
