// Package gate lets through only those SPARQL queries that read. A query is split
// into tokens and written anew from them, so that a store cannot take it for
// anything but what was checked; its grammar is left to the store.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/internal/formats/rdf"
)

// The limits of a query.
const (
	MaxBytes   = 256 << 10
	maxNesting = 64
)

// ErrRefused marks a query that is not run, here or by the store.
var ErrRefused = errors.New("the query is refused")

// Form is the kind of a query.
type Form string

// The forms.
const (
	Select    Form = "SELECT"
	Ask       Form = "ASK"
	Construct Form = "CONSTRUCT"
	Describe  Form = "DESCRIBE"
)

// GivesGraph reports whether the answer is triples rather than rows.
func (f Form) GivesGraph() bool { return f == Construct || f == Describe }

// Dataset names the graphs that a query reads.
type Dataset struct {
	Default, Named []string
}

// Graphs returns all that are named.
func (d Dataset) Graphs() []string { return slices.Concat(d.Default, d.Named) }

// Query is a query that has passed.
type Query struct {
	// Text has no prefixes, comments or FROM clauses, and keeps each token on its line.
	Text string
	Form Form
	// From is the dataset of its FROM clauses, which a store is told through the protocol.
	From Dataset
	// UsesGraph is set when it has a GRAPH pattern.
	UsesGraph bool
	// Limit is that of the outermost query, or zero.
	Limit int
}

// keywords are all the words of the SPARQL 1.1 query language but SERVICE and those of the prologue and the dataset.
var keywords = strings.Fields(`A SELECT ASK CONSTRUCT DESCRIBE DISTINCT REDUCED AS WHERE GROUP BY HAVING ORDER ASC DESC
	LIMIT OFFSET VALUES UNDEF OPTIONAL GRAPH BIND MINUS UNION FILTER IN NOT EXISTS TRUE FALSE SEPARATOR
	COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT STR LANG LANGMATCHES DATATYPE BOUND IRI URI BNODE RAND ABS CEIL FLOOR ROUND
	CONCAT SUBSTR STRLEN REPLACE UCASE LCASE ENCODE_FOR_URI CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER
	YEAR MONTH DAY HOURS MINUTES SECONDS TIMEZONE TZ NOW UUID STRUUID MD5 SHA1 SHA256 SHA384 SHA512
	COALESCE IF STRLANG STRDT SAMETERM ISIRI ISURI ISBLANK ISLITERAL ISNUMERIC REGEX`)

var updates = strings.Fields("INSERT DELETE LOAD CLEAR DROP CREATE ADD MOVE COPY WITH MODIFY")

// usualPrefixes need no declaration, beside those that Acta writes; Virtuoso's users leave them out.
var usualPrefixes = map[string]string{
	"rdfs": "http://www.w3.org/2000/01/rdf-schema#", "skos": "http://www.w3.org/2004/02/skos/core#", "org": "http://www.w3.org/ns/org#",
	"dc": "http://purl.org/dc/elements/1.1/", "dcterms": rdf.DCT, "geo": "http://www.w3.org/2003/01/geo/wgs84_pos#",
}

var (
	// Stores keep their functions under schemes of their own, such as bif:, sql: and java:, and in their makers' namespaces.
	dataIRI     = regexp.MustCompile(`^(?i:https?|urn|tag|mailto|tel|doi|info|ftp|geo|nodeID):`)
	functionIRI = regexp.MustCompile(`^(?i:https?://(?:www\.openlinksw\.com|jena\.apache\.org|jena\.hpl\.hp\.com|www\.bigdata\.com|www\.ontotext\.com))`)
	castIRI     = regexp.MustCompile(`^` + regexp.QuoteMeta(rdf.XSD) + `[A-Za-z]+$`)
)

// CheckIRI returns an IRI as it may be given to a store.
func CheckIRI(iri string) (rdf.Term, error) {
	if !dataIRI.MatchString(iri) || functionIRI.MatchString(iri) {
		return rdf.Term{}, fmt.Errorf("<%.100s> is not the absolute IRI of data; a store's own functions are not offered", iri)
	}
	return rdf.IRI(iri), nil
}

// Check returns the query as a store may run it, or an ErrRefused that says why not.
func Check(text string) (*Query, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%w: it is longer than %d KiB", ErrRefused, MaxBytes>>10)
	}
	c := checker{scanner: scanner{rest: strings.TrimPrefix(text, "\uFEFF")}, prefixes: maps.Clone(rdf.Prefixes)}
	maps.Copy(c.prefixes, usualPrefixes)
	if err := c.run(); err != nil {
		return nil, fmt.Errorf("%w: line %d: %w", ErrRefused, c.line+1, err)
	}
	c.query.Text = c.out.String()
	return &c.query, nil
}

type checker struct {
	scanner
	prefixes map[string]string
	base     *url.URL

	query        Query
	out          strings.Builder
	lines, depth int
	// previous is the last token written, and earlier the one before it.
	previous, earlier token
}

func (c *checker) run() error {
	for {
		t, err := c.next()
		switch {
		case err != nil:
			return err
		case t.kind == end && c.query.Form == "":
			return errors.New("it is empty")
		case t.kind == end && c.depth > 0:
			return errors.New("a bracket is not closed")
		case t.kind == end:
			return nil
		case c.query.Form == "" && (t.is("PREFIX") || t.is("BASE")):
			err = c.declare(t.is("BASE"))
		case c.query.Form != "" && t.is("FROM"):
			err = c.from()
		default:
			err = c.pass(t)
		}
		if err != nil {
			return err
		}
	}
}

// declare reads the rest of a PREFIX or BASE declaration.
func (c *checker) declare(isBase bool) (err error) {
	name := token{kind: prefixedName, text: ":"}
	if !isBase {
		name, err = c.next()
		if err != nil {
			return err
		}
	}
	target, err := c.next()
	prefix, local, _ := strings.Cut(name.text, ":")
	switch {
	case err != nil:
	case name.kind != prefixedName || local != "" || target.kind != iriRef:
		err = errors.New("a declaration looks like PREFIX name: <IRI> or BASE <IRI>")
	case isBase:
		c.base, err = url.Parse(c.resolve(target.text))
	default:
		c.prefixes[prefix] = c.resolve(target.text)
	}
	return err
}

// from reads the rest of a FROM clause.
func (c *checker) from() error {
	graphs := &c.query.From.Default
	t, err := c.next()
	if t.is("NAMED") {
		graphs = &c.query.From.Named
		t, err = c.next()
	}
	isIRI := t.kind == iriRef || t.kind == prefixedName
	if err != nil || c.depth > 0 || !isIRI {
		return cmp.Or(err, errors.New("FROM <IRI> and FROM NAMED <IRI> stand before the WHERE of the outermost query"))
	}
	graph, err := c.expand(t)
	*graphs = append(*graphs, graph.Value())
	return err
}

func (c *checker) resolve(iri string) string {
	reference, err := url.Parse(iri)
	if c.base == nil || err != nil || reference.IsAbs() {
		return iri
	}
	resolved := c.base.ResolveReference(reference).String()
	if strings.HasSuffix(iri, "#") { // package url drops an empty fragment
		resolved += "#"
	}
	return resolved
}

// pass checks a token and writes it.
func (c *checker) pass(t token) (err error) {
	written := t.text
	switch t.kind {
	case word:
		err = c.keyword(strings.ToUpper(t.text))
	case literal:
		written = rdf.Text(t.text).String()
	case prefixedName, iriRef:
		var iri rdf.Term
		iri, err = c.expand(t)
		t, written = token{iriRef, iri.Value()}, iri.String()
	case number:
		if c.depth == 0 && c.previous.is("LIMIT") {
			c.query.Limit, _ = strconv.Atoi(t.text) // the store refuses what is no integer
		}
	case punctuation:
		err = c.punctuate(t.text)
	}
	if err == nil && c.query.Form == "" {
		err = errors.New("a query begins with SELECT, ASK, CONSTRUCT or DESCRIBE")
	}
	c.out.WriteString(strings.Repeat("\n", c.line-c.lines))
	if t.kind != languageTag && t.text != "^^" && c.previous != (token{punctuation, "^^"}) {
		c.out.WriteByte(' ')
	}
	c.out.WriteString(written)
	c.lines, c.earlier, c.previous = c.line, c.previous, t
	return err
}

func (c *checker) keyword(word string) error {
	switch {
	case slices.Contains(updates, word):
		return fmt.Errorf("%s is an update, and this endpoint only reads", word)
	case word == "SERVICE":
		return errors.New("SERVICE would have the store fetch a URL")
	case !slices.Contains(keywords, word):
		return fmt.Errorf("%.40s is not a word of the SPARQL 1.1 query language", word)
	case c.query.Form == "" && slices.Contains([]Form{Select, Ask, Construct, Describe}, Form(word)):
		c.query.Form = Form(word)
	case word == "GRAPH":
		c.query.UsesGraph = true
	}
	return nil
}

func (c *checker) expand(t token) (rdf.Term, error) {
	if t.kind == iriRef {
		return CheckIRI(c.resolve(t.text))
	}
	prefix, local, _ := strings.Cut(t.text, ":")
	namespace, known := c.prefixes[prefix]
	switch {
	case known:
		return CheckIRI(namespace + strings.ReplaceAll(local, `\`, ""))
	case prefix == "bif" || prefix == "sql":
		return CheckIRI(t.text)
	}
	return rdf.Term{}, fmt.Errorf("the prefix %.40s: is not declared", prefix)
}

func (c *checker) punctuate(mark string) error {
	switch mark {
	case "(", "{", "[":
		// What opens a triple pattern is its subject, and the bracket a path's.
		isSubject := c.earlier == token{punctuation, "{"} || c.earlier == token{punctuation, "."}
		if mark == "(" && c.previous.kind == iriRef && !isSubject && !castIRI.MatchString(c.previous.text) {
			return fmt.Errorf("<%.100s> is called as a function; only SPARQL's own and the xsd: casts are offered", c.previous.text)
		}
		c.depth++
		if c.depth > maxNesting {
			return fmt.Errorf("brackets are nested more than %d deep", maxNesting)
		}
	case ")", "}", "]":
		c.depth--
		if c.depth < 0 {
			return fmt.Errorf("%s closes no bracket", mark)
		}
	case ";":
		if c.depth == 0 {
			return errors.New("only one query is taken at a time")
		}
	}
	return nil
}
