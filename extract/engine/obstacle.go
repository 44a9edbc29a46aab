package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

var (
	obstacleCues = []struct {
		obstacle Obstacle
		// A vague cue counts only alone, or beside a word such as "page".
		plain, vague func(string) bool
	}{
		{Challenge, lexicon.Cue("obstacle.challenge"), lexicon.Cue("vague.challenge")},
		{NotFound, lexicon.Cue("obstacle.missing"), lexicon.Cue("vague.missing")},
		{ErrorPage, lexicon.Cue("obstacle.error"), lexicon.Cue("vague.error")},
		{LoginWall, lexicon.Cue("obstacle.login"), lexicon.Cue("vague.login")},
	}
	pageCue     = lexicon.Cue("vague.subject")
	shellCue    = lexicon.Cue("obstacle.shell")
	statusTitle = pattern.New(`(?i)^(?:error |http |ошибка )?(40[0-9]|410|50[0-9])(?: error|错误|页面)?(?:$| ?[-|:_])`)
)

// obstacle recognises a page that stands in for the content. A notice about
// maintenance has the same words as an error page, so a page counts only when
// it is short and has none of a document's or a real list's marks.
func (r *Reading) obstacle() Obstacle {
	p := r.page
	dating := r.Evidence["date"]
	dated := r.Date != "" && dating.Method != "url" && dating.Method != "list" && dating.Confidence >= 0.3
	listed := len(r.Items) > 0 && r.Items[0].Date != "" || r.Next != ""
	size := lexicon.Size(lexicon.Head(r.Text, 2000))
	const longestNotice = 600
	isDatedText := dated && size > 0 && !statusTitle.MatchString(r.Title)
	if size > longestNotice || r.Number != "" || len(r.Attachments) > 0 || isDatedText {
		return ""
	}
	lines := []string{r.Title, p.Title}
	for i, b := range p.Blocks {
		isAllItSays := r.keep[i] && size < 300 || len(p.Text) < 600
		if !listed && b.Linked*2 < b.Size && isAllItSays {
			lines = append(lines, b.Text)
		}
	}
	for _, cue := range obstacleCues {
		for i, line := range lines {
			if says := cue.plain(line) || cue.vague(line) && (len(line) <= 24 || pageCue(line)); !says {
				continue
			}
			// Many sites offer a login on every page; a wall asks for it in its title or has little else.
			hasLittleElse := len(p.Links) < 10 || p.HasPassword && size < 120
			if cue.obstacle != LoginWall || len(r.Items) == 0 && (i == 0 || hasLittleElse) {
				return cue.obstacle
			}
		}
	}
	switch status := statusTitle.FindStringSubmatch(p.Title); {
	case status != nil && (status[1] == "404" || status[1] == "410"):
		return NotFound
	case status != nil:
		return ErrorPage
	case listed || len(r.Items) >= 10 || len(r.Pictures) > 0 || r.Redirect != "":
		return ""
	case p.HasPassword && size < 120 && len(p.Links) < 15 && len(r.Items) == 0:
		return LoginWall
	case len(p.Scripts) == 0 || len(p.Frames) > 0:
		return ""
	case len(p.Text) == 0, len(r.Items) == 0 && size < 100 && slices.ContainsFunc(lines, shellCue), r.hasEmptyMount():
		return Shell
	}
	return ""
}

var mountNames = lexicon.Table("mount")

// hasEmptyMount reports whether the page has no sentence, and an empty element
// that a script would fill. Beside some undated links, only an empty list counts.
func (r *Reading) hasEmptyMount() bool {
	if len(r.Items) == 0 && (len(r.Text) > 100 || strings.ContainsAny(r.Text, ".。")) {
		return false
	}
	for i := range r.page.Elements {
		e := &r.page.Elements[i]
		isEmpty := e.End <= i+1 && e.Stop <= e.Start
		if e.ID == "" || !isEmpty || e.Hidden || e.Within&page.Chrome != 0 {
			continue
		}
		if strings.Contains(strings.ToLower(e.ID), "list") || len(r.Items) == 0 && lexicon.Look(mountNames(), e.ID) != "" {
			return true
		}
	}
	return false
}

// redirectOf reads a meta refresh that leaves at once, or that is all a page has.
func redirectOf(p *page.Page) string {
	delay, target, _ := strings.Cut(strings.Replace(p.FindMeta("refresh").Content, ",", ";", 1), ";")
	seconds, err := strconv.ParseFloat(strings.TrimSpace(delay), 64)
	target = strings.TrimSpace(target)
	if strings.HasPrefix(strings.ToLower(target), "url") {
		target = strings.TrimLeft(target[3:], "= ")
	}
	address := p.Resolve(strings.Trim(target, `'" `))
	if err != nil || address == p.URL || seconds > 1 && len(p.Text) > 600 {
		return ""
	}
	return address
}
