package e2e

import (
	"fmt"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

// withContent returns an article's page with more markup at the end of its text.
func (a article) withContent(markup string) string {
	return framed(a.title, strings.Replace(a.body(), "</div></div>", markup+"</div></div>", 1))
}

func attachmentsOf(d document.Document) string {
	var all []string
	for _, attachment := range d.Attachments {
		all = append(all, attachment.Name+"="+attachment.Text)
	}
	return strings.Join(all, "; ")
}

func TestALinkIsAFileByWhatItReturns(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), 5)
	p.page(a.path, a.withContent(`<p>Vea <a href="/get?id=1">las bases</a> (PDF, 120 KB), el <a href="/LinkClick.aspx?ticket=x">modelo</a> y el <a href="/d/b.pdf/ab-1">anexo</a>,
		como dice <a href="/otra">otra página</a>.</p><p><a href="/wait?id=4">Descargar plano</a></p><p><a href="/download.do?id=6">Download</a></p>
		<iframe src="/pdfjs/viewer.html?file=%2Ff%2Fmap.pdf"></iframe>`))
	for path, text := range map[string]string{"/get": "one", "/LinkClick.aspx": "two", "/d/b.pdf/ab-1": "three", "/f/plan.pdf": "four", "/f/map.pdf": "five"} {
		p.blob(path, onePagePDF(text))
	}
	p.page("/otra", numbered(9).html())
	p.page("/wait", framed("Descarga", `<div class="content"><p>Su archivo está listo.</p><p><a href="/f/plan.pdf">plan.pdf</a></p></div>`))
	p.page("/pdfjs/viewer.html", `<html><body><div id="viewer"></div></body></html>`)
	p.handle("/download.do", func(w http.ResponseWriter, r *http.Request) {
		if r.Referer() != p.URL+a.path {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Disposition", `attachment; filename*=UTF-8''%E9%A2%84%E7%AE%97.pdf`)
		_, _ = w.Write(onePagePDF("six"))
	})
	report := u.harvest(start)
	expectWhole(t, report, "new=3")
	got := attachmentsOf(u.document(a.path))
	contains(t, got, "las bases=one", "modelo=two", "anexo=three", "plano=four", "=five", "预算.pdf=six")
	equal(t, "attachments", strings.Count(got, "="), 6)
	p.Close()
	u.run("refine")
	equal(t, "attachments after a rebuild", attachmentsOf(u.document(a.path)), got)
}

func TestFilesBehindWhatIsNoPlainLink(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), 5)
	p.page(a.path, a.withContent(`<p><a href="/go?id=1">附表一</a></p><object data="/two" type="application/pdf"></object>
		<p><button onclick="window.open('/three')">下载</button> <span data-url="/four">清单.pdf</span> <button onclick="window.print()">PDF</button>
		<a href="/media/17/">方案</a> <select><option value="/f/six.pdf">附表</option></select>
		<iframe src="/seven?id=7"></iframe><script>Viewer.embed("/f/eight.pdf", "#v")</script>
		<a href="javascript:asPDF('page', 2)"><img src="/i/pdf.png"></a></p>`))
	p.page("/go", `<html><head><meta http-equiv="refresh" content="3;url=/one"></head><body>请稍候</body></html>`)
	for _, text := range []string{"one", "two", "three", "four"} {
		p.blob("/"+text, onePagePDF(text))
	}
	for path, text := range map[string]string{"/media/17/": "five", "/f/six.pdf": "six", "/seven": "seven", "/f/eight.pdf": "eight"} {
		p.blob(path, onePagePDF(text))
	}
	u.env = []string{noBrowser}
	expectWhole(t, u.harvest(start), "new=3")
	contains(t, attachmentsOf(u.document(a.path)), "=one", "=two", "=three", "=four", "=five", "=six", "=seven", "=eight")
}

func TestNoticeInThePlaceOfAPart(t *testing.T) {
	t.Parallel()
	u, p, split, filed := newUser(t), newPortal(t), numbered(1), numbered(2)
	start := p.publish(newest(1, 3), 5)
	notice := notices["consent"](article{}, 0)
	p.page(split.path, split.withContent(`<div class="pager"><a href="/doc/1_2.html">下一页</a></div>`))
	p.page("/doc/1_2.html", notice)
	p.page(filed.path, filed.withContent(`<p><a href="/f/plan.pdf">附件</a></p>`))
	p.page("/f/plan.pdf", notice)
	equal(t, "signs", len(u.harvest(start).Incomplete), 2)
	equal(t, "the notice is in the text", strings.Contains(u.document(split.path).Text, "galletas"), false)
}

func TestFileThatComesByPostback(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), 5)
	p.handle(a.path, func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("target") == "file1" {
			_, _ = w.Write(onePagePDF("posted"))
			return
		}
		fmt.Fprint(w, a.withContent(`<form id="f" method="post"><input type="hidden" name="target"></form>
			<script>function __doPostBack(name) { f.elements.target.value = name; f.submit() }</script><p><a href="javascript:__doPostBack('file1','')">Bases (PDF)</a></p>`))
	})
	u.env = []string{noBrowser}
	contains(t, fmt.Sprint(u.harvest(start).Incomplete), "Bases (PDF)", "apt install chromium")
	u.env = nil
	expectWhole(t, u.harvest(), "unchanged=3")
	u.run("refine")
	equal(t, "attachments", attachmentsOf(u.document(a.path)), "Bases (PDF)=posted")
}

func TestAllOfARowsFiles(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.page("/plenos", framed("Plenos", "<h1>Plenos</h1><table>"+each(newest(1, 4), func(a article) string {
		agenda, minutes := "/f/"+a.date+"-orden.pdf", "/f/"+a.date+"-acta.pdf"
		p.blob(agenda, onePagePDF("Agenda of "+a.date))
		p.blob(minutes, onePagePDF("Minutes of "+a.date))
		return fmt.Sprintf(`<tr><td>%s</td><td>Pleno ordinario</td><td><a href="%s">Orden del día</a></td><td><a href="%s">Acta</a></td></tr>`, a.date, agenda, minutes)
	})+"</table>"))
	expectWhole(t, u.harvest(p.URL+"/plenos"), "new=8")

	p.pages(newest(1, 6))
	p.page("/mixed", framed("政策文件", "<table>"+each(newest(1, 6), func(a article) string {
		link := fmt.Sprintf(`<a href="%s">Ver</a>`, a.path)
		if a.date > numbered(2).date {
			p.blob("/m/"+a.date+".pdf", onePagePDF("Text of "+a.date))
			link = fmt.Sprintf(`<a href="/m/%s.pdf"><img src="pdf.png"></a>`, a.date)
		}
		return fmt.Sprintf(`<tr><td>%s</td><td>%s</td><td>%s</td></tr>`, a.date, a.title, link)
	})+"</table>"))
	expectWhole(t, newUser(t).harvest(p.URL+"/mixed"), "new=6")
}

func TestRowsFilesThatNothingAnnounces(t *testing.T) {
	t.Parallel()
	u, p, table := newUser(t), newPortal(t), ""
	for i, a := range newest(1, 4) {
		table += fmt.Sprintf(`<tr><td>%s</td><td>%s</td><td><a href="/get?agenda=%d">Convocatoria</a></td><td><a href="/get?minutes=%[3]d">Acta</a></td></tr>`, a.date, a.title, i)
	}
	p.page(listPath, framed("Plenos", "<h1>Plenos</h1><table>"+table+"</table>"))
	p.handle("/get", func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(onePagePDF(r.URL.RawQuery)) })
	expectWhole(t, u.harvest(p.URL+listPath), "new=8")
}

func TestBodyInAFrame(t *testing.T) {
	t.Parallel()
	for _, start := range []string{"/list/1.html", "/"} {
		u, p, a := newUser(t), newPortal(t), numbered(2)
		p.publish(newest(1, 3), 5)
		p.page("/", framed("首页", ""))
		p.page(a.path, article{title: a.title, date: a.date, paragraphs: []string{`<iframe src="/body/2.html"></iframe>`}}.html())
		p.page("/body/2.html", "<html><body><p>"+strings.Join(a.paragraphs, "</p><p>")+"</p></body></html>")
		u.harvest(p.URL + start)
		u.run("refine")
		u.expectTruth(newest(1, 3))
	}
}

func TestRecordsThatHoldTheirText(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 5)
	serve := func() {
		p.file("/api/acts", "application/json", `{"acts": [`+each(articles, func(a article) string {
			return fmt.Sprintf(`,{"id": %q, "title": %q, "published": %q, "content": "<p>%s</p>"}`, a.path[5:6], a.title, a.date, strings.Join(a.paragraphs, "</p><p>"))
		})[1:]+"]}")
	}
	serve()
	expectWhole(t, u.harvest(p.URL+"/api/acts"), "new=5")
	d := u.document("/record/4")
	equal(t, "record", d.Title+d.Date+d.Text, articles[1].title+articles[1].date+strings.Join(articles[1].paragraphs, "\n"))
	articles[1].paragraphs[0] += "另行通知。"
	serve()
	expectWhole(t, u.harvest(), "changed=1 unchanged=4")

	u = newUser(t)
	p.pages(articles[1:])
	p.file("/feed", "text/xml", `<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>`+each(articles, func(a article) string {
		return fmt.Sprintf("<item><title>%s</title><link>%s</link><content:encoded><![CDATA[<p>%s</p>]]></content:encoded></item>", a.title, a.path, strings.Join(a.paragraphs, "</p><p>"))
	})+"</channel></rss>")
	report := u.harvest(p.URL + "/feed")
	expect(t, report, "new=5")
	contains(t, fmt.Sprint(report.Failed), "/doc/5.html", "404")
	u.expectTruth(articles)
}

func TestLargeAttachmentsAreNotAllInMemory(t *testing.T) {
	if runtime.GOOS != "linux" || raceDetector() {
		t.Skip("reads the process's peak memory from /proc, which the race detector multiplies")
	}
	t.Parallel()
	const files, mebibytes = 40, 16
	u, p := newUser(t), newPortal(t)
	start, film := p.publish(newest(1, 3), 5), append([]byte("\x00\x00\x00\x18ftypmp42"), make([]byte, mebibytes<<20)...)
	var (
		paths []string
		pid   atomic.Int64
		peak  atomic.Int64
	)
	for i := range files {
		paths = append(paths, fmt.Sprintf("/f/%d.zip", i))
		p.handle(paths[i], func(w http.ResponseWriter, _ *http.Request) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid.Load()))
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				kibibytes, _ := strconv.Atoi(strings.Fields(rest)[0])
				peak.Store(int64(kibibytes >> 10))
			}
			_, _ = w.Write(film)
		})
	}
	p.attach(numbered(2), paths...)
	cmd := u.background("harvest", start)
	pid.Store(int64(cmd.Process.Pid))
	_ = cmd.Wait() // the library is checked below
	equal(t, "attachments", len(u.document(numbered(2).path).Attachments), files)
	if got := peak.Load(); got == 0 || got > files*mebibytes/2 {
		t.Errorf("the harvest took %d MiB for %d MiB of files", got, files*mebibytes)
	}
}
