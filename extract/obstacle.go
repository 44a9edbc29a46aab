package extract

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
)

var (
	obstacleCues = []struct {
		obstacle Obstacle
		in       func(string) bool
	}{
		{Challenge, lexicon.Cue("obstacle.challenge")},
		{NotFound, lexicon.Cue("obstacle.missing")},
		{ErrorPage, lexicon.Cue("obstacle.error")},
		{LoginWall, lexicon.Cue("obstacle.login")},
	}
	shellCue    = lexicon.Cue("obstacle.shell")
	statusTitle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:error |http |ошибка )?(40[0-9]|410|50[0-9])(?: error|错误|页面)?(?:$| ?[-|:_])`)
	})
)

// obstacle recognises a page that stands in for the content. A notice about
// maintenance has the same words as an error page, so a page counts only when
// it is short and has none of a document's marks.
func (r *Result) obstacle() Obstacle {
	p := r.page
	text := r.Text
	if len(p.Text) < 600 {
		text = p.Text
	}
	size := lexicon.Size(text)
	shownDate := r.Date != "" && r.Evidence["date"].Method != "url" && r.Evidence["date"].Method != "list" && r.Evidence["date"].Confidence >= 0.3
	if size > 600 || r.Number != "" || len(r.Attachments) > 0 || r.Next != "" || shownDate && size > 0 && !statusTitle().MatchString(r.Title) {
		return ""
	}
	said := strings.ToLower(r.Title + "\n" + p.Title)
	if len(r.Items) < 3 && size < 300 {
		said += "\n" + strings.ToLower(text)
	} else if lexicon.Size(r.Title) > 40 || len(r.Items) > 0 && r.Items[0].Date != "" && lexicon.Size(r.Title) > 24 {
		return ""
	}
	for _, cue := range obstacleCues {
		// Many sites offer a login on every page; a wall asks for it in its title or has little else.
		if cue.in(said) && (cue.obstacle != LoginWall || len(r.Items) == 0 && (p.HasPassword || len(p.Links) < 10 || cue.in(r.Title))) {
			return cue.obstacle
		}
	}
	switch status := statusTitle().FindStringSubmatch(strings.ToLower(p.Title)); {
	case status != nil && (status[1] == "404" || status[1] == "410"):
		return NotFound
	case status != nil:
		return ErrorPage
	case len(r.Items) > 0 || len(r.Pictures) > 0 || r.Redirect != "":
		return ""
	case p.HasPassword && size < 120 && len(p.Links) < 15:
		return LoginWall
	case len(p.Scripts) > 0 && len(p.Frames) == 0 && (len(p.Text) == 0 || lexicon.Size(r.Text) < 100 && (shellCue(text) || hasEmptyMount(p))):
		return Shell
	}
	return ""
}

var mountNames = lexicon.Table("mount")

// hasEmptyMount reports whether the element that a script would fill is empty.
func hasEmptyMount(p *page.Page) bool {
	for i := range p.Elements {
		if e := &p.Elements[i]; e.ID != "" && e.End == i+1 && e.Stop == e.Start && lexicon.Look(mountNames(), e.ID) != "" {
			return true
		}
	}
	return false
}

// redirectOf reads a meta refresh that leaves at once, or that is all a page has.
func redirectOf(p *page.Page) string {
	delay, target, _ := strings.Cut(strings.Replace(p.FindMeta("refresh").Content, ",", ";", 1), ";")
	seconds, err := strconv.ParseFloat(strings.TrimSpace(delay), 64)
	if target = strings.TrimSpace(target); strings.HasPrefix(strings.ToLower(target), "url") {
		target = strings.TrimLeft(target[3:], "= ")
	}
	address := p.Resolve(strings.Trim(target, `'" `))
	if err != nil || address == p.URL || seconds > 1 && len(p.Text) > 600 {
		return ""
	}
	return address
}
