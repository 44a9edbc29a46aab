package store

import (
	"context"

	"github.com/actalib/acta/internal/record"
)

// Held is the outcome of a page that waits for a check of its site's layout.
const Held Outcome = "held"

// HeldVisits returns the first URLs that wait for a check of the layout.
func (q Queries) HeldVisits(ctx context.Context, source string, limit int) ([]Visit, error) {
	return all(ctx, q, (*Visit).columns, selectVisits+"WHERE source = $1 AND outcome = 'held' ORDER BY role <> 'list', id LIMIT $2", source, limit)
}

// Release queues a run's held lists, or its other held URLs, again. They count once against its limit of pages.
func (tx *Tx) Release(ctx context.Context, run *Run, lists bool) error {
	released, err := all(ctx, tx.Queries, itself[int64], "UPDATE frontier SET outcome = '' WHERE source = $1 AND outcome = 'held' AND (role = 'list') = $2 RETURNING id", run.Source, lists)
	if err != nil || run.MaxPages == 0 {
		return err
	}
	return tx.CountWork(ctx, run.ID, -int64(len(released)), 0)
}

// LatestRecords returns a source's newest records.
func (q Queries) LatestRecords(ctx context.Context, source string, limit int) ([]record.Record, error) {
	return all(ctx, q, recordColumns, selectRecords+"WHERE source = $1 ORDER BY id DESC LIMIT $2", source, limit)
}
