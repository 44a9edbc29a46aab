// Package invent makes up the pages of small portals, with what should be read
// from them. The corpora have next to no plain or tiny pages: a notice of two
// lines, a list's last page, a site with no classes. The trainer and the tests
// draw different seeds.
package invent

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/actalib/acta/document"
)

// VisitDay is when the invented pages are fetched, and what their clocks show.
var VisitDay = time.Date(2026, 5, 15, 10, 42, 7, 0, time.UTC)

// portal invents the pages of a small site, with what should be read from them.
type portal struct {
	*rand.Rand
	wording
	layout string
	links  int
	// traits names the choices that were made, for a failure's message.
	traits []string
}

// Page returns the markup of a seed, its document, and the names of its traits.
func Page(seed int) (source string, d document.Document, traits []string) {
	p := &portal{Rand: rand.New(rand.NewPCG(uint64(seed), 11)), wording: wordings[seed%len(wordings)]}
	p.layout = p.pick(p.layouts...)
	source, d = []func() (string, document.Document){p.detail, p.detail, p.detail, p.detail, p.list, p.list, p.home}[seed%7]()
	return source, d, p.traits
}

func (p *portal) pick(options ...string) string { return options[p.IntN(len(options))] }

func (p *portal) has(trait string, oneIn int) bool {
	if p.IntN(oneIn) > 0 {
		return false
	}
	p.traits = append(p.traits, trait)
	return true
}

func (p *portal) wrap(inner string, frames ...string) string {
	return fmt.Sprintf(p.pick(frames...), inner)
}

func (p *portal) headline() string { return p.wrap(p.pick(p.subjects...), p.titles...) }

func (p *portal) sentence(clauses int) string {
	var said []string
	for _, i := range p.Perm(len(p.clauses))[:clauses] {
		said = append(said, p.clauses[i])
	}
	letters := []rune(strings.Join(said, p.comma) + p.stop)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

func (p *portal) day() time.Time {
	return time.Date(2024+p.IntN(2), time.Month(1+p.IntN(12)), 1+p.IntN(28), 9, 30, 0, 0, time.UTC)
}

func (p *portal) show(day time.Time) string {
	if p.months == nil {
		return day.Format(p.layout)
	}
	return strings.Replace(day.Format(p.layout), day.Month().String(), p.months[day.Month()-1], 1)
}

func (p *portal) counter() string { return fmt.Sprintf(p.pick(parts(p.views)...), 1+p.IntN(3000)) }

func (p *portal) rows(count int, dated bool) (string, []document.Item) {
	shape := parts(p.pick(
		`<ul>%s</ul>|<li><a href="%s">%s</a> <span>%s</span></li>`, `<ul class="list">%s</ul>|<li><span>%[3]s</span> <a href="%[1]s">%[2]s</a></li>`,
		`<table>%s</table>|<tr><td><a href="%s">%s</a></td><td>%s</td></tr>`, `<div>%s</div>|<div><a href="%s">%s</a> %s</div>`, `<div>%s</div>|<p><a href="%s">%s</a> %s</p>`,
		`<div>%s</div>|<article><h3><a href="%s">%s</a></h3><time>%s</time></article>`))
	var rows string
	var items []document.Item
	for range count {
		p.links++
		item, shown := document.Item{URL: fmt.Sprintf("https://www.example.org/doc/%d.html", 100+p.links), Title: p.headline()}, ""
		if day := p.day(); dated {
			item.Date, shown = day.Format(time.DateOnly), p.show(day)
		}
		rows, items = rows+fmt.Sprintf(shape[1], item.URL, item.Title, shown), append(items, item)
	}
	return fmt.Sprintf(shape[0], rows), items
}

// frame puts some of a header, menu, sidebar and footer around a page's own part.
func (p *portal) frame(title, own string, sidebar bool) string {
	var top, side, foot string
	if p.has("banner", 3) {
		top = p.wrap(p.site, `<div class="logo">%s</div>`, "<header><h1>%s</h1></header>", `<div><a href="/">%s</a></div>`)
	}
	if p.has("clock", 4) {
		top += p.wrap(p.wrap(p.show(VisitDay), parts(p.clock)...), "<div>%s</div>", `<div class="top">%s</div>`, `<div id="clock">%s</div>`)
	}
	if !p.has("no menu", 4) {
		menu := ""
		for i, name := range p.menu[:2+p.IntN(5)] {
			menu += fmt.Sprintf(`<a href="/c%d/">%s</a> `, i, name)
		}
		top += p.wrap(menu, "<nav>%s</nav>", `<div class="menu">%s</div>`, "<div>%s</div>")
	}
	if sidebar && p.has("sidebar", 3) {
		side, _ = p.rows(3+p.IntN(10), p.has("dated sidebar", 2))
		side = p.wrap(p.wrap(p.latest, "<h3>%s</h3>", "<div><b>%s</b></div>")+side, "<aside>%s</aside>", `<div class="sidebar">%s</div>`, `<div class="right">%s</div>`)
	}
	if !p.has("no footer", 3) {
		foot = p.wrap(p.footer, "<footer>%s</footer>", `<div class="footer">%s</div>`, "<div>%s</div>")
	}
	frame := p.pick("%s%s%s%s", "%s<main>%s</main>%s%s", `%s<div><div class="c1">%s</div>%s</div>%s`, "%[1]s%[3]s<div>%[2]s</div>%[4]s",
		`<table><tr><td colspan="2">%s</td></tr><tr><td>%s</td><td>%s</td></tr><tr><td colspan="2">%s</td></tr></table>`)
	return "<html><head><title>" + p.pick(title, title+" - "+p.site, p.pick(title+" | "+p.site, p.site+" | "+title), p.site) + "</title></head><body>" + fmt.Sprintf(frame, top, own, side, foot) + "</body></html>"
}

func (p *portal) detail() (string, document.Document) {
	d := document.Document{PageType: document.Detail, Title: p.headline(), URL: "https://www.example.org/doc/17.html"}
	head := p.wrap(d.Title, "<h1>%s</h1>", "<h1>%s</h1>", "<h2>%s</h2>", `<div class="title">%s</div>`, "<header><h1>%s</h1></header>")
	day, tail := p.day(), ""
	d.Date = day.Format(time.DateOnly)
	switch {
	case p.has("no date", 8):
		d.Date = ""
	case p.has("table", 5):
		d.Number, d.Issuer = fmt.Sprintf(p.number, 1+p.IntN(90)), p.issuer
		shape, table := parts(p.pick("<table>%s</table>|<tr><th>%s</th><td>%s</td></tr>", "<dl>%s</dl>|<dt>%s</dt><dd>%s</dd>", "<ul>%s</ul>|<li><b>%s:</b> %s</li>")), ""
		for i, value := range []string{d.Number, d.Issuer, p.show(day)} {
			table += fmt.Sprintf(shape[1], p.table[i], value)
		}
		head = p.wrap(fmt.Sprintf(shape[0], table), head+"%s", "%s"+head)
	case p.has("date below", 8):
		tail = p.wrap(p.dated+p.show(day), "<p>%s</p>", `<div class="date">%s</div>`)
	default:
		byline := []string{p.pick(p.dated, p.dated, "") + p.show(day)}
		if p.has("source", 3) {
			byline = append(byline, p.source)
		}
		if p.has("counter", 3) {
			byline = append(byline, p.counter())
		}
		head += p.wrap(p.pick(strings.Join(byline, " "), "<span>"+strings.Join(byline, "</span> <span>")+"</span>"), "<p>%s</p>", "<div>%s</div>", `<div class="meta">%s</div>`)
	}
	lines := []string{p.sentence(1 + p.IntN(4))}
	if !p.has("one paragraph", 4) {
		for i := range 1 + p.IntN(6) {
			if i < len(p.headings) && p.IntN(4) == 0 {
				lines = append(lines, p.headings[i])
			}
			lines = append(lines, p.sentence(1+p.IntN(5)))
			if p.IntN(4) == 0 {
				lines[len(lines)-1] += p.space + p.sentence(3)
			}
		}
	}
	if p.lang == "zh" && p.has("signature", 2) {
		signed := day.AddDate(0, 0, -3)
		lines, d.Issuer, d.Issued = append(lines, p.issuer, signed.Format("2006年1月2日")), p.issuer, signed.Format(time.DateOnly)
	}
	d.Text = strings.Join(lines, "\n")
	body := p.pick("<p>"+strings.Join(lines, "</p><p>")+"</p>", "<p>"+strings.Join(lines, "</p><p>")+"</p>", "<div>"+strings.Join(lines, "</div><div>")+"</div>", "<div>"+strings.Join(lines, "<br>")+"</div>")
	if p.has("files", 6) {
		for i := range 1 + p.IntN(3) {
			d.Attachments = append(d.Attachments, document.Attachment{URL: fmt.Sprintf("https://www.example.org/f/%d.pdf", i), Name: p.headline() + ".pdf"})
			body += fmt.Sprintf(`<p><a href="%s">%s</a></p>`, d.Attachments[i].URL, d.Attachments[i].Name)
		}
	}
	if p.editor != "" && p.has("editor", 3) {
		tail = "<p>" + p.editor + "</p>" + tail
	}
	if p.has("counter below", 8) {
		tail += "<p>" + p.counter() + "</p>"
	}
	own := head + p.wrap(body, "%s", "%s", "<div>%s</div>", `<div class="content">%s</div>`) + tail
	return p.frame(d.Title, p.wrap(own, "%s", "<div>%s</div>", "<article>%s</article>"), true), d
}

func (p *portal) list() (string, document.Document) {
	d := document.Document{PageType: document.List, URL: "https://www.example.org/notices/" + p.pick("", "index.html", "list.html")}
	count, dated, pager := []int{1, 2, 3, 10, 50}[p.IntN(5)], !p.has("undated", 3), ""
	p.traits = append(p.traits, fmt.Sprint(count, " rows"))
	if p.has("pager", 2) {
		d.Next = "https://www.example.org/notices/list_2.html"
		pager = p.wrap(p.pick("", `<b>1</b> <a href="list_2.html">2</a> `)+`<a href="list_2.html">`+p.next+"</a>", "%s", "<div>%s</div>", `<div class="pager">%s</div>`)
	} else if p.has("last page", 3) {
		pager = p.wrap(`<a href="list_1.html">`+p.previous+"</a>", "<div>%s</div>", `<div class="pager">%s</div>`)
	}
	var rows string
	rows, d.Items = p.rows(count, dated)
	return p.frame(p.column, p.wrap(p.column, "<h1>%s</h1>", "<h2>%s</h2>")+rows+pager, count >= 10 || pager != ""), d
}

func (p *portal) home() (string, document.Document) {
	own := ""
	for _, name := range p.menu[1 : 3+p.IntN(3)] {
		rows, _ := p.rows(2+p.IntN(6), p.IntN(2) == 0)
		own += p.wrap("<h2>"+name+"</h2>"+rows, "<section>%s</section>", "<div>%s</div>")
	}
	return p.frame(p.site, own, false), document.Document{PageType: document.Home, URL: "https://www.example.org/" + p.pick("", "index.html")}
}
