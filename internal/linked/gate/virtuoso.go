package gate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/internal/formats/rdf"
)

// ForVirtuoso returns a query's text with the same meaning, in forms that Virtuoso 7 answers
// rightly, or an ErrRefused. Several of SPARQL's plainest get a wrong answer from it, with no error.
// Untyped says that no string of the data is typed as one, which to Virtuoso would make it another term.
func (q *Query) ForVirtuoso(untyped bool) (string, error) {
	m := mender{untyped: untyped}
	text := writeTree(m.mend(parseTree(&scanner{rest: q.Text}), false))
	return text, m.refusal
}

type mender struct {
	untyped bool
	// groupKeys counts the variables that it has made up.
	groupKeys int
	refusal   error
}

func (m *mender) refuse(line int, reason string) {
	m.refusal = fmt.Errorf("%w: line %d: %s", ErrRefused, line+1, reason)
}

// mend rewrites a query, a graph pattern or an expression.
func (m *mender) mend(nodes []node, isExpression bool) []node {
	nodes = m.bindGroupKeys(nodes)
	isQuery := slices.ContainsFunc(nodes, func(n node) bool { return n.is("SELECT") || n.is("ORDER") || n.is("HAVING") })
	var mended []node
	for i := 0; i < len(nodes); i++ {
		n, rest := nodes[i], nodes[i+1:]
		switch {
		case n.is("VALUES"): // its rows hold terms, not expressions
			length := 1 + slices.IndexFunc(rest, func(n node) bool { return n.isMark("{") || n.is("VALUES") })
			mended = append(mended, nodes[i:i+1+length]...)
			i += length
		case n.kind == word && !n.is("A") && len(rest) > 0 && rest[0].isMark("("):
			brackets := rest[0]
			brackets.inside = m.mend(brackets.inside, true)
			mended = append(mended, m.mendCall(n, brackets)...)
			i++
		case n.kind == literal:
			constant, length := m.mendConstant(nodes[i:], isExpression)
			mended = append(mended, constant...)
			i += length - 1
		default:
			isCast := i > 0 && nodes[i-1].kind == iriRef && castIRI.MatchString(nodes[i-1].text)
			n.inside = m.mend(n.inside, n.isMark("(") && (isExpression || isQuery || isCast))
			mended = append(mended, n)
			if i > 0 && nodes[i-1].is("OPTIONAL") {
				mended = append(mended, m.keepOuterVariables(nodes[i-1].line, n.inside)...)
			}
		}
	}
	return mended
}

// mendConstant rewrites the literal that some nodes begin with, and says how many they were.
// Virtuoso takes a constant beyond ASCII for a wide string, which it mixes up with the UTF-8 of its data.
func (m *mender) mendConstant(nodes []node, isExpression bool) (constant []node, length int) {
	hasSuffix := len(nodes) > 1 && (nodes[1].isMark("^^") || nodes[1].kind == languageTag)
	length = 1
	if m.untyped && hasSuffix && len(nodes) > 2 && nodes[2].token == stringType.token {
		hasSuffix, length = false, 3
	}
	if hasSuffix || !isExpression || isASCII(nodes[0].text) {
		return nodes[:1], length
	}
	return utf8Constant(nodes[0]), length
}

var stringType = node{token: token{iriRef, rdf.XSD + "string"}}

func utf8Constant(text node) []node {
	return call("STR", []node{text, markNode("^^"), stringType})
}

// constantOf returns the literal of an argument that is nothing else, whether or not it has been mended.
func constantOf(argument []node) (node, bool) {
	isMended := len(argument) == 2 && argument[0].is("STR") && len(argument[1].inside) == 3 && argument[1].inside[1].isMark("^^")
	if isMended {
		argument = argument[1].inside[:1]
	}
	if len(argument) == 1 && argument[0].kind == literal {
		return argument[0], true
	}
	return node{}, false
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func (m *mender) mendCall(name, brackets node) []node {
	arguments := argumentsOf(brackets.inside)
	function := strings.ToUpper(name.text)
	switch function {
	case "REGEX":
		return call(function, asUnicode(arguments, 2)...)
	case "REPLACE":
		return m.mendReplace(name.line, asUnicode(arguments, 3))
	case "GROUP_CONCAT":
		return mendGroupConcat(brackets.inside)
	case "MD5", "SHA1", "SHA256", "SHA384", "SHA512": // these alone want a wide string
		return call(function, call("bif:charset_recode", call("STR", brackets.inside), constant("UTF-8"), constant("_WIDE_")))
	case "ENCODE_FOR_URI":
		m.refuse(name.line, "Virtuoso's ENCODE_FOR_URI leaves accented letters as they are; REPLACE the characters that must be escaped")
	case "MIN": // of a bare variable's strings, it gives nothing
		if last := len(brackets.inside) - 1; last == 0 || last == 1 && brackets.inside[0].is("DISTINCT") {
			value := brackets.inside[last:]
			isString := slices.Concat(call("isLiteral", value), []node{markNode("&&")}, call("DATATYPE", value), []node{markNode("="), stringType})
			return call(function, call("IF", isString, call("STR", value), value))
		}
	case "SAMETERM": // no variable is the same term as a string, it thinks
		for _, argument := range arguments {
			if _, isString := constantOf(argument); isString && len(arguments) == 2 {
				return []node{groupNode("(", groupNode("(", arguments[0]...), markNode("="), groupNode("(", arguments[1]...))}
			}
		}
	}
	return []node{name, brackets}
}

func constant(text string) []node { return []node{literalNode(text)} }
