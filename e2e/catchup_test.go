package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/harvest"
)

// withinThreeRuns harvests until something has been seen.
func (u *user) withinThreeRuns(what string, isSeen func(harvest.Report) bool) {
	u.t.Helper()
	var reports strings.Builder
	for range 3 {
		report := u.harvest()
		if isSeen(report) {
			return
		}
		fmt.Fprintf(&reports, "\n%+v", report)
	}
	u.t.Errorf("%s was not seen in three runs:%s", what, &reports)
}

func isNew(r harvest.Report) bool     { return r.New == 1 }
func isChanged(r harvest.Report) bool { return r.Changed == 1 }

func TestLaterRunsCatchUp(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, articles := newPortal(t), newest(2, 121)
		articles[12].path = "/agenda.pdf"
		start := p.publish(articles, 10)
		p.blob("/agenda.pdf", onePagePDF("The council meets on Monday."))
		u.harvest(start)

		articles[0].paragraphs = append(articles[0].paragraphs, "本通知已废止。")
		p.pages(articles[:1])
		u.withinThreeRuns("an edit in place", isChanged)

		p.blob("/agenda.pdf", onePagePDF("The council meets on Friday."))
		u.withinThreeRuns("a replaced file", isChanged)

		late := numbered(1)
		late.date = articles[75].date
		p.pages([]article{late})
		p.list(slices.Insert(articles, 75, late), 10)
		u.withinThreeRuns("a back-dated item", isNew)
	})
}

// countedList serves a list that states its total on each page.
func (p *portal) countedList(articles []article, perPage, total int) string {
	pages := slices.Collect(slices.Chunk(articles, perPage))
	for i, page := range pages {
		pager := fmt.Sprintf(`<div class="pager">共 %d 条 <a href="/list/1.html">首页</a>`, total)
		if i+1 < len(pages) {
			pager += fmt.Sprintf(` <a href="/list/%d.html">下一页</a>`, i+2)
		}
		p.page(fmt.Sprintf("/list/%d.html", i+1), framed("政策文件", rows(page)+pager+"</div>"))
	}
	return p.URL + "/list/1.html"
}

func TestStatedTotalSendsARunFurther(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 121)
	p.pages(articles)
	report := u.harvest(p.countedList(articles[:120], 3, 120))
	expectWhole(t, report, "new=120")
	equal(t, "expected", report.Expected, 120)
	p.countedList(articles, 3, 121)
	equal(t, "new on the last of 41 pages", u.harvest().New, 1)

	p.countedList(articles, 3, 150)
	for run := range 3 {
		report = u.harvest()
		contains(t, fmt.Sprint(report.Health, report.Incomplete), "degraded", "150 items", "show 121")
		equal(t, "whether the list was read to its end", report.ListPages == 41, run < 2)
	}
	contains(t, u.run("status"), "incomplete", "150 items")
}

func TestPinnedItemsThatFillAPage(t *testing.T) {
	t.Parallel()
	u, p, pinned := newUser(t), newPortal(t), newest(201, 205)
	u.harvest(p.publish(slices.Concat(pinned, newest(1, 100)), 5))
	p.publish(slices.Concat(pinned, newest(1, 102)), 5)
	equal(t, "new", u.harvest().New, 2)
}

func TestTokensInLinksMakeNothingNew(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.pages(newest(1, 7))
	serve := func(articles []article, token string) string {
		for i := range articles {
			articles[i].path += "?nonce=" + token
		}
		return p.list(articles, 10)
	}
	u.harvest(serve(newest(1, 6), "a1"))
	expect(t, u.harvest(serve(newest(1, 7), "b2")), "new=1 unchanged=6")
	equal(t, "reposts", len(u.document("/doc/3.html?nonce=a1").AlsoAt), 0)
}

func TestLongIDsAreToldFromSessions(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 10)
	for i := range articles {
		articles[i].path = fmt.Sprintf("/detail?sid=%032x", 1<<40+i)
	}
	expect(t, u.harvest(p.publish(articles, 10)), "new=10")

	u, articles = newUser(t), newest(1, 5)
	p.pages(articles)
	for i := range articles {
		articles[i].path += "?sid=" + strings.Repeat("5f", 16)
	}
	u.harvest(p.list(articles, 10))
	equal(t, "address", u.document("/doc/3.html").URL, p.URL+"/doc/3.html")
}
