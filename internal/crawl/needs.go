package crawl

import (
	"context"

	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Need is what a slice asks of the machine that takes it.
type Need int

// The needs.
const (
	NeedsNetwork Need = iota
	NeedsBrowser
	NeedsOCR
)

// rendersNote is set once one of a source's documents has turned out to be built by scripts.
const rendersNote store.Note[bool] = "renders"

// Needs returns what the slices of a run need on each of some hosts.
func (c *Crawler) Needs(ctx context.Context, runID int64) (func(host string) Need, error) {
	library := c.Intake.Store
	run, err := library.Run(ctx, runID)
	if err != nil {
		return nil, err
	}
	src, err := library.Source(ctx, run.Source)
	if err != nil {
		return nil, err
	}
	renders, err := rendersNote.Get(ctx, library.Queries, src.ID)
	return func(host string) Need {
		switch {
		case host == scansHost:
			return NeedsOCR
		case src.Render == source.RenderAlways, renders && src.Render != source.RenderNever:
			return NeedsBrowser
		}
		return NeedsNetwork
	}, err
}
