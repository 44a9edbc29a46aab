package fields

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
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
		if at < start || r > '@' && r < '_' || r > '_' && r < '{' || r > '»' && lexicon.IsSpelled(r) || lexicon.IsHan(r) {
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
		// The site comes first when the last part is a heading of the page, and the first is none or the one above it.
		first, last := p.Title[parts[0].Start:parts[0].End], p.Title[parts[len(parts)-1].Start:parts[len(parts)-1].End]
		if at, firstAt := headingOf(p, last), headingOf(p, first); len(parts) == 2 && at >= 0 && (firstAt < 0 && (at > 0 && p.Elements[p.Blocks[at].Inner].Within&page.Header == 0 || !strings.Contains(p.Text, first)) || firstAt >= 0 && firstAt < min(at, 2) && len(first) < len(last)) && !NamesBody(last) {
			return first
		}
		if len(last) <= len(p.Title)/2 || isBody(last) {
			return last
		}
	}
	return ""
}

// headingOf returns the first main heading, not a link, that reads as text does, or -1.
func headingOf(p *page.Page, text string) int {
	return slices.IndexFunc(p.Blocks, func(b page.Block) bool {
		return b.Text == text && b.Linked == 0 && (b.Heading == 1 || b.Heading == 2 || p.Elements[b.Inner].Hints&page.Title != 0)
	})
}
