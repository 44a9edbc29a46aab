package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestSince(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 40)
	p.pages(articles)
	start := p.countedList(articles, 5, 40)
	u.fails(2, []string{"harvest", start, "--since", "01/02/2024"}, "year first")
	report := u.harvest(start, "--since", numbered(29).date)
	equal(t, "report", fmt.Sprint(report.New, report.ListPages, report.Complete, report.Health), fmt.Sprint(12, 4, true, "ok"))
	equal(t, "new in the next run", u.harvest().New, 0)
	equal(t, "new with an earlier day", u.harvest("--since", "2001").New, 28)
}

func TestWithin(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 6)
	for i := range 3 {
		articles[i].path = "/zcwj" + articles[i].path
	}
	p.pages(articles)
	p.page("/", framed("首页", rows(articles)))
	u.write("acta.yaml", fmt.Sprintf("sources: [{start: %q, within: [/zcwj/]}]", p.URL))
	u.harvest()
	u.expectTruth(articles[:3])
	equal(t, "requests outside", p.count("/doc/")+p.count("/about"), 0)
}

func TestHeadersGoOnlyToTheSourcesHosts(t *testing.T) {
	t.Parallel()
	u, p, other := newUser(t), newPortal(t), newPortal(t)
	var leaked atomic.Bool
	other.handle("/doc/2.html", func(w http.ResponseWriter, r *http.Request) {
		leaked.Store(r.Header.Get("X-Key") != "")
		fmt.Fprint(w, numbered(2).html())
	})
	p.handle("/moved", http.RedirectHandler(other.URL+"/doc/2.html", http.StatusFound).ServeHTTP)
	p.handle("/keyed", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") == "hunter2" {
			fmt.Fprint(w, numbered(1).html())
		}
	})
	u.write("acta.yaml", fmt.Sprintf("allow_private: [%q]\nsources: [{start: [%q, %q], headers: {x-key: hunter2}}]", other.URL, p.URL+"/keyed", p.URL+"/moved"))
	expect(t, u.harvest(), "new=2")
	shown := u.run("status", "--json") + u.run("export", "--format", "warc") + u.run("explain", p.URL+"/keyed")
	equal(t, "leaked", leaked.Load() || strings.Contains(shown, "hunter2"), false)
}

func TestCharsetIsNamedNeverGuessed(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 3)
	inGBK := func(text string) string {
		encoded, _ := simplifiedchinese.GBK.NewEncoder().String(strings.Replace(text, `<meta charset="utf-8">`, "", 1))
		return encoded
	}
	for i, a := range articles {
		articles[i].path = fmt.Sprint("/view.asp?no=云", i)
		p.file(fmt.Sprint("/view.asp?no=%D4%C6", i), "text/html", inGBK(a.withContent(`<p><a href="/a.txt">附件</a></p>`)))
	}
	p.file("/a.txt", "text/plain", inGBK(strings.Repeat("实施细则全文，各区遵照执行。", 3)))
	p.file("/list", "text/html", inGBK(framed("政策文件", rows(articles))))
	contains(t, u.harvest(p.URL+"/list", "--source", "gbk").Cause, "charset: gbk")
	u.write("acta.yaml", fmt.Sprintf("sources: [{name: gbk, start: %q, charset: gbk}]", p.URL+"/list"))
	expectWhole(t, u.harvest(), "new=3")
	equal(t, "hits in attachments", u.search("实施细则").Total, 3)
	u.write("acta.yaml", fmt.Sprintf("sources: [{start: %q, charset: chinese-ish}]", p.URL+"/list"))
	u.fails(2, []string{"harvest"}, "charset", "windows-1251")
}

func TestTownStaysInItsOwnSite(t *testing.T) {
	t.Parallel()
	u, proxy := newUser(t), newPortal(t)
	proxy.pages(newest(1, 6))
	others := newest(4, 6)
	for i := range others {
		others[i].path = "http://other.towns.onion" + others[i].path
	}
	proxy.page("/", framed("首页", rows(slices.Concat(newest(1, 3), others))+`<a href="http://other.towns.onion/">邻镇</a>`))
	// No resolver is asked about such a name, so only the proxy can have answered.
	u.env = []string{"HTTP_PROXY=" + proxy.URL, "NO_PROXY=", "no_proxy="}
	report := u.harvest("http://own.towns.onion/", "--delay", "0")
	u.expectTruth(newest(1, 3))
	contains(t, fmt.Sprint(report.Skipped), "other.towns.onion", "add its host to hosts")
}

func TestVerdictIsShownEverywhere(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	posts := make(chan string, 10)
	p.handle("/hook", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- string(body)
	})
	p.pages(newest(1, 5))
	u.write("acta.yaml", fmt.Sprintf("webhooks: [{url: %q}]\nsources: [{name: city, start: %q}]", p.URL+"/hook", p.countedList(newest(1, 5), 5, 213)))
	u.env = []string{noBrowser}
	contains(t, u.run("harvest"), "incomplete; the list says that it has 213 items")
	contains(t, <-posts, `"source_incomplete"`, `"complete":false`, `"expected":213`, "/list/1.html")
	u.harvest()
	equal(t, "further posts, of the documents only", len(posts), 1)
	s := u.serve("serve")
	contains(t, s.get("/metrics"), `acta_source_complete{source="city"} 0`, `acta_source_expected_items{source="city"} 213`)
	contains(t, s.get("/source?name=city"), "Incomplete", "213")
}
