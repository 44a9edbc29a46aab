package fields

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var titleSeparators = [...]string{
	" - ", " – ", " — ", "|", "｜", "_", " :: ", " » ", " « ", " · ", " • ", " / ",
	"--", "——", " > ", " >> ", " // ", " ~ ", " : ", " › ", "│",
}

// TitleParts cuts a title element at the signs that join headline, column and site.
func TitleParts(title string) []Span {
	var parts []Span
	start := 0
	endPart := func(end int) {
		part := title[start:end]
		if strings.TrimSpace(part) == "" {
			return
		}
		trimmedStart := end - len(strings.TrimLeft(part, " "))
		trimmedEnd := start + len(strings.TrimRight(part, " "))
		parts = append(parts, Span{trimmedStart, trimmedEnd})
	}
	for at, r := range title {
		if at < start || lexicon.IsSpelled(r) || lexicon.IsHan(r) {
			continue
		}
		if size := separatorAt(title, at); size > 0 {
			endPart(at)
			start = at + size
		}
	}
	endPart(len(title))
	return parts
}

// separatorAt returns the length of the separator at an offset, or 0.
func separatorAt(title string, at int) int {
	for _, separator := range titleSeparators {
		if strings.HasPrefix(title[at:], separator) {
			return len(separator)
		}
	}
	// Chinese sets no spaces around the dash.
	const firstWide = 0x2e81
	sign, size := utf8.DecodeRuneInString(title[at:])
	before, _ := utf8.DecodeLastRuneInString(title[:at])
	after := lexicon.Initial(title[at+size:])
	isDash := sign == '-' || sign == '－' || sign == '—'
	if isDash && max(before, after) >= firstWide {
		return size
	}
	return 0
}

// Site returns the name that a site gives itself.
func Site(p *page.Page, declared Declared) string {
	site := declared.First("site").Content
	if site != "" && !strings.HasPrefix(site, "http") {
		return site
	}
	parts := TitleParts(p.Title)
	if len(parts) < 2 {
		return ""
	}
	first, last := parts[0].In(p.Title), parts[len(parts)-1].In(p.Title)
	if len(parts) == 2 && siteNameLeads(p, first, last) {
		return first
	}
	if len(last) <= len(p.Title)/2 || isBody(last) {
		return last
	}
	return ""
}

// siteNameLeads reports whether the first of a title's two parts names the site:
// the last is a heading of the page, and the first is none or the one above it.
func siteNameLeads(p *page.Page, first, last string) bool {
	lastAt := headingOf(p, last)
	if lastAt < 0 || NamesBody(last) {
		return false
	}
	firstAt := headingOf(p, first)
	if firstAt >= 0 {
		isBanner := firstAt < min(lastAt, 2)
		return isBanner && len(first) < len(last)
	}
	belowHeader := lastAt > 0 && !p.Inner(lastAt).In(page.Header)
	return belowHeader || !strings.Contains(p.Text, first)
}

// headingOf returns the first main heading, not a link, that reads as text does, or -1.
func headingOf(p *page.Page, text string) int {
	return slices.IndexFunc(p.Blocks, func(b page.Block) bool {
		if b.Text != text || b.Linked > 0 {
			return false
		}
		return b.IsMainHeading() || p.Hinted(b.Inner, 0, page.Title)
	})
}
