package feeds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/extract"
)

func TestFeedsAsServersWriteThem(t *testing.T) {
	extractor, _ := extract.New(extract.Options{})
	const item = "{https://example.org/1 A & B 2024-03-01 map[]}"
	for body, want := range map[string]string{
		"\n <?xml version='1.0'?><rss><channel><item><title>A & B\x0b</title><link> /1 </link><pubDate>Fri, 01 Mar 2024 02:00:00 +0800</pubDate></item></channel></rss>": item,
		`<rss><channel><item><title><![CDATA[<b>A</b> &amp; B]]></title><guid>https://example.org/1</guid><dc:date>2024-03-01T23:00:00-08:00</dc:date><description><br><p>1 < 2</description></item>` +
			`<item><guid isPermaLink="false">https://example.org/2</guid></item></channel></rss>`: item,
		`<rdf:RDF xmlns:rdf="r:r"><channel/><item rdf:about="/1"><title>A&nbsp;&amp;amp; B</title><date>2024-03-01</date></item></rdf:RDF>`:                                           item,
		`<a:feed xmlns:a="a:a" xml:base="https://example.org/"><a:entry><a:title>A &amp; B</a:title><a:link href="1"/><a:updated>2024-03-01T00:00:00Z</a:updated></a:entry></a:feed>`: item,
		`<urlset><url><loc>/1</loc><news:news><news:title>A &amp; B</news:title><news:publication_date>2024-03-01</news:publication_date></news:news></url><url><loc>/2`:              item,
		"<?xml version='1.0' encoding='gb2312'?><rss><channel><item><title>\xe9\x46</title><link>/1</link></item></channel></rss>":                                                    "{https://example.org/1 镕  map[]}",
		"<rss><channel><title>Empty</title></channel></rss>": "",
	} {
		r, err := extractor.Extract(extract.Input{Body: []byte(body), URL: "https://example.org/f/feed"})
		if err != nil {
			t.Errorf("%s: %v", body, err)
		} else if got := strings.Trim(fmt.Sprint(r.Items), "[]"); got != want || !r.IsFeed || r.PageType != "list" {
			t.Errorf("%s\n= %s %s, want %s", body, r.PageType, got, want)
		}
	}
}
