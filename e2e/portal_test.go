package e2e

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// portal is a site on loopback whose pages can be changed between harvests.
type portal struct {
	*httptest.Server
	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	hits     map[string]int
}

func newPortal(t *testing.T) *portal {
	p := &portal{handlers: map[string]http.HandlerFunc{}, hits: map[string]int{}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

// ServeHTTP looks a request up with its query first, and then without.
func (p *portal) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	p.hits[r.URL.RequestURI()]++
	handler := p.handlers[r.URL.RequestURI()]
	if handler == nil {
		handler = p.handlers[r.URL.Path]
	}
	p.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	handler(w, r)
}

// handle serves a path with a handler; nil removes the page.
func (p *portal) handle(path string, handler http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.handlers[path] = handler
}

// file serves fixed content, with an ETag.
func (p *portal) file(path, contentType, content string) {
	tag := fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(content)))
	p.handle(path, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("ETag", tag)
		if r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		fmt.Fprint(w, content)
	})
}

func (p *portal) page(path, html string) { p.file(path, "text/html; charset=utf-8", html) }

// count returns how many requests there have been for paths with a prefix.
func (p *portal) count(prefix string) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for path, hits := range p.hits {
		if strings.HasPrefix(path, prefix) {
			n += hits
		}
	}
	return n
}

// article is a document of a test portal.
type article struct {
	path, title, date string
	paragraphs        []string
}

var (
	topics  = strings.Fields("养老服务 城市绿化 农村公路 食品安全 义务教育 医疗保障 住房租赁 节约用水 垃圾分类 文物保护 科技创新 防汛抗旱")
	clauses = strings.Fields("各单位应当明确责任分工 加强日常监督检查 按时报送工作进展 完善经费保障机制 及时向社会公开结果 建立部门联动制度 " +
		"广泛听取群众意见 定期组织业务培训 严格执行有关标准 做好政策宣传解读 逐步扩大覆盖范围 妥善处理遗留问题")
)

// numbered returns the nth article; no two have the same title or text.
func numbered(n int) article {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	topic := topics[n%len(topics)]
	a := article{
		path:  fmt.Sprintf("/doc/%d.html", n),
		title: fmt.Sprintf("关于做好第%d批%s工作的通知", n, topic),
		date:  fmt.Sprintf("%d-%02d-%02d", 2001+n/336%25, 1+n/28%12, 1+n%28),
	}
	for range 4 {
		paragraph := fmt.Sprintf("为推进%s第%d项任务", topic, random.IntN(1000))
		for range 6 {
			paragraph += "，" + clauses[random.IntN(len(clauses))]
		}
		a.paragraphs = append(a.paragraphs, paragraph+"。")
	}
	return a
}

// newest returns articles from..to, the highest first, as lists show them.
func newest(from, to int) []article {
	var articles []article
	for n := to; n >= from; n-- {
		articles = append(articles, numbered(n))
	}
	return articles
}

// framed puts content between a site's menu and footer.
func framed(title, content string) string {
	return `<!DOCTYPE html><html><head><meta charset="utf-8"><title>` + title + `_示例市人民政府</title></head><body>
<div class="nav"><a href="/">首页</a> <a href="/about.html">本市概况</a> <a href="/list/1.html">政策文件</a> <a href="/help.html">办事指南</a></div>
` + content + `<div class="footer">主办：示例市人民政府 <a href="/map.html">网站地图</a></div></body></html>`
}

func (a article) body() string {
	return fmt.Sprintf(`<div class="article"><h1>%s</h1><div class="meta">发布时间：%s</div><div class="content"><p>%s</p></div></div>`,
		a.title, a.date, strings.Join(a.paragraphs, "</p><p>"))
}

func (a article) html() string { return framed(a.title, a.body()) }

// rows writes a list's rows.
func rows(articles []article) string {
	html := `<ul class="list">`
	for _, a := range articles {
		html += fmt.Sprintf(`<li><a href="%s">%s</a><span>%s</span></li>`, a.path, a.title, a.date)
	}
	return html + "</ul>"
}

// list serves only the pages of a list, /list/1.html and on, and returns its URL.
func (p *portal) list(articles []article, perPage int, pinned ...article) string {
	pages := slices.Collect(slices.Chunk(articles, perPage))
	for i, page := range pages {
		pager := `<div class="pager"><a href="/list/1.html">首页</a>`
		if i+1 < len(pages) {
			pager += fmt.Sprintf(` <a href="/list/%d.html">下一页</a>`, i+2)
		}
		p.page(fmt.Sprintf("/list/%d.html", i+1), framed("政策文件", rows(slices.Concat(pinned, page))+pager+"</div>"))
	}
	return p.URL + "/list/1.html"
}

// publish serves articles with their list, and returns the list's URL.
func (p *portal) publish(articles []article, perPage int, pinned ...article) string {
	for _, a := range slices.Concat(pinned, articles) {
		p.page(a.path, a.html())
	}
	return p.list(articles, perPage, pinned...)
}
