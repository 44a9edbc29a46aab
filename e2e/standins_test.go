package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/harvest"
)

// notices are pages that servers give in the place of others, in words that no list of Acta's holds.
var notices = map[string]func(a article, request int) string{
	"long, in the site's design": func(article, int) string {
		return article{title: "平台迁移期间的温馨告知", date: "2019-05-05", paragraphs: slices.Repeat([]string{
			"尊敬的访客，机房正在进行线路割接，期间各栏目暂时无法浏览，给您带来的不便深表歉意，感谢理解与耐心等待。"}, 6)}.html()
	},
	"consent": func(article, int) string {
		return framed("Su privacidad nos importa", `<div class="article"><h1>Su privacidad nos importa</h1><p>`+
			strings.Repeat("Usamos galletas propias y ajenas para medir visitas, y usted puede aceptarlas todas o ajustar sus preferencias. ", 4)+"</p></div>")
	},
	"as long as a document": func(article, int) string {
		return framed("Antes de seguir", `<div class="article"><h1>Antes de seguir</h1>`+
			strings.Repeat("<p>Nuestros socios tratan identificadores del dispositivo para medir audiencias, conforme al Decreto 12/2020.</p>", 80)+"</div>")
	},
	"in JSON": func(article, int) string { return `{"code": 503, "message": "the pool is exhausted"}` },
	"with a reference of its own": func(a article, request int) string {
		return fmt.Sprintf("<html><head><title>Sentinel</title></head><body><p>Sentinel has stopped this call for %s. Quote ticket %d to your helpdesk.</p></body></html>", a.path, 7391028465+request)
	},
	"under the document's own title": func(a article, _ int) string {
		a.paragraphs = []string{strings.Repeat("此内容仅面向单位局域网开放，请接入专线之后再行打开，谢谢配合。", 3)}
		return a.html()
	},
	"under the document's own title, with a place in a queue": func(a article, request int) string {
		a.paragraphs = []string{fmt.Sprintf("当前访问人数较多，您排在第%d位，请不要关闭窗口，轮到您时会自动进入。", request)}
		return a.html()
	},
}

// wall has a notice answer for some articles.
func (p *portal) wall(articles []article, notice func(article, int) string) {
	for _, a := range articles {
		p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, notice(a, p.count("/"))) })
	}
}

// expectTruth checks that the library holds exactly some articles.
func (u *user) expectTruth(articles []article) {
	u.t.Helper()
	documents := u.export()
	equal(u.t, "documents", len(documents), len(articles))
	for _, d := range documents {
		at := slices.IndexFunc(articles, func(a article) bool { return strings.HasSuffix(d.URL, a.path) })
		if at < 0 || d.Title != articles[at].title || d.Text != strings.Join(articles[at].paragraphs, "\n") || !d.GoneAt.IsZero() {
			u.t.Errorf("%s is %q, gone at %v: %.80s", d.URL, d.Title, d.GoneAt, d.Text)
		}
	}
}

func expectNotOK(t *testing.T, report harvest.Report) {
	t.Helper()
	if report.Health == harvest.OK {
		t.Errorf("the run is ok: %+v", report)
	}
}

func TestStandInsStoreNothingAndPass(t *testing.T) {
	t.Parallel()
	for name, notice := range notices {
		t.Run(name, func(t *testing.T) {
			u, p, articles := newUser(t), newPortal(t), newest(1, 30)
			start := p.list(articles, 10)
			p.wall(articles, notice)
			for range 5 { // long enough for failures to rest
				report := u.harvest(start)
				expect(t, report, "failed=30")
				equal(t, "complete", report.Complete, false)
			}
			p.pages(articles)
			expectWhole(t, u.harvest(), "new=30")

			p.wall(articles, notice)
			report := u.harvest("--full")
			expect(t, report, "failed=30")
			contains(t, report.Failed[0].Reason, "stand-in")
			u.expectTruth(articles)
			p.pages(articles)
			expectWhole(t, u.harvest(), "unchanged=30")
			equal(t, "version", u.document("/doc/7.html").Version, 1)
		})
	}
}

func TestStubsOfAFirstRunAreAllMended(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 60)
	start := p.list(articles, 30)
	p.wall(articles, func(a article, _ int) string {
		a.paragraphs = []string{a.paragraphs[0], "订阅后可阅读全文。"}
		return a.html()
	})
	u.harvest(start)
	p.pages(articles)
	u.harvest()
	u.expectTruth(articles)
}

func TestSingleStandInFailsAlone(t *testing.T) {
	t.Parallel()
	for name, notice := range notices {
		if strings.Contains(name, "own title") { // only others like it can give it away
			continue
		}
		u, p, articles := newUser(t), newPortal(t), newest(1, 6)
		start := p.publish(articles, 10)
		p.wall(articles[:1], notice)
		report := u.harvest(start)
		expect(t, report, "new=5 failed=1")
		expectNotOK(t, report)
		p.pages(articles)
		p.wall(articles[3:4], notice)
		expect(t, u.harvest(), "new=1 unchanged=4 failed=1")
		u.expectTruth(articles)
	}
}

func TestStandInsInASitemap(t *testing.T) {
	t.Parallel()
	for name, walled := range map[string]int{"consent": 8, "with a reference of its own": 1} {
		u, p, articles := newUser(t), newPortal(t), newest(1, 8)
		p.pages(articles)
		p.wall(articles[:walled], notices[name])
		p.file("/map.xml", "text/xml", p.sitemap(articles, "2030-01-01"))
		equal(t, name, u.harvest(p.URL+"/map.xml").FailedTotal, walled)
		u.expectTruth(articles[walled:])
		p.pages(articles)
		u.harvest()
		u.expectTruth(articles)
	}
}

func TestRealPagesThatLookAlikeAreDocuments(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 6)
	for i := range 3 { // one notice, each year
		articles[i].title, articles[i].paragraphs = "春节值班安排", []string{"节日期间各单位须有专人在岗，遇有情况立即上报。"}
		articles[i].date = fmt.Sprintf("%d-01-20", 2023-i)
	}
	start := p.publish(articles, 10)
	expectWhole(t, u.harvest(start), "new=6")

	articles[4].paragraphs = []string{strings.Repeat("经研究，原有安排全部调整，改由街道办事处统一受理并在十日内答复。", 8)}
	p.publish(articles, 10)
	expectWhole(t, u.harvest("--full"), "changed=1 unchanged=5")

	u, articles = newUser(t), newest(21, 24)
	for i := range articles {
		articles[i].paragraphs = []string{`<video src="/v.mp4"></video>`}
	}
	expectWhole(t, u.harvest(p.publish(articles, 10)), "new=4")

	// On some sites a row is a teaser that shares no word with its page.
	u, articles = newUser(t), newest(11, 16)
	p.pages(articles)
	for i := range articles {
		articles[i].title, articles[i].date = "Lea la entrega semanal "+strings.Repeat("x", i+1), ""
	}
	equal(t, "documents behind teasers", u.harvest(p.list(articles, 10)).New, 6)
}

func TestStandInForAListsPage(t *testing.T) {
	t.Parallel()
	articles := newest(1, 20)
	for name, standIn := range map[string]string{
		"blank":           "",
		"a notice":        notices["consent"](article{}, 0),
		"a firewall's":    notices["with a reference of its own"](article{}, 0),
		"an empty list":   framed("政策文件", "<p>暂无数据</p>"),
		"the page before": framed("政策文件", rows(articles[:5])),
		"half a page":     "<html><head><title>政策文件_示例市人民政府</title></head><body>" + rows(articles[5:8]),
	} {
		u, p := newUser(t), newPortal(t)
		start := p.publish(articles, 5)
		p.page("/list/2.html", standIn)
		report := u.harvest(start)
		equal(t, name, fmt.Sprint(report.New, report.FailedTotal), "15 1")
		equal(t, "verdict", fmt.Sprint(report.Health, report.Complete, report.Incomplete[0].URL), fmt.Sprint("degraded", false, start))
		p.publish(articles, 5)
		expectWhole(t, u.harvest(), "new=5 unchanged=15")
	}
}

func TestNothingIsGoneWhileTheSiteFails(t *testing.T) {
	t.Parallel()
	home := http.RedirectHandler("/", http.StatusFound).ServeHTTP
	for name, outage := range map[string]http.HandlerFunc{"404": http.NotFound, "sent home": home} {
		for _, start := range []string{"/list/1.html", "/"} {
			t.Run(name+start, func(t *testing.T) {
				u, p, articles := newUser(t), newPortal(t), newest(1, 12)
				serve := func() {
					p.publish(articles, 5)
					p.page("/", framed("首页", rows(articles[:3])))
				}
				serve()
				u.harvest(p.URL + start)
				for path := range p.handlers {
					if path != "/" || name == "404" {
						p.handle(path, outage)
					}
				}
				for range 5 {
					expectNotOK(t, u.harvest("--full"))
				}
				u.expectTruth(articles)
				articles = newest(1, 19)
				serve()
				report := u.harvest()
				equal(t, "after the outage", fmt.Sprint(report.Health, report.Cause, report.New), fmt.Sprint("ok", "", 7))
				u.expectTruth(articles)
			})
		}
	}
}

func TestNewItemsThatAreRefusedAreNotOK(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound} {
		u, p := newUser(t), newPortal(t)
		u.harvest(p.publish(newest(1, 20), 10))
		p.list(newest(1, 25), 10)
		for _, a := range newest(21, 25) {
			p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		}
		report := u.harvest()
		equal(t, "health", report.Health, harvest.Degraded)
		equal(t, "complete, which a dead link leaves it", report.Complete, status == http.StatusNotFound)
	}
}

func TestReplacedDocumentsAreRestored(t *testing.T) {
	t.Parallel()
	p := portalAt(t, damagedAddress)
	for _, command := range []string{"refine", "harvest"} {
		u := newUser(t)
		u.restore("testdata/format6/damaged")
		if command == "harvest" {
			damagedSite(p)
		}
		u.run(command)
		for _, a := range newest(1, 30) {
			d := u.search(`"` + a.title + `"`)
			if d.Total != 1 || !strings.HasSuffix(d.Hits[0].URL, a.path) {
				t.Fatalf("after %s, %s finds %+v", command, a.title, d.Hits)
			}
		}
	}
}

func TestBlankPagesAndFileWallsStoreNothing(t *testing.T) {
	t.Parallel()
	for name, wall := range map[string]func(article, int) string{
		"no text": func(a article, _ int) string {
			a.paragraphs = nil
			return a.html()
		},
		"a PDF": func(article, int) string { return string(onePagePDF("This service is closed for the holidays.")) },
	} {
		u, p, articles := newUser(t), newPortal(t), newest(1, 4)
		start := p.list(articles, 10)
		p.wall(articles, wall)
		for range 2 {
			report := u.harvest(start)
			equal(t, name, fmt.Sprint(report.New, report.FailedTotal, report.Complete), "0 4 false")
		}
		p.pages(articles)
		expectWhole(t, u.harvest(), "new=4")
	}
}

func TestNoticeAtTheStartAloneIsKnownByTheLinksToIt(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.page("/", framed("首页", `<a href="/list/1.html">规范性文件</a> <a href="/about.html">机构职能</a>`))
	p.page("/list/1.html", notices["consent"](article{}, 0))
	expectNotOK(t, u.harvest(p.URL+"/list/1.html"))
	p.publish(newest(1, 3), 5)
	expectWhole(t, u.harvest(), "new=3")

	p.page("/about.html", framed("机构职能", "<h1>机构职能</h1><p>"+strings.Repeat("本局负责全市园林绿化的规划、建设和养护管理。", 4)+"</p>"))
	expectWhole(t, newUser(t).harvest(p.URL+"/about.html"), "new=1")
}

// One text under several titles may be a wall that stays, so it is named in each run. Texts that differ in a figure are documents.
func TestOneTextUnderSeveralTitlesIsNeverStored(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 11)
	for i := range 3 {
		articles[i].paragraphs = []string{"详情请到一楼服务窗口查阅，并携带本人有效证件。"}
		articles[3+i].paragraphs = []string{fmt.Sprintf("经审核，本次核定金额为%d元，如有异议请来电反映。", 500+i)}
	}
	expect(t, u.harvest(p.publish(articles, 20)), "new=8 failed=3")
	equal(t, "failures in the next run", u.harvest().FailedTotal, 3)
	u.expectTruth(articles[3:])
}
