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

const authority = "http://publications.europa.eu/resource/authority/"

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

// Missing names the settings without which the catalogue lacks a mandatory property.
func (c *Catalog) Missing() (settings []string) {
	if c.Publisher == "" {
		settings = append(settings, "catalog.publisher")
	}
	if c.License == "" {
		settings = append(settings, "catalog.license")
	}
	return settings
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

// WriteTurtle writes the catalogue, after a comment that names any missing settings.
func (c *Catalog) WriteTurtle(out io.Writer) error {
	if missing := c.Missing(); len(missing) > 0 {
		if _, err := fmt.Fprintf(out, "# Not yet valid DCAT-AP-ES: set %s in acta.yaml.\n\n", strings.Join(missing, " and ")); err != nil {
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
		Add(rdf.DCAT+"dataset", datasets...)
	// An agent that is described must have a name; one without is only referred to.
	publishers = slices.DeleteFunc(publishers, func(t source.Terms) bool { return t.Publisher == "" || t.PublisherName == "" })
	for i, terms := range publishers {
		if slices.IndexFunc(publishers, func(t source.Terms) bool { return t.Publisher == terms.Publisher }) == i {
			nodes = append(nodes, typed(terms.Publisher, rdf.FOAF+"Agent").Add(rdf.FOAF+"name", rdf.Tagged(terms.PublisherName, cmp.Or(c.Language, "es"))))
		}
	}
	return rdf.Turtle.WriteAll(out, nodes...)
}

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
		Add(rdf.DCT+"accrualPeriodicity", rdf.IRI(authority+"frequency/"+d.Frequency())).
		Add(rdf.DCT+"modified", rdf.Date(d.Modified)).
		Add(rdf.DCAT+"landingPage", rdf.IRI(c.Home+"/?source="+url.QueryEscape(d.Name))).
		Add(rdf.DCAT+"distribution", distributions...)
	return nodes
}
