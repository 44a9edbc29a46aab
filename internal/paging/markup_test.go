package paging

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
)

func entry(n int) string {
	return fmt.Sprintf(`<li><a href="/doc/%d.html">Decision on the works in ward number %[1]d</a> <span>2024-03-%02[1]d</span></li>`, n)
}

// listBetween reads a list of five rows, dated from the 15th to the 11th, between some markup.
func listBetween(t *testing.T, above, below string) *list {
	t.Helper()
	var rows strings.Builder
	for n := 15; n > 10; n-- {
		rows.WriteString(entry(n))
	}
	rest, after, _ := strings.Cut(below, "</ul>")
	if !strings.HasPrefix(below, "<li") {
		rest, after = "", below
	}
	body := `<html><title>Notices</title><body><nav><a href="/">Home</a></nav><main><h1>Notices</h1>` + above + "<ul>" + rows.String() + rest + "</ul>" + after + "</main></body></html>"
	extractor, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	reading, err := extractor.Extract(engine.Input{URL: "http://example.org/list/", Body: []byte(body)})
	if err != nil {
		t.Fatal(err)
	}
	page := &reader.Page{Result: &extraction.Result{Reading: *reading}, Response: &raw.Response{Body: []byte(body)}}
	page.Scripts.Unknown = true
	page.ShowRows(nil)
	for n := 15; n > 10; n-- {
		page.Items = append(page.Items, document.Item{URL: fmt.Sprintf("http://example.org/doc/%d.html", n), Date: fmt.Sprint("2024-03-", n)})
	}
	return &list{page: page}
}

func TestSignOfPages(t *testing.T) {
	for name, c := range map[string]struct {
		above, below string
		want         bool
	}{
		"bare numbers":          {"", `<div><span>1</span> <span>2</span> <span>3</span></div>`, true},
		"numbers above":         {`<div><b>1</b> <a href="javascript:g(2)">2</a></div>`, "", true},
		"numbers on buttons":    {"", `<form method="post"><input type="submit" value="1" disabled><input type="submit" value="2"></form>`, true},
		"an address for script": {"", `<button hx-get="/rows?page=2">Aurrekoak</button>`, true},
		"two wordless buttons":  {"", `<div><button disabled><svg></svg></button><button><svg></svg></button></div>`, true},
		"a script that appends": {"", `<button onclick="m()">Aurrekoak</button><script>async function m() { box.append(await fetch("/r?n=" + n++)) }</script>`, true},
		"a button that prints":  {"", `<button onclick="print()">Inprimatu</button><script>fetch("/hit")</script>`, false},
		"named in its markup":   {"", `<p class="older"><a onclick="go(this)">Aurrekoak</a></p>`, true},
		"a rating":              {"", `<form method="post" action="/rate"><button name="v" value="1">1</button> <button name="v" value="2">2</button></form>`, false},
		"nothing":               {"", "", false},
		"a slideshow":           {"", `<div class="slider"><a onclick="s(1)">1</a> <a onclick="s(2)">2</a></div>`, false},
		"an introduction":       {"<p>The council looks after the streets of five wards, and keeps 1200 records of them in its archive.</p>", "", false},
	} {
		l := listBetween(t, c.above, c.below)
		if got := l.signOfPages(l.page.Page()); (got.what != "") != c.want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestStrayRows(t *testing.T) {
	for name, c := range map[string]struct {
		above, below string
		want         int
	}{
		"a featured item":       {"<div>" + entry(20) + "</div>", "", 6},
		"a second group":        {"", "<h2>Earlier</h2><ol>" + entry(9) + entry(8) + "</ol>", 7},
		"a box of recent items": {"", "<h2>Elsewhere</h2><ol>" + entry(21) + entry(22) + "</ol>", 5},
		"a sidebar":             {"", "<aside><ol>" + entry(9) + "</ol></aside>", 5},
	} {
		page := listBetween(t, c.above, c.below).page
		addStrayRows(page)
		if len(page.Items) != c.want {
			t.Errorf("%s: %d rows, want %d", name, len(page.Items), c.want)
		}
	}
}

func TestRowWithNoAddressIsAGap(t *testing.T) {
	l := listBetween(t, "", `<li><a href="#" onclick="post(7)">Decision on the works in the harbour</a> 2024-03-07</li></ul>`)
	if gap := l.gapOfClosedRows(); !strings.HasPrefix(gap, "1 of the rows") {
		t.Errorf("gap: %q", gap)
	}
}
