// Package linked describes a library in RDF: its documents in EI2A, schema.org
// and ELI terms, and its sources as a DCAT catalogue.
package linked

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/lang/tokens"
)

const (
	defaultBase    = "http://127.0.0.1:8080"
	defaultSubject = "documents/{id}"
	defaultGraph   = "urn:acta:documents"

	workPrefix = "urn:acta:work:"

	maxAbstract = 1000
)

// The predicates by which a document is found in a store.
const (
	URL     = rdf.Schema + "url"
	Version = rdf.Schema + "version"
)

// Classes are those of every document.
var Classes = []rdf.Term{rdf.IRI(rdf.Schema + "CreativeWork"), rdf.IRI(rdf.OWL + "NamedIndividual")}

// described is a document with what it takes to map it.
type described struct {
	*document.Document
	zone *time.Location
	// targets holds the IRIs of the documents that it refers to, by id.
	targets map[string]rdf.Term
}

// properties is the mapping: first what EI2A's crawler wrote, in its plain literals, then what Acta adds.
var properties = []struct {
	predicate string
	values    func(d described) []rdf.Term
}{
	{URL, func(d described) []rdf.Term { return each(rdf.IRI, d.URL) }},
	{rdf.Schema + "title", func(d described) []rdf.Term { return each(rdf.Text, d.Title) }},
	{Version, func(d described) []rdf.Term { return each(rdf.Text, VersionOf(d.Document)) }},
	{rdf.Schema + "abstract", func(d described) []rdf.Term { return each(rdf.Text, fmt.Sprintf("%.*s", maxAbstract, d.Summary)) }},
	{rdf.Schema + "concept", described.sector},
	{rdf.DCAT + "theme", described.sector},
	{rdf.Schema + "sdDatePublished", func(d described) []rdf.Term { return each(rdf.Text, d.day(d.ChangedAt, "20060102")) }},
	{rdf.Schema + "about", func(d described) []rdf.Term { return d.entities(func(document.Entity) bool { return true }) }},

	{rdf.Schema + "publisher", func(d described) []rdf.Term { return each(rdf.Text, d.Organization) }},
	{rdf.ELI + "publisher_agent", described.owner},
	{rdf.Schema + "creator", func(d described) []rdf.Term { return each(rdf.Text, d.Issuer) }},
	{rdf.Schema + "author", func(d described) []rdf.Term { return each(rdf.Text, d.Author) }},
	{rdf.Schema + "identifier", func(d described) []rdf.Term { return each(rdf.Text, d.Number) }},
	{rdf.ELI + "number", func(d described) []rdf.Term { return each(rdf.Text, d.Number) }},
	{rdf.Schema + "datePublished", func(d described) []rdf.Term { return each(date, d.Date) }},
	{rdf.ELI + "date_document", func(d described) []rdf.Term { return each(date, d.Issued) }},
	{rdf.Schema + "expires", func(d described) []rdf.Term { return each(date, d.day(d.GoneAt, time.DateOnly)) }},
	{rdf.Schema + "inLanguage", func(d described) []rdf.Term { return each(rdf.Text, d.Lang) }},
	{rdf.Schema + "keywords", func(d described) []rdf.Term { return each(rdf.Text, d.Keywords...) }},
	{rdf.Schema + "genre", func(d described) []rdf.Term { return each(rdf.Text, string(d.Kind)) }},
	{rdf.Schema + "spatialCoverage", func(d described) []rdf.Term { return each(rdf.Text, d.Region) }},
	{rdf.Schema + "sameAs", func(d described) []rdf.Term { return each(rdf.IRI, d.AlsoAt...) }},
	{rdf.ELI + "in_force", described.force},
	{rdf.Schema + "citation", described.citations},
	{rdf.ELI + "cites", func(d described) []rdf.Term { return d.related(document.Cites, document.Interprets, document.BasedOn) }},
	{rdf.ELI + "amends", func(d described) []rdf.Term { return d.related(document.Amends) }},
	{rdf.ELI + "repeals", func(d described) []rdf.Term { return d.related(document.Repeals) }},
	{rdf.ELI + "based_on", func(d described) []rdf.Term { return d.related(document.BasedOn) }},
	{rdf.ELI + "first_date_entry_in_force", described.firstDay},
	{rdf.ELI + "date_no_longer_in_force", described.lastDay},
	{rdf.ELI + "is_member_of", described.work},
	{rdf.Schema + "legislationDate", func(d described) []rdf.Term { return each(date, d.Adopted) }},
	{rdf.Schema + "legislationType", func(d described) []rdf.Term { return each(rdf.Text, string(d.Rank)) }},
	{rdf.Schema + "legislationJurisdiction", func(d described) []rdf.Term { return each(rdf.Text, d.Jurisdiction...) }},
}

// Predicates returns those that the mapping writes, but for rdf:type.
func Predicates() []rdf.Term {
	predicates := make([]rdf.Term, len(properties))
	for i, p := range properties {
		predicates[i] = rdf.IRI(p.predicate)
	}
	return predicates
}

// VersionOf returns a document's schema:version.
func VersionOf(d *document.Document) string { return strconv.FormatUint(uint64(d.CRC), 10) }

func each(term func(string) rdf.Term, values ...string) []rdf.Term {
	terms := make([]rdf.Term, len(values))
	for i, value := range values {
		terms[i] = term(value)
	}
	return terms
}

// date gives no value for what is no date, which a store could refuse with its whole batch.
func date(day string) rdf.Term {
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return rdf.Term{}
	}
	return rdf.Date(day)
}

func (d described) day(moment time.Time, layout string) string {
	if moment.IsZero() {
		return ""
	}
	return moment.In(d.zone).Format(layout)
}

func (d described) sector() []rdf.Term { return each(rdf.IRI, rdf.Sector+sectorOf(d.Sector)) }

func (d described) entities(wanted func(document.Entity) bool) (terms []rdf.Term) {
	for _, entity := range d.Entities {
		if entity.IRI != "" && wanted(entity) {
			terms = append(terms, rdf.IRI(entity.IRI))
		}
	}
	return terms
}

func (d described) owner() []rdf.Term {
	return d.entities(func(e document.Entity) bool {
		return e.Type == document.Organization && tokens.Key(e.Text) == tokens.Key(d.Organization)
	})
}

func (d described) force() []rdf.Term {
	switch {
	case d.Validity == nil || d.Validity.Status == "":
		return nil
	case d.Validity.Status == document.InForce:
		return each(rdf.IRI, rdf.ELI+"InForce-inForce")
	}
	return each(rdf.IRI, rdf.ELI+"InForce-notInForce")
}

func (d described) firstDay() []rdf.Term {
	if d.Validity == nil {
		return nil
	}
	return each(date, d.Validity.From)
}

// lastDay is, as ELI defines date_no_longer_in_force, the last day on which the act is in force.
func (d described) lastDay() []rdf.Term {
	_, last, _ := law.ForceSpan(d.Document)
	return each(date, last)
}

func (d described) work() []rdf.Term {
	if d.Work == "" {
		return nil
	}
	return each(rdf.IRI, workPrefix+d.Work)
}

// citations names every document referred to: by its IRI when it is in the library, or else in words.
func (d described) citations() (terms []rdf.Term) {
	for _, r := range d.References {
		if r.ID != d.ID {
			terms = append(terms, cmp.Or(d.targets[r.ID], rdf.Text(cmp.Or(r.Number, r.Title))))
		}
	}
	return terms
}

func (d described) related(relations ...document.Relation) (terms []rdf.Term) {
	for _, r := range d.References {
		if r.ID != d.ID && slices.Contains(relations, r.Relation) {
			terms = append(terms, d.targets[r.ID])
		}
	}
	return terms
}

// Mapping turns a library's documents into RDF. It remembers the IRIs of those
// that are referred to, so it serves one run over the library and one goroutine.
type Mapping struct {
	// Graph is where a store keeps the documents.
	Graph rdf.Term

	base, pattern string
	codes         map[string]string
	matcher       *regexp.Regexp
	zone          *time.Location
	library       *store.Store
	subjects      map[string]rdf.Term
}

// NewMapping returns the mapping that a configuration asks for.
func NewMapping(cfg *config.Config, library *store.Store) *Mapping {
	m := &Mapping{
		Graph: rdf.IRI(cmp.Or(cfg.Linked.Graph, defaultGraph)),
		base:  cmp.Or(cfg.Linked.Base, cfg.PublicURL, defaultBase), pattern: strings.TrimPrefix(cmp.Or(cfg.Linked.Subject, defaultSubject), "/"),
		codes: cfg.Linked.URLCodes, zone: cfg.Location(), library: library, subjects: map[string]rdf.Term{},
	}
	if !strings.ContainsAny(m.base[len(m.base)-1:], "/#:") {
		m.base += "/"
	}
	m.matcher = matcherOf(m.pattern)
	return m
}

// Fingerprint changes with whatever changes the triples of an unchanged document.
func (m *Mapping) Fingerprint() string {
	return ident.PublicID(fmt.Sprint(m.base, m.pattern, m.codes, m.zone, Predicates()))
}

// Describe returns what is said of a document.
func (m *Mapping) Describe(ctx context.Context, d *document.Document) (*rdf.Node, error) {
	node := &rdf.Node{Subject: m.Subject(d)}
	if _, referredTo := m.subjects[d.ID]; referredTo {
		m.subjects[d.ID] = node.Subject
	}
	for _, reference := range d.References {
		if err := m.learn(ctx, reference.ID); err != nil {
			return nil, err
		}
	}
	node.Add(rdf.Type, Classes...)
	for _, p := range properties {
		node.Add(p.predicate, p.values(described{d, m.zone, m.subjects})...)
	}
	return node, nil
}

// learn finds the IRI of a document that is referred to, reading it only if its id is not enough.
func (m *Mapping) learn(ctx context.Context, id string) error {
	if _, known := m.subjects[id]; known || id == "" {
		return nil
	}
	target := &record.Published{Doc: document.Document{ID: id}}
	if strings.Contains(m.pattern, "{sector}") || strings.Contains(m.pattern, "{code}") {
		var err error
		target, err = m.library.Published(ctx, id)
		if err != nil || target == nil {
			return err
		}
	}
	m.subjects[id] = m.Subject(&target.Doc)
	return nil
}
