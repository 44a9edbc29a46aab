package page

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func render(t *testing.T, root *html.Node) string {
	t.Helper()
	var out strings.Builder
	if err := html.Render(&out, root); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var sloppy = []string{
	"plain text",
	"<title>a &amp; b</title><meta charset=utf-8><p>one<p>two<div>three</div></p>",
	"<ul><li>a<li>b<ul><li>c</ul><li>d</ul><dl><dt>x<dd>y<dt>z</dl>",
	"<table><td>a<td>b<tr><th>c</table>after",
	"<table><caption>c</caption><colgroup><col></colgroup><thead><tr><td>h<tbody><tr><td><table><tr><td>in</table>out</table>",
	"<table>stray<div>block</div><tr><td>cell</td></tr></table>",
	"<table><form><tr><td><input name=a></td></tr></form></table>",
	"<div><td>no table</td></div></div></span>rest",
	"<h1>one<h2>two</h1>three<br></br>",
	"<a href='?a=1&copy=2'>one<a href=2>two &copy; 2024",
	"<select><option>a<option>b</select><button>x<button>y",
	"<script>if (a < b && c) document.write('<p>&amp;')</script><style>p>a{}</style><body class=late>text</body></html><p>more",
	"<svg><path d='M0'/><title>t</title></svg><p>after<pre>\nline\nnext</pre><!-- note -->",
	"<div><span>open<div>inner</span>tail</div></div>",
	"<P ID=a CLASS = 'b c' hidden/ data-x=\"1>2\" title=a&amp;b&lt;&#65;>1 < 2 <3 <!--> <!---> x</P junk><img src=a/><a href='cut",
	"<script><!-- document.write('<script>a</script>') --></script>b<SCRIPT>c</scripty></SCRIPT ><textarea><b>&lt;</textarea><iframe><p></iframe>",
	"<form><div>a<form>b</form>c</div>d",
}

func TestTreeIsTheStandardOne(t *testing.T) {
	for _, source := range sloppy {
		standard, err := html.Parse(strings.NewReader(source))
		if err != nil {
			t.Fatal(err)
		}
		own, _ := buildTree(source)
		if got, want := render(t, own), render(t, standard); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestUnclosedTagsLoseNoText(t *testing.T) {
	p, err := Parse([]byte(strings.Repeat("<div><font>word ", 5000)), "", "")
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Blocks) != 5000 {
		t.Errorf("%d blocks of 5000", len(p.Blocks))
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range sloppy {
		f.Add([]byte(source))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		p, err := Parse(body, "https://example.org/", "")
		if errors.Is(err, ErrCharset) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for i, b := range p.Blocks {
			if e := p.Elements[b.Inner]; b.Text == "" || i < e.FirstBlock || i >= e.EndBlock || b.Start < e.Start {
				t.Fatalf("block %d %q is outside its element", i, b.Text)
			}
		}
	})
}
