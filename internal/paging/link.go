package paging

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/weburl"
)

// byLink follows a pager's link, whether it was served or a script has written it.
type byLink struct{}

func (byLink) try(_ context.Context, l *list) (bool, error) {
	if l.page.Next == "" || l.pass.NeedsBrowser(l.page) {
		return false, nil
	}
	// Hanweb's pages show a first group of rows, and link to a second that only their request gives.
	if l.page.Records == nil && engine.MayDeclareRequests(l.page.Response.Body) && l.Cursor.Page == 0 && !l.page.Built {
		return false, nil
	}
	l.followLink()
	return true, nil
}

func (l *list) followLink() {
	next := frontier.NewTask(frontier.ListPage, frontier.FurtherPagePriority, l.page.Next, l.page.Response.URL)
	next.Cursor.Page = l.Cursor.Page + 1
	if address, err := weburl.Canonical(l.page.Next); err == nil {
		next.Cursor.Later = pagesAfter(address, l.page.Links())
	}
	claim := claimOf(l.page)
	next.Cursor.Promised = len(next.Cursor.Later) > 0 || claim.saysMore(l.Cursor.Rows+len(l.page.Items))
	l.sheet.Next = &next
}

// nextInHeader finds the next page in a Link header (RFC 8288), as APIs give it.
var nextInHeader = pattern.New(`<([^>]+)>[^,]*;\s*rel="?next\b`)

func (l *list) followLinkHeader() {
	response := l.page.Response
	match := nextInHeader.FindStringSubmatch(strings.Join(response.Header.Values("Link"), ","))
	if match == nil || len(l.page.Items) == 0 {
		return
	}
	if next, err := weburl.Resolve(response.URL, match[1]); err == nil {
		l.page.Next = next
		l.sheet.Ended, l.sheet.Gap = false, ""
		l.followLink()
	}
}

var digits = pattern.New(`\d+`)

// longestLabel is that of a pager's link. A link with a longer text is a row.
const longestLabel = len("последняя")

// pagesAfter returns, in order, the numbered and "last" links of a pager: those
// that differ from the next page's URL only by one higher number.
func pagesAfter(next string, links []engine.Link) []string {
	shape := digits.ReplaceAllString(next, "0")
	var later []string
	for _, link := range links {
		if len(link.Text) > longestLabel || len(link.URL) < len(shape) {
			continue
		}
		address, err := weburl.Canonical(link.URL)
		if err == nil && digits.ReplaceAllString(address, "0") == shape && isLater(address, next, digits.MatchString(link.Text)) {
			later = append(later, address)
		}
	}
	slices.SortFunc(later, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(later)
}

// isLater compares two addresses of one shape. A number before the last may be a column's, unless the link is numbered.
func isLater(address, next string, isNumbered bool) bool {
	own := digits.FindAllString(next, -1)
	differences, isHigher := 0, false
	for i, text := range digits.FindAllString(address, -1) {
		if text == own[i] {
			continue
		}
		number, _ := strconv.Atoi(text) // an overlong number counts as the highest
		ownNumber, _ := strconv.Atoi(own[i])
		differences++
		isHigher = number > ownNumber && (i == len(own)-1 || isNumbered)
	}
	return differences == 1 && isHigher
}
