package reader

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/script"
)

// needsScripts keeps the many pages that are whole as served away from the script engine.
func (p *Pass) needsScripts(page *Page, expect Expectation) bool {
	isList := page.PageType == document.List
	switch {
	case !page.IsHTML(), page.IsBlocked():
		return false
	case isList && page.Next != "":
		return page.Page() != nil && script.OpensRows(page.Page())
	case isList && expect == Anything && p.load == nil && Dated(page.Items) == 0: // most such saved pages are catalogues, heavy with scripts
		return script.MayPage(page.Response.Body)
	case expect.IsList(), page.IsEmpty(), isList && expect != Item:
		return script.Present(page.Response.Body)
	case page.PageType != document.Detail:
		return false
	}
	return page.Continues == "" && page.Page() != nil && script.MayExtend(page.Page())
}

// runScripts adds to a page what its scripts write, with no browser.
func (p *Pass) runScripts(ctx context.Context, page *Page, expect Expectation) error {
	in := p.input(page.Response)
	outcome, err := sandbox.RunScripts(ctx, script.Page{Body: in.Body, URL: in.URL, ContentType: in.ContentType}, func(address string) (string, error) {
		return p.scriptAt(ctx, address)
	})
	if err != nil {
		outcome = &script.Outcome{Unknown: true, Problems: []string{"scripts: " + err.Error()}}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for _, problem := range outcome.Problems {
		p.Note(page.Response.Key, errors.New(problem))
	}
	page.Scripts = *outcome

	if outcome.HTML != nil {
		in.Body, in.ContentType = outcome.HTML, HTMLType
		scripted, err := p.extract(in)
		if err != nil {
			return err
		}
		page.take(scripted)
	}
	page.Redirect = cmp.Or(outcome.Redirect, page.Redirect)

	dataHasTheDates := page.MayList(expect) && Dated(page.Items) == 0 && Dated(outcome.Items) > 0
	dataIsAllThereIs := expect.IsList() && page.IsEmpty() && len(outcome.Items) > 0
	if dataHasTheDates || dataIsAllThereIs {
		page.ShowRows(outcome.Items)
		page.Next = cmp.Or(page.Next, outcome.Next)
	}
	return nil
}

// take replaces a page with what its scripts made of it. An article keeps its
// text as served, since scripts add clocks and counters to it.
func (p *Page) take(scripted *extraction.Result) {
	staysAnArticle := p.PageType == document.Detail && scripted.PageType == document.Detail && !isThin(p.Result)
	if !staysAnArticle {
		p.Result = scripted
		return
	}
	p.Continues = scripted.Continues
	p.Attachments = scripted.Attachments
}

func (p *Pass) scriptAt(ctx context.Context, address string) (string, error) {
	response, err := p.partBy(ctx, raw.Request{URL: address}, p.loadScript)
	if err != nil {
		return "", err
	}
	return script.Decode(response.Body, response.ContentType(), p.Main.Body, p.ContentType(p.Main)), nil
}

// sharedScript is an external script, asked for once however many pages use it.
type sharedScript struct {
	sync.Mutex
	response *raw.Response
	err      error
}

func (p *Pass) loadScript(ctx context.Context, request raw.Request) (*raw.Response, error) {
	if p.load == nil {
		return nil, ErrNotCaptured
	}
	if !p.live {
		return p.load(ctx, request)
	}
	entry, _ := p.scripts.LoadOrStore(request.Key(), new(sharedScript))
	shared := entry.(*sharedScript)
	shared.Lock()
	defer shared.Unlock()
	if shared.response == nil && shared.err == nil {
		response, err := p.load(ctx, request)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			shared.err = err
		default:
			shared.response = new(*response)
		}
	}
	if shared.err != nil {
		return nil, shared.err
	}
	return new(*shared.response), nil // storing a response sets its ID, so each capture has its own
}
