package paging

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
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
	isPlainList := l.page.Page() != nil && l.page.PageType == document.List && l.page.Records == nil
	// A whole site's links are all followed anyway.
	if !isPlainList || !l.pass.Expect.IsList() || len(l.page.Items) == 0 || l.pass.NeedsBrowser(l.page) {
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

// variants returns the addresses beside the rows that vary the list's own or name a period, in sets of one shape.
// Those below the rows come first.
func (l *list) variants() (sets [][]string) {
	p := l.page.Page()
	start, stop := extentOf(p, l.page.Items)
	var below, above []string
	for i := range p.Elements {
		e := &p.Elements[i]
		isBelow := e.Start >= stop && e.Start < stop+claimAfter
		isAbove := e.Stop <= start && e.Stop > start-claimBefore
		isChrome := e.Within&(engine.Chrome|engine.Header) != 0 && e.Within&engine.Pager == 0
		if !isBelow && !isAbove || isChrome || e.Hidden {
			continue
		}
		address := targetOf(p, e)
		if address == "" || l.isOwnOrRow(address) || isRead(labelOf(p, i)) {
			continue
		}
		namesPeriod := periodLabel.MatchString(labelOf(p, i)) && weburl.Host(address) == weburl.Host(p.URL)
		if !namesPeriod && !l.isVariant(address) {
			continue
		}
		if isBelow {
			below = append(below, address)
		} else {
			above = append(above, address)
		}
	}
	for _, address := range slices.Concat(below, above, slices.DeleteFunc(periodOptions(p), l.isOwnOrRow)) {
		at := slices.IndexFunc(sets, func(set []string) bool { return weburl.Shape(set[0]) == weburl.Shape(address) })
		switch {
		case at < 0:
			sets = append(sets, []string{address})
		case !slices.Contains(sets[at], address):
			sets[at] = append(sets[at], address)
		}
	}
	return sets
}

// isRead reports whether the cheaper ways have understood a label: a page's number, a year, or a pager's word.
func isRead(label string) bool {
	isNumber := label != "" && digits.FindString(label) == strings.Trim(label, "[] ")
	return isNumber || yearIn(label) != "" || engine.Look(pagerWords(), label) == "other"
}

func (l *list) isOwnOrRow(address string) bool {
	isRow := slices.ContainsFunc(l.page.Items, func(row document.Item) bool { return row.URL == address })
	return isRow || address == l.page.Response.URL || address == l.Cursor.List
}

// isVariant reports whether an address is the list's own with another query or number, or lies below it.
func (l *list) isVariant(address string) bool {
	base, _ := weburl.Parameters(address)
	listBase, _ := weburl.Parameters(l.Cursor.List)
	isBelow := !weburl.IsRoot(listBase) && strings.HasPrefix(base, strings.TrimSuffix(listBase, "/")+"/")
	return base == listBase || isBelow || countedUp(l.page.Response.URL, address) > 0
}

// targetOf returns where an element leads with no script: a link, or the button of a form that only asks for a page.
func targetOf(p *engine.Page, e *engine.Element) string {
	if e.Tag == atom.A || e.Tag == atom.Area {
		return p.Resolve(engine.Attr(e.Node, "href"))
	}
	if !submits(e) {
		return ""
	}
	form := formOf(e.Node)
	if strings.EqualFold(engine.Attr(form, "method"), "post") {
		return ""
	}
	query := url.Values{}
	for field := range form.Descendants() {
		name := engine.Attr(field, "name")
		switch {
		case name == "":
		case field == e.Node, engine.Attr(field, "type") == "hidden":
			query.Add(name, engine.Attr(field, "value"))
		case isFilledIn(field):
			return ""
		}
	}
	if len(query) == 0 {
		return ""
	}
	action, _, _ := strings.Cut(engine.Attr(form, "action"), "?")
	return p.Resolve(action + "?" + query.Encode())
}

// isFilledIn reports whether a form's field is the visitor's to fill in.
func isFilledIn(field *html.Node) bool {
	return field.DataAtom != atom.Button && engine.Attr(field, "type") != "submit"
}
