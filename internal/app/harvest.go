package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/export/webhook"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/source"
)

// parallelSources is how many sources one call of Harvest has under way.
const parallelSources = 256

// Harvest runs each source that is active, and returns their reports in
// order. It calls begun, when set, with the id of each run as it starts.
func (l *Library) Harvest(ctx context.Context, sources []source.Source, options harvest.Options, begun func(run int64)) ([]harvest.Report, error) {
	harvester, err := l.Harvester(ctx)
	if err != nil {
		return nil, err
	}
	engine, err := l.startEngine(ctx, jobs.WorkerOptions{})
	if err != nil {
		return nil, err
	}
	for _, src := range sources {
		if err := harvester.Intake.CatchUp(ctx, src); err != nil {
			return nil, fmt.Errorf("%s: %w", src.Name, err)
		}
	}
	if err := l.webhooks().Enrol(ctx); err != nil {
		return nil, err
	}
	if begun == nil {
		begun = func(int64) {}
	}
	sources = slices.DeleteFunc(slices.Clone(sources), func(s source.Source) bool { return !s.IsActive() })

	reports := make([]harvest.Report, len(sources))
	var (
		running errgroup.Group
		mu      sync.Mutex
		faults  []error
	)
	running.SetLimit(parallelSources)
	for i, src := range sources {
		running.Go(func() (err error) {
			// One source's fault does not stop the others.
			reports[i], err = engine.Harvest(ctx, src, options, begun)
			if err != nil && ctx.Err() == nil {
				mu.Lock()
				defer mu.Unlock()
				faults = append(faults, fmt.Errorf("%s: %w", src.Name, err))
			}
			return nil
		})
	}
	_ = running.Wait() // each source keeps its own error
	faults = append(faults, ctx.Err())
	if ctx.Err() == nil {
		faults = append(faults, l.afterHarvest(ctx))
	}
	return slices.DeleteFunc(reports, func(r harvest.Report) bool { return r.Name == "" }), errors.Join(faults...)
}

// afterHarvest does what follows every harvest.
func (l *Library) afterHarvest(ctx context.Context) error {
	l.indexWhatWasWritten(ctx)
	l.webhooks().Deliver(ctx)
	l.deliverAlerts(ctx)
	l.publishTriples(ctx)
	return l.prune(ctx)
}

func (l *Library) webhooks() *webhook.Sender {
	return &webhook.Sender{Hooks: l.Config.Webhooks, Store: l.Store, Search: l.searcher}
}

// prune applies the retention setting, at most once a day unless that is shorter.
func (l *Library) prune(ctx context.Context) error {
	retention := time.Duration(l.Config.Retention)
	if retention == 0 {
		return nil
	}
	last, err := l.Store.PrunedAt(ctx)
	if err != nil || time.Since(last) < min(retention, 24*time.Hour) {
		return err
	}
	n, err := l.Store.Prune(ctx, time.Now().Add(-retention))
	if err != nil {
		return fmt.Errorf("prune: %w", err)
	}
	slog.Info("pruned the raw layer", "responses", n)
	return nil
}
