package crawl

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

const site = "https://example.org"

func TestCalendarsAreToldFromDatedArticles(t *testing.T) {
	for path, want := range map[string]bool{
		"/agenda/2024/03/": true, "/events?year=2024&month=3": true, "/calendar/17": true, "/2024-03-01/index.html": true,
		"/2024/03/new-rules-for-care": false, "/202403/t20240301_8812.html": false, "/calendar/": false, "/doc/7.html": false,
	} {
		if isCalendar(site+path) != want {
			t.Errorf("isCalendar(%s) = %v", path, !want)
		}
	}
}

func TestBarrenPathsAreLeft(t *testing.T) {
	for pattern, want := range map[string]int{"/page/%d": 30, "/calendar/%d": 3, "/a/b/a/b/a/b/a/%d": 0} {
		r, pages := &result{Visit: store.Visit{URL: site + fmt.Sprintf(pattern, 0)}}, -1
		for ; r.Barren <= barrenBudget; pages++ {
			link := site + fmt.Sprintf(pattern, pages+2)
			r.URL, r.Barren = link, r.barrenAt(link)
		}
		if pages != want {
			t.Errorf("%s is left after %d pages, want %d", pattern, pages, want)
		}
	}
	fruitful := &result{Visit: store.Visit{Barren: barrenBudget}, leads: leads{fruitful: true}}
	if spent := fruitful.barrenAt(site + "/page/1"); spent != 0 {
		t.Errorf("a page that gave a document leaves %d spent", spent)
	}
}

func TestPagesAfterTheNext(t *testing.T) {
	var links []engine.Link
	for path, text := range map[string]string{
		"/7/p1.html": "1", "/7/p2.html": "2", "/7/p10.html": "last", "/7/p3.html": "3", "/7/p3.html#top": "3",
		"/8/p2.html": "News", "/7/p4.html": "A notice that shares the pager's shape",
	} {
		links = append(links, engine.Link{URL: site + path, Text: text})
	}
	if got := strings.ReplaceAll(fmt.Sprint(pagesAfter(site+"/7/p2.html", links)), site, ""); got != "[/7/p3.html /7/p10.html]" {
		t.Error(got)
	}
}

func TestHealth(t *testing.T) {
	start := store.Visit{URL: site, Role: store.RoleList, Outcome: store.Failed}
	for name, c := range map[string]struct {
		report   Report
		failures []store.Visit
		want     Health
	}{
		"one page failed":     {Report{New: 2, FailedTotal: 1}, []store.Visit{{Role: store.RoleItem, Outcome: store.Failed}}, OK},
		"work is left":        {Report{Waiting: 5}, nil, OK},
		"most pages failed":   {Report{New: 1, FailedTotal: 2}, nil, Degraded},
		"a list broke off":    {Report{New: 9}, []store.Visit{{Role: store.RoleList, Outcome: store.Failed}}, Degraded},
		"a page is spoiled":   {Report{New: 9}, []store.Visit{{Outcome: store.Spoiled}}, Degraded},
		"the start failed":    {Report{New: 9}, []store.Visit{start}, Broken},
		"nothing was on show": {Report{}, nil, Broken},
	} {
		if got, cause := judge(&c.report, []string{site}, c.failures); got != c.want || (cause == "") != (got == OK) {
			t.Errorf("%s: %s, %q", name, got, cause)
		}
	}
}

func TestListEndsAtItsLimitOfPages(t *testing.T) {
	library, err := store.Open(t.Context(), t.TempDir(), true)
	if err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	s := &session{Job: &intake.Job{Source: source.Source{Name: "list", Start: setting.List{site}}}, run: &store.Run{ID: 1}}
	s.widenScope(nil)
	if err := library.SaveSources(t.Context(), &s.Source); err != nil {
		t.Fatal(err)
	}
	for page, goesOn := range map[int64]bool{MaxListPages - 1: true, MaxListPages: false} {
		list := document.Document{PageType: document.List, Items: []document.Item{{URL: fmt.Sprint(site, "/doc/", page)}}, Next: fmt.Sprint(site, "/list/", page+1)}
		r := &result{Visit: store.Visit{Source: s.Source.ID, Role: store.RoleList, Turn: turnStart + 1 - page}}
		var refusal error
		r.leads, refusal = s.leadsOf(t.Context(), r, nil, &reader.Reading{Result: &extraction.Result{Reading: engine.Reading{Document: list}}})
		if err := library.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error { return s.discover(ctx, tx, r) }); err != nil {
			t.Fatal(err)
		}
		item, _ := library.Visit(t.Context(), r.Source, list.Items[0].URL)
		next, _ := library.Visit(t.Context(), r.Source, list.Next)
		if item == nil || (next != nil) != goesOn || (refusal == nil) != goesOn {
			t.Errorf("page %d: item %v, next page %v, %v", page, item, next, refusal)
		}
	}
}
