package app

import (
	"context"
	"slices"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/source"
)

// SourceStatus is a source's health, history and data quality.
type SourceStatus struct {
	Name   string   `json:"name"`
	Start  []string `json:"start,omitempty"`
	Region string   `json:"region,omitempty"`
	Paused bool     `json:"paused,omitempty"`
	// Configured is set for a source that acta.yaml defines, and so only acta.yaml can change.
	Configured bool `json:"configured,omitempty"`
	// Health is that of the last finished run; it is empty before the first.
	Health     harvest.Health `json:"health,omitempty"`
	Cause      string         `json:"cause,omitempty"`
	CauseCodes []Cause        `json:"cause_codes,omitempty"`
	// Complete, Expected and Incomplete are that run's verdict. Complete is nil when there is none.
	Complete   *bool             `json:"complete,omitempty"`
	Expected   int               `json:"expected,omitempty"`
	Incomplete []harvest.Trouble `json:"incomplete,omitempty"`
	// Repairs are the rules that stand in for the source's own since a redesign.
	Repairs []layout.Change `json:"repairs,omitempty"`
	// Failed holds the failures of the last finished run.
	Failed  []harvest.Trouble `json:"failed"`
	Runs    []RunStatus       `json:"runs"`
	Quality Quality           `json:"quality"`
}

// RunStatus is one run, with its counts so far if it has not finished.
type RunStatus struct {
	StartedAt  time.Time `json:"started_at"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	harvest.Report
}

// HasEnded reports whether the run has finished, or its process has died.
func (r RunStatus) HasEnded() bool { return !r.FinishedAt.IsZero() || r.Interrupted }

// Quality describes what a source has given over all its runs.
type Quality struct {
	Listed   int `json:"listed"`
	Stored   int `json:"stored"`
	Merged   int `json:"merged"`
	Excluded int `json:"excluded"`
	Failed   int `json:"failed"`
	Skipped  int `json:"skipped"`
	// FillRate is the share of records that have each field.
	FillRate map[string]float64 `json:"fill_rate"`
	Gaps     []Gap              `json:"gaps"`
}

// Gap names the numbers that are missing between the lowest and highest of a series.
type Gap struct {
	// Series is the number with # in the place of its counter, such as "Decreto #/2024".
	Series string `json:"series"`
	// Missing holds single numbers and ranges, such as "7" and "9-12".
	Missing []string `json:"missing"`
}

// Statuses reports on the source with a name, or on all of them, and changes nothing.
func (l *Library) Statuses(ctx context.Context, name string, runs int) ([]SourceStatus, error) {
	sources, _, err := l.known(ctx)
	if err != nil {
		return nil, err
	}
	if name != "" {
		at, err := find(sources, name)
		if err != nil {
			return nil, err
		}
		sources = sources[at : at+1]
	} else {
		sources = withoutRemoved(sources)
	}
	statuses := make([]SourceStatus, len(sources))
	for i := 0; err == nil && i < len(sources); i++ {
		statuses[i], err = l.Status(ctx, sources[i], runs)
	}
	return statuses, err
}

// Status reports on a source, with its latest runs, newest first.
func (l *Library) Status(ctx context.Context, src source.Source, runs int) (SourceStatus, error) {
	status := SourceStatus{Name: src.Name, Start: src.Start, Region: src.Region, Paused: src.Paused, Configured: l.isConfigured(src.Name), Failed: []harvest.Trouble{}}
	var err error
	status.Runs, err = l.Runs(ctx, src.ID, runs)
	if err != nil {
		return status, err
	}
	if last := slices.IndexFunc(status.Runs, RunStatus.HasEnded); last >= 0 {
		report := &status.Runs[last].Report
		status.Health, status.Cause, status.Failed = report.Health, report.Cause, report.Failed
		status.CauseCodes = report.CauseCodes
		if report.HasVerdict() {
			status.Complete, status.Expected, status.Incomplete = &report.Complete, report.Expected, report.Incomplete
		}
	}
	memory, err := l.Store.Layouts(ctx, src)
	if err != nil {
		return status, err
	}
	status.Repairs = memory.Changes
	status.Quality, err = l.quality(ctx, src.ID)
	redactStatus(ctx, &status)
	return status, err
}

// Runs returns a source's latest runs, newest first.
func (l *Library) Runs(ctx context.Context, src string, limit int) ([]RunStatus, error) {
	latest, err := l.Store.Runs(ctx, src, limit)
	isIdle := len(latest) > 0 && latest[0].FinishedAt.IsZero() && jobs.IsAbandoned(ctx, l.Store, src)
	if isIdle { // it may have finished just now
		latest, err = l.Store.Runs(ctx, src, limit)
	}
	runs := make([]RunStatus, len(latest))
	for i := 0; err == nil && i < len(latest); i++ {
		runs[i].StartedAt, runs[i].FinishedAt = latest[i].StartedAt, latest[i].FinishedAt
		runs[i].Report, err = l.Progress(ctx, &latest[i])
		if latest[i].FinishedAt.IsZero() && (isIdle || i > 0) {
			runs[i].MarkKilled()
		}
	}
	return runs, err
}

// Progress returns a run's report, or its counts so far.
func (l *Library) Progress(ctx context.Context, run *frontier.Run) (harvest.Report, error) {
	if run.FinishedAt.IsZero() {
		return harvest.Progress(ctx, l.Store.Queries, run)
	}
	return harvest.ReportOf(run)
}

func (l *Library) quality(ctx context.Context, src string) (Quality, error) {
	met, err := harvest.Progress(ctx, l.Store.Queries, &frontier.Run{Source: src})
	if err != nil {
		return Quality{}, err
	}
	held, err := l.Store.Holdings(ctx, src)
	if err != nil {
		return Quality{}, err
	}
	quality := Quality{
		Listed: met.Listed, Stored: held.Stored, Merged: held.Merged, Excluded: held.Excluded,
		Failed: met.FailedTotal, Skipped: met.SkippedTotal, FillRate: map[string]float64{}, Gaps: []Gap{},
	}
	for field, n := range held.Filled {
		quality.FillRate[field] = float64(1000*n/(held.Stored+held.Merged+held.Excluded)) / 1000
	}
	lacking, err := l.Store.SeriesWithGaps(ctx, src)
	for i := range lacking {
		quality.Gaps = append(quality.Gaps, Gap{Series: lacking[i].Name, Missing: lacking[i].Missing()})
	}
	return quality, err
}
