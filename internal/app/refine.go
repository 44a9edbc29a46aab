package app

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/source"
)

// Refine rebuilds sources from the raw layer, offline.
func (l *Library) Refine(ctx context.Context, sources []source.Source, failed func(url string, err error)) (intake.Summary, error) {
	engine, err := l.startEngine(ctx, jobs.WorkerOptions{Queues: []string{jobs.QueueRebuild}})
	if err != nil {
		return nil, err
	}
	width := 1 // one rebuild fills this machine
	if l.Store.Shared() {
		width = parallelSources
	}
	var (
		running errgroup.Group
		mu      sync.Mutex
		total   = intake.Summary{}
	)
	running.SetLimit(width)
	for _, src := range sources {
		running.Go(func() error {
			if err := engine.Rebuild(ctx, src.ID); err != nil {
				return err
			}
			result, err := l.Store.LastRebuild(ctx, src.ID)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			total.Add(result.Outcomes)
			for _, failure := range result.Failures {
				failed(failure.URL, errors.New(failure.Reason))
			}
			return nil
		})
	}
	err = running.Wait()
	if err == nil {
		err = l.Store.DeleteUnusedTexts(ctx)
	}
	l.indexWhatWasWritten(ctx)
	return total, err
}

// Rebuild rebuilds one source in this process.
func (l *Library) Rebuild(ctx context.Context, name string) error {
	harvester, err := l.Harvester(ctx)
	if err != nil {
		return err
	}
	src, err := l.Store.Source(ctx, name)
	if err != nil {
		return err
	}
	if _, err := harvester.Intake.Rebuild(ctx, *src); err != nil {
		return err
	}
	return harvester.Intake.ReadAllScans(ctx, *src)
}
