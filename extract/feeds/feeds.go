// Package feeds reads RSS, Atom, JSON Feed, sitemaps and sitemap indexes as lists.
package feeds

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/page"
	"github.com/actalib/acta/extract/xmltree"
)

// FromXML returns the list that a feed or sitemap at an address holds, or false for other XML.
// Dates are the days as written, whatever their time zone.
func FromXML(root *html.Node, address string) (document.Document, bool) {
	top := xmltree.Top(root)
	if top == nil {
		return document.Document{}, false
	}
	f := newFeed(address)
	switch localName(top) {
	case "rss", "rdf":
		channel := cmp.Or(child(top, "channel"), top)
		f.describe("application/rss+xml", text(channel, "title"), text(channel, "language"), link(channel, "next"), text(channel, "link"))
		for _, parent := range []*html.Node{channel, top} {
			for item := range children(parent, "item") {
				f.add(cmp.Or(text(item, "origlink"), text(item, "link"), link(item, "alternate"), permalink(item)), text(item, "title"), text(item, "pubdate", "date", "published", "updated"))
			}
		}
		return f.Document, localName(top) == "rss" || channel != top
	case "feed":
		f.describe("application/atom+xml", text(top, "title"), page.Attr(top, "xml:lang"), link(top, "next"), link(top, "alternate"))
		for entry := range children(top, "entry") {
			f.add(cmp.Or(link(entry, "alternate"), link(entry, "enclosure"), absolute(text(entry, "id"))), text(entry, "title"), text(entry, "published", "issued", "updated", "modified"))
		}
	case "urlset", "sitemapindex":
		f.MediaType = "application/xml"
		for row := range top.ChildNodes() {
			news := cmp.Or(child(row, "news"), row)
			f.add(text(row, "loc"), text(news, "title"), text(news, "publication_date"))
			// A page's last change is not its date, but a new one has the page read again.
			if changed := text(row, "lastmod"); changed != "" && f.last != nil {
				f.last.Fields = map[string][]string{"lastmod": {changed}}
			}
		}
	default:
		return document.Document{}, false
	}
	return f.Document, true
}

// FromJSON returns the list that a JSON Feed holds, or false for other JSON.
func FromJSON(value gjson.Result, address string) (document.Document, bool) {
	if !strings.Contains(value.Get("version").Str, "jsonfeed.org") {
		return document.Document{}, false
	}
	f := newFeed(address)
	f.describe("application/feed+json", value.Get("title").Str, value.Get("language").Str, value.Get("next_url").Str, value.Get("home_page_url").Str)
	for _, item := range value.Get("items").Array() {
		f.add(cmp.Or(item.Get("url").Str, item.Get("external_url").Str, absolute(item.Get("id").Str)), item.Get("title").Str, cmp.Or(item.Get("date_published").Str, item.Get("date_modified").Str))
	}
	return f.Document, true
}

type feed struct {
	document.Document
	base *page.Page
	seen map[string]bool
	// last is the item that add has just made, if it made one.
	last *document.Item
}

func newFeed(address string) *feed {
	return &feed{Document: document.Document{URL: address, PageType: document.List}, base: page.At(address), seen: map[string]bool{}}
}

func (f *feed) describe(mediaType, title, language, next, site string) {
	if f.URL == "" {
		f.base = page.At(site)
	}
	f.Lang, _, _ = strings.Cut(strings.ToLower(language), "-")
	f.MediaType, f.Title, f.Next = mediaType, plain(title), f.base.Resolve(next)
}

func (f *feed) add(href, title, date string) {
	address := f.base.Resolve(href)
	if f.last = nil; address == "" || f.seen[address] {
		return
	}
	day, _ := fields.Date(date)
	f.seen[address], f.Items = true, append(f.Items, document.Item{URL: address, Title: plain(title), Date: day})
	f.last = &f.Items[len(f.Items)-1]
}

// plain reads a title, which many feeds write as escaped HTML.
func plain(title string) string {
	if strings.Contains(title, "</") {
		if p, err := page.Parse([]byte(title), "", ""); err == nil {
			return page.Squeeze(p.Text)
		}
	}
	return page.Squeeze(html.UnescapeString(title))
}

func localName(n *html.Node) string {
	return strings.ToLower(n.Data[strings.IndexByte(n.Data, ':')+1:])
}

func children(parent *html.Node, name string) func(yield func(*html.Node) bool) {
	return func(yield func(*html.Node) bool) {
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode && localName(n) == name && !strings.HasPrefix(n.Data, "media:") && !yield(n) {
				return
			}
		}
	}
}

func child(parent *html.Node, name string) *html.Node {
	for n := range children(parent, name) {
		return n
	}
	return nil
}

// text returns that of the first named child that has any.
func text(parent *html.Node, names ...string) string {
	for _, name := range names {
		for n := range children(parent, name) {
			if value := strings.TrimSpace(xmltree.Text(n)); value != "" {
				return value
			}
		}
	}
	return ""
}

// link returns an Atom link, resolved against each xml:base above it.
func link(parent *html.Node, relation string) string {
	for n := range children(parent, "link") {
		href := strings.TrimSpace(page.Attr(n, "href"))
		if href == "" || cmp.Or(page.Attr(n, "rel"), "alternate") != relation {
			continue
		}
		for ; n != nil; n = n.Parent {
			if base := page.Attr(n, "xml:base"); absolute(base) != "" {
				return page.At(base).Resolve(href)
			} else if base != "" && absolute(href) == "" && href[0] != '/' {
				href = base[:strings.LastIndexByte(base, '/')+1] + href
			}
		}
		return href
	}
	return ""
}

// permalink returns the address of an RSS item that has no link.
func permalink(item *html.Node) string {
	if guid := child(item, "guid"); guid != nil && page.Attr(guid, "isPermaLink") != "false" && absolute(text(item, "guid")) != "" {
		return text(item, "guid")
	}
	return cmp.Or(page.Attr(cmp.Or(child(item, "enclosure"), item), "url"), page.Attr(item, "rdf:about"))
}

func absolute(address string) string {
	if strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") {
		return address
	}
	return ""
}
