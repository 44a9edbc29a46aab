package crawl

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/store"
)

// maxTroubles is the most failed, and the most skipped, URLs that a report names.
const maxTroubles = 10_000

// Health is a source's state after a run.
type Health string

// The states of health.
const (
	OK       Health = "ok"
	Repaired Health = "repaired"
	Degraded Health = "degraded"
	Broken   Health = "broken"
)

// Report accounts for every URL that a run met.
type Report struct {
	Name     string `json:"name"`
	Requests int64  `json:"requests"`
	// ListPages and Listed count the pages of lists that were read, and their items.
	ListPages int `json:"list_pages"`
	Listed    int `json:"listed"`

	New        int `json:"new"`
	Changed    int `json:"changed"`
	Unchanged  int `json:"unchanged"`
	Gone       int `json:"gone"`
	Excluded   int `json:"excluded"`
	Duplicates int `json:"duplicates"`
	// Waiting URLs are left for the next run.
	Waiting int `json:"waiting"`
	// AwaitingOCR counts the source's documents with scans that are not yet read.
	AwaitingOCR int `json:"awaiting_ocr,omitempty"`
	// FailedTotal and SkippedTotal count the URLs that gave no document. Failed
	// also names stored pages of which a part, such as an attachment, failed.
	FailedTotal  int       `json:"failed_total"`
	SkippedTotal int       `json:"skipped_total"`
	Failed       []Trouble `json:"failed"`
	Skipped      []Trouble `json:"skipped"`

	Health Health `json:"health"`
	// Cause explains any health but OK.
	Cause string `json:"cause,omitempty"`
	// Repairs are the rules that this run has learnt after a redesign, and Moves the new addresses that it proposes for lists.
	Repairs []repair.Change `json:"repairs,omitempty"`
	Moves   []repair.Move   `json:"moves,omitempty"`

	spoiled int
}

// Trouble is a URL that failed or was skipped.
type Trouble struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
}

// Documents returns how many of the run's URLs gave a document.
func (r *Report) Documents() int {
	return r.New + r.Changed + r.Unchanged + r.Excluded + r.Duplicates
}

// Done returns how many of the run's URLs have been dealt with.
func (r *Report) Done() int {
	return r.Documents() + r.Gone + r.FailedTotal + r.SkippedTotal + r.ListPages
}

// Progress counts what a run has done so far; run 0 stands for all of the source's runs.
func Progress(ctx context.Context, q store.Queries, run *store.Run) (Report, error) {
	report := Report{Name: run.Source, Requests: run.Requests, Failed: []Trouble{}, Skipped: []Trouble{}}
	counters := map[store.Outcome][]*int{
		store.New: {&report.New}, store.Changed: {&report.Changed}, store.Unchanged: {&report.Unchanged}, store.Gone: {&report.Gone},
		store.Excluded: {&report.Excluded}, store.Duplicate: {&report.Duplicates}, store.Queued: {&report.Waiting}, store.Held: {&report.Waiting},
		store.Failed: {&report.FailedTotal}, store.Spoiled: {&report.FailedTotal, &report.spoiled}, store.Skipped: {&report.SkippedTotal},
	}
	tallies, err := q.Tallies(ctx, run.Source, run.ID)
	for _, tally := range tallies {
		for _, counter := range counters[tally.Outcome] {
			*counter += tally.Count
		}
		if tally.Role == store.RoleItem {
			report.Listed += tally.Count
		} else if tally.Role == store.RoleList && tally.Outcome == store.Passed {
			report.ListPages += tally.Count
		}
	}
	return report, err
}

// ReportOf returns the closing report of a finished run.
func ReportOf(run *store.Run) (report Report, err error) {
	err = json.Unmarshal([]byte(run.Report), &report)
	return report, err
}

// Finish closes a run, whether or not work is left, and returns its report.
// Finishing it again gives the same report.
func (c *Crawler) Finish(ctx context.Context, runID int64) (Report, error) {
	library := c.Intake.Store
	if err := c.Intake.Library.Settle(ctx); err != nil {
		return Report{}, err
	}
	var run *store.Run
	err := library.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if run, err = tx.Run(ctx, runID); err != nil || !run.FinishedAt.IsZero() {
			return err
		}
		if err := closeRun(ctx, tx.Queries, run); err != nil {
			return err
		}
		return tx.FinishRun(ctx, run)
	})
	if err != nil {
		return Report{}, err
	}
	return ReportOf(run)
}

func closeRun(ctx context.Context, q store.Queries, run *store.Run) error {
	source, err := q.Source(ctx, run.Source)
	if err != nil {
		return err
	}
	report, err := Progress(ctx, q, run)
	if err != nil {
		return err
	}
	failures, err := q.Troubles(ctx, run, false, maxTroubles)
	if err != nil {
		return err
	}
	skips, err := q.Troubles(ctx, run, true, maxTroubles)
	if err != nil {
		return err
	}
	if report.AwaitingOCR, err = q.CountAwaitingOCR(ctx, run.Source); err != nil {
		return err
	}
	report.Failed, report.Skipped = troubles(failures), troubles(skips)
	report.Health, report.Cause = judge(&report, source.Start, failures)
	memory, err := intake.Layouts(ctx, q, *source)
	if err != nil {
		return err
	}
	judgeLayouts(&report, memory)
	// A list that broke off must be walked again, unless its next page is simply not there.
	run.Complete = report.Waiting == 0 && !slices.ContainsFunc(failures, func(v store.Visit) bool {
		return slices.Contains(source.Start, v.URL) && run.Walk || v.Role == store.RoleList && v.Turn != turnStart && v.Reason != notFoundReason
	})
	encoded, err := json.Marshal(report)
	run.FinishedAt, run.Report = time.Now(), string(encoded)
	return err
}

func troubles(visits []store.Visit) []Trouble {
	list := make([]Trouble, len(visits))
	for i, visit := range visits {
		list[i] = Trouble{visit.URL, visit.Reason}
	}
	return list
}

func describe(visit store.Visit) string { return fmt.Sprintf("%s: %s", visit.URL, visit.Reason) }
