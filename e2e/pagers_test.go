package e2e

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/testenv"
)

// number reads a page's number from a request; the first page has none.
func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(text, "Page$"))
	return max(n, 1)
}

// numbers writes a pager that has only numbers. The page's own is no link.
func numbers(at, count int, link string) (pager string) {
	for n := 1; n <= count; n++ {
		if n == at {
			pager += fmt.Sprintf("<td><span>%d</span></td>", n)
		} else {
			pager += "<td>" + fmt.Sprintf(link, n) + "</td>"
		}
	}
	return "<table><tr>" + pager + "</tr></table>"
}

// fragments serves each page's rows at /rows?n=, to the requests that admit accepts.
func (p *portal) fragments(pages [][]article, admit func(*http.Request) bool) {
	p.handle("/rows", func(w http.ResponseWriter, r *http.Request) {
		if !admit(r) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		fmt.Fprint(w, rows(pageOf(pages, number(r.FormValue("n"))-1)))
	})
}

func anyone(*http.Request) bool { return true }

// inYears dates each page's articles in a year of their own, the newest first.
func inYears(pages [][]article) [][]article {
	for i, page := range pages {
		for j := range page {
			page[j].date = strconv.Itoa(2024-i) + page[j].date[4:]
		}
	}
	return pages
}

// pagedBy serves a list at ?p=N, with some markup below the rows of each page but the last. It is given the page's number and the next.
func pagedBy(markup string) family {
	return func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			n, below := number(r.FormValue("p")), ""
			if n < len(pages) {
				below = strings.NewReplacer("OWN", strconv.Itoa(n), "NEXT", strconv.Itoa(n+1)).Replace(markup)
			}
			fmt.Fprint(w, framed("政策文件", rows(pageOf(pages, n-1))+below))
		})
	}
}

// browserPagers are lists that only a browser can follow.
var browserPagers = map[string]family{
	"plug-in": func(p *portal, pages [][]article) {
		p.script("/js/jquery.min.js", `var $ = id => ({pagination(o) { for (let n = 1; n <= o.total / o.pageSize; n++) {
			const li = document.querySelector(id).appendChild(document.createElement('li')); li.textContent = n; li.onclick = () => o.onSelect(n) } }})`)
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, framed("政策文件", rows(pageOf(pages, number(r.FormValue("p"))-1))+`<ul id="page"></ul><script src="/js/jquery.min.js"></script>
				<script>$("#page").pagination({pageSize:5,total:15,onSelect(n) { location.href = '?p=' + n }})</script>`))
		})
	},
	"button with a picture":            pagedBy(`<form method="post"><button name="p" value="NEXT" aria-label="Next page"><svg width="9" height="9"></svg></button></form>`),
	"a posted form with unknown words": pagedBy(`<form method="post"><input type="hidden" name="p" value="NEXT"><button>Aurrekoak</button></form>`),
	"words that are no link": func(p *portal, pages [][]article) {
		p.fragments(pages, anyone)
		p.script("/js/site.js", `let n = 1; addEventListener('click', async ({target}) => {
			if (target.matches('.b')) target.insertAdjacentHTML('beforebegin', await (await fetch('/rows?n=' + ++n)).text()) })`)
		p.page(listPath, framed("政策文件", rows(pages[0])+`<div class="b">查看更多政策</div><script src="/js/site.js"></script>`))
	},
	"id as a global": func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			n := number(r.FormValue("p"))
			fmt.Fprint(w, framed("政策文件", rows(pageOf(pages, n-1))+fmt.Sprintf(`<div id="pager"></div><script>var pageCount = 3;
				if (%d < pageCount) document.getElementById(pager.id).innerHTML = '<a href="?p=%d">下一页</a>'</script>`, n, n+1)))
		})
	},
	"postback with only numbers": func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			n := number(r.PostFormValue("__EVENTARGUMENT"))
			fmt.Fprint(w, framed("政策文件", fmt.Sprintf(`<form id="f" method="post"><input type="hidden" name="__VIEWSTATE" value="%s"><input type="hidden" name="__EVENTARGUMENT">
				<script>function __doPostBack(_, a) { f.__EVENTARGUMENT.value = a; f.submit() }</script>`, strings.Repeat("state", n))+
				rows(pageOf(pages, n-1))+numbers(n, 3, `<a href="javascript:__doPostBack('g','Page$%[1]d')">%[1]d</a>`)+"</form>"))
		})
	},
	"token in a header and a cookie": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<meta name="csrf" content="k7"><div id="box">`+rows(pages[0])+`</div>`+numbers(1, 3, `<a onclick="go(%[1]d)">%[1]d</a>`)+`<script>
			document.cookie = 'seen=1; path=/'; async function go(n) { box.innerHTML = await (await fetch('/rows?n=' + n, {headers: {'X-Csrf': document.querySelector('[name=csrf]').content}})).text() }</script>`))
		p.fragments(pages, func(r *http.Request) bool {
			return r.Header.Get("X-Csrf") == "k7" && r.Header.Get("Cookie") == "seen=1"
		})
	},
	"scrolling": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<div id="box">`+rows(pages[0])+`</div><div style="height:3000px"></div><script>let n = 1, busy;
			addEventListener('scroll', async () => { if (busy) return; busy = true; box.innerHTML += await (await fetch('/rows?n=' + ++n)).text(); busy = false })</script>`))
		p.fragments(pages, anyone)
	},
	"pictures": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<div id="box">`+rows(pages[0])+`</div><p>Página 1 de 3 <img src="a.gif" onclick="go(1)"><img src="b.gif" onclick="go(Math.min(at + 1, 3))"><img src="c.gif" onclick="go(3)">
			<button onclick="fetch('/subscribe', {method: 'POST'})">Suscríbase</button></p>
			<script>let at = 1; async function go(n) { at = n; box.innerHTML = await (await fetch('/rows?n=' + n)).text() }</script>`))
		p.fragments(pages, anyone)
	},
	"select of years": func(p *portal, pages [][]article) {
		inYears(pages)
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			year, _ := strconv.Atoi(cmp.Or(r.FormValue("y"), "2024"))
			options := strings.Replace("<option>2024</option><option>2023</option><option>2022</option>", fmt.Sprint(">", year), fmt.Sprint(" selected>", year), 1)
			fmt.Fprint(w, framed("政策文件", `<form><select name="y" onchange="this.form.submit()">`+options+`</select></form>`+rows(pages[2024-year])))
		})
	},
	"empty search form": func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			content := `<h1>文件检索</h1><form method="post" action="/subscribe"><input type="email"><button>Go</button></form><form method="post"><input name="q"><button>查询</button></form>`
			if r.Method == http.MethodPost {
				content += rows(slices.Concat(pages...))
			}
			fmt.Fprint(w, framed("文件检索", content))
		})
	},
}

func TestBrowserFollowsAnyPager(t *testing.T) {
	testenv.Program(t, "chromium")
	t.Parallel()
	for name, serve := range browserPagers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPortal(t)
			expectWhole(t, newUser(t).harvest(serveFamily(p, serve, 15)), "new=15")
			equal(t, "subscriptions", p.count("/subscribe"), 0)
		})
	}
}

func TestPagerThatCannotBeFollowedIsNamed(t *testing.T) {
	t.Parallel()
	for name, serve := range browserPagers {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			start := serveFamily(newPortal(t), serve, 15)
			u.env = []string{noBrowser}
			report := u.harvest(start)
			expectNotOK(t, report)
			contains(t, fmt.Sprint(report.Complete, report.Incomplete), "false", start, "apt install chromium")
			u.write("acta.yaml", fmt.Sprintf("sources: [{name: %q, start: %q, render: never}]", report.Name, start))
			contains(t, fmt.Sprint(u.harvest().Incomplete), start, "render: never")
			equal(t, "documents that are not articles", len(u.export()), min(report.New, 5))
		})
	}
}

var plainPagers = map[string]family{
	"links to years": func(p *portal, pages [][]article) {
		for i, page := range inYears(pages) {
			html := framed("政策文件", `<p><a href="/col/2024/">2024年</a> <a href="/col/2023/">2023年</a> <a href="/col/2022/">2022年</a></p>`+rows(page))
			if p.page(fmt.Sprintf("/col/%d/", 2024-i), html); i == 0 {
				p.page(listPath, html)
			}
		}
	},
	"a picture":     pagedBy(`<a href="?p=NEXT"><img src="/i/7.gif"></a>`),
	"unknown words": pagedBy(`<a href="?p=NEXT">Hurrengoa</a>`),
	"a plain form":  pagedBy(`<form><input type="hidden" name="p" value="NEXT"><button>Ver anteriores</button></form>`),
	"an index of months": func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			index := `<p><a href="?m=c">三月</a> <a href="?m=b">二月</a> <a href="?m=a">一月</a></p>`
			fmt.Fprint(w, framed("政策文件", rows(pages[strings.Index("cba", r.FormValue("m"))])+index))
		})
	},
	"a link to each earlier term": func(p *portal, pages [][]article) {
		for i, path := range []string{listPath, "/curso/2023/", "/curso/2022/"} {
			earlier := fmt.Sprintf(`<a href="/curso/%d/">Anuncios del curso %[1]d-%d</a>`, 2023-i, 2024-i)
			p.page(path, framed("政策文件", rows(inYears(pages)[i])+earlier))
		}
	},
	"two frames, one inside another": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<h1>政策文件</h1><iframe src="/new"></iframe><iframe src="/wrapper"></iframe>`))
		p.page("/new", framed("政策文件", rows(pages[0])))
		p.page("/wrapper", `<html><body><iframe src="/old"></iframe></body></html>`)
		p.page("/old", framed("政策文件", rows(slices.Concat(pages[1:]...))))
	},
	"a range of rows":  pagedBy(`<a href="?p=NEXT">6-10</a>`),
	"a box for a page": pagedBy(`<form>Página OWN de 3: <input name="p" value="OWN"><input type="submit" value="Ir"></form>`),
	"a choice of page": pagedBy(`<select onchange="location = value"><option value="?p=1">1<option value="?p=2">2<option value="?p=3">3</select>`),
	"a Link header": func(p *portal, pages [][]article) {
		p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
			after := r.FormValue("after")
			if len(after)+1 < len(pages) {
				w.Header().Set("Link", fmt.Sprintf(`<?after=%sx>; rel="next"`, after))
			}
			fmt.Fprint(w, framed("政策文件", rows(pages[len(after)])))
		})
	},
	"a frame beside a menu's": func(p *portal, pages [][]article) {
		p.page(listPath, `<html><title>政策文件</title><frameset cols="20%,80%"><frame src="/menu.html"><frame src="/list/1.html"></frameset></html>`)
		p.page("/menu.html", `<html><body><a href="/about.html">机构简介</a><br><a href="/help.html">办事指南</a></body></html>`)
		p.list(slices.Concat(pages...), pageRows)
	},
	"frame": func(p *portal, pages [][]article) {
		p.page(listPath, framed("政策文件", `<h1>政策文件</h1><iframe src="/list/1.html"></iframe>`))
		p.list(slices.Concat(pages...), pageRows)
	},
	"archive by month": func(p *portal, pages [][]article) {
		var months []article
		for i, page := range pages {
			months = append(months, article{path: fmt.Sprintf("/col/2024/%d/", 9-i), title: fmt.Sprintf("Archivo de 2024, mes %d", 9-i)})
			p.page(months[i].path, framed("政策文件", rows(page)))
		}
		p.page(listPath, framed("政策文件", "<h1>Archivo</h1>"+rows(months)))
	},
}

func TestListsThatGoOnWithoutAPager(t *testing.T) {
	t.Parallel()
	for name, serve := range plainPagers {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.env = []string{noBrowser}
			expectWhole(t, u.harvest(serveFamily(newPortal(t), serve, 15)), "new=15")
			expectWhole(t, u.harvest(), "unchanged=15")
		})
	}
}

func TestAnotherColumnIsNoFurtherPage(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 10)
	p.pages(articles)
	p.handle(listPath, func(w http.ResponseWriter, r *http.Request) {
		var own []article
		for i := number(r.FormValue("c")) - 1; i < len(articles); i += 2 {
			own = append(own, articles[i])
		}
		fmt.Fprint(w, framed("政策文件", rows(own)+`<a href="?c=2">招标公告</a>`))
	})
	expectWhole(t, u.harvest(p.URL+listPath+"?c=1"), "new=5")
}

func TestLongTokenInAListsRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, token := newPortal(t), rand.Text()
		for len(token) < 3000 {
			token += rand.Text()
		}
		start := serveFamily(p, func(p *portal, pages [][]article) {
			p.page(listPath, framed("政策文件", ""))
			p.fragments(pages, func(r *http.Request) bool { return r.PostFormValue("token") == token })
		}, 30)
		u.source(start, fmt.Sprintf(`request: {url: /rows, body: "token=%s&n={page}"}`, token))
		expectWhole(t, u.harvest(), "new=30")
	})
}
