package paging

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/script"
)

// sign is a reason to believe that a list goes on, on a page that has no link onward.
type sign struct {
	// what is empty when there is none.
	what string
	// isStated is set when the list says so in figures.
	isStated        bool
	isYears, isForm bool
}

// signOfMore looks for every pager, control and form that no cheap way has followed.
func (l *list) signOfMore() sign {
	p := l.page.Page()
	if p == nil || l.page.PageType == document.Home {
		return sign{}
	}
	if l.pass.Expect == reader.FirstPage && reader.Dated(l.page.Items) == 0 && l.page.Date == "" && hasSearchForm(p) {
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
	isFirst := l.Cursor.Page == 0 && !pager.hasLinks
	knowsItsPlace := isFirst || stated.page > 0 && stated.pages > 0 || stated.upto > 0
	rows := l.Cursor.Rows + len(l.page.Items)
	scripts := l.page.Scripts
	switch {
	case stated.saysLast(rows):
		return sign{}
	case knowsItsPlace && stated.saysMore(rows), isFirst && stated.pages > 1:
		return sign{what: stated.String(), isStated: true}
	case l.Cursor.InBrowser && !l.page.Built:
		return sign{what: "a script writes the pager"}
	case pager.hasHigherNumber:
		return sign{what: "the pager's numbers are worked by a script", isStated: true}
	case pager.hasLinks && !pager.hasHandler, pager.hasNumbers:
		return sign{}
	case scripts.Control, pager.hasHandler && (scripts.Unknown || scripts.Requests):
		return sign{what: "the control for more rows is worked by a script"}
	case isFirst && scripts.Unknown && script.MayPage(l.page.Response.Body) && !pager.isShown:
		return sign{what: "a script writes the pager"}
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
	return page.Next != "" || pager.hasHandler || pager.hasHigherNumber || !pager.isShown && script.Present(page.Response.Body)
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

// pager is what stands below a list's rows.
type pager struct {
	// isShown is set when there are a pager's words or numbers, and hasLinks when some lead to other pages.
	isShown, hasLinks bool
	// hasNumbers is set when pages are numbered, and hasHigherNumber when one after this page's has no address.
	hasNumbers, hasHigherNumber bool
	// hasHandler is set when a "next" control, or a picture in its place, calls a script.
	hasHandler bool
}

var (
	pagerWords  = engine.Table("pager")
	searchWords = engine.Table("search")
	nextArrows  = engine.Words("arrow.next")
)

// pagerOf reads the controls within claimAfter of a list's last row.
func pagerOf(p *engine.Page, rows []document.Item) (found pager) {
	_, stop := extentOf(p, rows)
	// The numbers in a row end with highest; current is the highest that is no control, or is marked as the page's own.
	previous, current, highestDead := 0, 0, 0
	for i := range p.Elements {
		e := &p.Elements[i]
		isBelow := e.Start >= stop && e.Start < stop+claimAfter
		if !isBelow || e.Hidden || e.Within&engine.Footer != 0 && e.Within&engine.Pager == 0 || !isControl(e) {
			continue
		}
		label := cmp.Or(p.TextOf(i), engine.Attr(e.Node, "value"), engine.Attr(e.Node, "title"), engine.Attr(e.Node, "alt"))
		href := engine.Attr(e.Node, "href")
		leads := engine.Navigates(href) && p.Resolve(href) != p.URL
		number, err := strconv.Atoi(strings.Trim(label, "[] "))
		word := engine.Look(pagerWords(), label)
		switch {
		case err == nil && number > 0 && yearIn(label) == "" && (number == previous+1 || previous == 0 && followsNumber(p, e, number)):
			previous = number
			found.hasNumbers = found.hasNumbers || number > 1 || e.Within&engine.Pager != 0
			if engine.Navigates(href) && !leads || isMarkedCurrent(p, e) {
				current = number
			} else if !leads && !isDisabled(p, e) {
				highestDead = number
			}
		case word == "next", word == "load", slices.Contains(nextArrows(), label), label == "" && hasPicture(p, i):
			found.hasHandler = found.hasHandler || !leads && hasHandler(e) && !isDisabled(p, e) && (label != "" || e.Within&engine.Pager != 0)
			if label == "" {
				continue
			}
		case word == "":
			continue
		}
		found.isShown = true
		found.hasLinks = found.hasLinks || leads && (word == "" || e.Within&engine.Pager != 0 || found.hasNumbers)
	}
	found.hasHigherNumber = highestDead > max(current, 1) && !found.hasLinks || highestDead > current && current > 0
	return found
}

func isControl(e *engine.Element) bool {
	return e.Tag == atom.A || e.Tag == atom.Button || e.Tag == atom.Input || engine.Attr(e.Node, "onclick") != "" || engine.Attr(e.Node, "data-page") != ""
}

// followsNumber reports whether a number begins a pager, or comes straight after the one before it.
func followsNumber(p *engine.Page, e *engine.Element, number int) bool {
	before := strings.TrimRight(engine.Tail(p.Text[:e.Start], 16), " \n|,[]()·")
	return number <= 2 || strings.HasSuffix(before, strconv.Itoa(number-1))
}

var currentMarks = engine.Words("current")

func isMarkedCurrent(p *engine.Page, e *engine.Element) bool {
	marks := strings.ToLower(e.Class + " " + p.Elements[e.Parent].Class)
	return engine.Attr(e.Node, "aria-current") != "" || slices.ContainsFunc(currentMarks(), func(mark string) bool { return strings.Contains(marks, mark) })
}

func isDisabled(p *engine.Page, e *engine.Element) bool {
	hasAttribute := slices.ContainsFunc(e.Node.Attr, func(a html.Attribute) bool { return a.Key == "disabled" })
	return hasAttribute || strings.Contains(strings.ToLower(e.Class+p.Elements[e.Parent].Class), "disabled")
}

// hasHandler reports whether an element calls a function, or posts a form.
func hasHandler(e *engine.Element) bool {
	code := strings.NewReplacer("void(", "", "alert(", "").Replace(engine.Attr(e.Node, "onclick") + engine.Attr(e.Node, "href"))
	kind := engine.Attr(e.Node, "type")
	return strings.Contains(code, "(") || kind == "submit" || kind == "image"
}

func hasPicture(p *engine.Page, element int) bool {
	e := &p.Elements[element]
	return slices.ContainsFunc(p.Elements[element:e.End], func(inner engine.Element) bool { return inner.Tag == atom.Img || inner.Tag == atom.I })
}

var (
	watchesScrolling = regexp.MustCompile(`\bscroll['"(]|onscroll|IntersectionObserver`)
	asksForMore      = regexp.MustCompile(`\bfetch\(|\.ajax\(|\$\.(?:get|post)|XMLHttpRequest|axios`)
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

// hasSearchForm reports whether a page's content, unlike its header, has a button that searches.
func hasSearchForm(p *engine.Page) bool {
	for node := range p.Root.Descendants() {
		if node.DataAtom != atom.Button && node.DataAtom != atom.Input {
			continue
		}
		label := cmp.Or(engine.NodeText(node), engine.Attr(node, "value"))
		if engine.Look(searchWords(), label) != "" && !isInChrome(p, node) {
			return true
		}
	}
	return false
}

func isInChrome(p *engine.Page, node *html.Node) bool {
	for above := range node.Ancestors() {
		if at := slices.IndexFunc(p.Elements, func(e engine.Element) bool { return e.Node == above }); at >= 0 {
			return p.Elements[at].Hidden || p.Elements[at].Within&(engine.Chrome|engine.Header) != 0
		}
	}
	return false
}
