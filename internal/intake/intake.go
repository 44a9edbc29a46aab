// Package intake leads a capture through the reader and the refinery to the
// library, for harvests, imports and rebuilds alike. A Job prepares each record
// outside any transaction, so that many can be prepared at once; the resulting
// Change is then applied in one.
package intake

import (
	"context"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Intake holds what the jobs of all sources share.
type Intake struct {
	Store    *store.Store
	Refinery *refine.Refinery
	Library  *library.Library
}

// Job takes in the records of one source. It is safe for concurrent use.
type Job struct {
	*Intake
	Source source.Source
	Reader *reader.Reader
	// Watch gives the Reader the rules of each page's layout.
	Watch    *layout.Watch
	template *engine.Template
	pipeline *refine.Pipeline
	// ocr has Redo read the scans that wait.
	ocr bool
}

// Job returns the job of a source.
func (in *Intake) Job(ctx context.Context, source source.Source) (*Job, error) {
	template, err := in.Store.Template(ctx, source.ID)
	if err != nil {
		return nil, err
	}
	pages, err := reader.New(in.Refinery.Extractor.Under(template), source)
	if err != nil {
		return nil, err
	}
	var rowFields []string
	for _, field := range pages.Rules.ItemFields {
		rowFields = append(rowFields, field.Name)
	}
	pipeline, err := in.Refinery.Pipeline(source, rowFields)
	if err != nil {
		return nil, err
	}
	memory, err := in.Store.Layouts(ctx, source)
	if err != nil {
		return nil, err
	}
	watch, err := layout.NewWatch(pages.Rules, memory)
	if err != nil {
		return nil, err
	}
	return Job{Intake: in, Source: source, Reader: pages, template: template, pipeline: pipeline}.Under(watch), nil
}

// Under returns the job as it reads pages under a watch.
func (j Job) Under(watch *layout.Watch) *Job {
	j.Watch = watch
	j.Reader = j.Reader.In(j.Store, watch)
	return &j
}
