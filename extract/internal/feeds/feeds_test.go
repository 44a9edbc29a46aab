package feeds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine"
)

func TestFeedsAsServersWriteThem(t *testing.T) {
	extractor, _ := engine.New(engine.Options{})
	const item = "{https://example.org/1 A & B 2024-03-01 map[]}"
	for body, want := range map[string]string{
		"\n <?xml version='1.0'?><rss><channel><item><title>A & B\x0b</title><link> /1 </link><pubDate>Fri, 01 Mar 2024 02:00:00 +0800</pubDate></item></channel></rss>": item,
		`<rss><channel><item><title><![CDATA[<b>A</b> &amp; B]]></title><guid>https://example.org/1</guid><dc:date>2024-03-01T23:00:00-08:00</dc:date><description><br><p>1 < 2</description></item>` +
			`<item><guid isPermaLink="false">https://example.org/2</guid></item></channel></rss>`: item,
		`<rdf:RDF xmlns:rdf="r:r"><channel/><item rdf:about="/1"><title>A&nbsp;&amp;amp; B</title><date>2024-03-01</date></item></rdf:RDF>`:                                           item,
		`<a:feed xmlns:a="a:a" xml:base="https://example.org/"><a:entry><a:title>A &amp; B</a:title><a:link href="1"/><a:updated>2024-03-01T00:00:00Z</a:updated></a:entry></a:feed>`: strings.Replace(item, "map[]", "map[lastmod:[2024-03-01T00:00:00Z]]", 1),
		`<urlset><url><loc>/1</loc><news:news><news:title>A &amp; B</news:title><news:publication_date>2024-03-01</news:publication_date></news:news></url><url><loc>/2`:              item,
		"<?xml version='1.0' encoding='gb2312'?><rss><channel><item><title>\xe9\x46</title><link>/1</link></item></channel></rss>":                                                    "{https://example.org/1 镕  map[]}",
		"\ufeffhttps://example.org/1\r\n\r\nhttps://example.org/2?a=1&b=2\r\n":                                                                                                        "{https://example.org/1   map[]} {https://example.org/2?a=1&b=2   map[]}",
		"<rss><channel><title>Empty</title></channel></rss>":                                                                                                                          "",
	} {
		r, err := extractor.Extract(engine.Input{Body: []byte(body), URL: "https://example.org/f/feed"})
		if err != nil {
			t.Errorf("%s: %v", body, err)
		} else if got := fmt.Sprint(r.Items); got != "["+want+"]" || !r.IsFeed || r.PageType != "list" {
			t.Errorf("%s\n= %s %s, want %s", body, r.PageType, got, want)
		}
	}
}

func TestAtomEntries(t *testing.T) {
	extractor, _ := engine.New(engine.Options{})
	const link = `<link href="/1"/>`
	for entry, want := range map[string]string{
		`><title>The &lt;b&gt; and &lt;/b&gt; tags, &amp;amp;</title>` + link:                                   "/1 The <b> and </b> tags, &amp;",
		`><title type="html">A&lt;br&gt;&amp;lt;B&amp;gt;</title>` + link:                                       "/1 A <B>",
		`><title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><b>A</b> &amp;lt;</div></title>` + link: "/1 A &lt;",
		` xml:base="../2024/index.html"><link xml:base="03/" href="a"/>`:                                        "/f/2024/03/a",
		` xml:base="/view"><link href="?id=1"/>`:                                                                "/view?id=1",
		`><link type="application/json" href="/1.json"/><link type="text/html" href="/1"/>`:                     "/1",
		`><link rel="http://www.iana.org/assignments/relation/alternate" href="a"/>`:                            "/f/news/a",
		`><id>https://example.org/id</id><content type="application/pdf" src="a.pdf"/>`:                         "/f/news/a.pdf",
		`><source><title>Other</title><link href="/other"/></source>` + link:                                    "/1",
	} {
		body := `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="news/"><link rel="prev-archive" href="old"/><entry` + entry + `</entry></feed>`
		r, err := extractor.Extract(engine.Input{Body: []byte(body), URL: "https://example.org/f/feed"})
		if err != nil || len(r.Items) != 1 {
			t.Errorf("%s: %+v, %v", entry, r, err)
		} else if got := strings.TrimSpace(r.Items[0].URL + " " + r.Items[0].Title); got != "https://example.org"+want || r.Next != "https://example.org/f/news/old" {
			t.Errorf("%s\n= %s, then %s; want %s", entry, got, r.Next, want)
		}
	}
}

func TestTextThatNamesURLsIsNoSitemap(t *testing.T) {
	extractor, _ := engine.New(engine.Options{})
	r, err := extractor.Extract(engine.Input{Body: []byte("https://example.org/1\nhttps://example.org/2 has the form.\n"), ContentType: "text/plain"})
	if err != nil || r.IsFeed || r.PageType != "detail" {
		t.Errorf("%+v, %v", r, err)
	}
}
