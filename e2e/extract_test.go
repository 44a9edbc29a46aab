package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
)

func TestExtractKeepsOrderAndGoesOnAfterFailures(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	fmt.Fprint(zipper, numbered(1).html())
	zipper.Close()
	u.write("1.html.gz", packed.String())
	u.write("2.html", numbered(2).html())
	rows := `{"id": "absent", "file": "no.html"}` + "\nnot JSON\n\n"
	for i := range 40 {
		rows += fmt.Sprintf(`{"id": %d, "file": %q, "other": 1}`+"\n", i, []string{"1.html.gz", "2.html"}[i%2])
	}
	lines := decode[struct{ ID, Title, Error string }](t, u.run("extract", "--manifest", u.write("cases.jsonl", rows)))
	equal(t, "lines", len(lines), 42)
	contains(t, lines[0].ID+" "+lines[0].Error, "absent", "no.html")
	contains(t, lines[1].Error, "line 2")
	for i, line := range lines[2:] {
		equal(t, "id and title", line.ID+line.Title, fmt.Sprint(i)+numbered(1+i%2).title)
	}
	u.fails(1, []string{"extract", "no.html"}, "no.html")
	u.fails(2, []string{"extract"}, "--manifest")
	u.fails(2, []string{"extract", "2.html", "--format", "pdf"}, "markdown")
}

func TestExtractURLWithOwnAttributes(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(1)
	p.page(a.path, strings.Replace(a.html(), "发布时间", "经办处室：综合处 发布时间", 1))
	u.write("acta.yaml", "attributes:\n  desk: [经办处室]\n")
	d := decode[document.Document](t, u.run("extract", p.URL+a.path))[0]
	equal(t, "fields", d.URL+d.Title+d.Date, p.URL+a.path+a.title+a.date)
	equal(t, "attribute", d.Attributes[0], document.Attribute{Name: "经办处室", Value: "综合处", Key: "desk"})
	contains(t, u.run("extract", p.URL+a.path, "--format", "markdown"), "# "+a.title+"\n\n"+a.paragraphs[0])
	contains(t, u.run("extract", p.list(newest(1, 3), 5), "--format", "text"), a.date+"\t"+a.title+"\t"+p.URL+a.path)
}
