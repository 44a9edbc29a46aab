package paging

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/weburl"
)

// A hole is a further page that seems to end its list, while the list goes on after it. A failing
// database shows an empty page, a cache the page before, and a script that dies half a page.

// pageAfterHole returns the address of the following page if this one is a hole, or "".
// It costs a request, and only where a list ends oddly.
func (l *list) pageAfterHole(ctx context.Context) string {
	if l.pass.Expect != reader.FurtherPage || l.Cursor.Template != nil || !l.endsOddly() {
		return ""
	}
	address := addressAfter(l.pass.Main.Key, l.Cursor)
	if address == "" {
		return ""
	}
	after, err := l.peek(ctx, address)
	if err != nil || after.Response.URL != address || !l.isMoreOfList(after.Items) {
		return ""
	}
	// Past their end, some lists give their last page or their first one again.
	isNew := func(row document.Item) bool { return !l.IsKnown(ctx, row.URL) }
	wasThere := l.Cursor.Page+1 < l.Known.Pages && sumOf(after.Items) != l.Cursor.Previous
	if !wasThere && !slices.ContainsFunc(after.Items, isNew) {
		return ""
	}
	return address
}

func (l *list) endsOddly() bool {
	page := l.page
	if page.Response.URL == l.Cursor.List { // it was sent back to the first page
		return true
	}
	isCut := l.Cursor.Closed && !isClosed(page.Response.Body)
	isRepeat := sumOf(page.Items) == l.Cursor.Previous
	lacksRows := len(page.Items) == 0 || l.Cursor.Newest != "" && reader.Dated(page.Items) == 0
	return l.sheet.Next == nil && (lacksRows || isRepeat || isCut)
}

// isClosed reports whether a page has its closing tag.
func isClosed(body []byte) bool {
	return bytes.Contains(body, []byte("</html>")) || bytes.Contains(body, []byte("</HTML>"))
}

// sumOf stands for some rows, in any order.
func sumOf(rows []document.Item) (sum ident.Key) {
	for _, row := range rows {
		address, _ := weburl.Canonical(row.URL) // a row with no proper address is left out
		sum += ident.KeyOf(address)
	}
	return sum
}

// addressAfter counts up the number in an address that is its page's, or its first row's. It returns "" if there is none.
func addressAfter(address string, cursor frontier.Cursor) string {
	origin := len(weburl.Origin(address))
	for _, at := range slices.Backward(digits.Regexp().FindAllStringIndex(address[origin:], -1)) {
		start, stop := origin+at[0], origin+at[1]
		number, _ := strconv.Atoi(address[start:stop]) // an overlong number counts nothing
		switch number {
		case cursor.Page, cursor.Page + 1:
			return address[:start] + strconv.Itoa(number+1) + address[stop:]
		case cursor.Rows, cursor.Rows + 1:
			return address[:start] + strconv.Itoa(number+cursor.Rows/cursor.Page) + address[stop:]
		}
	}
	return ""
}
