package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
)

// The corpora have next to no plain or tiny pages: a notice of two lines, a
// list's last page, a site with no classes. These invented ones stand in for them.

// voice is the wording of invented pages in one language.
type voice struct {
	words                                       []string
	space, stop, site, column, dated, next, end string
	layout                                      string
}

var voices = []voice{
	{strings.Fields("关于 开展 城市 管理 工作 推进 服务 建设 发展 企业 资金 项目 实施 有关 部门 加强 社会 保障 安全 生产"), "", "。", "某市人民政府", "通知公告", "发布时间：", "下一页", "主办单位：某市人民政府办公室 版权所有", "2006年1月2日"},
	{strings.Fields("el plan de ayudas para la vivienda que se aprueba en los municipios con servicio público del territorio"), " ", ".", "Ayuntamiento de Ejemplo", "Noticias", "Fecha: ", "Siguiente", "© Ayuntamiento de Ejemplo. Aviso legal", "02/01/2006"},
	{strings.Fields("о порядке работы в городе и развитии услуг для жителей района по программе поддержки на год"), " ", ".", "Администрация города", "Документы", "Опубликовано ", "Следующая", "© Администрация города. Все права защищены", "02.01.2006"},
	{strings.Fields("the council will open a new service for residents and review housing grants in local districts this year"), " ", ".", "Example Council", "News", "Published ", "Next", "© Example Council. All rights reserved", "January 2, 2006"},
}

type inventor struct {
	*rand.Rand
	voice
}

func (v inventor) pick(options ...string) string { return options[v.IntN(len(options))] }

func (v inventor) phrase(least, most int) string {
	words := make([]string, least+v.IntN(most-least+1))
	for i := range words {
		words[i] = v.words[v.IntN(len(v.words))]
	}
	return strings.Join(words, v.space)
}

func (v inventor) date() (shown, iso string) {
	day := time.Date(2015+v.IntN(10), time.Month(1+v.IntN(12)), 13+v.IntN(15), 0, 0, 0, 0, time.UTC)
	iso = day.Format(time.DateOnly)
	return v.pick(iso, day.Format(v.layout)), iso
}

func (v inventor) rows(count int, dated bool) string {
	shape := [][2]string{
		{"<ul>%s</ul>", `<li><a href="%s">%s</a> <span>%s</span></li>`},
		{"<table>%s</table>", `<tr><td><a href="%s">%s</a></td><td>%s</td></tr>`},
		{"<div>%s</div>", `<div class="row"><a href="%s">%s</a><em>%s</em></div>`},
		{"%s", `<article><h3><a href="%s">%s</a></h3><p>%s</p></article>`},
	}[v.IntN(4)]
	var rows strings.Builder
	for range count {
		shown := ""
		if dated {
			shown, _ = v.date()
		}
		fmt.Fprintf(&rows, shape[1], fmt.Sprintf("/a/%d.html", v.IntN(1e6)), v.phrase(2, 10), shown)
	}
	return fmt.Sprintf(shape[0], rows.String())
}

// frame puts a site's menu, sidebar and footer, or some of them, around a page's own part.
func (v inventor) frame(title, own string) string {
	menu := ""
	for i := range v.IntN(9) {
		menu += fmt.Sprintf(`<a href="/c%d/">%s</a> `, i, v.phrase(1, 2))
	}
	side := v.pick("", "", fmt.Sprintf(v.pick("<aside>%s</aside>", `<div class="side">%s</div>`, `<div class="right">%s</div>`), "<h3>"+v.phrase(2, 2)+"</h3>"+v.rows(3+v.IntN(6), v.IntN(3) == 0)))
	return "<title>" + v.pick(title, title+" - "+v.site, v.site) + "</title>" + fmt.Sprintf(v.pick("<nav>%s</nav>", `<div class="top">%s</div>`, "<div>%s</div>"), menu) +
		fmt.Sprintf(v.pick("%s", "<main>%s</main>", `<div class="wrap">%s</div>`), own) + side +
		v.pick("", "<footer>"+v.end+"</footer>", `<div class="foot">`+v.end+"</div>", "<div>"+v.end+"</div>")
}

func (v inventor) detail(s *sample) string {
	title := v.phrase(4, 12)
	shown, iso := v.date()
	s.Title, s.Date, s.PageType = &title, &iso, document.Detail
	var lines []string
	for range 1 + v.IntN(1+v.IntN(12)) {
		if v.IntN(5) == 0 {
			lines = append(lines, v.phrase(3, 6))
		}
		lines = append(lines, v.phrase(5, 8+v.IntN(50))+v.stop)
	}
	if v.IntN(3) == 0 {
		signed, _ := v.date()
		lines = append(lines, v.site, signed)
	}
	s.Text = strings.Join(lines, "\n")
	body := "<p>" + strings.Join(lines, "</p><p>") + "</p>" + v.pick("", "", `<p><a href="/f/1.pdf">`+v.phrase(2, 6)+`.pdf</a></p><p><a href="/f/2.doc">`+v.phrase(2, 6)+"</a></p>")
	return v.frame(title, fmt.Sprintf(v.pick("<h1>%s</h1>", "<h1>%s</h1>", "<h2>%s</h2>", `<div class="title">%s</div>`), title)+
		fmt.Sprintf(v.pick("<p>%s</p>", `<div class="info">%s</div>`, "<div><span>%s</span></div>"), v.pick(v.dated, v.dated, "")+shown)+
		fmt.Sprintf(v.pick("%s", "<div>%s</div>", `<div class="content">%s</div>`, "<article>%s</article>"), body))
}

func (v inventor) list(s *sample) string {
	s.PageType = document.List
	count, pager := 1+v.IntN(1+v.IntN(24)), v.pick("", `<a href="list_2.html">`+v.next+"</a>", `<div class="pager"><a href="list_1.html">1</a> <b>2</b></div>`)
	return v.frame(v.column, v.pick("", "<h1>"+v.column+"</h1>", "<h2>"+v.column+"</h2>")+v.rows(count, count < 3 || v.IntN(4) > 0)+pager)
}

func inventedSamples() []*sample {
	var samples []*sample
	for i := range 240 {
		v := inventor{rand.New(rand.NewPCG(uint64(i), 7)), voices[i%len(voices)]}
		s := &sample{ID: fmt.Sprint(i), corpus: "invented", weight: 0.4, fold: v.IntN(folds)}
		build := v.detail
		if i%3 == 0 {
			build = v.list
		}
		in := extract.Input{Body: []byte(build(s)), URL: "https://example.org/news/" + v.pick("list.html", "17.html", "index.html", "page/2")}
		s.load = func() (extract.Input, error) { return in, nil }
		samples = append(samples, s)
	}
	return samples
}
