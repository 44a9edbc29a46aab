package crawl

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// discover adds a page's leads to the frontier.
func (s *session) discover(ctx context.Context, tx *store.Tx, r *result) error {
	if r.Role == store.RoleList {
		return s.discoverList(ctx, tx, r)
	}
	return s.discoverSite(ctx, tx, r)
}

func (s *session) discoverList(ctx context.Context, tx *store.Tx, r *result) error {
	news := false
	for _, item := range r.items {
		fresh, err := s.meetItem(ctx, tx, item, store.Visit{Role: store.RoleItem, Turn: turnItem})
		if err != nil {
			return err
		}
		news = news || fresh
	}
	switch {
	case r.Turn == turnLast:
		return nil
	case r.Outcome == store.Failed && len(r.Beyond) > 0: // one broken page must not hide those after it
		r.next, r.beyond, r.trail = r.Beyond[0], r.Beyond[1:], r.Trail+1
	case r.next == "" || len(r.items) == 0:
		return nil
	case !news && !s.run.Walk && !ascending(r.items): // one new item is enough to go on, so old ones pinned to the top end nothing
		return nil
	}
	// Some lists give their first page twice, and some their last page for ever.
	var repeats int64
	if r.trail == r.Trail {
		if repeats = r.Barren + 1; repeats > 1 {
			return nil
		}
	}
	next, err := tx.Visit(ctx, r.Source, r.next)
	if err != nil || next != nil && next.Run == s.run.ID {
		return err
	}
	return tx.SaveVisit(ctx, &store.Visit{Source: r.Source, URL: r.next, Role: store.RoleList, Turn: r.Turn - 1, Barren: repeats, Trail: r.trail, Beyond: r.beyond, Run: s.run.ID})
}

// meetItem accounts for a list's row, and reports whether it is new in this run.
// A new row starts from the given visit.
func (s *session) meetItem(ctx context.Context, tx *store.Tx, item document.Item, first store.Visit) (fresh bool, err error) {
	visit, err := tx.Visit(ctx, s.Source.ID, item.URL)
	switch {
	case err != nil:
		return false, err
	case visit == nil:
		first.Source, first.URL, first.Listed, first.Run = s.Source.ID, item.URL, item, s.run.ID
		if !s.inScope(item.URL) {
			first.Outcome, first.Reason, first.TriedAt = store.Skipped, fmt.Sprintf("%s is %v", weburl.Host(item.URL), fetch.ErrOutOfScope), time.Now()
		}
		return true, tx.SaveVisit(ctx, &first)
	case visit.Outcome == store.Queued:
		if item.Title != "" {
			visit.Listed = item
		}
		visit.Barren = min(visit.Barren, first.Barren)
		return visit.TriedAt.IsZero(), tx.SaveVisit(ctx, visit)
	case visit.Outcome == store.Attached: // a file in a list is a document too
		visit.Outcome, visit.Listed = store.Queued, item
	case s.gainsField(visit.Listed, item): // new rules, even if it was retried before the list was read
		visit.Outcome, visit.Listed = store.Queued, item
	case visit.Run == s.run.ID:
		return visit.Outcome == store.New, nil
	case visit.Role == store.RoleList: // as in a sitemap index
		visit.Outcome = store.Queued
	case first.Role == store.RoleItem && !reflect.DeepEqual(visit.Listed, item): // a changed row speaks of a changed page
		visit.Outcome, visit.Listed = store.Queued, item
	case slices.Contains([]store.Outcome{store.New, store.Changed, store.Duplicate}, visit.Outcome):
		visit.Outcome = store.Unchanged
	case visit.Outcome == store.Gone:
		visit.Outcome = store.Passed
	}
	visit.Run = s.run.ID
	return false, tx.SaveVisit(ctx, visit)
}

func (s *session) discoverSite(ctx context.Context, tx *store.Tx, r *result) error {
	for _, file := range r.attached {
		visit, err := tx.Visit(ctx, r.Source, file)
		if err == nil && (visit == nil || visit.TriedAt.IsZero() && visit.Listed.URL == "") {
			err = tx.SaveVisit(ctx, &store.Visit{Source: r.Source, URL: file, Role: store.RolePage, Turn: turnFile, Run: s.run.ID, Outcome: store.Attached})
		}
		if err != nil {
			return err
		}
	}
	onward := func(url string) store.Visit {
		return store.Visit{Source: r.Source, URL: url, Role: store.RolePage, Turn: turnPage, Barren: r.barrenAt(url), Trail: r.trail, Run: s.run.ID}
	}
	for _, item := range r.items {
		visit := onward(item.URL)
		worthy := hasTitle(item) || !isCalendar(item.URL) && item.Title == ""
		if worthy {
			visit.Turn, visit.Barren = turnItem, 0
		}
		fresh, err := s.meetItem(ctx, tx, item, visit)
		if err != nil {
			return err
		}
		r.fruitful = r.fruitful || fresh && worthy && !isCalendar(item.URL)
	}
	if err := s.discoverMore(ctx, tx, r); err != nil {
		return err
	}
	for _, link := range slices.Concat(r.links, r.guesses) {
		url, err := weburl.Canonical(link)
		if err != nil || !s.inScope(url) {
			s.met.Add(link, struct{}{})
			continue
		}
		visit := onward(url)
		if slices.Contains(r.guesses, link) {
			visit.Role = store.RoleGuess
		} else if slices.Contains(fileExtensions, extension(url)) {
			visit.Turn = turnFile
		}
		known, err := tx.Visit(ctx, r.Source, url)
		if err == nil && (known == nil || known.Barren > barrenBudget && visit.Barren <= barrenBudget) {
			err = tx.SaveVisit(ctx, &visit)
		}
		if err != nil {
			return err
		}
		if visit.Barren <= barrenBudget {
			s.met.Add(link, struct{}{})
		}
	}
	return nil
}
