package rules

import (
	"slices"
	"sort"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/xmltree"
)

// Page is what rules read. It is not safe for concurrent use.
type Page struct {
	// Page is laid out only for HTML; for XML and JSON, Root is the tree and the rest is empty.
	*engine.Page
	IsJSON bool
	// Automatic is what automatic extraction has found.
	Automatic document.Document
	// Calendar reads the dates that leave something open.
	Calendar engine.Calendar

	indexes map[*html.Node]int
	lookups int
	linked  []*html.Node
}

// ElementOf returns a node's index in Elements, or 0 when it is not laid out.
func (p *Page) ElementOf(n *html.Node) int {
	const worthAMap = 32
	p.lookups++
	if p.lookups < worthAMap {
		for i := range p.Elements {
			if p.Elements[i].Node == n {
				return i
			}
		}
		return 0
	}
	if p.indexes == nil {
		p.indexes = make(map[*html.Node]int, len(p.Elements))
		for i := range p.Elements {
			p.indexes[p.Elements[i].Node] = i
		}
	}
	return p.indexes[n]
}

// RunAt returns the index of the first run that ends after an offset of Text.
func (p *Page) RunAt(offset int) int {
	return sort.Search(len(p.Runs), func(i int) bool { return p.Runs[i].Stop > offset })
}

// BlockAt returns the index of the first block that ends after an offset of Text.
func (p *Page) BlockAt(offset int) int {
	return sort.Search(len(p.Blocks), func(i int) bool { return p.Blocks[i].Start+len(p.Blocks[i].Text) > offset })
}

// LinkedData returns the top elements of the page's JSON-LD.
func (p *Page) LinkedData() []*html.Node {
	if p.linked == nil {
		p.linked = []*html.Node{}
		for _, script := range p.Scripts {
			if script.FirstChild != nil && strings.Contains(engine.Attr(script, "type"), "ld+json") {
				p.linked = append(p.linked, jsonIn(script.FirstChild.Data)...)
			}
		}
	}
	return p.linked
}

// jsonIn returns the top element of the JSON that a text holds, perhaps after "var x =".
func jsonIn(text string) []*html.Node {
	if at := strings.IndexAny(text, "{["); at >= 0 {
		root, _ := xmltree.FromJSON(gjson.Parse(text[at:])) // a rule that reaches past the limit matches nothing
		return slices.Collect(root.ChildNodes())
	}
	return nil
}

// Match is a value and where it stands.
type Match struct {
	Value string
	// Node is nil for an automatic value.
	engine.Node
	// Start and Stop bound it in Page.Text, when Stop is not 0.
	Start, Stop int
	// By is the selector that gave it.
	By *Selector
}

// Locate sets the bounds of a match of a laid-out element or text node.
func (p *Page) Locate(m *Match) {
	switch {
	case m.Stop != 0 || m.Attribute != 0:
	case m.Type == html.ElementNode:
		if e := p.ElementOf(m.Node.Node); e != 0 {
			m.Start, m.Stop = p.Elements[e].Start, p.Elements[e].Stop
		}
	case m.Type == html.TextNode && m.Parent != nil:
		e, text := &p.Elements[p.ElementOf(m.Parent)], engine.Squeeze(m.Data)
		if at := strings.Index(p.Text[e.Start:e.Stop], text); at >= 0 && e.Node == m.Parent {
			m.Start, m.Stop = e.Start+at, e.Start+at+len(text)
		}
	}
}

// textOf returns what a match shows a reader, one line a block.
func (p *Page) textOf(m *Match) string {
	if m.Type == html.DocumentNode && p.Text != "" {
		return p.Text
	}
	if m.Type == html.ElementNode {
		p.Locate(m)
	}
	switch {
	case m.Stop > m.Start:
		return p.Text[m.Start:m.Stop]
	case m.Attribute != 0:
	case m.DataAtom == atom.Meta:
		return engine.Attr(m.Node.Node, "content")
	case m.DataAtom == atom.Input:
		return engine.Attr(m.Node.Node, "value")
	case m.Stop != 0 && !p.Elements[p.ElementOf(m.Node.Node)].Hidden:
		return "" // it holds at most a script
	}
	if m.Type != html.ElementNode || m.Attribute != 0 || p.Text != "" || !p.IsJSON {
		return m.Text()
	}
	var lines []string
	for n := range m.Descendants() {
		if n.Type == html.TextNode {
			lines = append(lines, n.Data)
		}
	}
	return strings.Join(lines, "\n")
}

// linkOf returns the address that an element or the first link in it leads to, as written.
func (p *Page) linkOf(n *html.Node) string {
	if at := p.ElementOf(n); at != 0 {
		for _, link := range p.Links[p.Elements[at].FirstLink:p.Elements[at].EndLink] {
			if engine.Navigates(link.Href) {
				return link.Href
			}
		}
	}
	for ; n != nil; n = n.Parent {
		for _, name := range []string{"href", "src"} {
			if address := engine.Attr(n, name); address != "" {
				return address
			}
		}
	}
	return ""
}

// Where returns the absolute XPath of the match's element, or "".
func (m Match) Where() string {
	if m.Node.Node != nil && m.Type != html.ElementNode {
		return engine.XPath(m.Parent)
	}
	return engine.XPath(m.Node.Node)
}
