package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// grant is a document with labelled values. A third have no budget, and the two dates can be mistaken for each other.
type grant struct {
	article
	office string
	values map[string]string
}

var grantFields = []string{"number", "date", "deadline", "contact", "budget"}

func grantOf(n int, spanish bool) grant {
	g := grant{article: numbered(n), office: fmt.Sprintf("%s办公室", topics[n*5%len(topics)])}
	g.values = map[string]string{
		"number": fmt.Sprintf("示政发〔2001〕%d号", n), "date": g.date, "deadline": numbered(n + 90).date,
		"contact": []string{"王芳", "李强", "张敏", "刘洋", "陈静"}[n%5], "budget": fmt.Sprintf("%d万元", 37*n+100),
	}
	if spanish {
		subjects := strings.Fields("vivienda comercio regadío cultura empleo turismo deporte")
		g.title, g.office, g.paragraphs = fmt.Sprintf("Convocatoria de ayudas de %s para la zona %d", subjects[n%7], n), "Servicio de "+subjects[n*3%7], nil
		for i := range 4 {
			g.paragraphs = append(g.paragraphs, fmt.Sprintf("Las entidades de la zona %d que desarrollen proyectos de %s podrán solicitar la línea %d, "+
				"siempre que acrediten al menos %d meses de actividad y presenten la memoria que se describe en las bases.", n, subjects[(n+i)%7], 13*n+i, n*i+3))
		}
		g.values["number"], g.values["budget"] = fmt.Sprintf("Orden %d/2001", n), fmt.Sprintf("%d euros", 370*n+1000)
		g.values["contact"] = []string{"Ana Gil", "Luis Mora", "Eva Sanz", "Juan Rey", "Sara Paz"}[n%5]
	}
	if n%3 == 0 {
		delete(g.values, "budget")
	}
	return g
}

// design is one look of a portal of grants.
type design struct {
	spanish bool
	// class renames the classes; the others choose among markups, wordings and orders.
	class                         func(string) string
	heading, pairs, rows, wording int
	wrappers                      int
	order                         []int
	pairsLast                     bool
}

func firstDesign(spanish bool) design {
	return design{spanish: spanish, class: func(name string) string { return name }, order: []int{0, 1, 2, 3, 4}}
}

// redesigned changes each aspect with even odds.
func (d design) redesigned(random *rand.Rand) design {
	if random.IntN(2) == 0 {
		salt, generated := random.IntN(1e6), random.IntN(2) == 0
		d.class = func(name string) string {
			if generated {
				return fmt.Sprintf("css-%x", salt*7919+int(name[0])*31+len(name)*977+int(name[1]))
			}
			return []string{"site-", "gov-", "ui-"}[salt%3] + name
		}
	}
	if random.IntN(2) == 0 {
		d.heading, d.pairs, d.rows = random.IntN(3), random.IntN(len(pairMarkups)), random.IntN(len(rowMarkups))
	}
	if random.IntN(2) == 0 {
		d.wrappers = 1 + random.IntN(3)
	}
	if random.IntN(2) == 0 {
		d.order, d.pairsLast = random.Perm(len(grantFields)), random.IntN(3) == 0
	}
	if random.IntN(2) == 0 {
		d.wording = 1 + random.IntN(2)
	}
	return d
}

var (
	labels = map[bool][][]string{
		false: {{"发文字号", "发布日期", "截止日期", "联系人", "资金总额"}, {"文件编号", "上网时间", "申报截止", "经办人员", "预算"}, {"编列号码", "对外公开于", "受理期限", "咨询对象", "安排经费"}},
		true:  {{"Número", "Fecha de publicación", "Plazo", "Contacto", "Presupuesto"}, {"Referencia", "Publicado", "Fecha límite", "Persona responsable", "Dotación"}, {"Código", "Visible desde", "Cierre", "Atiende", "Importe total"}},
	}
	// Each markup has its frame, and its pair or row.
	pairMarkups = [][2]string{
		{`<table class="{facts}">%s</table>`, `<tr><th>%s</th><td>%s</td></tr>`},
		{`<dl class="{facts}">%s</dl>`, `<dt>%s</dt><dd>%s</dd>`},
		{`<ul class="{facts}">%s</ul>`, `<li><b>%s:</b> %s</li>`},
		{`<div class="{facts}">%s</div>`, `<div class="{row}"><span>%s</span> <span>%s</span></div>`},
		{`<p class="{facts}">%s</p>`, `%s: %s<br>`},
		{`<section class="{facts}">%s</section>`, `<div><div class="{term}">%s</div><div class="{datum}">%s</div></div>`},
	}
	rowMarkups = [][2]string{
		{`<ul class="{grants}">%s</ul>`, `<li><a href="%s">%s</a><span class="{when}">%s</span><i>%s</i></li>`},
		{`<table class="{grants}">%s</table>`, `<tr><td>%[4]s</td><td><a href="%[1]s">%[2]s</a></td><td>%[3]s</td></tr>`},
		{`<div class="{grants}">%s</div>`, `<article class="{card}"><time>%[3]s</time><h3>%[2]s</h3><p>%[4]s</p><a href="%[1]s">&gt;&gt;</a></article>`},
	}
)

func (d design) frame(title, content string) string {
	content = strings.Repeat(`<div class="{wrap}">`, d.wrappers) + content + strings.Repeat("</div>", d.wrappers)
	html := framed(title, content)
	for _, name := range strings.Fields("wrap facts row term datum grants when card headline body page") {
		html = strings.ReplaceAll(html, "{"+name+"}", d.class(name))
	}
	return html
}

func (d design) page(g grant) string {
	pairs := ""
	for _, i := range d.order {
		if value, has := g.values[grantFields[i]]; has {
			pairs += fmt.Sprintf(pairMarkups[d.pairs][1], labels[d.spanish][d.wording][i], value)
		}
	}
	blocks := []string{fmt.Sprintf(pairMarkups[d.pairs][0], pairs), `<div class="{body}"><p>` + strings.Join(g.paragraphs, "</p><p>") + "</p></div>"}
	if d.pairsLast {
		slices.Reverse(blocks)
	}
	heading := fmt.Sprintf(`<%s class="{headline}">%s</%[1]s>`, []string{"h1", "h2", "div"}[d.heading], g.title)
	return d.frame(g.title, `<div class="{page}">`+heading+strings.Join(blocks, "")+"</div>")
}

// serve publishes grants 1 to n, and returns the list's URL.
func (d design) serve(p *portal, n int) string {
	rows := ""
	for ; n > 0; n-- {
		g := grantOf(n, d.spanish)
		p.page(g.path, d.page(g))
		rows += fmt.Sprintf(rowMarkups[d.rows][1], g.path, g.title, g.date, g.office)
	}
	p.page("/list/1.html", d.frame("政策文件", fmt.Sprintf(rowMarkups[d.rows][0], rows)))
	return p.URL + "/list/1.html"
}

// rules are a user's for the first design: by class, by label, and by bare position.
func (d design) rules() string {
	label := labels[d.spanish][0]
	return fmt.Sprintf(`items: //ul[@class='grants']/li
item_fields:
  url: a/@href
  title: a
  date: {css: .when}
  office: i
fields:
  title: {css: h1.headline}
  number: {label: %s}
  date: //table[@class='facts']//tr[2]/td
  deadline: //table//tr[3]/td
  contact: {css: .facts, label: %s}
  budget: {label: %s}
`, label[0], label[3], label[4])
}
