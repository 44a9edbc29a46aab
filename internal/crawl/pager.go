package crawl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/weburl"
)

var digits = regexp.MustCompile(`\d+`)

// pagesAfter returns, in order, the numbered and "last" links of a pager: those
// that differ from the next page's URL only by one higher number.
func pagesAfter(next string, links []engine.Link) []string {
	shape, numbers := digits.ReplaceAllString(next, "0"), digits.FindAllString(next, -1)
	var later []string
	for _, link := range links {
		// A link with a long text is an item.
		if len(link.Text) > len("последняя") || len(link.URL) < len(shape) {
			continue
		}
		url, err := weburl.Canonical(link.URL)
		if err != nil || digits.ReplaceAllString(url, "0") != shape {
			continue
		}
		differences, higher := 0, false
		for i, text := range digits.FindAllString(url, -1) {
			if text != numbers[i] {
				n, _ := strconv.Atoi(text) // an overlong number counts as the highest
				own, _ := strconv.Atoi(numbers[i])
				differences, higher = differences+1, n > own && (i == len(numbers)-1 || digits.MatchString(link.Text))
			}
		}
		if differences == 1 && higher {
			later = append(later, url)
		}
	}
	slices.SortFunc(later, func(a, b string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
	return slices.Compact(later)
}

// ascending reports whether a list puts its newest items last.
func ascending(items []document.Item) bool {
	trend := 0
	for i := 1; i < len(items); i++ {
		if items[i].Date != "" && items[i-1].Date != "" {
			trend += strings.Compare(items[i].Date, items[i-1].Date)
		}
	}
	return trend > 1 || trend == 1 && len(items) == 2
}
