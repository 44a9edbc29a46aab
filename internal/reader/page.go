package reader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/script"
)

const (
	htmlType = "text/html; charset=utf-8"
	// maxJoined is the most pages of one article.
	maxJoined = 200
	// thinText is the size, by engine.Size, below which a text may be only a page's frame.
	thinText = 150
)

// opened is one response as read with its scripts, but with no browser.
type opened struct {
	*extraction.Result
	response *raw.Response
	scripts  script.Outcome
}

// isThin reports whether a page shows next to nothing of its own.
func isThin(r *extraction.Result) bool {
	return len(r.Items) == 0 && engine.Size(engine.Head(r.Text, 8*thinText)) < thinText
}

// isEmpty reports whether a page has no files or pictures to make up for its thinness.
func isEmpty(r *extraction.Result) bool { return isThin(r) && len(r.Attachments)+len(r.Pictures) == 0 }

// isArticle reports whether a page has so much text that it is no list's frame.
func isArticle(r *extraction.Result) bool {
	return r.PageType == document.Detail && engine.Size(engine.Head(r.Text, 24*thinText)) > 3*thinText
}

func dated(items []document.Item) (n int) {
	for _, item := range items {
		if item.Date != "" {
			n++
		}
	}
	return n
}

// open reads a file, or a page and, where they could add to it, its scripts.
func (p *pass) open(ctx context.Context, response *raw.Response, expect Expectation) (*opened, error) {
	in := p.input(response)
	if isFile(response) {
		content, err := p.readFile(ctx, response)
		if err != nil {
			return nil, err
		}
		return &opened{Result: p.extractor.ExtractFile(in, content), response: response}, nil
	}
	result, err := p.extract(in)
	if err != nil {
		return nil, err
	}
	page := &opened{Result: result, response: response}
	if !needsScripts(result, response.Body, expect) {
		return page, nil
	}
	outcome, err := sandbox.RunScripts(ctx, script.Page{Body: in.Body, URL: in.URL, ContentType: in.ContentType}, func(address string) (string, error) {
		return p.scriptAt(ctx, address)
	})
	if err != nil {
		p.problem(response.Key, fmt.Errorf("scripts: %w", err))
		return page, ctx.Err()
	}
	for _, problem := range outcome.Problems {
		p.problem(response.Key, errors.New(problem))
	}
	if page.scripts = *outcome; outcome.HTML != nil {
		in.Body, in.ContentType = outcome.HTML, htmlType
		scripted, err := p.extract(in)
		if err != nil {
			return nil, err
		}
		if result.PageType == document.Detail && scripted.PageType == document.Detail && !isThin(result) {
			// An article keeps its text as served: scripts add clocks and counters to it.
			page.Continues, page.Attachments = scripted.Continues, scripted.Attachments
		} else {
			page.Result = scripted
		}
	}
	if outcome.Redirect != "" {
		page.Redirect = outcome.Redirect
	}
	listed := expect == Start || expect == FurtherPage
	if mayList(page.Result, expect) && dated(page.Items) == 0 && dated(outcome.Items) > 0 || listed && isEmpty(page.Result) && len(outcome.Items) > 0 {
		page.showItems(outcome.Items)
		if page.Next == "" {
			page.Next = outcome.Next
		}
	}
	return page, nil
}

// mayList reports whether a page could be a list whose rows come by script.
func mayList(r *extraction.Result, expect Expectation) bool {
	return expect != Item && !isArticle(r) && (expect != Anything || r.PageType == document.List || isEmpty(r))
}

// showItems makes the page a list of items that its markup did not show.
func (o *opened) showItems(items []document.Item) {
	if o.Items, o.Obstacle = items, ""; o.PageType != document.Home {
		o.PageType = document.List
	}
}

// needsScripts keeps the many pages that are whole as served away from the script engine.
func needsScripts(r *extraction.Result, body []byte, expect Expectation) bool {
	switch {
	case !strings.Contains(r.MediaType, "html"), r.Obstacle != "" && r.Obstacle != extract.Shell:
		return false
	case r.PageType == document.List && r.Next != "":
		return false
	case expect == Start, expect == FurtherPage, isEmpty(r):
		return script.Present(body)
	case r.PageType != document.Detail:
		return r.PageType == document.List && expect != Item && (script.MayPage(body) || r.ShowsControl() && script.Present(body))
	}
	return r.Continues == "" && r.Page() != nil && script.MayExtend(r.Page())
}

// sharedScript is an external script, asked for once however many pages use it.
type sharedScript struct {
	sync.Mutex
	response *raw.Response
	err      error
}

func (p *pass) loadScript(ctx context.Context, request raw.Request) (*raw.Response, error) {
	if p.load == nil || p.Visit == nil {
		return p.part(ctx, request, p.load)
	}
	entry, _ := p.scripts.LoadOrStore(request.Key(), new(sharedScript))
	shared := entry.(*sharedScript)
	shared.Lock()
	defer shared.Unlock()
	if shared.response == nil && shared.err == nil {
		response, err := p.load(ctx, request)
		if err != nil {
			if ctx.Err() == nil {
				shared.err = err
			}
			return nil, err
		}
		shared.response = new(*response)
	}
	if shared.err != nil {
		return nil, shared.err
	}
	return new(*shared.response), nil // storing a response sets its ID, so each capture has its own
}

func (p *pass) scriptAt(ctx context.Context, address string) (string, error) {
	response, err := p.part(ctx, raw.Request{URL: address}, p.loadScript)
	if err != nil {
		return "", err
	}
	return script.Decode(response.Body, response.ContentType(), p.Main.Body, p.Main.ContentType()), nil
}

// joinPages adds the further pages of a split article.
func (p *pass) joinPages(ctx context.Context) {
	article := p.reading.Result
	texts, met := []string{article.Text}, []string{p.Main.URL, article.URL}
	for next := article.Continues; next != "" && !slices.Contains(met, next); {
		if met = append(met, next); len(texts) == maxJoined {
			p.problem(next, fmt.Errorf("the article goes on past the limit of %d pages", maxJoined))
			break
		}
		response, err := p.fetch(ctx, next)
		var page *opened
		if err == nil {
			page, err = p.open(ctx, response, Item)
		}
		if err == nil && page.Obstacle != "" {
			err = fmt.Errorf("the server answered with a %s", page.Obstacle)
		}
		if err != nil {
			p.problem(next, err)
			break
		}
		if slices.Contains(texts, page.Text) && page.Text != "" { // some servers give the last page for ever
			break
		}
		texts, next = append(texts, page.Text), page.Continues
		article.Pictures = append(article.Pictures, page.Pictures...)
		for _, attachment := range page.Attachments {
			if !slices.ContainsFunc(article.Attachments, func(a document.Attachment) bool { return a.URL == attachment.URL }) {
				article.Attachments = append(article.Attachments, attachment)
			}
		}
	}
	if len(texts) > 1 {
		article.Text = strings.TrimSpace(strings.Join(texts, "\n"))
		p.completeFields("joined pages")
	}
}

// completeFields fills what the first page lacked, such as the signature at the end, from the whole text.
func (p *pass) completeFields(method string) {
	d := &p.reading.Document
	whole := p.extractor.ExtractText(d.Title, d.Text)
	for name, pair := range map[string][2]*string{"number": {&d.Number, &whole.Number}, "issuer": {&d.Issuer, &whole.Issuer}, "issued": {&d.Issued, &whole.Issued}} {
		if *pair[0] == "" && *pair[1] != "" {
			*pair[0] = *pair[1]
			d.Explain(name, document.Evidence{Method: method, Confidence: whole.Evidence[name].Confidence})
		}
	}
	if d.Validity == nil {
		d.Validity = whole.Validity
	}
}
