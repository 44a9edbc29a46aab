package paging

import (
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/weburl"
)

// byTrial follows a link whose words are not known, such as "Hurrengoa", "Archive" or a month's name.
// It loads the links beside the rows that vary the list's own address, and sees whether they show more of the list.
type byTrial struct{}

const (
	// maxTrials is how many sets of like links are tried on one page.
	maxTrials = 3
	// A pager has up to pagerLinks links of one shape, back and forward. More make an index, such as one of months.
	pagerLinks = 2
)

func (byTrial) try(ctx context.Context, l *list) (bool, error) {
	// A whole site's links are all followed anyway.
	if !isPlainList(l.page) || !l.pass.Expect.IsList() || len(l.page.Items) == 0 || l.pass.NeedsBrowser(l.page) {
		return false, nil
	}
	sets := l.variants()
	for _, set := range sets[:min(len(sets), maxTrials)] {
		if len(set) <= pagerLinks {
			l.page.Next = l.nextAmong(ctx, set)
		}
		if l.page.Next != "" {
			l.followLink()
			return true, nil
		}
		if len(set) > pagerLinks && l.Cursor.Depth == 0 && l.isIndex(ctx, set) {
			l.sheet.Branches = append(l.sheet.Branches, set...)
		}
	}
	return false, ctx.Err()
}

// nextAmong returns the address whose rows come straight after this page's, or "".
func (l *list) nextAmong(ctx context.Context, addresses []string) (next string) {
	newest := ""
	for _, address := range addresses {
		isCounted := countedUp(l.page.Response.URL, address) > 0
		other, err := l.peek(ctx, address)
		if err != nil && isCounted && fetch.MayPass(err) { // as the next page, it is reported and tried again
			return address
		}
		if err != nil || !l.isMoreOfList(other.Items) {
			continue
		}
		isUndatedPage := reader.Dated(l.page.Items) == 0 && isCounted && lookOf(other.Response) == lookOf(l.page.Response)
		if isUndatedPage {
			return address
		}
		if continues(l.page.Items, other.Items) && other.Items[0].Date >= newest {
			next, newest = address, other.Items[0].Date
		}
	}
	return next
}

// isIndex reports whether some links divide the list into parts that its own pages do not show, as months or initials do.
func (l *list) isIndex(ctx context.Context, addresses []string) bool {
	if l.IsKnown(ctx, addresses[len(addresses)-1]) {
		return true
	}
	isNew := func(row document.Item) bool { return !l.IsKnown(ctx, row.URL) }
	// One end of an index may be the part that is shown.
	for _, address := range []string{addresses[len(addresses)-1], addresses[0]} {
		other, err := l.peek(ctx, address)
		if err != nil || !l.isMoreOfList(other.Items) || !slices.ContainsFunc(other.Items, isNew) {
			continue
		}
		// Another column has the same shape of address, but its own title, and rows of the same days.
		isPart := addsParameter(l.Cursor.List, address) && lookOf(other.Response) == lookOf(l.page.Response)
		if isPart || continues(l.page.Items, other.Items) {
			return true
		}
	}
	return false
}

// peek reads another page as a further one of this list, and keeps nothing of it.
func (l *list) peek(ctx context.Context, address string) (*reader.Page, error) {
	page, err := l.pass.Peek(ctx, raw.Request{URL: address, From: l.page.Response.URL})
	if err == nil {
		page.Items = furtherRows(page, l.rowShape())
	}
	return page, err
}

// isMoreOfList reports whether some rows are like this page's, and mostly others.
func (l *list) isMoreOfList(rows []document.Item) bool {
	repeated := 0
	for _, row := range rows {
		isSame := func(own document.Item) bool {
			return own.URL == row.URL || own.Title == row.Title && own.Date == row.Date
		}
		if slices.ContainsFunc(l.page.Items, isSame) {
			repeated++
		}
	}
	return areAlike(rows, l.rowShape()) && 2*repeated < len(rows)
}

// continues reports whether some rows take up the dates where a page's end.
func continues(page, rows []document.Item) bool {
	end, start := page[len(page)-1].Date, rows[0].Date
	switch {
	case end == "" || start == "":
		return false
	case IsAscending(page):
		return start >= end
	}
	return start <= end && !IsAscending(rows)
}

func addsParameter(list, address string) bool {
	base, parameters := weburl.Parameters(list)
	otherBase, others := weburl.Parameters(address)
	isLacking := func(parameter string) bool { return !slices.Contains(others, parameter) }
	return base == otherBase && len(others) > len(parameters) && !slices.ContainsFunc(parameters, isLacking)
}
