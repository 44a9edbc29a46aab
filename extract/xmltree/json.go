package xmltree

import (
	"bytes"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// Member names the elements of an array that has no name of its own.
const Member = "_"

var callback = lazy(`^[\w$.]+\s*\(\s*[\[{]`)

// JSON returns the object or array in a JSON or JSONP body, if that is what it is.
func JSON(body []byte) (gjson.Result, bool) {
	body = bytes.Trim(body, "\ufeff \t\r\n;")
	if len(body) == 0 || body[0] == '<' {
		return gjson.Result{}, false
	}
	if opening := callback().Find(body[:min(len(body), 200)]); opening != nil {
		body = bytes.TrimSuffix(body[len(opening)-1:], []byte(")"))
	}
	if body[0] != '{' && body[0] != '[' || !gjson.ValidBytes(body) {
		return gjson.Result{}, false
	}
	return gjson.ParseBytes(body), true
}

// FromJSON returns a tree whose top element is "json". A key becomes an
// element, which an array repeats. Nulls, and what is nested past 32 levels, are left out.
func FromJSON(value gjson.Result) *html.Node {
	root := &html.Node{Type: html.DocumentNode}
	addJSON(root, "json", value, 0)
	return root
}

// repeated marks, in Namespace, the elements that come from an array.
const repeated = "array"

// IsRepeated reports whether an element stands for a member of a JSON array.
func IsRepeated(n *html.Node) bool { return n.Namespace == repeated }

func addJSON(parent *html.Node, name string, value gjson.Result, depth int) {
	const deepest = 32
	if value.Type == gjson.Null || depth > deepest {
		return
	}
	n := &html.Node{Type: html.ElementNode, Data: name}
	parent.AppendChild(n)
	if value.Type == gjson.String && strings.HasPrefix(value.Str, `[{"`) && gjson.Valid(value.Str) { // JSON inside a string
		value = gjson.Parse(value.Str)
	}
	if value.Type != gjson.JSON {
		n.AppendChild(&html.Node{Type: html.TextNode, Data: value.String()})
		return
	}
	repeat := func(name string, array gjson.Result) {
		for _, member := range array.Array() {
			last := n.LastChild
			if addJSON(n, name, member, depth+1); n.LastChild != last {
				n.LastChild.Namespace = repeated
			}
		}
	}
	if value.IsArray() {
		repeat(Member, value)
		return
	}
	for key, member := range value.ForEach {
		if member.IsArray() {
			repeat(key.Str, member)
		} else {
			addJSON(n, key.Str, member, depth+1)
		}
	}
}
