package paging

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/script"
	"github.com/actalib/acta/internal/source"
)

// sign is a reason to believe that a list goes on, on a page that has no link onward.
type sign struct {
	// what is empty when there is none.
	what string
	// isStated is set when the list says so in figures.
	isStated bool
	// showsControl is set when the markup has a control for more, though not in words that are known.
	showsControl    bool
	isYears, isForm bool
}

// signOfMore looks for every pager, control and form that no cheap way has followed.
func (l *list) signOfMore() sign {
	p := l.page.Page()
	// A home page's numbers and arrows turn its pictures, and its boxes only repeat its columns.
	isHome := l.page.PageType == document.Home && l.pass.Source.Scope != source.ScopeList
	if p == nil || isHome {
		return sign{}
	}
	if l.pass.Expect == reader.FirstPage && reader.Dated(l.page.Items) == 0 && l.page.Date == "" && hasSearchForm(p, 0) {
		return sign{what: "the rows come only when a search form is sent", isForm: true}
	}
	if len(l.page.Items) == 0 {
		return sign{}
	}
	found := l.signOfPages(p)
	if l.hidesYears() {
		found.what = cmp.Or(found.what, "earlier years are behind a choice of year")
		found.isYears = true
	}
	return found
}

func (l *list) signOfPages(p *engine.Page) sign {
	stated, pager := claimOf(l.page), pagerOf(p, l.page.Items)
	// A page that a site's link has led to may be any of its list's, if its pager has links at all.
	isFirst := l.Cursor.Page == 0 && !l.Cursor.Follows && !pager.hasLinks
	knowsItsPlace := isFirst || stated.page > 0 && stated.pages > 0 || stated.upto > 0
	rows := l.Cursor.Rows + len(l.page.Items)
	scripts := l.page.Scripts
	choice, _ := nextOption(p, 1)
	switch {
	case stated.saysLast(rows):
		return sign{}
	case knowsItsPlace && stated.saysMore(rows), isFirst && stated.pages > 1:
		return sign{what: stated.String(), isStated: true}
	case l.Cursor.InBrowser && !l.page.Built:
		return sign{what: "a script writes the pager"}
	case pager.hasHigherNumber:
		return sign{what: "the pager's numbers are worked by a script", isStated: true}
	case pager.hasButton:
		return sign{what: "the next page comes only when a form is sent"}
	case pager.hasLinks && !pager.hasHandler, pager.hasNumbers:
		return sign{}
	case isFirst && pager.hasBareNumbers && scripts.Unknown:
		return sign{what: "the pager's numbers are worked by a script"}
	case isFirst && (pager.holdsAddress || pager.hasWordlessPair) && scripts.Unknown:
		return sign{what: "the control for more rows is worked by a script", showsControl: true}
	case isFirst && pager.isNamedOnward, isFirst && pager.hasUnknownButton && appendsReplies(p):
		return sign{what: "the control for more rows is worked by a script", showsControl: true}
	case isFirst && choice != nil:
		return sign{what: "the choice of page is worked by a script"}
	case pager.offersMore && script.Present(l.page.Response.Body):
		return sign{what: "the control for more rows is worked by a script"}
	case scripts.Control, pager.hasHandler && (scripts.Unknown || scripts.Requests):
		return sign{what: "the control for more rows is worked by a script"}
	case isFirst && scripts.Unknown && script.MayPage(l.page.Response.Body) && !pager.isShown:
		return sign{what: "a script writes the pager"}
	case len(scripts.Problems) > 0 && !pager.isShown:
		return sign{what: "a script that may write the pager had to be stopped"}
	case isFirst && loadsOnScroll(p):
		return sign{what: "more rows are loaded by scrolling"}
	}
	return sign{}
}

// showsWayOn reports whether a page's pager, as served, has anything after this page.
func showsWayOn(page *reader.Page) bool {
	if page.Page() == nil {
		return false
	}
	pager := pagerOf(page.Page(), page.Items)
	mayBeWritten := !pager.isShown && script.Present(page.Response.Body)
	return page.Next != "" || pager.hasHandler || pager.hasHigherNumber || mayBeWritten
}

// mayHideMore reports whether a source's own list is worth one look in the browser, though it shows no sign of more:
// it has no pager at all, and scripts whose effect is not known.
func (l *list) mayHideMore() bool {
	p, scripts := l.page.Page(), l.page.Scripts
	if p == nil || l.pass.Expect != reader.FirstPage || l.Cursor.Depth > 0 || l.page.PageType != document.List {
		return false
	}
	pager := pagerOf(p, l.page.Items)
	hasPager := pager.hasLinks || pager.hasNumbers || claimOf(l.page).saysLast(len(l.page.Items))
	return !hasPager && (scripts.Unknown || scripts.Requests)
}

var (
	watchesScrolling = pattern.New(`\bscroll['"(]|onscroll|IntersectionObserver`)
	asksForMore      = pattern.New(`\bfetch\(|\.ajax\(|\$\.(?:get|post)|XMLHttpRequest|axios`)
	appendsMarkup    = pattern.New(`insertAdjacentHTML|\.append(?:Child|To)?\(|innerHTML\s*\+=`)
	countsUp         = pattern.New(`(?i)\b(?:p|n|pn|\w*pag\w*|offset|start)\s*(?:\+\+|\+=)|\+\+\s*(?:p|n|pn|\w*pag\w*)\b`)
)

// loadsOnScroll reports whether one script both watches the scrolling and asks a server.
func loadsOnScroll(p *engine.Page) bool {
	for source := range inlineScripts(p) {
		if watchesScrolling.MatchString(source) && asksForMore.MatchString(source) {
			return true
		}
	}
	return false
}

// appendsReplies reports whether one script counts pages, asks a server and adds to the page.
func appendsReplies(p *engine.Page) bool {
	for source := range inlineScripts(p) {
		if asksForMore.MatchString(source) && appendsMarkup.MatchString(source) && countsUp.MatchString(source) {
			return true
		}
	}
	return false
}

// hasSearchForm reports whether a page's content, unlike its header, has a button that searches, from some place in its text on.
func hasSearchForm(p *engine.Page, from int) bool {
	for node := range p.Root.Descendants() {
		if node.DataAtom != atom.Button && node.DataAtom != atom.Input {
			continue
		}
		label := cmp.Or(engine.NodeText(node), engine.Attr(node, "value"))
		if engine.Look(searchWords(), label) == "" {
			continue
		}
		if around := elementAround(p, node); isContent(around) && around.Stop >= from {
			return true
		}
	}
	return false
}

// elementAround returns the nearest of a node's ancestors that the page lays out.
func elementAround(p *engine.Page, node *html.Node) *engine.Element {
	for above := range node.Ancestors() {
		if at := slices.IndexFunc(p.Elements, func(e engine.Element) bool { return e.Node == above }); at >= 0 {
			return &p.Elements[at]
		}
	}
	return &p.Elements[0]
}
