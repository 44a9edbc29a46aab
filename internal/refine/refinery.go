// Package refine turns readings into one clean record per real document. A Job
// prepares each record through named steps, in parallel and outside any
// transaction; a Change then stores, merges and links it in one.
package refine

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/lang"
)

// Refinery holds what the jobs of all sources share.
type Refinery struct {
	Store     *store.Store
	Extractor *extraction.Extractor
	Analyzer  *lang.Analyzer
	// Knowledge changes whenever the register or the attributes do; it is empty when there are none.
	Knowledge string
	// Zone decides what day it is, and so what is in force.
	Zone *time.Location
}

// Job refines the records of one source. It is safe for concurrent use.
type Job struct {
	*Refinery
	Source source.Source
	Reader *reader.Reader
	// Watch gives the Reader the rules of each page's layout.
	Watch  *repair.Watch
	stages [][]step
	// ocr has Redo read the scans that wait.
	ocr bool
}

// Job returns the job of a source.
func (r *Refinery) Job(ctx context.Context, source source.Source) (*Job, error) {
	pages, err := reader.New(r.Extractor, source)
	if err != nil {
		return nil, err
	}
	pages.Recall = r.recall
	j := &Job{Refinery: r, Source: source, Reader: pages}
	if j.stages, err = j.plan(); err != nil {
		return nil, err
	}
	memory, err := Layouts(ctx, r.Store.Queries, source)
	if err != nil {
		return nil, err
	}
	return j, j.Remember(memory)
}

func (r *Refinery) today() string {
	return time.Now().In(r.Zone).Format(time.DateOnly)
}
