package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/testenv"
)

const (
	noBrowser = "ACTA_CHROMIUM=no-such-browser"
	listPath  = "/col/index.html"
	pageRows  = 5
)

// A family serves a list at listPath in the manner of one kind of content management system.
type family func(p *portal, pages [][]article)

func (p *portal) script(path, source string) { p.file(path, "text/javascript", source) }

// staticPages serves each page of a list at the name that its system gives it.
func staticPages(name func(i int) string, pager func(i, count int) string) family {
	return func(p *portal, pages [][]article) {
		p.script("/js/site.js", `function createPageHTML(count, at, name, ext) {
			document.write('共' + count + '页 <a href="' + name + '.' + ext + '">首页</a> ');
			document.write(at < count - 1 ? '<a href="' + name + '_' + (at + 1) + '.' + ext + '">下一页</a>' : '<a>下一页</a>'); }`)
		p.script("/js/page.js", `function createPageHTML(div, count, at, name, ext, total) {
			$('#' + div).html('共' + total + '条 ' + (at < count ? '<a href="' + name + '_' + (at + 1) + '.' + ext + '">下一页</a>' : '<a>下一页</a>')); }`)
		p.script("/js/go.js", `function turn(n) { location.href = 'index_' + n + '.html'; }`)
		for i, page := range pages {
			path := listPath
			if i > 0 {
				path = "/col/" + name(i)
			}
			p.page(path, framed("政策文件", rows(page)+`<div class="pager">`+pager(i, len(pages))+"</div>"))
		}
	}
}

func fromZero(i int) string { return fmt.Sprintf("index_%d.html", i) }
func fromOne(i int) string  { return fromZero(i + 1) }

// unlessLast leaves a dead anchor on the last page.
func unlessLast(format string) func(i, count int) string {
	return func(i, count int) string {
		if i+1 == count {
			return "<a>下一页</a>"
		}
		return fmt.Sprintf(format, i+2)
	}
}

func pageOf(pages [][]article, i int) []article {
	if i < 0 || i >= len(pages) {
		return nil
	}
	return pages[i]
}

func datastore(articles []article) string {
	xml := "<datastore><recordset>"
	for _, a := range articles {
		xml += fmt.Sprintf(`<record><![CDATA[<li><a href="%s" title="%s">%s</a><span>%s</span></li>]]></record>`, a.path, a.title, a.title, a.date)
	}
	return xml + "</recordset></datastore>"
}

var scriptedFamilies = map[string]family{
	"TRS": staticPages(fromZero, func(i, count int) string {
		return fmt.Sprintf(`<script src="/js/site.js"></script><script>createPageHTML(%d, %d, "index", "html");</script>`, count, i)
	}),
	"TRS with variables": staticPages(fromZero, func(i, count int) string {
		return fmt.Sprintf(`<script>var currentPage = %d; var countPage = %d//共多少页
			if (currentPage < countPage - 1) document.write("<a href=\"index" + "_" + (currentPage + 1) + ".html\">下一页</a>");</script>`, i, count)
	}),
	"UCAP": staticPages(func(i int) string { return fmt.Sprintf("list_%d.shtml", i+1) }, func(i, count int) string {
		return fmt.Sprintf(`<div id="page_div"></div><script src="/js/jquery.min.js"></script><script src="/js/page.js"></script>
			<script>createPageHTML('page_div', %d, %d, 'list', 'shtml', %d);</script>`, count, i+1, (count-1)*pageRows+1)
	}),
	"EmpireCMS":        staticPages(fromOne, unlessLast(`<a href="index_%d.html">下一页</a>`)),
	"onclick":          staticPages(fromOne, unlessLast(`<script src="/js/go.js"></script><a onclick="turn(%d)">下一页</a>`)),
	"custom attribute": staticPages(fromOne, unlessLast(`<a href="javascript:;" tagname="/col/index_%d.html">下一页</a>`)),
	"Hanweb jpage": func(p *portal, pages [][]article) {
		all := slices.Concat(pages...)
		p.page(listPath, framed("政策文件", `<div id="77"><script type="text/xml">`+datastore(all[:6])+`</script></div>
			<script>var param_77 = {col:1, webid:3, path:'/', columnid:12, unitid:'77'};
			$('#77').jpage({ajaxParam: param_77, perPage: 2, proxyUrl: '/module/web/jpage/dataproxy.jsp'});</script>`))
		p.handle("/module/web/jpage/dataproxy.jsp", func(w http.ResponseWriter, r *http.Request) {
			from, _ := strconv.Atoi(r.FormValue("startrecord"))
			to, _ := strconv.Atoi(r.FormValue("endrecord"))
			if r.FormValue("columnid") == "12" && r.FormValue("unitid") == "77" && r.FormValue("webid") == "3" {
				fmt.Fprint(w, datastore(all[min(from-1, len(all)):min(to, len(all))]))
			}
		})
	},
	"Hanweb jpaas": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<div><script src="/js/unitbuild.js" url="/api-gateway/unit" queryData="{'webId':'a1','tagId':'列表'}"></script></div>`))
		p.handle("/api-gateway/unit", func(w http.ResponseWriter, r *http.Request) {
			var paging struct{ PageNo int }
			if json.Unmarshal([]byte(r.FormValue("paramJson")), &paging) == nil && r.FormValue("tagId") == "列表" {
				fmt.Fprintf(w, `{"success":true,"data":{"html":%q}}`, rows(pageOf(pages, paging.PageNo-1)))
			}
		})
	},
	"XML island with a next group": func(p *portal, pages [][]article) {
		group := func(n int) string {
			next := fmt.Sprintf(`<datastore><nextgroup><![CDATA[<a href="/groups?n=%d"></a>]]></nextgroup>`, n+1)
			return strings.Replace(datastore(pageOf(pages, n)), "<datastore>", next, 1)
		}
		p.page(listPath, framed("政策文件", `<script type="text/xml">`+group(0)+`</script>`))
		p.handle("/groups", func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.FormValue("n"))
			fmt.Fprint(w, group(n))
		})
	},
	"JSON island": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<ul id="rows"></ul><script>var rows = `+asJSON(slices.Concat(pages...), "title", "url", "date")+`; new Table(rows)</script>`))
	},
	"script redirect": func(p *portal, pages [][]article) {
		p.page(listPath, `<html><script>var to = "/list/"; location.replace(to + 1 + ".html")</script></html>`)
		p.list(slices.Concat(pages...), pageRows)
	},
}

func asJSON(articles []article, title, url, date string) string {
	var records []string
	for _, a := range articles {
		address := a.path
		if url == "id" {
			address = strings.Trim(address, "/doc.html")
		}
		records = append(records, fmt.Sprintf(`{%q:%q,%q:%q,%q:%q}`, title, a.title, url, address, date, a.date))
	}
	return "[" + strings.Join(records, ",") + "]"
}

// serveFamily publishes articles 1 to count, and returns the list's first URL.
func serveFamily(p *portal, serve family, count int) string {
	articles := newest(1, count)
	for _, a := range articles {
		p.page(a.path, a.html())
	}
	serve(p, slices.Collect(slices.Chunk(articles, pageRows)))
	return p.URL + listPath
}

func expectWhole(t *testing.T, report harvest.Report, want string) {
	t.Helper()
	expect(t, report, want)
	equal(t, "health", string(report.Health)+report.Cause, "ok")
	equal(t, "complete", report.Complete, true)
}

func TestScriptedListsNeedNoBrowser(t *testing.T) {
	for name, serve := range scriptedFamilies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, p := newUser(t), newPortal(t)
			u.env = []string{noBrowser}
			expectWhole(t, u.harvest(serveFamily(p, serve, 21)), "new=21")
			equal(t, "requests for a shared script, at most", max(1, p.count("/js/site.js")), 1)
			serveFamily(p, serve, 28)
			equal(t, "new in the second run", u.harvest().New, 7)
		})
	}
}

// endpoint is a list that a page's script loads. The request is a JavaScript
// expression in n, and show turns the reply's text t into rows.
func endpoint(path, request, counter, show string, reply func([]article) string, control string) family {
	number := regexp.MustCompile(counter + `\D{1,2}(\d+)`)
	return func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<div id="box"></div><div class="pager"><a href="javascript:;" id="on">`+control+`</a></div><script src="/js/app.js"></script>`))
		p.script("/js/app.js", `let n = 0; const box = document.getElementById('box');
			const list = (all, t, u, d) => '<ul>' + all.map(r => '<li><a href="' + u(r) + '">' + r[t] + '</a><span>' + r[d] + '</span></li>').join('') + '</ul>';
			async function turn() { n++; const t = await (await fetch(`+request+`)).text(), html = `+show+`;
				if (html.includes('<li')) box.innerHTML = (on.textContent === '下一页' ? '' : box.innerHTML) + html; }
			document.getElementById('on').addEventListener('click', turn); turn();`)
		p.handle(path, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			n, _ := strconv.Atoi(number.FindStringSubmatch(r.URL.RawQuery + string(body))[1])
			if counter == "offset" {
				n = n/pageRows + 1
			}
			fmt.Fprint(w, reply(pageOf(pages, n-1)))
		})
	}
}

func inJSON(format, title, url, date string) func([]article) string {
	return func(articles []article) string { return fmt.Sprintf(format, asJSON(articles, title, url, date)) }
}

var endpointFamilies = map[string]family{
	"Hanweb disclosure": endpoint("/module/xxgk/search.jsp", `'/module/xxgk/search.jsp', {method: 'POST', body: new URLSearchParams({infotypeId: 'A1', jdid: 3, currpage: n})}`,
		"currpage", "t", rows, "下一页"),
	"Lonsun, iList and TRS was5": endpoint("/site/label/8888", `'/site/label/8888?labelName=publicInfoList&siteId=6784331&pageIndex=' + n + '&_=' + Math.random()`,
		"pageIndex", "t", rows, "下一页"),
	"Guangdong": endpoint("/gkmlpt/api/all/7", `'/gkmlpt/api/all/7?page=' + n + '&sid=755'`, "page",
		`list(JSON.parse(t).articles, 'title', r => r.url, 'date')`, inJSON(`{"total":21,"articles":%s}`, "title", "url", "date"), "下一页"),
	"UCAP search": endpoint("/common/search/c1", `'/common/search/c1?_isJson=true&_pageSize=5&page=' + n`, "&page",
		`list(JSON.parse(t).data.results, 'title', r => r.url, 'publishedTimeStr')`, inJSON(`{"data":{"results":%s}}`, "title", "url", "publishedTimeStr"), "下一页"),
	"TRS irs": endpoint("/irs/front/search", `'/irs/front/search', {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify({pageNo: n, pageSize: 5})}`, "pageNo",
		`list(JSON.parse(t).list, 'DOCTITLE', r => r.DOCPUBURL, 'DOCRELTIME')`, inJSON(`{"list":%s}`, "DOCTITLE", "DOCPUBURL", "DOCRELTIME"), "下一页"),
	"load more, with ids": endpoint("/api/news", `'/api/news?offset=' + (n - 1) * 5 + '&_=' + Date.now()`, "offset",
		`list(JSON.parse(t), 'name', r => '/doc/' + r.id + '.html', 'day')`, inJSON("%s", "name", "id", "day"), "加载更多"),
}

func TestListRequestsAreLearnedOnce(t *testing.T) {
	testenv.Program(t, "chromium")
	for name, serve := range endpointFamilies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, p := newUser(t), newPortal(t)
			expectWhole(t, u.harvest(serveFamily(p, serve, 21)), "new=21")
			u.env = []string{noBrowser}
			serveFamily(p, serve, 28)
			expectWhole(t, u.harvest("--full"), "new=7 unchanged=21")
		})
	}
}

func TestBrowserTurnsPagesThatMakeNoRequest(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	expectWhole(t, u.harvest(serveFamily(p, func(p *portal, pages [][]article) {
		var markup []string
		for _, page := range pages {
			markup = append(markup, rows(page))
		}
		encoded, _ := json.Marshal(markup)
		p.page(listPath, framed("政策文件", `<div id="box"></div><button class="btn-next"></button><script src="/js/app.min.js"></script>`))
		p.script("/js/app.min.js", `(pages => { const show = () => { if (pages.length) box.innerHTML = pages.shift() };
			document.querySelector('button').onclick = show; show() })(`+string(encoded)+`)`)
	}, 11)), "new=11")
}

func TestArticleBuiltByScripts(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	start := p.publish(newest(1, 3), pageRows)
	p.page(a.path, `<!DOCTYPE html><html><head><title>示例</title></head><body><div id="app"></div><script src="/js/vendor.js"></script></body></html>`)
	p.script("/js/vendor.js", `fetch('/api/2').then(r => r.text()).then(t => app.innerHTML = t)`)
	p.page("/api/2", a.body())

	u.env = []string{noBrowser}
	report := u.harvest(start)
	expect(t, report, "new=2 failed=1")
	contains(t, fmt.Sprint(report.Failed), "apt install chromium")

	u.env = nil
	expect(t, u.harvest(), "new=1 unchanged=2")
	u.env = []string{noBrowser}
	expect(t, u.harvest("--full"), "unchanged=3")
	p.Close()
	u.run("refine")
	equal(t, "text", u.document(a.path).Text, strings.Join(a.paragraphs, "\n"))
}

func TestSinglePageWithDeadControlIsWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"TRS", "UCAP", "EmpireCMS"} {
		u := newUser(t)
		u.env = []string{noBrowser}
		expectWhole(t, u.harvest(serveFamily(newPortal(t), scriptedFamilies[name], 4)), "new=4")
	}
}

func TestBrowserPostsForms(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	expectWhole(t, newUser(t).harvest(serveFamily(newPortal(t), func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.PostFormValue("n"))
			if n >= len(pages) {
				http.Error(w, "index out of range", http.StatusInternalServerError)
				return
			}
			control := fmt.Sprintf(`<a href="javascript:f.n.value=%d;f.submit()">下一页</a>`, n+1)
			if n+1 == len(pages) {
				control = ""
			}
			fmt.Fprint(w, framed("政策文件", rows(pages[n])+`<form name="f" method="post"><input type="hidden" name="n"></form><div class="pager">`+control+"</div>"))
		})
	}, 16)), "new=16")
}

func TestWholeSiteIncludesItsScriptedLists(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"TRS", "Hanweb jpage", "Hanweb jpaas"} {
		u, p := newUser(t), newPortal(t)
		u.env = []string{noBrowser}
		serveFamily(p, scriptedFamilies[name], 21)
		p.page("/", framed("首页", `<a href="`+listPath+`">政策文件</a>`))
		equal(t, name, u.harvest(p.URL+"/").New, 21)
	}
}

func TestRenderAlwaysAndBlockedData(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(1)
	p.page(a.path, framed(a.title, a.body()+`<script>document.querySelector('.content p').append('补充说明。')</script>`))
	u.write("acta.yaml", "sources:\n  - start: ["+p.URL+a.path+"]\n    render: always\n")
	expect(t, u.harvest(), "new=1")
	contains(t, u.document(a.path).Text, "补充说明")

	p.file("/robots.txt", "text/plain", "User-agent: *\nDisallow: /gkmlpt/")
	contains(t, newUser(t).harvest(serveFamily(p, endpointFamilies["Guangdong"], 7)).Cause, "/gkmlpt/", "robots.txt")
}

func TestListAddressThatGivesJSON(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.env = []string{noBrowser}
	serveFamily(p, endpointFamilies["Guangdong"], 21)
	report := u.harvest(p.URL + "/gkmlpt/api/all/7?page=1")
	expectWhole(t, report, "new=21")
	equal(t, "expected", report.Expected, 21)
}

func TestRenderNever(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.write("acta.yaml", "sources:\n  - start: ["+serveFamily(p, endpointFamilies["Guangdong"], 7)+"]\n    render: never\n")
	equal(t, "health", u.harvest().Health, harvest.Broken)
	equal(t, "requests for data", p.count("/gkmlpt"), 0)
}

func TestSplitArticleIsJoined(t *testing.T) {
	t.Parallel()
	for name, pager := range map[string]func(i int) string{
		"links": func(i int) string {
			return unlessLast(`<a href="2.html">1</a> <a href="2_%d.html">下一页</a>`)(i, 4)
		},
		"script": func(i int) string {
			return fmt.Sprintf(`<script>function createPageHTML(n, at, name) { if (at < n - 1) document.write('<a href="' + name + '_' + (at + 2) + '.html">下一页</a>') }
				createPageHTML(4, %d, "2")</script>`, i)
		},
	} {
		u, p, a := newUser(t), newPortal(t), numbered(2)
		start := p.publish(newest(1, 3), pageRows)
		for i, paragraph := range a.paragraphs {
			part := article{strings.Replace(a.path, ".html", fmt.Sprintf("_%d.html", i+1), min(i, 1)), a.title, a.date, []string{paragraph}}
			p.page(part.path, framed(a.title, part.body()+`<div class="pager">`+pager(i)+"</div>"))
		}
		expect(t, u.harvest(start), "new=3")
		u.run("refine")
		equal(t, name, u.document(a.path).Text, strings.Join(a.paragraphs, "\n"))
	}
}

func TestEndlessScriptFailsAlone(t *testing.T) {
	t.Parallel()
	u, p, a, greedy := newUser(t), newPortal(t), numbered(2), numbered(3)
	start := p.publish(newest(1, 3), pageRows)
	p.page(a.path, framed(a.title, a.body()+`<script>var countPage = 2; while (true);</script>`))
	p.page(greedy.path, framed(greedy.title, greedy.body()+`<script>var countPage = 2, all = []; while (true) all.push('a'.repeat(1 << 28));</script>`))
	report := u.harvest(start)
	expect(t, report, "new=3")
	contains(t, fmt.Sprint(report.Failed), a.path, "script was stopped", greedy.path)
}

func TestListWhoseScriptIsStoppedIsNotCalledComplete(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]string{"memory": `new ArrayBuffer(6e9).slice(0)`, "time": `for(;;);`} {
		for _, stoppedOn := range []int{1, 2} {
			u, p := newUser(t), newPortal(t)
			p.pages(newest(1, 9))
			for page := 1; page <= 3; page++ {
				script := fmt.Sprintf(`document.write('<a href="/list/%d.html">Далее</a>')`, page+1)
				if page == stoppedOn {
					script = fault + ";" + script
				}
				own := newest(10-3*page, 12-3*page)
				p.page(fmt.Sprintf("/list/%d.html", page), framed("Документы", rows(own)+"<div><script>"+script+"</script></div>"))
			}
			u.write("acta.yaml", "sources: [{start: '"+p.URL+"/list/1.html', render: never}]")
			report := u.harvest()
			equal(t, fmt.Sprint("complete, out of ", name, " on page ", stoppedOn), report.Complete, false)
			contains(t, fmt.Sprint(report.Incomplete), "script", "render: never")
		}
	}
}

func TestRoutesAfterTheHashArePages(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 3)
	for i, a := range articles {
		p.page("/api"+a.path, a.body())
		articles[i].path = "#" + a.path
	}
	p.page("/api/list", rows(articles))
	p.page("/app/", `<!DOCTYPE html><html><head><title>示例</title></head><body><div id="app"></div><script src="/js/vendor.js"></script></body></html>`)
	p.handle("/app", http.RedirectHandler("/app/", http.StatusMovedPermanently).ServeHTTP)
	p.script("/js/vendor.js", `fetch('/api' + location.hash.slice(1)).then(r => r.text()).then(t => app.innerHTML = t)`)
	expect(t, u.harvest(p.URL+"/app#/list"), "new=3")
	expect(t, u.harvest("--full"), "unchanged=3")
	p.Close()
	u.run("refine")
	equal(t, "text", u.document("/app/#/doc/2.html").Text, strings.Join(numbered(2).paragraphs, "\n"))
}

func TestArticlePastItsLimitOfPagesIsReported(t *testing.T) {
	t.Parallel()
	for pages, refusals := range map[int]int{200: 0, 201: 1} {
		u, p, a := newUser(t), newPortal(t), numbered(2)
		start := p.publish(newest(1, 3), pageRows)
		for i := range pages {
			part := article{strings.Replace(a.path, ".html", fmt.Sprintf("_%d.html", i+1), min(i, 1)), a.title, a.date, numbered(10 + i).paragraphs[:1]}
			p.page(part.path, framed(a.title, part.body()+`<div class="pager">`+unlessLast(`<a href="2.html">1</a> <a href="2_%d.html">下一页</a>`)(i, pages)+"</div>"))
		}
		equal(t, fmt.Sprint("refusals of ", pages, " pages"), strings.Count(fmt.Sprint(u.harvest(start).Failed), "limit of 200 pages"), refusals)
		equal(t, "paragraphs", strings.Count(u.document(a.path).Text, "为推进"), 200)
	}
}
