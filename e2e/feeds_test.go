package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/weburl"
)

func each(articles []article, row func(article) string) (text string) {
	for _, a := range articles {
		text += row(a)
	}
	return text
}

func (p *portal) pages(articles []article) {
	for _, a := range articles {
		p.page(a.path, a.html())
	}
}

func (p *portal) sitemap(articles []article, changed string) string {
	return `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` +
		each(articles, func(a article) string {
			return "<url><loc>" + p.URL + a.path + "</loc><lastmod>" + changed + "</lastmod></url>"
		}) + "</urlset>"
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal("gzip:", err)
	}
	return packed.String()
}

func TestFeedsAreSources(t *testing.T) {
	t.Parallel()
	for name, feed := range map[string]func([]article) string{
		"rss": func(articles []article) string {
			return `<rss version="2.0"><channel><title>R & D</title>` + each(articles, func(a article) string {
				return fmt.Sprintf("<item><title>%s</title><link>%s</link><description>摘要&nbsp;</description></item>", a.title, a.path)
			}) + "</channel></rss>"
		},
		"atom": func(articles []article) string {
			return `<feed xmlns="http://www.w3.org/2005/Atom">` + each(articles, func(a article) string {
				return fmt.Sprintf(`<entry><title>%s</title><link rel="edit" href="/edit"/><link href="%s"/></entry>`, a.title, a.path)
			}) + "</feed>"
		},
		"json": func(articles []article) string {
			return `{"version": "https://jsonfeed.org/version/1.1", "items": [` + each(articles, func(a article) string {
				return fmt.Sprintf(`,{"title": %q, "url": %q}`, a.title, a.path)
			})[1:] + "]}"
		},
	} {
		t.Run(name, func(t *testing.T) {
			u, p := newUser(t), newPortal(t)
			p.pages(newest(1, 4))
			p.file("/feed", "text/html", feed(newest(1, 3)))
			expect(t, u.harvest(p.URL+"/feed"), "new=3")
			contains(t, u.document("/doc/2.html").Text, numbered(2).paragraphs...)
			p.file("/feed", "text/html", feed(newest(2, 4)))
			expect(t, u.harvest(), "new=1 unchanged=3")
			equal(t, "requests for the new document", p.count("/doc/4."), 1)
		})
	}
}

func TestSitemapIndexIsASource(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.pages(newest(1, 5))
	p.file("/index.xml", "text/xml", fmt.Sprintf(`<sitemapindex><sitemap><loc>%s/a.xml</loc></sitemap><sitemap><loc>%[1]s/b.xml.gz</loc></sitemap></sitemapindex>`, p.URL))
	p.file("/a.xml", "text/xml", p.sitemap(newest(1, 2), "2030-01-01"))
	p.file("/b.xml.gz", "application/x-gzip", gzipped(t, p.sitemap(newest(3, 4), "2030-01-01")))
	report := u.harvest(p.URL + "/index.xml")
	expect(t, report, "new=4")
	equal(t, "health", report.Health, harvest.OK)
	equal(t, "date", u.document("/doc/3.html").Date, numbered(3).date)

	edited := numbered(3)
	edited.paragraphs = append(edited.paragraphs, "本通知有效期延长一年。")
	p.pages([]article{edited})
	p.file("/b.xml.gz", "application/x-gzip", gzipped(t, p.sitemap(newest(3, 5), "2030-01-02")))
	expect(t, u.harvest(), "new=1 changed=1 unchanged=3")
}

func TestSitemapLeadsToOrphans(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"/sitemap.xml", "/named-in-robots.xml"} {
		u, p := newUser(t), newPortal(t)
		p.pages(newest(1, 4))
		p.page("/", framed("首页", rows(newest(1, 3))))
		p.file(path, "application/xml", p.sitemap(newest(3, 4), "2030-01-01"))
		if path != "/sitemap.xml" {
			p.file("/robots.txt", "text/plain", "Sitemap: "+p.URL+path)
		}
		equal(t, "new", u.harvest(p.URL+"/").New, 4)
		equal(t, "the orphan's title", u.document("/doc/4.html").Title, numbered(4).title)
	}
}

func TestSitemapsInPlainText(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.pages(newest(1, 4))
	lines := func(from, to int) string {
		return each(newest(from, to), func(a article) string { return p.URL + a.path + "\n" })
	}
	p.file("/index.xml", "text/xml", fmt.Sprintf(`<sitemapindex><sitemap><loc>%s/a.txt</loc></sitemap><sitemap><loc>%[1]s/b.txt.gz</loc></sitemap></sitemapindex>`, p.URL))
	p.file("/a.txt", "text/plain", lines(1, 2))
	p.file("/b.txt.gz", "application/gzip", gzipped(t, lines(3, 4)))
	expect(t, u.harvest(p.URL+"/index.xml"), "new=4")
	equal(t, "title", u.document("/doc/4.html").Title, numbered(4).title)
}

func TestWhatASitemapLosesIsReported(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	for i, length := range []int{weburl.MaxLength, weburl.MaxLength + 1} {
		articles[i].path += "?" + strings.Repeat("a", length-len(p.URL+articles[i].path+"?"))
	}
	p.pages(articles)
	whole := p.sitemap(articles, "2030-01-01")
	p.file("/map.xml", "text/xml", whole)
	report := u.harvest(p.URL + "/map.xml")
	equal(t, "report", fmt.Sprintf("%s %s", tally(report), report.Health), "new=3 ok")
	contains(t, fmt.Sprint(report.Skipped), "/doc/3.html?aaa", "limit of 2048")

	p.file("/map.xml", "text/xml", strings.TrimSuffix(whole, "</url></urlset>"))
	report = u.harvest()
	contains(t, fmt.Sprint(report.Health, report.Cause), "degraded", "breaks off after 3 rows")
}

func TestSitemapOnAnotherDomainIsReported(t *testing.T) {
	t.Parallel()
	u, p, elsewhere := newUser(t), newPortal(t), newPortal(t)
	p.pages(newest(1, 4))
	p.page("/", framed("首页", rows(newest(1, 3))))
	p.file("/robots.txt", "text/plain", "Sitemap: "+elsewhere.URL+"/map.xml")
	p.file("/sitemap.xml", "text/xml", p.sitemap(newest(4, 4), "2030-01-01"))
	report := u.harvest(p.URL + "/")
	equal(t, "new", report.New, 4)
	contains(t, fmt.Sprint(report.Skipped), "/map.xml", "add its host to hosts")
}

func TestUpdatedEntryIsReadAgain(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(1)
	for updated, want := range []string{"new=1", "changed=1"} {
		a.paragraphs = append(a.paragraphs, "本通知有效期延长一年。")
		p.page(a.path, a.html())
		p.file("/feed", "application/atom+xml", fmt.Sprintf(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="%s"/>
			<published>2024-03-01T08:00:00Z</published><updated>2024-03-01T1%d:00:00Z</updated></entry></feed>`, a.path, updated))
		expect(t, u.harvest(p.URL+"/feed"), want)
	}
}
