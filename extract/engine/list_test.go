package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

func readList(t *testing.T, source string) *engine.Reading {
	t.Helper()
	return read(t, engine.Input{Body: []byte(source), URL: "https://www.example.org/zwgk/index.html", Fetched: time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)})
}

func TestListShapes(t *testing.T) {
	// Each row takes its link, title and day of March 2024.
	for name, shape := range map[string][2]string{
		"items":          {"<ul>%s</ul>", `<li><a href="%s">%s</a><span>2024-03-%s</span></li>`},
		"date in link":   {"<ul>%s</ul>", `<li><a href="%s"><span>%s</span><em>2024-03-%s</em></a></li>`},
		"no year":        {"<ul>%s</ul>", `<li><a href="%s">%s</a> [03-%s]</li>`},
		"column link":    {"<ul>%s</ul>", `<li><a href="/tz/">[通知]</a><a href="%s">%s</a>2024/03/%s</li>`},
		"cut title":      {"<ul>%s</ul>", `<li><a href="%s" title="%s">关于做好...</a>2024-03-%s</li>`},
		"table":          {"<table><tr><th>序号<th>标题<th>日期%s</table>", `<tr><td>1<td><a href="%s">%s</a><td>2024年3月%s日`},
		"download cell":  {"<table>%s</table>", `<tr><td>%[2]s<td>2024-03-%[3]s<td><a href="%[1]s">下载</a>`},
		"table each":     {"%s", `<table><tr><td><img src=dot.gif><td><a href="%s">%s</a><td>2024-03-%s</table>`},
		"dl":             {"<dl>%s</dl>", `<dt><a href="%s">%s</a></dt><dd>2024-03-%s</dd>`},
		"line breaks":    {"<div>%s</div>", `<a href="%s">%s</a> 2024-03-%s<br>`},
		"calendar leaf":  {"<ul>%s</ul>", `<li><div><b>%[3]s</b><p>2024-03</p></div><a href="%[1]s">%[2]s</a></li>`},
		"cards":          {"%s", `<div class="card"><a href="%[1]s"><img src=a.jpg></a><h3><a href="%[1]s">%[2]s</a></h3><p>为进一步提升服务水平，根据2020年1月1日起施行的条例，现将有关事项通知如下，请各单位遵照执行。</p><i>2024-03-%[3]s</i><a href="%[1]s">详细</a></div>`},
		"unclosed":       {"%s", `<div class="row"><a href="%s">%s</a> 2024-03-%s`},
		"link in script": {"<ul>%s</ul>", `<li><a href="javascript:void(0)" onclick="window.open('%s')">%s</a>2024-03-%s</li>`},
	} {
		for _, count := range []int{2, 5, 20} {
			t.Run(fmt.Sprint(name, count), func(t *testing.T) {
				var rows, wanted string
				for i := range count {
					link, text := fmt.Sprintf("https://www.example.org/d/%d.html", i), fmt.Sprintf("关于做好第%d批养老服务工作的通知", i)
					if i == 1 {
						link = "https://other.example.net/1.pdf"
					}
					rows += fmt.Sprintf(shape[1], link, text, fmt.Sprint(10+i))
					wanted += fmt.Sprintln(link, text, fmt.Sprint("2024-03-", 10+i))
				}
				r := readList(t, framed("<title>通知公告</title>", "<h2>通知公告</h2>"+fmt.Sprintf(shape[0], rows)))
				got := ""
				for _, item := range r.Items {
					got += fmt.Sprintln(item.URL, item.Title, item.Date)
				}
				if r.PageType != document.List || got != wanted {
					t.Errorf("%s with\n%.300s", r.PageType, got)
				}
			})
		}
	}
}

func TestBareListsAndLastPages(t *testing.T) {
	row := `<li><a href="/doc/%d.html">Document %[1]d</a> <span>2024-01-01</span></li>`
	for count := 1; count <= 4; count++ {
		rows := ""
		for i := range count {
			rows += fmt.Sprintf(row, i)
		}
		for _, source := range []string{
			"<title>Documents</title><ul>" + rows + "</ul>",
			framed("<title>通知公告</title>", "<ul>"+rows+`</ul><div><a href="index_2.html">上一页</a> <a href="index_2.html">2</a> <b>3</b> <a>下一页</a></div>`),
		} {
			r := readList(t, source)
			if r.PageType != document.List || len(r.Items) != count || r.Next != "" || !strings.Contains(r.Items[0].URL, "/doc/") {
				t.Errorf("%d rows gave a %s with %v and next %q", count, r.PageType, r.Items, r.Next)
			}
		}
	}
}

func TestRowWithBlankCaptionIsKept(t *testing.T) {
	r := readList(t, `<title>Opinions</title><table><tr><td>2024-03-01<td>State v. Miller<td><a href="1.pdf">PDF</a><tr><td>2024-03-02<td><td><a href="2.pdf">PDF</a>
		<tr><td>2024-03-03<td>In re Harbour Trust<td><a href="3.pdf">PDF</a></table>`)
	var titles []string
	for _, item := range r.Items {
		titles = append(titles, item.Title)
	}
	want(t, "titles", strings.Join(titles, "|"), "State v. Miller||In re Harbour Trust")
}

func TestPagers(t *testing.T) {
	rows := ""
	for i := range 10 {
		rows += fmt.Sprintf(`<li><a href="/d/%d">Ayudas para la vivienda, convocatoria %[1]d</a> 05/03/2024</li>`, i)
	}
	for _, pager := range []string{
		`<a href="p3">Siguiente ›</a>`, `<a href="p3">Следующая</a>`, `<a href="p3">下一页&gt;</a><a href="p9">尾页</a>`, `<a href="p3" rel="next">Documentos</a> <b>2</b> <a href="p3">3</a>`,
		`<a href="p1">1</a> <b>2</b> <a href="p3">3</a> <a href="p4">4</a>`, `<ul class="pagination"><li class="active"><a href="p2">2</a><li><a href="p3">3</a><li><a href="p9">»</a></ul>`,
		`<a href="p3"><img src="n.gif" alt="Next page"></a>`, `<a href="p3" class="next" aria-label="Next"></a>`, `<a href="p3" rel="next"></a>`, `<link rel="next" href="p3">`,
		`<a href="p3">Página siguiente »</a>`, `<a href="p1">&lt;</a> <a href="p3">&gt;</a>`,
	} {
		want(t, pager, readList(t, "<h1>Ayudas</h1><ul>"+rows+"</ul>"+pager).Next, "https://www.example.org/zwgk/p3")
	}
}

func TestRowsKeepTheirSteadyCells(t *testing.T) {
	// Each row takes its link and a count that changes between visits.
	for _, c := range []struct{ frame, row, wanted string }{
		{"<table><tr><th>序号<th>标题<th>发文字号<th>发文机关<th>点击<th>日期%s</table>", `<tr><td>%[2]d<td><a href="/d/%[1]d">关于做好养老服务工作的通知</a><td>某政〔2024〕3号<td>某市民政局<td>%[2]d<td>2024-03-01`, "发文字号: 某政〔2024〕3号|发文机关: 某市民政局"},
		{"<table>%s</table>", `<tr><td><a href="/d/%d">关于做好养老服务工作的通知</a><td>某政〔2024〕3号<td>%d次<td>2024-03-01`, "某政〔2024〕3号"},
		{"<ul>%s</ul>", `<li><a href="/d/%d">关于做好养老服务工作的通知</a><span>某政〔2024〕3号</span><span>浏览：%d</span><span>2024-03-01</span>`, "某政〔2024〕3号"},
		{"<ul>%s</ul>", `<li><a href="/d/%d">Ayudas para la vivienda rural</a><p><b>Órgano:</b> Consejería de Fomento</p><p>hace %d horas</p>`, "Órgano: Consejería de Fomento"},
		{"<ul>%s</ul>", `<li><a href="/d/%d">关于做好养老服务工作的通知</a><i>new</i><span>%d</span><span>2024-03-01</span>`, ""},
	} {
		rows := ""
		for i := range 8 {
			rows += fmt.Sprintf(c.row, i, 3+i)
		}
		items := readList(t, "<title>Documents</title>"+fmt.Sprintf(c.frame, rows)).Items
		want(t, "rows", len(items), 8)
		for _, item := range items {
			want(t, c.row, strings.Join(item.Fields["row"], "|"), c.wanted)
		}
	}
}
