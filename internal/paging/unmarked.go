package paging

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/weburl"
)

// This file finds the pagers that have no known words, or no links or handlers in the markup.

var pagedAddress = engine.Pattern("paged")

// holdsAddress reports whether an attribute of a script's own, such as data-next, has the address of a numbered page.
func holdsAddress(e *engine.Element) bool {
	if engine.Navigates(engine.Attr(e.Node, "href")) {
		return false
	}
	return slices.ContainsFunc(e.Node.Attr, func(a html.Attribute) bool {
		isScripts := strings.Contains(a.Key, "-") && !strings.Contains(a.Key, "src")
		isAddress := strings.ContainsAny(a.Val, "/?") && !strings.ContainsAny(a.Val, " {")
		return isScripts && isAddress && pagedAddress.MatchString(a.Val) && !firstPage.MatchString(a.Val)
	})
}

var firstPage = pattern.New(`\D[01]/?$`)

// hasBareNumbers reports whether an element's children are 1, 2, 3 and so on, with the first as the page's own, and none a control.
func hasBareNumbers(p *engine.Page, element int) bool {
	if p.Elements[element].Links() > 0 || !strings.HasPrefix(p.TextOf(element), "1") {
		return false
	}
	count := 0
	for child := range p.Children(element) {
		e := &p.Elements[child]
		isLaterCurrent := count > 0 && isMarkedCurrent(p, e)
		if p.TextOf(child) != strconv.Itoa(count+1) {
			break
		}
		if isControl(e) || isLaterCurrent || e.Tag == atom.Td || e.Tag == atom.Option {
			return false
		}
		count++
	}
	return count > 1
}

// opensWordlessPair reports whether an element is a disabled button with no words, before another that is not disabled.
func opensWordlessPair(p *engine.Page, element int) bool {
	isWordless := func(i int) bool { return p.Elements[i].Tag == atom.Button && p.TextOf(i) == "" }
	back := &p.Elements[element]
	if !isWordless(element) || !isDisabled(p, back) || back.End == len(p.Elements) {
		return false
	}
	return isWordless(back.End) && !isDisabled(p, &p.Elements[back.End])
}

var slideshowName = pattern.New(`(?i)slide|carousel|swiper|slick`)

// isInSlideshow reports whether an element, or one just around it, is named as a show of pictures. Its numbers turn no pages.
func isInSlideshow(p *engine.Page, element int) bool {
	const reach = 3
	for range reach {
		e := &p.Elements[element]
		if e.Class != "" && slideshowName.MatchString(e.Class) {
			return true
		}
		element = e.Parent
	}
	return false
}

var counterName = pattern.New(`(?i)^(?:p|pn|pg|offset|start|(?:next_?)?pag(?:e|ina)(?:_?(?:no|num|index))?)$`)

// asksForPage reports whether a form has nothing to fill in, and sends the number of a further page or row.
func asksForPage(form *html.Node) (asks bool) {
	for field := range form.Descendants() {
		name := engine.Attr(field, "name")
		switch {
		case name == "":
		case engine.Attr(field, "type") == "hidden":
			number, _ := strconv.Atoi(engine.Attr(field, "value")) // anything else counts nothing
			asks = asks || number > 1 && counterName.MatchString(name)
		case isFilledIn(field):
			return false
		}
	}
	return asks
}

// onwardName has "previous" too: on a list's first page, that can only mean older rows.
var onwardName = pattern.New(`(?i)\b(?:next|older|previous)\b`)

// isNamedOnward reports whether a control with words calls a script, and it or its parent is named as a way through a list.
func isNamedOnward(p *engine.Page, element int) bool {
	e := &p.Elements[element]
	hasWords := strings.ContainsFunc(p.TextOf(element), unicode.IsLetter)
	return hasWords && hasHandler(e) && onwardName.MatchString(e.Class+" "+p.Elements[e.Parent].Class)
}

// isVote reports whether a numbered button sends its number to another address, under a name that is not a page's.
func isVote(p *engine.Page, e *engine.Element) bool {
	_, err := strconv.Atoi(engine.Attr(e.Node, "value"))
	if err != nil || !submits(e) || pageParameter.MatchString(engine.Attr(e.Node, "name")) {
		return false
	}
	action, _ := weburl.Parameters(p.Resolve(engine.Attr(formOf(e.Node), "action")))
	own, _ := weburl.Parameters(p.URL)
	return action != "" && action != own
}
