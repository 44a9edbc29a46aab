package paging

import (
	"cmp"
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
)

// byCursor reads a further page of a list that is loaded by request.
type byCursor struct{}

func (byCursor) try(_ context.Context, l *list) (bool, error) {
	if l.Cursor.Template == nil {
		return false, nil
	}
	l.showReply(l.Cursor.Template, l.Cursor.Page, l.pass.Main)
	return true, nil
}

// reply is one answer to a list's request.
type reply struct {
	records.List
	next *frontier.Task
	// isLast is set for a whole page whose pager has no way on.
	isLast bool
	// saysMore is set when it says that there are more rows, and gives no address for them.
	saysMore bool
	// promises is set when it says that rows follow its own.
	promises bool
	// ruled is its reading under the items rule, if there is one.
	ruled *extraction.Result
}

// readReply reads the answer to one page of a template.
func (l *list) readReply(template *frontier.Template, page int, response *raw.Response) reply {
	if err := engine.CheckParts(response.Body); err != nil {
		l.pass.Note(response.Key, err)
		return reply{}
	}
	r := l.rowsIn(template, page, response)
	cursor := frontier.Cursor{List: l.Cursor.List, Page: page + 1, Template: template}
	switch {
	case len(r.Items) == 0:
		return r
	case template.IsPaged():
	case r.Next != "":
		cursor.Template = &frontier.Template{Request: records.Request{URL: r.Next, Link: template.Link}, Header: template.Header, ShownAt: template.ShownAt, Token: template.Token}
	default:
		return r
	}
	cursor.Look = lookOf(response)
	cursor.Size = len(r.Items)
	cursor.Promised = r.promises
	cursor.Extra = r.isLast || len(r.Items) < l.Cursor.Size || r.Total > 0 && l.Cursor.Rows+len(r.Items) >= r.Total
	r.next = new(cursor.Task())
	return r
}

func (l *list) rowsIn(template *frontier.Template, page int, response *raw.Response) (r reply) {
	if l.pass.Rules.Items != nil || template.Navigates {
		placed := *response
		if !template.Navigates { // a fragment's links are relative to the page that shows it
			placed.URL = template.ShownAt
		}
		result, err := l.pass.Extract(&placed)
		if err == nil && l.pass.Rules.Items != nil {
			r.ruled = result
		}
		switch {
		case err != nil:
		case result.Records != nil:
			r.Items, r.Next = result.Items, result.Next
			return r
		case template.Navigates:
			shown := &reader.Page{Result: result, Response: response}
			shown.Items = furtherRows(shown, l.rowShape())
			r.Items, r.isLast = shown.Items, !showsWayOn(shown)
			return r
		}
	}
	r.List = records.Find(response.Body, records.Options{Base: template.ShownAt, ContentType: l.pass.ContentType(response), Link: template.Link, Further: page > 0})
	around := envelopeOf(response)
	r.promises = around.promises
	if template.IsPaged() {
		return r
	}
	r.Next, r.Total = cmp.Or(r.Next, around.next), cmp.Or(r.Total, around.total)
	if token := template.Token; token != nil && around.at(token.Path) != "" {
		r.Next = withParameter(template.URL, token.Parameter, around.at(token.Path))
	}
	r.saysMore = around.saysMore && r.Next == "" && page == 0
	return r
}

// showReply makes a reply the page.
func (l *list) showReply(template *frontier.Template, page int, response *raw.Response) reply {
	r := l.readReply(template, page, response)
	result := &extraction.Result{}
	result.Document = document.Document{URL: response.URL, PageType: document.List, Items: r.Items}
	l.page = &reader.Page{Result: result, Response: response, Built: true}
	l.take(template, r)
	return r
}

func (l *list) take(template *frontier.Template, r reply) {
	l.sheet.Next = r.next
	l.sheet.Ended = r.next == nil
	l.sheet.Total = r.Total
	l.sheet.Reply = r.ruled
	l.sheet.Template = template
}

// listBy reads a page's list through a request, and reports whether that gave rows.
func (l *list) listBy(ctx context.Context, template *frontier.Template) bool {
	response, err := l.pass.Part(ctx, template.For(0))
	if err != nil {
		return false
	}
	r := l.readReply(template, 0, response)
	if len(r.Items) == 0 {
		return false
	}
	// A page may show the first rows itself and ask only for those after them.
	var all rowSet
	if reader.Dated(l.page.Items) > 0 || reader.Dated(r.Items) == 0 {
		all.add(l.page.Items)
	}
	all.add(r.Items)
	l.page.ShowRows(all.rows)
	l.page.Next = ""
	l.page.Built = true
	l.take(template, r)
	return true
}
