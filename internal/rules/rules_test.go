package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
)

func apply(t testing.TB, text, body string) *extraction.Result {
	t.Helper()
	own, err := rules.Parse("r.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	extractor, _ := extraction.New(extract.Options{})
	result, err := extractor.Extract(extract.Input{Body: []byte(body), URL: "https://example.org/a/"})
	if err != nil {
		t.Fatal(err)
	}
	return result.With(own, "")
}

func TestSelectors(t *testing.T) {
	const data = `{"data": {"list": [{"id": 7, "t": "A", "tags": ["x", "y"]}, {"id": 8, "t": "<b>B</b>"}], "at": 1709251200000}}`
	for _, c := range []struct{ rule, body, want string }{
		{"//p", "<p>a  b</p><p></p><p>c<script>d</script></p>", "a b|c"},
		{"[//h2, //p/@title]", "<p title=t>", "t"},
		{"'count(//p)'", "<p><p>", "2"},
		{"{css: p, nth: 2}", "<p>a<p>a<p>b", "a"},
		{"{css: div, xpath: 'text()[1]'}", "<div>a<b>b</b></div>", "a"},
		{"{css: img, attr: src, type: url}", "<img src=x.png>", "https://example.org/a/x.png"},
		{"{css: 'meta[name=k]'}", "<meta name=k content=v>", "v"},
		{`{xpath: //p, regex: "\\S+〔\\d{4}〕\\d+号"}`, "<p>no<p>见 国发〔2020〕11号 文", "国发〔2020〕11号"},
		{`{regex: 'id (\d+)'}`, "<p>id 1<p>id 2", "1|2"},
		{"{css: p, type: date}", "<p>soon<p>el 5 de marzo de 2026", "2026-03-05"},
		{"{css: time, type: date}", "<time datetime=2026-03-05T23:00-08:00>Thursday</time>", "2026-03-05"},
		{"{css: p, type: number}", "<html lang=es><p>1.250,50 €<p>3.000<p>2,5<p>12 000", "1250.50|3000|2.5|12000"},
		{"{css: p, type: number}", "<html lang=en><p>$1,250.50<p>3,000<p>-2.125<p>A-7", "1250.50|3000|-2.125|7"},
		{"{json: data.list.t}", data, "A|B"},
		{"{json: '$.data.list[0].tags[*]'}", "cb(" + data + ");", "x|y"},
		{"{json: 'data.list.1.id', template: 'n{}'}", data, "n8"},
		{"{json: $..id}", data, "7|8"},
		{"{json: data.at, type: date}", data, "2024-03-01"},
		{"//list[id=8]/id", data, "8"},
		{"{json: author.name}", `<script type=application/ld+json>{"@graph": [{"author": [{"name": "A"}]}]}</script>`, "A"},
		{"{css: script, json: a.b}", `<script>var s = {"a": {"b": 1}};</script>`, "1"},
		{"//dc:Id", `<?xml version="1.0"?><r xmlns:dc="urn:dc"><dc:Id>5</dc:Id></r>`, "5"},
	} {
		if got := strings.Join(apply(t, "fields:\n  f: "+c.rule, c.body).Fields["f"], "|"); got != c.want {
			t.Errorf("%s on %s = %q, want %q", c.rule, c.body, got, c.want)
		}
	}
}

func TestLabels(t *testing.T) {
	for body, want := range map[string]string{
		"<table><tr><th>Plazo</th><td>v</td><th>Otro</th><td>w</td></table>":              "v",
		"<table><tr><td>PLAZO<td>:<td>v</table>":                                          "v",
		"<table><thead><tr><th>Otro<th>Plazo<th>Más<tbody><tr><td>w<td>v<td>x</table>":    "v",
		"<table><tr><td>Plazo<td><tr><td>Otro<td>w</table>":                               "",
		"<dl><dt>Plazo<dd>v<dd>w<dt>Otro<dd>x</dl>":                                       "v|w",
		"<dl><dt>Plazo<dt>Otro<dd>x</dl>":                                                 "",
		"<p><b>Plazo:</b> v a las 10:30 <b>Otro dato:</b> w":                              "v a las 10:30",
		"<p>Otro: w | Plazo: v | Más: x":                                                  "v",
		"<p><b>Plazo:</b> <b>Otro:</b> w":                                                 "",
		"<p>Plazo:<br>v<br>Otro: w":                                                       "v",
		"<p>Plazo:<br>Otro: w":                                                            "",
		"<ul><li><b>Plazo:</b><li>w</ul>":                                                 "",
		"<div><div>Plazo</div><div></div></div><div><div>Otro</div><div>w</div></div>":    "",
		"<div><span>Plazo</span><span></span></div><div><span>Otro</span> <i>w</i></div>": "",
		"<h3>Plazo</h3><p>v</p><p>w</p>":                                                  "v",
		"<nav><a href=a>Plazo</a> <a href=b>w</a></nav><p>Plazos: v":                      "v",
		"<p>Fuera de plazo: w<p>Plazo de pago: x<p>El plazo acaba":                        "",
	} {
		if got := strings.Join(apply(t, "fields: {f: {label: 'Plazo:'}}", body).Fields["f"], "|"); got != want {
			t.Errorf("%s = %q, want %q", body, got, want)
		}
	}
	for _, body := range []string{"<p>索引号：1 文　　号：甲 来源：乙", "<p>【文号】甲【来源】乙", "<table><tr><td>发文文号<td>丙<td>文 号：<td>甲</table>"} {
		if got := strings.Join(apply(t, "fields: {f: {label: 文号}}", body).Fields["f"], "|"); got != "甲" {
			t.Errorf("%s = %q", body, got)
		}
	}
}

func TestAMissingValueShiftsNoRecord(t *testing.T) {
	r := apply(t, "items: //div[contains(@class, 'item')]\nnext: {css: .more}\nitem_fields: {url: .//a/@href, title: .//a, date: {css: .when}, by: {label: By}}",
		`<div class=item><a href=1>One</a><p>By:</p></div><div class=item> </div><div class=item><a href=2>Two</a><i class=when>05.03.2026</i><p>By: Ana</p></div><b class=more><a href=?p=2>+</a></b>`)
	want := []document.Item{{URL: "https://example.org/a/1", Title: "One"}, {URL: "https://example.org/a/2", Title: "Two", Date: "2026-03-05", Fields: map[string][]string{"by": {"Ana"}}}}
	if fmt.Sprint(r.Items) != fmt.Sprint(want) || r.PageType != document.List || r.Next != "https://example.org/a/?p=2" {
		t.Errorf("%s: %v, next %s", r.PageType, r.Items, r.Next)
	}
}

func TestFieldsSetKeysAndLeaveTheRestAutomatic(t *testing.T) {
	r := apply(t, "items: {css: aside li}\nfields: {issued: {css: i}, number: //nothing, deadline: {css: u, required: true}}",
		"<h1>Orden de ayudas al comercio</h1><i>5 de marzo de 2026</i><p>"+strings.Repeat("Se convocan las ayudas para el comercio local. ", 20)+"</p><aside><li><a href=x>Otra</a></aside>")
	if got := fmt.Sprint(r.PageType, "|", r.Title, "|", r.Issued, "|", r.Evidence["issued"].Method, r.Fields, r.Lacks); got != "detail|Orden de ayudas al comercio|2026-03-05|rulemap[issued:[5 de marzo de 2026]] [deadline]" {
		t.Error(got)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"fields:\n  a: //p\n  b: //p[":                      `line 3: "//p[" is not XPath`,
		"fields:\n  a:\n    - xpath: //p\n      regex: '('": "line 4: regex",
		"fields:\n  a: {css: 'p >'}":                        "line 2: \"p >\" is not a CSS",
		"fields:\n  a: {lable: x}":                          `line 2: unknown key "lable"`,
		"\nfeilds: {}":                                      `line 2: unknown key "feilds"`,
		"fields:\n  a:\n    css: #id":                       "in quotes",
		"fields:\n  a: {json: 'a[?(@.b)]'}":                 "line 2: \"a[?(@.b)]\" is not a JSON path",
		"fields:\n  a: {css: p, type: money}":               "line 2: unknown type",
		"fields:\n  a: //p\n  a: //b":                       "line 3",
		"exclude:\n  - a\n  - '*.pdf'":                      "line 3",
		"item_fields: {a: b}":                               "needs items",
		"request: {body: a}":                                "needs a url",
		"- a":                                               "line 1: expected names",
	} {
		if _, err := rules.Parse("r.yaml", text); err == nil || !strings.HasPrefix(err.Error(), "r.yaml, line") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

// FuzzParse checks that no file is a crash, and that rules are written as they are read.
func FuzzParse(f *testing.F) {
	f.Add("items: //li\nitem_fields: {a: [{label: 'x: y', regex: '\\d', nth: 1}, \"b[.='c']\"]}\nfields: {'1': &s {css: '#p', json: a.0}, no: *s}")
	f.Fuzz(func(t *testing.T, text string) {
		own, err := rules.Parse("r.yaml", text)
		if err != nil {
			return
		}
		apply(t, text, "<ul><li>x: y: 1<li id=p><b>c</b></ul><table><tr><th>a<tr><td>")
		if again, err := rules.Parse("r.yaml", own.String()); err != nil || again.String() != own.String() {
			t.Errorf("%s: %v", own, err)
		}
	})
}
