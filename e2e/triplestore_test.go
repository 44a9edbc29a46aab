package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/sparql"
	"github.com/actalib/acta/internal/testenv"
)

// office is a shared Virtuoso, which Acta reaches through a proxy that sees its writes.
type office struct {
	t      *testing.T
	client *sparql.Client
	url    string
	env    []string

	mu     sync.Mutex
	writes []string
	// before may answer a write in the store's place.
	before func(w http.ResponseWriter, r *http.Request) (answered bool)
}

func newOffice(t *testing.T) *office {
	server := testenv.StartVirtuoso(t)
	target, _ := url.Parse(server.UpdateURL)
	secret, _ := target.User.Password()
	o := &office{t: t, env: []string{"ACTA_TRIPLESTORE=", "ACTA_TRIPLESTORE_USER=" + target.User.Username(), "ACTA_TRIPLESTORE_PASSWORD=" + secret}}
	o.client, _ = sparql.New(server.UpdateURL)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: target.Host})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.HasPrefix(body, []byte("update=")) || r.Header.Get("Content-Type") == "text/turtle" {
			o.mu.Lock()
			defer o.mu.Unlock()
			if o.writes = append(o.writes, string(body)); o.before != nil && o.before(w, r) {
				return
			}
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	o.url = proxy.URL + "/sparql"
	return o
}

// watch returns the writes so far, and sets what happens to the next.
func (o *office) watch(before func(http.ResponseWriter, *http.Request) bool) (writes []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	writes, o.writes, o.before = o.writes, nil, before
	return writes
}

func (o *office) load(graph, triples string) {
	o.t.Helper()
	response, err := o.client.Do(o.t.Context(), sparql.Request{Method: http.MethodPost, Reference: "/sparql-graph-crud-auth?graph=" + graph,
		ContentType: "text/turtle", Body: []byte("@prefix schema: <http://schema.org/> .\n" + triples)})
	if err != nil {
		o.t.Fatal(err)
	}
	response.Body.Close()
}

// values returns the sorted values of ?x in a pattern, in one graph.
func (o *office) values(graph, pattern string) string {
	o.t.Helper()
	rows, err := o.client.Select(o.t.Context(), "PREFIX schema: <http://schema.org/> SELECT ?x FROM <"+graph+"> { "+pattern+" } ORDER BY ?x")
	if err != nil {
		o.t.Fatal(err)
	}
	var values []string
	for _, row := range rows {
		values = append(values, row["x"].Value)
	}
	return strings.Join(values, " | ")
}

func (o *office) count(graph, pattern string) string {
	o.t.Helper()
	return o.values(graph, "{ SELECT (COUNT(*) AS ?x) { "+pattern+" } }")
}

// user returns one whose store is the office's, with subjects in the manner of Aragón's.
func (o *office) user(u *user, graph, settings string) *user {
	u.env = o.env
	u.write("acta.yaml", fmt.Sprintf("triplestore: %s\nlinked: {graph: '%s', base: 'http://office.example/', subject: '{sector}/{code}', url_codes: {'': 99}}\n%s", o.url, graph, settings))
	return u
}

func officeSubject(sector, address string) string {
	return "<http://office.example/" + sector + "/99" + base64.RawURLEncoding.EncodeToString([]byte(address)) + ">"
}

func TestSharedTripleStore(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	var people strings.Builder
	for i := range 10_500 {
		fmt.Fprintf(&people, "<http://office.example/person/%d> a <http://xmlns.com/foaf/0.1/Person>; <http://xmlns.com/foaf/0.1/name> \"Inés Núñez%d\" .\n", i, i)
	}
	o.load("urn:shared", people.String())

	t.Run("harvests", func(t *testing.T) { testHarvestsIntoSharedGraph(t, o) })
	t.Run("kill and loss", func(t *testing.T) { testKillAndLoss(t, o) })
	t.Run("cut results", func(t *testing.T) {
		u := o.user(newUser(t), "urn:empty", "")
		u.imports(decrees[0])
		const all = " FROM <urn:shared> WHERE { ?s ?p ?o }"
		u.fails(1, []string{"sparql", "SELECT *" + all}, "too large", "10000 rows")
		u.fails(1, []string{"sparql", "CONSTRUCT { ?s ?p ?o }" + all}, "too large", "10000 triples")
		u.fails(1, []string{"sparql", "DESCRIBE <urn:none> ?s" + all}, "too large", "10000 rows")
		equal(t, "triples of two people", strings.Count(u.run("sparql", "--format", "ntriples", "DESCRIBE * FROM <urn:shared> { ?s a foaf:Person } LIMIT 2"), "\n"), 4)
		equal(t, "rows of a full page", strings.Count(u.run("sparql", "--format", "tsv", "SELECT ?s"+all+" LIMIT 10000"), "\n"), 10_001)
		equal(t, "triples of a full page", strings.Count(u.run("sparql", "--format", "ntriples", "CONSTRUCT { ?s ?p ?o }"+all+" LIMIT 10000"), "\n"), 10_000)
	})
	t.Run("time limit", func(t *testing.T) {
		u := newUser(t)
		u.env = o.env
		u.write("acta.yaml", "triplestore: "+o.url+"\nlinked: {graph: 'urn:empty', query_timeout: 1s}")
		u.imports(decrees[0])
		u.fails(1, []string{"sparql", "SELECT (COUNT(*) AS ?n) { ?s ?p ?o . ?a ?b ?c FILTER(STR(?o) < STR(?c)) }"}, "out of time", "1s")
	})
	t.Run("datasets", func(t *testing.T) { testDatasets(t, o) })
	t.Run("credentials", func(t *testing.T) {
		u := newUser(t)
		u.imports(decrees[0])
		_, log, status := u.try("export", "--to", strings.Replace(o.url, "//", "//writer:wrong-secret@", 1))
		if contains(t, log, "401", "ACTA_TRIPLESTORE_PASSWORD"); status != 1 || strings.Contains(log, "wrong-secret") {
			t.Errorf("exit %d: %s", status, log)
		}
		u.fails(1, []string{"export", "--to", o.url}, "ACTA_TRIPLESTORE_PASSWORD")
		u.write("account", "writer:"+strings.TrimPrefix(o.env[2], "ACTA_TRIPLESTORE_PASSWORD=")+"\r\n")
		u.write("acta.yaml", "linked: {credentials_file: account}")
		contains(t, u.run("export", "--to", o.url+"-graph-crud-auth?graph=urn:named"), "1 documents written")
		equal(t, "title", o.values("urn:named", "?s schema:title ?x"), decrees[0].Title)
	})
}

func testHarvestsIntoSharedGraph(t *testing.T, o *office) {
	const graph = "urn:shared"
	p, articles := newPortal(t), newest(1, 6)
	articles[0].title, articles[0].paragraphs = "Visita al centro de salud", []string{strings.Repeat("La consejera Inés Núñez10499 visitó ayer el centro de salud y habló con los vecinos. ", 4)}
	articles[4].title = "关于张三同志任免职务的通知"
	articles[5].title, articles[5].date, articles[5].paragraphs = articles[3].title, articles[3].date, articles[3].paragraphs
	u := o.user(newUser(t), graph, fmt.Sprintf("register: %s\nsources: [{name: p, start: '%s', sector: salud, exclude: personnel}]", o.url, p.publish(articles, 10)))
	subject := func(i int) string { return officeSubject("salud", p.URL+articles[i].path) }
	// The old crawler has written every page, one of them under another sector, and others have added to its subjects.
	for i, a := range articles {
		sector := map[bool]string{true: "turismo", false: "salud"}[i == 1]
		o.load(graph, fmt.Sprintf(`%s a schema:CreativeWork; schema:url <%s>; schema:title "old"; schema:version "1"; schema:about <urn:old> .`, officeSubject(sector, p.URL+a.path), p.URL+a.path))
	}
	o.load(graph, subject(0)+` a <urn:Reviewed>; <urn:note> "kept" . <urn:other> schema:title "another's"; schema:url <`+p.URL+articles[0].path+"> .")

	expect(t, u.harvest(), "new=4 excluded=1 duplicates=1")
	equal(t, "old values", o.count(graph, `{ ?s schema:title "old" } UNION { ?s schema:about <urn:old> }`), "0")
	equal(t, "documents", o.count(graph, "?s a schema:CreativeWork"), "4")
	equal(t, "linked person", o.values(graph, subject(0)+" schema:about ?x"), "http://office.example/person/10499")
	others := func() {
		equal(t, "others' triples", o.values(graph, subject(0)+" a <urn:Reviewed>; <urn:note> ?x . <urn:other> schema:title ?t"), "kept")
		equal(t, "names", o.count(graph, "?s <http://xmlns.com/foaf/0.1/name> ?name"), "10500")
	}
	others()
	contains(t, u.run("sparql", "SELECT ?t FROM <urn:shared> { ?d schema:title ?t; schema:about ?who }"), "Visita al centro de salud")

	o.watch(nil)
	u.harvest("--full")
	equal(t, "writes of an unchanged rerun", len(o.watch(nil)), 0)

	articles[2].paragraphs[0] = "本通知已经修改，补贴标准提高到每人每月五百元。"
	p.page(articles[2].path, articles[2].html())
	u.harvest("--full")
	if writes := o.watch(nil); len(writes) != 1 || strings.Count(writes[0], "office.example") != 2 {
		t.Errorf("one edit took %d writes: %.3000q", len(writes), writes)
	}
	equal(t, "version", o.values(graph, subject(2)+" schema:version ?x"), fmt.Sprint(u.document(articles[2].path).CRC))

	// A page goes while the store is down.
	o.watch(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	})
	p.handle(articles[0].path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	u.harvest("--full")
	u.fails(0, []string{"harvest", "--full"}, "triple store is behind", "503")
	o.watch(nil)
	u.harvest()
	equal(t, "what is left of the gone page", o.values(graph, subject(0)+" ?p ?o BIND(STR(?o) AS ?x)"), "kept | urn:Reviewed")
	others()
}

func testDatasets(t *testing.T, o *office) {
	o.load("urn:internal", `<urn:memo> schema:title "secret" .`)
	u := o.user(newUser(t), "urn:public", "")
	u.imports(decrees[0])
	const titles, anywhere = " { ?s schema:title ?t }", "SELECT ?t %s { { ?s schema:title ?t } UNION { GRAPH ?g { ?s schema:title ?t } } }"
	contains(t, u.run("sparql", "SELECT ?t"+titles), "secret")
	s := u.serve("serve")
	for _, query := range []string{fmt.Sprintf(anywhere, ""), fmt.Sprintf(anywhere, "FROM <urn:public>"), fmt.Sprintf(anywhere, "FROM NAMED <urn:public>")} {
		if answer := s.ask(http.StatusOK, query); strings.Contains(answer, "secret") || strings.Count(answer, `"t":`) == 0 {
			t.Errorf("%s gives %s", query, answer)
		}
	}
	equal(t, "another graph is described", strings.Contains(s.ask(http.StatusOK, "DESCRIBE <urn:memo>"), "secret"), false)
	contains(t, s.ask(http.StatusBadRequest, "SELECT ?t FROM <urn:internal>"+titles), "only graph")

	u.write("acta.yaml", "triplestore: "+o.url+"\nlinked: {graph: 'urn:public', all_graphs: true}")
	open := u.serve("serve")
	answer := open.get("/sparql?format=csv&default-graph-uri=urn:internal&query=" + url.QueryEscape("SELECT ?t FROM <urn:public>"+titles))
	equal(t, "the protocol's dataset in the place of the query's", answer, "t\r\nsecret\r\n")
}

func testKillAndLoss(t *testing.T, o *office) {
	const graph = "urn:bulk"
	u := newUser(t)
	u.library = postgres.Database(t)
	o.user(u, graph, "")
	documents := append([]document.Document{}, decrees...)
	for _, a := range newest(1, 330) {
		documents = append(documents, document.Document{URL: "https://example.org" + a.path, Title: a.title, Text: strings.Join(a.paragraphs, "\n")})
	}
	u.imports(documents...)
	inStep := func(when string) {
		t.Helper()
		stored := u.run("sparql", "CONSTRUCT { ?s ?p ?o } FROM <"+graph+"> { ?s ?p ?o }")
		if canonical(t, "turtle", stored) != canonical(t, "turtle", u.run("export", "--format", "turtle")) {
			t.Errorf("%s, the store differs from the dump", when)
		}
	}
	// The kill comes between withdrawing and loading.
	export := u.command("export", "--to", o.url)
	o.watch(func(_ http.ResponseWriter, r *http.Request) bool {
		return strings.Contains(r.URL.Path, "crud") && export.Process.Kill() == nil
	})
	o.mu.Lock()
	if err := export.Start(); err != nil {
		t.Fatal(err)
	}
	if o.mu.Unlock(); export.Wait() == nil {
		t.Fatal("the export was not killed")
	}
	o.watch(nil)
	contains(t, u.run("export", "--to", o.url), "333 documents written")
	inStep("after a kill")

	moved := decrees[0]
	moved.Sector, moved.Text = "hacienda", moved.Text+" Y algo más."
	u.imports(moved)
	contains(t, u.run("export", "--to", o.url), "2 documents written")
	equal(t, "repealed", "<"+o.values(graph, "?s <http://data.europa.eu/eli/ontology#repeals> ?x")+">", officeSubject("hacienda", moved.URL))
	inStep("after a change of sector")

	if err := o.client.Update(t.Context(), "CLEAR GRAPH <"+graph+">"); err != nil {
		t.Fatal(err)
	}
	contains(t, u.run("export", "--to", o.url), "333 documents written")
	contains(t, u.run("export", "--to", o.url, "--source", "boletin"), "0 documents written, 331 removed")
	equal(t, "documents", o.count(graph, "?s a schema:CreativeWork"), "2")
}

// A store that is not Virtuoso gets standard updates at the URL that is set for them.
func TestStoreWithBasicAuthentication(t *testing.T) {
	t.Parallel()
	p, updates := newPortal(t), make(chan string, 1)
	p.file("/query", sparql.ResultsJSON, `{"head": {"vars": []}, "results": {"bindings": []}}`)
	p.handle("/update", func(w http.ResponseWriter, r *http.Request) {
		if user, secret, _ := r.BasicAuth(); user != "office" || secret != "p@ss:word" {
			w.Header().Set("WWW-Authenticate", `Basic realm="store"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		updates <- r.PostFormValue("update")
	})
	u := newUser(t)
	u.env = []string{"ACTA_TRIPLESTORE=", "ACTA_TRIPLESTORE_USER=office", "ACTA_TRIPLESTORE_PASSWORD=p@ss:word"}
	u.write("acta.yaml", "triplestore: "+p.URL+"/query\nlinked: {update_url: /update}")
	u.imports(decrees[0])
	u.fails(2, []string{"sparql", "ASK FROM <" + p.URL + "/graph> {}"}, "only graph that may be named")
	contains(t, <-updates, "DELETE { GRAPH <urn:acta:documents>", "INSERT DATA", decrees[0].Title)
}

func TestWhatAnotherMachinesStoreIsGiven(t *testing.T) {
	t.Parallel()
	proxy := newPortal(t) // it answers for both stores
	proxy.handle("/sparql", func(w http.ResponseWriter, r *http.Request) {
		if _, _, given := r.BasicAuth(); given && r.Host != "own.example" {
			t.Errorf("%s was given the account of the library's own store", r.Host)
		} else if !given && r.PostFormValue("update") != "" {
			w.Header().Set("WWW-Authenticate", `Basic realm="store"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, `{"results": {"bindings": []}}`)
	})
	u := newUser(t)
	u.env = []string{"ACTA_TRIPLESTORE=", "HTTP_PROXY=" + proxy.URL, "NO_PROXY=", "no_proxy="}
	u.imports(decrees[0])
	u.fails(1, []string{"export", "--to", "http://own.example/sparql"}, "127.0.0.1", "set public_url")

	u.write("account", "office:secret")
	u.write("acta.yaml", "public_url: https://library.example\ntriplestore: http://own.example/sparql\nlinked: {credentials_file: account}")
	contains(t, u.run("export", "--to", "http://own.example/sparql"), "1 documents written")
	u.fails(1, []string{"export", "--to", "http://other.example/sparql"}, "401")
}
