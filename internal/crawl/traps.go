package crawl

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
)

// A site crawl leaves a path of links once it has spent barrenBudget on pages
// that gave nothing. A page that gives a document or new items refills it.
const (
	barrenBudget = 30
	// A calendar's pages lead to one another in all directions, so they cost more.
	calendarCost = 10
	facetCost    = 6

	substanceLetters = 150
	titleLetters     = 6
)

// barrenAt returns what a link from the visited page has spent.
func (r *result) barrenAt(link string) int64 {
	spent := r.Barren
	switch {
	case repeatsItself(link):
		return barrenBudget + 1
	case r.fruitful:
		return 0
	case isCalendar(r.URL) && isCalendar(link):
		return spent + calendarCost
	case strings.Count(link, "&") > strings.Count(r.URL, "&") && strings.Contains(r.URL, "?"):
		return spent + facetCost
	}
	return spent + 1
}

var (
	dateInURL = regexp.MustCompile(`(?i)(?:\b|_)[12]\d{3}(?:[-/_.](?:1[0-2]|0?[1-9])(?:[-/_.][0-3]?\d)?|(?:1[0-2]|0[1-9])(?:[0-3]\d)?)\b|` +
		`\b(?:year|month|week|day|date|anio|ano|mes|semana|dia|fecha|god|y|m|d)[=/]-?\d+\b`)
	calendarWord = regexp.MustCompile(`(?i)calendar|kalendar|rili`)
	// An id or a slug makes a dated URL an article's.
	articleMark = regexp.MustCompile(`\d|(?:[\pL%]+-){2}`)
)

// isCalendar reports whether a URL names a day or month and nothing else.
func isCalendar(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	target := u.RequestURI()
	if calendarWord.MatchString(target) && strings.ContainsAny(target, "0123456789") {
		return true
	}
	dates := dateInURL.FindAllStringIndex(target, -1)
	if len(dates) == 0 {
		return false
	}
	after := strings.TrimSuffix(target[dates[len(dates)-1][1]:], "."+extension(address))
	isSlug := strings.HasPrefix(after, "/") && strings.Trim(strings.TrimSuffix(after, "index"), "/") != ""
	return !isSlug && !articleMark.MatchString(dateInURL.ReplaceAllString(target, ""))
}

// repeatsItself reports whether a path has grown from a relative link that leads back to its own page.
func repeatsItself(address string) bool {
	path, _, _ := strings.Cut(address, "?")
	counts := map[string]int{}
	for segment := range strings.SplitSeq(path, "/") {
		if counts[segment]++; counts[segment] > 3 && letters(segment) != "" {
			return true
		}
	}
	return false
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

func hasSubstance(text string) bool {
	return len(letters(text[:min(len(text), 20*substanceLetters)])) >= substanceLetters
}

func hasTitle(item document.Item) bool {
	return utf8.RuneCountInString(letters(item.Title)) >= titleLetters
}
