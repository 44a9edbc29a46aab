package copies

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
)

func longText(format string) string {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, format, i, i*i)
	}
	return text.String()
}

func TestMatch(t *testing.T) {
	spanish := document.Document{Title: "Ordenanza de ruidos de Villanueva", Text: longText("La norma %d fija un límite de %d para las terrazas de Villanueva.\n")}
	chinese := document.Document{Title: "甲山市绿化办法", Text: longText("事项%d：各单位应当在%d日内报送绿化情况。\n")}
	numbered := document.Document{Title: chinese.Title, Number: "甲府令〔2004〕4号", Issuer: "甲山市人民政府", Text: "2004年8月1日公布\n2011年7月29日修订\n第一条 总则。\n" + chinese.Text}
	for name, c := range map[string]struct {
		base   document.Document
		change func(d *document.Document)
		same   bool
	}{
		"footer":          {spanish, func(d *document.Document) { d.Text += "Fuente: gabinete de prensa, 2025" }, true},
		"site in title":   {spanish, func(d *document.Document) { d.Title += " | Diario de la Sierra" }, true},
		"one typo":        {spanish, func(d *document.Document) { d.Text = strings.Replace(d.Text, "9 fija", "9 fiya", 1) }, true},
		"another town":    {spanish, func(d *document.Document) { d.Text = strings.Replace(d.Text, "Villanueva", "Villavieja", 1) }, false},
		"another figure":  {spanish, func(d *document.Document) { d.Text = strings.Replace(d.Text, "de 49 ", "de 94 ", 1) }, false},
		"one more clause": {chinese, func(d *document.Document) { d.Text += "第四十一条 另行规定。" }, false},
		"amended":         {chinese, func(d *document.Document) { d.Text = "根据市政府决定修正\n" + d.Text }, false},
		"corrected":       {numbered, func(d *document.Document) { d.Text = strings.Replace(d.Text, "在49日内", "在94日内", 1) }, true},
		"revised": {numbered, func(d *document.Document) {
			d.Text = strings.Replace(d.Text, "第一条", "2019年3月2日第二次修订\n第一条", 1)
		}, false},
		"forwarded": {chinese, func(d *document.Document) {
			d.Title, d.Issuer = "乙川市林业局转发"+d.Title, "乙川市林业局"
		}, true},
		"city in title": {chinese, func(d *document.Document) { d.Title = "乙川市绿化办法" }, false},
	} {
		a, b := c.base, c.base
		c.change(&b)
		x, _ := Fingerprint(&a)
		y, _ := Fingerprint(&b)
		x.URL, y.URL = "https://a.example/", "https://b.example/"
		forth, _ := Match(x, y, func() (string, string, error) { return Body(&a), Body(&b), nil })
		back, _ := Match(y, x, func() (string, string, error) { return Body(&b), Body(&a), nil })
		if forth != back || (forth != "") != c.same {
			t.Errorf("%s: %q, and %q the other way", name, forth, back)
		}
	}
}

func FuzzSameText(f *testing.F) {
	f.Add(longText("a%d b%d "), "x ", " y")
	f.Fuzz(func(t *testing.T, text, before, after string) {
		sameText(before+text, text+after)
		if !sameText(text, text) {
			t.Error("a text is not itself")
		}
	})
}
