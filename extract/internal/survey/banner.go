package survey

import (
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// bannerBlocks is how many blocks at the top of a page may show the site's name or a clock.
const bannerBlocks = 3

var ownerCue = lexicon.Cue("owner")

// imprintOf returns, folded, the lines at a page's end that name the site's owner.
func imprintOf(p *page.Page) (imprint string) {
	const lastBlocks, maxSize = 6, 200
	for _, b := range p.Blocks[max(len(p.Blocks)-lastBlocks, 0):] {
		if b.Size < maxSize && ownerCue(b.Text) {
			imprint += lexicon.Fold(b.Text)
		}
	}
	return imprint
}

// banner returns, folded, the site's name at the top of the page, or "".
func (s *Survey) banner() string {
	for i, b := range s.blocksBetween(0, bannerBlocks) {
		folded := lexicon.Fold(b.Text)
		if folded != "" && s.IsBanner(i) {
			return folded
		}
	}
	return ""
}

// IsBanner reports whether a block is the site's name at the top of the page.
func (s *Survey) IsBanner(block int) bool {
	const maxSize = 80
	p := s.Page
	b, e := &p.Blocks[block], p.Inner(block)
	if block >= bannerBlocks || b.Size > maxSize {
		return false
	}
	folded := lexicon.Fold(b.Text)
	opensWithTitle := block == 0 && b.Text == p.Title
	switch {
	case folded == lexicon.Fold(s.Site), strings.Contains(s.imprint, folded):
		return true
	case opensWithTitle && fields.NamesBody(b.Text), strings.Contains(e.Class+e.ID, "logo"):
		return true
	case p.Hinted(b.Inner, 8, page.Article|page.Main):
		return false
	}
	mayBeBanner := p.Hinted(b.Inner, 2, page.Header) || opensWithTitle && b.Linked > 0
	return mayBeBanner && s.precedesMenuOrHeadline(block)
}

func (s *Survey) precedesMenuOrHeadline(block int) bool {
	const reach, shortSize, proseSize = 3, 30, 60
	p := s.Page
	b := &p.Blocks[block]
	for i := block + 1; i <= min(block+reach, len(p.Blocks)-1); i++ {
		next := &p.Blocks[i]
		isHeading := next.Heading == 2 || p.Hinted(next.Inner, 0, page.Title)
		switch {
		case next.Heading == 1:
			return true
		case p.Inner(i).In(page.Menu) && b.Size < shortSize:
			return true
		case isHeading && b.Linked > 0:
			return true
		case isHeading && next.Size > b.Size && s.datedBetween(i+1, i+2):
			return true
		case next.Size > proseSize && next.Linked == 0:
			return false
		}
	}
	return false
}
