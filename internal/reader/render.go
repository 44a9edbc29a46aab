package reader

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/browser"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/raw"
)

// The keys of what is derived from a page follow its URL.
const (
	renderedKey = "#rendered"
	lessonKey   = "#paging"
)

const (
	// maxPresses is the most pages of one list that the browser turns.
	maxPresses = 2000
	// lessonPages is how many replies are compared to find a request's counter.
	lessonPages = 3
)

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
	if p.load == nil || p.Visit == nil || !strings.Contains(o.MediaType, "html") || o.Obstacle != "" && o.Obstacle != extract.Shell {
		return nil
	}
	list := mayList(o.Result, p.visit.Expect)
	always := p.source.Render == config.RenderAlways
	if list && p.listByDeclared(ctx, o) || !always && !p.seemsUnbuilt(o) {
		return nil
	}
	if list && !always && p.followLesson(ctx, o) || p.source.Render == config.RenderNever {
		return nil
	}
	err := p.render(ctx, o, list)
	if err != nil && (o.Obstacle == extract.Shell || always || isEmpty(o.Result)) {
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
	return p.visit.Expect != FurtherPage && (o.scripts.Requests || o.scripts.Unknown && p.visit.Expect == Item) && empty && strings.TrimSpace(o.Text) == ""
}

// followLesson reports whether what an earlier run learned makes the browser needless.
func (p *pass) followLesson(ctx context.Context, o *opened) bool {
	stored := p.recall(ctx, o.response.URL+lessonKey)
	var learned lesson
	if stored == nil || json.Unmarshal(stored.Body, &learned) != nil {
		return false
	}
	if learned.Request != nil {
		return (learned.Request.IsPaged() || !p.visit.Walk) && p.listBy(ctx, o, *learned.Request)
	}
	return learned.Plain && !p.visit.Walk && o.Obstacle == ""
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

// browserLoader lets the browser, which asks for many things at once, use the pass's Loader.
func (p *pass) browserLoader(o *opened) (load browser.Loader, done func()) {
	var (
		mu     sync.Mutex
		closed bool
	)
	return func(ctx context.Context, request raw.Request, isScript bool) (*raw.Response, error) {
			mu.Lock()
			defer mu.Unlock()
			switch {
			case closed:
				return nil, context.Canceled
			case request.Key() == o.response.URL:
				return o.response, nil
			case isScript && !strings.Contains(request.URL, "callback="):
				return p.loadScript(ctx, request)
			}
			return p.load(ctx, request)
		}, func() {
			mu.Lock()
			defer mu.Unlock()
			closed = true
		}
}

func (p *pass) render(ctx context.Context, o *opened, list bool) error {
	load, done := p.browserLoader(o)
	defer done()
	tab, view, err := browser.Open(ctx, o.response.URL, load)
	if err != nil {
		return err
	}
	defer tab.Close()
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
	return p.turnPages(ctx, o, built, tab, view)
}

// turnPages presses "next" until the request behind the list is known, or else to the list's end.
func (p *pass) turnPages(ctx context.Context, served, o *opened, tab *browser.Tab, view *browser.View) error {
	var (
		all      itemSet
		requests []records.Request
		link     string
	)
	fresh, presses := all.add(o.Items), 0
	defer func() { o.Items = all.items }()
	for ; len(fresh) > 0; presses++ {
		if request, ok := requestBehind(view, fresh, link); ok {
			requests, link = append(requests, request), request.Link
		}
		if len(requests) == lessonPages && p.adopt(ctx, o, requests, &all) {
			return nil
		}
		if presses == maxPresses {
			p.problem(o.response.Key, fmt.Errorf("the list goes on past the limit of %d pages in a browser", maxPresses))
			return nil
		}
		if presses >= lessonPages && !p.visit.Walk && !slices.ContainsFunc(fresh, func(item document.Item) bool { return !p.visit.Known(ctx, item.URL) }) {
			return nil
		}
		var err error
		if view, err = tab.Next(); err != nil {
			p.problem(o.response.Key, err)
			return ctx.Err()
		}
		result, err := p.extract(extract.Input{Body: []byte(view.HTML), URL: view.URL, ContentType: htmlType, Fetched: p.Main.Time})
		if err != nil {
			return err
		}
		if result.PageType != document.List || !alike(result.Items, all.items) {
			result.Items = shownRecords(view, all.items) // a last page may be too short to look like a list
		}
		if fresh = all.add(result.Items); len(fresh) > 0 {
			p.derive(o.response.URL+renderedKey+":"+strconv.Itoa(presses+2), view.URL, htmlType, []byte(view.HTML))
		}
	}
	if len(requests) > 0 && len(requests) < lessonPages && p.adopt(ctx, o, requests, &all) {
		return nil
	}
	return p.learn(o, lesson{Plain: len(all.items) <= len(served.Items)})
}

// adopt makes the requests seen so far the list's way of paging, if it gives
// the same items without the browser.
func (p *pass) adopt(ctx context.Context, o *opened, seen []records.Request, shown *itemSet) bool {
	request := records.Learn(seen)
	if !request.IsPaged() && len(seen) > 1 {
		return false
	}
	var replayed itemSet
	more := ""
	for n := range seen {
		c := cursor{request, o.response.URL, n}
		reply, err := p.load(ctx, c.raw())
		if err != nil {
			return false
		}
		var items []document.Item
		if items, more = c.read(reply); !slices.ContainsFunc(replayed.add(items), func(item document.Item) bool { return shown.urls[item.URL] }) {
			return false
		}
	}
	shown.add(replayed.items)
	p.reading.More = more
	return p.learn(o, lesson{Request: &request}) == nil
}

// requestBehind returns the request whose reply gave most of the items that a view added.
func requestBehind(view *browser.View, shown []document.Item, link string) (records.Request, bool) {
	var set itemSet
	set.add(shown)
	for _, exchange := range slices.Backward(view.Exchanges) {
		reply := exchange.Response
		for _, link := range []string{link, records.LearnLink(reply.Body, reply.ContentType(), shown)} {
			matched := 0
			for _, item := range records.Find(reply.Body, records.Options{Base: view.URL, ContentType: reply.ContentType(), Link: link}).Items {
				if set.urls[item.URL] {
					matched++
				}
			}
			if 2*matched > len(shown) {
				return records.Request{URL: exchange.Request.URL, Body: exchange.Request.Body, ContentType: exchange.Request.ContentType, Link: link}, true
			}
		}
	}
	return records.Request{}, false
}

// shownRecords returns the rows of a view that the extractor saw no list in:
// those of the replies that it shows, or its links that are like known items.
func shownRecords(view *browser.View, known []document.Item) []document.Item {
	for _, exchange := range slices.Backward(view.Exchanges) {
		items := records.Find(exchange.Response.Body, records.Options{Base: view.URL, ContentType: exchange.Response.ContentType()}).Items
		if dated(items) > 0 && strings.Contains(view.HTML, items[0].Title) {
			return items
		}
	}
	return records.Like([]byte(view.HTML), view.URL, known)
}

func alike(items, known []document.Item) bool {
	return slices.ContainsFunc(items, func(item document.Item) bool { return records.Shape(item.URL) == records.Shape(known[0].URL) }) ||
		dated(items) > 0
}
