package reader

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/script"
	"github.com/actalib/acta/internal/weburl"
)

// This file gets the files whose links a page's scripts ask the server for.

// lateKey follows a page's URL in the key of the rendering that has those links.
const lateKey = "#late-files"

// attachLateFiles shows an article in the browser for its files alone. The text stays as it was served.
func (p *Pass) attachLateFiles(ctx context.Context, page *Page) {
	key := weburl.Served(page.Response.URL) + lateKey
	if page.Built || !p.hasLateFiles(ctx, page, key) {
		return
	}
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

// hasLateFiles reports whether a page is worth the browser: its script speaks of files, or the server's reply to it does.
func (p *Pass) hasLateFiles(ctx context.Context, page *Page, key string) bool {
	found := page.InlineLateLinks()
	if found == engine.LateFiles || p.Parts[key] != nil || p.Earlier[key] != nil {
		return true
	}
	if !p.live { // an earlier capture is given what could not be had then
		return p.load != nil && (found != engine.NoLateLinks || len(page.FillingScripts()) > 0)
	}
	// Most such scripts bring related articles or comments, and a few pages show that.
	shape := lateKey + linkShape(page.Response.URL)
	if p.Probes.givesPages(shape, pagesPerGuess) {
		return false
	}
	filler := ""
	if found == engine.NoLateLinks {
		filler, found = p.externalFiller(ctx, page)
	}
	if found != engine.SomeLateLinks {
		return found == engine.LateFiles
	}
	hasFiles := p.replyQuotesFile(ctx, page, filler)
	p.Probes.count(shape, hasFiles)
	return hasFiles
}

// maxFillers is how many of a page's external scripts are looked into.
const maxFillers = 5

// externalFiller returns the site's own script that fills a box of the page, and with what. It keeps nothing that it loads.
func (p *Pass) externalFiller(ctx context.Context, page *Page) (address string, found engine.LateLinks) {
	addresses := slices.DeleteFunc(page.FillingScripts(), func(address string) bool {
		return address == "" || !p.isOwn(address) || script.IsLibrary(address)
	})
	for _, address := range addresses[max(len(addresses)-maxFillers, 0):] { // a page's own come after those that they need
		shape := lateKey + address
		if p.Probes.givesPages(shape, pagesPerGuess) {
			continue
		}
		if response, err := p.loadScript(ctx, raw.Request{URL: address}); err == nil {
			found = page.LateLinksBy(string(response.Body))
		}
		p.Probes.count(shape, found != engine.NoLateLinks)
		if found != engine.NoLateLinks {
			return address, found
		}
	}
	return "", engine.NoLateLinks
}

// replyQuotesFile runs the page's scripts with no browser, and sends the site the requests that they make.
func (p *Pass) replyQuotesFile(ctx context.Context, page *Page, filler string) bool {
	in := p.input(page.Response)
	before := maps.Clone(p.Parts)
	defer func() { p.Parts = before }()
	outcome, err := sandbox.RunScripts(ctx, script.Page{Body: in.Body, URL: in.URL, ContentType: in.ContentType, Wanted: filler},
		func(address string) (string, error) { return p.scriptAt(ctx, address) })
	if err != nil {
		return false
	}
	return slices.ContainsFunc(outcome.Asked, func(address string) bool {
		if !p.isOwn(address) {
			return false
		}
		reply, err := p.load(ctx, raw.Request{URL: address, From: in.URL})
		return err == nil && engine.QuotesFile(reply.Body)
	})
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
