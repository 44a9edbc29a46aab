package engine

import (
	"strings"

	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/page"
)

// Page returns the parsed page, or nil unless the input was HTML.
func (r *Reading) Page() *page.Page { return r.page }

// Links returns every HTTP link and frame of the page, absolute and once each,
// those of its menus included.
func (r *Reading) Links() []Link {
	p := r.page
	if p == nil {
		return nil
	}
	var links []Link
	index := map[string]int{}
	add := func(href, text string) {
		address := p.Resolve(strings.TrimSpace(href))
		if at, seen := index[address]; seen && links[at].Text == "" {
			links[at].Text = page.Squeeze(text)
		} else if !seen && address != "" {
			index[address] = len(links)
			links = append(links, Link{address, page.Squeeze(text)})
		}
	}
	for _, link := range p.Links {
		add(link.Href, p.TextOf(link.Element))
	}
	for _, frame := range p.Frames {
		node := p.Elements[frame].Node
		add(page.Attr(node, "src")+page.Attr(node, "data"), "")
	}
	return links
}

// Markdown returns the main content, without the title, with its headings,
// lists, tables and links.
func (r *Reading) Markdown() string {
	if r.page != nil && content.Text(r.page, r.keep) == r.Text {
		return content.Markdown(r.page, r.keep)
	}
	// The text came from a file or a rule, and has no markup.
	var paragraphs []string
	for line := range strings.Lines(r.Text) {
		paragraphs = append(paragraphs, content.Escape(strings.TrimSpace(line))+"\n")
	}
	return strings.Join(paragraphs, "\n")
}
