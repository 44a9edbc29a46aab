package gate

import (
	"fmt"
	"slices"
)

const maxMovedKeys = 32

// bindGroupKeys moves each key of a GROUP BY that has an IF into a BIND. Virtuoso
// would group by the variables in it, not by its value.
func (m *mender) bindGroupKeys(query []node) []node {
	at := slices.IndexFunc(query, func(n node) bool { return n.is("GROUP") })
	if at < 1 || at+2 > len(query) || !query[at-1].isMark("{") {
		return query
	}
	head, rest := slices.Clone(query[:at+2]), query[at+2:]
	var binds []node
	for len(rest) > 0 && !endsGroupKeys(rest[0]) {
		length := 1
		if isName := rest[0].kind == word || rest[0].kind == iriRef; isName {
			length = min(2, len(rest))
		}
		key := rest[:length]
		rest = rest[length:]
		if !holds(key, "IF") {
			head = append(head, key...)
			continue
		}
		if len(binds) == maxMovedKeys {
			m.refuse(key[0].line, fmt.Sprintf("a GROUP BY has more than %d keys with an IF", maxMovedKeys))
			return query
		}
		expression, name := m.namedKey(key)
		binds = append(binds, call("BIND", slices.Concat(expression, []node{wordNode("AS"), name}))...)
		// Virtuoso lets a query repeat the key's expression where SPARQL wants its name.
		copy(head, substitute(head[:at-1], expression, name))
		rest = substitute(rest, expression, name)
		head = append(head, name)
	}
	if len(binds) > 0 {
		head[at-1] = groupNode("{", slices.Concat(head[at-1:at], binds)...)
	}
	return append(head, rest...)
}

func endsGroupKeys(n node) bool {
	return slices.ContainsFunc([]string{"HAVING", "ORDER", "LIMIT", "OFFSET", "VALUES"}, n.is)
}

// namedKey returns a key's expression, and its own variable or else a new one.
func (m *mender) namedKey(key []node) (expression []node, name node) {
	if len(key) == 1 {
		key = key[0].inside
	}
	if last := len(key) - 1; last > 1 && key[last-1].is("AS") {
		return key[:last-1], key[last]
	}
	m.groupKeys++
	return key, node{token: token{variable, fmt.Sprint("?acta_key_", m.groupKeys)}}
}

// substitute puts a variable in the place of an expression that opens a bracket and ends with it, or at an AS.
func substitute(nodes, expression []node, name node) []node {
	nodes = slices.Clone(nodes)
	for i, n := range nodes {
		if !n.isMark("(") || len(n.inside) < len(expression) {
			continue
		}
		after := n.inside[len(expression):]
		if sameNodes(n.inside[:len(expression)], expression) && (len(after) == 0 || after[0].is("AS")) {
			nodes[i].inside = append([]node{name}, after...)
		}
	}
	return nodes
}

func sameNodes(a, b []node) bool {
	return slices.EqualFunc(a, b, func(a, b node) bool { return a.token == b.token && sameNodes(a.inside, b.inside) })
}
