package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/document"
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
	err = s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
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
	if err != nil || held < certain || s.target.Own() && held > possible {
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
	last, err := s.Store.LastRecord(ctx)
	for err == nil && s.at.Record < last && !s.target.Own() {
		var excluded []store.Head
		if excluded, err = s.Store.ExcludedAfter(ctx, s.at.Record, triplesBatch); err != nil {
			break
		}
		var batch Batch
		s.at.Record = last
		for _, head := range excluded {
			batch.Remove, s.at.Record = append(batch.Remove, head.PublicID), head.ID
		}
		err = s.send(ctx, batch)
	}
	return err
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
	err = s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		for _, e := range entries {
			err = cmp.Or(err, tx.SaveSent(ctx, s.key, store.Sent{PublicID: e.after.PublicID, Subject: cmp.Or(e.before.Subject, e.after.Subject)}))
		}
		return err
	})
	if err == nil {
		err = s.target.Apply(ctx, changes)
	}
	if err != nil {
		return err
	}
	return s.Store.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *store.Tx) (err error) {
		for _, e := range entries {
			if err = cmp.Or(err, tx.SaveSent(ctx, s.key, e.after)); e.Node == nil {
				s.synced.Removed++
			} else {
				s.synced.Written, s.at.LastDocument = s.synced.Written+1, e.after.PublicID
			}
		}
		return cmp.Or(err, tx.SaveCursor(ctx, s.name, s.at))
	})
}

// plan returns the entries of the pages whose triples differ from those sent.
func (s *tripleSync) plan(ctx context.Context, batch Batch) (entries []*entry, err error) {
	for _, id := range batch.Remove {
		e, err := s.entryFor(ctx, id, nil)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	// A document that has moved to another IRI changes the triples of those that refer to it.
	planned, referring := map[string]*entry{}, map[int64]bool{}
	for i := range batch.Put {
		d := &batch.Put[i].Doc
		e, err := s.entryFor(ctx, d.ID, d)
		if err != nil {
			return nil, err
		}
		if planned[d.ID] = e; e.before.Subject != "" && e.after.Subject != "" && e.before.Subject != e.after.Subject {
			rows, err := s.Store.Referring(ctx, d.ID)
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				referring[row] = true
			}
		}
	}
	for rows := range slices.Chunk(slices.Sorted(maps.Keys(referring)), triplesBatch) {
		found, err := s.Store.PublishedByID(ctx, rows...)
		for i := 0; err == nil && i < len(found); i++ {
			var e *entry
			d := &found[i].Doc
			// One that was never sent is filtered out, or has its turn to come.
			if e, err = s.entryFor(ctx, d.ID, d); err == nil && (planned[d.ID] != nil || e.before.Subject != "" && !slices.Contains(batch.Remove, d.ID)) {
				planned[d.ID] = e
			}
		}
		if err != nil {
			return nil, err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(planned)) {
		if e := planned[id]; e.Node == nil || e.before != e.after {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// entryFor plans to write a document or, when it is nil or gone, to withdraw it.
func (s *tripleSync) entryFor(ctx context.Context, id string, d *document.Document) (*entry, error) {
	e := &entry{after: store.Sent{PublicID: id}}
	before, err := s.Store.Sent(ctx, s.key, id)
	if err != nil {
		return nil, err
	}
	if before != nil {
		e.before, e.Withdraw = *before, []rdf.Term{rdf.IRI(before.Subject)}
	}
	if d == nil {
		// What the filters leave out and was never sent is not Acta's to withdraw.
		if live, err := s.Store.IsLive(ctx, id); err != nil || live && before == nil {
			return e, err
		}
		e.urls, err = s.Store.URLsOf(ctx, id)
		return e, err
	}
	e.urls = []string{d.URL}
	for _, repost := range d.AlsoAt {
		if live, err := s.Store.IsLive(ctx, ident.PublicID(repost)); err != nil {
			return nil, err
		} else if !live {
			e.urls = append(e.urls, repost)
		}
	}
	if !d.GoneAt.IsZero() {
		return e, nil
	}
	if e.Node, err = s.mapping.Describe(ctx, d); err != nil {
		return nil, err
	}
	e.after = store.Sent{PublicID: id, Subject: e.Node.Subject.Value(), Version: linked.VersionOf(d), Digest: ident.KeyOf(string(e.Node.Compact())) | 1}
	e.withdraw(e.Node.Subject)
	return e, nil
}

func (e *entry) withdraw(subject rdf.Term) {
	if !slices.Contains(e.Withdraw, subject) {
		e.Withdraw = append(e.Withdraw, subject)
	}
}

// findStrays adds the subjects under which the store has the entries' pages unknown to
// the library: another crawler's, with its sector and its spelling of the URL.
func (s *tripleSync) findStrays(ctx context.Context, entries []*entry) error {
	var urls []rdf.Term
	owners := map[string]*entry{}
	for _, e := range entries {
		for _, address := range e.urls {
			spellings := []string{address}
			if plain, err := url.PathUnescape(address); err == nil && plain != address {
				spellings = append(spellings, plain)
			}
			for _, spelling := range spellings {
				if term := rdf.IRI(spelling); term.Value() != "" {
					owners[ident.PublicID(spelling)], urls = e, append(urls, term)
				}
			}
		}
	}
	subjects, err := s.target.Describing(ctx, urls)
	for _, subject := range subjects {
		if e := owners[s.mapping.Identify(subject)]; e != nil {
			e.withdraw(rdf.IRI(subject))
		}
	}
	return err
}
