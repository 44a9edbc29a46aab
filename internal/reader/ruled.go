package reader

import (
	"context"
	"fmt"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/raw"
)

// ReadBare reads a capture's main page with no rules, and without the files and further pages that it leads to.
func (r *Reader) ReadBare(ctx context.Context, capture *Capture, load Loader) (*Reading, error) {
	p := r.begin(capture, load)
	p.bare = true
	return &p.reading, p.readMain(ctx)
}

// expectedType is the type that rules take the page to be, or "" when the page must show it.
func (p *pass) expectedType() document.PageType {
	switch {
	case p.alone, p.visit.Expect == Anything:
		return ""
	case p.visit.Expect == Item:
		return document.Detail
	}
	return document.List
}

// ruledRows returns the rows that the items rule finds in a request's reply.
func (p *pass) ruledRows(c cursor, reply *raw.Response) records.List {
	if p.Rules.Items == nil {
		return records.List{}
	}
	in := p.input(reply)
	in.URL = c.shownAt
	result, err := p.extract(in)
	if p.reading.Reply = result; err != nil || result.Records == nil {
		return records.List{}
	}
	return records.List{Items: result.Items, Next: result.Next}
}

// listByRule reads a start page's list through the request that the rules state.
func (p *pass) listByRule(ctx context.Context, o *opened) error {
	c := cursor{request: *p.Rules.Request, shownAt: o.response.URL}
	// Resolving escapes the braces of a counter in the path.
	c.request.URL = strings.NewReplacer("%7B", "{", "%7D", "}").Replace(engine.PageAt(c.shownAt).Resolve(c.request.URL))
	reply, err := p.part(ctx, c.raw(), p.load)
	if err != nil {
		return fmt.Errorf("the rules' request, %s: %s", c.raw().URL, err.Error()) // its 404 must not pass for the page's own
	}
	p.readListPage(c, reply)
	return nil
}
