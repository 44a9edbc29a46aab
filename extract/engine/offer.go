package engine

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// This file describes what surrounds a page's text, by which a wall under a document's title is told from a document.

// Offer is the way on that a page shows at the end of its text.
type Offer int

// The offers, from the commonest to the most telling.
const (
	NoOffer Offer = iota
	OffersLink
	OffersButton
	// OffersGate asks for a password, or leads to a page that is to send the visitor back to this one.
	OffersGate
)

// offerBlocks is how many blocks below the text an offer may stand.
const offerBlocks = 2

// Offer returns the most telling control in the last line of the main content or just below it. With no content, it looks below the title.
func (r *Reading) Offer() Offer {
	p, last := r.page, r.lastOwnBlock()
	if last < 0 {
		return NoOffer
	}
	own, err := url.Parse(p.URL)
	if err != nil {
		return NoOffer
	}
	offer := NoOffer
	for i := range p.Elements {
		e := &p.Elements[i]
		isNear := e.Start >= p.Blocks[last].Start && e.FirstBlock <= last+offerBlocks
		if isNear && !e.Hidden && !e.In(page.Chrome&^page.Notice|page.Header|page.Related) {
			offer = max(offer, offerOf(p, e, own))
		}
	}
	return offer
}

// lastOwnBlock returns the last block of the main content, or else that of the title, or -1.
func (r *Reading) lastOwnBlock() int {
	if r.page == nil {
		return -1
	}
	for i, isKept := range slices.Backward(r.keep) {
		if isKept {
			return i
		}
	}
	return slices.IndexFunc(r.page.Blocks, func(b page.Block) bool { return b.Heading > 0 && b.Text == r.Title })
}

func offerOf(p *page.Page, e *page.Element, own *url.URL) Offer {
	switch e.Tag {
	case atom.A:
		if returnsTo(p.Resolve(page.Attr(e.Node, "href")), own) {
			return OffersGate
		}
		return OffersLink
	case atom.Form:
		for node := range e.Node.Descendants() {
			if isPasswordField(node) || node.DataAtom == atom.Input && isAddressOf(page.Attr(node, "value"), own) {
				return OffersGate
			}
		}
		if returnsTo(p.Resolve(page.Attr(e.Node, "action")), own) {
			return OffersGate
		}
		return OffersButton
	}
	for child := range e.Node.ChildNodes() {
		if child.DataAtom == atom.Button {
			return OffersButton
		}
	}
	return NoOffer
}

func isPasswordField(node *html.Node) bool {
	return node.DataAtom == atom.Input && strings.EqualFold(page.Attr(node, "type"), "password")
}

// returnParameter matches the names under which a sign-in service is told where to send the visitor back.
var returnParameter = pattern.New(`(?i)redirect|return|back|next|continue|service|goto`)

// returnsTo reports whether an address is to send the visitor back to a page.
// Another host is also given that page's address to share it, so there the parameter's name must say so.
func returnsTo(address string, own *url.URL) bool {
	target, err := url.Parse(address)
	if err != nil {
		return false
	}
	for name, values := range target.Query() {
		if target.Host == own.Host && isAddressOf(values[0], own) {
			return true
		}
		if returnParameter.MatchString(name) && strings.Contains(values[0], "://"+own.Host+"/") {
			return true
		}
	}
	return false
}

func isAddressOf(value string, own *url.URL) bool {
	return value == own.RequestURI() || value == own.String()
}

// ContentPlace names the elements around the main content, the innermost first. It is "" when there is no content.
func (r *Reading) ContentPlace() string {
	box := r.contentBox()
	if box == 0 {
		return ""
	}
	// An editor's own markup differs from text to text, and seldom has a class.
	var names []string
	for ; box != 0; box = r.page.Elements[box].Parent {
		e := &r.page.Elements[box]
		if class, _, _ := strings.Cut(strings.TrimSpace(e.Class), " "); class != "" || e.Tag == atom.Article || e.Tag == atom.Main {
			names = append(names, e.Tag.String()+"."+class)
		}
	}
	return strings.Join(names, "<") + "<"
}
