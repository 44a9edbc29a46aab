package feeds

import (
	"cmp"
	"iter"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/xmltree"
)

// FromXML returns the list that a feed or sitemap at an address holds, or false for other XML.
// Dates are the days as written, whatever their time zone.
func FromXML(root *html.Node, address string) (document.Document, bool) {
	top := xmltree.Top(root)
	if top == nil {
		return document.Document{}, false
	}
	f := newFeed(address)
	switch channel := child(top, "channel"); {
	case is(top, "rss"), is(top, "rdf") && channel != nil:
		f.readRSS(top, cmp.Or(channel, top))
	case is(top, "feed"):
		f.readAtom(top)
	case is(top, "urlset"), is(top, "sitemapindex"):
		f.readSitemap(top)
	default:
		return document.Document{}, false
	}
	return f.Document, true
}

func (f *feed) readRSS(top, channel *html.Node) {
	f.describe("application/rss+xml", unmarked(text(channel, "title")), text(channel, "language"), text(channel, "link"))
	f.Next = f.link(channel, "next")
	for _, parent := range []*html.Node{channel, top} { // RSS 1.0 has its items beside the channel
		for item := range children(parent, "item") {
			href := cmp.Or(text(item, "origlink"), text(item, "link"), f.link(item, "alternate"), permalink(item))
			f.add(f.baseAt(item).Resolve(href), unmarked(text(item, "title")), text(item, "pubdate", "date", "published", "updated"), text(item, "updated"))
			f.addText(f.baseAt(item).Resolve(href), text(item, "encoded", "full-text"), text(item, "description"))
		}
	}
}

func (f *feed) readAtom(top *html.Node) {
	f.describe("application/atom+xml", atomTitle(top), page.Attr(top, "xml:lang"), f.link(top, "alternate"))
	f.Next = cmp.Or(f.link(top, "next"), f.link(top, "prev-archive")) // RFC 5005
	for entry := range children(top, "entry") {
		content := cmp.Or(child(entry, "content"), entry)
		address := cmp.Or(f.link(entry, "alternate"), f.baseAt(content).Resolve(page.Attr(content, "src")), f.link(entry, "enclosure"), f.absolute(text(entry, "id")))
		f.add(address, atomTitle(entry), text(entry, "published", "issued", "updated", "modified"), text(entry, "updated", "modified"))
		f.addText(address, text(entry, "content"), text(entry, "summary"))
	}
}

func (f *feed) readSitemap(top *html.Node) {
	f.MediaType = "application/xml"
	for row := range top.ChildNodes() {
		news := cmp.Or(child(row, "news"), row)
		f.add(f.base.Resolve(text(row, "loc")), unmarked(text(news, "title")), text(news, "publication_date"), text(row, "lastmod"))
	}
}

// atomTitle reads a title as its type says (RFC 4287, 3.1). In XHTML the markup is the feed's own, and gone already.
func atomTitle(parent *html.Node) string {
	title := cmp.Or(child(parent, "title"), parent)
	if kind := page.Attr(title, "type"); kind == "html" || kind == "text/html" {
		return textOfHTML(text(parent, "title"))
	}
	return text(parent, "title")
}

// link returns the address of an Atom link; among several, that of a web page.
func (f *feed) link(parent *html.Node, relation string) (address string) {
	for n := range children(parent, "link") {
		if strings.TrimPrefix(cmp.Or(page.Attr(n, "rel"), "alternate"), "http://www.iana.org/assignments/relation/") != relation {
			continue
		}
		found := f.baseAt(n).Resolve(strings.TrimSpace(page.Attr(n, "href")))
		if kind := page.Attr(n, "type"); found != "" && (kind == "" || strings.Contains(kind, "html")) {
			return found
		}
		address = cmp.Or(address, found)
	}
	return address
}

// baseAt returns what an element's references resolve against: each xml:base in turn, from the outermost.
func (f *feed) baseAt(n *html.Node) *page.Page {
	if n == nil {
		return f.base
	}
	outer, own := f.baseAt(n.Parent), page.Attr(n, "xml:base")
	if own == "" {
		return outer
	}
	if f.bases[n] == nil {
		f.bases[n] = page.At(outer.Resolve(own))
	}
	return f.bases[n]
}

// permalink returns the address of an RSS item that has no link.
func permalink(item *html.Node) string {
	if guid := child(item, "guid"); guid != nil && page.Attr(guid, "isPermaLink") != "false" && isAbsolute(text(item, "guid")) {
		return text(item, "guid")
	}
	return cmp.Or(page.Attr(cmp.Or(child(item, "enclosure"), item), "url"), page.Attr(item, "rdf:about"))
}

// is compares an element's name whatever its prefix, but for Media RSS, whose titles are its pictures'.
func is(n *html.Node, name string) bool {
	return n.Type == html.ElementNode && strings.EqualFold(n.Data[strings.IndexByte(n.Data, ':')+1:], name) && !strings.HasPrefix(n.Data, "media:")
}

func children(parent *html.Node, name string) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for n := range parent.ChildNodes() {
			if is(n, name) && !yield(n) {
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
