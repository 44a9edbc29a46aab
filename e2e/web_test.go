package e2e

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/export/webhook"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/testenv/property"
)

const password = "correct horse battery"

// site is a running 'acta serve'.
type site struct {
	t   *testing.T
	url string
}

var address = regexp.MustCompile(`Serving .*(http://[\d.:]+)/`)

// serve starts the server, which must end cleanly at Ctrl-C when the test does.
func (u *user) serve(args ...string) *site {
	cmd := u.command(append(args, "--listen", "127.0.0.1:0")...)
	var log strings.Builder
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		u.t.Fatal(err)
	}
	u.t.Cleanup(func() {
		if _ = cmd.Process.Signal(os.Interrupt); cmd.Wait() != nil || u.t.Failed() {
			u.t.Errorf("acta serve: %s\n%.3000s", cmd.ProcessState, &log)
		}
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := address.FindStringSubmatch(lines.Text()); found != nil {
			return &site{u.t, found[1]}
		}
	}
	u.t.Fatal("the server did not start")
	return nil
}

// serveAsAdmin starts a server whose administrator has the known password.
func (u *user) serveAsAdmin() *site {
	u.env = append(u.env, "ACTA_ADMIN_PASSWORD="+password)
	return u.serve("serve")
}

// do sends a request with headers given as name and value, and follows no redirect.
func (s *site) do(method, path, body string, headers ...string) (*http.Response, string) {
	s.t.Helper()
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response, string(text)
}

// expect returns the answer to a request, which must have a status. A SPARQL query
// is sent again while the server says to come back, as it does when its triple store is slow to start.
func (s *site) expect(status int, method, path, body string, headers ...string) (text string) {
	s.t.Helper()
	var response *http.Response
	eventually(s.t, "an answer to "+path, func() bool {
		response, text = s.do(method, path, body, headers...)
		isPutOff := response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != ""
		return !isPutOff || !strings.HasPrefix(path, "/sparql")
	})
	if response.StatusCode != status {
		s.t.Errorf("%s %s: %s, want %d\n%.200s", method, path, response.Status, status, text)
	}
	return text
}

func (s *site) get(path string) string {
	s.t.Helper()
	return s.expect(http.StatusOK, http.MethodGet, path, "")
}

var asAdmin = []string{"Authorization", "Bearer " + password}

func TestAPIFeedAndPages(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		u.run("demo", "--no-serve")
		s := u.serveAsAdmin()
		result := decode[search.Result](t, s.get("/api/v1/search?q=养老&region=青岚&region=临溪&year=2025&limit=2"))[0]
		equal(t, "search", fmt.Sprint(result.Total, len(result.Hits), result.Hits[0].Text, result.Facets["region"]), "3 2[{青岚 2} {临溪 1}]")
		id := u.search("青府规〔2020〕5号").Hits[0].ID
		equal(t, "status", decode[document.Document](t, s.get("/api/v1/documents/"+id))[0].Validity.Status, document.Repealed)
		s.expect(http.StatusNotFound, http.MethodGet, "/api/v1/documents/0%00", "")
		contains(t, s.get("/api/v1/openapi.json"), `"/api/v1/documents/{id}"`)
		contains(t, s.get("/healthz"), "ok")
		contains(t, s.get("/metrics"), "acta_documents 20", `acta_source_health{health="ok",source="demo-linxi"} 1`, `route="GET /api/v1/search"`, "acta_workers")

		var feed struct {
			Titles []string `xml:"entry>title"`
		}
		if err := xml.Unmarshal([]byte(s.get("/feed.atom?q=subvenciones&year=2021")), &feed); err != nil || len(feed.Titles) != 1 {
			t.Errorf("feed: %v, %v", feed, err)
		}
		contains(t, s.get("/export?format=csv&q=паводок"), "Весенний паводок")
		book, err := excelize.OpenReader(strings.NewReader(s.get("/compare.xlsx?q=护理补贴")))
		if err != nil {
			t.Fatal(err)
		}
		clauses, _ := book.GetRows("Clauses side by side")
		contains(t, fmt.Sprint(clauses), "临溪 350元; 500元")

		contains(t, s.get("/documents/"+id), "同时废止", "repeals it", "Where each field came from")
		contains(t, s.get("/entities?entity=云川省"), "Place", "histogram")
		for lang, word := range map[string]string{"zh-CN,zh": "检索", "es-ES": "Buscar", "ru": "Поиск", "de": "Search"} {
			for _, path := range []string{"/", "/compare?q=养老", "/sources", "/source?name=demo-linxi", "/login", "/documents/" + id + "/diff"} {
				contains(t, s.expect(http.StatusOK, http.MethodGet, path, "", "Accept-Language", lang), word)
			}
		}

		pieces := rapid.SampledFrom([]string{`"`, "-", " OR ", "养", "老", "'", "\x00", "\xff", "*", "(", ":", `\`, "%", "я", "a", "1", "号", " ", "<", "İ", "\u0301"})
		property.Check(t, func(t *rapid.T) {
			text := url.QueryEscape(strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), ""))
			path := rapid.SampledFrom([]string{"/?q=", "/api/v1/search?q=", "/compare?q=", "/feed.atom?q=", "/?region=", "/?sort=", "/source?name=", "/entities?entity=", "/documents/" + id + "?q="}).Draw(t, "path")
			if response, body := s.do(http.MethodGet, path+text, ""); response.StatusCode >= 500 {
				t.Fatalf("%s: %s", response.Status, body)
			}
		})
	})
}

func TestSafeByDefault(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(1)
	a.title, a.paragraphs[0] = "关于&lt;script&gt;alert(1)&lt;/script&gt;的通知", a.paragraphs[0]+`&lt;img src=x onerror=alert(2)&gt; <a href="javascript:alert(3)">详情</a>`
	u.harvest(p.publish(append(newest(2, 4), a), 5))
	id := u.document(a.path).ID
	s := u.serve("serve")
	for _, path := range []string{"/?q=alert", "/documents/" + id + "?q=img", "/documents/" + id + "/diff", "/feed.atom"} {
		if page := s.get(path); strings.Contains(page, "<script>") || strings.Contains(page, "<img") || strings.Contains(page, "javascript:") {
			t.Errorf("%s shows a site's text as markup:\n%s", path, page)
		}
	}
	page, _ := s.do(http.MethodGet, "/", "")
	contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'none'")
	saved, body := s.do(http.MethodGet, "/documents/"+id+"/saved", "")
	equal(t, "saved copy", body, a.html())
	contains(t, saved.Header.Get("Content-Security-Policy"), "sandbox;")

	file := filepath.Join(u.library, "admin-password")
	generated, _ := os.ReadFile(file)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatal(info, err)
	}
	admin, correction := "Bearer "+strings.TrimSpace(string(generated)), "/documents/"+id+"/corrections"
	for _, path := range []string{correction, "/sources", "/sources/preview", "/source/harvest", "/source/pause", "/source/settings", "/source/remove", "/api/v1/sources"} {
		s.expect(http.StatusUnauthorized, http.MethodPost, path, "", "Authorization", "Bearer ")
	}
	s.expect(http.StatusForbidden, http.MethodPost, correction, "field=author", "Authorization", admin, "Sec-Fetch-Site", "cross-site")
	s.expect(http.StatusForbidden, http.MethodGet, "/", "", "Host", "rebound.example")
	s.expect(http.StatusForbidden, http.MethodGet, "/metrics", "", "Host", "rebound.example")
	s.expect(http.StatusOK, http.MethodGet, "/metrics", "", "Host", "web:8080")
	s.expect(http.StatusOK, http.MethodGet, "/healthz", "", "Host", "web:8080")
	s.expect(http.StatusRequestEntityTooLarge, http.MethodPost, correction, "field=author&value="+strings.Repeat("x", 1<<20), "Authorization", admin)
	s.expect(http.StatusBadRequest, http.MethodGet, "/?q="+strings.Repeat("a+", 100), "")
	login, _ := s.do(http.MethodPost, "/login", "next=//elsewhere.example&password="+string(generated))
	equal(t, "where a login leads", login.Header.Get("Location"), "/")

	// The operator's own source is on this very host and port, and still the web may not go there.
	before := p.count("/")
	contains(t, s.expect(http.StatusBadRequest, http.MethodPost, "/sources/preview", "url="+p.URL+"/doc/2.html", "Authorization", admin), "private address refused")
	s.expect(http.StatusOK, http.MethodPost, "/api/v1/sources", fmt.Sprintf(`{"url": "%s/doc/2.html", "name": "web"}`, p.URL), "Authorization", admin)
	eventually(t, "the refusal", func() bool { return strings.Contains(s.get("/source?name=web"), "private address refused") })
	equal(t, "health of the web's source under the operator's harvest", u.harvest("--source", "web").Health, "broken")
	equal(t, "requests past the guard", p.count("/"), before)

	u.write("acta.yaml", "private: true\n")
	u.env = append(u.env, "ACTA_READER_PASSWORD=only for reading")
	private := u.serve("serve")
	for _, path := range []string{"/", "/api/v1/search", "/feed.atom", "/export", "/metrics", "/documents/" + id + "/saved"} {
		private.expect(http.StatusUnauthorized, http.MethodGet, path, "")
		private.expect(http.StatusOK, http.MethodGet, path, "", "Authorization", "Bearer only for reading")
	}
	private.expect(http.StatusUnauthorized, http.MethodPost, correction, "field=author", "Authorization", "Bearer only for reading")
	private.expect(http.StatusSeeOther, http.MethodPost, correction, "field=author", "Authorization", admin)
}

func TestCorrectionSurvivesHarvestsAndRebuilds(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, articles := newPortal(t), newest(1, 4)
		u.harvest(p.publish(articles, 5))
		s, path := u.serveAsAdmin(), "/api/v1/documents/"+u.document(articles[0].path).ID+"/corrections/"
		s.expect(http.StatusOK, http.MethodPut, path+"issuer", `{"value": "示例市水务局"}`, asAdmin...)
		contains(t, s.expect(http.StatusBadRequest, http.MethodPut, path+"date", `{"value": "soon"}`, asAdmin...), "not a date")
		articles[0].paragraphs[0] += "另行通知。"
		p.publish(articles, 5)
		equal(t, "changed", u.harvest("--full").Changed, 1)
		u.run("refine")
		contains(t, s.get("/api/v1/search?issuer=示例市水务局&q=水务局"), `"total":1`, `"version":2`)
		s.expect(http.StatusOK, http.MethodDelete, path+"issuer", "", asAdmin...)
		contains(t, s.get("/api/v1/search?issuer=示例市水务局"), `"total":0`)
	})
}

func TestMissedScheduleRunsOnceAmongServers(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		start := p.publish(newest(1, 3), 5)
		u.harvest(start, "--source", "city")
		// Three moments come due while no server runs, and no more this year.
		due := time.Now().UTC().Add(2 * time.Second)
		due = due.Add(time.Duration(max(0, due.Second()-56)*3) * time.Second)
		u.write("acta.yaml", fmt.Sprintf("timezone: Asia/Shanghai\nschedule: '%d-%d %s *'\n", due.Second(), due.Second()+2, due.In(time.FixedZone("", 8*3600)).Format("4 15 2 1")))
		p.publish(newest(1, 4), 5)
		time.Sleep(time.Until(due) + 3*time.Second)
		s := u.serveAsAdmin()
		u.serveAsAdmin()
		eventually(t, "the catch-up", func() bool { return strings.Contains(s.get("/api/v1/search"), `"total":4`) })
		time.Sleep(6 * time.Second)
		equal(t, "runs", p.count("/list/"), 2)
	})
}

func TestWebhookIsToldOnceAndCatchesUp(t *testing.T) {
	t.Parallel()
	var (
		mu   sync.Mutex
		told []string
		down atomic.Bool
	)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var message webhook.Message
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil || down.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		for _, d := range message.Documents {
			told = append(told, fmt.Sprint(filepath.Base(d.URL), " v", d.Version))
		}
		if message.Source != "" {
			told = append(told, message.Event)
		}
	}))
	defer receiver.Close()
	u, p, articles := newUser(t), newPortal(t), newest(1, 24)
	u.harvest(p.publish(articles[12:], 30))
	u.write("acta.yaml", fmt.Sprintf("webhooks: [{url: %q, query: 养老}]\n", receiver.URL))
	p.publish(articles, 30)
	down.Store(true)
	u.harvest()
	down.Store(false)
	articles[12].paragraphs[0] += "另行通知。"
	p.publish(articles, 30)
	u.harvest("--full")
	p.handle("/list/1.html", nil)
	u.harvest()
	u.harvest()
	mu.Lock()
	defer mu.Unlock()
	equal(t, "told", strings.Join(told, ", "), "24.html v1, 12.html v2, source_broken")
}
