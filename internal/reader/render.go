package reader

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// RenderedKey follows a page's URL in the key of its rendering.
const RenderedKey = "#rendered"

// ErrNeverRendered is why a source that says so does without the browser.
var ErrNeverRendered = errors.New("the page is built by scripts, and the source says render: never; remove that setting")

// NeedsBrowser reports whether a page's content, or all of it, is yet to be shown by its scripts.
func (p *Pass) NeedsBrowser(page *Page) bool {
	// A challenge is reported, never answered.
	if page.Built || !p.live || !page.IsHTML() || page.IsBlocked() {
		return false
	}
	if p.Source.Render == source.RenderAlways || page.Obstacle == engine.Shell {
		return true
	}
	switch {
	case p.Expect == FurtherPage, page.Next != "":
		return false
	case p.Expect == FirstPage:
		lacksItsRows := Dated(page.Items) == 0 && !page.IsArticle() && page.Scripts.Requests
		return lacksItsRows || page.IsEmpty() && page.Scripts.Unknown
	}
	isPlayer := page.Embeds() && page.Date != "" // a dated page around a video has no text to wait for
	hasNoText := page.IsEmpty() && strings.TrimSpace(page.Text) == ""
	return page.Scripts.Requests && hasNoText && !isPlayer
}

// Build shows a page whose content comes by script: from its stored rendering, or in the browser.
func (p *Pass) Build(ctx context.Context, page *Page) error {
	if page.Built {
		return nil
	}
	if rendered := p.Parts[page.Response.URL+RenderedKey]; rendered != nil {
		rendered, err := p.withBody(ctx, rendered)
		if err != nil {
			return err
		}
		return p.show(page, rendered)
	}
	if !p.NeedsBrowser(page) {
		return nil
	}
	wasEmpty := page.Obstacle == engine.Shell || page.IsEmpty()
	err := p.Browse(ctx, page, func(tab *Tab) error { return tab.Show(page) })
	switch {
	case err == nil:
	case wasEmpty, p.Source.Render == source.RenderAlways:
		return err // a page is never stored as empty for lack of a browser
	case !errors.Is(err, ErrNeverRendered):
		p.Note(page.Response.Key, err)
	}
	return nil
}

func (p *Pass) show(page *Page, rendered *raw.Response) error {
	result, err := p.Extract(rendered)
	if err != nil {
		return err
	}
	page.Result = result
	page.Built = true
	return nil
}

// Tab is a page in the browser, whose requests the pass's Loader answers.
type Tab struct {
	*browser.Tab
	// View is the page as it was first built.
	View *browser.View

	pass *Pass
	// mu lets the browser, which asks for many things at once, use the Loader.
	mu     sync.Mutex
	served *raw.Response
	closed bool
	// failure is the first request that failed, which may be why a page stays empty.
	failure error
}

// Browse opens a page in the browser, and closes it after use.
func (p *Pass) Browse(ctx context.Context, page *Page, use func(*Tab) error) (err error) {
	if p.Source.Render == source.RenderNever {
		return ErrNeverRendered
	}
	tab := &Tab{pass: p, served: page.Response}
	tab.Tab, tab.View, err = browser.Open(ctx, page.Response.URL, tab.answer)
	if err != nil {
		_ = tab.stopLoading() // the first error is the one to report
		return err
	}
	defer tab.Close()
	p.reading.Rendered = true
	err = use(tab)
	failure := tab.stopLoading()
	if cut := tab.Cut(); cut != nil {
		p.Note(page.Response.Key, cut)
	}
	if err == nil && failure != nil && page.IsEmpty() && page.Text == "" {
		// The failure is not wrapped: a part's 404 must not pass for the page's own.
		return errors.New("the page stays empty in the browser; " + failure.Error())
	}
	return err
}

// Show puts the page as the browser first built it in the place of the one that was served.
func (t *Tab) Show(page *Page) error {
	return t.pass.show(page, t.pass.Derive(page.Response.URL+RenderedKey, t.View.URL, HTMLType, []byte(t.View.HTML)))
}

// Load sends a request of the caller's own while the tab is open.
func (t *Tab) Load(ctx context.Context, request raw.Request) (*raw.Response, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.pass.load(ctx, request)
}

func (t *Tab) answer(ctx context.Context, request raw.Request, isScript bool) (response *raw.Response, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	isJSONP := strings.Contains(request.URL, "callback=")
	switch {
	case t.closed:
		return nil, context.Canceled
	case request.Key() == weburl.Served(t.served.URL) && !request.ByScript && request.Header.Get("Cookie") == "":
		return t.served, nil
	case isScript && !isJSONP:
		response, err = t.pass.loadScript(ctx, request)
	default:
		response, err = t.pass.load(ctx, request)
	}
	if err != nil && t.failure == nil {
		t.failure = fmt.Errorf("%s: %w", request.URL, err)
	}
	return response, err
}

// stopLoading waits for the request under way, and returns the first failure.
func (t *Tab) stopLoading() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	return t.failure
}
