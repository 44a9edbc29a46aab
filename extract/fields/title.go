package fields

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/page"
)

var titleSeparators = [...]string{" - ", " – ", " — ", "|", "｜", "_", " :: ", " » ", " « ", " · ", " • ", " / ", "--", "——", " > ", " >> ", " // ", " ~ ", " : ", " › ", "│"}

// TitleParts cuts a title element at the signs that join headline, column and site.
func TitleParts(title string) []Span {
	var parts []Span
	start := 0
	cut := func(at, next int) {
		if part := title[start:at]; strings.TrimSpace(part) != "" {
			parts = append(parts, Span{at - len(strings.TrimLeft(part, " ")), start + len(strings.TrimRight(part, " "))})
		}
		start = next
	}
	for at, r := range title {
		if at < start || r > '@' && r < '_' || r > '_' && r < '{' || lexicon.IsHan(r) {
			continue
		}
		if i := slices.IndexFunc(titleSeparators[:], func(sign string) bool { return strings.HasPrefix(title[at:], sign) }); i >= 0 {
			cut(at, at+len(titleSeparators[i]))
		} else if r == '-' || r == '－' || r == '—' {
			// Chinese sets no spaces around the dash.
			before, _ := utf8.DecodeLastRuneInString(title[:at])
			after, _ := utf8.DecodeRuneInString(title[at+utf8.RuneLen(r):])
			if before > 0x2e80 || after > 0x2e80 {
				cut(at, at+utf8.RuneLen(r))
			}
		}
	}
	cut(len(title), len(title))
	return parts
}

// Site returns the name that a site gives itself.
func Site(p *page.Page, declared Declared) string {
	if site := declared.First("site").Content; site != "" && !strings.HasPrefix(site, "http") {
		return site
	}
	if parts := TitleParts(p.Title); len(parts) > 1 {
		if last := parts[len(parts)-1]; last.End-last.Start <= len(p.Title)/2 || isBody(p.Title[last.Start:last.End]) {
			return p.Title[last.Start:last.End]
		}
	}
	return ""
}
