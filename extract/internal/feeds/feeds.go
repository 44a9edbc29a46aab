// Package feeds reads RSS, Atom, JSON Feed, sitemaps and sitemap indexes as lists.
package feeds

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/records"
)

// FromJSON returns the list that a JSON Feed holds, or false for other JSON.
func FromJSON(value gjson.Result, address string) (document.Document, bool) {
	if !strings.Contains(value.Get("version").Str, "jsonfeed.org") {
		return document.Document{}, false
	}
	f := newFeed(address)
	f.describe("application/feed+json", unmarked(value.Get("title").Str), value.Get("language").Str, value.Get("home_page_url").Str)
	f.Next = f.base.Resolve(value.Get("next_url").Str)
	for _, item := range value.Get("items").Array() {
		address := cmp.Or(f.base.Resolve(cmp.Or(item.Get("url").Str, item.Get("external_url").Str)), f.absolute(item.Get("id").Str))
		modified := item.Get("date_modified").Str
		f.add(address, unmarked(item.Get("title").Str), cmp.Or(item.Get("date_published").Str, modified), modified)
		f.addText(address, cmp.Or(item.Get("content_html").Str, item.Get("content_text").Str), "")
	}
	return f.Document, true
}

// FromText returns the list that a sitemap in plain text holds, or false for a text that has anything but one URL a line.
func FromText(text, address string) (document.Document, bool) {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if isAbsolute(line) && !strings.ContainsAny(line, " \t") {
			lines = append(lines, line)
		} else if line != "" {
			return document.Document{}, false
		}
	}
	f := newFeed(address)
	f.MediaType = "text/plain"
	for _, line := range lines {
		f.add(f.base.Resolve(line), "", "", "")
	}
	return f.Document, len(f.Items) > 0
}

type feed struct {
	document.Document
	base *page.Page
	// bases holds the elements with an xml:base that have been resolved.
	bases map[*html.Node]*page.Page
	seen  map[string]bool
}

func newFeed(address string) *feed {
	return &feed{Document: document.Document{URL: address, PageType: document.List}, base: page.At(address), bases: map[*html.Node]*page.Page{}, seen: map[string]bool{}}
}

// describe takes in what a feed says of itself. Its site stands in for an unknown address.
func (f *feed) describe(mediaType, title, language, site string) {
	if f.URL == "" {
		f.base = page.At(site)
	}
	f.Lang, _, _ = strings.Cut(strings.ToLower(language), "-")
	f.MediaType, f.Title = mediaType, page.Squeeze(title)
}

// add makes an item. A page's last change is not its date, but a new one has the page read again.
func (f *feed) add(address, title, date, changed string) {
	if address == "" || f.seen[address] {
		return
	}
	item := document.Item{URL: address, Title: page.Squeeze(title)}
	item.Date, _ = fields.Date(date)
	if changed != "" {
		item.Fields = map[string][]string{"lastmod": {changed}}
	}
	f.seen[address], f.Items = true, append(f.Items, item)
}

// addText keeps the whole text of the item that was added last, for when its page cannot be had.
// A summary counts only when it is too long to be one.
func (f *feed) addText(address, content, summary string) {
	const longestSummary = 400
	if content == "" && lexicon.Size(summary) > longestSummary && !records.IsTeaser(summary) {
		content = summary
	}
	if content == "" || len(f.Items) == 0 || f.Items[len(f.Items)-1].URL != address {
		return
	}
	item := &f.Items[len(f.Items)-1]
	if item.Fields == nil {
		item.Fields = map[string][]string{}
	}
	item.Fields[records.TextField] = []string{records.Paragraphs(content)}
}

// absolute returns an id that is a web address, and "" for any other.
func (f *feed) absolute(id string) string {
	if !isAbsolute(id) {
		return ""
	}
	return f.base.Resolve(id)
}

func isAbsolute(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

// unmarked reads a title of no stated type, which many feeds write as escaped HTML.
func unmarked(title string) string {
	if strings.Contains(title, "</") {
		return textOfHTML(title)
	}
	return html.UnescapeString(title)
}

func textOfHTML(markup string) string {
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			text.Write(tokens.Text())
		default:
			if name, _ := tokens.TagName(); string(name) == "br" || string(name) == "p" {
				text.WriteByte(' ')
			}
		}
	}
}
