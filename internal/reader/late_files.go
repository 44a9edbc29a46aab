package reader

import (
	"context"
	"fmt"
	"maps"

	"github.com/actalib/acta/internal/weburl"
)

// This file gets the files whose links a page's scripts ask the server for.

// lateKey follows a page's URL in the key of the rendering that has those links.
const lateKey = "#late-files"

// attachLateFiles shows an article in the browser for its files alone. The text stays as it was served.
func (p *Pass) attachLateFiles(ctx context.Context, page *Page) {
	if page.Built || !page.HasLateFiles() {
		return
	}
	key := weburl.Served(page.Response.URL) + lateKey
	before, attached := maps.Clone(p.Parts), len(p.reading.Attachments)
	if p.live {
		err := p.renderAs(ctx, page, key)
		if err != nil {
			p.Note(key, missedError{fmt.Errorf("the page's files are listed by a script: %w", err)})
		}
		if err != nil && p.Earlier[key] != nil {
			p.keep(key, p.Earlier[key])
		}
	}
	if !p.live || p.Parts[key] != nil {
		p.attachFilesOf(ctx, key)
	}
	if len(p.reading.Attachments) == attached {
		p.Parts = before
	}
}

// renderAs keeps a page, as the browser builds it, under a key.
func (p *Pass) renderAs(ctx context.Context, page *Page, key string) error {
	return p.Browse(ctx, page, func(tab *Tab) error {
		p.Derive(key, tab.View.URL, HTMLType, []byte(tab.View.HTML))
		return nil
	})
}

// attachFilesOf attaches the files of the rendering under a key, if the capture has one.
func (p *Pass) attachFilesOf(ctx context.Context, key string) {
	rendered, err := p.fetch(ctx, key)
	if err != nil {
		return
	}
	result, err := p.Extract(rendered)
	if err != nil {
		p.Note(key, err)
		return
	}
	for _, attachment := range result.Attachments {
		p.attach(attachment)
	}
	p.probeLinks(ctx, result.ContentLinks())
}
