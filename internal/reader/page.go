package reader

import (
	"context"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/script"
)

// HTMLType is that of a page which scripts have written.
const HTMLType = "text/html; charset=utf-8"

// Sizes of a text, by engine.Size.
const (
	// Below thinText a text may be only a page's frame.
	thinText = 150
	// Above articleText it is too long for a list's introduction.
	articleText = 450
)

// Page is one response as read with its scripts.
type Page struct {
	*extraction.Result
	Response *raw.Response
	// Scripts is what the page's scripts did without a browser.
	Scripts script.Outcome
	// Built is set once a browser has shown the page, or has turned out to be needless.
	Built bool
}

// textSize measures a text only as far as the thresholds need.
func textSize(text string) int { return engine.Size(engine.Head(text, 8*articleText)) }

// isThin reports whether a page shows next to nothing of its own.
func isThin(r *extraction.Result) bool { return len(r.Items) == 0 && textSize(r.Text) < thinText }

// IsEmpty reports whether a page is thin, and has no files or pictures to make up for it.
func (p *Page) IsEmpty() bool { return isThin(p.Result) && len(p.Attachments)+len(p.Pictures) == 0 }

// IsArticle reports whether a page has so much text that it is no list's frame.
func (p *Page) IsArticle() bool {
	return p.PageType == document.Detail && textSize(p.Text) > articleText
}

// IsHTML reports whether the page is a web page, rather than data or a file.
func (p *Page) IsHTML() bool { return strings.Contains(p.MediaType, "html") }

// IsBlocked reports whether something stands in the page's place that no script would clear.
func (p *Page) IsBlocked() bool { return p.Obstacle != "" && p.Obstacle != engine.Shell }

// MayList reports whether a page could be a list, if only once its scripts have run.
func (p *Page) MayList(expect Expectation) bool {
	switch {
	case expect == Item, p.IsArticle():
		return false
	case expect == Anything:
		return p.PageType == document.List || p.IsEmpty()
	}
	return true
}

// ShowRows makes the page a list of rows that its markup did not show.
func (p *Page) ShowRows(rows []document.Item) {
	p.Items = rows
	p.Obstacle = ""
	if p.PageType != document.Home {
		p.PageType = document.List
	}
}

// standsFor returns where an empty page sends its reader, or the file that it is a viewer of.
func (p *Page) standsFor() string {
	if !p.IsEmpty() || !p.IsHTML() {
		return ""
	}
	if p.Redirect != "" && p.Redirect != p.Response.URL {
		return p.Redirect
	}
	if p.IsBlocked() {
		return ""
	}
	return viewedFile(p.Response.URL)
}

// Dated counts the rows that have a date.
func Dated(rows []document.Item) (n int) {
	for _, row := range rows {
		if row.Date != "" {
			n++
		}
	}
	return n
}

// OpenResponse reads a file, or a page and, where they could add to it, its scripts.
func (p *Pass) OpenResponse(ctx context.Context, response *raw.Response, expect Expectation) (*Page, error) {
	if isFile(response) {
		content, err := p.readFile(ctx, response)
		if err != nil {
			return nil, err
		}
		result := p.extractor.ExtractFile(p.input(response), content)
		return &Page{Result: result, Response: response}, nil
	}
	result, err := p.Extract(response)
	if err != nil {
		return nil, err
	}
	page := &Page{Result: result, Response: response}
	if p.needsScripts(page, expect) {
		err = p.runScripts(ctx, page, expect)
	}
	return page, err
}
