package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
)

const (
	// batchSize is how many changes are read at once.
	batchSize = 64
	// noticeAfter is how long catching up may take before the user is told why they wait.
	noticeAfter = 3 * time.Second
)

// ErrForeign refuses to overwrite an index on a server that holds another library.
var ErrForeign = errors.New("the index holds another library; name another in acta.yaml, or take it over with 'acta index --rebuild'")

// Index is an engine that follows a library. It is safe for concurrent use.
type Index struct {
	Engine
	// Shared is set when the engine is a server that another library may be using.
	Shared bool

	library *store.Store
	// reached is the position that this process last saw the engine at.
	reached atomic.Pointer[Position]
}

// Follow returns an index that has yet to catch up.
func Follow(library *store.Store, engine Engine) *Index {
	return &Index{Engine: engine, library: library}
}

// CatchUp returns once the index has every change that the library has now.
func (x *Index) CatchUp(ctx context.Context) error {
	target, err := x.library.FeedHead(ctx)
	if err != nil {
		return err
	}
	reached := x.reached.Load()
	if reached != nil && reached.Seq == target.Seq && reached.Mark == target.Mark {
		return nil
	}
	return x.write(ctx, target.Seq, false)
}

// Forget makes the next CatchUp ask the engine where it stands, as after it has failed.
func (x *Index) Forget() { x.reached.Store(nil) }

// Rebuild drops the index and makes it anew.
func (x *Index) Rebuild(ctx context.Context) error {
	target, err := x.library.FeedHead(ctx)
	if err != nil {
		return err
	}
	return x.write(ctx, target.Seq, true)
}

// Repair catches up, and then rebuilds the index if it is damaged. Damage could hide documents without any error.
func (x *Index) Repair(ctx context.Context) error {
	if err := x.CatchUp(ctx); err != nil {
		return err
	}
	isWhole, err := x.Verify(ctx)
	if err != nil || isWhole {
		return err
	}
	slog.Warn("the search index is damaged, and is being made anew")
	return x.Rebuild(ctx)
}

// Maintain catches up, and then tidies the index.
func (x *Index) Maintain(ctx context.Context) error {
	if err := x.CatchUp(ctx); err != nil {
		return err
	}
	return x.Compact(ctx, x.load)
}

func (x *Index) write(ctx context.Context, target int64, afresh bool) (err error) {
	notice := time.AfterFunc(noticeAfter, func() { slog.Info("bringing the search index up to date") })
	defer notice.Stop()
	writer, err := x.Write(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()

	held := writer.Position()
	expected, err := x.positionAt(ctx, held.Seq)
	if err != nil {
		return err
	}
	isForeign := x.Shared && held.Library != "" && held.Library != expected.Library
	if isForeign && !afresh {
		return ErrForeign
	}
	if afresh || held != expected {
		x.Forget()
		if err := writer.Clear(ctx); err != nil {
			return err
		}
		if err := x.commit(ctx, writer, 0); err != nil {
			return err
		}
	}
	if err := x.apply(ctx, writer, target); err != nil {
		return fmt.Errorf("update the search index: %w", err)
	}
	x.reached.Store(new(writer.Position()))
	return nil
}

// positionAt returns what an index that has followed this library up to a change says of itself.
func (x *Index) positionAt(ctx context.Context, seq int64) (Position, error) {
	origin, err := x.library.FeedMark(ctx, 0)
	if err != nil {
		return Position{}, err
	}
	mark, err := x.library.FeedMark(ctx, seq)
	return Position{Version: Version, Library: origin, Seq: seq, Mark: mark}, err
}

func (x *Index) commit(ctx context.Context, writer Writer, seq int64) error {
	position, err := x.positionAt(ctx, seq)
	if err != nil {
		return err
	}
	return writer.Commit(ctx, position)
}

// batch holds the changes up to seq.
type batch struct {
	entries []Entry
	removed []uint32
	seq     int64
}

// apply reads the changes up to target on one core, and indexes them on another.
func (x *Index) apply(ctx context.Context, writer Writer, target int64) error {
	start := writer.Position().Seq
	batches := make(chan batch, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		for seq := start; seq < target; {
			next, err := x.changesAfter(ctx, seq)
			if err != nil || next.seq == seq {
				return err
			}
			seq = next.seq
			select {
			case batches <- next:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		for next := range batches {
			if err := writer.Put(ctx, next.entries, next.removed); err != nil {
				return err
			}
			if !writer.Full() && next.seq < target {
				continue
			}
			if err := x.commit(ctx, writer, next.seq); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func (x *Index) changesAfter(ctx context.Context, seq int64) (batch, error) {
	changes, err := x.library.Changes(ctx, seq, batchSize)
	if err != nil {
		return batch{}, err
	}
	next := batch{seq: seq}
	var rows []uint32
	for _, change := range changes {
		rows = append(rows, uint32(change.ID))
		next.seq = change.Seq
	}
	next.entries, err = x.load(ctx, rows)
	next.removed = slices.DeleteFunc(rows, func(row uint32) bool {
		return slices.ContainsFunc(next.entries, func(entry Entry) bool { return entry.Row == row })
	})
	return next, err
}

func (x *Index) load(ctx context.Context, rows []uint32) ([]Entry, error) {
	documents, err := Documents(ctx, x.library, rows)
	entries := make([]Entry, len(documents))
	for i := range documents {
		entries[i] = EntryOf(&documents[i])
	}
	return entries, err
}

// Documents returns those of some rows that are still in the library, in their order. Unpacking them is much of
// the time that a search takes, so a page of them is read in two halves at once.
func Documents(ctx context.Context, library *store.Store, rows []uint32) ([]record.Published, error) {
	const worthHalving = 8
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = int64(row)
	}
	if len(ids) < worthHalving {
		return library.PublishedByID(ctx, ids...)
	}
	var second []record.Published
	var other errgroup.Group
	other.Go(func() (err error) {
		second, err = library.PublishedByID(ctx, ids[len(ids)/2:]...)
		return err
	})
	first, err := library.PublishedByID(ctx, ids[:len(ids)/2]...)
	err = cmp.Or(err, other.Wait())
	return append(first, second...), err
}
