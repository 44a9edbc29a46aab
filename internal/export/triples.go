package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/linked/triplestore"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

const triplesBatch = 500

// tripleSync is one run of keeping a triple store in step. The graph is shared, so
// nothing but documents is written there, and the library remembers what it sent.
type tripleSync struct {
	Library
	target  *triplestore.Store
	key     ident.Key
	name    string
	mapping *linked.Mapping
	at      store.Cursor
	synced  Synced
}

// SyncTriples brings a graph in step with the documents that a query finds, but for
// those that are gone. It sends only what differs from what it has sent under the
// same name, unless the store turns out to have lost that.
func (l Library) SyncTriples(ctx context.Context, target *triplestore.Store, name string, query search.Query) (Synced, error) {
	s := &tripleSync{Library: l, target: target, mapping: linked.NewMapping(l.Config, l.Store)}
	name = "triples " + ident.PublicID(name+" "+target.Graph())
	s.key, s.name = ident.KeyOf(name), name
	unlock, err := l.Store.Lock(ctx, name)
	if err != nil {
		return Synced{}, err
	}
	defer unlock()
	settings := s.mapping.Fingerprint()
	if !query.MatchesAll() {
		settings += fmt.Sprint(query.Text, query.Filters)
	}
	if err := s.resume(ctx, settings); err != nil {
		return Synced{}, err
	}
	if last, err := l.Store.Seq(ctx); err == nil && last-s.at.Seq > 20*triplesBatch {
		slog.Info("bringing the triple store up to date, which takes a while")
	}
	// The library reads the next batch while the store takes in this one.
	batches, from := make(chan Batch), s.at.Seq
	both, bothCtx := errgroup.WithContext(ctx)
	both.Go(func() error {
		defer close(batches)
		return l.Follow(bothCtx, query, from, triplesBatch, func(batch Batch) error {
			select {
			case batches <- batch:
				return nil
			case <-bothCtx.Done():
				return bothCtx.Err()
			}
		})
	})
	both.Go(func() error {
		for batch := range batches {
			s.at.Seq = batch.Seq
			if err := s.send(bothCtx, batch); err != nil {
				return err
			}
		}
		return s.withdrawExcluded(bothCtx)
	})
	err = both.Wait()
	return s.synced, err
}

// resume finds where to go on from.
func (s *tripleSync) resume(ctx context.Context, settings string) (err error) {
	s.at, err = s.Store.Cursor(ctx, s.name)
	if err != nil {
		return err
	}
	if s.at.Settings != settings {
		s.at = store.Cursor{Settings: settings, LastDocument: s.at.LastDocument}
	}
	if intact, err := s.intact(ctx); err != nil || intact {
		return err
	}
	slog.Info("the triple store does not hold what it was sent, so every document is sent again")
	s.at = store.Cursor{Settings: settings}
	err = s.Store.WriteFor(ctx, s.name, func(ctx context.Context, tx *store.Tx) error {
		return errors.Join(tx.DoubtSent(ctx, s.key), tx.SaveCursor(ctx, s.name, s.at))
	})
	if err != nil || !s.target.Own() {
		return err
	}
	return s.target.Clear(ctx)
}

// intact notices a store that was emptied or restored from a backup, and a library that was.
func (s *tripleSync) intact(ctx context.Context) (bool, error) {
	certain, possible, err := s.Store.CountSent(ctx, s.key)
	if err != nil {
		return false, err
	}
	held, err := s.target.Count(ctx)
	hasStrays := s.target.Own() && held > possible
	if err != nil || held < certain || hasStrays {
		return false, err
	}
	last, err := s.Store.Sent(ctx, s.key, s.at.LastDocument)
	if err != nil || last == nil || last.Digest == 0 {
		return true, err
	}
	return s.target.Holds(ctx, rdf.IRI(last.Subject), last.Version)
}

// withdrawExcluded covers the pages that were never documents, of which another crawler may have written.
func (s *tripleSync) withdrawExcluded(ctx context.Context) error {
	if s.target.Own() {
		return nil
	}
	last, err := s.Store.LastRecord(ctx, s.at.Record)
	if err != nil {
		return err
	}
	for s.at.Record < last {
		excluded, err := s.Store.ExcludedAfter(ctx, s.at.Record, last, triplesBatch)
		if err != nil {
			return err
		}
		var batch Batch
		s.at.Record = last
		for _, head := range excluded {
			batch.Remove = append(batch.Remove, head.PublicID)
			s.at.Record = head.ID
		}
		if err := s.send(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// entry is what a store must be told of one page.
type entry struct {
	triplestore.Change
	// before has no subject for a page that was never sent, and after none for one that is withdrawn.
	before, after store.Sent
	// urls are those under which the store may hold the page and its reposts.
	urls []string
}

// send tells the store of a batch. Each document is in doubt from before its write until
// after it, so the next run mends whatever a kill leaves.
func (s *tripleSync) send(ctx context.Context, batch Batch) error {
	entries, err := s.plan(ctx, batch)
	if err == nil {
		err = s.findStrays(ctx, entries)
	}
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return len(e.Withdraw) == 0 })
	changes := make([]triplestore.Change, len(entries))
	for i, e := range entries {
		changes[i] = e.Change
	}
	err = s.Store.WriteFor(ctx, s.name, func(ctx context.Context, tx *store.Tx) error { return s.noteDoubt(ctx, tx, entries) })
	if err != nil {
		return err
	}
	if err := s.target.Apply(ctx, changes); err != nil {
		return err
	}
	return s.Store.WriteFor(context.WithoutCancel(ctx), s.name, func(ctx context.Context, tx *store.Tx) error { return s.noteSent(ctx, tx, entries) })
}

// noteDoubt keeps each entry's subject and no digest, since the store may soon hold either state.
func (s *tripleSync) noteDoubt(ctx context.Context, tx *store.Tx, entries []*entry) error {
	for _, e := range entries {
		doubtful := store.Sent{PublicID: e.after.PublicID, Subject: cmp.Or(e.before.Subject, e.after.Subject)}
		if err := tx.SaveSent(ctx, s.key, doubtful); err != nil {
			return err
		}
	}
	return nil
}

func (s *tripleSync) noteSent(ctx context.Context, tx *store.Tx, entries []*entry) error {
	for _, e := range entries {
		if err := tx.SaveSent(ctx, s.key, e.after); err != nil {
			return err
		}
		if e.Node == nil {
			s.synced.Removed++
			continue
		}
		s.synced.Written++
		s.at.LastDocument = e.after.PublicID
	}
	return tx.SaveCursor(ctx, s.name, s.at)
}
