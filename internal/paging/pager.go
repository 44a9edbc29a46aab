package paging

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// pager is what stands below a list's rows.
type pager struct {
	// isShown is set when there are a pager's words or numbers, and hasLinks when some lead to other pages.
	isShown, hasLinks bool
	// hasNumbers is set when pages are numbered, and hasHigherNumber when one after this page's has no address.
	hasNumbers, hasHigherNumber bool
	// hasHandler is set when a "next" control, or a picture in its place, calls a script.
	hasHandler bool
	// hasButton is set when "next" sends a form, and offersMore when words that are no link offer more rows.
	hasButton, offersMore bool
	// hasUnknownButton is set for a control just below the rows that is no link, and whose words are not a pager's.
	hasUnknownButton bool
	// isNamedOnward is set when the markup calls such a control next, older or previous.
	isNamedOnward bool
	// holdsAddress is set when an element keeps a further page's address for a script.
	holdsAddress bool
	// hasBareNumbers is set when 1, 2, 3 stand in elements that only a script could make controls of.
	hasBareNumbers bool
	// hasWordlessPair is set for two buttons with no words, of which only the one for going back is disabled.
	hasWordlessPair bool
}

var (
	pagerWords  = engine.Table("pager")
	searchWords = engine.Table("search")
	nextArrows  = engine.Words("arrow.next")
	farArrows   = engine.Words("arrow.far")
)

// Distances from a list's rows, in bytes of text.
const (
	// pagerReach is how far below them a "next" control is still the list's: rows may be whole posts.
	pagerReach = 6000
	// numbersAbove is how far above them its numbers may stand.
	numbersAbove = 60
)

// pagerOf reads the controls below a list, and those anywhere whose markup calls them a pager.
func pagerOf(p *engine.Page, rows []document.Item) (found pager) {
	start, stop := extentOf(p, rows)
	var numbers numberRow
	for i := range p.Elements {
		e := &p.Elements[i]
		isMarked := e.Within&engine.Pager != 0
		isBelow := e.Start >= stop && e.Start < stop+pagerReach && e.Within&(engine.Footer|engine.Menu) == 0
		isAbove := e.Stop <= start && e.Stop > start-numbersAbove && e.Within&(engine.Chrome|engine.Header) == 0
		isInReach := isMarked || isBelow || isAbove
		if e.Hidden || !isInReach || isInSlideshow(p, i) {
			continue
		}
		isClose := isMarked || isBelow && e.Start < stop+claimAfter
		if isClose {
			found.holdsAddress = found.holdsAddress || holdsAddress(e)
			found.hasBareNumbers = found.hasBareNumbers || hasBareNumbers(p, i)
			found.hasWordlessPair = found.hasWordlessPair || opensWordlessPair(p, i)
		}
		found.offersMore = found.offersMore || isBelow && e.Start < stop+claimBefore && offersMore(p, i)
		if !isControl(e) || !isMarked && isVote(p, e) {
			continue
		}
		label := labelOf(p, i)
		href := engine.Attr(e.Node, "href")
		leads := engine.Navigates(href) && p.Resolve(href) != p.URL
		word := engine.Look(pagerWords(), label)
		isArrow := isClose && (slices.Contains(nextArrows(), label) || slices.Contains(farArrows(), label))
		isPicture := isMarked && label == "" && hasPicture(p, i)
		switch {
		case numbers.add(p, e, label, leads):
			found.hasLinks = found.hasLinks || leads
			found.isShown = true
		case !isMarked && !isBelow: // above the rows, only numbers count
		case word == "next", word == "load", isArrow, isPicture:
			found.hasHandler = found.hasHandler || !leads && hasHandler(e) && !isDisabled(p, e)
			found.hasButton = found.hasButton || isClose && submits(e) && !isDisabled(p, e)
			found.isShown = found.isShown || isClose && !isPicture
		case word == "other" && isClose:
			found.hasLinks = found.hasLinks || leads && isMarked
			found.isShown = true
		case isClose && !leads && !isDisabled(p, e):
			found.hasUnknownButton = true
			found.isNamedOnward = found.isNamedOnward || isNamedOnward(p, i)
			found.hasButton = found.hasButton || submits(e) && asksForPage(formOf(e.Node))
		}
	}
	if numbers.isFollowed {
		numbers.current = numbers.last + 1
	}
	found.hasNumbers = numbers.last > 0
	found.hasHigherNumber = numbers.highestDead > max(numbers.current, 1)
	return found
}

func labelOf(p *engine.Page, element int) string {
	node := p.Elements[element].Node
	return cmp.Or(p.TextOf(element), engine.Attr(node, "aria-label"), engine.Attr(node, "value"), engine.Attr(node, "title"), engine.Attr(node, "alt"))
}

const numberSeparators = " \n|,[]()·"

// numberRow follows a pager's numbers from left to right.
type numberRow struct {
	last int
	// isFollowed is set when the next number stands after the last control, as plain text.
	isFollowed bool
	// current is the page's own, if that shows. highestDead is the highest that can be pressed and has no address.
	current, highestDead int
}

// add takes a control in if it is the row's next number, and reports whether it is.
func (r *numberRow) add(p *engine.Page, e *engine.Element, label string, leads bool) bool {
	number, err := strconv.Atoi(strings.Trim(label, "[] "))
	if err != nil || number < 1 || yearIn(label) != "" {
		return false
	}
	// The page's own number is often plain text.
	before := strings.TrimRight(engine.Tail(p.Text[:e.Start], 16), numberSeparators)
	followsText := number > 1 && strings.HasSuffix(before, strconv.Itoa(number-1))
	after := strings.TrimLeft(engine.Head(p.Text[e.Stop:], 16), numberSeparators)
	opensRow := number == 1 && strings.HasPrefix(after, "2")
	isButton := e.Tag == atom.Input && number == r.last+1 // its label is no part of the text
	if !followsText && !opensRow && !isButton && e.Within&engine.Pager == 0 {
		return false
	}
	if followsText && r.last != number-1 {
		r.current = number - 1
	}
	r.isFollowed = strings.HasPrefix(after, strconv.Itoa(number+1))
	r.last = number
	leadsHere := engine.Navigates(engine.Attr(e.Node, "href")) && !leads
	isOwn := leadsHere || isMarkedCurrent(p, e) || isButton && isDisabled(p, e)
	if isOwn {
		r.current = number
	} else if !leads && !isDisabled(p, e) {
		r.highestDead = max(r.highestDead, number)
	}
	return true
}

func isControl(e *engine.Element) bool {
	isScripted := engine.Attr(e.Node, "onclick") != "" || engine.Attr(e.Node, "data-page") != ""
	return isScripted || e.Tag == atom.A || e.Tag == atom.Button || e.Tag == atom.Input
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

// submits reports whether a control sends its form with no script.
func submits(e *engine.Element) bool {
	kind := engine.Attr(e.Node, "type")
	isSubmit := kind == "submit" || kind == "image" || kind == "" && e.Tag == atom.Button
	return isSubmit && formOf(e.Node) != nil
}

// formOf returns the form around a field, or nil.
func formOf(field *html.Node) *html.Node {
	for above := range field.Ancestors() {
		if above.DataAtom == atom.Form {
			return above
		}
	}
	return nil
}

var loadWords = engine.Words("pager.load")

// offersMore reports whether a short label that is no link begins as "load more" does.
func offersMore(p *engine.Page, element int) bool {
	const longest = 60
	e := &p.Elements[element]
	isLink := engine.Navigates(engine.Attr(e.Node, "href")) || engine.Navigates(engine.Attr(p.Elements[e.Parent].Node, "href"))
	if e.End > element+1 || e.Stop-e.Start > longest || isLink || isDisabled(p, e) {
		return false
	}
	label := engine.Fold(p.TextOf(element))
	return slices.ContainsFunc(loadWords(), func(words string) bool { return strings.HasPrefix(label, engine.Fold(words)) })
}

func hasPicture(p *engine.Page, element int) bool {
	e := &p.Elements[element]
	return slices.ContainsFunc(p.Elements[element:e.End], func(inner engine.Element) bool { return inner.Tag == atom.Img || inner.Tag == atom.I })
}
