package refine

import (
	"context"
	"errors"
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"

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
}

// Summary accounts for the tasks of an import or a rebuild.
type Summary map[store.Outcome]int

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
func (r *Refinery) Run(ctx context.Context, tasks iter.Seq2[Task, error], failed func(name string, err error)) (Summary, error) {
	summary := Summary{}
	group, running := errgroup.WithContext(ctx)
	batches := make(chan []prepared)
	group.Go(func() error {
		defer close(batches)
		var batch []prepared
		size := 0
		send := func() error {
			prepareAll(running, batch)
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
			batch, size = append(batch, prepared{Task: task}), size+task.Size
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
			if err := r.commit(ctx, batch, summary, failed); err != nil {
				return err
			}
		}
		return nil
	})
	return summary, errors.Join(group.Wait(), r.Settle(context.WithoutCancel(ctx)))
}

func prepareAll(ctx context.Context, batch []prepared) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range batch {
		workers.Go(func() error {
			p := &batch[i]
			p.responses, p.change, p.err = p.Prepare(ctx)
			return nil
		})
	}
	_ = workers.Wait() // each task keeps its own error
}

// commit stores a batch. A record that changed after it was prepared, as when
// one URL comes twice in a file, is prepared again.
func (r *Refinery) commit(ctx context.Context, batch []prepared, summary Summary, failed func(string, error)) error {
	for len(batch) > 0 {
		var stale []prepared
		var outcomes []store.Outcome
		err := r.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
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
			if outcome == store.Failed {
				failed(batch[i].Name, batch[i].err)
			}
			if outcome != "" {
				summary[outcome]++
			}
		}
		batch = stale
		prepareAll(ctx, batch)
	}
	return nil
}

func (p prepared) apply(ctx context.Context, tx *store.Tx) (store.Outcome, error) {
	for _, response := range p.responses {
		if err := tx.SaveResponse(ctx, response); err != nil {
			return "", err
		}
	}
	if errors.Is(p.err, ErrNotDocument) {
		return store.Passed, nil
	}
	if p.err != nil {
		return store.Failed, nil //nolint:nilerr // the task's failure is not the transaction's
	}
	return p.change.Apply(ctx, tx)
}

// Responses returns those of the change's responses that are not yet stored.
func (c *Change) Responses() []store.Packed {
	if c == nil || c.capture == nil {
		return nil
	}
	packed := []store.Packed{store.Pack(c.capture.Main)}
	for _, part := range c.capture.Parts {
		packed = append(packed, store.Pack(part))
	}
	return packed
}
