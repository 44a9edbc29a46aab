package fields

import (
	"regexp"
	"sync"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/page"
)

var datedURL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:[-/_.](\d\d?)[-/_.](\d\d?)|[-/]?(\d\d)[-/]?(\d\d))(?:\D|$)`)
})

// DateInURL returns the date that an address holds, or "".
func DateInURL(address string) string {
	for _, m := range datedURL().FindAllStringSubmatch(address, -1) {
		if date, ok := Date(m[1] + "-" + m[2] + m[4] + "-" + m[3] + m[5]); ok {
			return date
		}
	}
	return ""
}

// Latest returns the last day up to Now that falls on monthDay (MM-DD), or "".
func (c Calendar) Latest(monthDay string) string {
	for _, year := range [...]time.Time{c.Now, c.Now.AddDate(-1, 0, 0)} {
		if date, ok := Date(year.Format("2006-") + monthDay); ok && date <= c.Now.AddDate(0, 0, 2).Format(time.DateOnly) {
			return date
		}
	}
	return ""
}

// Published finds the day of publication.
func Published(p *page.Page, declared Declared, calendar Calendar, headline int) (string, document.Evidence) {
	for i := max(headline, 0); i < min(headline+6, len(p.Blocks)); i++ {
		if b := &p.Blocks[i]; b.Size < 160 && i != headline {
			if dates := calendar.Find(b.Text); len(dates) > 0 && !dates[0].Inferred {
				return dates[0].ISO, document.Evidence{Method: "byline", XPath: page.XPath(p.Elements[b.Inner].Node), Confidence: 0.8}
			}
		}
	}
	for _, meta := range append(declared["published"], declared["dated"]...) {
		if date, ok := Date(meta.Content); ok {
			return date, document.Evidence{Method: method(meta), XPath: page.XPath(meta.Node), Confidence: 0.8}
		}
	}
	return DateInURL(p.URL), document.Evidence{Method: "url", Confidence: 0.5}
}
