package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/actalib/acta/document"
)

// The fixtures in testdata/format6 were made by the release of format 6; format6_make_test.go says how.
// They hold the addresses of their portals, so those listen on fixed ports.
const (
	format6Address = "127.0.0.1:18461"
	damagedAddress = "127.0.0.1:18462"
)

// portalAt is newPortal on a fixed port, for which it waits while another run of the tests has it.
func portalAt(t *testing.T, address string) *portal {
	listener, err := net.Listen("tcp", address)
	for tries := 0; err != nil && tries < 60; tries++ {
		time.Sleep(time.Second)
		listener, err = net.Listen("tcp", address)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := &portal{handlers: map[string]http.HandlerFunc{}, hits: map[string]int{}}
	p.Server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: p}}
	p.Start()
	t.Cleanup(p.Close)
	return p
}

// format6Site is the portal of the fixture: a redesigned list of grants, a list of
// notices with a repost, and a list that is paged by POST.
type format6Site struct {
	*portal
	notices []article

	mu sync.Mutex
	// announced holds the bodies that the webhook has received.
	announced []string
}

func newFormat6Site(t *testing.T, u *user) *format6Site {
	s := &format6Site{portal: portalAt(t, format6Address), notices: newest(101, 106)}
	s.notices[1].title, s.notices[1].paragraphs = "【转载】"+s.notices[2].title, s.notices[2].paragraphs
	s.notices[1].date = s.notices[2].date
	s.serveNotices()
	for _, a := range newest(201, 220) {
		s.page(a.path, a.html())
	}
	endpointFamilies["Hanweb disclosure"](s.portal, slices.Collect(slices.Chunk(newest(201, 220), pageRows)))
	s.handle("/hook", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.announced = append(s.announced, string(body))
	})
	u.write("grants.rules.yaml", firstDesign(false).rules())
	u.write("acta.yaml", fmt.Sprintf(`webhooks: [{url: "%[1]s/hook"}]
sources:
  - {name: grants, start: "%[1]s/list/1.html", rules: grants.rules.yaml}
  - {name: notices, start: "%[1]s/notices.html", region: 示例}
  - {name: posted, start: "%[1]s%[2]s"}
`, s.URL, listPath))
	return s
}

func (s *format6Site) serveNotices() {
	for _, a := range s.notices {
		s.page(a.path, a.html())
	}
	s.page("/notices.html", framed("通知公告", rows(s.notices)))
}

// moveOn makes the changes that the fixture saw after its first harvest.
func (s *format6Site) moveOn() {
	overhaul().serve(s.portal, 10)
	s.notices[0].paragraphs = append(s.notices[0].paragraphs, "具体安排另行通知。")
	s.serveNotices()
}

// restore gives a user the library that a fixture holds.
func (u *user) restore(fixture string) {
	u.t.Helper()
	if !strings.HasPrefix(u.library, "postgres:") {
		u.library = u.t.TempDir()
		database := gunzipped(u.t, fixture+".db.gz")
		if err := os.WriteFile(filepath.Join(u.library, "acta.db"), []byte(database), 0o600); err != nil {
			u.t.Fatal(err)
		}
		return
	}
	conn, err := pgx.Connect(u.t.Context(), u.library)
	if err != nil {
		u.t.Fatal(err)
	}
	defer conn.Close(u.t.Context())
	if _, err := conn.Exec(u.t.Context(), gunzipped(u.t, fixture+".sql.gz")); err != nil {
		u.t.Fatal(err)
	}
}

func TestLibraryOfFormat6OpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		site := newFormat6Site(t, u)
		site.moveOn()
		fixture := "testdata/format6/" + filepath.Base(t.Name())
		u.restore(fixture)

		want := decode[document.Document](t, gunzipped(t, fixture+".jsonl.gz"))
		equal(t, "documents", encode(t, u.export()), encode(t, want))
		edited := u.search("另行通知", "--issuer", "示例市水务局", "--region", "示例")
		equal(t, "hits for the edited and corrected notice", edited.Total, 1)
		contains(t, u.run("status"), "{label: 发文字号}", "{label: 编列号码}", "notices: ok", "posted")
		contains(t, u.run("explain", site.URL+site.notices[1].path), "merged")
		contains(t, u.serveAsAdmin().get("/documents/"+edited.Hits[0].ID+"/diff"), "另行通知", "<ins>")

		u.env = []string{noBrowser} // the list's request was learned before
		overhaul().serve(site.portal, 11)
		u.run("harvest")
		equal(t, "documents of the run that was unfinished", len(u.export("--source", "posted")), 20)
		equal(t, "a field that only the repaired rules find", len(u.document(grantOf(11, false).path).Fields["number"]), 1)
		announced := strings.Join(site.announced, "")
		contains(t, announced, numbered(201).title)
		equal(t, "a known document is announced again", strings.Contains(announced, site.notices[3].title), false)

		contains(t, u.run("refine"), "0 failed")
		for _, old := range want {
			now := u.document(old.URL)
			equal(t, "id, version and reposts", fmt.Sprint(now.ID, now.Version, now.FetchedAt, now.AlsoAt), fmt.Sprint(old.ID, old.Version, old.FetchedAt, old.AlsoAt))
		}
		equal(t, "correction after a rebuild", u.search("--issuer", "示例市水务局").Total, 1)
	})
}

// subsidyNotice is one of many notices that differ only in their first and last lines.
func subsidyNotice(n int) article {
	return article{
		path:  fmt.Sprintf("/subsidy/%d.html", n),
		title: "关于拟发放稳岗补贴的公示",
		date:  "2024-03-05",
		paragraphs: slices.Concat(
			[]string{fmt.Sprintf("经审核，拟向第%d号合作社发放补贴%d元。", n, 1000+37*n)},
			numbered(500).paragraphs),
	}
}

// damagedSite serves the 30 articles and 12 subsidy notices of the damaged fixture, and returns their lists.
func damagedSite(p *portal) (articles, subsidies string) {
	var notices []article
	for n := 1; n <= 12; n++ {
		notices = append(notices, subsidyNotice(n))
		p.page(subsidyNotice(n).path, subsidyNotice(n).html())
	}
	p.page("/subsidies.html", framed("公示", rows(notices)))
	return p.publish(newest(1, 30), 10), p.URL + "/subsidies.html"
}
