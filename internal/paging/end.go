package paging

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
)

// lookOf stands for what a list's pages share besides their rows: their sort of content, and their title without its numbers.
func lookOf(response *raw.Response) ident.Key {
	body := response.Body
	switch {
	case engine.IsData(body):
		return ident.KeyOf("data")
	case !wholePage.Regexp().Match(body[:min(len(body), 1024)]):
		return ident.KeyOf("fragment")
	}
	title := titleElement.Regexp().Find(body)
	return ident.KeyOf(digits.ReplaceAllString(string(title), ""))
}

var (
	wholePage    = pattern.New(`(?i)<(!doctype|html|head)\b`)
	titleElement = pattern.New(`(?is)<title.*?</title>`)
)

// noticeSize is that of a line such as "No more results", by engine.Size.
const noticeSize = 150

// IsTrueEnd reports whether a further page with no rows is how its list ends, rather than a page in its place.
// A true end was not promised any rows, and looks like the page before it.
func IsTrueEnd(page *reader.Page, cursor frontier.Cursor, known frontier.List) bool {
	if cursor.Recheck { // the list may have shrunk
		return true
	}
	if cursor.Template != nil {
		hasAll := known.Expected > 0 && known.Held >= known.Expected
		isBlank := len(bytes.TrimSpace(page.Response.Body)) == 0
		// Many scripts answer with nothing past the last page; but not for a page that was there before.
		wasThere := cursor.Page+1 < known.Pages
		if isBlank {
			return hasAll || cursor.Extra || !wasThere && !known.Lacks(0)
		}
		isError := cursor.Promised && !holdsArray(gjson.ParseBytes(page.Response.Body), envelopeDepth)
		return hasAll || cursor.Extra || lookOf(page.Response) == cursor.Look && !isError
	}
	isLikeTheLast := lookOf(page.Response) == cursor.Look || cursor.Look == 0
	return !cursor.Promised && isLikeTheLast && (page.PageType != document.Detail || engine.Size(page.Text) < noticeSize)
}

// IsAscending reports whether a list puts its newest rows last.
func IsAscending(rows []document.Item) bool {
	trend := 0
	for i := 1; i < len(rows); i++ {
		if rows[i].Date != "" && rows[i-1].Date != "" {
			trend += strings.Compare(rows[i].Date, rows[i-1].Date)
		}
	}
	return trend > 1 || trend == 1 && len(rows) == 2
}

// Progress is what one page has added to what is known of its list.
type Progress struct {
	Cursor frontier.Cursor
	Rows   []document.Item
	// Added counts the rows that the list had not shown before.
	Added int
	// List has those rows counted in.
	List frontier.List
	Walk bool
	// Since is the source's first day, or "".
	Since string
}

// Step is what follows a page that has a next one.
type Step int

// The steps.
const (
	GoOn Step = iota
	// Stop leaves the rest, which is known or not wanted.
	Stop
	// End is that of a pager that goes round in circles.
	End
)

// Some lists give their first page twice, and some their last page for ever.
const maxRepeats = 1

// Decide says whether to go on to the next page, and brings that page's cursor up to date.
func (p Progress) Decide(next *frontier.Cursor) Step {
	next.Previous = sumOf(p.Rows)
	isPastTheKnownEnd := p.Cursor.Page >= p.List.Pages && p.List.Pages > 0
	if next.Previous == p.Cursor.Previous || p.Added == 0 && isPastTheKnownEnd {
		next.Repeats = p.Cursor.Repeats + 1
	}
	isAscending := IsAscending(p.Rows)
	switch {
	case next.Repeats > maxRepeats:
		return End
	case p.Cursor.Page == 0: // old rows pinned to the top may fill it
		return GoOn
	case p.Since != "" && !isAscending && areBefore(p.Rows, p.Since):
		return Stop
	case p.Added > 0, p.Walk, isAscending && !p.Cursor.Recheck, p.Since == "" && p.List.Lacks(0):
		return GoOn
	case next.IsByToken() && next.Page < leastPages: // catching up cannot ask for its deeper pages by themselves
		return GoOn
	}
	return Stop
}

func areBefore(rows []document.Item, day string) bool {
	return !slices.ContainsFunc(rows, func(row document.Item) bool { return row.Date == "" || row.Date >= day })
}
