package script

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/extract/records"
)

const maxHandlers = 500

var (
	// addressLike is the value of a custom attribute that holds a link's target.
	addressLike = pattern.New(`^(https?://|\.{0,2}/)[^\s<>]+$|^[\w/-]+\.[a-z]?html?(\?\S*)?$`)
	// takesArgument is a call that names a page or an item, unlike closeWindow().
	takesArgument = pattern.New(`(?i)\(\s*['"]?[\w/.]|page|next`)
)

// resolveLinks gives an href to each element that leads somewhere only by
// script, by running its handler and seeing where it goes.
func (r *run) resolveLinks() {
	var scripted []*html.Node
	for node := range r.page.Root.Descendants() {
		mayLead := node.DataAtom == atom.A || engine.Attr(node, "onclick") != "" || RowAddress(node) != ""
		if mayLead && !engine.Navigates(engine.Attr(node, "href")) && len(scripted) < maxHandlers {
			scripted = append(scripted, node)
		}
	}
	r.frozen = true
	for _, node := range scripted {
		if target := r.targetOf(node); target != "" && target != r.page.URL {
			link(node, target)
			r.changed = true
		}
	}
}

func (r *run) targetOf(node *html.Node) string {
	code := engine.Attr(node, "onclick")
	if scheme, rest, _ := strings.Cut(strings.TrimSpace(engine.Attr(node, "href")), ":"); code == "" && strings.EqualFold(scheme, "javascript") {
		code = rest
		if strings.Contains(rest, "%") {
			if plain, err := url.PathUnescape(rest); err == nil {
				code = plain
			}
		}
	}
	r.destination = ""
	if strings.ContainsAny(code, "(=") && !strings.HasPrefix(code, "void") {
		r.attempt(func() error { return r.hook("click", r.id(node), code) }, takesArgument.MatchString(code))
	}
	for _, a := range node.Attr {
		if r.destination == "" && node.DataAtom == atom.A && addressLike.MatchString(a.Val) {
			return r.page.Resolve(a.Val)
		}
	}
	if r.destination == "" && RowAddress(node) != "" {
		return r.page.Resolve(RowAddress(node))
	}
	return r.destination
}

// RowAddress returns the address that a table's row or a list's item keeps for a script, or "".
func RowAddress(node *html.Node) string {
	if node.DataAtom != atom.Tr && node.DataAtom != atom.Li {
		return ""
	}
	return cmp.Or(engine.Attr(node, "data-href"), engine.Attr(node, "data-url"), engine.Attr(node, "data-link"))
}

// link makes an element lead to target, through an anchor around its content if it is none.
func link(node *html.Node, target string) {
	switch node.DataAtom {
	case atom.A:
	case atom.Tr:
		for cell := range node.ChildNodes() {
			if cell.DataAtom == atom.Td {
				link(cell, target)
			}
		}
		return
	case atom.Input, atom.Button, atom.Img:
		label := engine.Attr(node, "value") + engine.Attr(node, "alt")
		node.Data, node.DataAtom = "a", atom.A
		if node.FirstChild == nil {
			node.AppendChild(&html.Node{Type: html.TextNode, Data: label})
		}
	default:
		for inner := range node.Descendants() {
			if inner.DataAtom == atom.A {
				if !engine.Navigates(engine.Attr(inner, "href")) {
					setAttr(inner, "href", target)
				}
				return
			}
		}
		if isVoid(node) {
			return
		}
		anchor := &html.Node{Type: html.ElementNode, Data: "a", DataAtom: atom.A}
		for child := node.FirstChild; child != nil; child = node.FirstChild {
			node.RemoveChild(child)
			anchor.AppendChild(child)
		}
		node.AppendChild(anchor)
		node = anchor
	}
	setAttr(node, "href", target)
}

var (
	pagerWords   = engine.Table("pager")
	controlClass = pattern.New(`(?i)load-?_?more|infinite|(pag\w*|btn)[-_]next`)
)

func hasControl(root *html.Node) bool {
	for node := range root.Descendants() {
		control := node
		if node.Type == html.TextNode && len(node.Data) < 200 {
			if word := pagerWords()[engine.Fold(node.Data)]; word != "next" && word != "load" {
				continue
			}
			control = node.Parent
		} else if !controlClass.MatchString(engine.Attr(node, "class")+engine.Attr(node, "id")) && pagerWords()[engine.Fold(engine.Attr(node, "value"))] != "next" {
			continue
		}
		live := true
		for _, n := range []*html.Node{control, control.Parent} {
			live = live && n != nil && !engine.Navigates(engine.Attr(n, "href")) && !strings.Contains(strings.ToLower(engine.Attr(n, "class")), "disabled")
		}
		if live {
			return true
		}
	}
	return false
}

// readIslands finds the page's best list of records, in data blocks and in the scripts' variables.
func (r *run) readIslands() {
	islands := []string{r.callHook("data").String()}
	for _, node := range r.page.Scripts {
		if kind := engine.Attr(node, "type"); strings.HasSuffix(kind, "xml") || strings.HasSuffix(kind, "/json") {
			islands = append(islands, engine.NodeText(node))
		}
	}
	const fewest = 2
	for _, island := range islands {
		if found := records.Find([]byte(island), records.Options{Base: r.page.URL}); len(found.Items) >= max(fewest, len(r.outcome.Items)) {
			r.outcome.Items, r.outcome.Next = found.Items, found.Next
		}
	}
}
