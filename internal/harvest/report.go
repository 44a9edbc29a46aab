package harvest

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/store"
)

// maxTroubles is the most failed, and the most skipped, URLs that a report names.
const maxTroubles = 10_000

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

	// Complete is false when there is a sign of documents that the run did not get to. Incomplete
	// gives, for each sign, the page on which it was seen and what the user can do.
	Complete   bool      `json:"complete"`
	Incomplete []Trouble `json:"incomplete"`
	// Expected is the number of items that the source's lists say they have, when they say so.
	Expected int `json:"expected,omitempty"`
	// Interrupted is set when the run was stopped before its end.
	Interrupted bool `json:"interrupted,omitempty"`

	Health Health `json:"health"`
	// Cause explains any health but OK.
	Cause string `json:"cause,omitempty"`
	// CauseCodes say the same for programs, and for readers of any language.
	CauseCodes []cause.Code `json:"cause_codes,omitempty"`
	// Repairs are the rules that this run has learnt after a redesign, and Moves the new addresses that it proposes for lists.
	Repairs []layout.Change `json:"repairs,omitempty"`
	Moves   []layout.Move   `json:"moves,omitempty"`
}

// MarkKilled makes the counts of a run whose process has died into its report.
func (r *Report) MarkKilled() {
	r.Interrupted, r.Health = true, Degraded
	r.Cause = "the run was interrupted; the next goes on from there"
	r.CauseCodes = []cause.Code{cause.Interrupted}
}

// HasGaps reports whether a run that came to its end has missed documents, which is worth an alert.
func (r *Report) HasGaps() bool {
	return r.Health == Degraded && len(r.Incomplete) > 0 && !r.Interrupted
}

// Trouble is a URL with what is wrong there.
type Trouble struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
	// Code is empty in the stored reports of format 6.
	Code cause.Code `json:"code,omitempty"`
}

func (t Trouble) String() string { return t.URL + ": " + t.Reason }

func troubleOf(task frontier.Task) Trouble {
	return Trouble{task.Request.URL, task.Reason.Message, cause.Code(task.Reason.Code)}
}

// HasVerdict reports whether Complete says anything. It does not in the stored reports of format 6.
func (r *Report) HasVerdict() bool { return r.Complete || len(r.Incomplete) > 0 }

// Documents returns how many of the run's URLs gave a document.
func (r *Report) Documents() int {
	return r.New + r.Changed + r.Unchanged + r.Excluded + r.Duplicates
}

// Done returns how many of the run's URLs have been dealt with.
func (r *Report) Done() int {
	return r.Documents() + r.Gone + r.FailedTotal + r.SkippedTotal + r.ListPages
}

// Progress counts what a run has done so far; run 0 stands for all of the source's runs.
func Progress(ctx context.Context, q store.Queries, run *frontier.Run) (Report, error) {
	report := Report{Requests: run.Requests, Failed: []Trouble{}, Skipped: []Trouble{}, Incomplete: []Trouble{}}
	src, err := q.Source(ctx, run.Source)
	if err != nil && !errors.Is(err, store.ErrNotFound) { // a configured source is remembered by its first run
		return report, err
	}
	if src != nil {
		report.Name = src.Name
	}
	counters := map[frontier.Outcome]*int{
		frontier.New:       &report.New,
		frontier.Changed:   &report.Changed,
		frontier.Unchanged: &report.Unchanged,
		frontier.Gone:      &report.Gone,
		frontier.Excluded:  &report.Excluded,
		frontier.Duplicate: &report.Duplicates,
		frontier.Queued:    &report.Waiting,
		frontier.Held:      &report.Waiting,
		frontier.Failed:    &report.FailedTotal,
		frontier.Kept:      &report.FailedTotal,
		frontier.Skipped:   &report.SkippedTotal,
	}
	tallies, err := q.Tallies(ctx, run.Source, run.ID)
	for _, tally := range tallies {
		if counter := counters[tally.Outcome]; counter != nil {
			*counter += tally.Count
		}
		if tally.Kind == frontier.Item {
			report.Listed += tally.Count
		} else if tally.Kind == frontier.ListPage && tally.Outcome == frontier.Passed {
			report.ListPages += tally.Count
		}
	}
	return report, err
}

// ReportOf returns the closing report of a finished run.
func ReportOf(run *frontier.Run) (report Report, err error) {
	err = json.Unmarshal([]byte(run.Report), &report)
	return report, err
}
