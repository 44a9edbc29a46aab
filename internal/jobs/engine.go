// Package jobs decides who harvests which host, and when. The work itself is
// harvest's, and is the same on one machine and on many.
package jobs

import (
	"context"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/source"
)

// Engine gets work done: Local in this process, River on any that takes part.
type Engine interface {
	// Harvest calls begun with the run's id, and returns its report. When ctx
	// ends first, it returns the report so far together with ctx's error.
	Harvest(ctx context.Context, source source.Source, options harvest.Options, begun func(run int64)) (harvest.Report, error)
	// Rebuild returns when a source has been rebuilt.
	Rebuild(ctx context.Context, source string) error
	Close() error
}

// Work is what an engine hands out.
type Work interface {
	Harvester(ctx context.Context) (*harvest.Harvester, error)
	Rebuild(ctx context.Context, source string) error
}
