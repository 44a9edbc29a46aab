package rdf

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Node is a subject with what is said of it.
type Node struct {
	Subject    Term
	properties []property
}

type property struct {
	predicate string
	objects   []Term
}

// Add says things with a predicate that the node does not have yet. Repeated objects and those with no value are left out.
func (n *Node) Add(predicate string, objects ...Term) *Node {
	seen := make(map[Term]bool, len(objects))
	kept := make([]Term, 0, len(objects))
	for _, object := range objects {
		if object.value != "" && !seen[object] {
			seen[object], kept = true, append(kept, object)
		}
	}
	if len(kept) > 0 {
		n.properties = append(n.properties, property{predicate, kept})
	}
	return n
}

// Triples counts the node's statements.
func (n *Node) Triples() (count int) {
	for _, p := range n.properties {
		count += len(p.objects)
	}
	return count
}

// Compact returns the node with full IRIs, as both Turtle and SPARQL read it.
func (n *Node) Compact() []byte { return n.appendTurtle(nil, appendIRI) }

// Syntax is one way of writing a graph.
type Syntax struct {
	Name, Extension, MediaType string

	head, between, tail string
	node                func(n *Node, out []byte) []byte
}

// The syntaxes.
var (
	Turtle = Syntax{Name: "turtle", Extension: ".ttl", MediaType: "text/turtle; charset=utf-8",
		head: declare("@prefix %s: <%s> .", "\n") + "\n\n", between: "\n",
		node: func(n *Node, out []byte) []byte { return n.appendTurtle(out, appendPrefixed) }}
	NTriples = Syntax{Name: "ntriples", Extension: ".nt", MediaType: "application/n-triples", node: (*Node).appendNTriples}
	JSONLD   = Syntax{Name: "jsonld", Extension: ".jsonld", MediaType: "application/ld+json",
		head: `{"@context": {` + declare("%q: %q", ", ") + "},\n\"@graph\": [\n", between: ",\n", tail: "\n]}\n", node: (*Node).appendJSONLD}
)

func declare(format, separator string) string {
	var lines []string
	for _, prefix := range slices.Sorted(maps.Keys(Prefixes)) {
		lines = append(lines, fmt.Sprintf(format, prefix, Prefixes[prefix]))
	}
	return strings.Join(lines, separator)
}

// Writer streams a graph.
type Writer struct {
	syntax  Syntax
	out     io.Writer
	pending []byte
	begun   bool
}

// NewWriter returns a writer of the syntax, whose output is whole once it is closed.
func (s Syntax) NewWriter(out io.Writer) *Writer {
	return &Writer{syntax: s, out: out, pending: []byte(s.head)}
}

// Write writes a node, unless it says nothing.
func (w *Writer) Write(n *Node) error {
	if len(n.properties) == 0 {
		return nil
	}
	if w.begun {
		w.pending = append(w.pending, w.syntax.between...)
	}
	text := w.syntax.node(n, w.pending)
	w.pending, w.begun = text[:0], true
	_, err := w.out.Write(text)
	return err
}

// Close ends the graph.
func (w *Writer) Close() error {
	_, err := w.out.Write(append(w.pending, w.syntax.tail...))
	return err
}

// WriteAll writes a whole graph.
func (s Syntax) WriteAll(out io.Writer, nodes ...*Node) error {
	w := s.NewWriter(out)
	for _, n := range nodes {
		if err := w.Write(n); err != nil {
			return err
		}
	}
	return w.Close()
}

// prefixed returns an IRI's short name, or "" unless that is plainly spelled.
func prefixed(iri string) string {
	cut := strings.LastIndexAny(iri, "/#") + 1
	prefix, local := prefixOf[iri[:cut]], iri[cut:]
	const plainCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"
	isPlain := local != "" && local[0] != '-' && strings.Trim(local, plainCharacters) == ""
	if prefix == "" || !isPlain {
		return ""
	}
	return prefix + ":" + local
}

var prefixOf = func() map[string]string {
	inverse := map[string]string{}
	for prefix, namespace := range Prefixes {
		inverse[namespace] = prefix
	}
	return inverse
}()

func appendPrefixed(out []byte, iri string) []byte {
	if name := prefixed(iri); name != "" {
		return append(out, name...)
	}
	return appendIRI(out, iri)
}

func (n *Node) appendTurtle(out []byte, name func([]byte, string) []byte) []byte {
	out = appendIRI(out, n.Subject.value)
	for i, p := range n.properties {
		if i > 0 {
			out = append(out, " ;"...)
		}
		out = name(append(out, "\n  "...), p.predicate)
		for j, object := range p.objects {
			if j > 0 {
				out = append(out, " ,"...)
			}
			out = object.append(append(out, ' '), name)
		}
	}
	return append(out, " .\n"...)
}

func (n *Node) appendNTriples(out []byte) []byte {
	for _, p := range n.properties {
		for _, object := range p.objects {
			out = append(appendIRI(out, n.Subject.value), ' ')
			out = append(appendIRI(out, p.predicate), ' ')
			out = append(object.append(out, appendIRI), " .\n"...)
		}
	}
	return out
}

func (n *Node) appendJSONLD(out []byte) []byte {
	name := func(out []byte, iri string) []byte { return appendQuoted(out, cmp.Or(prefixed(iri), iri)) }
	out = appendQuoted(append(out, `{"@id": `...), n.Subject.value)
	for _, p := range n.properties {
		out = append(out, ", "...)
		if p.predicate == Type {
			out = append(out, `"@type"`...)
		} else {
			out = name(out, p.predicate)
		}
		out = append(out, ": ["...)
		for j, object := range p.objects {
			if j > 0 {
				out = append(out, ", "...)
			}
			switch {
			case p.predicate == Type:
				out = name(out, object.value)
			case object.isIRI:
				out = append(appendQuoted(append(out, `{"@id": `...), object.value), '}')
			case object.language != "":
				out = fmt.Appendf(out, `{"@value": %s, "@language": %q}`, appendQuoted(nil, object.value), object.language)
			case object.datatype != "":
				out = fmt.Appendf(out, `{"@value": %s, "@type": %s}`, appendQuoted(nil, object.value), name(nil, object.datatype))
			default:
				out = appendQuoted(out, object.value)
			}
		}
		out = append(out, ']')
	}
	return append(out, '}')
}
