// Package turtle parses RDF 1.1 Turtle, and so N-Triples.
package turtle

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kind tells the three sorts of term apart.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// Term is an IRI, a blank node's label, or a literal's text without its language or datatype.
type Term struct {
	Kind  Kind
	Value string
}

// Triple is one statement.
type Triple struct {
	Subject, Object Term
	Predicate       string
}

const (
	rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	// Type is the predicate that "a" stands for.
	Type = rdf + "type"

	maxNesting = 200
)

type syntaxError struct{ error }

type parser struct {
	source        string
	at            int
	base          *url.URL
	prefixes      map[string]string
	blanks, depth int
	emit          func(Triple)
}

// Parse calls emit for each triple of a document. An error names its line.
func Parse(source string, emit func(Triple)) (err error) {
	p := &parser{source: source, prefixes: map[string]string{}, emit: emit}
	defer func() {
		if r := recover(); r != nil {
			syntax, ok := r.(syntaxError)
			if !ok {
				panic(r)
			}
			err = syntax.error
		}
	}()
	for at, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[at:], "\ufffd") {
			p.at = at
			p.fail("the text is not UTF-8")
		}
	}
	for p.skipSpace(); p.at < len(source); p.skipSpace() {
		p.statement()
	}
	return nil
}

// fail unwinds to Parse.
func (p *parser) fail(format string, args ...any) {
	read := p.source[:p.at]
	if p.at == len(p.source) {
		read = strings.TrimRight(read, " \t\r\n")
	}
	panic(syntaxError{fmt.Errorf("line %d: %s", 1+strings.Count(read, "\n"), fmt.Sprintf(format, args...))})
}

func (p *parser) statement() {
	start := p.at
	old := p.take("@")
	switch keyword := strings.ToLower(p.name()); keyword {
	case "prefix":
		p.skipSpace()
		prefix, ok := strings.CutSuffix(p.name(), ":")
		if !ok {
			p.fail("expected a prefix and a colon")
		}
		p.prefixes[prefix] = p.reference()
	case "base":
		base, err := url.Parse(p.reference())
		if err != nil {
			p.fail("the base is not a URL")
		}
		p.base = base
	default:
		p.at = start
		subject := p.term()
		if subject.Kind == Literal {
			p.fail("a literal cannot be a subject")
		}
		if p.source[start] != '[' || !p.sees(".") {
			p.properties(subject)
		}
		old = true
	}
	if old {
		p.expect(".")
	}
}

func (p *parser) properties(subject Term) {
	for {
		p.skipSpace()
		predicate, start := Type, p.at
		if p.name() != "a" {
			p.at = start
			predicate = p.iri()
		}
		for more := true; more; more = p.take(",") {
			p.emit(Triple{Subject: subject, Predicate: predicate, Object: p.term()})
		}
		more := false
		for p.take(";") {
			more = true
		}
		if !more || p.sees(".") || p.sees("]") {
			return
		}
	}
}

func (p *parser) blank() Term {
	p.blanks++
	return Term{Blank, " " + strconv.Itoa(p.blanks)} // no written label has a space
}

func (p *parser) term() Term {
	p.depth++
	if p.depth > maxNesting {
		p.fail("nested deeper than %d levels", maxNesting)
	}
	defer func() { p.depth-- }()
	switch {
	case p.take("["):
		node := p.blank()
		if !p.sees("]") {
			p.properties(node)
		}
		p.expect("]")
		return node
	case p.take("("):
		return p.collection()
	case p.sees(`"`), p.sees("'"):
		text := p.quoted()
		if p.take("^^") {
			p.iri()
		} else if p.take("@") {
			p.name()
		}
		return Term{Literal, text}
	case p.take("_:"):
		return Term{Blank, p.name()}
	}
	start := p.at
	if word := p.name(); word == "true" || word == "false" || number.MatchString(word) {
		return Term{Literal, word}
	}
	p.at = start
	return Term{IRI, p.iri()}
}

func (p *parser) collection() Term {
	var items []Term
	for !p.take(")") {
		items = append(items, p.term())
	}
	rest := Term{IRI, rdf + "nil"}
	for i := len(items) - 1; i >= 0; i-- {
		node := p.blank()
		p.emit(Triple{Subject: node, Predicate: rdf + "first", Object: items[i]})
		p.emit(Triple{Subject: node, Predicate: rdf + "rest", Object: rest})
		rest = node
	}
	return rest
}

func (p *parser) iri() string {
	if p.sees("<") {
		return p.reference()
	}
	start := p.at
	prefix, local, ok := strings.Cut(p.name(), ":")
	if p.at == start || !ok {
		p.at = start
		p.fail("expected an IRI or a value, found %s", p.upcoming())
	}
	namespace, ok := p.prefixes[prefix]
	if !ok {
		p.fail("the prefix %q is not declared", prefix+":")
	}
	return namespace + strings.ReplaceAll(local, `\`, "")
}

// reference reads an IRI in angle brackets.
func (p *parser) reference() string {
	p.expect("<")
	iri := p.until(">", "an IRI")
	if strings.ContainsAny(iri, " <\"{}|^`\t") {
		p.fail("the IRI <%s> holds a space or another forbidden character", iri)
	}
	if p.base == nil || scheme.MatchString(iri) {
		return iri
	}
	resolved, err := p.base.Parse(iri)
	if err != nil {
		p.fail("<%s> is not an IRI", iri)
	}
	// Go escapes letters beyond ASCII and drops an empty fragment; an IRI keeps both.
	text := resolved.String()
	if unescaped, err := url.PathUnescape(text); err == nil && !strings.Contains(iri, "%") && !strings.Contains(p.base.String(), "%") {
		text = unescaped
	}
	if strings.HasSuffix(iri, "#") && !strings.HasSuffix(text, "#") {
		text += "#"
	}
	return text
}
