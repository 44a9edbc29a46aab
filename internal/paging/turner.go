package paging

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
)

const (
	// maxPresses is the most pages of one list that the browser turns.
	maxPresses = 2000
	// maxTries is how many controls are tried on one page, before scrolling.
	maxTries = 6
	// A later run turns leastPages pages, even if it knows all their rows, as its share of catching up.
	leastPages = 6
)

// turner goes through a list in the browser.
type turner struct {
	*list
	tab  *reader.Tab
	view *browser.View
	sign sign

	all rowSet
	// shown holds the rows of the present view.
	shown []document.Item
	// presses counts the views that added rows, and unknown their rows that no earlier run has met.
	presses, unknown int
	// working is the control that turned the last page.
	working *browser.Control
	// refusal is why a likely control's request failed on the first page.
	refusal error
	// seen holds the requests behind the views, while they may yet be replayed.
	seen []frontier.Template
}

// readAll reads the list as the browser builds it, then its further pages, then its other years.
func (t *turner) readAll(ctx context.Context) error {
	if err := t.tab.Show(t.page); err != nil {
		return err
	}
	t.closedRows = 0
	if t.page.IsArticle() {
		t.takeDatedSiblings()
	}
	if t.page.IsBlocked() || t.page.PageType == document.Home || t.page.IsArticle() && !t.sign.isForm {
		return nil
	}
	t.findRows()
	if t.page.PageType == document.Detail && t.pass.Expect == reader.FirstPage {
		t.page.Items = recordsShown(t.view, nil)
	}
	if len(t.page.Items) == 0 {
		t.takeDatedSiblings()
	}
	if reader.Dated(t.page.Items) == 0 && t.sign.isForm {
		if err := t.search(); err != nil {
			return err
		}
	}
	if len(t.page.Items) == 0 {
		t.sheet.Ended = true
		return nil
	}
	t.page.ShowRows(t.page.Items)
	if t.page.Next != "" && t.page.Next != t.page.Response.URL { // the further pages have addresses of their own
		t.followLink()
		t.sheet.Next.Cursor.InBrowser = true
		return nil
	}
	t.page.Next = ""
	t.sheet.Total = claimOf(t.page).items
	t.shown = t.page.Items
	t.record(ctx, t.all.add(t.shown))
	defer func() { t.page.Items = t.all.rows }()
	return t.turnAll(ctx)
}

func (t *turner) turnAll(ctx context.Context) error {
	years, err := t.controls(1, browser.Year)
	if err != nil {
		return err
	}
	// A request that is replayed gives one year only.
	mayReplay := len(years) == 0 || !t.sign.isYears
	if err := t.turnPages(ctx, mayReplay); err != nil || !t.sheet.Ended {
		return err
	}
	for _, year := range years {
		if mayReplay && t.presses > 0 {
			break
		}
		if err := t.turnYear(ctx, year); err != nil {
			return err
		}
	}
	// The built page has the last word on what the served one seemed to promise.
	if promise := t.signOfPages(t.page.Page()); t.presses == 0 && (promise.isStated || t.refusal != nil) {
		t.sheet.Gap = cmp.Or(promise.what, "the list has a control for more rows") + ", but nothing that the browser tried gave any"
		if t.refusal != nil {
			t.sheet.Gap += " (" + t.refusal.Error() + ")"
		}
		t.sheet.Gap += "; state the list's request in a rules file"
	}
	return nil
}

// turnPages goes on until the request behind the list is known, or the rows are, or to the end.
func (t *turner) turnPages(ctx context.Context, mayReplay bool) error {
	t.sheet.Ended = false
	for page := t.Cursor.Page + 1; ; page++ {
		if mayReplay && len(t.seen) == replayPages && t.replay(ctx) {
			return nil
		}
		if t.presses == maxPresses {
			t.sheet.Gap = fmt.Sprintf("the list goes on past the limit of %d pages in a browser; state its request in a rules file", maxPresses)
			return nil
		}
		unknownBefore := t.unknown
		turned, err := t.turnPage(ctx, page)
		if err != nil {
			return err
		}
		if !turned {
			break
		}
		isCaughtUp := t.unknown == unknownBefore && !t.Known.Lacks(t.unknown)
		if !t.Walk && t.presses >= leastPages && isCaughtUp {
			return nil
		}
	}
	if mayReplay && len(t.seen) > 0 && len(t.seen) < replayPages && t.replay(ctx) {
		return nil
	}
	t.sheet.Ended = true
	return nil
}

// turnPage tries controls until one gives new rows, and reports whether one did.
func (t *turner) turnPage(ctx context.Context, page int) (bool, error) {
	var tried []string
	for {
		control, err := t.nextControl(page, tried)
		if control == nil {
			return false, err
		}
		tried = append(tried, control.Name)
		before := t.shown
		fresh, err := t.press(ctx, *control)
		if err != nil {
			return false, err
		}
		if fresh {
			t.working = control
			return true, nil
		}
		if sameRows(before, t.shown) {
			continue
		}
		// The control led elsewhere. Only the first page can be had again.
		if t.presses > 0 {
			return false, nil
		}
		if _, err := t.tab.Go(t.page.Response.URL); err != nil {
			return false, err
		}
		t.shown = before
	}
}

// nextControl returns the likeliest control that is worth trying and has not been, or nil.
func (t *turner) nextControl(page int, tried []string) (*browser.Control, error) {
	kinds := []browser.ControlKind{browser.Forward, browser.Sign, browser.Scroll}
	if t.sign.isStated || t.sign.showsControl {
		kinds = append(kinds, browser.Worded)
	}
	controls, err := t.controls(page, kinds...)
	for _, control := range controls {
		isWorthTrying := len(tried) < maxTries || control.Kind == browser.Scroll
		if t.working != nil { // a guess now could jump over pages, as "last" does
			isWorthTrying = control.Name == t.working.Name || control.Kind == browser.Forward && len(tried) < 2
		}
		if isWorthTrying && !slices.Contains(tried, control.Name) {
			return &control, nil
		}
	}
	return nil, err
}

func (t *turner) controls(page int, kinds ...browser.ControlKind) ([]browser.Control, error) {
	controls, err := t.tab.Controls(addressesOf(t.shown), page)
	return slices.DeleteFunc(controls, func(c browser.Control) bool { return !slices.Contains(kinds, c.Kind) }), err
}

// turnYear reads all the pages of another year.
func (t *turner) turnYear(ctx context.Context, year browser.Control) error {
	years, err := t.controls(1, browser.Year)
	at := slices.IndexFunc(years, func(c browser.Control) bool { return c.Name == year.Name })
	if at < 0 {
		return err
	}
	fresh, err := t.press(ctx, years[at])
	if !fresh {
		return err
	}
	t.sheet.Total = 0 // it was one year's
	return t.turnPages(ctx, false)
}

// search sends the page's search form as it is, empty.
func (t *turner) search() error {
	buttons, err := t.controls(1, browser.Search)
	if len(buttons) == 0 {
		return err
	}
	t.view, err = t.tab.Press(buttons[len(buttons)-1]) // the site's own search box comes first
	if err != nil {
		return err
	}
	found, err := t.read(t.view)
	if err != nil {
		return err
	}
	if found.PageType != document.List {
		found.Items = recordsShown(t.view, nil)
	}
	if len(found.Items) > 0 {
		t.page.Result = found.Result
	}
	return nil
}

// press works a control, and reports whether new rows came.
func (t *turner) press(ctx context.Context, control browser.Control) (bool, error) {
	view, err := t.tab.Press(control)
	if err != nil {
		return false, err
	}
	page, err := t.read(view)
	if err != nil {
		return false, err
	}
	t.view, t.shown = view, page.Items
	if page.PageType != document.List || !areAlike(page.Items, t.rowShape()) {
		t.shown = recordsShown(view, t.all.rows) // a last page may be too short to look like a list
	}
	fresh := t.all.add(t.shown)
	if len(fresh) == 0 {
		return false, t.checkAnswered(view, control)
	}
	t.presses++
	t.record(ctx, fresh)
	return true, nil
}

// checkAnswered keeps a page that failed to load from passing for the list's end.
func (t *turner) checkAnswered(view *browser.View, control browser.Control) error {
	if view.Failure == nil || fetch.IsMissing(view.Failure) {
		return nil
	}
	if t.working == nil {
		if control.Kind == browser.Forward {
			t.refusal = view.Failure
		}
		return nil
	}
	return fmt.Errorf("page %d could not be loaded: %s", t.Cursor.Page+t.presses+2, view.Failure.Error())
}

func (t *turner) read(view *browser.View) (*reader.Page, error) {
	response := &raw.Response{URL: view.URL, Header: http.Header{"Content-Type": {reader.HTMLType}}, Body: []byte(view.HTML)}
	result, err := t.pass.Extract(response)
	if err != nil {
		return nil, err
	}
	page := &reader.Page{Result: result, Response: response}
	completeRows(page)
	return page, nil
}

// record notes what a view has added, and the request that brought it.
func (t *turner) record(ctx context.Context, fresh []document.Item) {
	for _, row := range fresh {
		if !t.IsKnown(ctx, row.URL) {
			t.unknown++
		}
	}
	if template, ok := t.requestBehind(fresh); ok {
		t.seen = append(t.seen, template)
	}
}

// recordsShown returns the rows of a view that the extractor saw no list in:
// those of the replies that it shows, or its links that are like known rows.
func recordsShown(view *browser.View, known []document.Item) []document.Item {
	for _, exchange := range slices.Backward(view.Exchanges) {
		if !exchange.Request.ByScript {
			continue
		}
		reply := exchange.Response
		rows := records.Find(reply.Body, records.Options{Base: view.URL, ContentType: reply.ContentType(), Further: known != nil}).Items
		if reader.Dated(rows) > 0 && strings.Contains(view.HTML, rows[0].Title) {
			return rows
		}
	}
	return engine.RecordsLike([]byte(view.HTML), view.URL, known)
}
