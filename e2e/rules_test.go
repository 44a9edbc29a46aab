package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/testenv"
)

func TestFromExampleToTestedRule(t *testing.T) {
	t.Parallel()
	u, d := newUser(t), firstDesign(true)
	u.write("1.html", d.page(grantOf(1, true)))
	u.write("2.html", d.page(grantOf(2, true)))
	learned := u.run("rules", "learn", "--examples", u.write("examples.jsonl", `{"file": "1.html", "fields": {"contact": "Luis Mora", "budget": ["1370 euros"]}}`))
	contains(t, learned, "{label: Contacto}", "{label: Presupuesto}")
	u.write("rules.yaml", learned)
	contains(t, u.run("rules", "test", "--rules", "rules.yaml", "2.html"), "contact: Eva Sanz", "/tr[4]/td[1]")
	equal(t, "budget", decode[document.Document](t, u.run("extract", "--rules", "rules.yaml", "2.html"))[0].Fields["budget"][0], "1740 euros")
	u.fails(1, []string{"rules", "learn", "--examples", u.write("none.jsonl", `{"file": "1.html", "fields": {"a": ["not there"]}}`)}, `no rule finds "not there"`)
}

func TestWrongRulesStopBeforeAnyRequest(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.source(p.URL+"/list", "fields:\n  title: //h1\n  number: //p[\n")
	u.fails(2, []string{"harvest"}, "grants.rules.yaml, line 3", "//p[")
	u.write("acta.yaml", "")
	u.fails(2, []string{"extract", "--rules", "grants.rules.yaml", p.URL}, "grants.rules.yaml, line 3")
	u.fails(2, []string{"xml", p.URL, "--xpath", "//p["}, "not XPath")
	equal(t, "requests", p.count("/"), 0)
}

func TestXML(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	feed := `<?xml version="1.0"?><?style a?><feed xmlns="http://www.w3.org/2005/Atom"  xmlns:x='urn:x'><!--c--><entry x:n="1"><title>A</title></entry></feed>`
	equal(t, "a feed", u.run("xml", u.write("feed.xml", feed)), feed)
	equal(t, "nodes", u.run("xml", "feed.xml", "--xpath", "//atom:title | //entry/title/text() | //@x:n | //comment() | //processing-instruction()"), "<?style a?>\n<!--c-->\n1\n<title>A</title>\nA\n")
	start := p.publish(newest(1, 2), 5)
	equal(t, "links", u.run("xml", start, "--xpath", "//li/a/@href"), "/doc/2.html\n/doc/1.html\n")
	u.harvest(start)
	for _, args := range [][]string{{"export"}, {"extract", start, "feed.xml", "absent.html", p.URL + "/doc/1.html"}} {
		output := u.run(append(args, "--format", "xml")...)
		contains(t, output, "<title>"+numbered(1).title+"</title>")
		xmllint := exec.Command(testenv.Program(t, "xmllint"), "--noout", "--schema", filepath.Join(testenv.Root(), "docs", "acta.xsd"), "-")
		xmllint.Stdin = strings.NewReader(output)
		if report, err := xmllint.CombinedOutput(); err != nil {
			t.Errorf("%s: %s", args[0], report)
		}
	}
}

func TestPatternsRequiredFieldsAndEditedRules(t *testing.T) {
	t.Parallel()
	u, p, d := newUser(t), newPortal(t), firstDesign(false)
	start := d.serve(p, 6)
	u.source(start, "include: '/doc/[1-5]'\nexclude: ['5\\.html']\nfields:\n  budget: {label: 资金总额, type: number, required: true}\n")
	report := u.harvest()
	expect(t, report, "new=3 failed=1 skipped=2")
	contains(t, report.Failed[0].Reason, "required field budget")
	equal(t, "requests for skipped pages", p.count("/doc/5")+p.count("/doc/6"), 0)
	equal(t, "budget", u.document("/doc/1.html").Fields["budget"][0], "137")

	u.source(start, d.rules())
	equal(t, "health", u.harvest().Health, harvest.OK)
	u.expectAllRight(d, 6, true)
}

func TestRulesStateAListsRequest(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.page("/files.html", framed("文件", `<div id="list"></div>`))
	articles := newest(1, 5)
	for i, a := range articles {
		p.file(fmt.Sprint("/api/doc?id=", i), "application/json", fmt.Sprintf(`{"r": {"bt": %q, "nr": "<p>%s</p>"}}`, a.title, strings.Join(a.paragraphs, "</p><p>")))
	}
	p.handle("/api/search", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var from int
		_, _ = fmt.Sscanf(string(body), `{"from": %d}`, &from)
		var rows []string
		for i := from; i < min(from+2, len(articles)) && r.Method == http.MethodPost; i++ {
			rows = append(rows, fmt.Sprintf(`{"k": %d, "a": %q, "b": %q}`, i, articles[i].title, articles[i].date))
		}
		fmt.Fprintf(w, `{"data": {"rows": [%s]}}`, strings.Join(rows, ","))
	})
	u.source(p.URL+"/files.html", `request: {url: /api/search, body: '{"from": {page:0:2}}'}
items: {json: "$.data.rows[*]"}
item_fields: {url: {json: k, template: "/api/doc?id={}"}, title: {json: a}, date: {json: b}}
fields: {title: {json: r.bt}, text: {json: r.nr}}
`)
	report := u.harvest()
	expect(t, report, "new=5")
	equal(t, "health", report.Health, harvest.OK)
	last := u.document("id=4")
	if got, want := []string{last.Title, last.Date, last.Text}, []string{articles[4].title, articles[4].date, strings.Join(articles[4].paragraphs, "\n")}; !slices.Equal(got, want) {
		t.Errorf("document = %q, want %q", got, want)
	}
}
