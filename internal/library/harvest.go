package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/jobs"
)

// parallelSources is how many sources one call of Harvest has under way.
const parallelSources = 256

// Harvest runs each source that has start URLs, and returns their reports in
// order. It calls begun, when set, with the id of each run as it starts.
func (l *Library) Harvest(ctx context.Context, sources []config.Source, options crawl.Options, begun func(run int64)) ([]crawl.Report, error) {
	refinery, err := l.Refinery(ctx)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if err := refinery.CatchUp(ctx, source); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	if begun == nil {
		begun = func(int64) {}
	}
	sources = slices.DeleteFunc(slices.Clone(sources), func(s config.Source) bool { return len(s.Start) == 0 })
	engine := jobs.NewLocal(&crawl.Crawler{Refinery: refinery, Client: l.Client})

	reports := make([]crawl.Report, len(sources))
	var (
		running errgroup.Group
		mu      sync.Mutex
		faults  []error
	)
	running.SetLimit(parallelSources)
	for i, source := range sources {
		running.Go(func() (err error) {
			// One source's fault does not stop the others.
			if reports[i], err = engine.Harvest(ctx, source, options, begun); err != nil && ctx.Err() == nil {
				mu.Lock()
				defer mu.Unlock()
				faults = append(faults, fmt.Errorf("%s: %w", source.Name, err))
			}
			return nil
		})
	}
	_ = running.Wait() // each source keeps its own error
	faults = append(faults, ctx.Err())
	return slices.DeleteFunc(reports, func(r crawl.Report) bool { return r.Name == "" }), errors.Join(faults...)
}
