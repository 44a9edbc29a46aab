package xmltree

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Node is a node of a tree, or one of its attributes.
type Node struct {
	*html.Node
	// Attribute counts from 1 in Attr; 0 means the node itself.
	Attribute int
}

// Text returns the node's string value.
func (n Node) Text() string {
	if n.Attribute != 0 {
		return n.Attr[n.Attribute-1].Val
	}
	return Text(n.Node)
}

// name returns the name as written, or a processing instruction's target.
func (n Node) name() string {
	switch {
	case n.Attribute != 0:
		return n.Attr[n.Attribute-1].Key
	case n.Type == html.ElementNode:
		return n.Data
	case n.Type == html.RawNode:
		target, _, _ := strings.Cut(n.Data, " ")
		return target
	}
	return ""
}

func (n Node) localName() string { return n.name()[strings.IndexByte(n.name(), ':')+1:] }

func (n Node) namespace() string {
	if n.Attribute != 0 {
		return n.Attr[n.Attribute-1].Namespace
	}
	if isURI(n.Namespace) {
		return n.Namespace
	}
	return ""
}

// Contains reports whether inner is outer or lies within it.
func Contains(outer, inner *html.Node) bool {
	for inner != nil && inner != outer {
		inner = inner.Parent
	}
	return inner != nil
}

// After returns the node that comes next in document order once n's descendants
// are passed, or nil at the end of top, which may be nil.
func After(n, top *html.Node) *html.Node {
	for ; n != top && n != nil; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}

// Next returns the node that comes next in document order, or nil at the end of top.
func Next(n, top *html.Node) *html.Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	return After(n, top)
}

// Previous returns the node that comes before in document order, or nil.
func Previous(n *html.Node) *html.Node {
	if n.PrevSibling == nil {
		return n.Parent
	}
	for n = n.PrevSibling; n.LastChild != nil; {
		n = n.LastChild
	}
	return n
}

// inOrder sorts the nodes of one tree, and drops the repeats.
func inOrder(nodes []Node) []Node {
	if len(nodes) < 2 {
		return nodes
	}
	rank, top := make(map[*html.Node]int, len(nodes)), nodes[0].Node
	for _, n := range nodes {
		for rank[n.Node] = 0; top.Parent != nil && !Contains(top, n.Node); {
			top = top.Parent
		}
	}
	for n, ranked := top, 0; n != nil && ranked < len(rank); n = Next(n, top) {
		if _, wanted := rank[n]; wanted {
			rank[n], ranked = ranked, ranked+1
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(rank[a.Node]-rank[b.Node], a.Attribute-b.Attribute) })
	return slices.Compact(nodes)
}

// axis names a way to walk from a node.
type axis string

var axes = strings.Fields("child descendant descendant-or-self attribute self parent ancestor ancestor-or-self following-sibling preceding-sibling following preceding namespace")

func (a axis) isReverse() bool {
	return strings.HasPrefix(string(a), "ancestor") || strings.HasPrefix(string(a), "preceding")
}

// converges reports whether two walks that meet go on alike.
func (a axis) converges() bool {
	return a == "following" || strings.HasSuffix(string(a), "-sibling") || strings.HasPrefix(string(a), "ancestor")
}

// walk visits the nodes on the axis, nearest first, until visit returns false.
func (a axis) walk(from Node, visit func(Node) bool) {
	if (a == "self" || strings.HasSuffix(string(a), "-or-self")) && !visit(from) {
		return
	}
	along := func(n *html.Node, step func(*html.Node) *html.Node) {
		for n != nil && visit(Node{Node: n}) {
			n = step(n)
		}
	}
	parent, onAttribute := from.Parent, from.Attribute != 0
	if onAttribute {
		parent = from.Node
	}
	switch {
	case a == "parent":
		along(parent, func(*html.Node) *html.Node { return nil })
	case a == "ancestor", a == "ancestor-or-self":
		along(parent, func(n *html.Node) *html.Node { return n.Parent })
	case a == "following" && onAttribute:
		along(Next(from.Node, nil), func(n *html.Node) *html.Node { return Next(n, nil) })
	case a == "following":
		along(After(from.Node, nil), func(n *html.Node) *html.Node { return Next(n, nil) })
	case a == "preceding":
		for n, ancestor := Previous(from.Node), from.Parent; n != nil; n = Previous(n) {
			if n == ancestor {
				ancestor = n.Parent
			} else if !visit(Node{Node: n}) {
				return
			}
		}
	case onAttribute:
	case a == "child":
		along(from.FirstChild, func(n *html.Node) *html.Node { return n.NextSibling })
	case a == "descendant", a == "descendant-or-self":
		along(from.FirstChild, func(n *html.Node) *html.Node { return Next(n, from.Node) })
	case a == "following-sibling":
		along(from.NextSibling, func(n *html.Node) *html.Node { return n.NextSibling })
	case a == "preceding-sibling":
		along(from.PrevSibling, func(n *html.Node) *html.Node { return n.PrevSibling })
	case a == "attribute", a == "namespace":
		for i := range from.Attr {
			if _, declares := declaredPrefix(from.Attr[i].Key); declares == (a == "namespace") && !visit(Node{from.Node, i + 1}) {
				return
			}
		}
		if a == "namespace" && parent != nil {
			a.walk(Node{Node: parent}, visit)
		}
	}
}
