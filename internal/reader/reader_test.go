package reader

import (
	"bytes"
	"context"
	"net/http"
	"regexp"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/testenv"
)

const (
	listURL = "http://portal.test/col/index.html"
	pager   = `function createPageHTML(count, at) { document.write('<a href="index_' + (at + 1) + '.html">下一页</a>') }`
)

func newReader(t testing.TB) *Reader {
	t.Cleanup(StopProcesses)
	extractor, err := extraction.New(extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(extractor, source.Source{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// realList returns a real list page as served, and with a script in the place of its pager.
func realList(t testing.TB) (plain, scripted []byte) {
	saved, err := manifest.Row{File: testenv.Shared(t, "corpora", "gov-zh", "pages", "zhecheng-list-1.html.gz")}.Load()
	if err != nil {
		t.Fatal(err)
	}
	plain = saved.Body
	links := regexp.MustCompile(`<a href="index_\d+.html">[^<]*</a>`)
	scripted = bytes.Replace(plain, []byte(`<a href="index_2.html">下一页</a>`), []byte(`<script src="page.js"></script><script>createPageHTML(13, 0)</script>`), 1)
	return plain, links.ReplaceAll(scripted, nil)
}

func serving(source []byte) Loader {
	return func(_ context.Context, request raw.Request) (*raw.Response, error) {
		if request.URL != "http://portal.test/col/page.js" {
			return nil, ErrNotCaptured
		}
		return &raw.Response{URL: request.URL, Header: http.Header{}, Body: source}, nil
	}
}

func TestExternalScriptIsInItsPagesCharset(t *testing.T) {
	_, scripted := realList(t)
	gbk := func(text []byte) []byte {
		encoded, _ := simplifiedchinese.GB18030.NewEncoder().Bytes(text)
		return encoded
	}
	in := extract.Input{Body: gbk(scripted), URL: listURL, ContentType: "text/html; charset=gb2312"}
	reading, err := newReader(t).ReadAlone(t.Context(), in, serving(gbk([]byte(pager))))
	if err != nil || reading.Next != "http://portal.test/col/index_1.html" || len(reading.Items) < 10 {
		t.Errorf("got %+v, %v", reading, err)
	}
}

func BenchmarkPager(b *testing.B) {
	plain, scripted := realList(b)
	for name, body := range map[string][]byte{"links": plain, "script": scripted} {
		b.Run(name, func(b *testing.B) {
			r := newReader(b)
			for b.Loop() {
				if reading, err := r.ReadAlone(b.Context(), extract.Input{Body: body, URL: listURL}, serving([]byte(pager))); err != nil || reading.Next == "" {
					b.Fatalf("got %+v, %v", reading, err)
				}
			}
		})
	}
}
