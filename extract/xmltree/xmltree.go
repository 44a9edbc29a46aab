// Package xmltree gives JSON the tree that rules and XPath see in it.
package xmltree

import (
	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/internal/xmltree"
)

// FromJSON returns a JSON value as a tree of elements, or an error when the
// value is too large or nests too deeply.
func FromJSON(value gjson.Result) (*html.Node, error) { return xmltree.FromJSON(value) }
