package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/actalib/acta/internal/raw"
)

const (
	// A page is built when neither it nor the network has stirred for quiet.
	quiet = 300 * time.Millisecond
	// patience is how long a page may take to show anything, or to answer a click.
	patience = 2 * time.Second
	// briefPatience is that for a control that may well do nothing.
	briefPatience = 800 * time.Millisecond
	// cookieTime is how long the browser may take to tell its cookies.
	cookieTime = time.Second
	// restless is how long a page may go on changing, as clocks and carousels do.
	restless = 5 * time.Second
	// stepTime bounds one load or click, the fetcher's delays included.
	stepTime = 2 * time.Minute
	// callTime is how long the page's scripts may keep it from answering.
	callTime = 8 * time.Second
)

var errBusy = fmt.Errorf("the page's scripts did not end within %s", callTime)

// Loader answers one of the browser's requests. An error may come with the server's reply.
type Loader func(ctx context.Context, request raw.Request, isScript bool) (*raw.Response, error)

// Exchange is a request for a page or its data, with its reply.
type Exchange struct {
	Request  raw.Request
	Response *raw.Response
}

// View is a page as the browser has built it.
type View struct {
	URL, HTML string
	// Exchanges are those since the view before.
	Exchanges []Exchange
	// Failure is why a request for a page or for data, to the page's own host, failed since the view before.
	Failure error `json:"-"`
}

// Tab is one page, with cookies and storage of its own.
type Tab struct {
	ctx   context.Context
	close func()
	load  Loader

	mu        sync.Mutex
	pending   int
	requests  int // in this step
	stirred   time.Time
	exchanges []Exchange
	landed    map[string]*raw.Response // replies that a redirect is about to ask for
	cut       error
	failure   error
	// shown holds the server's cookies that the browser has been given.
	shown map[raw.Cookie]bool
	// readOnly refuses POSTs in this step.
	readOnly bool
}

// Open builds the page at an address. The caller closes the tab.
func Open(ctx context.Context, address string, load Loader) (_ *Tab, _ *View, err error) {
	select {
	case tabTurns <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	browser, err := acquire()
	if err != nil {
		<-tabTurns
		return nil, nil, err
	}
	tabCtx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	detach := context.AfterFunc(ctx, closeTab)
	t := &Tab{ctx: tabCtx, load: load, landed: map[string]*raw.Response{}, shown: map[raw.Cookie]bool{}}
	t.close = func() { detach(); closeTab(); release(); <-tabTurns }
	defer func() {
		if err != nil {
			t.close()
		}
	}()
	if err := chromedp.Listen(tabCtx, t.handle); err != nil {
		return nil, nil, fmt.Errorf("open a tab: %w", err)
	}
	if _, err := chromedp.Call(tabCtx, fetch.Enable, fetch.EnableParams{}); err != nil {
		return nil, nil, fmt.Errorf("open a tab: %w", err)
	}
	view, err := t.Go(address)
	return t, view, err
}

// Go builds the page at an address afresh.
func (t *Tab) Go(address string) (*View, error) {
	t.beginStep(false)
	if err := t.navigate(address); err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	const leastText = 200
	return t.waitUntilQuiet(func(s state) bool { return s.Length > leastText })
}

func (t *Tab) navigate(address string) error {
	ctx, cancel := context.WithCancelCause(t.ctx)
	defer cancel(nil)
	// A script that never ends keeps the browser from answering, while nothing is being fetched.
	t.stir(0)
	go func() {
		for deadline := time.Now().Add(stepTime); ctx.Err() == nil; time.Sleep(quiet) {
			if pending, stirred := t.activity(); pending == 0 && time.Since(stirred) > callTime {
				cancel(errBusy)
			} else if time.Now().After(deadline) {
				cancel(fmt.Errorf("the page did not load within %s", stepTime))
			}
		}
	}()
	navigation, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: address})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if navigation.ErrorText != "" {
		return errors.New(navigation.ErrorText)
	}
	return nil
}

// activity returns the number of requests under way, and when one last began or ended.
func (t *Tab) activity() (pending int, stirred time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.pending, t.stirred
}

// Cut returns the first limit that has kept a view from being whole, or nil.
func (t *Tab) Cut() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.cut
}

func (t *Tab) cutShort(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cut = cmp.Or(t.cut, cause)
}

// Close closes the tab.
func (t *Tab) Close() { t.close() }

func (t *Tab) handle(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.stir(+1)
		go func() {
			defer t.stir(-1)
			t.answer(e)
		}()
	case *page.EventJavascriptDialogOpening:
		// A dialog that stays open ends in errBusy.
		go func() { _, _ = chromedp.Call(t.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) }()
	}
}

func (t *Tab) stir(pending int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending, t.stirred = t.pending+pending, time.Now()
}

// state sums up what a page shows.
type state struct {
	Length, Hash int
	Loading      bool
}

const stateScript = `(() => {
	const text = document.body?.innerText ?? '';
	let hash = 0;
	for (let i = 0; i < text.length; i++) hash = hash * 31 + text.charCodeAt(i) | 0;
	return {Length: text.length, Hash: hash, Loading: document.readyState === 'loading'};
})()`

func evaluate[T any](t *Tab, script string) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, callTime)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script))
	if errors.Is(err, context.DeadlineExceeded) {
		err = errBusy
	}
	return value, err
}

// waitUntilQuiet waits until the page is built, and longer if it is not yet as expected.
func (t *Tab) waitUntilQuiet(expected func(state) bool) (*View, error) {
	var last state
	changed := time.Now()
	for deadline := changed.Add(stepTime); ; time.Sleep(quiet / 6) {
		if time.Now().After(deadline) {
			t.cutShort(fmt.Errorf("the page was still loading after the limit of %s, and may lack something", stepTime))
			break
		}
		pending, stirred := t.activity()
		if pending > 0 {
			continue
		}
		now, err := evaluate[state](t, stateScript)
		if errors.Is(err, errBusy) || t.ctx.Err() != nil {
			return nil, fmt.Errorf("render: %w", errors.Join(err, t.ctx.Err()))
		}
		if err != nil || now != last || now.Loading { // an error is a navigation under way
			last, changed = now, time.Now()
		}
		wait := quiet
		if !expected(now) {
			wait = patience
		}
		if calm := time.Since(stirred); calm > restless || min(calm, time.Since(changed)) > wait {
			break
		}
	}
	view, err := evaluate[View](t, `({URL: location.href, HTML: document.documentElement.outerHTML.toWellFormed()})`)
	if err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	view.Exchanges, t.exchanges = t.exchanges, nil
	view.Failure, t.failure = t.failure, nil
	return &view, nil
}
