package xmltree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/pattern"
)

// Member names the elements of an array that has no name of its own.
const Member = "_"

var callback = pattern.New(`^[\w$.]+\s*\(\s*[\[{]`)

// JSON returns the object or array in a JSON or JSONP body, if that is what it is.
func JSON(body []byte) (gjson.Result, bool) {
	body = bytes.Trim(body, "\ufeff \t\r\n;")
	if len(body) == 0 || body[0] == '<' {
		return gjson.Result{}, false
	}
	if opening := callback.Regexp().Find(body[:min(len(body), 200)]); opening != nil {
		body = bytes.TrimSuffix(body[len(opening)-1:], []byte(")"))
	}
	// gjson's own check recurses without bound, and a stack overflow cannot be recovered from.
	if body[0] != '{' && body[0] != '[' || !json.Valid(body) {
		return gjson.Result{}, false
	}
	return gjson.ParseBytes(body), true
}

// maxJSONDepth is low because each level is scanned once more for each above it.
const maxJSONDepth = 128

// ErrJSONTooDeep is the refusal of JSON that is nested past the limit.
var ErrJSONTooDeep = fmt.Errorf("the JSON nests deeper than the limit of %d levels", maxJSONDepth)

// FromJSON returns a tree whose top element is "json". A key becomes an
// element, which an array repeats. Nulls are left out. With an error comes
// as much of the tree as the limits allow.
func FromJSON(value gjson.Result) (*html.Node, error) {
	root, b := &html.Node{Type: html.DocumentNode}, jsonBuilder{}
	if err := CheckParts(value.Raw); err != nil {
		return root, err
	}
	b.add(root, "json", value, 0)
	return root, b.fault
}

type jsonBuilder struct{ fault error }

// repeated marks, in Namespace, the elements that come from an array.
const repeated = "array"

// IsRepeated reports whether an element stands for a member of a JSON array.
func IsRepeated(n *html.Node) bool { return n.Namespace == repeated }

func (b *jsonBuilder) add(parent *html.Node, name string, value gjson.Result, depth int) {
	if depth > maxJSONDepth {
		b.fault = ErrJSONTooDeep
		return
	}
	if value.Type == gjson.Null {
		return
	}
	n := &html.Node{Type: html.ElementNode, Data: name}
	parent.AppendChild(n)
	if value.Type == gjson.String && strings.HasPrefix(value.Str, `[{"`) && json.Valid([]byte(value.Str)) { // JSON inside a string
		value = gjson.Parse(value.Str)
	}
	if value.Type != gjson.JSON {
		n.AppendChild(&html.Node{Type: html.TextNode, Data: value.String()})
		return
	}
	repeat := func(name string, array gjson.Result) {
		for _, member := range array.Array() {
			last := n.LastChild
			b.add(n, name, member, depth+1)
			if n.LastChild != last {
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
			b.add(n, key.Str, member, depth+1)
		}
	}
}
