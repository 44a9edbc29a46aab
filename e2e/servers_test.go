package e2e

import (
	"crypto/md5"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

// titlesAndRegions binds ?t and ?r. It stands for each % in sparqlAnswers.
const titlesAndRegions = "?d schema:title ?t ; schema:spatialCoverage ?r"

// sparqlAnswers are the sorted rows that Oxigraph gives, to queries that Virtuoso by itself answers wrongly.
var sparqlAnswers = map[string]string{
	`SELECT ?r { % FILTER REGEX(?t, "供水|Ley") }`:                                              "Aragón 武汉",
	`SELECT ?r { % FILTER REGEX(?t, "^\\w+ о\\b") }`:                                          "Москва",
	`SELECT ?r { % FILTER(SUBSTR(?t, 1, 2) = "成都") }`:                                         "成都",
	`SELECT ?r { % FILTER(sameTerm(?r, "成都") || ?r = "Aragón"^^xsd:string) }`:                 "Aragón 成都",
	`SELECT (CONCAT(?r, "：", STR("é")) AS ?x) { % }`:                                          "Aragón：é Москва：é 成都：é 武汉：é",
	`SELECT (REPLACE(?r, "(.)汉|Ó", "$1é中", "i") AS ?x) { % }`:                                 "Aragé中n Москва 成都 武é中",
	`SELECT (REPLACE(?t, "^.+市", ?r) AS ?x) { % FILTER CONTAINS(?t, "市") }`:                   "成都养老办法 武汉供水条例",
	`SELECT (GROUP_CONCAT("x"; SEPARATOR="、") AS ?x) { % }`:                                   "x、x、x、x",
	`SELECT (GROUP_CONCAT("x") AS ?x) { % }`:                                                  "x x x x",
	`SELECT ?k (COUNT(*) AS ?n) { % } GROUP BY (IF(CONTAINS(?t, "市"), "是", "否") AS ?k)`:       "否,2 是,2",
	`SELECT (MIN(?r) AS ?x) { % }`:                                                            "Aragón",
	`SELECT (MD5(?r) AS ?x) { % FILTER(?r = "武汉") }`:                                          fmt.Sprintf("%x", md5.Sum([]byte("武汉"))),
	`SELECT (COUNT(?e) AS ?n) { % OPTIONAL { ?e schema:title ?u FILTER(CONTAINS(?u, ?r)) } }`: "3",
}

func TestSPARQLGivesRightAnswersOrNone(t *testing.T) {
	t.Parallel()
	t.Run("installed", func(t *testing.T) {
		testSPARQLAnswers(t, filepath.Dir(testenv.Program(t, "virtuoso-t")))
	})
	t.Run("latest", func(t *testing.T) {
		folder := os.Getenv("ACTA_TEST_VIRTUOSO")
		if folder == "" {
			testenv.Missing(t, "a newer Virtuoso's folder in ACTA_TEST_VIRTUOSO")
		}
		testSPARQLAnswers(t, filepath.Join(folder, "bin"))
	})
}

func testSPARQLAnswers(t *testing.T, programs string) {
	t.Parallel()
	u := newUser(t)
	u.env = []string{"ACTA_TRIPLESTORE=", "PATH=" + programs}
	var documents []document.Document
	for region, title := range map[string]string{"成都": "成都市养老办法", "武汉": "武汉市供水条例", "Aragón": "Ley de Aragón", "Москва": "Закон о воде"} {
		documents = append(documents, document.Document{URL: "https://e.example/" + region, Title: title, Text: title, Region: region})
	}
	u.imports(documents...)
	s := u.serve("serve")
	for query, want := range sparqlAnswers {
		answer := s.ask(http.StatusOK, strings.Replace(query, "%", titlesAndRegions, 1), "Accept", "text/csv")
		rows := strings.Split(strings.TrimSpace(answer), "\r\n")[1:]
		slices.Sort(rows)
		equal(t, query, strings.Join(rows, " "), want)
	}
	contains(t, s.ask(http.StatusOK, "ASK { ?s a <urn:none> }"), "false")
	contains(t, s.ask(http.StatusOK, "ASK { ?s a schema:CreativeWork }"), "true")
	contains(t, s.ask(http.StatusBadRequest, `SELECT (ENCODE_FOR_URI("ó") AS ?x) {}`), "accented letters")
	contains(t, s.ask(http.StatusBadRequest, "SELECT ?g { "+titlesAndRegions+` OPTIONAL { ?d schema:genre ?g FILTER(?r = "武汉") } }`), "pattern of ?r")
	contains(t, s.ask(http.StatusBadRequest, "SELECT ?x WHERE\n{ GRAPH ?g { ?s ?p ?o } .\n?x }\n"), "line 3: syntax error")
	page := s.ask(http.StatusOK, `SELECT ?d { ?d a schema:CreativeWork }`, "Accept", "text/html")
	contains(t, page, `<a href="/documents/`+u.export()[0].ID)
}

func TestCatalogSettingsAndRDFXML(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("acta.yaml", `catalog:
  title: Rules & <notices>
  language: en
  publisher: https://example.org/office
  publisher_name: Gobierno
  license: https://example.org/licence
  contact: {name: Oficina de Datos, email: datos@example.org}
  place: http://datos.gob.es/recurso/sector-publico/territorio/Autonomia/Aragon
  keywords: [law, housing]`)
	u.imports(decrees...)
	s := u.serve("serve")
	contains(t, s.get("/catalog"), "catalog.publisher (DIR3)")
	graph := canonical(t, "turtle", s.get("/catalog.ttl"))
	contains(t, graph, `name> "Gobierno"@es`, `keyword> "housing"@en`, "hasEmail> <mailto:datos@example.org>", "contactPoint> <", "spatial> <http://datos.gob.es/")
	equal(t, "RDF/XML", canonical(t, "rdfxml", s.get("/catalog.rdf")), graph)
	equal(t, "RDF/XML by Accept", canonical(t, "rdfxml", s.expect(http.StatusOK, http.MethodGet, "/catalog", "", "Accept", "application/rdf+xml")), graph)

	source := u.export()[0].Source
	download, _ := s.do(http.MethodGet, "/export?format=csv&source="+source, "")
	contains(t, download.Header.Get("Content-Disposition"), "acta-"+source+".csv")

	u.write("acta.yaml", "catalog: {contact: {name: Oficina, email: datos}}")
	u.fails(2, []string{"status"}, "not an email address")
}

func TestLibraryBehindPgBouncer(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.library = testenv.StartPgBouncer(t, postgres.Database(t))
	u.run("harvest", newPortal(t).publish(newest(1, 5), 10))
	u.run("refine")
	equal(t, "documents", len(u.export()), 5)
	contains(t, u.serve("serve").get("/api/v1/search"), `"total":5`)
}

func TestATextTooLongForMySQLHoldsUpNothing(t *testing.T) {
	t.Parallel()
	target, db := testenv.StartMariaDB(t)
	limit := func(bytes int) {
		if _, err := db.Exec(fmt.Sprint("SET GLOBAL max_allowed_packet = ", bytes)); err != nil {
			t.Fatal(err)
		}
	}
	texts := func() (lengths string) {
		if err := db.QueryRow("SELECT group_concat(coalesce(length(text), 'none') ORDER BY url) FROM acta_documents").Scan(&lengths); err != nil {
			t.Fatal(err)
		}
		return lengths
	}
	u := newUser(t)
	for i, length := range []int{200_000, 100_000, 10} {
		u.imports(document.Document{URL: fmt.Sprint("https://e.example/", i), Title: "Notice", Text: strings.Repeat("A notice.\n", length/10-1) + "The notice"})
	}
	limit(128 << 10)
	printed, err := u.command("export", "--to", target).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	contains(t, string(printed), "https://e.example/0", "raise max_allowed_packet")
	equal(t, "texts", texts(), "none,100000,10")

	limit(1 << 20)
	u.run("export", "--to", target)
	equal(t, "texts under a higher limit", texts(), "200000,100000,10")
}
