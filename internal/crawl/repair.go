package crawl

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// repairHost stands among a run's hosts for the check of its layouts, which begins when nothing is left to fetch.
	repairHost = "(repair)"
	// heldSample is how many of the held pages a check looks at.
	heldSample = 50
)

// chores are the reasons for a check.
type chores struct {
	lists, pages []store.Visit
	// lost holds the start URLs that had a list and now have none.
	lost []string
	// retry is set while an earlier run's repair has failed and this one has not tried.
	retry bool
}

func (c *Crawler) chores(ctx context.Context, run *store.Run) (todo chores, err error) {
	library := c.Intake.Store
	source, err := library.Source(ctx, run.Source)
	if err != nil {
		return todo, err
	}
	memory, err := intake.Layouts(ctx, library.Queries, *source)
	if err != nil {
		return todo, err
	}
	held, err := library.HeldVisits(ctx, run.Source, heldSample)
	if err != nil {
		return todo, err
	}
	for _, visit := range held {
		if visit.Role == store.RoleList {
			todo.lists = append(todo.lists, visit)
		} else {
			todo.pages = append(todo.pages, visit)
		}
	}
	for _, start := range source.Start {
		visit, err := library.Visit(ctx, run.Source, start)
		if err != nil {
			return todo, err
		}
		if visit != nil && visit.Role == store.RoleList && visit.Outcome == store.Failed && isLost(visit.Reason) && !slices.Contains(memory.Findings.ListsChecked, sought(start)) {
			todo.lost = append(todo.lost, start)
		}
	}
	todo.retry = memory.Fault.Cause != "" && !memory.Findings.PagesChecked
	return todo, nil
}

func isLost(reason string) bool {
	return slices.Contains([]string{notFoundReason, goneReason, errSoftNotFound.Error(), errSentHome.Error(), errNoItems.Error()}, reason)
}

// sought is the entry of ListsChecked for a list that has been looked for.
func sought(start string) string { return "sought " + start }

// repairHosts returns repairHost while the run has something to check.
func (c *Crawler) repairHosts(ctx context.Context, run *store.Run) ([]string, error) {
	todo, err := c.chores(ctx, run)
	if err != nil || len(todo.lists)+len(todo.pages)+len(todo.lost) == 0 && !todo.retry {
		return nil, err
	}
	return []string{repairHost}, nil
}

// check is one look into a source's layouts. Its session's reader gives automatic results.
type check struct {
	*session
	loader *loader
}

// repair checks the lists or, once they have led to their pages, the pages; and queues again what was held.
func (c *Crawler) repair(ctx context.Context, s *session) error {
	todo, err := c.chores(ctx, s.run)
	if err != nil {
		return err
	}
	k := check{s, &loader{session: s, replies: map[string]reply{}}}
	ofLists := len(todo.lists)+len(todo.lost) > 0
	before := len(s.Watch.Findings.Changes)
	switch {
	case ofLists:
		err = k.lists(ctx, todo)
	case !s.Watch.Findings.PagesChecked:
		err = k.pages(ctx, todo.pages)
	}
	if err = cmp.Or(err, k.loader.fault, ctx.Err()); err != nil {
		return err
	}
	if samples := s.Watch.Usual.Samples; !ofLists && len(s.Watch.Findings.Changes) > before {
		if err := s.RedoAfter(ctx, samples[len(samples)-1].Record); err != nil {
			return err
		}
	}
	return s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		for _, response := range k.loader.packed() {
			if err := tx.SaveResponse(ctx, response); err != nil {
				return err
			}
		}
		if err := intake.LayoutsNote.Put(ctx, tx, s.Source.ID, s.Watch.Memory); err != nil {
			return err
		}
		if err := tx.CountWork(ctx, s.run.ID, 0, s.policy.Requests.Swap(0)); err != nil {
			return err
		}
		return tx.Release(ctx, s.run, ofLists)
	})
}

// automatic reads a page with no rules, and returns nil if it cannot be had.
func (k check) automatic(ctx context.Context, visit store.Visit) *extraction.Result {
	request := reader.RequestAt(visit.URL)
	if k.wasHeld(visit) {
		k.loader.replay(ctx, request)
	}
	response, err := k.loader.load(ctx, request)
	if err != nil || weburl.IsRoot(response.URL) && !weburl.IsRoot(visit.URL) {
		return nil
	}
	expectation := k.visitOf(&result{Visit: visit})
	reading, err := k.Reader.ReadBare(ctx, &reader.Capture{Main: response, Listed: visit.Listed, Visit: expectation}, k.loader.load)
	if err != nil || reading.Obstacle != "" && reading.Obstacle != extract.Shell || listIn(reading).Tree() == nil {
		return nil
	}
	return listIn(reading)
}

func (k check) lists(ctx context.Context, todo chores) error {
	for _, visit := range todo.lists {
		known, err := k.knownList(ctx, visit.URL)
		if err != nil {
			return err
		}
		memory := k.Watch.Memory
		if page := k.automatic(ctx, visit); page != nil && !slices.Contains(memory.Findings.ListsChecked, visit.URL) {
			fault, mended := k.Watch.ListFault(known, k.Watch.Apply(page, document.List)), false
			if fault != "" {
				memory, mended = k.mendList(ctx, known, page)
			}
			if fault != "" && !mended {
				memory.Findings.Causes = append(memory.Findings.Causes, fmt.Sprintf("%s: %s, and no new rule could be verified on known rows; the rows were found automatically", visit.URL, fault))
				if k.Reader.Rules.Items != nil {
					memory.Findings.ListsAstray = append(memory.Findings.ListsAstray, visit.URL)
				}
			}
		}
		memory.Findings.ListsChecked = append(memory.Findings.ListsChecked, visit.URL)
		if err := k.Remember(memory); err != nil {
			return err
		}
	}
	for _, start := range todo.lost {
		known, err := k.knownList(ctx, start)
		if err != nil {
			return err
		}
		findings := &k.Watch.Findings
		findings.ListsChecked = append(findings.ListsChecked, sought(start))
		if to := k.seek(ctx, start, known); to != "" {
			findings.Moves = append(findings.Moves, repair.Move{From: start, To: to})
		}
	}
	return nil
}

// mendList goes on to a list's next pages when new rows have pushed the known ones there.
func (k check) mendList(ctx context.Context, known repair.List, page *extraction.Result) (repair.Memory, bool) {
	const mostPages = 4
	for pages := []*extraction.Result{page}; ; pages = append(pages, page) {
		memory, mended := k.Watch.MendList(known, pages)
		next, err := weburl.Canonical(k.Watch.Apply(page, document.List).Next)
		if mended || err != nil || len(pages) == mostPages {
			return memory, mended
		}
		if page = k.automatic(ctx, store.Visit{URL: next, Role: store.RoleList}); page == nil {
			return memory, false
		}
	}
}

// seek looks among the home page's links for a list that has moved.
func (k check) seek(ctx context.Context, start string, known repair.List) string {
	if known.Size == 0 {
		return ""
	}
	home := k.automatic(ctx, store.Visit{URL: weburl.Origin(start) + "/", Role: store.RolePage})
	if home == nil {
		return ""
	}
	links := slices.DeleteFunc(home.Links(), func(link engine.Link) bool {
		return !k.inScope(link.URL) || slices.Contains(assetExtensions, extension(link.URL)) || slices.Contains(fileExtensions, extension(link.URL))
	})
	for _, address := range known.Candidates(start, links) {
		if page := k.automatic(ctx, store.Visit{URL: address, Role: store.RoleList}); page != nil && known.IsIn(k.Watch.Apply(page, document.List).Items) {
			return address
		}
	}
	return ""
}

// pages reads known pages again. If the first that answer are as they were, the site has not been redesigned.
func (k check) pages(ctx context.Context, held []store.Visit) error {
	const mostRequests = 16
	var redesigned, steady []repair.Witness
	records := k.Watch.Usual.Witnesses()
	for _, id := range records[:min(len(records), mostRequests)] {
		witness, err := k.witness(ctx, id, held)
		if err != nil {
			return err
		}
		if witness.Now == nil {
			continue
		}
		if k.Watch.IsRedesigned(witness) {
			redesigned = append(redesigned, witness)
		} else if steady = append(steady, witness); len(redesigned) == 0 && k.Watch.IsTelling(steady) {
			break
		}
	}
	memory := k.Watch.Memory
	if len(redesigned)+len(steady) > 0 {
		memory = k.Watch.Mend(redesigned, steady)
	}
	memory.Findings.PagesChecked = true
	if err := k.Remember(memory); err != nil || memory.Fault.Cause != "" {
		return err
	}
	k.noteStrangers(ctx, held)
	return nil
}

// witness returns a known page as it was and as it is. One whose address has gone may be among the held, under its title.
func (k check) witness(ctx context.Context, id int64, held []store.Visit) (w repair.Witness, err error) {
	record, err := k.Store.RecordByID(ctx, id)
	if err != nil {
		return w, err
	}
	capture, err := k.Capture(ctx, record.Origin)
	if err != nil || capture.Main.Via == raw.Imported {
		return w, err
	}
	then, err := k.Reader.ReadBare(ctx, capture, nil)
	if err != nil {
		return w, nil //nolint:nilerr // a page that can no longer be read is no witness
	}
	w.Then = k.Watch.Apply(then.Result, document.Detail)
	visit := store.Visit{URL: record.Doc.URL, Role: store.RoleItem, Listed: record.Origin.Listed}
	if at := slices.IndexFunc(held, func(v store.Visit) bool { return v.URL == visit.URL }); at >= 0 {
		visit = held[at]
	}
	if w.Now = k.automatic(ctx, visit); w.Now == nil {
		if at := slices.IndexFunc(held, func(v store.Visit) bool { return v.Listed.Title == record.Doc.Title }); at >= 0 {
			w.Now = k.automatic(ctx, held[at])
		}
	}
	return w, nil
}

// noteStrangers reports new pages in a layout that the rules do not fit and that no known page shares.
func (k check) noteStrangers(ctx context.Context, held []store.Visit) {
	const sample = 5
	for _, visit := range held[:min(len(held), sample)] {
		if page := k.automatic(ctx, visit); page != nil && k.Watch.Apply(page, document.Detail).Unsure {
			findings := &k.Watch.Findings
			findings.Causes = append(findings.Causes, "the rules do not fit the layout of "+visit.URL+", and no known page has that layout to learn from; it was read automatically")
			return
		}
	}
}
