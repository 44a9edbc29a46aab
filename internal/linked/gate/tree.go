package gate

import (
	"slices"
	"strings"

	"github.com/actalib/acta/internal/formats/rdf"
)

// node is a token of a query that has passed, or a pair of brackets with what they hold.
type node struct {
	token
	line   int
	inside []node
}

var closers = map[string]string{"(": ")", "{": "}", "[": "]"}

func (n node) isMark(mark string) bool { return n.kind == punctuation && n.text == mark }

// parseTree reads up to the closing bracket, or the end. A group's line is that of its closing bracket.
func parseTree(s *scanner) []node {
	var nodes []node
	for {
		t, _ := s.next() // the text has been scanned before
		isCloser := t.kind == punctuation && strings.Contains(")}]", t.text)
		if t.kind == end || isCloser {
			return nodes
		}
		n := node{token: t}
		if t.kind == punctuation && closers[t.text] != "" {
			n.inside = parseTree(s)
		}
		n.line = s.line
		nodes = append(nodes, n)
	}
}

// treeWriter writes nodes as text, each on its line unless it was moved.
type treeWriter struct {
	strings.Builder
	line int
	// joined is set after ^^, which no space may follow.
	joined bool
}

func writeTree(nodes []node) string {
	var w treeWriter
	w.write(nodes)
	return w.String()
}

func (w *treeWriter) write(nodes []node) {
	for _, n := range nodes {
		text := n.text
		switch {
		case n.kind == literal:
			text = rdf.Text(text).String()
		case n.kind == iriRef:
			text = "<" + text + ">"
		case n.kind == punctuation && closers[text] != "":
			w.WriteString(" " + text)
			w.write(n.inside)
			text = closers[text]
		}
		for ; w.line < n.line; w.line++ {
			w.WriteByte('\n')
		}
		if !w.joined && n.kind != languageTag && !n.isMark("^^") {
			w.WriteByte(' ')
		}
		w.WriteString(text)
		w.joined = n.isMark("^^")
	}
}

func wordNode(text string) node    { return node{token: token{word, text}} }
func markNode(text string) node    { return node{token: token{punctuation, text}} }
func literalNode(text string) node { return node{token: token{literal, text}} }

func groupNode(opener string, inside ...node) node {
	return node{token: token{punctuation, opener}, inside: inside}
}

// call returns the nodes of a function's call.
func call(name string, arguments ...[]node) []node {
	var inside []node
	for i, argument := range arguments {
		if i > 0 {
			inside = append(inside, markNode(","))
		}
		inside = append(inside, argument...)
	}
	return []node{wordNode(name), groupNode("(", inside...)}
}

// argumentsOf cuts what a call's brackets hold at its commas.
func argumentsOf(inside []node) [][]node {
	arguments := [][]node{nil}
	for _, n := range inside {
		if n.isMark(",") {
			arguments = append(arguments, nil)
			continue
		}
		last := len(arguments) - 1
		arguments[last] = append(arguments[last], n)
	}
	return arguments
}

// anywhere reports whether one of some nodes, or of those inside them, passes a test.
func anywhere(nodes []node, test func(node) bool) bool {
	return slices.ContainsFunc(nodes, func(n node) bool { return test(n) || anywhere(n.inside, test) })
}

func holds(nodes []node, keyword string) bool {
	return anywhere(nodes, func(n node) bool { return n.is(keyword) })
}
