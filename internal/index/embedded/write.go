package embedded

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/gofrs/flock"

	"github.com/actalib/acta/internal/index"
)

const lockPollPeriod = 5 * time.Millisecond

// writer collects changes in memory, and writes them as one segment at a commit.
type writer struct {
	engine *Engine
	unlock func() error

	cleared bool
	builder *builder
	// newest maps each row that was put or removed to its document in the builder, or to gone.
	newest map[uint32]int
}

const gone = -1

// lock waits for its turn in this process, and then among all processes.
func (e *Engine) lock(ctx context.Context, turn chan struct{}, name string) (unlock func() error, err error) {
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	file := flock.New(filepath.Join(e.folder, name))
	err = os.MkdirAll(e.folder, 0o700)
	if err == nil {
		_, err = file.TryLockContext(ctx, lockPollPeriod)
	}
	if err != nil {
		<-turn
		return nil, err
	}
	return func() error {
		defer func() { <-turn }()
		return file.Unlock()
	}, nil
}

// lockAndReload makes the caller the only writer of an index that is as the last writer left it.
func (e *Engine) lockAndReload(ctx context.Context) (unlock func() error, err error) {
	unlock, err = e.lock(ctx, e.writing, "write.lock")
	if err != nil {
		return nil, err
	}
	if err := e.reload(); err != nil {
		return nil, errors.Join(err, unlock())
	}
	return unlock, nil
}

// Write implements index.Engine.
func (e *Engine) Write(ctx context.Context) (index.Writer, error) {
	unlock, err := e.lockAndReload(ctx)
	if err != nil {
		return nil, err
	}
	return &writer{engine: e, unlock: unlock, newest: map[uint32]int{}}, nil
}

func (w *writer) Position() index.Position { return w.engine.position }

func (w *writer) Clear(context.Context) error {
	w.cleared = true
	return nil
}

func (w *writer) Put(_ context.Context, entries []index.Entry, removed []uint32) error {
	for i := range entries {
		if w.builder == nil {
			w.builder = newBuilder()
		}
		w.newest[entries[i].Row] = len(w.builder.documents)
		w.builder.add(&entries[i])
	}
	for _, row := range removed {
		w.newest[row] = gone
	}
	return nil
}

func (w *writer) Full() bool { return w.builder != nil && w.builder.full() }

func (w *writer) Commit(_ context.Context, position index.Position) error {
	e := w.engine
	var parts []part
	if !w.cleared {
		for _, p := range e.parts {
			parts = append(parts, p.keeping(func(_ uint, row uint32) bool {
				_, replaced := w.newest[row]
				return !replaced
			}))
		}
	}
	if w.builder != nil {
		name := newSegmentName()
		if err := w.builder.write(filepath.Join(e.folder, name)); err != nil {
			return err
		}
		added, err := e.wholePart(name)
		if err != nil {
			return err
		}
		parts = append(parts, added.keeping(func(doc uint, row uint32) bool { return w.newest[row] == int(doc) }))
	}
	w.cleared, w.builder = false, nil
	clear(w.newest)
	return e.save(position, parts)
}

func (w *writer) Close() error { return w.unlock() }

func newSegmentName() string { return rand.Text() + segmentExtension }

// wholePart opens a new segment, with all its documents.
func (e *Engine) wholePart(name string) (part, error) {
	s, err := e.open(name)
	if err != nil {
		return part{}, err
	}
	return part{s, bitset.New(uint(s.size())).SetAll()}, nil
}

// keeping returns the part with only those of its live documents that keep accepts.
func (p part) keeping(keep func(doc uint, row uint32) bool) part {
	live := p.live.Clone()
	for doc := range p.live.EachSet() {
		if !keep(doc, p.documents[doc].row) {
			live.Clear(doc)
		}
	}
	return part{p.segment, live}
}
