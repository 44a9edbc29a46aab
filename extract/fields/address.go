package fields

import (
	"regexp"
	"sync"
	"time"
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
