// Package refine turns what was read from a page into one clean record, through
// named steps, and decides what a new reading means for the stored record. It
// reads and writes nothing: package intake feeds it, and package library stores
// its results.
package refine

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/lang"
)

// ErrStep is a fault of Acta's own in one step. It costs that record alone.
var ErrStep = errors.New("a step of the refinery failed")

// Refinery holds what the pipelines of all sources share.
type Refinery struct {
	Extractor *extraction.Extractor
	Analyzer  *lang.Analyzer
	// Knowledge changes whenever the register or the attributes do; it is empty when there are none.
	Knowledge string
}

// Pipeline refines the records of one source. It is safe for concurrent use.
type Pipeline struct {
	*Refinery
	source source.Source
	// rowFields names the fields that the source's rules take from a list's row.
	rowFields []string
	// The steps of one stage write different fields, and run in parallel.
	stages [][]step
}

// step does one job on a record and says what it did.
type step struct {
	name string
	run  func(w *work) (did []string)
}

// Input is what was read from one page.
type Input struct {
	URL string
	Doc document.Document
	// Unwritten is what the page shows beside the text.
	Unwritten copies.Unwritten
	// Listed is the row that led to the page.
	Listed document.Item
	// Site is the name that the page gives its site.
	Site string
	// Imported is set on a row of the user's.
	Imported bool
	// Stamp gives the record its version and dates.
	Stamp Stamp
}

// work is a record on its way through the steps.
type work struct {
	*record.Record
	unwritten copies.Unwritten
	site      string
	imported  bool
	// exported is set on an imported row that is Acta's own export, and so has been refined before.
	exported bool
	reading  law.Reading
}

// Pipeline returns the pipeline of a source.
func (r *Refinery) Pipeline(src source.Source, rowFields []string) (*Pipeline, error) {
	p := &Pipeline{Refinery: r, source: src, rowFields: rowFields}
	p.addStage(step{"label", p.label})
	p.addStage(step{source.StepFill, p.fill})
	p.addStage(step{source.StepNormalise, normalise})
	for _, declared := range src.Steps {
		own, err := declaredStep(declared)
		if err != nil {
			return nil, fmt.Errorf("source %s: %w", src.Name, err)
		}
		p.addStage(own)
	}
	p.addStage(step{"law", readAsAct})
	p.addStage(step{"filter", p.filter})
	p.addStage(
		step{source.StepAnalyse, p.analyse},
		step{source.StepReferences, findReferences},
		step{source.StepMerge, fingerprint},
	)
	return p, nil
}

func (p *Pipeline) addStage(steps ...step) {
	steps = slices.DeleteFunc(steps, func(s step) bool { return slices.Contains(p.source.Skip, s.name) })
	if len(steps) > 0 {
		p.stages = append(p.stages, steps)
	}
}

// Run takes a reading through the steps, until one excludes it.
func (p *Pipeline) Run(in Input) (*record.Record, error) {
	w := p.begin(in)
	for _, stage := range p.stages {
		if err := runStage(stage, w); err != nil {
			return nil, err
		}
		if w.Excluded != "" {
			w.Keys = nil
			break
		}
	}
	return w.Record, nil
}

func (p *Pipeline) begin(in Input) *work {
	d := in.Doc
	exported := in.Imported && d.Version > 0

	d.CRC = cmp.Or(in.Stamp.CRC, Checksum(&d))
	d.Version = in.Stamp.Version
	d.FetchedAt = in.Stamp.FetchedAt
	d.ChangedAt = in.Stamp.ChangedAt
	d.GoneAt = in.Stamp.GoneAt
	d.ID = ident.PublicID(in.URL)
	d.URL = in.URL
	d.Source = p.source.ID
	d.PageType = document.Detail
	d.Items, d.Next, d.Lemmas = nil, "", nil
	d.Evidence = maps.Clone(d.Evidence) // the steps add to it, and the reading is not theirs

	r := &record.Record{
		Doc:    d,
		Origin: record.Origin{Listed: in.Listed},
		// Even with merging off, two sources' records of one page are one document.
		Keys: []ident.Key{copies.URLKey(in.URL)},
	}
	return &work{Record: r, unwritten: in.Unwritten, site: in.Site, imported: in.Imported, exported: exported}
}

func runStage(stage []step, w *work) error {
	did := make([][]string, len(stage))
	failures := make([]error, len(stage))
	var others sync.WaitGroup
	for i := 1; i < len(stage); i++ {
		others.Go(func() { did[i], failures[i] = stage[i].runGuarded(w) })
	}
	did[0], failures[0] = stage[0].runGuarded(w)
	others.Wait()

	for i, s := range stage {
		for _, what := range did[i] {
			w.Steps = append(w.Steps, record.StepNote{Step: s.name, Did: what})
		}
	}
	return errors.Join(failures...)
}

// runGuarded turns a panic into an error, since a stranger's text must not end the process.
func (s step) runGuarded(w *work) (did []string, err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		slog.Error("a step of the refinery panicked", "step", s.name, "url", w.Doc.URL, "cause", cause, "stack", string(debug.Stack()))
		err = fmt.Errorf("%w: %s: %v", ErrStep, s.name, cause)
	}()
	return s.run(w), nil
}
