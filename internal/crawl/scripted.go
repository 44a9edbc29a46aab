package crawl

import (
	"context"

	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
)

// visitOf tells the reader what a page is expected to be, which decides whether
// its scripts or a browser are worth running.
func (s *session) visitOf(r *result) *reader.Visit {
	visit := &reader.Visit{Address: r.URL, Walk: s.run.Walk, Known: func(ctx context.Context, url string) bool {
		known, _ := s.Store.Visit(ctx, s.Source.ID, url) // in doubt, the list is read on
		return known != nil
	}}
	switch {
	case r.Role == store.RoleItem:
		visit.Expect = reader.Item
	case r.Role == store.RolePage, r.Role == store.RoleGuess:
		visit.Expect = reader.Anything
	case s.isStart(r.URL):
		visit.Expect = reader.Start
	default:
		visit.Expect = reader.FurtherPage
	}
	return visit
}

// keep has all of a capture's parts stored, also those that this visit did not
// fetch: shared scripts, and what the reader derived.
func (l *loader) keep(capture *reader.Capture) {
	for key, part := range capture.Parts {
		l.replies[key] = reply{response: part}
	}
}

// discoverMore queues the next page of a list that a whole site loads by request.
func (s *session) discoverMore(ctx context.Context, tx *store.Tx, r *result) error {
	if r.more == "" || !r.fruitful && !s.run.Walk {
		return nil
	}
	next, err := tx.Visit(ctx, r.Source, r.more)
	if err != nil || next != nil && next.Run == s.run.ID {
		return err
	}
	return tx.SaveVisit(ctx, &store.Visit{Source: r.Source, URL: r.more, Role: store.RoleList, Turn: turnStart - 1, Run: s.run.ID})
}
