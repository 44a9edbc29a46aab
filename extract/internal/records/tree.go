package records

import (
	"bytes"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/decode"
	"github.com/actalib/acta/extract/internal/xmltree"
	"github.com/actalib/acta/extract/pattern"
)

// node is a value of JSON or an element of XML. An array's members bear its name.
type node struct {
	name, value string
	children    []*node
}

var (
	callback = pattern.New(`^(/\*\*/\s*)?([\w$.]*\s*\(|var\s+\w+\s*=)\s*`)
	xmlRoot  = pattern.New(`^(?:<\?xml[^>]*>\s*)?<(\w+)`)
	htmlRoot = pattern.New(`(?i)^(<!--[\s\S]*?-->\s*)*<(!doctype html|(html|body|div|ul|ol|li|table|tbody|tr|dl|dd|dt|p|a|span|section|article|style|script|link|meta|form|input|h\d)[\s>])`)
)

// IsData reports whether a reply is JSON or XML rather than a web page.
func IsData(reply []byte) bool {
	head := bytes.TrimLeft(reply[:min(len(reply), 1024)], "\ufeff \t\r\n")
	if root := xmlRoot.Regexp().FindSubmatch(head); root != nil {
		return atom.Lookup(bytes.ToLower(root[1])) == 0 || string(root[1]) == "data"
	}
	return bytes.HasPrefix(head, []byte("{")) || bytes.HasPrefix(head, []byte("["))
}

// parse returns the tree of a JSON, JSONP or XML reply, or else the reply as markup.
func parse(reply []byte, contentType string) (root *node, markup string) {
	text, _ := decode.Text(reply, contentType) // a garbled list is still worth its addresses
	text = strings.TrimSpace(text)
	switch {
	case htmlRoot.MatchString(text[:min(len(text), 1024)]):
		return new(node), text
	case strings.HasPrefix(text, "<"):
		if strings.HasPrefix(text, "<?xml") {
			_, text, _ = strings.Cut(text, ">")
		}
		parsed, err := xmltree.Parse([]byte("<reply>"+text+"</reply>"), "") // the rows may have no root
		if err != nil {
			return new(node), ""
		}
		return nodeOf(parsed.Root, 0), ""
	}
	text = text[len(callback.FindString(text[:min(len(text), 200)])):]
	return fromJSON(text, 0), ""
}

// maxQuoting is how often JSON may stand inside a string of JSON.
const maxQuoting = 3

func fromJSON(text string, quoted int) *node {
	tree, _ := xmltree.FromJSON(gjson.Parse(text)) // the rows within the limits are read
	return nodeOf(tree, quoted+1)
}

// nodeOf makes attributes children, and drops the prefixes of names.
func nodeOf(element *html.Node, quoted int) *node {
	local := func(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
	n := &node{name: local(element.Data)}
	for _, a := range element.Attr {
		n.children = append(n.children, &node{name: local(a.Key), value: a.Val})
	}
	for child := range element.ChildNodes() {
		if child.Type == html.ElementNode {
			n.children = append(n.children, nodeOf(child, quoted))
		} else if child.Type == html.TextNode && n.value == "" {
			n.value = strings.TrimSpace(child.Data)
		}
	}
	if quoted > 0 && quoted <= maxQuoting && strings.HasPrefix(n.value, `{"`) {
		if inner := fromJSON(n.value, quoted).children; len(inner) == 1 {
			n.value, n.children = "", inner[0].children
		}
	}
	return n
}

func (n *node) leaves() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.visit(yield) }
}

func (n *node) visit(yield func(*node) bool) bool {
	for _, child := range n.children {
		if !child.visit(yield) {
			return false
		}
	}
	return n.value == "" || yield(n)
}

// groups returns every set of like-named siblings that have values of their own.
func (n *node) groups() (all [][]record) {
	index := map[string]int{}
	for _, child := range n.children {
		if len(child.children) == 0 {
			continue
		}
		if _, ok := index[child.name]; !ok {
			index[child.name], all = len(all), append(all, nil)
		}
		r := record{}
		child.flatten(r, "")
		all[index[child.name]] = append(all[index[child.name]], r)
	}
	for _, child := range n.children {
		all = append(all, child.groups()...)
	}
	return all
}

// flatten gives a record its node's values, and those one level below as "outer.inner".
func (n *node) flatten(r record, prefix string) {
	for _, child := range n.children {
		if name := prefix + child.name; child.value != "" && r[name] == "" {
			r[name] = child.value
		}
		if prefix == "" {
			child.flatten(r, child.name+".")
		}
	}
}
