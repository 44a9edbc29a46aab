package app

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// rebuilt is what a source's last rebuild did, for the command that asked for it, wherever it ran.
type rebuilt struct {
	Summary intake.Summary
	// Failed holds the first maxRebuildFailures; Summary counts them all.
	Failed []crawl.Trouble
}

const maxRebuildFailures = 1000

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
			result, err := store.LastRebuild[rebuilt](ctx, l.Store.Queries, src.ID)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			total.Add(result.Summary)
			for _, failure := range result.Failed {
				failed(failure.URL, errors.New(failure.Reason))
			}
			return nil
		})
	}
	return total, running.Wait()
}

// Rebuild rebuilds one source in this process.
func (l *Library) Rebuild(ctx context.Context, name string) error {
	crawler, err := l.Crawler(ctx)
	if err != nil {
		return err
	}
	src, err := l.Store.Source(ctx, name)
	if err != nil {
		return err
	}
	var result rebuilt
	result.Summary, err = crawler.Intake.Rebuild(ctx, *src, func(url string, err error) {
		if len(result.Failed) < maxRebuildFailures {
			result.Failed = append(result.Failed, crawl.Trouble{URL: url, Reason: err.Error()})
		}
	})
	if err == nil {
		err = crawler.Intake.ReadAllScans(ctx, *src)
	}
	if err != nil {
		return err
	}
	return store.SaveRebuild(ctx, l.Store, src.ID, result)
}
