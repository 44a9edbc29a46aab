package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

const (
	address = "https://www.example.org/zwgk/2024/17.html"
	title   = "某市人民政府办公室关于印发养老服务管理办法的通知"
	body    = `<p>各区人民政府，市政府各部门：</p><p>根据《某省养老服务条例》（某省政发〔2019〕8号），经市政府同意，现将养老服务管理办法印发给你们，请结合实际认真贯彻执行。</p>
		<p>一、总体要求</p><p>坚持政府主导、社会参与，完善居家社区机构相协调的养老服务体系，不断满足老年人多层次的需要。</p>
		<p>本办法自2024年4月1日起施行，有效期五年。</p><p>某市人民政府办公室</p><p>二〇二四年二月二十七日</p>`
)

// framed puts a page's own part inside an ordinary portal's menu, sidebar and footer.
func framed(head, own string) string {
	return `<html><head>` + head + `</head><body><div class="nav"><a href="/">首页</a><a href="/zwgk/">政务公开</a><a href="/bsfw/">办事服务</a><a href="/hd/">互动交流</a></div>
		<div class="pos">当前位置：<a href="/">首页</a> &gt; <a href="/zwgk/">政务公开</a></div><div class="w">` + own + `</div>
		<div class="r"><h3>热点文章</h3><ul><li><a href="/a/1.html">全市安全生产工作会议召开</a></li><li><a href="/a/2.html">市领导调研重点项目建设情况</a></li><li><a href="/a/3.html">我市开展春季植树活动</a></li></ul></div>
		<div class="foot">主办单位：某市人民政府办公室 网站标识码：1234560001 <a href="/app.pdf">使用手册</a></div></body></html>`
}

func read(t testing.TB, in engine.Input) *engine.Reading {
	t.Helper()
	extractor, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := extractor.Extract(in)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func readPage(t testing.TB, source string) *engine.Reading {
	t.Helper()
	return read(t, engine.Input{Body: []byte(source), URL: address})
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s = %#v, want %#v", what, got, wanted)
	}
}

func TestAttributeTableShapes(t *testing.T) {
	pairs := [][2]string{{"索引号", "001/2024-17"}, {"主题词", ""}, {"发文机关", "某市人民政府办公室"}, {"文号", "某政办〔2024〕3号"}, {"发布日期", "2024-03-01"}, {"有效性", "有效"}, {"联合单位", "某市民政局"}}
	each := func(format string) (all string) {
		for _, pair := range pairs {
			all += fmt.Sprintf(format, pair[0], pair[1])
		}
		return all
	}
	alternating := "<table><tr>" + strings.Replace(each("<td>%s</td><td>%s</td>"), "<td>文号", "</tr><tr><td>文号", 1) + "</tr></table>"
	for name, table := range map[string]string{
		"alternating cells":  alternating,
		"two columns":        "<table>" + each("<tr><th>%s：</th><td>%s</td></tr>") + "</table>",
		"header row":         "<table><tr>" + each("<th>%s</th>%.0s") + "</tr><tr>" + each("%.0s<td>%s</td>") + "</tr></table>",
		"nested table":       "<table><tr><td><table>" + each("<tr><td><b>%s</b></td><td>%s</td></tr>") + "</table></td></tr></table>",
		"definition list":    "<dl>" + each("<dt>%s</dt><dd>%s</dd>") + "</dl>",
		"list of spans":      "<ul>" + each("<li><span>%s：</span><span>%s</span></li>") + "</ul>",
		"spans, no colon":    "<ul>" + each("<li><span>%s</span><span>%s</span></li>") + "</ul>",
		"grid":               "<div>" + each(`<div><div class="a">%s</div><div class="b">%s</div></div>`) + "</div>",
		"flat grid":          "<ul>" + each(`<li>%s：</li><li>%s</li>`) + "</ul>",
		"one line":           "<div>" + each("%s：%s&nbsp;&nbsp;") + "</div>",
		"brackets":           "<div>" + each("<p>【%s】%s</p>") + "</div>",
		"square brackets":    "<ul>" + each("<li>[%s] <span>%s</span></li>") + "</ul>",
		"padded":             "<div>" + strings.NewReplacer("文号", "文　　号", "索引号", "索 引 号").Replace(each("<p>%s:%s</p>")) + "</div>",
		"desktop and mobile": alternating + `<div style="display:none">` + each("<p>%s：%s</p>") + "</div>",
	} {
		t.Run(name, func(t *testing.T) {
			r := readPage(t, framed("<title>某市人民政府</title>", table+"<h1>"+title+"</h1><div>"+body+"</div>"))
			var got [][2]string
			for _, a := range r.Attributes {
				got = append(got, [2]string{a.Name, a.Value})
			}
			if wanted := slices.Delete(slices.Clone(pairs), 1, 2); !slices.Equal(got, wanted) {
				t.Errorf("attributes = %v", got)
			}
			want(t, "fields", strings.Join([]string{r.Title, r.Number, r.Issuer, r.Date, r.Issued, string(r.Kind)}, " "), title+" 某政办〔2024〕3号 某市人民政府办公室 2024-03-01 2024-02-27 policy")
			if v := r.Validity; v == nil || v.Status != document.InForce || v.From != "2024-04-01" || v.Until != "2029-03-31" {
				t.Errorf("validity = %+v", v)
			}
			if !strings.HasPrefix(r.Text, "各区人民政府") || !strings.HasSuffix(r.Text, "二十七日") || strings.Count(r.Text, "\n") != 6 {
				t.Errorf("text = %q", r.Text)
			}
			for _, field := range []string{"title", "number", "issuer", "date", "issued", "validity", "kind", "text"} {
				if r.Evidence[field].XPath == "" {
					t.Errorf("no evidence for %s", field)
				}
			}
		})
	}
}

func TestTextLeavesOutWhatChangesByItself(t *testing.T) {
	visit := func(n int, body string) string {
		return readPage(t, framed("<title>"+title+"</title>", fmt.Sprintf(`<div>今天是2026年1月%d日 星期五</div><div class="article"><h1>%s</h1><div>发布时间：2024-03-01 浏览次数：%[1]d</div>
			%[3]s<p>阅读 %[1]d 次</p><p>点击数：%[1]d</p><p>上一篇：<a href="/a/%[1]d.html">第%[1]d期简报</a></p><p>下一篇：没有了</p></div>`, n, title, body))).Text
	}
	want(t, "text on another day", visit(2, body), visit(17, body))
	for _, word := range []string{"各区", "总体", "五年", "二十七"} {
		if visit(2, body) == visit(2, strings.Replace(body, word, word+"某", 1)) {
			t.Errorf("an edit after %s is lost", word)
		}
	}
}

func TestShortDocumentsAreDetails(t *testing.T) {
	head := "<h2>" + title + "</h2><div>发布时间：2024-03-01</div>"
	for name, own := range map[string]string{
		"two lines": "<p>定于下周一上午召开会议。</p><p>请准时参加。</p>",
		"one file":  `<p><a href="./P020240301.pdf">养老服务管理办法.pdf</a></p>`,
		"files":     `<ul><li><a href="a.doc">附件1：养老机构设立申请表</a></li><li><a href="down.jsp?filename=b.wps">附件2：养老机构年度报告表</a></li><li><a href="c.xlsx">附件3：养老机构名单汇总表</a></li></ul>`,
		"picture":   `<p><img src="W020240301.jpg"></p>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := readPage(t, framed("<title>政策文件</title>", head+"<div>"+own+"</div>"))
			want(t, "fields", fmt.Sprint(r.PageType, " ", r.Title, r.Date, r.Obstacle), "detail "+title+"2024-03-01")
			want(t, "attachments", len(r.Attachments), strings.Count(own, "href"))
			want(t, "pictures", len(r.Pictures), strings.Count(own, "<img"))
			if name == "two lines" {
				want(t, "text", r.Text, "定于下周一上午召开会议。\n请准时参加。")
			} else if strings.Contains(r.Text, "热点") || strings.Contains(r.Text, "主办") || strings.Contains(r.Text, "植树") {
				t.Errorf("text = %q", r.Text)
			}
		})
	}
}

func TestColonsBelowTheBylineStayInTheText(t *testing.T) {
	for _, lines := range [][]string{
		{"据市统计局反馈：上半年零售总额完成41亿元，同比增长12%。"},
		{"时间：2024年4月2日上午", "地点：三楼会议室", "请各单位负责同志准时参加会议。"},
		{"<b>安排如下：</b><br>上午九时在三楼会议室开会。"},
		{"<b>地点：</b>三楼会议室", "请各单位负责同志准时参加会议。"},
	} {
		r := readPage(t, framed("", "<h1>"+title+"</h1><p>发布日期：2024-03-01 来源：办公室 作者：张三</p><p>"+strings.Join(lines, "</p><p>")+"</p>"))
		want(t, "text", r.Text, strings.NewReplacer("<b>", "", "</b>", "", "<br>", "\n").Replace(strings.Join(lines, "\n")))
		want(t, "date", r.Date, "2024-03-01")
	}
}

func TestOwnNumberIsNeverACitedOne(t *testing.T) {
	want(t, "cited only", readPage(t, framed("", "<h1>"+title+"</h1>"+body)).Number, "")
	want(t, "own line", readPage(t, framed("", "<h1>"+title+"</h1><p>某政办〔2024〕3号</p>"+body)).Number, "某政办〔2024〕3号")
	want(t, "order", readPage(t, framed("", "<h1>养老服务办法</h1><p>某市人民政府令</p><p>第 12 号</p>"+body)).Number, "某市人民政府令第 12 号")
	want(t, "joint", readPage(t, framed("", "<h1>"+title+"</h1><p>财政部 税务总局公告2024年第5号</p>"+body)).Number, "财政部 税务总局公告2024年第5号")
	want(t, "in a title", readPage(t, framed("", "<h1>关于废止某政办〔2020〕1号文件的通知</h1>"+body)).Number, "")
}

func TestDateIsTheBylinesDay(t *testing.T) {
	source := framed(`<meta name="PubDate" content="2025-06-06 03:00"><script>var expires = "2025-12-31"</script>`, "<h1>"+title+"</h1><div>发布时间：2024-03-01 02:00</div>"+body)
	for _, zone := range []int{-8, 0, 8} {
		fetched := time.Date(2026, 1, 1, 20, 0, 0, 0, time.UTC).In(time.FixedZone("", zone*3600))
		want(t, "date", read(t, engine.Input{Body: []byte(source), Fetched: fetched}).Date, "2024-03-01")
		relative := strings.Replace(source, "2024-03-01", "昨天", 1)
		want(t, "yesterday in Beijing", read(t, engine.Input{Body: []byte(strings.Replace(relative, "PubDate", "x", 1)), Fetched: fetched}).Date, "2026-01-01")
	}
}

func TestTitleIsTheWholeHeadline(t *testing.T) {
	want(t, "one shared character", readPage(t, framed("<title>市-门户网站</title>", "<h1>"+title+"</h1>"+body)).Title, title)
	want(t, "two lines", readPage(t, framed("<title>通知公告</title>", `<div class="tit">某市人民政府办公室<br>关于印发养老服务管理办法的通知</div>`+body)).Title, title)
	want(t, "byline inside", readPage(t, framed("", "<h2>"+title+"<small>发布日期：2024-03-01</small></h2>"+body)).Title, title)
	want(t, "no heading", readPage(t, framed("<title>"+title+"_政策文件_某市人民政府</title>", body)).Title, title)
	listed := document.Item{Title: "某市人民政府办公室关于印发养…", Date: "2024-03-01"}
	r := read(t, engine.Input{Body: []byte(framed("<title>门户</title>", "<h1>政府信息公开</h1><div>"+title+"</div>"+body)), Listed: listed})
	want(t, "with the list's help", r.Title+r.Date, title+"2024-03-01")
}

func TestLegacyCharsets(t *testing.T) {
	late := "<script>" + strings.Repeat("var a;", 1000) + "</script>"
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(late + `<meta http-equiv="Content-Type" content="text/html; charset=gb2312"><h1>朱镕基出席会议</h1>` + body)
	for _, header := range []string{"", "text/html", "text/html; charset=gb2312", "text/html; charset=ISO-8859-1", "text/html; charset=utf-8"} {
		want(t, "title with "+header, read(t, engine.Input{Body: []byte(gbk), ContentType: header}).Title, "朱镕基出席会议")
	}
	cyrillic, _ := charmap.Windows1251.NewEncoder().String("<h1>О порядке приёма граждан</h1><p>Приём ведётся по вторникам.</p>")
	want(t, "header only", read(t, engine.Input{Body: []byte(cyrillic), ContentType: "text/html; charset=windows-1251"}).Title, "О порядке приёма граждан")
}

func TestActsInOtherLanguages(t *testing.T) {
	extractor, _ := engine.New(engine.Options{})
	for text, wanted := range map[string]string{
		"Decreto 12/2024, de 5 de marzo, por el que se regulan las ayudas\nLa Ley 3/2018 lo permite.\nEl presente decreto entrará en vigor el 1 de abril de 2024.":  "es|Decreto 12/2024|2024-03-05|policy|2024-04-01",
		"Постановление Правительства области от 05.03.2024 № 123-п «О мерах»\nВ силу закона № 5-ФЗ.\nНастоящее постановление вступает в силу с 1 апреля 2024 года.": "ru|№ 123-п|2024-03-05|policy|2024-04-01",
		"某市人民政府文件\n某政〔2024〕3号\n某市人民政府\n关于印发养老服务办法的通知\n本办法自印发之日起施行。\n某市人民政府\n2024年3月5日":                                                                              "zh|某政〔2024〕3号|2024-03-05|policy|2024-03-05",
	} {
		d := extractor.ExtractText("", text)
		if d.Validity == nil {
			d.Validity = &document.Validity{}
		}
		want(t, d.Title, strings.Join([]string{d.Lang, d.Number, d.Issued, string(d.Kind), d.Validity.From}, "|"), wanted)
	}
}

func TestSplitArticleContinues(t *testing.T) {
	r := readPage(t, framed("", "<h1>"+title+"</h1><div>发布时间：2024-03-01</div>"+body+`<div><b>1</b> <a href="17_2.html">2</a> <a href="17_2.html">下一页</a></div>`))
	want(t, "pager", fmt.Sprint(r.PageType, "|", r.Next, "|", r.Continues), "detail||https://www.example.org/zwgk/2024/17_2.html")
	r = readPage(t, framed("", "<h1>"+title+"</h1><div>发布时间：2024-03-01</div>"+body+`<a rel="next" href="18.html">Next</a>`))
	want(t, "next article", r.Next+r.Continues, "")
}

func TestObstacles(t *testing.T) {
	for source, wanted := range map[string]engine.Obstacle{
		"<title>404 Not Found</title><h1>Not Found</h1>":                                                     engine.NotFound,
		framed("<title>某市人民政府</title>", "<p>对不起，您访问的页面不存在或已被删除。</p>"):                                        engine.NotFound,
		"<title>Error</title><p>Se ha producido un error. Inténtelo más tarde.</p>":                          engine.ErrorPage,
		`<title>Portal</title><form>User <input name=u> Password <input type=password></form>`:               engine.LoginWall,
		"<title>Just a moment...</title><p>Checking your browser.</p>":                                       engine.Challenge,
		`<title>Portal</title><div id="app"></div><script src="app.js"></script>`:                            engine.Shell,
		framed("", `<h1>政策文件</h1><ul id="list"></ul><script src="list.js"></script>`):                        engine.Shell,
		framed("", "<h1>关于网站系统维护的通知</h1><div>发布时间：2024-03-01</div><p>本周六系统维护，暂停服务。</p>"):                     "",
		"<h1>Lost dog not found after a week</h1><p>The search goes on, the police said on Monday.</p>":      "",
		"<h1>Office closed</h1><p>Closed on Monday.</p><script src=a.js></script><div id=\"content\"></div>": "",
	} {
		want(t, source, readPage(t, source).Obstacle, wanted)
	}
	want(t, "redirect", readPage(t, `<meta http-equiv="Refresh" content="0; URL='../new/'">`).Redirect, "https://www.example.org/zwgk/new/")
}

func TestMarkdown(t *testing.T) {
	r := readPage(t, `<h1>Grant rules</h1><p>The council pays for repairs, as <a href="/law">the law</a> allows, up to 5*2 &lt;b&gt; rooms.</p><h2>Who may apply</h2>
		<ol><li>Owners of older homes.</li><li>Tenants with consent.<ul><li>In writing.</li></ul></li></ol>
		<table><tr><th>Work</th><th>Sum</th></tr><tr><td>Roof</td><td>900</td></tr><tr><td>Door</td><td>200</td></tr></table><p>Apply by post before the end of the year.</p>`)
	want(t, "markdown", r.Markdown(), `The council pays for repairs, as [the law](https://www.example.org/law) allows, up to 5\*2 \<b> rooms.

## Who may apply

1. Owners of older homes.
2. Tenants with consent.
    - In writing.

| Work | Sum |
| --- | --- |
| Roof | 900 |
| Door | 200 |

Apply by post before the end of the year.
`)
}

func FuzzExtract(f *testing.F) {
	f.Add(framed("<title>a - b</title>", "<table><tr><th>文号<td>某〔2024〕3号</table><h1>"+title+"</h1>"+body))
	f.Add(`<dl><dt>Date:<dd><time datetime=2024-01-02></time></dl><ul><li><a href=1.pdf></a>03-05<li><a href=2><h2>b</h2></a></ul><b>1</b><a href=?page=2>2</a><img src=a><pre>x</pre>`)
	f.Add("Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>=41\n--b--")
	f.Fuzz(func(t *testing.T, source string) {
		extractor, _ := engine.New(engine.Options{})
		extractor.ExtractText("", source)
		if r, err := extractor.Extract(engine.Input{Body: []byte(source), URL: address, ContentType: "text/html"}); err == nil {
			r.Markdown()
			r.Links()
			if r.PageType == document.Detail && r.Next != "" {
				t.Error("a detail page has a next page")
			}
		}
	})
}
