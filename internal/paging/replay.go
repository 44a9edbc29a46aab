package paging

import (
	"cmp"
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/frontier"
)

// replayPages is how many requests are compared to find their counter.
const replayPages = 3

// requestBehind returns the request whose reply gave most of the rows that a view added.
func (t *turner) requestBehind(fresh []document.Item) (frontier.Template, bool) {
	var wanted rowSet
	wanted.add(fresh)
	for _, exchange := range slices.Backward(t.view.Exchanges) {
		sent, response := exchange.Request, exchange.Response
		if t.presses == 0 && !sent.ByScript && sent.IsGet() && sent.URL == t.page.Response.URL {
			continue // the page itself, which has no counter
		}
		template := frontier.Template{
			Request:   records.Request{URL: sent.URL, Body: sent.Body},
			Method:    sent.Method,
			Header:    sent.Header,
			ShownAt:   t.page.Response.URL,
			Navigates: !sent.ByScript,
		}
		links := []string{"", engine.LearnLink(response.Body, response.ContentType(), fresh)}
		if len(t.seen) > 0 {
			links[0] = t.seen[len(t.seen)-1].Link
		}
		for _, link := range links {
			template.Link = link
			if 2*wanted.count(t.rowsIn(&template, t.presses, response).Items) > len(fresh) {
				return template, true
			}
		}
	}
	return frontier.Template{}, false
}

// replay makes the requests seen so far the list's way of paging, if they give the same rows without the browser.
func (t *turner) replay(ctx context.Context) bool {
	var requests []records.Request
	for _, seen := range t.seen {
		requests = append(requests, seen.Request)
	}
	template := t.seen[len(t.seen)-1]
	template.Request = engine.LearnRequest(requests)
	isWholeList := len(t.seen) == 1 && t.presses == 0
	if !template.IsPaged() && !isWholeList {
		return false
	}
	var (
		replayed rowSet
		last     reply
	)
	for page := range t.seen {
		response, err := t.tab.Load(ctx, template.For(page))
		if err != nil {
			return false
		}
		last = t.readReply(&template, page, response)
		if t.all.count(replayed.add(last.Items)) == 0 {
			return false
		}
	}
	t.all.add(replayed.rows)
	total := t.sheet.Total
	t.take(&template, last)
	t.sheet.Total = cmp.Or(t.sheet.Total, total)
	t.remember(finding{Template: &template})
	return true
}
