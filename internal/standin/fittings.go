package standin

import (
	"strings"

	"github.com/actalib/acta/extract/engine"
)

// This file tells a lone wall under a document's own title from a short document, by how the site fits out its other pages.

// Fittings are what a page has around its text.
type Fittings struct {
	// Place names the elements that hold the text, as engine.Reading.ContentPlace does.
	Place string       `json:"place,omitempty"`
	Offer engine.Offer `json:"offer,omitempty"`
	// IsDated is set when the page shows a date of its own.
	IsDated bool `json:"dated,omitempty"`
}

// Surroundings is what a web page says of them. It is asked only of short pages.
type Surroundings interface {
	ContentPlace() string
	Offer() engine.Offer
}

// Fittings returns those of a web page.
func (p Page) Fittings() *Fittings {
	if p.Around == nil {
		return nil
	}
	return &Fittings{Place: p.Around.ContentPlace(), Offer: p.Around.Offer(), IsDated: p.ownDate() != ""}
}

func (p Page) isShort() bool { return engine.Size(engine.Head(p.Text, 4*wallSize)) < wallSize }

const (
	// A teaser has leadSize of its document, by engine.Size, and then up to closingLines of the wall's.
	leadSize     = 60
	closingLines = 3
)

// closing returns the lines after the one at which a short text breaks off, and whether it does.
func (p Page) closing() (lines string, breaksOff bool) {
	rest := p.Text
	for range closingLines + 1 {
		end := strings.TrimRight(rest, "])")
		if strings.HasSuffix(end, "…") || strings.HasSuffix(end, "...") {
			return p.Text[len(rest):], engine.Size(rest) >= leadSize
		}
		rest = rest[:max(strings.LastIndexByte(rest, '\n'), 0)]
	}
	return "", false
}

// stub returns Teaser or Gated for a short page that offers its reader a way to more, and "" for any other.
func (p Page) stub() Doubt {
	if p.Around == nil || len(p.Attachments)+len(p.Media) > 0 || !p.isShort() {
		return ""
	}
	closing, breaksOff := p.closing()
	offer := p.Around.Offer()
	// An author's own ellipsis may stand before any link. One in brackets is where a program has cut the text.
	isCut := closing != "" || strings.HasSuffix(p.Text, "]") || strings.HasSuffix(p.Text, ")")
	leadsToRest := offer > engine.OffersLink || offer == engine.OffersLink && isCut
	switch {
	case breaksOff && leadsToRest:
		return Teaser
	case offer == engine.OffersGate && !p.isBlank() && !p.isOffTitle():
		return Gated
	}
	return ""
}

// MayBeLoneWall reports whether Review will ask for Company.Usual.
func (c Content) MayBeLoneWall(company Company) bool {
	own := c.Fittings
	if own == nil || !c.IsShort {
		return false
	}
	hasControl, sharesText := own.Offer > engine.OffersLink, company.Titles > 1
	return !own.IsDated || hasControl || sharesText || c.Doubt == Teaser
}

// Usual counts the fittings of some of a site's pages, those under review among them.
type Usual struct {
	pages, undated int
	places         map[string]int
	// offers counts, for each offer, the pages that have it or a more telling one.
	offers [engine.OffersGate + 1]int
}

// Add counts a page in, unless it is nil.
func (u *Usual) Add(f *Fittings) {
	if f == nil {
		return
	}
	if u.places == nil {
		u.places = map[string]int{}
	}
	u.pages++
	u.places[f.Place]++
	for offer := range f.Offer + 1 {
		u.offers[offer]++
	}
	if !f.IsDated {
		u.undated++
	}
}

// isRare reports whether some pages are too few to be a part of the site that is made so.
func (u Usual) isRare(pages int) bool { return pages < Many && u.pages >= Many*max(pages, 1) }

// hasPlace reports whether half of the pages have their text in one place. A site of many designs has no such place.
func (u Usual) hasPlace() bool {
	for _, pages := range u.places {
		if 2*pages >= u.pages {
			return true
		}
	}
	return false
}

// loneWall returns how a short page under the right title is unlike the site's documents, or "" if that may be chance.
// One oddity is common enough among real pages, unless it is a gate.
func loneWall(c Content, company Company, hasLasted bool) string {
	if !c.MayBeLoneWall(company) {
		return ""
	}
	own, usual := c.Fittings, company.Usual
	// However many pages have a gate, it is no part of a design that most pages lack.
	gates := usual.offers[engine.OffersGate]
	if own.Offer == engine.OffersGate && Many*gates <= usual.pages {
		return "it is short, and asks the visitor to sign in or agree, as the site's documents do not"
	}
	var oddities []string
	note := func(isOdd bool, what string) {
		if isOdd {
			oddities = append(oddities, what)
		}
	}
	note(c.Doubt == Teaser, "breaks off")
	note(c.Doubt == OffTitle && company.Titles > 1, "has its text under another title too")
	note(own.Offer == engine.OffersButton && usual.isRare(usual.offers[engine.OffersButton]-gates), "ends in a button")
	note(!own.IsDated && usual.isRare(usual.undated), "has no date")
	note(usual.hasPlace() && usual.isRare(usual.places[own.Place]), "has no text in the usual place")
	if len(oddities) < 2 || hasLasted {
		return ""
	}
	return "unlike the site's documents, it " + strings.Join(oddities, " and ")
}
