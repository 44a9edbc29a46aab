package export

import (
	"context"
	"maps"
	"net/url"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/store"
)

// plan returns the entries of the pages whose triples differ from those sent.
func (s *tripleSync) plan(ctx context.Context, batch Batch) (entries []*entry, err error) {
	for _, id := range batch.Remove {
		e, err := s.entryFor(ctx, id, nil)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	planned := map[string]*entry{}
	var moved []string
	for i := range batch.Put {
		d := &batch.Put[i].Doc
		e, err := s.entryFor(ctx, d.ID, d)
		if err != nil {
			return nil, err
		}
		planned[d.ID] = e
		if e.wasSent() && e.after.Subject != "" && e.after.Subject != e.before.Subject {
			moved = append(moved, d.ID)
		}
	}
	if err := s.planReferrers(ctx, moved, batch.Remove, planned); err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(planned)) {
		e := planned[id]
		if e.Node == nil || e.before != e.after {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// planReferrers adds the documents whose triples name one that has moved to another IRI.
func (s *tripleSync) planReferrers(ctx context.Context, moved, removed []string, planned map[string]*entry) error {
	var referring []int64
	for _, id := range moved {
		rows, err := s.Store.Referring(ctx, id)
		if err != nil {
			return err
		}
		referring = append(referring, rows...)
	}
	slices.Sort(referring)
	for rows := range slices.Chunk(slices.Compact(referring), triplesBatch) {
		found, err := s.Store.PublishedByID(ctx, rows...)
		if err != nil {
			return err
		}
		for i := range found {
			d := &found[i].Doc
			e, err := s.entryFor(ctx, d.ID, d)
			if err != nil {
				return err
			}
			// One that was never sent is filtered out, or has its turn to come.
			staysInStore := e.wasSent() && !slices.Contains(removed, d.ID)
			if planned[d.ID] != nil || staysInStore {
				planned[d.ID] = e
			}
		}
	}
	return nil
}

func (e *entry) wasSent() bool { return e.before.Subject != "" }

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
		live, err := s.Store.IsLive(ctx, ident.PublicID(repost))
		if err != nil {
			return nil, err
		}
		if !live {
			e.urls = append(e.urls, repost)
		}
	}
	if !d.GoneAt.IsZero() {
		return e, nil
	}
	e.Node, err = s.mapping.Describe(ctx, d)
	if err != nil {
		return nil, err
	}
	e.after.Subject = e.Node.Subject.Value()
	e.after.Version = linked.VersionOf(d)
	e.after.Digest = ident.KeyOf(string(e.Node.Compact())) | 1 // zero stands for doubt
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
					owners[ident.PublicID(spelling)] = e
					urls = append(urls, term)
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
