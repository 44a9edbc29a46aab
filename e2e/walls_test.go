package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

const members = "<p>此内容仅面向单位局域网开放，请接入专线之后再行打开，谢谢配合。</p>"

// inPlaceOfText keeps an article's title and date.
func inPlaceOfText(a article, markup string) string {
	return framed(a.title, fmt.Sprintf(`<div class="article"><h1>%s</h1><div class="meta">发布时间：%s</div>%s</div>`, a.title, a.date, markup))
}

func teaser(a article, _ int) string {
	return inPlaceOfText(a, `<div class="content"><p>`+a.paragraphs[0]+`……</p><p>余下部分仅向会员提供，<a href="/join">点此加入</a>。</p></div>`)
}

// loneWalls keep the document's own title.
var loneWalls = map[string]func(article, int) string{
	"with neither date nor the text's box": func(a article, _ int) string { return framed(a.title, "<h1>"+a.title+"</h1>"+members) },
	"a password": func(a article, _ int) string {
		return inPlaceOfText(a, `<div class="content">`+members+`<form method="post"><input name="u"><input type="password"></form></div>`)
	},
	"a button": func(a article, _ int) string {
		return inPlaceOfText(a, `<div class="puerta"><p>Para seguir leyendo debe aceptar el uso de galletas propias y ajenas.</p><button>De acuerdo</button></div>`)
	},
	"first lines, and a link that leads back": func(a article, _ int) string {
		return inPlaceOfText(a, `<div class="content"><p>`+a.title+a.paragraphs[0]+`</p><p>全文请<a href="/in?to=`+url.QueryEscape(a.path)+`">验明身份</a>后查看。</p></div>`)
	},
}

func TestLoneWallUnderTheDocumentsOwnTitle(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 12)
	// Real pages have one oddity at most.
	articles[9].paragraphs = []string{"详情请到一楼服务窗口查阅，并携带本人有效证件。"}
	articles[10].paragraphs = articles[9].paragraphs
	articles[11].paragraphs = []string{articles[11].paragraphs[0] + "……"}
	start, walled := p.publish(articles, 20), 0
	for _, wall := range loneWalls {
		p.wall(articles[walled:walled+1], wall)
		walled++
	}
	report := u.harvest(start)
	expectNotOK(t, report)
	u.expectTruth(articles[walled:])
	p.pages(articles)
	expectWhole(t, u.harvest(), "new=4 unchanged=8")
}

func TestTeasersAreNoDocuments(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 5)
	start := p.list(articles, 20)
	p.wall(articles, teaser)
	expect(t, u.harvest(start), "failed=5")
	p.pages(articles)
	expectWhole(t, u.harvest(), "new=5")
}

func TestTextsThatAProgramHasCutAreTeasers(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 5)
	p.wall(articles, func(a article, _ int) string {
		return inPlaceOfText(a, `<div class="content"><p>`+a.paragraphs[0]+` [...]</p></div><a href="/pay">订阅</a>`)
	})
	expect(t, u.harvest(p.list(articles, 20)), "failed=5")
}

func TestLinkToASignInServiceIsAGateAndOneToShareIsNone(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 12)
	start := p.publish(articles, 20)
	for i, link := range []string{"https://id.example/auth?redirect_uri=", "https://social.example/share?url="} {
		p.wall(articles[i:i+1], func(a article, _ int) string {
			return inPlaceOfText(a, `<div class="content"><p>`+a.title+a.paragraphs[0]+`<a href="`+link+url.QueryEscape(p.URL+a.path)+`">继续</a></p></div>`)
		})
	}
	report := u.harvest(start)
	expect(t, report, "new=11 failed=1")
	contains(t, report.Failed[0].URL, articles[0].path)
}

func TestWallThatPassedForADocumentIsReadAgainFirst(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 60)
	start := p.publish(articles, 60)
	p.wall(articles[50:51], notices["under the document's own title"])
	u.harvest(start)
	p.pages(articles)
	u.harvest()
	u.expectTruth(articles)
}

func TestNoticeAtAStartThatNothingLinksTo(t *testing.T) {
	t.Parallel()
	for name, stored := range map[string]int{"consent": 1, "with a reference of its own": 0} {
		u, p := newUser(t), newPortal(t)
		p.page("/", strings.ReplaceAll(framed("首页", "<h1>欢迎</h1>"), "/list/1.html", "/other.html"))
		p.page("/list/1.html", notices[name](article{}, 0))
		for range 2 {
			report := u.harvest(p.URL + "/list/1.html")
			equal(t, name, fmt.Sprint(report.Documents(), report.Complete), fmt.Sprint(stored, false))
		}
		p.publish(newest(1, 3), 5)
		report := u.harvest()
		equal(t, name, fmt.Sprint(report.New, report.Complete), "3 true")
		if stored > 0 {
			equal(t, "the notice is still there", u.document("/list/1.html").GoneAt.IsZero(), false)
		}
	}
}
