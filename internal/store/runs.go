package store

import (
	"context"

	"github.com/actalib/acta/internal/frontier"
)

const selectRuns = `SELECT id, source, started_at, finished_at, revisit, walk, delay, max_pages, pages, requests,
	since, cancelled, caught_up, scans_began, scans_after, lists_whole, report FROM runs `

func runColumns(r *frontier.Run) []any {
	return []any{
		&r.ID, &r.Source, fromUnix(&r.StartedAt), fromUnix(&r.FinishedAt), &r.Revisit, &r.Walk, &r.Delay, &r.MaxPages, &r.Pages, &r.Requests,
		&r.Since, &r.Cancelled, &r.CaughtUp, fromUnix(&r.ScansBegan), &r.ScansAfter, &r.ListsWhole, &r.Report,
	}
}

// Run returns one run.
func (q Queries) Run(ctx context.Context, id int64) (*frontier.Run, error) {
	return one(ctx, q, runColumns, selectRuns+"WHERE id = $1", id)
}

// Runs returns a source's latest runs, newest first.
func (q Queries) Runs(ctx context.Context, source string, limit int) ([]frontier.Run, error) {
	return all(ctx, q, runColumns, selectRuns+"WHERE source = $1 ORDER BY id DESC LIMIT $2", source, limit)
}

// LastRun returns a source's latest run, or the zero Run before its first.
func (q Queries) LastRun(ctx context.Context, source string) (frontier.Run, error) {
	return orZero(one(ctx, q, runColumns, selectRuns+"WHERE source = $1 ORDER BY id DESC LIMIT 1", source))
}

// AddRun stores a new run and sets its ID.
func (tx *Tx) AddRun(ctx context.Context, r *frontier.Run) (err error) {
	r.ID, err = scalar[int64](ctx, tx.Queries, `INSERT INTO runs (source, started_at, revisit, walk, delay, max_pages, since)
		VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`, r.Source, unix(r.StartedAt), r.Revisit, r.Walk, (*int64)(r.Delay), r.MaxPages, r.Since)
	return err
}

// CountWork adds to a run's pages and requests.
func (tx *Tx) CountWork(ctx context.Context, run, pages, requests int64) error {
	return tx.exec(ctx, "UPDATE runs SET pages = pages + $2, requests = requests + $3 WHERE id = $1", run, pages, requests)
}

// SaveProgress stores how far a run has come with catching up and with OCR.
func (tx *Tx) SaveProgress(ctx context.Context, r *frontier.Run) error {
	return tx.exec(ctx, "UPDATE runs SET caught_up = $2, scans_began = $3, scans_after = $4 WHERE id = $1", r.ID, r.CaughtUp, unix(r.ScansBegan), r.ScansAfter)
}

// CancelRuns asks a source's unfinished runs to stop.
func (tx *Tx) CancelRuns(ctx context.Context, source string) error {
	return tx.exec(ctx, "UPDATE runs SET cancelled = TRUE WHERE source = $1 AND finished_at = 0", source)
}

// FinishRun stores a run's end and report, unless it has them already.
func (tx *Tx) FinishRun(ctx context.Context, r *frontier.Run) error {
	return tx.exec(ctx, "UPDATE runs SET finished_at = $2, lists_whole = $3, report = $4 WHERE id = $1 AND finished_at = 0",
		r.ID, unix(r.FinishedAt), r.ListsWhole, r.Report)
}

// OpenRuns returns the runs that are the last of their source and have not finished.
func (q Queries) OpenRuns(ctx context.Context) ([]int64, error) {
	return all(ctx, q, itself[int64], `SELECT id FROM runs WHERE finished_at = 0
		AND id IN (SELECT (SELECT max(id) FROM runs WHERE source = sources.id) FROM sources) ORDER BY id`)
}
