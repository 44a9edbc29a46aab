package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine/testfiles"
)

const officeHours = "办事大厅周一至周五上午九点至下午五点对外办公，办理各项业务请提前预约，并携带本人有效身份证件及相关材料，节假日安排另行告知。"

// misleading serves articles under one heading, with a note that is longer than their text.
func (p *portal) misleading(articles []article) {
	for _, a := range articles {
		p.page(a.path, `<title>详情</title><div class="zhong"><h1>某县政务信息公开平台信息详情</h1><div class="ti">`+a.title+`</div><div class="wen"><p>`+
			strings.Join(a.paragraphs, "</p><p>")+`</p></div><div class="shuo"><p>`+officeHours+officeHours+`</p></div></div>`)
	}
}

func TestTemplateCorrectsWhatWasReadBeforeIt(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, articles := newPortal(t), newest(1, 12)
		p.misleading(articles)
		start := p.list(articles[1:], 20)
		expect(t, u.harvest(start), "new=11")
		u.expectTruth(articles[1:])
		equal(t, "requests for a document", p.count(articles[5].path), 1)
		first := u.export()
		for _, d := range first {
			equal(t, "version", d.Version, 1)
		}

		u.run("refine")
		equal(t, "after refine", encode(t, u.export()), encode(t, first))

		p.list(articles, 20)
		report := u.harvest("--full")
		expect(t, report, "new=1 unchanged=11")
		u.expectTruth(articles)
	})
}

func TestListThatNamesAPageLateStillDatesIt(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	var plainLinks strings.Builder
	for _, a := range articles {
		p.page(a.path, framed(a.title, "<h1>"+a.title+"</h1><p>"+strings.Join(a.paragraphs, "</p><p>")+"</p>"))
		fmt.Fprintf(&plainLinks, `<a href="%s"><img src="/a.png"></a>`, a.path)
	}
	p.page("/", framed("首页", plainLinks.String()+`<a href="/more.html">更多</a>`))
	p.page("/more.html", framed("栏目", `<a href="/all.html">通知</a>`))
	p.page("/all.html", framed("通知", "<h1>通知</h1>"+rows(articles)))
	u.harvest(p.URL + "/")
	for _, a := range articles {
		d := u.document(a.path)
		equal(t, "date", d.Date, a.date)
		equal(t, "version", d.Version, 1)
	}
}

// gazette returns an issue with one decree a page.
func gazette(texts ...string) string {
	var pages []string
	for i, text := range texts {
		title := fmt.Sprintf("DECRETO %d/2024, de 1 de marzo, por el que se regula el registro %c.", i+1, 'A'+i)
		pages = append(pages, testfiles.Text(60, 700-40*i, "DEPARTAMENTO DE SANIDAD")+testfiles.Text(60, 660-40*i, title)+testfiles.Text(60, 620-40*i, text))
	}
	pages[0] = testfiles.Text(60, 780, "Diario Oficial de Vallehondo, 9 de marzo de 2024") + pages[0]
	return string(testfiles.PDF(pages...))
}

func TestIssueOfAGazetteIsOneDocumentForEachAct(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	state := func() string {
		var acts []string
		for _, d := range u.export() {
			acts = append(acts, fmt.Sprintf("%s %s p%v v%d", strings.TrimPrefix(d.URL, p.URL), d.Number, d.Fields["pages"], d.Version))
			equal(t, "date and issuer", d.Date+" "+d.Issuer, "2024-03-09 DEPARTAMENTO DE SANIDAD")
		}
		slices.Sort(acts)
		return strings.Join(acts, ", ")
	}
	p.file("/45.pdf", "application/pdf", gazette("Se inscriben las farmacias.", "Se inscriben los hospitales.", "Se inscriben los balnearios."))
	u.harvest(p.URL + "/45.pdf")
	const three = "/45.pdf DECRETO 1/2024 p[1] v1, /45.pdf#act-2 DECRETO 2/2024 p[2] v1, /45.pdf#act-3 DECRETO 3/2024 p[3] v1"
	equal(t, "acts", state(), three)
	u.run("refine")
	equal(t, "after refine", state(), three)
	equal(t, "extracted", len(decode[document.Document](t, u.run("extract", p.URL+"/45.pdf"))), 3)

	p.file("/45.pdf", "application/pdf", gazette("Se inscriben las farmacias.", "Se inscriben los ambulatorios."))
	u.harvest("--full")
	equal(t, "after a correction", state(), "/45.pdf DECRETO 1/2024 p[1] v1, /45.pdf#act-2 DECRETO 2/2024 p[2] v2")
}
