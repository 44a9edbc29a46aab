package xmltree_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/testenv"
	"github.com/actalib/acta/extract/internal/xmltree"
)

func htmlAsXML(t testing.TB, source string) string {
	p, err := page.Parse([]byte(strings.ToValidUTF8(source, "\ufffd")), "", "")
	if err != nil {
		t.Fatal(err)
	}
	return xmltree.Declaration + xmltree.Markup(p.Root)
}

var soup = []string{
	"<div", "<p>", "</div>", "<o:p>", "<a:b:c>", "<x:>", "<1a>", "<b@d>", ">", "/>", " a=1", " a=2", ` "q"=x`, " 9=9", " :x=1", " @click=go", " xmlns=junk", " xmlns:o=''",
	" xml:id='1 2'", " xlink:href=#", " 名=值", " ²=1", "<!--", "--", "-->", "<!--->", "\x00", "\x0b", "\x1f", "\uffff", "\xff", "&", "&#1;", "&#xD800;", "]]>", "<![CDATA[", "<?php ?>",
	"<script>a<b&&c</script>", "<svg xmlns='http://www.w3.org/2000/svg'>", "<table>", "<td>", "text", "<xmlns:a>", "<xml:b>", strings.Repeat("<font>", 300),
}

func TestAnyHTMLBecomesXMLThatXmllintAccepts(t *testing.T) {
	random, dir, args := rand.New(rand.NewPCG(1, 2)), t.TempDir(), []string{"--noout"}
	for i := range 400 {
		var source strings.Builder
		for range 30 {
			source.WriteString(soup[random.IntN(len(soup))])
		}
		args = append(args, filepath.Join(dir, fmt.Sprint(i, ".xml")))
		if err := os.WriteFile(args[i+1], []byte(htmlAsXML(t, source.String())), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.Command(testenv.Program(t, "xmllint"), args...).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("xmllint: %v\n%.1500s", err, out)
	}
}

func FuzzMarkup(f *testing.F) {
	f.Add(strings.Join(soup[:len(soup)-1], ""))
	f.Add(catalogue)
	f.Fuzz(func(t *testing.T, source string) {
		if d, err := xmltree.Parse([]byte(source), ""); err == nil {
			xmltree.Markup(d.Root)
		}
		if d, err := xmltree.Parse([]byte(htmlAsXML(t, source)), ""); err != nil || d.Fault != nil {
			t.Fatalf("%v %+v", err, d)
		}
	})
}

// FuzzXPath holds the short cuts of evaluation against the long way.
func FuzzXPath(f *testing.F) {
	for _, seed := range []string{
		`(//a|//@n)[last()>1]/../dc:*`, `//li/following-sibling::li`, `//a/preceding::node()`, `//@*/following::*[1]`, `//a/ancestor-or-self::*/namespace::*`,
		`//li[not(preceding-sibling::li) and . mod 2 != -sum(../li)]`, `id(substring(translate(//a, 'b', ""), 1 div 0))`, `//processing-instruction('mark')[lang('x')]`,
	} {
		f.Add(seed)
	}
	d, _ := xmltree.Parse([]byte(catalogue), "")
	selection := func(expression string) ([]xmltree.Node, bool) {
		path, err := xmltree.Compile(expression, nil)
		if err != nil {
			return nil, false
		}
		return path.Select(xmltree.Node{Node: d.Root}), true
	}
	f.Fuzz(func(t *testing.T, expression string) {
		if strings.Count(expression, "[") > 3 {
			t.Skip("each nested predicate multiplies the work")
		}
		nodes, valid := selection(expression)
		sorted, isSet := selection("(" + expression + ")|/..")
		if !valid || !isSet {
			return
		}
		if !slices.Equal(nodes, sorted) {
			t.Errorf("%s: not once each and in order", expression)
		}
		if exists, ok := selection("boolean(" + expression + ")"); ok && exists[0].Text() != fmt.Sprint(len(nodes) > 0) {
			t.Errorf("%s: %d nodes, but boolean() is %s", expression, len(nodes), exists[0].Text())
		}
	})
}

const catalogue = `<?xml version="1.0"?><?style href="a.css"?><r xmlns:dc="urn:dc"><!--note--><div id="1"><div id="2"><a href="x">一二三</a><?mark one?><a>b</a></div>tail<a n="3">c</a></div>` +
	`<ul><li>1</li><li class="k">2</li><li class="k">3</li></ul><ul><li class="k">4</li><li>5</li></ul><dc:date>2024</dc:date><?mark two?></r>`

func TestXPathAgreesWithXmllint(t *testing.T) {
	d, err := xmltree.Parse([]byte(catalogue), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, expression := range []string{
		"//div//a", "//a/..", "//a/ancestor::div", "//a[@n]/preceding::a", "//a[@n]/preceding::a[1]", "//li[3]/preceding-sibling::li[1]", "//li | //a", "//a/@*", "//comment()", "//div/text()",
		"//processing-instruction()", "//processing-instruction('mark')", "/processing-instruction()", "//r/processing-instruction()[1]", "//div/*", "//div[@id=2]/node()", "(//li)[last()]", "//li[last()]",
		"//li[@class='k'][1]", "//li[@class][2]", "//li[position()>1][1]", "(//div//a)[3]", "//*[local-name()='date']", "//*[namespace-uri()='urn:dc']", "//*[name()='dc:date']", "//li[.>2 and .<5]",
		"//a[1]/following::li[2]", "//ul[count(li)=2]", "//a[string-length()=3]", "//li[not(@class)]", "//a/ancestor::*[1]", "//ul[li='4']/li[2]", "//div[.//a[@href]]",
		"//li/following-sibling::li", "//li/preceding-sibling::*", "//a/following::*", "//a/preceding::*", "//div/preceding::a", "//li[following-sibling::li]", "//li[not(preceding-sibling::li)]", "//a/ancestor-or-self::*",
		"//@n/..", "//@n/ancestor::*", "//ul/li[2]/following-sibling::*", "//li[position()=last()-1]", "//div/descendant::a[2]", "//*[self::a or self::li][. != 'b']", "//a[2]/preceding::node()", "/*/*[2]", "//div/*[1]//text()",
		"//li[. mod 2 = 1]", "//ul[li[last()] = //li[@class]]", "//div[@id != '1']", "//a[@n != '3']", "//div/ancestor-or-self::div/a", "//li[2][@class]", "//div/.", "count(/)", "2*3 - -1", "1 div 0", "0 div 0", "//li > 4", "//x = false()",
		"'1.0' = 1", "round(2.5)", "substring('12345', 1.5, 2.6)", "substring-after('a:b', ':')", "substring-before('ab', 'x')", "//li[starts-with(@class, 'k') and contains(., 3)]",
		"count(//div//a)", "count(//a/..)", "sum(//li)", "substring(//a, 2, 1)", "translate(//a, '二', 'x')", "string-length(//a)", "normalize-space(//ul[2])", "boolean(//x)", "7 div 2", "name(//processing-instruction())", "concat(//li, '-', //a[@n]/@n)",
	} {
		path, err := xmltree.Compile(expression, nil)
		if err != nil {
			t.Errorf("%s: %v", expression, err)
			continue
		}
		nodes := path.Select(xmltree.Node{Node: d.Root})
		got, question := "", "concat(''"
		for i, n := range nodes {
			if got += "|" + n.Text(); n.Parent == nil {
				question += ",'|'," + expression
			} else {
				question += fmt.Sprintf(",'|',(%s)[%d]", expression, i+1)
			}
		}
		if len(nodes) == 0 || nodes[0].Parent != nil {
			got, question = fmt.Sprint(got, len(nodes)), question+",count("+expression+")"
		}
		xmllint := exec.Command(testenv.Program(t, "xmllint"), "--xpath", question+")", "-")
		xmllint.Stdin = strings.NewReader(catalogue)
		if want, _ := xmllint.Output(); got != strings.TrimSpace(string(want)) {
			t.Errorf("%s = %s; xmllint says %s", expression, got, want)
		}
	}
}

func TestWrongXPath(t *testing.T) {
	for _, expression := range []string{"", "//a[", "//a]", "//a)", "//a b", "//a[@x='1]", "nosuch(1)", "//", "//a[@]", "div.item > a[", "$x", "//a/wrong::b"} {
		if _, err := xmltree.Compile(expression, nil); err == nil {
			t.Errorf("%q compiled", expression)
		}
	}
}

func TestEntities(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("hidden"), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := xmltree.Parse([]byte(`<!DOCTYPE r [<!ENTITY a "x&#38;y"><!ENTITY b "&a;!"><!ENTITY e SYSTEM "file://`+secret+`">]><r>&b;&e;</r>`), "")
	if err != nil || xmltree.Text(d.Root) != "x&y!" {
		t.Errorf("text = %q, %v", xmltree.Text(d.Root), err)
	}
	nested := `<!ENTITY e0 "ha">`
	for i := range 30 {
		nested += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;&e%[2]d;">`, i+1, i)
	}
	for source, want := range map[string]error{
		"<!DOCTYPE r [" + nested + "]><r>&e30;</r>":                                                              xmltree.ErrEntities,
		`<!DOCTYPE r [<!ENTITY a "` + strings.Repeat("a", 1e4) + `">]><r>` + strings.Repeat("&a;", 1e4) + "</r>": xmltree.ErrEntities,
		strings.Repeat("<r>", 1000):                                                                              xmltree.ErrTooDeep,
	} {
		if _, err := xmltree.Parse([]byte(source), ""); !errors.Is(err, want) {
			t.Errorf("error = %v, want %v", err, want)
		}
	}
}
