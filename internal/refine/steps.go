package refine

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/refine/references"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// work is a record on its way through the steps.
type work struct {
	*store.Record
	// site is the name that the page gives its site.
	site string
	// imported is set on a row of the user's; settled when that row is Acta's own export.
	imported, settled bool
	terms             *store.Terms
}

// step does one job on a record and says what it did.
type step struct {
	name string
	run  func(w *work) (did []string)
}

// plan chains the steps. Those of one stage write different fields, and run in parallel.
func (j *Job) plan() ([][]step, error) {
	stages := [][]step{{{"label", j.label}}, {{source.StepFill, j.fill}}, {{source.StepNormalise, normalise}}}
	for _, declared := range j.Source.Steps {
		own, err := declaredStep(declared)
		if err != nil {
			return nil, fmt.Errorf("source %s: %w", j.Source.Name, err)
		}
		stages = append(stages, []step{own})
	}
	stages = append(stages, []step{{"filter", j.filter}},
		[]step{{source.StepAnalyse, j.analyse}, {source.StepReferences, findReferences}, {source.StepMerge, fingerprint}, {"index", tokenise}})
	for i := range stages {
		stages[i] = slices.DeleteFunc(stages[i], func(s step) bool { return slices.Contains(j.Source.Skip, s.name) })
	}
	return stages, nil
}

// run takes a record through the steps, until one excludes it.
func (j *Job) run(w *work) {
	// Even with merging off, two sources' records of one page are one document.
	w.Keys = []store.Key{copies.URLKey(w.Doc.URL)}
	for _, stage := range j.stages {
		did := make([][]string, len(stage))
		var others sync.WaitGroup
		for i, s := range stage {
			if i < len(stage)-1 {
				others.Go(func() { did[i] = s.guarded(w) })
			} else {
				did[i] = s.guarded(w)
			}
		}
		others.Wait()
		for i, s := range stage {
			for _, what := range did[i] {
				w.Steps = append(w.Steps, store.StepNote{Step: s.name, Did: what})
			}
		}
		if w.Excluded != "" {
			w.Keys = nil
			return
		}
	}
}

// guarded keeps a step's failure from costing the record or the job.
func (s step) guarded(w *work) (did []string) {
	defer func() {
		if cause := recover(); cause != nil {
			did = []string{fmt.Sprint("failed, and left the record as it was: ", cause)}
		}
	}()
	return s.run(w)
}

// label gives a record its source's region, sector and owning body.
func (j *Job) label(w *work) []string {
	d := &w.Doc
	d.Region, d.Sector, d.Organization = cmp.Or(d.Region, j.Source.Region), cmp.Or(j.Source.Sector, d.Sector), cmp.Or(j.Source.Organization, d.Organization)
	if d.Organization != "" || w.site == "" {
		return nil
	}
	if d.Organization = j.Analyzer.Owner(w.site).Text; d.Organization == "" {
		return nil
	}
	return []string{fmt.Sprintf("organization %q, from the site's name %q", d.Organization, w.site)}
}

func (j *Job) filter(w *work) []string {
	if !slices.Contains(j.Source.Exclude, string(w.Doc.Kind)) {
		return nil
	}
	w.Excluded = fmt.Sprintf("the source excludes the kind %q", w.Doc.Kind)
	return []string{"excluded: " + w.Excluded}
}

// analyse leaves alone what an imported row brought, except entities, which follow the register.
func (j *Job) analyse(w *work) []string {
	d := &w.Doc
	analysis := j.Analyzer.Analyze(d.Title, d.FullText())
	d.Summary, d.Sector = cmp.Or(d.Summary, analysis.Summary), cmp.Or(d.Sector, analysis.Sector)
	if len(d.Keywords) == 0 {
		d.Keywords = analysis.Keywords
	}
	if len(d.Entities) == 0 || j.Knowledge != "" {
		d.Entities = analysis.Entities
	}
	if owner := j.Analyzer.Owner(d.Organization); owner.IRI != "" && !slices.ContainsFunc(d.Entities, func(e document.Entity) bool { return e.IRI == owner.IRI }) {
		d.Entities = append(d.Entities, owner)
	}
	return []string{fmt.Sprintf("%d entities, %d keywords, sector %q", len(d.Entities), len(d.Keywords), d.Sector)}
}

func findReferences(w *work) []string {
	if w.Mentions = references.Find(&w.Doc); len(w.Mentions) == 0 {
		for _, given := range w.Doc.References {
			if given.Number != "" || given.Title != "" {
				w.Mentions = append(w.Mentions, store.Mention{Reference: given})
			}
		}
	}
	if len(w.Mentions) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d documents mentioned", len(w.Mentions))}
}

func fingerprint(w *work) []string {
	w.Print, w.Keys = copies.Fingerprint(&w.Doc)
	return nil
}

func tokenise(w *work) []string {
	w.terms = store.TermsOf(&w.Doc)
	return nil
}
