// Package rdf holds RDF terms, and writes them as N-Triples, Turtle and JSON-LD.
// Whatever text a term is made from stays inside that term, in SPARQL too.
package rdf

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The namespaces that Acta writes.
const (
	RDF    = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	XSD    = "http://www.w3.org/2001/XMLSchema#"
	OWL    = "http://www.w3.org/2002/07/owl#"
	Schema = "http://schema.org/"
	ELI    = "http://data.europa.eu/eli/ontology#"
	DCAT   = "http://www.w3.org/ns/dcat#"
	DCT    = "http://purl.org/dc/terms/"
	FOAF   = "http://xmlns.com/foaf/0.1/"
	Sector = "http://datos.gob.es/kos/sector-publico/sector/"

	// Type is the predicate that gives a class.
	Type = RDF + "type"
)

// Prefixes names those namespaces.
var Prefixes = map[string]string{
	"rdf": RDF, "xsd": XSD, "owl": OWL, "schema": Schema, "eli": ELI, "dcat": DCAT, "dct": DCT, "foaf": FOAF, "nti": Sector,
}

// Term is an IRI or a literal. The zero Term is no value.
type Term struct {
	value, datatype, language string
	isIRI                     bool
}

var scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// IRI percent-encodes what an IRI may not hold. Anything but an absolute IRI gives no value.
func IRI(iri string) Term {
	start := scheme.FindString(iri)
	if start == "" || Prefixes[start[:len(start)-1]] != "" { // JSON-LD would read the latter as a prefixed name
		return Term{}
	}
	hostEnd := 0
	if rest, ok := strings.CutPrefix(iri[len(start):], "//"); ok {
		hostEnd = len(start) + 2 + strings.IndexAny(rest+"/", "/?#")
	}
	var out strings.Builder
	out.Grow(len(iri))
	for i, fragment := 0, false; i < len(iri); {
		r, size := utf8.DecodeRuneInString(iri[i:])
		var unfit bool
		switch r {
		case ' ', '<', '>', '"', '{', '}', '|', '\\', '^', '`', utf8.RuneError:
			unfit = true
		case '[', ']':
			unfit = i >= hostEnd
		case '#':
			unfit, fragment = fragment, true
		case '%':
			unfit = i+2 >= len(iri) || strings.Trim(iri[i+1:i+3], "0123456789abcdefABCDEF") != ""
		default:
			unfit = !unicode.IsPrint(r)
		}
		if unfit {
			for _, b := range []byte(iri[i : i+size]) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteRune(r)
		}
		i += size
	}
	return Term{value: out.String(), isIRI: true}
}

// Text is a literal with neither datatype nor language; "" gives no value.
func Text(text string) Term {
	return Term{value: strings.Map(func(r rune) rune {
		if r == 0 || r == 0xFFFE || r == 0xFFFF { // no RDF string can hold them
			return -1
		}
		return r
	}, text)}
}

// Tagged is a literal in a language, which must be a well-formed tag.
func Tagged(text, language string) Term {
	t := Text(text)
	t.language = language
	return t
}

// Date is an xsd:date, from YYYY-MM-DD; "" gives no value.
func Date(day string) Term {
	t := Text(day)
	t.datatype = XSD + "date"
	return t
}

// Value returns the IRI or the literal's text.
func (t Term) Value() string { return t.value }

// String returns the term as N-Triples, Turtle and SPARQL write it.
func (t Term) String() string { return string(t.append(nil, appendIRI)) }

func appendIRI(out []byte, iri string) []byte {
	return append(append(append(out, '<'), iri...), '>')
}

func (t Term) append(out []byte, name func([]byte, string) []byte) []byte {
	if t.isIRI {
		return name(out, t.value)
	}
	out = appendQuoted(out, t.value)
	switch {
	case t.language != "":
		return append(append(out, '@'), t.language...)
	case t.datatype != "":
		return name(append(out, "^^"...), t.datatype)
	}
	return out
}

// appendQuoted writes a string that is the same in Turtle, SPARQL and JSON.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		switch b := text[i]; {
		case b == '"' || b == '\\':
			out = append(out, '\\', b)
		case b == '\n':
			out = append(out, `\n`...)
		case b == '\r':
			out = append(out, `\r`...)
			// SPARQL may replace \u escapes before it reads strings, so the text's own \u is broken up.
		case b < ' ', b == 0x7F, (b == 'u' || b == 'U') && i > 0 && text[i-1] == '\\':
			out = fmt.Appendf(out, `\u%04X`, b)
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}
