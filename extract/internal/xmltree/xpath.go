package xmltree

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Path is a compiled XPath 1.0 expression. It is safe for concurrent use.
//
// Acta evaluates XPath itself because antchfx/xpath, the one kept Go library,
// has no processing instructions and answers //li[@class][1], preceding::a[1]
// and count(//div//a) wrongly.
type Path struct{ expression }

// Select returns the nodes that the expression selects from a node, once each
// and in document order. A string, number or boolean comes as one text node with no parent.
func (p *Path) Select(from Node) []Node {
	at := context{from, 1, 1}
	if p.nodes != nil {
		return p.nodes(at)
	}
	return []Node{{Node: &html.Node{Type: html.TextNode, Data: p.asText()(at)}}}
}

type context struct {
	node           Node
	position, size int
}

// expression has exactly one of its functions, which gives its type.
type expression struct {
	nodes  func(context) []Node
	text   func(context) string
	number func(context) float64
	truth  func(context) bool
	// firstText, if set, gives the first node's text without making the set.
	firstText func(context) (text string, exists bool)
	// exists, if set, reports whether there is any node without finding them all.
	exists func(context) bool
	// constant is the value of a number literal, and otherwise 0.
	constant float64
}

func (e expression) asText() func(context) string {
	switch {
	case e.firstText != nil:
		return func(c context) string { text, _ := e.firstText(c); return text }
	case e.nodes != nil:
		return func(c context) string {
			if nodes := e.nodes(c); len(nodes) > 0 {
				return nodes[0].Text()
			}
			return ""
		}
	case e.truth != nil:
		return func(c context) string { return strconv.FormatBool(e.truth(c)) }
	case e.number != nil:
		return func(c context) string {
			return strings.NewReplacer("+Inf", "Infinity", "Inf", "Infinity").Replace(strconv.FormatFloat(e.number(c)+0, 'f', -1, 64))
		}
	}
	return e.text
}

func (e expression) asNumber() func(context) float64 {
	switch {
	case e.number != nil:
		return e.number
	case e.truth != nil:
		return func(c context) float64 {
			if e.truth(c) {
				return 1
			}
			return 0
		}
	}
	text := e.asText()
	return func(c context) float64 { return numberOf(text(c)) }
}

func (e expression) asTruth() func(context) bool {
	switch {
	case e.exists != nil:
		return e.exists
	case e.nodes != nil:
		return func(c context) bool { return len(e.nodes(c)) > 0 }
	case e.text != nil:
		return func(c context) bool { return e.text(c) != "" }
	case e.number != nil:
		return func(c context) bool { n := e.number(c); return n != 0 && !math.IsNaN(n) }
	}
	return e.truth
}

func numberOf(text string) float64 {
	text = strings.TrimSpace(text)
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "-.0123456789") != "" {
		return math.NaN()
	}
	return n
}

// some returns a test of whether any of an operand's strings passes: a node-set has one for each node.
func (e expression) some() func(c context, test func(string) bool) bool {
	switch {
	case e.firstText != nil:
		return func(c context, test func(string) bool) bool {
			text, exists := e.firstText(c)
			return exists && test(text)
		}
	case e.nodes != nil:
		return func(c context, test func(string) bool) bool {
			return slices.ContainsFunc(e.nodes(c), func(n Node) bool { return test(n.Text()) })
		}
	}
	text := e.asText()
	return func(c context, test func(string) bool) bool { return test(text(c)) }
}

var comparisons = map[string]func(a, b float64) bool{
	"=": func(a, b float64) bool { return a == b }, "!=": func(a, b float64) bool { return a != b },
	"<": func(a, b float64) bool { return a < b }, "<=": func(a, b float64) bool { return a <= b },
	">": func(a, b float64) bool { return a > b }, ">=": func(a, b float64) bool { return a >= b },
}

// compare follows section 3.4 of XPath 1.0.
func compare(operator string, left, right expression) expression {
	holds, equality := comparisons[operator], operator == "=" || operator == "!="
	hasSet, hasTruth, hasNumber := left.nodes != nil || right.nodes != nil, left.truth != nil || right.truth != nil, left.number != nil || right.number != nil
	if hasTruth && (equality || hasSet) {
		left, right = expression{truth: left.asTruth()}, expression{truth: right.asTruth()}
	}
	if hasTruth || !hasSet && (hasNumber || !equality) {
		a, b := left.asNumber(), right.asNumber()
		return expression{truth: func(c context) bool { return holds(a(c), b(c)) }}
	}
	if equality && left.firstText != nil && right.text != nil { // @class='x', asked of most elements of a page
		return expression{truth: func(c context) bool {
			text, exists := left.firstText(c)
			return exists && (text == right.text(c)) == (operator == "=")
		}}
	}
	someLeft, someRight := left.some(), right.some()
	return expression{truth: func(c context) bool {
		return someLeft(c, func(a string) bool {
			return someRight(c, func(b string) bool {
				if equality && !hasNumber {
					return (a == b) == (operator == "=")
				}
				return holds(numberOf(a), numberOf(b))
			})
		})
	}}
}

var arithmetic = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b }, "-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b }, "div": func(a, b float64) float64 { return a / b }, "mod": math.Mod,
}

func combine(operator string, left, right expression) expression {
	if operator == "or" || operator == "and" {
		a, b := left.asTruth(), right.asTruth()
		if operator == "or" {
			return expression{truth: func(c context) bool { return a(c) || b(c) }}
		}
		return expression{truth: func(c context) bool { return a(c) && b(c) }}
	}
	if calculate := arithmetic[operator]; calculate != nil {
		a, b := left.asNumber(), right.asNumber()
		return expression{number: func(c context) float64 { return calculate(a(c), b(c)) }}
	}
	return compare(operator, left, right)
}

// predicate is the test between a pair of square brackets.
type predicate struct {
	passes func(context) bool
	// counts is set when it depends on the position or the size; nth when it is a plain number.
	counts bool
	nth    int
}

func filter(nodes []Node, predicates []predicate) []Node {
	for _, p := range predicates {
		kept := nodes[:0]
		for i, n := range nodes {
			if p.passes(context{n, i + 1, len(nodes)}) {
				kept = append(kept, n)
			}
		}
		nodes = kept
	}
	return nodes
}

// step is one step of a location path. The predicates before the first that counts are part of test.
type step struct {
	axis       axis
	test       func(Node) bool
	predicates []predicate
	// attribute is the name in a step such as @class, and isSelf marks ".".
	attribute string
	isSelf    bool
}

func (s step) from(starts []Node) []Node {
	var found []Node
	first, enough := 0, 0
	if len(s.predicates) > 0 {
		enough = s.predicates[0].nth
	}
	// Where position does not count, walks from many starts overlap, and each node needs one visit.
	var visited map[Node]bool
	if len(starts) > 1 && len(s.predicates) == 0 && s.axis == "preceding" {
		starts = starts[len(starts)-1:]
	} else if len(starts) > 1 && len(s.predicates) == 0 && s.axis.converges() {
		visited = map[Node]bool{}
	}
	collect := func(n Node) bool {
		if visited[n] {
			return false
		} else if visited != nil {
			visited[n] = true
		}
		if !s.test(n) {
			return true
		}
		found = append(found, n)
		return len(found)-first != enough
	}
	var covered *html.Node
	fruitful, sortAt := 0, 1<<16
	for _, start := range starts {
		if s.axis == "descendant" && len(s.predicates) == 0 && start.Attribute == 0 {
			if covered != nil && Contains(covered, start.Node) {
				continue
			}
			covered = start.Node
		}
		first = len(found)
		s.axis.walk(start, collect)
		found = found[:first+len(filter(found[first:], s.predicates))]
		if s.axis.isReverse() {
			slices.Reverse(found[first:])
		}
		if len(found) > first {
			fruitful++
		}
		if len(found) > sortAt && covered == nil { // repeats must not fill the memory
			found = inOrder(found)
			sortAt += 2 * len(found)
		}
	}
	if fruitful < 2 || covered != nil || s.axis == "attribute" || s.axis == "self" {
		return found
	}
	return inOrder(found)
}

// reaches reports whether the step leads anywhere.
func (s step) reaches(starts []Node) bool {
	if len(s.predicates) > 0 || len(starts) != 1 {
		return len(s.from(starts)) > 0
	}
	found := false
	s.axis.walk(starts[0], func(n Node) bool {
		found = found || s.test(n)
		return !found
	})
	return found
}
