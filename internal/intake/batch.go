package intake

import (
	"context"
	"errors"
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

const (
	// A transaction takes this many records, or fewer when their responses pass batchBytes.
	batchSize  = 256
	batchBytes = 32 << 20
)

// Task is one record's worth of an import or a rebuild.
type Task struct {
	// Name says where the record came from, for the report.
	Name string
	// Size is the bytes that the task holds in memory, if that is known.
	Size int
	// Prepare returns the responses to store and the change to make. It may be called again.
	Prepare func(ctx context.Context) ([]store.Packed, *Change, error)
	// page, when set, keeps the task from being prepared before the earlier ones of that page are stored.
	page page
}

// page names a record.
type page struct{ source, url string }

// Summary accounts for the tasks of an import or a rebuild.
type Summary map[refine.Outcome]int

// Add counts another summary in.
func (s Summary) Add(other Summary) {
	for outcome, n := range other {
		s[outcome] += n
	}
}

type prepared struct {
	Task
	responses []store.Packed
	change    *Change
	err       error
}

// Run prepares tasks on every core while it stores the earlier ones, in their
// order. A task that fails goes to failed, and the others go on.
func (in *Intake) Run(ctx context.Context, tasks iter.Seq2[Task, error], failed func(name string, err error)) (Summary, error) {
	summary := Summary{}
	group, running := errgroup.WithContext(ctx)
	batches := make(chan []prepared)
	group.Go(func() error {
		defer close(batches)
		var batch []prepared
		var storing map[page]bool // the pages of the batch that was sent last
		size := 0
		send := func() error {
			storing = prepareAll(running, batch, storing)
			select {
			case batches <- batch:
				batch, size = nil, 0
				return nil
			case <-running.Done():
				return running.Err()
			}
		}
		for task, err := range tasks {
			if err != nil {
				return errors.Join(send(), err) // what was read before the fault goes in
			}
			batch = append(batch, prepared{Task: task})
			size += task.Size
			if len(batch) == batchSize || size > batchBytes {
				if err := send(); err != nil {
					return err
				}
			}
		}
		return send()
	})
	group.Go(func() error {
		for batch := range batches {
			if err := in.commit(ctx, batch, summary, failed); err != nil {
				return err
			}
		}
		return nil
	})
	return summary, errors.Join(group.Wait(), in.Library.Settle(context.WithoutCancel(ctx)))
}

// prepareAll returns the batch's pages. A task is left stale when its page is among those
// that are being stored, or comes earlier in the batch.
func prepareAll(ctx context.Context, batch []prepared, storing map[page]bool) map[page]bool {
	pages := map[page]bool{}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range batch {
		p := &batch[i]
		waits := storing[p.page] || pages[p.page]
		pages[p.page] = p.page.url != ""
		if waits {
			p.err = store.ErrStale
			continue
		}
		workers.Go(func() error {
			p.responses, p.change, p.err = p.Prepare(ctx)
			return nil
		})
	}
	_ = workers.Wait() // each task keeps its own error
	return pages
}

// commit stores a batch. A record that is stale, as when one URL comes twice in
// a file or another process has written it, is prepared again.
func (in *Intake) commit(ctx context.Context, batch []prepared, summary Summary, failed func(string, error)) error {
	for len(batch) > 0 {
		var stale []prepared
		var outcomes []refine.Outcome
		var claim store.Claim
		for _, p := range batch {
			p.change.AddTo(&claim)
		}
		err := in.Store.WriteClaimed(ctx, claim, func(ctx context.Context, tx *store.Tx) error {
			for _, p := range batch {
				outcome, err := p.apply(ctx, tx)
				if errors.Is(err, store.ErrStale) {
					stale = append(stale, p)
				} else if err != nil {
					return err
				}
				outcomes = append(outcomes, outcome)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for i, outcome := range outcomes {
			if outcome == refine.Failed {
				failed(batch[i].Name, batch[i].err)
			}
			if outcome != "" {
				summary[outcome]++
			}
		}
		batch = stale
		prepareAll(ctx, batch, nil)
	}
	return nil
}

// apply stores a task's responses and its change. The outcome is empty when it has made no record.
func (p prepared) apply(ctx context.Context, tx *store.Tx) (refine.Outcome, error) {
	if errors.Is(p.err, store.ErrStale) {
		return "", p.err
	}
	for _, response := range p.responses {
		if err := tx.SaveResponse(ctx, response); err != nil {
			return "", err
		}
	}
	if errors.Is(p.err, ErrNotDocument) {
		return "", nil
	}
	if p.err != nil {
		return refine.Failed, nil //nolint:nilerr // the task's failure is not the transaction's
	}
	return p.change.Apply(ctx, tx)
}
