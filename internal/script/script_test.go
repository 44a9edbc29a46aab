package script

import (
	"errors"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine"
)

const base = "http://portal.test/news/index.html"

var externals = map[string]string{
	"http://portal.test/js/common.js": `function createPageHTML(count, at, name, ext) {
		if (at < count - 1) document.write('<a href="' + name + '_' + (at + 1) + '.' + ext + '">下一页</a>'); }`,
	"http://portal.test/js/page.js": `function createPageHTML(div, count, at, name, ext) {
		$('#' + div).addClass('pager').html('<a href="' + name + '_' + (at + 1) + '.' + ext + '">下一页</a>').show(); }`,
}

func load(address string) (string, error) {
	if source, ok := externals[address]; ok {
		return source, nil
	}
	return "", errors.New("no such script")
}

func runPage(t testing.TB, body string) *Outcome {
	t.Helper()
	outcome, err := Run(Page{Body: []byte(body), URL: base}, load)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

var pages = map[string]struct{ body, want string }{
	"counts from 0":  {`<script src="/js/gone.js"></script><script src="/js/common.js"></script><p><script>document.write('[');createPageHTML(5,0,"index","html")</script>`, `</script>[<a href="index_1.html">`},
	"counts from 1":  {`<script src="/js/page.js"></script><script>$(function(){createPageHTML('p',5,1,'list','shtml',99)})</script><div id="p"></div>`, `<div id="p"><a href="list_2.shtml">`},
	"old comments":   {"<p><script><!--\nvar countPage=3;document.writeln('<a href=\"index_1.html\">n</a>')\n--></script>", `<a href="index_1.html">`},
	"after an error": {`<p id="x"></p><script>null.x</script><script>var a=document.createElement('a');a.href='2.html';document.getElementById('x').appendChild(a)</script>`, `<p id="x"><a href="2.html">`},
	"handlers share a counter": {`<script>var at=3;function go(by){at+=by;location.href='p'+at+'.html'}</script><a onclick="go(-1)">p</a><a href="javascript:go(1)">n</a>`,
		`<a href="http://portal.test/news/p4.html">n`},
	"clickable row":    {`<li onclick="window.open('/a/1.html')">Row</li>`, `<a href="http://portal.test/a/1.html">Row</a>`},
	"custom attribute": {`<a tagname="/col/2.html">下一页</a>`, `href="http://portal.test/col/2.html"`},
}

func TestScriptsWriteLinks(t *testing.T) {
	for name, page := range pages {
		if got := string(runPage(t, page.body).HTML); !strings.Contains(got, page.want) {
			t.Errorf("%s: no %s in %s", name, page.want, got)
		}
	}
}

func TestRedirect(t *testing.T) {
	if got := runPage(t, `<script>var to='new'+'/';setTimeout("top.location=to",3000)</script>`).Redirect; got != "http://portal.test/news/new/" {
		t.Errorf("got %q", got)
	}
}

func TestIslands(t *testing.T) {
	for _, body := range []string{
		`<script type="text/xml"><datastore><recordset><record><![CDATA[<li><a href="/1.html">甲通知</a>2024-03-01</li>]]></record><record><![CDATA[<li><a href="/2.html">乙通知</a>2024-03-02</li>]]></record></recordset></datastore></script>`,
		`<script>var rows=[{t:'甲通知',u:'/1.html',d:'2024-03-01'},{t:'乙通知',u:'/2.html',d:'2024-03-02'}]</script>`,
	} {
		if items := runPage(t, body).Items; len(items) != 2 || items[1].URL != "http://portal.test/2.html" || items[1].Title != "乙通知" || items[1].Date != "2024-03-02" {
			t.Errorf("got %+v from %s", items, body)
		}
	}
}

func TestEndlessScriptFailsAlone(t *testing.T) {
	outcome := runPage(t, `<p><script>for(;;){try{for(;;);}catch(e){}}</script><script>function f(){f()}f()</script><script>document.write('<b>on</b>')</script>`)
	if len(outcome.Problems) != 1 || !strings.Contains(string(outcome.HTML), "</script><b>on</b>") {
		t.Errorf("got %q, %s", outcome.Problems, outcome.HTML)
	}
}

func mayExtend(source string) bool {
	parsed, err := engine.ParsePage([]byte(source), base, "")
	return err == nil && MayExtend(parsed)
}

func TestOnlySplitArticlesAreRun(t *testing.T) {
	for source, want := range map[string]bool{
		`createPageHTML(1, 0, "t20210104_146553", "html");`:    false,
		`createPageHTML(3, 0, "t20210104_146553", "html");`:    true,
		`createPageHTML('page_div',12,1,'a','shtml')`:          true,
		"var countPage = 1//共多少页":                              false,
		"var countPage = 2//共多少页":                              true,
		`</script><a onclick="downloadFile(7)">附件</a><script>`: true,
		`teasers.max_num_pages = "75";`:                        false,
		`s.zip = '';document.write(s.t())`:                     false,
		`ga('send','pageview');var pageId=77;`:                 false,
		`document.write('<a href="P01.pdf">附件</a>')`:           true,
	} {
		if got := mayExtend("<script>" + source + "</script>"); got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, page := range pages {
		f.Add(page.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		mayExtend(body)
		if outcome, err := Run(Page{Body: []byte(body), URL: base}, load); err == nil && outcome.Redirect != "" && !strings.HasPrefix(outcome.Redirect, "http") {
			t.Errorf("redirect to %q", outcome.Redirect)
		}
	})
}
