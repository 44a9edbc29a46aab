package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
)

const testPassword = "correct horse battery"

// testServer serves a library of two documents with no listener, schedule or triple store.
type testServer struct {
	*Server
	t       testing.TB
	handler http.Handler
}

func newTestServer(t testing.TB, cfg config.Config) *testServer {
	t.Setenv("ACTA_ADMIN_PASSWORD", testPassword+"\n") // as a secret's file ends
	cfg.Library = t.TempDir()
	lib, err := app.Open(t.Context(), &cfg, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { lib.Close() })
	s := &testServer{t: t}
	s.add(lib, "a;b", "50%")
	keys, err := lib.LoadKeys(t.Context(), false)
	if err == nil {
		s.Server, err = newServer(t.Context(), lib, keys, "")
	}
	if err == nil {
		s.handler, err = s.Server.handler()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// add imports a document for each region.
func (s *testServer) add(lib *app.Library, regions ...string) {
	var rows string
	for _, region := range regions {
		rows += fmt.Sprintf(`{"url": "https://example.org/%x", "title": "Of %[1]s", "region": %[1]q}`+"\n", region)
	}
	file := filepath.Join(s.t.TempDir(), "rows.jsonl")
	err := os.WriteFile(file, []byte(rows), 0o600)
	if err == nil {
		_, err = lib.Import(s.t.Context(), app.ImportRequest{Paths: []string{file}, Failed: func(_ string, err error) { s.t.Error(err) }})
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// ask sends a request such as "GET /", with headers given as name and value.
func (s *testServer) ask(request, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(request, " ")
	if strings.HasPrefix(target, "/") {
		target = "http://127.0.0.1:8080" + target
	}
	r, w := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	s.handler.ServeHTTP(w, r)
	return w
}

func TestStatuses(t *testing.T) {
	s := newTestServer(t, config.Config{Linked: config.Linked{Base: "https://data.example/"}})
	form := func(size int) string { return "password=" + strings.Repeat("x", size-len("password=")) }
	for _, c := range []struct {
		request, body string
		status        int
	}{
		{"GET /nowhere", "", 404},
		{"PUT /sparql", "", 405},
		{"DELETE /feed.atom", "", 405},
		{"HEAD /export?format=xlsx", "", 200},
		{"GET http://data.example/healthz", "", 200},
		{"GET http://other.example/metrics", "", 403},
		{"POST /login", form(maxRequestBody), 401},
		{"POST /login", form(maxRequestBody + 1), 413},
		{"GET /api/v1/search?limit=1000", "", 200},
		{"GET /api/v1/search?limit=1001", "", 400},
		{"GET /feed.atom?limit=1001", "", 400},
		{"GET /feed.atom?limit=-1", "", 400},
		{"POST /api/v1/sources/none/harvest", "", 404},
	} {
		if got := s.ask(c.request, c.body, "Authorization", "bearer "+testPassword); got.Code != c.status {
			t.Errorf("%s: %d, want %d\n%.200s", c.request, got.Code, c.status, got.Body)
		}
	}
}

func TestTheGuardRefusesInTheReadersLanguage(t *testing.T) {
	s := newTestServer(t, config.Config{})
	for _, c := range []struct{ request, body, site, want string }{
		{"GET http://other.example/", "", "none", "no atiende en esta dirección"},
		{"POST /login", "", "cross-site", "procede de otro sitio"},
		{"POST /login", strings.Repeat("x", maxRequestBody+1), "same-origin", "demasiado grande"},
	} {
		got := s.ask(c.request, c.body, "Accept", "text/html", "Accept-Language", "es", "Sec-Fetch-Site", c.site)
		if got.Code < http.StatusBadRequest || !strings.Contains(got.Body.String(), c.want) {
			t.Errorf("%s: %d %s", c.request, got.Code, got.Body)
		}
	}
}

func TestFiltersAsTheyAreTyped(t *testing.T) {
	s := newTestServer(t, config.Config{})
	for _, route := range []string{"/export", "/api/v1/search", "/feed.atom"} {
		for _, region := range []string{"a;b", "50%"} {
			if body := s.ask("GET "+route+"?region="+region, "").Body.String(); strings.Count(body, "Of a;b") > 0 == (strings.Count(body, "Of 50%") > 0) || !strings.Contains(body, "Of "+region) {
				t.Errorf("%s of %s: %s", route, region, body)
			}
		}
	}
}

func TestPollingCostsNoBody(t *testing.T) {
	s := newTestServer(t, config.Config{})
	for _, request := range []string{"GET /catalog.ttl", "GET /feed.atom"} {
		if got := s.ask(request, "", "If-None-Match", s.ask(request, "").Header().Get("ETag")); got.Code != http.StatusNotModified || got.Body.Len() > 0 {
			t.Errorf("%s: %d", request, got.Code)
		}
	}
	tag := s.ask("GET /feed.atom", "").Header().Get("ETag")
	s.add(s.lib.Library, "new")
	if got := s.ask("GET /feed.atom", "", "If-None-Match", tag); !strings.Contains(got.Body.String(), "Of new") {
		t.Errorf("after a change: %d", got.Code)
	}
}

func TestFeedPagesAreOneFeed(t *testing.T) {
	page := newTestServer(t, config.Config{PublicURL: "https://library.example"}).ask("GET /feed.atom?limit=1&offset=1", "").Body.String()
	for _, want := range []string{"<id>https://library.example/feed.atom</id>", `rel="self" href="https://library.example/feed.atom?limit=1&amp;offset=1"`} {
		if !strings.Contains(page, want) || strings.Contains(page, `rel="next"`) {
			t.Errorf("want %s and no next page in %s", want, page)
		}
	}
}

func TestOnlyAPublishedLibraryIsOpenToOtherSites(t *testing.T) {
	s := newTestServer(t, config.Config{PublicURL: "https://library.example"})
	for target, want := range map[string]string{"/sparql": "", "http://localhost/sparql": "", "https://library.example/sparql": "*"} {
		if got := s.ask("OPTIONS "+target, "", "Origin", "https://other.example").Header().Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("%s is open to %q", target, got)
		}
	}
}

func TestReadersSeeNoKeyOfASource(t *testing.T) {
	broken := httptest.NewServer(http.NotFoundHandler())
	defer broken.Close()
	s := newTestServer(t, config.Config{})
	sources, err := s.lib.Select(t.Context(), app.Selection{URLs: []string{broken.URL + "/list?api_key=s3cr3t"}})
	if err == nil {
		_, err = s.lib.Harvest(t.Context(), sources, harvest.Options{}, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/sources", "/source?name=" + sources[0].Name, "/api/v1/sources", "/catalog", "/catalog.ttl", "/metrics"} {
		if got := s.ask("GET "+path, ""); got.Code != http.StatusOK || strings.Contains(got.Body.String(), "s3cr3t") {
			t.Errorf("%s: %d %s", path, got.Code, got.Body)
		}
	}
	if !strings.Contains(s.ask("GET /api/v1/sources", "", "Authorization", "Bearer "+testPassword).Body.String(), "s3cr3t") {
		t.Error("the administrator does not see the whole address")
	}
}

func TestRequestsPastTheLimitAreRefusedAtOnce(t *testing.T) {
	s := newTestServer(t, config.Config{})
	for range parallelExports {
		s.exports <- struct{}{}
	}
	if got := s.ask("GET /export", ""); got.Code != http.StatusServiceUnavailable || got.Header().Get("Retry-After") == "" {
		t.Errorf("a further export: %d", got.Code)
	}
	// Each request makes the next while it is under way.
	depth := 0
	s.handler = s.guard(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		depth++
		w.WriteHeader(s.ask("GET /", "").Code)
	}))
	if got := s.ask("GET /", ""); got.Code != http.StatusServiceUnavailable || depth != maxRequests {
		t.Errorf("%d after %d requests", got.Code, depth)
	}
}

func TestSessions(t *testing.T) {
	s := newTestServer(t, config.Config{Private: true})
	logIn := func() string {
		cookie := s.ask("POST /login", "password="+url.QueryEscape(testPassword)).Result().Cookies()[0]
		return cookie.Name + "=" + cookie.Value
	}
	reads := func(cookie string) bool {
		return s.ask("GET /api/v1/search", "", "Cookie", cookie).Code == http.StatusOK
	}
	first, second := logIn(), logIn()
	if !reads(first) || !reads(second) || reads(sessionCookie+"=invented") {
		t.Fatal("only a login's cookie must read")
	}
	backup, err := s.lib.Backup(t.Context(), filepath.Join(t.TempDir(), "backup"))
	if err != nil {
		t.Fatal(err)
	}
	database, err := os.ReadFile(filepath.Join(backup, "acta.db"))
	if err != nil || strings.Contains(string(database), strings.TrimPrefix(first, sessionCookie+"=")) {
		t.Errorf("a backup must not hold a session's token: %v", err)
	}
	s.ask("POST /logout", "", "Cookie", first)
	if reads(first) || !reads(second) {
		t.Error("logging out must end that session, and no other")
	}
	restart := func() {
		s.keys, err = s.lib.LoadKeys(t.Context(), false)
		if err != nil {
			t.Fatal(err)
		}
	}
	restart()
	if !reads(second) {
		t.Error("a session must outlive a restart")
	}
	t.Setenv("ACTA_ADMIN_PASSWORD", "another long password")
	restart()
	if reads(second) {
		t.Error("a new password must end every session")
	}
}
