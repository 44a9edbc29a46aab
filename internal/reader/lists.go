package reader

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
)

// cursor is one page of a list that is loaded by request.
type cursor struct {
	request records.Request
	// shownAt is the web page that shows the list.
	shownAt string
	page    int
}

const cursorMark = "#list&"

func (c cursor) raw() raw.Request {
	r := c.request.Page(c.page)
	return raw.Request{URL: r.URL, Body: r.Body, ContentType: r.ContentType, From: c.shownAt}
}

// address holds all of the cursor, so that a frontier of URLs can queue it.
func (c cursor) address() string {
	return c.raw().URL + cursorMark + url.Values{
		"page": {strconv.Itoa(c.page)}, "at": {c.shownAt},
		"url": {c.request.URL}, "body": {c.request.Body}, "type": {c.request.ContentType}, "link": {c.request.Link},
	}.Encode()
}

func parseCursor(address string) (cursor, bool) {
	_, encoded, ok := strings.Cut(address, cursorMark)
	if !ok {
		return cursor{}, false
	}
	v, _ := url.ParseQuery(encoded) // address wrote it
	n, _ := strconv.Atoi(v.Get("page"))
	return cursor{records.Request{URL: v.Get("url"), Body: v.Get("body"), ContentType: v.Get("type"), Link: v.Get("link")}, v.Get("at"), n}, true
}

// RequestAt returns the request that an address stands for: a URL, or a Reading's More.
func RequestAt(address string) raw.Request {
	if c, ok := parseCursor(address); ok {
		return c.raw()
	}
	return raw.Request{URL: address}
}

// readReply returns the items of the cursor's reply, and the address of the page after it.
func (p *pass) readReply(c cursor, reply *raw.Response) (items []document.Item, more string) {
	if err := engine.CheckParts(reply.Body); err != nil {
		p.problem(reply.Key, err)
		return nil, ""
	}
	list := p.ruledRows(c, reply)
	if len(list.Items) == 0 {
		list = records.Find(reply.Body, records.Options{Base: c.shownAt, ContentType: reply.ContentType(), Link: c.request.Link})
	}
	switch {
	case len(list.Items) == 0:
	case c.request.IsPaged():
		more = cursor{c.request, c.shownAt, c.page + 1}.address()
	case list.Next != "":
		more = cursor{records.Request{URL: list.Next, Link: c.request.Link}, c.shownAt, 0}.address()
	}
	return list.Items, more
}

func (p *pass) readListPage(c cursor, reply *raw.Response) {
	p.reading.Result = &extraction.Result{}
	p.reading.URL, p.reading.PageType = reply.URL, document.List
	p.reading.Items, p.reading.More = p.readReply(c, reply)
}

// listInData reads a list whose own address gives JSON or XML, and reports whether that gave items.
func (p *pass) listInData(o *opened) bool {
	if p.visit.Expect != Start && p.visit.Expect != FurtherPage || o.IsFeed || !engine.IsData(o.response.Body) {
		return false
	}
	p.readListPage(cursor{request: engine.LearnRequest([]records.Request{{URL: o.response.URL}}), shownAt: o.response.URL}, o.response)
	return len(p.reading.Items) > 0
}

// listBy reads a page's list through a request, and reports whether that gave items.
func (p *pass) listBy(ctx context.Context, o *opened, request records.Request) bool {
	c := cursor{request: request, shownAt: o.response.URL}
	reply, err := p.part(ctx, c.raw(), p.load)
	if err != nil {
		return false
	}
	items, more := p.readReply(c, reply)
	if len(items) == 0 {
		return false
	}
	// A page may show the first rows itself and ask only for those after them.
	var all itemSet
	if dated(o.Items) > 0 || dated(items) == 0 {
		all.add(o.Items)
	}
	all.add(items)
	o.showItems(all.items)
	o.Next, p.reading.More = "", more
	return true
}

// listByDeclared uses a request that the page's markup spells out.
func (p *pass) listByDeclared(ctx context.Context, o *opened) bool {
	if !engine.MayDeclareRequests(o.response.Body) {
		return false
	}
	parsed, err := engine.ParsePage(o.response.Body, o.response.URL, o.response.ContentType())
	if err != nil {
		return false
	}
	for _, request := range engine.DeclaredRequests(parsed) {
		if p.listBy(ctx, o, request) {
			return true
		}
	}
	return false
}

// itemSet keeps items in order, each URL once.
type itemSet struct {
	items []document.Item
	urls  map[string]bool
}

// add returns those of the items that are new.
func (s *itemSet) add(items []document.Item) []document.Item {
	if s.urls == nil {
		s.urls = map[string]bool{}
	}
	before := len(s.items)
	for _, item := range items {
		if !s.urls[item.URL] {
			s.urls[item.URL], s.items = true, append(s.items, item)
		}
	}
	return s.items[before:]
}
