package harvest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// leads are the tasks that a page gives.
type leads struct {
	// sheet holds its rows, and how its list goes on, with their addresses in canonical form.
	sheet paging.Sheet
	// problems names the addresses that are too long to follow.
	problems []reader.Problem

	// The rest is set only in a whole site.
	links []engine.Link
	// guess is where the site may keep its sitemap.
	guess string
	// attached holds the files and frames that belong to the page.
	attached []string
	// words stands for what the page says; hasSubstance is set when that is a document worth a crawl's while.
	words        ident.Key
	hasSubstance bool
	// dayWords is set for a page whose title is a day's, and stands for what it says besides that day.
	dayWords ident.Key
	// isMadeUp is set for a page of a calendar that has a text for any day.
	isMadeUp bool
	isList   bool
	// next is the following page of the list that the page is, or "".
	next string

	// session is the parameter, if any, with which the page's links name the visitor.
	session string
}

// canonical returns "" for what is no web address, and notes one that is too long to follow.
func (l *leads) canonical(address string) string {
	canonical, err := weburl.Canonical(address)
	if errors.Is(err, weburl.ErrTooLong) {
		l.problems = append(l.problems, reader.Problem{Key: fmt.Sprintf("%.80s…", address), Err: weburl.ErrTooLong})
	}
	if l.session == "" {
		return canonical
	}
	return weburl.Without(canonical, func(parameter string) bool { return parameter == l.session })
}

func listLeads(p *page) leads {
	l := leads{sheet: *p.sheet}
	addresses := make([]string, len(p.sheet.Rows))
	for i, row := range p.sheet.Rows {
		addresses[i] = row.URL
	}
	if parsed := p.Page(); parsed != nil {
		addresses = addresses[:0]
		for _, link := range parsed.Links {
			addresses = append(addresses, link.Href)
		}
		slices.Sort(addresses)
	}
	l.session = weburl.SessionIn(slices.Compact(addresses))

	l.sheet.Rows, l.sheet.Branches = nil, nil
	for _, row := range p.sheet.Rows {
		row.URL = l.canonical(row.URL)
		if row.URL != "" {
			l.sheet.Rows = append(l.sheet.Rows, row)
		}
	}
	for _, branch := range p.sheet.Branches {
		if address := l.canonical(branch); address != "" {
			l.sheet.Branches = append(l.sheet.Branches, address)
		}
	}
	if next := l.sheet.Next; next != nil && next.Cursor.Template == nil {
		next.Key = l.canonical(next.Key)
		next.Request.URL = next.Key
		if next.Key == "" {
			l.sheet.Next = nil
		}
	}
	return l
}

func (v *visit) siteLeads(ctx context.Context, p *page) leads {
	l := listLeads(p)
	l.words = standin.WordsKey(p.Title + "\n" + p.Text)
	l.dayWords = dayWordsOf(p)
	l.words = cmp.Or(l.dayWords, l.words)
	l.isList = p.PageType == document.List
	l.hasSubstance = p.PageType == document.Detail && hasSubstance(p)
	l.isMadeUp = l.hasSubstance && v.isMadeUp(ctx, p)
	if l.isMadeUp {
		l.words, l.hasSubstance = madeUpWords, false
	}

	if l.isList && hasDatedRows(p) {
		l.next = l.canonical(p.Next)
	}

	links := []engine.Link{{URL: p.Next}}
	for _, branch := range l.sheet.Branches {
		links = append(links, engine.Link{URL: branch})
	}
	for _, link := range p.Links() {
		// On a page that is whole as served, a route is an anchor, such as a tab's.
		if p.Rendered || weburl.Served(link.URL) != p.opened.Response.URL {
			links = append(links, link)
		}
	}
	if v.isStart(v.task.Key) {
		links = append(links, v.sitemaps(ctx, p.opened.Response.URL, &l)...)
	}
	l.links = slices.DeleteFunc(links, func(link engine.Link) bool { return link.URL == "" || v.met.Contains(link.URL) || isAsset(link.URL) })

	if p.PageType == document.Detail {
		for _, attachment := range p.Attachments {
			l.attached = append(l.attached, l.canonical(attachment.URL))
		}
		l.attached = slices.DeleteFunc(append(l.attached, l.canonical(p.Frame)), func(address string) bool { return address == "" || address == v.task.Key })
	}
	return l
}

// sitemaps returns those that a site's robots.txt names. With none, the usual place is worth a guess.
func (v *visit) sitemaps(ctx context.Context, home string, l *leads) (links []engine.Link) {
	for _, sitemap := range v.client.Sitemaps(ctx, home, v.policy) {
		if v.inScope(sitemap) || weburl.Host(sitemap) == weburl.Host(home) {
			links = append(links, engine.Link{URL: sitemap})
		} else if address := l.canonical(sitemap); address != "" { // as a row, it is reported
			l.sheet.Rows = append(l.sheet.Rows, document.Item{URL: address})
		}
	}
	if len(links) == 0 {
		l.guess = weburl.Origin(home) + "/sitemap.xml"
	}
	return links
}
