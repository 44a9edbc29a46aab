package xmltree

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/page"
)

// arities gives the fewest and the most arguments of each function. A function
// that may have one argument or none takes the context node for it.
var arities = map[string][2]int{
	"last": {0, 0}, "position": {0, 0}, "true": {0, 0}, "false": {0, 0},
	"local-name": {0, 1}, "namespace-uri": {0, 1}, "name": {0, 1}, "string": {0, 1}, "string-length": {0, 1}, "normalize-space": {0, 1}, "number": {0, 1},
	"count": {1, 1}, "id": {1, 1}, "boolean": {1, 1}, "not": {1, 1}, "lang": {1, 1}, "sum": {1, 1}, "floor": {1, 1}, "ceiling": {1, 1}, "round": {1, 1},
	"starts-with": {2, 2}, "ends-with": {2, 2}, "contains": {2, 2}, "substring-before": {2, 2}, "substring-after": {2, 2},
	"substring": {2, 3}, "translate": {3, 3}, "concat": {2, math.MaxInt},
}

func round(n float64) float64 { return math.Floor(n + 0.5) }

// call returns a call of a function of XPath 1.0, or of ends-with, which many expect of it.
func call(name string, arguments []expression) expression {
	arity, known := arities[name]
	if !known {
		refuse("there is no function %s()", name)
	}
	if len(arguments) < arity[0] || len(arguments) > arity[1] {
		refuse("%s() cannot have %d arguments", name, len(arguments))
	}
	if len(arguments) == 0 {
		arguments = []expression{here}
	}
	first := arguments[0]
	switch name {
	case "last":
		return expression{number: func(c context) float64 { return float64(c.size) }}
	case "position":
		return expression{number: func(c context) float64 { return float64(c.position) }}
	case "true", "false":
		return expression{truth: func(context) bool { return name == "true" }}
	case "boolean", "not":
		truth := first.asTruth()
		return expression{truth: func(c context) bool { return truth(c) != (name == "not") }}
	case "number":
		return expression{number: first.asNumber()}
	case "floor", "ceiling", "round":
		number, whole := first.asNumber(), map[string]func(float64) float64{"floor": math.Floor, "ceiling": math.Ceil, "round": round}[name]
		return expression{number: func(c context) float64 { return whole(number(c)) }}
	case "count", "sum", "name", "local-name", "namespace-uri":
		return callOnNodes(name, first.asNodes())
	case "id":
		return expression{nodes: func(c context) []Node {
			return step{axis: "descendant", test: func(n Node) bool {
				id := page.Attr(n.Node, "id")
				return id != "" && first.some()(c, func(ids string) bool { return slices.Contains(strings.Fields(ids), id) })
			}}.from(rootOf(c))
		}}
	}
	return callOnText(name, arguments)
}

func callOnNodes(name string, nodes func(context) []Node) expression {
	switch name {
	case "count":
		return expression{number: func(c context) float64 { return float64(len(nodes(c))) }}
	case "sum":
		return expression{number: func(c context) (sum float64) {
			for _, n := range nodes(c) {
				sum += numberOf(n.Text())
			}
			return sum
		}}
	}
	naming := map[string]func(Node) string{"name": Node.name, "local-name": Node.localName, "namespace-uri": Node.namespace}[name]
	return expression{text: func(c context) string {
		if found := nodes(c); len(found) > 0 {
			return naming(found[0])
		}
		return ""
	}}
}

func callOnText(name string, arguments []expression) expression {
	texts := make([]func(context) string, len(arguments))
	for i, argument := range arguments {
		texts[i] = argument.asText()
	}
	text := texts[0]
	switch name {
	case "string-length":
		return expression{number: func(c context) float64 { return float64(utf8.RuneCountInString(text(c))) }}
	case "normalize-space":
		return expression{text: func(c context) string {
			return strings.Join(strings.FieldsFunc(text(c), func(r rune) bool { return r <= ' ' }), " ")
		}}
	case "starts-with", "ends-with", "contains":
		test := map[string]func(a, b string) bool{"starts-with": strings.HasPrefix, "ends-with": strings.HasSuffix, "contains": strings.Contains}[name]
		return expression{truth: func(c context) bool { return test(text(c), texts[1](c)) }}
	case "substring-before", "substring-after":
		return expression{text: func(c context) string {
			before, after, found := strings.Cut(text(c), texts[1](c))
			if found && name == "substring-before" {
				return before
			}
			return after
		}}
	case "concat":
		return expression{text: func(c context) (joined string) {
			for _, part := range texts {
				joined += part(c)
			}
			return joined
		}}
	case "substring":
		start, length := arguments[1].asNumber(), arguments[len(arguments)-1].asNumber()
		return expression{text: func(c context) string {
			if len(arguments) == 2 {
				return substring(text(c), round(start(c)), math.Inf(1))
			}
			return substring(text(c), round(start(c)), round(start(c))+round(length(c)))
		}}
	case "translate":
		return expression{text: func(c context) string { return translate(text(c), []rune(texts[1](c)), []rune(texts[2](c))) }}
	case "lang":
		return expression{truth: func(c context) bool {
			n := c.node.Node
			for n.Parent != nil && page.Attr(n, "xml:lang") == "" {
				n = n.Parent
			}
			return strings.HasPrefix(strings.ToLower(page.Attr(n, "xml:lang"))+"-", strings.ToLower(text(c))+"-")
		}}
	}
	return expression{text: text}
}

func substring(text string, from, to float64) string {
	position := 0.0
	return strings.Map(func(r rune) rune {
		position++
		if position >= from && position < to {
			return r
		}
		return -1
	}, text)
}

func translate(text string, from, to []rune) string {
	return strings.Map(func(r rune) rune {
		switch at := slices.Index(from, r); {
		case at < 0:
			return r
		case at < len(to):
			return to[at]
		}
		return -1
	}, text)
}
