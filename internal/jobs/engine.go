// Package jobs decides who harvests which host, and when. The work itself is
// crawl's, and is the same on one machine and on many.
package jobs

import (
	"context"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/crawl"
)

// Engine gets work done: Local in this process, River on any that takes part.
type Engine interface {
	// Harvest calls begun with the run's id, and returns its report. When ctx
	// ends first, it returns the report so far together with ctx's error.
	Harvest(ctx context.Context, source config.Source, options crawl.Options, begun func(run int64)) (crawl.Report, error)
	// Do returns when a chore is done.
	Do(ctx context.Context, chore Chore) error
	Close() error
}

// Work is what an engine hands out.
type Work interface {
	Crawler(ctx context.Context) (*crawl.Crawler, error)
	Chore(ctx context.Context, chore Chore) error
}

// Chore is offline work on one source: that of QueueRebuild or of QueueOCR.
type Chore struct {
	Queue  string `json:"queue"`
	Source string `json:"source"`
}
