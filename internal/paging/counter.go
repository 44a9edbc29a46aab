package paging

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/weburl"
)

// byCounter follows a pager that has no words: a picture, a range such as 11-20, a choice of page, or a box
// for its number. It is known by its address, which is the list's own with one number counted up.
type byCounter struct{}

func (byCounter) try(_ context.Context, l *list) (bool, error) {
	p := l.page.Page()
	if p == nil || l.page.PageType != document.List || len(l.page.Items) == 0 || l.pass.NeedsBrowser(l.page) {
		return false, nil
	}
	_, stop := extentOf(p, l.page.Items)
	var addresses []string
	if choice, value := nextOption(p, l.Cursor.Page+1); strings.ContainsAny(value, "/?.") {
		addresses = append(addresses, p.Resolve(value))
	} else if choice != nil && isSentInAddress(choice) && engine.Attr(choice, "onchange") == "" {
		addresses = append(addresses, withParameter(p.URL, engine.Attr(choice, "name"), value))
	}
	for i := range p.Elements {
		e := &p.Elements[i]
		isBelow := e.Start >= stop && e.Start < stop+claimAfter && e.Within&(engine.Footer|engine.Menu) == 0
		if isBelow {
			addresses = append(addresses, wordlessAddress(p, i, l.Cursor.Page+1))
		}
	}
	lowest := 0
	for _, address := range addresses {
		if address == "" {
			continue
		}
		number := countedUp(p.URL, address)
		if number > 0 && (lowest == 0 || number < lowest) {
			lowest, l.page.Next = number, address
		}
	}
	if lowest == 0 {
		return false, nil
	}
	l.followLink()
	l.sheet.Next.Cursor.Extra = !l.sheet.Next.Cursor.Promised
	return true, nil
}

// nextOption returns a select whose options are 1, 2, 3 and so on, and its value for the page after one. The select is nil if there is none.
func nextOption(p *engine.Page, page int) (choice *html.Node, value string) {
	for node := range p.Root.Descendants() {
		if node.DataAtom != atom.Select {
			continue
		}
		isSent := formOf(node) != nil && pageParameter.MatchString(engine.Attr(node, "name"))
		if engine.Attr(node, "onchange") == "" && !isSent {
			continue
		}
		var values []string
		countsPages := true
		for option := range node.Descendants() {
			if option.DataAtom == atom.Option {
				values = append(values, cmp.Or(engine.Attr(option, "value"), engine.NodeText(option)))
				countsPages = countsPages && digits.FindString(engine.NodeText(option)) == strconv.Itoa(len(values))
			}
		}
		if countsPages && page < len(values) {
			return node, values[page]
		}
	}
	return nil, ""
}

// pageParameter tells a choice of page from one of a month or a mark.
var pageParameter = pattern.New(`(?i)^(?:p|pn|pg)$|pag`)

// isSentInAddress reports whether a field's form puts its value in the query.
func isSentInAddress(field *html.Node) bool {
	form := formOf(field)
	isGet := form != nil && !strings.EqualFold(engine.Attr(form, "method"), "post")
	return isGet && engine.Attr(field, "name") != ""
}

// wordlessAddress returns where an element leads that says nothing but figures, or "". Page is the page's own number.
func wordlessAddress(p *engine.Page, element, page int) string {
	e := &p.Elements[element]
	switch e.Tag {
	case atom.A, atom.Area:
		if !strings.ContainsFunc(p.TextOf(element), unicode.IsLetter) && yearIn(p.TextOf(element)) == "" {
			return p.Resolve(engine.Attr(e.Node, "href"))
		}
	case atom.Input:
		isPageBox := engine.Attr(e.Node, "value") == strconv.Itoa(page) && engine.Attr(e.Node, "type") != "hidden"
		if isPageBox && isSentInAddress(e.Node) && claimOfText(p, element).pages > page {
			return withParameter(p.URL, engine.Attr(e.Node, "name"), strconv.Itoa(page+1))
		}
	}
	return ""
}

// claimOfText reads the words around an element.
func claimOfText(p *engine.Page, element int) claim {
	return parseClaim(engine.Head(p.TextOf(p.Elements[element].Parent), claimAfter))
}

func withParameter(address, name, value string) string {
	prefix := url.QueryEscape(name) + "="
	rest := weburl.Without(address, func(parameter string) bool { return strings.HasPrefix(parameter, prefix) })
	if strings.Contains(rest, "?") {
		return rest + "&" + prefix + url.QueryEscape(value)
	}
	return rest + "?" + prefix + url.QueryEscape(value)
}

// addedNumber is how a first page's address gains a counter: ?p=2, /page/2/ or _2.
var addedNumber = pattern.New(`^(?:[?&]\w+=|/?(?:[a-z]+/)?|[_-])(\d{1,4})/?$`)

// countedUp returns the number by which an address goes on from the list's own, or 0 if it does not.
func countedUp(own, address string) int {
	ownNumbers, numbers := digits.FindAllString(own, -1), digits.FindAllString(address, -1)
	if digits.ReplaceAllString(own, "0") != digits.ReplaceAllString(address, "0") {
		stem, ending := own, ""
		if !strings.HasPrefix(address, own) {
			stem, ending = splitEnding(own)
		}
		added, isOwn := strings.CutPrefix(strings.TrimSuffix(address, ending), stem)
		match := addedNumber.FindStringSubmatch(added)
		if !isOwn || match == nil || match[1] == "1" || yearIn(match[1]) != "" {
			return 0
		}
		number, _ := strconv.Atoi(match[1]) // it has four digits at most
		return number
	}
	counted := 0
	for i := range numbers {
		if numbers[i] == ownNumbers[i] {
			continue
		}
		before, _ := strconv.Atoi(ownNumbers[i]) // an overlong number counts nothing
		after, _ := strconv.Atoi(numbers[i])
		if counted != 0 || after <= before || yearIn(numbers[i]) != "" {
			return 0
		}
		counted = after
	}
	return counted
}

var pageEnding = pattern.New(`\.[a-z]?html?$`)

func splitEnding(address string) (stem, ending string) {
	ending = pageEnding.FindString(address)
	return strings.TrimSuffix(address, ending), ending
}
