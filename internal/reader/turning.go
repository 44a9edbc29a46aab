package reader

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/fetch/browser"
)

const (
	// maxPresses is the most pages of one list that the browser turns.
	maxPresses = 2000
	// lessonPages is how many replies are compared to find a request's counter.
	lessonPages = 3
)

// turnPages presses "next" until the request behind the list is known, or else to the list's end.
func (p *pass) turnPages(ctx context.Context, served, o *opened, tab *browser.Tab, loader *tabLoader, view *browser.View) error {
	var (
		all      itemSet
		requests []records.Request
		link     string
	)
	fresh, presses, kept := all.add(o.Items), 0, 1
	defer func() { o.Items = all.items }()
	for ; len(fresh) > 0; presses++ {
		if request, ok := requestBehind(view, fresh, link); ok {
			requests, link = append(requests, request), request.Link
		}
		if len(requests) == lessonPages && p.adopt(ctx, o, loader, requests, &all) {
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
			if len(result.Items) < len(all.items) { // a page that only grew takes the place of the one before
				kept++
			}
			p.derive(o.response.URL+renderedKey+":"+strconv.Itoa(kept), view.URL, htmlType, []byte(view.HTML))
		}
	}
	if len(requests) > 0 && len(requests) < lessonPages && p.adopt(ctx, o, loader, requests, &all) {
		return nil
	}
	return p.learn(o, lesson{Plain: len(all.items) <= len(served.Items)})
}

// adopt makes the requests seen so far the list's way of paging, if it gives
// the same items without the browser.
func (p *pass) adopt(ctx context.Context, o *opened, loader *tabLoader, seen []records.Request, shown *itemSet) bool {
	request := engine.LearnRequest(seen)
	if !request.IsPaged() && len(seen) > 1 {
		return false
	}
	var replayed itemSet
	more := ""
	for n := range seen {
		c := cursor{request, o.response.URL, n}
		reply, err := loader.load(ctx, c.raw(), false)
		if err != nil {
			return false
		}
		var items []document.Item
		if items, more = p.readReply(c, reply); !slices.ContainsFunc(replayed.add(items), func(item document.Item) bool { return shown.urls[item.URL] }) {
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
		for _, link := range []string{link, engine.LearnLink(reply.Body, reply.ContentType(), shown)} {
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
	return engine.RecordsLike([]byte(view.HTML), view.URL, known)
}

func alike(items, known []document.Item) bool {
	return slices.ContainsFunc(items, func(item document.Item) bool { return engine.URLShape(item.URL) == engine.URLShape(known[0].URL) }) ||
		dated(items) > 0
}
