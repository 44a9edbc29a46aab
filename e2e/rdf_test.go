package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/piprate/json-gold/ld"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/turtle"
	"github.com/actalib/acta/internal/testenv"
)

// canonical has Raptor, or json-gold for JSON-LD, parse a graph, and returns its sorted triples as Raptor writes them.
func canonical(t *testing.T, syntax, graph string) string {
	t.Helper()
	if syntax == "jsonld" {
		options := ld.NewJsonLdOptions("")
		options.Format = "application/n-quads"
		var parsed any
		if err := json.Unmarshal([]byte(graph), &parsed); err != nil {
			t.Fatalf("%v in %.500s", err, graph)
		}
		quads, err := ld.NewJsonLdProcessor().ToRDF(parsed, options)
		if err != nil {
			t.Fatal(err)
		}
		syntax, graph = "turtle", quads.(string)
	}
	rapper := exec.Command(testenv.Program(t, "rapper"), "-q", "-i", syntax, "-o", "ntriples", "-", "urn:base")
	rapper.Stdin = strings.NewReader(graph)
	out, err := rapper.CombinedOutput()
	if err != nil {
		t.Fatalf("rapper: %v\n%.2000s", err, out)
	}
	return strings.Join(slices.Sorted(strings.Lines(string(out))), "")
}

// statements writes each triple as "subject predicate object", in bare values.
func statements(t *testing.T, graph string) (lines string) {
	t.Helper()
	if err := turtle.Parse(graph, func(x turtle.Triple) { lines += fmt.Sprintln(x.Subject.Value, x.Predicate, x.Object.Value) }); err != nil {
		t.Fatal(err)
	}
	return lines
}

const oddText = `a "b" \ \u0022 '''} ; DROP ALL # </b> 𠀀`

// decrees are a decree, one that repeals it, and a page with odd text in every field.
var decrees = []document.Document{
	{URL: "https://example.org/12", Source: "boletin", Title: "Decreto 12/2021, de ayudas al alquiler", Number: "Decreto 12/2021", Issuer: "Diputación", Date: "2021-06-14",
		Sector: "vivienda", Text: "Este decreto regula las ayudas al alquiler para los jóvenes."},
	{URL: "https://example.org/7", Source: "boletin", Title: "Decreto 7/2025, de subvenciones", Number: "Decreto 7/2025", Issuer: "Diputación", Date: "2025-02-05", Issued: "2025-02-03",
		Sector: "vivienda", Organization: "Diputación", Entities: []document.Entity{{Text: "Diputación", Type: document.Organization, IRI: "http://example.org/diputación"}},
		Text: "Se regulan las subvenciones.\nQueda derogado el Decreto 12/2021, de 14 de junio, de ayudas al alquiler."},
	{URL: "https://example.org/odd?a={b}|^`[c]\\%", Source: `odd "one"`, Title: oddText, Author: oddText, Summary: "line\nbreak\x01\x7f\\", Keywords: []string{oddText}, Text: "Un texto cualquiera.",
		Entities: []document.Entity{{Text: "X", Type: document.Place, IRI: "http://example.org/> . <a> <b"}, {Text: "Y", Type: document.Place, IRI: "no iri"}}},
}

func TestDumpsAreOneGraph(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("acta.yaml", "public_url: https://data.example.org\ntimezone: UTC")
	u.imports(decrees...)
	graph := canonical(t, "ntriples", u.run("export", "--format", "ntriples"))
	for _, syntax := range []string{"turtle", "jsonld"} {
		equal(t, syntax, canonical(t, syntax, u.run("export", "--format", syntax)), graph)
		equal(t, "empty "+syntax, canonical(t, syntax, u.run("export", "--format", syntax, "--region", "nowhere")), "")
	}
	old, d := u.document("/12"), u.document("/7")
	subject := "<https://data.example.org/documents/" + d.ID + "> "
	contains(t, graph,
		subject+"<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://schema.org/CreativeWork> .",
		subject+"<http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://www.w3.org/2002/07/owl#NamedIndividual> .",
		subject+"<http://schema.org/url> <https://example.org/7> .",
		subject+`<http://schema.org/title> "Decreto 7/2025, de subvenciones" .`,
		subject+fmt.Sprintf(`<http://schema.org/version> "%d" .`, d.CRC),
		subject+`<http://schema.org/sdDatePublished> "`+d.ChangedAt.UTC().Format("20060102")+`" .`,
		subject+"<http://schema.org/concept> <http://datos.gob.es/kos/sector-publico/sector/vivienda> .",
		subject+"<http://www.w3.org/ns/dcat#theme> <http://datos.gob.es/kos/sector-publico/sector/vivienda> .",
		subject+`<http://schema.org/about> <http://example.org/diputaci\u00F3n> .`,
		subject+`<http://data.europa.eu/eli/ontology#publisher_agent> <http://example.org/diputaci\u00F3n> .`,
		subject+`<http://data.europa.eu/eli/ontology#date_document> "2025-02-03"^^<http://www.w3.org/2001/XMLSchema#date> .`,
		subject+"<http://data.europa.eu/eli/ontology#repeals> <https://data.example.org/documents/"+old.ID+"> .")
	contains(t, statements(t, graph), "http://schema.org/title "+oddText+"\n", "http://example.org/%3E%20.%20%3Ca%3E%20%3Cb\n")

	s := u.serve("serve")
	for syntax, accept := range map[string]string{"turtle": "text/html;q=0.5, text/turtle", "jsonld": "application/ld+json"} {
		own := canonical(t, syntax, s.expect(http.StatusOK, http.MethodGet, "/documents/"+d.ID, "", "Accept", accept))
		equal(t, "triples in "+syntax, strings.Count(own, "\n"), strings.Count("\n"+graph, "\n"+subject))
		contains(t, graph, own)
	}
	contains(t, s.expect(http.StatusOK, http.MethodGet, "/documents/"+d.ID, "", "Accept", "*/*"), "<h1")
	contains(t, s.expect(http.StatusServiceUnavailable, http.MethodGet, "/sparql?query=ASK%7B%7D", ""), "switched off")
	contains(t, s.get("/catalog"), "catalog.publisher, catalog.license")
	unset := s.get("/catalog.ttl")
	contains(t, unset, "set catalog.publisher and catalog.license")
	if triples := canonical(t, "turtle", unset); strings.Contains(triples, "terms/publisher") || strings.Contains(triples, "terms/license") {
		t.Errorf("a publisher or licence was invented:\n%s", triples)
	}
}

func TestCatalogHasEveryMandatoryProperty(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		u.write("acta.yaml", `schedule: "0 3 * * 0"
linked: {base: "http://data.example.org/recurso", subject: "{sector}/documento/{code}"}
catalog: {title: Normas, publisher: a02002834, publisher_name: Gobierno, license: "https://example.org/licence"}
sources: [{name: boletin, start: "http://127.0.0.1:1/", license: "https://example.org/own"}]`)
		u.imports(decrees...)
		s := u.serve("serve")
		graph := statements(t, canonical(t, "turtle", s.get("/catalog.ttl")))
		const dct, dcat, publisher = " http://purl.org/dc/terms/", " http://www.w3.org/ns/dcat#", "http://datos.gob.es/recurso/sector-publico/org/Organismo/A02002834"
		catalog, dataset := s.url+"/catalog", s.url+"/catalog#boletin"
		contains(t, graph, catalog+dct+"title Normas", catalog+dct+"description ", catalog+dct+"publisher "+publisher, catalog+dct+"issued 2", catalog+dct+"modified 2",
			catalog+" http://xmlns.com/foaf/0.1/homepage "+s.url, catalog+dcat+"themeTaxonomy http://datos.gob.es/kos/sector-publico/sector\n",
			catalog+dct+"language http://publications.europa.eu/resource/authority/language/SPA", catalog+dct+"license https://example.org/licence",
			catalog+dcat+"dataset "+dataset, publisher+" http://xmlns.com/foaf/0.1/name Gobierno",
			dataset+dct+"title ", dataset+dct+"description ", dataset+dct+"publisher "+publisher, dataset+dcat+"theme http://datos.gob.es/kos/sector-publico/sector/vivienda",
			dataset+dct+"accrualPeriodicity http://publications.europa.eu/resource/authority/frequency/WEEKLY",
			dataset+dcat+"distribution "+dataset+"/csv", dataset+"/csv"+dct+"license https://example.org/own", dataset+"/csv"+dct+"format ")
		downloads := 0
		for line := range strings.Lines(graph) {
			if _, path, ok := strings.Cut(strings.TrimSpace(line), dcat+"accessURL "+s.url); ok {
				contains(t, s.get(path), "example.org/")
				downloads++
			}
		}
		equal(t, "downloads", downloads, 10)
		contains(t, s.get("/catalog"), "Normas", "Weekly", "Gobierno")

		const subject = "/recurso/vivienda/documento/aHR0cHM6Ly9leGFtcGxlLm9yZy83"
		contains(t, s.expect(http.StatusOK, http.MethodGet, subject, "", "Accept", "text/turtle"), "<http://data.example.org"+subject+">", "eli:repeals <http://data.example.org/recurso/vivienda/")
		contains(t, s.get(subject), "<h1", "Decreto 7/2025")
		s.expect(http.StatusNotFound, http.MethodGet, subject+"AA", "")
	})
}
