package simulation

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// article is a document of the portal.
type article struct {
	path, title, date string
	// texts holds every text that it has had, the current one last.
	texts       []string
	isWithdrawn bool
	// disguise is the text of a wall that nothing could tell from the article, or "".
	disguise string
}

func (a *article) text() string { return a.texts[len(a.texts)-1] }

// portal is a site with a home page and one list. It changes only between runs.
type portal struct {
	random   *rand.Rand
	language *language
	// articles are in the order of their publication.
	articles    []*article
	rowsPerPage int
	statesTotal bool

	mu       sync.Mutex
	strike   strike
	requests int
	// walled holds the articles that this run's titledWall has stood in for.
	walled []*article
}

const listPath = "/notices/index.html"

// publish adds an article. Many come from one template, and differ only in a name and a sum.
func (p *portal) publish() {
	number := len(p.articles) + 1
	day := time.Date(2022, 1, 1+3*number, 0, 0, 0, 0, time.UTC)
	a := &article{path: fmt.Sprintf("/notices/item/%d.html", 1000+number), date: day.Format(time.DateOnly)}
	if p.random.IntN(2) == 0 {
		a.title = p.language.grantTitle
		a.texts = []string{p.language.grant(p.random, number)}
	} else {
		a.title = p.language.phrase(p.random, p.language.words, 5)
		a.texts = []string{p.language.prose(p.random, p.language.words, 2+p.random.IntN(5))}
	}
	p.articles = append(p.articles, a)
}

// change publishes, edits and withdraws some articles. An edit leaves the article's row as it is.
func (p *portal) change() {
	for range p.random.IntN(7) {
		p.publish()
	}
	for range p.random.IntN(3) {
		a := pick(p.random, p.live())
		a.texts = append(a.texts, a.text()+"\n"+p.language.prose(p.random, p.language.words, 1))
	}
	if p.random.IntN(3) == 0 {
		pick(p.random, p.live()).isWithdrawn = true
	}
}

// live returns the articles that the list shows, the newest first.
func (p *portal) live() []*article {
	live := slices.DeleteFunc(slices.Clone(p.articles), func(a *article) bool { return a.isWithdrawn })
	slices.Reverse(live)
	return live
}

func (p *portal) articleAt(path string) *article {
	at := slices.IndexFunc(p.articles, func(a *article) bool { return a.path == path })
	if at < 0 {
		return nil
	}
	return p.articles[at]
}

func (p *portal) suffer(s strike) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.strike, p.requests, p.walled = s, 0, nil
}

// noteDisguises marks the articles that a wall has hidden for the first time that they were seen, under
// their own titles, with too few others to give it away. It reports whether there are any.
func (p *portal) noteDisguises(isKnown func(*article) bool) bool {
	const tellingTitles = 3
	p.mu.Lock()
	defer p.mu.Unlock()
	titles, knownTitles := map[string]bool{}, 0
	for _, a := range p.walled {
		titles[a.title] = true
		if isKnown(a) {
			knownTitles++
		}
	}
	if len(titles) >= tellingTitles || len(titles) > 1 && knownTitles > 0 {
		return false
	}
	for _, a := range p.walled {
		a.disguise = p.strike.text
	}
	return len(titles) > 0
}

func (p *portal) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests++
	if p.strike.answer(p, w, r) {
		return
	}
	page := p.pageAt(r.URL.Path)
	if page == "" {
		http.NotFound(w, r)
		return
	}
	serve(w, page)
}

func serve(w http.ResponseWriter, page string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write([]byte(page)) // the harvester may have been killed
}

func (p *portal) pageAt(path string) string {
	if path == "/" {
		return p.framed(p.language.site, p.rows(p.live()[:3]))
	}
	if a := p.articleAt(path); a != nil && !a.isWithdrawn {
		return p.articlePage(a.title, a.date, a.text())
	}
	pages := slices.Collect(slices.Chunk(p.live(), p.rowsPerPage))
	for i, rows := range pages {
		if path == pagePath(i) {
			return p.framed(p.language.column, p.rows(rows)+p.pager(i, len(pages)))
		}
	}
	return ""
}

func pagePath(page int) string {
	if page == 0 {
		return listPath
	}
	return fmt.Sprintf("/notices/index_%d.html", page+1)
}

func (p *portal) rows(articles []*article) string {
	var rows strings.Builder
	for _, a := range articles {
		fmt.Fprintf(&rows, `<li><a href="%s">%s</a> <span>%s</span></li>`, a.path, a.title, a.date)
	}
	return `<ul class="list">` + rows.String() + "</ul>"
}

func (p *portal) pager(page, pages int) string {
	pager := ""
	if p.statesTotal {
		pager = fmt.Sprintf(p.language.total, len(p.live()))
	}
	if page+1 < pages {
		pager += fmt.Sprintf(` <a href="%s">%s</a>`, pagePath(page+1), p.language.next)
	}
	return `<div class="pages">` + pager + "</div>"
}

func (p *portal) articlePage(title, date, text string) string {
	body := "<p>" + strings.ReplaceAll(text, "\n", "</p><p>") + "</p>"
	return p.framed(title, fmt.Sprintf(`<div class="article"><h1>%s</h1><div class="date">%s</div><div class="content">%s</div></div>`, title, date, body))
}

func (p *portal) framed(title, main string) string {
	l := p.language
	return fmt.Sprintf(`<!doctype html><html><head><title>%s - %s</title></head><body>
<nav><a href="/">%s</a> <a href="%s">%s</a></nav>%s<footer>© %[2]s</footer></body></html>`, title, l.site, l.home, listPath, l.column, main)
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
