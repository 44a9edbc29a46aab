package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/actalib/acta/internal/cause"
)

var technicalText = regexp.MustCompile(`(?s)<details class="technical">.*?</details>`)

func TestFailuresAreToldInTheReadersLanguage(t *testing.T) {
	t.Parallel()
	u, p, closed := newUser(t), newPortal(t), newPortal(t)
	u.write("acta.yaml", fmt.Sprintf("allow_private: [%q]\n", p.URL))
	articles := newest(1, 4)
	list := p.publish(articles, 5)
	p.handle(articles[0].path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	u.try("harvest", list, "--source", "city")
	u.try("harvest", p.URL+"/nowhere/", "--source", "dead")
	s, id := u.serveAsAdmin(), u.export()[0].ID
	inRussian := append([]string{"Accept-Language", "ru"}, asAdmin...)
	for _, name := range []string{"one", "two"} {
		s.expect(303, "POST", "/collection", form("do", "collect", "name", name, "document", id), asAdmin...)
	}

	const settings = "/source/settings?name=city"
	for _, c := range []struct {
		status             int
		method, path, body string
		cause              cause.Code
		// kept is a part of the form that caused the failure, or of what else the page must show.
		kept string
	}{
		{200, "GET", "/source?name=city", "", cause.LinksFailed, cause.Say("ru", "denied")},
		{200, "GET", "/source?name=dead", "", cause.StartFailed, cause.Say("ru", "missing")},
		{400, "GET", "/?q=x&from=yesterday", "", cause.BadQuery, `value="yesterday"`},
		{400, "GET", "/ask?q=x&from=yesterday", "", cause.BadQuery, `value="yesterday"`},
		{400, "GET", "/compare?q=x&region=Atlantis&question=why", "", cause.BadQuery, "why</textarea>"},
		{400, "POST", "/sources/preview", form("url", closed.URL), "private", closed.URL},
		{400, "POST", "/sources/preview", form("url", "ftp://example.org"), cause.BadAddress, `value="ftp://example.org"`},
		{400, "POST", "/sources", form("url", p.URL+"/other/", "name", "city"), cause.NameTaken, `value="city"`},
		{400, "POST", "/sources", form("url", p.URL+"/other/", "name", "city"), cause.NameTaken, `value="0 6 * * *">`}, // still declined
		{400, "POST", settings, form("schedule", "often"), cause.BadSchedule, `value="often"`},
		{400, "POST", settings, form("steps", "[{"), cause.BadSteps, "[{</textarea>"},
		{400, "POST", settings, form("start", "nonsense here"), cause.BadAddress, "nonsense here"},
		{400, "POST", "/alerts", form("name", "health"), cause.NoReceiver, `value="health"`},
		{400, "POST", "/collection", form("do", "rename", "name", "one", "new_name", "two"), cause.NameTaken, `name="new_name"`},
		{400, "POST", "/collection", form("do", "collect", "name", " ", "document", id, "note", "mine"), cause.NoName, "mine</textarea>"},
	} {
		page := s.expect(c.status, c.method, c.path, c.body, inRussian...)
		contains(t, technicalText.ReplaceAllString(page, ""), cause.Say("ru", c.cause), c.kept)
		equal(t, c.path+" has technical text", technicalText.MatchString(page), true)
	}
}
