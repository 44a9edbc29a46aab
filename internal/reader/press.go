package reader

import (
	"context"
	"fmt"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/weburl"
)

// This file gets the files that have no address.

// pressLinks attaches the files that only a press on their link gives, as by a posted form.
func (p *Pass) pressLinks(ctx context.Context, page *Page, links []engine.ContentLink) {
	var wanted []engine.ContentLink
	for _, link := range links {
		isResolved := slices.ContainsFunc(p.reading.Attachments, func(a document.Attachment) bool { return a.Name == link.Text })
		if link.URL == "" && link.NamesFile && !isResolved {
			wanted = append(wanted, link)
		}
	}
	wanted = wanted[:min(len(wanted), maxProbes)]
	keyOf := func(n int) string { return fmt.Sprintf("%s#file-%d", weburl.Served(page.Response.URL), n+1) }
	if len(wanted) > 0 && p.live {
		err := p.Browse(ctx, page, func(tab *Tab) error {
			for n, link := range wanted {
				view, err := tab.PressElement(link.XPath)
				if err != nil {
					return err
				}
				for _, exchange := range view.Exchanges {
					if isDownload(exchange.Response) {
						file := p.Derive(keyOf(n), exchange.Response.URL, "", exchange.Response.Body)
						file.Header = exchange.Response.Header
					}
				}
			}
			return nil
		})
		if err != nil {
			p.Note(keyOf(0), missedError{fmt.Errorf("the file %q comes only by a press: %w", wanted[0].Text, err)})
		}
	}
	for n, link := range wanted {
		if earlier := p.Earlier[keyOf(n)]; earlier != nil && p.Parts[keyOf(n)] == nil {
			p.keep(keyOf(n), earlier)
		}
		if !p.live { // an earlier capture is given what could not be had then
			_, _ = p.fetch(ctx, keyOf(n))
		}
		if p.Parts[keyOf(n)] != nil {
			p.attach(document.Attachment{URL: keyOf(n), Name: link.Text})
		}
	}
}
