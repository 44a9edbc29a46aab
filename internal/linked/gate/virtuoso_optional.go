package gate

// keepOuterVariables returns filters that always hold, on the variables that an OPTIONAL tests and does
// not bind. Virtuoso takes such a variable for unbound, unless something outside uses it too.
func (m *mender) keepOuterVariables(line int, optional []node) (keepers []node) {
	filters, patterns := splitFilters(optional)
	isBound := map[token]bool{}
	anywhere(patterns, func(n node) bool {
		isBound[n.token] = true
		return false
	})
	for _, filter := range filters {
		hasLiteral := anywhere(filter, func(n node) bool { return n.kind == literal })
		for _, tested := range variablesOf(filter) {
			if isBound[tested.token] {
				continue
			}
			if hasLiteral { // nothing is known to mend this
				m.refuse(line, "Virtuoso misjudges a FILTER in an OPTIONAL that compares an outer variable with a constant; "+
					"repeat the triple pattern of "+tested.text+" in the OPTIONAL")
			}
			value := call("COALESCE", call("STR", []node{tested}), constant(""))
			keepers = append(keepers, call("FILTER", append(value, markNode("!="), literalNode(placeholder(0))))...)
		}
	}
	return keepers
}

// splitFilters divides a graph pattern into its own filters and all the rest.
func splitFilters(pattern []node) (filters [][]node, rest []node) {
	start := -1
	for i, n := range pattern {
		switch {
		case n.is("FILTER"):
			start = i
		case start < 0:
			rest = append(rest, n)
		case n.isMark("(") || n.isMark("{"):
			filters = append(filters, pattern[start:i+1])
			start = -1
		}
	}
	return filters, rest
}

// variablesOf returns the variables of an expression, but not those of the patterns in it.
func variablesOf(expression []node) (variables []node) {
	for _, n := range expression {
		if n.kind == variable {
			variables = append(variables, n)
		}
		if n.isMark("(") {
			variables = append(variables, variablesOf(n.inside)...)
		}
	}
	return variables
}
