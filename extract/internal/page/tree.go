package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxDepth bounds the tree's depth, and so the work for one tag. A page that
// goes deeper, as one with unclosed tags may, continues at half of it.
const maxDepth = 512

// maxNodesAhead bounds what is allocated on a guess.
const maxNodesAhead = 16 << 10

// builder makes a tree by the rules that browsers follow, except that it does
// not reopen misnested bold or link tags. It stands in for html.Parse, which
// refuses pages deeper than 512 and alone takes as long as all of extraction.
type builder struct {
	document, root, head, body *html.Node
	// open holds the open elements below html.
	open []*html.Node
	// paragraphs counts the open p elements, to spare most searches for one.
	paragraphs int
	// noscripts counts those read as markup; each costs a look ahead.
	noscripts int
	inForm    bool
	// parts counts nodes and attributes, and lines, each of which may be a block.
	parts int

	// Nodes and attributes are cut from larger allocations.
	nodes      []html.Node
	attributes []html.Attribute
}

func buildTree(source string) (*html.Node, error) {
	b := builder{document: &html.Node{Type: html.DocumentNode}, parts: strings.Count(source, "\n")}
	// Most pages have a little more than one node for each tag.
	b.nodes = make([]html.Node, min(strings.Count(source, "<"), maxNodesAhead))
	b.root, b.head, b.body = b.element(atom.Html), b.element(atom.Head), b.element(atom.Body)
	b.document.AppendChild(b.root)
	b.root.AppendChild(b.head)
	b.root.AppendChild(b.body)
	b.scan(source)
	if b.parts > MaxParts {
		return nil, ErrTooManyParts
	}
	return b.document, nil
}

func (b *builder) node() *html.Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]html.Node, min(b.parts+4, 128))
	}
	n := &b.nodes[0]
	b.nodes, b.parts = b.nodes[1:], b.parts+1
	return n
}

func (b *builder) element(tag atom.Atom) *html.Node {
	n := b.node()
	n.Type, n.DataAtom, n.Data = html.ElementNode, tag, tag.String()
	return n
}

func (b *builder) top() *html.Node {
	if len(b.open) == 0 {
		return b.head
	}
	return b.open[len(b.open)-1]
}

func (b *builder) push(n *html.Node) {
	if len(b.open) == maxDepth {
		b.closeFrom(maxDepth / 2)
	}
	b.attach(n)
	b.open = append(b.open, n)
	if n.DataAtom == atom.P {
		b.paragraphs++
	}
}

// closeFrom closes open[i] and all within it. It does nothing for -1.
func (b *builder) closeFrom(i int) {
	if i < 0 {
		return
	}
	for _, n := range b.open[i:] {
		if n.DataAtom == atom.P {
			b.paragraphs--
		}
	}
	b.open = b.open[:i]
}

// find returns the innermost open element that is wanted, or -1 if a bound comes first.
func (b *builder) find(wanted func(*html.Node) bool, bound class) int {
	for i, n := range slices.Backward(b.open) {
		if wanted(n) {
			return i
		}
		if classOf(n.DataAtom)&bound != 0 {
			break
		}
	}
	return -1
}

func (b *builder) findTag(tag atom.Atom, bound class) int {
	return b.find(func(n *html.Node) bool { return n.DataAtom == tag }, bound)
}

func (b *builder) findClass(wanted, bound class) int {
	return b.find(func(n *html.Node) bool { return classOf(n.DataAtom)&wanted != 0 }, bound)
}

// attach adds a node to the open element. What has no place between a table's cells goes before the table.
func (b *builder) attach(n *html.Node) {
	parent := b.top()
	stray := classOf(parent.DataAtom)&tableFrame != 0 && classOf(n.DataAtom)&(tablePart|inTable) == 0 && (n.Type != html.TextNode || strings.TrimSpace(n.Data) != "")
	if stray {
		if table := b.findTag(atom.Table, 0); table >= 0 {
			b.open[table].Parent.InsertBefore(n, b.open[table])
			return
		}
	}
	parent.AppendChild(n)
}

func (b *builder) startBody() {
	if len(b.open) == 0 || b.open[0] != b.body {
		b.open = append(b.open[:0], b.body)
	}
}

func (b *builder) text(text string) {
	if len(b.open) == 0 {
		if strings.TrimSpace(text) == "" {
			return
		}
		b.startBody()
	}
	parent := b.top()
	if parent.FirstChild == nil && (parent.DataAtom == atom.Pre || parent.DataAtom == atom.Textarea) {
		text = strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
	}
	// Text on both sides of an ignored tag is one node, while joining is cheap.
	if last := parent.LastChild; last != nil && last.Type == html.TextNode && len(last.Data) < 1024 && classOf(parent.DataAtom)&tableFrame == 0 {
		last.Data += text
		return
	}
	n := b.node()
	n.Type, n.Data = html.TextNode, text
	b.attach(n)
}

func (b *builder) start(n *html.Node, selfClosing bool) {
	tag, kind := n.DataAtom, classOf(n.DataAtom)
	for b.top().Namespace != "" && kind&(closesP|formatting|tablePart) != 0 && tag != atom.A && b.top().Data != "foreignobject" {
		b.closeFrom(len(b.open) - 1)
	}
	n.Namespace = b.top().Namespace
	if tag == atom.Svg || tag == atom.Math {
		n.Namespace = n.Data
	}
	inTemplate := len(b.open) > 0 && b.open[0].DataAtom == atom.Template
	if kind&inHead == 0 && tag != atom.Html && tag != atom.Head && !inTemplate {
		b.startBody()
	}
	switch {
	case n.Namespace != "":
	case !b.makeRoom(n, kind):
		return
	}
	isFormInTable := tag == atom.Form && classOf(b.top().DataAtom)&tableFrame != 0
	if kind&void != 0 || selfClosing && n.Namespace != "" || isFormInTable {
		b.attach(n)
	} else {
		b.push(n)
	}
}

// makeRoom closes and opens what a start tag implies, and reports whether the tag counts.
func (b *builder) makeRoom(n *html.Node, kind class) bool {
	if kind&tablePart != 0 {
		return b.makeRoomInTable(n.DataAtom)
	}
	switch n.DataAtom {
	case atom.Html, atom.Body:
		target := b.root
		if n.DataAtom == atom.Body {
			target = b.body
		}
		if len(target.Attr) == 0 {
			target.Attr = n.Attr
		}
		return false
	case atom.Head:
		return false
	case atom.Form:
		if b.inForm {
			return false
		}
		b.inForm = true
	case atom.Li:
		b.closeFrom(b.findTag(atom.Li, itemBound))
	case atom.Dd, atom.Dt:
		b.closeFrom(b.find(func(n *html.Node) bool { return n.DataAtom == atom.Dd || n.DataAtom == atom.Dt }, itemBound))
	case atom.A:
		b.endFormatting(atom.A)
	case atom.Option, atom.Optgroup:
		b.closeFrom(b.findTag(atom.Option, special))
	case atom.Button, atom.Select:
		b.closeFrom(b.findTag(n.DataAtom, scope))
	case atom.Table:
		b.closeFrom(b.findTag(atom.Table, scope))
	}
	if kind&closesP != 0 && b.paragraphs > 0 {
		b.closeFrom(b.findTag(atom.P, scope))
	}
	if kind&heading != 0 && classOf(b.top().DataAtom)&heading != 0 {
		b.closeFrom(len(b.open) - 1)
	}
	return true
}

func (b *builder) makeRoomInTable(tag atom.Atom) bool {
	table := b.findTag(atom.Table, 0)
	if table < 0 {
		return false
	}
	// descend goes one level below the table, opening the element if the page left it out.
	level := table + 1
	descend := func(implied atom.Atom, fits bool) {
		if level >= len(b.open) || classOf(b.open[level].DataAtom)&tableFrame == 0 || !fits && b.open[level].DataAtom != implied {
			b.closeFrom(min(level, len(b.open)))
			b.push(b.element(implied))
			level = len(b.open) - 1
		}
		level++
	}
	switch tag {
	case atom.Col:
		return b.top().DataAtom == atom.Colgroup
	case atom.Tr:
		descend(atom.Tbody, true)
	case atom.Td, atom.Th:
		descend(atom.Tbody, true)
		descend(atom.Tr, false)
	}
	b.closeFrom(level)
	return true
}

func (b *builder) end(tag atom.Atom, name string) {
	switch kind := classOf(tag); {
	case tag == atom.Html || tag == atom.Body || tag == atom.Head:
	case tag == atom.Form:
		b.inForm = false
		b.lift(b.findTag(tag, scope))
	case tag != 0 && b.top().DataAtom == tag && len(b.open) > 0:
		b.closeFrom(len(b.open) - 1)
	case tag == atom.Br, tag == atom.P && b.findTag(tag, scope) < 0:
		b.startBody()
		b.attach(b.element(tag))
	case tag == atom.Table || tag == atom.Template:
		b.closeFrom(b.findTag(tag, 0))
	case kind&tablePart != 0:
		b.closeFrom(b.findTag(tag, table))
	case kind&heading != 0:
		b.closeFrom(b.findClass(heading, scope))
	case tag == atom.Li:
		b.closeFrom(b.findTag(tag, scope|list))
	case kind&special != 0:
		b.closeFrom(b.findTag(tag, scope))
	case kind&formatting != 0:
		b.endFormatting(tag)
	default:
		b.closeFrom(b.find(func(n *html.Node) bool { return n.Data == name }, special))
	}
}

// endFormatting closes a tag such as b or a, but not the blocks that were opened inside it.
func (b *builder) endFormatting(tag atom.Atom) {
	if i := b.findTag(tag, special); i >= 0 {
		b.closeFrom(i)
	} else {
		b.lift(b.findTag(tag, scope))
	}
}

// lift closes open[i] alone. It does nothing for -1.
func (b *builder) lift(i int) {
	if i >= 0 {
		b.open = slices.Delete(b.open, i, i+1)
	}
}
