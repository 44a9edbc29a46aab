package harvest

import (
	"cmp"
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// heldSample is how many of the held pages a check looks at.
const heldSample = 50

// observeLayouts notes, as a run begins, what the source's latest documents are like.
func observeLayouts(ctx context.Context, tx *store.Tx, src source.Source) error {
	memory, err := tx.Layouts(ctx, src)
	if err != nil {
		return err
	}
	records, err := tx.LatestRecords(ctx, src.ID, layout.SampleSize)
	if err != nil {
		return err
	}
	var latest []layout.Sample
	for _, record := range records {
		if record.Marks != nil && record.Doc.GoneAt.IsZero() {
			latest = append(latest, layout.Sample{Record: record.ID, Marks: record.Marks})
		}
	}
	memory.Observe(latest)
	memory.Findings = layout.Findings{}
	return tx.SaveLayouts(ctx, src.ID, memory)
}

// saveListLayout stores what the first page of a source's list has shown.
func (v *visit) saveListLayout(ctx context.Context, tx *store.Tx) error {
	if v.list.Layout != nil {
		if err := tx.SaveListLayout(ctx, v.Source.ID, v.task.Key, *v.list.Layout); err != nil {
			return err
		}
	}
	if v.list.Warning == "" {
		return nil
	}
	memory, err := tx.Layouts(ctx, v.Source)
	if err != nil {
		return err
	}
	memory.Findings.Causes = append(memory.Findings.Causes, v.list.Warning)
	return tx.SaveLayouts(ctx, v.Source.ID, memory)
}

// questions are the reasons for a check of the layouts.
type questions struct {
	// lists holds the start URLs that are held, and lost those that had a list and now have none.
	lists, lost []string
	// pages holds the rows of the pages that are held.
	pages []document.Item
	// retry is set while an earlier run's repair has failed and this one has not tried.
	retry bool
}

func (q questions) areOfLists() bool { return len(q.lists)+len(q.lost) > 0 }

func openQuestions(ctx context.Context, q store.Queries, run *frontier.Run) (open questions, err error) {
	src, err := q.Source(ctx, run.Source)
	if err != nil {
		return open, err
	}
	memory, err := q.Layouts(ctx, *src)
	if err != nil {
		return open, err
	}
	held, err := q.Held(ctx, src.ID, frontier.AwaitsLayout, heldSample)
	if err != nil {
		return open, err
	}
	for _, task := range held {
		if task.Kind == frontier.ListPage {
			open.lists = append(open.lists, task.Key)
			continue
		}
		task.Row.URL = task.Key
		open.pages = append(open.pages, task.Row)
	}
	for _, start := range src.Start {
		task, err := q.Task(ctx, src.ID, start)
		if err != nil {
			return open, err
		}
		if task != nil && isLostList(task) && !slices.Contains(memory.Findings.ListsSought, start) {
			open.lost = append(open.lost, start)
		}
	}
	open.retry = memory.Fault.Cause != "" && !memory.Findings.PagesChecked
	return open, nil
}

func isLostList(task *frontier.Task) bool {
	code := task.Reason.Code
	return task.Kind == frontier.ListPage && task.Outcome == frontier.Failed && (code.IsMissing() || code == frontier.NoRows)
}

func layoutsAreDue(ctx context.Context, q store.Queries, run *frontier.Run) (bool, error) {
	open, err := openQuestions(ctx, q, run)
	return open.areOfLists() || len(open.pages) > 0 || open.retry, err
}

// checkLayouts checks the lists or, once they have led to their pages, the pages; and queues again what was held.
func (s *session) checkLayouts(ctx context.Context) error {
	open, err := openQuestions(ctx, s.Store.Queries, s.run)
	if err != nil {
		return err
	}
	l, watch := s.newLoader(), s.Watch
	switch {
	case open.areOfLists():
		watch, err = watch.CheckLists(ctx, site{l}, open.lists, open.lost)
	case !watch.Findings.PagesChecked:
		watch, err = watch.CheckPages(ctx, site{l}, open.pages)
	}
	if err := cmp.Or(err, l.fault, ctx.Err()); err != nil {
		return err
	}
	// The pages that were stored since the redesign were read by the old rules.
	if !open.areOfLists() && len(watch.Findings.Changes) > len(s.Watch.Findings.Changes) {
		samples := watch.Usual.Samples
		if err := s.Under(watch).RedoAfter(ctx, samples[len(samples)-1].Record); err != nil {
			return err
		}
	}
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		for _, response := range l.packed(nil) {
			if err := tx.SaveResponse(ctx, response); err != nil {
				return err
			}
		}
		if err := tx.SaveLayouts(ctx, s.Source.ID, watch.Memory); err != nil {
			return err
		}
		return tx.Release(ctx, s.run, open.areOfLists())
	})
}

// site gives a check of the layouts the source's pages.
type site struct{ *loader }

func (s site) Page(ctx context.Context, row document.Item, expected document.PageType) *extraction.Result {
	kinds := map[document.PageType]frontier.Kind{document.List: frontier.ListPage, document.Detail: frontier.Item}
	task := frontier.NewTask(cmp.Or(kinds[expected], frontier.SitePage), 0, row.URL, "")
	if expected == document.List && !s.isStart(row.URL) {
		task.Cursor.Page = 1
	}
	if known, err := s.Store.Task(ctx, s.Source.ID, row.URL); s.blame(err) == nil && known != nil {
		s.replay(ctx, known)
		task.Request = known.Request
	}
	response, err := s.load(ctx, task.Request)
	if err != nil || weburl.IsRoot(response.URL) && !weburl.IsRoot(row.URL) {
		return nil
	}
	place, err := s.placeOf(ctx, &task)
	if s.blame(err) != nil {
		return nil
	}
	pass := s.Reader.Automatic().Begin(&reader.Capture{Main: response, Listed: row}, s.load, s.expectationOf(&task))
	page, sheet, err := paging.Read(ctx, pass, place)
	if err != nil || pass.Build(ctx, page) != nil || page.IsBlocked() {
		return nil
	}
	if result := cmp.Or(sheet.Reply, page.Result); result.Tree() != nil {
		return result
	}
	return nil
}

func (s site) Stored(ctx context.Context, id int64) (*extraction.Result, document.Item, error) {
	stored, err := s.Store.RecordByID(ctx, id)
	if err != nil {
		return nil, document.Item{}, err
	}
	row := stored.Origin.Listed
	row.URL = stored.Doc.URL
	capture, err := s.Capture(ctx, stored.Origin)
	if err != nil || capture.Main.Via != raw.Fetched {
		return nil, row, err
	}
	pass := s.Reader.Automatic().Begin(capture, nil, reader.Item)
	page, unreadable := pass.Open(ctx)
	if unreadable == nil && pass.Build(ctx, page) == nil {
		return page.Result, row, nil
	}
	return nil, row, nil
}

func (s site) List(ctx context.Context, start string) (layout.List, error) {
	return s.Store.ListLayout(ctx, s.Source.ID, start)
}

func (s site) MayBeList(address string) bool {
	return s.inScope(address) && !isAsset(address) && !isFile(address)
}
