package linked

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/adhocore/gronx"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

const (
	authority = "http://publications.europa.eu/resource/authority/"
	vcard     = "http://www.w3.org/2006/vcard/ns#"
)

// placeLists begin the IRIs that the profile allows for a place.
var placeLists = []string{
	"http://datos.gob.es/recurso/sector-publico/territorio/", "http://sws.geonames.org/",
	authority + "country/", authority + "continent/", authority + "place/", authority + "atu/",
}

// Catalog is a library as DCAT-AP-ES describes it.
type Catalog struct {
	config.Catalog
	// Home is the web library's address, with no final slash.
	Home string
	// Issued and Modified are days.
	Issued, Modified string
	Datasets         []Dataset
}

// Dataset is the documents of one source.
type Dataset struct {
	// Source has the catalogue's terms and schedule where it has none of its own.
	source.Source
	Documents int
	// Modified is a day, or "" while there are no documents.
	Modified string
}

// Download is one distribution of a dataset.
type Download struct {
	// Name is the format's in an export; Label and FileType are for people and for the EU's list.
	Name, Label, FileType, MediaType string
}

// Downloads are the distributions of every dataset. JSON lines is in neither the EU's list nor IANA's.
var Downloads = []Download{
	{"csv", "CSV", "CSV", "text/csv"},
	{"jsonl", "JSON Lines", "JSON", ""},
	{"turtle", "Turtle", "RDF_TURTLE", "text/turtle"},
	{"ntriples", "N-Triples", "RDF_N_TRIPLES", "application/n-triples"},
	{"jsonld", "JSON-LD", "JSON_LD", "application/ld+json"},
}

// Path returns where the dataset is downloaded in a format.
func (d Dataset) Path(download Download) string {
	return "/export?" + url.Values{"source": {d.Name}, "format": {download.Name}}.Encode()
}

// Theme returns the dataset's NTI sector.
func (d Dataset) Theme() string { return sectorOf(d.Sector) }

// frequencies are those of the EU's list, each with the longest mean gap between runs that it stands for.
var frequencies = []struct {
	name string
	days float64
}{
	{"HOURLY", 0.1}, {"DAILY_2", 0.7}, {"DAILY", 1.7}, {"WEEKLY_3", 2.9}, {"WEEKLY_2", 5}, {"WEEKLY", 10},
	{"BIWEEKLY", 21}, {"MONTHLY", 45}, {"BIMONTHLY", 75}, {"QUARTERLY", 130}, {"ANNUAL_2", 270}, {"ANNUAL", 400},
}

// Frequency names how often the dataset is harvested, as the EU's list does.
func (d Dataset) Frequency() string {
	const runs = 30
	if d.Schedule == "" || len(d.Start) == 0 {
		return "IRREG"
	}
	first, err := gronx.NextTickAfter(d.Schedule, time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC), false)
	last := first
	for i := 0; i < runs && err == nil; i++ {
		last, err = gronx.NextTickAfter(d.Schedule, last, false)
	}
	for _, frequency := range frequencies {
		if err == nil && last.Sub(first).Hours()/24/runs <= frequency.days {
			return frequency.name
		}
	}
	return "IRREG"
}

// Missing names the settings that are absent, or have a value that the profile does not allow.
func (c *Catalog) Missing() (settings []string) {
	if c.Publisher == "" {
		settings = append(settings, "catalog.publisher")
	} else if !strings.HasPrefix(c.Publisher, source.DIR3) {
		settings = append(settings, "catalog.publisher (DIR3)")
	}
	for _, d := range c.Datasets {
		if d.Publisher != c.Publisher && !strings.HasPrefix(d.Publisher, source.DIR3) {
			settings = append(settings, "sources."+d.Name+".publisher (DIR3)")
		}
	}
	if c.License == "" {
		settings = append(settings, "catalog.license")
	}
	if slices.ContainsFunc(c.Places, isUnlistedPlace) {
		settings = append(settings, "catalog.place (datos.gob.es, publications.europa.eu, GeoNames)")
	}
	return settings
}

func isUnlistedPlace(iri string) bool {
	return !slices.ContainsFunc(placeLists, func(list string) bool { return strings.HasPrefix(iri, list) })
}

// words returns a configured text. The profile demands Spanish, so the stock text stands in or beside it.
func (c *Catalog) words(configured, stock string) []rdf.Term {
	if c.Language == "" || c.Language == "es" {
		return []rdf.Term{spanish(cmp.Or(configured, stock))}
	}
	return []rdf.Term{spanish(stock), rdf.Tagged(configured, c.Language)}
}

func spanish(text string) rdf.Term { return rdf.Tagged(text, "es") }

func typed(iri, class string) *rdf.Node {
	return (&rdf.Node{Subject: rdf.IRI(iri)}).Add(rdf.Type, rdf.IRI(class))
}

// Write writes the catalogue. In Turtle, a comment first names any missing settings.
func (c *Catalog) Write(out io.Writer, syntax rdf.Syntax) error {
	missing := strings.Join(c.Missing(), " and ")
	if missing != "" && syntax.Name == rdf.Turtle.Name {
		oneLine := strings.Join(strings.Fields(missing), " ")
		if _, err := fmt.Fprintf(out, "# Not yet valid DCAT-AP-ES: set %s in acta.yaml.\n\n", oneLine); err != nil {
			return err
		}
	}
	catalog := typed(c.Home+"/catalog", rdf.DCAT+"Catalog")
	nodes, publishers := []*rdf.Node{catalog}, []source.Terms{c.Terms}
	var datasets []rdf.Term
	for _, d := range c.Datasets {
		described := c.describe(d)
		nodes, datasets, publishers = append(nodes, described...), append(datasets, described[0].Subject), append(publishers, d.Terms)
	}
	catalog.Add(rdf.DCT+"title", c.words(c.Title, "Catálogo de documentos")...).
		Add(rdf.DCT+"description", c.words(c.Description, "Documentos recopilados de portales web, en un conjunto de datos por fuente.")...).
		Add(rdf.DCT+"publisher", rdf.IRI(c.Publisher)).
		Add(rdf.DCT+"license", rdf.IRI(c.License)).
		Add(rdf.DCT+"issued", rdf.Date(c.Issued)).
		Add(rdf.DCT+"modified", rdf.Date(c.Modified)).
		Add(rdf.DCT+"language", rdf.IRI(authority+"language/SPA")).
		Add(rdf.FOAF+"homepage", rdf.IRI(c.Home+"/")).
		Add(rdf.DCAT+"themeTaxonomy", rdf.IRI(strings.TrimSuffix(rdf.Sector, "/"))).
		Add(rdf.DCT+"spatial", each(rdf.IRI, c.Places...)...).
		Add(rdf.DCAT+"dataset", datasets...)
	nodes = append(nodes, c.contact())
	// An agent that is described must have a name, in Spanish; one without is only referred to.
	publishers = slices.DeleteFunc(publishers, func(t source.Terms) bool { return t.Publisher == "" || t.PublisherName == "" })
	for i, terms := range publishers {
		if slices.IndexFunc(publishers, func(t source.Terms) bool { return t.Publisher == terms.Publisher }) == i {
			nodes = append(nodes, typed(terms.Publisher, rdf.FOAF+"Agent").Add(rdf.FOAF+"name", spanish(terms.PublisherName)))
		}
	}
	return syntax.WriteAll(out, nodes...)
}

// contact returns the contact point, which is an empty node when none is set.
func (c *Catalog) contact() *rdf.Node {
	if c.Contact.Name == "" {
		return &rdf.Node{}
	}
	node := typed(c.Home+"/catalog/contact", vcard+"Kind").
		Add(vcard+"fn", spanish(c.Contact.Name)).
		Add(vcard+"organization-name", spanish(c.PublisherName)).
		Add(vcard+"hasURL", rdf.IRI(c.Contact.URL))
	if c.Contact.Email != "" {
		node.Add(vcard+"hasEmail", rdf.IRI("mailto:"+c.Contact.Email))
	}
	return node
}

func (c *Catalog) keyword(text string) rdf.Term { return rdf.Tagged(text, cmp.Or(c.Language, "es")) }

// describe returns a dataset, followed by its distributions.
func (c *Catalog) describe(d Dataset) []*rdf.Node {
	iri := c.Home + "/catalog#" + url.PathEscape(d.Name)
	nodes := []*rdf.Node{typed(iri, rdf.DCAT+"Dataset")}
	var distributions []rdf.Term
	for _, download := range Downloads {
		address := rdf.IRI(c.Home + d.Path(download))
		node := typed(iri+"/"+download.Name, rdf.DCAT+"Distribution").
			Add(rdf.DCT+"title", spanish("Descarga en "+download.Label)).
			Add(rdf.DCAT+"accessURL", address).
			Add(rdf.DCAT+"downloadURL", address).
			Add(rdf.DCT+"format", rdf.IRI(authority+"file-type/"+download.FileType)).
			Add(rdf.DCT+"license", rdf.IRI(d.License))
		if download.MediaType != "" {
			node.Add(rdf.DCAT+"mediaType", rdf.IRI("http://www.iana.org/assignments/media-types/"+download.MediaType))
		}
		nodes, distributions = append(nodes, node), append(distributions, node.Subject)
	}
	nodes[0].Add(rdf.DCT+"title", spanish("Documentos de "+d.Name)).
		Add(rdf.DCT+"description", spanish(fmt.Sprintf("Documentos recopilados de %s, con su título, resumen, sector y entidades citadas.", cmp.Or(weburl.HideKeys(strings.Join(d.Start, ", ")), d.Name)))).
		Add(rdf.DCT+"publisher", rdf.IRI(d.Publisher)).
		Add(rdf.DCT+"license", rdf.IRI(d.License)).
		Add(rdf.DCAT+"theme", rdf.IRI(rdf.Sector+d.Theme())).
		Add(rdf.DCAT+"keyword", each(c.keyword, c.Keywords...)...).
		Add(rdf.DCT+"spatial", each(rdf.IRI, c.Places...)...).
		Add(rdf.DCAT+"contactPoint", c.contact().Subject).
		Add(rdf.DCT+"accrualPeriodicity", rdf.IRI(authority+"frequency/"+d.Frequency())).
		Add(rdf.DCT+"modified", rdf.Date(d.Modified)).
		Add(rdf.DCAT+"landingPage", rdf.IRI(c.Home+"/?source="+url.QueryEscape(d.Name))).
		Add(rdf.DCAT+"distribution", distributions...)
	return nodes
}
