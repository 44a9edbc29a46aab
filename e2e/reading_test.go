package e2e

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/document"
)

// waterAct returns an edition of an act with three chapters, of which one article names a limit.
func waterAct(name, date, limit string) document.Document {
	var lines []string
	for chapter, heading := range []string{"第一章 总则", "第二章 用水管理", "第三章 法律责任"} {
		lines = append(lines, heading)
		for n := chapter*3 + 1; n <= chapter*3+3; n++ {
			lines = append(lines, fmt.Sprintf("第%c条 用水单位应当遵守第%d类节水要求。", []rune("一二三四五六七八九")[n-1], n))
		}
	}
	lines = append(lines, "第十条 违反本条例第五条规定的，依照《青岚市养犬管理条例》处"+limit+"罚款。", "第十一条 本条例自公布之日起施行。")
	return document.Document{URL: "https://water.example/" + name, Region: "青岚", Date: date, Title: "青岚市节约用水条例", Text: strings.Join(lines, "\n")}
}

func TestReadingALawInChromium(t *testing.T) {
	t.Parallel()
	b, u := newTab(t), newUser(t)
	u.imports(append([]document.Document{waterAct("old", "2012-01-01", "一百元"), waterAct("new", "2022-01-01", "五百元")}, dogActs...)...)
	s := u.serve("serve")
	b.do(chromedp.Navigate(s.url + "/?q=节水要求&sort=oldest"))
	b.click(".hits h2 a")
	contains(t, b.text("#force"), "Superseded", "Latest edition (2022-01-01)")
	b.do(chromedp.KeyEvent("n"), chromedp.KeyEvent("n"))
	equal(t, "the second match", b.text(".stepper output")+" "+b.text("p:has(.current) .label"), "2 / 9 第二条")
	equal(t, "links in the text", b.text(`.prose a[href="#art_5"]:not(.label)`)+b.text(`.prose p > a[href^="/documents/"]`), "第五条青岚市养犬管理条例")
	b.do(chromedp.Click(chromedp.CSS("#to-contents")))
	contains(t, b.text("#contents[open]"), "第二章 用水管理")
	b.fitsAPhone("law")
	b.click("#work small a")
	contains(t, b.text(".diff summary"), "Unchanged")
	equal(t, "the changes", b.text(".change del")+" > "+b.text(".change ins"), "2012|一 > 2022|五")

	b.do(chromedp.Navigate(s.url + "/?q=节水要求&sort=oldest"))
	b.click(".hits h2 a")
	b.click("#back")
	equal(t, "back at the hits", b.text("#total"), "2")
}

func TestADocumentsNeighboursAreToldApart(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	book := func(name, articles string) document.Document {
		return document.Document{URL: "https://code.example/" + name, Date: "2020-05-28", Title: "中华人民共和国民法典", Text: "（2020年5月28日第十三届全国人民代表大会第三次会议通过）\n" + articles}
	}
	rules := document.Document{URL: "https://rules.example/1", Date: "2021-01-01", Title: "青岚市节水办法", Text: "第一条 根据《青岚市节约用水条例》，制定本办法。\n第二条 罚款按《青岚市节约用水条例》第十条执行。"}
	u.imports(waterAct("old", "2012-01-01", "一百元"), rules,
		book("1", "第一条 保护民事权益。\n第二条 调整人身关系。\n第三条 权利受法律保护。"), book("2", "第四条 物权应当公示。\n第五条 登记发生效力。\n第六条 交付发生效力。"))
	s := u.serve("serve")
	page := s.get("/documents/" + u.document("/old").ID)
	equal(t, "entries of one referrer", strings.Count(page, ">青岚市节水办法</a>"), 1)
	contains(t, s.get("/documents/"+u.document("code.example/1").ID), "第一条 – 第三条", "第四条 – 第六条")
}

var facetLink = regexp.MustCompile(`<li><a href="([^"]+)"><span>([^<]+)</span> <small>(\d+)</small>`)

func TestEveryCountLeadsToThatMany(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(append([]document.Document{
		{URL: "https://news.example/1", Date: "2021-01-01", Title: "会议", Text: "国务院和教育部在杭州市召开会议。"},
		{URL: "https://news.example/2", Date: "2022-01-01", Title: "调研", Text: "教育部派员到杭州市调研。"},
		{URL: "https://news.example/3", Date: "2022-02-01", Title: "通报", Text: "国务院通报了北京市的情况。"},
	}, dogActs...)...)
	s := u.serve("serve")
	for _, page := range []string{"/?region=青岚", "/?q=养犬&year=2019", "/entities?entity=杭州市"} {
		links := facetLink.FindAllStringSubmatch(s.get(page), -1)
		if len(links) < 4 {
			t.Errorf("%s has %d choices", page, len(links))
		}
		for _, link := range links {
			if !strings.Contains(s.get(html.UnescapeString(link[1])), `id="total">`+link[3]+"<") {
				t.Errorf("on %s, %s does not lead to %s documents", page, link[2], link[3])
			}
		}
	}
	contains(t, s.get("/?region=青岚"), "Add to the chosen ones: 临溪", "<span>none</span> <small>4</small>")
	contains(t, s.get("/feed.atom?q=养犬&region=青岚"), "<title>Acta 养犬 · Region: 青岚</title>")

	book, err := excelize.OpenReader(strings.NewReader(s.get("/export?format=workbook&q=国务院&sort=date&lang=zh")))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows(book.GetSheetName(0))
	equal(t, "the workbook", rows[0][0]+rows[1][0]+rows[2][0], "标题通报会议")
}

func TestCorrectionFormAndAnEndedLogin(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(dogActs[0])
	s, d := u.serveAsAdmin(), u.export()[0]
	path := "/documents/" + d.ID
	s.expect(303, "POST", path+"/corrections", url.Values{"field": {"title"}, "value": {d.Title}}.Encode(), asAdmin...)
	page := s.expect(200, "GET", path, "", asAdmin...)
	contains(t, page, `<option value="policy" selected>`, `value="`+d.Title+`"`)
	equal(t, "an untouched form made a correction", strings.Contains(page, `name="undo"`), false)
	s.expect(303, "POST", path+"/corrections", "field=kind&value=news", asAdmin...)
	equal(t, "undo buttons", strings.Count(s.expect(200, "GET", path, "", asAdmin...), `name="undo"`), 1)

	response, _ := s.do("POST", path+"/corrections", "field=kind&value=plan", "Accept", "text/html", "Referer", s.url+path)
	equal(t, "after the login has ended", response.Header.Get("Location"), "/login?next="+url.QueryEscape(path)+"&unsaved=1")
}
