package harvest

import (
	"cmp"
	"context"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/reader/ocr"
	"github.com/actalib/acta/internal/store"
)

// scansTime is how long a run goes on taking scans. The rest wait for the next, or for a rebuild.
const scansTime = 10 * time.Minute

func scansAreDue(ctx context.Context, q store.Queries, run *frontier.Run) (bool, error) {
	if !run.ScansBegan.IsZero() && time.Since(run.ScansBegan) > scansTime {
		return false, nil
	}
	waiting, err := q.AwaitingOCR(ctx, run.Source, run.ScansAfter, 1)
	return len(waiting) > 0 && ocr.Installed(), err
}

func (s *session) readScans(ctx context.Context) (err error) {
	run := *s.run
	run.ScansBegan = cmp.Or(run.ScansBegan, time.Now())
	run.ScansAfter, err = s.ReadScans(ctx, run.ScansAfter)
	if err != nil || run.ScansAfter == 0 {
		return err
	}
	return s.Store.WriteFor(ctx, s.Source.ID, func(ctx context.Context, tx *store.Tx) error { return tx.SaveProgress(ctx, &run) })
}
