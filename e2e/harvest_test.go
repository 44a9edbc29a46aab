package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/actalib/acta/internal/harvest"
)

func TestListIsHarvestedWholeThenIncrementally(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, pinned := newPortal(t), newest(1, 2)
		report := u.harvest(p.publish(newest(3, 42), 8, pinned...), "--region", "示例")
		expect(t, report, "new=42")
		equal(t, "list pages", report.ListPages, 5)
		equal(t, "requests for menus", p.count("/about")+p.count("/map"), 0)
		want, got := numbered(7), u.document("/doc/7.html")
		equal(t, "document", got.Title+got.Date+got.Text+got.Region, want.title+want.date+strings.Join(want.paragraphs, "\n")+"示例")

		equal(t, "requests for documents", p.count("/doc/"), 42)

		before := u.run("export")
		report = u.harvest()
		expect(t, report, "unchanged=42")
		equal(t, "requests of an idle run: robots.txt, two pages and the budget", report.Requests, 3+20)
		equal(t, "export after an idle run", u.run("export"), before)

		// More than a page of news, below pinned old items.
		p.publish(newest(3, 53), 8, pinned...)
		equal(t, "new", u.harvest().New, 11)
		equal(t, "requests for the new documents", p.count("/doc/43.")+p.count("/doc/53."), 2)
		contains(t, u.document("/doc/43.html").Text, numbered(43).paragraphs[3])
	})
}

func TestReorderedListHasNothingNew(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 3)
	u.harvest(p.publish(articles, 5))
	p.publish([]article{articles[2], articles[0], articles[1]}, 5)
	expect(t, u.harvest(), "unchanged=3")
}

func TestShortListsAndOddTitles(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	expect(t, u.harvest(p.publish(newest(1, 2), 4)), "new=2")
	articles := newest(1, 5) // the last page has one row
	articles[1].title = "河湖长名单"
	p.publish(articles, 4)
	expect(t, u.harvest("--full"), "new=3 unchanged=2")
}

func TestListWithOldestFirstIsReadToItsEnd(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 15)
	slices.Reverse(articles)
	u.harvest(p.publish(articles[:12], 4))
	p.publish(articles, 4)
	expect(t, u.harvest(), "new=3 unchanged=12")
}

func TestPagerThatNeverEnds(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.publish(newest(1, 5), 5)
	p.handle("/list", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, framed("政策文件", rows(newest(1, 5))+`<a rel="next" href="?page=1`+r.FormValue("page")+`">下一页</a>`))
	})
	report := u.harvest(p.URL + "/list")
	expect(t, report, "new=5")
	equal(t, "list pages", report.ListPages, 3)
}

func TestOnlyAChangeOfContentMakesAVersion(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		start := p.publish(newest(1, 3), 5)
		var views atomic.Int64
		serve := func(a article, space string) {
			p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) {
				n := int(views.Add(1))
				body := strings.Replace(a.body(), a.date, fmt.Sprintf("%s 浏览次数：%d", a.date, 100+n), 1)
				clock := time.Now().AddDate(0, 0, n).Format("今天是2006年1月2日 15:04:05.000")
				fmt.Fprint(w, framed(a.title, `<div class="top">`+clock+`</div>`+strings.ReplaceAll(body, "，", "，"+space)+
					`<div class="sidebar"><h3>热点推荐</h3>`+rows(newest(10*n+100, 10*n+104))+`</div>`))
			})
		}
		a := numbered(2)
		serve(a, "")
		u.harvest(start)
		first := u.document(a.path)
		for _, space := range []string{"", " \n\t"} {
			serve(a, space)
			expect(t, u.harvest("--full"), "unchanged=3")
		}
		equal(t, "changed_at", u.document(a.path).ChangedAt, first.ChangedAt)

		a.paragraphs[2] = strings.Replace(a.paragraphs[2], "推进", "推动", 1)
		serve(a, "")
		expect(t, u.harvest("--full"), "changed=1 unchanged=2")
		second := u.document(a.path)
		if second.Version != 2 || second.ID != first.ID || second.CRC == first.CRC || u.search("推动").Total != 1 {
			t.Errorf("after an edit: %+v", second)
		}

		p.handle(a.path, nil)
		expect(t, u.harvest("--full"), "unchanged=2 gone=1")
		if gone := u.document(a.path); gone.GoneAt.IsZero() || gone.Text != second.Text {
			t.Errorf("a vanished page is marked, not deleted: %+v", gone)
		}
		serve(a, "")
		u.harvest()
		if back := u.document(a.path); !back.GoneAt.IsZero() || back.Version != 2 {
			t.Errorf("a page that came back: %+v", back)
		}
	})
}

func TestItemsAreCanonicalAndScoped(t *testing.T) {
	t.Parallel()
	u, p, elsewhere, articles := newUser(t), newPortal(t), newPortal(t), newest(1, 5)
	p.publish(articles, 5)
	p.file("/robots.txt", "text/plain", "User-agent: *\nDisallow: /doc/1.html\n")
	articles[0].path += ";jsessionid=A1?utm_source=feed#top"
	articles[1].path = elsewhere.URL + articles[1].path
	elsewhere.page("/doc/4.html", numbered(4).html())
	report := u.harvest(p.list(articles, 5))
	expect(t, report, "new=3 skipped=2")
	contains(t, fmt.Sprint(report.Skipped), "robots.txt", "outside the source's domain", elsewhere.URL)
	equal(t, "forbidden requests", elsewhere.count("/")+p.count("/doc/1.html"), 0)
	equal(t, "URL", u.document("/doc/5.html").URL, p.URL+"/doc/5.html")

	host := strings.TrimPrefix(elsewhere.URL, "http://")
	source := fmt.Sprintf("sources: [{start: %q, hosts: [%q]}]\n", p.URL+"/list/1.html", host)
	u.write("acta.yaml", source)
	contains(t, fmt.Sprint(u.harvest().Failed), "private address refused")
	equal(t, "requests past the guard", elsewhere.count("/"), 0)
	u.write("acta.yaml", source+fmt.Sprintf("allow_private: [%q]\n", host))
	expect(t, u.harvest(), "new=1 unchanged=3 skipped=1")
}

func TestMaxPagesLeavesTheRestForTheNextRun(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	report := u.harvest(p.publish(newest(1, 20), 5), "--max-pages", "8")
	if report.New+report.ListPages != 8 || report.Waiting == 0 {
		t.Errorf("first run: %+v", report)
	}
	equal(t, "verdict at the user's own limit", fmt.Sprint(report.Complete, " ", report.Health), "false ok")
	u.harvest("--max-pages", "100") // a run with a limit does not catch up
	equal(t, "documents", len(u.export()), 20)
	equal(t, "requests for documents", p.count("/doc/"), 20)
}

func TestDelayHoldsBetweenRequests(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start, arrivals := p.list(newest(1, 4), 5), make(chan time.Time, 4)
	for _, a := range newest(1, 4) {
		p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) {
			arrivals <- time.Now()
			fmt.Fprint(w, a.html())
		})
	}
	expect(t, u.harvest(start, "--delay", "150ms"), "new=4")
	for last := <-arrivals; len(arrivals) > 0; {
		next := <-arrivals
		if gap := next.Sub(last); gap < 150*time.Millisecond {
			t.Errorf("two requests came %s apart", gap)
		}
		last = next
	}
}

func TestHomePageMeansTheSite(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		p.publish(newest(1, 12), 5)
		about := numbered(100)
		p.page("/about.html", about.html())
		p.page("/", framed("首页", rows(newest(10, 12))+`<a href="/events?year=2026&month=1">活动日历</a> <a href="/loop/">专题</a> <img src="/a.png"><a href="/b.jpg">图</a>`))
		p.handle("/events", func(w http.ResponseWriter, r *http.Request) {
			month, _ := time.Parse("2006 1", r.FormValue("year")+" "+r.FormValue("month"))
			link := func(months int) string {
				return month.AddDate(0, months, 0).Format(`<a href="?year=2006&month=1">2006年1月</a> `)
			}
			fmt.Fprint(w, framed("活动日历", "<p>本月没有活动。</p>"+link(-12)+link(-1)+link(1)+link(12)))
		})
		for path := "/loop/"; len(path) < 200; path += "more/" {
			p.page(path, framed("专题", `<a href="more/">更多</a>`))
		}
		report := u.harvest(p.URL)
		equal(t, fmt.Sprint("new, of ", u.paths(p)), report.New, 13)
		if n := p.count("/events") + p.count("/loop/") + p.count("/b.jpg"); n > 40 {
			t.Errorf("%d requests went into traps", n)
		}
		about.paragraphs[0] += "另行通知。"
		p.page("/about.html", about.html())
		p.publish(newest(1, 13), 5)
		report = u.harvest()
		equal(t, "second run", fmt.Sprint(report.New, report.Changed, report.Unchanged), "1 1 12")
	})
}

func TestSourceThatGivesNothingIsBroken(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start := p.publish(newest(1, 5), 5)
	u.harvest(start)
	p.page("/list/1.html", framed("政策文件", "<ul></ul>"))
	equal(t, "health of an empty list", u.harvest().Health, harvest.Broken)
	p.handle("/list/1.html", nil)
	report := u.harvest()
	equal(t, "health of a missing list", report.Health, harvest.Broken)
	contains(t, report.Cause, start, "404")
	contains(t, u.run("status"), "broken", start, "404", "5 stored")
	equal(t, "documents", len(u.export()), 5)
}

func TestDemo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	contains(t, u.run("demo", "--no-serve"), "demo-qinglan: ok", "demo-severnaya: ok", "acta search 养老", "{+和新市民+}", "Artículo 2, Decreto 7/2025", "每人每月350元")
	equal(t, "documents", len(u.export()), 20)
	equal(t, "found by an attachment", u.search("纺织厂闸口").Total, 1)
	equal(t, "repealed", u.search("--status", "repealed").Total, 2)
	equal(t, "owning body", u.search("青府规〔2025〕2号").Hits[0].Organization, "青岚市人民政府")
	equal(t, "reposts", len(u.search("云府发〔2024〕18号").Hits[0].AlsoAt), 1)
}

func TestAttachmentOnAnotherDomainCostsNoLaterRequests(t *testing.T) {
	t.Parallel()
	u, p, files, articles := newUser(t), newPortal(t), newPortal(t), newest(1, 3)
	articles[0].paragraphs = append(articles[0].paragraphs, `附件：<a href="`+files.URL+`/a.txt">实施细则.txt</a>`)
	files.file("/a.txt", "text/plain", "细则全文，各区遵照执行。")
	start := p.publish(articles, 5)
	report := u.harvest(start)
	equal(t, "failed", len(report.Failed), 0)
	contains(t, fmt.Sprint(report.Skipped), "stored without "+files.URL+"/a.txt")
	equal(t, "requests of an idle run", u.harvest().Requests, 2+3) // one for each known document
	u.write("acta.yaml", fmt.Sprintf("allow_private: [%[1]q]\nsources: [{start: %[2]q, hosts: [%[1]q]}]\n", files.URL, start))
	u.harvest()
	equal(t, "version of the page found by its attachment", u.search("细则全文").Hits[0].Version, 1)
}

func TestProxyFromTheEnvironment(t *testing.T) {
	t.Parallel()
	u, proxy := newUser(t), newPortal(t)
	proxy.publish(newest(1, 3), 5)
	u.env = []string{"HTTP_PROXY=" + proxy.URL, "NO_PROXY=", "no_proxy="}
	// No resolver is asked about such a name, so only the proxy can have answered.
	expect(t, u.harvest("http://portal.onion/list/1.html", "--delay", "0"), "new=3")
}
