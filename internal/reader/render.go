package reader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// The keys of what is derived from a page follow its URL.
const (
	renderedKey = "#rendered"
	lessonKey   = "#paging"
)

var errNeverRendered = errors.New("the page is built by scripts, and the source says render: never")

// lesson is what the browser has found out about a list page.
type lesson struct {
	// Request loads the list with no browser.
	Request *records.Request `json:"request,omitempty"`
	// Plain means that the browser showed nothing that the page as served does not.
	Plain bool `json:"plain,omitempty"`
}

// build completes a page whose content, or whose list's further pages, come by script.
func (p *pass) build(ctx context.Context, o *opened) error {
	if rendered := p.Parts[o.response.URL+renderedKey]; rendered != nil {
		return p.show(rendered)
	}
	// A challenge is reported, never answered.
	if p.load == nil || p.Visit == nil || !strings.Contains(o.MediaType, "html") || o.Obstacle != "" && o.Obstacle != extract.Shell || o.Records != nil && o.Next != "" && p.source.Render != source.RenderAlways {
		return nil
	}
	list := mayList(o.Result, p.visit.Expect)
	always := p.source.Render == source.RenderAlways
	if list && p.listByDeclared(ctx, o) || !always && !p.seemsUnbuilt(o) {
		return nil
	}
	if list && !always && p.followLesson(ctx, o) {
		return nil
	}
	empty := o.Obstacle == extract.Shell || isEmpty(o.Result)
	if p.source.Render == source.RenderNever {
		if empty {
			return errNeverRendered
		}
		return nil
	}
	p.Rendered = true
	err := p.render(ctx, o, list)
	if err != nil && (empty || always) {
		return err // a page is never stored as empty for lack of a browser
	}
	if err != nil {
		p.problem(o.response.Key, err)
	}
	return nil
}

// seemsUnbuilt reports whether a browser would show more than the page has shown so far.
func (p *pass) seemsUnbuilt(o *opened) bool {
	empty := isEmpty(o.Result)
	switch {
	case o.Obstacle == extract.Shell:
		return true
	case p.visit.Expect == Start:
		listless := dated(o.Items) == 0 && !isArticle(o.Result)
		return o.Next == "" && (o.scripts.Control && o.PageType != document.Home && !isArticle(o.Result) || listless && o.scripts.Requests || empty && o.scripts.Unknown)
	case p.visit.Expect == Anything && o.PageType == document.List:
		return o.Next == "" && o.scripts.Control && o.scripts.Requests
	}
	isPlayer := o.Embeds() && o.Date != "" // a dated page around a video has no text to wait for
	return p.visit.Expect != FurtherPage && o.scripts.Requests && empty && strings.TrimSpace(o.Text) == "" && !isPlayer
}

// followLesson reports whether what an earlier run learned makes the browser needless.
func (p *pass) followLesson(ctx context.Context, o *opened) bool {
	stored := p.recall(ctx, o.response.URL+lessonKey)
	var learned lesson
	if stored == nil || json.Unmarshal(stored.Body, &learned) != nil {
		return false
	}
	if learned.Request != nil && learned.Request.IsPaged() {
		return p.listBy(ctx, o, *learned.Request)
	}
	if p.visit.Walk || !learned.Plain && (learned.Request == nil || !p.listBy(ctx, o, *learned.Request)) {
		return false
	}
	// The list had one page then. If all of that is new, it may have more by now.
	return slices.ContainsFunc(o.Items, func(item document.Item) bool { return p.visit.Known(ctx, item.URL) })
}

func (p *pass) learn(o *opened, learned lesson) error {
	body, err := json.Marshal(learned)
	p.derive(o.response.URL+lessonKey, o.response.URL, "application/json", body)
	return err
}

// show reads a rendered page in the place of the one that was served.
func (p *pass) show(rendered *raw.Response) error {
	result, err := p.extract(p.input(rendered))
	if err == nil {
		p.reading.Result = result
	}
	return err
}

// tabLoader lets the browser, which asks for many things at once, use the pass's Loader.
type tabLoader struct {
	sync.Mutex
	pass   *pass
	served *raw.Response
	closed bool
	// failure is the first request that failed, which may be why a page stays empty.
	failure error
}

func (l *tabLoader) load(ctx context.Context, request raw.Request, isScript bool) (response *raw.Response, err error) {
	l.Lock()
	defer l.Unlock()
	switch {
	case l.closed:
		return nil, context.Canceled
	case request.Key() == weburl.Served(l.served.URL):
		return l.served, nil
	case isScript && !strings.Contains(request.URL, "callback="):
		response, err = l.pass.loadScript(ctx, request)
	default:
		response, err = l.pass.load(ctx, request)
	}
	if err != nil && l.failure == nil {
		l.failure = fmt.Errorf("%s: %w", request.URL, err)
	}
	return response, err
}

// close waits for the request under way, and returns the first failure.
func (l *tabLoader) close() error {
	l.Lock()
	defer l.Unlock()
	l.closed = true
	return l.failure
}

func (p *pass) render(ctx context.Context, o *opened, list bool) (err error) {
	loader := &tabLoader{pass: p, served: o.response}
	defer func() {
		if failure := loader.close(); failure != nil && err == nil && isEmpty(p.reading.Result) && p.reading.Text == "" {
			// A part's 404 must not pass for the page's own.
			err = errors.New("the page stays empty in the browser; " + failure.Error())
		}
	}()
	tab, view, err := browser.Open(ctx, o.response.URL, loader.load)
	if err != nil {
		return err
	}
	defer tab.Close()
	defer func() {
		if cut := tab.Cut(); cut != nil {
			p.problem(o.response.Key, cut)
		}
	}()
	if err := p.show(p.derive(o.response.URL+renderedKey, view.URL, htmlType, []byte(view.HTML))); err != nil || !list {
		return err
	}
	built := &opened{Result: p.reading.Result, response: o.response}
	if built.PageType == document.Detail && p.visit.Expect == Start && !isArticle(built.Result) {
		built.Items = shownRecords(view, nil)
	}
	if len(built.Items) == 0 || built.Obstacle != "" || built.PageType == document.Home {
		return nil
	}
	built.showItems(built.Items)
	if built.Next != "" && built.Next != o.response.URL {
		return nil // the further pages have addresses of their own
	}
	built.Next = ""
	return p.turnPages(ctx, o, built, tab, loader, view)
}
