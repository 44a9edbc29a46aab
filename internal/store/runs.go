package store

import (
	"context"
	"time"
)

// Run is one harvest of one source.
type Run struct {
	ID        int64
	Source    string
	StartedAt time.Time
	// FinishedAt is zero while the run goes on, and after it was killed.
	FinishedAt time.Time
	// Revisit fetches every known page again; Walk reads lists to their end.
	Revisit, Walk bool
	// Delay, when set, stands for the source's own during this run.
	Delay *time.Duration
	// MaxPages is zero for no limit; Pages counts against it.
	MaxPages, Pages int64
	Requests        int64
	// Complete means that no list was left half read.
	Complete bool
	// Report is the closing report, as JSON.
	Report string
}

const selectRuns = "SELECT id, source, started_at, finished_at, revisit, walk, delay, max_pages, pages, requests, complete, report FROM runs "

func (r *Run) columns() []any {
	return []any{&r.ID, &r.Source, fromUnix(&r.StartedAt), fromUnix(&r.FinishedAt), &r.Revisit, &r.Walk, &r.Delay, &r.MaxPages, &r.Pages, &r.Requests, &r.Complete, &r.Report}
}

// Run returns one run.
func (q Queries) Run(ctx context.Context, id int64) (*Run, error) {
	return one(ctx, q, (*Run).columns, selectRuns+"WHERE id = $1", id)
}

// Runs returns a source's latest runs, newest first.
func (q Queries) Runs(ctx context.Context, source string, limit int) ([]Run, error) {
	return all(ctx, q, (*Run).columns, selectRuns+"WHERE source = $1 ORDER BY id DESC LIMIT $2", source, limit)
}

// AddRun stores a new run and sets its ID.
func (tx *Tx) AddRun(ctx context.Context, r *Run) (err error) {
	r.ID, err = scalar[int64](ctx, tx.Queries, "INSERT INTO runs (source, started_at, revisit, walk, delay, max_pages) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
		r.Source, unix(r.StartedAt), r.Revisit, r.Walk, (*int64)(r.Delay), r.MaxPages)
	return err
}

// CountWork adds to a run's pages and requests.
func (tx *Tx) CountWork(ctx context.Context, run, pages, requests int64) error {
	return tx.exec(ctx, "UPDATE runs SET pages = pages + $2, requests = requests + $3 WHERE id = $1", run, pages, requests)
}

// FinishRun stores a run's end and report, unless it has them already.
func (tx *Tx) FinishRun(ctx context.Context, r *Run) error {
	return tx.exec(ctx, "UPDATE runs SET finished_at = $2, complete = $3, report = $4 WHERE id = $1 AND finished_at = 0", r.ID, unix(r.FinishedAt), r.Complete, r.Report)
}

// OpenRuns returns the runs that are the last of their source and have not finished.
func (q Queries) OpenRuns(ctx context.Context) ([]int64, error) {
	return all(ctx, q, itself[int64], `SELECT id FROM runs WHERE finished_at = 0
		AND id IN (SELECT (SELECT max(id) FROM runs WHERE source = name) FROM sources) ORDER BY id`)
}
