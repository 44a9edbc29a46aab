package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var monthNames = strings.Fields("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre")

// months serves pages at /agenda?mes=N that link to the months before and after, for ever.
func (p *portal) months(content func(n int) string) {
	p.handle("/agenda", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("mes"))
		title := "Agenda de " + monthNames[(n%12+12)%12]
		fmt.Fprint(w, framed(title, fmt.Sprintf(`<h1>%s</h1>%s<a href="?mes=%d">«</a> <a href="?mes=%d">»</a>`, title, content(n), n-1, n+1)))
	})
	p.page("/", framed("首页", rows(newest(1, 3))+`<a href="/agenda?mes=0">Agenda</a>`))
}

func TestEmptyCalendarIsLeft(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.pages(newest(1, 3))
	p.months(func(int) string {
		return "<p>" + strings.Repeat("No hay actos previstos en este mes; consulte los demás o vuelva más adelante. ", 3) + "</p>"
	})
	equal(t, "complete", u.harvest(p.URL+"/").Complete, true)
	first := p.count("/agenda")
	u.harvest()
	if second := p.count("/agenda") - first; first > 100 || second > first {
		t.Errorf("the calendar took %d requests, and then %d", first, second)
	}
	u.expectTruth(newest(1, 3))
}

func TestEndlessLinksThatLookNewAreLeft(t *testing.T) {
	t.Parallel()
	for name, content := range map[string]func(n int) string{
		"days with their weekdays": func(n int) string {
			day := time.Date(2024, 6, 1+n, 0, 0, 0, 0, time.UTC)
			return fmt.Sprintf(`<h1>Events on %s</h1><p>Nothing is planned for %s. %s</p>`, day.Format("2 January 2006"), day.Format("Monday 2 January"),
				strings.Repeat("Choose another day, or come back later to hear of all that the council organises. ", 3))
		},
		"rows whose links name the view": func(n int) string {
			return strings.ReplaceAll(rows(newest(1, 3)), ".html", fmt.Sprintf(".html?view=%d", n))
		},
	} {
		u, p := newUser(t), newPortal(t)
		p.pages(newest(1, 3))
		p.page("/", framed("首页", rows(newest(1, 3))+`<a href="/agenda?n=0">Agenda</a>`))
		p.handle("/agenda", func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.FormValue("n"))
			fmt.Fprint(w, framed("Agenda", content(n)+fmt.Sprintf(`<a href="?n=%d">Earlier</a> <a href="?n=%d">A week later</a>`, n-1, n+7)))
		})
		report := u.harvest(p.URL+"/", "--max-pages", "400")
		if !report.Complete || p.count("/agenda") > 100 || report.New > 4 {
			t.Errorf("%s: %d requests, %+v", name, p.count("/agenda"), report)
		}
	}
}

// days serves a page with a text of its own for each day up to the last, at /agenda?d=2024-06-01 and at /agenda?n=0.
// The eventful days have three texts.
func (p *portal) days(first, last int, eventful ...int) {
	begin := time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)
	p.handle("/agenda", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("n"))
		link := func(n int) string { return fmt.Sprint("?n=", n) }
		if day, err := time.Parse(time.DateOnly, r.FormValue("d")); err == nil {
			n = int(day.Sub(begin).Hours() / 24)
			link = func(n int) string { return "?d=" + begin.AddDate(0, 0, n).Format(time.DateOnly) }
		}
		if n < first || n > last {
			http.NotFound(w, r)
			return
		}
		title := begin.AddDate(0, 0, n).Format("2006年1月2日") + "每日提示"
		paragraphs := numbered(n + 50_000).paragraphs
		if slices.Contains(eventful, n) {
			paragraphs = slices.Concat(paragraphs, numbered(n+200).paragraphs, numbered(n+300).paragraphs)
		}
		text := strings.Join(paragraphs, "</p><p>")
		fmt.Fprint(w, framed(title, fmt.Sprintf(`<h1>%s</h1><div><p>%s</p></div><a href="%s">前一天</a> <a href="%s">后一天</a>`, title, text, link(n-1), link(n+1))))
	})
}

func TestCalendarWithATextForAnyDayIsLeft(t *testing.T) {
	t.Parallel()
	for _, query := range []string{"n=0", "d=2024-06-01"} {
		u, p := newUser(t), newPortal(t)
		p.pages(newest(1, 3))
		p.page("/", framed("首页", rows(newest(1, 3))+`<a href="/agenda?`+query+`">日历</a>`))
		p.days(-50_000, 50_000)
		report := u.harvest(p.URL+"/", "--max-pages", "150")
		if !report.Complete || p.count("/agenda") > 100 || report.New != 3 {
			t.Errorf("%s: %d requests, %s", query, p.count("/agenda"), tally(report))
		}
		p.days(-50_000, 50_000, -2, 1)
		equal(t, "eventful days, and the other documents", newUser(t).harvest(p.URL+"/", "--max-pages", "150").New, 5)
		p.days(-39, 0)
		equal(t, "daily bulletins, and the other documents", newUser(t).harvest(p.URL+"/").New, 43)
	}
}

func TestArchiveByMonthIsReadWhole(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	p.pages(newest(1, 123))
	p.months(func(n int) string {
		if n > 0 || n <= -120 || -n%3 != 0 { // most months are empty
			return "<p>No hay actos.</p>"
		}
		return rows(newest(4-n, 6-n))
	})
	u.harvest(p.URL + "/")
	u.expectTruth(newest(1, 123))
}

func TestFacetsAreLeft(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 20)
	p.pages(articles)
	p.page("/", framed("首页", `<a href="/search">文件库</a>`))
	p.handle("/search", func(w http.ResponseWriter, r *http.Request) {
		found, links := slices.Clone(articles), ""
		for facet := range 12 {
			name := fmt.Sprint("f", facet)
			if r.FormValue(name) == "" {
				links += fmt.Sprintf(`<a href="/search?%s">%s</a> `, strings.TrimPrefix(r.URL.RawQuery+"&"+name+"=1", "&"), topics[facet])
			} else {
				found = slices.DeleteFunc(found, func(a article) bool { return strings.Contains(a.title, topics[facet]) })
			}
		}
		fmt.Fprint(w, framed("文件库", `<div class="sidebar">`+links+"</div>"+rows(found)))
	})
	report := u.harvest(p.URL + "/")
	if n := p.count("/search"); n > 100 || !report.Complete {
		t.Errorf("the facets took %d requests: %v", n, report.Incomplete)
	}
	u.expectTruth(articles)
}
