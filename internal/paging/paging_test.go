package paging

import (
	"fmt"
	"slices"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
)

var claims = map[string]claim{
	"共 213 条":                        {items: 213},
	"共213条记录 第2/11页":                 {items: 213, page: 2, pages: 11},
	"共14条 1/1 首页":                    {items: 14, page: 1, pages: 1},
	"Página 1 de 9":                  {page: 1, pages: 9},
	"Mostrando 11 - 20 de 1.234":     {upto: 20, items: 1234},
	"Страница 3 из 7":                {page: 3, pages: 7},
	"Showing 1 to 10 of 57 entries":  {upto: 10, items: 57},
	"Displaying 5 of 15 notices":     {upto: 5, items: 15},
	"Se han encontrado 15 anuncios":  {items: 15},
	"为您找到相关结果约15个":                   {items: 15},
	"1 / 3":                          {page: 1, pages: 3},
	"Page 12 of 3":                   {},
	"本条例共六章，自2024年5月1日起施行":           {},
	"Reunión del 1 de marzo de 2024": {},
}

func TestParseClaim(t *testing.T) {
	for text, want := range claims {
		if got := parseClaim(text); got != want {
			t.Errorf("%s: %#v, want %#v", text, got, want)
		}
	}
}

func FuzzParseClaim(f *testing.F) {
	for text := range claims {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := parseClaim(text)
		if min(c.items, c.pages, c.page, c.upto) < 0 || c.saysLast(10) && c.saysMore(10) {
			t.Errorf("%q: %#v", text, c)
		}
	})
}

func TestPagesAfterAreThePagersHigherNumbers(t *testing.T) {
	const base = "http://example.org/2024/list_"
	links := []engine.Link{
		{URL: base + "9.html", Text: "Last"},
		{URL: base + "1.html", Text: "1"},
		{URL: base + "3.html", Text: "3"},
		{URL: base + "4.html", Text: "A notice whose address only looks like a page's"},
		{URL: "http://example.org/2025/list_5.html", Text: "2025"},
	}
	if got, want := pagesAfter(base+"2.html", links), []string{base + "3.html", base + "9.html"}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestCountedUp(t *testing.T) {
	for _, c := range []struct {
		own, address string
		want         int
	}{
		{"/list", "/list?p=2", 2},
		{"/list?c=7", "/list?c=7&start=20", 20},
		{"/news/", "/news/page/2/", 2},
		{"/list.html", "/list.html?p=2", 2},
		{"/list.html", "/list_2.html", 2},
		{"/list?c=7&p=2", "/list?c=7&p=3", 3},
		{"/list?p=2", "/list?p=1", 0},
		{"/list", "/list?p=1", 0},
		{"/list?c=7&p=2", "/list?c=8&p=3", 0},
		{"/list?year=2023", "/list?year=2024", 0},
		{"/list", "/other?p=2", 0},
	} {
		if got := countedUp(c.own, c.address); got != c.want {
			t.Errorf("%s after %s: %d, want %d", c.address, c.own, got, c.want)
		}
	}
}

func TestAddressAfter(t *testing.T) {
	for address, want := range map[string]string{
		"http://a3.example:3/list?p=3":     "http://a3.example:3/list?p=4",
		"http://example.org/index_2.html":  "http://example.org/index_3.html",
		"http://example.org/?start=20&c=7": "http://example.org/?start=30&c=7",
		"http://a3.example/?after=x9":      "",
	} {
		if got := addressAfter(address, frontier.Cursor{Page: 2, Rows: 20}); got != want {
			t.Errorf("after %s: %q, want %q", address, got, want)
		}
	}
}

func TestEnvelope(t *testing.T) {
	for body, want := range map[string]envelope{
		`{"@odata.nextLink": "/api?$skip=5"}`:           {next: "http://example.org/api?$skip=5", promises: true},
		`{"_links": {"next": {"href": "?page=2"}}}`:     {next: "http://example.org/api?page=2", promises: true},
		`{"meta": {"next_cursor": "abc"}}`:              {saysMore: true, promises: true},
		`{"next": "a/b+c=="}`:                           {saysMore: true, promises: true},
		`{"totalPages": 2}`:                             {saysMore: true},
		`{"has_more": false, "next": null, "pages": 1}`: {},
		`{"rows": [{"pages": 12}]}`:                     {},
	} {
		got := envelopeOf(&raw.Response{URL: "http://example.org/api", Body: []byte(body)})
		if got.next != want.next || got.saysMore != want.saysMore || got.promises != want.promises {
			t.Errorf("%s: %+v, want %+v", body, got, want)
		}
	}
}

func rowsOf(days ...string) (rows []document.Item) {
	for _, day := range days {
		rows = append(rows, document.Item{URL: fmt.Sprint("/", day), Date: day})
	}
	return rows
}

func TestDecide(t *testing.T) {
	newestFirst, oldestFirst := rowsOf("2024-03-01", "2024-02-01", "2024-01-01"), rowsOf("2024-01-01", "2024-02-01", "2024-03-01")
	second := frontier.Cursor{Page: 1}
	for name, c := range map[string]struct {
		Progress
		want Step
	}{
		"a first page of pinned rows":  {Progress{Rows: newestFirst}, GoOn},
		"new rows":                     {Progress{Cursor: second, Rows: newestFirst, Added: 1}, GoOn},
		"known rows":                   {Progress{Cursor: second, Rows: newestFirst}, Stop},
		"known rows, in a walk":        {Progress{Cursor: second, Rows: newestFirst, Walk: true}, GoOn},
		"known rows, the newest last":  {Progress{Cursor: second, Rows: oldestFirst}, GoOn},
		"a total above what is held":   {Progress{Cursor: second, Rows: newestFirst, List: frontier.List{Expected: 31, Held: 30}}, GoOn},
		"rows before the first day":    {Progress{Cursor: second, Rows: newestFirst, Added: 3, Since: "2025-01-01"}, Stop},
		"such rows, the newest last":   {Progress{Cursor: second, Rows: oldestFirst, Added: 3, Since: "2025-01-01"}, GoOn},
		"nothing new past a known end": {Progress{Cursor: frontier.Cursor{Page: 4, Repeats: 1}, Rows: newestFirst, Walk: true, List: frontier.List{Pages: 3}}, End},
	} {
		if got := c.Decide(&frontier.Cursor{}); got != c.want {
			t.Errorf("%s: step %d, want %d", name, got, c.want)
		}
	}
}

func TestLastPageForEverEndsAWalk(t *testing.T) {
	progress := Progress{Rows: rowsOf("2024-01-01"), Walk: true}
	for page := range 4 {
		next := frontier.Cursor{Page: page + 1}
		if progress.Decide(&next) == End {
			return
		}
		progress.Cursor = next
	}
	t.Error("the same page is read on and on")
}
