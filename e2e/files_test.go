package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine/testfiles"
	"github.com/actalib/acta/internal/testenv"
)

func (p *portal) blob(path string, data []byte) {
	p.file(path, "application/octet-stream", string(data))
}

// attach serves an article with links to files.
func (p *portal) attach(a article, paths ...string) {
	links := ""
	for _, path := range paths {
		links += fmt.Sprintf(`<p>附件：<a href="%s">下载</a></p>`, path)
	}
	p.page(a.path, framed(a.title, strings.Replace(a.body(), "</div></div>", links+"</div></div>", 1)))
}

func onePagePDF(lines ...string) []byte { return testfiles.PDF(testfiles.Text(72, 700, lines...)) }

func TestAttachmentsBelongToTheirPage(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, a := newPortal(t), numbered(2)
		start := p.publish(newest(1, 3), 5)
		p.attach(a, "/downfile.jsp?filename=1.wps", "/f/2.zip", "/f/cut.pdf", "/f/locked.pdf", "/f/missing.pdf", "/f/page.doc")
		p.file("/f/page.doc", "application/msword", "<html><body><p>Honey quotas.</p></body></html>")
		p.file("/downfile.jsp", "text/html", string(testfiles.DOCX("申请表", "请填写蜂箱数量。")))
		p.blob("/f/2.zip", testfiles.Zip("report.pdf", string(onePagePDF("Beekeeping subsidies."))))
		p.blob("/f/cut.pdf", onePagePDF("cut")[:300])
		p.blob("/f/locked.pdf", testfiles.LockedPDF())
		p.handle("/f/missing.pdf", http.RedirectHandler("/oops.html", http.StatusFound).ServeHTTP)
		p.page("/oops.html", framed("提示", "<h1>页面不存在</h1>"))

		result := u.harvest(start)
		expect(t, result, "new=3")
		contains(t, fmt.Sprint(result.Failed), "cut.pdf: the file is cut short", "locked.pdf: the file is password-protected", "missing.pdf: missing")
		for _, word := range []string{"蜂箱", "beekeeping", "honey"} {
			if hits := u.search(word).Hits; len(hits) != 1 || !strings.HasSuffix(hits[0].URL, a.path) {
				t.Errorf("%s finds %+v", word, hits)
			}
		}

		// A file that goes missing overwrites nothing.
		p.handle("/f/2.zip", http.RedirectHandler("/oops.html", http.StatusFound).ServeHTTP)
		expect(t, u.harvest("--full"), "unchanged=3")
		equal(t, "hits", u.search("beekeeping").Total, 1)
	})
}

func TestFilesInListsAreDocuments(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	articles[0].path, articles[1].path, articles[2].path = "/f/a.docx", "/f/b.pdf", "/f/c.pdf"
	articles[2].title = ""
	start := p.publish(articles, 5)
	p.blob("/f/a.docx", testfiles.DOCX("示例市人民政府文件", "示政发〔2024〕7号", "示例市人民政府关于养蜂补贴的通知", "各区人民政府：", articles[0].paragraphs[0], "示例市人民政府", "2024年3月1日"))
	stamped := func(moment string) []byte {
		return append(onePagePDF("Opinion of the court."), "% stamped "+moment+"\n"...)
	}
	p.blob("/f/b.pdf", stamped("09:00"))
	p.blob("/f/c.pdf", onePagePDF("A row with no caption."))
	p.attach(articles[3], "/f/d.pdf")
	p.blob("/f/d.pdf", onePagePDF("Linked from a page."))

	expect(t, u.harvest(start), "new=4")
	d := u.document("/f/a.docx")
	equal(t, "fields", strings.Join([]string{d.Title, d.Number, d.Issuer, d.Issued, d.Date}, "|"), "示例市人民政府关于养蜂补贴的通知|示政发〔2024〕7号|示例市人民政府|2024-03-01|"+articles[0].date)
	equal(t, "text", u.document("/f/c.pdf").Text, "A row with no caption.")
	equal(t, "attachment", u.document(articles[3].path).Attachments[0].Text, "Linked from a page.")

	p.blob("/f/b.pdf", stamped("17:30"))
	expect(t, u.harvest("--full"), "unchanged=4")
	p.handle("/f/b.pdf", http.RedirectHandler("/oops.html", http.StatusFound).ServeHTTP)
	p.page("/oops.html", framed("提示", "<p>Sorry.</p>"))
	contains(t, fmt.Sprint(u.harvest("--full").Failed), "b.pdf", "404")
	equal(t, "kept text", u.document("/f/b.pdf").Text, "Opinion of the court.")
}

func TestScansWaitForTesseract(t *testing.T) {
	testenv.Program(t, "tesseract")
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 3)
	articles[0].path = "/f/scan.pdf"
	start := p.publish(articles, 5)
	p.blob("/f/scan.pdf", testfiles.PDF(testfiles.Scan("The harbour authority approves the dredging", "of the northern channel before next winter.")))

	u.env = []string{"PATH=" + t.TempDir()}
	contains(t, u.run("harvest", start), "1 documents have scans", "apt install tesseract-ocr")
	equal(t, "evidence", u.document("/f/scan.pdf").Evidence["text"].Method, "awaiting ocr")
	u.fails(1, []string{"extract", u.write("scan", string(testfiles.PNG("x")))}, "apt install tesseract-ocr")

	u.env = nil
	requests := p.count("/")
	u.run("refine")
	equal(t, "requests of a rebuild", p.count("/"), requests)
	equal(t, "hits", u.search("dredging").Total, 1)

	// What was recognised is kept in the raw layer.
	u.env = []string{"PATH=" + t.TempDir()}
	u.run("refine")
	d := u.document("/f/scan.pdf")
	equal(t, "evidence and version", fmt.Sprint(d.Evidence["text"].Method, d.Version), "ocr1")
}

func TestPictureBodyIsRecognisedInTheSameRun(t *testing.T) {
	testenv.Program(t, "tesseract")
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), 5)
	a.paragraphs = []string{`<img src="/W020240301.png" width="800">`}
	p.page(a.path, a.html())
	p.blob("/W020240301.png", testfiles.PNG("Timetable 2024"))
	equal(t, "documents left waiting", u.harvest(start).AwaitingOCR, 0)
	d := u.document(a.path)
	contains(t, d.Text+d.Evidence["text"].Method, "2024", "ocr")
}

func TestExtractReadsARealScan(t *testing.T) {
	testenv.Program(t, "tesseract")
	t.Parallel()
	d := decode[document.Document](t, newUser(t).run("extract", testenv.Shared(t, "corpora", "files", "zh-scan-customs.pdf")))[0]
	contains(t, d.Text, "行政处罚决定书", "哈尔滨电气国际工程有限责任公司", "当事人向常州海关办理核销手续时")
	equal(t, "evidence", d.Evidence["text"].Method, "ocr")
}

func TestAttachmentsPastTheLimitAreNamed(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start := p.publish(newest(1, 3), 5)
	var paths []string
	for i := range 201 {
		paths = append(paths, fmt.Sprintf("/f/%d.doc", i))
		p.file(paths[i], "text/plain", fmt.Sprint("annex", i))
	}
	p.attach(numbered(2), paths...)
	contains(t, fmt.Sprint(u.harvest(start).Failed), "200.doc: over the limit of 200 attachments")
	equal(t, "the last that is read", u.document(numbered(2).path).Attachments[199].Text, "annex199")
}

func TestFilesAtAddressesLikeTheArticles(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 15)
	for i := range articles {
		articles[i].paragraphs = append(articles[i].paragraphs, `另见<a href="/doc/7.html">此前的通知</a>。`)
	}
	articles[14].paragraphs = append(articles[14].paragraphs, `另见<a href="/doc/900.html">名单</a>。`)
	p.blob("/doc/900.html", onePagePDF("Beekeeping subsidies."))
	expectWhole(t, u.harvest(p.publish(articles, 20)), "new=15")
	equal(t, "hits", u.search("beekeeping").Total, 1)
	equal(t, "requests for a listed page", p.count("/doc/7.html"), 1)
}

func TestFilesThatAScriptAsksFor(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), 5)
	p.page(a.path, framed(a.title, a.body()+`<div id="box"></div><script>fetch("/api/2").then(r => r.json()).then(file => {
		document.getElementById("box").innerHTML = '<a href="' + file.url + '">名单.pdf</a>' })</script>`))
	p.file("/api/2", "application/json", `{"url": "/f/2.pdf"}`)
	p.blob("/f/2.pdf", onePagePDF("Beekeeping subsidies."))
	u.env = []string{noBrowser}
	equal(t, "complete with no browser", u.harvest(start).Complete, false)
	u.env = nil
	equal(t, "complete", u.harvest().Complete, true)
	u.run("refine")
	equal(t, "hits", u.search("beekeeping").Total, 1)
	expectWhole(t, u.harvest("--full"), "unchanged=3")
}

func TestFilesOfScriptsThatDoNotSpeakOfThem(t *testing.T) {
	t.Parallel()
	const code = `var box = document.getElementById("more"); fetch("/api/" + box.dataset.id).then(r => r.json()).then(all => {
		for (const x of all) box.innerHTML += '<a href="' + x.u + '">' + x.n + '</a>' })`
	for name, script := range map[string]string{"inline": "<script>" + code + "</script>", "external": `<script src="/js/site.js"></script>`} {
		t.Run(name, func(t *testing.T) {
			u, p, articles := newUser(t), newPortal(t), newest(1, 3)
			start := p.list(articles, 5)
			p.file("/js/site.js", "text/javascript", code)
			for i, a := range articles {
				p.page(a.path, framed(a.title, a.body()+fmt.Sprintf(`<div id="more" data-id="%d"></div>`, 3-i)+script))
				p.file(fmt.Sprint("/api/", 3-i), "application/json", `[{"u": "/doc/1.html", "n": "相关阅读"}]`)
			}
			u.env = []string{noBrowser}
			expectWhole(t, u.harvest(start), "new=3")

			p.file("/api/2", "application/json", `[{"u": "/f/2.pdf", "n": "名单"}]`)
			p.blob("/f/2.pdf", onePagePDF("Beekeeping subsidies."))
			equal(t, "complete with no browser", u.harvest().Complete, false)
			testenv.Program(t, "chromium")
			u.env = nil
			equal(t, "complete", u.harvest().Complete, true)
			u.run("refine")
			equal(t, "hits", u.search("beekeeping").Total, 1)
		})
	}
}
