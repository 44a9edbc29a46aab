package app

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/store"
)

// SourceSummary is a source in the list of all.
type SourceSummary struct {
	Name      string   `json:"name"`
	Start     []string `json:"start,omitempty"`
	Region    string   `json:"region,omitempty"`
	Paused    bool     `json:"paused"`
	Documents int      `json:"documents"`
	// Last is the latest run, and Finished the latest that has ended. Either may be nil.
	Last     *RunStatus `json:"last_run,omitempty"`
	Finished *RunStatus `json:"-"`
}

// SourceSummaries lists the sources, by name.
func (l *Library) SourceSummaries(ctx context.Context) ([]SourceSummary, error) {
	sources, _, err := l.known(ctx)
	if err != nil {
		return nil, err
	}
	sources = withoutRemoved(sources)
	everything, err := l.searcher.Count(ctx, Query{}, FacetSource)
	if err != nil {
		return nil, err
	}
	documents := map[string]int{}
	for _, count := range everything.Facets[FacetSource] {
		documents[count.Value] = count.Count
	}
	summaries := make([]SourceSummary, len(sources))
	for i, src := range sources {
		runs, err := l.Runs(ctx, src.ID, 2) // only the latest can be unfinished
		if err != nil {
			return nil, err
		}
		redactRuns(ctx, runs)
		summaries[i] = SourceSummary{Name: src.Name, Start: visibleStart(ctx, src.Start), Region: src.Region, Paused: src.Paused, Documents: documents[src.Name]}
		if len(runs) > 0 {
			summaries[i].Last = &runs[0]
		}
		finished := slices.IndexFunc(runs, func(run RunStatus) bool { return !run.FinishedAt.IsZero() })
		if finished >= 0 {
			summaries[i].Finished = &runs[finished]
		}
	}
	return summaries, nil
}

// Vitals are the figures that a monitor watches.
type Vitals struct {
	Documents int
	// Workers counts the processes that take jobs from a shared library.
	Workers int
	Queues  []store.QueueCount
	Sources []SourceSummary
}

// Vitals reads the library's state, so it is right whichever process did the work.
func (l *Library) Vitals(ctx context.Context) (Vitals, error) {
	everything, err := l.searcher.Count(ctx, Query{})
	if err != nil {
		return Vitals{}, err
	}
	vitals := Vitals{Documents: everything.Total}
	vitals.Queues, vitals.Workers, err = l.Store.Queues(ctx)
	if err != nil {
		return Vitals{}, err
	}
	vitals.Sources, err = l.SourceSummaries(ctx)
	return vitals, err
}

// Ping reports whether the library's database answers.
func (l *Library) Ping(ctx context.Context) error {
	_, err := l.Store.Seq(ctx)
	return err
}

// RunProgress returns a run's counts so far, and whether it has finished.
func (l *Library) RunProgress(ctx context.Context, id int64) (report Report, finished bool, err error) {
	run, err := l.Store.Run(ctx, id)
	if err != nil {
		return Report{}, false, err
	}
	report, err = l.Progress(ctx, run)
	return report, !run.FinishedAt.IsZero(), err
}
