package paging

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/weburl"
)

// This file chooses the addresses that are worth a trial.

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
