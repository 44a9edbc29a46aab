package frontier

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/weburl"
)

// A site's links can be endless, as a calendar's or those of a search's facets are. They are judged by what they
// yield: a crawl leaves a path after pathBudget pages in a row that gave nothing, and a family after familyBudget.
const (
	pathBudget   = 30
	familyBudget = 24
)

// Path is how a site's links led to a page.
type Path struct {
	// Family is shared by addresses of one shape, and by those that only vary one another.
	Family ident.Key `json:"family,omitempty"`
	// EmptyPages counts the pages in a row, before this one, that gave nothing.
	EmptyPages int `json:"empty_pages,omitempty"`
	// Variant is set when the page that linked here has nearly the same address. Narrows is set when this one adds a parameter to it.
	Variant bool `json:"variant,omitempty"`
	Narrows bool `json:"narrows,omitempty"`
	// Words stands for what the page that linked here says besides its day, if its title is a day's.
	Words ident.Key `json:"words,omitempty"`
	// Text is that of the link.
	Text string `json:"text,omitempty"`
}

// Yield is what a site's page gave.
type Yield int

// The yields.
const (
	// NothingNew is a page with nothing that its family has not shown.
	NothingNew Yield = iota
	// NewWords is one with no document and no rows, but with words of its own, such as an empty column.
	NewWords
	// NewContent is a new document, or rows that are new to the family.
	NewContent
)

// Onward returns the path of a link on the page at an address.
func (p Path) Onward(address, link string, yield Yield, isList bool) Path {
	next := Path{Family: ident.KeyOf(weburl.Shape(link)), EmptyPages: p.EmptyPages + 1}
	if yield == NewContent {
		next.EmptyPages = 0
	}
	if repeatsItself(link) {
		next.EmptyPages = pathBudget + 1
	}
	base, parameters := weburl.Parameters(address)
	linkBase, linkParameters := weburl.Parameters(link)
	extendsList := isList && !weburl.IsRoot(base) && strings.HasPrefix(linkBase, strings.TrimSuffix(base, "/")+"/")
	hasFewChanges := linkBase == base && changes(parameters, linkParameters) <= 1
	next.Variant = extendsList || hasFewChanges || next.Family == ident.KeyOf(weburl.Shape(address))
	next.Narrows = linkBase == base && len(linkParameters) > len(parameters)
	if next.Variant && p.Family != 0 {
		next.Family = p.Family
	}
	return next
}

// changes counts the parameters that are added, dropped or given another value.
func changes(before, after []string) int {
	lacking := func(from, in []string) (n int) {
		for _, parameter := range from {
			if !slices.Contains(in, parameter) {
				n++
			}
		}
		return n
	}
	return max(lacking(before, after), lacking(after, before))
}

// repeatsItself reports whether a path has grown from a relative link that leads back to its own page.
func repeatsItself(address string) bool {
	const mostRepeats = 3
	base, _ := weburl.Parameters(address)
	counts := map[string]int{}
	for segment := range strings.SplitSeq(base, "/") {
		counts[segment]++
		if counts[segment] > mostRepeats && strings.ContainsFunc(segment, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// Family counts the pages in a row, among one family's, that gave nothing.
type Family struct{ EmptyPages int }

// After returns the family as it is after one more of its pages.
func (f Family) After(path Path, yield Yield) Family {
	switch {
	case yield == NewContent:
		return Family{}
	case yield == NewWords && !path.Narrows:
		return f
	}
	return Family{f.EmptyPages + 1}
}

// IsSpent reports whether a family has gone on too long with nothing to show.
func (f Family) IsSpent() bool { return f.EmptyPages >= familyBudget }

// IsTrap reports whether a link is not worth following. One that comes from new content of another family always is.
func (p Path) IsTrap(family Family) bool {
	isVouchedFor := p.EmptyPages == 0 && !p.Variant
	return p.EmptyPages > pathBudget || family.IsSpent() && !isVouchedFor
}
