package harvest

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// visit is one task being fetched and read. It writes nothing but large files; its commit does the rest.
type visit struct {
	*loader
	// task is brought up to date from before. An empty Outcome is left to the change.
	task, before frontier.Task
	// old is the page's record, or nil.
	old     *record.Record
	capture *reader.Capture

	responses []store.Packed
	change    *intake.Change
	outline   *store.Outline
	// ahead is set for a page that is held for review.
	ahead *prepared
	leads leads
	list  layout.ListVerdict
	// arrival is where a start URL led, when that is another site.
	arrival string
	// rendered is set when the page needed the browser.
	rendered bool
}

func (s *session) visit(ctx context.Context, task frontier.Task) *visit {
	v := &visit{loader: s.newLoader(), task: task, before: task}
	v.task.Reason, v.task.Gap = frontier.Reason{}, ""
	v.task.Cursor.Recheck = task.Cursor.Recheck && !s.run.Revisit
	old, err := s.Store.Record(ctx, s.Source.ID, task.Key)
	if v.blame(err) != nil {
		return v
	}
	v.old = old
	if err := v.guarded(ctx); err != nil {
		v.fail(ctx, err)
	}
	v.task.Seen = v.seen
	isWhole := v.task.Reason.Code == "" || v.task.Reason.Code == frontier.TooEarly || v.task.Outcome == frontier.Held
	if !isWhole {
		v.task.Seen = nil
	}
	v.responses = append(v.responses, v.packed(v.capture)...)
	v.fault = cmp.Or(ctx.Err(), v.fault)
	return v
}

// guarded keeps a stranger's page from ending the process.
func (v *visit) guarded(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("reading a page failed", "url", v.task.Request.URL, "cause", cause, "stack", string(debug.Stack()))
			err = frontier.Because(frontier.Unreadable, "reading the page failed: %v", cause)
		}
	}()
	return v.fetchAndUse(ctx)
}

func (v *visit) fetchAndUse(ctx context.Context) error {
	if v.isRefused(ctx) {
		return nil
	}
	if engine.IsRecord(v.task.Key) {
		return v.takeRow(ctx)
	}
	if v.takePrepared() {
		return nil
	}
	v.replay(ctx, &v.before)
	response, err := v.fetchMain(ctx)
	if err != nil {
		return err
	}
	if !v.mustRead() && v.unchanged(ctx, v.before.Seen) {
		v.task.Outcome = restingOutcome(v.old)
		return nil
	}
	if v.isSentHome(response) {
		return errSentHome
	}
	page, err := v.read(ctx)
	if err != nil {
		return err
	}
	v.outline = intake.OutlineOf(v.task.Key, page.Reading)
	return v.use(ctx, page)
}

// isRefused ends the visit of a task that is not to be fetched, and reports whether it is one.
func (v *visit) isRefused(ctx context.Context) bool {
	task := &v.task
	if v.isStart(task.Key) {
		return false
	}
	task.Outcome, task.Reason = v.scope.Load().refusal(task)
	if task.Outcome != frontier.Queued {
		if task.Kind == frontier.ListPage {
			task.Gap = fmt.Sprintf("the list goes on at %s, and %s", task.Request.URL, task.Reason.Message)
		}
		return true
	}
	// A sitemap's row may be another sitemap.
	if why := v.Reader.Rules.Refuses(task.Request.URL, task.Kind == frontier.Item && !isSitemap(task.Key)); why != "" {
		task.Outcome, task.Reason = frontier.Skipped, frontier.Because(frontier.OutOfScope, "%s", why)
		return true
	}
	if task.Kind != frontier.SitePage || task.CheckedRun != 0 {
		return false
	}
	family, err := v.Store.Family(ctx, task.Source, task.Path.Family)
	if v.blame(err) == nil && task.Path.IsTrap(family) {
		task.Outcome, task.Reason = frontier.Skipped, errTrap
	}
	return task.Outcome != frontier.Queued
}

func (v *visit) fetchMain(ctx context.Context) (*raw.Response, error) {
	policy, isStart := v.policy, v.isStart(v.task.Key)
	if isStart {
		policy.InScope = nil // a site that has moved takes its source along
	}
	v.task.CheckedRun = v.run.ID
	response, err := v.ask(ctx, v.task.Request, policy)
	if err == nil && isStart && !v.scope.Load().site.Contains(response.URL) {
		v.arrival = response.URL
	}
	return response, err
}

// mustRead reports whether a page is read even if it has not changed.
func (v *visit) mustRead() bool {
	run, task := v.run, &v.before
	// A site's page is read for its links again when the source may have been given more hosts.
	mayLeadFurther := task.Kind == frontier.SitePage && run.Walk && !run.Revisit
	isUnsettled := task.Gap != "" || task.Reason.Code != ""
	leadsToOthers := task.Kind == frontier.ListPage || v.isStart(task.Key) || mayLeadFurther
	return leadsToOthers || isUnsettled || v.RowAdds(v.old, task.Row)
}

// isSentHome reports whether a page redirects to its site's home page. A start URL may stand for that.
func (v *visit) isSentHome(response *raw.Response) bool {
	task := &v.task
	mayBeTheSite := task.Kind == frontier.Start && v.old == nil || task.Kind == frontier.SitePage && v.isStart(task.Key)
	return weburl.IsRoot(response.URL) && !weburl.IsRoot(task.Request.URL) && !mayBeTheSite
}

// restingOutcome is that of a page that has not changed.
func restingOutcome(old *record.Record) frontier.Outcome {
	switch {
	case old == nil:
		return frontier.Passed
	case old.Excluded != "":
		return frontier.Excluded
	}
	return frontier.Unchanged
}

// page is a response as read: what it says as a document, and as a list.
type page struct {
	*reader.Reading
	opened *reader.Page
	sheet  *paging.Sheet
	// known is its list as earlier runs left it.
	known frontier.List
}

// rows returns the result that holds the rows of a list.
func (p *page) rows() *extraction.Result { return cmp.Or(p.sheet.Reply, p.Result) }

func (v *visit) read(ctx context.Context) (*page, error) {
	response, err := v.load(ctx, v.task.Request)
	if err != nil {
		return nil, err
	}
	v.capture = &reader.Capture{Main: response, Listed: v.task.Row}
	if v.old != nil {
		v.capture.Earlier, err = v.Parts(ctx, v.old.Origin)
		if v.blame(err) != nil {
			return nil, err
		}
	}
	p, err := v.readAs(ctx, &v.task)
	if err == nil && v.task.Kind == frontier.Item && v.old == nil && isSublist(&v.task, p) {
		v.task.Kind, v.task.Priority = frontier.ListPage, frontier.FurtherPagePriority
		v.task.Cursor = frontier.Cursor{List: v.task.Key, Depth: v.task.Cursor.Depth + 1}
		return v.readAs(ctx, &v.task)
	}
	return p, err
}

func (v *visit) readAs(ctx context.Context, task *frontier.Task) (*page, error) {
	pass := v.Reader.Begin(v.capture, v.load, v.expectationOf(task))
	pass.IsKnownPage = v.isKnownPage
	place, err := v.placeOf(ctx, task)
	if v.blame(err) != nil {
		return nil, err
	}
	opened, sheet, err := paging.Read(ctx, pass, place)
	if err != nil {
		return nil, err
	}
	reading, err := pass.Finish(ctx, opened)
	if err != nil {
		return nil, err
	}
	v.rendered = reading.Rendered && reading.PageType == document.Detail
	return &page{Reading: reading, opened: opened, sheet: sheet, known: place.Known}, nil
}

// expectationOf decides whether a page's scripts, or a browser, are worth running.
func (s *session) expectationOf(task *frontier.Task) reader.Expectation {
	switch task.Kind {
	case frontier.Item:
		return reader.Item
	case frontier.SitePage, frontier.Guess:
		return reader.Anything
	}
	if task.Cursor.Page == 0 {
		return reader.FirstPage
	}
	return reader.FurtherPage
}

func (s *session) placeOf(ctx context.Context, task *frontier.Task) (place paging.Place, err error) {
	place = paging.Place{Cursor: task.Cursor, Walk: s.run.Walk, IsKnown: s.isKnown}
	if task.Kind != frontier.Item {
		place.Cursor.List = cmp.Or(task.Cursor.List, task.Key)
		place.Known, err = s.Store.List(ctx, s.Source.ID, place.Cursor.List)
	}
	return place, err
}

func (s *session) isKnown(ctx context.Context, address string) bool {
	key, _ := weburl.Canonical(address)
	task, _ := s.Store.Task(ctx, s.Source.ID, key) // in doubt, the list is read on
	return task != nil
}

// isKnownPage leaves out the files that belong to other pages, since two pages may share one.
func (s *session) isKnownPage(ctx context.Context, address string) bool {
	key, _ := weburl.Canonical(address)
	task, _ := s.Store.Task(ctx, s.Source.ID, key) // in doubt, the address is tried
	return task != nil && task.Outcome != frontier.Attached
}

// maxDepth is how many lists may stand between a source's own and a document.
const maxDepth = 3

// isSublist reports whether a row leads to a list of its own: a sitemap, a feed, or a period in an archive.
func isSublist(task *frontier.Task, p *page) bool {
	if p.PageType != document.List || task.Cursor.Depth >= maxDepth {
		return false
	}
	const longestPeriod = len("septiembre de 2024 (100)")
	namesAPeriod := engine.Size(task.Row.Title) <= longestPeriod && strings.ContainsAny(standin.WithoutCodes(task.Row.Title), "0123456789")
	return !p.opened.IsHTML() || namesAPeriod && reader.Dated(p.Items) > 0
}
