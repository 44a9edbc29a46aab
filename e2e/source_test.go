package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
)

func TestManagingSources(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		articles := newest(1, 4)
		start := p.publish(articles, 5)
		u.harvest(start, "--source", "city", "--region", "错误")
		copied := u.document(articles[0].path)
		u.imports(document.Document{URL: "https://mirror.example/1", Title: copied.Title, Text: copied.Text, Date: copied.Date, Attributes: copied.Attributes})
		counts := func(facet index.Facet) string { return fmt.Sprint(u.search().Facets[facet]) }

		u.run("source", "set", "city", "region=示例", "schedule=0 7 * * *", "exclude=personnel, approval", "delay=0", "headers={X-Key: s3cr3t}")
		equal(t, "regions", counts(index.Region), "[{示例 4}]")
		shown := u.run("source", "show", "city")
		contains(t, shown, "schedule: 0 7 * * *", "exclude: personnel approval", "X-Key")
		equal(t, "a header's value shows", strings.Contains(shown+u.run("source", "show", "city", "--json"), "s3cr3t"), false)
		u.fails(2, []string{"source", "set", "city", "region=别处", "scope=world"}, "auto, list, site")
		u.fails(2, []string{"source", "set", "city", "colour=red"}, "region")
		contains(t, u.run("source", "list"), "示例")

		u.run("source", "pause", "city")
		before := p.count("/")
		u.run("harvest")
		u.fails(2, []string{"harvest", "--source", "city"}, "acta source resume city")
		equal(t, "requests while paused", p.count("/"), before)
		u.run("source", "resume", "city")

		u.fails(2, []string{"source", "rename", "city", "import"}, "taken")
		u.run("source", "rename", "city", "town")
		equal(t, "sources", counts(index.Source), "[{town 4} {import 1}]")
		report := u.harvest("--source", "town")
		equal(t, "after the renaming", fmt.Sprint(report.Name, report.New), "town0")
		contains(t, u.run("explain", p.URL+articles[1].path), "town: version 1")

		u.run("source", "remove", "town")
		equal(t, "listed, and documents", fmt.Sprint(strings.Contains(u.run("source", "list")+u.run("status"), "town"), u.search().Total), "false 4")
		contains(t, u.run("source", "remove", "town", "--documents"), "4 documents")
		story := u.run("explain", p.URL+articles[1].path)
		equal(t, "its text or its response is kept", strings.Contains(story, articles[1].title) || strings.Contains(story, "HTTP 200"), false)
		u.run("refine")
		equal(t, "what another source has stays", counts(index.Source), "[{import 1}]")

		// The first name is free again, and so is the second.
		equal(t, "a new source of the old name", u.harvest(start, "--source", "city").New, 3)
		equal(t, "sources", counts(index.Source), "[{city 4} {import 1}]")
	})
}

func TestRemovingASourceSparesWhatAnotherRestsOn(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		rows := u.write("rows.jsonl", `{"url": "https://example.org/1", "title": "Parks", "text": "Parks open at eight."}`)
		u.run("import", rows, "--source", "first")
		u.run("import", rows, "--source", "second")
		u.run("source", "remove", "first", "--documents")
		u.run("refine")
		equal(t, "the other source's text", u.export()[0].Text, "Parks open at eight.")
	})
}

func TestConfiguredSourcesAreOnlyPaused(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.write("acta.yaml", "sources: [{name: city, start: '"+p.publish(newest(1, 2), 5)+"'}]\n")
	u.harvest()
	for _, command := range [][]string{{"set", "city", "region=x"}, {"rename", "city", "town"}, {"remove", "city"}} {
		u.fails(2, append([]string{"source"}, command...), "configuration")
	}
	u.run("source", "pause", "city")
	before := p.count("/")
	u.run("harvest")
	equal(t, "requests while paused", p.count("/"), before)
}

func TestSourcesOnTheWeb(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.write("acta.yaml", "allow_private: "+p.Listener.Addr().String()+"\ntimeout: 10m\n")
	articles := newest(1, 30)
	start := p.publish(articles, 30)
	// Every article waits, so the harvest is under way until it is paused.
	var waiting atomic.Int64
	for _, article := range articles {
		p.handle(article.path, func(_ http.ResponseWriter, r *http.Request) {
			waiting.Add(1)
			defer waiting.Add(-1)
			<-r.Context().Done()
		})
	}
	s := u.serveAsAdmin()
	post := func(status int, path string, form url.Values) string {
		return s.expect(status, "POST", path, form.Encode(), "Authorization", "Bearer "+password, "Content-Type", "application/x-www-form-urlencoded")
	}
	page := func(name string) string {
		return s.expect(200, "GET", "/source?name="+name, "", "Authorization", "Bearer "+password)
	}
	post(303, "/sources", url.Values{"url": {start}, "name": {"city"}, "schedule": {"0 6 * * *"}})
	contains(t, post(400, "/sources", url.Values{"url": {p.URL + "/other"}, "name": {"city"}}), "That name is taken")
	eventually(t, "the harvest to reach an article", func() bool { return waiting.Load() > 0 })
	post(303, "/source/pause?name=city", nil)
	eventually(t, "the harvest to stop", func() bool { return !strings.Contains(page("city"), "Harvesting") })
	eventually(t, "its requests to be dropped", func() bool { return waiting.Load() == 0 })
	contains(t, page("city"), "Paused", "Resume", start, `value="0 6 * * *" list`)

	contains(t, post(400, "/source/settings?name=city", url.Values{"schedule": {"daily!"}}), `value="daily!"`, "cron")
	post(303, "/source/settings?name=city", url.Values{"name": {"town"}, "region": {"示例"}, "exclude": {"", "news"}})
	contains(t, page("town"), "示例", `value="news" checked`)
	json := []string{"Authorization", "Bearer " + password, "Content-Type", "application/json"}
	contains(t, s.expect(400, "PATCH", "/api/v1/sources/town", `{"rules": "acta.yaml"}`, json...), "file of the server")
	s.expect(401, "DELETE", "/api/v1/sources/town", "")
	s.expect(200, "DELETE", "/api/v1/sources/town?documents=true", "", json...)
	contains(t, s.get("/api/v1/sources"), `"sources":[]`)
}

func TestAMovedListIsHarvestedAtItsNewAddress(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.write("acta.yaml", "allow_private: "+p.Listener.Addr().String()+"\n")
	articles := newest(1, 6)
	start := p.publish(articles, 10)
	p.handle(articles[2].path, nil) // an old dead link is no news at the new address
	u.harvest(start, "--source", "city")
	p.handle(strings.TrimPrefix(start, p.URL), http.NotFound)
	p.page("/", framed("首页", `<a href="/policies/">政策文件</a>`))
	p.page("/policies/", framed("政策文件", rows(articles)))
	u.try("harvest")
	s := u.serveAsAdmin()
	page := func() string { return s.expect(200, "GET", "/source?name=city", "", asAdmin...) }
	contains(t, page(), "The list seems to have moved", "Use this address", `name="start" value="`+p.URL+`/policies/"`)
	s.expect(303, "POST", "/source/settings?name=city", form("start", p.URL+"/policies/"), asAdmin...)
	eventually(t, "the source to be well", func() bool { return strings.Contains(page(), `city <span class="badge ok">`) })
	s.expect(303, "GET", "/source/settings?name=city", "", asAdmin...) // where a new login leads after that form
}

func TestAnAddressAddedAgainCountsUnderOneRegion(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.write("acta.yaml", "allow_private: "+p.Listener.Addr().String()+"\n")
	start := p.publish(newest(1, 3), 10)
	u.harvest(start, "--source", "first", "--region", "wrong")
	s, again := u.serveAsAdmin(), form("url", start, "name", "second", "region", "right")
	contains(t, s.expect(400, "POST", "/sources", again, asAdmin...), "Another source has this address")
	u.run("source", "remove", "first")
	s.expect(303, "POST", "/sources", again, asAdmin...)
	eventually(t, "the new region", func() bool { return u.search("--region", "right", "--source", "second").Total == 3 })
	equal(t, "documents under the old region", u.search("--region", "wrong").Total, 0)
}
