package lists

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// Pager is what a page's plain links say of its place in a series.
type Pager struct {
	// Next is the following page.
	Next string
	// Element is the link to it, or else another of the pager's; it is 0 when there is none.
	Element int
	// Numbers counts the links that are page numbers in a row.
	Numbers int
	// Present is set when there is a pager at all, as on a last page.
	Present bool
	// Numbered is set when Next is told by number or as a "page", so that it
	// cannot be a link to the next article.
	Numbered bool
}

// FindPager reads rel=next, words such as "next page", arrows and page numbers.
func FindPager(p *page.Page) Pager {
	var pager Pager
	votes := map[string]float64{}
	best := 0.0
	found, other, previous := 0, 0, 0
	following := followingPage(p.URL)
	vote := func(element int, href string, weight float64) {
		address := p.Resolve(href)
		if address == "" || address == p.URL {
			return
		}
		if votes[address] == 0 && looksPaged(address, p.URL) {
			weight++
		}
		votes[address] += weight
		if votes[address] > best {
			best, pager.Next, found = votes[address], address, element
		}
	}
	for i, link := range p.Links {
		e := &p.Elements[link.Element]
		if e.Stop-e.Start > 60 || e.Within&page.Comment != 0 {
			continue
		}
		text := p.TextOf(link.Element)
		if number, ok := pageNumber(text); ok {
			if number == previous+1 && previous > 0 && !inCalendar(p, e) {
				pager.Numbers, other = pager.Numbers+1, link.Element
			}
			previous = number
			if followsCurrent(p, i, number) {
				pager.Present = true
				vote(link.Element, link.Href, 1.6+0.5*float64(min(p.Near(link.Element, 3)&page.Pager, 1)))
			}
			continue
		}
		weight, paging := nextness(p, link.Element, text)
		if paging || weight >= 2 && !page.Navigates(link.Href) {
			pager.Present, other = true, link.Element
		}
		if weight == 0 && namesPageOf(link.Href, following) && slices.Contains(following, strings.TrimSuffix(p.Resolve(link.Href), "/")) {
			weight = 1
		}
		if weight > 0 {
			vote(link.Element, link.Href, weight)
		}
	}
	vote(found, p.FindMeta("link:next").Content, 1.2)
	if best < 2 {
		pager.Next, pager.Element = "", other
		return pager
	}
	pager.Element = found
	pager.Present, pager.Numbered = true, looksPaged(pager.Next, p.URL)
	return pager
}

// nextness weighs the signs that a link leads to the next page. Other is set
// for the rest of a pager's words, such as "previous page".
func nextness(p *page.Page, element int, text string) (weight float64, other bool) {
	e := &p.Elements[element]
	label := lexicon.Fold(text)
	if label == "" {
		label = lexicon.Fold(page.Attr(e.Node, "title") + page.Attr(e.Node, "aria-label"))
		if label == "" && e.End > element+1 {
			label = lexicon.Fold(page.Attr(p.Elements[element+1].Node, "alt"))
		}
	}
	inPager := p.Near(element, 3)&page.Pager != 0
	switch meaning := pagerWords()[label]; {
	case meaning == "next" || lexicon.HasDigit(label) && pagerWords()[strings.TrimRight(label, "0123456789")] == "next":
		weight = 2
	case meaning == "other":
		return 0, inPager || looksPaged(p.Resolve(page.Attr(e.Node, "href")), p.URL) || strings.HasSuffix(label, "页") && label != "首页"
	case len(text) < 8 && slices.Contains(nextArrows(), strings.Trim(text, "[] ")):
		weight = 1.2
	case len(text) < 8 && slices.Contains(farArrows(), strings.Trim(text, "[] ")):
		weight = 0.6
	}
	isShortControl := inPager && len(label) < 16 && !strings.Contains(e.Class, "prev")
	isNamedNext := isShortControl && strings.Contains(strings.ToLower(e.Class+e.ID+p.Elements[e.Parent].Class), "next")
	if strings.Contains(page.Attr(e.Node, "rel"), "next") || isNamedNext {
		weight += 1.2
	}
	if weight > 0 && inPager {
		weight += 0.5
	}
	return weight, false
}

var nextArrows, farArrows = lexicon.Words("arrow.next"), lexicon.Words("arrow.far")

// followingPage guesses the next page's address in the usual spellings, for links that have no known words.
func followingPage(address string) []string {
	address = strings.TrimSuffix(address, "/")
	stem := strings.TrimRight(address, "0123456789")
	if number, err := strconv.Atoi(address[len(stem):]); err == nil && strings.HasSuffix(strings.TrimRight(stem, "/="), "page") {
		return []string{stem + strconv.Itoa(number+1)}
	}
	return []string{address + "/page/2", address + "?page=2", address + "/?page=2"}
}

// namesPageOf spares most links the resolving: it reports whether an href says "page", and has the last digit of the guesses.
func namesPageOf(href string, guesses []string) bool {
	return strings.Contains(href, "page") && strings.Contains(href, lexicon.Tail(guesses[0], 1))
}

func pageNumber(text string) (int, bool) {
	text = strings.Trim(text, "[]()|, ")
	if len(text) > 5 || !isDigits(text) {
		return 0, false
	}
	number, err := strconv.Atoi(text)
	return number, err == nil
}

// followsCurrent reports whether a numbered link comes straight after the
// number of the current page, which is not a link or is marked as current.
func followsCurrent(p *page.Page, link, number int) bool {
	e := &p.Elements[p.Links[link].Element]
	before := strings.TrimRight(lexicon.Tail(p.Text[:e.Start], 16), " \n|,[]()·-")
	digits := before[len(strings.TrimRight(before, "0123456789")):]
	if number < 2 || !strings.HasSuffix(digits, strconv.Itoa(number-1)) || inCalendar(p, e) {
		return false
	}
	if link == 0 {
		return true
	}
	previous := p.Links[link-1]
	a := &p.Elements[previous.Element]
	if n, ok := pageNumber(p.TextOf(previous.Element)); !ok || n != number-1 || e.Start-a.Stop > 8 {
		return true
	}
	marks := strings.ToLower(a.Class + " " + p.Elements[a.Parent].Class + " " + page.Attr(a.Node, "aria-current"))
	own := strings.ToLower(e.Class + " " + p.Elements[e.Parent].Class + " ")
	for _, mark := range currentMarks() {
		if strings.Contains(marks, mark) && !strings.Contains(own, mark) {
			return true
		}
	}
	return !page.Navigates(previous.Href) || p.Resolve(previous.Href) == p.URL
}

var currentMarks = lexicon.Words("current")

// inCalendar reports whether a number is a day in a month's grid.
func inCalendar(p *page.Page, e *page.Element) bool {
	grid := e
	for range 3 {
		grid = &p.Elements[grid.Parent]
	}
	return grid.Stop-grid.Start < 200 && strings.Contains(p.Text[grid.Start:grid.Stop], "26\n27\n28") && strings.Contains(p.Text[grid.Start:grid.Stop], "\n9\n10\n")
}

var pagedURL = lexicon.Pattern("paged")

// looksPaged reports whether next names a page by number: it has a paging
// parameter, or is the current address with a small number added.
func looksPaged(next, current string) bool {
	if pagedURL.MatchString(lexicon.Tail(next, 160)) {
		return true
	}
	start := 0
	for start < min(len(next), len(current)) && next[start] == current[start] {
		start++
	}
	end := 0
	for end < min(len(next), len(current))-start && next[len(next)-1-end] == current[len(current)-1-end] {
		end++
	}
	added := next[start : len(next)-end]
	return len(current)-end == start && len(added) <= 4 && !isDigits(added) && isDigits(strings.Trim(added, "_-/p"))
}

var pageSuffix = pattern.New(`(?i)(?:[_/-]|[?&/_-](?:page|pagina|p|pn)[=/_-]?)\d{1,3}/?$`)

// Extends reports whether Next is a further page of the document at address,
// and not some other document or a list beside it.
func (p Pager) Extends(address string) bool {
	if p.Next == "" {
		return false
	}
	own, next := withoutExtension(address), withoutExtension(p.Next)
	stem := pageSuffix.ReplaceAllString(next, "")
	switch stem {
	case next:
		return false
	case own, address: // as in 17_2.html and 17.html?page=2
		return true
	}
	// "/news/17" and "/news/18" are two documents; "17_2" and "17_3" are pages of one.
	isOwnSegment := isDigits(strings.TrimPrefix(next[len(stem):], "/"))
	return stem == pageSuffix.ReplaceAllString(own, "") && !isOwnSegment
}

// withoutExtension drops the ".html" or the slash that closes an address.
func withoutExtension(address string) string {
	extension := path.Ext(address)
	if len(extension) <= len(".shtml") && strings.Contains(extension, "htm") {
		address = strings.TrimSuffix(address, extension)
	}
	return strings.TrimSuffix(address, "/")
}
